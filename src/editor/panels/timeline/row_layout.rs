//! Where each row lies, in points from the top of the first. The rows of cues are counted, and never listed whole.

use egui::Rangef;

use super::TimelinePanel;
use crate::editor::commands::Tab;
use crate::editor::document::cue_tracks::CueTracks;
use crate::editor::document::rows::{Row, rows};
use crate::editor::ui::Context;
use crate::shake::Layer;
use crate::shake::input::AGE;

const CUE_HEIGHT: f32 = 21.0;

pub(super) struct RowLayout {
    /// All but the rows of cues.
    pub rows: Vec<(Row, Rangef)>,
    pub height: f32,
    /// Each open event track, and where its cues start.
    open: Vec<(Row, f32)>,
    tracks: CueTracks,
}

fn height(row: Row, tab: Tab, layers: &[Layer]) -> f32 {
    match row {
        // It has keys to drag.
        Row::Layer(index)
            if tab == Tab::Timeline && layers.get(index).is_some_and(|layer| layer.follows(AGE)) =>
        {
            68.0
        }
        Row::Layer(_) if tab == Tab::Timeline => 44.0,
        Row::Curve(_) | Row::Cue(_) => CUE_HEIGHT,
        Row::Layer(_) | Row::Track(_) | Row::Events(_) => 24.0,
    }
}

fn cue_span(top: f32, place: usize) -> Rangef {
    Rangef::new(top + CUE_HEIGHT * place as f32, top + CUE_HEIGHT * (place + 1) as f32)
}

impl RowLayout {
    pub fn new(cx: &Context<'_>, panel: &mut TimelinePanel) -> Self {
        let (preset, selection, tab) = (cx.preset(), cx.selection(), cx.session.tab);
        panel.cue_tracks.refresh(&preset, selection);
        let mut layout =
            Self { rows: Vec::new(), height: 0.0, open: Vec::new(), tracks: panel.cue_tracks.clone() };
        for row in rows(&preset, selection, &panel.folded, tab == Tab::Curves) {
            let top = layout.height;
            layout.height += height(row, tab, selection.layers(&preset));
            layout.rows.push((row, Rangef::new(top, layout.height)));
            if let Some(track) = panel.cue_tracks.of(row)
                && row.key(&preset, selection).is_none_or(|key| !panel.folded.contains(&key))
            {
                layout.open.push((row, layout.height));
                layout.height += CUE_HEIGHT * track.cues.len() as f32;
            }
        }
        layout
    }

    /// The cues of each open track, after where they start.
    fn cues(&self) -> impl Iterator<Item = (f32, &[usize])> {
        self.open.iter().filter_map(|(row, top)| Some((*top, self.tracks.of(*row)?.cues.as_slice())))
    }

    pub fn span_of(&self, row: Row) -> Option<Rangef> {
        match row {
            Row::Cue(index) => {
                self.cues().find_map(|(top, cues)| Some(cue_span(top, cues.binary_search(&index).ok()?)))
            }
            _ => self.rows.iter().find(|other| other.0 == row).map(|found| found.1),
        }
    }

    /// From top to bottom, with the cues.
    pub fn within(&self, view: Rangef) -> Vec<(Row, Rangef)> {
        let mut rows = self.rows.clone();
        for (top, cues) in self.cues() {
            let [first, last] = [view.min, view.max].map(|y| ((y - top) / CUE_HEIGHT) as usize);
            rows.extend(
                (first..cues.len().min(last + 1)).map(|place| (Row::Cue(cues[place]), cue_span(top, place))),
            );
        }
        rows.retain(|row| row.1.intersects(view));
        rows.sort_unstable_by(|a, b| a.1.min.total_cmp(&b.1.min));
        rows
    }
}
