use crate::camera::layer::Voice;
use crate::camera::{Frame, Shake, Space};
use crate::math::{reached, saturate};
use crate::param::{Fields, Named, Param, Record, Unit};

/// Plays a shake without end, as strongly as the trauma that cues have added.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trauma {
    pub shake: String,
    pub decay: f64,
    pub power: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TraumaLevel {
    level: f64,
    since: f64,
}

impl TraumaLevel {
    pub fn at(&self, decay: f64, now: f64) -> f64 {
        if reached(now, self.drained_at(decay)) {
            0.0
        } else {
            saturate(self.level - decay * (now - self.since))
        }
    }

    pub fn add(&mut self, amount: f64, decay: f64, now: f64) {
        *self = Self { level: saturate(self.at(decay, now) + amount), since: now };
    }

    pub fn drained_at(&self, decay: f64) -> f64 {
        self.since + self.level / decay
    }
}

impl Trauma {
    pub const POWER: Param =
        Param::new("power", "Power", "Higher keeps light trauma subtle and heavy trauma violent.")
            .range(0.1, 10.0)
            .default(2.0);

    /// Trauma is the envelope, so the layers' own timing is not used.
    pub fn apply(&self, level: f64, shake: &Shake, now: f64, seed: u64, alpha: f64, frame: &mut Frame) {
        if level <= 0.0 {
            return;
        }
        let weight = alpha * level.powf(Self::POWER.limit(self.power));
        for layer in shake.layers.iter().filter(|layer| !layer.muted) {
            let sample = Voice::new(-layer.envelope.delay).sample(layer, now, seed);
            layer.apply(&sample, weight, 1.0, Space::Camera, frame);
        }
    }
}

const SHAKE: Param =
    Param::new("shake", "Shake", "The endless shake that trauma turns up and down.").required();
const DECAY: Param = Param::new("decay", "Decay", "How much trauma drains in a second.")
    .unit(Unit::PerSecond)
    .range(0.001, 1000.0)
    .default(1.0);

impl Record for Trauma {
    fn blank(_: usize) -> Self {
        Self { shake: String::new(), decay: DECAY.default, power: Self::POWER.default }
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        fields.reference(&SHAKE, Named::Shake, &mut self.shake);
        fields.number(&DECAY, &mut self.decay);
        fields.number(&Self::POWER, &mut self.power);
    }
}
