//! What a curves layer runs along, and its channels if that is an input.

use egui::Ui;

use crate::curve::{Curve, Key};
use crate::editor::document::edits::gameplay::input_range;
use crate::editor::document::layer_curves::Part;
use crate::editor::ui::key_graph::CurvePlace;
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::{Context, input_graph, widgets};
use crate::math::output::sample_param;
use crate::param::{Named, Param};
use crate::shake::Layer;
use crate::shake::input::{DISTANCE, STREAK};
use crate::shake::layer::curves::CURVE_COUNT;

const ALONG: Param = Param::new(
    "along",
    "Runs along",
    "Along an input, the curves are read at that input's value: a lean by speed, or a spray by streak.",
);
const TIME: &str = "Time";

pub(super) fn chooser(cx: &mut Context<'_>, ui: &mut Ui, index: usize, layer: &Layer) {
    let preset = cx.preset();
    let mut names = [&[TIME][..], &preset.names(Named::Input), &[DISTANCE]].concat();
    names.extend(Some(STREAK).filter(|name| !names.contains(name)));
    let chosen =
        Form::new(ui, cx.units(), &preset, &[]).options(&ALONG, layer.along().unwrap_or(TIME), &names);
    let input = chosen.map(|place| if place == 0 { "" } else { names[place] });
    if let Some(input) = input.filter(|input| *input != layer.along().unwrap_or("")) {
        cx.edit(ALONG.label, |draft| _ = draft.set_along(index, input));
    }
}

pub(super) fn channels(cx: &mut Context<'_>, ui: &mut Ui, index: usize, layer: &Layer) -> Option<()> {
    let preset = cx.preset();
    let [low, high] = input_range(&preset, cx.selection().shake(&preset)?, layer, layer.along()?);
    input_graph::along(cx, ui, index, 0.0);
    widgets::menu(ui, "Add a channel", |ui| {
        for part in (0..CURVE_COUNT).map(Part::Channel) {
            let is_free = part.curve(layer).is_some_and(|curve| curve.keys.len() == 0);
            if is_free && ui.button(cx.units().label(&sample_param(part.number()))).clicked() {
                let start = if low < 0.0 { sample_param(part.number()).limit(-1.0) } else { 0.0 };
                let rising = Curve::new([Key::new(low, start), Key::new(high, 1.0)]);
                cx.edit("Add channel", |draft| {
                    _ = CurvePlace::Part(index, part).edit(draft, |curve| *curve = rising)
                });
            }
        }
    });
    Some(())
}
