use super::{Names, Signal};
use crate::curve::{Curve, Extrapolation};
use crate::math::output::{FIRST_OUTPUT, OUTPUTS};
use crate::math::random::mix;
use crate::shake::input::{AGE, DISTANCE, STREAK};
use crate::shake::layer::driver::DriverTarget;
use crate::shake::{self, BlendOverlap};
use crate::wire::Transfer;

/// Keeps a product of drivers finite.
const MAX_FACTOR: f64 = 1000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Moves {
    #[default]
    Camera,
    /// The signal is a view to blend to.
    Viewpoint,
    Weapon,
    Aim,
    /// The signal's X is added to the output of this index.
    Output(usize),
}

/// The power that bends a ramp, or 0 for a smooth step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape(f64);

impl Default for Shape {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Shape {
    #[inline(always)]
    pub fn bend(self, ramp: f64) -> f64 {
        if self.0 == 1.0 || ramp == 1.0 {
            ramp
        } else if self.0 == 0.0 {
            ramp * ramp * (3.0 - 2.0 * ramp)
        } else {
            ramp.powf(self.0)
        }
    }

    /// The ramp that gives this weight.
    pub fn unbend(self, weight: f64) -> f64 {
        if self.0 == 0.0 {
            0.5 - ((1.0 - 2.0 * weight).asin() / 3.0).sin()
        } else {
            weight.powf(self.0.recip())
        }
    }
}

/// What a driver, or curves along an input, read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Followed {
    Input(usize),
    #[default]
    Distance,
    Age,
    Streak,
}

