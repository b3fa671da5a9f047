//! Selecting, dragging and adding keys: the same in the dope sheet and in the curve view.

use egui::{Pos2, Rect, Response, Ui};

use super::TimelinePanel;
use super::picking::{Placed, curves_at, keys_at};
use crate::editor::document::{CurveId, Selection, curves};
use crate::editor::ui::gesture::drag_origin;
use crate::editor::ui::snap::{Moving, Snap};
use crate::editor::ui::{Context, ValueAxis, widgets};

/// The whole of the lanes, for clicks and drags that hit nothing else.
pub(super) fn backdrop(ui: &Ui, rect: Rect) -> Response {
    widgets::sense(ui, rect, "backdrop", "Lanes", egui::Sense::click_and_drag())
}

fn pick(selection: &mut Selection, keys: &[(CurveId, usize)], toggles: bool) {
    let removes = toggles && keys.iter().all(|(id, index)| selection.has_key(*id, *index));
    if !toggles {
        selection.clear_box();
    }
    for (id, index) in keys {
        let others: Vec<usize> =
            selection.keys_of(*id).iter().copied().filter(|other| other != index).collect();
        selection.set_keys(*id, others.into_iter().chain((!removes).then_some(*index)));
        selection.focus(*id);
    }
}

/// `cues_in` gives the cues that a box over part of the lanes selects.
pub(super) fn interact(
    cx: &mut Context<'_>,
    panel: &mut TimelinePanel,
    ui: &Ui,
    response: &Response,
    placed: &[Placed<'_>],
    cues_in: &dyn Fn(Rect) -> Vec<usize>,
) {
    let (axis, shift) = (panel.axis, ui.input(|input| input.modifiers.shift));
    panel.placements.extend(placed.iter().map(|placed| (placed.info.id, placed.values)));
    let origin = drag_origin(response);
    let pointer = origin
        .or(response.interact_pointer_pos().filter(|_| response.clicked() || response.secondary_clicked()));
    if let Some(pointer) = pointer {
        let hit = keys_at(placed, cx.selection(), axis, pointer);
        let is_selected = hit.iter().all(|(id, index)| cx.selection().has_key(*id, *index));
        let is_in_box = panel.selection_box.is_some_and(|frame| frame.contains(pointer));
        match hit.first() {
            Some(_) if response.clicked() => cx.change_selection(|selection| pick(selection, &hit, shift)),
            Some(&(id, index)) => {
                cx.change_selection(|selection| {
                    if !is_selected {
                        // Shift while dragging locks an axis, and does not add to the selection.
                        pick(selection, &hit, false);
                    }
                    selection.focus(id);
                });
                drag_from_key(cx, panel, response, placed, (id, index));
            }
            None if origin.is_some() && is_in_box => _ = drag_box(cx, panel, response, placed),
            None if origin.is_some() => panel.boxing = Some((pointer, cx.selection().clone())),
            None if response.double_clicked() => add_key(cx, panel, placed, pointer),
            None if shift || (response.secondary_clicked() && cx.selection().has_box()) => {}
            None => cx.change_selection(|selection| {
                selection.clear_box();
                if let Some(placed) = curves_at(placed, selection, axis, pointer).first() {
                    selection.focus(placed.info.id);
                }
            }),
        }
    }
    box_select(cx, panel, response, placed, cues_in, shift);
    widgets::context_menu(response, |ui| cx.canvas_menu(ui));
}

fn drag_from_key(
    cx: &mut Context<'_>,
    panel: &TimelinePanel,
    response: &Response,
    placed: &[Placed<'_>],
    (id, index): (CurveId, usize),
) -> Option<()> {
    let grabbed = placed.iter().find(|placed| placed.info.id == id)?;
    let key = grabbed.info.curve.keys.get(index)?;
    drag_selected(cx, panel, response, [grabbed.info.time.to_timeline(key.time), key.value], grabbed.values);
    Some(())
}

/// The first selected key leads, or with only cues the first of those.
fn drag_box(
    cx: &mut Context<'_>,
    panel: &TimelinePanel,
    response: &Response,
    placed: &[Placed<'_>],
) -> Option<()> {
    if let Some(first) = placed
        .iter()
        .find_map(|placed| Some((placed.info.id, *cx.selection().keys_of(placed.info.id).first()?)))
    {
        return drag_from_key(cx, panel, response, placed, first);
    }
    let [start, _] = curves::boxed_span(&cx.preset(), &cx.curves(), cx.selection())?;
    drag_selected(cx, panel, response, [start, 0.0], ValueAxis::level(0.0));
    Some(())
}

/// Moves the selected keys and cues. The point that leads them snaps, and has its value rounded.
pub(super) fn drag_selected(
    cx: &mut Context<'_>,
    panel: &TimelinePanel,
    response: &Response,
    [time, value]: [f64; 2],
    values: ValueAxis,
) {
    cx.drag(response, "Move keys", |cx| {
        let (snap, placements) = (Snap::new(cx, panel.axis, Moving::SelectedKeys), panel.placements.clone());
        move |draft, drag| {
            let is_sideways = drag.delta.x.abs() >= drag.delta.y.abs();
            let (keeps_time, keeps_value) =
                (drag.modifiers.shift && !is_sideways, drag.modifiers.shift && is_sideways);
            let later = if keeps_time || drag.delta.x == 0.0 {
                0.0
            } else {
                snap.moved(time, drag.delta.x, drag.modifiers) - time
            };
            let is_level = keeps_value || values.scale == 0.0 || drag.delta.y == 0.0;
            let rise = if is_level {
                0.0
            } else {
                (values.rounded(value - f64::from(drag.delta.y) / values.scale) - value) * values.scale
            };
            let scale_of = |id: CurveId| -> Option<f64> {
                Some(placements.iter().find(|placed| placed.0 == id)?.1.scale).filter(|scale| *scale > 0.0)
            };
            draft
                .transform_selected([1.0, later], |id| [1.0, scale_of(id).map_or(0.0, |scale| rise / scale)]);
        }
    });
}

/// On a curve, the key keeps its shape. Elsewhere, the focused curve is bent through the pointer.
fn add_key(cx: &mut Context<'_>, panel: &TimelinePanel, placed: &[Placed<'_>], pointer: Pos2) {
    let (axis, selection) = (panel.axis, cx.selection());
    let time = Snap::new(cx, axis, Moving::Nothing).time(axis.time(pointer.x), egui::Modifiers::NONE);
    let under = curves_at(placed, selection, axis, pointer);
    let mut bendable = placed.iter().filter(|placed| placed.values.scale > 0.0 && !placed.info.locked);
    let focused = bendable.clone().find(|placed| selection.curve == Some(placed.info.id));
    let focused = focused.or_else(|| bendable.find(|placed| selection.owner() == Some(placed.info.id.owner)));
    // A new curve lies along zero with the others, so the focused one has the first claim.
    let under: Vec<Placed<'_>> =
        if focused.is_some_and(|focused| focused.info.curve.keys.len() == 0) { Vec::new() } else { under };
    cx.edit("Add key", |draft| {
        draft.selection.keys.clear();
        for placed in under.iter().chain(focused.filter(|_| under.is_empty())) {
            let (id, info) = (placed.info.id, placed.info);
            if under.is_empty() {
                draft.key_value(id, time, placed.values.rounded(placed.values.value(pointer.y)), 0.0);
            }
            let index = draft.edit_curve(id, |curve, _| curve.insert_key(info.time.key_time(time)));
            draft.selection.set_keys(id, index);
            draft.selection.focus(id);
        }
    });
}

fn box_select(
    cx: &mut Context<'_>,
    panel: &mut TimelinePanel,
    response: &Response,
    placed: &[Placed<'_>],
    cues_in: &dyn Fn(Rect) -> Vec<usize>,
    adds: bool,
) {
    let Some((origin, before)) = panel.boxing.take() else { return };
    let Some(pointer) = response.interact_pointer_pos().filter(|_| !cx.interaction.is_cancelled) else {
        return cx.change_selection(|selection| *selection = before);
    };
    let (area, axis, mut selection) = (Rect::from_two_pos(origin, pointer), panel.axis, before.clone());
    if !adds {
        selection.clear_box();
    }
    selection.cues.extend(cues_in(area));
    for placed in placed.iter().filter(|placed| !placed.info.locked) {
        let is_inside = |index: &usize| -> bool {
            placed.key_point(axis, *index).is_some_and(|point| area.y_range().contains(point.y))
        };
        let mut indices: Vec<usize> =
            placed.keys_between(axis, area.left(), area.right()).filter(is_inside).collect();
        indices.extend(selection.keys_of(placed.info.id));
        selection.set_keys(placed.info.id, indices);
    }
    if let Some(&first) = selection
        .keys
        .keys()
        .next()
        .filter(|_| selection.curve.is_none_or(|id| !selection.keys.contains_key(&id)))
    {
        selection.focus(first);
    }
    cx.change_selection(|old| *old = selection);
    panel.boxing = response.dragged().then_some((origin, before));
}
