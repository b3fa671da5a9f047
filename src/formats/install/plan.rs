//! What an installation would change, and doing it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::kit::{Kit, read};
use super::unity_meta;
use crate::formats::FileError;
use crate::formats::atomic::{self, Batch};
use crate::formats::export::files::{self, OutputFile};
use crate::preset::Preset;
use crate::preset::export_target::Format;

/// The checksum of each file that the last installation wrote. It tells an old file from a changed one.
const RECORD: &str = ".judder-install.json";
type Record = BTreeMap<String, u32>;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub folder: PathBuf,
    pub bank: PathBuf,
    /// Files that the user has changed or put there. Carrying the plan out replaces them.
    pub changed: Vec<PathBuf>,
    writes: Vec<(PathBuf, Cow<'static, [u8]>)>,
    obsolete: Vec<PathBuf>,
}

/// Git may change line ends, which is no change of the user's.
fn checksum(bytes: &[u8]) -> u32 {
    crc32fast::hash(&bytes.iter().copied().filter(|byte| *byte != b'\r').collect::<Vec<u8>>())
}

impl Plan {
    /// With no `bank`, the game's own stays as it is.
    pub fn new(kit: &Kit, project: &Path, bank: Option<(&Preset, Vec<u8>)>) -> Result<Self, FileError> {
        if project.exists() && !project.is_dir() {
            return Err(FileError::new(project, "this is a file; choose the game's folder"));
        }
        let folder = project.join(kit.folder);
        let old_record = read(&folder.join(RECORD));
        // Without a record that can be read, every file that differs counts as the user's.
        let mut before: Record =
            old_record.as_ref().and_then(|bytes| serde_json::from_slice(bytes).ok()).unwrap_or_default();
        let (mut record, bank_path) = (Record::new(), kit.bank_path(project));
        let mut plan =
            Self { folder, bank: bank_path, changed: Vec::new(), writes: Vec::new(), obsolete: Vec::new() };
        for (name, contents) in kit.files() {
            let (path, wanted, installed) =
                (plan.folder.join(&name), checksum(contents), before.remove(&name));
            let found = read(&path).map(|bytes| checksum(&bytes));
            record.insert(name, wanted);
            if found != Some(wanted) {
                let is_ours = path.symlink_metadata().is_err() || (found.is_some() && found == installed);
                plan.changed.extend((!is_ours).then(|| path.clone()));
                plan.writes.push((path, contents.into()));
            }
        }
        record.extend(before.extract_if(.., |name, _| kit.neighbour_owns(name)));
        // The record may come from anyone, so it must not lead out of the player's folder.
        let inside = fs::canonicalize(&plan.folder).unwrap_or_default();
        for (name, installed) in before {
            let path = plan.folder.join(&name);
            let is_inside = Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)))
                && fs::canonicalize(&path).is_ok_and(|real| real.starts_with(&inside));
            if is_inside && read(&path).is_some_and(|bytes| checksum(&bytes) == installed) {
                plan.obsolete.push(path);
            }
        }
        let (path, record) =
            (plan.folder.join(RECORD), format!("{:#}\n", serde_json::json!(record)).into_bytes());
        if old_record.as_deref().map(checksum) != Some(checksum(&record)) {
            plan.changed.extend(path.is_symlink().then(|| path.clone()));
            plan.writes.push((path, record.into()));
        }
        // Scenes name a script by its id, so one that is there never changes.
        for (name, text) in unity_meta::files(kit) {
            let path = plan.folder.join(name);
            plan.writes.extend(path.symlink_metadata().is_err().then(|| (path, text.into_bytes().into())));
        }
        let names = bank.as_ref().map(|bank| bank.1.clone()).or_else(|| read(&plan.bank));
        let constants = names.and_then(|bank| kit.constants(project, &bank));
        plan.writes.extend(constants.map(|(path, text)| (path, text.into_bytes().into())));
        if let Some((preset, bank)) = bank {
            let others = files::inspect(Format::Bank, &plan.bank, preset)
                .into_iter()
                .filter(OutputFile::needs_consent);
            plan.changed.extend(others.map(|file| file.path));
            plan.writes.push((plan.bank.clone(), bank.into()));
        }
        Ok(plan)
    }

    pub fn changes_player(&self) -> bool {
        self.writes.iter().any(|(path, _)| *path != self.bank)
    }

    /// Returns the new names of the changed files, which are kept.
    pub fn carry_out(&self) -> Result<Vec<PathBuf>, FileError> {
        let (mut batch, mut kept) = (Batch::default(), Vec::<PathBuf>::new());
        for (path, _) in &self.writes {
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder).map_err(|error| FileError::io(path, "write", &error))?;
        }
        for path in &self.changed {
            let name = atomic::name_to_keep(path);
            fs::rename(path, &name).map_err(|error| FileError::io(path, "write", &error))?;
            kept.push(name);
        }
        let written =
            self.writes.iter().try_for_each(|(path, bytes)| batch.add(path, |out| out.write_all(bytes)));
        if let Err(error) = written.and_then(|()| batch.commit()) {
            // The first error is the one to tell.
            kept.iter().zip(&self.changed).for_each(|(name, path)| _ = fs::rename(name, path));
            return Err(error);
        }
        for path in &self.obsolete {
            fs::remove_file(path).map_err(|error| FileError::io(path, "write", &error))?;
        }
        Ok(kept)
    }
}
