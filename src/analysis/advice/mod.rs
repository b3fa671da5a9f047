//! What may be wrong with a preset, where, and what would fix it. None of it says that a shake is safe.

mod flashing;
mod layer;
mod place;
mod playing;

use self::layer::Finding;
pub(super) use self::layer::NOISE_PEAK;
pub(crate) use self::place::Place;
use super::Progress;
use crate::character::ClipId;
use crate::preset::Preset;
use crate::preview::{Peak, Scenario};
use crate::shake::acceptance::Concern;
use crate::shake::layer::driver::DriverTarget;
use crate::shake::modifier::ModifierKind;
use crate::shake::{Layer, Shake};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice {
    pub concern: Concern,
    pub place: Place,
    /// Where it is in the file, and what the designer calls that.
    pub path: String,
    pub title: String,
    pub message: String,
    /// What the fix does, and the layer after it.
    pub fix: Option<(String, Layer)>,
    /// Why the preset accepts it, if it does.
    pub reason: Option<String>,
}

fn unsuited_to_trauma(preset: &Preset, kind: &ModifierKind) -> Option<Finding> {
    let ModifierKind::Trauma(trauma) = kind else { return None };
    let shake = preset.shakes.iter().find(|shake| shake.name == trauma.shake)?;
    let message = format!(
        "the shake {:?} has no layer that keeps moving, so it can stop while there is still trauma; add an oscillator or a looping curve, or play it with a Play cue",
        shake.name
    );
    (!shake.layers.iter().any(|layer| !layer.muted && layer.signal.kind().is_sustained())).then_some((
        Concern::TraumaShake,
        message,
        None,
    ))
}

fn endless_duck(preset: &Preset, shake: &Shake) -> Option<Finding> {
    let duck = preset.groups.iter().find(|group| group.name == shake.gameplay.group)?.ducks.first()?;
    let message = format!(
        "it is endless, so its group turns {:?} down until the game stops it; give it an end, or move it to another group",
        duck.group
    );
    (shake.is_endless() && !preset.is_trauma_shake(shake)).then_some((Concern::EndlessDuck, message, None))
}

/// The built-in clips are known to pass.
fn footwork(scenario: &Scenario, id: ClipId) -> Option<Finding> {
    let simulation = &scenario.simulation;
    let faults = simulation.plan.rig.is_edited(id).then(|| simulation.footwork(id).faults())?;
    let problems: Vec<String> = faults.iter().map(Peak::problem).collect();
    let message = format!(
        "{}; fit the curve to the feet, or move the locks to where the body turns",
        problems.join("; ")
    );
    (!faults.is_empty()).then_some((Concern::Footwork, message, None))
}

/// For a game that runs at `fps`. Advice that the preset accepts is included, with its reason.
pub(crate) fn advise(stored: &Preset, fps: f64, progress: Progress<'_>) -> Result<Vec<Advice>, String> {
    let (mut found, preset): (Vec<(Place, Finding)>, _) = (Vec::new(), &stored.played());
    for (shake_index, shake) in preset.shakes.iter().enumerate() {
        for (index, layer) in shake.layers.iter().enumerate().filter(|(_, layer)| !layer.muted) {
            progress(0.0)?;
            let vary = shake.gameplay.vary.unwrap_or_default();
            let most = [
                preset.balance(shake) * layer.top_factor(DriverTarget::Strength) * (1.0 + vary.strength),
                layer.top_factor(DriverTarget::Rate) * (1.0 + vary.rate),
            ];
            let findings =
                layer::findings(layer, fps, most, !preset.is_trauma_shake(shake), preset.flat().is_some());
            found.extend(findings.into_iter().map(|finding| (Place::Layer(shake_index, index), finding)));
        }
    }
    found.extend(
        preset
            .shakes
            .iter()
            .enumerate()
            .filter_map(|(index, shake)| Some((Place::Shake(index), endless_duck(preset, shake)?))),
    );
    let mut scenario = Scenario::new(preset);
    for (place, finding) in playing::hard_stops(preset, &mut scenario) {
        if !found.iter().any(|other| (other.0, other.1.0) == (place, finding.0)) {
            found.push((place, finding));
        }
    }
    found.extend(preset.stack.iter().enumerate().filter_map(|(index, modifier)| {
        Some((Place::Modifier(index), unsuited_to_trauma(preset, &modifier.kind)?))
    }));
    found.extend(flashing::findings(preset, progress)?);
    found.extend(playing::footfall_limit(&scenario).map(|finding| (Place::Character, finding)));
    found.extend(ClipId::all().into_iter().filter_map(|id| {
        Some((Place::Clip(id), (Concern::TurnClip, preset.character.as_ref()?.warning(id)?, None)))
    }));
    found
        .extend(ClipId::all().into_iter().filter_map(|id| Some((Place::Clip(id), footwork(&scenario, id)?))));
    let advice = found.into_iter().map(|(place, (concern, message, fix))| {
        let (path, title, accepted) = place.look_up(preset);
        let reason = accepted
            .iter()
            .find(|accepted| accepted.concern == concern)
            .map(|accepted| accepted.reason.clone());
        let fix = fix.and_then(|(label, mut layer)| {
            // The fix is saved, so it must be in the numbers from before the adjustments.
            let Place::Layer(shake, _) = place else { return None };
            layer.adjust(&stored.adjustment(&stored.shakes[shake]).inverse()?, stored.has_built_in_age());
            Some((label, layer))
        });
        Advice { concern, place, path, title, message, fix, reason }
    });
    Ok(advice.collect())
}
