//! Variants and adjustments play as the shakes that they stand for.

use judder::Preset;
use serde_json::{Value, json};

use crate::support::*;

fn baked(fields: Value) -> String {
    let folder = tempfile::tempdir().unwrap();
    let timeline =
        json!({ "timeline": { "length": 2, "cues": [{ "time": 0, "action": "play", "shake": "It" }] } });
    let run = judder(&["bake", &write(&folder, "a.shake.json", with(fields, timeline)), "--all"]);
    assert!(run.status.success(), "{}", text(&run.stderr));
    text(&run.stdout)
}

fn wave(amplitude: f64, frequency: f64) -> Value {
    json!({ "amplitude": amplitude, "frequency": frequency, "phase": 0 })
}

fn keys(points: &[[f64; 2]]) -> Value {
    json!({ "keys": points.iter().map(|[time, value]| json!({ "time": time, "value": value })).collect::<Value>() })
}

fn fault(shakes: Value) -> String {
    Preset::from_json(versioned(json!({ "shakes": shakes })).to_string()).unwrap_err().to_string()
}

#[test]
fn a_variant_is_its_base_and_what_it_states() {
    let hum = |channels: Value| json!({ "name": "Hum", "type": "oscillator", "duration": 1.5, "channels": channels });
    let jolt =
        |points: &[[f64; 2]]| json!({ "name": "Jolt", "type": "curves", "channels": { "z": keys(points) } });
    let ring = json!({ "name": "Ring", "type": "spring", "peak": { "roll": 2 } });
    let shakes = json!([
        { "name": "It", "based_on": "Middle", "strength": 0.5, "pivot": [0, 0, 0], "layers": [
            { "name": "Hum", "channels": { "pitch": { "amplitude": 3 }, "yaw": null } },
            { "name": "Gone", "muted": true },
            ring ] },
        { "name": "Middle", "based_on": "Base", "strength": 4, "layers": [{ "name": "Jolt", "channels": { "z": keys(&[[0.0, 5.0]]) } }] },
        { "name": "Base", "strength": 0.75, "pivot": [-9, 0, 0], "cues": [{ "time": 0.1, "action": "kick", "direction": [1, 0], "angle": 2, "speed": 50 }], "layers": [
            hum(json!({ "pitch": wave(1.0, 7.0), "yaw": wave(2.0, 3.0) })),
            jolt(&[[0.0, 1.0], [0.5, 9.0]]),
            with(steady("x", 9.0), json!({ "name": "Gone" })) ] },
    ]);
    let flat = json!([{ "name": "It", "strength": 1.5, "cues": shakes[2]["cues"],
        "layers": [hum(json!({ "pitch": wave(3.0, 7.0) })), jolt(&[[0.0, 5.0]]), ring] }]);
    assert_eq!(baked(json!({ "shakes": shakes })), baked(json!({ "shakes": flat })));
    // It is saved as it was stated, and not as it plays.
    let saved: Value = serde_json::from_str(&preset(json!({ "shakes": shakes })).to_json()).unwrap();
    assert_eq!(saved["shakes"][0], shakes[0]);
}

