//! The flash, the named outputs and the aim, behind the camera's motion in the Motion graph.

use egui::{Align2, Color32, Rect, Shape, Stroke, Ui, pos2, vec2};

use crate::editor::document::curves::Tint;
use crate::editor::document::layer_curves::output_looks;
use crate::editor::ui::widgets::signal;
use crate::editor::ui::{TimeAxis, ValueAxis, theme};
use crate::editor::workspace::Levels;
use crate::math::Channel;
use crate::preset::Preset;
use crate::shake::Layer;

/// An output rises from the middle of `area` to its top. The aim is drawn on the scale of `degrees`.
/// Returns the name and colour of each line.
pub(super) fn paint(
    preset: &Preset,
    ui: &Ui,
    samples: &[(f64, Levels)],
    axis: TimeAxis,
    area: Rect,
    degrees: ValueAxis,
) -> Vec<(String, Color32)> {
    let (colors, mut names) = (theme::palette(ui), Vec::new());
    let mut name = |label: &str, color: Color32| names.push((label.chars().take(24).collect(), color));
    let covers = [Layer::FLASH, Layer::VIGNETTE]
        .into_iter()
        .zip(0..)
        .map(|(param, index)| (param.label, Tint::Other(index), 1.0));
    let named = preset.outputs.iter().map(|output| {
        (output.name.as_str(), output_looks(preset, &output.name).1, output.max.max(-output.min))
    });
    for (index, (label, tint, full)) in covers.chain(named).enumerate() {
        let value = |levels: &Levels| levels.outputs.get(index).copied().unwrap_or(0.0);
        if samples.iter().any(|sample| value(&sample.1) != 0.0) {
            let (values, color) =
                (ValueAxis::spanning([-1.1 * full, 1.1 * full], area.y_range()), colors.tint(tint));
            let points = samples.iter().map(|(time, levels)| pos2(axis.x(*time), values.y(value(levels))));
            let points = signal::sparse(points, |point| *point, 0.35);
            let edges = points.iter().map(|point| [*point, pos2(point.x, area.center().y)]);
            ui.painter().add(signal::ribbon(edges, color.gamma_multiply(0.14)));
            ui.painter().add(Shape::line(points, Stroke::new(1.0, color.gamma_multiply(0.7))));
            name(label, color);
        }
    }
    for (index, (label, channel)) in
        [("Aim pitch", Channel::Pitch), ("Aim yaw", Channel::Yaw)].into_iter().enumerate()
    {
        if samples.iter().any(|sample| sample.1.aim[index] != 0.0) {
            let points =
                samples.iter().map(|(time, levels)| pos2(axis.x(*time), degrees.y(levels.aim[index])));
            ui.painter()
                .add(signal::line(points, Stroke::new(3.0, colors.channel(channel).gamma_multiply(0.45))));
            name(label, colors.channel(channel));
        }
    }
    names
}

/// Each name has a background, so that it can be read on top of the curves.
pub(super) fn paint_names(ui: &Ui, names: Vec<(String, Color32)>, area: Rect) {
    let mut corner = area.left_bottom() + vec2(6.0, -2.0);
    for (name, color) in names {
        let text = ui.painter().layout_no_wrap(name, theme::small(), color);
        let rect = Align2::LEFT_BOTTOM.anchor_size(corner, text.size());
        ui.painter().rect_filled(rect.expand2(vec2(3.0, 0.0)), 3.0, theme::palette(ui).ground);
        ui.painter().galley(rect.min, text, color);
        corner.x = rect.right() + 10.0;
    }
}
