//! All that a panel or a dialog may know and do.

use std::sync::Arc;
use std::task::Waker;

use egui::Response;

use super::gesture::{Drag, Gesture, drag_origin};
use super::widgets::Units;
use crate::analysis::advice::Advice;
use crate::character::Control;
use crate::editor::commands::{self, Command, EditCommand, Request, Session};
use crate::editor::document::curves::{self, CurveInfo};
use crate::editor::document::layer_curves::Part;
use crate::editor::document::rows::RowKey;
use crate::editor::document::{Document, Draft, Item, Selection};
use crate::editor::services::library::Entry;
use crate::editor::services::prefs::Prefs;
use crate::editor::workspace::{LiveLink, Pinned, Preview, PreviewSettings, Transport, Workspace};
use crate::link::replay::Replay;
use crate::preset::Preset;
use crate::runtime::Frame;
use crate::shake::input::{AGE, DISTANCE};
use crate::shake::layer::driver::DriverTarget;
use crate::shake::{Action, Shake};

/// What the pointer and the keyboard are in the middle of, across panels.
#[derive(Default)]
pub(crate) struct Interaction {
    pub gesture: Option<Gesture>,
    /// Escape was pressed in this drag, so the rest of it counts for nothing.
    pub is_cancelled: bool,
    /// The right button is down in the camera view, and keys move the camera.
    pub is_flying: bool,
    /// What the pointer can do where it is.
    pub hint: &'static str,
    /// Text had the focus at the end of the last frame.
    pub was_typing: bool,
    /// That text is a search, which needs no undo of its own.
    pub is_searching: bool,
    pub has_dialog: bool,
    /// When the preview fell behind the document or the playhead.
    pub behind_since: Option<f64>,
    /// The library's preset under the pointer, which the viewport plays.
    pub audition: Option<Arc<Entry>>,
}

pub(crate) struct Context<'a> {
    workspace: &'a mut Workspace,
    pub session: &'a Session,
    pub prefs: &'a Prefs,
    pub interaction: &'a mut Interaction,
    pub waker: &'a Waker,
    requests: &'a mut Vec<Request>,
}

/// Questions.
impl<'a> Context<'a> {
    pub fn new(
        workspace: &'a mut Workspace,
        session: &'a Session,
        interaction: &'a mut Interaction,
        requests: &'a mut Vec<Request>,
        waker: &'a Waker,
    ) -> Self {
        Self { workspace, session, prefs: &session.prefs, interaction, waker, requests }
    }

    pub fn workspace(&self) -> &Workspace {
        self.workspace
    }

    pub fn document(&self) -> &Document {
        &self.workspace.document
    }

    pub fn preset(&self) -> Arc<Preset> {
        self.document().preset()
    }

    pub fn selection(&self) -> &Selection {
        &self.document().selection
    }

    /// Those of the present scope.
    pub fn curves(&self) -> Vec<CurveInfo> {
        curves::in_scope(&self.preset(), self.selection())
    }

    pub fn transport(&self) -> &Transport {
        &self.workspace.transport
    }

    /// The playhead's time, or that of the last frame that a game would have drawn by then.
    pub fn shown_time(&self) -> f64 {
        let time = self.transport().time;
        self.prefs.preview_fps().map_or(time, |fps| (time * fps + 1e-6).floor() / fps)
    }

    /// What the viewport shows: the frame of Play mode or a linked game, or else the playhead's.
    pub fn shown_frame(&self) -> Frame {
        let game = self.workspace.watched();
        game.map_or_else(|| self.preview().frame(self.shown_time()), |game| game.frame().clone())
    }

    pub fn preview(&self) -> &Preview {
        &self.workspace.preview
    }

    /// A followed game's. Otherwise at the playhead: as the open shake's latest play sees it, or else as it is shared.
    pub fn input_value(&self, name: &str) -> f64 {
        if let Some((_, value)) =
            self.workspace.followed().and_then(|camera| camera.inputs().find(|input| input.0 == name))
        {
            return self
                .workspace
                .link
                .as_ref()
                .and_then(|link| link.held.get(name))
                .copied()
                .unwrap_or(value);
        }
        let (preset, held) = (self.preset(), self.workspace.settings.held.get(name));
        if name == AGE && preset.has_built_in_age() {
            let layer =
                self.selection().owner().and_then(|index| self.selection().layers(&preset).get(index));
            let map = layer.map(|layer| {
                Part::Age(DriverTarget::Rate).time(layer, &self.selection().adjustment(&preset))
            });
            return map.map_or(0.0, |map| map.to_curve(self.transport().time).max(0.0));
        }
        let distance = held
            .filter(|_| name == DISTANCE && !self.is_on(Command::Edit(EditCommand::InScenario)))
            .and_then(|curve| curve.keys.last());
        let shake = self.selection().shake(&preset).map(|shake| shake.name.as_str());
        distance.map_or_else(|| self.preview().input(shake, name, self.transport().time), |key| key.value)
    }

