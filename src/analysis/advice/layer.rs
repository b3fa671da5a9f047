//! Advice that one layer's own numbers decide.

use crate::analysis::spectrum::Analyser;
use crate::curve::{Extrapolation, tidy};
use crate::math::{Channel, Offset};
use crate::param::Choice;
use crate::preview::{ENDLESS_SECONDS, LayerPlay};
use crate::shake::acceptance::Concern;
use crate::shake::layer::Moves;
use crate::shake::layer::driver::DriverTarget;
use crate::shake::layer::signal_type::Tuning;
use crate::shake::{Envelope, Layer, Waveform};

// Sizes are in degrees, or five times as many centimetres.
pub(super) const JUMP: f64 = 0.1;
const SILENCE: f64 = 0.001;
const SWAY: f64 = 0.5;
/// A shorter blend is no blend.
pub(super) const INSTANT: f64 = 0.002;
const LOWEST_PEAK: f64 = 0.9;
const SWAY_HERTZ: [f64; 2] = [0.2, 0.4];
const SWAY_SECONDS: f64 = 10.0;
/// Gradient noise is strongest at about this share of its frequency.
pub(crate) const NOISE_PEAK: f64 = 0.6;
/// An aliasing wave is slowed to this share of the frame rate.
const SAFE_SHARE: f64 = 0.4;

/// The kind, the message, and perhaps what a fix does and the layer after it.
pub(super) type Finding = (Concern, String, Option<(String, Layer)>);

/// The channel that is furthest from rest: its size in degrees, and in words.
pub(super) fn largest(offsets: impl IntoIterator<Item = Offset>, is_flat: bool) -> (f64, String) {
    let sizes = offsets.into_iter().flat_map(|offset| {
        Channel::ALL.map(|channel| (offset[channel].abs() / channel.per_degree(), channel))
    });
    let (size, channel) = sizes.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Channel::X));
    (
        size,
        format!("{:.2}{} on {}", size * channel.per_degree(), channel.suffix(is_flat), channel.name(is_flat)),
    )
}

pub(super) fn with_envelope(layer: &Layer, label: &str, envelope: Envelope) -> Option<(String, Layer)> {
    Some((label.to_owned(), Layer { envelope, ..layer.clone() }))
}

/// The keyed channels with most of their power above half the frame rate, and the frequency at its middle.
fn fast_curves(layer: &Layer, fps: f64) -> Vec<(f64, String, bool)> {
    const SAMPLES: f64 = 2048.0;
    let rate = 8.0 * fps;
    let count = layer.envelope.duration.map_or(SAMPLES, |seconds| (seconds * rate).min(SAMPLES)) as u32;
    let play = LayerPlay::new(layer, 0);
    let offsets: Vec<Offset> = (0..count).map(|index| play.signal_at(f64::from(index) / rate)).collect();
    let mut analyser = Analyser::new(rate);
    let fast = Channel::ALL.into_iter().filter_map(|channel| {
        let spectrum = analyser.spectrum(&offsets.iter().map(|offset| offset[channel]).collect::<Vec<f64>>());
        let hertz = spectrum.quantile(0.5);
        (hertz >= fps / 2.0 && spectrum.total().sqrt() > SILENCE * channel.per_degree())
            .then(|| (hertz.round(), channel.label().to_owned(), false))
    });
    fast.collect()
}

