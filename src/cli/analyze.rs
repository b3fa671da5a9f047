use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::common::{FPS, Outcome, load, number_in, print};
use crate::analysis::Measurements;
use crate::analysis::advice::{Advice, advise};
use crate::analysis::screen::Screen;
use crate::curve::tidy;
use crate::math::Channel;
use crate::param::Choice;
use crate::preset::timeline_data::Camera;

/// Measure a project, and list advice on it
#[derive(Debug, clap::Args)]
pub(super) struct Analyze {
    /// The project
    file: PathBuf,
    /// The game's frame rate, which decides what aliases
    #[arg(long, default_value = "60", value_parser = number_in(FPS))]
    fps: f64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Measure this shake alone, instead of the whole scenario
    #[arg(long, value_name = "NAME")]
    shake: Option<String>,
    /// Of the screen, in pixels [default: 1920, or a 2D project's]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
    /// Of the screen, in pixels [default: 1080, or a 2D project's]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    height: Option<u32>,
    /// Horizontal, in degrees [default: the project's]
    #[arg(long, value_parser = number_in(Camera::FOV))]
    fov: Option<f64>,
    /// To the subject, in centimetres [default: 300, or in 2D where a centimetre is a pixel]
    #[arg(long, value_name = "CM", value_parser = number_in(Screen::DISTANCE))]
    distance: Option<f64>,
}

const PLACES: [&str; 2] = ["centre", "corner"];

fn as_json(measured: &Measurements, screen: &Screen, advice: &[Advice]) -> Value {
    let channels = Channel::ALL.map(|channel| {
        let measure = &measured.channels[channel];
        (channel.word().to_owned(), json!({ "peak": tidy(measure.peak), "rms": tidy(measure.rms), "dominant_hz": tidy(measure.dominant_hz) }))
    });
    let mut on_screen = json!({ "width": screen.size[0], "height": screen.size[1], "fov": screen.fov, "distance": screen.distance });
    for (place, moved) in PLACES.into_iter().zip(measured.on_screen) {
        let [peak, rms] = [moved.peak, moved.rms].map(|pixels| [pixels, screen.percent(pixels)].map(tidy));
        on_screen[place] = json!({ "peak_pixels": peak[0], "rms_pixels": rms[0], "peak_percent": peak[1], "rms_percent": rms[1] });
    }
    let entry = |advice: &Advice| -> Value {
        json!({ "kind": advice.concern.word(), "place": advice.path, "message": advice.message })
    };
    let warnings: Vec<Value> = advice.iter().filter(|advice| advice.reason.is_none()).map(entry).collect();
    let accepted = advice.iter().filter_map(|advice| {
        Some(
            json!({ "kind": advice.concern.word(), "place": advice.path, "reason": advice.reason.as_ref()? }),
        )
    });
    json!({ "length": tidy(measured.seconds), "channels": Map::from_iter(channels), "screen": on_screen, "warnings": warnings, "accepted": accepted.collect::<Vec<Value>>() })
}

fn as_text(
    out: &mut dyn Write,
    measured: &Measurements,
    screen: &Screen,
    advice: &[Advice],
) -> io::Result<()> {
    writeln!(
        out,
        "Over {:.2} s:\n{:<12}{:>10}{:>10}{:>13}",
        measured.seconds, "", "peak", "RMS", "dominant"
    )?;
    for (channel, measure) in
        Channel::ALL.into_iter().zip(&measured.channels.0).filter(|(_, measure)| measure.peak > 0.0)
    {
        let label = format!("{} ({})", channel.label(), channel.param().unit.suffix().trim());
        writeln!(
            out,
            "{label:<12}{:>10.3}{:>10.3}{:>10.2} Hz",
            measure.peak, measure.rms, measure.dominant_hz
        )?;
    }
    writeln!(
        out,
        "At {}×{}, a FOV of {}° and {} cm:",
        screen.size[0], screen.size[1], screen.fov, screen.distance
    )?;
    for (place, moved) in PLACES.into_iter().zip(measured.on_screen) {
        writeln!(
            out,
            "  {place}: peak {:.1} px ({:.2}% of the width), RMS {:.1} px ({:.2}%)",
            moved.peak,
            screen.percent(moved.peak),
            moved.rms,
            screen.percent(moved.rms)
        )?;
    }
    advice.iter().try_for_each(|advice| match &advice.reason {
        Some(reason) => writeln!(out, "Accepted ({}): {}: {reason}", advice.concern.word(), advice.title),
        None => writeln!(out, "Warning ({}): {}: {}", advice.concern.word(), advice.title, advice.message),
    })
}

impl Analyze {
    pub fn run(self) -> Outcome {
        let preset = load(&self.file)?
            .played()
            .subject(&self.shake.unwrap_or_default())
            .map_err(|problem| format!("{}: {problem}", self.file.display()))?;
        let fov = self.fov.unwrap_or(preset.camera.fov);
        let usual = preset
            .flat()
            .map_or(Screen { size: [1920, 1080], fov, distance: Screen::DISTANCE.default }, |flat| {
                Screen::of_flat(flat, fov)
            });
        let size = [self.width.unwrap_or(usual.size[0]), self.height.unwrap_or(usual.size[1])];
        let screen = Screen { size, fov, distance: self.distance.unwrap_or(usual.distance) };
        let (measured, advice) =
            (Measurements::of(&preset, &screen, &|_| Ok(()))?, advise(&preset, self.fps, &|_| Ok(()))?);
        print(|out| {
            if self.json {
                writeln!(out, "{:#}", as_json(&measured, &screen, &advice))
            } else {
                as_text(out, &measured, &screen, &advice)
            }
        })
    }
}
