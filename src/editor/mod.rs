//! The window.

mod actions;
mod app;
mod autosave;
mod commands;
mod exports;
mod files;
mod gesture;
mod icon;
mod insight;
mod job;
mod key_actions;
mod launch;
mod library;
mod menus;
pub(crate) mod model;
mod panels;
mod perform;
mod picker;
mod picture;
mod plain_paint;
mod prefs;
mod probe;
mod restage;
mod shortcuts;
mod theme;
mod watch;
mod widgets;

pub use app::Editor;
pub(crate) use launch::run;
pub use launch::{window_options, windowed_main};
