//! The parts of the window. Each has a `show` that takes the editor and the room it was given.

mod character_outline;
pub(super) mod dialogs;
pub(super) mod export_dialog;
pub(super) mod fit_dialog;
pub(super) mod import_dialog;
pub(super) mod inspector;
mod library;
pub(super) mod menu_bar;
pub(super) mod outline;
mod palette;
mod safety_dialogs;
mod simplify;
pub(super) mod status;
pub(super) mod timeline;
pub(super) mod viewport;
