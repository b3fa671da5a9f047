use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use super::step::{Packed, RewriteExports, Step};
use super::{Draft, Selection};
use crate::preset::size::SizeCheck;
use crate::preset::{Preset, PresetError};

const MAX_UNDO_STEPS: usize = 1000;
/// Steps that each change many thousands of keys are let go sooner.
const MAX_UNDO_BYTES: usize = 48 << 20;
const MIN_UNDO_STEPS: usize = 10;

/// An open project, with its history. It is always valid, and small enough to save.
#[derive(Debug)]
pub(crate) struct Document {
    preset: Arc<Preset>,
    pub selection: Selection,
    /// What the title shows, and what Save As proposes.
    pub name: String,
    pub path: Option<PathBuf>,
    /// What Reset goes back to.
    opened: Arc<Preset>,
    size: SizeCheck,
    saved: Option<Arc<Preset>>,
    is_modified: bool,
    undo: VecDeque<Packed>,
    redo: Vec<Packed>,
    /// How things were before the gesture that is under way.
    open: Option<Step>,
}

impl Document {
    pub fn new(preset: Preset, name: &str, path: Option<PathBuf>) -> Self {
        let (selection, preset) = (Selection::opening(&preset), Arc::new(preset));
        let (undo, redo, saved) = (VecDeque::new(), Vec::new(), Some(Arc::clone(&preset)));
        Self {
            opened: Arc::clone(&preset),
            size: SizeCheck::default(),
            preset,
            selection,
            name: name.to_owned(),
            path,
            saved,
            is_modified: false,
            undo,
            redo,
            open: None,
        }
    }

    /// Work that would be lost if it were closed.
    pub fn unsaved(preset: Preset, name: &str) -> Self {
        Self { saved: None, is_modified: true, ..Self::new(preset, name, None) }
    }

    /// Every edit makes a new one, so `Arc::ptr_eq` tells whether anything has changed.
    pub fn preset(&self) -> Arc<Preset> {
        Arc::clone(&self.preset)
    }

    pub fn is_modified(&self) -> bool {
        self.is_modified
    }

    pub fn as_opened(&self) -> Arc<Preset> {
        Arc::clone(&self.opened)
    }

    /// Whether closing it would lose nothing, not even a step to undo or redo.
    pub fn is_untouched(&self) -> bool {
        self.path.is_none() && !self.is_modified && self.undo.is_empty() && self.redo.is_empty()
    }

    /// `saved` may be an earlier state, if saving took a while.
    pub fn mark_saved(&mut self, name: &str, path: PathBuf, saved: Arc<Preset>) {
        self.is_modified = saved != self.preset;
        (self.name, self.path, self.saved) = (name.to_owned(), Some(path), Some(saved));
    }

    /// For Save As. It also changes every undo and redo step, so that the old file's exports cannot come back.
    pub fn rewrite_exports(&mut self, rewrite: RewriteExports<'_>) {
        let mut present = self.snapshot("");
        self.open.iter_mut().chain([&mut present]).for_each(|step| step.rewrite_exports(rewrite));
        self.undo.iter_mut().chain(&mut self.redo).for_each(|step| step.rewrite_exports(rewrite));
        self.swap(present);
    }

    pub fn was_saved_as(&self, preset: &Preset) -> bool {
        self.saved.as_deref() == Some(preset)
    }

    /// Its file no longer holds what was saved.
    pub fn lose_file(&mut self) {
        (self.saved, self.is_modified) = (None, true);
    }

    /// Takes what is in its file, as a step that can be undone.
    pub fn reload(&mut self, preset: &Preset) {
        self.commit();
        self.open = Some(self.snapshot("Reload"));
        (self.preset, self.is_modified) = (Arc::new(preset.clone()), false);
        self.saved = Some(self.preset());
        let (item, shake) = (self.selection.item, self.selection.shake);
        self.selection.select(item);
        let mut draft = Draft { selection: self.selection.clone(), ..Draft::new(preset.clone()) };
        if shake >= preset.shakes.len().max(1) || !draft.has(item) {
            self.selection = Selection::opening(preset);
        }
        self.commit();
    }

    /// Changes belong to one undo step until `commit`. One that would make the preset invalid is refused.
    pub fn change(&mut self, label: &str, edit: impl FnOnce(&mut Draft)) -> Result<(), PresetError> {
        self.apply(label, self.snapshot(label), Box::new(edit))
    }

    /// Like `change`, but from how things were when the step began.
    pub fn change_afresh(&mut self, label: &str, edit: impl FnOnce(&mut Draft)) -> Result<(), PresetError> {
        self.apply(label, self.open.clone().unwrap_or_else(|| self.snapshot(label)), Box::new(edit))
    }

    /// The edit is boxed so that this is compiled once, and not for each of a hundred callers.
    fn apply(
        &mut self,
        label: &str,
        from: Step,
        edit: Box<dyn FnOnce(&mut Draft) + '_>,
    ) -> Result<(), PresetError> {
        let mut draft = Draft { preset: Preset::clone(&from.preset), selection: from.selection };
        edit(&mut draft);
        draft.preset.settle_character(&from.preset);
        draft.preset.settle_variants(&from.preset)?;
        draft.preset.check_edit_of(&from.preset)?;
        if draft.preset != *self.preset {
            self.size.check(&mut draft.preset)?;
            self.open = self.open.take().or_else(|| Some(self.snapshot(label)));
            self.set(Arc::new(draft.preset));
        }
        self.selection = draft.selection;
        Ok(())
    }

    /// Ends the step. One that came back to where it began leaves no trace.
    pub fn commit(&mut self) {
        if let Some(step) = self.open.take().filter(|step| step.preset != self.preset) {
            self.undo.push_back(step.pack(&self.preset));
            let mut bytes: usize = self.undo.iter().map(|step| step.bytes).sum();
            while self.undo.len() > MAX_UNDO_STEPS
                || (bytes > MAX_UNDO_BYTES && self.undo.len() > MIN_UNDO_STEPS)
            {
                bytes -= self.undo.pop_front().map_or(0, |step| step.bytes);
            }
            self.redo.clear();
        }
    }

    /// Takes back the step that is under way.
    pub fn cancel(&mut self) {
        if let Some(step) = self.open.take() {
            self.swap(step);
        }
    }

    pub fn is_mid_step(&self) -> bool {
        self.open.is_some()
    }

    pub fn steps_done(&self) -> usize {
        self.undo.len() + usize::from(self.open.is_some())
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.open.as_ref().map(|step| step.label.as_str()).or(self.undo.back().map(Packed::label))
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(Packed::label)
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(step) = self.undo.pop_back() {
            let step = self.swap(step.unpack(&self.preset));
            self.redo.push(step.pack(&self.preset));
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(step) = self.redo.pop() {
            let step = self.swap(step.unpack(&self.preset));
            self.undo.push_back(step.pack(&self.preset));
        }
    }

    fn snapshot(&self, label: &str) -> Step {
        Step { label: label.to_owned(), preset: self.preset(), selection: self.selection.clone() }
    }

    fn swap(&mut self, step: Step) -> Step {
        let other = self.snapshot(&step.label);
        self.set(step.preset);
        self.selection = step.selection;
        other
    }

    fn set(&mut self, preset: Arc<Preset>) {
        self.is_modified = Some(&preset) != self.saved.as_ref();
        self.preset = preset;
    }
}
