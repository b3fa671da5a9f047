//! A layer's signal, apart from its envelope.

use crate::camera::layer::Voice;
use crate::camera::{Layer, Signal, Waveform};
use crate::math::{Channel, Offset};
use crate::preset::Preset;

impl Channel {
    /// How much of this channel moves the picture about as far as one degree does.
    pub(crate) fn per_degree(self) -> f64 {
        if (self as usize) < 3 { 5.0 } else { 1.0 }
    }
}

impl Layer {
    pub(crate) fn signal_at(&self, age: f64, play_seed: u64) -> Offset {
        Voice::new(-self.envelope.delay).sample(self, age, play_seed).offset
    }

    /// How far each channel can reach.
    pub(crate) fn reach(&self) -> Offset {
        Offset::from_fn(|channel| match &self.signal {
            Signal::Oscillator(oscillator) => oscillator.channels[channel]
                .map_or(0.0, |wave| (wave.amplitude * oscillator.multipliers(channel).0).abs()),
            Signal::Spring(spring) => spring.peak[channel].abs(),
            Signal::Curves(curves) => {
                curves.channels.0[channel as usize].value_range().map_or(0.0, |[low, high]| high.max(-low))
            }
            Signal::Custom(_) => 0.0,
        })
    }

    /// Of its oscillators' finest octaves, or its spring.
    pub(crate) fn top_frequency(&self) -> f64 {
        match &self.signal {
            Signal::Oscillator(oscillator) => {
                let frequencies = Channel::ALL.into_iter().filter_map(|channel| {
                    let wave = oscillator.channels[channel]?;
                    let octaves = if wave.waveform == Waveform::Noise {
                        2_f64.powi(wave.octaves as i32 - 1)
                    } else {
                        1.0
                    };
                    Some(wave.frequency * oscillator.multipliers(channel).1 * octaves)
                });
                frequencies.fold(0.0, f64::max)
            }
            Signal::Spring(spring) => spring.frequency,
            Signal::Curves(_) | Signal::Custom(_) => 0.0,
        }
    }
}

impl Preset {
    /// Of all the layers that it plays.
    pub(crate) fn top_frequency(&self) -> f64 {
        let shakes = self.played_shakes();
        shakes.iter().flat_map(|shake| &shake.layers).map(Layer::top_frequency).fold(0.0, f64::max)
    }
}
