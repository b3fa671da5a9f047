// The calls that a game makes. It checks names and numbers, and converts axes.

using System;
using System.Collections.Generic;
using System.Linq;
using Judder.Core;

namespace Judder
{
    /// <summary>
    /// Plays the shakes of a Judder bank on one camera. Positions are in the game's own axes and units.
    /// No call throws: a bad one is reported to <see cref="Failed"/>, and changes nothing.
    /// </summary>
    public sealed class Player
    {
        private static readonly string[] StageWords = { "shakes", "kick", "trauma" };
        private readonly Core.Camera camera = new Core.Camera();
        private readonly Dictionary<string, Source> sources = new Dictionary<string, Source>();
        private readonly Motion motion = new Motion();
        private Bank bank, shared;
        private byte[] playingBank;
        private byte[][] further = {};

        /// <param name="unit">The centimetres in the game's unit of length, if it is not the usual one of the
        /// axes.</param>
        public Player(Axes axes = Axes.Unity, double unit = 0)
        {
            Frame = new Frame(new Converter(axes, unit));
            Link = new Link(this, camera);
            Owners = new Owners(this, camera);
        }

        public event Action<string> Failed;
        /// <summary>The game has called one of the options menu's setters.</summary>
        public event Action SettingsChanged;

        /// <summary>Of the last update.</summary>
        public Frame Frame { get; }
        /// <summary>The messages of the live link.</summary>
        public Link Link { get; }
        public Owners Owners { get; }
        public InGame InGame => bank?.InGame ?? new InGame();
        /// <summary>Of a 2D project's picture, in pixels. It is 0 for a 3D project.</summary>
        public double FlatHeight => bank?.FlatHeight ?? 0;
        public string[] ShakeNames => bank == null ? new string[0] : Array.ConvertAll(bank.Shakes, shake => shake.Name);
        public string[] InputNames => Array.ConvertAll(camera.Mixer.Inputs, input => input.Name);
        public string[] OutputNames => Array.ConvertAll(Frame.Outputs, output => output.Name);
        public string[] GroupNames => Array.ConvertAll(camera.Mixer.Groups, group => group.Name);
        /// <summary>The horizontal FOV of the project's camera. A 2D game passes it to Update.</summary>
        public double Fov => bank?.Fov ?? 90;
        /// <summary>The sum of every dt.</summary>
        public double Time => camera.Real;
        public double Trauma => camera.Firsts[(int)Stage.Trauma] == null ? 0 : camera.Trauma.At(Time);
        /// <summary>Nothing plays, so an object's player needs no updates.</summary>
        public bool IsAtRest => camera.Plays().Count == 0 && camera.Kicks.IsAtRest(camera.Game) && Trauma == 0;
        private double ScaleFactor { get; set; } = 1;

        /// <summary>Loads or reloads a bank. Shakes that play go on with the new numbers. After an error, the old bank
        /// stays.</summary>
        public bool Load(byte[] bytes, string fileName = null)
        {
            // The editor's bank plays for as long as the link lasts.
            if (!Define(bytes, fileName, !Link.IsConnected)) return false;
            Link.OwnBank = (byte[])bytes.Clone();
            return true;
        }

        /// <summary>Plays these beside the bank that is loaded. A name keeps its first meaning, and the first bank's
        /// stack counts.</summary>
        public bool SetFurtherBanks(params byte[][] banks)
        {
            if (!banks.All(bytes => Define(bytes, "a further bank", false))) return false;
            further = Array.ConvertAll(banks, bytes => (byte[])bytes.Clone());
            return bank == null || Define(playingBank, null, true);
        }

        /// <summary>For an object: plays the bank of a camera's player, with its settings, and without its offsets and
        /// limits.</summary>
        public void ShareBank(Player other)
        {
            if (other.bank != shared) Use((shared = other.bank).ForObject());
            CopySettings(other);
            ScaleFactor = 1;
        }

        /// <summary>For positions that are given from now on.</summary>
        public void SetAxes(Axes axes, double unit = 0) => Frame.Axes = new Converter(axes, unit);

        /// <summary>Takes over the options menu's settings of another player.</summary>
        public void CopySettings(Player other)
        {
            Frame.Intensity = other.Frame.Intensity;
            Frame.FlashIntensity = other.Frame.FlashIntensity;
            Frame.RumbleIntensity = other.Frame.RumbleIntensity;
            ScaleFactor = other.ScaleFactor;
            foreach (Group group in camera.Mixer.Groups)
                group.Setting = other.camera.Mixer.GroupNamed(group.Name)?.Setting ?? group.Setting;
            camera.RefreshDucks();
        }

