//! The name and the switches of one row.

use egui::{Rect, Response, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::TimelinePanel;
use crate::analysis::advice::{Advice, Place};
use crate::editor::commands::{Command, Tab};
use crate::editor::document::curves::CurveInfo;
use crate::editor::document::layer_curves::Part;
use crate::editor::document::rows::Row;
use crate::editor::document::{CurveId, Item, Scope, Selection};
use crate::editor::ui::color_key::color_key;
use crate::editor::ui::widgets::{self, cut_left, cut_right};
use crate::editor::ui::{Context, items, theme};
use crate::math::Channel;
use crate::preset::Preset;
use crate::timeline::TrackKind;

const SWITCH: f32 = 20.0;

/// A row as it was when the frame began. Each part takes its room from the `rect` that it is given.
struct Header<'a> {
    row: Row,
    preset: &'a Preset,
    selection: &'a Selection,
    curve: Option<&'a CurveInfo>,
    title: &'a str,
}

/// Whether a row is muted, whether it is locked if it can be, and whether it has rows under it.
fn state_of(cx: &Context<'_>, preset: &Preset, row: Row) -> Option<(Option<bool>, Option<bool>, bool)> {
    let selection = cx.selection();
    Some(match row {
        Row::Layer(index) => selection.layers(preset).get(index).map(|layer| {
            (Some(layer.muted), None, Part::all(preset, layer).any(|part| part.is_timed(layer)))
        })?,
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

/// `placed` has every row but those of cues, for dragging this one among them.
pub(super) fn show(
    cx: &mut Context<'_>,
    panel: &mut TimelinePanel,
    ui: &mut Ui,
    (row, whole): (Row, Rect),
    placed: &[(Row, Rect)],
    all: &[CurveInfo],
) {
    let preset = &cx.preset();
    let (colors, selection) = (theme::palette(ui), cx.selection().clone());
    let curve = all
        .iter()
        .find(|info| row == Row::Curve(info.id) || (info.is_single && row == Row::Track(info.id.owner)));
    let (icon, name) = match (row.item(), curve) {
        (Some(item), _) => items::identity(preset, &selection, item).unwrap_or((Icon::Circle, String::new())),
        (None, Some(info)) => (Icon::Circle, info.param.label.to_owned()),
        (None, None) => (Icon::Flag, "Cues".to_owned()),
    };
    let title = curve.map_or(name.clone(), CurveInfo::title);
    let Some((muted, locked, can_fold)) = state_of(cx, preset, row) else { return };
    let response = widgets::sense(ui, whole, row, &format!("Row {title}"), Sense::click_and_drag());
    let is_selected =
        row.item().is_some_and(|item| selection.has(item)) || selection.curve.map(Row::Curve) == Some(row);
    if is_selected || response.hovered() {
        let is_main = is_selected && (selection.curve.is_none() || curve.is_some());
        ui.painter().rect_filled(
            whole.shrink2(vec2(0.0, 0.5)),
            0.0,
            if is_main { colors.selected } else { colors.raised },
        );
    }

    let (header, mut rect) =
        (Header { row, preset, selection: &selection, curve, title: &title }, whole.shrink2(vec2(6.0, 0.0)));
    if cx.session.tab == Tab::Curves {
        header.eye(cx, panel, ui, &mut rect, all);
    } else {
        header.switches(cx, ui, &mut rect, muted, locked);
    }
    header.fold_arrow(panel, ui, &mut rect, can_fold);
    let is_dim = muted == Some(true) || curve.is_some_and(|info| info.curve.keys.len() == 0);
    header.mark(cx, ui, &mut rect, icon, is_dim);
    let ink = if is_dim && !is_selected { colors.weak } else { colors.text };
    match curve.filter(|_| row.item().is_none()).and_then(|info| Channel::from_key(info.param.key)) {
        Some(channel) => widgets::paint_channel(ui, cx.units(), rect, channel, theme::body(), ink),
        None => widgets::paint_text(ui, rect, &name, theme::body(), ink),
    }
    header.respond(cx, panel, ui, &response, placed);
}

impl Header<'_> {
    fn switch(&self, ui: &Ui, rect: &mut Rect, icon: Icon, verb: &str, is_on: bool) -> bool {
        widgets::small_button(ui, cut_right(rect, SWITCH), icon, &format!("{verb} {}", self.title), is_on)
    }

    fn eye(
        &self,
        cx: &mut Context<'_>,
        panel: &mut TimelinePanel,
        ui: &Ui,
        rect: &mut Rect,
        all: &[CurveInfo],
    ) {
        let Self { row, selection, .. } = *self;
        let owned = all.iter().filter(|info| {
            row == Row::Curve(info.id) || row.item() == Some(selection.owner_item(info.id.owner))
        });
        let keyed: Vec<&CurveInfo> = owned.filter(|info| info.curve.keys.len() > 0).collect();
        let is_hidden = keyed.iter().all(|info| panel.is_hidden(info));
        if keyed.is_empty() {
            cut_right(rect, SWITCH);
        } else if self.switch(
            ui,
            rect,
            if is_hidden { Icon::EyeOff } else { Icon::Eye },
            if is_hidden { "Show" } else { "Hide" },
            false,
        ) {
            keyed.iter().for_each(|info| set_hidden(cx, panel, info, !is_hidden));
        }
    }

    fn switches(
        &self,
        cx: &mut Context<'_>,
        ui: &Ui,
        rect: &mut Rect,
        muted: Option<bool>,
        locked: Option<bool>,
    ) {
        let Self { row, preset, selection, .. } = *self;
        let key = row.key(preset, selection);
        if let Some(key) =
            key.as_ref().filter(|_| row != Row::Events(None) || selection.shake(preset).is_none())
        {
            if self.switch(ui, rect, Icon::Headphones, "Solo", cx.workspace().settings.solo.contains(key)) {
                cx.toggle_solo(key.clone());
            }
        } else {
            cut_right(rect, SWITCH);
        }
        if let Some((muted, item)) = muted.zip(row.item())
            && self.switch(ui, rect, if muted { Icon::VolumeX } else { Icon::Volume2 }, "Mute", muted)
        {
            cx.edit(&format!("Mute {}", item.noun()), |draft| _ = draft.toggle_mute(item));
        }
        if let Some((locked, item)) = locked.zip(row.item())
            && self.switch(ui, rect, if locked { Icon::Lock } else { Icon::LockOpen }, "Lock", locked)
        {
            cx.edit(&format!("Lock {}", item.noun()), |draft| _ = draft.toggle_lock(item));
        }
    }

    fn fold_arrow(&self, panel: &mut TimelinePanel, ui: &Ui, rect: &mut Rect, can_fold: bool) {
        let Self { row, preset, selection, title, .. } = *self;
        let arrow = cut_left(
            rect,
            match row {
                _ if selection.scope == Scope::Clip => 0.0,
                Row::Curve(_) | Row::Cue(_) => 28.0,
                _ => 16.0,
            },
        );
        if let Some(key) = row.key(preset, selection).filter(|_| can_fold) {
            let is_folded = panel.folded.contains(&key);
            if widgets::small_button(
                ui,
                arrow,
                if is_folded { Icon::ChevronRight } else { Icon::ChevronDown },
                &format!("Fold {title}"),
                false,
            ) {
                _ = if is_folded { panel.folded.remove(&key) } else { panel.folded.insert(key) };
            }
        }
    }

    /// A warning, a curve's colour and value, a colour track's swatch, or else the icon.
    fn mark(&self, cx: &mut Context<'_>, ui: &mut Ui, rect: &mut Rect, icon: Icon, is_dim: bool) {
        let Self { row, preset, selection, curve, title } = *self;
        let (mark, colors) = (cut_left(rect, 20.0), theme::palette(ui));
        let color_track = if let Row::Track(index) = row {
            selection
                .tracks(preset)
                .get(index)
                .filter(|track| track.kind == TrackKind::Color)
                .zip(Some(index))
        } else {
            None
        };
        let advice = cx.advice().0;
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
                    cx.send(Command::Show(Tab::Advice));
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
                        (info.value_at(cx.transport().time) * 100.0).round() / 100.0,
                        info.param.unit,
                    );
                    widgets::paint_text(
                        ui,
                        cut_right(rect, 56.0),
                        &format!("{value}{}", cx.units().suffix(info.param.unit)),
                        theme::small(),
                        colors.weak,
                    );
                }
            }
            (_, _, Some((track, index))) => color_key(
                cx,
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
    }

    fn respond(
        &self,
        cx: &mut Context<'_>,
        panel: &mut TimelinePanel,
        ui: &Ui,
        response: &Response,
        placed: &[(Row, Rect)],
    ) {
        let Self { row, curve, .. } = *self;
        if response.hovered() {
            cx.hint("Click to select · drag to reorder · double-click to rename · right-click for more · wheel scrolls");
        }
        if response.clicked() || response.secondary_clicked() {
            match row {
                Row::Layer(index) => cx.pick(
                    Item::Layer(index),
                    response,
                    &Vec::from_iter(placed.iter().filter_map(|placed| placed.0.item())),
                ),
                _ => select(cx, panel, row, curve),
            }
        }
        if response.double_clicked() {
            match curve.filter(|_| row.item().is_none()) {
                Some(info) => {
                    cx.change_selection(|selection| selection.set_keys(info.id, 0..info.curve.keys.len()))
                }
                None => cx.send(Command::Rename),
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
            if let Some(to) = widgets::drag_to_reorder(ui, response, from, &rects) {
                cx.reorder(item, indices[to]);
            }
        }
        widgets::context_menu(response, |ui| match row {
            Row::Curve(_) => cx.canvas_menu(ui),
            Row::Events(None) => cx.add_menu(ui),
            _ => cx.item_menu(ui),
        });
    }
}

fn set_hidden(cx: &mut Context<'_>, panel: &mut TimelinePanel, info: &CurveInfo, is_hidden: bool) {
    let key = (info.row.clone(), info.id.part);
    if is_hidden {
        panel.hidden.insert(key);
        cx.change_selection(|selection| _ = selection.keys.remove(&info.id));
    } else {
        panel.hidden.remove(&key);
    }
}

fn select(cx: &mut Context<'_>, panel: &mut TimelinePanel, row: Row, curve: Option<&CurveInfo>) {
    match row {
        Row::Curve(id @ CurveId { owner, .. }) => {
            cx.change_selection(|selection| {
                selection.select(selection.owner_item(owner));
                selection.focus(id);
            });
            if let Some(info) = curve {
                set_hidden(cx, panel, info, false);
            }
        }
        _ => {
            if let Some(item) = row.item() {
                cx.select(item);
            }
        }
    }
}
