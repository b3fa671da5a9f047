use serde_json::json;

use super::files::drop_file;
use super::*;
use crate::analysis::{recording, sine};

#[test]
fn the_library_is_searched_and_auditioned_without_touching_the_document() {
    let mut window = Window::on(one_layer(sine(1.0, 5.0, json!({}))));
    let before = window.at("");
    window.click("Presets");
    window.set("Search the presets", "rotor cabin");
    assert!(window.has("Preset Helicopter") && !window.has("Preset Grenade"));
    window.send(Event::PointerMoved(window.rect("Preset Helicopter").center()));
    window.settle();
    assert!(window.has("Auditioning Helicopter") && window.at("") == before);
    window.one_step(|window| window.click("Add Helicopter to the open project"));
    window.click("Ruler");
    assert!(window.each("/shakes", "name") == json!(["A", "Helicopter"]) && !window.has("Auditioning"));
}

#[test]
fn a_preset_saved_to_my_folder_joins_the_library() {
    let mut window = Window::fresh();
    window.command("save to my presets");
    window.key(NONE, Key::Enter);
    window.clicks(&["Category", "Mine"]);
    window.wait_for("Preset Grenade");
    assert!(
        std::fs::exists(window.path("data/presets/Grenade.shake.json")).unwrap()
            && !window.has("Preset Artillery")
    );
}

#[test]
fn adjustments_go_back_exactly_or_are_written_into_the_numbers() {
    let mut window = Window::on(one_layer(sine(1.1, 5.0, json!({ "delay": 0.1 }))));
    let before = window.at("");
    let labels = ["Shake strength", "Shake speed", "Shake length"];
    labels.into_iter().for_each(|label| window.one_step(|window| window.set(label, "3")));
    labels.into_iter().for_each(|label| window.set(label, "1"));
    assert_eq!(window.at(""), before);
    window.set("Shake speed", "2");
    window.set("Shake length", "0.5");
    window.clicks(&["Select shake A", "Apply to the numbers"]);
    let numbers = ["channels/pitch/amplitude", "channels/pitch/frequency", "duration", "delay", "blend_out"];
    assert_eq!(
        numbers.map(|key| window.number(&format!("/shakes/0/layers/0/{key}"))),
        [1.1, 10.0, 0.5, 0.05, 0.1]
    );
}

#[test]
fn advice_selects_its_cause_is_mended_or_is_accepted() {
    let mut window = Window::on(
        json!({ "shakes": [{ "name": "A", "layers": [steady("z", 3.0), sine(1.0, 55.0, json!({ "name": "Buzz" }))] }] }),
    );
    window.wait_for("Advice on Buzz");
    window.clicks(&["Advice on Buzz", "Aliasing: A › Buzz"]);
    assert!(window.has("a 5 Hz wobble"));
    window.set("Pitch amplitude", "2");
    window.wait_for_advice();
    window.one_step(|window| window.click("Slow it to 24 Hz"));
    assert_eq!(
        window.at("/shakes/0/layers/1/channels/pitch"),
        json!({ "waveform": "sine", "amplitude": 2, "frequency": 24, "phase": 0 })
    );
    window.wait_for_advice();
    window.click("Accept…");
    window.enter("A gunshot");
    window.wait_for("Accepted: A gunshot");
    assert_eq!(
        window.at("/shakes/0/layers/0/accepted"),
        json!([{ "kind": "pop_start", "reason": "A gunshot" }])
    );
}

impl Window {
    fn wait_for_advice(&mut self) {
        self.wait_until(|window| window.editor().has_current_advice());
    }
}

#[test]
fn analysis_follows_edits_and_a_frame_rate_holds_each_frame() {
    let mut window = Window::on(one_layer(sine(2.0, 5.0, json!({ "blend_in": 0, "blend_out": 0 }))));
    window.click("Analysis");
    window.wait_for("Pitch: 2.00°, 1.41°, 5.0 Hz");
    assert!(window.has("Centre: 33.5 px"));
    window.set("Pitch frequency", "8");
    window.clicks(&["Resolution", "3840×2160"]);
    window.wait_for("Centre: 67.0 px");
    assert!(window.has("1.41°, 8.0 Hz"));
    window.set("Playhead", "0.1");
    let on_frame = window.editor().view();
    window.set("Playhead", "0.13");
    assert_ne!(window.editor().view(), on_frame);
    window.clicks(&["Game frame rate", "30 fps"]);
    assert_eq!(window.editor().view(), on_frame);
}

#[test]
fn a_pinned_state_stays_as_it_was_while_editing_goes_on() {
    let mut window = Window::on(one_layer(steady("z", 3.0)));
    window.key(NONE, Key::P);
    window.set("Z amplitude", "8");
    for height in [178.0, 173.0, 178.0] {
        near(window.editor().view().location.z, height);
        window.key(NONE, Key::B);
    }
    assert_eq!(window.at("/shakes/0/layers/0/channels/z/amplitude"), 8);
}

#[test]
fn a_recording_is_imported_fitted_and_looped() {
    let mut window = Window::on(json!({}));
    std::fs::write(
        window.path("take.csv"),
        recording(3.0, |time| (time * 4.0 * std::f64::consts::TAU).sin()),
    )
    .unwrap();
    let path = window.path("take.csv");
    drop_file(&mut window, &path);
    window.wait_for("A CSV recording");
    window.settle();
    window.clicks(&["Add to this project", "Fit oscillators…"]);
    window.wait_for("95% of the power below");
    window.click("Close the loop");
    window.wait_until(|window| {
        window.click("Add as a new shake");
        !window.has("Add as a new shake")
    });
    assert_eq!(
        ["duration", "loop_period", "channels/pitch/frequency"]
            .map(|key| window.at(&format!("/shakes/1/layers/0/{key}"))),
        [json!("endless"), json!(3), json!(4)]
    );
}

