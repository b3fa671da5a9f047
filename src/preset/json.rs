//! From the bytes that people save to a JSON value.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::PresetError;

/// Both are more than the largest preset that Judder can save has.
const MAX_OBJECTS: usize = 2_000_000;
const MAX_VALUES: usize = 7_000_000;

#[cfg(feature = "editor")]
pub(crate) fn parse(bytes: &[u8]) -> Result<Value, PresetError> {
    strictly::<true>(&plain(bytes)?.0)
}

/// Valid JSON, and whether there were comments. As a `Value`, it would take ten times the memory.
pub(super) fn valid_text(bytes: &[u8]) -> Result<(Cow<'_, str>, bool), PresetError> {
    // What Judder has saved needs no cleaning, and so no copy.
    let text = decode(bytes)?;
    if no_break_spaces(&text).is_ok() && strictly::<false>(&text).is_ok() {
        return Ok((text, false));
    }
    let (text, had_comments) = plain(bytes)?;
    strictly::<false>(&text)?;
    Ok((text.into(), had_comments))
}

fn plain(bytes: &[u8]) -> Result<(String, bool), PresetError> {
    let original = decode(bytes)?.replace("\r\n", "\n");
    let original = if original.contains('\r') { original.replace('\r', "\n") } else { original };
    let mut plain = stripped(&original);
    let had_comments =
        original.bytes().zip(plain.bytes()).any(|(before, after)| before != after && before != b',');
    let spaces = no_break_spaces(&plain)?;
    if !spaces.is_empty() {
        spaces.into_iter().for_each(|at| plain.replace_range(at..at + 2, "  "));
        // One may have hidden a trailing comma.
        plain = stripped(&plain);
    }
    Ok((plain, had_comments))
}

fn strictly<const KEEPS_ITEMS: bool>(text: &str) -> Result<Value, PresetError> {
    if text.trim().is_empty() {
        return Err(PresetError::new(
            "line 1",
            "the file is empty; the smallest project is { \"version\": 1 }",
        ));
    }
    match serde_json::from_str(text) {
        Ok(Strict::<KEEPS_ITEMS>(value)) => Ok(value),
        Err(_) if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<<")) => {
            Err(PresetError::new(
                format!("line {}", line + 1),
                "these are the conflict markers of an unfinished merge; keep one side of each, and delete the lines with <<<<<<<, ======= and >>>>>>>",
            ))
        }
        Err(error) => {
            let (line, column, message) = (error.line(), error.column(), error.to_string());
            let problem = message.rsplit_once(" at line ").map_or(message.as_str(), |split| split.0);
            let advice = match error.classify() {
                serde_json::error::Category::Data => "keep one of them",
                serde_json::error::Category::Eof => {
                    "the file stops short; look for a missing bracket or quote"
                }
                _ => "JSON has names and words in straight double quotes, numbers like 0.5, commas between",
            };
            Err(PresetError::new(format!("line {line}, column {column}"), format!("{problem}; {advice}")))
        }
    }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, PresetError> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|letter| letter == '\0' || (is_damaged && letter == char::REPLACEMENT_CHARACTER)) {
        Some(at) => {
            Err(PresetError::new(line_at(&text, at), "this is not UTF-8 text; save the file as UTF-8"))
        }
        None => Ok(text),
    }
}

/// With spaces for comments and trailing commas, so that lines and columns keep their numbers.
fn stripped(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    // If it fails, the parser says where.
    let _ = json_strip_comments::strip_slice(&mut bytes);
    bytes.iter_mut().zip(text.bytes()).filter(|pair| pair.1 == b'\n').for_each(|(byte, end)| *byte = end);
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

fn line_at(text: &str, at: usize) -> String {
    format!("line {}", 1 + text[..at].matches('\n').count())
}

/// The places of those between values. It also refuses more values than there is memory for.
fn no_break_spaces(text: &str) -> Result<Vec<usize>, PresetError> {
    let (mut objects, mut values, mut spaces) = (0, 0, Vec::<usize>::new());
    let (mut is_in_string, mut letters) = (false, text.char_indices());
    while let Some((at, letter)) = letters.next() {
        match (letter, is_in_string) {
            ('"', _) => is_in_string ^= true,
            ('\\', true) => _ = letters.next(),
            ('\u{A0}', false) => spaces.push(at),
            (',' | '[' | '{', false) => {
                (objects, values) = (objects + usize::from(letter == '{'), values + 1)
            }
            _ => {}
        }
        if objects > MAX_OBJECTS || values > MAX_VALUES {
            let problem = format!(
                "a JSON file may have {MAX_OBJECTS} objects and {MAX_VALUES} values, and this has more; check that it is the right file, or split it"
            );
            return Err(PresetError::new(line_at(text, at), problem));
        }
    }
    Ok(spaces)
}

/// A value in which no object has a field twice: `Value` alone would drop the first in silence.
/// Without `KEEPS_ITEMS`, its lists are checked and left empty.
struct Strict<const KEEPS_ITEMS: bool>(Value);

impl<'de, const KEEPS_ITEMS: bool> Deserialize<'de> for Strict<KEEPS_ITEMS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StrictVisitor::<KEEPS_ITEMS>).map(Self)
    }
}

struct StrictVisitor<const KEEPS_ITEMS: bool>;

impl<'de, const KEEPS_ITEMS: bool> Visitor<'de> for StrictVisitor<KEEPS_ITEMS> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list: Vec<Value> = Vec::new();
        while let Some(Strict::<KEEPS_ITEMS>(item)) = items.next_element()? {
            list.extend(KEEPS_ITEMS.then_some(item));
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object: Map<String, Value> = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(A::Error::custom(format!("the field {key:?} appears twice")));
            }
            object.insert(key, entries.next_value::<Strict<KEEPS_ITEMS>>()?.0);
        }
        Ok(object.into())
    }
}
