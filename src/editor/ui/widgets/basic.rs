//! Small pieces: text, icons, buttons and headings.

use egui::{self, Align2, Color32, FontId, Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::Units;
use crate::editor::ui::theme::{self, PAD, RADIUS, ROW};
use crate::math::Channel;
use crate::preset::target::Target;

pub(crate) fn paint_icon(ui: &Ui, centre: Pos2, icon: Icon, size: f32, color: Color32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, icon.unicode(), theme::icons(size), color);
}

/// One line, cut short with an ellipsis to fit `rect`, at its left and middle.
pub(crate) fn paint_text(ui: &Ui, rect: Rect, text: &str, font: FontId, color: Color32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.chars().take(300).collect(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(pos2(rect.left(), rect.center().y - galley.size().y / 2.0), galley, color);
}

/// A channel's name. A letter is followed by its direction.
pub(crate) fn paint_channel(
    ui: &Ui,
    units: Units,
    mut rect: Rect,
    channel: Channel,
    font: FontId,
    color: Color32,
) {
    paint_text(ui, rect, channel.name(units.is_flat), font.clone(), color);
    if let Some(direction) = ["forward", "right", "up"].get(channel as usize).filter(|_| !units.is_flat) {
        cut_left(&mut rect, font.size - 1.0);
        paint_text(ui, rect, direction, theme::small(), theme::palette(ui).weak);
    }
}

/// Senses a hand-drawn thing, and names it for screen readers and tests.
pub(crate) fn sense(
    ui: &Ui,
    rect: Rect,
    salt: impl std::hash::Hash + std::fmt::Debug,
    label: &str,
    sense: Sense,
) -> Response {
    // With its type, because variants of different enums hash alike.
    let response = ui.interact(rect, ui.make_persistent_id((std::any::type_name_of_val(&salt), salt)), sense);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), label));
    response
}

/// Takes `width` from the right of `rect`.
pub(crate) fn cut_right(rect: &mut Rect, width: f32) -> Rect {
    let (rest, cut) = rect.split_left_right_at_x(rect.right() - width);
    *rect = rest;
    cut
}

pub(crate) fn cut_left(rect: &mut Rect, width: f32) -> Rect {
    let (cut, rest) = rect.split_left_right_at_x(rect.left() + width);
    *rect = rest;
    cut
}

pub(crate) fn allocate_row(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, label: &str, is_on: bool) -> Response {
    let (id, rect) = ui.allocate_space(vec2(24.0, ROW));
    icon_in(ui, rect, id, icon, label, is_on)
}

/// A small button at a given place, with `label` as its tooltip.
pub(crate) fn small_button(ui: &Ui, rect: Rect, icon: Icon, label: &str, is_on: bool) -> bool {
    let rect = Rect::from_center_size(rect.center(), vec2(rect.width(), 20.0));
    icon_in(ui, rect, (label, rect.top() as i32), icon, label, is_on).on_hover_text(label).clicked()
}

fn icon_in(
    ui: &Ui,
    rect: Rect,
    salt: impl std::hash::Hash + std::fmt::Debug,
    icon: Icon,
    label: &str,
    is_on: bool,
) -> Response {
    let (response, colors) = (sense(ui, rect, salt, label, Sense::click()), theme::palette(ui));
    if response.hovered() || response.has_focus() || is_on {
        ui.painter().rect_filled(rect, RADIUS, if is_on { colors.selected } else { colors.hover });
    }
    let is_small = rect.width() < 23.0;
    let ink = match (is_on, response.hovered()) {
        (true, _) => colors.accent,
        (_, true) => colors.strong,
        _ if is_small => colors.weak,
        _ => colors.text,
    };
    paint_icon(ui, rect.center(), icon, if is_small { 13.0 } else { 15.0 }, ink);
    response
}

/// Also returns the index of the option that was clicked.
pub(crate) fn drop_down(
    ui: &mut Ui,
    rect: Rect,
    label: &str,
    current: &str,
    options: &[&str],
) -> (Response, Option<usize>) {
    let mut ui = ui.new_child(egui::UiBuilder::new().id_salt(label).max_rect(rect));
    let list = egui::ComboBox::from_id_salt(label)
        .width(rect.width())
        .truncate()
        .selected_text(current)
        .show_ui(&mut ui, |ui| {
            options.iter().enumerate().fold(None, |chosen, (index, option)| {
                ui.selectable_label(*option == current, *option).clicked().then_some(index).or(chosen)
            })
        });
    (list.response.accessible_name(label), list.inner.flatten())
}

/// A section's heading. Returns the room to its right.
pub(crate) fn heading(ui: &mut Ui, title: &str) -> Rect {
    ui.add_space(PAD / 2.0);
    let rect = allocate_row(ui, 20.0);
    paint_text(ui, rect, title, theme::bold(12.0), theme::palette(ui).strong);
    rect
}

