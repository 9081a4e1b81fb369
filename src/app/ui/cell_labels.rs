//! What is written in a cell: its terrain cost, its g, h and f, and an arrow to its parent.

use std::sync::Arc;

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, FontId, Galley, Painter, Rect, Stroke, Vec2, vec2};

use super::RootUi;
use crate::app::character::CharacterState;
use crate::app::document::Document;
use crate::app::playback::Searches;
use crate::app::view::shapes::{arrow, colour};
use crate::app::view::{CellColours, MapCamera, ViewOptions};
use crate::grid::{Moves, short_number};
use crate::search::Node;

/// The least zoom, in points per cell, at which terrain shows its cost.
const COSTS_FROM: f32 = 20.0;
/// The smallest type that reads with ease, and that can be read at all, in points.
const SMALL: u8 = 9;
const SMALLEST: u8 = 7;
/// What stays clear between two numbers, as a share of the type's size.
const GAP: f32 = 0.6;

pub fn show(
    root: Res<RootUi>,
    document: Res<Document>,
    searches: Searches,
    colours: CellColours,
    camera: Res<MapCamera>,
    options: Res<ViewOptions>,
    character: Res<CharacterState>,
) {
    let grid = searches.grid();
    let has_numbers = options.shows_numbers(&camera);
    if camera.scale < COSTS_FROM || !has_numbers && !grid.has_costs() {
        return;
    }
    for (run, view) in searches.iter().zip(camera.views()) {
        let Some((style, colour_of)) = colours.style(run.pane).zip(colours.in_pane(run.pane))
        else {
            continue;
        };
        let painter = root.painter_at(view.area);
        for cell in view.visible(grid, 1).filter(|&cell| grid.is_free(cell)) {
            let area =
                Rect::from_center_size(view.cell_rect(cell, 1).center(), Vec2::splat(view.scale));
            let ink = colour(colour_of(cell).ink());
            // egui draws over the sprites, so it leaves the middle of their cells free.
            let has_figure = [document.setup().start, document.setup().goal].contains(&cell)
                || run.pane == 0 && character.cell == cell;
            let node = run.search.node(grid, cell);
            if let Some(node) = node.filter(|_| has_numbers && !style.hidden.contains(&cell)) {
                numbers(&painter, area, &node, run.search.settings().moves, ink);
                if let Some(parent) = node.parent.filter(|_| !has_figure) {
                    let direction =
                        (view.cell_center(parent, 1) - view.cell_center(cell, 1)).normalized();
                    let stroke = Stroke::new(1.5, ink.gamma_multiply(0.7));
                    painter.extend(arrow(area.center(), direction * view.scale * 0.13, stroke));
                }
            }
            let cost = grid.get(cell).0;
            if cost > 1 && (has_numbers || !has_figure) {
                terrain_cost(&painter, area, cost, has_numbers, ink);
            }
        }
    }
}

/// In the middle of the cell or, among g, h and f, at its right.
fn terrain_cost(painter: &Painter, area: Rect, cost: u8, has_numbers: bool, ink: Color32) {
    let font = |share: f32| FontId::proportional((area.width() * share).clamp(9.0, 18.0).round());
    let ink = ink.gamma_multiply(0.75);
    if has_numbers {
        let right = area.right_center() - vec2(3.0, 0.0);
        painter.text(right, Align2::RIGHT_CENTER, format!("×{cost}"), font(0.2), ink);
    } else {
        painter.text(area.center(), Align2::CENTER_CENTER, cost, font(0.45), ink);
    }
}

/// A row of values that is no wider than `room`, or an empty one if nothing fits.
///
/// To fit, it drops the names, then the hundredths, then makes the type smaller. It drops the
/// tenths last, since without them g and h do not seem to add up to f.
fn row(
    painter: &Painter,
    values: &[(&str, f64)],
    is_named: bool,
    (size, room): (u8, f32),
) -> Vec<Arc<Galley>> {
    let in_full = [(is_named, 2, size), (false, 2, size)].into_iter();
    let in_tenths = (SMALL..=size).rev().map(|size| (false, 1, size));
    let whole = (SMALLEST..=size).rev().map(|size| (false, 0, size));
    let mut rows = in_full.chain(in_tenths).chain(whole).map(|(has_name, decimals, size)| {
        let font = FontId::proportional(size.into());
        let unit = 10_f64.powi(decimals);
        let texts = values.iter().map(|&(name, value)| {
            let number = short_number((value * unit).round() / unit);
            let text = if has_name { format!("{name} {number}") } else { number };
            painter.layout_no_wrap(text, font.clone(), Color32::PLACEHOLDER)
        });
        (texts.collect::<Vec<_>>(), GAP * f32::from(size))
    });
    rows.find(|(texts, gap)| {
        texts.iter().map(|text| text.size().x + gap).sum::<f32>() <= room + gap
    })
    .map_or_else(Vec::new, |(texts, _)| texts)
}

fn numbers(painter: &Painter, cell: Rect, node: &Node, moves: Moves, ink: Color32) {
    let side = cell.width();
    let area = cell.shrink2(vec2(3.0, 1.0) + Vec2::splat(side * 0.015));
    let size = (side * 0.18).clamp(10.0, 18.0).round() as u8;
    let write = |values: &[(&str, f64)], is_named: bool, size: u8, corners: &[Align2]| {
        let texts = row(painter, values, is_named, (size, area.width()));
        for (text, corner) in texts.into_iter().zip(corners) {
            painter.galley(corner.align_size_within_rect(text.size(), area).min, text, ink);
        }
    };
    let g = ("g", node.g.as_f64());
    let below = [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM];
    let Some(h) = node.h else { return write(&[g], true, size, &below) };
    // With diagonals only the whole numbers would have room for names, which looks uneven.
    let is_named = side >= 56.0 && moves == Moves::Four;
    write(&[g, ("h", h.as_f64())], is_named, size, &below);
    if let Some(f) = node.f {
        write(&[("f", f)], true, size + size / 5, &[Align2::LEFT_TOP]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(g: f64, h: f64, room: f32) -> Vec<String> {
        let mut texts = Vec::new();
        egui_kittest::Harness::new_ui(|ui| {
            let row = row(ui.painter(), &[("g", g), ("h", h)], true, (16, room));
            texts = row.iter().map(|text| text.text().to_owned()).collect();
        });
        texts
    }

    #[test]
    fn numbers_give_way_before_they_touch() {
        assert_eq!(texts(1.414, 5.243, 110.0), ["g 1.41", "h 5.24"]);
        assert_eq!(texts(1.414, 5.243, 80.0), ["1.41", "5.24"]);
        assert_eq!(texts(1.414, 5.243, 66.0), ["1.4", "5.2"]);
        assert_eq!(texts(10.66, 21.41, 50.0), ["10.7", "21.4"]);
        assert_eq!(texts(1234.4, 567.8, 50.0), ["1234", "568"]);
        assert!(texts(1e9, 1e9, 33.0).is_empty());
    }
}
