//! Menus. Their contents are boxed, so that egui's large popup code is compiled once and not for each menu.

use egui::{Popup, PopupCloseBehavior, Response, Ui};
use lucide_icons::Icon;

use super::icon_button;

type Contents<'a> = Box<dyn FnOnce(&mut Ui) + 'a>;

/// A button that opens a menu, or a submenu inside one.
pub(crate) fn menu(ui: &mut Ui, label: impl AsRef<str>, contents: impl FnOnce(&mut Ui)) -> Response {
    ui.menu_button(label.as_ref(), Box::new(contents) as Contents<'_>).response
}

fn popup(popup: Popup<'_>, contents: impl FnOnce(&mut Ui)) {
    popup.show(Box::new(contents) as Contents<'_>);
}

pub(crate) fn context_menu(response: &Response, contents: impl FnOnce(&mut Ui)) {
    popup(Popup::context_menu(response), contents);
}

/// An icon that opens a menu.
pub(crate) fn icon_menu(ui: &mut Ui, icon: Icon, label: &str, contents: impl FnOnce(&mut Ui)) {
    let response = icon_button(ui, icon, label, false).on_hover_text(label);
    popup(Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside), contents);
}
