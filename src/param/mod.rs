//! Parameters are declared once, here in kind and beside their owner in detail. Reading, writing,
//! validation and the inspector are each a [`Fields`] that walks the same declarations.

mod fields;
mod shared;

pub(crate) use fields::{
    Choice, Fields, Named, OUTPUT_PREFIX, OutputChannel, Record, Unknown, Variants, choice,
};
pub(crate) use shared::Shared;

/// The latest time and the longest duration that a preset may state, in seconds.
pub(crate) const MAX_SECONDS: f64 = 3600.0;

/// The largest size of any distance or curve value.
pub(crate) const MAX_MAGNITUDE: f64 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    None,
    Seconds,
    Frames,
    Centimetres,
    Degrees,
    Hertz,
    Times,
    Cycles,
    PerSecond,
    Fps,
    DegreesPerSecond,
    DegreesPerFrame,
    CentimetresPerSecond,
    /// Linear red, green and blue.
    Color,
    /// Right and up on the screen.
    ScreenDirection,
}

impl Unit {
    /// What follows a number, with its space.
    pub fn suffix_in(self, is_flat: bool) -> &'static str {
        if self == Self::Centimetres && is_flat { " px" } else { self.suffix() }
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Self::None | Self::Color | Self::ScreenDirection => "",
            Self::Seconds => " s",
            Self::Frames => " frames",
            Self::Centimetres => " cm",
            Self::Degrees => "°",
            Self::Hertz => " Hz",
            Self::Times => "×",
            Self::Cycles => " cycles",
            Self::PerSecond => " /s",
            Self::Fps => " fps",
            Self::DegreesPerSecond => "°/s",
            Self::DegreesPerFrame => "°/frame",
            Self::CentimetresPerSecond => " cm/s",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// A file must state it.
    Required,
    /// Always saved.
    Usual,
    /// Saved only when it is not the default.
    Sparse,
    /// Sparse, and folded away in the inspector.
    Rare,
}

/// One field of the preset format.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Param {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub presence: Presence,
    pub unit: Unit,
    pub min: f64,
    pub max: f64,
    /// For a flag, 1 is true.
    pub default: f64,
    /// The word that may stand instead of a number, such as `endless`.
    pub word: Option<&'static str>,
    /// For a number that stands for one of a few things: the label of 0, of 1 and so on.
    pub steps: &'static [&'static str],
}

impl Param {
    pub const fn new(key: &'static str, label: &'static str, help: &'static str) -> Self {
        let (min, max) = (-MAX_MAGNITUDE, MAX_MAGNITUDE);
        Self {
            key,
            label,
            help,
            presence: Presence::Usual,
            unit: Unit::None,
            min,
            max,
            default: 0.0,
            word: None,
            steps: &[],
        }
    }

    /// A field that only holds other fields.
    pub const fn group(key: &'static str) -> Self {
        Self::new(key, "", "")
    }

    /// A list of at most `most` items.
    pub const fn list(key: &'static str, most: u32) -> Self {
        Self::group(key).range(0.0, most as f64)
    }

    pub const fn unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    pub const fn range(self, min: f64, max: f64) -> Self {
        Self { min, max, ..self }
    }

    pub const fn seconds(self) -> Self {
        self.unit(Unit::Seconds).range(0.0, MAX_SECONDS)
    }

    pub const fn default(self, default: f64) -> Self {
        Self { default, ..self }
    }

    pub const fn or_word(self, word: &'static str) -> Self {
        Self { word: Some(word), ..self }
    }

    pub const fn steps(self, steps: &'static [&'static str]) -> Self {
        Self { steps, ..self.range(0.0, (steps.len() - 1) as f64) }
    }

    pub const fn required(self) -> Self {
        Self { presence: Presence::Required, ..self }
    }

    pub const fn sparse(self) -> Self {
        Self { presence: Presence::Sparse, ..self }
    }

    pub const fn rare(self) -> Self {
        Self { presence: Presence::Rare, ..self }
    }

    pub fn allows(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    /// The nearest allowed value; the default for a NaN.
    pub fn limit(&self, value: f64) -> f64 {
        if value.is_nan() { self.default } else { value.clamp(self.min, self.max) }
    }

    /// Likewise, but a number that is not finite stays, so that the call which holds it is refused.
    pub fn limit_finite(&self, value: f64) -> f64 {
        if value.is_finite() { self.limit(value) } else { value }
    }

    /// Why a list is too long, if it is.
    pub fn excess(&self, count: usize) -> Option<String> {
        (count as f64 > self.max).then(|| {
            format!(
                "there are {count} {}, and the most is {}; remove some, or split the project",
                self.key, self.max
            )
        })
    }

    /// What a number may be, for a message.
    pub fn allowed(&self) -> String {
        let range = format!("a number from {} to {}{}", self.min, self.max, self.unit.suffix());
        match self.word {
            Some(word) => format!("{range}, or \"{word}\""),
            None => range,
        }
    }
}

pub(crate) const NAME: Param =
    Param::new("name", "Name", "What this is called, here and in a game.").required();

pub(crate) const SEED: Param = Param::new(
    "seed",
    "Seed",
    "Picks the noise and the random phases. Another seed gives a different shake with the same feel.",
)
.range(0.0, u32::MAX as f64);

pub(crate) const MUTED: Param =
    Param::new("muted", "Muted", "It does not play: not here, not in exports, and not in a game.").rare();

pub(crate) const LOCKED: Param =
    Param::new("locked", "Locked", "Its keys and cues cannot be moved by accident.").rare();
