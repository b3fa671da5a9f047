use egui::{self, RichText, Ui};

use super::tab_bar;
use crate::editor::commands::{Command, Purpose, Request, table};
use crate::editor::ui::{Context, theme, widgets};
use crate::formats::export::Engine;
use crate::formats::file_name;
use crate::formats::install::Kit;
use crate::param::{Choice, Record};
use crate::preset::export_target::{ExportTarget, Format};

pub(crate) fn show(ui: &mut Ui, cx: &mut Context<'_>) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.label(RichText::new("Judder").font(theme::bold(14.0)).color(theme::palette(ui).accent));
        ui.add_space(theme::PAD);
        ui.spacing_mut().button_padding.x = 8.0;
        widgets::menu(ui, "File", |ui| file_menu(cx, ui));
        widgets::menu(ui, "Edit", |ui| cx.menu_items(ui, &[table::HISTORY, table::CLIPBOARD, table::ITEM]));
        widgets::menu(ui, "Add", |ui| {
            cx.menu_items(ui, &[table::ADD]);
            cx.submenus(ui, &[table::ADD_MODIFIER, table::SCENE]);
            ui.separator();
            cx.add_menu(ui);
        });
        widgets::menu(ui, "Keys", |ui| cx.keys_menu(ui));
        widgets::menu(ui, "Play", |ui| {
            cx.menu_items(ui, &[table::LINK, table::PLAYBACK, table::LOOPING]);
            ui.separator();
            cx.submenus(ui, &[table::FIRE, table::CHARACTER]);
        });
        widgets::menu(ui, "View", |ui| {
            cx.menu_items(ui, &[table::PANELS, table::VIEWPORT, table::FRAMING, table::THEME]);
            cx.submenus(
                ui,
                &[table::WINDOW, table::DOCUMENTS, table::COMPARE, table::SCALE, table::SNAPPING],
            );
        });
        widgets::menu(ui, "Help", |ui| cx.menu_items(ui, &[table::HELP]));

        ui.add_space((ui.max_rect().center().x - 80.0 - ui.cursor().left()).max(theme::PAD));
        cx.segments(ui, &[false, true].map(Command::Workspace));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if cx.can(Command::RestorePanels)
                && ui.button(Command::RestorePanels.label()).on_hover_text("Escape").clicked()
            {
                cx.send(Command::RestorePanels);
            }
            if cx.session.new_game == Some(cx.workspace().id) {
                install_button(cx, ui);
            }
            if cx.session.documents.len() > 1 {
                let mut room = ui.available_rect_before_wrap();
                room.min.x += 2.0 * theme::PAD;
                let builder = egui::UiBuilder::new().max_rect(room).layout(egui::Layout::default());
                return tab_bar::show(&mut ui.new_child(builder), cx);
            }
            if cx.workspace().has_unsaved_work() {
                ui.label(RichText::new("• unsaved").color(theme::palette(ui).accent));
            }
            let place = cx
                .document()
                .path
                .as_ref()
                .map_or("Not saved to a file yet".to_owned(), |path| path.display().to_string());
            ui.add(egui::Label::new(&cx.document().name).truncate()).on_hover_text(place);
        });
    });
}

/// Without an engine, the Export dialog asks for one.
fn install_button(cx: &mut Context<'_>, ui: &mut Ui) {
    let (kit, colors) = (cx.prefs.engine.and_then(Kit::of), theme::palette(ui));
    let label = kit.map_or("Install in your game…".to_owned(), |kit| {
        format!("Install in your {} game…", kit.engine.label())
    });
    let button = egui::Button::new(RichText::new(label).color(colors.on_accent)).fill(colors.accent);
    if ui.add(button).on_hover_text("Copies the player and these shakes into your game's folder.").clicked() {
        let target = ExportTarget { format: Format::Bank, on_save: true, ..ExportTarget::blank(0) };
        cx.send(kit.map_or(Command::Export.into(), |kit| Request::AskPath(Purpose::Install(kit, target))));
    }
}

fn file_menu(cx: &mut Context<'_>, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 1.0;
    cx.menu_item(ui, Command::New);
    cx.menu_item(ui, Command::NewFlat);
    cx.menu_item(ui, Command::NewGame);
    cx.menu_item(ui, Command::Open);
    ui.add_enabled_ui(!cx.prefs.recent.is_empty(), |ui| {
        widgets::menu(ui, "Open recent", |ui| {
            for path in cx.prefs.recent.clone() {
                let folder = path.parent().map(file_name).unwrap_or_default();
                let button = egui::Button::new(file_name(&path)).shortcut_text(folder);
                if ui
                    .add(button.wrap_mode(egui::TextWrapMode::Extend))
                    .on_hover_text(path.display().to_string())
                    .clicked()
                {
                    cx.send(Request::Open(path));
                }
            }
        });
    });
    ui.separator();
    cx.menu_item(ui, Command::Save);
    cx.menu_item(ui, Command::SaveAs);
    cx.menu_item(ui, Command::SaveToMine);
    ui.separator();
    [Command::Import, Command::Export, Command::ExportFor(Engine::Picture), Command::ExportAgain]
        .into_iter()
        .for_each(|command| cx.menu_item(ui, command));
    cx.submenus(ui, &[table::UNREAL]);
    ui.separator();
    cx.menu_item(ui, Command::CloseDocument);
    cx.menu_item(ui, Command::Quit);
}
