//! What is written in a cell: its terrain cost, its g, h and f, and an arrow to its parent.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, FontId, Galley, Painter, Stroke, Vec2, vec2};

use super::View;
use super::figures::arrow;
use super::map::Pane;
use super::style::colour;
use crate::app::shade::Shade;
use crate::grid::{Cell, Moves, short_number};
use crate::picture::Rgb;
use crate::search::Node;

/// Points a cell from which terrain shows its cost.
const COSTS_FROM: f32 = 20.0;
/// The smallest type that reads with ease, and that can be read at all, in points.
const SMALL: u8 = 9;
const SMALLEST: u8 = 7;
/// What stays clear between two numbers, as a share of the type's size.
const GAP: f32 = 0.6;

pub fn draw(pane: &Pane, shade: &Shade, view: &View, has_numbers: bool) {
    let (grid, scale) = (view.grid, pane.lens.scale);
    if scale < COSTS_FROM || !has_numbers && !grid.has_costs() {
        return;
    }
    let colours = view.scenery().colours(pane.run, shade);
    for cell in pane.lens.visible(pane.area, grid, 1).filter(|&cell| grid.is_free(cell)) {
        let (area, ink, cost) = (pane.square(cell), colours(cell).ink(), grid.get(cell).0);
        let node = pane
            .run
            .search
            .node(grid, cell)
            .filter(|_| has_numbers && !shade.look.withheld.contains(&cell));
        node.inspect(|node| numbers(pane, cell, node, ink));
        if cost > 1 {
            let (at, anchor) = if has_numbers {
                (area.right_center() - vec2(3.0, 0.0), Align2::RIGHT_CENTER)
            } else {
                (area.center(), Align2::CENTER_CENTER)
            };
            let (text, size) = if has_numbers {
                (format!("×{cost}"), scale * 0.2)
            } else {
                (cost.to_string(), scale * 0.45)
            };
            pane.painter.text(
                at,
                anchor,
                text,
                FontId::proportional(size.clamp(9.0, 18.0).round()),
                colour(ink).gamma_multiply(0.75),
            );
        }
    }
}

/// A row of values that is no wider than `room`. It gives up names, hundredths and the size of its
/// type before tenths, without which g and h do not seem to add up to f. It is empty if nothing fits.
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
        let (font, unit) = (FontId::proportional(size.into()), 10_f64.powi(decimals));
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

fn numbers(pane: &Pane, cell: Cell, node: &Node, ink: Rgb) {
    let (scale, ink) = (pane.lens.scale, colour(ink));
    let area = pane.square(cell).shrink2(vec2(3.0, 1.0) + Vec2::splat(scale * 0.015));
    let size = (scale * 0.18).clamp(10.0, 18.0).round() as u8;
    let write = |values: &[(&str, f64)], is_named: bool, size: u8, corners: &[Align2]| {
        let texts = row(&pane.painter, values, is_named, (size, area.width()));
        for (text, corner) in texts.into_iter().zip(corners) {
            pane.painter.galley(corner.align_size_within_rect(text.size(), area).min, text, ink);
        }
    };
    let (g, below) = (("g", node.g.as_f64()), [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM]);
    if let Some(h) = node.h {
        // With diagonals only the whole numbers would have room for names, which looks uneven.
        let is_named = scale >= 56.0 && pane.run.search.settings().moves == Moves::Four;
        write(&[g, ("h", h.as_f64())], is_named, size, &below);
        node.f.inspect(|&f| write(&[("f", f)], true, size + size / 5, &[Align2::LEFT_TOP]));
    } else {
        write(&[g], true, size, &below);
    }
    if let Some(parent) = node.parent {
        let way = (pane.point(parent) - pane.point(cell)).normalized() * scale * 0.13;
        arrow(
            &pane.painter,
            pane.square(cell).center(),
            way,
            Stroke::new(1.5, ink.gamma_multiply(0.7)),
        );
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
