//! How large a preset is when saved, found without writing it, so that every edit can be checked.

use std::fmt::Write as _;

use super::write::short;
use super::{Preset, PresetError};
use crate::character::capture::Capture;
use crate::curve::{Curve, Key};
use crate::param::{Choice, Fields, Named, OutputChannel, Param, Presence, Record, Shared, Unknown};
use crate::shake::{Cue, Curves, Shake};

pub(crate) const MAX_MEGABYTES: usize = 64;
pub(crate) const MAX_BYTES: usize = MAX_MEGABYTES << 20;

/// No key's line is longer, nor is the indentation and the brackets that go with any one field.
const MOST_KEY_BYTES: usize = 320;
const MOST_LAYOUT_BYTES: usize = 40;
/// Shorter curves are measured by writing them.
const LONG_CURVE: usize = 64;

/// Counts the bytes of fields as they are written within one line. It leaves keys out.
#[derive(Default)]
struct Tally {
    bytes: usize,
    fields: usize,
}

impl std::fmt::Write for Tally {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.bytes += text.len();
        Ok(())
    }
}

impl Tally {
    /// Counts all of `"key": value, ` but the value. Says whether the field is written.
    fn field(&mut self, param: &Param, is_default: bool) -> bool {
        let is_written = !is_default || matches!(param.presence, Presence::Required | Presence::Usual);
        if is_written {
            (self.bytes, self.fields) = (self.bytes + param.key.len() + 6, self.fields + 1);
        }
        is_written
    }

    fn at_most(&self) -> usize {
        self.bytes + MOST_LAYOUT_BYTES * self.fields
    }
}

/// Exact for numbers and choices, which are all that a key has. Never too low for the rest.
impl Fields for Tally {
    fn number(&mut self, param: &Param, value: &mut f64) {
        if self.field(param, *value == param.default) {
            let _ = write!(self, "{}", short(*value));
        }
    }

    fn optional_number(&mut self, param: &Param, _: &mut Option<f64>) {
        self.numbers(param, &mut [0.0]);
    }

    fn whole(&mut self, param: &Param, _: &mut u32) {
        self.field(param, false);
    }

    fn numbers<const N: usize>(&mut self, param: &Param, _: &mut [f64; N]) {
        self.field(param, false);
        self.bytes += 26 * N;
    }

    fn flag(&mut self, param: &Param, value: &mut bool) {
        self.field(param, f64::from(*value) == param.default);
    }

    fn text(&mut self, param: &Param, value: &mut String) {
        self.field(param, value.is_empty());
        // A control character takes six bytes.
        self.bytes += 6 * value.len();
    }

    fn choice<C: Choice>(&mut self, param: &Param, value: &mut C) {
        if self.field(param, value.index() == 0) {
            self.bytes += value.word().len() + 2;
        }
    }

    fn tagged<T: Choice + Record>(&mut self, param: &Param, value: &mut T) {
        self.choice(param, value);
        value.visit(self);
    }

    fn record<R: Record>(&mut self, param: &Param, value: &mut R) {
        self.field(param, false);
        value.visit(self);
    }

    fn optional_record<R: Record>(&mut self, param: &Param, value: &mut Option<R>) {
        if let Some(value) = value {
            self.record(param, value);
        }
    }

    fn list<R: Record>(&mut self, param: &Param, values: &mut Vec<R>) {
        self.field(param, false);
        values.iter_mut().for_each(|value| self.record(param, value));
    }

    fn named_numbers(&mut self, param: &Param, _: Named, values: &mut Vec<(String, f64)>) {
        self.field(param, values.is_empty());
        self.bytes += values.iter().map(|(name, _)| 6 * name.len() + 32).sum::<usize>();
    }

    fn outputs<T: OutputChannel>(&mut self, values: &mut Vec<(String, T)>) {
        for (name, value) in values {
            self.bytes += 6 * name.len() + 8;
            value.visit_value(self);
        }
    }

    fn unknown_kind<C: Choice>(&mut self, _: &Param, unknown: &mut Option<Unknown>) {
        // Spaces can double it.
        self.bytes += unknown
            .as_ref()
            .map_or(0, |fields| 2 * serde_json::Value::from(fields.clone()).to_string().len());
    }

    fn visits_keys(&self) -> bool {
        false
    }
}

/// Of a record's text, without indentation and line ends.
pub(crate) fn text_bytes(record: &mut impl Record) -> usize {
    let mut tally = Tally::default();
    record.visit(&mut tally);
    tally.bytes
}

/// Of the keys' text, without indentation and line ends.
fn key_bytes(keys: &[Key]) -> usize {
    keys.iter().copied().map(|mut key| text_bytes(&mut key) + 2).sum()
}

/// A variant counts as much as it would if it stated everything.
fn most_bytes(shake: &Shake) -> usize {
    let mut tally = Tally::default();
    tally.record(&Param::group(""), &mut shake.clone());
    let curves = shake.layers.iter().filter_map(|layer| layer.signal.curves()).flat_map(Curves::all);
    let driven = shake.layers.iter().flat_map(|layer| &layer.drivers).map(|driver| &driver.curve);
    let most = tally.at_most()
        + MOST_KEY_BYTES * curves.chain(driven).map(|curve| curve.keys.len() + 1).sum::<usize>();
    if shake.variant.stated.is_empty() { most } else { 2 * most }
}

/// Checks a preset's size after each edit. It remembers the shakes and the timeline's cues, as there can be very many.
#[derive(Debug, Default)]
pub(crate) struct SizeCheck {
    cues: Shared<Vec<Cue>>,
    cue_bytes: usize,
    /// Each shake, with the most that it takes.
    shakes: Vec<(Shared<Shake>, usize)>,
}

