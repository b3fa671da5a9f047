use std::path::{Path, PathBuf};

use super::common::{Outcome, tell};
use crate::formats::{FileError, atomic, preset_file};
use crate::param::Record;
use crate::preset::Preset;
use crate::preset::merge::merge;

/// Merge two people's changes to a project, as a merge driver for git
#[derive(Debug, clap::Args)]
pub(super) struct Merge {
    /// The project that both started from. It may be empty
    base: PathBuf,
    /// Our project, which gets the result
    ours: PathBuf,
    /// Their project
    theirs: PathBuf,
}

/// Its paths stay as they are written, because git puts the three files in any folder.
fn read(path: &Path, side: &str) -> Result<Preset, FileError> {
    let bytes = preset_file::read_bytes(path)?;
    if bytes.is_empty() && side == "the base" {
        return Ok(Preset::blank(0));
    }
    let (preset, had_comments) = Preset::read(&bytes)
        .map_err(|error| FileError::new(path, format!("{error} (in {side}; nothing was merged)")))?;
    if had_comments && side != "the base" {
        tell(
            "warning",
            &format_args!("{}: {side} has comments, which a merge does not keep", path.display()),
        );
    }
    Ok(preset)
}

impl Merge {
    pub fn run(self) -> Outcome {
        let ours = read(&self.ours, "ours")?;
        let (merged, conflicts) =
            merge(&read(&self.base, "the base")?, &ours, &read(&self.theirs, "theirs")?);
        if merged != ours {
            atomic::write(&self.ours, |mut out| merged.write_json(&mut out))?;
        }
        conflicts.iter().for_each(|conflict| tell("conflict", conflict));
        if conflicts.is_empty() {
            return Ok(());
        }
        Err("the project is valid, and has our side of each conflict above; open it, set those values as you want them, and commit it".into())
    }
}
