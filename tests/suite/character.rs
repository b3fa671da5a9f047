use judder::{Channel, Character, CharacterFrame, Controls, Mode, Scenario, Stance, TurnState};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

/// A frame at each tick of `seconds`, with controls by time.
fn run(
    character: &mut Character,
    fps: f64,
    seconds: f64,
    steer: impl Fn(f64, &mut Controls),
) -> Vec<(f64, CharacterFrame)> {
    let mut controls = character.controls();
    let ticks = (1..=(seconds * fps) as u32).map(|tick| f64::from(tick) / fps);
    ticks
        .map(|time| {
            steer(time, &mut controls);
            (time, character.update(1.0 / fps, controls))
        })
        .collect()
}

fn character(fields: Value) -> Character {
    preset(json!({ "character": fields })).character()
}

fn last_yaw(frames: &[(f64, CharacterFrame)]) -> f64 {
    frames.last().unwrap().1.body_yaw
}

fn landings(frames: &[(f64, CharacterFrame)]) -> [usize; 2] {
    [0, 1].map(|side| frames.iter().filter(|frame| frame.1.feet[side].landed).count())
}

/// A preset whose aim steps at 0.2 s.
pub fn aim_step(angle: f64, character: Value) -> Value {
    let keys = json!([{ "time": 0, "value": 0, "interp": "constant" }, { "time": 0.2, "value": angle }]);
    json!({ "character": character, "timeline": { "tracks": [{ "name": "Aim", "target": "character.aim_yaw", "curve": { "keys": keys } }] } })
}

fn turn_rows(fields: Value, flags: &[&str]) -> Vec<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let output = judder(&[&["turn", &write(&folder, "a.shake.json", fields)], flags].concat());
    text(&output.stdout).lines().map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

#[test]
fn aim_steps_pick_their_clip_wait_their_time_and_land() {
    for size in [46.0, 90.0, 129.0, 131.0, 179.0, 180.0_f64] {
        for angle in [size, -size].into_iter().filter(|angle| *angle != -180.0) {
            let clip = match (angle < 0.0, size < 130.0) {
                (true, true) => TurnState::TurnLeft90,
                (false, true) => TurnState::TurnRight90,
                (true, false) => TurnState::TurnLeft180,
                (false, false) => TurnState::TurnRight180,
            };
            for fps in [15.0, 60.0, 240.0] {
                let frames = run(&mut character(json!({})), fps, 4.0, |time, controls| {
                    controls.aim_yaw = if time > 0.199 { angle } else { 0.0 }
                });
                let (time, first) = frames.iter().find(|frame| frame.1.state != TurnState::Idle).unwrap();
                let waited = time - first.clip_time / 1.2 - 0.2;
                assert_eq!(first.state, clip);
                within(waited, (size - 45.0) / 135.0 * 0.75 + 1.0 / 480.0, 1.0 / 480.0 + 1e-9);
                within(last_yaw(&frames), angle, 0.001);
                assert_eq!(
                    (frames.last().unwrap().1.state, landings(&frames).iter().sum()),
                    (TurnState::Idle, 3)
                );
            }
        }
    }
}

#[test]
fn the_built_in_clips_turn_at_the_pace_of_real_ones() {
    for (angle, percents) in [(90.0, [2, 22, 53, 82, 96, 100]), (180.0, [4, 20, 45, 71, 91, 99])] {
        let mut character = character(json!({ "network_follower": true, "turn": { "play_rate": 1 } }));
        assert!(character.turn_to(angle, 1.0, 0.0, false));
        for (frame, percent) in run(&mut character, 5.0, 1.2, |_, _| {}).iter().zip(percents) {
            within(frame.1.body_yaw / angle * 100.0, percent.into(), 1.5);
        }
    }
}

#[test]
fn some_aims_start_nothing() {
    type Steer = fn(f64, &mut Controls);
    let cases: [Steer; 5] = [
        |_, controls| controls.aim_yaw = 44.0,
        |time, controls| controls.aim_yaw = 51.0 * time,
        |_, controls| (controls.aim_yaw, controls.network_follower) = (90.0, true),
        |_, controls| (controls.aim_yaw, controls.moving) = (90.0, true),
        |_, controls| {
            (controls.aim_yaw, controls.mode, controls.first_person) = (150.0, Mode::Velocity, true)
        },
    ];
    for steer in cases {
        assert!(run(&mut character(json!({})), 60.0, 8.0, steer).iter().all(|(_, frame)| (
            frame.body_yaw,
            frame.state
        ) == (
            0.0,
            TurnState::Idle
        )));
    }
    assert!(
        last_yaw(&run(&mut character(json!({})), 60.0, 3.0, |time, controls| controls.aim_yaw = 49.0 * time))
            > 40.0
    );
}