/// `rate` is the highest that drivers and variation can give it.
fn aliasing(layer: &Layer, fps: f64, rate: f64, is_flat: bool) -> Option<Finding> {
    let (mut fixed, slower) = (layer.clone(), tidy(fps * SAFE_SHARE));
    let slow_down =
        |Tuning { name, frequency, multiplier, is_noise }: Tuning<'_>| -> Option<(f64, String, bool)> {
            let multiplier = multiplier * rate;
            let hertz = Some(*frequency * multiplier).filter(|hertz| *hertz >= fps / 2.0)?;
            *frequency = tidy(slower / multiplier);
            Some((hertz, name.to_owned(), is_noise))
        };
    let mut fast: Vec<(f64, String, bool)> = match fixed.signal.kind_mut().tunings() {
        Some(tunings) => tunings.into_iter().filter_map(slow_down).collect(),
        None => fast_curves(layer, fps),
    };
    for (_, name, _) in &mut fast {
        if let Some(channel) = Channel::ALL.into_iter().find(|channel| channel.label() == name) {
            channel.name(is_flat).clone_into(name);
        }
    }
    fast.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (hertz, name, is_noise) = fast.pop()?;
    let others: Vec<String> = fast.into_iter().map(|other| other.1).collect();
    let others =
        if others.is_empty() { String::new() } else { format!(". Also too fast: {}", others.join(", ")) };
    let at_most = if rate == 1.0 { "" } else { ", at its highest rate," };
    let look = match tidy((hertz - (hertz / fps).round() * fps).abs()) {
        _ if is_noise => "a random flicker".to_owned(),
        0.0 => "a steady offset, or nothing".to_owned(),
        seen if seen == fps / 2.0 => "a flicker of random size".to_owned(),
        seen => format!("a {seen} Hz wobble"),
    };
    let message = format!(
        "{name} at {} Hz{at_most} is too fast for {fps} fps, and will look like {look}; keep under {} Hz, half the frame rate{others}",
        tidy(hertz),
        fps / 2.0
    );
    let label = format!("Slow {} to {slower} Hz", if others.is_empty() { "it" } else { "them" });
    Some((Concern::Aliasing, message, (fixed != *layer).then_some((label, fixed))))
}

fn pop(layer: &Layer, concern: Concern, strength: f64, is_flat: bool) -> Option<Finding> {
    let envelope = layer.envelope;
    let (blend, age, verb, fixed) = match concern {
        Concern::PopStart => (envelope.blend_in, 0.0, "starts", Envelope { blend_in: 0.03, ..envelope }),
        _ => (
            envelope.blend_out,
            envelope.duration?,
            "ends",
            Envelope { blend_out: tidy(envelope.duration? / 4.0).min(0.1), ..envelope },
        ),
    };
    let by_age = layer.age_driver(DriverTarget::Strength).map(|index| &layer.drivers[index]);
    let strength = strength * by_age.map_or(1.0, |driver| driver.factor(age) / driver.top_factor().max(1e-9));
    // Over several plays, because each draws its own phases.
    let (size, words) =
        largest((0..16).map(|seed| LayerPlay::new(layer, seed).signal_at(age).scaled(strength)), is_flat);
    let message = format!(
        "it {verb} with a jump of up to {words}; over {JUMP}° or {}{} is seen as a sudden jump",
        5.0 * JUMP,
        Channel::Z.suffix(is_flat)
    );
    (blend < INSTANT && size > JUMP && !layer.absolute)
        .then(|| (concern, message, with_envelope(layer, "Add a short blend", fixed)))
}

fn seam(layer: &Layer, strength: f64, is_flat: bool) -> Option<Finding> {
    let curves = layer.signal.curves()?;
    let played = layer.envelope.duration.unwrap_or(f64::INFINITY) * curves.play_rate;
    let jumps = Offset::from_fn(|channel| {
        let curve = &curves.channels.0[channel as usize];
        match (curves.segment(), curve.keys.first().zip(curve.keys.last())) {
            (Some([start, end]), _) => curve.value_at(end) - curve.value_at(start),
            (None, Some((first, last))) if curve.after == Extrapolation::Cycle && played > last.time => {
                last.value - first.value
            }
            _ => 0.0,
        }
    });
    let (size, words) = largest([jumps.scaled(strength)], is_flat);
    (size > JUMP).then(|| {
        (
            Concern::LoopSeam,
            format!(
                "it jumps by {words} each time it loops; give both ends one value, to within {JUMP}° or {}{}",
                5.0 * JUMP,
                Channel::Z.suffix(is_flat)
            ),
            None,
        )
    })
}

fn short_of_peak(layer: &Layer) -> Option<Finding> {
    let (envelope, duration) = (layer.envelope, layer.envelope.duration?);
    let peak = (0..1000)
        .map(|step| envelope.weight_at(envelope.delay + duration * f64::from(step) / 1000.0))
        .fold(0.0, f64::max);
    let share = duration / (envelope.blend_in + envelope.blend_out);
    let fixed = Envelope {
        blend_in: tidy(envelope.blend_in * share),
        blend_out: tidy(envelope.blend_out * share),
        ..envelope
    };
    let message = format!(
        "it reaches only {:.0}% of its amplitude, which is under {:.0}%; shorten its blends, or make it longer",
        100.0 * peak,
        100.0 * LOWEST_PEAK
    );
    (peak < LOWEST_PEAK)
        .then(|| (Concern::ShortOfPeak, message, with_envelope(layer, "Fit the blends", fixed)))
}

