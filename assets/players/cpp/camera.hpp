// Everything that plays, and the stepping of its time. Each thing happens at its own moment, whatever the frame rate.
#pragma once

#include <functional>
#include <set>

#include "kicks.hpp"
#include "limiter.hpp"
#include "modifier.hpp"
#include "trauma.hpp"

namespace judder::detail {

class Camera {
public:
    Time time;
    double dilation = 1;  // The game's own, without hit-stops.
    Seed seed = 0;
    std::shared_ptr<const Bank> bank;
    HitStops hit_stops;
    Mixer mixer;
    Kicks kicks;
    Trauma trauma;
    std::vector<Modifier> stack;
    std::vector<std::string_view> events;

    // What plays goes on from the same age. A shake that the bank lacks ends.
    // An object has no offsets and no limits.
    void define(std::shared_ptr<const Bank> next, bool is_object) {
        advance_paces(true);
        sweep();
        mixer.define(*next, time.real, time.game());
        std::vector<History> kept;
        for (const Shake& shake : next->shakes) {
            const int old = bank ? index_of(bank->shakes, shake.name) : -1;
            kept.push_back(old < 0 ? History{} : item(histories, old));
            for (const Shake::Cue& cue : shake.cues) event_names.insert(cue.name);
        }
        histories = std::move(kept);
        for (Instances* list : {&active, &travelling}) {
            retire(*list, [&](const Instance& instance) { return index_of(next->shakes, instance.shake->name) < 0; });
            for (auto& instance : *list) redefine(*instance, *next);
        }
        std::vector<Modifier> modifiers;
        for (const Bank::Modifier& definition : next->stack) {
            if (!is_object || definition.stage < Stage::offset)
                modifiers.emplace_back(definition, modifier_named(definition.name));
        }
        stack = std::move(modifiers);
        firsts.fill(-1);
        for (int index = static_cast<int>(stack.size()) - 1; index >= 0; --index) {
            item(firsts, static_cast<int>(item(stack, index).stage)) = index;
        }
        const Modifier* of_trauma = first(Stage::trauma);
        limits_flashes = next->limits_flashes;
        trauma.decay = of_trauma ? of_trauma->decay : 1;
        trauma.define(of_trauma && of_trauma->shake >= 0 ? &item(next->shakes, of_trauma->shake) : nullptr, seed, time);
        bank = std::move(next);
        refresh_ducks();
    }

    // All that it remembers, so that a replay can begin here.
    void describe(Journal& journal) const {
        const double game = time.game(), real = time.real;
        journal.note("set_seed", {}, seed);
        journal.note("set_time_dilation", {}, dilation);
        for (const Group& group : mixer.groups) journal.note("set_group_intensity", {group.name}, group.setting);
        for (const Modifier& each : stack) each.describe(journal, game);
        for (const Input& input : mixer.inputs)
            journal.note("input", {input.name}, input.at(real), input.target, input.speed(real));
        for (std::size_t index = 0; index < histories.size(); ++index) {
            const History& past = histories[index];
            if (past.last_real > -infinity)
                journal.note("cooldown", {bank->shakes[index].name}, game - past.last_game, real - past.last_real,
                             past.streak);
        }
        kicks.describe(journal, game);
        trauma.describe(journal, time);
        for (const auto& instance : active) {
            if (!instance->has_ended(time)) instance->describe(journal, time, mixer, false);
        }
        for (const auto& instance : travelling) instance->describe(journal, time, mixer, true);
        for (std::size_t index = 0; index < histories.size(); ++index) {
            const History& past = histories[index];
            if (past.rests_until > real)
                journal.note("hit_stop_rest", {bank->shakes[index].name}, past.rests_until - real, past.hit_stop_by);
        }
        hit_stops.describe(journal, real);
        for (const Group& group : mixer.groups) {
            for (const Group::Duck& duck : group.ducks) {
                journal.note("duck", {group.name, item(mixer.groups, duck.upon).name}, group.factor(duck, game),
                             group.is_ducking);
            }
        }
    }

