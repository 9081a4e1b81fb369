//! The names of the columns and rows. They stay in view when the map's edge does not.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, FontId, Rect, Vec2, pos2};

use super::{RootUi, theme};
use crate::app::document::Document;
use crate::app::view::shapes::colour;
use crate::app::view::{Hover, MapCamera, RULER, extent};
use crate::grid::Cell;
use crate::picture::figure::ruler_interval;

pub fn show(root: Res<RootUi>, document: Res<Document>, camera: Res<MapCamera>, hover: Res<Hover>) {
    let Some(names) = document.setup().names else { return };
    let grid = document.grid();
    let palette = theme::palette(&root);
    for view in camera.views() {
        let painter = root.painter_at(view.area);
        let corner = view.to_screen(Vec2::ZERO).max(view.area.min + Vec2::splat(RULER));
        let end = view.to_screen(extent(grid));
        let outer = corner - Vec2::splat(RULER);
        for strip_end in [pos2(end.x, corner.y - 1.0), pos2(corner.x - 1.0, end.y)] {
            painter.rect_filled(
                Rect::from_min_max(outer, strip_end),
                0.0,
                colour(palette.background),
            );
        }
        let write = |at, name: String, is_pointed_at: bool| {
            let size = if name.len() > 2 { 10.0 } else { 13.0 };
            let (font, ink) = if is_pointed_at {
                (theme::semibold(size), palette.accent)
            } else {
                (FontId::proportional(size), palette.quiet_text)
            };
            painter.text(at, Align2::CENTER_CENTER, name, font, colour(ink));
        };
        let middle = |place: i32| view.cell_center(Cell::new(place, place), 1);
        let named = |cells: u32| (0..cells as i32).step_by(ruler_interval(cells, view.scale));
        for x in
            named(grid.width()).filter(|&x| (corner.x..view.area.right()).contains(&middle(x).x))
        {
            let at = pos2(middle(x).x, corner.y - RULER / 2.0);
            write(at, names.column(x), hover.cell.is_some_and(|cell| cell.x == x));
        }
        for y in
            named(grid.height()).filter(|&y| (corner.y..view.area.bottom()).contains(&middle(y).y))
        {
            let at = pos2(corner.x - RULER / 2.0, middle(y).y);
            write(at, names.row(y), hover.cell.is_some_and(|cell| cell.y == y));
        }
    }
}
