// A shake that is playing, or on its way.
#pragma once

#include <memory>

#include "frame.hpp"
#include "voice.hpp"

namespace judder::detail {

struct Source : Bank::Source {
    // What the game has changed is kept through a reload.
    bool is_moved = false, is_tuned = false;
};

// What a restart takes over from the new play.
struct Launch {
    Handle handle = 0;
    double scale = 1;
    double strength = 1;     // The factor that this play drew.
    double attenuation = 1;  // At the moment of playing.
    double start = 0;        // On the shake's clock.
    std::optional<Quat> space;
    std::shared_ptr<const Source> source;
    std::optional<Vec3> at;
    OwnInputs inputs;
    double streak = 0;
    bool is_halved = false;  // Split screen has halved the scale.

    Inputs seen(const Mixer& mixer, double distance = 0) const { return {mixer.inputs, inputs, streak, distance}; }

    const Vec3* origin() const { return source ? &source->location : at ? &*at : nullptr; }
    const Falloff* falloff(const Shake& shake) const {
        return source ? &source->falloff : at && shake.falloff ? &*shake.falloff : nullptr;
    }

    // The part that the calls "play" and "playing" share, and then `more`.
    void describe(Journal& journal, std::string_view call, std::string_view shake, Seed seed, const Mixer& mixer,
                  const Numbers& more) const {
        std::vector<std::string_view> texts{shake, source ? std::string_view(source->name) : ""};
        Numbers numbers(handle, scale, seed, at.has_value(), at.value_or(Vec3{}), space.has_value(),
                        space.value_or(Quat{}));
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            if (!inputs[index]) continue;
            texts.push_back(mixer.inputs[index].name);
            numbers.add(*inputs[index]);
        }
        journal.note(call, texts, numbers, more);
    }
};

struct Time {
    double real = 0;
    Clock clock;

    double game() const { return clock.at(real); }
};

struct Instance {
    const Shake* shake = nullptr;
    Launch launch;
    Seed seed = 0;
    double rate = 1;
    // Once it has fired a hit-stop, which does not slow it, its time differs from the game's.
    std::optional<Clock> own_clock;
    std::vector<Voice> voices;
    std::size_t next_firing = 0;
    bool is_paced = false, is_stopped = false;
    double end = 0;  // Of its last layer.

    // Call it once the launch is filled in. It reuses its memory.
    void begin(const Shake& definition, Seed play_seed, double drawn_rate) {
        shake = &definition;
        seed = play_seed;
        rate = drawn_rate;
        own_clock.reset();
        is_paced = shake->is_paced || rate != 1;
        voices.clear();
        for (const Layer& layer : shake->layers) voices.emplace_back(layer, seed, launch.start, is_paced);
        rewind();
    }

    const Clock& clock(const Time& time) const {
        return shake->is_real_time ? real_time : own_clock ? *own_clock : time.clock;
    }
    double now(const Time& time) const { return clock(time).at(time.real); }

    void describe(Journal& journal, const Time& time, const Mixer& mixer, bool is_travelling) const {
        const Numbers more(launch.strength, rate, launch.attenuation, is_travelling, now(time) - launch.start,
                           is_stopped, own_clock.has_value());
        launch.describe(journal, "playing", shake->name, seed, mixer, more);
        journal.note("streak", {}, launch.streak, launch.is_halved);
        for (const Voice& voice : voices) voice.describe(journal, now(time));
        Numbers jumps;
        for (const Voice& voice : voices) jumps.add(voice.scale_jump, voice.strength_jump);
        if (shake->is_single) journal.note("jumps", {}, jumps);
    }

    // On its own clock.
    double next_cue_time() const {
        return is_stopped || next_firing >= shake->firings.size() ? infinity
                                                                  : launch.start + shake->firings[next_firing].time;
    }

    bool has_ended(const Time& time) const { return next_cue_time() == infinity && reached(now(time), end); }

    // Whether it ducks for this group, and counts toward its limit.
    bool counts_in(int group) const { return shake->group == group && launch.attenuation > 0; }

    // Beyond the limit, the lowest makes way: plays out of reach first, and endless ones last.
    int rank() const { return (launch.attenuation > 0 ? 2 : 0) + (end == infinity ? 1 : 0); }

    // Measures its attenuation again, for a restart to fade from.
    void measure(Vec3 view) {
        const Falloff* falloff = launch.falloff(*shake);
        launch.attenuation = falloff ? attenuation_at(*falloff, length(*launch.origin() - view)) : 1;
    }

