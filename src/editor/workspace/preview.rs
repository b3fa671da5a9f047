//! What the document looks like at any time.
//!
//! Every question has a budget, so no document can keep the window from answering. Where that runs out, the
//! answer is an earlier one, [`Preview::is_behind`] says so, and the work goes on.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;
use std::task::Waker;

use super::effective::PreviewSettings;
use super::evaluator::{Evaluator, Source};
use super::graph::{Graph, Question, Samples};
use crate::character::Body;
use crate::editor::document::Selection;
use crate::editor::services::job::Job;
use crate::math::Offset;
use crate::player::CameraManager;
use crate::preset::Preset;
use crate::preview::{Budget, CharacterSimulation, Scenario, Turn, meters};
use crate::render::{Framing, Shot};
use crate::runtime::Frame;
use crate::shake::{self, Shake};

/// To make an evaluator, or to reach the playhead.
const ESSENTIAL: Budget = Budget::milliseconds(25);
/// For what can be left out.
const OPTIONAL: Budget = Budget::milliseconds(4);

#[derive(Debug)]
pub(crate) struct Preview {
    evaluator: Evaluator,
    next: Option<Job<Evaluator>>,
    revision: u64,
    is_from_a_job: bool,
    waker: Waker,
    /// Follows the playhead, and the time that it last reached.
    playhead: RefCell<(Scenario, Option<f64>)>,
    /// For graphs and trails, which look at other times.
    sampler: RefCell<Scenario>,
    offsets: RefCell<Graph<Offset>>,
    yaws: RefCell<Graph<[f64; 3]>>,
    rumble: RefCell<Graph<[f64; 2]>>,
    flashes: RefCell<Graph<[f64; 2]>>,
    levels: RefCell<Graph<Levels>>,
    top_frequency: Cell<Option<f64>>,
    top_size: OnceCell<f64>,
    shake_lengths: RefCell<HashMap<String, f64>>,
    is_behind: Cell<bool>,
}

/// What the mixer shows, by name.
#[derive(Debug)]
pub(crate) struct Mix {
    /// What each shake adds to the camera.
    pub offsets: Vec<(String, Offset)>,
    /// What ducks leave of each group.
    pub ducks: Vec<(String, f64)>,
}

impl Mix {
    pub fn of(camera: &CameraManager) -> Self {
        Self { offsets: meters::offsets_by_shake(camera), ducks: meters::ducks(camera) }
    }
}

#[derive(Debug)]
pub(crate) struct Levels {
    /// The flash, the vignette, and then each named output.
    pub outputs: Vec<f64>,
    pub aim: [f64; 2],
}

impl Levels {
    fn of(frame: &Frame) -> Self {
        let (cover, named) = (frame.cover(), frame.outputs().map(|output| output.1));
        Self { outputs: [cover.flash, cover.vignette].into_iter().chain(named).collect(), aim: frame.aim }
    }
}

fn offset(scenario: &mut Scenario, time: f64) -> Option<Offset> {
    let flat = scenario.flat;
    scenario.frame_if_reached(time).map(|frame| Scenario::shown_offset(flat, frame))
}

fn flash(scenario: &mut Scenario, time: f64) -> Option<[f64; 2]> {
    let frame = scenario.frame_if_reached(time)?;
    Some(
        [frame.cover(), frame.undimmed().unwrap_or(frame.cover())]
            .map(|cover| cover.flash.max(cover.vignette)),
    )
}

fn yaws(scenario: &mut Scenario, time: f64) -> Option<[f64; 3]> {
    let simulation = &scenario.simulation;
    (simulation.reach(time, &mut scenario.budget) == time)
        .then(|| simulation.body_at(time).yaws(&simulation.plan))
}

impl Preview {
    pub fn new(
        preset: Arc<Preset>,
        selection: &Selection,
        settings: &PreviewSettings,
        waker: &Waker,
    ) -> Self {
        let source = Source { preset, selection: selection.clone(), settings: settings.clone() };
        Self::around(Evaluator::new(source, None, ESSENTIAL), 0, waker)
    }

    fn around(evaluator: Evaluator, revision: u64, waker: &Waker) -> Self {
        Self {
            playhead: RefCell::new((evaluator.scenario.clone(), None)),
            sampler: RefCell::new(evaluator.scenario.clone()),
            evaluator,
            next: None,
            revision,
            is_from_a_job: false,
            waker: waker.clone(),
            offsets: RefCell::new(Graph::new(offset)),
            yaws: RefCell::new(Graph::new(yaws)),
            rumble: RefCell::new(Graph::new(|scenario, time| Some(scenario.frame_if_reached(time)?.rumble))),
            flashes: RefCell::new(Graph::new(flash)),
            levels: RefCell::new(Graph::new(|scenario, time| {
                scenario.frame_if_reached(time).map(Levels::of)
            })),
            top_frequency: Cell::new(None),
            top_size: OnceCell::new(),
            shake_lengths: RefCell::default(),
            is_behind: Cell::new(false),
        }
    }

