//! Opening, saving and closing without losing work.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use eframe::egui::{self, ViewportCommand};

use super::Editor;
use super::model::{Document, create};
use super::panels::dialogs::Dialog;
use crate::formats::preset_file::{self, EXTENSION};
use crate::preset::built_in::BuiltIn;

/// A dialog that comes back empty sooner than a person could cancel it never appeared.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// Something that would discard the open document.
#[derive(Clone, Debug)]
pub(crate) enum Leave {
    New,
    Open(PathBuf),
    BuiltIn(&'static BuiltIn),
    Quit,
}

/// Why a path is wanted.
#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    Open,
    /// With what to do once it is saved.
    Save(Option<Leave>),
}

/// The system's file dialog, which runs beside the window.
#[derive(Debug)]
pub(crate) struct Picker {
    purpose: Purpose,
    /// The answer, and how long it took. None until the dialog has been started.
    answer: Option<Receiver<(Option<PathBuf>, Duration)>>,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Editor {
    /// The file is read before any question, so that a bad one costs nothing.
    pub(super) fn open(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        match (self.read(&path), self.doc.is_modified()) {
            (Some(doc), false) => self.replace_document(doc),
            (Some(_), true) => self.leave(Leave::Open(path)),
            (None, _) => {}
        }
    }

    fn read(&mut self, path: &Path) -> Option<Document> {
        match preset_file::load(path) {
            Ok(loaded) => {
                self.prefs.remember(path);
                if let Some(warning) = loaded.warning {
                    self.warn(format!("{}: {warning}", file_name(path)));
                }
                Some(Document::new(loaded.preset, &file_name(path), Some(path.to_owned())))
            }
            Err(error) => {
                self.dialog =
                    Some(Dialog::message(format!("Cannot open {}", file_name(path)), [error.to_string()]));
                None
            }
        }
    }

    pub(super) fn leave(&mut self, leave: Leave) {
        if self.doc.is_modified() {
            self.dialog = Some(Dialog::Unsaved(leave));
        } else {
            self.leave_now(leave);
        }
    }

    pub(super) fn leave_now(&mut self, leave: Leave) {
        let doc = match leave {
            Leave::New => Some(Document::new(create::starter(), "Untitled", None)),
            Leave::Open(path) => self.read(&path),
            Leave::BuiltIn(built_in) => {
                built_in.preset().ok().map(|preset| Document::new(preset, built_in.name, None))
            }
            Leave::Quit => return self.may_close = true,
        };
        if let Some(doc) = doc {
            self.replace_document(doc);
        }
    }

    pub(super) fn save_then(&mut self, then: Option<Leave>) {
        match self.doc.path.clone() {
            Some(path) => self.save_to(path, then),
            None => self.ask_path(Purpose::Save(then)),
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf, then: Option<Leave>) {
        if let Err(error) = preset_file::save(&path, &self.doc.preset()) {
            let lines =
                [error.to_string(), "Your work is still open, and the old file is as it was.".to_owned()];
            return self.dialog = Some(Dialog::message(format!("Cannot save {}", file_name(&path)), lines));
        }
        self.tell(format!("Saved {}", file_name(&path)));
        self.prefs.remember(&path);
        self.doc.mark_saved(&file_name(&path), path);
        if let Some(leave) = then {
            self.leave_now(leave);
        }
    }

    pub(super) fn ask_path(&mut self, purpose: Purpose) {
        if !self.has_file_dialogs {
            self.ask_typed_path(purpose);
        } else if self.picker.is_none() {
            self.picker = Some(Picker { purpose, answer: None });
        }
    }

    pub(super) fn ask_typed_path(&mut self, purpose: Purpose) {
        let name = if matches!(purpose, Purpose::Save(_)) { self.proposed_name() } else { String::new() };
        self.dialog = Some(Dialog::Path { text: self.folder().join(name).display().to_string(), purpose });
    }

    fn folder(&self) -> PathBuf {
        let near = self.doc.path.as_ref().or(self.prefs.recent.first()).and_then(|path| path.parent());
        near.filter(|folder| folder.is_dir())
            .map(Path::to_owned)
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default()
    }

    fn proposed_name(&self) -> String {
        if self.doc.path.is_some() { self.doc.name.clone() } else { format!("{}{EXTENSION}", self.doc.name) }
    }

    /// `is_confirmed` says that a dialog has already asked about replacing this very path.
    pub(super) fn use_path(&mut self, path: &Path, purpose: Purpose, is_confirmed: bool) {
        let Purpose::Save(then) = purpose else { return self.open(path) };
        let mut full = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let name = file_name(&full);
        if !name.to_lowercase().ends_with(".json") && !full.is_dir() {
            full.set_file_name(format!("{}{EXTENSION}", name.trim_end_matches(".shake")));
        }
        if full.is_file() && !(is_confirmed && full == path) && self.doc.path.as_ref() != Some(&full) {
            self.dialog = Some(Dialog::Replace(full, then));
        } else {
            self.save_to(full, then);
        }
    }

    /// On macOS the dialog must be made on this thread, though it may be awaited on any.
    pub(super) fn start_picker(&mut self, ctx: &egui::Context, window: &eframe::Frame) {
        let Some(Picker { purpose, .. }) = self.picker.take_if(|picker| picker.answer.is_none()) else {
            return;
        };
        let dialog = rfd::AsyncFileDialog::new()
            .set_parent(window)
            .set_directory(self.folder())
            .add_filter("Judder presets", &["json"]);
        let choice: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match purpose {
            Purpose::Open => Box::pin(dialog.set_title("Open a preset").pick_file()),
            Purpose::Save(_) => {
                Box::pin(dialog.set_title("Save the preset").set_file_name(self.proposed_name()).save_file())
            }
        };
        let ((sender, answer), ctx, started) = (mpsc::channel(), ctx.clone(), Instant::now());
        // If the thread cannot start, the channel closes, and that is handled as a missing dialog.
        let _ = std::thread::Builder::new().spawn(move || {
            let path = pollster::block_on(choice).map(|file| file.path().to_owned());
            let _ = sender.send((path, started.elapsed()));
            ctx.request_repaint();
        });
        self.picker = Some(Picker { purpose, answer: Some(answer) });
    }

    /// Attends to the file dialog's answer, dropped files, and the window's close button.
    pub(super) fn watch_files(&mut self, ctx: &egui::Context) {
        let answer = self.picker.as_ref().and_then(|picker| match picker.answer.as_ref()?.try_recv() {
            Err(TryRecvError::Empty) => None,
            answer => Some(answer.unwrap_or((None, Duration::ZERO))),
        });
        if let Some((path, took)) = answer
            && let Some(picker) = self.picker.take()
        {
            match path {
                // Linux dialogs do not all ask before replacing a file.
                Some(path) => self.use_path(&path, picker.purpose, !cfg!(target_os = "linux")),
                None if took < QUICKEST_CANCEL => {
                    self.has_file_dialogs = false;
                    self.ask_typed_path(picker.purpose);
                }
                None => {}
            }
        }

        let dropped: Vec<PathBuf> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if let Some(path) = dropped.first().filter(|_| self.dialog.is_none()) {
            self.open(path);
            if dropped.len() > 1 {
                self.warn(format!("One preset is open at a time, so only {} was taken", file_name(path)));
            }
        }

        if self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        } else if ctx.input(|input| input.viewport().close_requested()) && self.doc.is_modified() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.leave(Leave::Quit);
        }
    }
}
