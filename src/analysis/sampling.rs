//! Where to sample a signal in order to draw it.

use crate::math::random;

const FEWEST_TO_A_CYCLE: f64 = 3.0;

/// The ends of `count` steps, rising from 0 to 1, across a span that holds up to `cycles`. Even steps would draw
/// a wave that outruns them as a slow one that is not there, so for such a wave they are scattered.
pub(crate) fn drawing_steps(count: usize, cycles: f64) -> impl Iterator<Item = f64> {
    let is_outrun = cycles * FEWEST_TO_A_CYCLE > count as f64;
    (0..=count).map(move |step| {
        let is_scattered = is_outrun && (1..count).contains(&step);
        let scatter = if is_scattered { random::unit(0, step as u64) - 0.5 } else { 0.0 };
        (step as f64 + scatter) / count.max(1) as f64
    })
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    #[test]
    fn a_slow_wave_is_sampled_evenly() {
        assert_eq!(drawing_steps(4, 1.0).collect::<Vec<f64>>(), [0.0, 0.25, 0.5, 0.75, 1.0]);
    }

    #[test]
    fn a_wave_that_outruns_the_steps_fills_its_range_throughout() {
        for cycles in [200.0, 203.0, 400.0, 397.0, 1200.0] {
            let steps: Vec<f64> = drawing_steps(400, cycles).collect();
            assert!(steps.is_sorted() && (steps[0], steps[400]) == (0.0, 1.0));
            for stretch in steps.chunks_exact(20) {
                let values = || stretch.iter().map(|share| (TAU * cycles * share).sin());
                assert!(values().any(|value| value > 0.4) && values().any(|value| value < -0.4), "{cycles}");
            }
        }
    }
}
