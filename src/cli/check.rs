use std::path::PathBuf;

use super::{Outcome, print, tell};
use crate::character::ClipId;
use crate::formats::preset_file;
use crate::param::Choice;

/// Validate presets
#[derive(Debug, clap::Args)]
pub(super) struct Check {
    /// The presets
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Outcome {
        let mut failures: usize = 0;
        for file in &self.files {
            match preset_file::load(file) {
                Ok(loaded) => {
                    let clips = ClipId::all().into_iter().filter_map(|id| {
                        Some(format!("character.clips.{}: {}", id.word(), loaded.preset.rig().warning(id)?))
                    });
                    for warning in loaded.warning.map(str::to_owned).into_iter().chain(clips) {
                        tell("warning", &format_args!("{}: {warning}", file.display()));
                    }
                    print(|out| writeln!(out, "{}: ok", file.display()))?;
                }
                Err(error) if self.files.len() == 1 => return Err(error.into()),
                Err(error) => {
                    tell("error", &error);
                    failures += 1;
                }
            }
        }
        if failures == 0 {
            Ok(())
        } else {
            Err(format!("{failures} of {} presets failed", self.files.len()).into())
        }
    }
}
