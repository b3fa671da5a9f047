//! The table of an oscillator's seven channels.

use egui::{self, Rect, Sense, Stroke, pos2, vec2};
use lucide_icons::Icon;

use crate::editor::document::curves::Tint;
use crate::editor::document::layer_curves::output_looks;
use crate::editor::ui::theme::{self, GAP, RADIUS, ROW};
use crate::editor::ui::widgets::form::{BUTTON_WIDTH, Form};
use crate::editor::ui::widgets::{self, cut_left, cut_right, signal};
use crate::math::Channel;
use crate::param::{Choice, Fields, Param, Unit};
use crate::preview::LayerPlay;
use crate::shake::{Layer, Oscillator, Signal, Wave, Waveform};

/// A trace shows this long up to the playhead, or less of a fast wave, whose shape would be lost.
const TRACE_SECONDS: f64 = 0.45;
const POINTS_TO_A_CYCLE: f64 = 5.0;
const FIRST_FREQUENCY: f64 = 8.0;

struct Columns {
    label: Rect,
    trace: Rect,
    amplitude: Rect,
    frequency: Rect,
    phase: Rect,
    button: Rect,
}

impl Columns {
    fn of(mut row: Rect) -> Self {
        let label = cut_left(&mut row, 60.0);
        let button = cut_right(&mut row, BUTTON_WIDTH);
        let [phase, frequency, amplitude] =
            [52.0, 58.0, 60.0].map(|width| cut_right(&mut row, width).shrink2(vec2(GAP / 2.0, 0.0)));
        Self { label, trace: row.with_max_x(row.right() - GAP / 2.0), amplitude, frequency, phase, button }
    }
}