impl Followed {
    /// A bank counts these down from -1.
    const BUILT_IN: [(&'static str, Self); 3] =
        [(DISTANCE, Self::Distance), (AGE, Self::Age), (STREAK, Self::Streak)];

    fn named(name: &str, names: Names<'_>) -> Option<Self> {
        let built_in = || Self::BUILT_IN.iter().find(|own| own.0 == name).map(|own| own.1);
        names.input(name).map(Self::Input).or_else(built_in)
    }

    fn transfer(&mut self, bytes: &mut impl Transfer, names: Names<'_>) {
        let mut number = match *self {
            Self::Input(index) => index as f64,
            own => -1.0 - Self::BUILT_IN.iter().position(|other| other.1 == own).unwrap_or(0) as f64,
        };
        bytes.bounded(&mut number, -3.0, names.inputs.len() as f64 - 1.0);
        *self = if number <= -1.0 {
            Self::BUILT_IN[(-1.0 - number) as usize].1
        } else {
            Self::Input(number as usize)
        };
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Envelope {
    pub delay: f64,
    /// It may be infinite.
    pub duration: f64,
    pub blend_in: f64,
    pub blend_out: f64,
    pub blends_multiply: bool,
    pub shapes: [Shape; 2],
}

impl From<&shake::Envelope> for Envelope {
    fn from(
        &shake::Envelope { delay, duration, blend_in, blend_out, blend_overlap, shapes }: &shake::Envelope,
    ) -> Self {
        let (duration, blends_multiply) =
            (duration.unwrap_or(f64::INFINITY), blend_overlap == BlendOverlap::Product);
        Self {
            delay,
            duration,
            blend_in,
            blend_out,
            blends_multiply,
            shapes: shapes.map(|shape| Shape(shape.unwrap_or(0.0))),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Driver {
    pub input: Followed,
    pub curve: Curve,
}

impl Driver {
    /// What a value of its curve multiplies by.
    #[inline]
    pub fn factor(value: f64) -> f64 {
        if value > 0.0 { value.min(MAX_FACTOR) } else { 0.0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub seed: u64,
    pub is_muted: bool,
    pub envelope: Envelope,
    pub moves: Moves,
    pub ignores_scale: bool,
    pub ignores_space: bool,
    pub flash_color: [f64; 3],
    pub outputs: [f64; OUTPUTS.len()],
    /// Whether any output is set or keyed.
    pub has_outputs: bool,
    pub strength_drivers: Vec<Driver>,
    pub rate_drivers: Vec<Driver>,
    /// Its drivers are those of the layer before it, so they need not be read again.
    pub repeats_drivers: bool,
    pub signal: Signal,
    /// It goes on moving, and does not come to rest.
    pub is_sustained: bool,
    /// What its curves are read along, in place of time.
    pub along: Option<Followed>,
    /// It is played outside the stack, with no faders and none of the player's settings.
    pub is_gameplay: bool,
    /// It shrinks in a view whose half FOV has a tangent below this. 0 never does.
    pub full_size_tangent: f64,
    /// Until this age, its age changes its rate. 0 if it never does.
    pub sweeps_until: f64,
    /// Its age drives its strength.
    pub has_age_envelope: bool,
}

fn sweeps_until(drivers: &[Driver]) -> f64 {
    let ends =
        drivers.iter().filter(|driver| driver.input == Followed::Age).map(|Driver { curve, .. }| {
            if curve.after == Extrapolation::Constant { curve.end().unwrap_or(0.0) } else { f64::INFINITY }
        });
    ends.fold(0.0, f64::max)
}

impl Layer {
    /// A driver whose input is not among `names` is left out.
    pub fn compile(layer: &shake::Layer, names: Names<'_>) -> Self {
        let drivers = |target: DriverTarget| -> Vec<Driver> {
            let compiled =
                layer.drivers.iter().filter(|driver| driver.target == target).filter_map(|driver| {
                    Some(Driver {
                        input: Followed::named(&driver.input, names)?,
                        curve: driver.curve.clone(),
                    })
                });
            compiled.collect()
        };
        let mut compiled = Self {
            seed: layer.seed.into(),
            is_muted: layer.muted,
            envelope: (&layer.envelope).into(),
            moves: match layer.moves {
                shake::layer::Moves::Aim => Moves::Aim,
                shake::layer::Moves::Weapon => Moves::Weapon,
                shake::layer::Moves::Camera if layer.absolute => Moves::Viewpoint,
                shake::layer::Moves::Camera => Moves::Camera,
            },
            ignores_scale: layer.ignore_scale || layer.absolute,
            ignores_space: layer.ignore_space,
            flash_color: layer.flash_color,
            outputs: layer.outputs(),
            has_outputs: false,
            repeats_drivers: false,
            strength_drivers: drivers(DriverTarget::Strength),
            rate_drivers: drivers(DriverTarget::Rate),
            signal: Signal::compile(&layer.signal),
            is_sustained: layer.signal.kind().is_sustained(),
            along: layer.along().and_then(|name| Followed::named(name, names)),
            is_gameplay: layer.moves == shake::layer::Moves::Aim,
            ..Self::default()
        };
        compiled.sweeps_until = sweeps_until(&compiled.rate_drivers);
        compiled.summarise();
        compiled
    }

    /// What plays beside this one, which was compiled from `layer`: a layer for each named output, and one for the flash
    /// and the rumble of an aim layer, which must obey the player's settings.
    pub(super) fn companions(&self, layer: &shake::Layer, names: Names<'_>) -> Vec<Self> {
        let outputs = layer.signal.output_parts().into_iter().filter_map(|(name, signal)| {
            // Each wave has noise of its own. Curves share the start of their loop.
            let own_seed = || name.bytes().fold(self.seed, |seed, byte| mix(seed, byte.into())) >> 32;
            Some(Self {
                moves: Moves::Output(names.output(name)?),
                seed: if signal.oscillator().is_some() { own_seed() } else { self.seed },
                signal: Signal::compile(&signal),
                outputs: Default::default(),
                has_outputs: false,
                ..self.clone()
            })
        });
        let effects = (self.is_gameplay && self.has_outputs).then(|| Self {
            moves: Moves::Camera,
            is_gameplay: false,
            signal: self.signal.without_motion(),
            ..self.clone()
        });
        outputs.chain(effects).collect()
    }

    /// Whether it needs the bank's section `shaping`.
    pub(super) fn is_shaped(&self) -> bool {
        let mut drivers = self.strength_drivers.iter().chain(&self.rate_drivers);
        self.envelope.shapes != [Shape::default(); 2]
            || matches!(self.moves, Moves::Aim | Moves::Output(_))
            || self.along.is_some()
            || self.full_size_tangent > 0.0
            || drivers.any(|driver| matches!(driver.input, Followed::Age | Followed::Streak))
    }

    pub(super) fn transfer_shaping(&mut self, bytes: &mut impl Transfer, names: Names<'_>) {
        self.envelope.shapes.iter_mut().for_each(|shape| bytes.bounded(&mut shape.0, 0.0, 10.0));
        bytes.optional(&mut self.along, |bytes, along| along.transfer(bytes, names));
        let mut output = if let Moves::Output(index) = self.moves { Some(index) } else { None };
        bytes.optional_index(&mut output, names.outputs.len());
        bytes.flag(&mut self.is_gameplay);
        self.moves = output.map_or(if self.is_gameplay { Moves::Aim } else { self.moves }, Moves::Output);
        bytes.number(&mut self.full_size_tangent);
        bytes.bounded(&mut self.sweeps_until, 0.0, f64::INFINITY);
    }

    pub(super) fn followed_mut(&mut self) -> impl Iterator<Item = &mut Followed> {
        let drivers = self.strength_drivers.iter_mut().chain(&mut self.rate_drivers);
        drivers.map(|driver| &mut driver.input).chain(&mut self.along)
    }

    pub(super) fn transfer(&mut self, bytes: &mut impl Transfer, names: Names<'_>) {
        bytes.whole(&mut self.seed, 1 << 32);
        bytes.flag(&mut self.is_muted);
        bytes.number(&mut self.envelope.delay);
        bytes.bounded(&mut self.envelope.duration, 0.0, f64::INFINITY);
        bytes.numbers([&mut self.envelope.blend_in, &mut self.envelope.blend_out]);
        bytes.flag(&mut self.envelope.blends_multiply);
        let mut moves = self.moves;
        bytes.choice(&mut moves, &[Moves::Camera, Moves::Viewpoint, Moves::Weapon]);
        // The section `shaping` holds the others.
        if self.moves == Moves::Camera {
            self.moves = moves;
        }
        bytes.flag(&mut self.ignores_scale);
        bytes.flag(&mut self.ignores_space);
        bytes.numbers(self.flash_color.iter_mut().chain(&mut self.outputs));
        for drivers in [&mut self.strength_drivers, &mut self.rate_drivers] {
            bytes.list(drivers, |bytes, driver| {
                driver.input.transfer(bytes, names);
                driver.curve.transfer(bytes);
            });
        }
        bytes.require(self.rate_drivers.iter().all(|driver| driver.input != Followed::Distance));
        self.signal.transfer(bytes, &mut self.is_sustained);
        self.summarise();
    }

    fn drives_output(&self, row: usize) -> bool {
        self.outputs[row] != 0.0 || self.signal.curves().iter().any(|curve| curve.0 == FIRST_OUTPUT + row)
    }

    fn summarise(&mut self) {
        self.has_age_envelope = self.strength_drivers.iter().any(|driver| driver.input == Followed::Age);
        self.has_outputs = (0..OUTPUTS.len()).any(|row| self.drives_output(row));
    }

    #[inline]
    pub fn strength(&self, weight: f64, scale: f64) -> f64 {
        if self.ignores_scale { weight } else { weight * scale }
    }

    /// Whether it may show a flash or a vignette.
    pub fn flashes(&self) -> bool {
        (0..OUTPUTS.len()).any(|row| OUTPUTS[row].covers_picture() && self.drives_output(row))
    }
}
