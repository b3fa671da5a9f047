//! What comes out of the whole stack, channel by channel.

use egui::{Rect, Sense, Ui, pos2, vec2};

use super::fast_wave::{ENVELOPE_STEP, FEWEST_POINTS_TO_A_CYCLE, paint_envelope};
use super::{TimelinePanel, levels, ruler};
use crate::editor::commands::{Command, Setting};
use crate::editor::ui::graph::{self, Trace};
use crate::editor::ui::widgets::{self, cut_left, signal};
use crate::editor::ui::{Context, TimeAxis, ValueAxis, theme};
use crate::math::{Channel, Channels, Offset};
use crate::preview::Scenario;

const FLASH_LANE: f32 = 32.0;

/// 0 for centimetres, and 1 for degrees.
fn scale_of(channel: Channel) -> usize {
    usize::from(channel as usize >= 3)
}

/// To one significant digit, or to 1.5 times a power of ten.
fn round_up(size: f64) -> f64 {
    let power = 10_f64.powf(size.log10().floor());
    if size > power && size <= 1.5 * power { 1.5 * power } else { (size / power).ceil() * power }
}

pub(super) fn show(
    cx: &mut Context<'_>,
    panel: &mut TimelinePanel,
    ui: &mut Ui,
    legend_area: Rect,
    mut area: Rect,
) {
    let (axis, colors, hidden) = (panel.axis, theme::palette(ui), panel.hidden_channels);
    let is_flat = cx.units().is_flat;
    let span = axis.span.map(|time| time.max(0.0));
    let points = ((span[1] - span[0]) / axis.seconds_per_point()).ceil().max(1.0) as usize;
    let may_dim = cx.preset().limit_flashes && cx.workspace().features.has_flashes;
    let flashes = if may_dim { cx.preview().flashes(span, points) } else { Default::default() };
    if flashes.iter().any(|(_, [shown, asked])| shown < asked) {
        area.max.y -= FLASH_LANE;
        let lane = egui::Rangef::new(area.bottom() + 4.0, area.bottom() + FLASH_LANE - 3.0);
        paint_flashes(
            ui,
            &flashes,
            axis,
            [legend_area, area].map(|part| Rect::from_x_y_ranges(part.x_range(), lane)),
        );
    }
    let has_fast_wave =
        cx.preview().top_frequency() * axis.seconds_per_point() * FEWEST_POINTS_TO_A_CYCLE > 1.0;
    let samples = cx
        .preview()
        .offsets(span, if has_fast_wave { points * ENVELOPE_STEP[1] / ENVELOPE_STEP[0] } else { points });
    let pinned = cx.pinned_preview().map(|pinned| pinned.offsets(span, points)).unwrap_or_default();
    let band = cx
        .session
        .shows_seed_band
        .then(|| cx.workspace().analysis.seed_band(cx.document(), span))
        .flatten()
        .unwrap_or_default();
    let preset = cx.preset();
    let features = &cx.workspace().features;
    let has_levels = features.has_flashes || features.has_aim || !preset.outputs.is_empty();
    let levels = if has_levels { cx.preview().other_levels(span, points) } else { Default::default() };
    let aim = levels
        .iter()
        .flat_map(|sample| sample.1.aim)
        .map(f64::abs)
        .reduce(f64::max)
        .filter(|peak| *peak > 1e-6);
    let lines = samples.iter().chain(pinned.iter()).map(|sample| &sample.1);
    let mut peaks = Offset::default();
    for offset in lines.chain(band.iter().flat_map(|sample| &sample.1)) {
        peaks = Offset::from_fn(|channel| offset[channel].abs().max(peaks[channel]));
    }
    let moves = Channels::from_fn(|channel| peaks[channel] > 1e-6);
    let shown = || Channel::ALL.into_iter().filter(|channel| moves[*channel] && !hidden[*channel]);

    let peak_of = |scale: usize| {
        let peaks = shown().filter(|channel| scale_of(*channel) == scale).map(|channel| peaks[channel]);
        peaks.chain(aim.filter(|_| scale == 1)).reduce(f64::max)
    };
    for (scale, reach) in panel.motion_reach.iter_mut().enumerate() {
        let peak = peak_of(scale).unwrap_or(1.0);
        if *reach == 0.0
            || (!(0.5..0.98).contains(&(peak / *reach)) && !ui.input(|input| input.pointer.any_down()))
        {
            *reach = peak * 1.15;
        }
    }
    let (mut reach, length) = (panel.motion_reach, cx.units().suffix(crate::param::Unit::Centimetres));
    let spanning = |reach: f64| ValueAxis::spanning([-reach, reach], area.y_range());
    match (peak_of(0), peak_of(1)) {
        (Some(_), Some(_)) => {
            // Centimetres get a scale on which the lines for degrees are round numbers too.
            let step = spanning(reach[1]).grid_step(area);
            let centimetre = step / round_up(step * reach[0] / reach[1]);
            reach[0] = reach[1] / centimetre;
            spanning(reach[1]).paint_scales(ui, area, &[(1.0, "°"), (centimetre, length)]);
        }
        (Some(_), None) => spanning(reach[0]).paint_grid(ui, area, length),
        (None, _) => spanning(reach[1]).paint_grid(ui, area, "°"),
    }
    // The numbers of the grid stay clear.
    let (whole, columns) = (ui.clip_rect(), 1.0 + f32::from(peak_of(0).and(peak_of(1)).is_some()));
    ui.set_clip_rect(whole.with_max_x(area.right() - columns * ValueAxis::GUTTER));
    let scales = reach.map(spanning);
    let names = levels::paint(&preset, ui, &levels, axis, area, scales[1]);
    let place =
        |channel: Channel, time: f64, value: f64| pos2(axis.x(time), scales[scale_of(channel)].y(value));
    let trace = |channel: Channel, points: Vec<[f64; 2]>, strength: f32| Trace {
        name: channel.name(is_flat),
        color: colors.channel(channel).gamma_multiply(strength),
        width: if strength < 1.0 { 2.5 } else { 1.0 },
        points: points.into_iter().map(|[time, value]| [time, value / reach[scale_of(channel)]]).collect(),
    };
    let line = |samples: &[(f64, Offset)], channel: Channel| -> Vec<[f64; 2]> {
        samples.iter().map(|(time, offset)| [*time, offset[channel]]).collect()
    };
    let mut traces: Vec<Trace> = shown()
        .filter(|_| !pinned.is_empty())
        .map(|channel| trace(channel, line(&pinned, channel), 0.25))
        .collect();
    for channel in shown() {
        let edges = band.iter().map(|(time, ends)| ends.map(|end| place(channel, *time, end[channel])));
        ui.painter().add(signal::ribbon(edges, colors.channel(channel).gamma_multiply(0.16)));
        let lines = if has_fast_wave {
            paint_envelope(ui, &samples, channel, axis, scales[scale_of(channel)])
        } else {
            vec![line(&samples, channel)]
        };
        traces.extend(lines.into_iter().map(|points| trace(channel, points, 1.0)));
    }
    let response = graph::plot(ui, area, "Motion graph", axis.span, [-1.0, 1.0], traces);
    // The frames that a player would see, where there is room to tell them apart.
    if let Some(fps) = cx.prefs.preview_fps().filter(|fps| 1.0 / fps > 3.0 * axis.seconds_per_point()) {
        let times = ((span[0] * fps) as u32..=(span[1] * fps) as u32).map(|frame| f64::from(frame) / fps);
        for (time, offset) in cx.preview().glance(times, |camera| {
            (camera.time(), Scenario::shown_offset(cx.preset().flat(), camera.frame()))
        }) {
            for channel in shown().filter(|channel| offset[*channel] != 0.0) {
                ui.painter().rect_filled(
                    Rect::from_center_size(place(channel, time, offset[channel]), vec2(3.5, 3.5)),
                    0.0,
                    colors.channel(channel),
                );
            }
        }
    }
    levels::paint_names(ui, names, area);
    ui.set_clip_rect(whole);
    ruler::scrub(cx, panel, &response);
    if response.hovered() {
        cx.hint("The camera's offset · a band is a wave too fast to draw · drag to scrub · click a channel's name to hide it");
    }
    legend(cx, panel, ui, legend_area.shrink2(vec2(7.0, 3.0)), &moves);
}

