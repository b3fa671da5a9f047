//! Keeping a game's recording as a scenario.

use egui::{RichText, Ui};

use crate::editor::commands::{Command, Request, Tab};
use crate::editor::services::job::Job;
use crate::editor::ui::dialog::{Dialog, buttons, listing};
use crate::editor::ui::{Context, theme, widgets};
use crate::link::game::lock;
use crate::link::replay::{EXACT, Replay};

pub(crate) struct KeepDialog {
    job: Job<Replay>,
    outcome: Option<Result<Replay, String>>,
}

impl KeepDialog {
    pub fn new(cx: &Context<'_>) -> Option<Self> {
        let (game, seconds) = cx.workspace().recorded_game()?;
        let (recording, preset) = (lock(&game.recording).clone(), cx.preset());
        Some(Self { job: Job::start(cx.waker, move |_| recording.replay(seconds, &preset)), outcome: None })
    }
}

fn facts(ui: &mut Ui, replay: &Replay) {
    let colors = theme::palette(ui);
    ui.heading(format!("Keep {:.0} s of play as a scenario", replay.timeline.length.unwrap_or(0.0).ceil()));
    if replay.difference <= EXACT {
        ui.label(format!("It replays within {EXACT} cm and {EXACT}° of what the game showed."));
    } else {
        ui.colored_label(
            colors.accent,
            format!("It differs from what the game showed by up to {0:.3} cm or {0:.3}°.", replay.difference),
        );
    }
    listing(ui, "Not as it was played", &Vec::from_iter(&replay.notes));
    if let Some(largest) = replay.worst_shakes.first() {
        widgets::heading(ui, &format!("The picture moved most at {:.2} s", replay.worst_time));
        for (name, pixels) in replay.worst_shakes.iter().take(6) {
            let mut row = widgets::allocate_row(ui, 18.0);
            widgets::sense(ui, row, name, &format!("{name} moved it {pixels:.0} px"), egui::Sense::hover());
            widgets::paint_text(ui, widgets::cut_left(&mut row, 150.0), name, theme::body(), colors.text);
            widgets::paint_text(
                ui,
                widgets::cut_right(&mut row, 56.0),
                &format!("{pixels:.1} px"),
                theme::small(),
                colors.weak,
            );
            widgets::meter(ui, row.shrink2(egui::vec2(theme::PAD, 0.0)), pixels / largest.1);
        }
    }
    ui.add_space(theme::GAP);
    widgets::note(ui, "It opens at that moment. This replay is pinned as A, beside your later edits as B.");
}

impl Dialog for KeepDialog {
    fn show(&mut self, ui: &mut Ui, cx: &mut Context<'_>) -> bool {
        ui.set_width(520.0);
        self.outcome = self.outcome.take().or_else(|| self.job.poll());
        let replay = match &self.outcome {
            Some(Ok(replay)) => replay,
            Some(Err(problem)) => {
                ui.heading("Cannot keep the recording");
                ui.label(widgets::sentence(problem));
                return buttons(ui, &["OK"]).is_some();
            }
            None => {
                ui.heading("Checking the recording…");
                return buttons(ui, &["Cancel"]).is_some();
            }
        };
        facts(ui, replay);
        let has_scenario = cx.preset().timeline.is_some();
        if has_scenario {
            ui.label(
                RichText::new("This project already has a scenario. If you replace it, Undo brings it back.")
                    .color(theme::palette(ui).strong),
            );
        }
        widgets::note(ui, "A new tab is a copy. Edits there do not reach this project or the game.");
        let chosen = buttons(
            ui,
            &[if has_scenario { "Replace the scenario" } else { "Keep" }, "Open in a new tab", "Cancel"],
        );
        if chosen == Some(0)
            && cx.edit(Command::KeepPlay.label(), |draft| {
                draft.preset.timeline = Some(replay.timeline.clone())
            })
        {
            cx.show_replay(replay);
            cx.send(Command::Show(Tab::Timeline));
        } else if chosen == Some(1) {
            cx.send(Request::OpenReplay(Box::new(replay.clone())));
            cx.send(Command::Show(Tab::Timeline));
        }
        chosen.is_some()
    }
}
