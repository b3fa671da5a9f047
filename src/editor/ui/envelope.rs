//! A layer's envelope, whose ends and blends can be dragged.

use egui::{Color32, CursorIcon, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::blend_shape::{self, Slope};
use super::snap::{Moving, Snap};
use super::widgets::{self, signal};
use super::{Context, TimeAxis, theme};
use crate::curve::tidy;
use crate::editor::document::Item;
use crate::editor::document::edits::shaping::follow_length;
use crate::shake::Envelope;

const SHORTEST: f64 = 0.005;

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum Grip {
    Body,
    Start,
    End,
    BlendOut,
    BlendIn,
}

impl Grip {
    fn label(self) -> &'static str {
        match self {
            Self::Body => "clip",
            Self::Start => "start",
            Self::End => "end",
            Self::BlendIn => "blend in",
            Self::BlendOut => "blend out",
        }
    }

    /// None for the far end of an endless layer. A blend longer than the layer shows at its end.
    fn time(self, envelope: &Envelope) -> Option<f64> {
        let after_start = match self {
            Self::Body | Self::Start => 0.0,
            Self::End => envelope.duration?,
            Self::BlendIn => envelope.blend_in.min(envelope.duration.unwrap_or(f64::INFINITY)),
            Self::BlendOut => (envelope.duration? - envelope.blend_out).max(0.0),
        };
        Some(envelope.delay + after_start)
    }

    fn drag_to(self, envelope: &mut Envelope, time: f64) {
        let (start, length) = (envelope.delay, envelope.duration.unwrap_or(f64::INFINITY));
        let seconds = |seconds: f64| -> f64 { Envelope::DELAY.limit(tidy(seconds)) };
        match self {
            Self::Body => envelope.delay = seconds(time),
            Self::Start => {
                envelope.delay = seconds(time.min(start + length - SHORTEST));
                envelope.duration = envelope.duration.map(|length| seconds(start + length - envelope.delay));
            }
            Self::End => envelope.duration = Some(seconds((time - start).max(SHORTEST))),
            Self::BlendIn => envelope.blend_in = seconds((time - start).min(length)),
            Self::BlendOut => envelope.blend_out = seconds((start + length - time).min(length)),
        }
    }
}

/// The part of an envelope's time that `axis` shows.
pub(crate) fn visible_span(envelope: &Envelope, axis: TimeAxis) -> Option<[f64; 2]> {
    let span = [
        envelope.delay.max(axis.span[0]),
        Grip::End.time(envelope).unwrap_or(f64::INFINITY).min(axis.span[1]),
    ];
    (span[1] > span[0]).then_some(span)
}

/// The weight over time, as a line with a wash under it.
pub(crate) fn paint_envelope(ui: &Ui, envelope: &Envelope, rect: Rect, axis: TimeAxis, color: Color32) {
    let Some([start, end]) = visible_span(envelope, axis) else { return };
    let count = ((end - start) / axis.seconds_per_point() / 2.0).ceil().max(1.0) as u32;
    let mut times: Vec<f64> =
        (0..=count).map(|step| start + (end - start) * f64::from(step) / f64::from(count)).collect();
    times.extend(
        [Grip::BlendIn, Grip::BlendOut]
            .into_iter()
            .filter_map(|grip| grip.time(envelope))
            .filter(|time| (start..end).contains(time)),
    );
    times.sort_by(f64::total_cmp);
    let weight = |time: f64| -> f32 { envelope.weight_at(time.min(end - 1e-7)) as f32 };
    let points = signal::sparse(
        times.into_iter().map(|time| pos2(axis.x(time), rect.bottom() - rect.height() * weight(time))),
        |point| *point,
        0.1,
    );

    ui.painter().add(signal::ribbon(
        points.iter().map(|point| [*point, pos2(point.x, rect.bottom())]),
        color.gamma_multiply(0.11),
    ));
    ui.painter().line(points, Stroke::new(1.3, color));
}