        // A snapshot, for the editor to record from.
        internal void Describe()
        {
            NoteSettings(false);
            foreach (Source source in sources.Values)
            {
                bool isAuthored = Array.Exists(bank.Sources, other => other.Name == source.Name);
                if (source.IsMoved || !isAuthored) Link.Journal.NoteSource(source, source.IsTuned || !isAuthored);
            }
            camera.Describe(Link.Journal);
        }

        internal bool Define(byte[] bytes, string fileName, bool plays)
        {
            var reader = new Reader(bytes ?? new byte[0]);
            var read = new Bank(reader);
            if (reader.Error != null) return Fail(fileName == null ? reader.Error : $"{fileName}: {reader.Error}");
            if (!plays) return true;
            foreach (byte[] more in further) read.Extend(new Bank(new Reader(more)));
            playingBank = (byte[])bytes.Clone();
            return Use(read);
        }

        private bool Use(Bank next)
        {
            camera.Define(bank = next);
            Frame.DefineOutputs(bank.Outputs);
            Frame.FlatWidth = bank.FlatWidth;
            Frame.Snaps = bank.Snaps;
            foreach (Source definition in bank.Sources)
            {
                Source source = SourceNamed(definition.Name);
                if (!source.IsMoved) source.Location = definition.Location;
                if (!source.IsTuned) source.Falloff = definition.Falloff;
            }
            return true;
        }

        /// <summary>Call it once a frame, with the real seconds since the last one and the unshaken view. It does not
        /// allocate.</summary>
        public Frame Update(double dt, View view)
        {
            Clock slowed = camera.HitStops.Clock;
            double start = Time, slowedStart = slowed.At(start);
            if (!Numbers.IsFinite(dt)) dt = 0;
            Feed(dt, view);
            camera.Advance(start + dt, Frame);
            Owners.Sweep(sources);
            Frame.Passed.Clear();
            for (int index = 0; index < camera.Events.Count; index++) Frame.Passed.Add(camera.Events[index]);
            camera.Events.Clear();
            Frame.TimeScale = slowed.Dilation;
            Frame.MeanTimeScale =
                Time > start ? Numbers.Saturate((slowed.At(Time) - slowedStart) / (Time - start)) : slowed.Dilation;
            Frame.Begin(view);
            camera.RunGameplay(Frame);
            camera.RunStack(Frame);
            camera.LimitFlashes(Frame);
            if (Link.FadeEnd > Time) Link.Fade();
            // Only a bank with absurd numbers gives this.
            if (!Frame.IsFinite) Frame.Clear();
            Frame.Finish(camera.Dilation == 0);
            if (Link.Journal != null) Link.NoteFrame();
            return Frame;
        }

        /// <summary>Returns a handle for this play. It is 0 after an error, or in the shake's cooldown.</summary>
        /// <param name="at">Plays it from a position, with the falloff that the shake stores.</param>
        /// <param name="source">Plays it from the source of this name.</param>
        /// <param name="direction">From the camera toward the cause. The shake's forward axis turns that way.</param>
        /// <param name="space">Moves along the axes of this rotation. The identity gives the world's.</param>
        /// <param name="inputs">Values for this play alone.</param>
        /// <param name="seed">Picks the random numbers. Without it, each play draws the next.</param>
        public long Play(string name, double scale = 1, Vec3? at = null, string source = null, Vec3? direction = null,
                         Quat? space = null, IReadOnlyDictionary<string, double> inputs = null, ulong? seed = null)
        {
            Vec3 place = at ?? new Vec3(), way = direction ?? new Vec3();
            Quat turn = space ?? new Quat();
            if (!IsKnown(camera.Shakes.TryGetValue(name ?? "", out Entry entry), "shake", name) || !Has(Stage.Shakes))
                return 0;
            if (!IsFinite(name, scale + place.X + place.Y + place.Z + way.X + way.Y + way.Z + turn.X + turn.Y + turn.Z +
                                    turn.W))
                return 0;
            var launch = new Launch { Scale = ShownScale(scale), IsHalved = ScaleFactor < 1, IsPlaced = at != null,
                                      HasSpace = space != null };
            if (at == null && !string.IsNullOrEmpty(source) &&
                !IsKnown(sources.TryGetValue(source, out launch.Source), "source", source))
                return 0;
            if (inputs != null && !Give(ref launch, inputs)) return 0;
            Frame.Axes.Read(place, ref launch.Pose);
            Frame.Axes.Read(turn, ref launch.Pose);
            var toward = new Pose();
            Frame.Axes.Read(way, ref toward);
            double length = toward.DistanceTo(Pose.Identity);
            if (length > 0 && length < Numbers.Infinity)
            {
                launch.HasSpace = true;
                launch.Pose.Face(toward.X, toward.Y, toward.Z);
            }
            ulong take = seed ?? entry.Plays;
            launch.Handle = camera.Play(entry, launch, take, Frame.Unshaken);
            launch.Scale = scale;
            Link.Journal?.Note("play", Link.Journal.AddPlay(name, launch, take, camera.Mixer.Inputs));
            return launch.Handle;
        }

