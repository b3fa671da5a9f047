//! The Analysis tab: each channel's size and spectrum, and the size on screen.

use egui::{self, Align2, Rect, Sense, Ui, vec2};

use super::TimelinePanel;
use crate::analysis::Measurements;
use crate::analysis::screen::Screen;
use crate::editor::ui::Context;
use crate::editor::ui::graph::{self, Trace};
use crate::editor::ui::theme::{self, GAP, PAD, ROW};
use crate::editor::ui::widgets::{self, cut_left, cut_right};
use crate::math::Channel;
use crate::param::Param;
use crate::preset::timeline_data::Camera;

const RESOLUTIONS: [[u32; 2]; 6] =
    [[640, 360], [1280, 720], [1920, 1080], [2560, 1440], [3440, 1440], [3840, 2160]];
const LINE: f32 = 19.0;
const TABLE: egui::Vec2 = vec2(232.0, 166.0);

pub(super) fn show(cx: &mut Context<'_>, panel: &mut TimelinePanel, ui: &mut Ui) {
    let Some(measured) = cx.workspace().analysis.measurements(cx.document(), screen(cx, panel)) else {
        return widgets::advice(ui, ui.max_rect(), "Measuring…");
    };
    let height = ui.available_height().max(TABLE.y);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let mut area = widgets::allocate_row(ui, height - 1.0);
        channels(cx, panel, ui, cut_left(&mut area, TABLE.x), &measured);
        on_screen(cx, panel, ui, cut_right(&mut area, TABLE.x), &measured);
        let area = if area.width() < 200.0 {
            widgets::allocate_row(ui, TABLE.y)
        } else {
            area.shrink2(vec2(2.0 * PAD, 0.0))
        };
        spectrum(cx, panel, ui, area, &measured);
    });
}

pub(super) fn screen(cx: &Context<'_>, panel: &TimelinePanel) -> Screen {
    if let Some(flat) = cx.preset().flat() {
        return Screen::of_flat(flat, cx.preset().fov());
    }
    Screen {
        size: cx.prefs.resolution.map(|side| side.max(1)),
        fov: panel.screen_fov.unwrap_or(cx.preset().camera.fov),
        distance: Screen::DISTANCE.limit(cx.prefs.subject_distance),
    }
}

fn spectrum(cx: &mut Context<'_>, panel: &TimelinePanel, ui: &mut Ui, area: Rect, measured: &Measurements) {
    let (colors, fps) = (theme::palette(ui), cx.prefs.fps());
    let decades = [(0.5 / measured.seconds).clamp(0.05, 1.0).log10(), fps.max(100.0).log10()];
    let shown = Channel::ALL
        .into_iter()
        .filter(|channel| measured.channels[*channel].dominant_hz > 0.0 && !panel.hidden_channels[*channel]);
    let traces = shown.map(|channel| Trace {
        name: channel.name(cx.units().is_flat),
        color: colors.channel(channel),
        width: 1.3,
        points: measured.channels[channel].spectrum.outline(decades, measured.seconds),
    });
    if graph::spectrum(ui, area, decades, Some(fps), traces.collect()).hovered() {
        cx.hint("Amplitude by frequency, in centimetres and degrees · what lies in the red cannot be shown at the game's frame rate");
    }
}

/// A label, and three numbers at the right.
fn table_row(ui: &Ui, mut rect: Rect, label: &str, cells: [String; 3], color: egui::Color32) {
    for cell in cells.iter().rev().filter(|cell| !cell.is_empty()) {
        ui.painter().text(
            cut_right(&mut rect, if cells[2].is_empty() { 90.0 } else { 60.0 }).right_center(),
            Align2::RIGHT_CENTER,
            cell,
            theme::small(),
            color,
        );
    }
    widgets::paint_text(ui, rect, label, theme::small(), color);
}

