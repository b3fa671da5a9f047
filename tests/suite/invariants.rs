//! The view depends on the preset and the time alone: checked over random presets.

use judder::{Action, CameraManager, Channel, Offset, Preset, Report, Scenario, TimelinePlayer, View};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const SECONDS: f64 = 3.0;

fn layer() -> impl Strategy<Value = Value> {
    let timing = (0.0..0.3, 0.05..1.2, 0.0..0.5, 0.0..0.5, prop::sample::select(vec!["min", "product"]));
    (timing, 0..4, 0.5..5.0, 0.5..25.0).prop_map(|((delay, duration, blend_in, blend_out, overlap), kind, size, speed): (_, i32, f64, f64)| {
        let wave = |waveform: &str| json!({ "waveform": waveform, "amplitude": size, "frequency": speed, "octaves": 2 });
        let keys = json!({ "keys": [{ "time": 0, "value": size }, { "time": 0.2, "value": -size }], "after": "oscillate" });
        let signal = match kind {
            0 => json!({ "type": "oscillator", "channels": { "pitch": wave("noise"), "y": wave("noise") } }),
            1 => json!({ "type": "oscillator", "channels": { "yaw": wave("sine"), "fov": wave("sine") } }),
            2 => json!({ "type": "spring", "frequency": speed, "peak": { "roll": size, "z": size } }),
            _ => json!({ "type": "curves", "channels": { "x": keys, "pitch": keys } }),
        };
        with(signal, json!({ "delay": delay, "duration": duration, "blend_in": blend_in, "blend_out": blend_out, "blend_overlap": overlap }))
    })
}

/// `kinds` below 3 are those that a shake may have of its own.
fn cue(kinds: i32, latest: f64) -> impl Strategy<Value = Value> {
    (0.0..latest, 0..kinds, 0.1..1.0, 1..4).prop_map(|(time, kind, share, count): (f64, i32, f64, i32)| {
        let shake = if share > 0.5 { "A" } else { "B" };
        let action = match kind {
            0 => json!({ "action": "kick", "direction": [share, -0.4], "angle": 20.0 * share, "speed": 90 }),
            1 => json!({ "action": "vibrate", "duration": share / 2.0, "max_angle": 3, "speed": 70 }),
            2 => json!({ "action": "trauma", "amount": share }),
            3 => json!({ "action": "stop", "shake": shake, "immediate": count == 1 }),
            4 => json!({ "action": if count == 1 { "disable" } else { "enable" }, "modifier": "Shakes" }),
            5 => json!({ "action": "play", "shake": shake, "source": "S", "space": "world" }),
            _ => json!({ "action": "play", "shake": shake, "scale": share }),
        };
        with(action, json!({ "time": time, "repeat": { "count": count, "interval": 0.05 + share / 7.0 } }))
    })
}

fn shake(name: &'static str) -> impl Strategy<Value = Value> {
    (vec(layer(), 1..4), vec(cue(3, 0.5), 0..3), any::<(bool, bool, u32)>()).prop_map(move |(layers, cues, (single, real, seed))| {
        json!({ "name": name, "seed": seed, "single_instance": single, "ignore_time_dilation": real, "layers": layers, "cues": cues })
    })
}

fn random_preset() -> impl Strategy<Value = Preset> {
    let dilation = vec(
        (
            0.0..2.0,
            prop_oneof![Just(0.0), 0.0..2.0],
            prop::sample::select(vec!["constant", "linear", "cubic"]),
        ),
        0..4,
    );
    (shake("A"), shake("B"), vec(cue(9, 2.0), 1..12), dilation).prop_map(|(a, b, cues, dilation)| {
        let mut keys: Vec<Value> = dilation.iter().map(|(time, value, interp)| json!({ "time": time, "value": value, "interp": interp })).collect();
        keys.push(json!({ "time": 2.1, "value": 1 }));
        preset(json!({
            "shakes": [a, b],
            "sources": [{ "name": "S", "location": [300, 100, 0], "travel_speed": 2000 }],
            "stack": [
                { "name": "Shakes", "type": "shakes", "alpha_in": 0.2, "alpha_out": 0.3 }, { "name": "Kicks", "type": "kick" },
                { "name": "Trauma", "type": "trauma", "shake": "B" }, { "name": "Limit", "type": "limit", "caps": { "pitch": 12 } },
            ],
            "timeline": { "tracks": [{ "name": "Slow", "target": "time_dilation", "curve": { "keys": keys } }], "cues": cues },
        }))
    })
}

fn apart(a: &Offset, b: &Offset) -> f64 {
    Channel::ALL.into_iter().map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f64::max)
}

