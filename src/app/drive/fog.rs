//! The map as the character knows it, which is the one that is searched and walked.

use bevy::prelude::*;

use super::Drive;
use crate::app::map::{Document, Touched};
use crate::app::options::Options;
use crate::grid::{Cell, Grid, Terrain, crossed_cells};
use crate::plugin::NavGrid;

/// How many cells far the character sees in fog.
const SIGHT: i32 = 4;

pub(super) fn plugin(app: &mut App) {
    let grid = app.world().resource::<Document>().grid().clone();
    app.insert_resource(placed(grid)).init_resource::<Knowledge>();
}

/// A cell is one unit of the world, with the map's corner at the origin.
fn placed(grid: Grid) -> NavGrid {
    NavGrid::new(grid, 1.0, Vec2::ZERO)
}

#[derive(Resource, Default)]
pub struct Knowledge {
    /// In fog, whether each cell has been seen.
    pub seen: Option<Vec<bool>>,
    /// The cells of the known map that changed in this frame.
    pub learnt: Touched,
    /// The cells that look different in this frame, known or not.
    pub stale: Touched,
    must_forget: bool,
}

impl Knowledge {
    pub(super) fn forget(&mut self) {
        self.must_forget = self.seen.is_some();
    }
}

pub(super) fn look_around(
    (options, drive): (Res<Options>, Res<Drive>),
    mut document: ResMut<Document>,
    mut known: ResMut<NavGrid>,
    mut knowledge: ResMut<Knowledge>,
) {
    let edited = std::mem::take(&mut document.touched);
    let (truth, knowledge) = (document.grid(), &mut *knowledge);
    (knowledge.learnt, knowledge.stale) = default();
    let must_forget =
        std::mem::take(&mut knowledge.must_forget) || options.fog != knowledge.seen.is_some();
    let edited = edited.cells().filter(|_| !must_forget).unwrap_or_else(|| {
        *known = placed(if options.fog { truth.mapped(|_| Terrain::FLOOR) } else { truth.clone() });
        knowledge.seen = options.fog.then(|| vec![false; truth.area()]);
        knowledge.learnt.add_all();
        knowledge.stale.add_all();
        &[]
    });
    for &cell in edited {
        knowledge.stale.add(cell);
    }
    let mut learn = |cell| {
        if known.grid().get(cell) != truth.get(cell) {
            known.grid_mut().set(cell, truth.get(cell));
            knowledge.learnt.add(cell);
        }
    };
    let Some(seen) = &mut knowledge.seen else { return edited.iter().copied().for_each(learn) };
    for cell in in_sight(truth, drive.standing, document.setup().panes[0].agent_size.into()) {
        learn(cell);
        if !std::mem::replace(&mut seen[truth.index(cell)], true) {
            knowledge.stale.add(cell);
        }
    }
}

/// The cells beside a walker of `size` at `at`, and those near it that no wall hides.
fn in_sight(grid: &Grid, at: Cell, size: i32) -> impl Iterator<Item = Cell> {
    let reach = move || -SIGHT..size + SIGHT;
    let near = reach().flat_map(move |dy| reach().map(move |dx| at.offset(dx, dy)));
    near.filter(move |&cell| {
        let eye =
            Cell::new(cell.x.clamp(at.x, at.x + size - 1), cell.y.clamp(at.y, at.y + size - 1));
        let is_clear =
            || crossed_cells(eye, cell).all(|passed| passed == cell || grid.is_free(passed));
        let distance = eye.distance_squared(cell) as i32;
        grid.contains(cell) && (distance <= 2 || distance <= SIGHT * (SIGHT + 1) && is_clear())
    })
}
