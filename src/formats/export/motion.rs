//! The camera's offset at each frame, and how far an engine strays from the preview between frames.

use super::Host;
use crate::formats::bake::frame_times;
use crate::math::{Channel, Offset, Rotator, View, lerp, wrap_degrees};
use crate::preset::Preset;
use crate::preset::export_target::ExportTarget;
use crate::preset::staging::Camera;
use crate::preview::Scenario;

const MAX_FRAMES: f64 = 250_000.0;
/// Where the error is measured within each frame.
const PROBES: [f64; 4] = [0.2, 0.45, 0.7, 0.95];

/// How a format's reader fills in between frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Between {
    Linear,
    Slerp,
    Hermite,
}

#[derive(Debug)]
pub(super) struct Motion {
    pub fps: f64,
    pub rest_fov: f64,
    /// Angles are free of jumps.
    pub frames: Vec<Offset>,
    pub error: Offset,
    pub has_blends: bool,
    /// It is one lap of a shake that repeats.
    pub loops: bool,
    between: Between,
}

pub(super) fn widen_error(error: &mut Offset, actual: &Offset, wanted: &Offset) {
    for channel in Channel::ALL {
        let difference = actual[channel] - wanted[channel];
        error[channel] = error[channel]
            .max(if channel.is_rotation() { wrap_degrees(difference) } else { difference }.abs());
    }
}

pub(super) fn describe_error(error: &Offset) -> String {
    let most = |channels: &[f64]| -> f64 { channels.iter().copied().fold(0.0, f64::max) };
    format!(
        "{:.3} cm, {:.3}° of rotation, {:.3}° of FOV",
        most(&error.0[..3]),
        most(&error.0[3..6]),
        error[Channel::Fov]
    )
}

/// The start and the length of the first lap at full strength, of a preset that is just one repeating shake.
fn one_lap(preset: &Preset) -> Option<[f64; 2]> {
    let shake =
        *preset.played_shakes().first().filter(|shake| *preset.staging() == Preset::alone(Some(shake)))?;
    let (period, rise) = (
        shake.loop_period()?,
        shake.layers.iter().map(|layer| layer.envelope.delay + layer.envelope.blend_in).fold(0.0, f64::max),
    );
    Some([(rise / period).ceil() * period, period])
}

impl Motion {
    pub fn sample(
        preset: &Preset,
        target: &ExportTarget,
        between: Between,
        host: &mut dyn Host,
    ) -> Result<Self, String> {
        let mut scenario = Scenario::new(preset);
        let lap = one_lap(preset);
        let [skipped, length] = lap.unwrap_or([0.0, scenario.length()]);
        // A lap must be a whole number of frames.
        let fps = lap.map_or(target.fps, |_| (length * target.fps).round().max(1.0) / length);
        if length * fps > MAX_FRAMES {
            return Err(format!(
                "{length} s at {fps} fps is over {MAX_FRAMES} frames; lower the frame rate, or export one shake"
            ));
        }
        let (start, mut has_blends) = (scenario.frame_at(0.0).unshaken, false);
        let mut offset_at = |time: f64| -> Offset {
            let frame = scenario.frame_at(skipped + time);
            has_blends |= !frame.blends.is_empty();
            frame.view.offset_from(if target.include_camera { &start } else { &frame.unshaken })
        };
        let mut frames: Vec<Offset> = Vec::new();
        for time in frame_times(fps, length) {
            host.progress(0.2 * time / length.max(1e-9))?;
            frames.push(offset_at(time).unwrapped(frames.last().unwrap_or(&Offset::ZERO)));
        }
        // A clip that stopped a moment short of rest would leave the camera askew.
        let is_cut_short =
            (frames.len() - 1) as f64 / fps < length - 1e-6 && frames.last() != Some(&Offset::ZERO);
        frames.extend(
            Some(offset_at(frames.len() as f64 / fps)).filter(|next| is_cut_short && *next == Offset::ZERO),
        );
        let loops = lap.is_some();
        let mut motion =
            Self { fps, rest_fov: start.fov, frames, error: Offset::ZERO, has_blends: false, loops, between };
        for frame in 0..motion.frames.len() - 1 {
            host.progress(0.2 + 0.8 * frame as f64 / motion.frames.len() as f64)?;
            for time in PROBES.map(|share| (frame as f64 + share) / fps) {
                let played = motion.offset_at(time);
                widen_error(&mut motion.error, &played, &offset_at(time));
            }
        }
        Ok(Self { has_blends, ..motion })
    }

    pub fn seconds(&self) -> f64 {
        self.time_of(self.frames.len() - 1)
    }

    pub fn time_of(&self, frame: usize) -> f64 {
        frame as f64 / self.fps
    }

    /// Of a camera that rests at the origin.
    pub fn view(&self, offset: &Offset) -> View {
        View { fov: Camera::FOV.limit(self.rest_fov + offset[Channel::Fov]), ..View::from_channels(offset) }
    }

    /// In Y-up metres, with each quaternion in the hemisphere of the last.
    pub fn y_up(&self) -> impl Iterator<Item = (glam::Vec3, glam::Quat, View)> {
        self.frames.iter().scan(glam::Quat::IDENTITY, |last, offset| {
            let view = self.view(offset);
            let (translation, rotation) = view.to_y_up();
            *last = if rotation.dot(*last) < 0.0 { -rotation } else { rotation };
            Some((translation, *last, view))
        })
    }

    /// The slope at a frame of any value that the offset gives, by the frames beside it.
    pub fn slope(&self, frame: usize, value: impl Fn(&Offset) -> f64) -> f64 {
        let (before, after) = (frame.saturating_sub(1), (frame + 1).min(self.frames.len() - 1));
        (value(&self.frames[after]) - value(&self.frames[before])) * self.fps / (after - before).max(1) as f64
    }

    /// As the format's reader plays it.
    pub fn offset_at(&self, time: f64) -> Offset {
        let last = self.frames.len() - 1;
        let (frame, share) = (((time * self.fps) as usize).min(last), (time * self.fps).fract());
        let (from, to) = (&self.frames[frame], &self.frames[(frame + 1).min(last)]);
        let straight = Offset::from_fn(|channel| lerp(from[channel], to[channel], share));
        match self.between {
            Between::Linear => straight,
            Between::Slerp => {
                let rotation = from.rotation().to_quat().slerp(to.rotation().to_quat(), share);
                Offset::new(straight.location(), Rotator::from_quat(rotation), straight[Channel::Fov])
            }
            Between::Hermite => Offset::from_fn(|channel| {
                let bulge = |frame: usize| -> f64 {
                    self.slope(frame, |offset| offset[channel]) / self.fps - (to[channel] - from[channel])
                };
                straight[channel]
                    + share
                        * (1.0 - share)
                        * ((1.0 - share) * bulge(frame) - share * bulge((frame + 1).min(last)))
            }),
        }
    }
}