        public bool IsPlaying(long handle)
        {
            foreach (Instance play in camera.Plays())
            {
                if (play.Launch.Handle == handle) return true;
            }
            return false;
        }

        public void SetPlayScale(long handle, double scale)
        {
            if (!IsFinite("a scale", scale)) return;
            Link.Journal?.Add(handle, scale).Note("set_play_scale");
            foreach (Instance play in camera.Plays())
            {
                if (play.Launch.Handle != handle) continue;
                play.Launch.Scale = ShownScale(scale);
                play.Launch.IsHalved = ScaleFactor < 1;
            }
        }

        public void SetPlayInput(long handle, string name, double value)
        {
            int index = InputIndex(name, value);
            if (index < 0) return;
            Link.Journal?.Add(handle, value).Note("set_play_input", name);
            camera.AdvancePaces(true);
            foreach (Instance play in camera.Plays())
            {
                if (play.Launch.Handle == handle) OwnInputs(ref play.Launch)[index] = value;
            }
        }

        /// <summary>Each stop blends out, unless it is immediate.</summary>
        public void Stop(long handle, bool immediate = false)
        {
            Link.Journal?.Add(handle).Add(immediate).Note("stop");
            camera.Stop((play, key) => play.Launch.Handle == key, handle, immediate);
        }

        public void StopShake(string name, bool immediate = false)
        {
            Link.Journal?.Add(immediate).Note("stop_shake", name);
            camera.Stop((play, key) => play.Shake.Name == key, name, immediate);
        }

        public void StopSource(string name, bool immediate = false)
        {
            Link.Journal?.Add(immediate).Note("stop_source", name);
            camera.Stop((play, key) => play.Launch.Source?.Name == key, name ?? "", immediate);
        }

        /// <summary>Also kicks, trauma and hit-stops.</summary>
        public void StopAll(bool immediate = false)
        {
            Link.Journal?.Add(immediate).Note("stop_all");
            camera.StopAll(immediate);
        }

        public void SetInput(string name, double value)
        {
            int index = InputIndex(name, value);
            if (index < 0) return;
            camera.Mixer.Inputs[index].IsTaken = true;
            if (Link.Held.ContainsKey(name))
            {
                Link.Held[name] = value;
                return;
            }
            Link.Journal?.Add(value).Note("set_input", name);
            camera.AdvancePaces(true);
            camera.Mixer.Inputs[index].Set(value, Time);
        }

        /// <summary>Tilts the view toward a side of the screen, in degrees and degrees a second.</summary>
        public void Kick(double right, double up, double angle, double speed)
        {
            if (!Has(Stage.Kick) || !IsFinite("a kick", right + up + angle + speed)) return;
            Link.Journal?.Add(right, up, angle, speed).Note("kick");
            if (right == 0 && up == 0) Fail("a kick needs a direction");
            else camera.Kicks.Kick(right, up, angle, speed, camera.Game);
        }

        /// <summary>Kicks in random directions.</summary>
        public void Vibrate(double duration, double maxAngle, double speed, double interval = 0.05, ulong? seed = null)
        {
            if (!Has(Stage.Kick) || !IsFinite("a vibration", duration + maxAngle + speed + interval)) return;
            ulong take = camera.Vibrate(duration, maxAngle, speed, interval, seed);
            Link.Journal?.Add(duration, maxAngle, speed, interval).AddSeed(take).Note("vibrate");
        }

