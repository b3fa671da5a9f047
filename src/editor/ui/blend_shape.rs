//! Bending a blend: by dragging its slope, or from a menu.

use egui::{CursorIcon, Pos2, Rect, Sense, Ui, pos2, vec2};

use super::{Context, theme, widgets};
use crate::editor::document::Item;
use crate::shake::Envelope;

/// In points. A narrower slope has no room for a handle.
const NARROWEST: f32 = 22.0;
/// Of the way along a slope: nearer to its ends, a small move would bend it too far.
const MARGIN: f32 = 0.2;
/// For the blend in and the blend out.
const SHAPES: [(&str, [Option<f64>; 2]); 4] = [
    ("Straight", [Some(1.0); 2]),
    ("Smooth", [None; 2]),
    ("Fast", [Some(0.33), Some(3.0)]),
    ("Slow", [Some(3.0), Some(0.33)]),
];

/// `side` is 0 for the blend in, and 1 for the blend out.
pub(super) fn menu(cx: &mut Context<'_>, ui: &mut Ui, layer: usize, side: usize) {
    let present = cx.selection().layers(&cx.preset()).get(layer).map(|layer| layer.envelope.shapes[side]);
    for (label, shapes) in SHAPES {
        if ui.selectable_label(present == Some(shapes[side]), label).clicked() {
            cx.edit(Envelope::SHAPES[side].label, |draft| {
                draft
                    .layer_mut(layer)
                    .into_iter()
                    .for_each(|layer| layer.envelope.shapes[side] = shapes[side])
            });
            ui.close();
        }
    }
}

/// A blend on the screen.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub layer: usize,
    pub side: usize,
    /// Where its weight is 0, and where it is 1.
    pub foot: Pos2,
    pub top: Pos2,
}

impl Slope {
    /// How far along it, and how far up.
    fn shares(self, point: Pos2) -> egui::Vec2 {
        (point - self.foot) / (self.top - self.foot)
    }

    fn point(self, shape: Option<f64>, ramp: f32) -> Pos2 {
        let weight = shape.map_or(ramp * ramp * (3.0 - 2.0 * ramp), |power| ramp.powf(power as f32));
        self.foot + (self.top - self.foot) * vec2(ramp, weight)
    }

    /// The power that takes it through a point.
    fn power_through(self, point: Pos2) -> f64 {
        let shares = self.shares(point).clamp(pos2(0.05, 0.002).to_vec2(), vec2(0.95, 0.99));
        let power = f64::from(shares.y.ln() / shares.x.ln());
        let steps = if power < 0.9 { 100.0 } else { 10.0 };
        Envelope::SHAPES[self.side].limit((power * steps).round() / steps)
    }

    pub fn handle(self, cx: &mut Context<'_>, ui: &Ui, envelope: &Envelope, name: &str, is_shown: bool) {
        if (self.top.x - self.foot.x).abs() < NARROWEST {
            return;
        }
        let (shape, colors, param) =
            (envelope.shapes[self.side], theme::palette(ui), &Envelope::SHAPES[self.side]);
        // The handle comes to the pointer, so the whole slope can be dragged.
        let beside = |pointer: Pos2| self.point(shape, self.shares(pointer).x.clamp(MARGIN, 1.0 - MARGIN));
        let near =
            ui.pointer_hover_pos().filter(|pointer| beside(*pointer).distance(*pointer) < 7.0).map(beside);
        let centre = near.unwrap_or(self.point(shape, 0.5));
        let label = format!("{name} {}", param.label.to_lowercase());
        let area = Rect::from_center_size(centre, vec2(12.0, 12.0));
        let response = widgets::sense(ui, area, (self.layer, self.side), &label, Sense::click_and_drag())
            .on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
        if response.hovered() {
            cx.hint("Drag the slope to bend this blend · right-click for straight, smooth, fast or slow");
            ui.painter().circle_filled(centre, 4.0, colors.strong);
        } else if is_shown {
            ui.painter().circle(centre, 2.5, colors.ground, (1.0, colors.accent));
        }
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            cx.select(Item::Layer(self.layer));
        }
        cx.drag(&response, param.label, |_| {
            move |draft, drag| {
                if let Some(layer) = draft.layer_mut(self.layer) {
                    layer.envelope.shapes[self.side] = Some(self.power_through(drag.pointer));
                }
            }
        });
        widgets::context_menu(&response, |ui| menu(cx, ui, self.layer, self.side));
    }
}
