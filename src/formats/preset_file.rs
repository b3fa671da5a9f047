//! `.shake.json` files.

use std::fs::File;
use std::io::Read as _;
use std::path::{Path, PathBuf};

use super::{FileError, atomic, file_name};
use crate::preset::size::{MAX_BYTES, MAX_MEGABYTES, SizeCheck};
use crate::preset::{Preset, json};

pub(crate) const EXTENSION: &str = ".shake.json";

#[derive(Debug)]
pub(crate) struct Loaded {
    pub preset: Preset,
    pub warning: Option<&'static str>,
}

/// A file's name without `.shake.json`.
pub(crate) fn title(path: &Path) -> String {
    file_name(path).trim_end_matches(".json").trim_end_matches(".shake").to_owned()
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let (mut bytes, limit) = (Vec::<u8>::new(), MAX_BYTES as u64);
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::io(path, "read", &error))?;
    if bytes.len() as u64 > limit {
        return Err(FileError::new(
            path,
            format!("Judder reads at most {MAX_MEGABYTES} MB; check that this is the right file"),
        ));
    }
    Ok(bytes)
}

pub(crate) fn load(path: &Path) -> Result<Loaded, FileError> {
    let (mut preset, had_comments) =
        Preset::read(&read_bytes(path)?).map_err(|error| FileError::new(path, error))?;
    preset.make_paths_absolute(path);
    Ok(Loaded {
        preset,
        warning: had_comments.then_some("this file has comments, which saving will not keep"),
    })
}

/// For editing. A tightly written file can hold more than Judder could save again.
pub(crate) fn load_to_edit(path: &Path) -> Result<Loaded, FileError> {
    let mut loaded = load(path)?;
    SizeCheck::default()
        .check(&mut loaded.preset)
        .map_err(|error| FileError::new(path, format!("it could not be saved again: {}", error.problem)))?;
    Ok(loaded)
}

pub(crate) fn save(path: &Path, preset: &Preset) -> Result<(), FileError> {
    let mut preset = preset.clone();
    preset.make_paths_relative(path);
    SizeCheck::default().check(&mut preset).map_err(|error| FileError::new(path, error.problem))?;
    atomic::write(path, |mut out| preset.write_json(&mut out))
}

/// Saves a new project. Another one that is there is kept beside it, and its new name is returned.
pub(crate) fn save_new(path: &Path, preset: &Preset) -> Result<Option<PathBuf>, FileError> {
    let is_other = is_at(path) && !load(path).is_ok_and(|old| old.preset == *preset && old.warning.is_none());
    let kept = is_other.then(|| atomic::name_to_keep(path));
    if let Some(kept) = &kept {
        atomic::write(kept, |out| std::io::copy(&mut File::open(path)?, out).map(drop))?;
    }
    // The first error is the one to tell.
    save(path, preset).inspect_err(|_| kept.iter().for_each(|kept| _ = std::fs::remove_file(kept)))?;
    Ok(kept)
}

/// Reads, changes and saves a preset, while any other Judder that would do the same waits.
/// Returns the warning from reading it.
pub(crate) fn update(
    path: &Path,
    change: impl FnOnce(&mut Preset) -> Result<(), String>,
) -> Result<Option<&'static str>, FileError> {
    let _lock = atomic::lock(path)?;
    let Loaded { mut preset, warning } = load(path)?;
    change(&mut preset).map_err(|problem| FileError::new(path, problem))?;
    preset.check().map_err(|error| FileError::new(path, error))?;
    save(path, &preset).map(|()| warning)
}

/// Whether a preset is there, by its name or by its contents. A damaged one counts.
pub(crate) fn is_at(path: &Path) -> bool {
    let is_named = |path: &Path| -> bool { file_name(path).to_lowercase().ends_with(EXTENSION) };
    let has_version = |bytes: Vec<u8>| -> bool {
        json::parse(&bytes).is_ok_and(|value| value.get("version").is_some_and(serde_json::Value::is_number))
    };
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
        && (is_named(path) || is_named(&atomic::destination(path)) || read_bytes(path).is_ok_and(has_version))
}
