//! A time dilation curve as constant pieces, which is what a camera manager takes.

use crate::curve::{Curve, Extrapolation, Interp};
use crate::math::TIME_EPSILON;

const PIECES_PER_SECOND: f64 = 960.0;

/// The dilation from `time` on, and when it next changes.
///
/// Pieces end at keys and, where the curve slopes, on a fixed grid. Each takes the value at its
/// middle, so holds are exact and ramps are exact at the end of every piece.
pub(super) fn piece(curve: &Curve, time: f64) -> (f64, f64) {
    let passed = curve.keys.count_until(time + TIME_EPSILON);
    let (left, right) =
        (passed.checked_sub(1).and_then(|index| curve.keys.get(index)), curve.keys.get(passed));
    let is_flat = match (left, right) {
        (None, None) => true,
        (None, Some(_)) => curve.before == Extrapolation::Constant,
        (Some(_), None) => curve.after == Extrapolation::Constant,
        (Some(left), Some(right)) => match left.interp {
            Interp::Constant => true,
            Interp::Linear => left.value == right.value,
            Interp::Cubic => {
                left.value == right.value
                    && curve.slopes(passed - 1).1 == 0.0
                    && curve.slopes(passed).0 == 0.0
            }
        },
    };
    let next_key = right.map_or(f64::INFINITY, |key| key.time);
    let next_line = (((time + TIME_EPSILON) * PIECES_PER_SECOND).floor() + 1.0) / PIECES_PER_SECOND;
    let until = next_key.min(next_line);
    (curve.value_at((time + until) / 2.0), if is_flat { next_key } else { until })
}
