use crate::param::{Fields, Param, Record, choice};

/// Kept through a load and a save. It does not affect the camera.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Character {
    mode: Mode,
    stance: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Looking,
    Aiming,
    Velocity,
}

choice!(Mode { Looking => "looking", "Looking"; Aiming => "aiming", "Aiming"; Velocity => "velocity", "Velocity"; });

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stance {
    Standing,
    Crouching,
}

choice!(Stance { Standing => "standing", "Standing"; Crouching => "crouching", "Crouching"; });

impl Record for Character {
    fn blank(_: usize) -> Self {
        Self { mode: Mode::Looking, stance: Stance::Standing }
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        fields.choice(&Param::group("mode"), &mut self.mode);
        fields.choice(&Param::group("stance"), &mut self.stance);
    }
}
