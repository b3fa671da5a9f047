// Everything that plays, and the stepping of its time. Each thing happens at its own moment, whatever the frame rate.

import { Action, Stage } from './bank.js';
import { Clock, HitStops, REAL_TIME, reached } from './clock.js';
import { Instance } from './instance.js';
import { halves } from './journal.js';
import { Kicks } from './kicks.js';
import { FRAME_WINDOW, Limiter, MAX_STEPS, STEP_WINDOW, STEPS_PER_SECOND } from './limiter.js';
import { Mixer } from './mixer.js';
import { Modifier, POWER } from './modifier.js';
import { Pose } from './pose.js';
import { Seed } from './random.js';
import { Trauma } from './trauma.js';
import { playSeed } from './voice.js';

/** @import { Bank, Shake } from './bank.js' */
/** @import { Frame } from './frame.js' */
/** @import { Launch } from './instance.js' */
/** @import { Journal } from './journal.js' */
/**
 * @typedef {object} Entry A shake, and what is remembered of its plays.
 * @property {Shake} shake
 * @property {number} plays
 * @property {number} streak Of its last play.
 * @property {number} lastGame
 * @property {number} lastReal
 * @property {number} restsUntil Until this real time, only the play `hitStopBy` may fire a hit-stop.
 * @property {number} hitStopBy
 */

const MAX_INSTANCES = 256;
/** A hit-stop from further away would freeze the game for something that is hardly felt. */
const LEAST_HIT_STOP_ATTENUATION = 0.5;

/** @param {Instance} instance */
const flashes = (instance) => instance.shake.flashes;
/** @param {Instance} instance */
const isPlacedFlash = (instance) => instance.shake.flashes && instance.launch.source !== null;

/** @param {Instance[]} list @param {Instance} instance */
function enlist(list, instance) {
  if (list.push(instance) <= MAX_INSTANCES) return;
  const lowest = list.reduce((found, other) => (other.rank() < found.rank() ? other : found));
  list.splice(list.indexOf(lowest), 1);
}

export class Camera {
  real = 0;
  /** The game's own, without hit-stops. */
  dilation = 1;
  seed = 0;
  serial = 0;
  clock = new Clock();
  hitStops = new HitStops();
  mixer = new Mixer();
  kicks = new Kicks();
  limitsFlashes = true;
  limiter = new Limiter(STEP_WINDOW);
  /** A frame can show what fell between two steps, such as the gap before a new play. */
  frameLimiter = new Limiter(FRAME_WINDOW);
  trauma = new Trauma(this.clock);
  /** @type {Map<string, Entry>} */
  shakes = new Map();
  /** @type {Modifier[]} */
  stack = [];
  /** @type {(Modifier | undefined)[]} For each stage that cues go to, its first modifier. */
  firsts = [];
  /** @type {Instance[]} In the order that they started. */
  active = [];
  /** @type {Instance[]} */
  travelling = [];
  /** @type {string[]} */
  events = [];
  /** Nothing fires, arrives or ends before this real time. Each call that may change that resets it. */
  wakesAt = -Infinity;

  get game() {
    return this.clock.at(this.real);
  }

  /** What plays goes on from the same age. A shake that the bank lacks ends. @param {Bank} bank @param {Bank['stack']} stack */
  define(bank, stack) {
    this.advancePaces(true);
    this.#sweep();
    const oldInputs = bank.inputs.map(({ name }) => this.mixer.inputIndex(name));
    this.mixer.define(bank, this.real, this.game);
    const unplayed = {
      plays: 0,
      streak: 0,
      lastGame: -Infinity,
      lastReal: -Infinity,
      restsUntil: -Infinity,
      hitStopBy: 0,
    };
    this.shakes = new Map(
      bank.shakes.map((shake) => [shake.name, { ...(this.shakes.get(shake.name) ?? unplayed), shake }]),
    );
    /** @param {Instance} instance */
    const goesOn = (instance) => {
      const entry = this.shakes.get(instance.shake.name);
      if (entry === undefined) return false;
      instance.launch.inputs = oldInputs.map((index) => instance.launch.inputs[index]);
      instance.redefine(entry.shake, this.real);
      instance.steady(this.real, this.mixer.inputs);
      return true;
    };
    this.active = this.active.filter(goesOn);
    this.travelling = this.travelling.filter(goesOn);
    this.stack = stack.map((definition) => new Modifier(definition, this.modifierNamed(definition.name)));
    this.firsts = [Stage.SHAKES, Stage.KICK, Stage.TRAUMA].map((stage) =>
      this.stack.find(({ definition }) => definition.stage === stage),
    );
    const trauma = this.firsts[Stage.TRAUMA]?.definition;
    this.limitsFlashes = bank.limitsFlashes;
    this.trauma.decay = trauma?.decay ?? 1;
    this.trauma.define(bank.shakes[trauma?.shake ?? -1] ?? null, this.seed, this.real);
    this.refreshDucks();
  }

