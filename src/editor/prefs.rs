use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::render::{Framing, Quality};

const RECENT_FILES: usize = 8;

/// What is remembered from one run to the next, apart from documents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Prefs {
    pub recent: Vec<PathBuf>,
    pub light_theme: bool,
    /// With none, it suits itself to the adapter.
    pub quality: Option<Quality>,
    pub framing: Framing,
    pub layout: Layout,
    pub inset: bool,
    /// How much the outside view exaggerates the shake.
    pub magnify: u8,
    pub fps: u16,
    pub show_frames: bool,
    pub snap_frames: bool,
    pub snap_keys: bool,
    pub snap_playhead: bool,
    pub value_scale: ValueScale,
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
            light_theme: false,
            quality: None,
            framing: Framing::default(),
            layout: Layout::Camera,
            inset: true,
            magnify: 5,
            fps: 60,
            show_frames: false,
            snap_frames: false,
            snap_keys: true,
            snap_playhead: true,
            value_scale: ValueScale::Absolute,
        }
    }
}

impl Prefs {
    pub fn fps(&self) -> f64 {
        self.fps.max(1).into()
    }

    pub fn remember(&mut self, path: &Path) {
        // The store is text, and one path that is not would spoil all of it.
        if path.to_str().is_some() {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(RECENT_FILES);
        }
    }
}
