//! A foreign file as it would arrive, with the choices that it leaves open.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;

use super::import_questions::ask;
use crate::editor::commands::{Command, Request, Tab};
use crate::editor::document::curves;
use crate::editor::services::job::Latest;
use crate::editor::ui::dialog::{Dialog, Placement, buttons, listing};
use crate::editor::ui::graph::{self, Trace};
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::widgets::{self};
use crate::editor::ui::{Context, ValueAxis, theme};
use crate::formats::file_name;
use crate::formats::import::{Attempt, Imported, Offer, Options, import, import_file};
use crate::math::Channel;
use crate::param::Choice;
use crate::preview::Scenario;

const POINTS: u32 = 500;
const RESULT_HEIGHT: f32 = 180.0;
/// Of each list. The command line prints them all.
const MOST_LINES: usize = 300;

#[derive(Debug)]
pub(crate) struct ImportDialog {
    path: PathBuf,
    /// Pasted, instead of read from `path`.
    text: Option<Arc<str>>,
    options: Options,
    outcome: Latest<Options, (Offer, Result<Outcome, String>)>,
}

#[derive(Debug)]
struct Outcome {
    imported: Imported,
    lines: Vec<(Channel, Vec<[f64; 2]>)>,
}

impl ImportDialog {
    pub fn new(path: PathBuf, text: Option<&str>) -> Self {
        Self { path, text: text.map(Arc::from), options: Options::default(), outcome: Latest::default() }
    }
}

fn preview(imported: Imported) -> Outcome {
    let mut scenario = Scenario::new(&imported.preset);
    let length = imported.content.clip.as_ref().map_or(scenario.length(), |clip| clip.length).max(0.01);
    let times = || (0..=POINTS).map(move |point| length * f64::from(point) / f64::from(POINTS));
    let mut lines: Vec<(Channel, Vec<[f64; 2]>)> =
        match (&imported.content.clip, imported.content.tracks.first()) {
            (Some(clip), _) => {
                vec![(Channel::Yaw, times().map(|time| [time, clip.turned_between(0.0, time)]).collect())]
            }
            (_, Some(track)) if imported.content.shakes.is_empty() => Channel::ALL
                .into_iter()
                .zip(track.curves())
                .map(|(channel, curve)| (channel, times().map(|time| [time, curve.value_at(time)]).collect()))
                .collect(),
            _ => Channel::ALL
                .map(|channel| {
                    (channel, times().map(|time| [time, scenario.offset_at(time)[channel]]).collect())
                })
                .into(),
        };
    lines.retain(|line| line.1.iter().any(|point| point[1].abs() > 1e-6));
    Outcome { imported, lines }
}

fn plot(ui: &mut Ui, lines: &[(Channel, Vec<[f64; 2]>)], is_flat: bool) {
    let (area, colors) = (widgets::allocate_row(ui, 130.0), theme::palette(ui));
    let [low, high] =
        curves::bounds(lines.iter().flat_map(|line| &line.1).map(|point| point[1]).chain([-1e-3, 1e-3]))
            .unwrap_or_default();
    let (range, seconds) = (
        [low - 0.1 * (high - low), high + 0.1 * (high - low)],
        lines.first().and_then(|line| line.1.last()).map_or(1.0, |last| last[0]),
    );
    ValueAxis::spanning(range, area.y_range()).paint_grid(ui, area, "");
    let traces = lines.iter().map(|(channel, points)| Trace {
        name: channel.name(is_flat),
        color: colors.channel(*channel),
        width: 1.0,
        points: points.clone(),
    });
    graph::plot(ui, area, "Imported motion", [0.0, seconds], range, traces.collect());
    ui.horizontal_wrapped(|ui| {
        widgets::note(ui, &format!("{seconds:.2} s, with peaks of"));
        for (channel, points) in lines {
            let peak = points.iter().map(|point| point[1].abs()).fold(0.0, f64::max);
            ui.label(
                egui::RichText::new(format!(
                    "{} {peak:.1}{}",
                    channel.name(is_flat),
                    channel.suffix(is_flat)
                ))
                .small()
                .color(colors.channel(*channel)),
            );
        }
    });
}

