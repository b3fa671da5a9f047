//! Rotations, views, noise and seeded random numbers.

mod axes;
mod channel;
mod feed;
pub(crate) mod named_output;
pub(crate) mod noise;
pub(crate) mod output;
pub(crate) mod random;
mod rotator;
pub(crate) mod search;
mod view;

pub use axes::Axes;
pub use channel::{Channel, Channels, Offset};
pub(crate) use feed::Feed;
pub use rotator::Rotator;
pub use view::{PostBlend, PostEffect, View};

/// Times closer than this are the same time, so that 0.1 + 0.2 is not after the frame at 0.3.
pub(crate) const TIME_EPSILON: f64 = 1e-9;

/// Driven rates and the flash limiter are stepped on this grid of real time.
pub(crate) const STEPS_PER_SECOND: f64 = 240.0;

/// After this many time constants, what is left of a spring's swing is below the rounding of its numbers.
pub(crate) const SETTLED: f64 = 40.0;

/// Whether `when` has come by `now`.
pub(crate) fn reached(now: f64, when: f64) -> bool {
    now + TIME_EPSILON >= when
}

/// Limits to 0..1, with 0 for a NaN.
pub(crate) fn saturate(value: f64) -> f64 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

pub(crate) fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// From one range to another, held at the ends.
pub(crate) fn remap(value: f64, from: [f64; 2], to: [f64; 2]) -> f64 {
    lerp(to[0], to[1], saturate((value - from[0]) / (from[1] - from[0])))
}

pub(crate) fn smoothstep(share: f64) -> f64 {
    let share = saturate(share);
    share * share * (3.0 - 2.0 * share)
}

/// Above -180 and up to 180.
pub(crate) fn wrap_degrees(angle: f64) -> f64 {
    angle - 360.0 * ((angle - 180.0) / 360.0).ceil()
}

/// One step of easing toward `target`, which it does reach.
pub(crate) fn approach(value: &mut f64, target: f64, rate_times_dt: f64) {
    let left = (*value - target) / (1.0 + rate_times_dt);
    *value = if left.abs() < 1e-6 { target } else { target + left };
}
