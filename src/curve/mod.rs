//! Keyed curves.

mod integral;
mod key;
mod keys;
mod segment;
mod slope;
mod table;
mod transfer;

#[cfg(feature = "editor")]
mod insert;
#[cfg(feature = "editor")]
pub(crate) mod reshape;
#[cfg(feature = "editor")]
mod simplify;
#[cfg(feature = "editor")]
mod thin;

#[cfg(all(test, feature = "editor"))]
mod tests;

pub use key::{Interp, Key, Tangent};
pub(crate) use keys::Keys;
pub(crate) use segment::Segment;
use slope::{secant, slopes_between};

use crate::param::{Choice, Fields, Param, Record, choice};

/// What a curve does before its first key or after its last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extrapolation {
    /// Holds the end value.
    #[default]
    Constant,
    /// Follows the line through the two keys nearest the end.
    Linear,
    /// Repeats.
    Cycle,
    /// Repeats, starting each lap where the last one ended.
    CycleOffset,
    /// Repeats, backwards on every other lap.
    Oscillate,
}

choice!(Extrapolation {
    Constant => "constant", "Constant";
    Linear => "linear", "Linear";
    Cycle => "cycle", "Cycle";
    CycleOffset => "cycle_offset", "Cycle with offset";
    Oscillate => "oscillate", "Oscillate";
});

/// A value over time. Cloning is cheap, however many keys it has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    pub(crate) keys: Keys,
    /// Before the first key.
    pub before: Extrapolation,
    /// After the last key.
    pub after: Extrapolation,
}

impl Curve {
    /// Keys may come in any order. Those that share a time keep their order, and make a step.
    pub fn new(keys: impl IntoIterator<Item = Key>) -> Self {
        let mut keys: Vec<Key> = keys.into_iter().collect();
        keys.sort_by(|a, b| (a.time + 0.0).total_cmp(&(b.time + 0.0)));
        Self { keys: Keys::from(keys.as_slice()), ..Self::default() }
    }

    /// The keys, in time order.
    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.keys.iter()
    }

    /// The value at `time`; 0 if there are no keys.
    #[inline]
    pub fn value_at(&self, time: f64) -> f64 {
        self.keys.table().and_then(|table| table.value_at(time)).unwrap_or_else(|| self.value_from_keys(time))
    }

    /// The same value, found faster near the last one. `last` remembers where that was, and can start as anything.
    #[inline]
    pub(crate) fn value_near(&self, time: f64, last: &mut usize) -> f64 {
        self.keys
            .table()
            .and_then(|table| table.value_near(time, last))
            .unwrap_or_else(|| self.value_from_keys(time))
    }

    fn value_from_keys(&self, time: f64) -> f64 {
        let (Some(first), Some(last)) = (self.keys.first(), self.keys.last()) else { return 0.0 };
        if time < first.time {
            self.extrapolate(time, self.before, first, last)
        } else if time > last.time {
            self.extrapolate(time, self.after, first, last)
        } else {
            self.interpolate(time)
        }
    }

    /// The time of the last key.
    pub(crate) fn end(&self) -> Option<f64> {
        self.keys.last().map(|key| key.time)
    }

    /// The lowest and the highest value of any key.
    pub(crate) fn value_range(&self) -> Option<[f64; 2]> {
        let chunks = self.keys.chunks().iter().map(|chunk| chunk.extremes.map(|point| point[1]));
        chunks.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    fn interpolate(&self, time: f64) -> f64 {
        let index = self.keys.count_until(time).saturating_sub(1);
        let (Some(left), right) = (self.keys.get(index), self.keys.get(index + 1)) else { return 0.0 };
        match (left.interp, right) {
            (Interp::Linear, Some(right)) if right.time > left.time => {
                left.value + secant(left, right) * (time - left.time)
            }
            (Interp::Cubic, Some(right)) if right.time > left.time => {
                Segment::between(left, self.slopes(index).1, right, self.slopes(index + 1).0).value_at(time)
            }
            _ => left.value,
        }
    }

    fn extrapolate(&self, time: f64, mode: Extrapolation, first: &Key, last: &Key) -> f64 {
        let is_before = time < first.time;
        let (end, span) = (if is_before { first } else { last }, last.time - first.time);
        if mode == Extrapolation::Constant || span <= 0.0 {
            return end.value;
        }
        if mode == Extrapolation::Linear {
            let neighbour = self.keys.get(if is_before { 1 } else { self.keys.len().saturating_sub(2) });
            return end.value + neighbour.map_or(0.0, |neighbour| secant(end, neighbour)) * (time - end.time);
        }
        // Exactly between two laps, the one nearer the keys counts.
        let laps = ((time - end.time).abs() / span - 1e-9).ceil().clamp(0.0, 1e15).copysign(time - end.time);
        let local = (time - laps * span).max(first.time).min(last.time);
        match mode {
            Extrapolation::CycleOffset => self.interpolate(local) + laps * (last.value - first.value),
            Extrapolation::Oscillate if laps % 2.0 != 0.0 => {
                self.interpolate(last.time - (local - first.time))
            }
            _ => self.interpolate(local),
        }
    }

    /// The arriving and leaving slopes of a key, in value per second.
    pub(crate) fn slopes(&self, index: usize) -> (f64, f64) {
        self.keys.get(index).map_or((0.0, 0.0), |key| {
            slopes_between(self.keys.get(index.wrapping_sub(1)), key, self.keys.get(index + 1))
        })
    }
}

/// Drops the digits that arithmetic leaves behind, so that saved numbers stay short.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

/// More keys than this are saved one by one, with no copy of them all.
const LONG: usize = 100;
const KEYS: Param = Param::list("keys", 500_000).required();
const BEFORE: Param = Param::new("before", "Before", "What the curve does before its first key.").sparse();
const AFTER: Param = Param::new("after", "After", "What the curve does after its last key.").sparse();

impl Record for Curve {
    fn blank(_: usize) -> Self {
        Self::default()
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        let shared = |keys: Keys| (0..keys.len()).filter_map(move |index| keys.get(index).copied());
        let is_taken = self.keys.len() > LONG && fields.takes_long_list(&KEYS, shared(self.keys.clone()));
        if fields.visits_keys() && !is_taken {
            let mut keys: Vec<Key> = self.keys().copied().collect();
            fields.list(&KEYS, &mut keys);
            if !self.keys().eq(&keys) {
                self.keys = Self::new(keys).keys;
            }
        }
        self.visit_ends(fields);
    }
}

impl Curve {
    pub(crate) fn visit_ends(&mut self, fields: &mut impl Fields) {
        fields.choice(&BEFORE, &mut self.before);
        fields.choice(&AFTER, &mut self.after);
    }
    /// Visits a curve that is left out of the file while it is empty.
    pub(crate) fn visit_optional(&mut self, param: &Param, fields: &mut impl Fields) {
        let is_blank = self.keys.len() == 0 && self.before.index() == 0 && self.after.index() == 0;
        let mut curve = (!is_blank).then(|| std::mem::take(self));
        fields.optional_record(param, &mut curve);
        *self = curve.unwrap_or_default();
    }
}
