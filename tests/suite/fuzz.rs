//! Damaged files, from a seeded mutator. `JUDDER_FUZZ_SECONDS` runs each reader for that long instead of a moment.

use std::time::{Duration, Instant};

use judder::{Preset, Scenario};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;

use crate::exports::all_channels;
use crate::footwork::legs_bvh;
use crate::foreign::assets::{VERSIONS, dumps, uasset};
use crate::foreign::godot::scene;
use crate::foreign::scenes::text_fbx;
use crate::foreign::tables::gcsv;
use crate::imports::{Desk, bvh};
use crate::support::*;

const NUMBERS: [&str; 16] = [
    "0",
    "-0",
    "1",
    "-1",
    "2",
    "7",
    "255",
    "0.001",
    "1e-320",
    "3599",
    "1e7",
    "-1e30",
    "1e308",
    "4294967295",
    "NaN",
    "Infinity",
];
const SIGNS: [&str; 20] = [
    "(", ")", "[", "]", "{", "}", ",", ";", ":", "=", "\"", "\n", "\t", " ", "#", "-", "&a *a", "é", "null",
    "%",
];

fn mutate(bytes: &mut Vec<u8>, random: &mut TestRng) {
    let at = random.random_range(0..=bytes.len());
    let longest = [4, 40, 400][random.random_range(0..3)];
    let end = (at + random.random_range(0..longest)).min(bytes.len());
    let is_digit = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
    let is_binary = bytes.contains(&0);
    let (range, new) = match random.random_range(0..10) {
        // A binary file keeps its length, or nothing after the change would be read.
        1.. if is_binary && at < bytes.len() => {
            (at..at + 1, vec![[0, 1, 2, 0x7F, 0x80, 0xFF, random.random()][random.random_range(0..7)]])
        }
        0 => (at..end, Vec::new()),
        1 => (at..at, bytes[at..end].to_vec()),
        2 => (at..at, SIGNS[random.random_range(0..SIGNS.len())].into()),
        3 => (at..end, (at..end).map(|_| random.random::<u8>()).collect()),
        4 => {
            let from = random.random_range(0..=bytes.len() - (end - at));
            (at..end, bytes[from..from + end - at].to_vec())
        }
        // Mostly whole numbers, which leave the file well formed and so reach what lies behind the parser.
        _ => {
            let start = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
            let start = start - bytes[..start].iter().rev().take_while(|byte| is_digit(byte)).count();
            (
                start..start + bytes[start..].iter().take_while(|byte| is_digit(byte)).count(),
                NUMBERS[random.random_range(0..NUMBERS.len())].into(),
            )
        }
    };
    bytes.splice(range, new);
}

/// Whatever is accepted must save, open again and play finitely. The slowest case is printed.
pub fn fuzz(seeds: &[(&str, Vec<u8>)], read: impl Fn(&[u8], &str, bool) -> Result<Preset, String>) {
    let seconds = std::env::var("JUDDER_FUZZ_SECONDS")
        .ok()
        .map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let (mut random, started, mut counts) =
        (TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]), Instant::now(), [0_u64; 2]);
    let mut slowest = Duration::ZERO;
    while seconds.map_or(counts[0] + counts[1] < 150, |seconds| started.elapsed() < seconds) {
        let (name, mut bytes) = seeds[random.random_range(0..seeds.len())].clone();
        (0..random.random_range(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
        let (cleans_up, begun) = (random.random_bool(0.3), Instant::now());
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let Ok(preset) = read(&bytes, name, cleans_up) else { return false };
            assert_eq!(Preset::from_json(preset.to_json()).unwrap(), preset);
            let (mut scenario, mut character) = (Scenario::new(&preset), preset.character());
            assert!(
                [0.0, 0.3, 2.1]
                    .iter()
                    .all(|time| offset_at(&mut scenario, *time).0.iter().all(|value| value.is_finite())),
                "it plays as no number: {}",
                preset.to_json()
            );
            assert!(character.update(0.5, character.controls()).feet[0].location.is_finite());
            true
        }));
        counts[usize::from(outcome.unwrap_or_else(|_| panic!("on this {name}:\n{}", text(&bytes))))] += 1;
        slowest = slowest.max(begun.elapsed());
    }
    println!("{}: {} refused, {} read, the slowest in {slowest:.1?}", seeds[0].0, counts[0], counts[1]);
    assert!(counts[0] > 5 && counts[1] > 5, "{counts:?}");
}

