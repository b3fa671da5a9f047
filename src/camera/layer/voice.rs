use super::spring::Motion;
use super::{Layer, Sample, Signal};
use crate::camera::envelope::Run;
use crate::camera::{Frame, Space};
use crate::math::{Offset, PostEffect, lerp, random, saturate};

const MIN_CROSS_FADE: f64 = 0.05;

/// Replays that can be fading into one another at once. Beyond that, the oldest is dropped.
const MAX_REPLAYS: usize = 16;

/// One playing of a layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Voice {
    pub run: Run,
    /// The times of the latest restarts, oldest first.
    replays: [f64; MAX_REPLAYS],
    replay_count: usize,
    /// How a spring was moving when the last blow came.
    carried: Motion,
}

impl Voice {
    pub fn new(played_at: f64) -> Self {
        Self {
            run: Run::new(played_at),
            replays: [0.0; MAX_REPLAYS],
            replay_count: 0,
            carried: Motion::default(),
        }
    }

    pub fn restart(&mut self, layer: &Layer, now: f64) {
        if !self.run.is_running(&layer.envelope, now) {
            return *self = Self::new(now);
        }
        if let Signal::Spring(spring) = &layer.signal {
            self.carried = spring.motion(self.carried, self.since_last_play(layer, now));
        }
        if self.replay_count == MAX_REPLAYS {
            self.replays.rotate_left(1);
            self.replay_count -= 1;
        }
        self.replays[self.replay_count] = now;
        self.replay_count += 1;
        self.run.restart(&layer.envelope, now);
    }

    fn since_last_play(&self, layer: &Layer, now: f64) -> f64 {
        (now - self.replays[..self.replay_count].last().copied().unwrap_or(self.run.start(&layer.envelope)))
            .max(0.0)
    }

    /// The signal before its envelope. `play_seed` belongs to the whole shake.
    pub fn sample(&self, layer: &Layer, now: f64, play_seed: u64) -> Sample {
        let seed = random::mix(play_seed, layer.seed.into());
        let age = (now - self.run.start(&layer.envelope)).max(0.0);
        match &layer.signal {
            Signal::Oscillator(oscillator) => oscillator.sample(age, seed).into(),
            Signal::Custom(custom) => custom.sample(age, seed).into(),
            Signal::Spring(spring) => spring
                .peak
                .scaled(spring.motion(self.carried, self.since_last_play(layer, now)).position)
                .into(),
            Signal::Curves(curves) => {
                let fade = layer.envelope.blend_in.max(MIN_CROSS_FADE);
                let replays = &self.replays[..self.replay_count];
                let (whole, fading) = replays.split_at(replays.partition_point(|at| now - at >= fade));
                let under = curves.sample(whole.last().map_or(age, |at| now - at), seed);
                fading.iter().fold(under, |under, at| {
                    cross_fade(&under, &curves.sample(now - at, seed), (now - at) / fade)
                })
            }
        }
    }
}

fn cross_fade(from: &Sample, to: &Sample, share: f64) -> Sample {
    Sample {
        offset: Offset::from_fn(|channel| lerp(from.offset[channel], to.offset[channel], share)),
        flash: lerp(from.flash, to.flash, share),
        vignette: lerp(from.vignette, to.vignette, share),
    }
}

impl Layer {
    /// `weight` is the envelope's and the modifier's; `scale` is the play's and the source's.
    pub(crate) fn apply(&self, sample: &Sample, weight: f64, scale: f64, space: Space, frame: &mut Frame) {
        let strength = if self.ignore_scale || self.absolute { weight } else { weight * scale };
        if self.absolute {
            frame.view.blend_to(&sample.offset, saturate(weight));
        } else {
            let space = if self.ignore_space { Space::Camera } else { space };
            space.apply(sample.offset.scaled(strength), &mut frame.view);
        }
        frame.blend(PostEffect::Flash(self.flash_color), (self.flash + sample.flash) * strength.abs());
        frame.blend(PostEffect::Vignette, (self.vignette + sample.vignette) * strength.abs());
    }
}