    bool is_at_rest() const {
        bool plays = false;
        for_each_play([&](const Instance&) { plays = true; });
        return !plays && kicks.is_at_rest(time.game()) && trauma.at(time.game()) == 0;
    }

    Seed plays_of(int shake) const { return item(histories, shake).plays; }

    Modifier* modifier_named(std::string_view name) {
        const int index = index_of(stack, name);
        return index < 0 ? nullptr : &item(stack, index);
    }

    // The one that cues go to.
    const Modifier* first(Stage stage) const {
        const int index = item(firsts, static_cast<int>(stage));
        return index < 0 ? nullptr : &item(stack, index);
    }

    // Those that have not ended, travelling or not.
    template <typename Visit>
    void for_each_play(Visit visit) const {
        for (const auto& instance : active) {
            if (!instance->has_ended(time)) visit(*instance);
        }
        for (const auto& instance : travelling) visit(*instance);
    }

    // Returns the play's handle, or 0 in the shake's cooldown. All the memory that the play will need is taken here.
    Handle play(int index, const Launch& request, Seed take, Vec3 view) {
        const Shake& shake = item(bank->shakes, index);
        History& history = item(histories, index);
        const double now = shake.is_real_time ? time.real : time.game();
        const double last = shake.is_real_time ? history.last_real : history.last_game;
        if (!reached(now, last + shake.cooldown)) return 0;
        const Seed play_seed = shake.play_seed(seed, take), variation = mix(play_seed, ~Seed{1});
        if (pool.empty()) {
            pool.push_back(std::make_unique<Instance>());
            ++made;
            for (Instances* list : {&active, &travelling, &pool}) list->reserve(made);
        }
        std::unique_ptr<Instance> instance = std::move(pool.back());
        pool.pop_back();
        Launch& launch = instance->launch = request;
        const Falloff* falloff = launch.falloff(shake);
        const Vec3 toward = falloff ? *launch.origin() - view : Vec3{};
        const double distance = length(toward);
        const double travel_time =
            falloff && falloff->travel_speed > 0 && distance < infinity ? distance / falloff->travel_speed : 0;
        launch.attenuation = falloff ? attenuation_at(*falloff, distance) : 1;
        launch.start = now + travel_time;
        launch.strength = 1 + shake.vary_strength * (2 * draw(variation, 0) - 1);
        if (falloff && falloff->orient) launch.space = facing(toward);
        launch.streak = reached(now, last + shake.streak_reset) ? 0 : history.streak + 1;
        ++history.plays;
        if (launch.attenuation > 0) {
            history.last_game = time.game();
            history.last_real = time.real;
            history.streak = launch.streak;
        }
        Handle running = 0;
        for_each_play([&](Instance& other) {
            if (running != 0 || !shake.is_single || other.shake != &shake || launch.attenuation == 0) return;
            running = other.launch.handle;
            other.measure(view);
        });
        ++serial;
        const Handle handle = launch.handle = running != 0 ? running : serial;
        instance->begin(shake, play_seed, 1 + shake.vary_rate * (2 * draw(variation, 1) - 1));
        if (travel_time == 0) start(std::move(instance));
        else enlist(travelling, std::move(instance));
        refresh_ducks();
        advance_to(time.real);
        return handle;
    }

    template <typename Matches>
    void stop(Matches matches, bool immediate) {
        retire(travelling, matches);
        for (auto& instance : active) {
            if (matches(*instance)) instance->stop(time, immediate);
        }
        refresh_ducks();
    }

    void stop_all(bool immediate) {
        stop([](const Instance&) { return true; }, immediate);
        trauma.stop(time.game(), immediate);
        kicks.stop(time.game(), immediate);
        hit_stops.end(infinity);
        change_dilation();
    }

    // Returns the take.
    Seed vibrate(double duration, double max_angle, double speed, double interval, std::optional<Seed> take) {
        ++serial;
        const Seed taken = take.value_or(static_cast<Seed>(serial));
        kicks.vibrate(duration, max_angle, speed, interval, mix(mix(1, seed), taken), time.game());
        wakes_at = -infinity;
        return taken;
    }

