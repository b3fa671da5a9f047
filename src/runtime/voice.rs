//! One playing of a layer: its envelope, its own time, and its signal.

use std::f64::consts::TAU;

use super::Run;
use super::clock::Clock;
use super::mixer::{Inputs, swing};
use super::state::{Gains, PaceState, Past, Reading, VoiceState};
use crate::bank::{Curves, Driver, Followed, Layer, Oscillator, Signal, Spring, Wave};
use crate::math::output::{FIRST_OUTPUT, Sample};
use crate::math::{Channels, Offset, STEPS_PER_SECOND, TIME_EPSILON, lerp, noise, random, reached};
use crate::param::MAX_SECONDS;

const MAX_REPLAYS: usize = 16;
const MIN_CROSS_FADE: f64 = 0.05;
/// A play that peaks lower than this share is not raised any further.
const LEAST_PEAK: f64 = 0.02;

/// The latest times at which a layer was started again, oldest first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Replays {
    count: usize,
    times: [f64; MAX_REPLAYS],
}

impl Replays {
    pub fn push(&mut self, time: f64) {
        if self.count == MAX_REPLAYS {
            self.times.rotate_left(1);
            self.count -= 1;
        }
        self.times[self.count] = time;
        self.count += 1;
    }

    #[inline]
    fn times(&self) -> &[f64] {
        &self.times[..self.count]
    }

    pub fn describe(&self, now: f64) -> Vec<Past> {
        self.times().iter().map(|time| Past { age: now - time }).collect()
    }

    pub fn restored(state: &[Past], now: f64) -> Self {
        let mut replays = Self::default();
        // A damaged file can hold a negative age, and a spring grows without bound before its start.
        state.iter().for_each(|past| replays.push(now - past.age.max(0.0)));
        replays
    }
}

/// A signal's time at a real time.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Mark {
    time: f64,
    real: f64,
}

/// A signal's own time: the integral of its rate. It is summed by the midpoint rule on a fixed grid of real time, so it
/// does not depend on the frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pace {
    committed: Mark,
    /// With the part of a step that is not committed.
    latest: Mark,
    /// Where the first driver's curve was last read.
    piece: usize,
}

impl Pace {
    fn starting(time: f64, real: f64) -> Self {
        Self { committed: Mark { time, real }, latest: Mark { time, real }, piece: 0 }
    }

    /// While the inputs are steady, one long step is exact, so no more are committed. Nor are they in a leap of hours.
    #[inline(always)]
    fn sum(
        &mut self,
        start: f64,
        now: f64,
        steady_from: f64,
        mut rate_at: impl FnMut(f64, &mut usize) -> f64,
    ) {
        let (mut time, mut real) = (self.committed.time, self.committed.real.max(start));
        let mut step = ((real + TIME_EPSILON) * STEPS_PER_SECOND) as i64;
        while real < steady_from && now - real <= MAX_SECONDS {
            step = step.saturating_add(1);
            let next = step as f64 * STEPS_PER_SECOND.recip();
            if next > now || next <= real {
                break;
            }
            (time, real) = (time + rate_at((real + next) / 2.0, &mut self.piece) * (next - real), next);
        }
        self.committed = Mark { time, real };
        self.latest.time = if now > real {
            time + rate_at((real + now) / 2.0, &mut self.piece) * (now - real)
        } else {
            time
        };
    }
}

/// The random numbers of one wave in one play.
#[derive(Clone, Copy, Debug, Default)]
struct Tone {
    seed: u64,
    shift: f64,
}

impl Tone {
    fn new(wave: &Wave, layer_seed: u64) -> Self {
        let seed = random::mix(layer_seed, wave.channel as u64);
        let drawn = if wave.draws_phase { random::mix(seed, u64::MAX) } else { 0 };
        // Noise starts in one of 256 cells.
        Self {
            seed,
            shift: if wave.octaves > 0 { f64::from((drawn >> 56) as u8) } else { random::to_unit(drawn) },
        }
    }

