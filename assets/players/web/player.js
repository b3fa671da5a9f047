// The calls that a game makes. It checks names and numbers, and converts axes. index.d.ts documents each call.

import { Axes } from './axes.js';
import { Bank, Falloff, MAX_SECONDS, Stage } from './bank.js';
import { Camera } from './camera.js';
import { Motion } from './feed.js';
import { Frame } from './frame.js';
import { halves } from './journal.js';
import { Link } from './link.js';
import { nearest } from './nearest.js';
import { Owners } from './owners.js';
import { Pose, clamp, saturate } from './pose.js';
import { Seed } from './random.js';
import { Reader } from './reader.js';

/** @import * as api from './index.js' */
/** @import { Source } from './instance.js' */
/** @import { Journal } from './journal.js' */

const STAGE_WORDS = ['shakes', 'kick', 'trauma'];
const PLAY_OPTIONS = ['scale', 'at', 'source', 'direction', 'space', 'inputs', 'seed'];
const FALLOFF_OPTIONS = ['innerRadius', 'outerRadius', 'linear', 'orient', 'travelSpeed'];
const DEFAULT_FALLOFF = new Falloff(100, 1000, false, false, 0);

/** Nothing if it is left out. @param {Partial<api.Quaternion> | undefined} value @param {('x' | 'y' | 'z' | 'w')[]} keys */
const partsOf = (value, keys = ['x', 'y', 'z']) => (value === undefined ? [] : keys.map((key) => value?.[key]));

/** @param {import('./mixer.js').Input} input */
const isFed = (input) => input.definition.feed > 0 && !input.isTaken;

