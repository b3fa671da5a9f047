//! A preset's timeline, for a game.

use std::sync::Arc;

use super::schedule::{Cursor, Schedule, Step};
use super::{Budget, CharacterSimulation, Scenario};
use crate::math::{View, reached};
use crate::player::CameraManager;
use crate::preset::Preset;
use crate::runtime::Frame;
use crate::shake::Action;
use crate::timeline::Timeline;

/// Plays a preset's timeline once on a game's own camera, exactly as the editor shows it: each cue at its own
/// time and with its own seed, and with the tracks.
#[derive(Clone, Debug)]
pub struct ScenarioPlayer {
    schedule: Arc<Schedule>,
    simulation: CharacterSimulation,
    length: f64,
    /// The modifiers that cues switch, and whether each starts enabled.
    switched: Vec<(String, bool)>,
    /// None until the first update.
    cursor: Option<Cursor>,
    game_dilation: f64,
    is_finished: bool,
}

impl ScenarioPlayer {
    /// It starts at its first update. To play it again, keep a clone from before that.
    pub fn new(preset: &Preset) -> Self {
        let scenario = Scenario::new(preset);
        let is_switched = |name: &str| -> bool {
            let mut actions = scenario.schedule.cues.iter().map(|cue| &cue.action);
            actions.any(|action| matches!(action, Action::Enable(order) | Action::Disable(order) if order.name == name))
        };
        let switched = preset
            .stack
            .iter()
            .map(|modifier| &modifier.settings)
            .filter(|settings| is_switched(&settings.name));
        Self {
            switched: switched.map(|settings| (settings.name.clone(), settings.enabled)).collect(),
            length: scenario.length(),
            schedule: scenario.schedule,
            simulation: scenario.simulation,
            cursor: None,
            game_dilation: 1.0,
            is_finished: false,
        }
    }

    /// Whether the last update reached the timeline's end. Later updates only update the camera.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Call this in place of [`CameraManager::update`], on a camera that has the preset's definitions.
    ///
    /// With no `view`, the preset's camera and its tracks give the unshaken one. The timeline's events join
    /// the shakes' in [`CameraManager::events`]. A time dilation track rules the camera until the end.
    pub fn update<'a>(&mut self, camera: &'a mut CameraManager, dt: f64, view: Option<View>) -> &'a Frame {
        let cursor = self.cursor.get_or_insert_with(|| {
            self.game_dilation = camera.camera.time().dilation();
            self.switched.iter().for_each(|(name, enabled)| _ = camera.set_enabled(name, *enabled, true));
            camera.record_inexact("a scenario");
            camera.camera.rewind_trauma();
            self.schedule.start(camera)
        });
        cursor.view = view;
        let until = camera.time() + if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        let time = (until - cursor.origin).min(self.length);
        if let Some(view) = &view {
            camera.feed(until - camera.time(), view);
        }
        let since = camera.begin_update();
        if self.is_finished {
            let rest = view.unwrap_or(camera.frame().unshaken);
            return camera.update_unfed(until - camera.time(), rest);
        }
        let mut budget = Budget::UNLIMITED;
        while let Step::Taken = self.schedule.step(cursor, camera, &self.simulation, time, &mut budget) {}
        self.is_finished = reached(time, self.length);
        if self.is_finished {
            self.schedule.follow_tracks(&mut camera.camera, None);
        }
        if self.is_finished && self.schedule.dilation.is_some() {
            camera.set_time_dilation(self.game_dilation);
        }
        camera.camera.advance(until, &mut ());
        self.schedule.drive(&mut camera.camera, time, view);
        camera.finish_update(since);
        camera.camera.limit_flashes();
        camera.frame()
    }
}

impl Preset {
    /// The tracks, with an event for each firing of each cue, for as long as the editor plays them.
    /// Each action keeps its cue's seed. [`ScenarioPlayer`] also keeps the cues' exact times.
    pub fn timeline(&self) -> Timeline<Action> {
        let timeline = self.timeline_data();
        let events =
            timeline.firings().map(|(time, cue, seed)| (time, timeline.cues[cue].action.seeded(seed)));
        let length = timeline.length.unwrap_or_else(|| Scenario::new(self).length());
        Timeline::new(timeline.tracks.clone(), events.collect(), Some(length))
    }
}
