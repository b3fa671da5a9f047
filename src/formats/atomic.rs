//! Writing that leaves either the old file or the whole new one.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::FileError;

/// Follows a symbolic link, keeps the file's permissions, and respects a read-only file.
pub(crate) fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, contents).map_err(|error| FileError::io(path, "write", &error))
}

/// Where a link leads, even if nothing is there yet.
fn end_of_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next =
        |link: &PathBuf| -> Option<PathBuf> { Some(link.with_file_name("").join(fs::read_link(link).ok()?)) };
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(end_of_links(path)))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, never replaced.
        return contents(&mut fs::File::options().write(true).open(&path)?);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // Made like any new file, so that it is not private as temporary files are.
    let mut file = tempfile::Builder::new()
        .prefix(".judder")
        .make_in(path.parent().unwrap_or(&path), |path| fs::File::create_new(path))?;
    let mut buffered = BufWriter::new(&mut file);
    contents(&mut buffered)?;
    buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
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