        public void AddTrauma(double amount)
        {
            if (!Has(Stage.Trauma) || !IsFinite("trauma", amount)) return;
            Link.Journal?.Add(amount).Note("add_trauma");
            camera.AddTrauma(amount);
        }

        public void HitStop(double duration, double timeScale = 0)
        {
            if (!IsFinite("a hit-stop", duration + timeScale)) return;
            Link.Journal?.Add(duration, timeScale).Note("hit_stop");
            camera.HitStop(Numbers.Clamp(duration, 0, Numbers.MaxSeconds), Numbers.Saturate(timeScale), 0);
        }

        /// <summary>Adds or moves a source. A new one with no falloff fades out from 1 to 10 metres.</summary>
        public void SetSource(string name, Vec3 position, Falloff? falloff = null)
        {
            Falloff given = falloff ?? new Falloff();
            if (!IsFinite(name, position.X + position.Y + position.Z + given.InnerRadius + given.OuterRadius +
                                    given.TravelSpeed))
                return;
            Source source = SourceNamed(name ?? "");
            Frame.Axes.Read(position, ref source.Location);
            source.IsMoved = true;
            if (falloff != null)
            {
                given.InnerRadius *= Frame.Axes.Unit;
                given.OuterRadius *= Frame.Axes.Unit;
                given.TravelSpeed *= Frame.Axes.Unit;
                source.Falloff = given;
                source.IsTuned = true;
            }
            Link.Journal?.NoteSource(source, source.IsTuned);
        }

        /// <summary>Its shakes end at once.</summary>
        public void RemoveSource(string name)
        {
            StopSource(name, true);
            Link.Journal?.Note("remove_source", name);
            IsKnown(sources.Remove(name ?? ""), "source", name);
        }

        /// <summary>Fades a modifier of the stack in or out.</summary>
        public void SetEnabled(string name, bool enabled, bool immediate = false)
        {
            Modifier modifier = camera.ModifierNamed(name);
            Link.Journal?.Add(enabled).Add(immediate).Note("set_enabled", name);
            if (IsKnown(modifier != null, "modifier", name)) modifier.Switch(enabled, immediate, camera.Game);
        }

        /// <summary>The key is "strength", trauma's "power", or a channel such as "pitch", in centimetres or
        /// degrees.</summary>
        public void SetModifierValue(string name, string key, double value)
        {
            Modifier modifier = camera.ModifierNamed(name);
            if (!IsKnown(modifier != null, "modifier", name) || !IsFinite(name, value)) return;
            if (modifier.Set(key, value)) Link.Journal?.Add(value).Note("set_modifier_value", name, key);
            else Fail($"the modifier \"{name}\" has no value \"{key}\"");
        }

        /// <summary>The game's own speed, without hit-stops: 0.2 is slow motion, and 0 a pause.</summary>
        public void SetTimeDilation(double dilation)
        {
            if (!IsFinite("the time dilation", dilation) || Numbers.Clamp(dilation, 0, 100) == camera.Dilation) return;
            camera.Dilation = Numbers.Clamp(dilation, 0, 100);
            Link.Journal?.Add(dilation).Note("set_time_dilation");
            camera.ChangeDilation();
        }

        /// <summary>This and the next three are the player's settings. At 0, nothing of that kind remains.</summary>
        public void SetIntensity(double intensity)
        {
            if (IsFinite("the intensity", intensity)) Frame.Intensity = Numbers.Clamp(intensity, 0, 10);
            NoteSettings();
        }

        public void SetGroupIntensity(string name, double intensity)
        {
            Group group = camera.Mixer.GroupNamed(name);
            if (!IsKnown(group != null, "group", name) || !IsFinite(name, intensity)) return;
            group.Setting = Numbers.Clamp(intensity, 0, 10);
            Link.Journal?.Add(intensity).Note("set_group_intensity", name);
            camera.RefreshDucks();
            SettingsChanged?.Invoke();
        }

        public void SetFlashIntensity(double intensity)
        {
            if (IsFinite("the flash intensity", intensity)) Frame.FlashIntensity = Numbers.Saturate(intensity);
            NoteSettings();
        }

        public void SetRumbleIntensity(double intensity)
        {
            if (IsFinite("the rumble intensity", intensity)) Frame.RumbleIntensity = Numbers.Saturate(intensity);
            NoteSettings();
        }

