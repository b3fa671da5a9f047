use std::collections::BTreeSet;

use egui::{Pos2, Rect};

use super::values::ValueRanges;
use crate::editor::commands::Tab;
use crate::editor::document::cue_tracks::CueTracks;
use crate::editor::document::curves::CurveInfo;
use crate::editor::document::rows::RowKey;
use crate::editor::document::{CurveId, Item, Scope, Selection};
use crate::editor::ui::{TimeAxis, ValueAxis};
use crate::math::Channels;

pub(super) const HEADER_WIDTH: f32 = 216.0;

/// How the panel is being looked at. None of it is saved.
#[derive(Debug, Default)]
pub(crate) struct TimelinePanel {
    pub(super) mixer: super::mixer::MixerView,
    pub(super) axis: TimeAxis,
    pub(super) values: ValueRanges,
    /// Where each curve was last drawn.
    pub(super) placements: Vec<(CurveId, ValueAxis)>,
    /// The scope and shake that the axes were framed for.
    pub(super) subject: (Scope, usize),
    /// The designer has chosen the span, so it no longer follows the content.
    pub(super) is_zoomed: bool,
    pub(super) scroll: f32,
    /// The selection when it was last scrolled into view.
    pub(super) revealed: Option<(Item, Option<CurveId>, Tab)>,
    pub(super) cue_tracks: CueTracks,
    pub(super) folded: BTreeSet<RowKey>,
    pub(super) hidden: BTreeSet<(RowKey, usize)>,
    pub(super) hidden_channels: Channels<bool>,
    /// Of the Motion graph, in centimetres and in degrees.
    pub(super) motion_reach: [f64; 2],
    /// A box selection: its first corner, and what was selected before it.
    pub(super) boxing: Option<(Pos2, Selection)>,
    /// The box around the selected keys, as it was last drawn.
    pub(super) selection_box: Option<Rect>,
    /// Replaces the camera's in the Analysis tab.
    pub(super) screen_fov: Option<f64>,
}

impl TimelinePanel {
    pub(super) fn is_hidden(&self, info: &CurveInfo) -> bool {
        self.hidden.contains(&(info.row.clone(), info.id.part))
    }

    pub fn frame_all(&mut self) {
        (self.is_zoomed, self.axis.span) = (false, [0.0; 2]);
        self.frame_values();
    }

    pub fn frame_values(&mut self) {
        self.values.frame_all();
    }

    pub fn x_of(&self, time: f64) -> f32 {
        self.axis.x(time)
    }

    pub fn y_of(&self, curve: CurveId, value: f64) -> Option<f32> {
        Some(self.placements.iter().rfind(|placed| placed.0 == curve)?.1.y(value))
    }

    /// Follows the content, but not every small change of it, or it would slide from under the pointer.
    pub(super) fn fit(&mut self, [first, last]: [f64; 2], is_held: bool) {
        let [start, end] = self.axis.span;
        let is_off = first < start || last > end || last - first < (end - start) * 0.45;
        if end <= start || (is_off && !self.is_zoomed && !is_held) {
            self.axis.span = [first - (last - first) * 0.025, last + (last - first) * 0.1];
        }
    }
}
