//! Everything that plays, and the stepping of its time. Each thing happens at its own moment, whatever the frame rate.

use std::sync::Arc;

use glam::DQuat;

use super::clock::Time;
use super::events::Events;
use super::instance::{Launch, Surroundings};
use super::kicks::Kicks;
use super::limiter::{Limiter, Limiters};
use super::mixer::{Mixer, OwnInputs};
use super::modifier::Stack;
use super::plays::{Plays, recorded_handle};
use super::source::Sources;
use super::state::State;
use super::trauma::Trauma;
use super::{Event, Frame, Instance, Origin, Pass, Settings};
use crate::bank::{Bank, CueAction, POWER, Shake, Stage};
use crate::curve::Curve;
use crate::math::{Rotator, STEPS_PER_SECOND, random, reached, saturate};
use crate::param::MAX_SECONDS;

/// A hit-stop from further away would freeze the game for something that is hardly felt.
const LEAST_HIT_STOP_ATTENUATION: f64 = 0.5;

/// A play that has been checked.
pub(crate) struct Request {
    /// The shake's place in the bank.
    pub entry: usize,
    /// Numbers for this play alone.
    pub adjusted: Option<Arc<Shake>>,
    /// With 0, it gets a new one.
    pub handle: u64,
    pub seed: u64,
    pub scale: f64,
    pub space: Option<DQuat>,
    pub origin: Origin,
    pub inputs: OwnInputs,
}

/// Whoever moves a camera's time on. A game needs none of this, and passes `()`.
pub(crate) trait Host {
    /// Asked before each piece of work. False stops on the way.
    fn goes_on(&mut self, _camera: &Camera) -> bool {
        true
    }

    /// Whether [`Host::begin_step`] may add blends.
    fn flashes(&self) -> bool {
        false
    }

    /// Resets the camera's frame, for a step of the flash limiter.
    fn begin_step(&mut self, camera: &mut Camera) {
        camera.frame.reset(camera.frame.unshaken);
    }
}

impl Host for () {}

/// Something that a camera has yet to do by itself.
#[derive(Clone, Copy)]
enum Task {
    HitStopEnd,
    DuckEnd(usize),
    Vibration,
    Cue(usize),
    Arrival(usize),
}

/// The public parts have no rule that ties them to the others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Camera {
    pub frame: Frame,
    pub settings: Settings,
    pub stack: Stack,
    pub sources: Sources,
    pub events: Events,
    bank: Arc<Bank>,
    time: Time,
    mixer: Mixer,
    plays: Plays,
    kicks: Kicks,
    trauma: Trauma,
    limiters: Limiters,
    /// Mixed into every other seed.
    seed: u64,
    serial: u64,
    /// Nothing fires, arrives or ends before this real time, and nothing flashes. A call that may change that resets it.
    wakes_at: f64,
    may_flash: bool,
    /// It spares a frame the search for something that moves the aim.
    may_aim: bool,
}

impl Camera {
    /// What plays goes on from the same age. A shake that the bank lacks ends.
    pub fn define(&mut self, bank: Arc<Bank>) {
        self.split_paces();
        self.plays.sweep(&self.time);
        let old = std::mem::replace(&mut self.bank, bank);
        self.mixer.define(&old, &self.bank, self.time.real(), self.time.game());
        self.plays.define(&old, &self.bank, &self.time, &self.mixer);
        self.frame.define_outputs(&self.bank.outputs);
        self.may_aim |= self.bank.shakes.iter().any(|shake| shake.has_gameplay);
        self.sources.define(&self.bank);
        self.stack.define(&self.bank);
        self.set_seed(self.seed);
        self.refresh_ducks();
    }

    pub fn bank(&self) -> &Arc<Bank> {
        &self.bank
    }

    #[inline]
    pub fn time(&self) -> &Time {
        &self.time
    }

    pub fn mixer(&self) -> &Mixer {
        &self.mixer
    }

    pub fn plays(&self) -> &Plays {
        &self.plays
    }

    pub fn kicks(&self) -> &Kicks {
        &self.kicks
    }

    pub fn trauma(&self) -> &Trauma {
        &self.trauma
    }

