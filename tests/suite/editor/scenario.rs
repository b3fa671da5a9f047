//! Cues, the stack and sources.

use egui::vec2;
use serde_json::json;

use super::layers::two_layers;
use super::*;

const CUES: &str = "/timeline/cues";

fn staged() -> Window {
    let timeline = json!({ "length": 3, "tracks": [{ "name": "Path", "target": "source.Barrel.z", "curve": { "keys": [{ "time": 0, "value": 50 }] } }],
        "cues": [{ "time": 0.5, "action": "play", "shake": "Boom", "source": "Barrel" }, { "time": 1, "action": "disable", "modifier": "Kicks" }] });
    Window::on(with(
        two_layers(),
        json!({ "sources": [{ "name": "Barrel", "location": [300, 100, 50], "outer_radius": 300 }], "timeline": timeline }),
    ))
}

#[test]
fn every_kind_of_cue_is_added_at_the_playhead_after_the_one_that_was_implied() {
    let mut window = Window::on(two_layers());
    window.click("Scenario");
    assert_eq!(window.at("/timeline"), Value::Null);
    window.set("Playhead", "0.75");
    for kind in ["Play", "Stop", "Kick", "Random kicks", "Trauma", "Enable", "Disable", "Event"] {
        window.one_step(|window| window.clicks(&["Add to the timeline", &format!("{kind} cue")]));
    }
    assert_eq!(
        window.each(CUES, "action"),
        json!(["play", "play", "stop", "kick", "vibrate", "trauma", "enable", "disable", "event"])
    );
    assert_eq!(window.each(CUES, "time"), json!([0, 0.75, 0.75, 0.75, 0.75, 0.75, 0.75, 0.75, 0.75]));
    assert_eq!(window.each("/stack", "type"), json!(["shakes", "kick", "trauma"]));
}

#[test]
fn a_cue_is_dragged_repeated_and_opened() {
    let mut window = staged();
    window.one_step(|window| window.drag_seconds("Cue Play Boom", -0.3));
    within(window.number("/timeline/cues/0/time"), 0.2, 0.004);
    window.one_step(|window| window.click("Repeat"));
    window.one_step(|window| window.drag_seconds("Repeats of Play Boom", 0.3));
    assert_eq!(window.at("/timeline/cues/0/repeat"), json!({ "count": 8, "interval": 0.1 }));
    window.click_at(window.rect("Cue Play Boom").center(), PointerButton::Primary, 2);
    assert!(window.has("Row One"));
}

#[test]
fn a_kick_is_aimed_on_the_pad() {
    let mut window = Window::on(two_layers());
    window.clicks(&["Add to the timeline", "Kick cue"]);
    window.one_step(|window| window.drag_by("Direction pad", vec2(-30.0, 40.0)));
    assert_eq!(window.at("/shakes/0/cues/0/direction"), json!([-0.6, -0.8]));
}

#[test]
fn firing_by_hand_shows_and_changes_the_document_only_while_recording() {
    let mut window = Window::on(with(one_layer(steady("z", 4.0)), json!({ "timeline": { "length": 5 } })));
    window.key(NONE, Key::Num1);
    assert_eq!((window.editor().view().location.z, window.at(CUES)), (174.0, json!([])));
    window.key(NONE, Key::Num1);
    window.harness.run_steps(30);
    assert_eq!(window.editor().view().location.z, 170.0, "the same key stops an endless shake");
    window.key(NONE, Key::R);
    window.harness.run_steps(30);
    let time = window.editor().time();
    window.key(NONE, Key::Num1);
    window.key(SHIFT, Key::ArrowLeft);
    assert_eq!(window.each(CUES, "action"), json!(["play", "kick"]));
    assert_eq!(window.at("/timeline/cues/1/direction"), json!([-1, 0]));
    within(window.number("/timeline/cues/0/time"), time, 0.02);
}

