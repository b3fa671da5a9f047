use judder::internals::bank;
use judder::{CameraManager, Play, Preset, View};
use serde_json::json;

use super::conformance::{ENGINES, SANITIZED};
use super::random::Dice;
use super::script::Script;
use crate::support::{in_repository, judder, one_layer, preset, presets_in, steady, text, with, write};

const VIEW: [f64; 10] = [0.3, 1.0, 2.0, 3.0, 0.0, 0.0, 0.0, 1.0, 90.0, 0.0];

pub fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().max(16), 0);
    let words = bytes[16..].as_chunks().0.iter().map(|word| u32::from_le_bytes(*word));
    let sum = words.fold(bytes[8].into(), |sum: u32, word| (sum ^ word).wrapping_mul(16_777_619));
    bytes[12..16].copy_from_slice(&sum.to_le_bytes());
    bytes
}

fn every_field() -> Vec<u8> {
    std::fs::read(in_repository("tests/fixtures/bank-1.judder")).unwrap()
}

#[test]
fn a_bank_of_version_1_is_laid_out_as_the_released_players_read_it() {
    let preset =
        Preset::from_json(std::fs::read(in_repository("tests/fixtures/version-2.shake.json")).unwrap())
            .unwrap();
    assert!(bank(&preset).unwrap() == every_field(), "a change of layout needs a new version");
}

#[test]
fn a_bank_of_version_2_is_laid_out_as_the_released_players_read_it() {
    let [project, frozen] = ["shaping.shake.json", "bank-2.judder"]
        .map(|name| std::fs::read(in_repository("tests/fixtures").join(name)).unwrap());
    assert_eq!(frozen[8], 2);
    assert!(
        bank(&Preset::from_json(project).unwrap()).unwrap() == frozen,
        "a change of layout needs a new section"
    );
}

#[test]
fn a_remembered_bank_is_rewritten_and_replaces_only_a_bank() {
    let folder = tempfile::tempdir().unwrap();
    let (out, exports) = (
        folder.path().join("game.judder"),
        json!({ "exports": [{ "format": "bank", "path": "game.judder" }] }),
    );
    for height in [1.0, 2.0] {
        let fields = with(one_layer(steady("z", height)), exports.clone());
        let run = judder(&["export", &write(&folder, "a.shake.json", fields.clone())]);
        assert!(text(&run.stdout).contains("1 shake, 0 inputs and 0 groups"), "{}", text(&run.stderr));
        assert_eq!(std::fs::read(&out).unwrap(), bank(&preset(fields)).unwrap());
    }
    std::fs::write(&out, "someone's notes").unwrap();
    assert!(!judder(&["export", folder.path().join("a.shake.json").to_str().unwrap()]).status.success());
    assert_eq!(std::fs::read_to_string(&out).unwrap(), "someone's notes");
}

#[test]
fn a_bank_refuses_one_shake_alone_and_too_many_firings() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) =
        (write(&folder, "a.shake.json", one_layer(steady("z", 1.0))), folder.path().join("a.judder"));
    let run = judder(&["export", &file, "--to", "bank", "--shake", "A", "-o", out.to_str().unwrap()]);
    assert!(text(&run.stderr).contains("holds every shake") && !out.exists());
    let cue =
        json!({ "time": 0, "action": "event", "name": "a", "repeat": { "count": 10_000, "interval": 0.1 } });
    let shakes: Vec<_> =
        (0..101).map(|index| json!({ "name": index.to_string(), "layers": [], "cues": [cue] })).collect();
    assert!(bank(&preset(json!({ "shakes": shakes }))).unwrap_err().contains("1010000 times"));
}

#[test]
#[ignore = "needs Godot, Mono, g++ and Node.js; .ci/run installs them"]
fn other_programs_refuse_a_damaged_or_newer_bank_and_keep_still() {
    let (good, dice, mut script) = (every_field(), &mut Dice(3), Script::default());
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let mut cases = vec![
        (Vec::new(), "not a Judder bank"),
        (b"{ \"version\": 2, \"shakes\": [] }".to_vec(), "not a Judder bank"),
        (changed(8, 3), "newer Judder"),
        (changed(11, 255), "newer Judder"),
        (changed(8, 0), "damaged"),
        ([&good[..], b"\n"].concat(), "damaged"),
        (String::from_utf8_lossy(&good).as_bytes().to_vec(), "damaged"),
    ];
    cases.extend(
        (16..good.len()).step_by(29).map(|length| (with_checksum(good[..length].to_vec()), "damaged")),
    );
    cases.extend(
        (0..100).map(|_| 12 + dice.below(good.len() - 12)).map(|at| (changed(at, !good[at]), "damaged")),
    );
    for (bytes, _) in &cases {
        script.call("new", &["unreal"], &[]);
        script.call("load", &[bytes], &[]);
        script.play("Bob");
        script.numbers("update", &VIEW);
        script.numbers("report", &[]);
    }
    // A bad reload leaves the old bank playing.
    script.call("load", &[&good], &[]);
    script.play("Bob");
    script.call("load", &[&cases[2].0], &[]);
    script.numbers("update", &VIEW);
    script.numbers("report", &[]);
    for engine in ENGINES {
        let reports = script.run(engine, SANITIZED).unwrap();
        for (report, (_, cause)) in reports.iter().zip(&cases) {
            assert_eq!(report.numbers[..8], VIEW[1..9], "{engine}");
            assert!(
                report.lines[0].contains(cause) && report.lines[1].contains("no bank"),
                "{engine}: {:?}",
                report.lines
            );
        }
        assert_ne!(reports[cases.len()].numbers[..8], VIEW[1..9], "{engine}");
    }
}

