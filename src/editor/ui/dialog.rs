//! What a dialog is, and the parts that all of them use.

use egui::{Key, RichText, Ui};

use super::{Context, theme, widgets};
use crate::formats::export::Engine;
use crate::formats::export::files::{Occupant, OutputFile};
use crate::param::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Centre,
    /// For one whose height changes with its choices, which must not move under the pointer.
    Top,
    /// At the top, and without dimming the window.
    OverTheWork,
}

/// A question or a message. One shows at a time, and the rest wait.
pub(crate) trait Dialog {
    /// Says whether it is done.
    fn show(&mut self, ui: &mut Ui, cx: &mut Context<'_>) -> bool;

    /// After Escape, or a click outside it.
    fn dismissed(&mut self, _cx: &mut Context<'_>) {}

    fn placement(&self) -> Placement {
        Placement::Centre
    }

    /// Whether its edits stay one open undo step for as long as it shows.
    fn holds_edit(&self) -> bool {
        false
    }

    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// Draws the buttons, the main one first, and returns the index of the one chosen. Enter chooses the main one.
pub(crate) fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    let colors = theme::palette(ui);
    let (mut chosen, row) = (None, egui::vec2(ui.available_width(), 28.0));
    ui.add_space(theme::PAD);
    ui.allocate_ui_with_layout(row, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        for (index, label) in labels.iter().enumerate() {
            let main = egui::Button::new(RichText::new(*label).color(colors.on_accent)).fill(colors.accent);
            let button = if index == 0 { main } else { egui::Button::new(*label) };
            chosen = ui.add(button.min_size(egui::vec2(84.0, 28.0))).clicked().then_some(index).or(chosen);
        }
    });
    chosen.or_else(|| ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}

/// Returns the one that was clicked.
pub(crate) fn engine_buttons(ui: &mut Ui, engines: &[Engine], current: Option<Engine>) -> Option<Engine> {
    let row = ui.horizontal(|ui| {
        engines.iter().fold(None, |chosen, engine| {
            let button = egui::Button::new(engine.label()).selected(current == Some(*engine));
            ui.add(button.min_size(egui::vec2(64.0, 34.0))).clicked().then_some(*engine).or(chosen)
        })
    });
    row.inner
}

/// Lines under a heading, if there are any.
pub(crate) fn listing(ui: &mut Ui, title: &str, lines: &[impl AsRef<str>]) {
    if !lines.is_empty() {
        widgets::heading(ui, title);
    }
    for line in lines {
        ui.horizontal_top(|ui| {
            ui.weak("•");
            ui.add(egui::Label::new(widgets::sentence(line.as_ref())).wrap().selectable(true));
        });
    }
}

/// A dialog's one field, which keeps the focus. What it proposes is selected, so that a pasted path replaces it.
pub(crate) fn answer_field(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> egui::Response {
    let field = egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(6.0);
    let response = ui.add(field).accessible_name(label);
    if !response.has_focus() {
        widgets::select_all(ui, response.id, text);
        response.request_focus();
    }
    response
}

/// A file that is about to be written, and what that would replace.
pub(crate) fn output_file(ui: &mut Ui, file: &OutputFile) {
    let effect = match file.occupant {
        Occupant::Nothing => "A new file",
        Occupant::EarlierExport => "Replaces an earlier export",
        Occupant::Preset => "Replaces a Judder project",
        Occupant::ProjectFile => "Replaces a model, a picture or a sound that this project uses",
        Occupant::OtherBank => "Replaces a bank that has none of this project's shakes",
        Occupant::Other if !file.destination.exists() => "Creates the file that the link leads to",
        Occupant::Other => "Replaces a file that Judder did not export",
    };
    let colors = theme::palette(ui);
    ui.add(egui::Label::new(file.to_string()).wrap().selectable(true));
    ui.add_space(-theme::GAP);
    ui.label(RichText::new(effect).font(theme::small()).color(if file.needs_consent() {
        colors.danger
    } else {
        colors.weak
    }));
}
