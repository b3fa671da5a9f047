//! A shake that is playing, or on its way.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::clock::{Clock, Time};
use super::mixer::{Inputs, Mixer, OwnInputs};
use super::source::Sources;
use super::state::{NamedValue, PlayState, Point, Seed, Turn};
use super::{Frame, Moment, Origin, Voice};
use crate::bank::{Bank, Layer, Shake};
use crate::math::output::Sample;
use crate::math::reached;

/// What a restart takes over from the new play.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub handle: u64,
    pub scale: f64,
    /// The factor that this play drew.
    pub strength: f64,
    /// At the moment of playing.
    pub attenuation: f64,
    pub space: Option<DQuat>,
    pub origin: Origin,
    /// On the shake's clock.
    pub start: f64,
    pub inputs: OwnInputs,
    /// Its shake is a copy with other numbers, which no play restarts.
    pub is_adjusted: bool,
    pub streak: u32,
    /// Split screen has halved the scale.
    pub is_halved: bool,
}

impl Launch {
    #[inline(always)]
    fn inputs<'a>(&'a self, mixer: &'a Mixer) -> Inputs<'a> {
        Inputs { shared: mixer.inputs(), own: &self.inputs, streak: self.streak.into(), distance: 0.0 }
    }
}

/// Which layers are played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pass {
    /// By a modifier with this alpha.
    Stack(f64),
    /// The aim, which nothing but the play itself can weaken.
    Gameplay,
}

impl Pass {
    #[inline(always)]
    pub(super) fn level(self, shake: &Shake, mixer: &Mixer) -> f64 {
        if let Self::Stack(alpha) = self { alpha * mixer.level(shake.group) * shake.level } else { 1.0 }
    }

    #[inline(always)]
    pub(super) fn plays(self, layer: &Layer) -> bool {
        layer.is_gameplay == (self == Self::Gameplay) && !layer.is_muted
    }
}

/// What a play is affected by.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub time: &'a Time,
    pub mixer: &'a Mixer,
    pub sources: &'a Sources,
}

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    shake: Arc<Shake>,
    /// The shake's place in the bank.
    entry: usize,
    launch: Launch,
    seed: u64,
    rate: f64,
    /// Once it has fired a hit-stop, which does not slow it, its time differs from the game's.
    own_clock: Option<Clock>,
    /// One for each layer.
    voices: Vec<Voice>,
    next_firing: usize,
    is_paced: bool,
    is_stopped: bool,
    /// Of its last layer.
    end: f64,
}

/// The place of a layer among older ones. Seeds tell layers apart, wherever they have moved.
fn same_layer(seeds: impl Iterator<Item = u64> + Clone, layer: &Layer, index: usize) -> Option<usize> {
    let is_in_place = seeds.clone().nth(index) == Some(layer.seed);
    if is_in_place { Some(index) } else { seeds.into_iter().position(|seed| seed == layer.seed) }
}

impl Instance {
    /// It reuses the memory of `voices`.
    pub(super) fn new(
        shake: Arc<Shake>,
        entry: usize,
        launch: Launch,
        seed: u64,
        rate: f64,
        mut voices: Vec<Voice>,
    ) -> Self {
        let is_paced = shake.is_paced || rate != 1.0;
        voices.clear();
        voices.extend(shake.layers.iter().map(|layer| Voice::new(layer, seed, launch.start, is_paced)));
        let mut instance = Self {
            shake,
            entry,
            launch,
            seed,
            rate,
            own_clock: None,
            voices,
            next_firing: 0,
            is_paced,
            is_stopped: false,
            end: 0.0,
        };
        instance.find_end();
        instance
    }

    /// For another play to reuse.
    pub(super) fn take_voices(&mut self) -> Vec<Voice> {
        std::mem::take(&mut self.voices)
    }

    #[inline]
    pub fn shake(&self) -> &Arc<Shake> {
        &self.shake
    }

