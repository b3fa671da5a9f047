use judder::{Curve, Key, Report, Timeline, TimelinePlayer, Track, TrackKind, TrackValue};
use proptest::prelude::*;

use crate::support::*;

fn player() -> TimelinePlayer<char> {
    let mut track = Track::new("Level", TrackKind::Float);
    track.curves_mut()[0] = Curve::new([Key::new(0.0, 0.0), Key::new(1.0, 8.0)]);
    TimelinePlayer::new(Timeline::new(vec![track], vec![(1.0, 'c'), (0.0, 'a'), (0.5, 'b')], None))
}

fn note(log: &mut String, report: Report<'_, char>) {
    match report {
        Report::Value(_, TrackValue::Float(value)) => log.push_str(&value.to_string()),
        Report::Event(_, event) => log.push(*event),
        Report::Update => log.push('U'),
        _ => log.push('F'),
    }
}

fn tick(player: &mut TimelinePlayer<char>, dt: f64) -> String {
    let mut log = String::new();
    player.tick(dt, 1.0, |report| note(&mut log, report));
    log
}

#[test]
fn values_then_events_then_an_update_then_finished_once() {
    let mut player = player();
    assert_eq!(tick(&mut player, 0.5), "");
    player.play();
    assert_eq!([0.5, 0.5, 0.5].map(|dt| tick(&mut player, dt)), ["4aU", "8bcUF", ""]);
    player.reverse_from_end();
    assert_eq!([0.5, 9.0].map(|dt| tick(&mut player, dt)), ["4cU", "0baUF"]);
}

#[test]
fn a_long_tick_fires_every_lap_and_a_loop_never_finishes() {
    let mut player = player();
    player.looping = true;
    player.play_from_start();
    assert_eq!(tick(&mut player, 2.5), "4abcabcaU");
    player.play_rate = -1.0;
    assert_eq!(tick(&mut player, 2.0), "4bacbacU");
}

#[test]
fn seeking_dilation_and_swapping_a_curve() {
    let (mut player, mut log) = (player(), String::new());
    player.seek(0.25);
    player.seek_firing(1.0, |report| note(&mut log, report));
    assert_eq!(log, "8bcU");
    player.play_from_start();
    player.tick(1.0, 0.25, |_| {});
    player.ignore_time_dilation = true;
    player.tick(0.25, 0.0, |_| {});
    assert_eq!(player.position(), 0.5);
    player.timeline.track_mut("Level").unwrap().curves_mut()[0] = Curve::new([Key::new(2.0, 3.0)]);
    assert_eq!((tick(&mut player, 0.0).as_str(), player.timeline.length()), ("3U", 2.0));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Sixty-fourths are exact, and land on events and ends as often as they miss them.
    #[test]
    fn each_event_fires_once_for_each_crossing(times in prop::collection::btree_set(0..=64_i32, 1..8), steps in prop::collection::vec(0..200_i32, 1..30), reversed: bool) {
        let mut player = TimelinePlayer::new(Timeline::new(Vec::new(), times.iter().map(|time| (f64::from(*time) / 64.0, *time)).collect(), Some(1.0)));
        player.looping = true;
        if reversed { player.reverse_from_end() } else { player.play_from_start() }
        let mut fired = Vec::new();
        for step in &steps {
            player.tick(f64::from(*step) / 64.0, 1.0, |report| if let Report::Event(_, time) = report { fired.push(*time) });
        }
        let total: i32 = steps.iter().sum();
        let mut lap: Vec<(i32, i32)> = times.iter().map(|time| (if reversed { 64 - time } else { *time }, *time)).collect();
        lap.sort_unstable();
        let crossings = (0..=total / 64).flat_map(|laps| lap.iter().filter(move |(along, _)| laps * 64 + along < total + i32::from(*along == 64)));
        prop_assert_eq!(fired, crossings.map(|crossing| crossing.1).collect::<Vec<_>>());
    }
}
