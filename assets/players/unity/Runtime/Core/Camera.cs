// Everything that plays, and the stepping of its time. Each thing happens at its own moment, whatever the frame rate.

using System;
using System.Collections.Generic;

namespace Judder.Core
{
    internal sealed class Entry
    {
        public Shake Shake;
        public ulong Plays;
        // Of its last play.
        public double Streak;
        public double LastGame = -Numbers.Infinity, LastReal = -Numbers.Infinity;
        // Until this real time, only that play may fire a hit-stop.
        public double RestsUntil = -Numbers.Infinity;
        public long HitStopBy;
    }

    internal sealed class Camera
    {
        private const int MaxInstances = 256;
        // A hit-stop from further away would freeze the game for something that is hardly felt.
        private const double LeastHitStopAttenuation = 0.5;

        private static readonly Predicate<Instance> Flashes = play => play.Shake.Flashes;
        private static readonly Predicate<Instance> IsPlacedFlash = play =>
            play.Shake.Flashes && (play.Launch.IsPlaced || play.Launch.Source != null);

        public readonly Clock Clock = new Clock();
        public readonly HitStops HitStops = new HitStops();
        public readonly Mixer Mixer = new Mixer();
        public readonly Kicks Kicks = new Kicks();
        public readonly Trauma Trauma;
        public readonly List<string> Events = new List<string>(256);
        // For each stage that cues go to, its first modifier.
        public readonly Modifier[] Firsts = new Modifier[3];
        public Dictionary<string, Entry> Shakes = new Dictionary<string, Entry>();
        // The dilation is the game's own, without hit-stops.
        public double Real, Dilation = 1;
        public ulong Seed;

        // The active ones are in the order that they started.
        private readonly List<Instance> active = new List<Instance>(MaxInstances + 1),
                                        travelling = new List<Instance>(MaxInstances + 1);
        private readonly List<Instance> pool = new List<Instance>(2 * MaxInstances + 2), found = new List<Instance>();
        private readonly Limiter limiter = new Limiter(Limiter.StepWindow);
        // A frame can show what fell between two steps, such as the gap before a new play.
        private readonly Limiter frameLimiter = new Limiter(Limiter.FrameWindow);
        private bool limitsFlashes = true;
        private Modifier[] stack = {};
        private long serial;
        // Nothing fires, arrives or ends before this real time. Each call that may change that resets it.
        private double wakesAt = -Numbers.Infinity;

        public Camera() => Trauma = new Trauma(Clock, Mixer);

        private enum Task
        {
            HitStopEnd,
            DuckEnd,
            Vibration,
            Cue,
            Arrival
        }

        public double Game => Clock.At(Real);

        // What plays goes on from the same age. A shake that the bank lacks ends.
        public void Define(Bank bank)
        {
            AdvancePaces(true);
            Sweep();
            int[] oldInputs = Array.ConvertAll(bank.Inputs, input => Mixer.InputIndex(input.Name));
            Mixer.Define(bank, Real, Game);
            var entries = new Dictionary<string, Entry>();
            foreach (Shake shake in bank.Shakes)
                (entries[shake.Name] = Shakes.TryGetValue(shake.Name, out Entry old) ? old : new Entry()).Shake = shake;
            Shakes = entries;
            foreach (List<Instance> list in new[] { active, travelling })
            {
                list.RemoveAll(instance => !Shakes.ContainsKey(instance.Shake.Name));
                foreach (Instance instance in list)
                {
                    double[] own = instance.Launch.Inputs;
                    if (own != null)
                        instance.Launch.Inputs =
                            Array.ConvertAll(oldInputs, index => index < 0 ? double.NaN : own[index]);
                    instance.Redefine(Shakes[instance.Shake.Name].Shake, Real);
                    instance.Steady(Real);
                }
            }
            foreach (Modifier modifier in bank.Stack) modifier.TakeOver(ModifierNamed(modifier.Name));
            stack = bank.Stack;
            for (int stage = 0; stage < Firsts.Length; stage++)
                Firsts[stage] = Array.Find(stack, modifier => (int)modifier.Stage == stage);
            Modifier trauma = Firsts[(int)Stage.Trauma];
            limitsFlashes = bank.LimitsFlashes;
            Trauma.Decay = trauma?.Decay ?? 1;
            Trauma.Define(trauma?.Shake >= 0 ? bank.Shakes[trauma.Shake] : null, Seed, Real);
            RefreshDucks();
        }