impl Dialog for ImportDialog {
    fn show(&mut self, ui: &mut Ui, cx: &mut Context<'_>) -> bool {
        ui.set_width(640.0);
        let (path, text, was_typing) = (self.path.clone(), self.text.clone(), cx.interaction.was_typing);
        let name = file_name(&path);
        let is_current = self.outcome.ask(cx.waker, &self.options, move |options, _| {
            let Attempt { offer, outcome } = text.map_or_else(
                || import_file(&path, &options),
                |text| import(text.as_bytes(), &path, &options),
            );
            Ok((offer, outcome.map(preview).map_err(|error| error.to_string())))
        });
        let (offer, outcome) = match &self.outcome.result {
            Some(Ok((offer, outcome))) => (Some(offer), Some(outcome.as_ref())),
            Some(Err(problem)) => (None, Some(Err(problem))),
            None => (None, None),
        };
        let (found, has_questions) =
            (outcome.and_then(Result::ok), offer.is_some_and(|offer| !offer.questions.is_empty()));
        ui.heading(format!(
            "{} {name}",
            if outcome.is_some() && found.is_none() && !has_questions { "Cannot import" } else { "Import" }
        ));
        // The rows below stay where they are, whether an answer works or not.
        ui.scope(|ui| {
            ui.set_min_height(if has_questions { RESULT_HEIGHT } else { 0.0 });
            match outcome {
                None => widgets::note(ui, "Reading…"),
                Some(Err(problem)) => {
                    _ = ui.add(
                        egui::Label::new(egui::RichText::new(problem).color(theme::palette(ui).danger))
                            .selectable(true),
                    )
                }
                Some(Ok(found)) => {
                    ui.label(&found.imported.summary);
                    plot(ui, &found.lines, found.imported.content.flat.is_some());
                }
            }
        });
        egui::ScrollArea::vertical().max_height((ui.ctx().content_rect().height() - 370.0).max(80.0)).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                let preset = cx.preset();
                let mut form = Form::new(ui, cx.units(), &preset, &[]);
                if let Some(offer) = &offer {
                    offer
                        .questions
                        .iter()
                        .for_each(|question| ask(&mut form, *question, offer, &mut self.options))
                }
                if let Some(Outcome { imported, .. }) = found {
                    // Guesses that have a row above need no line.
                    let has_no_row =
                        |line: &&String| !has_questions || !(line.contains("(--") || line.starts_with("--"));
                    listing(
                        ui,
                        "Assumed",
                        &imported
                            .assumed
                            .iter()
                            .filter(has_no_row)
                            .take(MOST_LINES)
                            .collect::<Vec<&String>>(),
                    );
                    listing(ui, "Left out", &imported.left_out);
                    listing(
                        ui,
                        &format!("Skipped: {}", imported.skipped.len()),
                        &imported.skipped[..imported.skipped.len().min(MOST_LINES)],
                    );
                }
            },
        );
        let Some(Outcome { imported, .. }) = found else {
            return buttons(ui, &["Close"]).is_some() && !was_typing;
        };
        let replaced = imported.content.replaced_clip(&cx.preset());
        if let Some(clip) = replaced {
            let warning = format!(
                "This project's “{}” clip has been edited. Adding this file would replace it.",
                clip.label()
            );
            ui.colored_label(theme::palette(ui).danger, warning);
        }
        // Enter presses the first button, which must not lose anything.
        let (open, add) = (
            "Open as a new project",
            if replaced.is_some() { "Replace my clip" } else { "Add to this project" },
        );
        let labels = if replaced.is_some() { [open, add, "Cancel"] } else { [add, open, "Cancel"] };
        let chosen = buttons(ui, &labels).filter(|chosen| !was_typing && (*chosen == 2 || is_current));
        match chosen.map(|chosen| labels[chosen]) {
            Some(label)
                if label == add && cx.edit("Import", |draft| draft.add_content(&imported.content)) =>
            {
                cx.send(Command::Show(if imported.content.clip.is_some() {
                    Tab::Curves
                } else {
                    Tab::Timeline
                }));
                cx.transport_mut().playing = true;
            }
            Some(label) if label == open => {
                let name = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                cx.send(Request::OpenUnsaved(Box::new(imported.preset.clone()), name));
            }
            _ => {}
        }
        chosen.is_some()
    }

    fn placement(&self) -> Placement {
        Placement::Top
    }
}
