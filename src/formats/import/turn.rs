//! A captured turn as a clip.

use super::content::{Content, linear};
use super::options::Question;
use super::reading::{Reading, TakeOutline};
use super::take::{self, Carrier, FURTHEST_TRAVEL, Frames, SMALLEST_TURN, Take};
use super::{footfalls, poses};
use crate::character::capture::{Capture, CapturedPose};
use crate::character::clip::{CLIP_FPS, Motion};
use crate::character::{Clip, ClipId, Rig, Stance};
use crate::curve::{Curve, tidy};
use crate::param::Choice;

/// The points of a take that the dialog draws.
const OUTLINE_POINTS: usize = 600;
/// The share of its angle after which a turn counts as over.
const SETTLED: f64 = 0.97;

/// What the designer asks for. Otherwise all of a take of one turn, or the first turn of a longer take.
fn choose_frames(take: &Take<'_>, carriers: &[Carrier], reading: &mut Reading) -> Result<Frames, String> {
    let (all, time) = (take.all_frames(), |frame: usize| tidy(frame as f64 * take.frame_time));
    let yaws = take::turning(carriers, &all).map_or(vec![0.0; take.frame_count], |turning| turning.1);
    let is_one_clip = |frames: &Frames| {
        take::travel(carriers, frames) <= FURTHEST_TRAVEL
            && Clip::LENGTH.allows(time(frames.end() - frames.start()))
    };
    let mut turns = take.turns(&yaws);
    let is_whole = turns.len() <= 1 && is_one_clip(&all);
    // A walk also turns corners.
    let around =
        |turn: &Frames| take.frame_at(time(*turn.start()) - 1.5)..=take.frame_at(time(*turn.end()) + 1.5);
    let stays = |turn: &Frames| {
        take::travel(carriers, turn) < FURTHEST_TRAVEL / 2.0
            && take::travel(carriers, &around(turn)) <= FURTHEST_TRAVEL
    };
    turns.retain(|turn| is_one_clip(turn) && stays(turn));
    let guess = turns.first().filter(|_| !is_whole).unwrap_or(&all);
    let stated = (reading.options.from, reading.options.to);
    // With one end stated, the other is the take's own.
    let frames = match stated {
        (None, None) => guess.clone(),
        (from, to) => {
            from.map_or(0, |time| take.frame_at(time))..=to.map_or(*all.end(), |time| take.frame_at(time))
        }
    };
    let outline = TakeOutline {
        yaws: all
            .clone()
            .step_by(take.frame_count.div_ceil(OUTLINE_POINTS))
            .chain([*all.end()])
            .map(|frame| [time(frame), yaws[frame]])
            .collect(),
        turns: turns
            .iter()
            .map(|turn| ([*turn.start(), *turn.end()].map(time), yaws[*turn.end()] - yaws[*turn.start()]))
            .collect(),
        range: [*frames.start(), *frames.end()].map(time),
    };
    if frames != all && stated == (None, None) {
        let others: Vec<String> =
            outline.turns.iter().skip(1).take(12).map(|turn| TakeOutline::describe(*turn)).collect();
        reading
            .assumed
            .push(format!("the range: {} (--from, --to)", TakeOutline::describe(outline.turns[0])));
        reading
            .left_out
            .extend((!others.is_empty()).then(|| format!("the other turns: {}", others.join("; "))));
    }
    reading.offer(Question::Range);
    reading.offer.take = Some(outline);
    if frames.start() >= frames.end() {
        return Err(format!(
            "the range holds no motion; give --from before --to, within the take's {:.2} s",
            time(*all.end())
        ));
    }
    Ok(frames)
}

/// Keys between the frames, and held to each end, add up to just the angle turned.
fn rotation(yaws: &[f64], frame_time: f64) -> Curve {
    let amounts: Vec<f64> = yaws.windows(2).map(|pair| (pair[1] - pair[0]) / frame_time / CLIP_FPS).collect();
    let middles =
        amounts.iter().enumerate().map(|(frame, amount)| ((frame as f64 + 0.5) * frame_time, *amount));
    let ends = [(0.0, amounts[0]), (amounts.len() as f64 * frame_time, amounts[amounts.len() - 1])];
    linear(middles.chain(ends))
}

/// With locks from its footfalls. `poses` are in the world, and `yaws` are the body's.
fn posed_clip(
    poses: &[CapturedPose],
    yaws: &[f64],
    frame_time: f64,
    reading: &mut Reading,
) -> Result<Clip, String> {
    let steps = [0, 1].map(|side| footfalls::steps(poses, side, frame_time));
    let turned_at =
        yaws.iter().position(|yaw| yaw / yaws[yaws.len() - 1] >= SETTLED).unwrap_or(0) as f64 * frame_time;
    let settled_at = steps.iter().flatten().map(|step| step[1]).fold(turned_at, f64::max);
    let curves =
        [footfalls::lock(&steps[0]), footfalls::lock(&steps[1]), footfalls::enable_transition(settled_at)];
    let clip = clip(rotation(yaws, frame_time), curves.map(Some), reading)?;
    for (side, steps) in ["left", "right"].into_iter().zip(&steps) {
        let times: Vec<String> =
            steps.iter().map(|[lift, land]| format!("from {lift:.2} to {land:.2} s")).collect();
        reading.assumed.push(format!(
            "the {side} foot steps {}",
            if times.is_empty() { "never".to_owned() } else { times.join(", and ") }
        ));
    }
    let stride = (1.0 / frame_time / Capture::FPS.max).ceil().max(1.0);
    let kept = poses.iter().zip(yaws).step_by(stride as usize).map(|(pose, yaw)| pose.turned(-yaw).rounded());
    let fps = Capture::FPS.limit((1e3 / frame_time / stride).round() / 1e3);
    Ok(Clip { animation: Some(Capture { fps, poses: kept.collect::<Vec<CapturedPose>>().into() }), ..clip })
}

