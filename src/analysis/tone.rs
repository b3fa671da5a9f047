//! The sine that best explains a signal, by least squares.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3};

use super::spectrum::Analyser;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tone {
    pub frequency: f64,
    pub amplitude: f64,
    /// In cycles.
    pub phase: f64,
    /// The sum of squares that it accounts for.
    pub explained: f64,
}

impl Tone {
    pub fn at(&self, time: f64) -> f64 {
        self.amplitude * (TAU * (self.frequency * time + self.phase)).sin()
    }

    /// A sine under `envelope`, and a constant.
    fn of_frequency(samples: &[f64], envelope: &dyn Fn(usize) -> f64, rate: f64, frequency: f64) -> Self {
        let (step, mut turn) = (DVec2::from_angle(TAU * frequency / rate), DVec2::X);
        let (mut normal, mut projection) = (DMat3::IDENTITY * 1e-9, DVec3::ZERO);
        for (index, sample) in samples.iter().enumerate() {
            let basis = (turn * envelope(index)).extend(1.0);
            normal += DMat3::from_cols(basis * basis.x, basis * basis.y, basis);
            projection += basis * *sample;
            turn = step.rotate(turn);
        }
        let solution =
            Some(normal.inverse() * projection).filter(|solution| solution.is_finite()).unwrap_or_default();
        let explained = solution.dot(projection) - projection.z * projection.z / samples.len().max(1) as f64;
        Self {
            frequency,
            amplitude: solution.truncate().length(),
            phase: (solution.x.atan2(solution.y) / TAU).rem_euclid(1.0),
            explained,
        }
    }

    /// From the spectrum's peak, which leakage pulls aside when there are few cycles.
    pub fn strongest(samples: &[f64], envelope: &dyn Fn(usize) -> f64, analyser: &mut Analyser) -> Self {
        let (peak, rate) = (analyser.spectrum(samples).strongest(), analyser.rate);
        let bin = rate / samples.len().max(1) as f64;
        let [mut low, mut high] = [(peak - 0.6 * bin).max(0.25 * bin), (peak + 0.6 * bin).min(0.499 * rate)];
        // With many cycles the peak is exact enough, and the samples are many.
        for _ in 0..if peak > 2000.0 * bin { 0 } else { 16 } {
            let [a, b] = [0.47, 0.53]
                .map(|share| Self::of_frequency(samples, envelope, rate, low + (high - low) * share));
            if a.explained > b.explained { high = b.frequency } else { low = a.frequency }
        }
        Self::of_frequency(samples, envelope, rate, (low + high) / 2.0)
    }
}