impl SizeCheck {
    pub fn check(&mut self, preset: &mut Preset) -> Result<(), PresetError> {
        if self.at_most(preset) <= MAX_BYTES {
            return Ok(());
        }
        let bytes = preset.saved_bytes();
        let problem = format!(
            "the project would take {} MB, and the most is {MAX_MEGABYTES} MB, or about 800,000 keys; simplify or shorten its longest curves",
            bytes.div_ceil(1 << 20)
        );
        if bytes > MAX_BYTES { Err(PresetError::new("top level", problem)) } else { Ok(()) }
    }

    /// Quick, and never too low.
    fn at_most(&mut self, preset: &mut Preset) -> usize {
        let cues =
            preset.timeline.as_mut().map(|timeline| std::mem::take(&mut timeline.cues)).unwrap_or_default();
        let (mut tally, shakes) = (Tally::default(), std::mem::take(&mut preset.shakes));
        preset.visit(&mut tally);
        self.shakes.truncate(shakes.len());
        for (index, shake) in shakes.iter().enumerate() {
            match self.shakes.get_mut(index) {
                Some(known) if known.0.is_shared_with(shake) => {}
                Some(known) => *known = (shake.clone(), most_bytes(shake)),
                None => self.shakes.push((shake.clone(), most_bytes(shake))),
            }
        }
        if !cues.is_shared_with(&self.cues) {
            let mut tally = Tally::default();
            cues.iter().cloned().for_each(|mut cue| tally.record(&Param::group(""), &mut cue));
            (self.cues, self.cue_bytes) = (cues.clone(), tally.at_most());
        }
        if let Some(timeline) = &mut preset.timeline {
            timeline.cues = cues.clone();
        }
        let keys: usize = preset.curves_mut().map(|(curve, _)| curve.keys.len() + 1).sum();
        preset.shakes = shakes;
        let animations = preset.rig().clips.0.iter().filter_map(|clip| clip.animation.as_ref());
        tally.at_most()
            + animations.map(Capture::most_bytes).sum::<usize>()
            + self.cue_bytes
            + self.shakes.iter().map(|known| known.1).sum::<usize>()
            + MOST_KEY_BYTES * keys
    }
}

impl Preset {
    /// Every curve, and how far its keys are indented in a file.
    fn curves_mut(&mut self) -> impl Iterator<Item = (&mut Curve, usize)> {
        let layers =
            self.shakes.iter_mut().filter(|shake| !shake.is_variant()).flat_map(|shake| &mut shake.layers);
        let of_layers = layers.filter_map(|layer| layer.signal.curves_mut()).flat_map(Curves::all_mut);
        let tracks = self
            .timeline
            .iter_mut()
            .flat_map(|timeline| &mut timeline.tracks)
            .flat_map(|track| track.curves_mut());
        let clips = self
            .character
            .iter_mut()
            .flat_map(|rig| &mut rig.clips.0)
            .filter(|clip| !clip.is_mirror)
            .flat_map(|clip| &mut clip.curves);
        of_layers.map(|curve| (curve, 16)).chain(tracks.chain(clips).map(|curve| (curve, 12)))
    }

    /// The length of [`Preset::to_json`].
    pub(crate) fn saved_bytes(&self) -> usize {
        let (mut outline, mut bytes) = (self.clone(), 0);
        for (curve, indent) in outline.curves_mut().filter(|(curve, _)| curve.keys.len() > LONG_CURVE) {
            let first: Vec<Key> = curve.keys().take(1).copied().collect();
            let chunks = curve
                .keys
                .chunks()
                .iter()
                .map(|chunk| *chunk.text_bytes.get_or_init(|| key_bytes(&chunk.keys)));
            bytes += chunks.sum::<usize>() - key_bytes(&first) + (curve.keys.len() - 1) * (indent + 2);
            curve.keys = first.as_slice().into();
        }
        bytes + outline.to_json().len()
    }

    /// Whether saving or checking it takes long enough to be felt.
    pub(crate) fn is_large(&self) -> bool {
        SizeCheck::default().at_most(&mut self.clone()) > 4 << 20
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curve::{Interp, Tangent};
    use crate::math::random;
    use crate::preset::built_in::BUILT_IN;

    #[test]
    fn the_size_is_exact_and_the_bound_is_never_too_low() {
        let fixture = Preset::from_json(include_str!("../../tests/fixtures/every-field.shake.json")).unwrap();
        for mut preset in BUILT_IN.iter().map(|built_in| built_in.preset().unwrap()).chain([fixture]) {
            for lengthens in [false, true] {
                for (seed, (curve, _)) in (0..).zip(preset.curves_mut()).filter(|_| lengthens) {
                    let key = |index: u64| {
                        let long = -random::unit(seed, index) * 1e-7;
                        let plain = Key::new(index as f64 / 7.0, long);
                        let (interp, tangent) = (Interp::Constant, Tangent::Clamped);
                        let full = Key {
                            interp,
                            tangent,
                            arrive: long,
                            leave: long,
                            arrive_weight: -long,
                            leave_weight: -long,
                            ..plain
                        };
                        if index.is_multiple_of(3) { plain } else { full }
                    };
                    *curve = Curve::new((0..seed * 13 % 200).map(key));
                }
                let bytes = preset.to_json().len();
                assert_eq!(preset.saved_bytes(), bytes);
                assert!(SizeCheck::default().at_most(&mut preset) >= bytes);
            }
        }
    }
}
