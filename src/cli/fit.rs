use std::path::PathBuf;

use super::common::{Outcome, load, print, save_new, spare_input};
use super::import;
use crate::analysis::fit::fit;
use crate::formats::import::{Options, import_file, is_foreign};
use crate::param::{Choice, Record};
use crate::preset::Preset;

/// Turn a recording into a few editable oscillator layers
#[derive(Debug, clap::Args)]
pub(super) struct Fit {
    /// A recording or a video that `import` reads, or a project with a curves layer
    file: PathBuf,
    /// The project to write
    #[arg(short, long, value_name = "PROJECT")]
    output: PathBuf,
    #[command(flatten)]
    options: Options,
}

impl Fit {
    pub fn run(self) -> Outcome {
        // The oscillators loop by themselves, so the recording is left as it is.
        let options = Options { close_loop: false, ..self.options.clone() };
        let imported =
            is_foreign(&self.file).then(|| import_file(&self.file, &options).outcome).transpose()?;
        let source = imported.as_ref().map_or_else(
            || load(&self.file).map(|preset| preset.played()),
            |imported| Ok(imported.preset.clone()),
        )?;
        spare_input(&self.file, &self.output)?;
        let mut layers =
            source.shakes.iter().flat_map(|shake| shake.layers.iter().map(move |layer| (shake, layer)));
        let found = layers
            .find(|(_, layer)| layer.signal.curves().is_some())
            .ok_or("it holds no camera recording; give a CSV, .chan, glTF or .anim".to_owned());
        let fitted =
            found.and_then(|(shake, layer)| fit(layer, &shake.name, self.options.close_loop, &|_| Ok(())));
        let fitted = fitted.map_err(|problem| format!("{}: {problem}", self.file.display()))?;
        save_new(
            &self.output,
            &Preset {
                camera: source.camera.clone(),
                shakes: vec![fitted.shake.clone().into()],
                ..Preset::blank(0)
            },
        )?;
        print(|out| {
            imported.iter().try_for_each(|imported| import::describe(out, imported))?;
            fitted.left_out.iter().try_for_each(|line| writeln!(out, "Left out: {line}"))?;
            writeln!(
                out,
                "Fitted {} layers. Recorded and fitted:\n{:<8}{:>18}{:>22}{:>9}",
                fitted.shake.layers.len(),
                "",
                "RMS",
                "95% of power below",
                "match"
            )?;
            for likeness in &fitted.channels {
                let ([a, b], [c, d]) = (likeness.rms, likeness.reach_hz());
                writeln!(
                    out,
                    "{:<8}{a:>9.3}{b:>9.3}{c:>10.2}{d:>9.2} Hz{:>8.0}%",
                    likeness.channel.label(),
                    likeness.percent()
                )?;
            }
            writeln!(out, "Wrote {}", self.output.display())
        })
    }
}
