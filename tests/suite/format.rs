use judder::{Preset, Scenario};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

fn every_field() -> String {
    std::fs::read_to_string(in_repository("tests/fixtures/every-field.shake.json"))
        .unwrap()
        .replace("\r\n", "\n")
}

#[test]
fn saved_files_come_back_byte_for_byte() {
    for path in
        presets_in("assets/presets").into_iter().chain([in_repository("tests/fixtures/version-3.shake.json")])
    {
        let saved = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert_eq!(Preset::from_json(&saved).unwrap().to_json(), saved, "{path:?}");
    }
}

#[test]
fn files_written_by_hand_or_by_a_release_lose_nothing_in_a_save() {
    for path in presets_in("tests/cases").into_iter().chain(presets_in("tests/fixtures")) {
        let loaded = Preset::from_json(std::fs::read(&path).unwrap()).unwrap();
        assert_eq!(Preset::from_json(loaded.to_json()).unwrap(), loaded, "{path:?}");
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = every_field();
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for variant in [
        format!("\u{FEFF}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace("\n  ", "\n\u{A0}\t").into_bytes(),
        clean.replace("\n  ]", ", // a \"note\"\n  /* and, another */ ]").into_bytes(),
        clean.replace("\"noise\"", "\"Noise\"").into_bytes(),
        utf16(&format!("\u{FEFF}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes),
    ] {
        assert_ne!(variant, clean.as_bytes());
        assert_eq!(Preset::from_json(variant).unwrap(), Preset::from_json(&clean).unwrap());
    }
    for unreadable in
        [utf16(&clean, u16::to_le_bytes), b"{ \"version\": 3,\n\"description\": \"5\xB0\" }".to_vec()]
    {
        assert!(Preset::from_json(unreadable).unwrap_err().to_string().contains("save the file as UTF-8"));
    }
}

#[test]
fn faults_in_the_text_name_their_line() {
    for (json, words) in [
        ("", "line 1: the file is empty"),
        ("{ /* one\ntwo */\n  \"version\": 1 x }", "line 3, column 16: expected `,` or `}`"),
        ("{ \"version\": 1,\n \"version\": 1 }", "line 2, column 10: the field \"version\" appears twice"),
        (
            "{ \"shakes\": [\n{ \"name\": 1, \"name\": 1 }] }",
            "line 2, column 19: the field \"name\" appears twice",
        ),
        ("{ \"shakes\": [\n1e999] }", "line 2, column 5: number out of range"),
        ("{ \"version\": 1, \"zebra\": 1, \"ant\": 1 }", "unknown field \"zebra\""),
        ("{ \"version\": 1", "the file stops short"),
        (
            "{\n<<<<<<< HEAD\n\"version\": 3\n=======\n>>>>>>> main\n}",
            "line 2: these are the conflict markers",
        ),
        ("[]", "top level: found a list of 0; write an object"),
        ("{}", "version: this field is missing"),
        ("{ \"version\": 4, \"novelty\": 1 }", "version: this file is from a newer Judder"),
        (&"[".repeat(100_000), "recursion limit"),
    ] {
        let message = Preset::from_json(json).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn faults_in_the_content_name_their_field_and_the_cure() {
    let cue = |cue: Value| {
        with(
            one_layer(steady("z", 1.0)),
            json!({ "timeline": { "cues": [with(json!({ "time": 0 }), cue)] } }),
        )
    };
    let wave = |wave: Value| one_layer(json!({ "type": "oscillator", "channels": { "pitch": wave } }));
    let track = |track: Value| json!({ "timeline": { "tracks": [with(json!({ "name": "T" }), track)] } });
    let kick = json!({ "action": "kick", "direction": [0, 1], "angle": 5, "speed": 50 });
    for (fields, words) in [
        (
            wave(json!({ "amplitdue": 1, "frequency": 1 })),
            "channels.pitch: unknown field \"amplitdue\"; did you mean \"amplitude\"?",
        ),
        (
            wave(json!({ "amplitude": 1 })),
            "shakes[0].layers[0].channels.pitch.frequency: this field is missing; add it, as a number from 0 to 1000 Hz",
        ),
        (wave(json!({ "amplitude": "1", "frequency": 1 })), "pitch.amplitude: found \"1\"; write a number"),
        (
            wave(json!({ "amplitude": 1, "frequency": 1, "waveform": "saw" })),
            "waveform: \"saw\" is not known; allowed: \"sine\", \"noise\"",
        ),
        (
            one_layer(json!({ "type": "spring", "damping": 0 })),
            "layers[0].damping: found 0; write a number from 0.001 to 1",
        ),
        (one_layer(json!({ "type": "spring", "play_rate": 1 })), "layers[0]: unknown field \"play_rate\""),
        (one_layer(json!({ "type": "curves", "duration": "forever" })), "or \"endless\""),
        (one_layer(json!({ "damping": 1 })), "layers[0].type: this field is missing"),
        (
            cue(json!({ "action": "play", "shake": "a" })),
            "timeline.cues[0].shake: there is no shake named \"a\"; did you mean \"A\"?",
        ),
        (
            cue(json!({ "action": "play", "shake": "A", "source": "S" })),
            "cues[0].source: there is no source named \"S\"",
        ),
        (
            cue(json!({ "action": "play", "shake": "A", "space": { "user": { "yaww": 1 } } })),
            "cues[0].space.user: unknown field \"yaww\"",
        ),
        (
            cue(json!({ "action": "enable", "modifier": "M" })),
            "cues[0].modifier: there is no modifier named \"M\"; allowed: \"Shakes\", \"Kicks\"",
        ),
        (
            cue(json!({ "action": "trauma", "amount": 1 })),
            "cues[0]: a \"trauma\" cue needs a modifier of type \"trauma\"",
        ),
        (
            cue(with(kick.clone(), json!({ "direction": [0, 0] }))),
            "cues[0].direction: a kick needs a direction",
        ),
        (cue(with(kick.clone(), json!({ "time": -1 }))), "cues[0].time: found -1"),
        (
            cue(with(kick.clone(), json!({ "repeat": { "count": 2.5, "interval": 1 } }))),
            "repeat.count: found 2.5; write a whole number",
        ),
        (
            track(json!({ "target": "camera.pich" })),
            "tracks[0].target: a track cannot drive \"camera.pich\"; did you mean \"camera.pitch\"?",
        ),
        (track(json!({ "target": "flash" })), "\"flash\" needs a track of type \"color\""),
        (json!({ "shakes": [{ "name": "A" }, { "name": "A" }] }), "shakes[1].name: the name \"A\" is taken"),
        (
            json!({ "shakes": [{ "name": "A", "cues": [{ "time": 0, "action": "play", "shake": "A" }] }] }),
            "shakes[0].cues: a shake's own cues can only be",
        ),
        (
            json!({ "shakes": [{ "name": "A" }], "stack": [] }),
            "stack: a \"play\" cue needs a modifier of type \"shakes\"",
        ),
        (
            json!({ "stack": [{ "name": "A", "type": "kick" }, { "name": "B", "type": "kick", "exclusive": true }] }),
            "stack[1]: \"B\" is exclusive, but \"A\" already has priority 127",
        ),
    ] {
        let message = Preset::from_json(versioned(fields).to_string()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| pointers(item, format!("{at}/{index}"), all))
        }
        _ => {}
    }
    all.push(at);
}

/// Puts each value in each place under `part`. Returns how many projects were accepted, and how many refused.
fn try_everywhere(clean: &Value, part: &str, values: &[Value]) -> [usize; 2] {
    let (mut places, mut accepted, mut refused) = (Vec::new(), 0, 0);
    pointers(clean.pointer(part).unwrap(), part.to_owned(), &mut places);
    for place in &places {
        for odd in values {
            let mut changed = clean.clone();
            *changed.pointer_mut(place).unwrap() = odd.clone();
            let Ok(preset) = Preset::from_json(changed.to_string()) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            assert_eq!(Preset::from_json(preset.to_json()).unwrap(), preset, "{place}");
            let mut scenario = Scenario::new(&preset);
            assert!(
                [0.0, 0.33, 0.71]
                    .iter()
                    .all(|time| offset_at(&mut scenario, *time).0.iter().all(|value| value.is_finite())),
                "{place}"
            );
        }
    }
    [accepted, refused]
}

#[test]
fn any_value_in_any_place_is_refused_or_plays_finitely_and_saves() {
    let odd =
        [json!(0), json!(-1), json!(1e-300), json!(1e7), json!(1e30), json!(null), json!(""), json!([])];
    let counts = try_everywhere(&serde_json::from_str(&every_field()).unwrap(), "", &odd);
    assert!(counts.iter().all(|count| *count > 300));
}

/// Most defaults are 1, and a saved project leaves them out.
#[test]
fn a_recording_keeps_a_default_and_survives_a_time_before_its_start() {
    let text = std::fs::read(in_repository("tests/fixtures/version-3.shake.json")).unwrap();
    let clean: Value = serde_json::from_slice(&text).unwrap();
    for (part, value) in [("/timeline/cues", 1), ("/timeline/start", -1000)] {
        assert!(try_everywhere(&clean, part, &[json!(value)])[0] > 50);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damaged_bytes_are_refused_with_a_place_or_read(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4), cut in any::<prop::sample::Index>(), cuts: bool) {
        let mut bytes = every_field().into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = if byte < 128 { b"\"/*\\,]}\n"[usize::from(byte) % 8] } else { byte };
        }
        bytes.truncate(if cuts { cut.index(bytes.len()) } else { bytes.len() });
        match Preset::from_json(&bytes) {
            Ok(preset) => prop_assert_eq!(Preset::from_json(preset.to_json()).unwrap(), preset),
            Err(error) => prop_assert!(error.to_string().split_once(": ").is_some_and(|(place, _)| !place.is_empty())),
        }
    }
}

#[test]
fn the_frozen_fixtures_bake_and_turn_as_they_always_have() {
    let bakes = presets_in("tests/fixtures").into_iter().map(|fixture| (fixture, "bake"));
    let turns = ["every-field", "character"]
        .map(|name| (in_repository(&format!("tests/fixtures/{name}.shake.json")), "turn"));
    for (fixture, command) in bakes.chain(turns) {
        let fixture = fixture.to_str().unwrap();
        let frozen = std::fs::read_to_string(fixture.replace("shake.json", &format!("{command}.csv")))
            .expect(fixture)
            .replace("\r\n", "\n");
        let all = frozen.contains("flash").then_some("--all");
        let printed = text(&judder(&[&[command, fixture, "--fps", "10"], all.as_slice()].concat()).stdout);
        assert_eq!(printed.lines().count(), frozen.lines().count());
        for (found, wanted) in printed
            .split([',', '\n'])
            .zip(frozen.split([',', '\n']))
            .filter(|(found, wanted)| found != wanted)
        {
            within(found.parse().unwrap(), wanted.parse().unwrap(), 1e-4);
        }
    }
}

#[test]
fn a_long_recording_opens_in_little_memory_and_keeps_its_values() {
    const KEYS: u32 = 12_000;
    let keys = Vec::from_iter(
        (0..KEYS).map(|key| json!({ "time": f64::from(key) / 8.0, "value": key % 7, "interp": "linear" })),
    );
    let layer =
        json!({ "type": "curves", "duration": 2000, "blend_in": 0, "channels": { "z": { "keys": keys } } });
    let (json, mut preset) =
        (versioned(json!({ "shakes": [{ "name": "A", "layers": [layer] }] })).to_string(), None);
    let heap = allocation_counter::measure(|| preset = Preset::from_json(&json).ok());
    assert!(heap.bytes_max < 190 * u64::from(KEYS) && heap.bytes_current < 64 * i64::from(KEYS), "{heap:?}");
    let mut camera = preset.unwrap().camera();
    camera.play("A").unwrap();
    let heights =
        [0.0625, 0.125, 0.625].map(|step| camera.update(step, judder::View::default()).view.location.z);
    assert_eq!(heights, [0.5, 1.5, 3.0]);
}

#[test]
fn what_is_beyond_the_limits_is_refused_at_once() {
    let repeated =
        |cue: Value| with(json!({ "time": 0, "repeat": { "count": 10_000, "interval": 0.001 } }), cue);
    let nested = json!({
        "shakes": [{ "name": "A", "cues": [repeated(json!({ "action": "event", "name": "E" }))] }],
        "timeline": { "cues": [repeated(json!({ "action": "play", "shake": "A" }))] },
    });
    let buzz = json!({ "time": 0, "action": "vibrate", "duration": 3600, "interval": 0.001, "max_angle": 1, "speed": 50 });
    for (fields, words) in [
        (nested, "timeline.cues: these cues fire 100010000 times"),
        (json!({ "timeline": { "cues": [buzz] } }), "these cues fire 3600001 times"),
        (
            json!({ "shakes": [{ "name": "A", "layers": vec![steady("z", 1.0); 65] }] }),
            "shakes[0].layers: there are 65 layers, and the most is 64",
        ),
    ] {
        let message = Preset::from_json(versioned(fields).to_string()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let fixture = in_repository("tests/fixtures/every-field.shake.json");
    assert!(
        text(&judder(&["bake", fixture.to_str().unwrap(), "--fps", "10000", "--duration", "3600"]).stderr)
            .contains("over 5000000 rows")
    );
}

#[test]
fn an_export_in_an_unknown_format_is_kept_whole_and_stops_only_itself() {
    let future =
        json!({ "format": "hologram", "path": "a.holo", "a \"b\"": { "depth": [1, 2] }, "shake": "Gone" });
    let fields = with(one_layer(steady("z", 1.0)), json!({ "exports": [future] }));
    let saved: serde_json::Value = serde_json::from_str(&preset(fields.clone()).to_json()).unwrap();
    assert_eq!(saved["exports"][0], future);
    let folder = tempfile::tempdir().unwrap();
    let file = write(&folder, "a.shake.json", fields);
    for (command, passes) in [("check", true), ("export", false)] {
        let run = judder(&[command, &file]);
        assert!(
            run.status.success() == passes
                && text(&run.stderr)
                    .contains("exports[0].format: this Judder does not know the format \"hologram\"")
        );
    }
}

#[test]
fn a_save_of_an_older_file_keeps_every_field_that_the_migration_does_not_rename() {
    fn holds(new: &Value, old: &Value) -> bool {
        let renamed = ["version", "own_crouch", "start", "call"];
        match old {
            Value::Object(fields) if fields.contains_key("call") => new["time"] == old["time"],
            Value::Object(fields) => {
                fields.iter().all(|(key, old)| renamed.contains(&key.as_str()) || holds(&new[key], old))
            }
            Value::Array(items) => new.as_array().is_some_and(|new| {
                new.len() == items.len() && new.iter().zip(items).all(|(new, old)| holds(new, old))
            }),
            old => new == old,
        }
    }
    for path in presets_in("tests/fixtures") {
        let bytes = std::fs::read(&path).unwrap();
        let saved: Value = serde_json::from_str(&Preset::from_json(&bytes).unwrap().to_json()).unwrap();
        assert!(saved["version"] == 3 && holds(&saved, &serde_json::from_slice(&bytes).unwrap()), "{path:?}");
    }
}

#[test]
fn null_is_not_a_number() {
    let run = judder(&["check", in_repository("tests/faults/null.shake.json").to_str().unwrap()]);
    assert!(text(&run.stderr).contains("layers[0].duration: found null"), "{}", text(&run.stderr));
}
