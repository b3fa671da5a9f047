//! Random play, linked in the middle, must replay as it was shown.

use std::net::TcpListener;

use judder::{Scenario, internals};
use tungstenite::Message;

use super::*;
use crate::players::conformance::{ENGINES, SANITIZED};
use crate::players::random::{Dice, play_frames};
use crate::players::script::Script;
use crate::players::session::{Expected, Session, Suite, World};

const FRAMES_BEFORE: usize = 50;
const FRAMES_AFTER: usize = 70;

/// Against the frames of the Rust runtime, through a saved file, from the start and from a later snapshot.
fn check(label: &str, preset: &Preset, bytes: &[u8], shown: &[Expected]) -> f64 {
    let mut largest = 0.0_f64;
    for seconds in [1000.0, 0.5] {
        let (kept, reported) = internals::replay(&[(Some(preset), bytes)], seconds)
            .unwrap_or_else(|problem| panic!("{label}: {problem}"));
        let mut scenario = Scenario::new(&Preset::from_json(kept.to_json()).unwrap());
        let zero = ((shown.last().unwrap().time - scenario.length()) * 240.0).round() / 240.0;
        // Backwards, so that every frame is a seek. Of several frames at one time, the last counts.
        // The first 0.05 s may still fade from the bank before.
        for frames in
            shown.chunk_by(|a, b| b.time - a.time < 1e-9).rev().filter(|frames| frames[0].time > zero + 0.055)
        {
            let (expected, frame) =
                (frames.last().unwrap(), scenario.frame_at(((frames[0].time - zero) * 1e9).round() / 1e9));
            let [a, b] = [frame, &expected.frame]
                .map(|frame| [frame.view.offset_from(&frame.unshaken), frame.weapon()]);
            for (part, channel) in
                [0, 1].into_iter().flat_map(|part| Channel::ALL.map(|channel| (part, channel)))
            {
                largest = largest.max((a[part][channel] - b[part][channel]).abs());
                assert!(
                    largest < 1e-3,
                    "{label}, the last {seconds} s: {} differs by {largest} in {channel:?}",
                    expected.label
                );
            }
        }
        assert!(reported < 1e-3, "{label}: {reported}");
    }
    largest
}

/// `link` is called in the middle.
fn random_play(
    suite: &mut Suite,
    seed: u64,
    link: impl FnOnce(&mut Session, &Preset),
) -> (Preset, CameraManager) {
    let dice = &mut Dice(seed);
    let (world, preset) = (dice.pick(&World::all()), dice.preset());
    let mut session = Session::new(suite, format!("case {seed}"), world, &preset);
    play_frames(dice, &mut session, FRAMES_BEFORE, |_, _| {});
    link(&mut session, &preset);
    play_frames(dice, &mut session, FRAMES_AFTER, |_, _| {});
    session.update(0.01, [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 90.0, 0.0]);
    (preset, session.camera)
}

fn cases() -> std::ops::Range<u64> {
    0..std::env::var("JUDDER_PLAYER_CASES").map_or(100, |count| count.parse().unwrap())
}

/// What a Rust game sends to the editor.
fn sent(suite: &mut Suite, seed: u64) -> (Preset, Vec<u8>) {
    let (listener, mut ends) = (TcpListener::bind("127.0.0.1:0").unwrap(), None);
    let (preset, mut camera) = random_play(suite, seed, |session, preset| {
        let mut link = Link::to(&format!("ws://{}", listener.local_addr().unwrap()), "Test", preset);
        let mut editor = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        editor.send(Message::binary(order(0, 1.0, &internals::bank(preset).unwrap()))).unwrap();
        while !link.is_connected() {
            assert_eq!(link.problem(), None);
            link.poll(&mut session.camera);
            std::thread::yield_now();
        }
        ends = Some((link, editor));
    });
    let (mut link, mut editor) = ends.unwrap();
    link.poll(&mut camera);
    drop(link);
    let bytes: Vec<u8> = std::iter::from_fn(|| editor.read().ok()).flat_map(Message::into_data).collect();
    (preset, bytes)
}

#[test]
fn a_rust_games_random_play_replays_as_it_was_shown() {
    for seed in cases() {
        let mut suite = Suite::default();
        let (preset, bytes) = sent(&mut suite, seed);
        check("Rust", &preset, &bytes, &suite.expected[FRAMES_BEFORE..]);
    }
}

