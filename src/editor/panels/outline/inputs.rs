//! A live slider for each of the game's inputs, and a meter for each output.

use egui::{Ui, vec2};
use lucide_icons::Icon;

use super::rows::{list, section};
use crate::editor::commands::{Command, EditCommand};
use crate::editor::document::Item;
use crate::editor::ui::Context;
use crate::editor::ui::theme::GAP;
use crate::editor::ui::widgets::{self, cut_right};
use crate::param::Param;

const HINT: &str = "Drag to try the input as the game would set it · press R first to record it as a track";

pub(super) fn show(cx: &mut Context<'_>, ui: &mut Ui) {
    let preset = cx.preset();
    if preset.inputs.is_empty() {
        return;
    }
    if section(ui, "Inputs", Command::Edit(EditCommand::AddInput).label()).clicked() {
        cx.send(Command::Edit(EditCommand::AddInput));
    }
    for (index, input) in preset.inputs.iter().enumerate() {
        list(cx, ui, &[Item::Input(index)], 0.0, |cx, ui, _, rect| {
            readout(cx, ui, &input.name, &input.param(), rect)
        });
        slider(cx, ui, &input.name, [input.min, input.max]);
    }
}

/// A meter for each named output.
pub(super) fn outputs(cx: &mut Context<'_>, ui: &mut Ui) {
    let preset = cx.preset();
    if preset.outputs.is_empty() {
        return;
    }
    widgets::heading(ui, "Outputs");
    let frame = cx.shown_frame();
    for (index, output) in preset.outputs.iter().enumerate() {
        let share = (frame.output(&output.name).unwrap_or(0.0) - output.min) / (output.max - output.min);
        list(cx, ui, &[Item::Output(index)], 0.0, |_, ui, _, rect| {
            widgets::meter(ui, cut_right(rect, 56.0), share)
        });
    }
}

/// The value, and a button that lets go of it while the designer holds it.
fn readout(cx: &mut Context<'_>, ui: &mut Ui, name: &str, param: &Param, rect: &mut egui::Rect) {
    let mut value = cx.input_value(name);
    if widgets::number(ui, cx.units(), cut_right(rect, 58.0), &format!("Value of {name}"), param, &mut value)
        .changed()
    {
        cx.move_input(name, value);
    }
    if cx.workspace().holds_input(name)
        && widgets::small_button(
            ui,
            cut_right(rect, 22.0),
            Icon::RotateCcw,
            &format!("Let go of {name}"),
            true,
        )
    {
        cx.let_go_of_input(name);
    }
}

fn slider(cx: &mut Context<'_>, ui: &mut Ui, name: &str, [low, high]: [f64; 2]) {
    let rect = widgets::allocate_row(ui, 16.0).shrink2(vec2(GAP, 0.0));
    let (response, share) =
        widgets::slider(ui, rect, &format!("Slide {name}"), (cx.input_value(name) - low) / (high - low));
    if response.hovered() {
        cx.hint(if cx.workspace().followed().is_some() {
            "This is the game's value · drag to hold the input in the game"
        } else {
            HINT
        });
    }
    if let Some(share) = share {
        let step = widgets::round_step((high - low) / 400.0);
        let value = crate::curve::tidy(((low + share * (high - low)) / step).round() * step).clamp(low, high);
        cx.move_input(name, value);
    }
}