    void add_trauma(double amount) {
        advance_paces(true);
        trauma.add(amount, time);
    }

    void hit_stop(double duration, double time_scale, Handle fired_by) {
        hit_stops.add(duration, time_scale, fired_by, time.real);
        change_dilation();
    }

    void change_dilation() {
        advance_paces(true);
        time.clock.set_dilation(dilation * hit_stops.time_scale(-1), time.real);
        hit_stops.clock.set_dilation(hit_stops.time_scale(-1), time.real);
        for (auto& instance : active) {
            if (instance->own_clock)
                instance->own_clock->set_dilation(dilation * hit_stops.time_scale(instance->launch.handle), time.real);
        }
        wakes_at = -infinity;
    }

    // Split before anything that a rate depends on changes.
    void advance_paces(bool splits) {
        for (auto& instance : active) instance->advance(time, splits, mixer);
        trauma.advance(time, splits, mixer);
    }

    // Call it after a shake has started or stopped.
    void refresh_ducks() {
        for (int index = 0; index < static_cast<int>(mixer.groups.size()); ++index) {
            Group& group = item(mixer.groups, index);
            if (!group.ducks.empty())
                group.set_ducking(group.fader() > 0 && group_runs_until(index) > -infinity, time.game());
        }
        wakes_at = -infinity;
    }

    // Moves time on. While something flashes, the limiter sees each step, in `draft`.
    void advance(double until, Draft& draft) {
        for (int steps = 0; steps <= Limiter::max_steps && limits_flashes && is_flashing(); ++steps) {
            const double next =
                limiter.next_step(std::max(time.real, until - Limiter::max_steps / Limiter::steps_per_second));
            if (reached(next, until)) break;
            advance_to(next);
            draft.begin(draft.unshaken);
            // Only through its distance does a flash depend on the other shakes.
            const auto is_placed = [](const auto& play) { return play->shake->flashes && play->launch.origin(); };
            run_stack(draft, std::none_of(active.begin(), active.end(), is_placed));
            if (dilation == 0) draft.effects.flash = 0;
            limiter.commit(draft.effects, time.real);
        }
        advance_to(until);
    }

    void limit_flashes(Effects& effects) {
        if (dilation == 0) effects.flash = 0;
        if (!limits_flashes) return;
        limiter.dim(effects, time.real);
        frame_limiter.commit(effects, time.real);
    }

    void advance_to(double real) {
        if (reached(real, wakes_at)) {
            Due due = next_due();
            for (; due.time < infinity && reached(real, due.time); due = next_due()) {
                time.real = std::max(time.real, due.time);
                run(due);
            }
            time.real = std::max(time.real, real);
            sweep();
            wakes_at = due.time;
            for (const auto& instance : active) {
                if (instance->next_cue_time() == infinity)
                    wakes_at = std::min(wakes_at, instance->clock(time).real_time_of(instance->end));
            }
        }
        time.real = std::max(time.real, real);
        advance_paces(false);
    }

    // Sums the aim, which no modifier changes. Call it before the stack.
    void run_gameplay(Draft& draft) const {
        for (const auto& instance : active) {
            if (instance->shake->has_gameplay) instance->apply(time, 1, mixer, draft, true);
        }
        if (trauma.shake && trauma.shake->has_gameplay)
            trauma.apply(time, 1, first(Stage::trauma)->live[Modifier::power], mixer, draft, true);
    }