/// The offsets at each twelfth of a second, for a game that updates by `steps` and makes each call on time.
fn play_as_a_game(
    mut camera: CameraManager,
    calls: &[(f64, Result<Action, f64>)],
    steps: &[f64],
) -> Vec<Offset> {
    let (mut steps, mut calls) = (steps.iter().cycle(), calls.iter().peekable());
    let mut reach = |camera: &mut CameraManager, time: f64| {
        while camera.time() < time - 1e-12 {
            step(camera, steps.next().unwrap().min(time - camera.time()));
        }
    };
    let samples = (1..=36).map(|twelfth| {
        let time = f64::from(twelfth) / 12.0;
        while let Some((when, call)) = calls.next_if(|call| call.0 <= time) {
            reach(&mut camera, *when);
            match call {
                Ok(action) => camera.run(action).unwrap(),
                Err(dilation) => camera.set_time_dilation(*dilation),
            }
        }
        reach(&mut camera, time);
        step(&mut camera, 0.0)
    });
    samples.collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn playing_at_any_rate_and_seeking_in_any_order_agree(preset in random_preset(), order in Just((0..=36).collect::<Vec<u32>>()).prop_shuffle()) {
        let mut seeking = Scenario::new(&preset);
        let mut sought = [Offset::default(); 37];
        order.iter().for_each(|twelfth| sought[*twelfth as usize] = offset_at(&mut seeking, f64::from(*twelfth) / 12.0));
        for fps in [24, 60, 240] {
            let mut playing = Scenario::new(&preset);
            for frame in 0..=(SECONDS as u32 * fps) {
                let offset = offset_at(&mut playing, f64::from(frame) / f64::from(fps));
                prop_assert!(frame % (fps / 12) != 0 || offset == sought[(frame / (fps / 12)) as usize], "at frame {frame} of {fps}");
            }
        }
    }

    #[test]
    fn a_game_gets_the_same_view_whatever_its_steps(preset in random_preset(), uneven in vec(0.0005..0.09, 1..9), dilations in vec((0.0..SECONDS, 0.0..2.0), 0..4)) {
        let mut calls: Vec<(f64, Result<Action, f64>)> = dilations.into_iter().map(|(time, dilation)| (time, Err(dilation))).collect();
        let mut player = TimelinePlayer::new(preset.timeline());
        player.seek_firing(SECONDS, |report| if let Report::Event(time, action) = report { calls.push((time, Ok(action.clone()))) });
        calls.sort_by(|a, b| a.0.total_cmp(&b.0));
        let reference = play_as_a_game(preset.camera(), &calls, &[1.0 / 240.0]);
        for steps in [&[1.0 / 24.0][..], &[1.0 / 60.0], &uneven] {
            for (a, b) in reference.iter().zip(play_as_a_game(preset.camera(), &calls, steps)) {
                prop_assert!(apart(a, &b) < 1e-6, "{a:?} is not {b:?}");
            }
        }
    }

    #[test]
    fn finite_effects_end_exactly_at_rest(preset in random_preset()) {
        let mut scenario = Scenario::new(&preset);
        for later in [0.0, 0.013, 1.0] {
            let time = scenario.length() + later;
            let frame = scenario.frame_at(time);
            prop_assert!(frame.view == frame.unshaken && frame.blends.is_empty());
        }
    }

    #[test]
    fn soft_stops_and_restarts_keep_the_weight_continuous(
        (delay, duration, blend_in, blend_out) in (0.0..0.2, 0.05..1.0, 0.05..0.6, 0.05..0.6),
        product: bool,
        calls in vec((0..1500_u32, any::<bool>()), 1..14),
    ) {
        let timing = json!({ "delay": delay, "duration": duration, "blend_in": blend_in, "blend_out": blend_out, "blend_overlap": if product { "product" } else { "min" } });
        let mut camera = preset(json!({ "shakes": [{ "name": "A", "single_instance": true, "layers": [with(steady("z", 1.0), timing)] }] })).camera();
        let (mut last, steepest) = (0.0, 1.0_f64 / blend_in + 1.0 / blend_out);
        for millisecond in 0..3000 {
            for (_, stops) in calls.iter().filter(|call| call.0 == millisecond) {
                if *stops { camera.stop(judder::Which::All, false) } else { camera.play("A").map(drop).unwrap() }
            }
            let weight = camera.update(0.001, View::default()).view.location.z;
            prop_assert!((weight - last).abs() <= steepest * 0.001 + 1e-9, "{last} to {weight} at {millisecond} ms");
            last = weight;
        }
        prop_assert_eq!(last, 0.0);
    }
}