fn file(path: &'static str) -> (&'static str, Vec<u8>) {
    (path, std::fs::read(in_repository(path)).unwrap())
}

fn exported(format: &str, name: &'static str) -> (&'static str, Vec<u8>) {
    let desk = Desk::new();
    (name, std::fs::read(desk.export(all_channels(), format, name, &["--fps", "4"]).0).unwrap())
}

#[test]
fn presets() {
    let seeds = [
        "tests/fixtures/every-field.shake.json",
        "tests/fixtures/version-2.shake.json",
        "tests/fixtures/version-3.shake.json",
        "tests/fixtures/scene.shake.json",
        "tests/fixtures/character.shake.json",
        "tests/fixtures/set.shake.json",
        "tests/fixtures/shaping.shake.json",
        "tests/fixtures/playing.shake.json",
        "assets/presets/Firefight.shake.json",
        "assets/presets/Look around.shake.json",
    ];
    fuzz(&seeds.map(file), |bytes, _, _| Preset::from_json(bytes).map_err(|error| error.to_string()));
}

/// Each damaged project that still reads is merged with the one before it, and with an unrelated one.
#[test]
fn merges() {
    let seeds = [
        "tests/fixtures/set.shake.json",
        "tests/fixtures/shaping.shake.json",
        "tests/fixtures/version-3.shake.json",
    ]
    .map(file);
    let bases = seeds.each_ref().map(|seed| Preset::from_json(&seed.1).unwrap());
    let earlier = std::cell::RefCell::new(bases.clone());
    fuzz(&seeds, |bytes, name, is_unrelated| {
        let (place, theirs) = (
            seeds.iter().position(|seed| seed.0 == name).unwrap(),
            Preset::from_json(bytes).map_err(|error| error.to_string())?,
        );
        let (base, ours) = (&bases[place], earlier.borrow()[(place + usize::from(is_unrelated)) % 3].clone());
        assert_eq!(judder::internals::merge([base, base, &theirs]), (theirs.clone(), 0));
        let merged = judder::internals::merge([base, &ours, &theirs]).0;
        earlier.borrow_mut()[place] = theirs;
        Ok(merged)
    });
}

#[test]
fn unreal_dumps() {
    let seeds = [
        "tests/samples/unreal-legacy.json",
        "tests/samples/unreal-perlin.json",
        "tests/samples/unreal-curve-vector.json",
    ]
    .map(file);
    let table = json!([{ "Name": "Pitch", "0": 0, "0.5": 2 }, { "Name": "RotationAmount", "0": 3, "1": 3 }]);
    fuzz(&[&seeds[..], &[("a.json", table.to_string().into_bytes())]].concat(), judder::internals::import);
}

#[test]
fn unreal_text() {
    fuzz(
        &["tests/samples/unreal-clipboard-curve.txt", "tests/samples/unreal-clipboard-rotation.txt"]
            .map(file),
        judder::internals::import,
    );
}

#[test]
fn unity_assets() {
    let noise = "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  m_Name: N\n  m_Position:\n  - X:\n      Frequency: 2\n      Amplitude: .5\n      Constant: 1\n";
    fuzz(&[exported("unity", "a.anim"), ("a.asset", noise.into())], judder::internals::import);
}

