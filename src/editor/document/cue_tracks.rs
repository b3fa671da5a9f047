//! Which cues each event track holds. Finding out takes every cue, so it is kept until they change.

use std::collections::HashMap;

use super::rows::Row;
use super::{Scope, Selection};
use crate::param::Shared;
use crate::preset::Preset;
use crate::shake::Cue;

/// It holds indices into the cues of the scope.
#[derive(Clone, Debug, Default)]
pub(crate) struct CueTrack {
    pub cues: Vec<usize>,
    /// Those that fire once, each after its time, in time order.
    pub single: Vec<(f64, usize)>,
    pub repeating: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CueTracks {
    cues: Shared<Vec<Cue>>,
    names: Vec<String>,
    /// The main one is first.
    tracks: Shared<Vec<CueTrack>>,
}

impl CueTracks {
    pub fn refresh(&mut self, preset: &Preset, selection: &Selection) {
        let cues = match &preset.timeline {
            Some(timeline) if selection.scope == Scope::Scenario => timeline.cues.clone(),
            _ => selection.cues(preset).into_owned().into(),
        };
        let named = selection.event_tracks(preset).iter().map(|track| track.name.clone());
        let names: Vec<String> = [String::new()].into_iter().chain(named).collect();
        if cues != self.cues || names != self.names {
            let places: HashMap<&String, usize> = names.iter().zip(0..).collect();
            let mut tracks = vec![CueTrack::default(); names.len()];
            for (index, cue) in cues.iter().enumerate() {
                let place = if cue.track.is_empty() { Some(&0) } else { places.get(&cue.track) };
                let Some(track) = place.map(|place| &mut tracks[*place]) else { continue };
                track.cues.push(index);
                match cue.repeat {
                    Some(_) => track.repeating.push(index),
                    None => track.single.push((cue.time, index)),
                }
            }
            tracks.iter_mut().for_each(|track| track.single.sort_by(|a, b| a.0.total_cmp(&b.0)));
            self.tracks = tracks.into();
        }
        (self.cues, self.names) = (cues, names);
    }

    /// None for a row that is no event track.
    pub fn of(&self, row: Row) -> Option<&CueTrack> {
        let Row::Events(index) = row else { return None };
        self.tracks.get(index.map_or(0, |index| index + 1))
    }
}
