use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use super::common::{Outcome, load, print, spare_input, tell};
use crate::editor::Watch;
use crate::formats::preset_file::{self, EXTENSION};
use crate::formats::{atomic, scratch};
use crate::link::game::{Game, lock};
use crate::link::protocol::PORT;
use crate::link::server::{Options, Server};
use crate::preset::Preset;

const KEPT_SECONDS: f64 = 30.0 * 60.0;

/// Serve a project to running games, again whenever it changes on disk
#[derive(Debug, clap::Args)]
pub(super) struct Link {
    /// The project
    file: PathBuf,
    /// The port to listen on; 0 is any that is free
    #[arg(long, value_name = "N", default_value_t = PORT)]
    port: u16,
    /// When a game leaves, write its last 30 minutes here, as a project. Later recordings get a number
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Let other devices connect, with a token
    #[arg(long)]
    devices: bool,
    /// Let the first recording replace OUT
    #[arg(long, requires = "record")]
    force: bool,
}

/// `path` if nothing is there, or else the like of `play-2.shake.json`.
fn free_name(path: &Path) -> PathBuf {
    let numbered =
        (2..).map(|number| path.with_file_name(format!("{}-{number}{EXTENSION}", preset_file::title(path))));
    [path.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}

fn record(game: &Game, preset: &Preset, path: &Path, may_replace: bool) -> Outcome {
    let recording = lock(&game.recording).clone();
    let replay =
        recording.replay(KEPT_SECONDS, preset).map_err(|problem| format!("{}: {problem}", path.display()))?;
    let seconds = replay.timeline.length.unwrap_or(0.0);
    let _lock = atomic::lock(path)?;
    let path = &if may_replace { path.to_owned() } else { free_name(path) };
    // Its exports would replace the project's own.
    preset_file::save(
        path,
        &Preset { timeline: Some(replay.timeline), exports: Vec::new(), ..preset.clone() },
    )?;
    replay.notes.iter().for_each(|note| tell("warning", note));
    tell(
        "link",
        &format!(
            "wrote {}: {seconds:.1} s, within {:.4} cm or degrees of what the game showed",
            path.display(),
            replay.difference
        ),
    );
    Ok(())
}

impl Link {
    fn check_output(&self, path: &Path) -> Outcome {
        spare_input(&self.file, path)?;
        let has_recording = || {
            load(path).is_ok_and(|preset| preset.timeline.is_some_and(|timeline| timeline.start.is_some()))
        };
        let file = path.display();
        if path.is_file() && !self.force && !has_recording() {
            return Err(format!(
                "{file}: this file would be lost; give --record another name, or add --force"
            )
            .into());
        }
        if !atomic::destination(path).parent().is_some_and(Path::is_dir) || path.is_dir() {
            return Err(format!(
                "{file}: a recording cannot be written here; name a file in a folder that exists"
            )
            .into());
        }
        Ok(())
    }

    fn finish_with(&mut self, game: &Game, preset: &Preset) {
        for (kind, name) in game.status().missing {
            tell("warning", &format!("it asked for the {kind} {name:?}, which the project lacked"));
        }
        match self.record.as_ref().map(|path| record(game, preset, path, self.force)) {
            Some(Err(error)) => tell("error", &error),
            _ => self.force = false,
        }
    }

    pub fn run(mut self) -> Outcome {
        let mut watch = Watch::new(&self.file, Waker::noop());
        let mut preset = load(&self.file)?;
        self.record.iter().try_for_each(|path| self.check_output(path))?;
        let kept_seconds = if self.record.is_some() { KEPT_SECONDS } else { 1.0 };
        let server = Server::start(
            Options { port: self.port, allows_devices: self.devices, kept_seconds },
            Arc::new(preset.for_a_game()),
            Waker::noop(),
        )?;
        let interrupt = scratch::catch_interrupt();
        print(|out| {
            [server.address()]
                .into_iter()
                .chain(server.device_addresses())
                .try_for_each(|address| writeln!(out, "{address}"))
        })?;
        let (mut newest, mut problem) = (0, None::<String>);
        while interrupt.recv_timeout(Duration::from_millis(30)).is_err() {
            match watch.check() {
                Some(Ok(loaded)) => {
                    preset = loaded.preset;
                    server.serve(Arc::new(preset.for_a_game()));
                    tell("link", &format!("read {} again", self.file.display()));
                }
                Some(Err(fault)) => tell(
                    "warning",
                    &format!("{}: {fault}; games keep the last good version", self.file.display()),
                ),
                None => {}
            }
            for game in server.games() {
                if game.id > newest {
                    newest = game.id;
                    tell("link", &format!("{} ({}) connected", game.name, game.engine));
                }
                if game.has_left() {
                    server.forget(&game);
                    tell("link", &format!("{} left", game.name));
                    self.finish_with(&game, &preset);
                }
            }
            if std::mem::replace(&mut problem, server.problem()) != problem
                && let Some(problem) = &problem
            {
                tell("warning", problem);
            }
        }
        server.games().iter().for_each(|game| self.finish_with(game, &preset));
        scratch::exit_interrupted()
    }
}
