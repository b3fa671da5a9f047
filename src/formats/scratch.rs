//! Temporary files beside the user's own, which must not outlive the program.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};

const PREFIX: &str = ".judder-";
const SUFFIX: &str = ".tmp";
/// What a shell reports for a program that Ctrl+C ended.
const INTERRUPTED: i32 = 130;

static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static LISTENER: Mutex<Option<Sender<()>>> = Mutex::new(None);

/// While this is held, Ctrl+C waits. No [`Scratch`] may be made or dropped meanwhile.
pub(super) fn hold_interrupts() -> MutexGuard<'static, Vec<PathBuf>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files, and ends the program.
pub(crate) fn exit_interrupted() -> ! {
    let in_use = hold_interrupts();
    in_use.iter().for_each(|path| remove(path));
    std::process::exit(INTERRUPTED)
}

/// Makes Ctrl+C and a request to terminate remove the temporary files.
pub(crate) fn clean_up_on_interrupt() {
    // This catches no signal at all if one is ignored, as under `nohup` or in a script's background job.
    if ctrlc::try_set_handler(interrupt).is_err() {
        #[cfg(unix)]
        catch_all_but_hangups();
    }
}

/// A hangup is left as it is, so that `nohup` still works.
#[cfg(unix)]
fn catch_all_but_hangups() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(|_| interrupt()));
    }
}

fn interrupt() {
    let listener = LISTENER.lock().ok().and_then(|mut listener| listener.take());
    if listener.is_none_or(|listener| listener.send(()).is_err()) {
        exit_interrupted();
    }
}

/// The next Ctrl+C arrives here, so that work can be saved first. The one after that ends the program.
pub(crate) fn catch_interrupt() -> Receiver<()> {
    let (sender, receiver) = mpsc::channel();
    *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) = Some(sender);
    receiver
}

/// If it took another file's place, it is gone already.
fn remove(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

/// A file that is removed when this is dropped. It is locked, so one whose lock is free was left by a killed program.
#[derive(Debug)]
pub(super) struct Scratch {
    lock: Option<File>,
    pub path: PathBuf,
}

impl Scratch {
    /// Also returns the file, for writing.
    pub fn new_in(folder: &Path) -> io::Result<(Self, File)> {
        let mut in_use = hold_interrupts();
        // Made like any new file, so that it is not private as temporary files are.
        let made = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder, |path| File::create_new(path));
        let (file, path) = made?.keep()?;
        // Some network drives have no locks. There, leftovers are not swept either.
        let _ = file.try_lock();
        let lock = file.try_clone().ok();
        in_use.push(path.clone());
        Ok((Self { lock, path }, file))
    }

    /// A whole folder, among the system's temporary files.
    pub fn folder(prefix: &str) -> io::Result<Self> {
        let mut in_use = hold_interrupts();
        let path = tempfile::Builder::new().prefix(prefix).tempdir()?.keep();
        in_use.push(path.clone());
        Ok(Self { lock: None, path })
    }

    /// For when it has taken another file's place. On Windows, an open file cannot always be read or replaced.
    pub fn close(&mut self) {
        self.lock = None;
    }

    /// Waits until no other Judder holds this for `file`.
    pub fn lock_for(file: &Path) -> io::Result<Self> {
        let name = super::file_name(file).to_lowercase();
        let hash = name.bytes().fold(0, |hash, byte| crate::math::random::mix(hash, byte.into()));
        let path = file.with_file_name(format!("{PREFIX}{hash:x}{SUFFIX}"));
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            file.lock()?;
            // The last holder removes the file, and a lock on a removed file keeps nobody out.
            if same_file::Handle::from_path(&path).ok()
                == Some(same_file::Handle::from_file(file.try_clone()?)?)
            {
                hold_interrupts().push(path.clone());
                return Ok(Self { lock: Some(file), path });
            }
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut in_use = hold_interrupts();
        in_use.retain(|path| *path != self.path);
        remove(&self.path);
    }
}

/// Removes what killed programs have left in a folder.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        // An empty one may be so new that it is not locked yet.
        let is_ours = name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && entry.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        if is_ours && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
