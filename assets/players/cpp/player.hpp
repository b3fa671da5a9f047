// Plays the shakes of a Judder bank. Include this file alone. It needs C++17, and no exceptions or RTTI.
#pragma once

#include <cstdio>
#include <map>
#include <set>
#include <utility>

#include "camera.hpp"
#include "feed.hpp"
#include "nearest.hpp"

namespace judder {

struct PlayOptions {
    double scale = 1;
    std::optional<Vec3> at;         // Plays it from a position, with the falloff that the shake stores.
    std::string_view source;        // Plays it from the source of this name.
    std::optional<Vec3> direction;  // From the camera toward the cause. The shake's forward axis turns that way.
    std::optional<Quat> space;      // Moves along the axes of this rotation. The identity gives the world's.
    std::vector<std::pair<std::string_view, double>> inputs;  // Values for this play alone.
    std::optional<std::uint64_t> seed;                        // Without it, each play draws the next.
};

// One camera, for one thread. Positions are in the game's own axes and units.
// A bad call is reported to `on_error`, and changes nothing.
class Player {
public:
    std::function<void(const std::string&)> on_error =
        [logged = std::set<std::string>()](const std::string& message) mutable {
            if (logged.insert(message).second) std::fprintf(stderr, "Judder: %s\n", message.c_str());
        };

    // `unit` is the centimetres in the game's unit of length, if it is not the usual one of `axes`.
    explicit Player(Axes axes = Axes::y_up, double unit = 0) : result(detail::Converter(axes, unit)) {
        // Only an update that passes more events than this allocates.
        constexpr std::size_t room = 256;
        result.events.reserve(room);
        camera.events.reserve(room);
    }

    // Loads or reloads a bank. Shakes that play go on with the new numbers. After an error, the old bank stays.
    bool load(const void* bytes, std::size_t size, const std::string& file_name = {}) {
        // The editor's bank plays for as long as the link lasts.
        if (!define(bytes, size, file_name, !journal)) return false;
        own_bank.assign(static_cast<const unsigned char*>(bytes), static_cast<const unsigned char*>(bytes) + size);
        return true;
    }

    // Plays these beside the bank that is loaded. A name keeps its first meaning, and the first bank's stack counts.
    bool set_further_banks(const std::vector<std::vector<unsigned char>>& banks) {
        for (const auto& bytes : banks) {
            if (!define(bytes.data(), bytes.size(), "a further bank", false)) return false;
        }
        further = banks;
        const std::vector<unsigned char> first = playing_bank;
        return first.empty() || define(first.data(), first.size(), {}, true);
    }

    // For an object: plays the bank of a camera's player, with its settings, and without its offsets and limits.
    void share_bank(const Player& other) {
        if (other.camera.bank && other.camera.bank != camera.bank) use(other.camera.bank, true);
        result.draft.intensity = other.result.draft.intensity;
        result.draft.flash_intensity = other.result.draft.flash_intensity;
        for (std::size_t index = 0; other.camera.bank && index < camera.mixer.groups.size(); ++index)
            camera.mixer.groups[index].setting = other.camera.mixer.groups[index].setting;
    }

    // Nothing plays, so an object's player needs no updates.
    bool is_at_rest() const { return camera.is_at_rest(); }
    InGame in_game() const { return camera.bank ? camera.bank->in_game : InGame{}; }
    std::vector<std::string> shake_names() const {
        return camera.bank ? names(camera.bank->shakes) : std::vector<std::string>();
    }
    std::vector<std::string> input_names() const { return names(camera.mixer.inputs); }
    std::vector<std::string> output_names() const { return names(result.draft.outputs); }
    std::vector<std::string> group_names() const { return names(camera.mixer.groups); }
    // The horizontal FOV of the project's camera. A 2D game passes it to `update`.
    double fov() const { return camera.bank ? camera.bank->fov : 90; }
    // The sum of every dt.
    double time() const { return camera.time.real; }
    double trauma() const { return camera.first(detail::Stage::trauma) ? camera.trauma.at(camera.time.game()) : 0; }
    const Frame& frame() const { return result; }

