//! The cost between one cell and every other.

use super::open_list::{Entry, Ring};
use crate::grid::{Cell, Cost, Direction, Grid, Moves};

/// Which way a search runs. It matters on terrain, where a step costs what the cell entered does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    /// Away from its source, as the walker goes.
    #[default]
    Forward,
    /// Against the walker: costs are those of walking to the source.
    Backward,
}

impl Side {
    /// The source and the target.
    pub fn ends(self, start: Cell, goal: Cell) -> (Cell, Cell) {
        match self {
            Self::Forward => (start, goal),
            Self::Backward => (goal, start),
        }
    }

    #[inline]
    pub fn step_cost(self, grid: &Grid, from: usize, to: usize, direction: Direction) -> Cost {
        grid.entry_cost(if self == Self::Forward { to } else { from }, direction)
    }
}

/// Dijkstra's algorithm without a goal or parents, run a slice at a time.
#[derive(Clone)]
pub(crate) struct Flood {
    /// The complement of each cost, so that zeroed memory means "not reached".
    complements: Vec<u64>,
    open: Box<Ring>,
    moves: Moves,
    pub side: Side,
}

impl Flood {
    pub fn new(grid: &Grid, source: Cell, moves: Moves, side: Side) -> Self {
        let mut flood =
            Self { complements: vec![0; grid.area()], open: Box::default(), moves, side };
        flood.open.reset(Cost(u64::from(grid.highest_cost()) * Cost::DIAGONAL.0));
        if grid.is_free(source) {
            flood.complements[grid.index(source)] = !0;
            flood.open.insert(Entry::new(grid.index(source), Cost::ZERO, Cost::ZERO));
        }
        flood
    }

    /// Settles up to `budget` cells, and says whether the flood is complete.
    pub fn advance(&mut self, grid: &Grid, budget: u64) -> bool {
        let complements = self.complements.as_mut_slice();
        for _ in 0..budget {
            let live = |entry: Entry| complements[entry.index()] == !entry.f().0;
            let Some(entry) = self.open.take(live) else { return true };
            let from = entry.index();
            grid.legal(from, self.moves).each(
                #[inline(always)]
                |direction| {
                    let to = grid.beside(from, direction);
                    let cost = entry.f() + self.side.step_cost(grid, from, to, direction);
                    if !cost.0 > complements[to] {
                        complements[to] = !cost.0;
                        self.open.insert(Entry::new(to, cost, Cost::ZERO));
                    }
                },
            );
        }
        false
    }

    #[inline]
    pub fn at(&self, index: usize) -> Option<Cost> {
        Some(self.complements[index]).filter(|&bits| bits != 0).map(|bits| Cost(!bits))
    }

    /// The cost, or −1 where the flood did not reach.
    #[inline]
    pub fn signed(&self, index: usize) -> i64 {
        self.reader()(index)
    }

    /// [`Self::signed`] as a function that holds the table itself.
    #[inline]
    pub fn reader(&self) -> impl Fn(usize) -> i64 {
        let complements = self.complements.as_slice();
        move |index| !complements[index] as i64
    }
}

/// The way to one goal from every cell, for any number of walkers at the price of one search.
///
/// ```
/// use astar_lab::grid::{Cell, Grid, Moves};
/// use astar_lab::search::FlowField;
///
/// let grid = Grid::new(5, 5)?;
/// let field = FlowField::new(&grid, Cell::new(4, 4), Moves::Eight);
/// assert_eq!(field.next(&grid, Cell::new(0, 0)), Some(Cell::new(1, 1)));
/// # Ok::<(), astar_lab::grid::SizeError>(())
/// ```
#[derive(Clone)]
pub struct FlowField {
    flood: Flood,
    size: (u32, u32),
}

impl FlowField {
    /// Floods `grid` from `goal`. Make a new field after an edit.
    pub fn new(grid: &Grid, goal: Cell, moves: Moves) -> Self {
        let mut field = Self::unflooded(grid, goal, moves);
        field.advance(grid, u64::MAX);
        field
    }

    pub(crate) fn unflooded(grid: &Grid, goal: Cell, moves: Moves) -> Self {
        Self {
            flood: Flood::new(grid, goal, moves, Side::Backward),
            size: (grid.width(), grid.height()),
        }
    }

    pub(crate) fn advance(&mut self, grid: &Grid, budget: u64) -> bool {
        self.flood.advance(grid, budget)
    }

    /// The least cost from `cell` to the goal, if it can be reached.
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        let (x, y, (width, height)) = (cell.x as u32, cell.y as u32, self.size);
        (x < width && y < height).then(|| self.flood.at((y * width + x) as usize))?
    }

    /// The step to take from `cell`: `None` at the goal, and where it cannot be reached. The step
    /// is legal on `grid` even if that was edited since the field was made.
    pub fn next(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        let here = self.cost(cell).filter(|_| grid.is_free(cell))?;
        let downhill = grid.steps(cell, self.flood.moves).filter_map(|(to, step)| {
            self.cost(to).filter(|&there| there < here).map(|there| (there + step, there, to))
        });
        downhill.min().map(|(.., to)| to)
    }
}

impl std::fmt::Debug for FlowField {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("FlowField").field("size", &self.size).finish_non_exhaustive()
    }
}
