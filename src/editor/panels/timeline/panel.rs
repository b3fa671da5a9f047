use egui::{Rect, Ui};

use super::row_layout::RowLayout;
use super::state::HEADER_WIDTH;
use super::{
    TimelinePanel, advice, analysis, cues, curve_view, dope_sheet, footwork, headers, link, mixer, motion,
    ruler, rumble, shake_drop, sound, tangent_bar, toolbar, yaw_graph,
};
use crate::editor::commands::Tab;
use crate::editor::document::{Item, Scope, curves};
use crate::editor::ui::{Context, theme};

const RULER_HEIGHT: f32 = 26.0;

/// What the Motion graph takes under the rows, at least.
const MOTION_ROOM: f32 = 84.0;

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context<'_>) {
        lay_out(cx, self, ui);
    }

    /// The keys of hidden and locked curves are left out.
    pub fn select_all(&self, cx: &mut Context<'_>) {
        let (all, hides) = (cx.curves(), cx.session.tab == Tab::Curves);
        let shown = all.iter().filter(|info| !(info.locked || (hides && self.is_hidden(info))));
        cx.change_selection(|selection| {
            shown.for_each(|info| selection.set_keys(info.id, 0..info.curve.keys.len()))
        });
    }

    /// Shows the selected keys, or the selected layer or cue, or else everything.
    pub fn frame_selection(&mut self, cx: &Context<'_>) {
        let (preset, all, selection) = (cx.preset(), cx.curves(), cx.selection());
        let span = curves::boxed_span(&preset, &all, selection).or_else(|| match selection.item {
            Item::Layer(index) => selection
                .envelope(&preset, index)
                .and_then(|envelope| Some([0.0, envelope.duration?].map(|time| time + envelope.delay))),
            Item::Cue(index) => selection.cues(&preset).get(index).map(|cue| [cue.time, cues::end(cx, cue)]),
            _ => None,
        });
        let Some([first, last]) = span else { return self.frame_all() };
        let margin = if last > first { (last - first) * 0.08 } else { (self.axis.seconds() / 4.0).min(0.25) };
        (self.axis.span, self.is_zoomed) = ([first - margin, last + margin], true);
        self.values.frame_keys(&all, selection);
    }
}

