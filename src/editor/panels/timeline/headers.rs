//! The column of row headers, and its scrolling.

use egui::{Rangef, Rect, Sense, Ui, vec2};

use super::row_layout::RowLayout;
use super::{TimelinePanel, header};
use crate::editor::commands::Tab;
use crate::editor::document::Item;
use crate::editor::document::curves::CurveInfo;
use crate::editor::document::rows::Row;
use crate::editor::ui::{Context, pan_drag, theme, widgets};

/// Scrolls and draws the headers. Returns the rows that are in view, each with its lane.
pub(super) fn show(
    cx: &mut Context<'_>,
    panel: &mut TimelinePanel,
    ui: &mut Ui,
    area: Rect,
    lanes: Rect,
    layout: &RowLayout,
    all: &[CurveInfo],
) -> Vec<(Row, Rect)> {
    scroll(
        cx,
        panel,
        ui,
        area,
        if cx.session.tab == Tab::Timeline { area.union(lanes) } else { area },
        layout,
    );
    let (top, view) = (area.top() - panel.scroll, Rangef::new(panel.scroll, panel.scroll + area.height()));
    let place = |rows: &[(Row, Rangef)], column: Rect| -> Vec<(Row, Rect)> {
        rows.iter()
            .map(|(row, span)| (*row, column.with_min_y(top + span.min).with_max_y(top + span.max)))
            .collect()
    };
    let (placed, in_view) = (place(&layout.rows, area), layout.within(view));

    widgets::context_menu(&widgets::sense(ui, area, "below", "Rows", Sense::click()), |ui| cx.add_menu(ui));
    place(&in_view, area).into_iter().for_each(|row| header::show(cx, panel, ui, row, &placed, all));
    layers_below(panel, ui, area, layout);
    scroll_bar(panel, ui, area, layout.height);
    place(&in_view, lanes)
}

/// A thin scroll bar is easy to miss, and a shake then seems to have fewer layers than it has.
fn layers_below(panel: &mut TimelinePanel, ui: &Ui, area: Rect, layout: &RowLayout) {
    let foot = panel.scroll + area.height();
    let below: Vec<Rangef> = layout
        .rows
        .iter()
        .filter(|row| matches!(row.0, Row::Layer(_)) && row.1.center() > foot)
        .map(|row| row.1)
        .collect();
    let Some(last) = below.last() else { return };
    let (rect, colors) =
        (Rect::from_min_size(area.right_bottom() - vec2(106.0, 15.0), vec2(56.0, 15.0)), theme::palette(ui));
    let text = format!("{} more", below.len());
    let response = widgets::sense(ui, rect, "more", &format!("{text} below"), Sense::click());
    ui.painter().rect_filled(
        rect,
        theme::RADIUS,
        if response.hovered() { colors.hover } else { colors.raised },
    );
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, text, theme::small(), colors.accent);
    if response.clicked() {
        panel.scroll = below[0].min.min(last.max - area.height());
    }
}

fn scroll(
    cx: &Context<'_>,
    panel: &mut TimelinePanel,
    ui: &Ui,
    area: Rect,
    pan_area: Rect,
    layout: &RowLayout,
) {
    let selection = cx.selection();
    if ui.rect_contains_pointer(area) {
        panel.scroll -= ui.input(|input| input.smooth_scroll_delta.y);
    }
    panel.scroll -= pan_drag(ui, pan_area).y;
    let selected = Some((selection.item, selection.curve, cx.session.tab));
    if panel.revealed != selected && !ui.input(|input| input.pointer.any_down()) {
        panel.revealed = selected;
        let row = match selection.item {
            Item::Cue(index) => Some(Row::Cue(index)),
            item => layout.rows.iter().map(|row| row.0).find(|row| row.item() == Some(item)),
        };
        if let Some(span) =
            selection.curve.map(Row::Curve).into_iter().chain(row).find_map(|row| layout.span_of(row))
        {
            panel.scroll = panel.scroll.max(span.max - area.height()).min(span.min);
        }
    }
    panel.scroll = panel.scroll.min(layout.height - area.height()).max(0.0);
}

fn scroll_bar(panel: &mut TimelinePanel, ui: &Ui, area: Rect, total: f32) {
    if total <= area.height() {
        return;
    }
    let length = (area.height() * area.height() / total).max(16.0);
    let rate = (area.height() - length).max(1.0) / (total - area.height());
    let thumb = Rect::from_min_size(area.right_top() + vec2(-6.0, panel.scroll * rate), vec2(6.0, length));
    let (response, colors) =
        (widgets::sense(ui, thumb, "scroll", "Scroll rows", Sense::drag()), theme::palette(ui));
    panel.scroll += response.drag_delta().y / rate;
    ui.painter().rect_filled(
        thumb.shrink(1.0),
        2.0,
        if response.hovered() { colors.text } else { colors.weak.gamma_multiply(0.6) },
    );
}
