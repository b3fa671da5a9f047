//! `.shake.json` files.

use std::fs::File;
use std::io::Read as _;
use std::path::Path;

use super::{FileError, atomic, file_name};
use crate::preset::Preset;

pub(crate) const EXTENSION: &str = ".shake.json";
const MAX_MEGABYTES: u64 = 64;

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
    let (mut bytes, limit) = (Vec::<u8>::new(), MAX_MEGABYTES << 20);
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
    let (preset, had_comments) =
        Preset::read(&read_bytes(path)?).map_err(|error| FileError::new(path, error))?;
    Ok(Loaded {
        preset,
        warning: had_comments.then_some("this file has comments, which saving will not keep"),
    })
}

pub(crate) fn save(path: &Path, preset: &Preset) -> Result<(), FileError> {
    let text = preset.to_json();
    if text.len() as u64 > MAX_MEGABYTES << 20 {
        return Err(FileError::new(
            path,
            format!("a preset is at most {MAX_MEGABYTES} MB; simplify its longest curves"),
        ));
    }
    atomic::write(path, |out| out.write_all(text.as_bytes()))
}
