use std::io::{self, Write};
use std::path::PathBuf;

use super::common::{Outcome, load, print, save_new, spare_input, tell};
use crate::formats::import::{Imported, Options, import_file};
use crate::formats::preset_file;
use crate::media::Kind;
use crate::param::Choice;

/// Make a project from another program's shake, curve, recording or turn, or from a sound or a video
#[derive(Debug, clap::Args)]
pub(super) struct Import {
    /// A file from Unreal, Unity or Godot, a CSV, .chan, .gcsv, glTF, FBX, BVH, sound or video, or a folder of shakes
    file: PathBuf,
    /// The project to write
    #[arg(short, long, value_name = "PROJECT")]
    output: PathBuf,
    /// Add to that project, instead of replacing it and keeping the old one as .old1
    #[arg(long)]
    add: bool,
    /// With --add: replace a turn clip that has been edited
    #[arg(long, requires = "add")]
    force: bool,
    #[command(flatten)]
    options: Options,
}

pub(super) fn describe(out: &mut dyn Write, imported: &Imported) -> io::Result<()> {
    writeln!(out, "Read: {}", imported.summary)?;
    imported.assumed.iter().try_for_each(|line| writeln!(out, "Assumed: {line}"))?;
    imported.left_out.iter().try_for_each(|line| writeln!(out, "Left out: {line}"))?;
    imported.skipped.iter().try_for_each(|line| writeln!(out, "Skipped: {line}"))
}

impl Import {
    pub fn run(mut self) -> Outcome {
        if self.add && Kind::of(&self.file) == Some(Kind::Video) && self.output.exists() {
            self.options.pixels = self.options.pixels.or(load(&self.output)?.flat().map(|flat| flat.width));
        }
        let imported = import_file(&self.file, &self.options).outcome?;
        spare_input(&self.file, &self.output)?;
        if self.add {
            let warning = preset_file::update(&self.output, |preset| {
                if let Some(clip) = imported.content.replaced_clip(preset).filter(|_| !self.force) {
                    return Err(format!(
                        "its clip {} has been edited, and would be lost; to replace it, add --force",
                        clip.word()
                    ));
                }
                imported.content.add_to(preset);
                Ok(())
            })?;
            if let Some(warning) = &warning {
                tell("warning", &format_args!("{}: {warning}", self.output.display()));
            }
        } else {
            save_new(&self.output, &imported.preset)?;
        }
        print(|out| describe(out, &imported).and_then(|()| writeln!(out, "Wrote {}", self.output.display())))
    }
}
