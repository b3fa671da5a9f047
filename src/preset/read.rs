//! From JSON text to records: types, ranges, and fields that are missing or unknown.
//!
//! An object's fields stay text until they are asked for, so a long recording is never a whole tree in memory.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::PresetError;
use super::error::{Trail, alternatives};
use crate::param::{
    Choice, Fields, Named, OUTPUT_PREFIX, OutputChannel, Param, Presence, Record, Shared, Unknown,
};

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Among the known fields, it stands for the channel of every output.
const ANY_OUTPUT: &str = "output.NAME";

pub(crate) fn read<R: Record>(text: &str) -> Result<R, PresetError> {
    read_over(R::blank(0), text, false)
}

/// Reads `text` into `record`. With `overlays`, what the text leaves out stays as it is, at any depth.
pub(super) fn read_over<R: Record>(mut record: R, text: &str, overlays: bool) -> Result<R, PresetError> {
    let mut trail = Trail::default();
    read_into(&mut record, text, &mut trail, overlays);
    trail.fault.map_or(Ok(record), Err)
}

/// None if it is of another type.
fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Option<T> {
    serde_json::from_str(text).ok()
}

fn read_into(record: &mut impl Record, text: &str, trail: &mut Trail, overlays: bool) {
    let Some(object) = parse::<Object<'_>>(text) else {
        return trail.fail("", format!("found {}; write an object, {{ … }}", describe(text)));
    };
    let mut reader =
        Reader { text, object: &object, trail, known: Vec::new(), missing: None, keeps_all: false, overlays };
    record.visit(&mut reader);
    let Reader { known, missing, keeps_all, .. } = reader;
    // A misspelt field is also a missing one, and its spelling is the better clue. But without its
    // type, an object's other fields cannot be judged.
    let lacks_type =
        missing.as_ref().is_some_and(|missing| ["version", "type", "action"].contains(&missing.0));
    let is_output = |key: &str| key.starts_with(OUTPUT_PREFIX) && known.contains(&ANY_OUTPUT);
    let unknown = object.iter().filter(|(key, _)| !known.contains(&key.as_str()) && !is_output(key));
    let first_in_text = unknown.min_by_key(|(_, value)| value.get().as_ptr());
    if let Some((unknown, _)) = first_in_text.filter(|_| !lacks_type && !keeps_all) {
        trail.fail("", format!("unknown field {unknown:?}; {}", alternatives(unknown, &known)));
    }
    if let Some((key, allowed)) = missing {
        trail.fail(key, format!("this field is missing; add it, as {allowed}"));
    }
}

fn describe(text: &str) -> String {
    match parse::<Vec<&RawValue>>(text) {
        Some(items) => format!("a list of {}", items.len()),
        None if text.starts_with('{') => "an object".to_owned(),
        None => text.trim().chars().take(60).collect(),
    }
}

struct Reader<'a> {
    text: &'a str,
    object: &'a Object<'a>,
    trail: &'a mut Trail,
    known: Vec<&'static str>,
    /// The first required field that is not there, and what it may be.
    missing: Option<(&'static str, String)>,
    keeps_all: bool,
    overlays: bool,
}

impl<'a> Reader<'a> {
    /// Counts the field as known, and says whether it is `null`. That means none, where a field can be none.
    fn is_null(&mut self, param: &Param) -> bool {
        let is_null = param.presence != Presence::Required
            && self.object.get(param.key).is_some_and(|value| value.get() == "null");
        self.known.extend(is_null.then_some(param.key));
        is_null
    }

