//! What makes a whole preset valid. The editor runs it after every edit, so that it cannot save a
//! file that will not open.

use std::collections::HashSet;

use super::error::{Trail, alternatives};
use super::{Preset, PresetError};
use crate::camera::Cue;
use crate::param::{Choice, Fields, Named, Param, Presence, Record};
use crate::timeline::Track;

/// Over all the cues of a timeline or of one shake, repeats included.
const MAX_FIRINGS: u64 = 100_000;

const KINDS: [Named; 4] = [Named::Shake, Named::Source, Named::Modifier, Named::EventTrack];

impl Preset {
    pub(crate) fn check(&mut self) -> Result<(), PresetError> {
        let names = KINDS.map(|kind| self.names(kind).into_iter().map(str::to_owned).collect());
        let mut checker = Checker { names, trail: Trail::default() };
        self.visit(&mut checker);
        checker.trail.fault.map_or(Ok(()), Err)?;

        check_unique("shakes", self.names(Named::Shake))?;
        check_unique("sources", self.names(Named::Source))?;
        check_unique("timeline.event_tracks", self.names(Named::EventTrack))?;
        for (index, modifier) in self.stack.iter().enumerate() {
            if let Some(clash) =
                self.stack[..index].iter().find_map(|earlier| modifier.settings.clash(&earlier.settings))
            {
                return Err(PresetError::new(format!("stack[{index}]"), clash));
            }
        }
        for (index, shake) in self.shakes.iter().enumerate() {
            self.check_cues(&format!("shakes[{index}].cues"), &shake.cues)?;
        }
        if !self.rig().footfall_shake.is_empty()
            && self.stack.iter().all(|modifier| modifier.kind.word() != "shakes")
        {
            let problem = "a footfall shake needs a modifier of type \"shakes\"; add one to the stack";
            return Err(PresetError::new("character.footfall_shake", problem));
        }
        match &self.timeline {
            None => self
                .check_cues("", &self.staging().cues)
                .map_err(|error| PresetError::new("stack", error.problem)),
            Some(staging) => {
                self.check_cues("timeline.cues", &staging.cues).and(self.check_tracks(&staging.tracks))
            }
        }
    }

    fn check_cues(&self, place: &str, cues: &[Cue]) -> Result<(), PresetError> {
        for (index, cue) in cues.iter().enumerate() {
            if let Some(needed) = cue
                .action
                .needs()
                .filter(|needed| self.stack.iter().all(|modifier| modifier.kind.word() != *needed))
            {
                let problem = format!(
                    "a {:?} cue needs a modifier of type {needed:?}; add one to the stack",
                    cue.action.word()
                );
                return Err(PresetError::new(format!("{place}[{index}]"), problem));
            }
        }
        let firings: u64 = cues.iter().map(|cue| u64::from(cue.count())).sum();
        if firings > MAX_FIRINGS {
            return Err(PresetError::new(
                place,
                format!("these cues fire {firings} times; lower their repeats to {MAX_FIRINGS} in all"),
            ));
        }
        Ok(())
    }

    fn check_tracks(&self, tracks: &[Track]) -> Result<(), PresetError> {
        check_unique("timeline.tracks", tracks.iter().map(Track::name).collect())?;
        let targets = self.targets();
        for (index, track) in tracks.iter().enumerate().filter(|(_, track)| !track.target.is_empty()) {
            let problem = match targets.iter().find(|target| target.path == track.target) {
                Some(target) if target.kind() == track.kind => continue,
                Some(target) => format!("{:?} needs a track of type {:?}", target.path, target.kind().word()),
                None => {
                    let paths: Vec<&str> = targets.iter().map(|target| target.path.as_str()).collect();
                    format!(
                        "a track cannot drive {:?}; {}",
                        track.target,
                        alternatives(&track.target, &paths)
                    )
                }
            };
            return Err(PresetError::new(format!("timeline.tracks[{index}].target"), problem));
        }
        Ok(())
    }
}

fn check_unique(place: &str, names: Vec<&str>) -> Result<(), PresetError> {
    let mut seen: HashSet<&str> = HashSet::new();
    match names.into_iter().enumerate().find(|(_, name)| !seen.insert(name)) {
        Some((index, name)) => Err(PresetError::new(
            format!("{place}[{index}].name"),
            format!("the name {name:?} is taken; choose another"),
        )),
        None => Ok(()),
    }
}

struct Checker {
    /// In the order of `KINDS`.
    names: [Vec<String>; 4],
    trail: Trail,
}

impl Checker {
    fn nested(&mut self, param: &Param, index: Option<usize>, record: &mut impl Record) {
        self.trail.enter(param.key, index);
        record.visit(self);
        self.trail.leave();
    }
}

impl Fields for Checker {
    fn number(&mut self, param: &Param, value: &mut f64) {
        if !param.allows(*value) {
            self.trail.fail(param.key, format!("{} must be {}", param.label, param.allowed()));
        }
    }

    fn optional_number(&mut self, param: &Param, value: &mut Option<f64>) {
        value.iter_mut().for_each(|value| self.number(param, value));
    }

    fn whole(&mut self, param: &Param, value: &mut u32) {
        self.number(param, &mut f64::from(*value));
    }

    fn numbers<const N: usize>(&mut self, param: &Param, values: &mut [f64; N]) {
        values.iter_mut().for_each(|value| self.number(param, value));
    }

    fn flag(&mut self, _: &Param, _: &mut bool) {}

    fn text(&mut self, param: &Param, value: &mut String) {
        if param.presence == Presence::Required && value.is_empty() {
            self.trail.fail(param.key, format!("the {} cannot be empty", param.key));
        }
    }

    fn choice<C: Choice>(&mut self, _: &Param, _: &mut C) {}

    fn tagged<T: Choice + Record>(&mut self, param: &Param, value: &mut T) {
        self.nested(param, None, value);
    }

    fn record<R: Record>(&mut self, param: &Param, value: &mut R) {
        self.nested(param, None, value);
    }

    fn optional_record<R: Record>(&mut self, param: &Param, value: &mut Option<R>) {
        value.iter_mut().for_each(|value| self.nested(param, None, value));
    }

    fn list<R: Record>(&mut self, param: &Param, values: &mut Vec<R>) {
        values.iter_mut().enumerate().for_each(|(index, value)| self.nested(param, Some(index), value));
    }

    fn reference(&mut self, param: &Param, kind: Named, name: &mut String) {
        let names = &self.names[kind as usize];
        let is_none = name.is_empty() && param.presence != Presence::Required;
        if !is_none && !names.contains(name) && self.trail.fault.is_none() {
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            self.trail.fail(
                param.key,
                format!("there is no {} named {name:?}; {}", kind.noun(), alternatives(name, &names)),
            );
        }
    }

    fn require(&mut self, param: &Param, holds: bool, otherwise: &str) {
        if !holds {
            self.trail.fail(param.key, otherwise);
        }
    }

    fn visits_keys(&self) -> bool {
        false
    }
}
