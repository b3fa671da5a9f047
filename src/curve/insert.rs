//! Adding and removing keys.

use glam::DVec2;

use super::{Curve, Extrapolation, Interp, Key, Keys, Segment, Tangent};

/// Keys nearer than this are at the same time, for a designer.
const SAME_TIME: f64 = 5e-5;

impl Key {
    pub(crate) fn store_slopes(&mut self, (arrive, leave): (f64, f64)) {
        let is_smooth = is_near(arrive, leave) && self.tangent != Tangent::Broken;
        (self.arrive, self.leave) =
            (Self::ARRIVE.limit(arrive), Self::ARRIVE.limit(if is_smooth { arrive } else { leave }));
        self.tangent = if is_smooth { Tangent::Smooth } else { Tangent::Broken };
    }
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-11 * (1.0 + a.abs())
}

impl Curve {
    pub(crate) fn key_at(&self, time: f64) -> Option<usize> {
        let index = self.keys.count_until(time + SAME_TIME).checked_sub(1)?;
        self.keys.get(index).filter(|key| key.time >= time - SAME_TIME).map(|_| index)
    }

    /// Changes the list of keys as a whole. It must stay in time order.
    pub(crate) fn rebuild(&mut self, edit: impl FnOnce(&mut Vec<Key>)) {
        let mut keys: Vec<Key> = self.keys().copied().collect();
        edit(&mut keys);
        self.keys = Keys::from(keys.as_slice());
    }

    pub(crate) fn edit_key(&mut self, index: usize, edit: impl FnOnce(&mut Key)) {
        self.keys.edit(index..index + 1, |keys| edit(&mut keys[0]));
    }

    /// Gives a key these slopes, and leaves it automatic if that gives them anyway.
    pub(super) fn keep_slopes(&mut self, index: usize, slopes: (f64, f64)) {
        let (arrive, leave) = self.slopes(index);
        if !is_near(arrive, slopes.0) || !is_near(leave, slopes.1) {
            self.edit_key(index, |key| key.store_slopes(slopes));
        }
    }

    /// Makes the curve pass through a point, and returns the index of the key there.
    pub(crate) fn set_key(&mut self, time: f64, value: f64) -> usize {
        if let Some(index) = self.key_at(time) {
            self.edit_key(index, |key| key.value = value);
            return index;
        }
        let index = self.keys.count_until(time);
        let interp = self.keys.get(index.saturating_sub(1)).map_or(Interp::Cubic, |key| key.interp);
        self.rebuild(|keys| keys.insert(index, Key { interp, ..Key::clamped(time, value) }));
        index
    }

    /// Adds a key on the curve as it is, and returns its index. Between the first key and the last the
    /// shape does not change, unless a split would need a weight above 1, as handles that cross can.
    pub(crate) fn insert_key(&mut self, time: f64) -> usize {
        if let Some(index) = self.key_at(time) {
            return index;
        }
        let old = self.clone();
        let index = self.set_key(time, Key::VALUE.limit(old.value_at(time)));
        let left = index.checked_sub(1).and_then(|left| Some((left, *old.keys.get(left)?, old.slopes(left))));
        let right = old.keys.get(index).map(|right| (*right, old.slopes(index)));
        match (left, right) {
            (Some((left_index, left, left_slopes)), Some((right, right_slopes))) => {
                if left.interp == Interp::Cubic {
                    self.split(index, Segment::between(&left, left_slopes.1, &right, right_slopes.0));
                }
                self.keep_slopes(left_index, left_slopes);
                self.keep_slopes(index + 1, right_slopes);
            }
            (Some((left_index, _, (arrive, _))), None) => {
                self.keep_slopes(left_index, (arrive, 0.0));
                if old.after == Extrapolation::Linear {
                    self.edit_key(left_index, |key| key.interp = Interp::Linear);
                }
            }
            (None, Some((_, (_, leave)))) => {
                self.keep_slopes(1, (0.0, leave));
                if old.before == Extrapolation::Linear {
                    self.edit_key(0, |key| key.interp = Interp::Linear);
                }
            }
            (None, None) => {}
        }
        index
    }

    /// Shapes the handles around the new key at `index` to follow `segment` (de Casteljau).
    fn split(&mut self, index: usize, segment: Segment) {
        let Some(time) = self.keys.get(index).map(|key| key.time) else { return };
        let ([start, b, c, end], u) = (segment.0, segment.parameter_at(time));
        let (leave, middle, arrive) = (start.lerp(b, u), b.lerp(c, u), c.lerp(end, u));
        let (before, after) = (leave.lerp(middle, u), middle.lerp(arrive, u));
        let weight = |handle: DVec2, key_time: f64, other_time: f64| -> f64 {
            let weight = ((handle.x - key_time) / (other_time - key_time)).clamp(0.0, 1.0);
            if (weight - Key::WEIGHT).abs() < 1e-9 { Key::WEIGHT } else { weight }
        };
        self.keys.edit(index - 1..index + 2, |keys| {
            keys[0].leave_weight = weight(leave, start.x, time);
            keys[1].arrive_weight = weight(before, time, start.x);
            keys[1].leave_weight = weight(after, time, end.x);
            keys[2].arrive_weight = weight(arrive, end.x, time);
        });
        let slope = (after.y - before.y) / (after.x - before.x).max(1e-12);
        self.keep_slopes(index, (slope, slope));
    }

    /// `indices` are in order.
    pub(crate) fn remove_keys(&mut self, indices: &[usize]) {
        let mut places = 0..;
        self.rebuild(|keys| {
            keys.retain(|_| places.next().is_some_and(|place| indices.binary_search(&place).is_err()))
        });
    }

    /// Puts `new` keys, in time order, in place of those in their span, and returns where they are.
    pub(crate) fn overwrite(&mut self, new: &[Key]) -> std::ops::Range<usize> {
        let (Some(first), Some(last)) = (new.first(), new.last()) else { return 0..0 };
        let start = self.keys.count_until(first.time - SAME_TIME);
        let end = self.keys.count_until(last.time + SAME_TIME).max(start);
        self.rebuild(|keys| drop(keys.splice(start..end, new.iter().copied())));
        start..start + new.len()
    }
}
