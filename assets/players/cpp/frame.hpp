// A view on its way through the stack, and what the game reads from it afterwards.
#pragma once

#include "axes.hpp"
#include "bank.hpp"

namespace judder {

struct View {
    Vec3 position;
    Quat rotation;
    double fov = 90;    // In degrees. It is vertical if there is an aspect, and otherwise horizontal.
    double aspect = 0;  // Width over height.
};

// For a 2D camera, in pixels and degrees.
struct FlatOffset {
    double right = 0, up = 0, rotation = 0, zoom = 1;
};

// What a frame does besides moving the camera. Each is from 0 to 1.
struct Effects {
    double flash = 0;  // How far to fade the picture toward the colour.
    Vec3 flash_color;  // Linear RGB.
    double vignette = 0;
    double rumble_low = 0, rumble_high = 0;                      // A gamepad's heavy motor, and its light one.
    double blur = 0, fringe = 0, desaturate = 0, crosshair = 0;  // The named outputs that show as these.
};

// What to add to the game's own aim, in degrees up and to the right.
struct Aim {
    double pitch = 0, yaw = 0;
};

namespace detail {

struct Draft {
    Pose unshaken{{}, {}, 90}, shaken{{}, {}, 90}, hands;
    Effects effects;
    Aim aim;
    std::vector<Bank::NamedOutput> outputs;
    double intensity = 1, flash_intensity = 1, rumble_intensity = 1;

    bool is_finite() const {
        double sum = effects.flash + effects.vignette + effects.rumble_low + effects.rumble_high +
                     effects.flash_color.x + effects.flash_color.y + effects.flash_color.z;
        for (const Pose* pose : {&shaken, &hands})
            sum += pose->location.x + pose->location.y + pose->location.z + pose->rotation.x + pose->rotation.y +
                   pose->rotation.z + pose->rotation.w + pose->fov;
        for (const Bank::NamedOutput& each : outputs) sum += each.value;
        return std::isfinite(sum + aim.pitch + aim.yaw);
    }

    void begin(const Pose& view) {
        unshaken = shaken = view;
        hands = {};
        effects = {};
        aim = {};
        for (Bank::NamedOutput& each : outputs) each.value = 0;
    }

    void add_sample(Offset sample, const Layer& layer, double weight, double scale, const Quat* space,
                    const Shake& shake) {
        const double strength = layer.ignores_scale ? weight : weight * scale, size = std::abs(strength);
        if (layer.output >= 0) {
            item(outputs, layer.output).value += sample[0] * strength;
            return;
        }
        if (layer.is_gameplay) {
            aim = {aim.pitch + sample[3] * strength, aim.yaw + sample[4] * strength};
            return;
        }
        if (layer.moves == Moves::weapon) {
            hands.add(sample, strength);
        } else if (layer.moves == Moves::viewpoint) {
            shaken.blend_to(sample, saturate(weight));
        } else {
            if (layer.full_size_tangent > 0) {
                // A zoom enlarges neither a roll nor a step forward.
                const double share = saturate(std::tan(shaken.fov * radians / 2) / layer.full_size_tangent);
                for (const int channel : {1, 2, 3, 4, 6}) item(sample, channel) *= share;
            }
            const Quat before = shaken.rotation;
            shaken.add(sample, strength, layer.ignores_space ? nullptr : space);
            if (shake.pivot)
                shaken.location = shaken.location + (before * *shake.pivot - shaken.rotation * *shake.pivot);
        }
        const auto output = [&](Output row) { return layer.outputs[row] + sample[first_output + row]; };
        const double flash = saturate(saturate(output(flash_row) * size) * intensity) * flash_intensity;
        if (flash > 0) {
            effects.flash += (1 - effects.flash) * flash;
            effects.flash_color =
                effects.flash_color + (layer.flash_color - effects.flash_color) * (flash / effects.flash);
        }
        effects.vignette += (1 - effects.vignette) * saturate(saturate(output(vignette_row) * size) * intensity);
        effects.rumble_low += std::max(output(rumble_low_row), 0.0) * size;
        effects.rumble_high += std::max(output(rumble_high_row), 0.0) * size;
    }

    // Of the camera, and of the weapon.
    std::array<Offset, 2> offsets() const { return {shaken.offset_from(unshaken), hands.offset_from({})}; }

    // Applies the player's settings, and limits the FOV.
    void finish(bool is_paused) {
        effects.rumble_low = is_paused ? 0 : saturate(effects.rumble_low) * rumble_intensity;
        effects.rumble_high = is_paused ? 0 : saturate(effects.rumble_high) * rumble_intensity;
        if (!outputs.empty()) finish_outputs();
        if (intensity != 1) {
            const Offset of_camera = shaken.offset_from(unshaken), of_hands = hands.offset_from({});
            (shaken = unshaken).add(of_camera, intensity);
            (hands = {}).add(of_hands, intensity);
        }
        shaken.fov = limit(shaken.fov, std::min(unshaken.fov, 1.0), std::max(unshaken.fov, 179.0));
    }

