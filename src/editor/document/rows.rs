//! The rows of the timeline.

use std::collections::BTreeSet;

use super::layer_curves::Part;
use super::{CurveId, Item, Scope, Selection};
use crate::character::Clip;
use crate::param::Choice;
use crate::preset::Preset;
use crate::shake::{Action, Cue, Layer, Shake};

/// Names a row for what is not saved: solo, folding and hiding. Unlike an index, it survives reordering.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RowKey {
    Layer(String, u32),
    Track(String),
    Clip,
    /// Empty is the main event track.
    Events(String),
    Shake(String),
    Group(String),
}

impl RowKey {
    pub fn layer(shake: &Shake, layer: &Layer) -> Self {
        Self::Layer(shake.name.clone(), layer.seed)
    }

    pub fn of(item: Item, preset: &Preset, selection: &Selection) -> Option<Self> {
        match item {
            Item::Layer(index) => {
                Some(Self::layer(selection.shake(preset)?, selection.layers(preset).get(index)?))
            }
            Item::Shake(index) => Some(Self::Shake(preset.shakes.get(index)?.name.clone())),
            Item::Group(index) => Some(Self::Group(preset.groups.get(index)?.name.clone())),
            Item::Track(index) => Some(Self::Track(selection.tracks(preset).get(index)?.name.clone())),
            Item::EventTrack(index) => {
                Some(Self::Events(preset.timeline.as_ref()?.event_tracks.get(index)?.name.clone()))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Row {
    Layer(usize),
    Track(usize),
    Curve(CurveId),
    /// An event track, or the main one.
    Events(Option<usize>),
    Cue(usize),
}

impl Row {
    pub fn item(self) -> Option<Item> {
        match self {
            Self::Layer(index) => Some(Item::Layer(index)),
            Self::Track(index) => Some(Item::Track(index)),
            Self::Events(index) => index.map(Item::EventTrack),
            Self::Cue(index) => Some(Item::Cue(index)),
            Self::Curve(_) => None,
        }
    }

    pub fn key(self, preset: &Preset, selection: &Selection) -> Option<RowKey> {
        match self {
            Self::Events(None) => Some(RowKey::Events(String::new())),
            _ => RowKey::of(self.item()?, preset, selection),
        }
    }
}

/// The rows from top to bottom, without those of single cues. `for_curves` leaves out all that has no curve, and lists empty curves too.
pub(crate) fn rows(
    preset: &Preset,
    selection: &Selection,
    folded: &BTreeSet<RowKey>,
    for_curves: bool,
) -> Vec<Row> {
    let is_open = |row: Row| -> bool { row.key(preset, selection).is_none_or(|key| !folded.contains(&key)) };
    let mut rows: Vec<Row> = Vec::new();
    for (owner, layer) in selection.layers(preset).iter().enumerate() {
        let parts: Vec<Part> = Part::all(preset, layer).filter(|part| part.is_timed(layer)).collect();
        rows.extend(
            (!for_curves || !parts.is_empty() || layer.along().is_some()).then_some(Row::Layer(owner)),
        );
        for part in parts.into_iter().filter(|_| is_open(Row::Layer(owner))) {
            let id = CurveId { owner, part: part.number() };
            // On the timeline, the bar shows the curves over its age.
            let is_keyed =
                !matches!(part, Part::Age(_)) && part.curve(layer).is_some_and(|curve| curve.keys.len() > 0);
            let is_chosen = selection.curve == Some(id) || selection.keys.contains_key(&id);
            rows.extend((for_curves || is_keyed || is_chosen).then_some(Row::Curve(id)));
        }
    }
    for (owner, track) in selection.tracks(preset).iter().enumerate() {
        rows.push(Row::Track(owner));
        if track.curves().len() > 1 && is_open(Row::Track(owner)) {
            rows.extend((0..track.curves().len()).map(|part| Row::Curve(CurveId { owner, part })));
        }
    }
    if selection.scope == Scope::Clip {
        rows.extend((0..Clip::CURVES.len()).map(|part| Row::Curve(CurveId { owner: 0, part })));
    }
    if for_curves {
        return rows;
    }

    rows.extend((!selection.cues(preset).is_empty()).then_some(Row::Events(None)));
    rows.extend((0..selection.event_tracks(preset).len()).map(|index| Row::Events(Some(index))));
    rows
}

pub(crate) fn cue_title(cue: &Cue) -> String {
    let subject = match &cue.action {
        Action::Play(play) => &play.shake,
        Action::Stop(order) | Action::Enable(order) | Action::Disable(order) => &order.name,
        Action::Event(name) => return name.clone(),
        Action::Set(set) => return format!("Set {} to {}", set.input, set.value),
        _ => "",
    };
    format!("{} {subject}", cue.action.label()).trim_end().to_owned()
}