    pub(super) fn entry(&self) -> usize {
        self.entry
    }

    #[inline]
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub(super) fn set_scale(&mut self, scale: f64, is_halved: bool) {
        (self.launch.scale, self.launch.is_halved) = (scale, is_halved);
    }

    pub(super) fn set_input(&mut self, input: usize, value: f64) {
        self.launch.inputs.retain(|own| own.0 != input);
        self.launch.inputs.push((input, value));
    }

    pub fn inputs<'a>(&'a self, mixer: &'a Mixer) -> Inputs<'a> {
        self.launch.inputs(mixer)
    }

    #[inline]
    pub fn clock<'a>(&'a self, time: &'a Time) -> &'a Clock {
        self.own_clock
            .as_ref()
            .filter(|_| !self.shake.is_real_time)
            .unwrap_or(time.clock(self.shake.is_real_time))
    }

    #[inline]
    fn now(&self, time: &Time) -> f64 {
        self.clock(time).at(time.real())
    }

    pub(super) fn leave_game_clock(&mut self, time: &Time) {
        self.own_clock.get_or_insert(*time.clock(false));
    }

    /// Call it when the game's dilation or the hit-stops have changed.
    pub(super) fn follow_dilation(&mut self, time: &Time) {
        if let Some(clock) = &mut self.own_clock {
            clock.set_dilation(time.dilation() * time.time_scale(Some(self.launch.handle)), time.real());
        }
    }

    fn find_end(&mut self) {
        self.end = self.layer_ends().fold(f64::NEG_INFINITY, f64::max);
    }

    /// On its own clock.
    pub fn layer_ends(&self) -> impl Iterator<Item = f64> {
        self.voices.iter().map(|voice| voice.run().end())
    }

    /// On its own clock. Infinite if no more will fire.
    pub fn next_cue_time(&self) -> f64 {
        let next = self.shake.firings().get(self.next_firing).filter(|_| !self.is_stopped);
        next.map_or(f64::INFINITY, |firing| self.launch.start + firing.time)
    }

    /// Counts the next firing as done. Returns its cue and its seed.
    pub(super) fn fire(&mut self) -> (usize, u64) {
        let firing = self.shake.firings()[self.next_firing];
        self.next_firing += 1;
        (firing.cue, crate::math::random::mix(self.seed, firing.seed))
    }

    pub fn has_ended(&self, time: &Time) -> bool {
        reached(self.now(time), self.end) && self.next_cue_time() == f64::INFINITY
    }

    /// The real time at which its last layer ends, unless that has passed.
    pub fn runs_until(&self, time: &Time) -> Option<f64> {
        (!reached(self.now(time), self.end)).then(|| self.clock(time).real_time_of(self.end))
    }

    /// Whether it ducks for this group, and counts toward its limit.
    pub(super) fn counts_in(&self, group: usize) -> bool {
        self.shake.group == Some(group) && self.launch.attenuation > 0.0
    }

    /// Beyond the limit, the lowest makes way: plays out of reach first, and endless ones last.
    pub(super) fn rank(&self) -> (bool, bool) {
        (self.launch.attenuation > 0.0, self.end == f64::INFINITY)
    }

    /// Measures its attenuation again, for a restart to fade from.
    pub(super) fn measure(&mut self, sources: &Sources, view: DVec3) {
        self.launch.attenuation = sources.carry(self.launch.origin, &self.shake, view).1;
    }

    #[inline]
    pub(super) fn advance(&mut self, time: &Time, splits: bool, mixer: &Mixer) {
        if !self.is_paced {
            return;
        }
        let (clock, inputs) = (*self.clock(time), self.launch.inputs(mixer));
        Voice::advance_all(
            &mut self.voices,
            &self.shake.layers,
            &clock,
            time.real(),
            splits,
            self.rate,
            inputs,
        );
    }

