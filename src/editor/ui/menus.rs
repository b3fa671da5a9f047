//! Commands as menu items and buttons.

use egui::{Response, Ui};
use lucide_icons::Icon;

use super::{Context, widgets};
use crate::editor::commands::table::{self, Group};
use crate::editor::commands::{ClipCommand, Command, EditCommand, KeyCommand, PanelId};
use crate::editor::document::{Item, Scope};

impl Context<'_> {
    pub fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let step = match command {
            Command::Edit(EditCommand::Undo) => self.document().undo_label(),
            Command::Edit(EditCommand::Redo) => self.document().redo_label(),
            _ => None,
        };
        let label = step.map_or(command.label().to_owned(), |step| format!("{}: {step}", command.label()));
        let button = egui::Button::new(label)
            .selected(self.is_on(command))
            .shortcut_text(command.shortcut_text(ui.ctx()));
        if ui.add_enabled(self.can(command), button.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
            self.send(command);
            ui.close();
        }
    }

    /// The groups one after another, with lines between.
    pub fn menu_items(&mut self, ui: &mut Ui, groups: &[Group]) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.entries.iter().for_each(|entry| self.menu_item(ui, entry.command));
        }
    }

    pub fn submenus(&mut self, ui: &mut Ui, groups: &[Group]) {
        for group in groups {
            widgets::menu(ui, group.title, |ui| self.menu_items(ui, std::slice::from_ref(group)));
        }
    }

    /// What can be done to the selected item, leaving out what cannot.
    pub fn item_menu(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        self.available_items(
            ui,
            table::CLIPBOARD.entries.iter().chain(table::ITEM.entries).map(|entry| entry.command),
        );
    }

    fn available_items(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            if self.can(command) {
                self.menu_item(ui, command);
            }
        }
    }

    pub fn keys_menu(&mut self, ui: &mut Ui) {
        self.menu_items(ui, &[table::KEYS]);
        ui.separator();
        use table::{AFTER, BEFORE, EASING, NUDGE, RESHAPE, SHAPE, TANGENTS};
        self.submenus(ui, &[SHAPE, TANGENTS, EASING, BEFORE, AFTER, RESHAPE, NUDGE]);
    }

    /// What can be added to the timeline in the present scope.
    pub fn add_menu(&mut self, ui: &mut Ui) {
        if self.selection().scope == Scope::Clip {
            return [Command::Clip(ClipCommand::Normalise), Command::Clip(ClipCommand::Reset)]
                .into_iter()
                .for_each(|command| self.menu_item(ui, command));
        }
        let in_shake = self.selection().scope == Scope::Shake;
        if in_shake {
            self.menu_items(ui, &[table::ADD_LAYER, table::ADD_FEEL]);
            self.submenus(ui, &[table::ADD_HANDLING, table::ADD_OUTPUT]);
            ui.separator();
        }
        self.available_items(ui, table::ADD_CUE.entries.iter().map(|entry| entry.command));
        if !in_shake {
            ui.separator();
            widgets::menu(ui, "Animate a value", |ui| {
                let (targets, time) = (self.preset().targets(), self.transport().time);
                if let Some(target) = widgets::target_menu(ui, &targets, |_| true) {
                    self.edit("Add track", |draft| {
                        let index = draft.add_track_for(target, time);
                        draft.selection.select(Item::Track(index));
                    });
                }
            });
            self.menu_items(ui, &[table::ADD_TRACK]);
        }
    }

    /// The short menu for a right click on the timeline or the curves. The Keys menu has the rest.
    pub fn canvas_menu(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        if self.selection().has_box() {
            self.available_items(
                ui,
                [
                    Command::Edit(EditCommand::Cut),
                    Command::Edit(EditCommand::Copy),
                    Command::Edit(EditCommand::Duplicate),
                    Command::Edit(EditCommand::Delete),
                ],
            );
            ui.separator();
            return self.submenus(ui, &[table::EASING, table::RESHAPE]);
        }
        if self.can(Command::Keys(KeyCommand::SelectAll)) {
            self.available_items(ui, [Command::Keys(KeyCommand::Set), Command::Keys(KeyCommand::SelectAll)]);
        }
        self.available_items(ui, [Command::Edit(EditCommand::Paste), Command::FrameAll]);
        widgets::menu(ui, "Add", |ui| self.add_menu(ui));
    }

    pub fn command_button(&mut self, ui: &mut Ui, icon: Icon, command: Command) -> Response {
        let response = ui
            .add_enabled_ui(self.can(command), |ui| {
                widgets::icon_button(ui, icon, command.label(), self.is_on(command))
            })
            .inner;
        if response.clicked() {
            self.send(command);
        }
        response
            .on_hover_text(format!("{}   {}", command.label(), command.shortcut_text(ui.ctx())).trim_end())
    }

    pub fn maximise_button(&mut self, ui: &mut Ui, panel: PanelId) {
        let command = Command::Maximise(panel);
        self.command_button(ui, if self.is_on(command) { Icon::Minimize2 } else { Icon::Maximize2 }, command);
    }

    /// A row of buttons of which one is on.
    pub fn segments(&mut self, ui: &mut Ui, commands: &[Command]) {
        for command in commands {
            let response = ui.add(egui::Button::selectable(self.is_on(*command), command.label()));
            let shortcut = command.shortcut_text(ui.ctx());
            if if shortcut.is_empty() { response } else { response.on_hover_text(shortcut) }.clicked() {
                self.send(*command);
            }
        }
    }
}
