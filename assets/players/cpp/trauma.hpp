// Plays one shake without end, as strongly as the trauma that hits have added.
#pragma once

#include "instance.hpp"

namespace judder::detail {

class Trauma {
public:
    const Shake* shake = nullptr;
    double decay = 1;

    void define(const Shake* definition, Seed camera_seed, const Time& time) {
        shake = definition;
        if (!shake) return;
        const Seed seed = shake->play_seed(camera_seed, 0);
        is_paced |= shake->is_paced;
        while (voices.size() > shake->layers.size()) voices.pop_back();
        for (std::size_t index = 0; index < shake->layers.size(); ++index) {
            Voice& voice =
                index < voices.size() ? voices[index] : voices.emplace_back(shake->layers[index], seed, 0, false);
            voice.define(shake->layers[index], seed);
            voice.replays = shake->is_real_time ? real_hits : game_hits;
            if (!voice.is_paced) voice.marks = voice.replays;
            if (!voice.is_paced && is_paced) voice.begin_pace(0, clock(time).at(time.real), time.real);
        }
    }

    void describe(Journal& journal, const Time& time) const {
        const double game = time.game();
        journal.note("trauma", {}, at(game), least_decay, game, time.real, game_hits.ages(game),
                     real_hits.ages(time.real));
        for (std::size_t index = 0; is_paced && index < voices.size(); ++index)
            journal.note("trauma_pace", {}, voices[index].pace());
    }

    double at(double now) const {
        const double rate = std::max(decay, least_decay);
        return level == 0 || reached(now, since + level / rate) ? 0 : saturate(level - rate * (now - since));
    }

    void add(double amount, const Time& time) {
        const double present = at(time.game());
        level = saturate(present + amount);
        since = time.game();
        if (present == 0) {
            game_hits.count = real_hits.count = 0;
            for (Voice& voice : voices) voice.replays.count = voice.marks.count = 0;
        }
        if (amount > 0) {
            game_hits.push(since);
            real_hits.push(time.real);
            for (Voice& voice : voices) voice.mark(clock(time).at(time.real));
            least_decay = 0;
        }
    }

    // It drains within the longest blend out of its shake.
    void stop(double now, bool immediate) {
        double seconds = 0;
        if (shake && !immediate) {
            for (const Layer& layer : shake->layers) seconds = std::max(seconds, layer.blend_out);
        }
        level = seconds > 0 ? at(now) : 0;
        since = now;
        if (seconds > 0) least_decay = std::max(least_decay, level / seconds);
    }

    void advance(const Time& time, bool splits, const Mixer& mixer) {
        if (!is_paced || !shake) return;
        for (Voice& voice : voices)
            voice.advance(time.real, splits, 1, -infinity, clock(time), {mixer.inputs, no_inputs});
    }

    void apply(const Time& time, double alpha, double power, const Mixer& mixer, Draft& draft,
               bool is_gameplay = false) const {
        const double present = at(time.game());
        if (!shake || present == 0) return;
        const double weight = (is_gameplay ? 1 : alpha * mixer.level(shake->group) * shake->level) *
                              std::pow(present, limit(power, 0.1, 10));
        const Moment moment{clock(time).at(time.real), time.real, true, {mixer.inputs, no_inputs}};
        for (const Voice& voice : voices) {
            if (voice.layer->is_muted || voice.layer->is_gameplay != is_gameplay || !(weight > 0)) continue;
            draft.add_sample(voice.sample(moment), *voice.layer, weight * voice.strength(moment), 1, nullptr, *shake);
        }
    }

private:
    double level = 0, since = 0;
    double least_decay = 0;        // After a soft stop, it drains at least this fast.
    Replays game_hits, real_hits;  // Since it was last 0.
    bool is_paced = false;
    std::vector<Voice> voices;
    OwnInputs no_inputs;

    const Clock& clock(const Time& time) const { return shake && shake->is_real_time ? real_time : time.clock; }
};

}  // namespace judder::detail