    pub fn limiter(&self) -> &Limiter {
        &self.limiters.steps
    }

    pub fn around(&self) -> Surroundings<'_> {
        Surroundings { time: &self.time, mixer: &self.mixer, sources: &self.sources }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn set_seed(&mut self, seed: u64) {
        let trauma = self.stack.first(Stage::Trauma).map(|modifier| modifier.definition());
        let shake = trauma.and_then(|trauma| self.bank.shakes.get(trauma.shake?)).cloned();
        self.trauma.define(shake, trauma.map_or(1.0, |trauma| trauma.decay), seed, &self.time);
        self.seed = seed;
    }

    fn shown_scale(&self, scale: f64) -> f64 {
        if self.settings.split_screen { scale / 2.0 } else { scale }
    }

    /// Returns the play's handle, or 0 in the shake's cooldown. All the memory that the play will need is taken here.
    pub fn play(&mut self, request: Request) -> u64 {
        let (entry, is_adjusted, view) =
            (request.entry, request.adjusted.is_some(), self.frame.unshaken.location);
        let shake = request.adjusted.unwrap_or_else(|| Arc::clone(&self.bank.shakes[entry]));
        let (distance, attenuation) = self.sources.carry(request.origin, &shake, view);
        let Some(streak) = self.plays.accept(entry, &shake, attenuation > 0.0, &self.time) else { return 0 };
        self.may_aim |= shake.has_gameplay;
        self.serial += 1;
        let mut handle = self.serial;
        if let Some(running) = self
            .plays
            .restartable(entry, &self.time)
            .filter(|_| shake.is_single && !is_adjusted && attenuation > 0.0)
        {
            handle = running.launch().handle;
            running.measure(&self.sources, view);
        }
        let reach = self
            .sources
            .locate(request.origin, &shake)
            .and_then(|(location, falloff)| Some((location, *falloff?)));
        let travel_time = reach.map_or(0.0, |(_, falloff)| falloff.travel_time(distance));
        let facing = reach
            .filter(|(_, falloff)| falloff.orients)
            .map(|(location, _)| Rotator::facing(location - view).to_quat());
        let seed = shake.play_seed(self.seed, request.seed);
        // No layer or cue has this seed.
        let vary = |share: f64, index: u64| {
            1.0 + share * (2.0 * random::unit(random::mix(seed, u64::MAX - 1), index) - 1.0)
        };
        let launch = Launch {
            handle: if request.handle == 0 { handle } else { request.handle },
            scale: self.shown_scale(request.scale),
            strength: vary(shake.vary_strength, 0),
            attenuation,
            space: facing.or(request.space),
            origin: request.origin,
            start: self.time.clock(shake.is_real_time).at(self.time.real()) + travel_time,
            inputs: request.inputs,
            is_adjusted,
            streak,
            is_halved: self.settings.split_screen,
        };
        let (handle, rate) = (launch.handle, vary(shake.vary_rate, 1));
        self.reserve_for(&shake);
        let instance = Instance::new(shake, entry, launch, seed, rate, self.plays.make_room());
        if travel_time > 0.0 {
            self.plays.send(instance);
            self.refresh_ducks();
        } else {
            self.start(instance);
        }
        self.catch_up(self.time.real(), &mut ());
        handle
    }

    fn reserve_for(&mut self, shake: &Shake) {
        if !shake.firings().is_empty() {
            self.events.reserve();
            self.time.reserve();
        }
        if shake.flashes || shake.adds_trauma {
            let others = self
                .plays
                .all(&self.time)
                .map(|play| &**play.shake())
                .chain(self.trauma.shake().map(Arc::as_ref));
            self.frame
                .blends
                .reserve(2 * others.chain([shake]).map(|shake| shake.layers.len()).sum::<usize>());
        }
    }

    fn start(&mut self, instance: Instance) {
        let launch = instance.launch();
        self.events.push(
            self.time.real(),
            Event::Start(Arc::clone(instance.shake()), Some(launch.handle), launch.attenuation),
        );
        self.split_paces();
        self.plays.sweep(&self.time);
        self.plays.start(instance, &self.bank, &self.time, &self.mixer);
        self.refresh_ducks();
    }

