//! The shaken camera's picture, and the view of it from outside.

mod canvas;
mod orbit;
mod outside;
mod studio;

use eframe::egui::{self, Rect, Sense, Ui, vec2};
use lucide_icons::Icon;

pub(crate) use self::orbit::Orbit;
pub(crate) use self::studio::Studio;
use crate::camera::CameraManager;
use crate::editor::Editor;
use crate::editor::commands::{Command, Setting};
use crate::editor::picture::{self, Slot};
use crate::editor::prefs::Layout;
use crate::editor::theme::{self, PAD, overlay};
use crate::editor::widgets::{self, form::Form};
use crate::param::{Fields, Param};
use crate::render::{Framing, Quality, Shot};

const FRAMINGS: [(Framing, &str); 3] = [
    (Framing::FirstPerson, "First person"),
    (Framing::ThirdPerson, "Third person"),
    (Framing::TopDown, "Top-down"),
];

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    egui::Frame::NONE.inner_margin(egui::Margin::symmetric(6, 4)).show(ui, |ui| {
        ui.horizontal(|ui| {
            if editor.doc.selection.in_character { studio::toolbar(editor, ui) } else { toolbar(editor, ui) }
        })
    });
    let whole = ui.available_rect_before_wrap();
    let whole = whole.with_min_y(whole.top() - theme::GAP);
    if whole.size().min_elem() < 20.0 {
        return;
    }
    let inset_width = (whole.width() * 0.27).clamp(120.0, 420.0).min(whole.height());
    let inset = egui::Align2::RIGHT_BOTTOM
        .align_size_within_rect(vec2(inset_width, inset_width * 0.62), whole.shrink(PAD));
    editor.orbit.is_hovered = false;
    let (main, other): (Slot, Layout) = match *editor.layout_mut() {
        Layout::Split => {
            let (left, right) = whole.split_left_right_at_fraction(0.5);
            view(editor, ui, left.with_max_x(left.right() - 1.0), Slot::Camera);
            return view(editor, ui, right.with_min_x(right.left() + 1.0), Slot::Outside);
        }
        Layout::Camera => (Slot::Camera, Layout::Outside),
        Layout::Outside => (Slot::Outside, Layout::Camera),
    };
    view(editor, ui, whole, main);
    if editor.prefs.inset {
        view(editor, ui, inset, if other == Layout::Camera { Slot::Camera } else { Slot::Outside });
        ui.painter().rect_stroke(inset, 2.0, (2.0, theme::palette(ui).ground), egui::StrokeKind::Outside);
        let swap = egui::Align2::RIGHT_TOP.align_size_within_rect(vec2(20.0, 20.0), inset.shrink(4.0));
        ui.painter().rect_filled(swap, theme::RADIUS, overlay::SHADE);
        widgets::paint_icon(ui, swap.center(), Icon::Maximize2, 12.0, overlay::INK);
        if widgets::sense(ui, swap, "swap", "Enlarge", Sense::click())
            .on_hover_text("Enlarge this view")
            .clicked()
        {
            editor.queue(Command::Arrange(other));
        }
    }
}

impl Editor {
    /// Each workspace has its own.
    pub(crate) fn layout_mut(&mut self) -> &mut Layout {
        if self.doc.selection.in_character { &mut self.studio.layout } else { &mut self.prefs.layout }
    }
}

fn view(editor: &mut Editor, ui: &mut Ui, rect: Rect, slot: Slot) {
    let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(slot as usize).max_rect(rect));
    ui.set_clip_rect(rect);
    match slot {
        Slot::Outside if editor.doc.selection.in_character => studio::show(editor, ui, rect),
        Slot::Outside => outside::show(editor, ui, rect),
        Slot::Camera => {
            let (time, in_character) = (editor.transport.time, editor.doc.selection.in_character);
            let framing = if in_character { Framing::ThirdPerson } else { editor.prefs.framing };
            let shot = Shot::of(&mut editor.stage().live, time, framing);
            paint_picture(editor, ui, rect, slot, shot);
            // Keeps the pointer from reaching a view underneath.
            ui.interact(rect, ui.make_persistent_id("camera view"), Sense::drag());
            if in_character {
                badge(ui, rect.left_top() + vec2(4.0, 4.0), "Third-person camera");
            } else if editor.is_recording {
                badge(
                    ui,
                    rect.left_top() + vec2(PAD, PAD),
                    "●  Recording: 1 to 9 fire shakes, Shift and an arrow kicks",
                );
            } else if editor.stage_settings.intensity != 1.0 || editor.stage_settings.split_screen {
                badge(ui, rect.left_top() + vec2(PAD, PAD), "Scaled by the preview settings");
            }
        }
    }
}

