//! What is written in a cell: its terrain cost, its f, g and h, and an arrow to its parent.

use std::collections::HashSet;
use std::sync::Arc;

use bevy::prelude::{Or, Query, Res, Transform, With};
use bevy_egui::egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};

use super::RootUi;
use super::theme::{self, semibold};
use crate::app::character::{Character, CharacterState, Rival};
use crate::app::document::Document;
use crate::app::playback::Searches;
use crate::app::view::shapes::colour;
use crate::app::view::{CellLooks, MapCamera, ViewOptions};
use crate::grid::{Cell, Cost, short_number};
use crate::picture::Rgb;
use crate::search::Node;

/// The least zoom, in points per cell, at which terrain shows its cost.
const COSTS_FROM: f32 = 20.0;
/// The smallest type that reads with ease, and that can be read at all, in points.
const SMALL: u8 = 9;
const SMALLEST: u8 = 7;

pub fn show(
    root: Res<RootUi>,
    document: Res<Document>,
    searches: Searches,
    looks: CellLooks,
    camera: Res<MapCamera>,
    options: Res<ViewOptions>,
    state: Res<CharacterState>,
    characters: Query<(&Transform, Option<&Rival>), Or<(With<Character>, With<Rival>)>>,
) {
    let grid = searches.grid();
    let has_numbers = options.shows_numbers(&camera);
    if camera.scale < COSTS_FROM || !has_numbers && !grid.has_costs() {
        return;
    }
    let palette = theme::palette(&root);
    for (run, view) in searches.iter().zip(camera.views()) {
        let Some((style, look_of)) = looks.style(run.pane).zip(looks.in_pane(run.pane)) else {
            continue;
        };
        let is_in_pane = |rival: Option<&Rival>| {
            state.is_driving() || rival.map_or(0, |rival| rival.pane) == run.pane
        };
        let standing = characters.iter().filter(|(_, rival)| is_in_pane(*rival));
        let mut figures: Vec<Pos2> = standing
            .map(|(at, _)| view.to_screen(vec2(at.translation.x, -at.translation.y)))
            .collect();
        figures.extend(
            [document.setup().start, document.setup().goal].map(|end| view.cell_center(end, 1)),
        );
        let painter = root.painter_at(view.area);
        let path = run.path().filter(|_| has_numbers && !run.is_drawing_path());
        let in_view =
            |cell: &&Cell| view.area.expand(view.scale).contains(view.cell_center(**cell, 1));
        let on_path: HashSet<&Cell> =
            path.iter().flat_map(|path| path.cells()).filter(in_view).collect();
        for cell in view.visible(grid, 1).filter(|&cell| grid.is_free(cell)) {
            let area = view.cell_rect(cell, 1);
            let label = CellLabel { painter: &painter, area, fill: look_of(cell).fill(&palette) };
            // egui draws over the sprites, so it leaves the middle of their cells free.
            let has_figure =
                figures.iter().any(|&at| (at - area.center()).abs().max_elem() < 0.7 * view.scale);
            let node = run
                .search
                .node(grid, cell)
                .filter(|_| has_numbers && !style.hidden.contains(&cell));
            match node {
                Some(node) if has_figure => label.corner_number(&node),
                Some(node) if on_path.contains(&cell) => {
                    label.numbers(&node, Stroke::new(2.0, colour(palette.accent)));
                }
                Some(node) => {
                    label.numbers(&node, Stroke::NONE);
                    if let Some(parent) = node.parent {
                        label.arrow(view.cell_center(parent, 1) - view.cell_center(cell, 1));
                    }
                }
                None => {}
            }
            let cost = grid.get(cell).0;
            if cost > 1 && (has_numbers || !has_figure) {
                label.terrain_cost(cost, has_numbers);
            }
        }
    }
}

struct CellLabel<'a> {
    painter: &'a Painter,
    area: Rect,
    fill: Rgb,
}

/// What a cell shows large: f, or g where the algorithm has only that.
fn main_number(node: &Node) -> Option<f64> {
    if node.h.is_some() { node.f } else { Some(node.g.as_f64()) }
}