    pub fn set_play_scale(&mut self, handle: u64, scale: f64) {
        let scale = self.shown_scale(scale);
        self.plays.with_handle(handle).for_each(|play| play.set_scale(scale, self.settings.split_screen));
    }

    pub fn set_play_input(&mut self, handle: u64, input: usize, value: f64) {
        self.split_paces();
        self.plays.with_handle(handle).for_each(|play| play.set_input(input, value));
    }

    pub fn stop(&mut self, matches: impl Fn(&Instance) -> bool, immediate: bool) {
        self.plays.stop(matches, &self.time, immediate);
        self.refresh_ducks();
    }

    pub fn stop_all(&mut self, immediate: bool) {
        self.stop(|_| true, immediate);
        self.trauma.stop(self.time.game(), immediate);
        self.kicks.stop(self.time.game(), immediate);
        self.change_dilation(|time| time.end_hit_stops(f64::INFINITY));
    }

    /// Its shakes end at once.
    pub fn remove_source(&mut self, index: usize) {
        self.stop(|play| play.launch().origin == Origin::Source(index), true);
        self.sources.remove(index);
    }

    pub fn set_input(&mut self, input: usize, value: f64) {
        self.split_paces();
        self.mixer.input_mut(input).set(value, self.time.real());
    }

    pub fn set_taken(&mut self, input: usize, is_taken: bool) {
        self.mixer.input_mut(input).is_taken = is_taken;
    }

    /// Lets a curve replace an input's value from a real time on, or with none ends that.
    pub fn follow_track(&mut self, input: usize, track: Option<(Curve, f64)>) {
        self.split_paces();
        self.mixer.input_mut(input).follow(track, self.time.real());
    }

    pub fn set_group_setting(&mut self, group: usize, setting: f64) {
        self.mixer.set_setting(group, setting);
        self.refresh_ducks();
    }

    /// `values` are right, up, the angle and the speed.
    pub fn kick(&mut self, values: [f64; 4], owner: Option<Arc<Shake>>) {
        self.kicks.kick(values, owner, self.time.game());
    }

    /// `values` are the duration, the largest angle, the speed and the interval. Returns the seed, or the one that it drew.
    pub fn vibrate(&mut self, values: [f64; 4], seed: Option<u64>, owner: Option<Arc<Shake>>) -> u64 {
        self.serial += 1;
        let seed = seed.unwrap_or(self.serial);
        self.kicks.vibrate(values, random::mix(random::mix(1, self.seed), seed), owner, self.time.game());
        self.wakes_at = f64::NEG_INFINITY;
        seed
    }

    pub fn add_trauma(&mut self, amount: f64) {
        self.split_paces();
        self.trauma.add(amount, &self.time);
        if let Some(shake) = self.trauma.shake().filter(|_| amount > 0.0).cloned() {
            self.reserve_for(&shake);
            self.may_flash |= shake.flashes;
            self.events.push(self.time.real(), Event::Start(shake, None, 1.0));
        }
    }

    /// Lets trauma's noise start over, as it does on a new camera.
    pub fn rewind_trauma(&mut self) {
        self.trauma.rewind(&self.time);
    }

    /// `fired_by` is a handle, or 0.
    pub fn hit_stop(&mut self, duration: f64, time_scale: f64, fired_by: u64) {
        self.change_dilation(|time| {
            time.add_hit_stop(duration.clamp(0.0, MAX_SECONDS), time_scale, fired_by)
        });
    }

    /// The game's own, without hit-stops.
    pub fn set_dilation(&mut self, dilation: f64) {
        if dilation != self.time.dilation() {
            self.change_dilation(|time| time.set_dilation(dilation));
        }
    }

    fn change_dilation(&mut self, change: impl FnOnce(&mut Time)) {
        self.split_paces();
        change(&mut self.time);
        self.plays.active_mut().iter_mut().for_each(|play| play.follow_dilation(&self.time));
        self.wakes_at = f64::NEG_INFINITY;
    }

