//! For this crate's own binaries, tests and benchmarks. Not for use: it changes without notice.

use std::io::{self, Write};
use std::path::Path;

pub use crate::cli::main;
pub use crate::editor::{Editor, window_options, windowed_main};
use crate::formats::{bake, import};
use crate::link::game::{Game, lock};
use crate::link::mirror::Mirror;
use crate::link::server::{Options, Server};
use crate::player::Call;
use crate::{Preset, Scenario, media};

/// Gradient noise, as a layer's channel samples it.
#[inline]
pub fn noise(seed: u64, x: f64) -> f64 {
    crate::math::noise::fractal(seed, x, 0, 1)
}

/// What `judder bake` does.
///
/// # Errors
/// Those of `out`.
pub fn bake(preset: &Preset, seconds: f64, out: &mut dyn Write) -> io::Result<()> {
    bake::write_csv(out, &mut Scenario::new(preset), 60.0, seconds, bake::Columns::default())
}

/// What `judder export --to bank` writes.
///
/// # Errors
/// Its message.
pub fn bank(preset: &Preset) -> Result<Vec<u8>, String> {
    preset.bank()
}

/// What `judder import` does, with or without cleaning up a recording.
///
/// # Errors
/// Its message.
pub fn import(bytes: &[u8], name: &str, cleans_up: bool) -> Result<Preset, String> {
    let options = import::Options { remove_drift: cleans_up, close_loop: cleans_up, ..Default::default() };
    import::import(bytes, Path::new(name), &options)
        .outcome
        .map(|imported| imported.preset)
        .map_err(|error| error.to_string())
}

/// What saving does.
///
/// # Errors
/// Its message.
pub fn save(path: &Path, preset: &Preset) -> Result<(), String> {
    crate::formats::preset_file::save(path, preset).map_err(|error| error.to_string())
}

/// What `judder merge` does, with the number of conflicts.
pub fn merge([base, ours, theirs]: [&Preset; 3]) -> (Preset, usize) {
    let (merged, conflicts) = crate::preset::merge::merge(base, ours, theirs);
    (merged, conflicts.len())
}

/// Loads a model, a picture or a sound, and returns what the inspector says of it.
///
/// # Errors
/// Its message.
pub fn load_media(path: &Path) -> Result<String, String> {
    let kind = media::Kind::of(path).ok_or("no such kind of file")?;
    Ok(media::load(kind, &path.to_string_lossy(), Path::new(""), &|_| Ok(())).media?.summary())
}

/// The editor's end of a link with no socket. Each message comes with the preset that was sent before it, if any.
/// Returns the last `seconds` as a preset, and how far that is from what the game showed.
///
/// # Errors
/// Why the messages were refused, or cannot be kept.
pub fn replay(messages: &[(Option<&Preset>, &[u8])], seconds: f64) -> Result<(Preset, f64), String> {
    let (mut mirror, game) = (Mirror::default(), Game::new("", "", 3600.0));
    for (preset, message) in messages {
        if let Some(preset) = preset {
            mirror.await_bank(preset.for_a_game().into());
        }
        mirror.follow(Call::read_all(message).ok_or("malformed")?, &game)?;
    }
    let preset = messages.iter().rev().find_map(|message| message.0).ok_or("no preset")?;
    let replay = lock(&game.recording).replay(seconds, preset)?;
    Ok((Preset { timeline: Some(replay.timeline), ..preset.clone() }, replay.difference))
}

/// The editor's end of a link, on a free port.
#[derive(Debug)]
pub struct Served(Server);

impl Served {
    /// # Errors
    /// Why it cannot listen.
    pub fn new(preset: &Preset) -> Result<Self, String> {
        let options = Options { port: 0, allows_devices: false, kept_seconds: 300.0 };
        Server::start(options, preset.for_a_game().into(), std::task::Waker::noop()).map(Self)
    }

    /// For a game to connect to.
    pub fn address(&self) -> String {
        self.0.address()
    }

    /// What an edit does.
    pub fn serve(&self, preset: &Preset) {
        self.0.serve(preset.for_a_game().into());
    }
}
