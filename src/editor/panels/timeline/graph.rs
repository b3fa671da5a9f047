//! A bare egui_plot graph, under the panel's own axes.

use eframe::egui::{self, Color32, Rect, Response, Ui, pos2, vec2};
use egui_plot::{Line, Plot, PlotBounds};

use crate::editor::widgets::signal;

#[derive(Debug)]
pub(crate) struct Trace {
    pub name: &'static str,
    pub color: Color32,
    pub width: f32,
    /// From left to right.
    pub points: Vec<[f64; 2]>,
}

pub(crate) fn plot(
    ui: &mut Ui,
    area: Rect,
    label: &str,
    x: [f64; 2],
    y: [f64; 2],
    traces: Vec<Trace>,
) -> Response {
    let plot = Plot::new(label)
        .width(area.width())
        .height(area.height())
        .min_size(vec2(1.0, 1.0))
        .set_margin_fraction(egui::Vec2::ZERO);
    let plot = plot
        .show_background(false)
        .show_axes(false)
        .show_grid(false)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false);
    let plot = plot
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false);
    let scale = [f64::from(area.width()) / (x[1] - x[0]), f64::from(area.height()) / (y[1] - y[0])];
    let response = plot.show(&mut ui.new_child(egui::UiBuilder::new().max_rect(area)), |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([x[0], y[0]], [x[1], y[1]]));
        for trace in traces {
            let points = signal::sparse(
                trace.points,
                |point| pos2(((point[0] - x[0]) * scale[0]) as f32, ((point[1] - y[0]) * scale[1]) as f32),
                0.2,
            );
            plot.line(Line::new(trace.name, points).color(trace.color).width(trace.width).allow_hover(false));
        }
    });
    response.response.accessible_name(label)
}
