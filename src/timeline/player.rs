use super::{Timeline, Track, TrackValue};

/// A tick reports the events of at most this many laps, so that a huge step cannot hang a game.
const MAX_LAPS: f64 = 100_000.0;

/// What a [`TimelinePlayer`] tells its owner, in the order that it does so.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum Report<'a, E> {
    /// A track's value at the new position. Muted tracks are left out.
    Value(&'a Track, TrackValue),
    /// An event that was crossed, and its time.
    Event(f64, &'a E),
    /// Every value and event has been reported.
    Update,
    /// The player reached an end and stopped. Never while looping.
    Finished,
}

/// Plays a [`Timeline`] forward or backward, and reports each event once for each crossing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TimelinePlayer<E> {
    /// What is played.
    pub timeline: Timeline<E>,
    /// Seconds of timeline to a second of play. It may be negative.
    pub play_rate: f64,
    /// Wrap at the ends instead of finishing.
    pub looping: bool,
    /// Keep to real time through slow motion.
    pub ignore_time_dilation: bool,
    position: f64,
    /// 1 forward, -1 in reverse, 0 stopped.
    direction: f64,
}

impl<E> TimelinePlayer<E> {
    /// Stopped at the start.
    pub fn new(timeline: Timeline<E>) -> Self {
        Self {
            timeline,
            play_rate: 1.0,
            looping: false,
            ignore_time_dilation: false,
            position: 0.0,
            direction: 0.0,
        }
    }

    /// In seconds.
    pub fn position(&self) -> f64 {
        self.position
    }

    /// Whether ticks move it, in either direction.
    pub fn is_playing(&self) -> bool {
        self.direction != 0.0
    }

    /// Plays forward from where it is.
    pub fn play(&mut self) {
        self.direction = 1.0;
    }

    /// Plays forward from 0.
    pub fn play_from_start(&mut self) {
        self.seek(0.0);
        self.play();
    }

    /// Plays backward from where it is.
    pub fn reverse(&mut self) {
        self.direction = -1.0;
    }

    /// Plays backward from the end.
    pub fn reverse_from_end(&mut self) {
        self.seek(f64::INFINITY);
        self.reverse();
    }

    /// Stays where it is.
    pub fn stop(&mut self) {
        self.direction = 0.0;
    }

    /// Jumps to `time`, and reports nothing.
    pub fn seek(&mut self, time: f64) {
        self.position = time.max(0.0).min(self.timeline.length());
    }

    /// Jumps to `time`, and reports the values there and the events on the way.
    pub fn seek_firing(&mut self, time: f64, mut report: impl FnMut(Report<'_, E>)) {
        let from = self.position;
        self.seek(time);
        self.report_values(&mut report);
        if from != self.position {
            self.report_events(from, self.position, self.position > from, &mut report);
        }
        report(Report::Update);
    }

    /// Moves on by `dt` real seconds, in a world that runs at `time_dilation`.
    pub fn tick(&mut self, dt: f64, time_dilation: f64, mut report: impl FnMut(Report<'_, E>)) {
        let dilation = if self.ignore_time_dilation { 1.0 } else { time_dilation };
        let step = dt * dilation * self.play_rate * self.direction;
        if !self.is_playing() || !step.is_finite() {
            return;
        }
        let (length, forward) = (self.timeline.length(), step > 0.0);
        let (start, end) = if forward { (0.0, length) } else { (length, 0.0) };
        let mut from = self.position.min(length);
        let beyond = step.abs() - (end - from).abs();
        let arrives = step != 0.0 && beyond >= 0.0;
        let wraps = arrives && self.looping && length > 0.0;
        let finishes = arrives && !self.looping;
        self.seek(if wraps { start + (beyond % length).copysign(step) } else { from + step });
        if finishes {
            self.position = end;
            self.stop();
        }

        self.report_values(&mut report);
        if wraps {
            let whole_laps = ((beyond - beyond % length) / length).round().min(MAX_LAPS) as u32;
            for _ in 0..=whole_laps {
                self.report_events(from, end, forward, &mut report);
                from = start;
            }
        }
        // Playing on from the end crosses nothing, unless the end is all there is.
        if from != self.position || (finishes && length == 0.0) {
            self.report_events(from, self.position, forward, &mut report);
        }
        report(Report::Update);
        if finishes {
            report(Report::Finished);
        }
    }

    fn report_values(&self, report: &mut impl FnMut(Report<'_, E>)) {
        for track in self.timeline.tracks.iter().filter(|track| !track.muted) {
            report(Report::Value(track, track.value_at(self.position)));
        }
    }

    /// Events fire as the playhead leaves them, or as it arrives on the very end.
    fn report_events(&self, from: f64, to: f64, forward: bool, report: &mut impl FnMut(Report<'_, E>)) {
        let events = &self.timeline.events;
        let before = |time: f64| -> usize { events.partition_point(|event| event.0 < time) };
        let until = |time: f64| -> usize { events.partition_point(|event| event.0 <= time) };
        let fire = |(time, event): &(f64, E)| report(Report::Event(*time, event));
        if forward {
            let end = if to >= self.timeline.length() { until(to) } else { before(to) };
            events.get(before(from)..end).unwrap_or_default().iter().for_each(fire);
        } else {
            let start = if to <= 0.0 { before(to) } else { until(to) };
            events.get(start..until(from)).unwrap_or_default().iter().rev().for_each(fire);
        }
    }
}
