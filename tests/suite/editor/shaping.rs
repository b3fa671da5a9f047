//! Bent blends, curves over age and along an input, and outputs, with the mouse.

use egui::vec2;
use serde_json::json;

use super::*;

const LAYER: &str = "/shakes/0/layers/0";

fn blast() -> Window {
    let layer = json!({ "name": "Boom", "duration": 1, "blend_out": 0.8 });
    Window::on(one_layer(with(steady("z", 8.0), layer)))
}

impl Window {
    fn rise_at(&mut self, time: f64) -> f64 {
        self.editor().settle_at(time);
        self.editor().view().location.z - 170.0
    }
}

#[test]
fn a_slope_is_bent_by_a_drag_or_from_its_menu() {
    let mut window = blast();
    let (handle, bar) = (window.rect("Boom blend out shape").center(), window.rect("Boom clip"));
    window.one_step(|window| window.drag(handle, pos2(handle.x, bar.bottom() - bar.height() / 4.0)));
    assert_eq!(window.number(&format!("{LAYER}/blend_out_shape")), 2.0);
    near(window.rise_at(0.6), 2.0);
    for (choice, shape) in [("Fast", json!(3)), ("Smooth", json!("smooth")), ("Straight", Value::Null)] {
        window.click_at(window.rect("Envelope blend out shape").center(), PointerButton::Secondary, 1);
        window.click(choice);
        assert_eq!(window.at(&format!("{LAYER}/blend_out_shape")), shape);
    }
}

#[test]
fn one_click_gives_a_curve_over_time_that_is_edited_on_the_bar_and_follows_it() {
    let (mut window, keys) = (blast(), format!("{LAYER}/drivers/0/curve/keys"));
    window.one_step(|window| window.click("Rate over time"));
    assert_eq!((window.each(&keys, "time"), window.each(&keys, "value")), (json!([0, 1]), json!([1, 0.4])));
    window.one_step(|window| window.drag_by("Key 2 of Boom rate", vec2(0.0, -10.0)));
    assert!(window.number(&format!("{keys}/1/value")) > 0.55);
    let end = window.rect("Boom end").center_bottom() - vec2(0.0, 3.0);
    let half = window.editor().x_of(0.5);
    window.one_step(|window| window.drag(end, pos2(half, end.y)));
    assert_eq!(window.each(&keys, "time"), json!([0, 0.5]));
    window.set("Duration", "2");
    window.key(CTRL, Key::Num2);
    window.click("Row Boom Rate");
    let place = window.editor().point_on("Boom Rate", 1.0, 0.9).unwrap();
    window.one_step(|window| window.click_at(place, PointerButton::Primary, 2));
    assert_eq!(window.each(&keys, "time"), json!([0, 1, 2]));
    window.click("Rate over time");
    assert!(window.at(&format!("{LAYER}/drivers")).is_null());
}

#[test]
fn curves_go_along_an_input_and_back() {
    let keys = json!({ "keys": [{ "time": 0, "value": 0, "interp": "linear" }, { "time": 1, "value": 4 }] });
    let layer = json!({ "type": "curves", "blend_in": 0, "blend_out": 0, "channels": { "z": keys } });
    let mut window = Window::on(with(
        one_layer(layer),
        json!({ "inputs": [{ "name": "lean", "min": -10, "max": 10, "glide": 1 }] }),
    ));
    let keys = format!("{LAYER}/channels/z/keys");
    window.one_step(|window| (window.click("Runs along"), window.choose("lean")).1);
    assert_eq!(window.each(&keys, "time"), json!([-10, 10]));
    window.one_step(|window| window.drag_by("Key 1 of Z by lean", vec2(0.0, -20.0)));
    near(window.rise_at(0.5), window.number(&format!("{keys}/0/value")));
    window.click("Select input lean");
    window.set("Name", "tilt");
    window.set("Highest", "30");
    window.click("Spring");
    assert_eq!(
        (window.at(&format!("{LAYER}/along")), window.each(&keys, "time"), window.number("/inputs/0/glide")),
        (json!("tilt"), json!([-10, 30]), 0.0)
    );
    window.clicks(&["Row Curves 1", "Runs along"]);
    window.choose("Time");
    assert_eq!(window.each(&keys, "time"), json!([0, 1]));
}

#[test]
fn an_output_is_added_keyed_renamed_baked_and_kept_while_it_is_used() {
    let mut window = blast();
    window.one_step(|window| window.clicks(&["Add an output", "Colour fringe"]));
    window.set("fringe amplitude", "0.5");
    window.one_step(|window| window.command("output blur"));
    window.editor().settle_at(0.0);
    window.one_step(|window| window.set("blur", "0.25"));
    assert_eq!(window.each("/shakes/0/layers/1/channels/output.blur/keys", "value"), json!([0.25, 0]));
    window.click("Select output fringe");
    window.set("Name", "split");
    window.clicks(&["Row Boom", "Bake to keys"]);
    assert_eq!(window.number(&format!("{LAYER}/channels/output.split/keys/0/value")), 0.5);
    window.clicks(&["Select output split", "Delete output"]);
    assert!(window.has("A layer in “A”") && window.each("/outputs", "name") == json!(["split", "blur"]));
}

#[test]
fn the_output_graph_stays_under_many_layers() {
    let window = Window::on(json!({ "shakes": [{ "name": "A", "layers": vec![steady("z", 1.0); 12] }] }));
    assert!(window.rect("Motion graph").height() > 60.0);
}
