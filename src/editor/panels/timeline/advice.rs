//! The Advice tab.

use egui::{self, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::advice::{Advice, Place};
use crate::editor::commands::Request;
use crate::editor::document::{Item, Selection};
use crate::editor::ui::{Context, theme, widgets};
use crate::param::Choice;

const MOST: usize = 100;

pub(super) fn show(cx: &mut Context<'_>, ui: &mut Ui) {
    let (all, is_current) = cx.advice();
    if all.is_empty() {
        let text = format!(
            "No advice at {} fps. That does not make a shake comfortable for everyone: give players a setting that turns it down.",
            cx.prefs.fps()
        );
        return widgets::advice(ui, ui.max_rect(), if is_current { &text } else { "Looking…" });
    }
    let mut sorted: Vec<&Advice> = all.iter().collect();
    sorted.sort_by_key(|advice| advice.reason.is_some());
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for advice in sorted.into_iter().take(MOST) {
            ui.push_id((advice.place, advice.concern.index()), |ui| entry(cx, ui, advice, is_current));
            ui.separator();
        }
    });
}

/// Advice on an earlier state is shown, but cannot be acted on.
fn entry(cx: &mut Context<'_>, ui: &mut Ui, advice: &Advice, is_current: bool) {
    let colors = theme::palette(ui);
    let (icon, ink) = if advice.reason.is_some() {
        (Icon::Check, colors.weak)
    } else {
        (Icon::TriangleAlert, colors.accent)
    };
    let mut is_clicked = false;
    ui.horizontal(|ui| {
        let mark = ui.allocate_space(egui::vec2(18.0, theme::ROW)).1;
        widgets::paint_icon(ui, mark.center(), icon, 14.0, ink);
        let title = RichText::new(format!("{}: {}", advice.concern.label(), advice.title))
            .font(theme::bold(12.5))
            .color(colors.strong);
        is_clicked = ui
            .add(egui::Button::new(title).frame_when_inactive(false).truncate())
            .on_hover_text("Select the cause")
            .clicked();
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if advice.reason.is_some() {
                if ui.button("Warn again").clicked() && is_current {
                    cx.edit("Warn again", |draft| _ = draft.accept(advice, None));
                }
            } else if ui.button("Accept…").on_hover_text("Keeps it as it is, with a reason.").clicked()
                && is_current
            {
                cx.send(Request::AskWhyAccepted(Box::new(advice.clone())));
            }
            if let (Some((label, fixed)), Place::Layer(shake, layer), None) =
                (&advice.fix, advice.place, &advice.reason)
                && ui.button(label).clicked()
                && is_current
            {
                cx.edit(label, |draft| draft.preset.shakes[shake].layers[layer] = fixed.clone());
            }
        });
    });
    let text = advice
        .reason
        .as_ref()
        .map_or_else(|| widgets::sentence(&advice.message), |reason| format!("Accepted: {reason}"));
    ui.horizontal(|ui| {
        ui.add_space(29.0);
        let ink = if advice.reason.is_some() { colors.weak } else { colors.text };
        let message = egui::Label::new(RichText::new(text).color(ink))
            .wrap()
            .selectable(false)
            .sense(egui::Sense::click());
        is_clicked |= ui.add(message).on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
    });
    if is_clicked && is_current {
        cx.change_selection(|selection| select_cause(selection, advice.place));
    }
}

fn select_cause(selection: &mut Selection, place: Place) {
    selection.select(match place {
        Place::Layer(_, layer) => Item::Layer(layer),
        Place::Modifier(index) => Item::Modifier(index),
        Place::Shake(index) => Item::Shake(index),
        Place::Camera => Item::Camera,
        Place::Character => Item::Character,
        Place::Clip(id) => Item::Clip(id),
    });
    if let Place::Layer(shake, _) = place {
        selection.shake = shake;
    }
}
