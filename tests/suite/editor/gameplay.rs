//! Inputs, drivers, groups, the mixer and 2D, with the mouse.

use egui::vec2;
use serde_json::json;

use super::*;
use crate::gameplay::{follows, line};

const DRIVER: &str = "/shakes/0/layers/0/drivers/0";

impl Window {
    fn slide(&mut self, label: &str, share: f32) {
        let rect = self.rect(label).shrink2(vec2(5.0, 0.0));
        self.drag(rect.center() + vec2(7.0, 0.0), pos2(rect.left() + share * rect.width(), rect.center().y));
    }

    fn height(&mut self) -> f64 {
        self.editor().view().location.z - 170.0
    }
}

fn bob(target: &str, layer: Value) -> Value {
    with(
        one_layer(with(layer, json!({ "drivers": [follows("speed", target)] }))),
        json!({ "inputs": [{ "name": "speed", "max": 10, "default": 1 }] }),
    )
}

/// Bob plays throughout, and Shot from 1 s to 3 s.
fn mix() -> Value {
    let shakes = json!([{ "name": "Bob", "layers": [steady("z", 10.0)] }, { "name": "Shot", "layers": [with(steady("y", 5.0), json!({ "duration": 2 }))] }]);
    let cues = json!([{ "time": 0, "action": "play", "shake": "Bob" }, { "time": 1, "action": "play", "shake": "Shot" }]);
    json!({ "shakes": shakes, "timeline": { "length": 5, "cues": cues } })
}

#[test]
fn a_layer_is_driven_by_a_new_input_and_its_curve_is_edited() {
    let mut window = Window::on(one_layer(steady("z", 4.0)));
    assert!(!window.has("Slide") && !window.has("Mixer"));
    window.click_at(window.rect("Drive strength").center(), PointerButton::Secondary, 1);
    window.one_step(|window| window.enter("speed"));
    assert_eq!(window.height(), 2.0);
    window.slide("Slide speed", 0.25);
    assert_eq!(window.height(), 1.0);
    window.click_at(window.rect("Slide speed").right_center() - vec2(1.0, 0.0), PointerButton::Primary, 1);
    assert_eq!(window.height(), 4.0);

    window.click("Select input speed");
    window.one_step(|window| window.set("Highest", "6000"));
    assert_eq!(
        (window.at(&format!("{DRIVER}/input")), window.each(&format!("{DRIVER}/curve/keys"), "time")),
        (json!("speed"), json!([0, 6000]))
    );
    window.click("A › Oscillator 1");
    let curve = window.rect("Curve of Strength by speed");
    window.one_step(|window| window.click_at(curve.center(), PointerButton::Primary, 2));
    window.one_step(|window| window.drag_by("Key 2 of Strength by speed", vec2(60.0, 0.0)));
    assert!(window.number(&format!("{DRIVER}/curve/keys/1/time")) > 4000.0);
    window.set("Key at", "5000");
    window.set("Multiplies by", "3");
    window.set("Value of speed", "5000");
    assert_eq!(window.height(), 12.0);
    window.one_step(|window| window.click("Remove Strength by speed"));
}

#[test]
fn moving_a_slider_while_playing_makes_no_jump_and_no_change_unless_recording() {
    let ramp = json!({ "type": "curves", "duration": "endless", "blend_in": 0, "channels": { "z": line(&[(0.0, 0.0), (100.0, 100.0)]) } });
    let mut window = Window::on(bob("rate", ramp));
    let before = window.at("");
    window.key(NONE, Key::Space);
    window.harness.run_steps(120);
    window.slide("Slide speed", 1.0);
    let (height, time) = (window.height(), window.editor().time());
    window.harness.run_steps(6);
    assert!(height < time + 1.0 && window.at("") == before, "{height} at {time}");
    within(window.height() - height, 1.0, 1e-4);

    window.click("Let go of speed");
    window.key(NONE, Key::R);
    window.harness.run_steps(60);
    window.one_step(|window| window.slide("Slide speed", 0.8));
    assert_eq!(window.at("/timeline/tracks/0/target"), "input.speed");
    let values = window.each("/timeline/tracks/0/curve/keys", "value");
    assert_eq!(
        (&values[0], &values[1], values.as_array().unwrap().last()),
        (&json!(1), &json!(1), Some(&json!(8)))
    );
}

#[test]
fn a_meter_counts_a_shakes_own_kick_until_another_kick_replaces_it() {
    let kick =
        |time: f64| json!({ "time": time, "action": "kick", "direction": [1, 0], "angle": 8, "speed": 4 });
    let shake = |name: &str| json!({ "name": name, "layers": [steady("z", 0.0)], "cues": [kick(0.0)] });
    let play = |time: f64, name: &str| json!({ "time": time, "action": "play", "shake": name });
    let timeline = json!({ "length": 4, "cues": [play(0.0, "A"), play(1.0, "B"), kick(1.5)] });
    let mut window = Window::on(json!({ "shakes": [shake("A"), shake("B")], "timeline": timeline }));
    window.click("Mixer");
    // Of the point near a corner that a yaw moves most, with a focal length of 960 pixels.
    let pixels = |degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let zoom = 960.0 / (960.0 * cos - 768.0 * sin);
        ((768.0 * cos + 960.0 * sin) * zoom - 768.0).hypot(432.0 * zoom - 432.0)
    };
    for (time, a, b) in [("0.5", pixels(2.0), 0.0), ("1.25", 0.0, pixels(5.0)), ("1.75", 0.0, 0.0)] {
        window.set("Playhead", time);
        assert!(
            window.has(&format!("A moves {a:.1} px")) && window.has(&format!("B moves {b:.1} px")),
            "{time}"
        );
    }
}

