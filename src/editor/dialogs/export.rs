//! Choosing an engine and what to export to it, with how close the result will be.

use std::path::Path;

use egui::{RichText, Ui};

use crate::editor::commands::{Purpose, Request};
use crate::editor::document::Scope;
use crate::editor::services::job::Latest;
use crate::editor::ui::dialog::{Dialog, Placement, buttons, engine_buttons, listing};
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::widgets::{self};
use crate::editor::ui::{Context, theme};
use crate::export_host::{ExportHost, Filming};
use crate::formats::export::{Engine, Report, export, find_ffmpeg};
use crate::formats::install::Kit;
use crate::formats::preset_file;
use crate::param::{Choice, Param, Record};
use crate::preset::export_target::{ExportTarget, Format};
use crate::preset::showing::Showing;

pub(crate) struct ExportDialog {
    /// None until the designer has said.
    engine: Option<Engine>,
    /// It was opened for a video, so it asks for no engine.
    is_for_video: bool,
    target: ExportTarget,
    shake: String,
    report: Latest<ExportTarget, Report>,
    ffmpeg: Latest<(), ()>,
}

impl ExportDialog {
    /// What is on show, for `engine` or else for the one that was last chosen.
    pub fn new(cx: &Context<'_>, engine: Option<Engine>) -> Self {
        let (preset, selection) = (cx.preset(), cx.selection());
        let shake = selection.shake(&preset).map(|shake| shake.name.clone()).unwrap_or_default();
        let mut dialog = Self {
            engine: None,
            is_for_video: engine == Some(Engine::Picture),
            target: ExportTarget::blank(0),
            shake,
            report: Latest::default(),
            ffmpeg: Latest::default(),
        };
        let remembered = preset
            .exports
            .iter()
            .rfind(|target| target.unknown.is_none())
            .and_then(|target| target.format.engines().first().copied());
        if selection.scope == Scope::Clip && engine.is_none() {
            dialog.target.clip = selection.clip;
            dialog.engine = Some(Engine::Unreal);
            dialog.choose_format(cx, Format::Turn);
        } else if let Some(engine) = engine.or(cx.prefs.engine).or(remembered) {
            dialog.choose_engine(cx, engine);
        }
        if dialog.is_for_video {
            dialog.choose_format(cx, Format::Mp4);
        }
        dialog
    }

    /// With the format that was last used for it.
    fn choose_engine(&mut self, cx: &Context<'_>, engine: Engine) {
        let preset = cx.preset();
        let used =
            preset.exports.iter().chain(&cx.session.last_export).filter(|target| target.unknown.is_none());
        // While a clip is open, that is what the designer wants to export.
        let is_clip = cx.selection().scope == Scope::Clip;
        let suits = |format: &Format| format.engines().contains(&engine) && format.is_clip() == is_clip;
        let last = used.map(|target| target.format).rfind(suits).or(engine.formats().into_iter().find(suits));
        self.engine = Some(engine);
        if let Some(format) = last.or(engine.formats().first().copied()) {
            self.choose_format(cx, format);
        }
    }

    /// With the settings of a remembered export of the same thing, or else the usual ones.
    fn choose_format(&mut self, cx: &Context<'_>, format: Format) {
        // A bank holds every shake, and the other formats start with the one that is on show.
        let shake = if format == Format::Bank { String::new() } else { self.shake.clone() };
        let (preset, target) = (cx.preset(), &ExportTarget { shake, ..self.target.clone() });
        let remembered = preset.exports.iter().rfind(|other| {
            other.unknown.is_none()
                && (other.format, &other.shake, other.clip) == (format, &target.shake, target.clip)
        });
        let fps = cx.session.last_export.as_ref().map_or(cx.prefs.fps(), |last| last.fps);
        // A recoil is over before a viewer has found where to look.
        let showing = Showing {
            lead_in: 0.5,
            repeats: (6.0 / (cx.preview().length() + 0.8)).ceil() as u32,
            caption: target.shake.clone(),
            reference: cx.workspace().shown_clip().is_some(),
        };
        let usual = ExportTarget {
            format,
            on_save: format == Format::Bank,
            fps,
            showing,
            path: String::new(),
            ..target.clone()
        };
        self.target = remembered.cloned().unwrap_or(usual);
    }

    fn engines(&mut self, ui: &mut Ui, cx: &mut Context<'_>) {
        let engines: Vec<Engine> = (0..Engine::VARIANTS.len()).map(Engine::from_index).collect();
        if let Some(engine) = engine_buttons(ui, &engines, self.engine) {
            self.choose_engine(cx, engine);
            cx.change_prefs(move |prefs| prefs.engine = Some(engine));
        }
    }