/** @implements {api.Player} */
export class Player {
  /** @type {(message: string) => void} */
  onError = (message) => {
    if (!this.#logged.has(message)) console.error(`Judder: ${message}`);
    this.#logged.add(message);
  };
  /** @type {Set<string>} */
  #logged = new Set();
  /** @type {Uint8Array | null} */
  #bytes = null;
  /** @type {Uint8Array[]} */
  #further = [];
  #camera = new Camera();
  #axes;
  #frame;
  /** @type {Bank | null} */
  #bank = null;
  /** @type {Map<string, Source>} */
  #sources = new Map();
  #scaleFactor = 1;
  /** @type {Motion | null} It is there while an input sets itself. */
  #motion = null;
  #seen = new Pose();

  /** @param {api.Axes} [axes] @param {number} [unit] */
  constructor(axes = 'y-up', unit = undefined) {
    this.#axes = new Axes(axes, unit);
    this.#frame = new Frame(this.#axes);
    /** @type {Owners} */
    this.owners = new Owners(this, this.#camera, this.#axes.unit);
    const define = (/** @type {Uint8Array} */ bytes) => this.#define(bytes, "the editor's bank", true);
    /** @type {Link} */
    this.link = new Link(this, this.#camera, this.#frame, { define, describe: (journal) => this.#describe(journal) });
  }

  /** @param {ArrayBuffer | Uint8Array} bytes */
  load(bytes, file = '') {
    const copy = new Uint8Array(bytes instanceof Uint8Array ? bytes : bytes.slice(0));
    // The editor's bank plays for as long as the link lasts.
    if (!this.#define(copy, file, !this.link.isConnected)) return false;
    this.link.ownBank = copy;
    return true;
  }

  /** @param {(ArrayBuffer | Uint8Array)[]} banks */
  setFurtherBanks(banks) {
    const copies = banks.map((bytes) => new Uint8Array(bytes instanceof Uint8Array ? bytes : bytes.slice(0)));
    if (!copies.every((bytes) => this.#define(bytes, 'a further bank', false))) return false;
    this.#further = copies;
    return this.#bytes === null || this.#define(this.#bytes, '', true);
  }

  get inGame() {
    return this.#bank?.inGame ?? { flash: false, hitStop: false, rumble: false };
  }

  /** @param {Uint8Array} bytes @param {string} file @param {boolean} plays */
  #define(bytes, file, plays) {
    const reader = new Reader(bytes),
      bank = new Bank(reader);
    if (reader.error) return this.#fail(file ? `${file}: ${reader.error}` : reader.error);
    if (!plays) return true;
    for (const further of this.#further) bank.extend(new Bank(new Reader(further)));
    this.#bytes = bytes;
    return this.#use(bank, bank.stack);
  }

  /** @param {api.Player} camera */
  shareBank(camera) {
    const other = /** @type {Player} */ (camera),
      bank = other.#bank;
    if (bank && bank !== this.#bank)
      this.#use(
        bank,
        bank.stack.filter(({ stage }) => stage < Stage.OFFSET),
      );
    this.#frame.settings = other.#frame.settings;
    this.#camera.mixer.groups.forEach((group, index) => (group.setting = other.#camera.mixer.groups[index].setting));
  }

  get isAtRest() {
    return this.#camera.isAtRest();
  }

  /** @param {Bank} bank @param {Bank['stack']} stack */
  #use(bank, stack) {
    this.#bank = bank;
    this.#camera.define(bank, stack);
    this.#frame.outputs = bank.outputs.map((output) => ({ ...output, value: this.#frame.output(output.name) }));
    this.#frame.picture = { width: bank.flatWidth, snaps: bank.snaps };
    for (const {
      name,
      location: [x, y, z],
      falloff,
    } of bank.sources) {
      const source = this.#source(name);
      if (!source.isMoved) Object.assign(source.location, { x, y, z });
      if (!source.isTuned) source.falloff = falloff;
    }
    return true;
  }

  get shakeNames() {
    return [...this.#camera.shakes.keys()];
  }

  get inputNames() {
    return this.#camera.mixer.inputs.map(({ definition }) => definition.name);
  }

  get outputNames() {
    return this.#frame.outputs.map(({ name }) => name);
  }

  get groupNames() {
    return this.#camera.mixer.groups.map(({ definition }) => definition.name);
  }

  get fov() {
    return this.#bank?.fov ?? 90;
  }

  get time() {
    return this.#camera.real;
  }

  get trauma() {
    return this.#camera.firsts[Stage.TRAUMA] ? this.#camera.trauma.at(this.time) : 0;
  }

  /** @param {number} dt @param {api.View} view */
  update(dt, view) {
    const camera = this.#camera,
      frame = this.#frame,
      slowed = camera.hitStops.clock;
    const start = camera.real,
      slowedStart = slowed.at(start);
    if (!Number.isFinite(dt)) dt = 0;
    this.#feed(dt, view);
    camera.advance(start + dt, frame);
    this.owners.sweep(this.#sources);
    if (frame.events.length + camera.events.length > 0) frame.events = camera.events.splice(0);
    frame.timeScale = slowed.dilation;
    frame.meanTimeScale =
      camera.real > start ? saturate((slowed.at(camera.real) - slowedStart) / (camera.real - start)) : slowed.dilation;
    frame.begin(view);
    camera.runGameplay(frame);
    camera.runStack(frame);
    camera.limitFlashes(frame);
    this.link.fade();
    // Only a bank with absurd numbers gives this.
    if (!frame.isFinite()) frame.clear();
    frame.finish(view, camera.dilation === 0);
    this.link.noteFrame();
    return frame;
  }

  /** Sets the inputs that follow the view. @param {number} dt @param {api.View} view */
  #feed(dt, view) {
    const { inputs } = this.#camera.mixer;
    if (!inputs.some(isFed)) return void (this.#motion = null);
    const motion = (this.#motion ??= new Motion());
    motion.follow(this.#frame.read(view, this.#seen), dt);
    for (const input of inputs) {
      const value = isFed(input) ? motion.value(input.definition.feed) : undefined;
      if (value !== undefined && (this.link.held.size > 0 || input.limit(value) !== input.target))
        this.link.nudge(input.definition.name, value);
    }
  }

  /** @param {string} name @param {api.PlayOptions} [options] */
  play(name, options = {}) {
    if (!this.#areOptions('a play', options, PLAY_OPTIONS)) return 0;
    const { scale = 1, at, source, direction, space, inputs = {}, seed = 0 } = options;
    const entry = this.#camera.shakes.get(name),
      axes = this.#axes;
    if (!entry) return Number(this.#unknown('shake', name));
    const parts = [...partsOf(at), ...partsOf(direction), ...partsOf(space, ['x', 'y', 'z', 'w'])];
    if (!this.#has(Stage.SHAKES) || !this.#areFinite(name, scale, seed, ...parts)) return 0;
    const origin = at
      ? { location: axes.readPoint(at, new Pose()), falloff: null }
      : source
        ? this.#sources.get(source)
        : null;
    if (origin === undefined) return Number(this.#unknown('source', source ?? ''));
    /** @type {number[]} */
    const own = [];
    for (const [input, value] of Object.entries(inputs ?? {})) {
      const index = this.#inputIndex(input, value);
      if (index < 0) return 0;
      own[index] = value;
    }
    let turned = space ? axes.readRotation(space, new Pose()) : null;
    const toward = direction && axes.readPoint(direction, new Pose()),
      length = toward ? Math.hypot(toward.x, toward.y, toward.z) : 0;
    if (toward && length > 0 && length < Infinity) turned = toward.face(toward.x, toward.y, toward.z);
    const play = {
        scale: this.#shownScale(scale),
        space: turned,
        source: origin,
        inputs: own,
        isHalved: this.#scaleFactor < 1,
      },
      take = options.seed ?? entry.plays;
    const handle = this.#camera.play(entry, play, take, this.#frame.unshaken);
    this.link.journal?.notePlay('play', name, handle, Seed.of(take), this.inputNames, { ...play, scale });
    return handle;
  }

  /** @param {number} handle */
  isPlaying(handle) {
    return this.#plays(handle).length > 0;
  }

  /** @param {number} handle @param {number} scale */
  setPlayScale(handle, scale) {
    if (!this.#areFinite('a scale', scale)) return;
    this.link.journal?.note('set_play_scale', [], [handle, scale]);
    for (const { launch } of this.#plays(handle))
      Object.assign(launch, { scale: this.#shownScale(scale), isHalved: this.#scaleFactor < 1 });
  }

  /** @param {number} handle @param {string} name @param {number} value */
  setPlayInput(handle, name, value) {
    const index = this.#inputIndex(name, value);
    if (index < 0) return;
    this.#camera.advancePaces(true);
    this.link.journal?.note('set_play_input', [name], [handle, value]);
    for (const { launch } of this.#plays(handle)) launch.inputs[index] = value;
  }

  /** @param {number} handle */
  stop(handle, immediate = false) {
    this.link.journal?.note('stop', [], [handle, +immediate]);
    this.#camera.stop(({ launch }) => launch.handle === handle, immediate);
  }

  /** @param {string} name */
  stopShake(name, immediate = false) {
    this.link.journal?.note('stop_shake', [name], [+immediate]);
    this.#camera.stop(({ shake }) => shake.name === name, immediate);
  }

  /** @param {string} name */
  stopSource(name, immediate = false) {
    this.link.journal?.note('stop_source', [name], [+immediate]);
    this.#camera.stop(({ launch }) => launch.source === this.#sources.get(name), immediate);
  }

  stopAll(immediate = false) {
    this.link.journal?.note('stop_all', [], [+immediate]);
    this.#camera.stopAll(immediate);
  }

  /** @param {string} name @param {number} value */
  setInput(name, value) {
    const index = this.#inputIndex(name, value);
    if (index < 0) return;
    this.#camera.mixer.inputs[index].isTaken = true;
    if (this.link.held.has(name)) return void this.link.held.set(name, value);
    this.link.journal?.note('set_input', [name], [value]);
    this.#camera.advancePaces(true);
    this.#camera.mixer.inputs[index].set(value, this.time);
  }

  /** @param {number} right @param {number} up @param {number} angle @param {number} speed */
  kick(right, up, angle, speed) {
    if (!this.#has(Stage.KICK) || !this.#areFinite('a kick', right, up, angle, speed)) return;
    this.link.journal?.note('kick', [], [right, up, angle, speed]);
    if (right === 0 && up === 0) this.#fail('a kick needs a direction');
    else this.#camera.kicks.kick(right, up, angle, speed, this.#camera.game);
  }

  /** @param {number} duration @param {number} maxAngle @param {number} speed @param {number} [seed] */
  vibrate(duration, maxAngle, speed, interval = 0.05, seed = undefined) {
    if (!this.#has(Stage.KICK) || !this.#areFinite('a vibration', duration, maxAngle, speed, interval, seed ?? 0))
      return;
    this.#camera.vibrate(duration, maxAngle, speed, interval, seed);
    this.link.journal?.note(
      'vibrate',
      [],
      [duration, maxAngle, speed, interval, ...halves(Seed.of(seed ?? this.#camera.serial))],
    );
  }

  /** @param {number} amount */
  addTrauma(amount) {
    if (!this.#has(Stage.TRAUMA) || !this.#areFinite('trauma', amount)) return;
    this.link.journal?.note('add_trauma', [], [amount]);
    this.#camera.addTrauma(amount);
  }

  /** @param {number} duration */
  hitStop(duration, timeScale = 0) {
    if (!this.#areFinite('a hit-stop', duration, timeScale)) return;
    this.link.journal?.note('hit_stop', [], [duration, timeScale]);
    this.#camera.hitStop(clamp(duration, 0, MAX_SECONDS), saturate(timeScale), 0);
  }

  /** @param {string} name @param {api.Vector} position @param {api.Falloff} [falloff] */
  setSource(name, position, falloff) {
    const { innerRadius = 0, outerRadius = 0, linear = false, orient = false, travelSpeed = 0 } = falloff ?? {};
    if (!this.#areOptions('a falloff', falloff ?? {}, FALLOFF_OPTIONS)) return;
    if (!this.#areFinite(name, ...partsOf(position ?? {}), innerRadius, outerRadius, travelSpeed)) return;
    const source = this.#source(name),
      unit = this.#axes.unit;
    this.#axes.readPoint(position, source.location);
    source.isMoved = true;
    source.isTuned ||= Boolean(falloff);
    if (falloff)
      source.falloff = new Falloff(innerRadius * unit, outerRadius * unit, linear, orient, travelSpeed * unit);
    this.link.journal?.noteSource(source, source.isTuned);
  }

  /** @param {string} name */
  removeSource(name) {
    this.stopSource(name, true);
    this.link.journal?.note('remove_source', [name], []);
    if (!this.#sources.delete(name)) this.#unknown('source', name);
  }

  /** @param {string} name @param {boolean} enabled */
  setEnabled(name, enabled, immediate = false) {
    const modifier = this.#camera.modifierNamed(name);
    this.link.journal?.note('set_enabled', [name], [+enabled, +immediate]);
    if (modifier) modifier.switch(enabled, immediate, this.#camera.game);
    else this.#unknown('modifier', name);
  }

  /** @param {string} name @param {string} key @param {number} value */
  setModifierValue(name, key, value) {
    const modifier = this.#camera.modifierNamed(name);
    if (!modifier) this.#unknown('modifier', name);
    else if (!this.#areFinite(name, value)) return;
    else if (modifier.set(key, value)) this.link.journal?.note('set_modifier_value', [name, key], [value]);
    else this.#fail(`the modifier "${name}" has no value "${key}"`);
  }

  /** @param {number} dilation */
  setTimeDilation(dilation) {
    if (!this.#areFinite('the time dilation', dilation) || clamp(dilation, 0, 100) === this.#camera.dilation) return;
    this.#camera.dilation = clamp(dilation, 0, 100);
    this.link.journal?.note('set_time_dilation', [], [dilation]);
    this.#camera.changeDilation();
  }

  /** @param {number} intensity */
  setIntensity(intensity) {
    if (this.#areFinite('the intensity', intensity)) this.#frame.settings.intensity = clamp(intensity, 0, 10);
    this.#noteSettings();
  }

  /** @param {string} name @param {number} intensity */
  setGroupIntensity(name, intensity) {
    const mixer = this.#camera.mixer,
      group = mixer.groups[mixer.groupIndex(name)];
    if (!group) {
      this.#unknown('group', name);
    } else if (this.#areFinite(name, intensity)) {
      group.setting = clamp(intensity, 0, 10);
      this.link.journal?.note('set_group_intensity', [name], [intensity]);
      this.#camera.refreshDucks();
    }
  }

  /** @param {number} intensity */
  setFlashIntensity(intensity) {
    if (this.#areFinite('the flash intensity', intensity)) this.#frame.settings.flash = saturate(intensity);
    this.#noteSettings();
  }

  /** @param {number} intensity */
  setRumbleIntensity(intensity) {
    if (this.#areFinite('the rumble intensity', intensity)) this.#frame.settings.rumble = saturate(intensity);
    this.#noteSettings();
  }

  /** @param {boolean} splitScreen */
  setSplitScreen(splitScreen) {
    this.#scaleFactor = splitScreen ? 0.5 : 1;
    this.#noteSettings();
  }

  /** @param {number} seed */
  setSeed(seed) {
    if (!this.#areFinite('the seed', seed)) return;
    this.#camera.seed = seed;
    this.link.journal?.note('set_seed', [], halves(Seed.of(seed)));
    this.#camera.trauma.define(this.#camera.trauma.shake, seed, this.time);
  }

  #noteSettings() {
    const { intensity, flash, rumble } = this.#frame.settings;
    this.link.journal?.note('settings', [], [intensity, flash, rumble, +(this.#scaleFactor < 1)]);
  }

  /** A snapshot, for the editor to record from. @param {Journal} journal */
  #describe(journal) {
    const authored = this.#bank?.sources.map(({ name }) => name) ?? [];
    this.#noteSettings();
    for (const [name, source] of this.#sources) {
      if (source.isMoved || !authored.includes(name))
        journal.noteSource(source, source.isTuned || !authored.includes(name));
    }
    this.#camera.describe(journal);
  }

  /** @param {number} scale */
  #shownScale(scale) {
    return clamp(scale, -1000, 1000) * this.#scaleFactor;
  }

  /** @param {number} handle */
  #plays(handle) {
    return this.#camera.plays().filter(({ launch }) => launch.handle === handle);
  }

  /** @param {string} name */
  #source(name) {
    const source = this.#sources.get(name) ?? {
      name,
      location: new Pose(),
      falloff: DEFAULT_FALLOFF,
      isMoved: false,
      isTuned: false,
    };
    this.#sources.set(name, source);
    return source;
  }

  /** @param {string} name @param {number} value */
  #inputIndex(name, value) {
    const index = this.#camera.mixer.inputIndex(name);
    return (index >= 0 || this.#unknown('input', name)) && this.#areFinite(name, value) ? index : -1;
  }

  /** @param {number} stage */
  #has(stage) {
    return this.#camera.firsts[stage] !== undefined || this.#unknown('modifier of the type', STAGE_WORDS[stage]);
  }

  /** @param {string} what @param {object} options @param {string[]} known */
  #areOptions(what, options, known) {
    if (typeof options !== 'object' || options === null)
      return this.#fail(`the options of ${what} must be an object, with any of ${known.join(', ')}`);
    const unknown = Object.keys(options).find((key) => !known.includes(key));
    return unknown === undefined || this.#fail(`${what} has no option "${unknown}"; use one of ${known.join(', ')}`);
  }

  /** @param {string} what @param {unknown[]} numbers */
  #areFinite(what, ...numbers) {
    return numbers.every(Number.isFinite) || this.#fail(`a number for ${what} is not finite`);
  }

  /** @param {string} kind @param {string} name */
  #unknown(kind, name) {
    this.link.journal?.note('missing', [kind, name], []);
    const near = nearest(
      String(name),
      { shake: this.shakeNames, input: this.inputNames, group: this.groupNames }[kind] ?? [],
    );
    const hint = near === undefined ? '' : ` (the nearest is "${near}")`;
    return this.#fail(
      this.#bank
        ? `there is no ${kind} "${name}"${hint}; check the name, and export the bank again`
        : 'no bank is loaded',
    );
  }

  /** @param {string} message */
  #fail(message) {
    this.onError(message);
    return false;
  }
}
