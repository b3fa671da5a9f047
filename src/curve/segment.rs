use glam::DVec2;

use super::Key;
use crate::math::saturate;

/// The Bézier curve between two keys: four points of time and value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment(pub [DVec2; 4]);

impl Segment {
    pub fn between(left: &Key, leave: f64, right: &Key, arrive: f64) -> Self {
        let (start, end) = (DVec2::new(left.time, left.value), DVec2::new(right.time, right.value));
        let length = right.time - left.time;
        Self([
            start,
            start + DVec2::new(1.0, leave) * saturate(left.leave_weight) * length,
            end - DVec2::new(1.0, arrive) * saturate(right.arrive_weight) * length,
            end,
        ])
    }

    pub fn value_at(&self, time: f64) -> f64 {
        let [a, b, c, d] = self.0.map(|point| point.y);
        a + cubic(b - a, c - a, d - a, self.parameter_at(time))
    }

    /// The Bézier parameter at which the segment reaches `time`.
    pub fn parameter_at(&self, time: f64) -> f64 {
        let [start, b, c, end] = self.0.map(|point| point.x);
        let [b, c, share] = [b, c, time].map(|x| (x - start) / (end - start));
        // Newton's method inside a bracket, because full weights make time stand still mid-segment.
        let (mut low, mut high, mut u) = (0.0, 1.0, saturate(share));
        for _ in 0..64 {
            let error = cubic(b, c, 1.0, u) - share;
            if error.abs() < 1e-14 {
                break;
            }
            *(if error > 0.0 { &mut high } else { &mut low }) = u;
            let v = 1.0 - u;
            let next = u - error / (3.0 * (v * v * b + 2.0 * v * u * (c - b) + u * u * (1.0 - c)));
            u = if next > low && next < high { next } else { (low + high) / 2.0 };
        }
        u
    }
}

/// A cubic Bézier curve that starts at 0.
fn cubic(b: f64, c: f64, d: f64, u: f64) -> f64 {
    let v = 1.0 - u;
    u * (3.0 * v * (v * b + u * c) + u * u * d)
}
