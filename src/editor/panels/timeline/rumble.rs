//! A lane and a meter for each of a gamepad's motors.

use egui::{Rect, Sense, Ui, pos2, vec2};

use crate::editor::ui::theme::{self, PAD};
use crate::editor::ui::widgets::{self, cut_left, signal};
use crate::editor::ui::{Context, TimeAxis};
use crate::shake::Layer;

const LANE: f32 = 17.0;
pub(super) const HEIGHT: f32 = 2.0 * LANE;

pub(super) fn show(cx: &Context<'_>, axis: TimeAxis, ui: &Ui, headers: Rect, lanes: Rect) {
    let (colors, span) = (theme::palette(ui), axis.span.map(|time| time.max(0.0)));
    let samples = cx
        .preview()
        .rumble(span, ((span[1] - span[0]) / axis.seconds_per_point() / 2.0).ceil().max(1.0) as usize);
    ui.painter().hline(headers.union(lanes).x_range(), lanes.top(), (1.0, colors.line));
    for (motor, (param, level)) in Layer::RUMBLE.iter().zip(cx.shown_frame().rumble).enumerate() {
        let rows = egui::Rangef::new(0.0, LANE).shrink(1.5);
        let lane = Rect::from_x_y_ranges(lanes.x_range(), rows)
            .translate(vec2(0.0, lanes.top() + LANE * motor as f32));
        let edges = samples.iter().map(|(time, levels)| {
            [lane.bottom(), lane.bottom() - lane.height() * levels[motor] as f32]
                .map(|y| pos2(axis.x(*time), y))
        });
        ui.painter().with_clip_rect(lanes).add(signal::ribbon(edges, colors.accent.gamma_multiply(0.55)));
        let mut header = Rect::from_x_y_ranges(headers.x_range().shrink(PAD), lane.y_range());
        widgets::sense(
            ui,
            header,
            param.key,
            &format!("{} at {:.0}%", param.label, 100.0 * level),
            Sense::hover(),
        )
        .on_hover_text(param.help);
        widgets::paint_text(ui, cut_left(&mut header, 84.0), param.label, theme::small(), colors.text);
        widgets::meter(ui, header, level);
    }
}