    // Call it once a frame, with the real seconds since the last one and the unshaken view. It does not allocate.
    const Frame& update(double dt, const View& view) {
        const detail::Clock& slowed = camera.hit_stops.clock;
        const double start = time(), slowed_start = slowed.at(start);
        if (!std::isfinite(dt)) dt = 0;
        feed(dt, view);
        camera.advance(start + dt, result.draft);
        result.events.swap(camera.events);
        camera.events.clear();
        result.time_scale = slowed.dilation;
        result.mean_time_scale =
            time() > start ? detail::saturate((slowed.at(time()) - slowed_start) / (time() - start)) : slowed.dilation;
        result.begin(view);
        camera.run_gameplay(result.draft);
        camera.run_stack(result.draft);
        camera.limit_flashes(result.draft.effects);
        fade.apply(time(), result.draft);
        // Only a bank with absurd numbers gives this.
        if (!result.draft.is_finite()) result.begin(view);
        result.finish(camera.dilation == 0);
        if (journal) note("frame", {}, time(), result.draft.unshaken, result.draft.offsets()[0]);
        return result;
    }

    // The handle is 0 after an error, or in the shake's cooldown.
    Handle play(std::string_view name, const PlayOptions& options = {}) {
        const int index = camera.bank ? detail::index_of(camera.bank->shakes, name) : -1;
        const Vec3 at = options.at.value_or(Vec3{}), way = options.direction.value_or(Vec3{});
        const Quat turn = options.space.value_or(Quat{});
        if (!is_known(index >= 0, "shake", name) || !has(detail::Stage::shakes)) return 0;
        if (!are_finite(name, {options.scale, at.x, at.y, at.z, way.x, way.y, way.z, turn.x, turn.y, turn.z, turn.w}))
            return 0;
        detail::Launch launch;
        launch.scale = shown_scale(options.scale);
        launch.is_halved = scale_factor < 1;
        if (options.at) {
            launch.at = result.axes.read(at);
        } else if (!options.source.empty()) {
            launch.source = find_source(options.source);
            if (!is_known(launch.source != nullptr, "source", options.source)) return 0;
        }
        for (const auto& [input, value] : options.inputs) {
            const int place = input_index(input, value);
            if (place < 0) return 0;
            give(launch, place, value);
        }
        if (options.space) launch.space = result.axes.read(turn);
        const Vec3 toward = result.axes.read(way);
        if (detail::length(toward) > 0 && detail::length(toward) < detail::infinity)
            launch.space = detail::facing(toward);
        const detail::Seed take = options.seed.value_or(camera.plays_of(index));
        launch.handle = camera.play(index, launch, take, result.draft.unshaken.location);
        launch.scale = options.scale;
        if (journal) launch.describe(*journal, "play", name, take, camera.mixer, detail::Numbers());
        return launch.handle;
    }

    bool is_playing(Handle handle) const {
        bool found = false;
        camera.for_each_play([&](const detail::Instance& play) { found |= play.launch.handle == handle; });
        return found;
    }

    void set_play_scale(Handle handle, double scale) {
        if (!are_finite("a scale", {scale})) return;
        note("set_play_scale", {}, handle, scale);
        camera.for_each_play([&](detail::Instance& play) {
            if (play.launch.handle != handle) return;
            play.launch.scale = shown_scale(scale);
            play.launch.is_halved = scale_factor < 1;
        });
    }

    void set_play_input(Handle handle, std::string_view name, double value) {
        const int index = input_index(name, value);
        if (index < 0) return;
        note("set_play_input", {name}, handle, value);
        camera.advance_paces(true);
        camera.for_each_play([&](detail::Instance& play) {
            if (play.launch.handle == handle) give(play.launch, index, value);
        });
    }

    // Each stop blends out, unless it is `immediate`.
    void stop(Handle handle, bool immediate = false) {
        note("stop", {}, handle, immediate);
        camera.stop([&](const detail::Instance& play) { return play.launch.handle == handle; }, immediate);
    }

    void stop_shake(std::string_view name, bool immediate = false) {
        note("stop_shake", {name}, immediate);
        camera.stop([&](const detail::Instance& play) { return play.shake->name == name; }, immediate);
    }