#[test]
fn renaming_keeps_references_and_a_taken_name_is_refused() {
    let mut window = staged();
    for (row, name) in [("shake Boom", "Bang"), ("source Barrel", "Oil.drum"), ("modifier Kicks", "Jolts")] {
        window.click(&format!("Select {row}"));
        window.one_step(|window| window.set("Name", name));
    }
    let references = ["cues/0/shake", "cues/0/source", "cues/1/modifier", "tracks/0/target"]
        .map(|field| window.at(&format!("/timeline/{field}")));
    assert_eq!(references, ["Bang", "Oil.drum", "Jolts", "source.Oil.drum.z"]);
    window.set("Name", "Shakes");
    assert!(window.has("already a modifier named \"Shakes\"") && window.at("/stack/1/name") == "Jolts");
}

#[test]
fn deleting_what_is_in_use_says_what_uses_it() {
    let mut window = staged();
    let before = window.at("");
    for (row, user) in [
        ("source Barrel", "The track “Path”"),
        ("shake Boom", "The cue “Play Boom” at 0.5 s"),
        ("modifier Shakes", "The cue “Play Boom”"),
    ] {
        window.click(&format!("Select {row}"));
        window.key(NONE, Key::Delete);
        assert!(window.has(user), "{row}");
        window.click("OK");
    }
    assert_eq!(window.at(""), before);
}

#[test]
fn modifiers_are_added_reordered_and_switched() {
    let stack = json!([{ "name": "Late", "type": "kick", "priority": 200 }, { "name": "Shakes", "type": "shakes", "priority": 5 }]);
    let mut window = Window::on(with(one_layer(steady("yaw", 40.0)), json!({ "stack": stack })));
    let yaw = |window: &mut Window| judder::Rotator::from_quat(window.editor().view().rotation).yaw;
    window.one_step(|window| window.clicks(&["Add modifier", "Limit modifier"]));
    near(yaw(&mut window), 5.0 * 8_f64.tanh());
    window.one_step(|window| window.drag_by("Select modifier Limit", vec2(0.0, -30.0)));
    assert_eq!(
        (window.each("/stack", "name"), window.each("/stack", "priority")),
        (json!(["Limit", "Shakes", "Late"]), json!([5, null, 200]))
    );
    near(yaw(&mut window), 40.0);
    window.one_step(|window| window.click("Switch off Shakes"));
    near(yaw(&mut window), 0.0);
}

#[test]
fn sources_their_radii_and_the_camera_are_dragged_in_the_outside_view() {
    let mut window = staged();
    window.clicks(&["Outside view", "Select source Barrel"]);
    let target = window.rect("Move Barrel").center() + vec2(-60.0, 25.0);
    window.one_step(|window| window.drag_by("Move Barrel", vec2(-60.0, 25.0)));
    assert!(
        window.rect("Move Barrel").center().distance(target) < 1.5
            && window.at("/sources/0/location/2") == 50
    );
    window.one_step(|window| window.drag_by("Drag Inner radius", vec2(40.0, 0.0)));
    assert!(window.number("/sources/0/inner_radius") > 120.0);
    window.hold(SHIFT);
    window.drag_by("Move Barrel", vec2(0.0, -40.0));
    assert!(
        window.number("/timeline/tracks/0/curve/keys/0/value") > 70.0,
        "a height that a track drives is keyed"
    );
    window.hold(NONE);
    window.one_step(|window| window.drag_by("Move camera", vec2(50.0, 0.0)));
    assert!(window.number("/camera/location/1") > 10.0 && window.at("/camera/location/2") == 170);
}

#[test]
fn the_players_intensity_scales_the_preview_alone() {
    let mut window = Window::on(one_layer(steady("z", 4.0)));
    window.click("Preview settings");
    window.click("Quarter");
    assert_eq!((window.editor().view().location.z, window.editor().title().contains('•')), (171.0, false));
}

#[test]
fn notes_take_effect_on_leaving_the_field() {
    let mut window = Window::on(json!({ "timeline": {} }));
    window.one_step(|window| window.write_notes("About this project", "For the last boss"));
    assert_eq!(window.at("/description"), "For the last boss");
}