    /// The field converted, or nothing if it is left out or wrong.
    fn field<T>(
        &mut self,
        param: &Param,
        allowed: impl Fn() -> String,
        convert: impl FnOnce(&'a str) -> Option<T>,
    ) -> Option<T> {
        self.known.push(param.key);
        let Some(value) = self.object.get(param.key).map(|value| value.get()) else {
            if param.presence == Presence::Required && !self.overlays {
                self.missing.get_or_insert_with(|| (param.key, allowed()));
            }
            return None;
        };
        let converted = convert(value);
        if converted.is_none() {
            self.trail.fail(param.key, format!("found {}; write {}", describe(value), allowed()));
        }
        converted.filter(|_| self.trail.fault.is_none())
    }

    /// The value of a missing field. A sparse field gets its default, because the writer leaves only that value out.
    fn unstated<T>(&self, param: &Param, present: T, default: T) -> T {
        let is_sparse = matches!(param.presence, Presence::Sparse | Presence::Rare);
        if is_sparse && !self.overlays { default } else { present }
    }

    fn nested(
        &mut self,
        key: &'static str,
        index: Option<usize>,
        record: &mut impl Record,
        text: &str,
        overlays: bool,
    ) {
        self.trail.enter(key, index);
        read_into(record, text, self.trail, overlays);
        self.trail.leave();
    }

    fn variant<C: Choice>(&mut self, param: &Param, word: &str) -> Option<C> {
        let words: Vec<&str> = C::VARIANTS.iter().map(|variant| variant.0).collect();
        let index = words.iter().position(|known| known.eq_ignore_ascii_case(word.trim()));
        if index.is_none() {
            self.trail.fail(param.key, format!("{word:?} is not known; {}", alternatives(word, &words)));
        }
        index.map(C::from_index)
    }
}

fn one_of<C: Choice>() -> String {
    let words: Vec<String> = C::VARIANTS.iter().map(|variant| format!("{:?}", variant.0)).collect();
    format!("one of {}", words.join(", "))
}

fn number(param: &Param, text: &str) -> Option<f64> {
    parse(text).filter(|number| param.allows(*number))
}

fn an_object() -> String {
    "an object, { … }".to_owned()
}

impl Fields for Reader<'_> {
    fn number(&mut self, param: &Param, value: &mut f64) {
        *value = self
            .field(param, || param.allowed(), |found| number(param, found))
            .unwrap_or(self.unstated(param, *value, param.default));
    }

    fn optional_number(&mut self, param: &Param, value: &mut Option<f64>) {
        let convert = |found: &str| -> Option<Option<f64>> {
            match (parse::<String>(found), param.word) {
                (Some(found), Some(word)) if found.trim().eq_ignore_ascii_case(word) => Some(None),
                _ => number(param, found).map(Some),
            }
        };
        *value = self.field(param, || param.allowed(), convert).unwrap_or(*value);
    }

    fn whole(&mut self, param: &Param, value: &mut u32) {
        let allowed = || -> String { format!("a whole number from {} to {}", param.min, param.max) };
        let found =
            self.field(param, allowed, |found| number(param, found).filter(|number| number.fract() == 0.0));
        *value = found.map_or(self.unstated(param, *value, param.default as u32), |found| found as u32);
    }

    fn numbers<const N: usize>(&mut self, param: &Param, values: &mut [f64; N]) {
        let convert = |found: &str| -> Option<[f64; N]> {
            let numbers: Vec<f64> = parse(found)?;
            numbers.iter().all(|number| param.allows(*number)).then(|| numbers.try_into().ok())?
        };
        *values = self
            .field(param, || format!("a list of {N}, each {}", param.allowed()), convert)
            .unwrap_or(self.unstated(param, *values, [param.default; N]));
    }

    fn flag(&mut self, param: &Param, value: &mut bool) {
        *value = self
            .field(param, || "true or false, without quotes".to_owned(), parse)
            .unwrap_or(self.unstated(param, *value, param.default != 0.0));
    }

    fn text(&mut self, param: &Param, value: &mut String) {
        if self.is_null(param) {
            return value.clear();
        }
        let is_allowed = |text: &String| -> bool { param.presence != Presence::Required || !text.is_empty() };
        if let Some(text) =
            self.field(param, || "some text in quotes".to_owned(), |found| parse(found).filter(is_allowed))
        {
            *value = text;
        }
    }

    fn choice<C: Choice>(&mut self, param: &Param, value: &mut C) {
        if let Some(variant) =
            self.field(param, one_of::<C>, parse::<String>).and_then(|word| self.variant(param, &word))
            && !(self.overlays && C::index(&variant) == value.index())
        {
            *value = variant;
        }
    }