    /// Ends the present step of every paced signal. Call it before anything that a rate depends on changes.
    pub fn split_paces(&mut self) {
        self.advance_paces(true);
    }

    #[inline(always)]
    fn advance_paces(&mut self, splits: bool) {
        for instance in self.plays.active_mut() {
            instance.advance(&self.time, splits, &self.mixer);
        }
        self.trauma.advance(&self.time, splits, &self.mixer);
    }

    /// Call it after a shake has started or stopped.
    fn refresh_ducks(&mut self) {
        for group in 0..self.bank.groups.len() {
            if self.mixer.has_ducks(group) {
                let is_ducking = self.mixer.fader(Some(group)) > 0.0
                    && self.plays.group_runs_until(group, &self.time).is_some();
                self.mixer.set_ducking(group, is_ducking, self.time.game());
            }
        }
        (self.wakes_at, self.may_flash) = (f64::NEG_INFINITY, true);
    }

    /// The next thing that it must do by itself. Of things that only rounding sets apart, the first listed goes first.
    fn next_due(&self) -> (f64, Task) {
        let (time, mut due) = (&self.time, (self.time.next_hit_stop_end(), Task::HitStopEnd));
        let mut offer = |when: f64, task: Task| {
            if when.is_finite() && !reached(when, due.0) {
                due = (when, task);
            }
        };
        for group in self.mixer.ducking_groups() {
            offer(self.plays.group_runs_until(group, time).unwrap_or(time.real()), Task::DuckEnd(group));
        }
        offer(time.clock(false).real_time_of(self.kicks.next_kick()), Task::Vibration);
        for (index, play) in self.plays.active().iter().enumerate() {
            offer(play.clock(time).real_time_of(play.next_cue_time()), Task::Cue(index));
        }
        for (index, play) in self.plays.travelling().iter().enumerate() {
            offer(play.clock(time).real_time_of(play.launch().start), Task::Arrival(index));
        }
        due
    }

    /// In real time. Infinite if nothing is waiting.
    pub fn next_due_time(&self) -> f64 {
        self.next_due().0
    }

    /// Whether the flash limiter has steps to take.
    pub fn is_flashing(&self) -> bool {
        let trauma_flashes = self.trauma.shake().is_some_and(|shake| shake.flashes);
        let mut shakes = self.plays.active().iter().chain(self.plays.travelling()).map(Instance::shake);
        self.limiters.steps.is_lit()
            || shakes.any(|shake| shake.flashes || (trauma_flashes && shake.adds_trauma))
            || (trauma_flashes && self.trauma.at(self.time.game()) > 0.0)
    }

    /// Moves on to a real time. Says whether it arrived, which it does unless the host stops it.
    #[inline]
    pub fn advance(&mut self, until: f64, host: &mut impl Host) -> bool {
        let steps = self.bank.limits_flashes && (self.may_flash || host.flashes());
        (!steps || self.step_limiter(until, host)) && self.advance_to(until, host)
    }

    fn step_limiter(&mut self, until: f64, host: &mut impl Host) -> bool {
        for _ in 0..=Limiter::MAX_STEPS {
            self.may_flash = self.is_flashing();
            if !self.may_flash && !host.flashes() {
                break;
            }
            let next = self
                .limiters
                .steps
                .next_step(self.time.real().max(until - f64::from(Limiter::MAX_STEPS) / STEPS_PER_SECOND));
            if reached(next, until) {
                break;
            }
            if !host.goes_on(self) || !self.advance_to(next, host) {
                return false;
            }
            host.begin_step(self);
            // Only through its distance does a flash depend on the other shakes.
            let is_placed = |play: &Instance| play.shake().flashes && play.launch().origin != Origin::Nowhere;
            let needs_motion = self.plays.active().iter().any(is_placed);
            self.run_stack(false, |play| needs_motion || play.shake().flashes);
            self.frame.finish(&self.settings, self.time.dilation() == 0.0);
            self.limiters.steps.commit(self.frame.cover(), self.time.real());
        }
        true
    }

    #[inline(always)]
    fn advance_to(&mut self, until: f64, host: &mut impl Host) -> bool {
        if reached(until, self.wakes_at) {
            return self.catch_up(until, host);
        }
        self.time.move_to(until);
        self.advance_paces(false);
        true
    }

