//! Rotations, views, noise and seeded random numbers.

mod channel;
pub(crate) mod noise;
pub(crate) mod random;
mod rotator;
mod view;

pub use channel::{Channel, Channels, Offset};
pub use rotator::Rotator;
pub use view::{PostBlend, PostEffect, View};

/// Times closer than this are the same time, so that 0.1 + 0.2 is not after the frame at 0.3.
pub(crate) const TIME_EPSILON: f64 = 1e-9;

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