    void stop_source(std::string_view name, bool immediate = false) {
        note("stop_source", {name}, immediate);
        const auto source = find_source(name);
        camera.stop([&](const detail::Instance& play) { return source && play.launch.source == source; }, immediate);
    }

    // Also kicks, trauma and hit-stops.
    void stop_all(bool immediate = false) {
        note("stop_all", {}, immediate);
        camera.stop_all(immediate);
    }

    void set_input(std::string_view name, double value) {
        const int index = input_index(name, value);
        if (index < 0) return;
        detail::item(camera.mixer.inputs, index).is_taken = true;
        if (const auto own = held.find(name); own != held.end()) {
            own->second = value;
            return;
        }
        note("set_input", {name}, value);
        camera.advance_paces(true);
        detail::item(camera.mixer.inputs, index).set(value, time());
    }

    // Tilts the view toward a side of the screen, by `angle` degrees at `speed` degrees a second.
    void kick(double right, double up, double angle, double speed) {
        if (!has(detail::Stage::kick) || !are_finite("a kick", {right, up, angle, speed})) return;
        note("kick", {}, right, up, angle, speed);
        if (right == 0 && up == 0) fail("a kick needs a direction");
        else camera.kicks.kick(right, up, angle, speed, camera.time.game());
    }

    // Kicks in random directions.
    void vibrate(double duration, double max_angle, double speed, double interval = 0.05,
                 std::optional<std::uint64_t> seed = {}) {
        if (!has(detail::Stage::kick) || !are_finite("a vibration", {duration, max_angle, speed, interval})) return;
        const detail::Seed take = camera.vibrate(duration, max_angle, speed, interval, seed);
        note("vibrate", {}, duration, max_angle, speed, interval, take);
    }

    void add_trauma(double amount) {
        if (!has(detail::Stage::trauma) || !are_finite("trauma", {amount})) return;
        note("add_trauma", {}, amount);
        camera.add_trauma(amount);
    }

    void hit_stop(double duration, double time_scale = 0) {
        if (!are_finite("a hit-stop", {duration, time_scale})) return;
        note("hit_stop", {}, duration, time_scale);
        camera.hit_stop(detail::limit(duration, 0, detail::max_seconds), detail::saturate(time_scale), 0);
    }

    // Adds or moves a source. A new one with no falloff fades out from 1 to 10 metres.
    void set_source(std::string_view name, Vec3 position, std::optional<Falloff> falloff = {}) {
        const Falloff given = falloff.value_or(Falloff{});
        if (!are_finite(
                name, {position.x, position.y, position.z, given.inner_radius, given.outer_radius, given.travel_speed}))
            return;
        detail::Source& source = source_named(name);
        const double unit = result.axes.unit;
        source.location = result.axes.read(position);
        source.is_moved = true;
        source.is_tuned |= falloff.has_value();
        if (falloff)
            source.falloff = {given.inner_radius * unit, given.outer_radius * unit, given.linear, given.orient,
                              given.travel_speed * unit};
        note_source(source, source.is_tuned);
    }

    // Its shakes end at once.
    void remove_source(std::string_view name) {
        stop_source(name, true);
        note("remove_source", {name});
        is_known(sources.erase(std::string(name)) > 0, "source", name);
    }

    // Fades a modifier of the stack in or out.
    void set_enabled(std::string_view name, bool enabled, bool immediate = false) {
        detail::Modifier* modifier = camera.modifier_named(name);
        note("set_enabled", {name}, enabled, immediate);
        if (is_known(modifier != nullptr, "modifier", name)) modifier->turn(enabled, immediate, camera.time.game());
    }

    // `key` is "strength", trauma's "power", or a channel such as "pitch", in centimetres or degrees.
    void set_modifier_value(std::string_view name, std::string_view key, double value) {
        detail::Modifier* modifier = camera.modifier_named(name);
        if (!is_known(modifier != nullptr, "modifier", name) || !are_finite(name, {value})) return;
        if (modifier->set(key, value)) note("set_modifier_value", {name, key}, value);
        else fail("the modifier \"" + std::string(name) + "\" has no value \"" + std::string(key) + "\"");
    }