    /// From -1 to 1.
    #[inline(always)]
    fn at(self, wave: &Wave, age: f64) -> f64 {
        let x = wave.frequency * age + wave.phase + self.shift;
        match (wave.octaves, wave.period) {
            (0, _) => (TAU * x).sin(),
            // The usual case, with constants that the compiler can use.
            (1, 0) => noise::fractal(self.seed, x, 0, 1),
            (octaves, period) => noise::fractal(self.seed, x, period as i64, octaves as u32),
        }
    }
}

/// A spring's position and velocity, in peaks, `age` seconds after an impulse that found it moving as `before`.
#[inline]
fn ring(spring: &Spring, before: [f64; 2], age: f64) -> [f64; 2] {
    let Spring { omega, damped_omega, decay_rate, impulse, .. } = *spring;
    swing([omega, damped_omega, decay_rate], [before[0], before[1] + impulse], age)
}

/// Its methods take the layer that it was last given.
#[derive(Clone, Debug)]
pub(crate) struct Voice {
    run: Run,
    /// The layer's, in this play.
    seed: u64,
    tones: [Tone; FIRST_OUTPUT],
    pace: Option<Pace>,
    /// What steadies each channel's peak before the last restart, and after it.
    gains: Option<[Offset; 2]>,
    /// How much larger the play's scale and its drawn strength were before the last restart.
    jumps: [f64; 2],
    /// What a spring keeps through a restart.
    carried: [f64; 2],
    /// On the shake's clock.
    replays: Replays,
    /// The same moments, in the signal's time.
    marks: Replays,
    /// For curves along an input: its value before each restart. Infinity is the value that all plays share.
    readings: Replays,
}

/// When a voice is read, and what it can follow then.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    /// On the shake's clock.
    pub now: f64,
    pub real: f64,
    pub inputs: Inputs<'a>,
    /// Under trauma, the age of a signal that goes on. Any other starts again at each hit.
    pub trauma_age: Option<f64>,
}

impl Moment<'_> {
    /// For a layer that is played by itself, where every input is 0.
    pub fn alone(now: f64) -> Self {
        Self {
            now,
            real: now,
            inputs: Inputs { shared: &[], own: &[], streak: 0.0, distance: 0.0 },
            trauma_age: None,
        }
    }
}

impl Voice {
    pub fn new(layer: &Layer, play_seed: u64, played_at: f64, is_paced: bool) -> Self {
        let mut voice = Self {
            run: Run::new(layer.envelope, played_at),
            seed: 0,
            tones: Default::default(),
            pace: is_paced.then(|| Pace::starting(0.0, f64::NEG_INFINITY)),
            gains: None,
            jumps: [0.0; 2],
            carried: [0.0; 2],
            replays: Replays::default(),
            marks: Replays::default(),
            readings: Replays::default(),
        };
        voice.define(layer, play_seed);
        voice
    }

    pub(super) fn define(&mut self, layer: &Layer, play_seed: u64) {
        self.run.define(layer.envelope);
        self.seed = random::mix(play_seed, layer.seed);
        for (tone, wave) in self.tones.iter_mut().zip(layer.signal.waves()) {
            *tone = Tone::new(wave, self.seed);
        }
    }

    #[inline]
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub(super) fn stop(&mut self, now: f64, immediate: bool) {
        self.run.stop(now, immediate);
    }

    /// What is left of the jumps in the play's scale and strength.
    #[inline]
    pub(super) fn jumps_left(&self, now: f64) -> [f64; 2] {
        if self.replays.count == 0 {
            [0.0; 2]
        } else {
            self.jumps.map(|jump| jump * (1.0 - self.run.blended(now)))
        }
    }

    /// Goes on from its present weight, or starts afresh if it was not running. `inputs` are the old play's.
    pub(super) fn restart(
        &mut self,
        layer: &Layer,
        play_seed: u64,
        now: f64,
        jumps: [f64; 2],
        inputs: Inputs<'_>,
    ) {
        if !self.run.is_running(now) {
            return *self = Self::new(layer, play_seed, now, self.pace.is_some());
        }
        let left = self.jumps_left(now);
        self.jumps = [left[0] + jumps[0], left[1] + jumps[1]];
        self.gains = self.gains.map(|gains| [self.gains(&gains, now); 2]);
        if let Signal::Spring(spring) = &layer.signal {
            self.carried = ring(spring, self.carried, self.since_last_play(now));
        }
        self.readings.push(layer.along.and_then(|along| inputs.of_play(along)).unwrap_or(f64::INFINITY));
        self.mark(now);
        self.run.restart(now);
    }

