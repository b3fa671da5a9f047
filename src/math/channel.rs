use std::ops::{Index, IndexMut};

use glam::DVec3;

use super::Rotator;
use crate::param::{Fields, Param, Presence, Record, Unit, choice};

/// One of the seven things about a camera that can shake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// Forward, in centimetres.
    X,
    /// Right, in centimetres.
    Y,
    /// Up, in centimetres.
    Z,
    /// Degrees; positive looks up.
    Pitch,
    /// Degrees; positive turns right.
    Yaw,
    /// Degrees; positive lowers the right side.
    Roll,
    /// Horizontal field of view, in degrees.
    Fov,
}

choice!(Channel {
    X => "x", "X";
    Y => "y", "Y";
    Z => "z", "Z";
    Pitch => "pitch", "Pitch";
    Yaw => "yaw", "Yaw";
    Roll => "roll", "Roll";
    Fov => "fov", "FOV";
});

const PARAMS: [Param; 7] = [
    Param::new("x", "X", "Moves forward and back.").unit(Unit::Centimetres),
    Param::new("y", "Y", "Moves right and left.").unit(Unit::Centimetres),
    Param::new("z", "Z", "Moves up and down.").unit(Unit::Centimetres),
    Param::new("pitch", "Pitch", "Looks up and down.").unit(Unit::Degrees),
    Param::new("yaw", "Yaw", "Turns right and left.").unit(Unit::Degrees),
    Param::new("roll", "Roll", "Tilts the horizon.").unit(Unit::Degrees),
    Param::new("fov", "FOV", "Widens and narrows the field of view.").unit(Unit::Degrees),
];

impl Channel {
    /// Every channel, in the order of [`Channels`].
    pub const ALL: [Self; 7] = [Self::X, Self::Y, Self::Z, Self::Pitch, Self::Yaw, Self::Roll, Self::Fov];

    /// Those that a 2D game thinks in, in the order that they are listed.
    pub(crate) const FLAT: [Self; 4] = [Self::Y, Self::Z, Self::Roll, Self::Fov];

    /// What people read. A 2D project has names of its own.
    pub(crate) fn name(self, is_flat: bool) -> &'static str {
        let place = Self::FLAT.iter().position(|own| *own == self).filter(|_| is_flat);
        place.map_or(self.param().label, |place| ["Right", "Up", "Rotation", "Zoom out"][place])
    }

    /// In a 2D project, a centimetre is a pixel.
    pub(crate) fn suffix(self, is_flat: bool) -> &'static str {
        self.param().unit.suffix_in(is_flat)
    }

    pub(crate) fn param(self) -> Param {
        PARAMS[self as usize].sparse()
    }

    pub(crate) fn is_rotation(self) -> bool {
        matches!(self, Self::Pitch | Self::Yaw | Self::Roll)
    }

    pub(crate) fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.param().key == key)
    }
}

/// A value for each [`Channel`], which indexes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Channels<T>(pub [T; 7]);

/// How far a view is from where it rests.
pub type Offset = Channels<f64>;

impl<T> Channels<T> {
    /// Asks `value` for each channel.
    pub fn from_fn(value: impl FnMut(Channel) -> T) -> Self {
        Self(Channel::ALL.map(value))
    }
}

impl<T> Index<Channel> for Channels<T> {
    type Output = T;

    fn index(&self, channel: Channel) -> &T {
        &self.0[channel as usize]
    }
}

impl<T> IndexMut<Channel> for Channels<T> {
    fn index_mut(&mut self, channel: Channel) -> &mut T {
        &mut self.0[channel as usize]
    }
}

impl Offset {
    pub(crate) const ZERO: Self = Self([0.0; 7]);

    pub(crate) fn new(location: DVec3, rotation: Rotator, fov: f64) -> Self {
        Self([location.x, location.y, location.z, rotation.pitch, rotation.yaw, rotation.roll, fov])
    }

    /// The first seven of `values`.
    #[inline(always)]
    pub(crate) fn leading(values: &[f64]) -> Self {
        values.first_chunk().map_or(Self::ZERO, |channels| Self(*channels))
    }

    pub(crate) fn location(&self) -> DVec3 {
        DVec3::new(self[Channel::X], self[Channel::Y], self[Channel::Z])
    }

    pub(crate) fn rotation(&self) -> Rotator {
        Rotator::new(self[Channel::Pitch], self[Channel::Yaw], self[Channel::Roll])
    }

    /// With its yaw and roll on the same lap as those of `near`.
    pub(crate) fn unwrapped(mut self, near: &Self) -> Self {
        for channel in [Channel::Yaw, Channel::Roll] {
            self[channel] += 360.0 * ((near[channel] - self[channel]) / 360.0).round();
        }
        self
    }

    pub(crate) fn scaled(self, scale: f64) -> Self {
        Self(self.0.map(|value| value * scale))
    }
}

impl Record for Offset {
    fn blank(_: usize) -> Self {
        Self::ZERO
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        for channel in Channel::ALL {
            fields.number(&channel.param(), &mut self[channel]);
        }
    }
}

impl Record for Rotator {
    fn blank(_: usize) -> Self {
        Self::default()
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        let angles = [
            (Channel::Pitch, &mut self.pitch),
            (Channel::Yaw, &mut self.yaw),
            (Channel::Roll, &mut self.roll),
        ];
        for (channel, angle) in angles {
            fields.number(&Param { presence: Presence::Usual, ..channel.param() }, angle);
        }
    }
}