  /** All that it remembers, so that a replay can begin here. @param {Journal} journal */
  describe(journal) {
    const { real, game } = this,
      { inputs, groups } = this.mixer,
      inputNames = inputs.map(({ definition }) => definition.name);
    journal.note('set_seed', [], halves(Seed.of(this.seed)));
    journal.note('set_time_dilation', [], [this.dilation]);
    for (const { definition, setting } of groups) journal.note('set_group_intensity', [definition.name], [setting]);
    for (const modifier of this.stack) modifier.describe(journal, game);
    for (const input of inputs)
      journal.note('input', [input.definition.name], [input.at(real), input.target, input.speed(real)]);
    for (const [name, { lastGame, lastReal, streak }] of this.shakes) {
      if (lastReal > -Infinity) journal.note('cooldown', [name], [game - lastGame, real - lastReal, streak]);
    }
    this.kicks.describe(journal, game);
    this.trauma.describe(journal, real);
    for (const play of this.plays()) play.describe(journal, real, inputNames, this.travelling.includes(play));
    for (const [name, { restsUntil, hitStopBy }] of this.shakes) {
      if (restsUntil > real) journal.note('hit_stop_rest', [name], [restsUntil - real, hitStopBy]);
    }
    for (const { until, timeScale, firedBy } of this.hitStops.running)
      journal.note('held', [], [until - real, timeScale, firedBy]);
    for (const group of groups) {
      for (const duck of group.ducks) {
        journal.note(
          'duck',
          [group.definition.name, groups[duck.upon].definition.name],
          [group.factor(duck, game), +group.isDucking],
        );
      }
    }
  }

  /** @param {string} name */
  modifierNamed(name) {
    return this.stack.find(({ definition }) => definition.name === name);
  }

  isAtRest() {
    const isKicking = !reached(this.game, this.kicks.restsAt) || this.kicks.nextKick() < Infinity;
    return this.plays().length === 0 && !isKicking && this.trauma.at(this.real) === 0;
  }

  /** Those that have not ended, travelling or not. */
  plays() {
    return [...this.active.filter((instance) => !instance.hasEnded(this.real)), ...this.travelling];
  }

  /**
   * Returns the play's handle, or 0 in the shake's cooldown.
   * @param {Entry} entry @param {Pick<Launch, 'scale' | 'space' | 'source' | 'inputs' | 'isHalved'>} play @param {number} take @param {Pose} view
   */
  play(entry, { scale, space, source, inputs, isHalved }, take, view) {
    const shake = entry.shake,
      now = (shake.isRealTime ? REAL_TIME : this.clock).at(this.real);
    const last = shake.isRealTime ? entry.lastReal : entry.lastGame;
    if (!reached(now, last + shake.cooldown)) return 0;
    const streak = reached(now, last + shake.streakReset) ? 0 : entry.streak + 1;
    const seed = playSeed(shake, this.seed, take),
      variation = seed.mix(-2);
    const falloff = source && (source.falloff ?? shake.falloff),
      distance = source?.location.distanceTo(view) ?? 0;
    const attenuation = falloff?.attenuation(distance) ?? 1;
    const travelTime = falloff && falloff.speed > 0 && distance < Infinity ? distance / falloff.speed : 0;
    entry.plays++;
    if (attenuation > 0) Object.assign(entry, { lastGame: this.game, lastReal: this.real, streak });
    if (source && falloff?.orients)
      space = new Pose().face(source.location.x - view.x, source.location.y - view.y, source.location.z - view.z);
    this.serial++;
    const running = shake.isSingle && attenuation > 0 ? this.plays().find((other) => other.shake === shake) : undefined;
    const handle = running?.launch.handle ?? this.serial;
    running?.measure(view);
    const strength = 1 + shake.varyStrength * (2 * variation.unit(0) - 1),
      rate = 1 + shake.varyRate * (2 * variation.unit(1) - 1);
    const launch = {
      handle,
      scale,
      strength,
      attenuation,
      space,
      source,
      start: now + travelTime,
      inputs,
      streak,
      isHalved,
    };
    const instance = new Instance(shake, launch, seed, rate, this.clock);
    if (travelTime === 0) this.#start(instance);
    else enlist(this.travelling, instance);
    this.refreshDucks();
    this.advanceTo(this.real);
    return handle;
  }

