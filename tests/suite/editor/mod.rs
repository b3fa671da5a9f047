//! The editor, driven by pointer and key events.

mod arranging;
mod character;
mod clips;
mod consent;
mod documents;
mod exchange;
mod files;
mod gameplay;
mod insight;
mod install;
mod keys;
mod kills;
mod layers;
mod link;
mod names;
mod numbers;
mod play_mode;
mod playback;
mod reference;
mod safety;
mod scenario;
mod scene;
mod sets;
mod shaping;
#[cfg(target_os = "linux")]
mod speaker;
mod storm;
mod tracks;
mod welcome;

use std::path::PathBuf;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, Vec2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use judder::internals::Editor;
use serde_json::Value;

use crate::support::*;

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
pub const ALT: Modifiers = Modifiers::ALT;
pub const NONE: Modifiers = Modifiers::NONE;

pub struct Window {
    pub harness: Harness<'static, Editor>,
    pub folder: tempfile::TempDir,
    pub data: PathBuf,
}

impl Window {
    /// As it opens with no file, playing.
    pub fn fresh() -> Self {
        Self::build(tempfile::tempdir().unwrap(), None)
    }

    /// On a file of these fields, paused at 0.
    pub fn on(fields: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = write(&folder, "a.shake.json", fields);
        let mut window = Self::build(folder, Some(file.into()));
        assert_eq!(window.editor().title(), "a.shake.json – Judder");
        window.key(NONE, Key::Space);
        window.key(NONE, Key::Home);
        window
    }

    fn build(folder: tempfile::TempDir, file: Option<PathBuf>) -> Self {
        let data = folder.path().join("data");
        Self::build_in(folder, file, data)
    }

    fn build_in(folder: tempfile::TempDir, file: Option<PathBuf>, data: PathBuf) -> Self {
        Self::launch(folder, file, data, documents::Preferences::default())
    }

    fn launch(
        folder: tempfile::TempDir,
        file: Option<PathBuf>,
        data: PathBuf,
        preferences: documents::Preferences,
    ) -> Self {
        Self::launch_by(Editor::new, folder, file, data, preferences)
    }

    fn launch_by(
        create: fn(&eframe::CreationContext<'_>, Option<PathBuf>, Option<PathBuf>) -> Editor,
        folder: tempfile::TempDir,
        file: Option<PathBuf>,
        data: PathBuf,
        preferences: documents::Preferences,
    ) -> Self {
        let builder =
            Harness::builder().with_size([1440.0, 860.0]).with_step_dt(1.0 / 60.0).allow_missing_glyphs();
        let mut harness = builder.build_eframe(|context| {
            context.storage = Some(Box::leak(Box::new(preferences)));
            let mut editor = create(context, file, Some(data.clone()));
            editor.mute();
            editor
        });
        harness.state_mut().use_typed_paths();
        Self { harness, folder, data }
    }

    pub fn editor(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    /// A part of the document as it would be saved, by JSON pointer. Null if it is not there.
    pub fn at(&self, pointer: &str) -> Value {
        let document: Value = serde_json::from_str(&self.harness.state().preset().to_json()).unwrap();
        document.pointer(pointer).cloned().unwrap_or_default()
    }

    #[track_caller]
    pub fn number(&self, pointer: &str) -> f64 {
        self.at(pointer).as_f64().expect(pointer)
    }

    /// One field of each item of a list.
    pub fn each(&self, pointer: &str, field: &str) -> Value {
        self.at(pointer).as_array().into_iter().flatten().map(|item| item[field].clone()).collect()
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.harness.step();
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        // Two widgets with one id take each other's drags. egui writes a warning over them.
        for clipped in &self.harness.output().shapes {
            if let Shape::Text(text) = &clipped.shape {
                assert!(!text.galley.text().contains("use of widget ID"), "two ids clash at {}", text.pos);
            }
        }
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.harness.input_mut().events.push(Event::ModifiersChanged(modifiers));
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.hold(modifiers);
        self.send(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
        self.hold(NONE);
        self.send(Event::Key { key, physical_key: None, pressed: false, repeat: false, modifiers });
        self.harness.step();
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.send(Event::PointerButton { pos, button, pressed, modifiers });
    }

    pub fn has(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until work beside the window has made something so.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) {
        for _ in 0..3000 {
            self.harness.step();
            if is_so(self) {
                return self.settle();
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never came");
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|window| window.has(text));
    }

    /// The last widget with this label; in a menu, a shortcut or an arrow may follow it.
    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        let exact = self.harness.query_all_by_label(label).last();
        exact.or_else(|| self.harness.query_all_by_label_contains(label).last()).expect(label).rect()
    }

    /// Clicks well after the last click, so that the two are not a double click.
    pub fn click_at(&mut self, pos: Pos2, button: PointerButton, count: usize) {
        self.harness.input_mut().time = Some(self.harness.ctx.input(|input| input.time) + 1.0);
        self.send(Event::PointerMoved(pos));
        self.harness.input_mut().time = None;
        for _ in 0..count {
            self.button(pos, button, true);
            self.button(pos, button, false);
        }
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.rect(label).center(), PointerButton::Primary, 1);
    }

    #[track_caller]
    /// In an open list, which may have to scroll to it.
    pub fn choose(&mut self, option: &str) {
        self.harness.query_all_by_label(option).last().expect(option).click_accesskit();
        self.settle();
    }

    pub fn clicks(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    /// Leaves the button down.
    pub fn start_drag(&mut self, from: Pos2, to: Pos2, button: PointerButton) {
        self.send(Event::PointerMoved(from));
        self.button(from, button, true);
        [0.4, 0.7, 1.0].into_iter().for_each(|share| self.send(Event::PointerMoved(from.lerp(to, share))));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.start_drag(from, to, PointerButton::Primary);
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }

    #[track_caller]
    pub fn drag_by(&mut self, label: &str, by: Vec2) {
        let from = self.rect(label).center();
        self.drag(from, from + by);
    }

    #[track_caller]
    pub fn drag_seconds(&mut self, label: &str, seconds: f64) {
        let by = self.editor().x_of(seconds) - self.editor().x_of(0.0);
        self.drag_by(label, Vec2::new(by, 0.0));
    }

    pub fn on_ruler(&mut self, time: f64) -> Pos2 {
        pos2(self.editor().x_of(time), self.rect("Ruler").bottom() - 5.0)
    }

    /// Replaces the text of the field that has the focus.
    pub fn enter(&mut self, text: &str) {
        self.key(CTRL, Key::A);
        self.send(Event::Text(text.to_owned()));
        self.key(NONE, Key::Enter);
    }

    /// Types into the field with this label.
    #[track_caller]
    pub fn set(&mut self, label: &str, text: &str) {
        self.click(label);
        self.enter(text);
    }

    /// Runs a command through the palette.
    pub fn command(&mut self, words: &str) {
        self.key(CTRL, Key::P);
        self.enter(words);
    }

    /// Checks that `gesture` changes the document, in one step that can be undone and redone.
    #[track_caller]
    pub fn one_step(&mut self, gesture: impl FnOnce(&mut Self)) {
        let before = self.at("");
        gesture(self);
        let after = self.at("");
        assert_ne!(after, before, "nothing changed");
        self.key(CTRL, Key::Z);
        assert_eq!(self.at(""), before);
        self.key(CTRL | SHIFT, Key::Z);
        assert_eq!(self.at(""), after);
    }
}
