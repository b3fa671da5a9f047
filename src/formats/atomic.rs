//! Writing that leaves either all the old files or all the new ones.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::scratch::{self, Scratch};
use super::{FileError, is_in_use};

/// Engines and virus scanners on Windows open a changed file for a moment.
const TRIES_IF_IN_USE: usize = 10;
const PAUSE_IF_IN_USE: Duration = Duration::from_millis(30);

/// Follows a symbolic link, keeps the file's permissions, and respects a read-only file.
pub(crate) fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let mut batch = Batch::default();
    batch.add(path, contents)?;
    batch.commit()
}

/// Waits for any other Judder that would read, change and write this file, and keeps it out until this is dropped.
pub(crate) fn lock(path: &Path) -> Result<impl Sized + use<>, FileError> {
    Scratch::lock_for(&destination(path)).map_err(|error| FileError::io(path, "write", &error))
}

/// The file that writing to `path` changes: where its links lead, even if nothing is there yet.
pub(crate) fn destination(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next =
        |link: &PathBuf| -> Option<PathBuf> { Some(link.with_file_name("").join(fs::read_link(link).ok()?)) };
    fs::canonicalize(path).unwrap_or_else(|_| {
        let end =
            std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default();
        let end = std::path::absolute(&end).unwrap_or(end);
        let in_real_folder =
            || -> Option<PathBuf> { Some(fs::canonicalize(end.parent()?).ok()?.join(end.file_name()?)) };
        in_real_folder().unwrap_or(end)
    })
}

/// A free name beside a file, under which it is kept when it is replaced.
pub(crate) fn name_to_keep(path: &Path) -> PathBuf {
    let mut names = (1..).map(|count| path.with_added_extension(format!("old{count}")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

/// Files that are written in full beside their places, and then put in place together.
#[derive(Debug, Default)]
pub(crate) struct Batch(Vec<Pending>);

#[derive(Debug)]
struct Pending {
    /// As the user named it, for messages.
    path: PathBuf,
    destination: PathBuf,
    new: Scratch,
}

impl Batch {
    pub fn add(
        &mut self,
        path: &Path,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let destination = destination(path);
        let new = prepare(&destination, contents).map_err(|error| FileError::io(path, "write", &error))?;
        self.0.extend(new.map(|new| Pending { path: path.to_owned(), destination, new }));
        Ok(())
    }

    pub fn commit(mut self) -> Result<(), FileError> {
        let Some((_, earlier)) = self.0.split_last() else { return Ok(()) };
        let backups = earlier.iter().map(|pending| {
            back_up(&pending.destination).map_err(|error| FileError::io(&pending.path, "write", &error))
        });
        let backups: Vec<Option<Scratch>> = backups.collect::<Result<_, _>>()?;
        let _uninterrupted = scratch::hold_interrupts();
        for done in 0..self.0.len() {
            let Pending { new, destination, .. } = &mut self.0[done];
            let Err(error) = rename(&new.path, destination).map(|()| new.close()) else { continue };
            for (pending, backup) in self.0[..done].iter().zip(&backups).rev() {
                // These places were written a moment ago, and the first error is the one to tell.
                let _ = match backup {
                    Some(backup) => rename(&backup.path, &pending.destination),
                    None => fs::remove_file(&pending.destination),
                };
            }
            return Err(FileError::io(&self.0[done].path, "write", &error));
        }
        Ok(())
    }
}

/// None for a pipe or a device, which is written to and never replaced.
fn prepare(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<Scratch>> {
    let (old, folder) = (fs::metadata(path).ok(), path.parent().unwrap_or(path));
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return contents(&mut fs::File::options().write(true).open(path)?).map(|()| None);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    scratch::sweep(folder);
    let (new, file) = Scratch::new_in(folder)?;
    let mut buffered = BufWriter::new(&file);
    contents(&mut buffered)?;
    buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()
        .or_else(|error| if cannot_sync(&error, cfg!(target_os = "macos")) { Ok(()) } else { Err(error) })?;
    Ok(Some(new))
}

/// Some network drives cannot be told to empty their caches. The file is written all the same.
fn cannot_sync(error: &io::Error, is_macos: bool) -> bool {
    const ENOTTY_AND_ENOTSUP: [i32; 2] = [25, 45];
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || (is_macos && error.raw_os_error().is_some_and(|code| ENOTTY_AND_ENOTSUP.contains(&code)))
}

fn back_up(path: &Path) -> io::Result<Option<Scratch>> {
    if !path.exists() {
        return Ok(None);
    }
    prepare(path, |out| io::copy(&mut fs::File::open(path)?, out).map(drop))
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // The old file was writable, so on Windows a refusal here means that it is open.
    let is_open = |error: &io::Error| -> bool {
        is_in_use(error, cfg!(windows)) || (cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied)
    };
    for _ in 0..TRIES_IF_IN_USE {
        match fs::rename(from, to) {
            Err(error) if is_open(&error) => std::thread::sleep(PAUSE_IF_IN_USE),
            outcome => return outcome,
        }
    }
    Err(io::ErrorKind::ResourceBusy.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_midway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.shake.json");
        fs::write(&path, "old").unwrap();
        let error =
            write(&path, |out| out.write_all(&[b'x'; 100_000]).and(Err(io::ErrorKind::StorageFull.into())));
        assert!(error.unwrap_err().to_string().contains("the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_batch_whose_last_file_cannot_be_put_in_place_puts_the_others_back() {
        let folder = tempfile::tempdir().unwrap();
        let [old, absent, blocked] = ["old", "absent", "blocked"].map(|name| folder.path().join(name));
        fs::write(&old, "old").unwrap();
        let mut batch = Batch::default();
        [&old, &absent, &blocked]
            .iter()
            .for_each(|path| batch.add(path, |out| out.write_all(b"new")).unwrap());
        fs::create_dir(&blocked).unwrap();
        assert_eq!(batch.commit().unwrap_err().path, blocked);
        assert_eq!(fs::read_to_string(&old).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_file_that_windows_says_is_open_elsewhere_is_not_called_read_only() {
        let sharing_violation = io::Error::from_raw_os_error(32);
        assert!(is_in_use(&sharing_violation, true) && !is_in_use(&sharing_violation, false));
        let error = FileError::io(Path::new("a.anim"), "write", &io::ErrorKind::ResourceBusy.into());
        assert!(error.to_string().contains("another program has it open"));
    }

    #[test]
    fn a_share_that_cannot_sync_is_saved_to_and_a_full_disk_is_not() {
        assert!(cannot_sync(&io::Error::from_raw_os_error(45), true));
        assert!(!cannot_sync(&io::ErrorKind::StorageFull.into(), true));
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);

        fs::remove_file(&real).unwrap();
        write(&link, |out| out.write_all(b"again")).unwrap();
        assert_eq!((link.is_symlink(), fs::read_to_string(&real).unwrap().as_str()), (true, "again"));
    }
}