  /** @param {Instance} instance */
  #start(instance) {
    const { shake } = instance,
      { real, mixer } = this;
    this.advancePaces(true);
    this.#sweep();
    const running = shake.isSingle ? this.active.find((other) => other.shake === shake) : undefined;
    if (running) {
      if (instance.launch.attenuation === 0) return;
      running.restart(instance.launch, real, mixer.inputs);
      this.#entryOf(shake).hitStopBy = 0;
    } else {
      if (shake.group >= 0 && instance.countsIn(shake.group)) {
        const others = this.active.filter((other) => other.countsIn(shake.group) && !other.isStopped);
        const excess = others.length + 1 - mixer.groups[shake.group].definition.maxPlaying;
        for (let index = 0; index < excess; index++) others[index].stop(real, false);
      }
      enlist(this.active, instance);
    }
    (running ?? instance).steady(real, mixer.inputs);
    this.refreshDucks();
  }

  /** @param {(instance: Instance) => boolean} matches @param {boolean} immediate */
  stop(matches, immediate) {
    this.travelling = this.travelling.filter((instance) => !matches(instance));
    for (const instance of this.active) if (matches(instance)) instance.stop(this.real, immediate);
    this.refreshDucks();
  }

  /** @param {boolean} immediate */
  stopAll(immediate) {
    this.stop(() => true, immediate);
    this.trauma.stop(this.real, immediate);
    this.kicks.stop(this.game, immediate);
    this.hitStops.end(Infinity);
    this.changeDilation();
  }

  /** @param {number} duration @param {number} maxAngle @param {number} speed @param {number} interval @param {number | Seed} [take] */
  vibrate(duration, maxAngle, speed, interval, take) {
    this.serial++;
    this.kicks.vibrate(
      duration,
      maxAngle,
      speed,
      interval,
      Seed.of(1)
        .mix(this.seed)
        .mix(take ?? this.serial),
      this.game,
    );
    this.wakesAt = -Infinity;
  }

  /** @param {number} amount */
  addTrauma(amount) {
    this.advancePaces(true);
    this.trauma.add(amount, this.real);
  }

  /** @param {number} duration @param {number} timeScale @param {number} firedBy */
  hitStop(duration, timeScale, firedBy) {
    this.hitStops.add(duration, timeScale, firedBy, this.real);
    this.changeDilation();
  }

  changeDilation() {
    const { hitStops, real, dilation } = this,
      timeScale = hitStops.timeScale(-1);
    this.advancePaces(true);
    this.clock.setDilation(dilation * timeScale, real);
    hitStops.clock.setDilation(timeScale, real);
    for (const { ownClock, launch } of this.active)
      ownClock?.setDilation(dilation * hitStops.timeScale(launch.handle), real);
    this.wakesAt = -Infinity;
  }

  /** Split before anything that a rate depends on changes. @param {boolean} splits */
  advancePaces(splits) {
    for (const instance of this.active) instance.advance(this.real, splits, this.mixer.inputs);
    this.trauma.advance(this.real, splits, this.mixer.inputs);
  }

  /** The real time until which a shake of the group runs. @param {number} group */
  #groupRunsUntil(group) {
    let until = -Infinity;
    for (const instance of this.active) {
      const runs =
        instance.countsIn(group) && instance.shake.level > 0 && !reached(instance.clock.at(this.real), instance.end);
      if (runs) until = Math.max(until, instance.clock.realTimeOf(instance.end));
    }
    return until;
  }

  /** Call it after a shake has started or stopped. */
  refreshDucks() {
    this.mixer.groups.forEach((group, index) => {
      if (group.ducks.length > 0)
        group.setDucking(group.fader() > 0 && this.#groupRunsUntil(index) > -Infinity, this.game);
    });
    this.wakesAt = -Infinity;
  }

  /** @param {Shake} shake */
  #entryOf(shake) {
    return /** @type {Entry} */ (this.shakes.get(shake.name));
  }

  #sweep() {
    this.active = this.active.filter((instance) => !instance.hasEnded(this.real));
  }

  /** The next thing that it must do by itself. Of things that only rounding sets apart, the first listed goes first. */
  #nextDue() {
    const due = { time: Infinity, run: () => {} };
    /** @param {number} time @param {() => void} run */
    const offer = (time, run) => {
      if (Number.isFinite(time) && !reached(time, due.time)) Object.assign(due, { time, run });
    };
    offer(this.hitStops.nextEnd(), () => {
      this.hitStops.end(this.real);
      this.changeDilation();
    });
    this.mixer.groups.forEach((group, index) => {
      if (group.isDucking)
        offer(Math.max(this.#groupRunsUntil(index), this.real), () => group.setDucking(false, this.game));
    });
    offer(this.clock.realTimeOf(this.kicks.nextKick()), () => this.kicks.kickFromVibration());
    for (const instance of this.active)
      offer(instance.clock.realTimeOf(instance.nextCueTime()), () => this.#fire(instance));
    this.travelling.forEach((instance, index) => {
      offer(instance.clock.realTimeOf(instance.launch.start), () => this.#start(this.travelling.splice(index, 1)[0]));
    });
    return due;
  }

  /** Moves time on. While something flashes, the limiter sees each step, in `frame`. @param {number} until @param {Frame} frame */
  advance(until, frame) {
    for (let steps = 0; steps <= MAX_STEPS && this.limitsFlashes && this.#isFlashing(); steps++) {
      const next = this.limiter.nextStep(Math.max(this.real, until - MAX_STEPS / STEPS_PER_SECOND));
      if (reached(next, until)) break;
      this.advanceTo(next);
      frame.clear();
      // Only through its distance does a flash depend on the other shakes.
      this.runStack(frame, !this.active.some(isPlacedFlash));
      if (this.dilation === 0) frame.flash = 0;
      this.limiter.commit(frame, this.real);
    }
    this.advanceTo(until);
  }

  #isFlashing() {
    if (this.limiter.isLit || this.active.some(flashes) || this.travelling.some(flashes)) return true;
    return this.trauma.shake?.flashes && this.trauma.at(this.real) > 0;
  }

  /** @param {Frame} frame */
  limitFlashes(frame) {
    if (this.dilation === 0) frame.flash = 0;
    if (!this.limitsFlashes) return;
    this.limiter.dim(frame, this.real);
    this.frameLimiter.commit(frame, this.real);
  }

  /** @param {number} time In real time. */
  advanceTo(time) {
    if (reached(time, this.wakesAt)) {
      let due = this.#nextDue();
      for (; reached(time, due.time); due = this.#nextDue()) {
        this.real = Math.max(this.real, due.time);
        due.run();
      }
      this.real = Math.max(this.real, time);
      this.#sweep();
      this.wakesAt = this.active.reduce((first, instance) => {
        return instance.nextCueTime() < Infinity ? first : Math.min(first, instance.clock.realTimeOf(instance.end));
      }, due.time);
    }
    this.real = Math.max(this.real, time);
    this.advancePaces(false);
  }

  /** @param {Instance} instance */
  #fire(instance) {
    const { shake, launch } = instance,
      firing = shake.firings[instance.nextFiring++];
    const { action, name, values } = shake.cues[firing.cue];
    this.mixer.updateLevels(this.game);
    const size = Math.abs(launch.scale) * launch.attenuation * shake.level * this.mixer.level(shake.group);
    if (action === Action.EVENT) {
      this.events.push(name);
    } else if (action === Action.HIT_STOP) {
      const isHeard = shake.level * this.mixer.fader(shake.group) > 0;
      if (!isHeard || launch.scale <= 0 || launch.attenuation < LEAST_HIT_STOP_ATTENUATION) return;
      // So that a hit in each frame cannot freeze the game for good.
      const entry = this.#entryOf(shake);
      if (entry.hitStopBy !== launch.handle && !reached(this.real, entry.restsUntil)) return;
      entry.restsUntil = Math.max(entry.restsUntil, this.real + 2 * values[0]);
      entry.hitStopBy = launch.handle;
      instance.ownClock ??= this.clock.clone();
      this.hitStop(values[0], values[1], launch.handle);
    } else if (size > 0 && this.firsts[action === Action.TRAUMA ? Stage.TRAUMA : Stage.KICK]) {
      if (action === Action.KICK) this.kicks.kick(values[0], values[1], values[2] * size, values[3], this.game);
      else if (action === Action.VIBRATE)
        this.vibrate(values[0], values[1] * size, values[2], values[3], instance.seed.mix(firing.seed));
      else this.addTrauma(values[0] * size);
    }
  }

  /** Sums the aim, which no modifier changes. Call it before the stack. @param {Frame} frame */
  runGameplay(frame) {
    const { real, mixer, trauma } = this,
      power = this.firsts[Stage.TRAUMA]?.values[POWER];
    for (const instance of this.active) if (instance.shake.hasGameplay) instance.apply(real, 1, mixer, frame, true);
    if (trauma.shake?.hasGameplay && power !== undefined) trauma.apply(real, 1, power, mixer, frame, true);
  }

  /** @param {Frame} frame */
  runStack(frame, onlyFlashes = false) {
    const { real, game, mixer } = this;
    mixer.updateLevels(game);
    for (const modifier of this.stack) {
      const alpha = modifier.alpha(game),
        { stage, stopsChain } = modifier.definition;
      if (!(alpha > 0)) continue;
      if (stage >= Stage.OFFSET) {
        modifier.apply(alpha, frame);
      } else if (modifier === this.firsts[stage]) {
        if (stage === Stage.SHAKES) {
          for (const instance of this.active)
            if (!onlyFlashes || flashes(instance)) instance.apply(real, alpha, mixer, frame);
        } else if (stage === Stage.KICK) this.kicks.apply(game, alpha, frame.shaken);
        else this.trauma.apply(real, alpha, modifier.values[POWER], mixer, frame);
      }
      if (stopsChain) break;
    }
  }
}