        // All that it remembers, so that a replay can begin here.
        public void Describe(Journal journal)
        {
            journal.AddSeed(Seed).Note("set_seed");
            journal.Add(Dilation).Note("set_time_dilation");
            foreach (Group group in Mixer.Groups) journal.Add(group.Setting).Note("set_group_intensity", group.Name);
            foreach (Modifier modifier in stack) modifier.Describe(journal, Game);
            foreach (Input input in Mixer.Inputs)
                journal.Add(input.At(Real), input.Target, input.Speed(Real)).Note("input", input.Name);
            foreach (Entry entry in Shakes.Values)
            {
                if (entry.LastReal > -Numbers.Infinity)
                    journal.Add(Game - entry.LastGame, Real - entry.LastReal, entry.Streak)
                        .Note("cooldown", entry.Shake.Name);
            }
            Kicks.Describe(journal, Game);
            Trauma.Describe(journal, Real);
            foreach (Instance play in Plays()) play.Describe(journal, Real, travelling.Contains(play));
            foreach (Entry entry in Shakes.Values)
            {
                if (entry.RestsUntil > Real)
                    journal.Add(entry.RestsUntil - Real, entry.HitStopBy).Note("hit_stop_rest", entry.Shake.Name);
            }
            HitStops.Describe(journal, Real);
            foreach (Group group in Mixer.Groups)
            {
                foreach (Duck duck in group.Ducks)
                    journal.Add(group.Factor(duck, Game))
                        .Add(group.IsDucking)
                        .Note("duck", group.Name, Mixer.Groups[duck.Upon].Name);
            }
        }

        public Modifier ModifierNamed(string name)
        {
            foreach (Modifier modifier in stack)
            {
                if (modifier.Name == name) return modifier;
            }
            return null;
        }

        // Those that have not ended, travelling or not. The next call overwrites the list.
        public List<Instance> Plays()
        {
            found.Clear();
            foreach (Instance instance in active)
            {
                if (!instance.HasEnded(Real)) found.Add(instance);
            }
            foreach (Instance instance in travelling) found.Add(instance);
            return found;
        }

        // Returns the play's handle, or 0 in the shake's cooldown. All the memory that the play will need is taken
        // here.
        public long Play(Entry entry, Launch launch, ulong take, in Pose view)
        {
            Shake shake = entry.Shake;
            double now = shake.IsRealTime ? Real : Game, last = shake.IsRealTime ? entry.LastReal : entry.LastGame;
            if (!Clock.Reached(now, last + shake.Cooldown)) return 0;
            launch.Streak = Clock.Reached(now, last + shake.StreakReset) ? 0 : entry.Streak + 1;
            ulong seed = shake.PlaySeed(Seed, take), variation = Seeds.Mix(seed, ulong.MaxValue - 1);
            Falloff? falloff = launch.FalloffOf(shake);
            Pose origin = launch.Source?.Location ?? launch.Pose;
            double distance = origin.DistanceTo(view);
            double travelTime =
                falloff?.TravelSpeed > 0 && distance < Numbers.Infinity ? distance / falloff.Value.TravelSpeed : 0;
            launch.Attenuation = falloff?.Attenuation(distance) ?? 1;
            launch.Start = now + travelTime;
            launch.Strength = 1 + shake.VaryStrength * (2 * Seeds.Draw(variation, 0) - 1);
            if (falloff?.Orient == true)
            {
                launch.HasSpace = true;
                launch.Pose.Face(origin.X - view.X, origin.Y - view.Y, origin.Z - view.Z);
            }
            entry.Plays++;
            if (launch.Attenuation > 0)
            {
                entry.LastGame = Game;
                entry.LastReal = Real;
                entry.Streak = launch.Streak;
            }
            serial++;
            Instance running = shake.IsSingle && launch.Attenuation > 0 ? FirstOf(Plays(), shake) : null;
            launch.Handle = running?.Launch.Handle ?? serial;
            running?.Measure(view);
            Instance instance = pool.Count > 0 ? Take(pool, pool.Count - 1) : new Instance(Clock, Mixer);
            instance.Begin(shake, launch, seed, 1 + shake.VaryRate * (2 * Seeds.Draw(variation, 1) - 1));
            if (travelTime == 0) Start(instance);
            else Enlist(travelling, instance);
            RefreshDucks();
            AdvanceTo(Real);
            return launch.Handle;
        }

