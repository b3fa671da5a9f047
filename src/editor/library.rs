//! The presets to start from: the built-in ones, and those in the designer's own folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Editor;
use super::job::Latest;
use crate::formats::preset_file;
use crate::math::{Channel, Offset};
use crate::preset::Preset;
use crate::preset::built_in::{BUILT_IN, BuiltIn};
use crate::preview::Scenario;

pub(crate) const MINE: &str = "Mine";
const THUMBNAIL_POINTS: u32 = 72;
const MOST_FILES: usize = 500;

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub category: &'static str,
    pub origin: Origin,
    /// Or why it cannot be read.
    pub preset: Result<Preset, String>,
    /// The channel that moves most, from -1 to 1.
    pub thumbnail: (Channel, Vec<f32>),
}

/// A preset that plays while the pointer is on it, apart from the document.
#[derive(Debug)]
pub(crate) struct Audition {
    pub entry: Arc<Entry>,
    pub scenario: Scenario,
    pub since: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Library {
    pub is_open: bool,
    pub query: String,
    pub category: Option<&'static str>,
    pub audition: Option<Audition>,
    /// Raised when the folder may have changed.
    pub revision: u32,
    built_in: Vec<Arc<Entry>>,
    mine: Latest<(PathBuf, u32), Vec<Arc<Entry>>>,
}

fn thumbnail(preset: &Preset) -> (Channel, Vec<f32>) {
    let mut scenario = Scenario::new(preset);
    let turns = preset.has_tracks_for("character.");
    let seconds = scenario.length().min(if turns { 12.0 } else { 3.0 });
    let sample = |point: u32| -> Offset {
        let time = seconds * f64::from(point) / f64::from(THUMBNAIL_POINTS);
        if turns {
            Offset::from_fn(|channel| {
                if channel == Channel::Yaw { scenario.performance.body_at(time).turning.yaw } else { 0.0 }
            })
        } else {
            scenario.offset_at(time)
        }
    };
    let samples: Vec<Offset> = (0..=THUMBNAIL_POINTS).map(sample).collect();
    let peak =
        |channel: Channel| -> f64 { samples.iter().map(|offset| offset[channel].abs()).fold(1e-9, f64::max) };
    // The FOV moves the middle of the picture not at all.
    let travel = |channel: &Channel| -> f64 {
        samples.windows(2).map(|pair| (pair[1][*channel] - pair[0][*channel]).abs()).sum::<f64>()
            / channel.per_degree()
            * if *channel == Channel::Fov { 0.3 } else { 1.0 }
    };
    let channel =
        Channel::ALL.into_iter().max_by(|a, b| travel(a).total_cmp(&travel(b))).unwrap_or(Channel::Pitch);
    let scale = 1.0 / peak(channel);
    (channel, samples.iter().map(|offset| (offset[channel] * scale) as f32).collect())
}

fn entry(name: String, category: &'static str, origin: Origin, preset: Result<Preset, String>) -> Arc<Entry> {
    Arc::new(Entry {
        name,
        category,
        origin,
        thumbnail: preset.as_ref().map_or((Channel::Pitch, Vec::new()), thumbnail),
        preset,
    })
}

fn read_folder(folder: &Path) -> Vec<Arc<Entry>> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|found| found.path());
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| path.to_string_lossy().ends_with(preset_file::EXTENSION) && path.is_file())
        .collect();
    paths.sort();
    let read = |path: PathBuf| -> Arc<Entry> {
        let preset = preset_file::load(&path).map(|loaded| loaded.preset).map_err(|error| error.problem);
        entry(preset_file::title(&path), MINE, Origin::File(path), preset)
    };
    paths.into_iter().take(MOST_FILES).map(read).collect()
}

impl Editor {
    pub(super) fn my_folder(&self) -> Option<PathBuf> {
        self.prefs.my_folder.clone().or_else(|| Some(self.data_folder.as_ref()?.join("presets")))
    }

    /// The designer's own come first.
    pub(super) fn library_entries(&mut self) -> Vec<Arc<Entry>> {
        if self.library.built_in.is_empty() {
            let read = |built_in: &'static BuiltIn| -> Arc<Entry> {
                entry(
                    built_in.name.to_owned(),
                    built_in.category,
                    Origin::BuiltIn(built_in),
                    built_in.preset().map_err(|error| error.to_string()),
                )
            };
            self.library.built_in = BUILT_IN.iter().map(read).collect();
        }
        if let Some(folder) = self.my_folder() {
            self.library
                .mine
                .ask(&self.ctx, &(folder, self.library.revision), |(folder, _), _| Ok(read_folder(&folder)));
        }
        self.library.mine.found().into_iter().flatten().chain(&self.library.built_in).cloned().collect()
    }
}