/// A heading that hides what follows. Says whether it is open.
pub(crate) fn fold(ui: &mut Ui, title: &str, is_open_at_first: bool) -> bool {
    ui.add_space(PAD / 2.0);
    let (mut rect, id) = (allocate_row(ui, 20.0), egui::Id::unique(("fold", title)));
    let response = sense(ui, rect, title, title, Sense::click());
    // Not inside `data_mut`: asking a response takes the same lock.
    let is_open = ui.data_mut(|data| data.get_persisted(id)).unwrap_or(is_open_at_first) ^ response.clicked();
    ui.data_mut(|data| data.insert_persisted(id, is_open));
    let colors = theme::palette(ui);
    // While it is shut it must not look like the heading of the rows that follow it.
    let (font, ink) = match is_open {
        true => (theme::bold(12.0), colors.strong),
        false => (theme::body(), if response.hovered() { colors.strong } else { colors.weak }),
    };
    let icon = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    paint_icon(ui, cut_left(&mut rect, 15.0).center() - vec2(3.0, 0.0), icon, 13.0, ink);
    paint_text(ui, rect, title, font, ink);
    is_open
}

/// Says what to do next, where a panel has nothing to show.
pub(crate) fn advice(ui: &Ui, rect: Rect, text: &str) {
    let galley = ui.painter().layout(
        text.to_owned(),
        theme::body(),
        theme::palette(ui).weak,
        (rect.width() - 4.0 * PAD).max(80.0),
    );
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, Color32::PLACEHOLDER);
}

/// A message that was written to follow a colon, as a sentence of its own.
pub(crate) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .chain((!message.ends_with('.')).then_some('.'))
        .collect()
}

pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).font(theme::small()).weak());
}

pub(crate) fn diamond(centre: Pos2, radius: f32, fill: Color32, stroke: Stroke) -> egui::Shape {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
    egui::Shape::convex_polygon(corners.map(|corner| centre + corner * radius).to_vec(), fill, stroke)
}

/// A level from 0 to 1.
pub(crate) fn meter(ui: &Ui, rect: Rect, level: f64) {
    let (colors, track) =
        (theme::palette(ui), Rect::from_center_size(rect.center(), vec2(rect.width(), 4.0)));
    ui.painter().rect_filled(track, 0.0, colors.hover);
    ui.painter().rect_filled(
        track.with_max_x(track.left() + track.width() * level.abs().min(1.0) as f32),
        0.0,
        colors.accent,
    );
}

/// A knob at `share` of the way along `rect`. Also returns the share that it is being dragged to.
pub(crate) fn slider(ui: &Ui, rect: Rect, label: &str, share: f64) -> (Response, Option<f64>) {
    let (response, colors) =
        (sense(ui, rect.expand2(vec2(5.0, 0.0)), label, label, Sense::click_and_drag()), theme::palette(ui));
    let under = |pointer: Pos2| f64::from(((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0));
    let dragged = response
        .interact_pointer_pos()
        .filter(|_| response.dragged_by(egui::PointerButton::Primary) || response.clicked())
        .map(under);
    let (track, share) = (
        Rect::from_center_size(rect.center(), vec2(rect.width(), 4.0)),
        crate::math::saturate(dragged.unwrap_or(share)),
    );
    let knob = pos2(rect.left() + rect.width() * share as f32, rect.center().y);
    ui.painter().rect_filled(track, 2.0, colors.hover);
    ui.painter().rect_filled(track.with_max_x(knob.x), 2.0, colors.weak);
    ui.painter().circle_filled(
        knob,
        5.5,
        if response.hovered() || response.dragged() { colors.accent } else { colors.strong },
    );
    let has_moved = response.clicked() || response.drag_started() || response.drag_delta().x != 0.0;
    (response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal), dragged.filter(|_| has_moved))
}

/// A linear colour, as a swatch that opens a picker. Says whether it changed.
pub(crate) fn color_picker(ui: &mut Ui, rect: Rect, label: &str, color: &mut [f64; 3]) -> bool {
    let mut picked = color.map(|part| part.clamp(0.0, 1.0) as f32);
    let mut ui = ui.new_child(egui::UiBuilder::new().id_salt(label).max_rect(rect));
    ui.spacing_mut().interact_size = rect.size();
    let changed = ui.color_edit_button_rgb(&mut picked).accessible_name(label).changed();
    if changed {
        *color = picked.map(|part| (f64::from(part) * 1e4).round() / 1e4);
    }
    changed
}

/// Lists what a track can drive, and returns the one that is clicked.
pub(crate) fn target_menu<'a>(
    ui: &mut Ui,
    targets: &'a [Target],
    suits: impl Fn(&Target) -> bool,
) -> Option<&'a Target> {
    let offered = targets.iter().filter(|target| suits(target));
    let list = |ui: &mut Ui| -> Option<&'a Target> {
        offered.fold(None, |chosen, target| ui.button(&target.label).clicked().then_some(target).or(chosen))
    };
    let chosen = egui::ScrollArea::vertical().max_height(400.0).show(ui, list).inner;
    chosen.inspect(|_| ui.close())
}

/// Without its outline, an empty box would not show on a dialog.
pub(crate) fn checkbox(ui: &mut Ui, is_on: &mut bool, text: &str) -> Response {
    let outline = Stroke::new(1.0, theme::palette(ui).weak.gamma_multiply(0.6));
    let usual = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.bg_stroke, outline);
    let response = ui.checkbox(is_on, text);
    ui.visuals_mut().widgets.inactive.bg_stroke = usual;
    response
}
