//! The headings and rows of the outline.

use egui::{Rect, Response, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::commands::{Command, Request};
use crate::editor::document::{Item, Scope};
use crate::editor::services::prefs::Layout;
use crate::editor::ui::Context;
use crate::editor::ui::items::{self, DraggedShake};
use crate::editor::ui::theme::{self, GAP, RADIUS, ROW};
use crate::editor::ui::widgets::{self, cut_left, cut_right};

/// A heading with a plus button, which it returns.
pub(super) fn section(ui: &mut Ui, title: &str, adds: &str) -> Response {
    let button = cut_right(&mut widgets::heading(ui, title), 24.0);
    widgets::icon_button(
        &mut ui.new_child(egui::UiBuilder::new().id_salt(title).max_rect(button)),
        Icon::Plus,
        adds,
        false,
    )
    .on_hover_text(adds)
}

/// Rows for `items`, each of which gets `extras` at its right.
pub(super) fn list(
    cx: &mut Context<'_>,
    ui: &mut Ui,
    items: &[Item],
    indent: f32,
    extras: impl FnMut(&mut Context<'_>, &mut Ui, Item, &mut Rect),
) {
    if let Some((item, _)) = rows(cx, ui, items, indent, extras) {
        cx.select(item);
    }
}

/// Likewise, but it returns the row that was clicked, and does not select it.
pub(super) fn rows(
    cx: &mut Context<'_>,
    ui: &mut Ui,
    items: &[Item],
    indent: f32,
    mut extras: impl FnMut(&mut Context<'_>, &mut Ui, Item, &mut Rect),
) -> Option<(Item, Response)> {
    let (preset, colors, mut clicked) = (cx.preset(), theme::palette(ui), None);
    let rects: Vec<Rect> = items.iter().map(|_| widgets::allocate_row(ui, ROW)).collect();
    for (place, (&item, &whole)) in items.iter().zip(&rects).enumerate() {
        let Some((icon, name)) = items::identity(&preset, cx.selection(), item) else { continue };
        let response = widgets::sense(
            ui,
            whole,
            item,
            &format!("Select {} {name}", item.noun()),
            Sense::click_and_drag(),
        );
        let selection = cx.selection();
        let is_shown = item
            == if selection.scope == Scope::Shake { Item::Shake(selection.shake) } else { Item::Scenario };
        if selection.has(item) || response.hovered() {
            ui.painter().rect_filled(
                whole.expand2(vec2(GAP, 0.0)),
                RADIUS,
                if selection.has(item) { colors.selected } else { colors.raised },
            );
        }
        let mut rect = whole.with_min_x(whole.left() + indent);
        widgets::paint_icon(
            ui,
            cut_left(&mut rect, 22.0).center() - vec2(3.0, 0.0),
            icon,
            13.0,
            if is_shown { colors.accent } else { colors.weak },
        );
        extras(cx, ui, item, &mut rect);
        widgets::paint_text(
            ui,
            rect,
            &name,
            theme::body(),
            if is_shown { colors.accent } else { colors.text },
        );

        if response.clicked() || response.secondary_clicked() {
            clicked = Some((item, response.clone()));
            if matches!(item, Item::Source(_)) && cx.prefs.layout != Layout::Camera {
                cx.send(Request::FrameSource);
            }
        }
        if response.double_clicked() {
            cx.send(Command::Rename);
        }
        if matches!(item, Item::Shake(_)) {
            response.dnd_set_drag_payload(DraggedShake::Own(name.clone()));
            widgets::paint_dragged(ui, &response, &name);
        }
        if item.place().is_some() {
            // A group lists only some of the shakes, and dropping one outside it changes its group instead.
            let is_shake = matches!(item, Item::Shake(_));
            let is_inside = response.interact_pointer_pos().is_some_and(|pointer| {
                (rects[0].top()..rects[rects.len() - 1].bottom()).contains(&pointer.y)
            });
            if (!is_shake || is_inside || preset.groups.is_empty())
                && let Some(to) = widgets::drag_to_reorder(ui, &response, place, &rects)
            {
                cx.reorder(item, items[to].place().filter(|_| is_shake).map_or(to, |place| place.0));
            }
            widgets::context_menu(&response, |ui| cx.item_menu(ui));
        }
    }
    clicked
}
