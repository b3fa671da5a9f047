//! Named outputs: their settings, and their channels in a layer.

use egui::Ui;

use super::editing::{as_opened, edit_copy};
use super::gameplay::users;
use crate::editor::commands::{Command, EditCommand, table};
use crate::editor::ui::theme::GAP;
use crate::editor::ui::widgets::baseline::Baseline;
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::{Context, widgets};
use crate::math::named_output::{Effect, Output};
use crate::param::Record;
use crate::shake::Layer;

pub(super) fn settings(cx: &mut Context<'_>, ui: &mut Ui, index: usize) -> Option<()> {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let output = preset.outputs.get(index)?;
    widgets::note(
        ui,
        "A number that layers drive. The game reads it by this name, or binds it to a property.",
    );
    ui.add_space(GAP);
    let fields = |form: &mut Form<'_>, output: &mut Output| {
        form.baseline =
            Baseline::of(as_opened(&opened.outputs, &preset.outputs, index, |output| &output.name));
        output.visit(form);
    };
    edit_copy(cx, ui, output, fields, |draft| draft.preset.outputs.get_mut(index));
    let drives = |layer: &Layer| layer.output_names().any(|name| *name == output.name);
    users(cx, ui, "What drives it", "Nothing yet. Select a layer, and press Add an output.", drives);
    Some(())
}

/// Offers the outputs that a layer does not drive yet, and to remove those that it does.
pub(super) fn menu(cx: &mut Context<'_>, ui: &mut Ui, index: usize, layer: &Layer) {
    let (preset, own): (_, Vec<&String>) = (cx.preset(), layer.output_names().collect());
    widgets::menu(ui, "Add an output", |ui| {
        for output in preset.outputs.iter().filter(|output| !own.contains(&&output.name)) {
            if ui.button(&output.name).accessible_name(format!("Drive {}", output.name)).clicked() {
                cx.edit("Add output", |draft| _ = draft.add_output_channel(index, &output.name));
            }
        }
        for entry in table::ADD_OUTPUT.entries {
            let Command::Edit(EditCommand::AddOutput(effect)) = entry.command else { continue };
            let is_new =
                effect == Effect::None || preset.outputs.iter().all(|output| output.effect != effect);
            if is_new && ui.button(entry.label).clicked() {
                cx.edit("Add output", |draft| {
                    let name = draft.output_for(effect);
                    draft.add_output_channel(index, &name);
                });
            }
        }
        for (place, name) in own.iter().enumerate() {
            if place == 0 {
                ui.separator();
            }
            if ui.button(format!("Remove {name}")).clicked() {
                cx.edit("Remove output", |draft| {
                    draft.selection.select(draft.selection.item);
                    draft
                        .layer_mut(index)
                        .into_iter()
                        .for_each(|layer| layer.signal.kind_mut().remove_output(place));
                });
            }
        }
    });
}