    /// Records a restart, or a hit of trauma.
    pub(super) fn mark(&mut self, now: f64) {
        self.replays.push(now);
        self.marks.push(self.own_time(now));
    }

    /// Replaces its restarts with the hits of trauma.
    pub(super) fn set_hits(&mut self, hits: Replays) {
        self.replays = hits;
        if self.pace.is_none() || hits.count == 0 {
            self.marks = hits;
        }
    }

    /// For a voice that has played at its own rate since `origin`. One that has a pace keeps it.
    pub(super) fn begin_pace(&mut self, origin: f64, now: f64, real: f64) {
        if self.pace.is_none() {
            self.marks = Replays { times: self.replays.times.map(|time| time - origin), ..self.replays };
            self.pace = Some(Pace::starting((now - origin).max(0.0), real));
        }
    }

    pub(super) fn end_pace(&mut self) {
        (self.pace, self.marks) = (None, self.replays);
    }

    /// Goes on to the real time `now`, and commits the whole steps. With `splits` it commits the rest too, because the
    /// rate is about to change. `start` is a real time.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        layer: &Layer,
        [start, now]: [f64; 2],
        splits: bool,
        rate: f64,
        clock: &Clock,
        inputs: Inputs<'_>,
    ) {
        let factor = rate * clock.dilation();
        let born = self.born(self.replays.count);
        let Some(pace) = &mut self.pace else { return };
        if pace.latest.real != now && start <= now {
            match &layer.rate_drivers[..] {
                // The usual case, in which the input is looked up once.
                [Driver { input: Followed::Input(index), curve }] if inputs.own_value(*index).is_none() => {
                    let input = &inputs.shared[*index];
                    pace.sum(start, now, input.steady_from(), |time, piece| {
                        factor * Driver::factor(curve.value_near(input.at(time), piece))
                    });
                }
                drivers => {
                    let shared = drivers
                        .iter()
                        .filter_map(|driver| {
                            if let Followed::Input(index) = driver.input { Some(index) } else { None }
                        })
                        .filter(|index| inputs.own_value(*index).is_none());
                    let swept = if layer.sweeps_until > 0.0 {
                        clock.real_time_of(born + layer.sweeps_until)
                    } else {
                        f64::NEG_INFINITY
                    };
                    let steady_from =
                        shared.map(|index| inputs.shared[index].steady_from()).fold(swept, f64::max);
                    pace.sum(start, now, steady_from, |time, _| {
                        factor * inputs.drive(drivers, time, (clock.at(time) - born).max(0.0))
                    });
                }
            }
        }
        pace.latest.real = now;
        if splits {
            pace.committed = pace.latest;
        }
    }

    /// Advances the voices of one play. Those that would sum the same rate from the same place share the result.
    #[inline(always)]
    pub(super) fn advance_all(
        voices: &mut [Self],
        layers: &[Layer],
        clock: &Clock,
        now: f64,
        splits: bool,
        rate: f64,
        inputs: Inputs<'_>,
    ) {
        let (mut before, mut after) = ((f64::NAN, None), None);
        for (voice, layer) in voices.iter_mut().zip(layers) {
            let own = (voice.run.start(), voice.pace);
            if layer.repeats_drivers && own == before {
                voice.pace = after;
            } else {
                voice.advance(layer, [clock.real_time_of(own.0), now], splits, rate, clock, inputs);
                (before, after) = (own, voice.pace);
            }
        }
    }

    /// Finds the gains that make its last play reach the layer's stated peak, if it runs at `rate`.
    pub(super) fn steady(&mut self, layer: &Layer, now: f64, rate: f64) {
        let before = self.gains.take().filter(|_| reached(self.run.rises_at(), now)).map(|gains| gains[1]);
        let duration = layer.envelope.duration;
        let Some(stated) = layer.signal.steady_peak().filter(|_| duration.is_finite()) else { return };
        let (run, age, mut gains) =
            (self.run.unstopped(), self.marks.times().last().copied().unwrap_or(0.0), Channels([1.0; 7]));
        for (wave, tone) in layer.signal.waves().iter().zip(self.tones).filter(|(wave, _)| wave.octaves > 0) {
            let count = (duration * rate * wave.top_frequency * 16.0).ceil().clamp(32.0, 512.0);
            let sizes = (0..count as u32).map(|step| f64::from(step) / count).map(|share| {
                run.weight(run.rises_at() + share * duration)
                    * tone.at(wave, age + share * duration * rate).abs()
            });
            gains.0[wave.channel] = stated / sizes.fold(LEAST_PEAK, f64::max);
        }
        self.gains = Some([before.unwrap_or(gains), gains]);
    }

    /// A restart changes the gains over the blend in, so that the view does not jump.
    #[inline]
    fn gains(&self, [before, after]: &[Offset; 2], now: f64) -> Offset {
        let share = self.run.blended(now);
        Offset::from_fn(|channel| lerp(before[channel], after[channel], share))
    }

    #[inline(always)]
    fn own_time(&self, now: f64) -> f64 {
        self.pace.as_ref().map_or(now, |pace| pace.latest.time)
    }

    #[inline(always)]
    fn age(&self, now: f64) -> f64 {
        self.own_time((now - self.run.start()).max(0.0))
    }

    #[inline]
    fn since_last_play(&self, now: f64) -> f64 {
        self.marks.times().last().map_or(self.age(now), |last| (self.own_time(now) - last).max(0.0))
    }

    /// On the shake's clock: when it started, or was played for the `nth` time after that.
    #[inline(always)]
    fn born(&self, nth: usize) -> f64 {
        nth.checked_sub(1).map_or(self.run.start(), |index| self.replays.times[index])
    }

    /// Each replay cross-fades from what was playing. This shows the last playing that has faded in with a share of 1,
    /// and then each later one with its own share. 0 is the first playing, and 1 the first replay.
    #[inline(always)]
    fn cross_fade(&self, layer: &Layer, moment: &Moment<'_>, mut show: impl FnMut(usize, f64)) {
        let (fade, times) = (layer.envelope.blend_in.max(MIN_CROSS_FADE), self.replays.times());
        let faded = times.iter().take_while(|time| moment.now - *time >= fade).count();
        let whole = faded.max(moment.trauma_age.is_some().into()).min(times.len());
        show(whole, 1.0);
        for (index, time) in times.iter().enumerate().skip(whole) {
            show(index + 1, (moment.now - time) / fade);
        }
    }

    /// The product of its strength drivers.
    #[inline(always)]
    pub(super) fn strength(&self, layer: &Layer, moment: &Moment<'_>) -> f64 {
        let at_age = |age: f64| moment.inputs.drive(&layer.strength_drivers, moment.real, age);
        if !layer.has_age_envelope {
            return at_age(0.0);
        }
        let mut product = 0.0;
        self.cross_fade(layer, moment, |nth, share| {
            product = lerp(product, at_age((moment.now - self.born(nth)).max(0.0)), share);
        });
        product
    }

    /// The input's value for one playing of curves along it.
    fn reading(&self, along: Followed, nth: usize, moment: &Moment<'_>) -> f64 {
        let is_replaced = nth < self.replays.count;
        let inputs = if is_replaced { Inputs { own: &[], ..moment.inputs } } else { moment.inputs };
        let kept = self.readings.times().get(nth).filter(|reading| reading.is_finite());
        kept.copied()
            .unwrap_or_else(|| inputs.read(along, moment.real, (moment.now - self.born(nth)).max(0.0)))
    }

    /// Where the curves are read at an age.
    #[inline]
    fn curve_time(&self, Curves { play_rate, segment, .. }: &Curves, age: f64) -> f64 {
        let Some(segment) = segment else { return age * play_rate };
        let skipped = if segment.draws_start { random::unit(self.seed, 0) * segment.length } else { 0.0 };
        segment.start + (age * play_rate + skipped).rem_euclid(segment.length.max(1e-9))
    }

    /// The signal before its envelope.
    #[inline(always)]
    pub fn sample(&self, layer: &Layer, moment: &Moment<'_>) -> Sample {
        let Moment { now, trauma_age, .. } = *moment;
        let (mut sample, own) = (Sample::default(), self.own_time(now));
        let age = trauma_age.map_or_else(|| self.age(now), |age| self.own_time(age));
        match &layer.signal {
            Signal::Oscillator(Oscillator { waves, .. }) => {
                for (wave, tone) in waves.iter().zip(&self.tones) {
                    sample[wave.channel] = wave.amplitude * tone.at(wave, age);
                }
                if let Some(gains) = &self.gains {
                    sample.iter_mut().zip(self.gains(gains, now).0).for_each(|(value, gain)| *value *= gain);
                }
            }
            Signal::Curves(curves) => {
                let mut read = |nth: usize, share: f64| {
                    let mark = nth.checked_sub(1).and_then(|index| self.marks.times().get(index));
                    let place = match layer.along {
                        Some(along) => self.reading(along, nth, moment),
                        None => self.curve_time(curves, mark.map_or(age, |mark| own - mark)),
                    };
                    for (channel, curve) in &curves.curves {
                        sample[*channel] = lerp(sample[*channel], curve.value_at(place), share);
                    }
                };
                if trauma_age.is_some() && layer.is_sustained && layer.along.is_none() {
                    read(0, 1.0);
                } else {
                    self.cross_fade(layer, moment, read);
                }
            }
            Signal::Spring(spring) => {
                let size = match trauma_age {
                    Some(_) => {
                        self.marks.times().iter().map(|mark| ring(spring, [0.0; 2], own - mark)[0]).sum()
                    }
                    None => ring(spring, self.carried, self.since_last_play(now))[0],
                };
                sample[..FIRST_OUTPUT].copy_from_slice(&spring.peak.scaled(size).0);
            }
            Signal::Custom(custom) => {
                sample[..FIRST_OUTPUT].copy_from_slice(&custom.sample(age, self.seed).0)
            }
        }
        sample
    }

    pub(super) fn describe_pace(&self) -> Option<PaceState> {
        self.pace
            .map(|pace| PaceState { time: pace.latest.time, restarts: self.marks.describe(pace.latest.time) })
    }

    pub(super) fn restore_pace(&mut self, state: &PaceState, real: f64) {
        let time = state.time.max(0.0);
        (self.pace, self.marks) =
            (Some(Pace::starting(time, real)), Replays::restored(&state.restarts, time));
    }

    pub(super) fn describe(&self, layer: &Layer, now: f64) -> VoiceState {
        VoiceState {
            layer_seed: layer.seed as u32,
            spring_position: self.carried[0],
            spring_velocity: self.carried[1],
            scale_jump: self.jumps[0],
            strength_jump: self.jumps[1],
            restarts: self.replays.describe(now),
            pace: self.describe_pace(),
            gains: self.gains.map(|[before, after]| Gains { before: before.0, after: after.0 }),
            readings: self
                .readings
                .times()
                .iter()
                .filter(|_| layer.along.is_some())
                .map(|at| Reading { at: Some(*at).filter(|at| at.is_finite()) })
                .collect(),
            ..self.run.describe(now)
        }
    }

    pub(super) fn restore(&mut self, state: &VoiceState, now: f64, real: f64) {
        self.run.restore(state, now);
        (self.carried, self.jumps) =
            ([state.spring_position, state.spring_velocity], [state.scale_jump, state.strength_jump]);
        self.gains = state.gains.as_ref().map(|gains| [gains.before, gains.after].map(Channels));
        self.replays = Replays::restored(&state.restarts, now);
        self.readings = Replays::default();
        (0..state.restarts.len()).for_each(|index| {
            self.readings
                .push(state.readings.get(index).and_then(|reading| reading.at).unwrap_or(f64::INFINITY))
        });
        self.end_pace();
        if let Some(pace) = &state.pace {
            self.restore_pace(pace, real);
        }
    }
}
