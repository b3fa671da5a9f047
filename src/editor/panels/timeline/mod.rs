//! The bottom panel: three views that share a time axis, a ruler and a playhead; analysis; and advice.

mod advice;
mod analysis;
mod clip;
mod cues;
mod curve_view;
mod dope_sheet;
mod fast_wave;
mod footwork;
mod header;
mod headers;
mod key_marks;
mod keys;
mod levels;
mod link;
mod mixer;
mod motion;
mod panel;
mod picking;
mod row_layout;
mod ruler;
mod rumble;
mod selection_box;
mod shake_drop;
mod sound;
mod state;
mod strip;
mod tangent_bar;
mod tangents;
mod toolbar;
mod values;
mod yaw_graph;

pub(crate) use state::TimelinePanel;