        // The key spares each call a closure.
        public void Stop<T>(Func<Instance, T, bool> matches, T key, bool immediate)
        {
            for (int index = travelling.Count - 1; index >= 0; index--)
            {
                if (matches(travelling[index], key)) pool.Add(Take(travelling, index));
            }
            foreach (Instance instance in active)
            {
                if (matches(instance, key)) instance.Stop(Real, immediate);
            }
            RefreshDucks();
        }

        public void StopAll(bool immediate)
        {
            Stop((instance, all) => all, true, immediate);
            Trauma.Stop(Real, immediate);
            Kicks.Stop(Game, immediate);
            HitStops.End(Numbers.Infinity);
            ChangeDilation();
        }

        // Returns the take.
        public ulong Vibrate(double duration, double maxAngle, double speed, double interval, ulong? take)
        {
            serial++;
            Kicks.Vibrate(duration, maxAngle, speed, interval, Seeds.Mix(Seeds.Mix(1, Seed), take ?? (ulong)serial),
                          Game);
            wakesAt = -Numbers.Infinity;
            return take ?? (ulong)serial;
        }

        public void AddTrauma(double amount)
        {
            AdvancePaces(true);
            Trauma.Add(amount, Real);
        }

        public void HitStop(double duration, double timeScale, long firedBy)
        {
            HitStops.Add(duration, timeScale, firedBy, Real);
            ChangeDilation();
        }

        public void ChangeDilation()
        {
            AdvancePaces(true);
            Clock.SetDilation(Dilation * HitStops.TimeScale(-1), Real);
            HitStops.Clock.SetDilation(HitStops.TimeScale(-1), Real);
            foreach (Instance instance in active)
            {
                if (instance.HasOwnClock)
                    instance.OwnClock.SetDilation(Dilation * HitStops.TimeScale(instance.Launch.Handle), Real);
            }
            wakesAt = -Numbers.Infinity;
        }

        // Split before anything that a rate depends on changes.
        public void AdvancePaces(bool splits)
        {
            for (int index = 0; index < active.Count; index++) active[index].Advance(Real, splits);
            Trauma.Advance(Real, splits);
        }

        // Call it after a shake has started or stopped.
        public void RefreshDucks()
        {
            for (int index = 0; index < Mixer.Groups.Length; index++)
            {
                Group group = Mixer.Groups[index];
                if (group.Ducks.Length > 0)
                    group.SetDucking(group.Fader > 0 && GroupRunsUntil(index) > -Numbers.Infinity, Game);
            }
            wakesAt = -Numbers.Infinity;
        }

        // Moves time on. While something flashes, the limiter sees each step, in `frame`.
        public void Advance(double until, Frame frame)
        {
            for (int steps = 0; steps <= Limiter.MaxSteps && limitsFlashes && IsFlashing(); steps++)
            {
                double next = limiter.NextStep(Math.Max(Real, until - Limiter.MaxSteps / Limiter.StepsPerSecond));
                if (Clock.Reached(next, until)) break;
                AdvanceTo(next);
                frame.Clear();
                // Only through its distance does a flash depend on the other shakes.
                RunStack(frame, !active.Exists(IsPlacedFlash));
                if (Dilation == 0) frame.Flash = 0;
                limiter.Commit(frame, Real);
            }
            AdvanceTo(until);
        }

        public void LimitFlashes(Frame frame)
        {
            if (Dilation == 0) frame.Flash = 0;
            if (!limitsFlashes) return;
            limiter.Dim(frame, Real);
            frameLimiter.Commit(frame, Real);
        }

