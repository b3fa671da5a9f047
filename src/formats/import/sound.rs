//! A shake that follows a sound: its lows as slow, heavy motion, its highs as rattle, and both as rumble.

use std::path::Path;

use super::content::{Content, curves_layer, linear};
use super::reading::Reading;
use crate::curve::{Curve, Key, tidy};
use crate::formats::paths::{folder_of, whole};
use crate::math::{Channel, random};
use crate::media::{self, BAND_RATE, Kind, Loudness};
use crate::shake::layer::curves::FIRST_RUMBLE;
use crate::shake::{Curves, Layer};

/// The channel, its hertz, and its amplitude where the sound is loudest.
type Swing = (Channel, f64, f64);

const HEAVY: [Swing; 3] = [(Channel::Pitch, 5.0, 1.5), (Channel::Z, 4.0, -2.5), (Channel::Roll, 6.0, 0.6)];
const RATTLE: [Swing; 2] = [(Channel::Pitch, 24.0, 0.3), (Channel::Yaw, 21.0, 0.35)];
/// The seconds over which the lows and the highs are averaged. That of the lows covers a whole cycle.
const WINDOWS: [f64; 2] = [0.04, 0.01];
/// Less than this share of the loudest moment is silence.
const FLOOR: f64 = 0.03;
const RUMBLE_TOLERANCE: f64 = 0.04;

/// How loud one band is at each step, from 0 to 1.
struct Level(Vec<f64>);

impl Level {
    /// Of the lows and of the highs. Both share one scale, so a hum gives no rattle.
    fn both(loudness: &Loudness) -> [Self; 2] {
        let mut levels = [0, 1].map(|band| {
            let (powers, steps) = (&loudness.bands, (WINDOWS[band] * BAND_RATE) as usize);
            let mean = |step: usize| -> f64 {
                let before = &powers[(step + 1).saturating_sub(steps)..=step];
                before.iter().map(|powers| f64::from(powers[band])).sum::<f64>() / steps as f64
            };
            (0..powers.len()).map(|step| mean(step).sqrt()).collect::<Vec<f64>>()
        });
        let loudest = levels.iter().flatten().copied().fold(1e-4, f64::max);
        levels
            .iter_mut()
            .flatten()
            .for_each(|level| *level = Some(*level / loudest).filter(|share| *share >= FLOOR).unwrap_or(0.0));
        levels.map(Self)
    }

    fn peak(&self, from: f64, to: f64) -> f64 {
        let [first, end] = [from, to].map(|time| ((time * BAND_RATE).round() as usize).min(self.0.len()));
        self.0[first..end.max(first)].iter().copied().fold(0.0, f64::max)
    }

    /// A key at the end of each swing. A strong onset starts the swings over, so each hit moves the camera at once.
    fn swings(&self, (channel, hertz, amplitude): Swing, onsets: &[f64]) -> Curve {
        let (half, end) = (0.5 / hertz, self.0.len() as f64 / BAND_RATE);
        let (mut keys, mut time, mut side) = (Vec::<Key>::new(), 0.0, 0.0);
        while time < end + half {
            if side == 0.0 {
                // At rest, until it next gets loud.
                let first = (time * BAND_RATE).ceil() as usize;
                let Some(wait) = self.0.iter().skip(first).position(|level| *level > 0.0) else { break };
                let start = (first + wait) as f64 / BAND_RATE;
                keys.extend(
                    keys.last()
                        .is_none_or(|last| last.time < start - 1e-4)
                        .then(|| Key::new(tidy(start), 0.0)),
                );
                (time, side) = (start + half / 3.0, 1.0);
            }
            let vary = if side > 0.0 && keys.last().is_some_and(|last| last.value == 0.0) {
                1.0
            } else {
                1.0 - 0.25 * random::unit(channel as u64, keys.len() as u64)
            };
            let level = self.peak(time - half / 3.0, time + half / 3.0 + 0.005);
            keys.push(Key::new(
                (time * 1e4).round() / 1e4,
                (side * amplitude * level * vary * 1e3).round() / 1e3 + 0.0,
            ));
            let next = onsets[onsets.partition_point(|onset| *onset <= time)..]
                .iter()
                .take_while(|onset| **onset < time + half);
            (time, side) = match next.copied().find(|onset| self.peak(*onset, onset + half) > 1.5 * level) {
                _ if level == 0.0 => (time, 0.0),
                Some(onset) => (onset + half / 3.0, 1.0),
                None => (time + half, -side),
            };
        }
        keys.extend(keys.last().is_some_and(|last| last.value != 0.0).then(|| Key::new(tidy(time), 0.0)));
        Curve::new(keys.into_iter().map(|key| Key { tangent: crate::curve::Tangent::Clamped, ..key }))
    }

    /// Straight lines, with a key wherever the level has moved by enough to be felt.
    fn rumble(&self) -> Curve {
        let (mut points, mut last) = (Vec::<(usize, f64)>::new(), 0.0);
        // A motor cannot follow faster than this.
        const STEPS: usize = 4;
        let levels = self.0.chunks(STEPS).map(|levels| levels.iter().copied().fold(0.0, f64::max));
        for (step, level) in levels.chain([0.0]).map(|level| (level * 100.0).round() / 100.0).enumerate() {
            if (level - last).abs() > RUMBLE_TOLERANCE || (level == 0.0) != (last == 0.0) {
                let is_jump = step > 0
                    && points.last().is_none_or(|point| point.0 + 1 < step)
                    && (last == 0.0 || level - last > 2.0 * RUMBLE_TOLERANCE);
                points.extend(is_jump.then(|| (step - 1, last)));
                points.push((step, level));
                last = level;
            }
        }
        linear(points.into_iter().map(|(step, level)| ((step * STEPS) as f64 / BAND_RATE, level)))
    }
}

fn layers(loudness: &Loudness) -> Vec<Layer> {
    let ([lows, highs], mut all) = (Level::both(loudness), <[Curves; 3]>::default());
    for (curves, (level, swings)) in all.iter_mut().zip([(&lows, &HEAVY[..]), (&highs, &RATTLE[..])]) {
        swings.iter().for_each(|swing| *curves.curve_mut(swing.0) = level.swings(*swing, &loudness.onsets));
    }
    all[2].channels.0[FIRST_RUMBLE..].clone_from_slice(&[lows.rumble(), highs.rumble()]);
    let named = ["Heavy", "Rattle", "Rumble"].into_iter().zip(all);
    named
        .filter(|(_, curves)| curves.keyed_seconds() > 0.0)
        .map(|(name, curves)| curves_layer(name, curves))
        .collect()
}

pub(super) fn read(path: &Path, reading: &mut Reading) -> Result<Content, String> {
    let (path, folder) = (whole(path), folder_of(path));
    let stated = path.to_str().ok_or("its path is not Unicode; rename it")?;
    let loaded = media::load(Kind::Sound, stated, &folder, &|_| Ok(()));
    let sound = loaded.media?.sound().cloned().ok_or("it is not a sound")?;
    let mut content = Content::of_layers(&reading.name, layers(&sound.loudness));
    if content.shakes[0].layers.is_empty() {
        return Err("the sound is silent; choose another".to_owned());
    }
    content.shakes[0].sound.path = stated.to_owned();
    reading.summary = format!("{:.2} s of sound, as {}", sound.seconds(), content.inventory());
    reading.assumed.push("the loudest moment is a medium hit; the shake's Strength changes that".to_owned());
    reading.left_out.extend(loaded.left_out);
    Ok(content)
}