    fn settings(&mut self, ui: &mut Ui, cx: &Context<'_>, engine: Engine) {
        let (preset, formats) = (cx.preset(), engine.formats());
        let mut form = Form::new(ui, cx.units(), &preset, &[]);
        let labels: Vec<&str> = formats.iter().map(Choice::label).collect();
        if formats.len() > 1
            && let Some(index) = form.options(
                &Param::new("format", "Format", "What to write."),
                self.target.format.label(),
                &labels,
            )
        {
            self.choose_format(cx, formats[index]);
        }
        form.skip = if self.target.format == Format::Mp4 && preset.scene.reference.path.is_empty() {
            &["format", "path", "reference"]
        } else if preset.has_tracks_for("camera.") && self.target.shake.is_empty() {
            &["format", "path"]
        } else {
            &["format", "path", "include_camera"]
        };
        self.target.visit(&mut form);
        if self.target.format != Format::Bank {
            self.shake.clone_from(&self.target.shake);
        }
    }

    fn outlook(&mut self, ui: &mut Ui, cx: &Context<'_>) {
        if self.target.format == Format::Gif {
            return widgets::note(ui, "The viewport in its present framing, at 480×270 and up to 50 fps.");
        }
        if self.target.format == Format::Mp4 {
            self.ffmpeg.ask(cx.waker, &(), |(), _| find_ffmpeg());
            return match (&self.ffmpeg.result, &cx.workspace().pinned) {
                (Some(Err(problem)), _) => {
                    _ = ui.add(
                        egui::Label::new(
                            RichText::new(widgets::sentence(problem)).color(theme::palette(ui).danger),
                        )
                        .selectable(true),
                    )
                }
                (_, Some(_)) => widgets::note(
                    ui,
                    "A beside B, each at this size, with B's sound. Unpin A for a single picture.",
                ),
                _ => widgets::note(
                    ui,
                    "The viewport in its present framing, with the shakes' sounds. To show A beside B, pin a state first.",
                ),
            };
        }
        let (preset, title) = (cx.preset(), preset_file::title(Path::new(&cx.document().name)));
        self.report.ask(cx.waker, &self.target, move |target, progress| {
            let mut host = ExportHost::new(Filming::default(), |share| progress.report(share));
            Ok(export(&preset, &target, &title, &mut host)?.report)
        });
        match &self.report.result {
            Some(Ok(report)) if self.target.format == Format::Bank => {
                ui.label(RichText::new(&report.summary).color(theme::palette(ui).strong));
                widgets::note(
                    ui,
                    "A player is a folder of source code in your game. It plays any shake by name, exactly as you see it here. Install it once, and again after you update Judder.",
                );
                listing(ui, "Left out", &report.left_out);
            }
            Some(Ok(report)) => {
                ui.label(&report.summary);
                ui.label(
                    RichText::new(format!("Largest error: {}", report.error))
                        .color(theme::palette(ui).strong),
                );
                widgets::note(
                    ui,
                    "This is the largest difference, also between frames. A higher frame rate lowers it. A large one comes from a sudden jump, which the Advice tab lists.",
                );
                listing(ui, "Left out", &report.left_out);
            }
            Some(Err(problem)) => _ = ui.colored_label(theme::palette(ui).danger, widgets::sentence(problem)),
            None => widgets::note(ui, "Measuring…"),
        }
    }
}

impl Dialog for ExportDialog {
    fn show(&mut self, ui: &mut Ui, cx: &mut Context<'_>) -> bool {
        ui.set_width(580.0);
        if self.is_for_video {
            ui.heading("Export a video");
        } else {
            ui.heading("Export for which engine?");
            self.engines(ui, cx);
        }
        let Some(engine) = self.engine else { return buttons(ui, &["Cancel"]).is_some() };
        self.settings(ui, cx, engine);
        ui.separator();
        let height = (ui.ctx().content_rect().height() - 420.0).clamp(60.0, 200.0);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(height)
            .show(ui, |ui| self.outlook(ui, cx));
        let mut choices = vec![("Export to…", Some(Purpose::Export(self.target.clone()))), ("Cancel", None)];
        if let Some(kit) = Kit::of(engine).filter(|_| self.target.format == Format::Bank) {
            choices[0].0 = "Export only the bank…";
            choices.insert(0, ("Install in a game…", Some(Purpose::Install(kit, self.target.clone()))));
        }
        let labels: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        let chosen = buttons(ui, &labels).filter(|_| !cx.interaction.was_typing);
        if let Some(purpose) = chosen.and_then(|index| choices.swap_remove(index).1) {
            // A video or a turn opens on an engine that the user did not choose.
            if !self.is_for_video && cx.selection().scope != Scope::Clip {
                cx.change_prefs(move |prefs| prefs.engine = Some(engine));
            }
            cx.send(Request::AskPath(purpose));
        }
        chosen.is_some()
    }

    fn placement(&self) -> Placement {
        Placement::Top
    }
}
