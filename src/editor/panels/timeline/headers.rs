//! The names and switches at the left of the rows.

use eframe::egui::{Rect, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::{Tab, axis};
use crate::analysis::advice::{Advice, Place};
use crate::camera::Signal;
use crate::editor::commands::Command;
use crate::editor::model::curves::CurveInfo;
use crate::editor::model::rows::Row;
use crate::editor::model::{CurveId, Item, Scope};
use crate::editor::panels::inspector;
use crate::editor::widgets::{self, cut_left, cut_right};
use crate::editor::{Editor, theme};
use crate::preset::Preset;
use crate::timeline::TrackKind;

const SWITCH: f32 = 20.0;

pub(super) fn height(row: Row, tab: Tab) -> f32 {
    match row {
        Row::Layer(_) if tab == Tab::Timeline => 44.0,
        Row::Curve(_) | Row::Cue(_) => 21.0,
        Row::Layer(_) | Row::Track(_) | Row::Events(_) => 24.0,
    }
}

/// Scrolls and draws the headers. Returns the rows that are in view, each with its lane.
pub(super) fn show(
    editor: &mut Editor,
    ui: &mut Ui,
    area: Rect,
    lanes: Rect,
    rows: &[Row],
    all: &[CurveInfo],
) -> Vec<(Row, Rect)> {
    let (preset, tab) = (editor.doc.preset(), editor.timeline.tab);
    let mut total = 0.0;
    let spans: Vec<[f32; 2]> =
        rows.iter().map(|row| [total, (total += height(*row, tab), total).1]).collect();
    scroll(editor, ui, area, if tab == Tab::Timeline { area.union(lanes) } else { area }, rows, &spans);
    let top = area.top() - editor.timeline.scroll;
    let placed: Vec<(Row, Rect)> = rows
        .iter()
        .zip(&spans)
        .map(|(row, span)| (*row, area.with_min_y(top + span[0]).with_max_y(top + span[1])))
        .collect();
    let in_view = || placed.iter().filter(|(_, rect)| rect.intersects(area));

    widgets::sense(ui, area, "below", "Rows", Sense::click()).context_menu(|ui| editor.add_menu(ui));
    in_view().for_each(|(row, rect)| header(editor, ui, &preset, (*row, *rect), &placed, all));
    scroll_bar(editor, ui, area, total);
    in_view().map(|(row, rect)| (*row, Rect::from_x_y_ranges(lanes.x_range(), rect.y_range()))).collect()
}

fn scroll(editor: &mut Editor, ui: &Ui, area: Rect, pan_area: Rect, rows: &[Row], spans: &[[f32; 2]]) {
    let (state, selection) = (&mut editor.timeline, &editor.doc.selection);
    if ui.rect_contains_pointer(area) {
        state.scroll -= ui.input(|input| input.smooth_scroll_delta.y);
    }
    state.scroll -= axis::middle_drag(ui, pan_area).y;
    let selected = Some((selection.item, selection.curve, state.tab));
    if state.revealed != selected && !ui.input(|input| input.pointer.any_down()) {
        state.revealed = selected;
        let curve_row = rows.iter().position(|row| Some(*row) == selection.curve.map(Row::Curve));
        if let Some(index) =
            curve_row.or_else(|| rows.iter().position(|row| row.item() == Some(selection.item)))
        {
            state.scroll = state.scroll.max(spans[index][1] - area.height()).min(spans[index][0]);
        }
    }
    state.scroll = state.scroll.min(spans.last().map_or(0.0, |last| last[1]) - area.height()).max(0.0);
}

fn scroll_bar(editor: &mut Editor, ui: &Ui, area: Rect, total: f32) {
    if total <= area.height() {
        return;
    }
    let length = (area.height() * area.height() / total).max(16.0);
    let rate = (area.height() - length).max(1.0) / (total - area.height());
    let thumb =
        Rect::from_min_size(area.right_top() + vec2(-6.0, editor.timeline.scroll * rate), vec2(6.0, length));
    let (response, colors) =
        (widgets::sense(ui, thumb, "scroll", "Scroll rows", Sense::drag()), theme::palette(ui));
    editor.timeline.scroll += response.drag_delta().y / rate;
    ui.painter().rect_filled(
        thumb.shrink(1.0),
        2.0,
        if response.hovered() { colors.text } else { colors.weak.gamma_multiply(0.6) },
    );
}

/// Whether a row is muted, whether it is locked if it can be, and whether it has rows under it.
fn state_of(editor: &Editor, preset: &Preset, row: Row) -> Option<(Option<bool>, Option<bool>, bool)> {
    let selection = &editor.doc.selection;
    Some(match row {
        Row::Layer(index) => selection
            .layers(preset)
            .get(index)
            .map(|layer| (Some(layer.muted), None, matches!(layer.signal, Signal::Curves(_))))?,
        Row::Track(index) => selection
            .tracks(preset)
            .get(index)
            .map(|track| (Some(track.muted), Some(track.locked), track.kind != TrackKind::Float))?,
        Row::Events(Some(index)) => preset
            .timeline
            .as_ref()?
            .event_tracks
            .get(index)
            .map(|track| (Some(track.muted), Some(track.locked), true))?,
        Row::Events(None) => (None, None, true),
        Row::Cue(index) => (Some(selection.cues(preset).get(index)?.muted), None, false),
        Row::Curve(_) => (None, None, false),
    })
}

fn header(
    editor: &mut Editor,
    ui: &mut Ui,
    preset: &Preset,
    (row, whole): (Row, Rect),
    placed: &[(Row, Rect)],
    all: &[CurveInfo],
) {
    let (colors, selection) = (theme::palette(ui), editor.doc.selection.clone());
    let curve = all
        .iter()
        .find(|info| row == Row::Curve(info.id) || (info.is_single && row == Row::Track(info.id.owner)));
    let (icon, name) = match (row.item(), curve) {
        (Some(item), _) => {
            inspector::identity(preset, &selection, item).unwrap_or((Icon::Circle, String::new()))
        }
        (None, Some(info)) => (Icon::Circle, info.param.label.to_owned()),
        (None, None) => (Icon::Flag, "Cues".to_owned()),
    };
    let title = curve.map_or(name.clone(), CurveInfo::title);
    let Some((muted, locked, can_fold)) = state_of(editor, preset, row) else { return };
    let response = widgets::sense(ui, whole, row, &format!("Row {title}"), Sense::click_and_drag());
    let is_selected = row.item() == Some(selection.item) || selection.curve.map(Row::Curve) == Some(row);
    if is_selected || response.hovered() {
        let is_main = is_selected && (selection.curve.is_none() || curve.is_some());
        ui.painter().rect_filled(
            whole.shrink2(vec2(0.0, 0.5)),
            0.0,
            if is_main { colors.selected } else { colors.raised },
        );
    }

    let (mut rect, key) = (whole.shrink2(vec2(6.0, 0.0)), row.key(preset, &selection));
    let switch = |rect: &mut Rect, icon: Icon, verb: &str, is_on: bool| -> bool {
        widgets::small_button(ui, cut_right(rect, SWITCH), icon, &format!("{verb} {title}"), is_on)
    };
    if editor.timeline.tab == Tab::Curves {
        let owned = all.iter().filter(|info| {
            row == Row::Curve(info.id) || row.item() == Some(selection.owner_item(info.id.owner))
        });
        let keyed: Vec<&CurveInfo> = owned.filter(|info| info.curve.keys.len() > 0).collect();
        let is_hidden = keyed.iter().all(|info| editor.timeline.is_hidden(info));
        if keyed.is_empty() {
            cut_right(&mut rect, SWITCH);
        } else if switch(
            &mut rect,
            if is_hidden { Icon::EyeOff } else { Icon::Eye },
            if is_hidden { "Show" } else { "Hide" },
            false,
        ) {
            keyed.iter().for_each(|info| set_hidden(editor, info, !is_hidden));
        }
    } else {
        if let Some(key) =
            key.as_ref().filter(|_| row != Row::Events(None) || selection.shake(preset).is_none())
        {
            if switch(&mut rect, Icon::Headphones, "Solo", editor.stage_settings.solo.contains(key)) {
                editor.toggle_solo(key.clone());
            }
        } else {
            cut_right(&mut rect, SWITCH);
        }
        if let Some((muted, item)) = muted.zip(row.item())
            && switch(&mut rect, if muted { Icon::VolumeX } else { Icon::Volume2 }, "Mute", muted)
        {
            editor.edit(&format!("Mute {}", item.noun()), |draft| _ = draft.toggle_mute(item));
        }
        if let Some((locked, item)) = locked.zip(row.item())
            && switch(&mut rect, if locked { Icon::Lock } else { Icon::LockOpen }, "Lock", locked)
        {
            editor.edit(&format!("Lock {}", item.noun()), |draft| _ = draft.toggle_lock(item));
        }
    }

    let arrow = cut_left(
        &mut rect,
        match row {
            _ if selection.scope == Scope::Clip => 0.0,
            Row::Curve(_) | Row::Cue(_) => 28.0,
            _ => 16.0,
        },
    );
    if let Some(key) = key.filter(|_| can_fold) {
        let is_folded = editor.folded.contains(&key);
        if widgets::small_button(
            ui,
            arrow,
            if is_folded { Icon::ChevronRight } else { Icon::ChevronDown },
            &format!("Fold {title}"),
            false,
        ) {
            _ = if is_folded { editor.folded.remove(&key) } else { editor.folded.insert(key) };
        }
    }
    let (mark, is_dim) = (
        cut_left(&mut rect, 20.0),
        muted == Some(true) || curve.is_some_and(|info| info.curve.keys.len() == 0),
    );
    let color_track = if let Row::Track(index) = row {
        selection.tracks(preset).get(index).filter(|track| track.kind == TrackKind::Color).zip(Some(index))
    } else {
        None
    };
    let advice = editor.advice().0;
    let is_about_row = |advice: &&Advice| -> bool {
        advice.reason.is_none()
            && matches!(row, Row::Layer(index) if advice.place == Place::Layer(selection.shake, index))
    };
    match (row, curve, color_track) {
        _ if let Some(advice) = advice.iter().find(is_about_row) => {
            widgets::paint_icon(ui, mark.center(), Icon::TriangleAlert, 13.0, colors.accent);
            if widgets::sense(ui, mark, (row, "advice"), &format!("Advice on {title}"), Sense::click())
                .on_hover_text(widgets::sentence(&advice.message))
                .clicked()
            {
                editor.queue(Command::Show(Tab::Advice));
            }
        }
        (Row::Curve(_), Some(info), _) => {
            ui.painter().circle_filled(
                mark.center(),
                3.5,
                colors.tint(info.tint).gamma_multiply(if is_dim { 0.4 } else { 1.0 }),
            );
            if !is_dim && selection.scope != Scope::Clip {
                let value = widgets::format_number(
                    (info.value_at(editor.transport.time) * 100.0).round() / 100.0,
                    info.param.unit,
                );
                widgets::paint_text(
                    ui,
                    cut_right(&mut rect, 62.0),
                    &format!("{value}{}", info.param.unit.suffix()),
                    theme::small(),
                    colors.weak,
                );
            }
        }
        (_, _, Some((track, index))) => inspector::color_key(
            editor,
            ui,
            Rect::from_center_size(mark.center(), vec2(14.0, 14.0)),
            &format!("Colour of {title}"),
            track,
            index,
        ),
        _ => widgets::paint_icon(
            ui,
            mark.center(),
            icon,
            13.0,
            curve.map_or(colors.weak, |info| colors.tint(info.tint)),
        ),
    }
    widgets::paint_text(
        ui,
        rect,
        &name,
        theme::body(),
        if is_dim && !is_selected { colors.weak } else { colors.text },
    );

    if response.hovered() {
        editor.hint = "Click to select · drag to reorder · double-click to rename · right-click for more · wheel scrolls";
    }
    if response.clicked() || response.secondary_clicked() {
        select(editor, row, curve);
    }
    if response.double_clicked() {
        match curve.filter(|_| row.item().is_none()) {
            Some(info) => editor.doc.selection.set_keys(info.id, 0..info.curve.keys.len()),
            None => editor.queue(Command::Rename),
        }
    }
    if let Some((item, (index, _))) = row
        .item()
        .filter(|item| !matches!(item, Item::Cue(_)))
        .and_then(|item| item.place().map(|place| (item, place)))
    {
        let same_kind = |other: Item| -> Option<usize> {
            other.place().filter(|_| other.noun() == item.noun()).map(|place| place.0)
        };
        let (indices, rects): (Vec<usize>, Vec<Rect>) =
            placed.iter().filter_map(|(other, rect)| Some((same_kind(other.item()?)?, *rect))).unzip();
        let from = indices.iter().position(|other| *other == index).unwrap_or(0);
        widgets::drag_to_reorder(ui, &response, from, &rects)
            .into_iter()
            .for_each(|to| editor.reorder(item, indices[to]));
    }
    response.context_menu(|ui| match row {
        Row::Curve(_) => editor.keys_menu(ui),
        Row::Events(None) => editor.add_menu(ui),
        _ => editor.item_menu(ui),
    });
}

fn set_hidden(editor: &mut Editor, info: &CurveInfo, is_hidden: bool) {
    let key = (info.row.clone(), info.id.part);
    if is_hidden {
        editor.timeline.hidden.insert(key);
        editor.doc.selection.keys.remove(&info.id);
    } else {
        editor.timeline.hidden.remove(&key);
    }
}

fn select(editor: &mut Editor, row: Row, curve: Option<&CurveInfo>) {
    match row {
        Row::Curve(id @ CurveId { owner, .. }) => {
            editor.doc.selection.select(editor.doc.selection.owner_item(owner));
            editor.doc.selection.focus(id);
            curve.into_iter().for_each(|info| set_hidden(editor, info, false));
        }
        _ => row.item().into_iter().for_each(|item| editor.doc.selection.select(item)),
    }
}
