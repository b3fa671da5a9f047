//! Each thing has one name, and can be found.

use egui::{Event, Key};
use serde_json::json;

use super::*;

#[test]
fn a_channel_of_a_2d_project_has_its_own_name_everywhere() {
    let wave = json!({ "waveform": "noise", "amplitude": 9, "frequency": 40 });
    let layer = json!({ "type": "oscillator", "duration": 1.01, "blend_out": 0, "channels": { "y": wave } });
    let mut window =
        Window::on(with(one_layer(layer), json!({ "camera": { "flat": { "width": 320, "height": 180 } } })));
    window.set("Right amplitude", "8");
    window.click("More");
    window.choose("Right");
    window.enter("3");
    assert_eq!(window.at("/shakes/0/layers/0/channels/y/octaves"), 3);
    assert!(window.has("Graph Right"));
    window.key(CTRL, Key::Num8);
    window.wait_for("px on Right");
    assert!(window.has("Right at") && !window.has(" cm"));
}

#[test]
fn layers_below_the_fold_are_counted_and_a_click_shows_them() {
    let layers =
        Vec::from_iter((0..6).map(|index| with(steady("z", 1.0), json!({ "name": format!("L{index}") }))));
    let mut window = Window::on(json!({ "shakes": [{ "name": "A", "layers": layers }] }));
    assert!(!window.has("Row L5"));
    while window.has("more below") {
        window.click("more below");
    }
    assert!(window.has("Row L5") && !window.has("Row L0"));
}

#[test]
fn a_cue_far_down_a_long_track_is_scrolled_into_view() {
    let cue = |index: u32| json!({ "time": f64::from(index) / 100.0, "action": "event", "name": format!("E{index}.") });
    let mut window = Window::on(json!({ "timeline": { "cues": Vec::from_iter((0..3000).map(cue)) } }));
    window.click("Select scenario");
    assert!(window.has("Row E0.") && !window.has("Row E30."));
    window.key(NONE, Key::End);
    window.command("event cue");
    assert!(window.has("Row E2999.") && !window.has("Row E0."));
}

#[test]
fn a_pasted_path_replaces_the_folder_that_is_proposed() {
    let mut window = Window::fresh();
    let file = write(&window.folder, "b.shake.json", one_layer(steady("z", 1.0)));
    window.key(CTRL, Key::O);
    window.settle();
    window.send(Event::Text(file));
    window.key(NONE, Key::Enter);
    window.wait_until(|window| window.editor().title().starts_with("b.shake.json"));
}

#[test]
fn a_click_on_the_words_of_some_advice_selects_its_cause() {
    let fast = json!({ "name": "Fast", "type": "oscillator", "channels": { "z": { "amplitude": 1, "frequency": 50 } } });
    let mut window = Window::on(json!({ "shakes": [{ "name": "A", "layers": [fast] }] }));
    window.click("Select camera Camera");
    window.key(CTRL, Key::Num8);
    window.wait_for("is too fast");
    assert!(!window.has("Z frequency"));
    window.click("is too fast");
    assert!(window.has("Z frequency"));
}