#[test]
fn a_cue_or_a_source_that_does_nothing_says_so() {
    let mut window = Window::on(json!({ "timeline": {} }));
    window.command("kick cue");
    assert!(!window.has("is off when this fires"));
    window.click("Switch off Kicks");
    assert!(window.has("“Kicks” is off when this fires"));
    window.command("add source");
    assert!(window.has("No Play cue comes from here"));
}

#[test]
fn a_shake_or_a_preset_dragged_onto_the_timeline_is_played_there() {
    let mut window = Window::on(with(two_layers(), json!({ "timeline": { "length": 4 } })));
    for (tab, row, time) in [("Outline", "Select shake Boom", 1.0), ("Presets", "Preset Pistol", 2.5)] {
        window.click(tab);
        let (from, to) = (window.rect(row).center(), window.on_ruler(time) + vec2(0.0, 60.0));
        window.one_step(|window| window.drag(from, to));
    }
    assert_eq!(
        (window.each(CUES, "shake"), window.each("/shakes", "name")),
        (json!(["Boom", "Pistol"]), json!(["Boom", "Pistol"]))
    );
    within(window.number("/timeline/cues/1/time"), 2.5, 0.01);
}

#[test]
fn a_shake_has_notes() {
    let mut window = Window::on(two_layers());
    window.click("Select shake Boom");
    window.one_step(|window| window.write_notes("Shake notes", "Only for the big door"));
    assert_eq!(window.at("/shakes/0/notes"), "Only for the big door");
}

#[test]
fn a_box_takes_events_together_with_keys() {
    let keys = json!({ "keys": [{ "time": 1, "value": 0 }, { "time": 3, "value": 9 }] });
    let (track, cue) = (
        json!({ "name": "Turn", "target": "camera.yaw", "curve": keys }),
        json!({ "time": 1.2, "action": "event", "name": "Bang" }),
    );
    let mut window = Window::on(json!({ "timeline": { "length": 4, "tracks": [track], "cues": [cue] } }));
    let lanes = window.rect("Lanes");
    let corners = (
        pos2(window.editor().x_of(1.6), lanes.bottom() - 4.0),
        pos2(window.editor().x_of(0.5), lanes.top() + 2.0),
    );
    window.drag(corners.0, corners.1);
    window.one_step(|window| window.key(NONE, Key::ArrowRight));
    assert_eq!(
        (window.each("/timeline/tracks/0/curve/keys", "time"), window.each(CUES, "time")),
        (json!([1.016667, 3]), json!([1.216667]))
    );
}

#[test]
fn a_cues_bar_allows_for_time_dilation() {
    let length = |dilation: f64| {
        let track = json!({ "name": "Slow", "target": "time_dilation", "curve": { "keys": [{ "time": 0, "value": dilation }] } });
        let cue = json!({ "time": 1, "action": "play", "shake": "Boom" });
        let mut window = Window::on(with(
            two_layers(),
            json!({ "timeline": { "length": 8, "tracks": [track], "cues": [cue] } }),
        ));
        let (x, end) = (window.editor().x_of(1.0), window.editor().x_of(2.0));
        let bars = window.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Rect(bar) if (bar.rect.left() - x).abs() < 0.6 => Some(bar.rect.width() / (end - x)),
            _ => None,
        });
        f64::from(bars.fold(0.0, f32::max))
    };
    within(length(1.0), 2.0, 0.02);
    within(length(0.5), 4.0, 0.02);
}

impl Window {
    fn write_notes(&mut self, label: &str, text: &str) {
        self.click(label);
        self.send(Event::Text(text.to_owned()));
        self.click("Ruler");
    }
}

#[test]
fn enter_in_notes_starts_a_line_so_later_keys_are_not_shortcuts() {
    let mut window = Window::on(two_layers());
    window.clicks(&["Select shake Boom", "Shake notes"]);
    window.send(Event::Text("One".to_owned()));
    [Key::Enter, Key::Enter, Key::Backspace].into_iter().for_each(|key| window.key(NONE, key));
    window.send(Event::Text("Two".to_owned()));
    window.key(CTRL, Key::S);
    assert_eq!(super::files::on_disk(&window.path("a.shake.json")), window.editor().preset());
    assert_eq!(window.at("/shakes/0/notes"), "One\nTwo");
}