#[test]
fn a_narrow_window_still_offers_the_frame_rate_and_every_tab() {
    let wave = json!({ "yaw": { "amplitude": 1, "frequency": 20 } });
    let mut window = Window::on(one_layer(json!({ "type": "oscillator", "channels": wave })));
    window.harness.set_size(egui::vec2(860.0, 480.0));
    window.settle();
    window.clicks(&["Panel", "Advice", "Preview settings", "30"]);
    window.wait_for("too fast for 30 fps");
}

#[test]
fn a_preset_with_a_file_is_copied_to_my_folder_and_any_json_there_is_listed() {
    let mut window = Window::on(one_layer(steady("z", 1.0)));
    std::fs::create_dir_all(window.path("data/presets")).unwrap();
    write(&window.folder, "data/presets/plain.json", json!({}));
    std::fs::write(window.path("data/presets/other.json"), "[]").unwrap();
    window.set("Delay", "0.5");
    window.command("save to my presets");
    window.enter("Boss: 1/2");
    assert_eq!(window.editor().title(), "a.shake.json • – Judder");
    window.key(CTRL, Key::S);
    let [own, copy] = ["a", "data/presets/Boss_ 1_2"]
        .map(|name| std::fs::read(window.path(&format!("{name}.shake.json"))).unwrap());
    assert!(own == copy && text(&own).contains("0.5"));
    window.click("Presets");
    window.wait_for("Preset Boss_ 1_2");
    assert!(window.has("Preset plain") && !window.has("Preset other"));
}

#[test]
fn aliasing_names_every_fast_channel_and_outlasts_baking() {
    let waves =
        json!({ "pitch": { "amplitude": 1, "frequency": 40 }, "roll": { "amplitude": 1, "frequency": 55 } });
    let mut window = Window::on(one_layer(json!({ "type": "oscillator", "channels": waves })));
    window.key(CTRL, Key::Num8);
    window.wait_for("Slow them to 24 Hz");
    assert!(window.has("Roll at 55 Hz") && window.has("Also too fast: Pitch"));
    window.key(CTRL, Key::B);
    window.wait_until(|window| window.editor().has_current_advice());
    assert!(window.has("a 5 Hz wobble") && !window.has("Slow them"));
    window.clicks(&["Game frame rate", "120 fps"]);
    window.wait_until(|window| !window.has("too fast"));
}

#[test]
fn a_jump_in_the_output_is_a_line_and_not_a_filled_band() {
    let mut window = Window::on(one_layer(sine(1.0, 12.0, json!({ "blend_out": 0, "duration": 1.02 }))));
    window.key(CTRL, Key::Num3);
    assert!(window.has("Motion graph"));
    assert!(!window.harness.output().shapes.iter().any(|clipped| matches!(clipped.shape, Shape::Band(_))));
}

#[test]
fn a_long_number_stays_inside_its_field() {
    let field = |phase: f64| {
        let waves = json!({ "pitch": { "amplitude": 1, "frequency": 2, "phase": phase } });
        Window::on(one_layer(json!({ "type": "oscillator", "channels": waves }))).rect("Pitch phase")
    };
    assert_eq!(field(0.0025), field(0.5));
}

#[test]
fn adding_a_preset_leaves_the_focus_in_the_search() {
    let mut window = Window::fresh();
    window.send(Event::PointerMoved(window.rect("Preset Pistol").center()));
    window.settle();
    window.click("Add Pistol to the open project");
    let before = window.at("");
    window.key(NONE, Key::M);
    window.send(Event::Text("helic".to_owned()));
    window.settle();
    assert!(window.at("") == before && window.has("Preset Helicopter") && !window.has("Preset Pistol"));
}

#[test]
fn the_output_has_a_scale_for_each_unit_and_draws_a_fast_wave_as_a_band() {
    let output = |hertz: f64| {
        let wave = |amplitude: f64| json!({ "amplitude": amplitude, "frequency": hertz, "phase": 0 });
        let mut window = Window::on(one_layer(
            json!({ "type": "oscillator", "duration": 10, "channels": { "z": wave(50.0), "yaw": wave(0.5) } }),
        ));
        window.key(CTRL, Key::Num3);
        window.wait_until(|window| !window.editor().is_behind());
        let area = window.rect("Motion graph");
        let shapes = window.harness.output().shapes.iter().map(|clipped| clipped.shape.clone());
        shapes.filter(|shape| area.contains(shape.visual_bounding_rect().center())).collect::<Vec<Shape>>()
    };
    let (slow, fast) = (output(1.0), output(60.0));
    let height = |number: &str| {
        slow.iter()
            .find_map(|shape| {
                matches!(shape, Shape::Text(text) if text.galley.text() == number)
                    .then(|| shape.visual_bounding_rect().center().y)
            })
            .expect(number)
    };
    within(height("-60 cm").into(), height("-0.4°").into(), 1.0);
    let bands = |shapes: &[Shape]| {
        shapes.iter().filter(|shape| matches!(shape, Shape::Mesh(_) | Shape::Band(_))).count()
    };
    assert_eq!(bands(&fast), bands(&slow) + 2);
}