    // The game's own speed, without hit-stops: 0.2 is slow motion, and 0 a pause.
    void set_time_dilation(double dilation) {
        if (!are_finite("the time dilation", {dilation}) || detail::limit(dilation, 0, 100) == camera.dilation) return;
        camera.dilation = detail::limit(dilation, 0, 100);
        note("set_time_dilation", {}, dilation);
        camera.change_dilation();
    }

    // The player's settings. At 0, nothing of that kind remains.
    void set_intensity(double intensity) {
        if (are_finite("the intensity", {intensity})) result.draft.intensity = detail::limit(intensity, 0, 10);
        note_settings();
    }

    void set_group_intensity(std::string_view name, double intensity) {
        const int index = detail::index_of(camera.mixer.groups, name);
        if (!is_known(index >= 0, "group", name) || !are_finite(name, {intensity})) return;
        detail::item(camera.mixer.groups, index).setting = detail::limit(intensity, 0, 10);
        note("set_group_intensity", {name}, intensity);
        camera.refresh_ducks();
    }

    void set_flash_intensity(double intensity) {
        if (are_finite("the flash intensity", {intensity})) result.draft.flash_intensity = detail::saturate(intensity);
        note_settings();
    }
    void set_rumble_intensity(double intensity) {
        if (are_finite("the rumble intensity", {intensity}))
            result.draft.rumble_intensity = detail::saturate(intensity);
        note_settings();
    }

    // While on, shakes start at half scale.
    void set_split_screen(bool split_screen) {
        scale_factor = split_screen ? 0.5 : 1;
        note_settings();
    }

    // Gives later plays other random numbers. The editor shows seed 0.
    void set_seed(std::uint64_t seed) {
        camera.seed = seed;
        note("set_seed", {}, seed);
        camera.trauma.define(camera.trauma.shake, seed, camera.time);
    }

private:
    detail::Camera camera;
    Frame result;
    std::map<std::string, std::shared_ptr<detail::Source>, std::less<>> sources;
    double scale_factor = 1;

    std::vector<unsigned char> playing_bank;
    std::vector<std::vector<unsigned char>> further;

    friend class Owners;
    friend class Link;
    detail::Journal* journal = nullptr;  // It is there while the player has the editor's bank.
    std::vector<unsigned char> own_bank;
    std::map<std::string, double, std::less<>>
        held;  // The inputs that the editor holds, each with the game's last value.
    detail::CrossFade fade;

    std::optional<detail::Motion> motion;  // It is there while an input sets itself.

    // Sets an input for someone other than the game, so one that sets itself goes on doing that.
    void nudge_input(std::string_view name, double value) {
        detail::Input& input = detail::item(camera.mixer.inputs, detail::index_of(camera.mixer.inputs, name));
        const bool was_taken = input.is_taken;
        set_input(name, value);
        input.is_taken = was_taken;
    }

    // Sets the inputs that follow the view.
    void feed(double dt, const View& view) {
        const auto& inputs = camera.mixer.inputs;
        if (std::none_of(inputs.begin(), inputs.end(), [](const auto& input) { return input.is_fed(); }))
            return motion.reset();
        (motion ? *motion : motion.emplace()).follow(result.read(view), dt);
        for (const detail::Input& input : inputs) {
            const std::optional<double> value = input.is_fed() ? motion->value(input.feed) : std::nullopt;
            if (value && (!held.empty() || detail::limit(*value, input.least, input.most) != input.target))
                nudge_input(input.name, *value);
        }
    }

    bool define(const void* bytes, std::size_t size, const std::string& file_name, bool plays) {
        detail::Reader reader(bytes, size);
        auto bank = std::make_unique<detail::Bank>(reader);
        if (reader.error) return fail((file_name.empty() ? "" : file_name + ": ") + reader.error);
        if (!plays) return true;
        for (const auto& more : further) {
            detail::Reader more_reader(more.data(), more.size());
            bank->extend(detail::Bank(more_reader));
        }
        playing_bank.assign(static_cast<const unsigned char*>(bytes), static_cast<const unsigned char*>(bytes) + size);
        return use(std::move(bank), false);
    }

