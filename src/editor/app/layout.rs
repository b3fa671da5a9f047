//! Where each panel goes. Panels that edit come before those that show the result.

use egui::{Margin, Panel, Ui};

use super::{Editor, dialog_queue};
use crate::editor::commands::PanelId;
use crate::editor::dialogs::WaitingForPicker;
use crate::editor::panels::{menu_bar, status};

const INSPECTOR_WIDTH: [f32; 2] = [340.0, 520.0];
const OUTLINE_WIDTH: [f32; 2] = [190.0, 360.0];
const LEAST_VIEWPORT_WIDTH: f32 = 290.0;
const LEAST_HEIGHT: f32 = 160.0;

fn padded(x: i8, y: i8) -> egui::Frame {
    egui::Frame::NONE.inner_margin(Margin::symmetric(x, y))
}

impl Editor {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        if !self.session.is_full_screen {
            Panel::top("menu").frame(padded(8, 5)).show(ui, |ui| menu_bar::show(ui, &mut self.context()));
            Panel::bottom("status")
                .frame(padded(10, 1))
                .exact_size(24.0)
                .show(ui, |ui| status::show(ui, &mut self.context()));
        }
        self.interaction.hint = "";
        let filling = self.session.is_full_screen.then_some(PanelId::Viewport).or(self.session.maximised);
        if filling.is_none() {
            self.show_side_panels(ui);
        } else {
            self.interaction.audition = None;
        }
        self.show_dialog(&ui.ctx().clone());
        self.run_requests();
        egui::CentralPanel::no_frame()
            .show(ui, |ui| self.show_panel(ui, filling.unwrap_or(PanelId::Viewport)));
    }

    /// Each leaves room for those after it.
    fn show_side_panels(&mut self, ui: &mut Ui) {
        let within = |[least, most]: [f32; 2], room: f32| least..=most.min(room).max(least);
        let widths = within(INSPECTOR_WIDTH, ui.available_width() - OUTLINE_WIDTH[0] - LEAST_VIEWPORT_WIDTH);
        let inspector = Panel::right("inspector").frame(padded(0, 0)).default_size(350.0).size_range(widths);
        inspector.show(ui, |ui| self.show_panel(ui, PanelId::Inspector));
        // Where it can, it starts high enough for three layers and the Motion graph.
        let room = ui.available_height();
        let (height, heights) =
            ((room * 0.43).min(286.0).max(room * 0.39), within([170.0, room], room - LEAST_HEIGHT));
        let timeline = Panel::bottom("timeline")
            .frame(padded(0, 0))
            .resizable(true)
            .default_size(height)
            .size_range(heights);
        timeline.show(ui, |ui| self.show_panel(ui, PanelId::Timeline));
        let widths = within(OUTLINE_WIDTH, ui.available_width() - LEAST_VIEWPORT_WIDTH);
        let outline = Panel::left("outline").frame(padded(0, 0)).default_size(216.0).size_range(widths);
        outline.show(ui, |ui| self.show_panel(ui, PanelId::Outline));
    }

    fn show_panel(&mut self, ui: &mut Ui, panel: PanelId) {
        let whole = ui.max_rect();
        if ui.rect_contains_pointer(whole) {
            self.window.hovered_panel = Some(panel);
        }
        // In a child, so that nothing in it can push the panel over its neighbours.
        let mut child = ui.new_child(egui::UiBuilder::new().id_salt(self.workspace().id).max_rect(whole));
        ui.advance_cursor_after_rect(whole);
        let (mut cx, panels, outline) = self.lend();
        match panel {
            PanelId::Outline => outline.show(&mut child, &mut cx),
            PanelId::Viewport => panels.viewport.show(&mut child, &mut cx),
            PanelId::Timeline => panels.timeline.show(&mut child, &mut cx),
            PanelId::Inspector => panels.inspector.show(&mut child, &mut cx),
        }
        self.run_requests();
    }

    fn show_dialog(&mut self, ctx: &egui::Context) {
        if let Some(picker) = &self.picker {
            dialog_queue::show(&mut WaitingForPicker(picker.purpose.clone()), ctx, &mut self.context());
            return;
        }
        let Some((about, mut dialog)) = self.dialogs.pop_front() else { return };
        if let Some(id) = about {
            let Some(index) = self.documents.index_of(id) else { return };
            self.documents.activate(index);
        }
        if !dialog_queue::show(dialog.as_mut(), ctx, &mut self.context()) {
            self.dialogs.push_front((about, dialog));
        }
    }
}