/// `age` is the layer's at the playhead, and `seeds` are the play's and the layer's. Reset goes back to `opened`.
pub(super) fn show(
    form: &mut Form<'_>,
    oscillator: &mut Oscillator,
    opened: Option<&Oscillator>,
    age: f64,
    seeds: (u64, u32),
) {
    let (mut traces, colors) = (Vec::<(Channel, Rect)>::new(), theme::palette(form.ui));
    let is_flat = form.units.is_flat;
    let in_3d: Vec<Channel> = [Channel::X, Channel::Pitch, Channel::Yaw]
        .into_iter()
        .filter(|channel| oscillator.channels[*channel].is_some())
        .collect();
    let sections: &[(&str, &[Channel])] = if is_flat {
        &[("Movement", &Channel::FLAT), ("From 3D", &in_3d)]
    } else {
        &[("Rotation", &Channel::ALL[3..6]), ("Location", &Channel::ALL[..3]), ("Lens", &Channel::ALL[6..])]
    };
    for &(title, channels) in sections.iter().filter(|section| !section.1.is_empty()) {
        let columns = Columns::of(widgets::heading(form.ui, title));
        for (rect, caption) in
            [(columns.amplitude, "Amplitude"), (columns.frequency, "Frequency"), (columns.phase, "Phase")]
        {
            form.ui.painter().text(
                rect.center(),
                egui::Align2::CENTER_CENTER,
                caption,
                theme::small(),
                colors.weak,
            );
        }
        traces.extend(channels.iter().map(|channel| {
            (
                *channel,
                row(
                    form,
                    (channel.param(), Tint::Channel(*channel)),
                    &mut oscillator.channels[*channel],
                    opened.and_then(|opened| opened.channels[*channel]),
                ),
            )
        }));
        let multipliers = match channels[0] {
            _ if is_flat => continue,
            Channel::Pitch => [
                (Oscillator::ROTATION_AMPLITUDE, &mut oscillator.rotation_amplitude),
                (Oscillator::ROTATION_FREQUENCY, &mut oscillator.rotation_frequency),
            ],
            Channel::X => [
                (Oscillator::LOCATION_AMPLITUDE, &mut oscillator.location_amplitude),
                (Oscillator::LOCATION_FREQUENCY, &mut oscillator.location_frequency),
            ],
            _ => continue,
        };
        let columns = Columns::of(widgets::allocate_row(form.ui, ROW));
        widgets::paint_text(
            form.ui,
            columns.label.union(columns.trace),
            "Multiply all three",
            theme::body(),
            colors.weak,
        );
        let before = multipliers
            .each_ref()
            .map(|(param, value)| form.baseline.get(param).flatten().unwrap_or(**value));
        let resets = multipliers.iter().zip(before).any(|((_, value), before)| **value != before)
            && form.back_button(columns.button, &format!("{title} multipliers"));
        for (((param, value), rect), before) in
            multipliers.into_iter().zip([columns.amplitude, columns.frequency]).zip(before)
        {
            form.number_at(rect, param.label, &param, value);
            form.set(&param, value, if resets { before } else { *value });
        }
    }
    let mut output_traces: Vec<Rect> = Vec::new();
    if !oscillator.outputs.is_empty() {
        widgets::heading(form.ui, "Outputs");
    }
    oscillator.outputs.retain_mut(|(name, wave)| {
        let before =
            opened.and_then(|opened| opened.outputs.iter().find(|old| old.0 == *name)).map(|old| old.1);
        let mut slot = Some(*wave);
        let trace = row(form, output_looks(form.preset, name), &mut slot, before);
        output_traces.extend(slot.map(|_| trace));
        slot.map(|new| *wave = new).is_some()
    });
    // After the numbers, so that the traces show them as they now are.
    let layer = Layer { seed: seeds.1, ..Layer::new(Signal::Oscillator(oscillator.clone())) };
    let play = LayerPlay::new(&layer, seeds.0);
    for (channel, rect) in traces {
        let (size, speed) = oscillator.multipliers(channel);
        let (reach, hertz) = oscillator.channels[channel]
            .map_or((0.0, 0.0), |wave| ((wave.amplitude * size).abs(), wave.frequency * speed));
        paint_trace(form.ui, rect, [reach, hertz], colors.channel(channel), |ago| {
            play.signal_at(age - ago)[channel]
        });
    }
    for (((name, part), (_, wave)), rect) in
        layer.output_layers().iter().zip(&oscillator.outputs).zip(output_traces)
    {
        let (play, color) = (LayerPlay::new(part, seeds.0), colors.tint(output_looks(form.preset, name).1));
        paint_trace(form.ui, rect, [wave.amplitude.abs(), wave.frequency], color, |ago| {
            play.signal_at(age - ago).0[0]
        });
    }
}

/// `value` is asked about some seconds before the playhead.
fn paint_trace(
    ui: &egui::Ui,
    rect: Rect,
    [reach, hertz]: [f64; 2],
    color: egui::Color32,
    value: impl Fn(f64) -> f64,
) {
    // Small amplitudes must show and large ones must fit, and yet a change must be seen.
    let scale = f64::from(rect.height() / 2.0 - 1.0) / (reach + 0.12).max(1e-9);
    let seconds = TRACE_SECONDS.min(f64::from(rect.width()) / POINTS_TO_A_CYCLE / hertz);
    let points = (0..=rect.width() as u32).map(|x| {
        let share = f64::from(x) / f64::from(rect.width());
        pos2(rect.left() + x as f32, rect.center().y - (value(seconds * (1.0 - share)) * scale) as f32)
    });
    ui.painter().add(signal::line(
        points,
        Stroke::new(1.0, if reach > 0.0 { color } else { theme::palette(ui).line }),
    ));
}