#[test]
fn moving_ends_a_clip_and_a_playing_clip_is_only_restarted_when_overridden() {
    let mut character = character(json!({ "network_follower": true }));
    assert!(character.turn_to(90.0, 2.0, 0.1, false));
    near(run(&mut character, 10.0, 0.2, |_, _| {})[1].1.clip_time, 0.1 + 0.2 * 2.4);
    assert!(!character.turn_to(120.0, 1.0, 0.0, false) && character.turn_to(120.0, 1.0, 0.0, true));
    assert_eq!(
        run(&mut character, 60.0, 0.1, |_, controls| controls.moving = true)[0].1.state,
        TurnState::Idle
    );
    assert!(!character.turn_to(0.0, 1.0, 0.0, true));
}

#[test]
fn rotating_follows_the_mapped_rate_and_the_limit() {
    for (speed, rate) in [(60.0, 1.15), (180.0, 2.075), (400.0, 3.0), (-180.0, 2.075)] {
        let frames = run(&mut character(json!({ "mode": "aiming" })), 240.0, 3.0, |time, controls| {
            controls.aim_yaw = speed * time
        });
        let first = frames.iter().position(|frame| frame.1.state != TurnState::Idle).unwrap();
        within(frames[first].0, 50.0 / f64::abs(speed), 0.005);
        near((frames[first + 2].1.clip_time - frames[first + 1].1.clip_time) * 240.0, rate);
        assert!(
            frames
                .iter()
                .all(|(time, frame)| (speed * time - frame.body_yaw).abs() < 100.0 + f64::abs(speed) / 20.0)
        );
    }
    // With a clip that barely turns, the pull alone closes the gap: by 1/e in a twentieth of a second.
    let slow = json!({ "angle": 1, "rotation_amount": { "keys": [{ "time": 0, "value": 0.01 }] } });
    let frames = run(
        &mut character(json!({ "first_person": true, "aim_yaw": 170, "clips": { "rotate_right": slow } })),
        20.0,
        0.05,
        |_, _| {},
    );
    within(last_yaw(&frames), 70.0 * (1.0 - (-1.0_f64).exp()), 0.02);
}

#[test]
fn a_cycle_under_way_finishes_and_a_sweep_through_the_seam_never_reverses() {
    let frames =
        run(&mut character(json!({ "mode": "aiming" })), 60.0, 2.0, |_, controls| controls.aim_yaw = -55.0);
    within(last_yaw(&frames), -90.0, 0.001);
    for sign in [1.0, -1.0] {
        let wrapped = |time: f64, controls: &mut Controls| {
            controls.aim_yaw = (sign * 200.0 * time + 180.0_f64).rem_euclid(360.0) - 180.0
        };
        let frames = run(&mut character(json!({ "mode": "aiming" })), 30.0, 6.0, wrapped);
        assert!(
            frames.is_sorted_by(|a, b| sign * a.1.body_yaw <= sign * b.1.body_yaw)
                && sign * last_yaw(&frames) > 1090.0
        );
    }
}

#[test]
fn a_drift_over_8_cm_takes_one_step() {
    for (height, steps) in [(7.9, 0), (8.1, 1), (40.0, 1)] {
        let frames =
            run(&mut character(json!({})), 60.0, 3.0, |_, controls| controls.ground[0].height = height);
        assert_eq!(landings(&frames), [steps, 0]);
        within(frames.last().unwrap().1.feet[0].location.z, height, 1e-6);
    }
    assert_eq!(
        landings(
            &run(&mut character(json!({})), 60.0, 3.0, |_, controls| controls.stance = Stance::Crouching)
        ),
        [1, 1]
    );
}

