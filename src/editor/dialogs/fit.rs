//! A recording beside the oscillators that would stand for it.

use egui::Ui;

use crate::analysis::fit::{Fit, fit};
use crate::editor::services::job::Latest;
use crate::editor::ui::dialog::{Dialog, Placement, buttons, listing};
use crate::editor::ui::graph::{self, Trace};
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::widgets::{self};
use crate::editor::ui::{Context, theme};
use crate::math::Channel;
use crate::param::{Fields, Param};
use crate::shake::{Layer, Shake};

#[derive(Debug)]
pub(crate) struct FitDialog {
    layer: Layer,
    name: String,
    loops: bool,
    channel: Channel,
    outcome: Latest<bool, Fit>,
}

impl FitDialog {
    pub fn new(shake: &Shake, layer: &Layer) -> Self {
        let (name, loops) = (format!("{} fitted", shake.name), layer.envelope.duration.is_none());
        Self { layer: layer.clone(), name, loops, channel: Channel::Pitch, outcome: Latest::default() }
    }
}

fn comparison(ui: &mut Ui, fit: &Fit, is_flat: bool, chosen: &mut Channel) {
    let colors = theme::palette(ui);
    let Some(shown) =
        fit.channels.iter().find(|likeness| likeness.channel == *chosen).or(fit.channels.first())
    else {
        return;
    };
    let decades = [(0.5 / fit.seconds).log10(), (fit.rate / 2.0).log10()];
    let traces = [("Recorded", colors.weak, 2.5), ("Fitted", colors.channel(shown.channel), 1.5)]
        .into_iter()
        .zip(&shown.spectra);
    let traces = traces.map(|((name, color, width), spectrum)| Trace {
        name,
        color,
        width,
        points: spectrum.outline(decades, fit.seconds),
    });
    let area = widgets::allocate_row(ui, 150.0);
    graph::spectrum(ui, area, decades, None, traces.collect());
    widgets::note(
        ui,
        "The recording is grey, and the fit in colour. Each pair below is recorded, then fitted.",
    );
    egui::Grid::new("likeness").spacing([34.0, 0.0]).show(ui, |ui| {
        ["", "RMS", "95% of the power below", "Match"].into_iter().for_each(|title| _ = ui.weak(title));
        ui.end_row();
        for likeness in &fit.channels {
            let (channel, [a, b], [c, d]) = (likeness.channel, likeness.rms, likeness.reach_hz());
            if ui
                .selectable_label(
                    channel == shown.channel,
                    egui::RichText::new(channel.name(is_flat)).color(colors.channel(channel)),
                )
                .clicked()
            {
                *chosen = channel;
            }
            ui.label(format!("{a:.2}, {b:.2}{}", channel.suffix(is_flat)));
            ui.label(format!("{c:.2}, {d:.2} Hz"));
            ui.label(format!("{:.0}%", likeness.percent())).on_hover_text(
                "How similar their spectra are. At 100%, each octave has the same power in both.",
            );
            ui.end_row();
        }
    });
    listing(ui, "Left out", &fit.left_out);
}

impl Dialog for FitDialog {
    fn show(&mut self, ui: &mut Ui, cx: &mut Context<'_>) -> bool {
        ui.set_width(520.0);
        ui.heading("Fit oscillators");
        let loops = Param::new(
            "loop",
            "Close the loop",
            "Makes the layers endless, repeating with no seam after the recording's length.",
        );
        Form::new(ui, cx.units(), &cx.preset(), &[]).flag(&loops, &mut self.loops);
        let (layer, name) = (self.layer.clone(), self.name.clone());
        let is_current = self.outcome.ask(cx.waker, &self.loops, move |loops, progress| {
            fit(&layer, &name, loops, &|share| progress.report(share))
        });
        egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 220.0).show(ui, |ui| {
            match &self.outcome.result {
                None => widgets::note(ui, "Fitting…"),
                Some(Err(problem)) => {
                    _ = ui.colored_label(theme::palette(ui).danger, widgets::sentence(problem))
                }
                Some(Ok(fit)) => comparison(ui, fit, cx.units().is_flat, &mut self.channel),
            }
        });
        match (buttons(ui, &["Add as a new shake", "Cancel"]), self.outcome.found().filter(|_| is_current)) {
            (Some(0), Some(fit)) => {
                cx.edit("Fit oscillators", |draft| {
                    draft.add_shakes(std::slice::from_ref(&fit.shake));
                    draft.selection.open_shake(&draft.preset, draft.preset.shakes.len() - 1);
                });
            }
            (Some(1), _) => {}
            _ => return false,
        }
        true
    }

    fn placement(&self) -> Placement {
        Placement::Top
    }
}