#[test]
fn groups_are_folders_and_the_mixer_balances_mutes_solos_and_meters() {
    let mut window = Window::on(mix());
    for (shake, name) in [("Bob", "Movement"), ("Shot", "Weapons")] {
        window.clicks(&["Select scenario Scenario", "Add group"]);
        window.set("Name", name);
        let (from, to) = (
            window.rect(&format!("Select shake {shake}")).center(),
            window.rect(&format!("Select group {name}")).center(),
        );
        window.one_step(|window| window.drag(from, to));
    }
    assert_eq!(window.each("/shakes", "group"), json!(["Movement", "Weapons"]));
    window.one_step(|window| window.clicks(&["Turn down another group", "Duck Movement"]));
    window.click("Mixer");
    window.set("Playhead", "0.5");
    // 10 cm at 300 cm, with a focal length of 960 pixels.
    assert!(
        window.has("Bob moves 32.0 px")
            && window.has("Movement moves 32.0 px")
            && window.has("Shot moves 0.0 px")
    );
    window.set("Playhead", "2");
    assert!(
        window.has("Movement ducked to 50%")
            && window.has("Bob moves 16.0 px")
            && window.has("Weapons moves 16.0 px")
    );
    window.one_step(|window| window.slide("Fader Movement", 0.25));
    window.one_step(|window| window.set("Strength of Bob", "2"));
    assert_eq!((window.at("/groups/0/strength"), window.height()), (json!(0.5), 5.0));
    window.click("Solo Weapons");
    assert_eq!(window.height(), 0.0);
    window.click("Solo Weapons");
    window.one_step(|window| window.click("Mute Shot"));
    assert_eq!(window.height(), 10.0);
    window.click("Select group Movement");
    window.one_step(|window| window.key(NONE, Key::Delete));
    assert_eq!(
        (window.each("/shakes", "group"), window.at("/groups/0/ducks")),
        (json!([null, "Weapons"]), Value::Null)
    );
}

#[test]
fn a_shake_is_edited_while_the_scenario_plays_around_it() {
    let mut window = Window::on(mix());
    window.clicks(&["Select shake Shot", "Row Oscillator 1"]);
    assert_eq!(window.height(), 0.0);
    window.click("In scenario");
    window.set("Y amplitude", "7");
    assert_eq!(
        (window.editor().view().location.y, window.height(), window.editor().time()),
        (7.0, 10.0, 0.0)
    );
}

#[test]
fn an_input_in_use_is_not_deleted_and_goes_along_with_a_copied_shake() {
    let mut window = Window::on(with(
        bob("strength", steady("z", 1.0)),
        json!({ "timeline": { "tracks": [{ "name": "T", "target": "input.speed", "curve": line(&[(0.0, 3.0)]) }] } }),
    ));
    window.click("Select input speed");
    window.set("Name", "v.max");
    window.set("Name", "pace");
    assert_eq!(window.at("/timeline/tracks/0/target"), "input.pace");
    window.key(NONE, Key::Delete);
    assert!(window.has("The strength of a layer in “A”"));
    window.clicks(&["OK", "Select shake A"]);
    let copied = window.copy();
    window.key(CTRL, Key::N);
    window.send(Event::Paste(copied));
    assert_eq!(window.each("/inputs", "name"), json!(["pace"]));
}

#[test]
fn a_pixel_art_hit_with_hit_stop_and_rumble_is_built_from_nothing() {
    let mut window = Window::fresh();
    window.clicks(&["File", "New 2D project"]);
    window.key(NONE, Key::Space);
    window.key(NONE, Key::End);
    window.set("Right amplitude", "6 px");
    assert!(window.has("Up amplitude") && !window.has("Pitch amplitude"));
    assert_eq!(window.rect("Camera view picture").expand(5.0).size(), vec2(640.0, 360.0));
    window.clicks(&["Add to the timeline", "Rumble layer", "Add to the timeline", "Hit-stop cue"]);
    window.one_step(|window| window.drag_seconds("End of the hit-stop", 0.04));
    assert_eq!(window.at("/shakes/0/cues/0/time"), 0);
    within(window.number("/shakes/0/cues/0/duration"), 0.12, 0.002);
    window.key(CTRL, Key::Num3);
    window.set("Playhead", "0.1");
    assert!(window.has("Low rumble at 42%") && window.has("High rumble at 0%"));
    window.click("Analysis");
    window.wait_for("Centre: ");
    assert!(!window.has("Screen width"));
}

#[test]
fn analysis_takes_any_screen_size() {
    let mut window = Window::on(one_layer(steady("z", 3.0)));
    window.click("Analysis");
    window.wait_for("Centre: 9.6 px");
    window.set("Screen width", "1000");
    window.wait_for("Centre: 5.0 px");
}

#[test]
fn a_shake_with_a_falloff_is_tried_at_a_distance_and_played_at_a_position() {
    let falloff = json!({ "inner_radius": 0, "outer_radius": 800, "falloff": "linear" });
    let mut window = Window::on(
        json!({ "shakes": [{ "name": "A", "falloff": falloff, "layers": [steady("z", 8.0)] }], "timeline": {} }),
    );
    window.command("play cue");
    assert_eq!((window.at("/timeline/cues/0/at/location"), window.height()), (json!([200, 0, 170]), 6.0));
    window.click("Select shake A");
    window.set("Value of distance", "600");
    assert_eq!(window.height(), 2.0);
    // Half way to the rim of the dial, and to the right.
    window.drag_by("Direction and distance", vec2(17.5, 0.0));
    assert_eq!(window.height(), 4.0);
}