#[test]
fn an_edited_lock_curve_changes_the_steps() {
    let keys: Vec<Value> =
        (0..7).map(|key| json!({ "time": f64::from(key) * 0.2, "value": 1 - key % 2 })).collect();
    let mut character = character(json!({ "clips": { "turn_right_90": { "left_lock": { "keys": keys } } } }));
    assert_eq!(landings(&run(&mut character, 60.0, 3.0, |_, controls| controls.aim_yaw = 90.0)), [3, 2]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_locked_foot_stays_put(moves in prop::collection::vec((-400.0..400.0, 0.0..45.0, 0..16_u8), 8)) {
        let frames = run(&mut character(json!({})), 240.0, 10.0, |time, controls| {
            let (aim, height, flags) = moves[(time * 0.79) as usize];
            (controls.aim_yaw, controls.ground[usize::from(flags & 1)].height, controls.moving) = (aim, height, flags == 15);
            controls.mode = if flags & 2 == 0 { Mode::Looking } else { Mode::Aiming };
            controls.stance = if flags & 4 == 0 { Stance::Standing } else { Stance::Crouching };
        });
        for side in 0..2 {
            let feet: Vec<_> = frames.iter().map(|frame| frame.1.feet[side]).collect();
            for locked in feet.split(|foot| foot.lock < 1.0).filter(|run| !run.is_empty()) {
                prop_assert!(locked.iter().all(|foot| (foot.location - locked[0].location).truncate().length() < 0.5));
            }
        }
    }
}

#[test]
fn the_command_prints_what_a_game_computes_and_an_engine_falls_short() {
    let rows = turn_rows(aim_step(-131.0, json!({})), &["--fps", "240"]);
    assert_eq!(
        rows[0].join(","),
        "time,aim_yaw,body_yaw,state,left_x,left_y,left_z,left_lock,right_x,right_y,right_z,right_lock"
    );
    let played = run(&mut character(json!({})), 240.0, 3.0, |time, controls| {
        controls.aim_yaw = if time > 0.199 { -131.0 } else { 0.0 }
    });
    for (row, (_, frame)) in rows[2..].iter().zip(&played) {
        within(row[2].parse().unwrap(), frame.body_yaw, 1e-4);
        within(row[8].parse().unwrap(), frame.feet[1].location.x, 1e-4);
    }
    assert!(rows.iter().any(|row| row[3] == "turn_left_180"));
    assert_eq!(rows.last().unwrap()[1..4], ["-131.00000", "-131.00000", "idle"]);
    let ticked: f64 =
        turn_rows(aim_step(179.0, json!({})), &["--engine-fps", "60"]).last().unwrap()[2].parse().unwrap();
    assert!((175.5..178.5).contains(&ticked), "{ticked}");
}

#[test]
fn footfalls_play_their_shake_in_any_order_of_seeking() {
    let layer = with(steady("z", 1.0), json!({ "duration": 5 }));
    let mut scenario = Scenario::new(&preset(with(
        one_layer(layer),
        aim_step(90.0, json!({ "footfall_shake": "A", "footfall_scale": 2 })),
    )));
    for (time, landed) in [(3.0, 3.0), (0.5, 0.0), (1.4, 2.0), (1.0, 1.0)] {
        near(offset_at(&mut scenario, time)[Channel::Z], 2.0 * landed);
    }
    assert!((6.5..6.7).contains(&scenario.length()));
}

#[test]
fn bad_settings_are_named_and_bad_clips_never_spin() {
    for (fields, words) in [
        (
            json!({ "turn": { "min_angle": 140 } }),
            "character.turn.angle_180: the angle for the 180 clip must be above",
        ),
        (json!({ "rotate": { "limit": 40 } }), "character.rotate.limit: the limit must be above"),
        (
            json!({ "clips": { "turn_left_90": { "angle": 0 } } }),
            "clips.turn_left_90.angle: found 0; write a number from -360 to -1°",
        ),
        (json!({ "footfall_shake": "Step" }), "character.footfall_shake: there is no shake"),
    ] {
        let message = judder::Preset::from_json(versioned(json!({ "character": fields })).to_string())
            .unwrap_err()
            .to_string();
        assert!(message.contains(words), "{message}");
    }
    for keys in [json!([]), json!([{ "time": 0, "value": -1.5 }]), json!([{ "time": 0, "value": 1e6 }])] {
        let fields = json!({ "clips": { "turn_right_90": { "rotation_amount": { "keys": keys } } } });
        assert_eq!(
            last_yaw(&run(&mut character(fields.clone()), 30.0, 3.0, |_, controls| controls.aim_yaw = 90.0)),
            0.0
        );
        let folder = tempfile::tempdir().unwrap();
        let check = judder(&["check", &write(&folder, "a.shake.json", json!({ "character": fields }))]);
        assert!(
            check.status.success()
                && text(&check.stderr).contains("character.clips.turn_right_90: this clip is not played")
        );
    }
    let frame = character(json!({})).update(f64::NAN, {
        let mut controls = Controls::default();
        controls.aim_yaw = f64::NAN;
        controls
    });
    assert!(frame.feet[0].location.is_finite());
}

#[test]
fn a_turning_character_allocates_nothing() {
    let (mut character, mut controls) = (character(json!({})), Controls::default());
    controls.aim_yaw = 170.0;
    let counted =
        allocation_counter::measure(|| (0..200).for_each(|_| _ = character.update(1.0 / 60.0, controls)));
    assert_eq!(counted.count_total, 0);
}
