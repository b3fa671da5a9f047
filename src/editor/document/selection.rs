use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::character::ClipId;
use crate::preset::Preset;
use crate::preset::timeline_data::EventTrack;
use crate::shake::adjust::Adjust;
use crate::shake::{Cue, Envelope, Layer, Shake};
use crate::timeline::Track;

/// What the timeline and the viewport show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    /// One shake alone, in its own time.
    #[default]
    Shake,
    /// The preset's timeline.
    Scenario,
    /// One of the character's clips, in its own time.
    Clip,
}

/// What the inspector shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Shake(usize),
    /// Of the open shake.
    Layer(usize),
    /// Of the open shake or of the timeline, by the scope.
    Cue(usize),
    #[default]
    Scenario,
    /// All the shakes together.
    Set,
    /// The actions of Play mode.
    Roles,
    Camera,
    Scene,
    Modifier(usize),
    Source(usize),
    Track(usize),
    EventTrack(usize),
    Character,
    Turning,
    Model,
    Clip(ClipId),
    Export(usize),
    Input(usize),
    Output(usize),
    Group(usize),
}

/// A curve within the present scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CurveId {
    /// The index of a layer or of a track; 0 for a clip.
    pub owner: usize,
    pub part: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Selection {
    pub scope: Scope,
    /// The shake that the Shake scope shows.
    pub shake: usize,
    /// The clip that the Clip scope shows.
    pub clip: ClipId,
    /// Whether the Character workspace is showing.
    pub in_character: bool,
    pub item: Item,
    /// Further shakes or layers, which are selected with `item`.
    pub others: Vec<Item>,
    /// The curve that new keys go to.
    pub curve: Option<CurveId>,
    /// Indices in order, and never an empty list.
    pub keys: BTreeMap<CurveId, Arc<[usize]>>,
    /// Cues that a box has selected, which move and are deleted with the keys.
    pub cues: BTreeSet<usize>,
}

impl Selection {
    /// Where a preset opens.
    pub fn opening(preset: &Preset) -> Self {
        let mut selection = Self { scope: Scope::Scenario, ..Self::default() };
        let mut tracks = preset.timeline.iter().flat_map(|timeline| &timeline.tracks);
        if tracks.any(|track| track.target.starts_with("character."))
            || (preset.character.is_some() && preset.shakes.is_empty())
        {
            selection.select(Item::Character);
        } else if preset.timeline.is_none() {
            selection.open_shake(preset, 0);
        }
        selection
    }

    /// What is playing: the scope, and which shake or clip.
    pub fn subject(&self) -> (Scope, usize) {
        match self.scope {
            Scope::Shake => (self.scope, self.shake),
            Scope::Scenario => (self.scope, 0),
            Scope::Clip => (self.scope, self.clip.0),
        }
    }

    /// Shows a shake, with its first layer at hand.
    pub fn open_shake(&mut self, preset: &Preset, index: usize) {
        let Some(shake) = preset.shakes.get(index) else { return };
        self.select(Item::Shake(index));
        if !shake.layers.is_empty() {
            self.item = Item::Layer(0);
        }
    }

    /// Selects an item, in the scope that shows it.
    pub fn select(&mut self, item: Item) {
        match item {
            Item::Shake(index) => (self.scope, self.shake) = (Scope::Shake, index),
            Item::Layer(_) => self.scope = Scope::Shake,
            Item::Scenario | Item::Track(_) | Item::EventTrack(_) => self.scope = Scope::Scenario,
            // A clip alone plays in its own time, whatever the settings.
            Item::Character | Item::Turning | Item::Model => self.scope = Scope::Scenario,
            Item::Clip(id) => (self.scope, self.clip) = (Scope::Clip, id),
            Item::Cue(_)
            | Item::Set
            | Item::Roles
            | Item::Camera
            | Item::Scene
            | Item::Modifier(_)
            | Item::Source(_)
            | Item::Export(_)
            | Item::Input(_)
            | Item::Output(_)
            | Item::Group(_) => {}
        }
        self.in_character = match item {
            Item::Character | Item::Turning | Item::Model | Item::Clip(_) => true,
            Item::Shake(_) | Item::Layer(_) => false,
            _ => self.in_character,
        };
        (self.item, self.curve) = (item, None);
        self.others.clear();
        self.clear_box();
    }

    /// The first one shows.
    pub fn select_many(&mut self, items: &[Item]) {
        if let Some((first, others)) = items.split_first() {
            self.select(*first);
            self.others = others.to_vec();
        }
    }

    /// In the order of their list.
    pub fn items(&self) -> Vec<Item> {
        let mut items = [&[self.item], &self.others[..]].concat();
        items.sort_by_key(|item| item.place().map(|place| place.0));
        items
    }

    pub fn has(&self, item: Item) -> bool {
        self.item == item || self.others.contains(&item)
    }

