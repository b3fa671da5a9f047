//! A curve as few enough points to draw, however many keys it has.

use std::ops::{Range, RangeInclusive};

use super::{Curve, Interp, Key, Segment};

impl Curve {
    /// The indices of the keys within a span of time.
    pub(crate) fn keys_within(&self, span: &RangeInclusive<f64>) -> Range<usize> {
        let start = self.keys.count_until(span.start().next_down());
        start..self.keys.count_until(*span.end()).max(start)
    }

    /// Times and values along the keyed part of `span`, about `step` apart. Where keys are denser than
    /// that, it gives the lowest and the highest of each step, so that no peak is lost.
    pub(crate) fn outline(&self, span: RangeInclusive<f64>, step: f64) -> Vec<[f64; 2]> {
        let inside = self.keys_within(&span);
        let shown = inside.start.saturating_sub(1)..(inside.end + 1).min(self.keys.len());
        let mut outline = Thinner { step, points: Vec::new(), column: None };
        let chunks = self.keys.chunks().iter();
        for chunk in chunks.filter(|chunk| chunk.first < shown.end && chunk.indices().end > shown.start) {
            if chunk.keys.len() > 2 && chunk.end - chunk.start <= step {
                let [low, high] = chunk.extremes;
                if low[0] <= high[0] { [low, high] } else { [high, low] }
                    .into_iter()
                    .for_each(|point| outline.add(point));
                continue;
            }
            for (index, key) in
                chunk.indices().zip(chunk.keys.iter()).filter(|(index, _)| shown.contains(index))
            {
                outline.add([key.time, key.value]);
                let next = chunk.keys.get(index + 1 - chunk.first).or_else(|| self.keys.get(index + 1));
                if let Some(next) = next.filter(|next| index + 1 < shown.end && next.time - key.time > step) {
                    outline.flush();
                    self.trace(index, key, next, &span, &mut outline);
                }
            }
        }
        outline.flush();
        outline.points
    }

    fn trace(&self, index: usize, key: &Key, next: &Key, span: &RangeInclusive<f64>, outline: &mut Thinner) {
        match key.interp {
            Interp::Linear => {}
            Interp::Constant => outline.points.push([next.time, key.value]),
            Interp::Cubic => {
                let segment = Segment::between(key, self.slopes(index).1, next, self.slopes(index + 1).0);
                let (start, end) =
                    (key.time.max(span.start() - outline.step), next.time.min(span.end() + outline.step));
                let count = ((end - start) / outline.step).ceil().clamp(1.0, 10_000.0);
                let times = (1..count as u32).map(|point| start + (end - start) * f64::from(point) / count);
                outline.points.extend(times.map(|time| [time, segment.value_at(time)]));
            }
        }
    }
}

struct Thinner {
    step: f64,
    points: Vec<[f64; 2]>,
    /// When the present column ends, and its lowest and highest points.
    column: Option<(f64, [f64; 2], [f64; 2])>,
}

impl Thinner {
    fn add(&mut self, point: [f64; 2]) {
        match &mut self.column {
            Some((end, low, high)) if point[0] < *end => {
                if point[1] < low[1] {
                    *low = point;
                } else if point[1] > high[1] {
                    *high = point;
                }
            }
            _ => {
                self.flush();
                self.column = Some((point[0] + self.step, point, point));
            }
        }
    }

    fn flush(&mut self) {
        let Some((_, low, high)) = self.column.take() else { return };
        // At a step the two share a time: start with the one nearer to where the line comes from.
        let from = self.points.last().map_or(low[1], |last| last[1]);
        let low_first =
            low[0] < high[0] || (low[0] == high[0] && (from - low[1]).abs() <= (from - high[1]).abs());
        self.points.push(if low_first { low } else { high });
        if low != high {
            self.points.push(if low_first { high } else { low });
        }
    }
}
