//! Named tracks and events over time, and a player for them.

mod player;
mod track;

pub use player::{Report, TimelinePlayer};
pub use track::{Track, TrackKind, TrackValue};

/// Tracks, and events of any type `E`.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline<E> {
    pub(crate) tracks: Vec<Track>,
    /// In time order.
    pub(crate) events: Vec<(f64, E)>,
    pub(crate) length: Option<f64>,
}

impl<E> Timeline<E> {
    /// Events are a time and what happens then; those at one time keep their order. Without a `length`,
    /// the timeline ends at its last key or event.
    pub fn new(tracks: Vec<Track>, mut events: Vec<(f64, E)>, length: Option<f64>) -> Self {
        events.sort_by(|a, b| (a.0 + 0.0).total_cmp(&(b.0 + 0.0)));
        Self { tracks, events, length }
    }

    /// In seconds.
    pub fn length(&self) -> f64 {
        let keys = self.tracks.iter().flat_map(Track::curves).filter_map(|curve| curve.end());
        let last_event = self.events.last().map(|event| event.0);
        self.length.unwrap_or_else(|| keys.chain(last_event).fold(0.0, f64::max)).max(0.0)
    }

    /// The track called `name`.
    pub fn track(&self, name: &str) -> Option<&Track> {
        self.tracks.iter().find(|track| track.name == name)
    }

    /// The track called `name`, to swap a curve with [`Track::curves_mut`].
    pub fn track_mut(&mut self, name: &str) -> Option<&mut Track> {
        self.tracks.iter_mut().find(|track| track.name == name)
    }
}
