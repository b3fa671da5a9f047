//! Walking, looking and shooting in the editor.

use egui::vec2;
use judder::Rotator;
use serde_json::json;

use super::*;

const MIDDLE: Pos2 = pos2(600.0, 300.0);

fn armed(more: Value) -> Window {
    let kick =
        json!({ "name": "Kick", "type": "spring", "duration": 0.3, "blend_in": 0, "peak": { "roll": 2 } });
    let shakes = json!([{ "name": "Rifle", "single_instance": true, "vary": { "strength": 0.5 }, "layers": [kick] },
        { "name": "Land", "layers": [kick] }, { "name": "Big grenade", "layers": [kick] }, { "name": "Hurt", "layers": [kick] }]);
    let mut window =
        Window::on(with(json!({ "shakes": shakes, "inputs": [{ "name": "fall", "max": 2000 }] }), more));
    window.send(Event::PointerMoved(MIDDLE));
    window.key(NONE, Key::F7);
    window
}

impl Window {
    fn play_for(&mut self, seconds: f64, fps: f64) {
        for _ in 0..(seconds * fps).round() as u32 {
            self.harness.input_mut().time = Some(self.harness.ctx.input(|input| input.time) + 1.0 / fps);
            self.harness.step();
        }
        self.harness.input_mut().time = None;
    }

    /// It takes effect in the next frame.
    fn press(&mut self, key: Key, pressed: bool) {
        self.harness.input_mut().events.push(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: NONE,
        });
    }

    fn trigger(&mut self, pressed: bool) {
        let event =
            Event::PointerButton { pos: MIDDLE, button: PointerButton::Primary, pressed, modifiers: NONE };
        self.harness.input_mut().events.push(event);
    }

    /// The plays of the last minute.
    fn kept(&mut self) -> Vec<Value> {
        self.key(CTRL | SHIFT, Key::K);
        self.wait_for("It replays within");
        self.click("Keep");
        let cues = self.at("/timeline/cues");
        cues.as_array().unwrap().iter().filter(|cue| cue["action"] == "play").cloned().collect()
    }
}

#[test]
fn a_second_of_fire_is_ten_shots_at_any_frame_rate_and_is_kept_as_one_cue() {
    for fps in [7.0, 20.0, 144.0] {
        let mut window = armed(json!({}));
        window.trigger(true);
        window.play_for(1.0, fps);
        window.trigger(false);
        window.play_for(1.0, 20.0);
        let plays = window.kept();
        assert_eq!(
            (plays.len(), &plays[0]["repeat"]),
            (1, &json!({ "count": 10, "interval": 0.1 })),
            "{fps}"
        );
    }
}

#[test]
fn a_look_and_a_click_show_in_the_next_frame_and_edit_nothing() {
    let mut window = armed(json!({}));
    let before = window.at("");
    window.send(Event::MouseMoved(vec2(100.0, -50.0)));
    let look = Rotator::from_quat(window.editor().view().rotation);
    assert!((look.yaw - 12.0).abs() + (look.pitch - 6.0).abs() + look.roll.abs() < 1e-6, "{look:?}");
    window.trigger(true);
    window.trigger(false);
    window.play_for(0.02, 50.0);
    assert!(Rotator::from_quat(window.editor().view().rotation).roll > 0.3);
    [Key::Delete, Key::K, Key::M, Key::Escape].into_iter().for_each(|key| window.key(NONE, key));
    assert!(window.at("") == before && window.has("Camera view picture"));
}

#[test]
fn the_rumble_meters_show_what_is_played() {
    let buzz = json!({ "type": "oscillator", "duration": 1, "blend_in": 0, "rumble_low": 0.5 });
    let mut window = armed(json!({ "shakes": [{ "name": "Land" }, { "name": "Rifle", "layers": [buzz] }] }));
    assert!(window.has("Low rumble at 0%"));
    window.trigger(true);
    window.trigger(false);
    window.play_for(0.1, 50.0);
    assert!(window.has("Low rumble at 50%"));
}

#[test]
fn walls_stop_you_and_losing_the_focus_lets_go_of_the_keys() {
    let mut window = armed(json!({ "scene": { "built_in": "corridor" } }));
    window.press(Key::A, true);
    window.play_for(2.0, 5.0);
    let place = window.editor().view().location;
    assert!((-90.0..-70.0).contains(&place.y) && (place.z - 170.0).abs() < 0.01, "{place}");
    window.press(Key::A, false);
    window.press(Key::S, true);
    window.harness.input_mut().focused = false;
    window.play_for(1.0, 20.0);
    assert!(window.editor().view().location.distance(place) < 5.0 && window.has("Play mode picture"));
}