/// Senses the clip of the layer at `index`, and draws its corners if `shows_corners` or it is hovered.
pub(crate) fn handles(
    cx: &mut Context<'_>,
    ui: &Ui,
    index: usize,
    name: &str,
    rect: Rect,
    axis: TimeAxis,
    shows_corners: bool,
) -> Option<()> {
    let (preset, colors) = (cx.preset(), theme::palette(ui));
    let envelope = cx.selection().envelope(&preset, index)?;
    let body = Rect::from_x_y_ranges(
        axis.x(envelope.delay)..=Grip::End.time(&envelope).map_or(rect.right(), |end| axis.x(end)),
        rect.y_range(),
    );
    let is_near = ui.rect_contains_pointer(body.expand(8.0));
    for grip in [Grip::Body, Grip::Start, Grip::End, Grip::BlendOut, Grip::BlendIn] {
        let Some(time) = grip.time(&envelope) else { continue };
        let (corner, is_corner) =
            (pos2(axis.x(time), rect.top()), matches!(grip, Grip::BlendIn | Grip::BlendOut));
        let (area, cursor, label) = match grip {
            Grip::Body => (body, CursorIcon::Grab, "Move layer"),
            Grip::Start | Grip::End => (
                Rect::from_x_y_ranges(corner.x - 6.0..=corner.x + 6.0, rect.y_range()),
                CursorIcon::ResizeColumn,
                "Trim layer",
            ),
            Grip::BlendIn => (
                Rect::from_center_size(corner, vec2(18.0, 18.0)),
                CursorIcon::ResizeHorizontal,
                Envelope::BLEND_IN.label,
            ),
            Grip::BlendOut => (
                Rect::from_center_size(corner, vec2(18.0, 18.0)),
                CursorIcon::ResizeHorizontal,
                Envelope::BLEND_OUT.label,
            ),
        };
        let response = widgets::sense(
            ui,
            area,
            (grip, index),
            &format!("{name} {}", grip.label()),
            Sense::click_and_drag(),
        )
        .on_hover_and_drag_cursor(cursor);
        let is_lit = response.hovered() || response.dragged();
        if is_corner && (shows_corners || is_near) {
            ui.painter().circle(
                corner,
                if is_lit { 5.0 } else { 3.5 },
                if is_lit { colors.strong } else { colors.accent },
                (1.0, colors.ground),
            );
        } else if is_lit && grip != Grip::Body {
            ui.painter().vline(corner.x, rect.y_range(), (3.0, colors.strong));
        }
        if response.hovered() {
            cx.hint(
                "Drag the dots to set the blends, a slope to bend it, the ends to trim, the middle to move · Ctrl skips snapping",
            );
        }
        if response.clicked()
            || response.secondary_clicked()
            || response.drag_started_by(egui::PointerButton::Primary)
        {
            cx.pick(
                Item::Layer(index),
                &response,
                &Vec::from_iter((0..cx.selection().layers(&preset).len()).map(Item::Layer)),
            );
        }
        cx.drag(&response, label, |cx| {
            let snap = Snap::new(cx, axis, Moving::Item(Item::Layer(index)));
            move |draft, drag| {
                let (stretches, by) =
                    (draft.preset.has_built_in_age(), draft.selection.adjustment(&draft.preset));
                if let Some(layer) = draft.layer_mut(index) {
                    let before = layer.envelope.duration.filter(|_| stretches);
                    let mut dragged = envelope;
                    grip.drag_to(&mut dragged, snap.moved(time, drag.delta.x, drag.modifiers));
                    dragged.adjust(by.length.recip(), layer.stretch(&by).recip());
                    let Envelope { delay, duration, blend_in, blend_out, .. } = &mut dragged;
                    [delay, blend_in, blend_out]
                        .into_iter()
                        .chain(duration)
                        .for_each(|seconds| *seconds = tidy(*seconds));
                    layer.envelope = dragged;
                    follow_length(layer, before);
                }
            }
        });
        widgets::context_menu(&response, |ui| match grip {
            Grip::BlendIn => blend_shape::menu(cx, ui, index, 0),
            Grip::BlendOut => blend_shape::menu(cx, ui, index, 1),
            _ => {
                for (side, blend) in [Envelope::BLEND_IN, Envelope::BLEND_OUT].iter().enumerate() {
                    widgets::menu(ui, format!("Shape of the {}", blend.label.to_lowercase()), |ui| {
                        blend_shape::menu(cx, ui, index, side)
                    });
                }
                ui.separator();
                cx.item_menu(ui);
            }
        });
        // Over the body, and under the ends and the corners.
        if grip == Grip::Body {
            for (side, ends) in
                [[Grip::Start, Grip::BlendIn], [Grip::End, Grip::BlendOut]].into_iter().enumerate()
            {
                let [Some(foot), Some(top)] = ends.map(|end| end.time(&envelope).map(|time| axis.x(time)))
                else {
                    continue;
                };
                let slope =
                    Slope { layer: index, side, foot: pos2(foot, rect.bottom()), top: pos2(top, rect.top()) };
                slope.handle(cx, ui, &envelope, name, shows_corners || is_near);
            }
        }
    }
    Some(())
}
