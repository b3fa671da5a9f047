//! Fewer keys for nearly the same curve.

use super::{Curve, Interp, Key, secant};

/// A cubic from its end values and slopes.
#[derive(Clone, Copy)]
struct Hermite {
    start: f64,
    length: f64,
    values: [f64; 2],
    slopes: [f64; 2],
}

impl Hermite {
    fn between(left: &Key, right: &Key, slopes: [f64; 2]) -> Self {
        Self { start: left.time, length: right.time - left.time, values: [left.value, right.value], slopes }
    }

    /// Powers of the share of the way along, from the first to the third.
    fn coefficients(&self) -> [f64; 3] {
        let (rise, [leave, arrive]) =
            (self.values[1] - self.values[0], self.slopes.map(|slope| slope * self.length));
        [leave, 3.0 * rise - 2.0 * leave - arrive, leave + arrive - 2.0 * rise]
    }

    fn value_and_slope(&self, time: f64) -> (f64, f64) {
        let ([a, b, c], u) = (self.coefficients(), (time - self.start) / self.length);
        (self.values[0] + u * (a + u * (b + u * c)), (a + u * (2.0 * b + 3.0 * u * c)) / self.length)
    }

    /// The exact largest distance from `wider` over this one's span: two cubics differ by a cubic.
    fn distance(&self, wider: &Self) -> f64 {
        let ends = [self.start, self.start + self.length].map(|time| wider.value_and_slope(time));
        let gap = Self {
            values: [0, 1].map(|end| self.values[end] - ends[end].0),
            slopes: [0, 1].map(|end| self.slopes[end] - ends[end].1),
            ..*self
        };
        let [a, b, c] = gap.coefficients();
        let root = -(b + (b * b - 3.0 * c * a).max(0.0).sqrt().copysign(b));
        let turns = [0.0, 1.0, root / (3.0 * c), a / root].into_iter().filter(|u| (0.0..=1.0).contains(u));
        turns.map(|u| (gap.values[0] + u * (a + u * (b + u * c))).abs()).fold(0.0, f64::max)
    }
}

impl Curve {
    /// Removes what it can of the keys at `indices` without straying more than `tolerance` between the
    /// first key and the last. Returns the largest error. Steps and weighted segments are kept as they are.
    pub(crate) fn simplify(&mut self, indices: &[usize], tolerance: f64) -> f64 {
        let keys: Vec<Key> = self.keys().copied().collect();
        let pieces: Vec<Option<Hermite>> =
            (1..keys.len()).map(|right| self.piece(right - 1, &keys[right - 1], &keys[right])).collect();
        let can_go = |index: usize| -> bool {
            index > 0
                && pieces.get(index).is_some_and(Option::is_some)
                && pieces[index - 1].is_some()
                && indices.binary_search(&index).is_ok()
        };
        let pinned: Vec<usize> = (0..keys.len()).filter(|index| !can_go(*index)).collect();
        let mut spans: Vec<(usize, usize)> = pinned.windows(2).rev().map(|pair| (pair[0], pair[1])).collect();

        // Each kept key, with the slopes that it must have.
        let mut kept: Vec<(Key, (f64, f64))> =
            keys.first().map(|key| (*key, self.slopes(0))).into_iter().collect();
        let mut largest_error: f64 = 0.0;
        while let Some((left, right)) = spans.pop() {
            let mut arriving = (keys[right], self.slopes(right));
            if let (Some(first), Some(last), true) = (pieces[left], pieces[right - 1], right > left + 1) {
                let fit = |interp: Interp, slopes: [f64; 2]| -> (f64, usize, Interp, [f64; 2]) {
                    let candidate = Hermite::between(&keys[left], &keys[right], slopes);
                    let errors =
                        (left..right).filter_map(|index| Some((pieces[index]?.distance(&candidate), index)));
                    let (error, worst) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, left));
                    (error, worst, interp, slopes)
                };
                let straight = fit(Interp::Linear, [secant(&keys[left], &keys[right]); 2]);
                let curved = fit(Interp::Cubic, [first.slopes[0], last.slopes[1]]);
                let (error, worst, interp, slopes) = if straight.0 < curved.0 { straight } else { curved };
                if error > tolerance {
                    // Never split near an end, or a long zigzag would take quadratic time.
                    let margin = ((right - left) / 8).max(1);
                    let middle = worst.clamp(left + margin, right - margin);
                    spans.extend([(middle, right), (left, middle)]);
                    continue;
                }
                largest_error = largest_error.max(error);
                if let Some((key, kept_slopes)) = kept.last_mut() {
                    (key.interp, key.leave_weight, kept_slopes.1) = (interp, Key::WEIGHT, slopes[0]);
                }
                (arriving.0.arrive_weight, arriving.1.0) = (Key::WEIGHT, slopes[1]);
            }
            kept.push(arriving);
        }

        self.rebuild(|keys| *keys = kept.iter().map(|kept| kept.0).collect());
        let all: Vec<usize> = (0..kept.len()).collect();
        self.change_keys(&all, |fewer, index, key| {
            let is_curved = key.interp == Interp::Cubic
                || index.checked_sub(1).is_some_and(|left| kept[left].0.interp == Interp::Cubic);
            if is_curved && fewer.slopes(index) != kept[index].1 {
                key.store_slopes(kept[index].1);
            }
        });
        largest_error
    }

    fn piece(&self, index: usize, left: &Key, right: &Key) -> Option<Hermite> {
        let slopes = match left.interp {
            _ if right.time - left.time < 1e-9 => return None,
            Interp::Linear => [secant(left, right); 2],
            Interp::Cubic if left.leave_weight == Key::WEIGHT && right.arrive_weight == Key::WEIGHT => {
                [self.slopes(index).1, self.slopes(index + 1).0]
            }
            Interp::Cubic | Interp::Constant => return None,
        };
        Some(Hermite::between(left, right, slopes))
    }
}
