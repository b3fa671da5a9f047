//! The project being edited, its history, the selection, and all that can be done to it. No egui here.

pub(crate) mod cue_tracks;
mod curve_looks;
pub(crate) mod curves;
mod draft;
pub(crate) mod edits;
mod history;
mod input_recording;
pub(crate) mod layer_curves;
mod list_patch;
pub(crate) mod rows;
mod selection;
pub(crate) mod shared_values;
mod step;

pub(crate) use draft::Draft;
pub(crate) use history::Document;
pub(crate) use input_recording::InputRecording;
pub(crate) use selection::{CurveId, Item, Scope, Selection};