fn silence(layer: &Layer, is_flat: bool) -> Option<Finding> {
    let seconds = layer.envelope.duration.unwrap_or(ENDLESS_SECONDS);
    let play = LayerPlay::new(layer, 0);
    // Uneven times, which no frequency can slip between, and mostly early, where a spring moves.
    let times = || (0..256).map(|index| seconds * crate::math::random::unit(0, index).powi(2));
    let size = if layer.along().is_some() {
        layer.size()
    } else {
        largest(times().map(|time| play.signal_at(time)), false).0
    };
    let has_output = layer.output_layers().iter().any(|(_, part)| part.size() > 0.0);
    let cause = if seconds == 0.0 {
        "its duration is 0".to_owned()
    } else {
        format!("no channel moves by {SILENCE}° or {}{}", 5.0 * SILENCE, Channel::Z.suffix(is_flat))
    };
    (seconds == 0.0
        || (size < SILENCE && !has_output && !layer.flashes() && !layer.has_rumble() && !layer.absolute))
        .then(|| (Concern::Silent, format!("it does nothing: {cause}; give it a size, or mute it"), None))
}

fn sway(layer: &Layer, strength: f64, is_flat: bool) -> Option<Finding> {
    const RATE: f64 = 30.0;
    let seconds =
        Some(layer.envelope.duration.unwrap_or(60.0).min(60.0)).filter(|seconds| *seconds >= SWAY_SECONDS)?;
    let (reach, mut analyser) = (layer.reach(), Analyser::new(RATE));
    let sizes = Offset::from_fn(|channel| match layer.signal.oscillator() {
        Some(oscillator) => oscillator.channels[channel].map_or(0.0, |wave| {
            // Noise has about 0.42 of the RMS of a sine of its amplitude.
            let (speed, size) =
                if wave.waveform == Waveform::Noise { (NOISE_PEAK, 0.42) } else { (1.0, 1.0) };
            let hertz = tidy(wave.frequency * oscillator.multipliers(channel).1 * speed);
            if (SWAY_HERTZ[0]..=SWAY_HERTZ[1]).contains(&hertz) { reach[channel] * size } else { 0.0 }
        }),
        None if reach[channel] > 0.0 => {
            let play = LayerPlay::new(layer, 0);
            let samples: Vec<f64> = (0..(seconds * RATE) as u32)
                .map(|index| play.signal_at(f64::from(index) / RATE)[channel])
                .collect();
            (2.0 * analyser.spectrum(&samples).between(SWAY_HERTZ[0], SWAY_HERTZ[1])).sqrt()
        }
        None => 0.0,
    });
    let (size, words) = largest([sizes.scaled(strength)], is_flat);
    let message = format!(
        "it sways by {words} at 0.2 to 0.4 Hz, which makes people feel sick after a long time; make it faster or slower, or keep it under {SWAY_SECONDS} s or under {SWAY}° ({}{})",
        5.0 * SWAY,
        Channel::Z.suffix(is_flat)
    );
    (size >= SWAY && layer.moves == Moves::Camera).then_some((Concern::Sway, message, None))
}

/// Trauma does not use a layer's timing, so `has_timing` is false for its shake. The strength and
/// the rate are the highest that faders, drivers and variation can give it.
pub(super) fn findings(
    layer: &Layer,
    fps: f64,
    [strength, top_rate]: [f64; 2],
    has_timing: bool,
    is_flat: bool,
) -> Vec<Finding> {
    if let Some(silent) = silence(layer, is_flat) {
        return vec![silent];
    }
    // Its input decides its speed and its place.
    if layer.along().is_some() {
        return has_timing.then(|| short_of_peak(layer)).flatten().into_iter().collect();
    }
    let timing = || {
        [
            pop(layer, Concern::PopStart, strength, is_flat),
            pop(layer, Concern::PopEnd, strength, is_flat),
            short_of_peak(layer),
            sway(layer, strength, is_flat),
        ]
    };
    [aliasing(layer, fps, top_rate, is_flat), seam(layer, strength, is_flat)]
        .into_iter()
        .chain(has_timing.then(timing).into_iter().flatten())
        .flatten()
        .collect()
}
