use crate::math::Channel;
use crate::param::{Param, Unit};

/// How numbers and channels are named and typed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    /// In a 2D project, a centimetre is a pixel and the channels have other names.
    pub is_flat: bool,
    /// For times that are typed in frames.
    pub fps: f64,
}

impl Units {
    pub fn suffix(self, unit: Unit) -> &'static str {
        unit.suffix_in(self.is_flat)
    }

    /// A parameter's label, or the name that its channel has in this project.
    pub fn label(self, param: &Param) -> &'static str {
        Channel::from_key(param.key).map_or(param.label, |channel| channel.name(self.is_flat))
    }
}