    /// Does all that falls due by a real time.
    fn catch_up(&mut self, until: f64, host: &mut impl Host) -> bool {
        let mut due = self.next_due();
        while due.0.is_finite() && reached(until, due.0) {
            if !host.goes_on(self) {
                self.advance_paces(false);
                return false;
            }
            self.time.move_to(due.0);
            self.run(due.1);
            due = self.next_due();
        }
        self.time.move_to(until);
        self.plays.sweep(&self.time);
        self.wakes_at =
            self.plays.active().iter().filter_map(|play| play.runs_until(&self.time)).fold(due.0, f64::min);
        self.advance_paces(false);
        true
    }

    fn run(&mut self, task: Task) {
        match task {
            Task::HitStopEnd => self.change_dilation(|time| time.end_hit_stops(time.real())),
            Task::DuckEnd(group) => self.mixer.set_ducking(group, false, self.time.game()),
            Task::Vibration => self.kicks.kick_from_vibration(),
            Task::Cue(index) => self.fire(index),
            Task::Arrival(index) => {
                let instance = self.plays.arrive(index);
                self.start(instance);
            }
        }
    }

    /// The next cue of an active play.
    fn fire(&mut self, index: usize) {
        self.mixer.update_levels(self.time.game());
        let instance = &mut self.plays.active_mut()[index];
        let ((cue, seed), shake, &Launch { handle, scale, attenuation, .. }) =
            (instance.fire(), Arc::clone(instance.shake()), instance.launch());
        let (cue, size) =
            (&shake.cues[cue], scale.abs() * attenuation * shake.level * self.mixer.level(shake.group));
        let [a, b, c, d] = cue.values;
        match cue.action {
            CueAction::Event => self.events.push(self.time.real(), Event::Cue(Arc::clone(&cue.name))),
            CueAction::HitStop => {
                let is_felt = shake.level * self.mixer.fader(shake.group) > 0.0
                    && scale > 0.0
                    && attenuation >= LEAST_HIT_STOP_ATTENUATION;
                if is_felt && self.plays.accept_hit_stop(index, a, &self.time) {
                    self.hit_stop(a, b, handle);
                }
            }
            // Out of reach, a kick must not cut short one that is felt.
            _ if size.is_nan() || size <= 0.0 => {}
            CueAction::Trauma if self.stack.first(Stage::Trauma).is_some() => self.add_trauma(a * size),
            CueAction::Kick if self.stack.first(Stage::Kick).is_some() => {
                self.kick([a, b, c * size, d], Some(Arc::clone(&shake)))
            }
            CueAction::Vibrate if self.stack.first(Stage::Kick).is_some() => {
                self.vibrate([a, b * size, c, d], Some(seed), Some(Arc::clone(&shake)));
            }
            CueAction::Trauma | CueAction::Kick | CueAction::Vibrate => {}
        }
    }

    /// Passes the frame through the stack. The game's own modifiers run only for a frame that `is_shown`.
    #[inline]
    pub fn run_stack(&mut self, is_shown: bool, includes: impl Fn(&Instance) -> bool) {
        let (now, frame) = (self.time.game(), &mut self.frame);
        self.mixer.update_levels(now);
        let around = Surroundings { time: &self.time, mixer: &self.mixer, sources: &self.sources };
        let mut met = [false; 3];
        for modifier in self.stack.all_mut() {
            let (alpha, stage) = (modifier.alpha(now), modifier.stage());
            // Cues go to the first modifier of their type.
            let is_first = met.get_mut(stage as usize).is_none_or(|met| !std::mem::replace(met, true));
            match stage {
                _ if alpha <= 0.0 => continue,
                _ if !is_first => {}
                Stage::Shakes => {
                    for instance in self.plays.active().iter().filter(|play| includes(play)) {
                        instance.apply(around, Pass::Stack(alpha), frame);
                    }
                }
                Stage::Kick => {
                    if let Some(turn) = self.kicks.turn(now, alpha) {
                        frame.view.rotation *= turn;
                    }
                }
                Stage::Trauma => self.trauma.for_each_layer(
                    around.time,
                    around.mixer,
                    Pass::Stack(alpha),
                    modifier.value(POWER),
                    |shake, layer, sample, weight| {
                        frame.add_sample(sample, layer, weight, None, shake.pivot.as_ref());
                    },
                ),
                Stage::Custom if !is_shown => {}
                Stage::Offset | Stage::Limit | Stage::Custom => {
                    if modifier.apply(alpha, now, frame).is_break() {
                        break;
                    }
                }
            }
            if modifier.definition().stops_chain {
                break;
            }
        }
    }

