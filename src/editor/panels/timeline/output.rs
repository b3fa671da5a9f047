//! What comes out of the whole stack, channel by channel.

use eframe::egui::{self, Rect, Sense, Ui, vec2};

use super::graph::{self, Trace};
use super::{ValueAxis, ruler};
use crate::editor::widgets::{self, cut_left};
use crate::editor::{Editor, theme};
use crate::math::{Channel, Channels, Offset};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, legend_area: Rect, area: Rect) {
    let (axis, colors, hidden) = (editor.timeline.axis, theme::palette(ui), editor.timeline.hidden_output);
    let span = axis.span.map(|time| time.max(0.0));
    let count = ((span[1] - span[0]) / axis.seconds_per_point()).ceil().max(1.0) as usize;
    let samples: Vec<(f64, Offset)> = editor.stage().graph(span, count).to_vec();
    let peaks =
        Offset::from_fn(|channel| samples.iter().map(|sample| sample.1[channel].abs()).fold(0.0, f64::max));
    let moves = Channels::from_fn(|channel| peaks[channel] > 1e-6);
    let shown = || Channel::ALL.into_iter().filter(|channel| moves[*channel] && !hidden[*channel]);

    let (peak, reach) = (
        shown().map(|channel| peaks[channel]).reduce(f64::max).unwrap_or(1.0),
        &mut editor.timeline.output_reach,
    );
    if *reach == 0.0
        || (!(0.5..0.98).contains(&(peak / *reach)) && !ui.input(|input| input.pointer.any_down()))
    {
        *reach = peak * 1.15;
    }
    let (reach, values) = (*reach, ValueAxis::spanning([-*reach, *reach], area.y_range()));
    values.paint_grid(ui, area, "");
    let lines = shown().map(|channel| Trace {
        name: channel.param().label,
        color: colors.channel(channel),
        width: 1.0,
        points: samples.iter().map(|(time, offset)| [*time, offset[channel]]).collect(),
    });
    let response = graph::plot(ui, area, "Output graph", axis.span, [-reach, reach], lines.collect());
    ruler::scrub(editor, &response);
    if response.hovered() {
        editor.hint = "The camera's offset, in centimetres and degrees · drag to scrub · click a channel's name to hide it";
    }
    legend(editor, ui, legend_area.shrink2(vec2(theme::PAD, 3.0)), &moves);
}

/// Each channel's name and its value at the playhead, in two columns.
fn legend(editor: &mut Editor, ui: &Ui, area: Rect, moves: &Channels<bool>) {
    let (time, colors) = (editor.transport.time, theme::palette(ui));
    let frame = editor.stage().frame(time);
    let (offset, size) = (frame.view.offset_from(&frame.unshaken), vec2(area.width() / 2.0, 19.0));
    let cell = |column: usize, row: usize| -> Rect {
        Rect::from_min_size(area.min + vec2(column as f32, row as f32) * size, size)
    };
    widgets::paint_text(ui, cell(0, 0), "Output", theme::bold(12.0), colors.strong);
    for (channel, mut rect) in Channel::ALL.into_iter().zip([
        cell(0, 1),
        cell(0, 2),
        cell(0, 3),
        cell(1, 1),
        cell(1, 2),
        cell(1, 3),
        cell(1, 0),
    ]) {
        let (param, is_hidden) = (channel.param(), &mut editor.timeline.hidden_output[channel]);
        let response = widgets::sense(ui, rect, channel, &format!("Graph {}", param.label), Sense::click());
        *is_hidden ^= response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
        let (color, dot) = (
            if moves[channel] { colors.channel(channel) } else { colors.weak },
            cut_left(&mut rect, 11.0).left_center() + vec2(3.5, 0.0),
        );
        ui.painter().circle(dot, 3.0, if *is_hidden { colors.ground } else { color }, (1.0, color));
        widgets::paint_text(
            ui,
            cut_left(&mut rect, if (channel as usize) < 3 { 14.0 } else { 32.0 }),
            param.label,
            theme::small(),
            color,
        );
        let text = format!("{:.2}{}", (offset[channel] * 100.0).round() / 100.0 + 0.0, param.unit.suffix());
        ui.painter().text(
            rect.right_center() - vec2(theme::PAD, 0.0),
            egui::Align2::RIGHT_CENTER,
            text,
            theme::small(),
            if moves[channel] { colors.text } else { colors.weak },
        );
    }
}