    pub fn pinned_preview(&self) -> Option<&Preview> {
        self.workspace.pinned.as_ref().map(|pinned| &pinned.preview)
    }

    /// Also says whether it is of the document as it is now.
    pub fn advice(&self) -> (Arc<[Advice]>, bool) {
        self.workspace.analysis.advice(self.document(), self.prefs.fps())
    }

    pub fn can(&self, command: Command) -> bool {
        commands::can(command, self.workspace, self.session)
    }

    pub fn is_on(&self, command: Command) -> bool {
        commands::is_on(command, self.workspace, self.session)
    }

    pub fn units(&self) -> Units {
        Units { is_flat: self.document().preset().flat().is_some(), fps: self.prefs.fps() }
    }

    pub fn is_dragging(&self) -> bool {
        self.interaction.gesture.is_some()
    }
}

/// Changes. Those to the workspace are immediate, so that they show in the same frame.
impl Context<'_> {
    pub fn send(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.send(Request::Tell(text.into()));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.send(Request::Warn(text.into()));
    }

    pub fn hint(&mut self, text: &'static str) {
        self.interaction.hint = text;
    }

    pub fn change_prefs(&mut self, change: impl FnOnce(&mut Prefs) + 'static) {
        self.send(Request::ChangePrefs(Box::new(change)));
    }

    /// Changes the workspace, and brings its preview up to date. An error is shown as the reason that nothing changed.
    fn try_change<T>(&mut self, change: impl FnOnce(&mut Workspace) -> Result<T, String>) -> Option<T> {
        let outcome = change(self.workspace);
        self.workspace.refresh_preview();
        outcome.map_err(|problem| self.warn(format!("Not changed: {problem}"))).ok()
    }

    fn change(&mut self, change: impl FnOnce(&mut Workspace)) {
        change(self.workspace);
        self.workspace.refresh_preview();
    }

    /// Edits made while a button is down, or within one frame, are one undo step. Says whether it was allowed.
    pub fn edit(&mut self, label: &str, edit: impl FnOnce(&mut Draft)) -> bool {
        !self.interaction.is_cancelled
            && self
                .try_change(|workspace| workspace.document.change(label, edit).map_err(|error| error.problem))
                .is_some()
    }

    /// Like `edit`, but from how things were when the undo step began.
    pub fn edit_afresh(&mut self, label: &str, edit: impl FnOnce(&mut Draft)) {
        self.try_change(|workspace| {
            workspace.document.change_afresh(label, edit).map_err(|error| error.problem)
        });
    }

    pub fn cancel_edit(&mut self) {
        self.change(|workspace| workspace.document.cancel());
    }

    pub fn undo(&mut self) {
        self.change(|workspace| workspace.document.undo());
    }

    pub fn redo(&mut self) {
        self.change(|workspace| workspace.document.redo());
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut PreviewSettings)) {
        self.change(|workspace| change(&mut workspace.settings));
    }

    pub fn change_pinned(&mut self, change: impl FnOnce(&mut Option<Pinned>)) {
        self.change(|workspace| change(&mut workspace.pinned));
    }

    pub fn change_link(&mut self, change: impl FnOnce(&mut LiveLink)) {
        self.change(|workspace| workspace.link.as_mut().map_or((), change));
    }

    /// In Play mode.
    pub fn take_mouse(&mut self) {
        self.workspace.playing.iter_mut().for_each(|playing| playing.has_mouse = true);
    }

    pub fn toggle_in_scenario(&mut self) {
        self.change(Workspace::toggle_in_scenario);
    }

    pub fn show_replay(&mut self, replay: &Replay) {
        let waker = self.waker;
        self.change(|workspace| workspace.show_replay(replay, waker));
    }

    /// The scenario goes on playing around the new selection if `in_scenario`.
    pub fn change_selection_within(&mut self, in_scenario: bool, change: impl FnOnce(&mut Selection)) {
        self.workspace.settings.in_scenario = in_scenario;
        self.change_selection(change);
    }

    pub fn reorder(&mut self, item: Item, to: usize) {
        self.edit(&format!("Reorder {}s", item.noun()), |draft| draft.reorder(item, to));
    }

    pub fn select(&mut self, item: Item) {
        self.change_selection(|selection| selection.select(item));
    }

    /// For a click on one of the `listed`. Shift and Ctrl select several, and a right click on one of those keeps them.
    pub fn pick(&mut self, item: Item, response: &Response, listed: &[Item]) {
        let modifiers = response.ctx.input(|input| input.modifiers);
        let (toggles, extends) =
            (modifiers.command && response.clicked(), modifiers.shift && response.clicked());
        if !(response.secondary_clicked()
            && !self.selection().others.is_empty()
            && self.selection().has(item))
        {
            self.change_selection(|selection| selection.pick(item, toggles, extends, listed));
        }
    }

    pub fn change_selection(&mut self, change: impl FnOnce(&mut Selection)) {
        self.change(|workspace| change(&mut workspace.document.selection));
    }

    pub fn toggle_solo(&mut self, row: RowKey) {
        self.change(|workspace| {
            if !workspace.settings.solo.remove(&row) {
                workspace.settings.solo.insert(row);
            }
        });
    }

    pub fn transport_mut(&mut self) -> &mut Transport {
        &mut self.workspace.transport
    }

    /// Pauses at a time.
    pub fn scrub(&mut self, time: f64) {
        self.workspace.transport.playing = false;
        self.workspace.transport.seek(time);
    }

    /// Starts a gesture if a drag began on `response` just now. `begin` returns what each move of it does.
    pub fn drag<F: Fn(&mut Draft, &Drag) + 'static>(
        &mut self,
        response: &Response,
        label: &'static str,
        begin: impl FnOnce(&mut Self) -> F,
    ) {
        if let Some(origin) = drag_origin(response) {
            self.workspace.document.commit();
            let apply = Box::new(begin(self));
            self.interaction.gesture = Some(Gesture::new(label, origin, apply));
            self.follow_pointer(&response.ctx);
        }
    }

    /// Carries a gesture on, or cancels any drag at Escape.
    pub fn follow_pointer(&mut self, ctx: &egui::Context) {
        let is_down = ctx.input(|input| input.pointer.primary_down());
        if is_down && ctx.input_mut(|input| input.consume_key(input.modifiers, egui::Key::Escape)) {
            ctx.stop_dragging();
            egui::DragAndDrop::clear_payload(ctx);
            self.cancel_edit();
            (self.interaction.gesture, self.interaction.is_cancelled) = (None, true);
        }
        let Some(mut gesture) = self.interaction.gesture.take() else { return };
        if let Some(drag) = ctx.input(|input| gesture.follow(input)) {
            self.edit_afresh(gesture.label, |draft| (gesture.apply)(draft, &drag));
        }
        self.interaction.gesture = is_down.then_some(gesture);
    }
}

/// Playing by hand. Each does what the workspace's method of that name does, and shows why if it is refused.
impl Context<'_> {
    pub fn fire(&mut self, action: Action) {
        self.try_change(|workspace| workspace.fire(action));
    }

    pub fn fire_shake(&mut self, shake: &Shake) -> Option<bool> {
        self.try_change(|workspace| workspace.fire_shake(shake))
    }

    pub fn move_input(&mut self, name: &str, value: f64) {
        self.try_change(|workspace| workspace.move_input(name, value));
    }

    pub fn let_go_of_input(&mut self, name: &str) {
        self.change(|workspace| workspace.let_go_of_input(name));
    }

    pub fn record_input(&mut self, control: Control, value: f64, continues: bool, sets_key: bool) {
        self.try_change(|workspace| workspace.record_input(control, value, continues, sets_key));
    }

    pub fn toggle_recording(&mut self) {
        self.try_change(Workspace::toggle_recording);
    }

    pub fn finish_recording(&mut self) {
        self.try_change(Workspace::finish_recording);
    }

    pub fn keep_recording(&mut self) -> Option<()> {
        self.try_change(Workspace::keep_recording)
    }
}