    /// A click in a list that shows `listed`. It `toggles` with Ctrl, and `extends` with Shift.
    pub fn pick(&mut self, item: Item, toggles: bool, extends: bool, listed: &[Item]) {
        let anchor = match (item, self.item) {
            (Item::Shake(_), _) if self.scope == Scope::Shake => Item::Shake(self.shake),
            (Item::Layer(_), Item::Layer(_)) => self.item,
            _ => return self.select(item),
        };
        let is_alike = |other: &Item| other.noun() == item.noun();
        let mut items: Vec<Item> =
            [anchor].into_iter().chain(self.others.iter().copied().filter(is_alike)).collect();
        match [anchor, item].map(|end| listed.iter().position(|other| *other == end)) {
            [Some(from), Some(to)] if extends => {
                let between = listed[from.min(to)..=from.max(to)].iter().copied().filter(is_alike);
                items = [anchor].into_iter().chain(between.filter(|other| *other != anchor)).collect();
            }
            _ if !toggles && !extends => items = vec![item],
            _ if items.contains(&item) => items.retain(|other| *other != item),
            _ => items.push(item),
        }
        self.select_many(&items);
    }

    /// Deselects keys, and the cues that were selected with them.
    pub fn clear_box(&mut self) {
        self.keys.clear();
        self.cues.clear();
    }

    pub fn has_box(&self) -> bool {
        !self.keys.is_empty() || !self.cues.is_empty()
    }

    /// Makes a curve the one that new keys go to, and keeps the selected keys.
    pub fn focus(&mut self, curve: CurveId) {
        (self.item, self.curve) = (self.owner_item(curve.owner), Some(curve));
        self.others.clear();
    }

    pub fn owner_item(&self, owner: usize) -> Item {
        match self.scope {
            Scope::Shake => Item::Layer(owner),
            Scope::Scenario => Item::Track(owner),
            Scope::Clip => Item::Clip(self.clip),
        }
    }

    /// The selected layer, track or clip.
    pub fn owner(&self) -> Option<usize> {
        match self.item {
            Item::Layer(owner) | Item::Track(owner) => Some(owner),
            Item::Clip(_) => Some(0),
            _ => None,
        }
    }

    pub fn set_keys(&mut self, curve: CurveId, indices: impl IntoIterator<Item = usize>) {
        let mut indices: Vec<usize> = indices.into_iter().collect();
        indices.sort_unstable();
        indices.dedup();
        if indices.is_empty() {
            self.keys.remove(&curve);
        } else {
            self.keys.insert(curve, indices.into());
        }
    }

    pub fn keys_of(&self, curve: CurveId) -> &[usize] {
        self.keys.get(&curve).map_or(&[], |indices| indices)
    }

    pub fn has_key(&self, curve: CurveId, index: usize) -> bool {
        self.keys_of(curve).binary_search(&index).is_ok()
    }

    pub fn key_count(&self) -> usize {
        self.keys.values().map(|indices| indices.len()).sum()
    }

    /// The open shake, in the Shake scope.
    pub fn shake<'a>(&self, preset: &'a Preset) -> Option<&'a Shake> {
        preset.shakes.get(self.shake).filter(|_| self.scope == Scope::Shake).map(AsRef::as_ref)
    }

    /// All those that apply to the open shake.
    pub fn adjustment(&self, preset: &Preset) -> Adjust {
        self.shake(preset).map_or(Adjust::NONE, |shake| preset.adjustment(shake))
    }

    /// A layer's, as the timeline shows it.
    pub fn envelope(&self, preset: &Preset, index: usize) -> Option<Envelope> {
        let (layer, by) = (self.layers(preset).get(index)?, self.adjustment(preset));
        let mut envelope = layer.envelope;
        envelope.adjust(by.length, layer.stretch(&by));
        Some(envelope)
    }

    pub fn layers<'a>(&self, preset: &'a Preset) -> &'a [Layer] {
        self.shake(preset).map_or(&[], |shake| &shake.layers)
    }

    pub fn tracks<'a>(&self, preset: &'a Preset) -> &'a [Track] {
        preset
            .timeline
            .as_ref()
            .filter(|_| self.scope == Scope::Scenario)
            .map_or(&[], |timeline| &timeline.tracks)
    }

    /// Without the main one.
    pub fn event_tracks<'a>(&self, preset: &'a Preset) -> &'a [EventTrack] {
        let timeline = preset.timeline.as_ref().filter(|_| self.scope == Scope::Scenario);
        timeline.map_or(&[], |timeline| &timeline.event_tracks)
    }

    /// The cues of the scope as the timeline shows them, the implied one included.
    pub fn cues<'a>(&self, preset: &'a Preset) -> std::borrow::Cow<'a, [Cue]> {
        match (self.scope, &preset.timeline) {
            (Scope::Shake, _) => {
                self.shake(preset).map(|shake| preset.played_cues(shake)).unwrap_or_default()
            }
            (Scope::Clip, _) => Vec::new().into(),
            (Scope::Scenario, Some(timeline)) => timeline.cues.as_slice().into(),
            (Scope::Scenario, None) => preset.timeline_data().cues.to_vec().into(),
        }
    }
}