    bool use(std::shared_ptr<const detail::Bank> bank, bool is_object) {
        std::vector<detail::Bank::NamedOutput> outputs = bank->outputs;
        for (auto& each : outputs) each.value = result.output(each.name);
        result.draft.outputs = std::move(outputs);
        result.flat_width = bank->flat_width;
        result.snaps = bank->snaps;
        for (const detail::Bank::Source& definition : bank->sources) {
            detail::Source& source = source_named(definition.name);
            if (!source.is_moved) source.location = definition.location;
            if (!source.is_tuned) source.falloff = definition.falloff;
        }
        camera.define(std::move(bank), is_object);
        return true;
    }

    template <typename... Values>
    void note(std::string_view call, std::initializer_list<std::string_view> texts, const Values&... values) const {
        if (journal) journal->note(call, texts, values...);
    }

    void note_settings() const {
        const detail::Draft& draft = result.draft;
        note("settings", {}, draft.intensity, draft.flash_intensity, draft.rumble_intensity, scale_factor < 1);
    }

    void note_source(const detail::Source& source, bool is_tuned) const {
        const Falloff& own = source.falloff;
        if (!is_tuned) note("set_source", {source.name}, source.location);
        else
            note("set_source", {source.name}, source.location, own.inner_radius, own.outer_radius, own.linear,
                 own.orient, own.travel_speed);
    }

    // A snapshot, for the editor to record from.
    void describe() const {
        note_settings();
        for (const auto& [name, source] : sources) {
            const bool is_authored = detail::index_of(camera.bank->sources, name) >= 0;
            if (source->is_moved || !is_authored) note_source(*source, source->is_tuned || !is_authored);
        }
        camera.describe(*journal);
    }

    template <typename List>
    static std::vector<std::string> names(const List& list) {
        std::vector<std::string> all;
        for (const auto& each : list) all.push_back(each.name);
        return all;
    }

    double unit() const { return result.axes.unit; }
    double shown_scale(double scale) const { return detail::limit(scale, -1000, 1000) * scale_factor; }

    void give(detail::Launch& launch, int input, double value) const {
        launch.inputs.resize(camera.mixer.inputs.size());
        detail::item(launch.inputs, input) = value;
    }

    std::shared_ptr<detail::Source> find_source(std::string_view name) const {
        const auto found = sources.find(name);
        return found == sources.end() ? nullptr : found->second;
    }

    detail::Source& source_named(std::string_view name) {
        if (const auto source = find_source(name)) return *source;
        const auto made = sources[std::string(name)] = std::make_shared<detail::Source>();
        made->name = name;
        made->falloff = {100, 1000, false, false, 0};
        return *made;
    }

    int input_index(std::string_view name, double value) const {
        const int index = detail::index_of(camera.mixer.inputs, name);
        return is_known(index >= 0, "input", name) && are_finite(name, {value}) ? index : -1;
    }

    bool has(detail::Stage stage) const {
        const char* word = stage == detail::Stage::shakes ? "shakes" : stage == detail::Stage::kick ? "kick" : "trauma";
        return is_known(camera.first(stage) != nullptr, "modifier of the type", word);
    }

    bool are_finite(std::string_view what, std::initializer_list<double> numbers) const {
        const auto is_finite = [](double number) { return std::isfinite(number); };
        return std::all_of(numbers.begin(), numbers.end(), is_finite) ||
               fail("a number for " + std::string(what) + " is not finite");
    }

    bool is_known(bool exists, const char* kind, std::string_view name) const {
        if (exists) return true;
        if (!camera.bank) return fail("no bank is loaded");
        note("missing", {kind, name});
        const std::string word = kind;
        const std::string like = detail::nearest(name, word == "shake"   ? shake_names()
                                                       : word == "input" ? input_names()
                                                       : word == "group" ? group_names()
                                                                         : std::vector<std::string>());
        return fail("there is no " + word + " \"" + std::string(name) + "\"" +
                    (like.empty() ? "" : " (the nearest is \"" + like + "\")") +
                    "; check the name, and export the bank again");
    }

    bool fail(const std::string& message) const {
        if (on_error) on_error(message);
        return false;
    }
};

}  // namespace judder
