//! One-dimensional gradient noise. Saved presets depend on every bit of this.

use super::random::mix;

const SLOPES: [f64; 16] = [
    0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.0, -0.125, -0.25, -0.375, -0.5, -0.625, -0.75, -0.875,
    -1.0,
];

/// Within -1..1, and 0 at whole numbers. It repeats every `period` cells, if that is above 0.
#[inline]
fn gradient(seed: u64, x: f64, period: i64) -> f64 {
    // Without newer instructions than every x86-64 has, `floor` is a slow call.
    let cell = (x as i64).wrapping_sub(i64::from(x < (x as i64) as f64));
    let f = x - cell as f64;
    let slope = |cell: i64| -> f64 {
        let cell = if period > 0 { cell.rem_euclid(period) } else { cell };
        SLOPES[(mix(seed, cell as u64) >> 60) as usize]
    };
    let ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    2.0 * ((1.0 - ease) * slope(cell) * f + ease * slope(cell.wrapping_add(1)) * (f - 1.0))
}

/// Each octave is twice as fast and half as strong as the last; the sum stays within -1..1.
#[inline]
pub(crate) fn fractal(seed: u64, x: f64, period: i64, octaves: u32) -> f64 {
    let (mut sum, mut total) = (gradient(seed, x, period), 1.0);
    for octave in 1..octaves.min(16) {
        let speed = 1_i64 << octave;
        let wave = gradient(mix(!seed, octave.into()), x * speed as f64, period.saturating_mul(speed));
        sum += wave / speed as f64;
        total += 1.0 / speed as f64;
    }
    if octaves > 1 { sum / total } else { sum }
}
