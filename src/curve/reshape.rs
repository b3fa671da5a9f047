//! Changing keys that exist. Lists of indices are in order.

use super::{Curve, Interp, Key, Tangent, secant, tidy};

/// The handles of a segment that goes from (0, 0) to (1, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Easing {
    pub leave: [f64; 2],
    pub arrive: [f64; 2],
}

impl Curve {
    /// Changes keys, times included, and returns where they are once the curve is in order again.
    /// It costs by how far apart they lie, not by how far they move or by the size of the curve.
    pub(crate) fn move_keys(
        &mut self,
        indices: &[usize],
        reverses: bool,
        mut change: impl FnMut(&mut Key),
    ) -> Vec<usize> {
        let mut moved: Vec<Key> = indices.iter().filter_map(|index| self.keys.get(*index).copied()).collect();
        let indices = &indices[..moved.len()];
        for key in &mut moved {
            change(key);
            (key.time, key.value) = (Key::TIME.limit(key.time) + 0.0, Key::VALUE.limit(key.value));
            (key.arrive, key.leave) = (Key::ARRIVE.limit(key.arrive), Key::ARRIVE.limit(key.leave));
        }
        if reverses {
            moved.reverse();
        }
        moved.sort_by(|a, b| a.time.total_cmp(&b.time));
        let (Some(&first), Some(&last)) = (indices.first(), indices.last()) else { return Vec::new() };
        self.keys.edit(first..last + 1, |keys| {
            let (mut lifted, mut places) = (indices.iter().peekable(), first..);
            keys.retain(|_| lifted.next_if_eq(&&places.next().unwrap_or(0)).is_none());
        });
        // Among keys at one time, each stays on the side that it came from.
        let gap = |(earlier, key): (usize, &Key)| {
            let [before, until] = [key.time.next_down(), key.time].map(|time| self.keys.count_until(time));
            (indices[earlier] - earlier).clamp(before, until)
        };
        let gaps: Vec<usize> = moved.iter().enumerate().map(gap).collect();
        self.keys.edit(gaps[0]..gaps[gaps.len() - 1], |keys| {
            let (mut others, mut passed) = (std::mem::take(keys).into_iter(), gaps[0]);
            for (key, gap) in moved.iter().zip(&gaps) {
                keys.extend(others.by_ref().take(gap - passed).chain([*key]));
                passed = *gap;
            }
        });
        gaps.iter().enumerate().map(|(earlier, gap)| gap + earlier).collect()
    }

    /// Changes keys in place. `change` sees the curve as it was, and must leave times alone.
    pub(crate) fn change_keys(&mut self, indices: &[usize], mut change: impl FnMut(&Self, usize, &mut Key)) {
        let (old, Some(&first), Some(&last)) = (self.clone(), indices.first(), indices.last()) else {
            return;
        };
        self.keys.edit(first..last + 1, |keys| {
            indices.iter().for_each(|index| change(&old, *index, &mut keys[index - first]))
        });
    }

    /// Stretches times and values, each as `scale * x + shift`, with the slopes to match.
    pub(crate) fn transform_keys(
        &mut self,
        indices: &[usize],
        time: [f64; 2],
        value: [f64; 2],
    ) -> Vec<usize> {
        let reverses = time[0] < 0.0;
        if reverses {
            // A segment's shape belongs to its left key, and that is about to be its right.
            self.change_keys(indices, |old, index, key| {
                key.interp = index
                    .checked_sub(1)
                    .and_then(|left| old.keys.get(left))
                    .map_or(key.interp, |left| left.interp);
                std::mem::swap(&mut key.arrive, &mut key.leave);
                std::mem::swap(&mut key.arrive_weight, &mut key.leave_weight);
            });
        }
        let steepening = value[0] / time[0];
        self.move_keys(indices, reverses, |key| {
            (key.time, key.value) =
                (tidy(key.time * time[0] + time[1]), tidy(key.value * value[0] + value[1]));
            (key.arrive, key.leave) = (key.arrive * steepening, key.leave * steepening);
        })
    }

    pub(crate) fn set_tangents(&mut self, indices: &[usize], tangent: Tangent) {
        self.change_keys(indices, |old, index, key| {
            let (arrive, leave) = old.slopes(index);
            (key.arrive, key.leave) = match tangent {
                Tangent::Broken => (arrive, leave),
                Tangent::Smooth => ((arrive + leave) / 2.0, (arrive + leave) / 2.0),
                Tangent::Auto | Tangent::Clamped => {
                    (key.arrive_weight, key.leave_weight) = (Key::WEIGHT, Key::WEIGHT);
                    (0.0, 0.0)
                }
            };
            (key.tangent, key.arrive, key.leave) =
                (tangent, Key::ARRIVE.limit(key.arrive), Key::ARRIVE.limit(key.leave));
        });
    }

    pub(crate) fn flatten(&mut self, indices: &[usize]) {
        self.change_keys(indices, |_, _, key| {
            (key.tangent, key.arrive, key.leave) = (Tangent::Smooth, 0.0, 0.0)
        });
    }

    /// Eases the segments between the keys, or the one after a single key.
    pub(crate) fn ease(&mut self, indices: &[usize], easing: Easing) {
        let is_selected = |index: usize| -> bool { indices.binary_search(&index).is_ok() };
        let mut starts: Vec<usize> = indices.iter().copied().filter(|index| is_selected(index + 1)).collect();
        if starts.is_empty() {
            starts.extend(indices.iter().filter(|index| **index + 1 < self.keys.len()));
        }
        let mut touched: Vec<usize> = starts.iter().flat_map(|start| [*start, start + 1]).collect();
        touched.dedup();
        self.change_keys(&touched, |old, index, key| {
            let (mut arrive, mut leave) = old.slopes(index);
            let rise = |start: usize| -> Option<f64> {
                starts
                    .binary_search(&start)
                    .ok()
                    .and(Some(secant(old.keys.get(start)?, old.keys.get(start + 1)?)))
            };
            if let Some(rise) = rise(index) {
                (key.interp, key.leave_weight, leave) =
                    (Interp::Cubic, easing.leave[0], rise * easing.leave[1] / easing.leave[0]);
            }
            if let Some(rise) = index.checked_sub(1).and_then(rise) {
                key.arrive_weight = tidy(1.0 - easing.arrive[0]);
                arrive = rise * (1.0 - easing.arrive[1]) / key.arrive_weight;
            }
            key.store_slopes((arrive, leave));
        });
    }

    /// Moves each key halfway to the line between its neighbours.
    pub(crate) fn smooth(&mut self, indices: &[usize]) {
        self.change_keys(indices, |old, index, key| {
            let previous = index.checked_sub(1).and_then(|previous| old.keys.get(previous));
            if let (Some(previous), Some(next)) = (previous, old.keys.get(index + 1)) {
                let on_line = previous.value + secant(previous, next) * (key.time - previous.time);
                *key =
                    Key { interp: key.interp, ..Key::clamped(key.time, tidy((key.value + on_line) / 2.0)) };
            }
        });
    }
}
