use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn key(weighted: bool) -> impl Strategy<Value = Key> {
    let shape = (prop_oneof![4 => Just(0), 2 => Just(1), 1 => Just(2)], 0..4_usize, -30.0..30.0, -30.0..30.0);
    (0..400, -5.0..5.0, shape, prop::option::of((0.0..0.6, 0.0..0.6))).prop_map(
        move |(time, value, (interp, tangent, arrive, leave), weights)| {
            let (arrive_weight, leave_weight) =
                weights.filter(|_| weighted).unwrap_or((Key::WEIGHT, Key::WEIGHT));
            let (interp, tangent) = (Interp::from_index(interp), Tangent::from_index(tangent));
            let leave = if tangent == Tangent::Smooth { arrive } else { leave };
            Key {
                time: f64::from(time) / 200.0,
                value,
                interp,
                tangent,
                arrive,
                leave,
                arrive_weight,
                leave_weight,
            }
        },
    )
}

fn curve(most: usize) -> impl Strategy<Value = Curve> {
    vec(key(true), 1..most).prop_map(Curve::new)
}

/// Never on a key, where a step makes the two sides differ.
fn times() -> impl Iterator<Item = f64> {
    (-300..2300).map(|step| f64::from(step) / 1000.0 + 0.000_31)
}

fn distance(a: &Curve, b: &Curve) -> f64 {
    times().map(|time| (a.value_at(time) - b.value_at(time)).abs()).fold(0.0, f64::max)
}

fn all(curve: &Curve) -> Vec<usize> {
    (0..curve.keys.len()).collect()
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn edits_of_chunks_match_those_of_a_plain_list(mut plain in vec(key(false), 0..400), edits in vec((0.0..1.0, 0..150_usize, 0..200_usize), 1..12)) {
        plain.sort_by(|a, b| a.time.total_cmp(&b.time));
        let mut keys = Keys::from(plain.as_slice());
        for (share, removed, added) in edits {
            let (start, before) = ((share * (plain.len() + 1) as f64) as usize, keys.clone());
            let range = start..plain.len().min(start + removed);
            let new = vec![Key::new(start.checked_sub(1).map_or(0.0, |left| plain[left].time), share); added];
            keys.edit(range.clone(), |keys| keys.clone_from(&new));
            let old = plain.clone();
            plain.splice(range, new);
            prop_assert!((0..=plain.len()).all(|index| keys.get(index) == plain.get(index)));
            prop_assert_eq!(keys.count_until(1.0), plain.partition_point(|key| key.time <= 1.0));
            prop_assert!(keys == Keys::from(plain.as_slice()));
            prop_assert_eq!(keys == before, plain == old);
        }
    }

    #[test]
    fn inserting_a_key_keeps_the_shape(old in curve(10), times in vec(-0.2..2.2, 1..4)) {
        let mut new = old.clone();
        for time in times {
            let index = new.insert_key(time);
            prop_assert!((new.keys.get(index).unwrap().time - time).abs() < 1e-4);
        }
        prop_assert!(distance(&old, &new) < 1e-7, "{}", distance(&old, &new));
    }

    #[test]
    fn simplify_keeps_its_tolerance_and_reports_its_error(keys in prop_oneof![vec(key(false), 2..120), vec(key(true), 2..40)], tolerance in 0.01..6.0, skip in 2..40_usize) {
        let old = Curve::new(keys);
        let (mut new, chosen) = (old.clone(), all(&old).into_iter().filter(|index| index % skip != 1).collect::<Vec<_>>());
        let error = new.simplify(&chosen, tolerance);
        prop_assert!(error <= tolerance && distance(&old, &new) <= error + 1e-7, "{} > {error}", distance(&old, &new));
        prop_assert!(old.keys().skip(1).step_by(skip).all(|key| new.key_at(key.time).is_some()));
    }

    #[test]
    fn the_table_gives_what_the_keys_give(curve in curve(300)) {
        for time in times().chain(curve.keys().map(|key| key.time)) {
            prop_assert!((curve.value_at(time) - curve.value_from_keys(time)).abs() < 1e-9);
        }
    }

    #[test]
    fn clamped_never_overshoots(keys in vec(key(true), 2..10)) {
        let curve = Curve::new(keys.into_iter().map(|key| Key { tangent: Tangent::Clamped, interp: Interp::Cubic, ..key }));
        for time in times() {
            let next = curve.keys.count_until(time);
            let [a, b] = [next.saturating_sub(1), next.min(curve.keys.len() - 1)].map(|index| curve.keys.get(index).unwrap().value);
            prop_assert!((a.min(b) - 1e-9..=a.max(b) + 1e-9).contains(&curve.value_at(time)));
        }
    }

    #[test]
    fn moved_keys_stay_in_order_and_are_found_again(old in curve(200), chosen in vec(any::<bool>(), 200), shift in -400..400) {
        let (mut new, shift) = (old.clone(), f64::from(shift) / 200.0);
        let indices: Vec<usize> = all(&old).into_iter().filter(|index| chosen[*index]).collect();
        let places = new.move_keys(&indices, false, |key| key.time += shift);
        prop_assert!(new.keys().is_sorted_by(|a, b| a.time <= b.time));
        let pick = |curve: &Curve, list: &[usize], wanted: bool| -> Vec<f64> {
            curve.keys().enumerate().filter(|(index, _)| list.contains(index) == wanted).map(|(_, key)| key.value).collect()
        };
        prop_assert_eq!(pick(&new, &places, true), pick(&old, &indices, true));
        prop_assert_eq!(pick(&new, &places, false), pick(&old, &indices, false));
    }

    #[test]
    fn flipping_in_time_mirrors_the_curve(keys in vec(key(true), 1..10)) {
        let keys = keys.into_iter().filter(|key| key.interp != Interp::Constant);
        let old = Curve::new(keys.map(|key| Key { value: tidy(key.value), ..key }));
        let mut new = old.clone();
        new.transform_keys(&all(&old), [-1.0, 2.0], [1.0, 0.0]);
        prop_assert!(times().all(|time| (new.value_at(2.0 - time) - old.value_at(time)).abs() < 1e-7));
    }
}