fn lay_out(cx: &mut Context<'_>, panel: &mut TimelinePanel, ui: &mut Ui) {
    egui::Frame::NONE
        .inner_margin(egui::Margin::symmetric(8, 5))
        .show(ui, |ui| ui.horizontal(|ui| toolbar::show(cx, ui)));
    if std::mem::replace(&mut panel.subject, cx.selection().subject()) != cx.selection().subject() {
        panel.frame_all();
    }
    let whole = ui.available_rect_before_wrap();
    ui.advance_cursor_after_rect(whole);
    if matches!(cx.session.tab, Tab::Mixer | Tab::Analysis | Tab::Advice | Tab::Link) {
        ui.painter().hline(whole.x_range(), whole.top() - theme::GAP, (1.0, theme::palette(ui).line));
        let ui = &mut clipped(ui, whole.shrink2(egui::vec2(theme::PAD, 2.0)), "insight");
        let screen = analysis::screen(cx, panel);
        return match cx.session.tab {
            Tab::Advice => advice::show(cx, ui),
            Tab::Link => link::show(cx, ui),
            Tab::Mixer => mixer::show(cx, &mut panel.mixer, screen, ui),
            _ => analysis::show(cx, panel, ui),
        };
    }
    let (left, right) =
        whole.with_min_y(whole.top() - theme::GAP).split_left_right_at_x(whole.left() + HEADER_WIDTH);
    let (corner, mut headers) = left.split_top_bottom_at_y(left.top() + RULER_HEIGHT);
    let (ruler, mut lanes) = right.split_top_bottom_at_y(corner.bottom());
    let colors = theme::palette(ui);
    ui.painter().hline(whole.x_range(), ruler.top(), (1.0, colors.line));
    ui.painter().hline(whole.x_range(), ruler.bottom(), (1.0, colors.line));
    ui.painter().vline(right.left(), right.y_range(), (1.0, colors.line));

    let preset = cx.preset();
    let (length, all, tab) = (cx.workspace().lap_length(), cx.curves(), cx.session.tab);
    let key_times = all.iter().flat_map(|info| {
        [info.curve.keys.first(), info.curve.keys.last()].map(|key| Some(info.time.to_timeline(key?.time)))
    });
    let recorded = cx.workspace().runs_on().then_some((cx.transport().time / 4.0).floor() * 4.0 + 4.0);
    let content =
        curves::bounds([0.0, length.max(0.1)].into_iter().chain(recorded).chain(key_times.flatten()))
            .unwrap_or_default();
    panel.axis.x = lanes.x_range();
    panel.fit(
        content,
        (ui.input(|input| input.pointer.any_down()) && !cx.workspace().runs_on())
            || !cx.workspace().settings.improvised.is_empty(),
    );
    panel.is_zoomed |= panel.axis.navigate(ui, right, tab != Tab::Curves);

    toolbar::corner(cx, &mut clipped(ui, corner.shrink2(egui::vec2(6.0, 1.0)), "corner"));
    ruler::show(cx, panel, &clipped(ui, right, "ruler"), ruler, length);

    panel.placements.clear();
    if lanes.height() > 2.0 * sound::HEIGHT && sound::is_shown(cx) {
        let bottom = lanes.top() + sound::HEIGHT;
        let ui = &clipped(ui, headers.union(lanes).with_max_y(bottom), "sound");
        sound::show(cx, panel.axis, ui, headers.with_max_y(bottom), lanes.with_max_y(bottom));
        (headers, lanes) = (headers.with_min_y(bottom), lanes.with_min_y(bottom));
    }
    if tab != Tab::Curves
        && !cx.selection().in_character
        && lanes.height() > 3.0 * rumble::HEIGHT
        && cx.workspace().features.has_rumble
    {
        let top = lanes.bottom() - rumble::HEIGHT;
        rumble::show(
            cx,
            panel.axis,
            &clipped(ui, headers.union(lanes).with_min_y(top), "rumble"),
            headers.with_min_y(top),
            lanes.with_min_y(top),
        );
        (headers, lanes) = (headers.with_max_y(top), lanes.with_max_y(top));
    }
    let rows = RowLayout::new(cx, panel);
    let used = rows.height.max(if cx.selection().in_character { 30.0 } else { 56.0 }) + theme::GAP;
    let is_clip = cx.selection().scope == Scope::Clip;
    let motion_top = match tab {
        Tab::Motion => Some(lanes.top()),
        Tab::Timeline if lanes.height() - used >= MOTION_ROOM => {
            Some((lanes.top() + used).max(lanes.bottom() - 220.0))
        }
        // The rows scroll instead.
        Tab::Timeline if !cx.selection().in_character => {
            Some(lanes.bottom() - MOTION_ROOM.min(lanes.height() * 0.4))
        }
        _ if is_clip && lanes.height() > 2.8 * footwork::STRIP_HEIGHT => {
            Some(lanes.bottom() - footwork::STRIP_HEIGHT.max(lanes.height() * 0.27))
        }
        _ => None,
    };
    if let Some(top) = motion_top {
        ui.painter().hline(whole.x_range(), top, (1.0, colors.line));
        let (ui, legend, area) = (
            &mut clipped(ui, headers.union(lanes).with_min_y(top), "motion"),
            headers.with_min_y(top),
            lanes.with_min_y(top),
        );
        if is_clip {
            footwork::show(cx, panel, ui, legend, area)
        } else if cx.selection().in_character {
            yaw_graph::show(cx, panel, ui, legend, area)
        } else {
            motion::show(cx, panel, ui, legend, area)
        }
        (headers, lanes) = (headers.with_max_y(top), lanes.with_max_y(top));
    }
    let mut bar = None;
    if tab != Tab::Motion {
        let placed =
            headers::show(cx, panel, &mut clipped(ui, headers, "headers"), headers, lanes, &rows, &all);
        if tab == Tab::Curves && !all.is_empty() {
            let (above, below) = lanes.split_top_bottom_at_y(lanes.top() + tangent_bar::HEIGHT);
            (bar, lanes) = (Some(above), below);
        }
        let ui = &mut clipped(ui, lanes, "lanes");
        match tab {
            Tab::Curves => curve_view::show(cx, panel, ui, lanes, &all),
            _ => dope_sheet::show(cx, panel, ui, lanes, &placed, &all),
        }
    }
    let layers = cx.selection().layers(&preset);
    let is_along = cx.selection().owner().and_then(|index| layers.get(index)?.along()).is_some();
    let is_timeless = tab == Tab::Curves && is_along && cx.selection().curve.is_none();
    let foot = if is_timeless { ruler.bottom() } else { right.bottom() };
    ruler::playhead(cx, panel, &clipped(ui, right, "playhead"), ruler, foot);
    // Over the playhead, which would cross its words.
    if let Some(bar) = bar.filter(|_| !is_timeless) {
        tangent_bar::show(cx, &mut clipped(ui, bar, "tangents"), &all);
    }
    shake_drop::show(cx, panel, &clipped(ui, whole, "drop"), whole);
}

fn clipped(ui: &mut Ui, rect: Rect, salt: &str) -> Ui {
    let mut child = ui.new_child(egui::UiBuilder::new().id_salt(salt).max_rect(rect));
    child.set_clip_rect(rect);
    child
}
