//! Reading a tree of foreign values, with the path for messages and a list of what was not read.

use std::cell::RefCell;

use serde_json::Value;

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub value: &'a Value,
    pub path: String,
    read: RefCell<Vec<String>>,
}

impl<'a> Node<'a> {
    pub fn new(value: &'a Value, path: impl Into<String>) -> Self {
        Self { value, path: path.into(), read: RefCell::default() }
    }

    /// A field in any letter case. One that is missing is null, and has no fields of its own.
    pub fn get(&self, key: &str) -> Self {
        self.read.borrow_mut().push(key.to_lowercase());
        let found = self
            .value
            .as_object()
            .and_then(|fields| fields.iter().find(|field| field.0.eq_ignore_ascii_case(key)));
        Self::new(
            found.map_or(&Value::Null, |field| field.1),
            if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) },
        )
    }

    pub fn exists(&self) -> bool {
        !self.value.is_null()
    }

    pub fn wrong(&self, wanted: &str) -> String {
        format!(
            "{}: found {}; it must be {wanted}",
            self.path,
            self.value.to_string().chars().take(60).collect::<String>()
        )
    }

    /// Empty brackets in Unreal's text can be an empty list or an object of defaults.
    fn is_blank(&self) -> bool {
        !self.exists()
            || self.value.as_object().is_some_and(|fields| fields.is_empty())
            || self.value.as_str() == Some("")
    }

    pub fn object(self) -> Result<Self, String> {
        if self.value.is_object() || self.is_blank() {
            Ok(self)
        } else {
            Err(self.wrong("a group of fields"))
        }
    }

    pub fn items(&self) -> Result<Vec<Self>, String> {
        match self.value.as_array() {
            Some(items) => Ok(items
                .iter()
                .enumerate()
                .map(|(index, item)| Self::new(item, format!("{}[{index}]", self.path)))
                .collect()),
            None if self.is_blank() => Ok(Vec::new()),
            None => Err(self.wrong("a list")),
        }
    }

    pub fn text(&self) -> &'a str {
        self.value.as_str().unwrap_or("")
    }

    pub fn number(&self, default: f64) -> Result<f64, String> {
        let number = if self.exists() {
            self.value.as_f64().or_else(|| self.text().trim().parse().ok())
        } else {
            Some(default)
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.wrong("a number"))
    }

    pub fn flag(&self) -> Result<bool, String> {
        match (self.value, self.text().to_lowercase().as_str()) {
            (Value::Null | Value::Bool(false), _) | (_, "false") => Ok(false),
            (Value::Bool(true), _) | (_, "true") => Ok(true),
            _ => self.number(0.0).map(|number| number != 0.0).map_err(|_| self.wrong("true or false")),
        }
    }

    /// Its place among `words`, with or without a `Type::` before it.
    pub fn word(&self, words: &[&str], default: usize) -> Result<usize, String> {
        let word = self.text().rsplit("::").next().unwrap_or("").trim();
        let index = if self.exists() {
            words.iter().position(|known| known.eq_ignore_ascii_case(word))
        } else {
            Some(default)
        };
        index.ok_or_else(|| self.wrong(&format!("one of {}", words.join(", "))))
    }

    /// The paths of the fields that nothing has asked for.
    pub fn unread(&self) -> Vec<String> {
        let keys = self.value.as_object().into_iter().flat_map(|fields| fields.keys());
        let unread: Vec<&String> =
            keys.filter(|key| !self.read.borrow().contains(&key.to_lowercase())).collect();
        unread
            .into_iter()
            .map(|key| if self.path.is_empty() { key.clone() } else { format!("{}.{key}", self.path) })
            .collect()
    }
}
