use std::path::{Path, PathBuf};

use super::common::{FPS, Outcome, number_in, print, tell};
use crate::analysis::advice::advise;
use crate::formats::{paths, preset_file};
use crate::media::local_path;
use crate::param::Choice;
use crate::preset::Preset;
use crate::preset::export_target::Format;

/// Validate projects, and warn of what may be wrong with them
#[derive(Debug, clap::Args)]
pub(super) struct Check {
    /// The projects
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on advice that a project has not accepted
    #[arg(long)]
    strict: bool,
    /// The game's frame rate, which decides what aliases
    #[arg(long, default_value = "60", value_parser = number_in(FPS))]
    fps: f64,
}

/// A warning for each remembered bank that exists, and is not what the project would write.
fn outdated_banks(file: &Path, preset: &Preset) -> Vec<String> {
    let banks = preset.exports.iter().enumerate().filter(|(_, target)| target.format == Format::Bank);
    let outdated = banks.filter_map(|(index, target)| {
        let path = local_path(&target.path, &paths::folder_of(file)).ok().filter(|path| path.is_file())?;
        (preset_file::read_bytes(&path).ok() != preset.bank().ok()).then(|| {
            format!(
                "{}: exports[{index}]: the bank {} is out of date; save the project in the editor, or export the bank again",
                file.display(),
                target.path
            )
        })
    });
    outdated.collect()
}

impl Check {
    fn check(&self, file: &Path) -> Outcome {
        let (loaded, name) = (preset_file::load(file)?, file.display());
        loaded.warning.iter().for_each(|warning| tell("warning", &format_args!("{name}: {warning}")));
        let unknown: Vec<String> = (0..)
            .zip(&loaded.preset.exports)
            .filter_map(|(index, target): (usize, _)| {
                Some(format!("{name}: exports[{index}].format: {}", target.unknown_format()?))
            })
            .collect();
        let outdated = outdated_banks(file, &loaded.preset);
        outdated.iter().for_each(|warning| tell("warning", warning));
        unknown.iter().for_each(|warning| tell("warning", warning));
        let mut advice = advise(&loaded.preset, self.fps, &|_| Ok(()))?;
        advice.retain(|advice| advice.reason.is_none());
        advice.iter().for_each(|advice| {
            tell(
                "warning",
                &format_args!("{name}: {}: {} [{}]", advice.path, advice.message, advice.concern.word()),
            )
        });
        if self.strict && !outdated.is_empty() {
            return Err(format!("{name}: a bank is out of date").into());
        }
        if self.strict && !(advice.is_empty() && unknown.is_empty()) {
            return Err(format!(
                "{name}: it has warnings; fix them, or accept them with a reason in the editor's Advice tab"
            )
            .into());
        }
        print(|out| writeln!(out, "{name}: ok"))
    }

    pub fn run(self) -> Outcome {
        if let [file] = self.files.as_slice() {
            return self.check(file);
        }
        let failures = self
            .files
            .iter()
            .filter_map(|file| self.check(file).err())
            .inspect(|error| tell("error", error))
            .count();
        if failures == 0 {
            Ok(())
        } else {
            Err(format!("{failures} of {} projects failed", self.files.len()).into())
        }
    }
}
