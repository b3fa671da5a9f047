use egui::{Ui, vec2};

use super::editing::{as_opened, edit_copy};
use super::{along, drivers, oscillator, outputs, spray, track};
use crate::editor::commands::{Command, EditCommand};
use crate::editor::document::edits::shaping::follow_length;
use crate::editor::document::layer_curves::output_looks;
use crate::editor::ui::widgets::baseline::Baseline;
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::widgets::{self};
use crate::editor::ui::{Context, TimeAxis, envelope, theme};
use crate::math::Offset;
use crate::math::output::sample_param;
use crate::param::{Choice, Fields, Param, Record, SEED};
use crate::shake::layer::curves::{CURVE_COUNT, FIRST_RUMBLE};
use crate::shake::{Envelope, Layer, Oscillator, Signal};

pub(super) fn show(
    cx: &mut Context<'_>,
    ui: &mut Ui,
    index: usize,
    envelope_seconds: &mut f64,
    new_input: &mut String,
) -> Option<()> {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let shake = cx.selection().shake(&preset)?;
    let (layer, seed, time) = (shake.layers.get(index)?, shake.shown_seed(), cx.transport().time);
    let before = as_opened(&opened.shakes, &preset.shakes, cx.selection().shake, |shake| &shake.name)
        .and_then(|shake| {
            // Either its seed or its name may have been edited.
            let mut alike = shake.layers.iter().filter(|old| old.signal.index() == layer.signal.index());
            alike
                .clone()
                .find(|old| old.name == layer.name)
                .or_else(|| alike.find(|old| old.seed == layer.seed))
        });
    let inherited = preset.base_of(shake).and_then(|base| base.layer_named(&layer.name));
    let before = inherited.or(before);
    ui.scope(|ui| drivers::show(cx, ui, index, new_input));
    let features = &cx.workspace().features;
    let (shows_moves, has_rumble) = (features.has_weapon || features.has_aim, features.has_rumble);
    let is_rumble_only = layer.has_rumble() && layer.reach() == Offset::ZERO;
    let has_curves = layer.signal.curves().is_some();
    if has_curves {
        along::chooser(cx, ui, index, layer);
    }
    if layer.along().is_some() {
        ui.scope(|ui| spray::show(cx, ui, index, layer).or_else(|| along::channels(cx, ui, index, layer)));
    } else if has_curves {
        // The scope is always there, so that the fields below keep their ids, and a drag on one goes on.
        ui.scope(|ui| unplayed_keys(cx, ui, layer, index));
        let first = if is_rumble_only { FIRST_RUMBLE } else { 0 };
        let at_playhead = |form: &mut Form<'_>, (): &mut ()| {
            widgets::heading(form.ui, "Keyed at the playhead");
            form.all(|form| {
                layer.output_names().for_each(|name| form.number(&output_looks(&preset, name).0, &mut 0.0));
                (0..CURVE_COUNT)
                    .map(|part| (part + first) % CURVE_COUNT)
                    .for_each(|part| form.number(&sample_param(part), &mut 0.0))
            });
        };
        edit_copy(cx, ui, &(), at_playhead, |_| None);
        track::extrapolation(cx, ui);
    }

    widgets::heading(ui, "Timing");
    let is_steadied = layer.signal.kind().is_steadied();
    let graph = widgets::allocate_row(ui, 50.0).shrink2(vec2(5.0, 4.0));
    let untimed: &[&str] = if layer.along().is_some() { &["play_rate", "segment"] } else { &[] };
    let fields = |form: &mut Form<'_>, layer: &mut Layer| {
        form.baseline = Baseline::of(before).of_a_base(inherited.is_some());
        let length = layer.envelope.duration.filter(|_| preset.has_built_in_age());
        layer.envelope.visit(form);
        follow_length(layer, length);
        let (age, seed) = (time - layer.envelope.delay, (seed, layer.seed));
        if let Some(signal) = layer.signal.oscillator_mut() {
            oscillator::show(form, signal, before.and_then(|before| before.signal.oscillator()), age, seed);
            if is_steadied {
                form.ui.add_space(theme::GAP);
                form.promoted = &[Oscillator::STEADY_PEAK.key];
                form.optional_number(&Oscillator::STEADY_PEAK, &mut signal.steady_peak);
            }
        } else {
            if !has_curves {
                widgets::heading(form.ui, layer.signal.label());
            }
            form.skip = untimed;
            layer.signal.visit(form);
            if let Signal::Spring(spring) = &mut layer.signal {
                spring
                    .outputs
                    .iter_mut()
                    .for_each(|(name, peak)| form.number(&output_looks(&preset, name).0, peak));
            }
        }
        if layer.signal.oscillator().is_some() || layer.signal.kind().is_random() {
            form.ui.add_space(theme::GAP);
            form.whole(
                &Param { help: "Picks this layer's noise and random phases.", ..SEED },
                &mut layer.seed,
            );
        }
        // A curves layer keys these instead, unless a file has given it steady ones.
        let is_keyed = has_curves && (layer.flash, layer.vignette, layer.rumble) == (0.0, 0.0, [0.0; 2]);
        form.skip = if is_keyed {
            &["flash", "vignette", "rumble_low", "rumble_high"]
        } else if is_steadied {
            &[Oscillator::STEADY_PEAK.key]
        } else {
            &[]
        };
        // What a project uses is not folded away.
        form.promoted = match (shows_moves && !is_rumble_only, has_rumble) {
            (true, true) => &["moves", "rumble_low", "rumble_high"],
            (true, false) => &["moves"],
            (false, true) => &["rumble_low", "rumble_high"],
            (false, false) => &[],
        };
        let keyables = std::mem::take(&mut form.keyables);
        layer.visit_options(form);
        form.keyables = keyables;
        form.more(|form| {
            form.keyables = &[];
            layer.visit_options(form);
            layer.envelope.visit(form);
            if layer.along().is_none() {
                layer.signal.visit(form);
            }
            if let Some(signal) = layer.signal.oscillator_mut() {
                oscillator::show_octaves(form, signal);
            }
        });
    };
    edit_copy(cx, ui, layer, fields, |draft| draft.layer_mut(index));
    ui.add_space(theme::GAP);
    ui.horizontal_wrapped(|ui| {
        outputs::menu(cx, ui, index, layer);
        if !has_curves
            && ui
                .button(Command::Edit(EditCommand::Bake).label())
                .on_hover_text("Turns this layer into curves that you can edit key by key.")
                .clicked()
        {
            cx.send(Command::Edit(EditCommand::Bake));
        }
        if cx.can(Command::Fit)
            && ui
                .button(Command::Fit.label())
                .on_hover_text("Makes a few editable layers that move like these curves.")
                .clicked()
        {
            cx.send(Command::Fit);
        }
    });

    // Drawn last, so that it shows what was just typed.
    let preset = cx.preset();
    let envelope = cx.selection().envelope(&preset, index)?;
    if !cx.is_dragging() {
        let shown = envelope.duration.unwrap_or((envelope.blend_in * 3.0).max(1.0));
        *envelope_seconds = ((envelope.delay + shown) * 1.12).max(0.05);
    }
    let axis = TimeAxis { x: graph.x_range(), span: [0.0, *envelope_seconds] };
    let colors = theme::palette(ui);
    ui.painter().hline(graph.x_range(), graph.bottom(), (1.0, colors.line));
    envelope::paint_envelope(ui, &envelope, graph, axis, colors.accent);
    if time <= axis.span[1] {
        ui.painter().vline(axis.x(time), graph.y_range(), (1.0, colors.weak));
    }
    envelope::handles(cx, ui, index, "Envelope", graph, axis, true);
    Some(())
}

fn unplayed_keys(cx: &mut Context<'_>, ui: &mut Ui, layer: &Layer, index: usize) -> Option<()> {
    let curves = layer.signal.curves()?;
    let needed = Envelope::DURATION.limit(curves.keyed_seconds());
    let duration =
        layer.envelope.duration.filter(|duration| *duration < needed - 1e-3 && curves.segment().is_none())?;
    ui.horizontal(|ui| {
        ui.colored_label(theme::palette(ui).accent, format!("Keys past {duration:.2} s do not play."));
        if ui.button("Lengthen the layer").on_hover_text("Its blend out moves with its end.").clicked() {
            cx.edit("Lengthen the layer", |draft| {
                if let Some(layer) = draft.layer_mut(index) {
                    layer.envelope.duration = Some(needed);
                }
            });
        }
    });
    Some(())
}
