//! A layer's strength and rate, and the curves by which inputs drive them.

use egui::{Align2, Rect, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::ui::Context;
use crate::editor::ui::input_graph::{self, InputGraph};
use crate::editor::ui::key_graph::CurvePlace;
use crate::editor::ui::theme::{self, GAP, PAD, RADIUS, ROW};
use crate::editor::ui::widgets::{self, cut_right};
use crate::param::{Choice, Named, Unit};
use crate::shake::input::{DISTANCE, STREAK};
use crate::shake::layer::driver::{Driver, DriverTarget};

/// `new_name` is that of a new input, as it is being typed.
pub(super) fn show(cx: &mut Context<'_>, ui: &mut Ui, index: usize, new_name: &mut String) -> Option<()> {
    let preset = cx.preset();
    let layer = cx.selection().layers(&preset).get(index)?;
    let (left, right) = widgets::allocate_row(ui, ROW).split_left_right_at_fraction(0.5);
    let targets = if layer.along().is_some() { 1 } else { 2 };
    for (target, rect) in DriverTarget::ALL.into_iter().zip([left, right]).take(targets) {
        let mut rect = rect.shrink2(vec2(GAP / 2.0, 0.0));
        let (label, is_on) = (format!("{} over time", target.label()), layer.age_driver(target).is_some());
        if preset.has_built_in_age()
            && widgets::small_button(ui, cut_right(&mut rect, 22.0), Icon::TrendingDown, &label, is_on)
        {
            cx.edit(&label, |draft| _ = draft.toggle_age_curve(index, target));
        }
        target_button(cx, ui, rect, index, target, &layer.drivers, new_name);
    }
    // The bar shows those over its age.
    let is_on_bar =
        |place: usize, target| preset.has_built_in_age() && layer.age_driver(target) == Some(place);
    for (place, driver) in
        layer.drivers.iter().enumerate().filter(|(place, driver)| !is_on_bar(*place, driver.target))
    {
        let graph = InputGraph {
            place: CurvePlace::Driver(index, place),
            input: &driver.input,
            title: &format!("{} by {}", driver.target.label(), driver.input),
            param: Driver::FACTOR,
            color: theme::palette(ui).accent,
            at_zero: Some(if driver.target == DriverTarget::Strength { "No shake" } else { "Stopped" }),
        };
        ui.push_id(place, |ui| {
            graph.show(cx, ui, input_graph::HEIGHT, |draft| {
                _ = draft.layer_mut(index).map(|layer| layer.drivers.remove(place))
            })
        });
    }
    Some(())
}

/// Shows the target's present factor, and offers the inputs that can drive it.
fn target_button(
    cx: &mut Context<'_>,
    ui: &mut Ui,
    rect: Rect,
    layer: usize,
    target: DriverTarget,
    drivers: &[Driver],
    new_name: &mut String,
) {
    let (preset, colors, own) =
        (cx.preset(), theme::palette(ui), || drivers.iter().filter(|driver| driver.target == target));
    let verb = format!("Drive {}", target.word());
    let response = widgets::sense(ui, rect, target.index(), &verb, Sense::click());
    ui.painter().rect_filled(rect, RADIUS, if response.hovered() { colors.hover } else { colors.raised });
    let (is_driven, mut words) = (own().next().is_some(), rect.with_min_x(rect.left() + PAD));
    // Until it is driven it shows no number, which would look like the shake's own Strength above it.
    if is_driven {
        widgets::paint_icon(ui, cut_right(&mut words, 22.0).center(), Icon::Link2, 13.0, colors.accent);
        let factor: f64 = own().map(|driver| driver.factor(cx.input_value(&driver.input))).product();
        let text = format!("{}×", widgets::format_number((factor * 100.0).round() / 100.0, Unit::Times));
        ui.painter().text(words.right_center(), Align2::RIGHT_CENTER, text, theme::body(), colors.accent);
    }
    widgets::paint_text(
        ui,
        words,
        if is_driven { target.label() } else { &verb },
        theme::body(),
        colors.text,
    );
    let opens = (response.clicked() || response.secondary_clicked()).then_some(egui::SetOpenCommand::Toggle);
    egui::Popup::menu(&response)
        .open_memory(opens)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(230.0);
            widgets::note(ui, &format!("Let the game set this layer's {} by", target.word()));
            let mut names = preset.names(Named::Input);
            names.extend((target == DriverTarget::Strength).then_some(DISTANCE));
            names.extend(Some(STREAK).filter(|name| !names.contains(name)));
            for name in names.into_iter().filter(|name| own().all(|driver| driver.input != *name)) {
                if ui.button(name).accessible_name(format!("Drive by {name}")).clicked() {
                    cx.edit("Add driver", |draft| _ = draft.add_driver(layer, target, name));
                    ui.close();
                }
            }
            ui.separator();
            let field = egui::TextEdit::singleline(new_name)
                .hint_text("Name, such as speed")
                .desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Name of the new input");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // Or the letters of a name would be taken as shortcuts.
            if !is_entered {
                field.request_focus();
            }
            if ui.button("A new input").clicked() || is_entered {
                let name = std::mem::take(new_name);
                cx.edit("Add driver", |draft| {
                    let name = draft.push_input(if name.trim().is_empty() { "input" } else { name.trim() });
                    draft.add_driver(layer, target, &name);
                });
                ui.close();
            }
        });
    response.on_hover_text(format!(
        "Click to make the {} follow an input from the game, such as speed or health.",
        target.word()
    ));
}
