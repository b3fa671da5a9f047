use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::analysis::screen::Screen;
use crate::render::{Framing, Quality};

const RECENT_FILES: usize = 8;
const ALLOWED_EXPORTS: usize = 500;
pub(crate) const FRAME_RATES: [u16; 7] = [24, 25, 30, 50, 60, 120, 144];

/// What is remembered from one run to the next, apart from documents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Prefs {
    pub recent: Vec<PathBuf>,
    /// Files that the designer has agreed to export to.
    pub allowed_exports: Vec<PathBuf>,
    pub light_theme: bool,
    /// With none, it suits itself to the adapter.
    pub quality: Option<Quality>,
    pub framing: Framing,
    pub layout: Layout,
    /// Of the Character workspace, where the outside view is the mannequin's.
    pub character_layout: Layout,
    /// The viewport shows only the game's frames.
    pub holds_frames: bool,
    pub inset: bool,
    /// How much the outside view exaggerates the shake.
    pub magnify: u8,
    /// The game's frame rate: for stepping, the ruler, advice and the preview.
    pub fps: u16,
    pub show_frames: bool,
    pub snap_frames: bool,
    pub snap_keys: bool,
    pub snap_playhead: bool,
    pub value_scale: ValueScale,
    pub resolution: [u32; 2],
    pub subject_distance: f64,
    /// With none, one in the data folder.
    pub my_folder: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Layout {
    Camera,
    Split,
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ValueScale {
    Absolute,
    Normalised,
    Stacked,
}

impl Default for Prefs {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            allowed_exports: Vec::new(),
            light_theme: false,
            quality: None,
            framing: Framing::default(),
            layout: Layout::Camera,
            character_layout: Layout::Outside,
            holds_frames: false,
            inset: true,
            magnify: 5,
            fps: 60,
            show_frames: false,
            snap_frames: false,
            snap_keys: true,
            snap_playhead: true,
            value_scale: ValueScale::Absolute,
            resolution: [1920, 1080],
            subject_distance: Screen::DISTANCE.default,
            my_folder: None,
        }
    }
}

impl Prefs {
    pub fn fps(&self) -> f64 {
        self.fps.max(1).into()
    }

    pub fn preview_fps(&self) -> Option<f64> {
        self.holds_frames.then(|| self.fps())
    }

    pub fn remember(&mut self, path: &Path) {
        put_first(&mut self.recent, path, RECENT_FILES);
    }

    pub fn allow_export(&mut self, path: &Path) {
        put_first(&mut self.allowed_exports, path, ALLOWED_EXPORTS);
    }
}

fn put_first(paths: &mut Vec<PathBuf>, path: &Path, most: usize) {
    // The store is text, and one path that is not would spoil all of it.
    if path.to_str().is_some() {
        paths.retain(|other| other != path);
        paths.insert(0, path.to_owned());
        paths.truncate(most);
    }
}