fn picture_shape(editor: &Editor, ui: &Ui, rect: Rect, slot: Slot, shot: Shot) -> egui::Shape {
    let quality = editor.automatic_quality.map(|automatic| editor.prefs.quality.unwrap_or(automatic));
    quality.and_then(|quality| picture::shape(ui, rect, slot, shot, quality)).unwrap_or(egui::Shape::Noop)
}

fn paint_picture(editor: &Editor, ui: &Ui, rect: Rect, slot: Slot, shot: Shot) {
    ui.painter().add(picture_shape(editor, ui, rect, slot, shot));
}

/// A caption that reads over any part of the scene.
fn badge(ui: &Ui, corner: egui::Pos2, text: &str) {
    let galley = ui.painter().layout_no_wrap(text.to_owned(), theme::small(), overlay::INK);
    let padding = vec2(6.0, 3.0);
    ui.painter().rect_filled(
        Rect::from_min_size(corner, galley.size() + 2.0 * padding),
        theme::RADIUS,
        overlay::SHADE,
    );
    ui.painter().galley(corner + padding, galley, overlay::INK);
}

fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    editor.segments(ui, &[Layout::Camera, Layout::Split, Layout::Outside].map(Command::Arrange));
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        widgets::icon_menu(ui, Icon::SlidersHorizontal, "Preview settings", |ui| settings(editor, ui));
        if ui.available_width() < 110.0 {
            return;
        }
        let current =
            FRAMINGS.iter().find(|framing| framing.0 == editor.prefs.framing).map_or("", |framing| framing.1);
        let list = egui::ComboBox::from_id_salt("framing").selected_text(current).show_ui(ui, |ui| {
            FRAMINGS.into_iter().for_each(|(framing, label)| {
                _ = ui.selectable_value(&mut editor.prefs.framing, framing, label)
            });
        });
        list.response.accessible_name("Framing").on_hover_text("The kind of game to see the shake in");
    });
}

fn settings(editor: &mut Editor, ui: &mut Ui) {
    ui.set_width(370.0);
    ui.style_mut().visuals = ui.ctx().global_style().visuals.clone();
    let preset = editor.doc.preset();
    let mut form = Form::new(ui, &preset, &[]);
    form.number(&CameraManager::INTENSITY, &mut editor.stage_settings.intensity);
    let split_screen = Param::new(
        "split_screen",
        Command::Toggle(Setting::SplitScreen).label(),
        "In split screen, shakes start at half scale.",
    );
    form.flag(&split_screen, &mut editor.stage_settings.split_screen);
    form.flag(&Param::new("inset", "Inset", "Shows the other view in a corner."), &mut editor.prefs.inset);
    let quality =
        Param::new("quality", "Quality", "Auto is Balanced on a software adapter, and otherwise High.");
    pick(
        &mut form,
        &quality,
        &mut editor.prefs.quality,
        &[
            (None, "Auto"),
            (Some(Quality::Fast), "Fast"),
            (Some(Quality::Balanced), "Balanced"),
            (Some(Quality::High), "High"),
        ],
    );
    let magnify = Param::new(
        "magnify",
        "Outside motion",
        "Exaggerates the shake in the outside view, where true size is hard to see.",
    );
    pick(&mut form, &magnify, &mut editor.prefs.magnify, &[(1, "True"), (5, "×5"), (20, "×20")]);
    widgets::note(ui, "These affect the preview only.");
}

fn pick<T: PartialEq + Copy>(form: &mut Form<'_>, param: &Param, value: &mut T, options: &[(T, &str)]) {
    let (rect, _) = form.row(param);
    let mut ui = form.ui.new_child(
        egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    options.iter().for_each(|(option, label)| _ = ui.selectable_value(value, *option, *label));
}