#[test]
#[ignore = "needs Godot, Mono, g++ and Node.js; .ci/run installs them"]
fn other_programs_survive_wrong_numbers_under_a_right_checksum() {
    let odd = [
        0.0,
        -1.0,
        1.0,
        2.0,
        7.0,
        0.5,
        -1e300,
        1e300,
        1e-300,
        4e9,
        1e17,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::NAN,
    ];
    let (dice, mut script) = (&mut Dice(5), Script::default());
    for _ in 0..60 {
        let good = bank(&dice.preset()).unwrap();
        script.call("new", &["y-up"], &[]);
        for _ in 0..12 {
            let mut bytes = good.clone();
            for _ in 0..1 + dice.below(3) {
                let at = 16 + 8 * dice.below(bytes.len() / 8 - 2);
                bytes[at..at + 8].copy_from_slice(&dice.pick(&odd).to_le_bytes());
            }
            script.call("load", &[with_checksum(bytes)], &[]);
            ["A", "Größe 爆発", "Nerves"].into_iter().for_each(|shake| script.play(shake));
            script.call("set_input", &["speed"], &[dice.between(0.0, 10.0)]);
            script.numbers("add_trauma", &[0.5]);
            script.numbers("update", &[&VIEW[..], &[2.0]].concat());
            script.numbers("report", &[]);
        }
    }
    for engine in ENGINES {
        let reports = script.run(engine, SANITIZED).unwrap();
        let refused =
            reports.iter().filter(|report| report.lines.iter().any(|line| line.contains("damaged"))).count();
        assert!((100..620).contains(&refused), "{engine} refused {refused} of {}", reports.len());
    }
}

#[test]
fn every_valid_project_gives_a_bank_that_plays_as_the_project_does() {
    let read = |path: std::path::PathBuf| Preset::from_json(std::fs::read(path).unwrap()).unwrap();
    let files = ["assets/presets", "tests/cases", "tests/fixtures"]
        .into_iter()
        .flat_map(presets_in)
        .chain([in_repository("tests/faults/large-seed.shake.json")]);
    for preset in files.map(read).chain((0..40).map(|seed| Dice(seed).preset())) {
        let mut cameras = [preset.camera(), CameraManager::from_bank(&bank(&preset).unwrap()).unwrap()];
        for shake in preset.shakes() {
            let [a, b] = cameras.each_mut().map(|camera| {
                (
                    camera.play(Play::new(&shake.name).seed(7)).is_ok(),
                    camera.update(0.07, View::default()).clone(),
                )
            });
            assert_eq!((a.0, a.1.blends.len()), (b.0, b.1.blends.len()), "{}", shake.name);
            assert!(a.1.view.offset_from(&b.1.view).0.iter().all(|part| part.abs() < 1e-9), "{}", shake.name);
        }
    }
}

#[test]
fn a_bank_grows_by_sections_and_an_unknown_one_is_skipped() {
    let fields = one_layer(steady("z", 1.0));
    let [plain, with_section] = [fields.clone(), with(fields, json!({ "limit_flashes": false }))]
        .map(|fields| bank(&preset(fields)).unwrap());
    assert!((plain[8], with_section[8]) == (1, 2) && with_section[16..].starts_with(&plain[16..]));
    let mut camera = CameraManager::from_bank(&with_unknown_section(&with_section)).unwrap();
    camera.play("A").unwrap();
    assert_eq!(camera.update(0.1, View::default()).view.location.z, 1.0);
}

pub fn with_unknown_section(bank: &[u8]) -> Vec<u8> {
    let mut bytes =
        [bank, &3_f64.to_le_bytes(), b"new\0\0\0\0\0", &8_f64.to_le_bytes(), &f64::NAN.to_le_bytes()]
            .concat();
    bytes[8] = 2;
    with_checksum(bytes)
}
