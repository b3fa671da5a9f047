//! Areas under curves.

use super::{Curve, Key, tidy};

/// Weighted segments and laps of extrapolation are not cubics, so no piece is longer than this.
const LONGEST_PIECE: f64 = 1.0 / 120.0;

impl Curve {
    /// The area from one time to a later one. Two-point Gauss quadrature between keys is exact for cubics.
    pub(crate) fn integral(&self, mut from: f64, to: f64) -> f64 {
        let (mut area, mut next) = (0.0, self.keys.count_until(from));
        while from < to {
            let key = self.keys.get(next).map_or(f64::INFINITY, |key| key.time);
            let until = to.min(key).min(from + LONGEST_PIECE);
            let (middle, half) = ((from + until) / 2.0, (until - from) / 2.0);
            let reach = half / 3_f64.sqrt();
            area += half * (self.value_at(middle - reach) + self.value_at(middle + reach));
            (from, next) = (until, next + usize::from(until == key));
        }
        area
    }

    /// With every value multiplied.
    pub(crate) fn scaled(&self, scale: f64) -> Self {
        let slope = |slope: f64| -> f64 { Key::ARRIVE.limit(tidy(slope * scale)) };
        let keys = self.keys().map(|key| Key {
            value: Key::VALUE.limit(tidy(key.value * scale)),
            arrive: slope(key.arrive),
            leave: slope(key.leave),
            ..*key
        });
        Self { before: self.before, after: self.after, ..Self::new(keys) }
    }
}
