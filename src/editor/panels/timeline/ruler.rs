//! Times, the loop range and the playhead.

use egui::{self, Align2, CursorIcon, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::TimelinePanel;
use crate::editor::commands::table;
use crate::editor::ui::snap::{Moving, Snap};
use crate::editor::ui::{Context, theme, widgets};

const RANGE_HEIGHT: f32 = 5.0;

pub(super) fn show(cx: &mut Context<'_>, panel: &TimelinePanel, ui: &Ui, rect: Rect, length: f64) {
    let (axis, colors, bottom) = (panel.axis, theme::palette(ui), ui.max_rect().bottom());
    let response = widgets::sense(ui, rect, "ruler", "Ruler", Sense::click_and_drag());
    if response.hovered() {
        cx.hint("Drag to scrub · Shift and drag sets a loop range · wheel zooms · right drag pans");
    }
    let marked = ui
        .input(|input| input.pointer.press_origin().filter(|_| input.modifiers.shift))
        .zip(response.interact_pointer_pos());
    match marked {
        Some((from, to)) => {
            let snap = Snap::new(cx, axis, Moving::Nothing);
            cx.transport_mut()
                .set_range([from, to].map(|point| snap.time(axis.time(point.x), egui::Modifiers::NONE)));
        }
        None if !ui.input(|input| input.modifiers.shift) => scrub(cx, panel, &response),
        None => {}
    }
    widgets::context_menu(&response, |ui| {
        cx.menu_items(ui, &[table::LOOPING, table::SNAPPING, table::FRAMING])
    });

    let per_second = if cx.prefs.show_frames { cx.prefs.fps() } else { 1.0 };
    let step = widgets::round_step(axis.seconds_per_point() * 64.0 * per_second)
        .max(if cx.prefs.show_frames { 1.0 } else { 0.0 });
    let decimals = (-step.log10().floor()).max(0.0) as usize;
    let first = (axis.span[0] * per_second / step).floor();
    for mark in (0..400)
        .map(|index| (first + f64::from(index)) * step + 0.0)
        .take_while(|mark| mark / per_second <= axis.span[1])
    {
        let x = axis.x(mark / per_second);
        ui.painter().vline(x, rect.bottom()..=bottom, (1.0, colors.grid));
        ui.painter().vline(x, rect.bottom() - 12.0..=rect.bottom(), (1.0, colors.hover));
        ui.painter().vline(
            axis.x((mark + step / 2.0) / per_second),
            rect.bottom() - 4.0..=rect.bottom(),
            (1.0, colors.hover),
        );
        let text = format!("{mark:.decimals$}{}", if cx.prefs.show_frames { "" } else { " s" });
        ui.painter().text(
            pos2(x + 4.0, rect.bottom() - 4.0),
            Align2::LEFT_BOTTOM,
            text,
            theme::small(),
            colors.weak,
        );
    }

    let span = cx.transport().span(length);
    let color = if cx.transport().range.is_some() { colors.accent } else { colors.hover };
    let bar = Rect::from_x_y_ranges(
        axis.x(span[0])..=axis.x(span[1]),
        rect.top() + 1.0..=rect.top() + RANGE_HEIGHT,
    );
    ui.painter().rect_filled(bar, 0.0, color.gamma_multiply(0.6));
    for (end, label) in ["Loop start", "Loop end"].into_iter().enumerate() {
        let x = axis.x(span[end]);
        ui.painter().vline(x, rect.bottom()..=bottom, (1.0, color));
        let grip = Rect::from_center_size(pos2(x, bar.center().y + 1.0), vec2(14.0, 9.0));
        let handle = widgets::sense(ui, grip, label, label, Sense::drag())
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
            .on_hover_text(label);
        ui.painter().rect_filled(
            grip.shrink2(vec2(4.5, 0.5)),
            1.0,
            if handle.hovered() { colors.strong } else { colors.weak },
        );
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.drag_delta().x != 0.0) {
            let time = Snap::new(cx, axis, Moving::Nothing)
                .time(axis.time(pointer.x), ui.input(|input| input.modifiers));
            cx.transport_mut().set_range(if end == 0 {
                [time.min(span[1] - 0.002), span[1]]
            } else {
                [span[0], time.max(span[0] + 0.002)]
            });
        }
    }
}

/// Moves the playhead to the pointer while its button is down on `response`.
pub(super) fn scrub(cx: &mut Context<'_>, panel: &TimelinePanel, response: &Response) {
    let is_held = response.clicked() || response.ctx.input(|input| input.pointer.primary_down());
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held) {
        let axis = panel.axis;
        let time = Snap::new(cx, axis, Moving::Playhead)
            .time(axis.time(pointer.x), response.ctx.input(|input| input.modifiers));
        cx.scrub(time);
    }
}

pub(super) fn playhead(cx: &Context<'_>, panel: &TimelinePanel, ui: &Ui, ruler: Rect, bottom: f32) {
    let colors = theme::palette(ui);
    let (x, color) = (
        panel.axis.x(cx.transport().time),
        if cx.workspace().is_recording { colors.danger } else { colors.accent },
    );
    ui.painter().vline(x, ruler.bottom()..=bottom, (1.5, color));
    let outline = [(-5.5, -13.0), (5.5, -13.0), (5.5, -5.0), (0.0, 1.0), (-5.5, -5.0)];
    ui.painter().add(Shape::convex_polygon(
        outline.map(|(dx, dy)| pos2(x + dx, ruler.bottom() + dy)).to_vec(),
        color,
        Stroke::NONE,
    ));
}
