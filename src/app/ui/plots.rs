//! What the plots of a race and of tuning share.

use bevy_egui::egui::Ui;
use egui_plot::{GridInput, GridMark, Plot};

/// A small plot that only shows: it cannot be dragged or zoomed.
pub fn still(ui: &Ui, id: &str) -> Plot<'static> {
    let plot = Plot::new(id).allow_drag(false).allow_zoom(false).allow_scroll(false);
    let plot = plot.allow_boxed_zoom(false).allow_axis_zoom_drag(false).show_x(false).show_y(false);
    plot.grid_color(ui.visuals().window_stroke.color).show_background(false)
}

/// Grid lines, each with its label, at those of `values` that are in view.
pub fn ticks(values: Vec<f64>) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), .. }| {
        let shown = values.iter().filter(|value| (low..=high).contains(value));
        // egui_plot hides the labels of marks whose step is small on screen.
        shown.map(|&value| GridMark { value, step_size: 4.0 * (high - low) }).collect()
    }
}
