//! What a variant overrides, with a way back to its base and a way to give each value to it.

use egui::Ui;
use lucide_icons::Icon;
use serde_json::Value;

use crate::editor::commands::{Command, EditCommand};
use crate::editor::document::Item;
use crate::editor::ui::widgets::{self, cut_right};
use crate::editor::ui::{Context, theme};
use crate::preset::restate::Override;
use crate::preset::variant::Statement;

const MOST_ROWS: usize = 60;

/// Its name, and its value.
fn words(own: &Override, names_layer: bool) -> [String; 2] {
    let path = own.path.iter().filter(|key| *key != "channels").map(|key| key.replace('_', " "));
    let layer = own.layer.iter().filter(|_| names_layer || own.path.is_empty()).cloned();
    let value = match &own.value {
        _ if own.path.is_empty() => "own layer".to_owned(),
        Value::Array(items) => format!("{} of its own", items.len()),
        Value::Object(_) => "its own".to_owned(),
        Value::Null => "none".to_owned(),
        Value::Bool(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
    };
    [Vec::from_iter(layer.chain(path)).join(" "), value]
}

/// For the selected shake, or for its selected layer alone.
pub(super) fn show(cx: &mut Context<'_>, ui: &mut Ui, item: Item) -> Option<()> {
    let (preset, index, colors) = (cx.preset(), cx.selection().shake, theme::palette(ui));
    let shake = cx.selection().shake(&preset).filter(|_| matches!(item, Item::Shake(_) | Item::Layer(_)))?;
    let (base, layer) =
        (preset.base_of(shake)?, cx.selection().owner().and_then(|index| shake.layers.get(index)));
    let mut all = Statement::of(&shake.variant).ok()?.overrides(base);
    all.retain(|own| layer.is_none_or(|layer| own.layer.as_ref() == Some(&layer.name)));
    ui.separator();
    let mut heading = widgets::heading(ui, &format!("Changes from {}", base.name));
    let unlink = Command::Edit(EditCommand::Unlink);
    if widgets::small_button(ui, cut_right(&mut heading, 22.0), Icon::Unlink, unlink.label(), false) {
        cx.send(unlink);
    }
    if widgets::small_button(ui, cut_right(&mut heading, 22.0), Icon::CornerLeftUp, "Open the base", false) {
        cx.select(Item::Shake(preset.shakes.iter().position(|other| other.name == base.name)?));
    }
    if all.is_empty() {
        widgets::note(ui, "None yet. It follows its base.");
    }
    for own in all.iter().take(MOST_ROWS) {
        let (mut rect, [name, value]) = (widgets::allocate_row(ui, 20.0), words(own, layer.is_none()));
        let buttons = [
            (Icon::RotateCcw, format!("Take {name} from the base")),
            (Icon::ArrowUpToLine, format!("Give {name} to the base")),
        ];
        for ((icon, label), gives) in buttons.into_iter().zip([false, true]) {
            if widgets::small_button(ui, cut_right(&mut rect, 22.0), icon, &label, false) {
                cx.edit(if gives { "Give to the base" } else { "Back to the base" }, |draft| {
                    draft.selection.select(if own.path.is_empty() { Item::Shake(index) } else { item });
                    draft.preset.drop_override(index, own, gives);
                });
            }
        }
        widgets::paint_text(ui, cut_right(&mut rect, 76.0), &value, theme::body(), colors.accent);
        widgets::paint_text(ui, rect, &name, theme::body(), colors.text);
    }
    Some(())
}