    /// Call it after each start, restart and new definition.
    pub(super) fn steady(&mut self, time: &Time, mixer: &Mixer) {
        let (now, inputs) = (self.now(time), self.launch.inputs(mixer));
        for (voice, layer) in self.voices.iter_mut().zip(&self.shake.layers).filter(|_| self.is_paced) {
            voice.steady(layer, now, self.rate * inputs.drive(&layer.rate_drivers, time.real(), 0.0));
        }
    }

    /// It keeps its seed and its rate, and leaves its old launch in `next`.
    pub(super) fn restart(&mut self, next: &mut Self, time: &Time, mixer: &Mixer) {
        let (old, new) = (&self.launch, &mut next.launch);
        if self.own_clock.is_some() {
            new.start = self.now(time);
        }
        // From one source, both are equally far, though a travelling play was measured earlier.
        let is_same_source = matches!(old.origin, Origin::Source(_)) && old.origin == new.origin;
        let attenuation = if is_same_source { new.attenuation } else { old.attenuation };
        let jumps = [old.scale * attenuation - new.scale * new.attenuation, old.strength - new.strength];
        for (voice, layer) in self.voices.iter_mut().zip(&self.shake.layers) {
            voice.restart(layer, self.seed, new.start, jumps, old.inputs(mixer));
        }
        std::mem::swap(&mut self.launch, new);
        (self.next_firing, self.is_stopped) = (0, false);
        self.find_end();
    }

    pub(super) fn stop(&mut self, time: &Time, immediate: bool) {
        let now = self.now(time);
        self.voices.iter_mut().for_each(|voice| voice.stop(now, immediate));
        self.is_stopped = true;
        self.find_end();
    }

    /// Carries on from the same age with the shake of its name in `next`. Says whether there is one.
    pub(super) fn redefine(&mut self, old: &Bank, next: &Bank, time: &Time) -> bool {
        let is_in_place = next.shakes.get(self.entry).is_some_and(|shake| shake.name == self.shake.name);
        let Some(entry) = is_in_place.then_some(self.entry).or_else(|| next.shake_index(&self.shake.name))
        else {
            return false;
        };
        self.launch.inputs.retain_mut(|own| {
            next.names().input(&old.inputs[own.0].name).map(|index| own.0 = index).is_some()
        });
        // A play with numbers of its own keeps them, as long as the indices in them hold.
        let keeps_own = self.launch.is_adjusted && next.keeps_indices_of(old);
        let shake = if keeps_own { &self.shake } else { &next.shakes[entry] }.clone();
        let (age, before) = (self.now(time) - self.launch.start, std::mem::replace(&mut self.shake, shake));
        if before.is_real_time != self.shake.is_real_time {
            self.launch.start = self.now(time) - age;
            self.voices.clear();
        }
        let voices = self.shake.layers.iter().enumerate().map(|(index, layer)| {
            let same =
                same_layer(before.layers.iter().map(|layer| layer.seed), layer, index).unwrap_or(index);
            let mut voice = self
                .voices
                .get(same)
                .cloned()
                .unwrap_or_else(|| Voice::new(layer, self.seed, self.launch.start, false));
            voice.define(layer, self.seed);
            voice
        });
        (self.voices, self.entry) = (voices.collect(), entry);
        self.go_on_from(age, time);
        true
    }

    /// The cues up to this age count as fired.
    fn go_on_from(&mut self, age: f64, time: &Time) {
        self.is_paced |= self.shake.is_paced;
        for voice in self.voices.iter_mut().filter(|_| self.is_paced) {
            voice.begin_pace(voice.run().start(), self.launch.start + age, time.real());
        }
        self.next_firing = self.shake.firings().partition_point(|firing| reached(age, firing.time));
        self.find_end();
        if self.is_stopped {
            self.stop(time, false);
        }
    }