impl CellLabel<'_> {
    fn type_size(&self, share: f32) -> u8 {
        (self.area.width() * share).clamp(SMALL.into(), 40.0).round() as u8
    }

    /// Writes on a patch of the cell's own colour, which hides any texture behind the text.
    fn write(&self, text: Option<Arc<Galley>>, anchor: Align2, offset: Vec2) {
        let Some(text) = text else { return };
        let place =
            anchor.anchor_size(self.area.center() + offset * self.area.width(), text.size());
        self.painter.rect_filled(place.expand2(vec2(1.5, -1.0)), 3.0, colour(self.fill));
        self.painter.galley(place.min, text, colour(self.fill.ink()));
    }

    /// On a patch that any line passes behind. On the path, the patch has the path's `border`.
    fn numbers(&self, node: &Node, border: Stroke) {
        let side = self.area.width();
        let large = semibold(self.type_size(0.27).into());
        let main = main_number(node)
            .and_then(|value| fitted(self.painter, &[value], "", large, side * 0.72));
        let g = node.g.as_f64();
        let parts = node.h.map(Cost::as_f64).and_then(|h| {
            let is_sum = node.f.is_some_and(|f| (f - g - h).abs() < 1e-6);
            let small = FontId::proportional(self.type_size(0.15).into());
            fitted(self.painter, &[g, h], if is_sum { " + " } else { ", " }, small, side - 9.0)
        });
        let lines: Vec<Arc<Galley>> = main.into_iter().chain(parts).collect();
        let width = lines.iter().map(|line| line.size().x).fold(side * 0.44, f32::max);
        let height: f32 = lines.iter().map(|line| line.size().y).sum();
        let patch = Rect::from_center_size(self.area.center(), vec2(width, height));
        let margin = vec2(2.0, 0.0) + Vec2::splat(border.width * side / 50.0);
        let patch_area = patch.expand2(margin).intersect(self.area.shrink(2.0));
        self.painter.rect(patch_area, side * 0.11, colour(self.fill), border, StrokeKind::Inside);
        let mut top = patch.top();
        for line in lines {
            let size = line.size();
            self.painter.galley(
                Pos2::new(patch.center().x - size.x / 2.0, top),
                line,
                colour(self.fill.ink()),
            );
            top += size.y;
        }
    }

    /// For a cell whose middle holds a figure.
    fn corner_number(&self, node: &Node) {
        let font = semibold(self.type_size(0.15).into());
        let text = main_number(node)
            .and_then(|value| fitted(self.painter, &[value], "", font, self.area.width() * 0.45));
        self.write(text, Align2::LEFT_BOTTOM, vec2(-0.43, 0.45));
    }

    /// At the edge or the corner that faces the parent.
    fn arrow(&self, to_parent: Vec2) {
        let side = self.area.width();
        let direction = to_parent.normalized();
        let tip = self.area.center()
            + to_parent / to_parent.abs().max_elem()
                * side
                * (0.5 - 0.06 * direction.abs().dot(Vec2::ONE).powi(2));
        let base = tip - direction * side * 0.09;
        let half = direction.rot90() * side * 0.055;
        let ink = colour(self.fill.ink()).gamma_multiply(0.7);
        self.painter.add(Shape::convex_polygon(
            vec![tip, base - half, base + half],
            ink,
            Stroke::NONE,
        ));
    }

    fn terrain_cost(&self, cost: u8, has_numbers: bool) {
        let (text, share, anchor, offset) = if has_numbers {
            (format!("×{cost}"), 0.15, Align2::RIGHT_TOP, vec2(0.3, -0.45))
        } else {
            (cost.to_string(), 0.3, Align2::RIGHT_BOTTOM, vec2(0.36, 0.42))
        };
        let text = self.painter.layout_no_wrap(
            text,
            semibold(self.type_size(share).into()),
            Color32::PLACEHOLDER,
        );
        self.write(Some(text), anchor, offset);
    }
}

/// The values in a line that is no wider than `room`, if they can be made to fit.
///
/// To fit, it drops the hundredths, then makes the type smaller. It drops the tenths last, since
/// without them g and h do not seem to add up to f.
fn fitted(
    painter: &Painter,
    values: &[f64],
    separator: &str,
    font: FontId,
    room: f32,
) -> Option<Arc<Galley>> {
    let size = font.size as u8;
    let in_tenths = (SMALL..=size).rev().map(|size| (1, size));
    let whole = (SMALLEST..=size).rev().map(|size| (0, size));
    let mut lines =
        [(2, size)].into_iter().chain(in_tenths).chain(whole).map(|(decimals, size)| {
            let unit = 10_f64.powi(decimals);
            let numbers: Vec<String> =
                values.iter().map(|value| short_number((value * unit).round() / unit)).collect();
            let separator = if size > SMALL { separator } else { separator.trim() };
            let font = FontId::new(size.into(), font.family.clone());
            painter.layout_no_wrap(numbers.join(separator), font, Color32::PLACEHOLDER)
        });
    lines.find(|line| line.size().x <= room)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui;

    use super::*;

    fn text(g: f64, h: f64, room: f32) -> Option<String> {
        let mut text = None;
        let context = egui::Context::default();
        context.set_fonts(crate::app::ui::fonts::definitions());
        let output = context.run_ui(egui::RawInput::default(), |ui| {
            let line = fitted(ui.painter(), &[g, h], " + ", FontId::proportional(16.0), room);
            text = line.map(|line| line.text().to_owned());
        });
        output.drop_without_applying_deltas();
        text
    }

    #[test]
    fn numbers_give_way_before_they_leave_their_cell() {
        assert_eq!(text(1.414, 5.243, 110.0).unwrap(), "1.41 + 5.24");
        assert_eq!(text(1.414, 5.243, 66.0).unwrap(), "1.4 + 5.2");
        assert_eq!(text(10.66, 21.41, 42.0).unwrap(), "10.7+21.4");
        assert_eq!(text(1234.4, 567.8, 42.0).unwrap(), "1234+568");
        assert_eq!(text(1e9, 1e9, 33.0), None);
    }
}