fn channels(cx: &Context<'_>, panel: &mut TimelinePanel, ui: &Ui, area: Rect, measured: &Measurements) {
    let (colors, mut rect) = (theme::palette(ui), area.with_max_y(area.top() + ROW));
    table_row(ui, rect, "", ["Peak", "RMS", "Dominant"].map(str::to_owned), colors.weak);
    widgets::paint_text(ui, rect, "Offset", theme::bold(12.0), colors.strong);
    for (channel, measure) in
        Channel::ALL.into_iter().zip(&measured.channels.0).filter(|(_, measure)| measure.peak > 5e-4)
    {
        rect = Rect::from_min_size(rect.left_bottom(), vec2(area.width(), LINE));
        let unit = cx.units().suffix(channel.param().unit);
        let cells = [
            format!("{:.2}{unit}", measure.peak),
            format!("{:.2}{unit}", measure.rms),
            format!("{:.1} Hz", measure.dominant_hz),
        ];
        let response = widgets::sense(
            ui,
            rect,
            channel,
            &format!("{}: {}", channel.name(cx.units().is_flat), cells.join(", ")),
            Sense::click(),
        );
        let is_hidden = &mut panel.hidden_channels[channel];
        *is_hidden ^= response.on_hover_text("Click to hide or show it in the graphs.").clicked();
        table_row(
            ui,
            rect,
            channel.name(cx.units().is_flat),
            cells,
            colors.channel(channel).gamma_multiply(if *is_hidden { 0.35 } else { 1.0 }),
        );
    }
}

fn on_screen(
    cx: &mut Context<'_>,
    panel: &mut TimelinePanel,
    ui: &mut Ui,
    area: Rect,
    measured: &Measurements,
) {
    let (colors, screen, mut top) = (theme::palette(ui), screen(cx, panel), area.top());
    let mut next = |height: f32| -> Rect {
        top += height + 2.0;
        Rect::from_x_y_ranges(area.x_range(), top - height - 2.0..=top - 2.0)
    };
    let heading = next(ROW - 2.0);
    table_row(ui, heading, "", ["Peak", "RMS", ""].map(str::to_owned), colors.weak);
    widgets::paint_text(ui, heading, "On screen", theme::bold(12.0), colors.strong);
    let places = [
        ("Centre", "How far a subject in the middle moves."),
        ("Corner", "How far a thing near a corner moves, which roll and FOV add to."),
    ];
    for ((place, help), moved) in places.into_iter().zip(measured.on_screen) {
        let [peak, rms] =
            [moved.peak, moved.rms].map(|pixels| format!("{pixels:.1} px · {:.1}%", screen.percent(pixels)));
        let rect = next(LINE - 2.0);
        widgets::sense(ui, rect, place, &format!("{place}: {peak}, {rms}"), Sense::hover())
            .on_hover_text(format!("{help} Percentages are of the width."));
        table_row(ui, rect, place, [peak, rms, String::new()], colors.text);
    }
    next(GAP);
    if cx.preset().flat().is_some() {
        return widgets::paint_text(
            ui,
            next(ROW),
            &format!("In the game's picture of {}×{}", screen.size[0], screen.size[1]),
            theme::small(),
            colors.weak,
        );
    }
    let mut field = |ui: &Ui, label: &str| -> Rect {
        let mut rect = next(ROW);
        widgets::paint_text(ui, cut_left(&mut rect, 112.0), label, theme::body(), colors.text);
        rect
    };
    let name = |[width, height]: [u32; 2]| -> String { format!("{width}×{height}") };
    let (rect, names) = (field(ui, "Resolution"), RESOLUTIONS.map(name));
    if let Some(index) =
        widgets::drop_down(ui, rect, "Resolution", &name(screen.size), &names.each_ref().map(String::as_str))
            .1
    {
        cx.change_prefs(move |prefs| prefs.resolution = RESOLUTIONS[index]);
    }
    let ((left, right), mut size) =
        (field(ui, "Or any size").split_left_right_at_fraction(0.5), screen.size.map(f64::from));
    for ((label, rect), side) in [("Screen width", left), ("Screen height", right)].into_iter().zip(&mut size)
    {
        widgets::number(
            ui,
            cx.units(),
            rect.shrink2(vec2(1.0, 0.0)),
            label,
            &Param::new("", label, "").range(1.0, 16_384.0),
            side,
        );
    }
    if size != screen.size.map(f64::from) {
        cx.change_prefs(move |prefs| prefs.resolution = size.map(|side| side.round() as u32));
    }
    let (rect, mut fov) = (field(ui, "FOV"), screen.fov);
    if widgets::number(ui, cx.units(), rect, "Screen FOV", &Camera::FOV, &mut fov).changed() {
        panel.screen_fov = Some(fov);
    }
    let (rect, mut distance) = (field(ui, Screen::DISTANCE.label), screen.distance);
    if widgets::number(ui, cx.units(), rect, Screen::DISTANCE.label, &Screen::DISTANCE, &mut distance)
        .on_hover_text(Screen::DISTANCE.help)
        .changed()
    {
        cx.change_prefs(move |prefs| prefs.subject_distance = distance);
    }
}