    void run_stack(Draft& draft, bool only_flashes = false) {
        const double game = time.game();
        mixer.update_levels(game);
        for (const Modifier& each : stack) {
            const double alpha = each.alpha(game);
            if (!(alpha > 0)) continue;
            if (each.stage >= Stage::offset) {
                each.apply(alpha, draft);
            } else if (&each == first(Stage::shakes)) {
                for (const auto& instance : active) {
                    if (!only_flashes || instance->shake->flashes) instance->apply(time, alpha, mixer, draft);
                }
            } else if (&each == first(Stage::kick)) {
                kicks.apply(game, alpha, draft.shaken);
            } else if (&each == first(Stage::trauma)) {
                trauma.apply(time, alpha, each.live[Modifier::power], mixer, draft);
            }
            if (each.stops_chain) break;
        }
    }

private:
    using Instances = std::vector<std::unique_ptr<Instance>>;
    struct History {
        Seed plays = 0;
        double streak = 0;  // Of its last play.
        double last_game = -infinity, last_real = -infinity;
        // Until this real time, only that play may fire a hit-stop.
        double rests_until = -infinity;
        Handle hit_stop_by = 0;
    };
    enum class Task { hit_stop_end, duck_end, vibration, cue, arrival };
    struct Due {
        double time;
        Task task;
        int index;
    };

    Handle serial = 0;
    bool limits_flashes = true;
    Limiter limiter{Limiter::step_window};
    // A frame can show what fell between two steps, such as the gap before a new play.
    Limiter frame_limiter{Limiter::frame_window};
    std::vector<History> histories;
    std::array<int, 5> firsts{-1, -1, -1, -1, -1};
    Instances active, travelling, pool;  // The active ones are in the order that they started.
    std::size_t made = 0;
    // Events point in here, so they outlive a reload.
    std::set<std::string, std::less<>> event_names;
    // Nothing fires, arrives or ends before this real time. Each call that may change that resets it.
    double wakes_at = -infinity;

    void redefine(Instance& instance, const Bank& next) {
        OwnInputs inputs;
        for (std::size_t index = 0; index < next.inputs.size() && !instance.launch.inputs.empty(); ++index) {
            const int old = index_of(bank->inputs, next.inputs[index].name);
            inputs.push_back(old < 0 ? std::nullopt : item(instance.launch.inputs, old));
        }
        instance.launch.inputs = std::move(inputs);
        instance.redefine(item(next.shakes, index_of(next.shakes, instance.shake->name)), time);
        instance.steady(time, mixer);
    }

    template <typename Matches>
    void retire(Instances& list, Matches matches) {
        for (auto& instance : list) {
            if (matches(*instance)) pool.push_back(std::move(instance));
        }
        list.erase(std::remove(list.begin(), list.end(), nullptr), list.end());
    }

    void sweep() {
        retire(active, [&](const Instance& instance) { return instance.has_ended(time); });
    }

    History& history_of(const Shake& shake) {
        return histories[static_cast<std::size_t>(&shake - bank->shakes.data())];
    }

    bool is_flashing() const {
        const auto flashes = [](const auto& play) { return play->shake->flashes; };
        return limiter.is_lit() || std::any_of(active.begin(), active.end(), flashes) ||
               std::any_of(travelling.begin(), travelling.end(), flashes) ||
               (trauma.shake && trauma.shake->flashes && trauma.at(time.game()) > 0);
    }

    void enlist(Instances& list, std::unique_ptr<Instance> instance) {
        constexpr std::size_t max_instances = 256;
        list.push_back(std::move(instance));
        if (list.size() <= max_instances) return;
        const auto lowest = std::min_element(list.begin(), list.end(),
                                             [](const auto& a, const auto& b) { return a->rank() < b->rank(); });
        pool.push_back(std::move(*lowest));
        list.erase(lowest);
    }

    void start(std::unique_ptr<Instance> instance) {
        const Shake& shake = *instance->shake;
        advance_paces(true);
        sweep();
        const auto running =
            std::find_if(active.begin(), active.end(), [&](const auto& other) { return other->shake == &shake; });
        if (shake.is_single && running != active.end()) {
            if (instance->launch.attenuation > 0) {
                (*running)->restart(instance->launch, time, mixer);
                (*running)->steady(time, mixer);
                history_of(shake).hit_stop_by = 0;
            }
            pool.push_back(std::move(instance));
        } else {
            if (shake.group >= 0 && instance->counts_in(shake.group)) make_room(shake.group);
            instance->steady(time, mixer);
            enlist(active, std::move(instance));
        }
        refresh_ducks();
    }

