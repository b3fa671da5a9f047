//! Exact numbers for each type of layer, and for curves.

use judder::Channel::*;
use judder::{Curve, Extrapolation, Key, PostEffect, Scenario, Tangent};
use serde_json::{Value, json};

use crate::support::*;

fn scenario(layer: Value) -> Scenario {
    Scenario::new(&preset(one_layer(with(
        json!({ "duration": "endless", "blend_in": 0, "blend_out": 0 }),
        layer,
    ))))
}

fn noise(extra: Value) -> Value {
    json!({ "type": "oscillator", "channels": { "z": with(json!({ "waveform": "noise", "amplitude": 1, "frequency": 10 }), extra) } })
}

fn ramp() -> Value {
    json!({ "type": "curves", "channels": { "z": { "keys": [{ "time": 0, "value": 0, "interp": "linear" }, { "time": 10, "value": 10 }] } } })
}

fn restarted(layer: Value, at: f64) -> Scenario {
    let layer = with(json!({ "duration": 5, "blend_in": 0, "blend_out": 0 }), layer);
    let cues = [0.0, at].map(|time| json!({ "time": time, "action": "play", "shake": "A" }));
    Scenario::new(&preset(
        json!({ "shakes": [{ "name": "A", "single_instance": true, "layers": [layer] }], "timeline": { "cues": cues } }),
    ))
}

#[test]
fn noise_starts_from_zero_stays_in_range_and_has_its_stated_strength() {
    let mut scenario = scenario(noise(json!({})));
    let samples: Vec<f64> =
        (0..20_000).map(|step| offset_at(&mut scenario, f64::from(step) * 0.0137)[Z]).collect();
    assert_eq!(samples[0], 0.0);
    assert!(samples.iter().all(|value| value.abs() <= 1.0));
    within((samples.iter().map(|value| value * value).sum::<f64>() / 20_000.0).sqrt(), 0.3, 0.02);
}

#[test]
fn noise_is_the_same_in_every_release() {
    let mut scenario = scenario(noise(json!({})));
    // Halfway through a cell, noise is half the difference of two slopes: a whole number of sixteenths.
    let midpoints = [0.05, 0.15, 0.25, 0.35].map(|time| (offset_at(&mut scenario, time)[Z] * 16.0).round());
    assert_eq!(midpoints, [-9.0, 0.0, -3.0, 16.0]);
}

#[test]
fn multipliers_reach_their_own_three_channels() {
    let wave = json!({ "amplitude": 1, "frequency": 1, "phase": 0 });
    let mut scenario = scenario(
        json!({ "type": "oscillator", "location_amplitude": 2, "location_frequency": 3, "rotation_amplitude": 4, "rotation_frequency": 5,
        "channels": { "y": wave, "yaw": wave, "fov": wave } }),
    );
    let (offset, sine) =
        (offset_at(&mut scenario, 0.03), |cycles: f64| (std::f64::consts::TAU * cycles).sin());
    near(offset[Y], 2.0 * sine(0.09));
    near(offset[Yaw], 4.0 * sine(0.15));
    near(offset[Fov], sine(0.03));
}

#[test]
fn a_loop_period_repeats_without_a_seam() {
    for wave in [json!({ "frequency": 7.3, "octaves": 3 }), json!({ "waveform": "sine", "frequency": 2.2 })] {
        let mut scenario = scenario(with(noise(wave), json!({ "loop_period": 1.7 })));
        assert!(offset_at(&mut scenario, 0.31)[Z].abs() > 0.01);
        for time in [0.0, 0.31, 1.0, 1.699] {
            near(offset_at(&mut scenario, time + 3.0 * 1.7)[Z], offset_at(&mut scenario, time)[Z]);
        }
    }
}

#[test]
fn each_play_differs_and_stored_seeds_keep_the_look_when_things_move() {
    let other = with(steady("x", 0.0), json!({ "seed": 0 }));
    let build = |layers: Value, cues: Value| {
        Scenario::new(&preset(
            json!({ "shakes": [{ "name": "A", "layers": layers }], "timeline": { "cues": cues } }),
        ))
    };
    let (layer, play) = (
        with(noise(json!({})), json!({ "seed": 4 })),
        |time: f64, seed: u32| json!({ "time": time, "action": "play", "shake": "A", "seed": seed }),
    );
    let mut before = build(json!([layer]), json!([play(0.0, 0), play(2.0, 1)]));
    let mut after = build(json!([other, layer]), json!([play(9.0, 2), play(5.0, 1)]));
    assert_ne!(offset_at(&mut before, 0.43), offset_at(&mut before, 2.43));
    near(offset_at(&mut after, 5.43)[Z], offset_at(&mut before, 2.43)[Z]);
}

#[test]
fn a_springs_first_maximum_is_its_peak_at_any_damping() {
    for damping in [0.001, 0.3, 0.999, 1.0] {
        let mut scenario = scenario(
            json!({ "type": "spring", "frequency": 2, "damping": damping, "peak": { "z": 3, "y": -1.5 } }),
        );
        let samples: Vec<_> =
            (0..5000).map(|step| offset_at(&mut scenario, f64::from(step) * 1e-4)).collect();
        let highest = samples.iter().max_by(|a, b| a[Z].total_cmp(&b[Z])).unwrap();
        within(highest[Z], 3.0, 1e-5);
        within(highest[Y], -1.5, 1e-5);
        assert_eq!(samples.iter().any(|offset| offset[Z] < -1e-3), damping < 0.9);
    }
}