    /// Sums the aim, which no modifier changes. Call it before the stack.
    #[inline]
    pub fn run_gameplay(&mut self) {
        if self.may_aim {
            self.add_aim();
        }
    }

    fn add_aim(&mut self) {
        let (around, frame) =
            (Surroundings { time: &self.time, mixer: &self.mixer, sources: &self.sources }, &mut self.frame);
        for play in self.plays.active().iter().filter(|play| play.shake().has_gameplay) {
            play.apply(around, Pass::Gameplay, frame);
        }
        if let Some(modifier) = self.stack.first(Stage::Trauma) {
            self.trauma.for_each_layer(
                around.time,
                around.mixer,
                Pass::Gameplay,
                modifier.value(POWER),
                |_, layer, sample, weight| {
                    frame.add_sample(sample, layer, weight, None, None);
                },
            );
        }
    }

    /// Applies the player's settings and the flash limiter. `since` is the real time and the hit-stops' time at the
    /// start of the update.
    #[inline]
    pub fn finish_frame(&mut self, since: [f64; 2]) {
        let (frame, real, slowed) = (&mut self.frame, self.time.real(), self.time.slowed());
        frame.time_scale = slowed.dilation();
        frame.mean_time_scale = if real > since[0] {
            saturate((slowed.at(real) - since[1]) / (real - since[0]))
        } else {
            slowed.dilation()
        };
        frame.finish(&self.settings, self.time.dilation() == 0.0);
        if !frame.blends.is_empty() && self.bank.limits_flashes {
            let asked = frame.cover();
            let shown = self.limiters.steps.dim(asked, real);
            if shown != asked {
                frame.dim(asked, shown);
            }
        }
    }

    /// For a frame that a game shows, right after the one before it.
    #[inline]
    pub fn limit_flashes(&mut self) {
        if (!self.frame.blends.is_empty() || self.limiters.frames.is_lit()) && self.bank.limits_flashes {
            let asked = self.frame.cover();
            let shown = self.limiters.frames.commit(asked, self.time.real());
            if shown != asked {
                self.frame.dim(asked, shown);
            }
        }
    }

    pub fn describe(&self) -> State {
        let (real, game) = (self.time.real(), self.time.game());
        let mut state = State {
            modifiers: self.stack.describe(game),
            kicks: Some(self.kicks.describe(game)),
            trauma: Some(self.trauma.describe(&self.time)),
            hit_stops: self.time.describe(),
            ..self.mixer.describe(&self.bank, real, game)
        };
        self.plays.describe(&self.bank, self.around(), &mut state);
        state
    }

    /// Adds what a state holds. Whatever it names that the bank lacks is left out.
    pub fn restore(&mut self, state: &State) {
        self.split_paces();
        let (real, game) = (self.time.real(), self.time.game());
        self.stack.restore(&state.modifiers, game);
        self.mixer.restore(state, &self.bank, real, game);
        if let Some(kicks) = &state.kicks {
            self.kicks.restore(kicks, game);
        }
        if let Some(trauma) = &state.trauma {
            self.trauma.restore(trauma, &self.time);
        }
        self.plays.restore(
            state,
            &self.bank,
            Surroundings { time: &self.time, mixer: &self.mixer, sources: &self.sources },
        );
        for stop in state.hit_stops.iter().take(64) {
            self.hit_stop(stop.seconds_left, stop.time_scale, recorded_handle(stop.play));
        }
        self.change_dilation(|_| {});
        self.refresh_ducks();
    }
}