/// From the yaw that is left to turn at each time.
pub(super) fn of_remaining_yaw(remaining: &Curve, reading: &mut Reading) -> Result<Clip, String> {
    let length = remaining.end().unwrap_or(0.0);
    check_length(length)?;
    let steps = (remaining.keys.len() - 1).max((length * CLIP_FPS).round() as usize).clamp(1, 10_000);
    let frame_time = length / steps as f64;
    let yaws: Vec<f64> = (0..=steps).map(|step| -remaining.value_at(step as f64 * frame_time)).collect();
    clip(rotation(&yaws, frame_time), [None, None, None], reading)
}

pub(super) fn read(take: &Take<'_>, reading: &mut Reading) -> Result<Content, String> {
    let first = usize::from(take.starts_with_a_jump());
    reading.left_out.extend((first > 0).then(|| "frame 0, which is a reference pose".to_owned()));
    let place = |node: usize, frame: usize| (take.place)(node, frame.max(first));
    let take = &Take { place: &place, moved: take.moved.clone(), ..*take };
    let carriers = take.carriers();
    let frames = choose_frames(take, &carriers, reading)?;
    let travel = take::travel(&carriers, &frames);
    if travel > FURTHEST_TRAVEL {
        return Err(format!(
            "this is a walk, not a turn in place: the body travels {travel:.1} times the height of its hips; choose a stretch in which it turns on the spot, with --from and --to"
        ));
    }
    check_length((frames.end() - frames.start()) as f64 * take.frame_time)?;
    let mut poses = take.skeleton.is_humanoid().then(|| poses::of(take, &frames)).flatten();
    let (source, yaws) = match (take::turning(&carriers, &frames), &mut poses) {
        (Some((carrier, yaws)), _) => (format!("{:?}", take.skeleton.nodes[carrier.node].name), yaws),
        (None, Some(poses))
            if let yaws = poses::yaws_from_feet(poses)
                && yaws[yaws.len() - 1].abs() > 2.0 * SMALLEST_TURN =>
        {
            poses.iter_mut().zip(&yaws).for_each(|(pose, yaw)| *pose = pose.turned(*yaw));
            ("its feet".to_owned(), yaws)
        }
        _ => {
            return Err(format!(
                "neither the root, the hips nor the feet turn by {SMALLEST_TURN}°; choose a turn in place. To see this model as the character, select Model in the outline"
            ));
        }
    };
    let clip = match poses {
        Some(poses) => posed_clip(&poses, &yaws, take.frame_time, reading)?,
        None => {
            reading.left_out.push("the poses, because no two legs were found among its bones".to_owned());
            clip(rotation(&yaws, take.frame_time), [None, None, None], reading)?
        }
    };
    reading.summary = format!(
        "{} turn of {:.1}° in {:.2} s, from {source}, as the clip {}",
        take.kind,
        clip.turned(),
        clip.length,
        clip.id.word()
    );
    Ok(Content { clip: Some(clip), ..Content::default() })
}

fn check_length(length: f64) -> Result<(), String> {
    if !Clip::LENGTH.allows(tidy(length)) {
        return Err(format!(
            "it lasts {length:.2} s, and a clip's length is {}; cut it to one turn",
            Clip::LENGTH.allowed()
        ));
    }
    Ok(())
}

/// `others` are the two locks and enable-transition. Those that are missing are fitted to the turn.
pub(super) fn clip(
    rotation: Curve,
    others: [Option<Curve>; 3],
    reading: &mut Reading,
) -> Result<Clip, String> {
    let length = rotation.end().unwrap_or(0.0);
    check_length(length)?;
    let angle = rotation.integral(0.0, length) * CLIP_FPS;
    if !(SMALLEST_TURN..=360.0).contains(&angle.abs()) {
        return Err(format!(
            "it ends {angle:.1}° from where it starts, and a turn is from {SMALLEST_TURN}° to 360°; cut it to one turn"
        ));
    }
    reading.offer(Question::Stance);
    reading.offer(Question::Rotate);
    let motion = match angle.abs() < Rig::built_in().turn.angle_180 {
        _ if reading.options.rotate => Motion::Rotate,
        true => Motion::Turn90,
        false => Motion::Turn180,
    };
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
    let last_key = usual.enable_transition().end().filter(|end| *end > 0.0).unwrap_or(usual.length);
    let scale = ((to - from).max(0.05) / (usual_to - usual_from))
        .min((length - from).max(0.05) / (last_key - usual_from));
    let missing = Clip::CURVES[1..].iter().zip(&others).filter(|(_, given)| given.is_none());
    let missing: Vec<String> = missing.map(|(param, _)| param.label.to_lowercase()).collect();
    if !missing.is_empty() {
        reading.assumed.push(format!(
            "these curves are the built-in clip's, stretched to this turn: {}",
            missing.join(", ")
        ));
    }
    for (curve, given) in clip.curves[1..].iter_mut().zip(others) {
        curve.rebuild(|keys| {
            keys.iter_mut().for_each(|key| key.time = tidy((from + (key.time - usual_from) * scale).max(0.0)))
        });
        *curve = given.unwrap_or(curve.clone());
    }
    if motion == Motion::Rotate {
        clip.curves[3] = usual.enable_transition().clone();
    }
    Ok(clip)
}