#[test]
fn simplify_turns_a_dense_sine_into_a_few_keys() {
    let mut curve = Curve::new(
        (0..=2000).map(|step| Key::new(f64::from(step) / 1000.0, (f64::from(step) / 100.0).sin())),
    );
    curve.simplify(&all(&curve), 0.01);
    assert!(curve.keys.len() < 30, "{}", curve.keys.len());
}

#[test]
fn a_thinned_outline_keeps_the_peaks() {
    let spikes = [(777, 9.0), (50_001, -7.0), (50_002, 8.0), (99_998, 5.0)];
    let value = |index: u32| {
        spikes.iter().find(|spike| spike.0 == index).map_or(f64::from(index).sin(), |spike| spike.1)
    };
    let curve = Curve::new((0..100_000).map(|index| Key::new(f64::from(index) / 10_000.0, value(index))));
    for step in [0.02, 0.002] {
        let outline = curve.outline(0.0..=10.0, step);
        assert!(outline.len() as f64 <= 2.0 * (10.0 / step + 1.0));
        assert!(outline.is_sorted_by(|a, b| a[0] <= b[0]));
        assert!(
            spikes.iter().all(|(index, value)| outline.contains(&[f64::from(*index) / 10_000.0, *value]))
        );
    }
}

#[test]
fn a_key_that_moves_far_copies_only_the_chunks_at_its_two_ends() {
    let old = Curve::new((0..10_000).map(|index| Key::new(f64::from(index) / 100.0, 0.0)));
    let mut new = old.clone();
    assert_eq!(new.move_keys(&[10], false, |key| key.time = 90.005), [9000]);
    assert_eq!(new.keys.unshared_bytes(&old.keys), 2 * 128 * size_of::<Key>());
}
