//! What the subcommands share: messages, output, and checks of their arguments.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use crate::character::ClipId;
pub(super) use crate::formats::import::number_in;
use crate::formats::{FileError, preset_file};
use crate::param::{Choice, Param};
use crate::preset::Preset;

pub(super) type Outcome = Result<(), Box<dyn Error>>;

pub(super) fn tell(kind: &str, message: &dyn std::fmt::Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

pub(super) fn load(path: &Path) -> Result<Preset, FileError> {
    Ok(preset_file::load(path)?.preset)
}

/// A reader that stops early, as `head` does, is no error.
pub(super) fn print(results: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match results(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Refuses to write a result over the file that it came from.
pub(super) fn spare_input(input: &Path, output: &Path) -> Outcome {
    if input.is_file() && output.is_file() && same_file::is_same_file(input, output).unwrap_or(false) {
        return Err(format!("{}: this is the input itself; give -o another name", output.display()).into());
    }
    Ok(())
}

pub(super) fn save_new(output: &Path, preset: &Preset) -> Outcome {
    if let Some(kept) = preset_file::save_new(output, preset)? {
        tell(
            "note",
            &format_args!("{}: the project that was here is kept as {}", output.display(), kept.display()),
        );
    }
    Ok(())
}

/// For a result that is no preset: refuses to write it over one, or over a file that `preset` uses.
pub(super) fn spare_presets(input: &Path, preset: &Preset, output: &Path) -> Outcome {
    spare_input(input, output)?;
    if preset.uses_file(output) {
        return Err(format!(
            "{}: the project uses this file, which would be lost; give -o another name",
            output.display()
        )
        .into());
    }
    if preset_file::is_at(output) {
        return Err(format!(
            "{}: this is a project, which would be lost; give -o another name",
            output.display()
        )
        .into());
    }
    Ok(())
}

pub(super) const SECONDS: Param = Param::group("").seconds();
pub(super) const FPS: Param = Param::group("").range(0.01, 10_000.0);
pub(super) const MAX_ROWS: f64 = 5e6;

pub(super) fn check_rows(file: &Path, fps: f64, seconds: f64) -> Outcome {
    if fps * seconds > MAX_ROWS {
        return Err(format!(
            "{}: {seconds} s at {fps} fps is over {MAX_ROWS} rows; lower --fps or --duration",
            file.display()
        )
        .into());
    }
    Ok(())
}

pub(super) fn clip_named(word: &str) -> Result<ClipId, String> {
    ClipId::all()
        .into_iter()
        .find(|id| id.word() == word)
        .ok_or_else(|| format!("give one of {}", ClipId::all().map(|id| id.word()).join(", ")))
}