        /// <summary>While on, shakes start at half scale.</summary>
        public void SetSplitScreen(bool splitScreen)
        {
            ScaleFactor = splitScreen ? 0.5 : 1;
            NoteSettings();
        }

        /// <summary>Gives later plays other random numbers. The editor shows seed 0.</summary>
        public void SetSeed(ulong seed)
        {
            Link.Journal?.AddSeed(seed).Note("set_seed");
            camera.Trauma.Define(camera.Trauma.Shake, camera.Seed = seed, Time);
        }

        private void NoteSettings(bool areNew = true)
        {
            Link.Journal?.Add(Frame.Intensity, Frame.FlashIntensity, Frame.RumbleIntensity)
                .Add(ScaleFactor < 1)
                .Note("settings");
            if (areNew) SettingsChanged?.Invoke();
        }

        private double ShownScale(double scale) => Numbers.Clamp(scale, -1000, 1000) * ScaleFactor;

        private double[] OwnInputs(ref Launch launch) => launch.Inputs ??
                                                         (launch.Inputs = Array.ConvertAll(camera.Mixer.Inputs,
                                                                                           input => double.NaN));

        private bool Give(ref Launch launch, IReadOnlyDictionary<string, double> inputs)
        {
            foreach (KeyValuePair<string, double> input in inputs)
            {
                int index = InputIndex(input.Key, input.Value);
                if (index < 0) return false;
                OwnInputs(ref launch)[index] = input.Value;
            }
            return true;
        }

        private Source SourceNamed(string name) => sources.TryGetValue(name, out Source source)
                                                       ? source
                                                       : sources[name] = new Source { Name = name };

        // Sets an input for someone other than the game, so one that sets itself goes on doing that.
        internal void NudgeInput(string name, double value)
        {
            Core.Input input = camera.Mixer.Inputs[camera.Mixer.InputIndex(name)];
            bool wasTaken = input.IsTaken;
            SetInput(name, value);
            input.IsTaken = wasTaken;
        }

        // Sets the inputs that follow the view.
        private void Feed(double dt, in View view)
        {
            bool isFollowed = false;
            foreach (Core.Input input in camera.Mixer.Inputs)
            {
                if (!input.IsFed) continue;
                if (!isFollowed)
                {
                    var seen = new Pose();
                    Frame.Read(view, ref seen);
                    motion.Follow(seen, dt);
                    isFollowed = true;
                }
                double value = motion.Value(input.Feed);
                if (motion.HasView &&
                    (Link.Held.Count > 0 || Numbers.Clamp(value, input.Min, input.Max) != input.Target))
                    NudgeInput(input.Name, value);
            }
            if (!isFollowed && motion.HasView) motion.Forget();
        }

        private int InputIndex(string name, double value)
        {
            int index = camera.Mixer.InputIndex(name);
            return IsKnown(index >= 0, "input", name) && IsFinite(name, value) ? index : -1;
        }

        private bool Has(Stage stage) => IsKnown(camera.Firsts[(int)stage] != null, "modifier of the type",
                                                 StageWords[(int)stage]);

        // A sum is finite only if each of its parts is.
        private bool IsFinite(string what, double sum) => Numbers.IsFinite(sum) ||
                                                          Fail($"a number for {what} is not finite");

        private bool IsKnown(bool exists, string kind, string name)
        {
            return exists || Miss(kind, name);
        }

        private bool Miss(string kind, string name)
        {
            Link.Journal?.Note("missing", kind, name);
            if (bank == null) return Fail("no bank is loaded");
            string[] names = kind == "shake"   ? ShakeNames
                             : kind == "input" ? InputNames
                             : kind == "group" ? GroupNames
                                               : new string[0];
            string nearest = names.OrderByDescending(other => Likeness(name, other)).FirstOrDefault();
            string hint = nearest == null ? "" : $" (the nearest is \"{nearest}\")";
            return Fail($"there is no {kind} \"{name}\"{hint}; check the name, and export the bank again");
        }

        // By the pairs of letters that they share.
        private static double Likeness(string name, string other)
        {
            string wanted = $" {name} ".ToLowerInvariant(), own = $" {other} ".ToLowerInvariant();
            return Enumerable.Range(0, own.Length - 1).Count(at => wanted.Contains(own.Substring(at, 2))) /
                   (double)(own.Length + wanted.Length);
        }

        internal bool Fail(string message)
        {
            Failed?.Invoke(message);
            return false;
        }
    }
}