        public void AdvanceTo(double real)
        {
            if (Clock.Reached(real, wakesAt))
            {
                Due due = NextDue();
                for (; due.Time < Numbers.Infinity && Clock.Reached(real, due.Time); due = NextDue())
                {
                    Real = Math.Max(Real, due.Time);
                    Run(due);
                }
                Real = Math.Max(Real, real);
                Sweep();
                wakesAt = due.Time;
                foreach (Instance instance in active)
                {
                    if (instance.NextCueTime == Numbers.Infinity)
                        wakesAt = Math.Min(wakesAt, instance.Clock.RealTimeOf(instance.End));
                }
            }
            if (real > Real) Real = real;
            AdvancePaces(false);
        }

        // Sums the aim, which no modifier changes. Call it before the stack.
        public void RunGameplay(Frame frame)
        {
            for (int index = 0; index < active.Count; index++)
            {
                if (active[index].Shake.HasGameplay) active[index].Apply(Real, 1, frame, true);
            }
            if (Trauma.Shake != null && Trauma.Shake.HasGameplay)
                Trauma.Apply(Real, 1, Firsts[(int)Stage.Trauma].Values[Modifier.Power], frame, true);
        }

        public void RunStack(Frame frame, bool onlyFlashes = false)
        {
            double game = Game;
            Mixer.UpdateLevels(game);
            foreach (Modifier modifier in stack)
            {
                double alpha = modifier.Alpha(game);
                if (!(alpha > 0)) continue;
                if (modifier.Stage >= Stage.Offset)
                {
                    modifier.Apply(alpha, frame);
                }
                else if (modifier == Firsts[(int)Stage.Shakes])
                {
                    for (int index = 0; index < active.Count; index++)
                    {
                        if (!onlyFlashes || active[index].Shake.Flashes) active[index].Apply(Real, alpha, frame);
                    }
                }
                else if (modifier == Firsts[(int)Stage.Kick])
                {
                    Kicks.Apply(game, alpha, ref frame.Shaken);
                }
                else if (modifier == Firsts[(int)Stage.Trauma])
                {
                    Trauma.Apply(Real, alpha, modifier.Values[Modifier.Power], frame);
                }
                if (modifier.StopsChain) break;
            }
        }

        private static Instance FirstOf(List<Instance> list, Shake shake)
        {
            foreach (Instance instance in list)
            {
                if (instance.Shake == shake) return instance;
            }
            return null;
        }

        private static Instance Take(List<Instance> list, int index)
        {
            Instance instance = list[index];
            list.RemoveAt(index);
            return instance;
        }

        private bool IsFlashing() => limiter.IsLit || active.Exists(Flashes) || travelling.Exists(Flashes) ||
                                     (Trauma.Shake?.Flashes == true && Trauma.At(Real) > 0);

        private void Enlist(List<Instance> list, Instance instance)
        {
            list.Add(instance);
            if (list.Count <= MaxInstances) return;
            int lowest = 0;
            for (int index = 1; index < list.Count; index++)
            {
                if (list[index].Rank < list[lowest].Rank) lowest = index;
            }
            pool.Add(Take(list, lowest));
        }

        private void Sweep()
        {
            for (int index = active.Count - 1; index >= 0; index--)
            {
                if (active[index].HasEnded(Real)) pool.Add(Take(active, index));
            }
        }

        private void Start(Instance instance)
        {
            Shake shake = instance.Shake;
            AdvancePaces(true);
            Sweep();
            Instance running = shake.IsSingle ? FirstOf(active, shake) : null;
            if (running != null)
            {
                pool.Add(instance);
                if (instance.Launch.Attenuation == 0) return;
                running.Restart(instance.Launch, Real);
                Shakes[shake.Name].HitStopBy = 0;
            }
            else
            {
                if (shake.Group >= 0 && instance.CountsIn(shake.Group)) MakeRoom(shake.Group);
                Enlist(active, instance);
            }
            (running ?? instance).Steady(Real);
            RefreshDucks();
        }

        private void MakeRoom(int group)
        {
            double room = Mixer.Groups[group].MaxPlaying - 1;
            for (int index = active.Count - 1; index >= 0; index--)
            {
                if (active[index].CountsIn(group) && !active[index].IsStopped && room-- <= 0)
                    active[index].Stop(Real, false);
            }
        }

