//! From the text of versions 1 and 2 to that of the present version.
//!
//! Only the parts that change are parsed, so a long recording is never a whole tree in memory. Anything that is not as
//! expected stays as it is, for the reader to complain of.

use std::collections::BTreeMap;

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::write;
use crate::character::{ClipId, Rig, Stance};
use crate::param::Choice;
use crate::player::{Call, Snapshot};

type Object = BTreeMap<String, Box<RawValue>>;

fn field<T: serde::de::DeserializeOwned>(object: &Object, key: &str) -> Option<T> {
    serde_json::from_str(object.get(key)?.get()).ok()
}

fn set(object: &mut Object, key: &str, value: &impl serde::Serialize) -> Option<()> {
    object.insert(key.to_owned(), to_raw_value(value).ok()?);
    Some(())
}

/// A game's call was `"action": "change"` with a `call`, and is now an action of its own.
fn flatten_call(cue: &RawValue) -> Option<Box<RawValue>> {
    let mut cue: Object = serde_json::from_str(cue.get()).ok()?;
    field::<String>(&cue, "action").filter(|action| action.trim().eq_ignore_ascii_case("change"))?;
    let mut call: String = field(&cue, "call")?;
    if call.trim().eq_ignore_ascii_case("less_trauma") {
        let amount: f64 = field(&cue, "amount")?;
        set(&mut cue, "amount", &-amount)?;
        "trauma".clone_into(&mut call);
    }
    cue.remove("call");
    set(&mut cue, "action", &call)?;
    to_raw_value(&cue).ok()
}

/// A recording's start was a list of calls, with their numbers by place.
fn name_start(timeline: &mut Object) -> Option<()> {
    let call = |part: &Value| -> Option<Call> {
        let names = part["names"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|name| name["name"].as_str().unwrap_or("").to_owned());
        let numbers = part["numbers"].as_str().unwrap_or("").split_whitespace().map(|word| word.parse().ok());
        Some(Call {
            name: part["part"].as_str()?.to_owned(),
            texts: names.collect(),
            numbers: numbers.collect::<Option<_>>()?,
        })
    };
    let calls: Vec<Call> = field::<Vec<Value>>(timeline, "start")?.iter().map(call).collect::<Option<_>>()?;
    let start = (!calls.is_empty()).then(|| write::value(&mut Snapshot::from_calls(calls)));
    set(timeline, "start", &start)
}

/// Without `own_crouch`, the crouching clips were the standing ones. Each now says so itself.
fn state_crouching_clips(project: &mut Object, has_stance_track: bool) -> Option<()> {
    let stated = project.get("character").filter(|character| character.get() != "null");
    let mut character: Object =
        if stated.is_some() { field(project, "character")? } else { has_stance_track.then(Object::new)? };
    let has_own = field(&character, "own_crouch").unwrap_or(false);
    character.remove("own_crouch");
    if !has_own {
        let mut clips: Object =
            if character.contains_key("clips") { field(&character, "clips")? } else { Object::new() };
        for id in ClipId::all().into_iter().filter(|id| id.stance() == Stance::Crouching) {
            let mut clip: Map<String, Value> =
                if clips.contains_key(id.word()) { field(&clips, id.word())? } else { Map::new() };
            if clip.get("mirror") != Some(&true.into()) {
                let Value::Object(standing) = write::value(&mut Rig::built_in().clip(id.standing()).clone())
                else {
                    continue;
                };
                for (key, value) in standing.into_iter().chain([("standing_steps".to_owned(), true.into())]) {
                    clip.entry(key).or_insert(value);
                }
                set(&mut clips, id.word(), &clip)?;
            }
        }
        set(&mut character, "clips", &clips)?;
    }
    set(project, "character", &character)
}

/// `text` is valid JSON. None if it needs no change.
pub(super) fn to_present(text: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Head {
        version: f64,
    }
    let is_touched = ["\"character", "\"start\"", "\"call\""].iter().any(|word| text.contains(word));
    (is_touched && serde_json::from_str::<Head>(text).ok()?.version < 3.0).then_some(())?;
    let (mut project, mut has_stance_track): (Object, bool) = (serde_json::from_str(text).ok()?, false);
    if let Some(mut timeline) = field::<Object>(&project, "timeline") {
        let is_stance = |track: &Object| {
            field::<String>(track, "target").is_some_and(|target| target == "character.stance")
                && field(track, "muted") != Some(true)
        };
        has_stance_track =
            field::<Vec<Object>>(&timeline, "tracks").is_some_and(|tracks| tracks.iter().any(is_stance));
        if let Some(cues) = field::<Vec<Box<RawValue>>>(&timeline, "cues") {
            set(
                &mut timeline,
                "cues",
                &Vec::from_iter(cues.into_iter().map(|cue| flatten_call(&cue).unwrap_or(cue))),
            );
        }
        name_start(&mut timeline);
        set(&mut project, "timeline", &timeline);
    }
    state_crouching_clips(&mut project, has_stance_track);
    serde_json::to_string(&project).ok()
}
