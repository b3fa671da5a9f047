//! A captured turn as a clip.

use glam::{DQuat, DVec3, Vec3Swizzles as _};

use super::content::{Content, linear};
use super::options::{Question, Reading};
use crate::character::clip::{CLIP_FPS, Motion};
use crate::character::{Clip, ClipId, Rig, Stance};
use crate::curve::{Curve, tidy};
use crate::math::wrap_degrees;
use crate::param::Choice;

/// The root, and what lies between it and the hips.
pub(super) const JOINTS_TRIED: usize = 3;
const SMALLEST_TURN: f64 = 15.0;
/// In heights of the hips. Turning in place sways by a fraction of that.
const FURTHEST_TRAVEL: f64 = 0.8;

/// Its place and rotation in a Y-up world, at each frame.
#[derive(Debug)]
pub(super) struct Joint {
    pub name: String,
    pub frames: Vec<(DVec3, DQuat)>,
}

impl Joint {
    /// How far it has turned to the right since the first frame.
    fn yaws(&self) -> Vec<f64> {
        let twists = self
            .frames
            .iter()
            .map(|frame| frame.1 * self.frames[0].1.inverse())
            .map(|turn| -2.0 * turn.y.atan2(turn.w).to_degrees());
        let unwrapped = twists.scan(0.0, |yaw: &mut f64, twist| {
            *yaw += wrap_degrees(twist - *yaw);
            Some(*yaw)
        });
        unwrapped.collect()
    }
}

/// `joints` go from the root down.
pub(super) fn read(
    kind: &str,
    joints: Vec<Joint>,
    frame_time: f64,
    reading: &mut Reading<'_>,
) -> Result<Content, String> {
    let height =
        joints.iter().filter_map(|joint| joint.frames.first()).map(|frame| frame.0.y).fold(0.0, f64::max);
    let travel = joints
        .iter()
        .flat_map(|joint| joint.frames.iter().map(|frame| (frame.0 - joint.frames[0].0).xz().length()))
        .fold(0.0, f64::max);
    if height > 0.0 && travel > FURTHEST_TRAVEL * height {
        return Err(format!(
            "this is a walk, not a turn in place: the body travels {:.1} times the height of its hips; cut out a stretch in which it turns on the spot",
            travel / height
        ));
    }
    let turning = joints
        .iter()
        .map(|joint| (joint, joint.yaws()))
        .find(|(_, yaws)| yaws.iter().any(|yaw| yaw.abs() > SMALLEST_TURN));
    let (joint, yaws) = turning.ok_or_else(|| {
        format!("neither the root nor the hips turn by {SMALLEST_TURN}°; import a turn in place, with Y up")
    })?;
    let amounts: Vec<f64> = yaws.windows(2).map(|pair| (pair[1] - pair[0]) / frame_time / CLIP_FPS).collect();
    // Keys between the frames, and held to each end, add up to just the angle turned.
    let middles =
        amounts.iter().enumerate().map(|(frame, amount)| ((frame as f64 + 0.5) * frame_time, *amount));
    let ends = [(0.0, amounts[0]), (amounts.len() as f64 * frame_time, amounts[amounts.len() - 1])];
    let clip = clip(linear(middles.chain(ends)), [None, None, None], reading)?;
    reading.summary = format!(
        "{kind} turn of {:.1}° in {:.2} s, from {:?}, as the clip {}",
        clip.turned(),
        clip.length,
        joint.name,
        clip.id.word()
    );
    reading.left_out.push("the poses, and any travel of the root".to_owned());
    Ok(Content { clip: Some(clip), ..Content::default() })
}

/// `others` are the two locks and enable-transition. Those that are missing are fitted to the turn.
pub(super) fn clip(
    rotation: Curve,
    others: [Option<Curve>; 3],
    reading: &mut Reading<'_>,
) -> Result<Clip, String> {
    let length = rotation.end().unwrap_or(0.0);
    if !Clip::LENGTH.allows(length) {
        return Err(format!(
            "it lasts {length:.2} s, and a clip's length is {}; cut it to one turn",
            Clip::LENGTH.allowed()
        ));
    }
    let angle = rotation.integral(0.0, length) * CLIP_FPS;
    if !(SMALLEST_TURN..=360.0).contains(&angle.abs()) {
        return Err(format!(
            "it ends {angle:.1}° from where it starts, and a turn is from {SMALLEST_TURN}° to 360°; cut it to one turn"
        ));
    }
    reading.offer(Question::Stance);
    let motion = if angle.abs() < Rig::built_in().turn.angle_180 { Motion::Turn90 } else { Motion::Turn180 };
    let usual = Rig::built_in().clip(ClipId::toward(
        angle,
        motion,
        if reading.options.crouching { Stance::Crouching } else { Stance::Standing },
    ));
    let mut clip = Clip { angle: (angle * 100.0).round() / 100.0, length, ..usual.clone() };
    clip.curves[0] = rotation;
    let time_of = |clip: &Clip, share: f64| -> f64 {
        let mut turned = 0.0;
        let frames = (1..=(clip.length * 60.0) as u32).map(|frame| f64::from(frame) / 60.0);
        frames
            .into_iter()
            .find(|time| {
                turned += clip.turned_between(time - 1.0 / 60.0, *time);
                turned / clip.angle >= share
            })
            .unwrap_or(clip.length)
    };
    let ([from, to], [usual_from, usual_to]) =
        ([0.03, 0.97].map(|share| time_of(&clip, share)), [0.03, 0.97].map(|share| time_of(usual, share)));
    let last_key = usual.enable_transition().end().unwrap_or(usual.length);
    let scale = ((to - from).max(0.05) / (usual_to - usual_from))
        .min((length - from).max(0.05) / (last_key - usual_from));
    if others.iter().any(Option::is_none) {
        reading.assumed.push(
            "the foot locks and enable-transition are the built-in clip's, stretched to this turn".to_owned(),
        );
    }
    for (curve, given) in clip.curves[1..].iter_mut().zip(others) {
        curve.rebuild(|keys| {
            keys.iter_mut().for_each(|key| key.time = tidy((from + (key.time - usual_from) * scale).max(0.0)))
        });
        *curve = given.unwrap_or(curve.clone());
    }
    Ok(clip)
}