#[test]
fn fuzzed_messages_are_refused_or_give_a_sound_replay() {
    let (names, games) = (["0", "1", "2"], [0, 1, 2].map(|seed| sent(&mut Suite::default(), seed)));
    let seeds: Vec<(&str, Vec<u8>)> =
        names.into_iter().zip(games.iter().map(|game| game.1.clone())).collect();
    crate::fuzz::fuzz(&seeds, |bytes, name, _| {
        let preset = &games[name.parse::<usize>().unwrap()].0;
        Ok(internals::replay(&[(Some(preset), bytes)], 10.0)?.0)
    });
}

#[test]
#[ignore = "needs Godot, Mono, g++ and Node.js; .ci/run installs them"]
fn other_programs_send_what_replays_their_random_play() {
    let mut suite = Suite::default();
    let link = |session: &mut Session, preset: &Preset| {
        session.suite.script.numbers("link_open", &[]);
        session.suite.script.call("link_receive", &[order(0, 1.0, &internals::bank(preset).unwrap())], &[]);
        session.camera.load(&internals::bank(preset).unwrap()).unwrap();
    };
    let presets =
        cases().map(|seed| (random_play(&mut suite, seed, link).0, suite.script.numbers("link_take", &[])).0);
    let (presets, count): (Vec<Preset>, usize) = (presets.collect(), FRAMES_BEFORE + FRAMES_AFTER + 1);
    for engine in ENGINES {
        let reports = suite.script.run(engine, SANITIZED).unwrap();
        let each = presets.iter().zip(reports.chunks(count + 1)).zip(suite.expected.chunks(count));
        let largest = each.map(|((preset, reports), shown)| {
            check(engine, preset, &reports[count].bytes, &shown[FRAMES_BEFORE..])
        });
        println!("{engine}: replays within {:.1e}", largest.fold(0.0, f64::max));
    }
}

/// Ten frames a second, with the height that the game says it showed.
fn played(seconds: u32, height: f64) -> Vec<u8> {
    let mut script = Script::default();
    [("bank", &[1.0][..]), ("ready", &[])].iter().for_each(|(name, numbers)| script.numbers(name, numbers));
    script.call("play", &["A"], &[1.0, 1.0]);
    for frame in 1..=seconds * 10 {
        script.numbers(
            "frame",
            &[f64::from(frame) / 10.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 90.0, 0.0, 0.0, height],
        );
    }
    script.0
}

#[test]
fn the_reported_difference_is_measured_and_a_recording_drops_its_oldest_part() {
    let preset = preset(holding(2.0));
    near(internals::replay(&[(Some(&preset), &played(3, 2.5))], 60.0).unwrap().1, 0.5);
    let (kept, difference) = internals::replay(&[(Some(&preset), &played(4000, 2.0))], 1e6).unwrap();
    assert!((3500.0..=3600.0).contains(&Scenario::new(&kept).length()) && difference < 1e-9);
}

#[test]
fn calls_with_any_numbers_cause_no_panic_and_give_a_preset_that_opens() {
    const NAMES: &str = "play playing voice trauma trauma_pace kicks held duck input fade cooldown frame frame frame time stop kick vibrate \
        add_trauma hit_stop set_input set_source remove_source set_time_dilation settings set_seed set_play_input set_modifier_value";
    let names: Vec<&str> = NAMES.split_whitespace().collect();
    for seed in 0..300 {
        let (dice, mut script) = (&mut Dice(seed), Script::default());
        let preset = dice.preset();
        script.numbers("bank", &[1.0]);
        for index in 0..60 {
            let numbers = [
                0.0,
                1.0,
                1.0,
                0.5,
                -1.0,
                16.0,
                1e-300,
                1e300,
                -1e300,
                f64::INFINITY,
                f64::NEG_INFINITY,
                f64::NAN,
            ];
            let (name, mut numbers) =
                (dice.pick(&names), Vec::from_iter((0..dice.pick(&[1, 9, 40])).map(|_| dice.pick(&numbers))));
            if matches!(name, "frame" | "time") {
                numbers[0] = f64::from(index) / 20.0;
            }
            script.call(
                if index == 30 { "ready" } else { name },
                &[dice.pick(&["A", "speed", "Low", "Lean", ""]), dice.pick(&["", "", "z", "Mid"])],
                &numbers,
            );
        }
        match internals::replay(&[(Some(&preset), &script.0)], 60.0) {
            Ok((kept, _)) => _ = Scenario::new(&Preset::from_json(kept.to_json()).unwrap()).frame_at(1.0),
            Err(problem) => assert!(
                problem.contains("has not run") || problem.contains("these cues fire"),
                "{seed}: {problem}"
            ),
        }
    }
}