/// Returns the room for the trace.
fn row(
    form: &mut Form<'_>,
    (param, tint): (Param, Tint),
    slot: &mut Option<Wave>,
    opened: Option<Wave>,
) -> Rect {
    let (mut columns, colors) = (Columns::of(widgets::allocate_row(form.ui, ROW)), theme::palette(form.ui));
    let (name, still) = (form.units.label(&param), Wave::new(Waveform::Sine, 0.0, FIRST_FREQUENCY));
    let mut wave = slot.unwrap_or(still);
    match tint {
        Tint::Channel(channel) => widgets::paint_channel(
            form.ui,
            form.units,
            columns.label,
            channel,
            theme::body(),
            colors.tint(tint),
        ),
        _ => widgets::paint_text(form.ui, columns.label, name, theme::body(), colors.tint(tint)),
    }
    form.ui
        .interact(columns.label, form.ui.make_persistent_id(param.key), Sense::hover())
        .on_hover_text(param.help);

    let switch = widgets::sense(
        form.ui,
        columns.trace,
        (param.key, "waveform"),
        &format!("{name} waveform"),
        Sense::click(),
    );
    form.ui.painter().rect_filled(
        columns.trace,
        RADIUS,
        if switch.hovered() { colors.hover } else { colors.raised },
    );
    let word = cut_left(&mut columns.trace, 36.0).shrink2(vec2(GAP, 0.0));
    widgets::paint_text(
        form.ui,
        word.with_max_x(word.right() + GAP),
        wave.waveform.label(),
        theme::small(),
        colors.weak,
    );
    if switch
        .on_hover_text("Click to switch. A sine is regular; noise is irregular, and about a third as strong.")
        .clicked()
    {
        let other = Waveform::from_index(1 - wave.waveform.index());
        form.set(&Wave::WAVEFORM, &mut wave.waveform, other);
    }

    if wave.amplitude == 0.0 {
        form.ui.visuals_mut().override_text_color = Some(colors.weak.gamma_multiply(0.7));
    }
    form.number_at(
        columns.amplitude,
        &format!("{name} amplitude"),
        &Wave::AMPLITUDE.unit(param.unit),
        &mut wave.amplitude,
    );
    form.number_at(columns.frequency, &format!("{name} frequency"), &Wave::FREQUENCY, &mut wave.frequency);
    let label = format!("{name} random phase");
    let switches_phase = match &mut wave.phase {
        Some(phase) => {
            let dice = cut_right(&mut columns.phase, 18.0);
            form.number_at(columns.phase, &format!("{name} phase"), &Wave::PHASE.unit(Unit::None), phase);
            widgets::small_button(form.ui, dice, Icon::Dices, &label, false)
        }
        None => {
            let button =
                egui::Button::new(egui::RichText::new("random").font(theme::small()).color(colors.weak))
                    .frame_when_inactive(false)
                    .wrap_mode(egui::TextWrapMode::Extend)
                    .small();
            form.ui
                .place(columns.phase, button)
                .accessible_name(label)
                .on_hover_text("Each play starts somewhere else. Click to fix the phase.")
                .clicked()
        }
    };
    form.ui.visuals_mut().override_text_color = None;
    if switches_phase {
        let other = wave.phase.is_none().then_some(0.0);
        form.set(&Wave::PHASE, &mut wave.phase, other);
    }

    *slot = (slot.is_some() || wave != still).then_some(wave);
    if (opened.is_some() || form.baseline.is_base) && *slot != opened {
        if form.back_button(columns.button, name) {
            (*slot, form.changed) = (opened, Some("Reset channel"));
        }
    } else if slot.is_some()
        && widgets::small_button(form.ui, columns.button, Icon::X, &format!("Clear {name}"), false)
    {
        (*slot, form.changed) = (None, Some("Clear channel"));
    }
    columns.trace.shrink2(vec2(2.0, 1.0))
}

pub(super) fn show_octaves(form: &mut Form<'_>, oscillator: &mut Oscillator) {
    let waves = Channel::ALL.into_iter().zip(&mut oscillator.channels.0);
    let noises = waves
        .filter_map(|(channel, wave)| Some((channel, wave.as_mut()?)))
        .filter(|noise| noise.1.waveform == Waveform::Noise);
    for (place, (channel, wave)) in noises.enumerate() {
        if place == 0 {
            widgets::heading(form.ui, "Octaves of noise");
        }
        form.whole(&Param { label: channel.name(form.units.is_flat), ..Wave::OCTAVES }, &mut wave.octaves);
    }
}
