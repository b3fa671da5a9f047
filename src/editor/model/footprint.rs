//! Roughly how much memory an undo step holds on to.

use crate::camera::{Cue, Signal};
use crate::curve::Curve;
use crate::preset::Preset;

fn curves(preset: &Preset) -> impl Iterator<Item = &Curve> {
    let layers = preset.shakes.iter().flat_map(|shake| &shake.layers);
    let keyed = layers.filter_map(|layer| {
        if let Signal::Curves(curves) = &layer.signal { Some(&curves.channels.0) } else { None }
    });
    keyed
        .flatten()
        .chain(preset.timeline.iter().flat_map(|staging| &staging.tracks).flat_map(|track| &track.curves))
}

/// The bytes of `old` that `new` does not share.
pub(super) fn unshared_bytes(old: &Preset, new: &Preset) -> usize {
    let (mut others, blank) = (curves(new), Curve::default());
    let keys: usize =
        curves(old).map(|curve| curve.keys.unshared_bytes(&others.next().unwrap_or(&blank).keys)).sum();
    let own = old.timeline.as_ref().filter(|staging| {
        new.timeline.as_ref().is_none_or(|other| !other.cues.is_shared_with(&staging.cues))
    });
    keys + own.map_or(0, |staging| staging.cues.len() * (size_of::<Cue>() + 32))
}