        // The real time until which a shake of the group runs.
        private double GroupRunsUntil(int group)
        {
            double until = -Numbers.Infinity;
            foreach (Instance instance in active)
            {
                bool runs = instance.CountsIn(group) && instance.Shake.Level > 0 &&
                            !Clock.Reached(instance.Clock.At(Real), instance.End);
                if (runs) until = Math.Max(until, instance.Clock.RealTimeOf(instance.End));
            }
            return until;
        }

        // The next thing that it must do by itself.
        private Due NextDue()
        {
            var due = new Due { Time = HitStops.NextEnd(), Task = Task.HitStopEnd };
            for (int index = 0; index < Mixer.Groups.Length; index++)
            {
                if (Mixer.Groups[index].IsDucking)
                    due.Offer(Math.Max(GroupRunsUntil(index), Real), Task.DuckEnd, index);
            }
            due.Offer(Clock.RealTimeOf(Kicks.NextKick), Task.Vibration, 0);
            for (int index = 0; index < active.Count; index++)
                due.Offer(active[index].Clock.RealTimeOf(active[index].NextCueTime), Task.Cue, index);
            for (int index = 0; index < travelling.Count; index++)
                due.Offer(travelling[index].Clock.RealTimeOf(travelling[index].Launch.Start), Task.Arrival, index);
            return due;
        }

        private void Run(Due due)
        {
            switch (due.Task)
            {
            case Task.HitStopEnd:
                HitStops.End(Real);
                ChangeDilation();
                break;
            case Task.DuckEnd: Mixer.Groups[due.Index].SetDucking(false, Game); break;
            case Task.Vibration: Kicks.KickFromVibration(); break;
            case Task.Cue: Fire(active[due.Index]); break;
            default: Start(Take(travelling, due.Index)); break;
            }
        }

        private void Fire(Instance instance)
        {
            Shake shake = instance.Shake;
            Launch launch = instance.Launch;
            Shake.Firing firing = shake.Firings[instance.NextFiring++];
            Shake.Cue cue = shake.Cues[firing.Cue];
            double[] values = cue.Values;
            Mixer.UpdateLevels(Game);
            double size = Math.Abs(launch.Scale) * launch.Attenuation * shake.Level * Mixer.Level(shake.Group);
            if (cue.Action == CueAction.Event)
            {
                Events.Add(cue.Name);
            }
            else if (cue.Action == CueAction.HitStop)
            {
                if (!(shake.Level * Mixer.Fader(shake.Group) > 0) || launch.Scale <= 0 ||
                    launch.Attenuation < LeastHitStopAttenuation)
                    return;
                // So that a hit in each frame cannot freeze the game for good.
                Entry entry = Shakes[shake.Name];
                if (entry.HitStopBy != launch.Handle && !Clock.Reached(Real, entry.RestsUntil)) return;
                entry.RestsUntil = Math.Max(entry.RestsUntil, Real + 2 * values[0]);
                entry.HitStopBy = launch.Handle;
                if (!instance.HasOwnClock) instance.OwnClock.Copy(Clock);
                instance.HasOwnClock = true;
                HitStop(values[0], values[1], launch.Handle);
            }
            else if (size > 0 && Firsts[(int)(cue.Action == CueAction.Trauma ? Stage.Trauma : Stage.Kick)] != null)
            {
                if (cue.Action == CueAction.Kick) Kicks.Kick(values[0], values[1], values[2] * size, values[3], Game);
                else if (cue.Action == CueAction.Vibrate)
                    Vibrate(values[0], values[1] * size, values[2], values[3], Seeds.Mix(instance.Seed, firing.Seed));
                else AddTrauma(values[0] * size);
            }
        }

        private struct Due
        {
            public double Time;
            public Task Task;
            public int Index;

            // Of things that only rounding sets apart, the first offered goes first.
            public void Offer(double time, Task task, int index)
            {
                if (Numbers.IsFinite(time) && !Clock.Reached(time, Time))
                    this = new Due { Time = time, Task = task, Index = index };
            }
        }
    }
}
