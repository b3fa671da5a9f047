use std::path::PathBuf;

use indicatif::ProgressBar;

use super::{Outcome, load, number_in, print, spare_input};
use crate::character::ClipId;
use crate::formats::export::export;
use crate::formats::preset_file;
use crate::param::{Choice, Record};
use crate::preset::export_target::{ExportTarget, Format};
use crate::render::{ExportHost, Framing};

fn clip(word: &str) -> Result<ClipId, String> {
    ClipId::all()
        .into_iter()
        .find(|id| id.word() == word)
        .ok_or_else(|| format!("give one of {}", ClipId::all().map(|id| id.word()).join(", ")))
}

/// Write a preset in another program's format
#[derive(Debug, clap::Args)]
pub(super) struct Export {
    /// The preset
    file: PathBuf,
    /// The format [default: every export that the preset remembers]
    #[arg(long, value_enum, value_name = "FORMAT", requires = "output")]
    to: Option<Format>,
    /// The file to write
    #[arg(short, long, value_name = "OUT", requires = "to")]
    output: Option<PathBuf>,
    /// Samples to a second
    #[arg(long, default_value = "60", value_parser = number_in(ExportTarget::FPS), requires = "to")]
    fps: f64,
    /// This shake alone, instead of the whole timeline
    #[arg(long, value_name = "NAME", requires = "to")]
    shake: Option<String>,
    /// Include the moves that tracks give the camera
    #[arg(long, requires = "to")]
    include_camera: bool,
    /// For `--to turn`: whose curves to write
    #[arg(long, value_name = "NAME", default_value = "turn_right_90", value_parser = clip, requires = "to")]
    clip: ClipId,
    /// For a GIF: the kind of game to show it in [default: third-person if there is a character]
    #[arg(long, value_enum)]
    framing: Option<Framing>,
}

impl Export {
    pub fn run(self) -> Outcome {
        let preset = load(&self.file)?;
        let targets: Vec<(PathBuf, ExportTarget)> = match self.to.zip(self.output) {
            Some((format, output)) => {
                let (path, shake) = (output.to_string_lossy().into_owned(), self.shake.unwrap_or_default());
                vec![(
                    output,
                    ExportTarget {
                        format,
                        path,
                        shake,
                        clip: self.clip,
                        fps: self.fps,
                        include_camera: self.include_camera,
                        ..ExportTarget::blank(0)
                    },
                )]
            }
            None => preset
                .exports
                .iter()
                .map(|target| (self.file.with_file_name("").join(&target.path), target.clone()))
                .collect(),
        };
        if targets.is_empty() {
            return Err(format!(
                "{}: this preset remembers no export; give --to and -o",
                self.file.display()
            )
            .into());
        }
        let framing = self.framing.unwrap_or(if preset.character.is_some() {
            Framing::ThirdPerson
        } else {
            Framing::FirstPerson
        });
        for (path, target) in targets {
            spare_input(&self.file, &path)?;
            let bar = ProgressBar::new(1000);
            let mut host = ExportHost::new(framing, |share| {
                bar.set_position((share * 1000.0) as u64);
                Ok(())
            });
            let made = export(&preset, &target, &preset_file::title(&self.file), &mut host);
            bar.finish_and_clear();
            let made = made.map_err(|problem| format!("{}: {problem}", self.file.display()))?;
            let written = made.write(target.format, &path)?;
            print(|out| {
                written
                    .iter()
                    .try_for_each(|path| writeln!(out, "Wrote {}", path.display()))
                    .and_then(|()| writeln!(out, "{}", made.report))
            })?;
        }
        Ok(())
    }
}