/// What shows of each flash, and above it what the limiter took away.
fn paint_flashes(ui: &mut Ui, samples: &[(f64, [f64; 2])], axis: TimeAxis, [legend, lane]: [Rect; 2]) {
    let (colors, painter) = (theme::palette(ui), ui.painter_at(lane));
    let place = |time: f64, weight: f64| pos2(axis.x(time), lane.bottom() - weight as f32 * lane.height());
    for (part, color) in [(1, colors.danger), (0, colors.strong)] {
        painter.add(signal::ribbon(
            samples.iter().map(|(time, weights)| [place(*time, 0.0), place(*time, weights[part])]),
            color,
        ));
    }
    let text = egui::RichText::new("Dimmed by the flash limiter").font(theme::small()).color(colors.danger);
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.new_child(egui::UiBuilder::new().max_rect(legend.shrink2(vec2(7.0, 0.0))).layout(layout)).label(text);
}

/// Each channel's name and its value at the playhead, in two columns.
fn legend(cx: &mut Context<'_>, panel: &mut TimelinePanel, ui: &Ui, area: Rect, moves: &Channels<bool>) {
    let (time, colors) = (cx.shown_time(), theme::palette(ui));
    let frame = cx.preview().frame(time);
    let offset = Scenario::shown_offset(cx.preset().flat(), &frame);
    let cell = |column: usize, row: usize| -> Rect {
        let (left, right) = area.split_left_right_at_fraction(0.62);
        let column = if column == 0 { left.with_max_x(left.right() - 6.0) } else { right };
        let height = (area.height() / 4.0).clamp(11.0, 19.0);
        Rect::from_min_size(column.min + vec2(0.0, height * row as f32), vec2(column.width(), height))
    };
    widgets::paint_text(ui, cell(0, 0), "Motion", theme::bold(12.0), colors.strong);
    let band = Command::Toggle(Setting::SeedBand);
    if widgets::small_button(
        ui,
        widgets::cut_right(&mut cell(0, 0), 20.0),
        lucide_icons::Icon::Dices,
        band.label(),
        cx.is_on(band),
    ) {
        cx.send(band);
    }
    let mut cells: Vec<(Channel, Rect)> = Channel::ALL
        .into_iter()
        .zip([cell(0, 1), cell(0, 2), cell(0, 3), cell(1, 1), cell(1, 2), cell(1, 3), cell(1, 0)])
        .collect();
    if cx.units().is_flat {
        let moving = Channel::ALL.into_iter().filter(|channel| moves[*channel]);
        cells = moving.zip(1..).map(|(channel, row)| (channel, cell(0, row).union(cell(1, row)))).collect();
    }
    for (channel, mut rect) in cells {
        let (param, is_hidden) = (channel.param(), &mut panel.hidden_channels[channel]);
        let response =
            widgets::sense(ui, rect, channel, &format!("Graph {}", cx.units().label(&param)), Sense::click());
        *is_hidden ^= response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
        let (color, dot) = (
            if moves[channel] { colors.channel(channel) } else { colors.weak },
            cut_left(&mut rect, 11.0).left_center() + vec2(3.5, 0.0),
        );
        ui.painter().circle(dot, 3.0, if *is_hidden { colors.ground } else { color }, (1.0, color));
        widgets::paint_channel(ui, cx.units(), rect, channel, theme::small(), color);
        let text = format!(
            "{:.2}{}",
            (offset[channel] * 100.0).round() / 100.0 + 0.0,
            cx.units().suffix(param.unit)
        );
        ui.painter().text(
            rect.right_center(),
            egui::Align2::RIGHT_CENTER,
            text,
            theme::small(),
            if moves[channel] { colors.text } else { colors.weak },
        );
    }
}
