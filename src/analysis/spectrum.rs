use std::f64::consts::TAU;

use realfft::RealFftPlanner;

/// The power of a signal by frequency, without its mean. It adds up to the variance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spectrum {
    /// Hertz from one bin to the next.
    pub step: f64,
    pub power: Vec<f64>,
}

pub(crate) fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len().max(1) as f64
}

pub(crate) fn rms(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len().max(1) as f64).sqrt()
}

pub(super) fn centred(samples: &[f64]) -> Vec<f64> {
    let mean = mean(samples);
    samples.iter().map(|sample| sample - mean).collect()
}

/// Makes spectra, and keeps its tables from one to the next.
pub(crate) struct Analyser {
    planner: RealFftPlanner<f64>,
    pub rate: f64,
}

impl Analyser {
    pub fn new(rate: f64) -> Self {
        Self { planner: RealFftPlanner::new(), rate }
    }

    /// With no window, which would hide the start of a blow. Padding makes the bins finer.
    pub fn spectrum(&mut self, samples: &[f64]) -> Spectrum {
        self.padded(
            samples,
            (samples.len() * if samples.len() < 50_000 { 4 } else { 1 }).max(4).next_power_of_two(),
        )
    }

    pub(super) fn padded(&mut self, samples: &[f64], size: usize) -> Spectrum {
        let (fft, mut input) = (self.planner.plan_fft_forward(size), centred(samples));
        input.resize(size, 0.0);
        let mut output = fft.make_output_vec();
        // It can only fail on buffers of the wrong length.
        let _ = fft.process(&mut input, &mut output);
        let scale = 2.0 / (size * samples.len().max(1)) as f64;
        Spectrum {
            step: self.rate / size as f64,
            power: output.iter().map(|bin| bin.norm_sqr() * scale).collect(),
        }
    }

    /// Under a Hann window, which keeps the two ends from adding high frequencies.
    pub(super) fn tapered(&mut self, samples: &[f64]) -> Spectrum {
        let weight = |index: usize| -> f64 { 0.5 - 0.5 * (TAU * index as f64 / samples.len() as f64).cos() };
        self.spectrum(
            &centred(samples)
                .iter()
                .enumerate()
                .map(|(index, sample)| sample * weight(index))
                .collect::<Vec<f64>>(),
        )
    }
}

impl Spectrum {
    pub fn total(&self) -> f64 {
        self.power.iter().sum()
    }

    pub fn between(&self, low: f64, high: f64) -> f64 {
        let [low, high] =
            [low, high].map(|hertz| ((hertz / self.step).ceil() as usize).min(self.power.len()));
        self.power[low..high.max(low)].iter().sum()
    }

    /// The frequency below which this share of the power lies.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut left = share * self.total();
        let bin = self.power.iter().position(|power| {
            left -= power;
            left <= 0.0
        });
        bin.unwrap_or(0) as f64 * self.step
    }

    pub fn strongest(&self) -> f64 {
        self.power
            .iter()
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(b.1))
            .map_or(0.0, |(bin, _)| bin as f64 * self.step)
    }

    /// How much of their power two spectra have in the same octaves, from 0 to 1.
    pub fn overlap(&self, other: &Self) -> f64 {
        let edge = |octave: i32| -> f64 { if octave < -2 { 0.0 } else { 2_f64.powi(octave) } };
        let shared: f64 = (-3..14)
            .map(|octave| {
                self.between(edge(octave), edge(octave + 1))
                    .min(other.between(edge(octave), edge(octave + 1)))
            })
            .sum();
        shared / self.total().max(other.total()).max(1e-300)
    }

    /// To draw on a logarithmic axis: powers of ten of the frequency, and the strongest amplitude near each.
    pub fn outline(&self, [low, high]: [f64; 2], seconds: f64) -> Vec<[f64; 2]> {
        const POINTS: u32 = 400;
        let amplitude = |bin: usize| -> f64 {
            (2.0 * self.power.get(bin).unwrap_or(&0.0) / (self.step * seconds)).sqrt()
        };
        let decade = |point: u32| -> f64 { low + (high - low) * f64::from(point) / f64::from(POINTS) };
        let point = |point: u32| -> [f64; 2] {
            let [from, to] = [point, point + 1].map(|point| 10_f64.powf(decade(point)) / self.step);
            let between =
                crate::math::lerp(amplitude(from as usize), amplitude(from as usize + 1), from.fract());
            [
                decade(point),
                (from as usize + 1..=(to as usize).min(self.power.len()))
                    .map(amplitude)
                    .fold(between, f64::max),
            ]
        };
        (0..=POINTS).map(point).collect()
    }
}