    void make_room(int group) {
        const auto counts = [&](const auto& other) { return other->counts_in(group) && !other->is_stopped; };
        double excess = static_cast<double>(std::count_if(active.begin(), active.end(), counts)) + 1 -
                        item(mixer.groups, group).max_playing;
        for (auto& other : active) {
            if (counts(other) && excess-- > 0) other->stop(time, false);
        }
    }

    // The real time until which a shake of the group runs.
    double group_runs_until(int group) const {
        double until = -infinity;
        for (const auto& instance : active) {
            if (instance->counts_in(group) && instance->shake->level > 0 &&
                !reached(instance->now(time), instance->end)) {
                until = std::max(until, instance->clock(time).real_time_of(instance->end));
            }
        }
        return until;
    }

    // The next thing that it must do by itself. Of things that only rounding sets apart, the first listed goes first.
    Due next_due() const {
        Due due{hit_stops.next_end(), Task::hit_stop_end, 0};
        const auto offer = [&](double when, Task task, std::size_t index) {
            if (std::isfinite(when) && !reached(when, due.time)) due = {when, task, static_cast<int>(index)};
        };
        for (std::size_t index = 0; index < mixer.groups.size(); ++index) {
            if (mixer.groups[index].is_ducking)
                offer(std::max(group_runs_until(static_cast<int>(index)), time.real), Task::duck_end, index);
        }
        offer(time.clock.real_time_of(kicks.next_kick()), Task::vibration, 0);
        for (std::size_t index = 0; index < active.size(); ++index) {
            offer(active[index]->clock(time).real_time_of(active[index]->next_cue_time()), Task::cue, index);
        }
        for (std::size_t index = 0; index < travelling.size(); ++index) {
            offer(travelling[index]->clock(time).real_time_of(travelling[index]->launch.start), Task::arrival, index);
        }
        return due;
    }

    void run(const Due& due) {
        if (due.task == Task::hit_stop_end) {
            hit_stops.end(time.real);
            change_dilation();
        } else if (due.task == Task::duck_end) {
            item(mixer.groups, due.index).set_ducking(false, time.game());
        } else if (due.task == Task::vibration) {
            kicks.kick_from_vibration();
        } else if (due.task == Task::cue) {
            fire(*item(active, due.index));
        } else {
            std::unique_ptr<Instance> instance = std::move(item(travelling, due.index));
            travelling.erase(travelling.begin() + due.index);
            start(std::move(instance));
        }
    }

    void fire(Instance& instance) {
        // A hit-stop from further away would freeze the game for something that is hardly felt.
        constexpr double least_attenuation = 0.5;
        const Shake& shake = *instance.shake;
        const Launch& launch = instance.launch;
        const Shake::Firing& firing = shake.firings[instance.next_firing++];
        const auto& [action, name, values] = item(shake.cues, firing.cue);
        mixer.update_levels(time.game());
        const double size = std::abs(launch.scale) * launch.attenuation * shake.level * mixer.level(shake.group);
        if (action == Action::event) {
            events.push_back(*event_names.find(name));
        } else if (action == Action::hit_stop) {
            if (!(shake.level * mixer.fader(shake.group) > 0) || launch.scale <= 0 ||
                launch.attenuation < least_attenuation)
                return;
            // So that a hit in each frame cannot freeze the game for good.
            History& history = history_of(shake);
            if (history.hit_stop_by != launch.handle && !reached(time.real, history.rests_until)) return;
            history.rests_until = std::max(history.rests_until, time.real + 2 * values[0]);
            history.hit_stop_by = launch.handle;
            if (!instance.own_clock) instance.own_clock = time.clock;
            hit_stop(values[0], values[1], launch.handle);
        } else if (size > 0 && first(action == Action::trauma ? Stage::trauma : Stage::kick)) {
            if (action == Action::kick) kicks.kick(values[0], values[1], values[2] * size, values[3], time.game());
            else if (action == Action::vibrate)
                vibrate(values[0], values[1] * size, values[2], values[3], mix(instance.seed, firing.seed));
            else add_trauma(values[0] * size);
        }
    }
};

}  // namespace judder::detail
