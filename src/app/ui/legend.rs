//! What the colours and shapes on the map mean.

use bevy_egui::egui::{Painter, Rect, RichText, Sense, Stroke, StrokeKind, TextWrapMode, Ui, vec2};

use super::style::colour;
use super::{View, figures, search_marks};
use crate::app::options::{Heat, Options};
use crate::grid::{Terrain, short_number};
use crate::language::tr;
use crate::picture::{Palette, Rgb};
use crate::search::{Algorithm, CellState};

fn entry(ui: &mut Ui, name: String, draw: impl FnOnce(&Painter, Rect)) {
    let text = RichText::new(name).small();
    let text = bevy_egui::egui::WidgetText::from(text).into_galley(
        ui,
        Some(TextWrapMode::Extend),
        f32::INFINITY,
        bevy_egui::egui::TextStyle::Small,
    );
    let (area, _) = ui.allocate_exact_size(vec2(text.size().x + 22.0, 18.0), Sense::hover());
    draw(
        ui.painter(),
        Rect::from_center_size(area.left_center() + vec2(7.0, 0.0), vec2(13.0, 13.0)),
    );
    ui.painter().galley(
        area.left_center() + vec2(18.0, -text.size().y / 2.0),
        text,
        ui.visuals().text_color(),
    );
}

fn swatch(ui: &mut Ui, name: String, rgb: Rgb) {
    entry(ui, name, |painter, area| {
        painter.rect(
            area,
            2.0,
            colour(rgb),
            Stroke::new(1.0, colour(rgb.mix(rgb.ink(), 0.25))),
            StrokeKind::Inside,
        );
    });
}

pub fn show(ui: &mut Ui, view: &View, options: &Options) {
    let (palette, (run, shade)) = (&view.palette, view.chosen());
    ui.horizontal_wrapped(|ui| {
        entry(ui, tr!("start"), |painter, area| {
            figures::start(painter, area.center(), 6.0, palette);
        });
        entry(ui, tr!("goal"), |painter, area| figures::goal(painter, area.center(), 6.0, palette));
        swatch(ui, tr!("wall"), palette.wall);
        if view.grid.has_costs() {
            swatch(ui, tr!("terrain"), palette.cell(Terrain::with_cost(5), CellState::Unseen));
        }
        if let Some((heat, (low, high))) = options.overlays.heat.zip(shade.look.range) {
            let name = match heat {
                Heat::G => "g".to_owned(),
                Heat::H => "h".to_owned(),
                Heat::F => "f".to_owned(),
                Heat::Order => tr!("step"),
            };
            for share in [0.0, 0.5, 1.0] {
                swatch(
                    ui,
                    format!("{name} {}", short_number(low + share * (high - low))),
                    Palette::heat(share as f32),
                );
            }
        } else {
            swatch(ui, tr!("open"), palette.open[0]);
            swatch(ui, tr!("closed"), palette.closed[0]);
        }
        if view
            .panes
            .iter()
            .any(|(run, _)| run.search.settings().algorithm == Algorithm::Bidirectional)
        {
            swatch(ui, tr!("open from the goal"), palette.open[1]);
        }
        entry(ui, tr!("being expanded"), |painter, area| {
            search_marks::current(painter, area, palette);
        });
        entry(ui, tr!("path"), |painter, area| {
            painter.line_segment(
                [area.left_center(), area.right_center()],
                Stroke::new(4.0, colour(palette.path)),
            );
        });
        if view.panes.iter().any(|(run, _)| search_marks::shorter(run).is_some()) {
            entry(ui, tr!("best grid path"), |painter, area| {
                search_marks::faint_line(
                    painter,
                    &[area.left_center(), area.right_center()],
                    2.0,
                    palette,
                );
            });
        }
        let overlays = [
            (options.overlays.overestimates, tr!("h overestimates"), palette.overestimate),
            (options.overlays.corridor, tr!("on a shortest path"), palette.corridor),
            (options.fog, tr!("unseen"), palette.fog),
        ];
        for (_, name, rgb) in overlays.into_iter().filter(|(is_on, ..)| *is_on) {
            swatch(ui, name, palette.floor.mix(rgb, 0.6));
        }
        if search_marks::shows_numbers(view, options) && run.steps() > 0 {
            ui.label(
                RichText::new(tr!("In a cell: f above, g left, h right, an arrow to its parent"))
                    .small()
                    .weak(),
            );
        }
    });
}
