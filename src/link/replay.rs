//! A game's recording as a scenario, and how well that replays it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::recording::{Entry, Moment, Recording, Segment};
use crate::analysis::screen::Screen;
use crate::curve::{Curve, Interp, Key};
use crate::math::{Channel, Offset, STEPS_PER_SECOND, TIME_EPSILON};
use crate::param::{Choice, MAX_SECONDS, Named};
use crate::player::Snapshot;
use crate::player::journal::CROSS_FADE;
use crate::preset::Preset;
use crate::preset::size::SizeCheck;
use crate::preset::timeline_data::{Camera, EventTrack, TimelineData};
use crate::preview::{Scenario, meters};
use crate::shake::action::PlayerSettings;
use crate::shake::cue::Repeat;
use crate::shake::{Action, Cue, ShakeHandle};
use crate::timeline::{Track, TrackKind};

/// A replay that is this close to the game counts as exact, in centimetres or degrees.
pub(crate) const EXACT: f64 = 0.001;
/// Of the camera's tracks, in centimetres and in degrees. A far viewpoint magnifies an angle.
const VIEW_TOLERANCES: [f64; 2] = [5e-5, 2e-6];
/// An input that is set more often than this gets a track in place of cues.
const MOST_SET_CUES: usize = 8;
/// Holds the cues that are not plays, so that they do not bury those.
const OTHER_CALLS: &str = "Other calls";

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    /// For the preset that it was asked for.
    pub timeline: TimelineData,
    /// The shakes that the game played last, with the same calls.
    pub played: Preset,
    /// The largest difference between `played` and what the game showed.
    pub difference: f64,
    /// Why it may differ.
    pub notes: BTreeSet<String>,
    /// When the game's picture moved the most.
    pub worst_time: f64,
    /// How many pixels each shake moved it then, the most first.
    pub worst_shakes: Vec<(String, f64)>,
}

impl Replay {
    /// The cue that started the largest shake of the worst moment.
    pub fn worst_cue(&self) -> Option<usize> {
        let (name, _) = self.worst_shakes.first()?;
        self.timeline.cues.iter().rposition(|cue| {
            cue.time <= self.worst_time && matches!(&cue.action, Action::Play(play) if play.shake == *name)
        })
    }
}

/// As a cue's time is rounded.
fn rounded(time: f64) -> f64 {
    (time * 1e9).round() / 1e9
}

/// Linear keys that pass every point within the tolerance.
fn thinned(points: &[(f64, f64)], tolerance: f64) -> Curve {
    let key = |&(time, value): &(f64, f64)| Key {
        interp: Interp::Linear,
        ..Key::new(time, (value * 1e7).round() / 1e7)
    };
    let (mut keys, mut slopes) = (Vec::from_iter(points.first().map(key)), f64::NEG_INFINITY..=f64::INFINITY);
    for pair in points.windows(2) {
        let slope =
            |from: &Key, shift: f64| -> f64 { (pair[1].1 + shift - from.value) / (pair[1].0 - from.time) };
        if keys.last().is_some_and(|from| !slopes.contains(&slope(from, 0.0))) {
            keys.push(key(&pair[0]));
            slopes = f64::NEG_INFINITY..=f64::INFINITY;
        }
        let Some(from) = keys.last() else { break };
        slopes = slopes.start().max(slope(from, -tolerance))..=slopes.end().min(slope(from, tolerance));
    }
    keys.extend(
        points
            .last()
            .map(key)
            .filter(|last| keys.len() > 1 || keys.iter().any(|first| first.value != last.value)),
    );
    Curve::new(keys)
}

fn track(name: &str, target: &str, kind: TrackKind, curves: impl IntoIterator<Item = Curve>) -> Track {
    let mut track = Track { target: target.to_owned(), ..Track::new(name, kind) };
    track.curves.iter_mut().zip(curves).for_each(|(place, curve)| *place = curve);
    track
}

/// Of several at one time, the last counts.
fn steps(points: &[(f64, f64)]) -> Curve {
    let last_of_each = points.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last);
    Curve::new(last_of_each.map(|&(time, value)| Key { interp: Interp::Constant, ..Key::new(time, value) }))
}

