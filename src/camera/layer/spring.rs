use std::f64::consts::TAU;

use crate::math::Offset;
use crate::param::{Fields, Param, Record, Unit};

/// The ringing of a damped spring after a blow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spring {
    /// Where the first swing reaches: the blow's direction and size.
    pub peak: Offset,
    /// The undamped frequency, in hertz.
    pub frequency: f64,
    /// Above 0. At 1 it returns without swinging past rest.
    pub damping: f64,
}

/// A spring's position and velocity, in peaks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub position: f64,
    velocity: f64,
}

impl Default for Spring {
    fn default() -> Self {
        Self { peak: Offset::ZERO, frequency: FREQUENCY.default, damping: DAMPING.default }
    }
}

impl Spring {
    /// The motion `age` seconds after a blow that found it moving as `before`.
    pub(super) fn motion(&self, before: Motion, age: f64) -> Motion {
        let (omega, zeta) = (TAU * FREQUENCY.limit(self.frequency), DAMPING.limit(self.damping));
        // Kept just above 0, where the formulas tend to those of critical damping.
        let ringing = (1.0 - zeta * zeta).sqrt().max(1e-6);
        let blow = omega * (zeta * ringing.atan2(zeta) / ringing).exp();
        let (position, velocity) = (before.position, before.velocity + blow);
        let (decay_rate, damped_omega) = (zeta * omega, ringing * omega);
        let (sin, cos) = (damped_omega * age).sin_cos();
        let decay = (-decay_rate * age).exp();
        Motion {
            position: decay * (position * cos + (velocity + decay_rate * position) * sin / damped_omega),
            velocity: decay
                * (velocity * cos - (decay_rate * velocity + omega * omega * position) * sin / damped_omega),
        }
    }
}

const FREQUENCY: Param = Param::new("frequency", "Frequency", "How fast it rings. Higher feels stiffer.")
    .unit(Unit::Hertz)
    .range(0.01, 1000.0)
    .default(5.0);
const DAMPING: Param =
    Param::new("damping", "Damping", "Low rings on; 1 returns without swinging past rest.")
        .range(0.001, 1.0)
        .default(0.35);
const PEAK: Param = Param::new("peak", "Peak", "How far the first swing reaches on each channel.");

impl Record for Spring {
    fn blank(_: usize) -> Self {
        Self::default()
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        fields.number(&FREQUENCY, &mut self.frequency);
        fields.number(&DAMPING, &mut self.damping);
        fields.record(&PEAK, &mut self.peak);
    }
}
