//! A preset at any time: the one evaluator behind the editor, `bake` and `render`.

mod dilation;
mod history;
mod performance;
mod reuse;
#[cfg(all(test, feature = "editor"))]
mod tests;

#[cfg(feature = "editor")]
pub(crate) use history::Turn;
pub(crate) use performance::{Performance, Script};

use std::sync::Arc;

use crate::camera::instance::ENDLESS_SECONDS;
use crate::camera::{Action, CameraManager, Cue, Frame, Play, Shake};
use crate::curve::Curve;
use crate::math::{Offset, PostEffect, View, reached};
use crate::param::{MAX_SECONDS, Param, Shared};
use crate::preset::Preset;
use crate::preset::staging::Staging;
use crate::preset::target::Driven;
use crate::timeline::Timeline;

/// Cues and changes of dilation between checkpoints. A seek replays no more than this.
const STEPS_PER_CHECKPOINT: usize = 32;

/// At this many, every other one goes, so that memory stays bounded.
const MAX_CHECKPOINTS: usize = 400;

/// A preset's whole timeline, to be viewed at any time and in any order.
///
/// It drives a [`CameraManager`] as a game would, with each cue at its exact time.
#[derive(Clone, Debug)]
pub struct Scenario {
    camera: Offset,
    /// Each event is an index into `cues`, and a seed.
    timeline: Arc<Timeline<(usize, u64)>>,
    cues: Shared<Vec<Cue>>,
    drivers: Vec<Driver>,
    dilation: Option<Curve>,
    pub(crate) performance: Performance,
    on_footfall: Option<Action>,
    source_names: Vec<String>,
    modifier_names: Vec<String>,
    state: State,
    /// In time order; the first is the start.
    checkpoints: Shared<Vec<State>>,
    /// Shakes that have been edited since checkpoints were made, and how long before a time a replay must therefore start.
    redefined: Vec<Arc<Shake>>,
    horizon: f64,
    checkpoint_spacing: usize,
    length: f64,
}

#[derive(Clone, Debug)]
struct Driver {
    driven: Driven,
    param: Param,
    curve: Curve,
}

#[derive(Clone, Debug)]
struct State {
    manager: CameraManager,
    next_event: usize,
    next_footfall: usize,
    next_dilation: f64,
    steps: usize,
}

impl Scenario {
    /// The preset as the editor's Scenario scope shows it.
    pub fn new(preset: &Preset) -> Self {
        Self::with_camera(preset, preset.camera())
    }

    /// Through a camera from [`Preset::camera`] that has not been updated yet, but may have been given a
    /// seed, an intensity or more modifiers.
    pub fn with_camera(preset: &Preset, camera: CameraManager) -> Self {
        let staging = preset.staging();
        Self::staged(preset, &staging, camera, Performance::new(Script::of(preset, &staging)))
    }

    /// With another timeline than the preset's own.
    pub(crate) fn staged(
        preset: &Preset,
        staging: &Staging,
        manager: CameraManager,
        performance: Performance,
    ) -> Self {
        let rig = preset.rig();
        let targets = preset.targets();
        let mut drivers: Vec<Driver> = Vec::new();
        for track in staging.tracks.iter().filter(|track| !track.muted) {
            let parts =
                targets.iter().filter(|target| target.path == track.target).flat_map(|target| &target.parts);
            drivers.extend(parts.zip(track.curves()).map(|(&(driven, param), curve)| Driver {
                driven,
                param,
                curve: curve.clone(),
            }));
        }
        let dilation = drivers
            .iter()
            .rfind(|driver| driver.driven == Driven::TimeDilation)
            .map(|driver| driver.curve.clone());
        let events = staging.firings().map(|(time, cue, seed)| (time, (cue, seed)));
        let state = State {
            next_event: 0,
            next_footfall: 0,
            next_dilation: if dilation.is_some() { 0.0 } else { f64::INFINITY },
            steps: 0,
            manager,
        };
        let mut scenario = Self {
            camera: preset.camera.channels(),
            timeline: Arc::new(Timeline::new(staging.tracks.clone(), events.collect(), staging.length)),
            cues: staging.cues.clone(),
            redefined: Vec::new(),
            horizon: 0.0,
            drivers,
            dilation,
            performance,
            on_footfall: (!rig.footfall_shake.is_empty())
                .then(|| Action::Play(Play::new(&rig.footfall_shake).scale(rig.footfall_scale))),
            source_names: preset.sources.iter().map(|source| source.name.clone()).collect(),
            modifier_names: preset.stack.iter().map(|modifier| modifier.settings.name.clone()).collect(),
            checkpoints: vec![state.clone()].into(),
            checkpoint_spacing: STEPS_PER_CHECKPOINT,
            state,
            length: 0.0,
        };
        scenario.length = staging.length.unwrap_or_else(|| scenario.time_of_rest());
        scenario
    }

    /// In seconds: as the preset states it, or until the last key and the end of all that the cues start.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The view at `time`, in real seconds from 0 to two hours. Cues at exactly that time have fired.
    pub fn frame_at(&mut self, time: f64) -> &Frame {
        let time = if time > 0.0 { time.min(2.0 * MAX_SECONDS) } else { 0.0 };
        self.seek(time);
        let (view, blends) = self.drive(time);
        self.state.manager.evaluate(view, blends)
    }

    /// For one pass from start to end, which then takes no more memory as it goes.
    pub(crate) fn stop_keeping_checkpoints(&mut self) {
        self.checkpoint_spacing = usize::MAX / 2;
    }

