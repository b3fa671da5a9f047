use eframe::egui::{self, RichText, Ui};

use crate::editor::{Editor, theme};

const IDLE: &str =
    "Space plays and pauses · drag any number · 1 to 9 fire a shake by hand · F1 lists the shortcuts";

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let colors = theme::palette(ui);
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let line = |ui: &mut Ui, text: &str, color: egui::Color32| {
            ui.add(egui::Label::new(RichText::new(text).font(theme::small()).color(color)).truncate());
        };
        if let Some(notice) = &editor.notice {
            line(ui, &notice.text, if notice.is_problem { colors.danger } else { colors.strong });
            ui.add_space(2.0 * theme::PAD);
        }
        let hint = match editor.hint {
            _ if editor.picker.is_some() => "Waiting for the file dialog…",
            _ if editor.doc.is_mid_step() => "Escape cancels",
            "" => IDLE,
            hint => hint,
        };
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| line(ui, hint, colors.weak));
    });
}