#[test]
fn a_restarted_spring_takes_a_blow_on_top_of_its_motion() {
    let spring = json!({ "type": "spring", "frequency": 3, "damping": 0.2, "peak": { "z": 1 } });
    let (mut once, mut twice) = (scenario(spring.clone()), restarted(spring, 0.13));
    for time in [0.13, 0.2, 0.77] {
        near(
            offset_at(&mut twice, time)[Z],
            offset_at(&mut once, time)[Z] + offset_at(&mut once, time - 0.13)[Z],
        );
    }
}

#[test]
fn a_restarted_curves_layer_cross_fades() {
    let mut scenario = restarted(ramp(), 1.0);
    near(offset_at(&mut scenario, 1.0)[Z], 1.0);
    near(offset_at(&mut scenario, 1.025)[Z], (1.025 + 0.025) / 2.0);
    near(offset_at(&mut scenario, 1.2)[Z], 0.2);
}

#[test]
fn a_segment_loops_from_its_start_or_from_a_random_place() {
    let segment = |random: bool| {
        scenario(with(
            ramp(),
            json!({ "play_rate": 2, "segment": { "start": 2, "end": 5, "random_start": random } }),
        ))
    };
    near(offset_at(&mut segment(false), 2.0)[Z], 3.0);
    let start = offset_at(&mut segment(true), 0.0)[Z];
    assert!(start > 2.0 && start < 5.0);
    near(offset_at(&mut segment(true), 1.5)[Z], start);
}

#[test]
fn a_layer_can_be_absolute_skip_scale_or_space_and_carry_blends() {
    let play = |extra: Value| {
        let cue = json!({ "time": 0, "action": "play", "shake": "A", "scale": 0.5, "space": { "user": { "yaw": 90 } } });
        let fields =
            with(one_layer(with(steady("x", 10.0), extra)), json!({ "timeline": { "cues": [cue] } }));
        Scenario::new(&preset(fields)).frame_at(1.0).clone()
    };
    near(play(json!({})).view.location.y, 5.0);
    near(play(json!({ "ignore_scale": true })).view.location.y, 10.0);
    near(play(json!({ "ignore_space": true })).view.location.x, 5.0);
    let halfway = play(json!({ "absolute": true, "blend_in": 2 })).view;
    assert_eq!((halfway.location.to_array(), halfway.fov), ([5.0, 0.0, 85.0], 90.0));
    let blends = play(json!({ "flash": 0.8, "flash_color": [1, 0, 0], "vignette": 0.4 })).blends;
    let blends: Vec<_> = blends.iter().map(|blend| (blend.effect, blend.weight)).collect();
    assert_eq!(blends, [(PostEffect::Flash([1.0, 0.0, 0.0]), 0.4), (PostEffect::Vignette, 0.2)]);
}

#[test]
fn an_end_that_rounding_puts_after_a_frame_is_still_on_it() {
    let mut scenario = scenario(with(steady("z", 1.0), json!({ "delay": 0.1, "duration": 0.2 })));
    assert_eq!((offset_at(&mut scenario, 0.1)[Z], offset_at(&mut scenario, 0.3)[Z]), (1.0, 0.0));
}

#[test]
fn degenerate_curves() {
    assert_eq!(Curve::default().value_at(3.0), 0.0);
    for mode in
        [Extrapolation::Linear, Extrapolation::Cycle, Extrapolation::CycleOffset, Extrapolation::Oscillate]
    {
        let (mut single, mut step) =
            (Curve::new([Key::new(1.0, 4.0)]), Curve::new([Key::new(1.0, 4.0), Key::new(1.0, 6.0)]));
        (single.before, single.after, step.before, step.after) = (mode, mode, mode, mode);
        assert_eq!([0.0, 1.0, 2.0].map(|time| single.value_at(time)), [4.0; 3]);
        assert_eq!([0.0, 1.0, 2.0].map(|time| step.value_at(time)), [4.0, 6.0, 6.0]);
    }
}

#[test]
fn between_two_laps_the_one_nearer_the_keys_counts() {
    let mut curve = Curve::new([Key::new(0.1, 1.0), Key::new(0.3, 2.0)]);
    (curve.before, curve.after) = (Extrapolation::Cycle, Extrapolation::Cycle);
    near(curve.value_at(0.5), 2.0);
    near(curve.value_at(-0.1), 1.0);
}

#[test]
fn full_weights_still_give_one_value_for_each_time() {
    let mut keys = [Key::new(0.0, 0.0), Key::new(1.0, 1.0)];
    keys.iter_mut()
        .for_each(|key| (key.tangent, key.arrive_weight, key.leave_weight) = (Tangent::Broken, 1.0, 1.0));
    // At parameter 0.25 the Bézier curve is at time 0.4375 and value 0.15625.
    near(Curve::new(keys).value_at(0.4375), 0.15625);
    near(Curve::new(keys).value_at(0.5), 0.5);
}
