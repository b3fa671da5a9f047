//! Carrying out what panels, dialogs and shortcuts ask for.

use egui::ViewportCommand;

use super::{Editor, clip_commands, item_commands, key_commands, playback_commands};
use crate::editor::commands::{Command, EditCommand, KeyCommand, Purpose, Request, Setting, Tab};
use crate::editor::dialogs::{
    AcceptAdvice, ExportDialog, FitDialog, ImportDialog, KeepDialog, Message, Palette, Shortcuts,
    SimplifyDialog, Welcome,
};
use crate::editor::document::edits::{create, references};
use crate::editor::document::{Document, Draft, Item};
use crate::editor::services::exports::Occasion;
use crate::editor::ui::widgets::number;

impl Editor {
    /// A request may lead to more.
    pub(super) fn run_requests(&mut self) {
        match number::take_refusal(&self.window.ctx) {
            Some(Some(refusal)) => self.session.warn(refusal),
            Some(None) => _ = self.session.notice.take_if(|notice| notice.is_problem),
            None => {}
        }
        while !self.requests.is_empty() {
            std::mem::take(&mut self.requests).into_iter().for_each(|request| self.run_request(request));
            self.documents.active_mut().workspace.refresh_preview();
            self.session.documents = self.documents.tabs();
            self.window.ctx.request_repaint();
        }
    }

    fn run_request(&mut self, request: Request) {
        match request {
            Request::Command(command) if self.context().can(command) => {
                self.documents.active_mut().workspace.document.commit();
                self.run_command(command);
            }
            Request::Command(_) => {}
            Request::Tell(text) => self.session.tell(text),
            Request::Warn(text) => self.session.warn(text),
            Request::ChangePrefs(change) => change(&mut self.session.prefs),
            Request::Paste(text) => item_commands::paste(&mut self.context(), text),
            Request::ImportText(text) => self.ask(ImportDialog::new("Pasted text".into(), Some(&text))),
            Request::FrameSource => {
                let (cx, panels, _) = self.lend();
                panels.viewport.frame(&cx, false);
            }
            Request::AskWhyAccepted(advice) => self.ask(AcceptAdvice::new(*advice)),

            Request::Open(path) => self.open(&path),
            Request::OpenBuiltIn(built_in) => self.open_built_in(built_in),
            Request::BeginGame => self.begin_game(),
            Request::OpenUnsaved(preset, name) => self.add_document(Document::unsaved(*preset, &name)),
            Request::OpenReplay(replay) => self.open_replay(&replay),
            Request::StartLink(port, allows_devices) => self.start_link(port, allows_devices),
            Request::Activate(id) => {
                if let Some(index) = self.documents.index_of(id) {
                    self.documents.activate(index);
                }
            }
            Request::Close(id) => self.close(Some(id)),
            Request::AnswerUnsaved(answer) => self.answer_unsaved(answer),
            Request::Recover(label, slot) => self.recover(&label, slot),
            Request::SaveOver => self.save_over(),
            Request::Reload(preset) => self.reload(self.documents.active_index(), &preset),

            Request::UseFile(role, arrival) => self.use_file(role, arrival),
            Request::CancelLoading => self.arriving.clear(),

            Request::AskPath(purpose) => self.ask_path(purpose),
            Request::AskTypedPath(purpose) => self.ask_typed_path(purpose),
            Request::UsePath(path, purpose) => self.use_path(&path, purpose, false),
            Request::WritePath(path, purpose) => self.write_to(path, purpose),
            Request::RunExports(targets) => {
                self.run_remembered(self.documents.active_index(), targets, Occasion::Repeated)
            }
            Request::AllowExports(runs) => runs.into_iter().for_each(|run| self.start_allowed(run)),
            Request::RememberExport(target, path) => _ = self.remember_export(target, path),
            Request::CancelExport => {
                let name = self.session.exports.cancel_first();
                if let Some(name) = name {
                    self.session.tell(format!("Cancelled; {name} was not written"));
                }
            }
        }
    }