#[test]
fn adjustments_multiply_and_equal_the_numbers_written_out() {
    let shake = |[speed, length, yaw, flash]: [f64; 4]| {
        let timing = |stretch: f64| json!({ "delay": 0.125 * length, "duration": 0.5 * stretch, "blend_in": 0.125 * stretch, "blend_out": 0.25 * stretch });
        let slowing =
            json!([{ "input": "age", "target": "rate", "curve": keys(&[[0.0, 1.0], [0.5 * length, 0.5]]) }]);
        json!({ "name": "It", "group": "G", "cues": [{ "time": 0.25 * length, "action": "hit_stop", "duration": 0.125 * length }], "layers": [
            with(timing(length), json!({ "name": "A", "type": "oscillator", "flash": 0.25 * flash, "drivers": slowing,
                "channels": { "yaw": wave(2.0 * yaw, 5.0 * speed), "z": wave(1.0, 3.0 * speed) } })),
            with(timing(length / speed), json!({ "name": "B", "type": "curves", "play_rate": speed / length, "channels": { "yaw": keys(&[[0.0, 0.0], [0.5, 4.0 * yaw]]) } })),
            with(timing(length), json!({ "name": "C", "type": "spring", "frequency": 4.0 * speed, "damping": 0.5 / length / speed, "peak": { "yaw": yaw } })),
        ] })
    };
    let base = with(
        shake([1.0; 4]),
        json!({ "name": "Base", "adjust": { "length": 4, "channels": { "yaw": -1 } } }),
    );
    let adjusted = json!({ "adjust": { "speed": 0.5, "channels": { "yaw": 0.5, "flash": 2 } },
        "groups": [{ "name": "G", "adjust": { "length": 0.5 } }],
        "shakes": [base, { "name": "It", "based_on": "Base", "adjust": { "speed": 8 } }] });
    let written = |factors| baked(json!({ "groups": [{ "name": "G" }], "shakes": [shake(factors)] }));
    assert_eq!(baked(adjusted), written([4.0, 2.0, -0.5, 2.0]));
    assert_ne!(written([4.0, 2.0, 0.5, 2.0]), written([4.0, 2.0, -0.5, 2.0]));
}

#[test]
fn a_broken_base_is_named_with_its_place_and_its_cure() {
    let base = json!({ "name": "Rifle", "layers": [{ "name": "Recoil", "type": "spring" }] });
    let variant = |fields: Value| json!([base, with(json!({ "name": "V", "based_on": "Rifle" }), fields)]);
    let chain =
        (0..20).map(|index| json!({ "name": format!("{index}"), "based_on": format!("{}", index + 1) }));
    let cases = [
        (
            variant(json!({ "based_on": "Rifel" })),
            "shakes[1].based_on: there is no shake named \"Rifel\"; did you mean \"Rifle\"",
        ),
        (variant(json!({ "based_on": "V" })), "circle: \"V\" is based on \"V\""),
        (
            json!([{ "name": "A", "based_on": "B" }, { "name": "B", "based_on": "A" }]),
            "\"A\" is based on \"B\" is based on \"A\"",
        ),
        (chain.chain([json!({ "name": "20" })]).collect(), "16 bases at most"),
        (variant(json!({ "coldown": 1 })), "shakes[1]: unknown field \"coldown\"; did you mean \"cooldown\""),
        (
            variant(json!({ "layers": [{ "name": "Recoil", "frequency": -1 }] })),
            "shakes[1].layers[0].frequency: found -1",
        ),
        (variant(json!({ "layers": [{ "name": "Recoyl", "frequency": 1 }] })), "did you mean \"Recoil\""),
        (variant(json!({ "layers": [{ "name": "Recoil" }, { "name": "Recoil" }] })), "stated twice"),
        (variant(json!({ "group": "None such" })), "shakes[1].group: there is no group"),
        (variant(json!({ "adjust": { "speed": 0 } })), "shakes[1].adjust.speed: found 0"),
    ];
    for (shakes, words) in cases {
        assert!(fault(shakes.clone()).contains(words), "{}", fault(shakes));
    }
}

#[test]
fn check_finds_a_stale_bank() {
    let folder = tempfile::tempdir().unwrap();
    let project = |peak: f64| {
        let layer = json!({ "type": "spring", "peak": { "pitch": peak } });
        write(
            &folder,
            "a.shake.json",
            with(one_layer(layer), json!({ "exports": [{ "format": "bank", "path": "a.judder" }] })),
        )
    };
    let (file, bank) = (project(1.0), folder.path().join("a.judder"));
    assert!(judder(&["check", "--strict", &file]).status.success());
    assert!(judder(&["export", &file, "--to", "bank", "-o", bank.to_str().unwrap()]).status.success());
    assert!(judder(&["check", "--strict", &file]).status.success());
    project(2.0);
    let [plain, strict] = [judder(&["check", &file]), judder(&["check", "--strict", &file])];
    assert!(plain.status.success() && text(&plain.stderr).contains("a.judder is out of date"));
    assert_eq!(strict.status.code(), Some(1));
}
