//! The settings of an input and of a group.

use egui::Ui;
use lucide_icons::Icon;

use super::editing::{as_opened, edit_copy};
use crate::editor::document::Item;
use crate::editor::ui::Context;
use crate::editor::ui::theme::{self, GAP, PAD};
use crate::editor::ui::widgets::baseline::Baseline;
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::widgets::{self, cut_right};
use crate::param::Record;
use crate::shake::Layer;
use crate::shake::group::{Duck, Fader, Group};

pub(super) fn input(cx: &mut Context<'_>, ui: &mut Ui, index: usize) -> Option<()> {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let mut input = preset.inputs.get(index)?.clone();
    widgets::note(ui, "A number that the game sets by this name, such as speed or health.");
    ui.add_space(GAP);
    let mut form = Form::new(ui, cx.units(), &preset, &[]);
    form.baseline = Baseline::of(as_opened(&opened.inputs, &preset.inputs, index, |input| &input.name));
    input.visit(&mut form);
    if let Some(label) = form.changed {
        cx.edit(label, |draft| _ = draft.set_input(index, input.clone()));
    }
    let otherwise = "Nothing yet. Select a layer, and click its Strength or Rate.";
    users(cx, ui, "What follows it", otherwise, |layer| layer.follows(&input.name));
    Some(())
}

/// A button to open each of the first layers that use something.
pub(super) fn users(
    cx: &mut Context<'_>,
    ui: &mut Ui,
    title: &str,
    otherwise: &str,
    uses: impl Fn(&Layer) -> bool,
) {
    let (preset, mut count) = (cx.preset(), 0);
    widgets::heading(ui, title);
    for (shake_index, shake) in preset.shakes.iter().enumerate() {
        for (index, layer) in shake.layers.iter().enumerate().filter(|(_, layer)| uses(layer)) {
            count += 1;
            if count <= 20 && ui.button(format!("{} › {}", shake.name, layer.title(index))).clicked() {
                cx.change_selection(|selection| {
                    selection.open_shake(&preset, shake_index);
                    selection.select(Item::Layer(index));
                });
            }
        }
    }
    if count == 0 {
        ui.colored_label(theme::palette(ui).accent, otherwise);
    }
}

pub(super) fn group(cx: &mut Context<'_>, ui: &mut Ui, index: usize) -> Option<()> {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let (group, before) =
        (preset.groups.get(index)?, as_opened(&opened.groups, &preset.groups, index, |group| &group.name));
    widgets::note(
        ui,
        "Shakes that are balanced together. Drag a shake onto it in the outline. A game can let players turn it down.",
    );
    ui.add_space(GAP);
    let fields = |form: &mut Form<'_>, group: &mut Group| {
        (form.baseline, form.skip) = (Baseline::of(before), &[Fader::STRENGTH.key]);
        form.all(|form| group.visit(form));
    };
    edit_copy(cx, ui, group, fields, |draft| draft.preset.groups.get_mut(index));
    super::adjust::sizes(cx, ui, Item::Group(index));
    for (place, duck) in group.ducks.iter().enumerate() {
        let title = format!("Turns down {}", duck.group);
        let button = cut_right(&mut widgets::heading(ui, &title), 22.0);
        if widgets::small_button(ui, button, Icon::X, &format!("Stop ducking {}", duck.group), false) {
            cx.edit("Remove duck", |draft| _ = draft.preset.groups[index].ducks.remove(place));
        }
        let fields = |form: &mut Form<'_>, duck: &mut Duck| {
            (form.skip, form.baseline) = (
                &["group"],
                Baseline::of(
                    before.and_then(|before| before.ducks.iter().find(|old| old.group == duck.group)),
                ),
            );
            duck.visit(form);
        };
        ui.push_id(place, |ui| {
            edit_copy(cx, ui, duck, fields, |draft| draft.preset.groups.get_mut(index)?.ducks.get_mut(place))
        });
    }
    let others: Vec<&Group> = preset
        .groups
        .iter()
        .filter(|other| other.name != group.name && group.ducks.iter().all(|duck| duck.group != other.name))
        .collect();
    ui.add_space(PAD);
    let menu = ui.add_enabled_ui(!others.is_empty(), |ui| {
        widgets::menu(ui, "Turn down another group", |ui| {
            for other in others {
                if ui.button(&other.name).accessible_name(format!("Duck {}", other.name)).clicked() {
                    cx.edit("Add duck", |draft| draft.add_duck(index, &other.name));
                }
            }
        })
    });
    menu.inner
        .on_hover_text("Ducking: that group is weaker while a shake of this one plays.")
        .on_disabled_hover_text("Add another group first.");
    Some(())
}