#[test]
fn a_jump_lands_with_its_speed_and_each_key_plays_its_shake() {
    for camera in [json!({}), json!({ "flat": { "width": 320, "height": 180 } })] {
        let mut window = armed(json!({ "camera": camera, "play_mode": { "hit": "Rifle" } }));
        for key in [Key::Space, Key::G, Key::H, Key::Num4] {
            window.key(NONE, key);
            window.play_for(1.0, 60.0);
        }
        let plays = window.kept();
        assert_eq!(
            Value::from_iter(plays.iter().map(|play| play["shake"].clone())),
            json!(["Land", "Big grenade", "Rifle", "Hurt"])
        );
        within(
            plays[0]["inputs"]["fall"].as_f64().unwrap(),
            if camera["flat"].is_null() { 600.0 } else { 390.0 },
            30.0,
        );
    }
}

#[test]
fn tab_frees_the_mouse_for_an_edit_that_the_next_shot_has() {
    let mut window = armed(json!({}));
    window.key(NONE, Key::Tab);
    window.set("Roll", "-20");
    window.clicks(&["Actions", "Land", "nothing"]);
    assert_eq!(window.at("/play_mode"), json!({ "land": "nothing" }));
    window.click_at(MIDDLE, PointerButton::Primary, 1);
    assert!(Rotator::from_quat(window.editor().view().rotation).roll.abs() < 1e-9);
    window.trigger(true);
    window.play_for(0.04, 50.0);
    assert!(Rotator::from_quat(window.editor().view().rotation).roll < -5.0);
}

#[test]
fn in_third_person_looking_round_turns_the_character_with_its_footfalls() {
    let mut window = armed(json!({ "character": { "footfall_shake": "Land" } }));
    window.key(NONE, Key::Escape);
    window.key(NONE, Key::F6);
    window.key(NONE, Key::F7);
    window.play_for(1.0, 20.0);
    window.send(Event::MouseMoved(vec2(750.0, 0.0)));
    window.play_for(3.0, 20.0);
    assert!(window.editor().view().location.y < -280.0);
    assert!((2..=3).contains(&window.kept().len()));
}

#[test]
fn a_spray_climbs_as_its_dots_say_and_recovers_and_the_weapon_layers_need_no_set_up() {
    let mut window = armed(json!({}));
    window.key(NONE, Key::Escape);
    window.one_step(|window| window.command("spray pattern"));
    window.one_step(|window| window.drag_by("Shot 4", vec2(40.0, 0.0)));
    let yaw = window.number("/shakes/0/layers/1/channels/yaw/keys/2/value");
    assert!(yaw > 0.5);
    window.set("Blend in", "0");
    ["weapon lag", "feel lean", "aiming pose"]
        .into_iter()
        .for_each(|words| window.one_step(|window| window.command(words)));
    assert_eq!(window.each("/inputs", "name"), json!(["fall", "tilt", "turn", "strafe", "aim"]));
    window.send(Event::PointerMoved(MIDDLE));
    window.key(NONE, Key::F7);
    let aim = |window: &mut Window| Rotator::from_quat(window.editor().view().rotation);
    window.trigger(true);
    window.play_for(0.3, 20.0);
    // The rifle varies its strength, so only the direction is sure.
    within(aim(&mut window).yaw / aim(&mut window).pitch, yaw / 2.6, 0.01);
    window.trigger(false);
    window.press(Key::D, true);
    window.play_for(1.2, 20.0);
    let recovered = aim(&mut window);
    assert!(recovered.pitch.abs() < 1e-6 && (recovered.roll - 350.0 / 400.0).abs() < 0.01, "{recovered:?}");
}

#[test]
fn your_own_level_is_stood_on_and_falling_off_it_puts_you_back() {
    let mut floor = crate::scene::samples::square(json!({}));
    floor["nodes"][0] =
        json!({ "mesh": 0, "translation": [0, 0.5, 0], "rotation": [-0.5_f64.sqrt(), 0, 0, 0.5_f64.sqrt()] });
    let mut window = Window::on(json!({ "scene": { "level": "floor.gltf" }, "shakes": [{ "name": "A" }] }));
    window.put("floor.gltf", floor.to_string());
    window.clicks(&["Select scene Scene"]);
    window.wait_for("2 triangles");
    window.key(NONE, Key::F7);
    window.wait_for_files();
    let mut height_after = |walks: bool, seconds: f64| {
        window.press(Key::W, walks);
        window.play_for(seconds, 20.0);
        window.editor().view().location.z
    };
    within(height_after(false, 0.5), 220.0, 0.01);
    assert!(height_after(true, 1.0) < 0.0);
    within(height_after(false, 2.0), 220.0, 0.01);
}