    /// What needs only the document goes on to the functions that get a context.
    fn run_command(&mut self, command: Command) {
        let (ctx, preset) = (self.window.ctx.clone(), self.workspace().document.preset());
        let selection = self.workspace().document.selection.clone();
        match command {
            Command::New => self.add_document(Document::new(create::starter(), "Untitled", None)),
            Command::NewFlat => self.add_document(Document::new(create::flat_starter(), "Untitled", None)),
            Command::NewGame => self.ask(Welcome::default()),
            Command::Open => self.ask_path(Purpose::Open),
            Command::OpenTyped => self.ask_typed_path(Purpose::Open),
            Command::Save => self.save(),
            Command::SaveAs => self.ask_path(Purpose::Save),
            Command::SaveToMine => self.ask_path(Purpose::Mine),
            Command::ChooseMyFolder => self.ask_path(Purpose::MyFolder),
            Command::Import => self.ask_path(Purpose::Import),
            Command::ImportTurn => self.ask_path(Purpose::ImportTurn),
            Command::ShakeFromSound => self.ask_path(Purpose::ImportSound),
            Command::ShakeFromVideo => self.track_reference(),
            Command::Choose(role) => self.ask_path(Purpose::Use(role)),
            Command::Export | Command::ExportFor(_) => {
                let dialog = ExportDialog::new(
                    &self.context(),
                    if let Command::ExportFor(engine) = command { Some(engine) } else { None },
                );
                self.ask(dialog);
            }
            Command::ExportAgain => self.run_request(Request::RunExports(preset.exports.clone())),
            Command::CloseDocument => self.close(Some(self.workspace().id)),
            Command::SwitchDocument(by) => {
                let count = self.documents.all.len() as isize;
                self.documents.activate(
                    (self.documents.active_index() as isize + isize::from(by)).rem_euclid(count) as usize,
                );
            }
            Command::Link => self.toggle_link(),
            Command::PlayMode => self.toggle_play_mode(),
            Command::KeepPlay => {
                self.documents.active_mut().workspace.playing = None;
                if let Some(dialog) = KeepDialog::new(&self.context()) {
                    self.ask(dialog);
                }
            }
            Command::Quit => self.close(None),

            Command::Edit(EditCommand::Delete | EditCommand::Cut)
                if !selection.has_box()
                    && let users = Vec::from_iter(
                        selection.items().into_iter().flat_map(|item| references::uses(&preset, item)),
                    )
                    && !users.is_empty() =>
            {
                self.ask(Message::in_use(selection.item.noun(), users))
            }
            Command::Rename => {
                self.session.maximised = None;
                self.lend().1.inspector.start_renaming();
            }
            Command::Fit => {
                let shake = selection.shake(&preset);
                let dialog = shake
                    .and_then(|shake| Some(FitDialog::new(shake, shake.layers.get(selection.owner()?)?)));
                if let Some(dialog) = dialog {
                    self.ask(dialog);
                }
            }
            Command::Keys(KeyCommand::Simplify) => {
                let mut cx = self.context();
                cx.edit(command.label(), Draft::select_meant_keys);
                let dialog = SimplifyDialog::new(&cx.curves(), cx.selection());
                self.ask(dialog);
            }
            Command::Keys(KeyCommand::SelectAll) => {
                let (mut cx, panels, _) = self.lend();
                panels.timeline.select_all(&mut cx);
            }
            Command::Keys(command) => key_commands::run(&mut self.context(), command),

            Command::Workspace(true) => {
                let mut cx = self.context();
                cx.select(Item::Character);
                if cx.workspace().shows_example_turn() && !selection.in_character {
                    cx.transport_mut().seek(0.0);
                    cx.transport_mut().playing = true;
                }
                self.session.shows_library = false;
            }
            Command::Clip(command) => clip_commands::run(&mut self.context(), command),
            Command::Workspace(false) => item_commands::leave_character(&mut self.context()),
            Command::Show(tab) => self.session.tab = tab,
            Command::Maximise(panel) => {
                self.session.maximised = Some(panel).filter(|_| self.session.maximised != Some(panel))
            }
            Command::MaximiseHovered => {
                self.session.maximised =
                    self.window.hovered_panel.filter(|_| self.session.maximised.is_none())
            }
            Command::RestorePanels if !self.session.is_full_screen => self.session.maximised = None,
            Command::FullScreen | Command::RestorePanels => {
                self.session.is_full_screen ^= true;
                ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.session.is_full_screen));
            }
            Command::Arrange(layout) if selection.in_character => {
                self.session.prefs.character_layout = layout
            }
            Command::Arrange(layout) => self.session.prefs.layout = layout,
            Command::Scale(scale) => {
                self.session.prefs.value_scale = scale;
                self.lend().1.timeline.frame_values();
            }
            Command::Toggle(setting) => self.toggle(setting),
            Command::FrameSelection | Command::FrameAll => match self.lend() {
                (cx, panels, _) if panels.viewport.is_outside_hovered() => {
                    panels.viewport.frame(&cx, command == Command::FrameAll)
                }
                (_, panels, _) if command == Command::FrameAll => panels.timeline.frame_all(),
                (cx, panels, _) => panels.timeline.frame_selection(&cx),
            },
            Command::Palette => self.ask(Palette::default()),
            Command::FindShake => {
                (self.session.shows_library, self.session.maximised) = (false, None);
                self.outline.start_searching();
            }
            Command::Shortcuts => self.ask(Shortcuts),

            Command::Edit(command) => item_commands::run(&mut self.context(), command, &ctx),
            Command::Playback(command) => playback_commands::run(&mut self.context(), command),
        }
    }

    fn toggle(&mut self, setting: Setting) {
        let session = &mut self.session;
        let flag = match setting {
            Setting::LightTheme => &mut session.prefs.light_theme,
            Setting::Library => &mut session.shows_library,
            Setting::SeedBand => &mut session.shows_seed_band,
            Setting::Sound => &mut session.prefs.is_muted,
            Setting::SharedScale => &mut session.prefs.shares_scale,
            Setting::Inset => &mut session.prefs.inset,
            Setting::ShowFrames => &mut session.prefs.show_frames,
            Setting::SnapFrames => &mut session.prefs.snap_frames,
            Setting::SnapKeys => &mut session.prefs.snap_keys,
            Setting::SnapPlayhead => &mut session.prefs.snap_playhead,
            Setting::SplitScreen => &mut self.documents.active_mut().workspace.settings.split_screen,
        };
        *flag ^= true;
        match setting {
            Setting::SeedBand if *flag => session.tab = Tab::Motion,
            Setting::Library => session.library.invalidate(),
            Setting::LightTheme => self.apply_theme(),
            _ => {}
        }
    }
}