    fn tagged<T: Choice + Record>(&mut self, param: &Param, value: &mut T) {
        let found = self.field(param, one_of::<T>, |found| match parse::<Object<'_>>(found) {
            Some(mut object) if object.len() == 1 => {
                object.pop_first().map(|(word, fields)| (word, Some(fields.get())))
            }
            _ => Some((parse::<String>(found)?, None)),
        });
        let Some((word, fields)) = found else { return };
        let Some(variant) = self.variant(param, &word) else { return };
        *value = variant;
        if let Some(fields) = fields {
            self.trail.enter(param.key, None);
            self.nested(value.word(), None, value, fields, false);
            self.trail.leave();
        }
    }

    fn record<R: Record>(&mut self, param: &Param, value: &mut R) {
        if let Some(found) = self.field(param, an_object, Some) {
            self.nested(param.key, None, value, found, self.overlays);
        }
    }

    fn optional_record<R: Record>(&mut self, param: &Param, value: &mut Option<R>) {
        if self.is_null(param) {
            return *value = None;
        }
        if let Some(found) = self.field(param, an_object, Some) {
            let kept = value.take().filter(|_| self.overlays);
            let overlays = kept.is_some();
            self.nested(param.key, None, value.insert(kept.unwrap_or_else(|| R::blank(0))), found, overlays);
        }
    }

    fn list<R: Record>(&mut self, param: &Param, values: &mut Vec<R>) {
        let Some(items) = self.field(param, || "a list, [ … ]".to_owned(), parse::<Vec<&RawValue>>) else {
            return;
        };
        if let Some(excess) = param.excess(items.len()) {
            return self.trail.fail(param.key, excess);
        }
        *values = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            let mut record = R::blank(index);
            self.nested(param.key, Some(index), &mut record, item.get(), false);
            if self.trail.fault.is_some() {
                return;
            }
            values.push(record);
        }
    }

    fn named_numbers(&mut self, param: &Param, kind: Named, values: &mut Vec<(String, f64)>) {
        let allowed = || format!("an object with {} for each {}'s name", param.allowed(), kind.noun());
        let convert = |found: &str| -> Option<Vec<(String, f64)>> {
            parse::<Map<String, Value>>(found)?
                .into_iter()
                .map(|(name, value)| Some((name, value.as_f64().filter(|number| param.allows(*number))?)))
                .collect()
        };
        *values = self.field(param, allowed, convert).unwrap_or_default();
    }

    fn outputs<T: OutputChannel>(&mut self, values: &mut Vec<(String, T)>) {
        self.known.push(ANY_OUTPUT);
        let mut found: Vec<(&String, &&RawValue)> =
            self.object.iter().filter(|(key, _)| key.starts_with(OUTPUT_PREFIX)).collect();
        found.sort_by_key(|(_, text)| text.get().as_ptr());
        for (key, &text) in found {
            let name = &key[OUTPUT_PREFIX.len()..];
            // Only an overlay can find one, and the search must not grow with a file that has too many.
            let place = values.iter().take(T::MOST).position(|output| output.0 == name);
            let kept = place.map(|place| values.remove(place).1);
            if text.get() == "null" {
                continue;
            }
            let (object, mut value) =
                (Object::from([(T::PARAM.key.to_owned(), text)]), kept.unwrap_or_else(T::empty));
            self.trail.enter(key.clone(), None);
            value.visit_value(&mut Reader {
                text: text.get(),
                object: &object,
                trail: self.trail,
                known: Vec::new(),
                missing: None,
                keeps_all: false,
                overlays: place.is_some(),
            });
            self.trail.leave();
            values.insert(place.unwrap_or(values.len()), (name.to_owned(), value));
        }
    }

    fn unknown_kind<C: Choice>(&mut self, param: &Param, unknown: &mut Option<Unknown>) {
        let word = self.object.get(param.key).and_then(|value| parse::<String>(value.get()));
        if word.is_some_and(|word| !C::VARIANTS.iter().any(|known| known.0.eq_ignore_ascii_case(word.trim())))
        {
            (*unknown, self.keeps_all) = (parse(self.text), true);
        }
    }

    fn takes_overrides(&self) -> bool {
        true
    }

    fn overrides(&mut self, stated: &mut Shared<Unknown>) {
        let mut all: Unknown = parse(self.text).unwrap_or_default();
        all.retain(|key, _| !self.known.contains(&key.as_str()));
        (*stated, self.keeps_all) = (all.into(), true);
    }

    fn require(&mut self, param: &Param, holds: bool, otherwise: &str) {
        if !holds && self.missing.is_none() {
            self.trail.fail(param.key, otherwise);
        }
    }
}
