//! Theta* (Nash, Daniel, Koenig and Felner, 2007): a neighbour takes the expanded cell's parent
//! for its own when it can see it.

use super::astar::{AStar, Successors};
use super::open_list::OpenList;
use crate::grid::{Cell, Cost};

pub(super) struct AnyAngle;

impl Successors for AnyAngle {
    fn expand<L: OpenList, H: Fn(Cell) -> Cost, const WATCHED: bool>(
        &mut self,
        search: &mut AStar<L, H, WATCHED>,
        cell: Cell,
        index: usize,
        g: Cost,
    ) {
        let (grid, moves) = (search.query.grid, search.query.settings.moves);
        let parent =
            if cell == search.query.start { cell } else { Cell::unpack(search.nodes.extra(index)) };
        let parent_g = search.nodes.g(grid.index(parent));
        search.watch.obstacles(&search.query, cell);
        for direction in grid.legal(index, moves) {
            let (neighbour, next) = (direction.from(cell), grid.beside(index, direction));
            let direct = parent_g + Cost::line(parent, neighbour);
            // Sight is the dear test, and the direct route is never the longer one.
            let (from, g) = if search.nodes.is_improved_by(next, direct)
                && grid.counted_line_of_sight(
                    parent,
                    neighbour,
                    moves,
                    &mut search.stats.sight_tests,
                ) {
                (parent, direct)
            } else {
                (cell, g + direction.length())
            };
            if search.relax(neighbour, next, g, direction) {
                search.nodes.set_extra(next, from.pack());
            }
        }
    }
}
