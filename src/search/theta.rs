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
        g: Cost,
    ) {
        let (grid, moves) = (search.query.grid, search.query.settings.moves);
        let index = grid.index(cell);
        let parent =
            if cell == search.query.start { cell } else { Cell::unpack(search.nodes.extra(index)) };
        let parent_g = search.nodes.g(grid.index(parent));
        search.watch.obstacles(&search.query, cell);
        for direction in grid.legal(index, moves) {
            let neighbour = direction.from(cell);
            let direct = parent_g + Cost::line(parent, neighbour);
            // Sight is the dear test, and the direct route is never the longer one.
            let (from, g) = if search.nodes.is_improved_by(grid.index(neighbour), direct)
                && grid.line_of_sight(parent, neighbour, moves)
            {
                (parent, direct)
            } else {
                (cell, g + direction.length())
            };
            if search.relax(neighbour, g, direction) {
                search.nodes.set_extra(grid.index(neighbour), from.pack());
            }
        }
    }
}
