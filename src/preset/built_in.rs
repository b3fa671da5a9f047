//! The presets that ship inside the program.

use super::{Preset, PresetError};

#[derive(Debug)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltIn {
    pub fn preset(&self) -> Result<Preset, PresetError> {
        Preset::from_json(self.text)
    }
}

macro_rules! built_in {
    ($($name:literal),+) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../assets/presets/", $name, ".shake.json")) }),+]
    };
}

/// The editor opens with the first.
pub(crate) const BUILT_IN: &[BuiltIn] = built_in!(
    "Grenade",
    "Rifle",
    "Shotgun",
    "Hit",
    "Landing",
    "Walk",
    "Handheld",
    "Engine",
    "Earthquake",
    "Firefight",
    "Look around",
    "Aim sweep",
    "Crouched turn",
    "Uneven ground"
);
