//! Cues on the timeline.

use egui::{self, CursorIcon, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::{TimelinePanel, keys};
use crate::editor::document::Item;
use crate::editor::document::cue_tracks::CueTrack;
use crate::editor::document::edits::rearrange::is_locked;
use crate::editor::document::rows::cue_title;
use crate::editor::ui::snap::{Moving, Snap};
use crate::editor::ui::{Context, TimeAxis, ValueAxis, theme, widgets};
use crate::math::search::partition_near;
use crate::shake::cue::Repeat;
use crate::shake::{Action, Cue, HitStop};

/// How long a cue glows after it fires, in seconds of play.
const GLOW: f64 = 0.3;

/// When the last firing's effect is over, as far as the cue and time dilation can tell.
pub(super) fn end(cx: &Context<'_>, cue: &Cue) -> f64 {
    let (preset, last) = (cx.preset(), cue.time_of(cue.repeat.map_or(0, |repeat| repeat.count - 1)));
    let lasts = match &cue.action {
        Action::Play(play) => match preset.shakes.iter().find(|shake| shake.name == play.shake) {
            Some(shake) if shake.ignore_time_dilation => return last + cx.preview().shake_length(shake),
            shake => shake.map_or(0.0, |shake| cx.preview().shake_length(shake)),
        },
        Action::HitStop(hit_stop) => return last + hit_stop.duration,
        Action::Kick(kick) => 2.0 * kick.angle / kick.speed,
        Action::Vibrate(vibration) => vibration.duration,
        _ => 0.0,
    };
    cx.preview().after_game_time(last, lasts)
}

/// The times of the firings that are in view, a few points apart at least, and whether each is the first.
fn marks(cue: &Cue, axis: TimeAxis) -> impl Iterator<Item = (f64, bool)> {
    let (count, interval) = cue.repeat.map_or((1, 1.0), |repeat| (repeat.count, repeat.interval));
    let (margin, step) =
        (10.0 * axis.seconds_per_point(), (4.0 * axis.seconds_per_point() / interval).ceil().max(1.0));
    let first = (((axis.span[0] - margin - cue.time) / interval / step).ceil() * step) as u32;
    let firings = (first..count).step_by(step as usize).map(|firing| (cue.time_of(firing), firing == 0));
    firings.take_while(move |(time, _)| *time <= axis.span[1] + margin)
}

/// The cues of an event track, with one mark for each few points however many crowd there.
pub(super) fn paint_summary(
    cx: &Context<'_>,
    axis: TimeAxis,
    ui: &Ui,
    track: &CueTrack,
    cues: &[Cue],
    lane: Rect,
) {
    const SPACING: f32 = 5.0;
    // Muted cues do not count toward the limit on firings, so there can be any number of them.
    const MOST_FIRINGS: usize = 200_000;
    let (colors, mut is_marked) = (theme::palette(ui), vec![false; (lane.width() / SPACING) as usize + 1]);
    let place_of = |time: f64| ((axis.x(time) - lane.left()) / SPACING) as usize;
    let mut mark = |index: usize, firing: (f64, bool)| {
        let x = axis.x(firing.0);
        let place = is_marked.get_mut(place_of(firing.0)).filter(|_| x > lane.left() - 10.0);
        if let Some(cue) = cues.get(index)
            && place.is_some_and(|is_marked| !std::mem::replace(is_marked, true))
        {
            let color = if cx.selection().cues.contains(&index) { colors.accent } else { colors.weak };
            paint_mark(cx, ui, cue, firing, pos2(x, lane.center().y), 4.0, color);
        }
    };
    let mut rest = &track.single[track.single.partition_point(|cue| axis.x(cue.0) <= lane.left() - 10.0)..];
    let mut stride = 1;
    while let Some(&(time, index)) = rest.first().filter(|cue| axis.x(cue.0) < lane.right() + SPACING) {
        mark(index, (time, true));
        let edge = axis.time(lane.left() + SPACING * (place_of(time) + 1) as f32);
        stride = partition_near(rest, stride, |cue| cue.0 < edge).max(1);
        rest = &rest[stride..];
    }
    let repeating = track.repeating.iter().filter_map(|index| Some((*index, cues.get(*index)?)));
    let firings = repeating.flat_map(|(index, cue)| marks(cue, axis).map(move |firing| (index, firing)));
    firings.take(MOST_FIRINGS).for_each(|(index, firing)| mark(index, firing));
}

/// With the playhead's glow.
fn paint_mark(
    cx: &Context<'_>,
    ui: &Ui,
    cue: &Cue,
    (time, is_first): (f64, bool),
    centre: egui::Pos2,
    radius: f32,
    color: egui::Color32,
) {
    let (colors, transport) = (theme::palette(ui), cx.transport());
    let since = (transport.time - time) * if transport.reversed { -1.0 } else { 1.0 } / transport.speed;
    let glow = if transport.playing && !cue.muted && (0.0..GLOW).contains(&since) {
        1.0 - (since / GLOW) as f32
    } else {
        0.0
    };
    if glow > 0.0 {
        ui.painter().circle_filled(centre, radius + 5.0, colors.accent.gamma_multiply(0.5 * glow));
    }
    let radius = if is_first { radius } else { radius * 0.7 };
    ui.painter().add(widgets::diamond(
        centre,
        radius,
        color.lerp_to_gamma(colors.strong, glow),
        Stroke::new(1.0, colors.ground),
    ));
}

pub(super) fn show(
    cx: &mut Context<'_>,
    panel: &TimelinePanel,
    ui: &Ui,
    index: usize,
    cue: &Cue,
    lane: Rect,
) {
    let (preset, axis, colors, item) = (cx.preset(), panel.axis, theme::palette(ui), Item::Cue(index));
    let (title, y) = (cue_title(cue), lane.center().y);
    let mut finish = end(cx, cue);
    if let Action::Play(play) = &cue.action
        && preset.shakes.iter().any(|shake| shake.name == play.shake && shake.is_endless())
    {
        let stops = |other: &&Cue| -> bool {
            !other.muted
                && other.time >= cue.time
                && matches!(&other.action, Action::Stop(order) if order.name == play.shake)
        };
        finish = cx
            .selection()
            .cues(&preset)
            .iter()
            .filter(stops)
            .map(|stop| stop.time)
            .fold(axis.span[1].max(cue.time), f64::min);
    }
    let bar = Rect::from_x_y_ranges(axis.x(cue.time)..=axis.x(finish), y - 6.5..=y + 6.5);
    let response = widgets::sense(
        ui,
        bar.expand2(vec2(9.0, 3.0)),
        item,
        &format!("Cue {title}"),
        Sense::click_and_drag(),
    );
    let is_boxed = cx.selection().cues.contains(&index);
    let color = match is_boxed || (cx.selection().item == item && !cx.selection().has_box()) {
        true => colors.accent,
        false if cue.muted => colors.hover,
        false if response.hovered() => colors.strong,
        false => colors.cue,
    };
    if bar.width() > 1.0 {
        ui.painter().rect_filled(bar, 3.0, color.gamma_multiply(0.22));
    }
    marks(cue, axis).for_each(|mark| paint_mark(cx, ui, cue, mark, pos2(axis.x(mark.0), y), 6.5, color));

    if is_boxed && !response.clicked() {
        widgets::context_menu(&response, |ui| cx.canvas_menu(ui));
        return keys::drag_selected(
            cx,
            panel,
            &response.on_hover_and_drag_cursor(CursorIcon::Grab),
            [cue.time, 0.0],
            ValueAxis::level(y),
        );
    }
    if response.clicked()
        || response.secondary_clicked()
        || response.drag_started_by(egui::PointerButton::Primary)
    {
        cx.select(item);
    }
    widgets::context_menu(&response, |ui| cx.item_menu(ui));
    if let Action::Play(play) = &cue.action
        && let Some(shake) = preset
            .shakes
            .iter()
            .position(|shake| shake.name == play.shake)
            .filter(|_| response.double_clicked())
    {
        // What is playing goes on around it.
        cx.change_selection_within(cx.transport().playing, |selection| selection.open_shake(&preset, shake));
    }
    if is_locked(&preset, cx.selection(), item) {
        return;
    }
    if response.hovered() {
        cx.hint("Drag to move · drag the last of a repeat to change the count · double-click a Play cue to open its shake");
    }
    let start = cue.time;
    cx.drag(&response.on_hover_and_drag_cursor(CursorIcon::Grab), "Move cue", |cx| {
        let snap = Snap::new(cx, axis, Moving::Item(item));
        move |draft, drag| {
            let time = draft.stored_time(snap.moved(start, drag.delta.x, drag.modifiers));
            if let Some(cue) = draft.cue_mut(index) {
                cue.time = time;
            }
        }
    });

    if let Action::HitStop(hit_stop) = cue.action
        && cue.repeat.is_none()
        && (bar.width() > 14.0 || cx.is_dragging())
    {
        let grip = Rect::from_center_size(bar.right_center(), vec2(3.0, 13.0));
        ui.painter().rect_filled(grip, 1.0, color);
        let handle =
            widgets::sense(ui, grip.expand(4.0), (item, "end"), "End of the hit-stop", Sense::drag());
        cx.drag(&handle.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal), "Duration", |_| {
            move |draft, drag| {
                let duration = ((hit_stop.duration + f64::from(drag.delta.x) * axis.seconds_per_point())
                    * 1000.0)
                    .round()
                    / 1000.0;
                let duration = draft.stored_time(duration);
                if let Some(cue) = draft.cue_mut(index) {
                    cue.action = Action::HitStop(HitStop::new(duration, hit_stop.time_scale))
                }
            }
        });
    }

    let Some(repeat) = cue.repeat else { return };
    let last = pos2(axis.x(cue.time_of(repeat.count - 1)), y);
    // It must leave the first mark free to be grabbed, but not vanish in mid-drag.
    if last.x > bar.left() + 14.0 || cx.is_dragging() {
        let handle = widgets::sense(
            ui,
            Rect::from_center_size(last, vec2(14.0, 18.0)),
            (item, "count"),
            &format!("Repeats of {title}"),
            Sense::drag(),
        );
        cx.drag(&handle.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal), "Repeat count", |_| {
            move |draft, drag| {
                let count = Repeat::COUNT.limit(
                    f64::from(repeat.count)
                        + (f64::from(drag.delta.x) * axis.seconds_per_point() / repeat.interval).round(),
                );
                if let Some(repeat) = draft.cue_mut(index).and_then(|cue| cue.repeat.as_mut()) {
                    repeat.count = count as u32;
                }
            }
        });
    }
}
