//! Advice that only playing the timeline can find. Each search has a budget, so that it stays quick.

use super::layer::{Finding, INSTANT, JUMP, largest, with_envelope};
use super::place::Place;
use crate::math::Offset;
use crate::preset::Preset;
use crate::preset::check::MAX_FIRINGS;
use crate::preview::{Budget, Scenario, meters};
use crate::shake::acceptance::Concern;
use crate::shake::{Action, Envelope};

const SEARCH: Budget = Budget::milliseconds(150);
/// How long before a cue the view is read, to see what the cue takes away.
const JUST_BEFORE: f64 = 1e-6;

/// Stop and disable cues that end a motion with no blend: the first such for each layer and modifier.
pub(super) fn hard_stops(preset: &Preset, scenario: &mut Scenario) -> Vec<(Place, Finding)> {
    let (timeline, mut budget, mut found) = (preset.timeline_data(), SEARCH, Vec::<(Place, Finding)>::new());
    let mut firings: Vec<(f64, &Action)> = timeline
        .firings()
        .map(|(time, cue, _)| (time, &timeline.cues[cue].action))
        .filter(|(time, action)| {
            matches!(action, Action::Stop(_) | Action::Disable(_))
                && (JUST_BEFORE..=scenario.length()).contains(time)
        })
        .collect();
    firings.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (time, action) in firings {
        if budget.is_spent() {
            break;
        }
        let before = scenario.offset_at(time - JUST_BEFORE);
        budget.spend(3 * scenario.frame_cost());
        let mut add = |place: Place, jump: Offset, cue: &str, cure: &str, fix| {
            let (size, words) = largest([jump], preset.flat().is_some());
            if size > JUMP && found.iter().all(|other| other.0 != place) {
                let message = format!(
                    "the {cue} cue at {time:.2} s ends it with a jump of {words}, which shows as a pop; {cure}"
                );
                found.push((place, (Concern::PopEnd, message, fix)));
            }
        };
        let turn_off_immediate = "turn off the cue's At once (\"immediate\")";
        match action {
            Action::Stop(target) => {
                let Some(shake) = preset.shakes.iter().position(|shake| shake.name == target.name) else {
                    continue;
                };
                for (index, offset) in meters::layer_offsets(scenario.camera(), &target.name) {
                    // The bank has further layers, for the outputs.
                    let Some(layer) = preset.shakes[shake].layers.get(index) else { continue };
                    let place = Place::Layer(shake, index);
                    if layer.muted || layer.absolute {
                        continue;
                    } else if target.immediate {
                        add(place, offset, "stop", turn_off_immediate, None);
                    } else if layer.envelope.blend_out < INSTANT {
                        let fix = with_envelope(
                            layer,
                            "Add a short blend",
                            Envelope { blend_out: 0.1, ..layer.envelope },
                        );
                        add(place, offset, "stop", "give it a blend out", fix);
                    }
                }
            }
            Action::Disable(target) => {
                let Some(index) = preset.stack.iter().position(|other| other.settings.name == target.name)
                else {
                    continue;
                };
                if target.immediate || preset.stack[index].settings.alpha_out < INSTANT {
                    let after = scenario.offset_at(time);
                    let cure = if target.immediate { turn_off_immediate } else { "give it a fade out" };
                    add(
                        Place::Modifier(index),
                        Offset::from_fn(|channel| after[channel] - before[channel]),
                        "disable",
                        cure,
                        None,
                    );
                }
            }
            _ => {}
        }
    }
    found
}

pub(super) fn footfall_limit(scenario: &Scenario) -> Option<Finding> {
    let message = format!(
        "from {:.2} s on, footfalls play no shake, because its cues would pass the limit of {MAX_FIRINGS} firings; give that shake fewer cues, or shorten the timeline",
        scenario.footfall_limit()?
    );
    Some((Concern::FootfallLimit, message, None))
}