/// The entries of some segments, on the timeline's clock.
struct Take<'a> {
    first: &'a Segment,
    /// The game's time at the timeline's 0.
    zero: f64,
    /// The last one at each time.
    frames: Vec<(f64, &'a Moment)>,
    /// Each says whether it came after the last frame of its time.
    calls: Vec<(f64, &'a Action, bool)>,
    /// What the game used that cannot be recorded.
    inexact: BTreeSet<&'a str>,
    length: f64,
}

impl<'a> Take<'a> {
    fn new(segments: &'a [Arc<Segment>]) -> Option<Self> {
        let first = segments.first()?;
        let zero = ((first.time + TIME_EPSILON) * STEPS_PER_SECOND).floor() / STEPS_PER_SECOND;
        let mut take = Self {
            first,
            zero,
            frames: Vec::new(),
            calls: Vec::new(),
            inexact: BTreeSet::new(),
            length: 0.0,
        };
        let mut settled = 0;
        for (time, entry) in segments.iter().flat_map(|segment| &segment.entries) {
            let time = rounded(time - zero).max(0.0);
            take.length = time;
            match entry {
                Entry::Action(action) => take.calls.push((time, action, true)),
                Entry::Inexact(what) => _ = take.inexact.insert(what),
                Entry::Frame(moment) => {
                    take.calls[settled..].iter_mut().for_each(|call| call.2 = call.0 < time);
                    settled = take.calls.len();
                    take.frames.pop_if(|last| last.0 == time);
                    take.frames.push((time, moment));
                }
            }
        }
        // A call at a time that has no frame hides from none.
        for (time, _, is_after) in &mut take.calls {
            *is_after &= *time == rounded(first.time - zero).max(0.0)
                || take.frames.binary_search_by(|frame| frame.0.total_cmp(time)).is_ok();
        }
        (take.length > 0.0).then_some(take)
    }

    fn view_tracks(&self) -> [Track; 3] {
        let start = (rounded(self.first.time - self.zero).max(0.0), &self.first.view);
        let before =
            [start].into_iter().filter(|start| self.frames.first().is_none_or(|frame| frame.0 > start.0));
        let mut views: Vec<(f64, Offset)> = Vec::new();
        for (time, view) in before.chain(self.frames.iter().map(|(time, moment)| (*time, &moment.view))) {
            let mut channels = view.channels();
            for (channel, last) in [Channel::Yaw, Channel::Roll]
                .into_iter()
                .filter_map(|channel| Some((channel, views.last()?.1[channel])))
            {
                channels[channel] += 360.0 * ((last - channels[channel]) / 360.0).round();
            }
            views.push((time, channels));
        }
        let [x, y, z, pitch, yaw, roll, fov] = Channel::ALL.map(|channel| {
            thinned(
                &views
                    .iter()
                    .map(|(time, view)| (*time, Camera::param(channel).limit(view[channel])))
                    .collect::<Vec<(f64, f64)>>(),
                VIEW_TOLERANCES[usize::from(!matches!(channel, Channel::X | Channel::Y | Channel::Z))],
            )
        });
        [
            track("Camera location", "camera.location", TrackKind::Vector, [x, y, z]),
            track("Camera rotation", "camera.rotation", TrackKind::Vector, [pitch, yaw, roll]),
            track("Camera FOV", "camera.fov", TrackKind::Float, [fov]),
        ]
    }

    /// Without the sets that change nothing, and the calls that name what the preset lacks.
    fn cues(&self, preset: &Preset, notes: &mut BTreeSet<String>) -> Vec<Cue> {
        let [shakes, inputs, modifiers, mut sources] =
            [Named::Shake, Named::Input, Named::Modifier, Named::Source]
                .map(|kind| HashSet::<&str>::from_iter(preset.names(kind)));
        sources.extend(self.first.snapshot.sources().chain([""]));
        let (mut cues, mut last_set) = (Vec::<Cue>::new(), BTreeMap::<(&str, &str), &Action>::new());
        let longest_glide =
            preset.inputs.iter().map(crate::shake::input::Input::settling_time).fold(0.0, f64::max);
        let mut glides_until = 0.0;
        for &(time, action, after_frame) in &self.calls {
            if let Action::RemoveSource(name) = action {
                last_set.remove(&("move_source", name));
            }
            if let Some(subject) = setting_of(action) {
                let (is_new, is_input) = (
                    last_set.insert((action.word(), subject), action) != Some(action),
                    matches!(action, Action::Set(_)),
                );
                glides_until = if is_new && is_input { time + longest_glide } else { glides_until };
                // During a glide, each set ends a step in the sum of a driven rate.
                if !is_new && (!is_input || time >= glides_until) {
                    continue;
                }
            }
            if let Action::MoveSource(source) = action {
                sources.insert(&source.name);
            }
            let mut action = action.clone();
            let is_known = match action.subject_mut() {
                Some((Named::Shake, name)) => shakes.contains(name.as_str()),
                Some((Named::Input, name)) => inputs.contains(name.as_str()),
                Some((Named::Modifier, name)) => modifiers.contains(name.as_str()),
                _ => true,
            } && match &action {
                Action::Play(play) => {
                    sources.contains(&*play.source) && play.inputs.iter().all(|own| inputs.contains(&*own.0))
                }
                // It gets a track.
                Action::TimeDilation(_) => false,
                _ => true,
            };
            if is_known && action.needs().is_none_or(|word| preset.has_modifier(word)) {
                let is_other = action.index() >= Action::AUTHORED || matches!(action, Action::Set(_));
                let (seed, track) = (
                    action.seed_mut().and_then(Option::take).unwrap_or(0),
                    if is_other { OTHER_CALLS } else { "" }.to_owned(),
                );
                cues.push(Cue {
                    seed: seed as u32,
                    round: (seed >> 32) as u32,
                    after_frame,
                    track,
                    ..Cue::new(time, action)
                });
            } else if matches!(action, Action::Play(_)) {
                notes.insert("Plays that name something which the project lacks are left out.".to_owned());
            }
        }
        forget_unused_ids(&mut cues);
        cues
    }

    fn timeline(&self, preset: &Preset, notes: &mut BTreeSet<String>) -> TimelineData {
        let (mut cues, mut tracks) = (self.cues(preset, notes), Vec::from(self.view_tracks()));
        tracks.extend(set_tracks(&mut cues));
        join_bursts(&mut cues);
        notes.extend(
            self.inexact.iter().map(|what| format!("The game used {what}, which cannot be recorded.")),
        );
        let at_start = self.first.snapshot.settings.iter().map(|action| (0.0, action));
        let all = at_start.chain(self.calls.iter().map(|call| (call.0, call.1)));
        let set = all.filter_map(|(time, action)| {
            if let Action::TimeDilation(dilation) = action { Some((time, *dilation)) } else { None }
        });
        let dilations: Vec<(f64, f64)> = [(0.0, 1.0)].into_iter().chain(set).collect();
        if dilations.iter().any(|key| key.1 != 1.0) {
            tracks.push(track("Time dilation", "time_dilation", TrackKind::Float, [steps(&dilations)]));
        }
        // What is as usual is left out, so that the preview's own settings still count.
        let mut start =
            Snapshot { lead: rounded(self.first.time - self.zero).max(0.0), ..self.first.snapshot.clone() };
        start.settings.retain(|action| match action {
            Action::Settings(PlayerSettings {
                intensity: 1.0,
                flash: 1.0,
                rumble: 1.0,
                split_screen: false,
            })
            | Action::Seed(0)
            | Action::TimeDilation(_) => false,
            Action::GroupSetting(setting) => setting.intensity != 1.0,
            _ => true,
        });
        let event_tracks = cues
            .iter()
            .any(|cue| !cue.track.is_empty())
            .then(|| EventTrack { name: OTHER_CALLS.to_owned(), ..EventTrack::default() });
        TimelineData {
            length: Some(self.length),
            tracks,
            event_tracks: event_tracks.into_iter().collect(),
            cues: cues.into(),
            start: Some(start.into()),
        }
    }
}

/// The name of what an action sets, if doing that twice is the same as doing it once.
fn setting_of(action: &Action) -> Option<&str> {
    match action {
        Action::Set(set) => Some(&set.input),
        Action::MoveSource(source) => Some(&source.name),
        Action::GroupSetting(setting) => Some(&setting.group),
        Action::Settings(_) => Some(""),
        _ => None,
    }
}

fn forget_unused_ids(cues: &mut [Cue]) {
    let used = cues.iter().filter_map(|cue| match &cue.action {
        Action::StopPlay(change) | Action::PlayScale(change) | Action::PlayInput(change) => Some(change.play),
        _ => None,
    });
    let used: HashSet<ShakeHandle> = used.collect();
    for cue in cues {
        if let Action::Play(play) = &mut cue.action
            && !used.contains(&play.id)
        {
            play.id = ShakeHandle::ENDED;
        }
    }
}

/// Plays that come at a steady rate, with the seeds of a cue's repeats, become that one cue.
fn join_bursts(cues: &mut Vec<Cue>) {
    let (mut joined, mut bursts) = (Vec::<Cue>::new(), BTreeMap::<u32, usize>::new());
    for cue in cues.drain(..) {
        let is_play = matches!(cue.action, Action::Play(_));
        if let Some(first) = bursts.get(&cue.seed).filter(|_| is_play).map(|index| &mut joined[*index]) {
            let (count, interval) = (first.count(), (cue.time - first.time) / f64::from(first.count()));
            let is_next = (&first.action, first.after_frame, first.round.wrapping_add(count))
                == (&cue.action, cue.after_frame, cue.round);
            let is_steady = first.repeat.is_none_or(|repeat| (repeat.interval - interval).abs() < 2e-9);
            if is_next
                && is_steady
                && Repeat::INTERVAL.allows(interval)
                && Repeat::COUNT.allows(f64::from(count + 1))
            {
                first.repeat = Some(Repeat { count: count + 1, interval: (interval * 1e12).round() / 1e12 });
                continue;
            }
        }
        bursts.extend(is_play.then_some((cue.seed, joined.len())));
        joined.push(cue);
    }
    *cues = joined;
}

/// Moves the sets of busy inputs out of the cues. A key comes before the cues of its moment, so a set that the game
/// made after a play in the same moment stays a cue.
fn set_tracks(cues: &mut Vec<Cue>) -> Vec<Track> {
    let (mut counts, mut keys) =
        (BTreeMap::<String, usize>::new(), BTreeMap::<String, Vec<(f64, f64)>>::new());
    for cue in cues.iter() {
        if let Action::Set(set) = &cue.action {
            *counts.entry(set.input.clone()).or_default() += 1;
        }
    }
    let mut played_at = f64::NEG_INFINITY;
    cues.retain(|cue| match &cue.action {
        Action::Set(set) if cue.after_frame && cue.time > played_at && counts[&set.input] > MOST_SET_CUES => {
            keys.entry(set.input.clone()).or_default().push((cue.time, set.value));
            false
        }
        action => {
            played_at =
                if cue.after_frame && matches!(action, Action::Play(_)) { cue.time } else { played_at };
            true
        }
    });
    keys.iter()
        .map(|(name, keys)| {
            track(&format!("Input {name}"), &format!("set.{name}"), TrackKind::Float, [steps(keys)])
        })
        .collect()
}

fn replay_of(segments: &[Arc<Segment>], last: &Preset, preset: &Preset) -> Result<Replay, String> {
    let (take, mut notes) =
        (Take::new(segments).ok_or("the game has not run yet")?, BTreeSet::<String>::new());
    let checked = |preset: &Preset, timeline: TimelineData| -> Result<Preset, String> {
        let mut preset = Preset { timeline: Some(timeline), ..preset.clone() };
        preset
            .check_with_keys()
            .and_then(|()| SizeCheck::default().check(&mut preset))
            .map_err(|error| error.problem)?;
        Ok(preset)
    };
    let timeline = checked(preset, take.timeline(preset, &mut notes))?.timeline.unwrap_or_default();
    let played = checked(last, take.timeline(last, &mut notes))?;
    let changed_at = segments.iter().rev().find_map(|segment| segment.changed_at);
    if changed_at.is_some_and(|time| time > take.first.time) {
        notes.insert(
            "The shakes were edited during this time, and the replay has the last version. For an exact one, keep only the time since your last edit.".to_owned(),
        );
    }
    // The view may still be fading from the shakes before.
    let compared_from =
        changed_at.filter(|time| *time <= take.first.time).map_or(0.0, |time| time - take.zero + CROSS_FADE);
    let usual = Screen { size: [1920, 1080], fov: played.fov(), distance: Screen::DISTANCE.default };
    let screen = played.flat().map_or(usual, |flat| Screen::of_flat(flat, played.fov()));
    let (mut scenario, mut difference, mut worst) = (Scenario::new(&played), 0.0_f64, (0.0, 0.0));
    scenario.stop_keeping_checkpoints();
    for (time, moment) in take.frames.iter().filter(|frame| frame.0 >= compared_from) {
        let (offset, size) = (scenario.offset_at(*time), screen.largest_movement(&moment.offset));
        let turn = offset.rotation().to_quat().inverse() * moment.offset.rotation().to_quat();
        let degrees = 2.0 * turn.xyz().length().atan2(turn.w.abs()).to_degrees();
        let fov = (offset[Channel::Fov] - moment.offset[Channel::Fov]).abs();
        difference =
            difference.max(offset.location().distance(moment.offset.location())).max(degrees).max(fov);
        worst = if size > worst.1 { (*time, size) } else { worst };
    }
    scenario.frame_at(worst.0);
    let sizes = meters::offsets_by_shake(scenario.camera())
        .into_iter()
        .map(|(name, offset)| (name, screen.largest_movement(&offset)));
    let mut worst_shakes: Vec<(String, f64)> = sizes.filter(|size| size.1 >= 0.05).collect();
    worst_shakes.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(Replay { timeline, played, difference, notes, worst_time: worst.0, worst_shakes })
}

impl Recording {
    /// The last `seconds`, for `preset`. If a preset cannot hold that much, it is less.
    pub fn replay(&self, seconds: f64, preset: &Preset) -> Result<Replay, String> {
        let mut segments = &self.last(seconds.min(MAX_SECONDS - 10.0))[..];
        let mut too_much: Option<String> = None;
        loop {
            match replay_of(segments, self.played.as_deref().unwrap_or(preset), preset) {
                Ok(mut replay) => {
                    replay
                        .notes
                        .extend(too_much.map(|problem| format!("Only the end is kept, because {problem}.")));
                    return Ok(replay);
                }
                Err(problem) if segments.len() < 2 => return Err(too_much.unwrap_or(problem)),
                Err(problem) => {
                    (too_much, segments) = (too_much.or(Some(problem)), &segments[segments.len() / 2..])
                }
            }
        }
    }
}
