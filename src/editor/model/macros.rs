//! Three controls that rewrite all of a shake's numbers, so that what the inspector shows stays true.

use crate::camera::{Action, Envelope, Kick, Layer, Shake, Signal, Vibration, Wave};
use crate::curve::tidy;
use crate::param::{Param, Unit};

const fn dial(key: &'static str, label: &'static str, help: &'static str) -> Param {
    Param::new(key, label, help).unit(Unit::Times).range(0.05, 10.0).default(1.0)
}

pub(crate) const MACROS: [Param; 3] = [
    dial("intensity", "Intensity", "Makes the whole shake stronger or weaker."),
    dial("speed", "Speed", "Makes the whole shake faster or slower."),
    dial("length", "Length", "Makes the whole shake longer or shorter."),
];

/// Worked out from the shake as it was, so that going back to 1 loses nothing.
#[derive(Clone, Debug)]
pub(crate) struct Macros {
    base: Shake,
    pub values: [f64; 3],
    pub result: Shake,
}

impl Macros {
    pub fn new(shake: &Shake) -> Self {
        Self { base: shake.clone(), values: [1.0; 3], result: shake.clone() }
    }

    pub fn set(&mut self, values: [f64; 3]) {
        (self.values, self.result) = (values, self.base.clone());
        if values == [1.0; 3] {
            return;
        }
        let [intensity, speed, length] = values;
        self.result.layers.iter_mut().for_each(|layer| scale_layer(layer, values));
        for cue in &mut self.result.cues {
            cue.time = seconds(cue.time * length);
            cue.repeat
                .iter_mut()
                .for_each(|repeat| repeat.interval = seconds(repeat.interval * length).max(0.001));
            match &mut cue.action {
                Action::Kick(kick) => {
                    *kick = Kick::new(
                        kick.direction,
                        tidy(kick.angle * intensity),
                        tidy(kick.speed * intensity * speed / length),
                    )
                }
                Action::Vibrate(old) => {
                    *old = Vibration::new(
                        tidy(old.duration * length),
                        tidy(old.max_angle * intensity),
                        tidy(old.speed * intensity * speed),
                    )
                    .interval(tidy(old.interval / speed));
                }
                Action::Trauma(amount) => *amount = tidy(*amount * intensity).min(1.0),
                _ => {}
            }
        }
    }
}

fn seconds(seconds: f64) -> f64 {
    Envelope::DELAY.limit(tidy(seconds))
}

fn scale_layer(layer: &mut Layer, [intensity, speed, mut length]: [f64; 3]) {
    let size = if layer.absolute { 1.0 } else { intensity };
    layer.envelope.delay = seconds(layer.envelope.delay * length);
    match &mut layer.signal {
        Signal::Oscillator(oscillator) => {
            for wave in oscillator.channels.0.iter_mut().flatten() {
                (wave.amplitude, wave.frequency) = (
                    Wave::AMPLITUDE.limit(tidy(wave.amplitude * size)),
                    Wave::FREQUENCY.limit(tidy(wave.frequency * speed)),
                );
            }
            oscillator.loop_period = oscillator.loop_period.map(|period| seconds(period / speed).max(0.01));
        }
        Signal::Spring(spring) => {
            spring.peak.0 = spring.peak.0.map(|peak| tidy(peak * size));
            // It dies away over the new length, at whatever speed it rings.
            (spring.frequency, spring.damping) = (
                tidy(spring.frequency * speed).clamp(0.01, 1000.0),
                tidy(spring.damping / length / speed).clamp(0.001, 1.0),
            );
        }
        Signal::Curves(curves) => {
            // Keys have one pace, so their speed and their length are the same thing.
            length /= speed;
            curves.play_rate = tidy(curves.play_rate / length).clamp(0.01, 100.0);
            curves
                .channels
                .0
                .iter_mut()
                .filter(|_| size != 1.0)
                .for_each(|curve| *curve = curve.scaled(size));
        }
        Signal::Custom(_) => {}
    }
    let envelope = &mut layer.envelope;
    (envelope.blend_in, envelope.blend_out) =
        (seconds(envelope.blend_in * length), seconds(envelope.blend_out * length));
    envelope.duration = envelope.duration.map(|duration| seconds(duration * length));
    (layer.flash, layer.vignette) =
        (tidy(layer.flash * intensity).min(1.0), tidy(layer.vignette * intensity).min(1.0));
}