#[test]
fn tables() {
    let texts = [
        "Take\nframe;loc_x (mm);rot_z;fov\n0;0,5;0;60\n1;2;0,1;61\n2;1;0;60\n",
        "0,1,2,3\n1,2,3,4\n",
        "time,x,y,z,pitch,yaw,roll,fov\n0,0,0,0,0,0,0,0\n1,2,3,4,5,6,7,8\n",
    ];
    let made = [exported("chan", "a.chan"), exported("csv", "a.csv"), exported("turn", "a.csv")];
    fuzz(&[texts.map(|text| ("a.csv", text.into())), made].concat(), judder::internals::import);
}

#[test]
fn logs_and_keyframes() {
    let texts = [
        "time,seconds_elapsed,z,y,x\n1,0,0,0,1\n2,0.001,0,1,2\n3,0.002,1,0,1\n4,0.01,0,0,1\n",
        "time,wx,wy,wz (deg/s)\n14:03:07:250,1,2,3\n14:03:07:270,1,0,3\n",
        "frame,timestamp_ms,org_pitch,org_yaw,org_roll\n0,0,90,0,1\n1,40,91,1,0\n",
        "Adobe After Effects 8.0\n\tUnits Per Second\t30\nTransform\tPosition\n\t0\t9\t5\t0\n\t3\t7\t4\t0\nTransform\tScale\n\t0\t100\n\t2\t90\n",
        "---,0,0.5,1\nRemainingTurnYaw,90,40,0\nTurnYawWeight,1,1,0\n",
    ];
    fuzz(&texts.map(|text| ("a.txt", text.into())), judder::internals::import);
}

#[test]
fn gltf() {
    let (name, plain) = exported("gltf", "a.gltf");
    let skinned = text(&plain)
        .replace("\"camera\": 0", "\"translation\": [0, 1, 0]")
        .replace("\"scene\": 0", "\"skins\": [{}]");
    let stepped = text(&plain).replace("LINEAR", "STEP");
    fuzz(
        &[exported("gltf", "a.glb"), (name, plain), (name, skinned.into()), (name, stepped.into())],
        judder::internals::import,
    );
}

#[test]
fn motion_capture() {
    fuzz(&[("a.bvh", bvh(10.0).into())], judder::internals::import);
}

#[test]
fn posed_turns() {
    let still = legs_bvh(1.0, |time| [90.0 * time, 0.0, 20.0 * time, -40.0 * time, 0.0]);
    fuzz(&[("a.bvh", still.into()), exported("turn-gltf", "a.gltf")], judder::internals::import);
}

#[test]
fn unreal_assets() {
    let seeds: Vec<(&str, Vec<u8>)> = dumps()
        .iter()
        .flat_map(|dump| VERSIONS.map(|version| ("a.uasset", uasset(dump, version, 0))))
        .collect();
    fuzz(&seeds, judder::internals::import);
}

#[test]
fn godot_scenes() {
    fuzz(&[("a.tscn", scene().into()), exported("godot", "a.tres")], judder::internals::import);
}

#[test]
fn fbx_and_gyro_logs() {
    fuzz(
        &[("a.fbx", text_fbx().into()), ("a.gcsv", gcsv("YxZ", 0).as_bytes()[..600].to_vec())],
        judder::internals::import,
    );
}

#[test]
fn banks() {
    fuzz(&["tests/fixtures/bank-1.judder", "tests/fixtures/bank-2.judder"].map(file), |bytes, _, _| {
        let mut camera =
            judder::CameraManager::from_bank(&crate::players::bank::with_checksum(bytes.to_vec()))
                .map_err(|error| error.to_string())?;
        camera
            .shake_names()
            .map(str::to_owned)
            .collect::<Vec<_>>()
            .iter()
            .for_each(|name| _ = camera.play(name.as_str()));
        [0.1, 3.0].into_iter().for_each(|dt| _ = step(&mut camera, dt));
        Ok(preset(json!({})))
    });
}