    /// How far the view is from the unshaken one.
    pub(crate) fn offset_at(&mut self, time: f64) -> Offset {
        let frame = self.frame_at(time);
        frame.view.offset_from(&frame.unshaken)
    }

    /// The camera as the last [`Scenario::frame_at`] left it, for its alphas, instances and trauma.
    pub fn camera(&self) -> &CameraManager {
        &self.state.manager
    }

    fn restore(&mut self, checkpoint: usize) {
        self.state = self.checkpoints[checkpoint].clone();
        self.redefined.iter().for_each(|shake| self.state.manager.share_shake(Arc::clone(shake)));
    }

    /// The latest one from which a replay to `time` is exact.
    fn checkpoint_for(&self, time: f64) -> usize {
        let index = self
            .checkpoints
            .partition_point(|checkpoint| checkpoint.manager.time() <= time - self.horizon)
            .saturating_sub(1);
        if self.dilation.is_none() || self.horizon == 0.0 {
            return index;
        }
        let latest = self.checkpoints[index].manager.game_time() - self.horizon;
        self.checkpoints[..index]
            .partition_point(|checkpoint| checkpoint.manager.game_time() <= latest)
            .saturating_sub(1)
    }

    fn seek(&mut self, time: f64) {
        let checkpoint = self.checkpoint_for(time);
        if time < self.state.manager.time() || self.checkpoints[checkpoint].steps > self.state.steps {
            self.restore(checkpoint);
        }
        loop {
            let event = self.timeline.events.get(self.state.next_event).copied();
            let footfall = self
                .on_footfall
                .as_ref()
                .and_then(|_| self.performance.footfall(self.state.next_footfall, time));
            let footfall = footfall.map_or(f64::INFINITY, |footfall| footfall.time);
            let next =
                event.map_or(f64::INFINITY, |event| event.0).min(self.state.next_dilation).min(footfall);
            if !reached(time, next) {
                break;
            }
            self.state.manager.advance_to(next);
            match (&self.dilation, event) {
                (Some(curve), _) if next == self.state.next_dilation => {
                    let (dilation, until) = dilation::piece(curve, next);
                    self.state.manager.set_time_dilation(dilation);
                    self.state.next_dilation = until;
                }
                _ if next == footfall => {
                    let seed = !(self.state.next_footfall as u64);
                    self.on_footfall
                        .iter()
                        .for_each(|action| _ = self.state.manager.run_seeded(action, Some(seed)));
                    self.state.next_footfall += 1;
                }
                (_, Some((_, (action, seed)))) => {
                    let (view, _) = self.drive(next);
                    self.state.manager.place(view);
                    // A preset's cues are checked against its stack, and only a game can take a modifier away.
                    let _ = self.state.manager.run_seeded(&self.cues[action].action, Some(seed));
                    self.state.next_event += 1;
                }
                _ => break,
            }
            self.state.manager.forget_events();
            self.count_step();
        }
        self.state.manager.advance_to(time);
        self.state.manager.forget_events();
    }

    fn count_step(&mut self) {
        self.state.steps += 1;
        if self
            .checkpoints
            .last()
            .is_some_and(|last| self.state.steps >= last.steps + self.checkpoint_spacing)
        {
            self.checkpoints.push(self.state.clone());
        }
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            *self.checkpoints = std::mem::take(&mut *self.checkpoints).into_iter().step_by(2).collect();
            self.checkpoint_spacing *= 2;
        }
    }

    /// Gives each track's value to what it drives. Returns the unshaken view and the tracks' blends.
    fn drive(&mut self, time: f64) -> (View, [(PostEffect, f64); 2]) {
        let (mut camera, mut flash, mut vignette) = (self.camera, [0.0; 4], 0.0);
        let manager = &mut self.state.manager;
        for driver in &self.drivers {
            let value = driver.param.limit(driver.curve.value_at(time));
            match driver.driven {
                Driven::Camera(channel) => camera[channel] = value,
                Driven::Flash(part) => flash[part] = value,
                Driven::Vignette => vignette = value,
                Driven::Source(index, axis) => {
                    if let Some(source) = manager.source_mut(&self.source_names[index]) {
                        source.location[axis] = value;
                    }
                }
                Driven::Modifier(index, key) => {
                    _ = manager.set_modifier_value(&self.modifier_names[index], key, value)
                }
                Driven::TimeDilation | Driven::Control(_) => {}
            }
        }
        let [red, green, blue, alpha] = flash;
        (
            View::from_channels(&camera),
            [(PostEffect::Flash([red, green, blue]), alpha), (PostEffect::Vignette, vignette)],
        )
    }

    /// Plays on past the last key and cue until nothing moves.
    fn time_of_rest(&mut self) -> f64 {
        let last_footfall = self.on_footfall.as_ref().map_or(0.0, |_| self.performance.time_of_rest());
        // A character that marks time or swings to and fro would start shakes for ever.
        let is_endless =
            self.on_footfall.is_some() && !self.performance.body_at(last_footfall + 2.0).is_still();
        let mut time = self.timeline.length().max(last_footfall).min(MAX_SECONDS);
        if is_endless {
            return time.max(ENDLESS_SECONDS);
        }
        while time < MAX_SECONDS {
            self.seek(time);
            let busy_until = self.state.manager.busy_until();
            if reached(time, busy_until) {
                break;
            }
            let next = busy_until.min(self.state.next_dilation);
            if next.is_infinite() {
                // Time has stopped for good.
                return (time + ENDLESS_SECONDS).min(MAX_SECONDS);
            }
            time = next.min(MAX_SECONDS);
        }
        time
    }
}