    /// Shows each layer that plays, with its index, its sample, its weight and the play's scale after attenuation.
    #[inline(always)]
    pub fn for_each_layer(
        &self,
        around: Surroundings<'_>,
        pass: Pass,
        view: DVec3,
        mut show: impl FnMut(usize, &Layer, &Sample, f64, f64),
    ) {
        let (shake, launch, now) = (&*self.shake, &self.launch, self.now(around.time));
        let (distance, attenuation) = around.sources.carry(launch.origin, shake, view);
        let (level, inputs) =
            (pass.level(shake, around.mixer), Inputs { distance, ..launch.inputs(around.mixer) });
        let moment = Moment { now, real: around.time.real(), inputs, trauma_age: None };
        let whole = if launch.is_halved && pass == Pass::Gameplay { 2.0 } else { 1.0 };
        let mut driven: Option<f64> = None;
        for (index, (voice, layer)) in self.voices.iter().zip(&shake.layers).enumerate() {
            driven = driven.filter(|_| layer.repeats_drivers);
            let [scale_jump, strength_jump] = voice.jumps_left(now);
            let mut weight = voice.run().weight(now) * level * (launch.strength + strength_jump);
            if weight > 0.0 && !layer.strength_drivers.is_empty() {
                weight *= *driven.get_or_insert_with(|| voice.strength(layer, &moment));
            }
            if weight > 0.0 && pass.plays(layer) {
                show(
                    index,
                    layer,
                    &voice.sample(layer, &moment),
                    weight,
                    (launch.scale * attenuation + scale_jump) * whole,
                );
            }
        }
    }

    #[inline]
    pub(super) fn apply(&self, around: Surroundings<'_>, pass: Pass, frame: &mut Frame) {
        self.for_each_layer(around, pass, frame.view.location, |_, layer, sample, weight, scale| {
            frame.add_sample(
                sample,
                layer,
                layer.strength(weight, scale),
                self.launch.space.as_ref(),
                self.shake.pivot.as_ref(),
            );
        });
    }

    pub(super) fn describe(&self, bank: &Bank, around: Surroundings<'_>, travelling: bool) -> PlayState {
        let (launch, now) = (&self.launch, self.now(around.time));
        let (source, at) = match launch.origin {
            Origin::Nowhere => (None, None),
            Origin::Source(index) => (around.sources.get(index), None),
            Origin::Position(location) => (None, Some(Point::of(location))),
        };
        PlayState {
            shake: self.shake.name.clone(),
            id: launch.handle as u32,
            seed: Seed(self.seed),
            age: now - launch.start,
            scale: launch.scale,
            strength: launch.strength,
            rate: self.rate,
            attenuation: launch.attenuation,
            source: source.map(|source| source.name.clone()).unwrap_or_default(),
            at,
            space: launch.space.map(|space| Turn { quaternion: space.to_array() }),
            inputs: launch
                .inputs
                .iter()
                .map(|&(index, value)| NamedValue { name: bank.inputs[index].name.clone(), value })
                .collect(),
            travelling,
            streak: launch.streak,
            halved: launch.is_halved,
            stopped: self.is_stopped,
            own_clock: self.own_clock.is_some(),
            voices: self
                .voices
                .iter()
                .zip(&self.shake.layers)
                .map(|(voice, layer)| voice.describe(layer, now))
                .collect(),
        }
    }

    /// For a play that had arrived. The shake may have other layers than it had.
    pub(super) fn restore(&mut self, state: &PlayState, time: &Time) {
        (self.is_stopped, self.own_clock) = (state.stopped, state.own_clock.then(|| *time.clock(false)));
        let now = self.now(time);
        for (index, (voice, layer)) in self.voices.iter_mut().zip(&self.shake.layers).enumerate() {
            match same_layer(state.voices.iter().map(|voice| voice.layer_seed.into()), layer, index) {
                Some(same) => voice.restore(&state.voices[same], now, time.real()),
                None => voice.end_pace(),
            }
        }
        self.is_paced |= state.voices.iter().any(|voice| voice.pace.is_some());
        self.go_on_from(state.age, time);
    }
}
