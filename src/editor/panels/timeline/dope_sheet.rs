//! The Timeline tab: clips, keys and cues in rows.

use egui::{self, Color32, Rect, Rgba, Ui, pos2, vec2};

use super::picking::Placed;
use super::{TimelinePanel, clip, cues, key_marks, keys, selection_box};
use crate::editor::document::curves::CurveInfo;
use crate::editor::document::edits::rearrange::is_locked;
use crate::editor::document::rows::Row;
use crate::editor::document::{Item, Scope};
use crate::editor::ui::{Context, TimeAxis, ValueAxis, theme, widgets};
use crate::timeline::{Track, TrackKind};

pub(super) fn show(
    cx: &mut Context<'_>,
    panel: &mut TimelinePanel,
    ui: &mut Ui,
    area: Rect,
    rows: &[(Row, Rect)],
    all: &[CurveInfo],
) {
    let (preset, colors, axis) = (cx.preset(), theme::palette(ui), panel.axis);
    let mut placed: Vec<Placed<'_>> = Vec::new();
    for (row, lane) in rows {
        let shown =
            all.iter().filter(|info| *row == Row::Curve(info.id) || *row == Row::Track(info.id.owner));
        placed.extend(shown.map(|info| Placed {
            info,
            values: ValueAxis::level(lane.center().y),
            is_summary: !info.is_single && *row != Row::Curve(info.id),
        }));
    }
    let response = keys::backdrop(ui, area);
    if response.hovered() {
        cx.hint("Double-click a row to add a key · drag to box select · wheel zooms · right drag pans · right-click for more");
    }
    let selection = cx.selection().clone();
    let (all_cues, tracks) = (selection.cues(&preset), panel.cue_tracks.clone());
    // The indices of the cues that a row shows.
    let cues_of = |row: Row| {
        let own = if let Row::Cue(index) = row { Some(index) } else { None };
        own.into_iter().chain(tracks.of(row).into_iter().flat_map(|track| track.cues.iter().copied()))
    };
    let cues_in = |area: Rect| -> Vec<usize> {
        let inside = rows
            .iter()
            .filter(|(_, lane)| area.y_range().contains(lane.center().y))
            .flat_map(|(row, _)| cues_of(*row));
        inside
            .filter(|index| {
                all_cues.get(*index).is_some_and(|cue| area.x_range().contains(axis.x(cue.time)))
                    && !is_locked(&preset, &selection, Item::Cue(*index))
            })
            .collect()
    };
    keys::interact(cx, panel, ui, &response, &placed, &cues_in);

    let mut boxed_rows: Vec<f32> = Vec::new();
    for (row, lane) in rows {
        ui.painter().hline(lane.x_range(), lane.bottom(), (1.0, colors.grid));
        if !cx.selection().cues.is_empty() && cues_of(*row).any(|index| cx.selection().cues.contains(&index))
        {
            boxed_rows.push(lane.center().y);
        }
        match *row {
            Row::Layer(index) => _ = clip::show(cx, panel, ui, index, *lane),
            Row::Cue(index) => {
                if let Some(cue) = all_cues.get(index) {
                    cues::show(cx, panel, ui, index, cue, *lane);
                }
            }
            Row::Events(_) => {
                if let Some(track) = tracks.of(*row) {
                    cues::paint_summary(cx, axis, ui, track, &all_cues, *lane);
                }
            }
            Row::Track(index) => {
                if let Some(track) = selection.tracks(&preset).get(index) {
                    gradient(ui, track, *lane, axis);
                }
            }
            Row::Curve(_) => {}
        }
    }
    key_marks::paint(cx, panel, ui, &response, &placed);
    selection_box::show(cx, panel, ui, &placed, &boxed_rows);
    if rows.is_empty() && cx.workspace().shows_example_turn() {
        widgets::advice(ui, area, "An example plays until you move the aim, or give it a key.");
    } else if rows.is_empty() {
        let things = if selection.scope == Scope::Shake { "a layer or a cue" } else { "a cue or a track" };
        widgets::advice(ui, area, &format!("Nothing here yet. Press “+ Add” for {things}."));
    }
}

/// A colour track's colour along its top, and as faint as its alpha makes it along its bottom.
fn gradient(ui: &Ui, track: &Track, lane: Rect, axis: TimeAxis) {
    if track.kind != TrackKind::Color {
        return;
    }
    let (strip, mut mesh) = (lane.shrink2(vec2(0.0, 3.0)), egui::Mesh::default());
    for column in 0..=(strip.width() / 5.0).ceil() as u32 {
        let x = strip.left() + 5.0 * column as f32;
        let [red, green, blue, alpha] =
            track.curves.each_ref().map(|curve| curve.value_at(axis.time(x)).clamp(0.0, 1.0) as f32);
        let solid = Color32::from(Rgba::from_rgb(red, green, blue));
        let faint = solid.gamma_multiply(alpha);
        for (y, color) in [
            (strip.top(), solid),
            (strip.top() + 4.0, solid),
            (strip.top() + 4.0, faint),
            (strip.bottom(), faint),
        ] {
            mesh.colored_vertex(pos2(x, y), color);
        }
        for corner in [0, 2].into_iter().filter(|_| column > 0).map(|band| column * 4 + band) {
            mesh.indices.extend([corner - 4, corner - 3, corner, corner - 3, corner, corner + 1]);
        }
    }
    ui.painter().add(mesh);
}