    void advance(const Time& time, bool splits, const Mixer& mixer) {
        if (!is_paced) return;
        const Clock& own = clock(time);
        for (Voice& voice : voices) {
            voice.advance(time.real, splits, rate, own.real_time_of(voice.start), own, launch.seen(mixer));
        }
    }

    // Call it after each start, restart and new definition.
    void steady(const Time& time, const Mixer& mixer) {
        if (!is_paced) return;
        const Inputs inputs = launch.seen(mixer);
        for (Voice& voice : voices) voice.steady(now(time), rate * inputs.drive(voice.layer->rate_drivers, time.real));
    }

    // It keeps its seed and its rate, and leaves its old launch in `next`.
    void restart(Launch& next, const Time& time, const Mixer& mixer) {
        if (own_clock) next.start = now(time);
        // From one source, both are equally far, though a travelling play was measured earlier.
        const double attenuation = (launch.source && launch.source == next.source ? next : launch).attenuation;
        const double scale_jump = launch.scale * attenuation - next.scale * next.attenuation;
        for (Voice& voice : voices)
            voice.restart(next.start, seed, scale_jump, launch.strength - next.strength, launch.seen(mixer));
        std::swap(launch, next);
        rewind();
    }

    void stop(const Time& time, bool immediate) {
        for (Voice& voice : voices) voice.stop(now(time), immediate);
        is_stopped = true;
        find_end();
    }

    // Carries on from the same age with another definition.
    void redefine(const Shake& definition, const Time& time) {
        const double age = now(time) - launch.start;
        const bool keeps_clock = definition.is_real_time == shake->is_real_time;
        const std::vector<Voice> olds = keeps_clock ? voices : std::vector<Voice>();
        shake = &definition;
        if (!keeps_clock) launch.start = now(time) - age;
        is_paced |= shake->is_paced;
        voices.clear();
        for (const Layer& layer : shake->layers) {
            // Seeds tell layers apart, wherever they have moved.
            const auto is_same = [&](const Voice& voice) { return voice.layer->seed == layer.seed; };
            const Voice* old = voices.size() < olds.size() ? &olds[voices.size()] : nullptr;
            const auto found = std::find_if(olds.begin(), olds.end(), is_same);
            if (found != olds.end() && !(old && is_same(*old))) old = &*found;
            Voice& voice = voices.emplace_back(old ? *old : Voice(layer, seed, launch.start, false));
            voice.define(layer, seed);
            if (is_paced && !voice.is_paced) voice.begin_pace(voice.start, launch.start + age, time.real);
        }
        for (next_firing = 0; next_firing < shake->firings.size() && reached(age, shake->firings[next_firing].time);)
            ++next_firing;
        find_end();
        if (is_stopped) stop(time, false);
    }

    // With `is_gameplay` it plays the aim, which nothing but the play itself can weaken.
    void apply(const Time& time, double alpha, const Mixer& mixer, Draft& draft, bool is_gameplay = false) const {
        const Vec3* origin = launch.origin();
        const Falloff* falloff = launch.falloff(*shake);
        const double present = now(time), distance = origin ? length(*origin - draft.shaken.location) : 0;
        const double scale = falloff ? launch.scale * attenuation_at(*falloff, distance) : launch.scale;
        const double level = is_gameplay ? 1 : alpha * mixer.level(shake->group) * shake->level,
                     whole = is_gameplay && launch.is_halved ? 2 : 1;
        const Moment moment{present, time.real, false, launch.seen(mixer, distance)};
        for (const Voice& voice : voices) {
            const double left = voice.jump_left(present), strength = launch.strength + voice.strength_jump * left;
            double weight = voice.layer->is_muted || voice.layer->is_gameplay != is_gameplay
                                ? 0
                                : voice.weight(present, voice.end) * level * strength;
            if (weight > 0) weight *= voice.strength(moment);
            if (weight > 0)
                draft.add_sample(voice.sample(moment), *voice.layer, weight, (scale + voice.scale_jump * left) * whole,
                                 launch.space ? &*launch.space : nullptr, *shake);
        }
    }

private:
    void rewind() {
        next_firing = 0;
        is_stopped = false;
        find_end();
    }

    void find_end() {
        end = -infinity;
        for (const Voice& voice : voices) end = std::max(end, voice.end);
    }
};

}  // namespace judder::detail