    /// The old graphs stay until new ones are ready, if they are of the same shake, scenario or clip.
    fn replace(&mut self, evaluator: Evaluator) {
        let is_same = self.is_of(&evaluator.source.selection);
        let old = std::mem::replace(self, Self::around(evaluator, self.revision + 1, &self.waker));
        if is_same {
            (self.offsets, self.yaws, self.rumble, self.flashes, self.levels) =
                (old.offsets, old.yaws, old.rumble, old.flashes, old.levels);
        }
    }

    fn is_of(&self, selection: &Selection) -> bool {
        self.evaluator.source.selection.subject() == selection.subject()
    }

    /// Catches up with the document. A long timeline is worked out in the background, and the old one plays meanwhile.
    pub fn refresh(&mut self, preset: &Arc<Preset>, selection: &Selection, settings: &PreviewSettings) {
        if let Some(outcome) = self.next.as_ref().and_then(Job::poll) {
            self.next = None;
            if let Ok(evaluator) = outcome {
                self.replace(evaluator);
                self.is_from_a_job = true;
            }
        }
        let is_current = self.evaluator.source.is(preset, selection, settings);
        let waits = self.is_of(selection) && self.evaluator.is_heavy();
        if (is_current && self.evaluator.is_complete) || (waits && self.next.is_some()) {
            return;
        }
        let source =
            Source { preset: Arc::clone(preset), selection: selection.clone(), settings: settings.clone() };
        let (playhead, sampler) = (&self.playhead.get_mut().0, self.sampler.get_mut());
        let furthest =
            if sampler.checkpoint_count() > playhead.checkpoint_count() { sampler } else { playhead };
        if let Some(edited) = self.evaluator.edited(furthest, &source, ESSENTIAL).filter(|_| !is_current) {
            return self.replace(edited);
        }
        if !waits {
            self.replace(Evaluator::new(source.clone(), Some(self.simulation()), ESSENTIAL));
        }
        if waits || !self.evaluator.is_complete {
            let previous = self.simulation().detached();
            self.next = Some(Job::start(&self.waker, move |_| {
                Ok(Evaluator::new(source, Some(&previous), Budget::UNLIMITED).warmed_up())
            }));
        }
    }

    /// Whether any answer since the last [`Preview::begin_frame`] was out of date.
    pub fn is_behind(&self) -> bool {
        self.is_behind.get() || self.next.is_some() || !self.evaluator.is_complete
    }

    pub fn begin_frame(&mut self) {
        self.is_behind.set(false);
    }

    /// Plays it through once, however long that takes.
    pub fn warm_up(&mut self) {
        let sampler = self.sampler.get_mut();
        sampler.budget = Budget::UNLIMITED;
        sampler.frame_at(self.evaluator.length);
        sampler.simulation.body_at(self.evaluator.length);
        *self.playhead.get_mut() = (sampler.clone(), None);
    }