    void finish_outputs() {
        std::array<double, 5> sums{};
        for (Bank::NamedOutput& each : outputs) {
            const bool changes_picture = each.effect != Effect::none && each.effect != Effect::crosshair;
            each.value = limit(limit(each.value, each.least, each.most) * (changes_picture ? intensity : 1), each.least,
                               each.most);
            item(sums, static_cast<int>(each.effect)) += each.value;
        }
        effects.blur = saturate(sums[1]);
        effects.fringe = saturate(sums[2]);
        effects.desaturate = saturate(sums[3]);
        effects.crosshair = saturate(sums[4]);
    }
};

// An edit may move a wave's phase. The jump that this would make is spread over a moment.
class CrossFade {
public:
    void begin(const std::array<Offset, 2>& before, const std::array<Offset, 2>& after, double now) {
        const double left = std::max((end - now) / seconds, 0.0);
        for (std::size_t part = 0; part < 2; ++part) {
            for (std::size_t at = 0; at < 7; ++at)
                jumps[part][at] = jumps[part][at] * left + before[part][at] - after[part][at];
        }
        end = now + seconds;
    }

    void apply(double now, Draft& draft) const {
        if (now >= end) return;
        std::array<Offset, 2> offsets = draft.offsets();
        for (std::size_t part = 0; part < 2; ++part) {
            for (std::size_t at = 0; at < 7; ++at) offsets[part][at] += jumps[part][at] * (end - now) / seconds;
        }
        (draft.shaken = draft.unshaken).add(offsets[0], 1);
        (draft.hands = {}).add(offsets[1], 1);
    }

private:
    static constexpr double seconds = 0.05;
    std::array<Offset, 2> jumps{};
    double end = -infinity;
};

}  // namespace detail

// The result of an update, in the game's own axes. The next update overwrites it.
class Frame : public Effects {
public:
    View view;                             // The shaken view.
    double time_scale = 1;                 // What hit-stops multiply the game's speed by now.
    double mean_time_scale = 1;            // Its mean over this update: multiply the game's dt by it.
    std::vector<std::string_view> events;  // The names of the event cues that this update passed.
    Aim aim;

    // 0 if the bank has no output of that name.
    double output(std::string_view name) const {
        const int index = detail::index_of(draft.outputs, name);
        return index < 0 ? 0 : detail::item(draft.outputs, index).value;
    }

    // The shake alone, along the unshaken camera's axes.
    Transform local() const { return axes.write(draft.shaken.seen_from(draft.unshaken)); }

    // What to add to the model in the player's hands, along the camera's axes.
    Transform weapon() const { return axes.write(draft.hands); }

    // A 3D bank needs the picture's width.
    FlatOffset flat(double width = 320) const {
        using namespace detail;
        const Offset offset = draft.shaken.offset_from(draft.unshaken);
        const double half = std::tan(draft.unshaken.fov * radians / 2),
                     focal = (flat_width > 0 ? flat_width : width) / 2 / half;
        const auto pixels = [&](double shift, double angle) {
            const double sum = shift + focal * std::tan(limit(angle, -89, 89) * radians);
            return snaps ? std::round(sum) : sum;
        };
        const double zoom =
            half / std::tan(draft.shaken.fov * radians / 2) * focal / (focal - std::min(offset[0], 0.99 * focal));
        return {pixels(offset[1], offset[4]), pixels(offset[2], offset[3]), offset[5], zoom};
    }

private:
    friend class Link;
    friend class Player;
    detail::Converter axes;
    detail::Draft draft;
    double flat_width = 0;
    bool snaps = false;

    explicit Frame(detail::Converter converter) : axes(converter) {}

    static double stretched(double fov, double stretch) {
        return 2 * std::atan(std::tan(fov * detail::radians / 2) * stretch) / detail::radians;
    }

    detail::Pose read(const View& rest) const {
        return {axes.read(rest.position), axes.read(rest.rotation),
                rest.aspect > 0 ? stretched(rest.fov, rest.aspect) : rest.fov};
    }

    void begin(const View& rest) {
        draft.begin(read(rest));
        view = rest;
    }

    void finish(bool is_paused) {
        draft.finish(is_paused);
        static_cast<Effects&>(*this) = draft.effects;
        aim = draft.aim;
        if (draft.shaken == draft.unshaken) return;
        const Transform shaken = axes.write(draft.shaken);
        view.position = shaken.position;
        view.rotation = shaken.rotation;
        if (draft.shaken.fov == draft.unshaken.fov) return;
        view.fov = view.aspect > 0 ? stretched(draft.shaken.fov, 1 / view.aspect) : draft.shaken.fov;
    }
};

}  // namespace judder