    pub fn length(&self) -> f64 {
        self.evaluator.length
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// None if no shake has a sound.
    pub(super) fn with_sound(&self) -> Option<&Scenario> {
        self.evaluator.effective.has_sound().then_some(&self.evaluator.scenario)
    }

    /// Whether a lap ends at a time that was chosen, and not when all is over.
    pub(super) fn has_stated_length(&self) -> bool {
        self.evaluator.effective.timeline_data().length.is_some()
    }

    pub fn flat(&self) -> Option<shake::Flat> {
        self.evaluator.scenario.flat
    }

    /// Ask it only about times that [`Preview::simulated_until`] has returned.
    pub fn simulation(&self) -> &CharacterSimulation {
        &self.evaluator.scenario.simulation
    }

    /// `time`, or an earlier one if the character has not got that far yet.
    pub fn simulated_until(&self, time: f64) -> f64 {
        let reached = self.simulation().reach(time, &mut { ESSENTIAL });
        self.is_behind.update(|is_behind| is_behind || reached < time);
        reached
    }

    pub fn body(&self, time: f64) -> Body {
        self.simulation().body_at(self.simulated_until(time))
    }

    pub fn turns(&self, [start, end]: [f64; 2]) -> Vec<Turn> {
        self.simulation().turns([start, self.simulated_until(end)])
    }

    fn with_camera<T>(&self, time: f64, read: impl FnOnce(&CameraManager) -> T) -> T {
        let (scenario, reached) = &mut *self.playhead.borrow_mut();
        if *reached != Some(time) {
            scenario.budget = ESSENTIAL;
            *reached = scenario.frame_if_reached(time).map(|_| time);
            self.is_behind.update(|is_behind| is_behind || reached.is_none());
        }
        read(scenario.camera())
    }

    pub fn frame(&self, time: f64) -> Frame {
        self.with_camera(time, |camera| camera.frame().clone())
    }

    pub fn shot(&self, time: f64, framing: Framing) -> Shot {
        let body = framing.shows_figure().then(|| self.body(time));
        self.with_camera(time, |_| ());
        Shot::of_last_frame(&self.playhead.borrow().0, body, framing)
    }

    /// A linked game's camera, in this document's scene.
    pub fn shot_of(&self, camera: &CameraManager, framing: Framing) -> Shot {
        let body = framing.shows_figure().then(|| self.body(0.0));
        Shot::of_camera(camera, &self.evaluator.scenario, body, framing)
    }

    /// As the latest play of `shake` sees it, or else as it is shared.
    pub fn input(&self, shake: Option<&str>, name: &str, time: f64) -> f64 {
        self.with_camera(time, |camera| {
            let shared = || camera.inputs().find(|input| input.0 == name).map(|input| input.1);
            shake.and_then(|shake| meters::input_of_play(camera, shake, name)).or_else(shared).unwrap_or(0.0)
        })
    }

    pub fn mix(&self, time: f64) -> Mix {
        self.with_camera(time, Mix::of)
    }

    pub fn sources(&self, time: f64) -> Vec<shake::Source> {
        self.with_camera(time, |camera| camera.sources().collect())
    }

    pub fn alpha(&self, modifier: &str, time: f64) -> f64 {
        self.with_camera(time, |camera| camera.alpha(modifier).unwrap_or(0.0))
    }

    /// The name and weight of each playing shake, and of trauma.
    pub fn levels(&self, time: f64) -> Vec<(String, f64)> {
        self.with_camera(time, levels)
    }

    /// Reads the camera at rising times other than the playhead's. Empty if that would cost too much.
    pub fn glance<T>(
        &self,
        times: impl IntoIterator<Item = f64>,
        read: impl Fn(&CameraManager) -> T,
    ) -> Vec<T> {
        let sampler = &mut *self.sampler.borrow_mut();
        sampler.budget = OPTIONAL;
        let read_at = |time: f64| -> Option<T> {
            sampler.frame_if_reached(time).is_some().then(|| read(sampler.camera()))
        };
        times.into_iter().map(read_at).collect::<Option<Vec<T>>>().unwrap_or_default()
    }

    /// Of the waves that play, in hertz.
    pub fn top_frequency(&self) -> f64 {
        let hertz = self.top_frequency.get().unwrap_or_else(|| self.evaluator.effective.top_frequency());
        self.top_frequency.set(Some(hertz));
        hertz
    }

    pub fn top_size(&self) -> f64 {
        *self.top_size.get_or_init(|| self.evaluator.source.preset.played().top_size())
    }

    /// What does not move the view, at about `count` steps across a span of time.
    pub fn other_levels(&self, span: [f64; 2], count: usize) -> Samples<Levels> {
        self.graph(&self.levels, span, count, 0.0)
    }

    fn graph<T: Send + Sync + 'static>(
        &self,
        graph: &RefCell<Graph<T>>,
        span: [f64; 2],
        count: usize,
        top_frequency: f64,
    ) -> Samples<T> {
        let question =
            Question { revision: self.revision, is_slow: self.is_from_a_job, span, count, top_frequency };
        let (samples, is_current) =
            graph.borrow_mut().ask(question, &mut self.sampler.borrow_mut(), &self.waker);
        self.is_behind.update(|is_behind| is_behind || !is_current);
        samples
    }

    /// The offset at about `count` steps across a span of time.
    pub fn offsets(&self, span: [f64; 2], count: usize) -> Samples<Offset> {
        self.graph(&self.offsets, span, count, self.top_frequency())
    }

    /// The flash or the vignette, likewise: what shows, and what was asked for before the limiter.
    pub fn flashes(&self, span: [f64; 2], count: usize) -> Samples<[f64; 2]> {
        self.graph(&self.flashes, span, count, 0.0)
    }

    /// The two motors, likewise.
    pub fn rumble(&self, span: [f64; 2], count: usize) -> Samples<[f64; 2]> {
        self.graph(&self.rumble, span, count, 0.0)
    }

    /// The aim, the body's yaw and the rotation amount, likewise.
    pub fn yaws(&self, span: [f64; 2], count: usize) -> Samples<[f64; 3]> {
        self.graph(&self.yaws, span, count, 0.0)
    }

    /// The real time at which `seconds` of game time have passed since `start`.
    pub fn after_game_time(&self, start: f64, seconds: f64) -> f64 {
        self.evaluator.scenario.after_game_time(start, seconds)
    }

    /// How long a shake lasts on its own.
    pub fn shake_length(&self, shake: &Shake) -> f64 {
        *self.shake_lengths.borrow_mut().entry(shake.name.clone()).or_insert_with(|| {
            let alone = self.evaluator.source.preset.reduced_to(shake);
            let last_cue = alone.shakes[0]
                .cues
                .iter()
                .map(|cue| cue.time_of(cue.count().saturating_sub(1)))
                .fold(0.0, f64::max);
            Scenario::within(&alone, alone.camera(), OPTIONAL).length().max(last_cue)
        })
    }
}

/// What plays, and how strongly.
pub(crate) fn levels(camera: &CameraManager) -> Vec<(String, f64)> {
    let trauma = Some(("Trauma", camera.trauma())).filter(|trauma| trauma.1 > 0.0);
    camera.instances().chain(trauma).map(|(name, weight)| (name.to_owned(), weight)).collect()
}
