//! Properties that need the crate's inside view. `tests/guarantees.rs` holds the rest.

use proptest::prelude::*;

use super::*;
use crate::grid::testing::{any_grid, any_moves, any_terrain, drawn, seeded};
use crate::grid::{Cell, Grid, Moves, Terrain};

fn any_query(side: u32) -> impl Strategy<Value = (Grid, Cell, Cell)> {
    (any_grid(side), any::<[prop::sample::Index; 2]>()).prop_map(|(mut grid, ends)| {
        let [start, goal] = ends.map(|index| grid.cell_at(index.index(grid.area())));
        grid.set(start, Terrain::FLOOR);
        (grid, start, goal)
    })
}

fn expansions(mut search: Search, grid: &Grid, start: Cell, goal: Cell) -> Vec<Event> {
    let mut events = Vec::new();
    if search.begin(grid, start, goal).is_ok() {
        search.advance_observed(grid, u64::MAX, &mut |event| events.push(event)).unwrap();
    }
    events
}

/// Everything that can be read from a search.
fn state(search: &Search, grid: &Grid) -> impl PartialEq + std::fmt::Debug + use<> {
    let marks = search.marks(grid);
    let cells: Vec<_> =
        grid.cells().map(|cell| (marks(grid.index(cell)), search.node(grid, cell))).collect();
    (cells, search.upcoming(grid, usize::MAX), search.stats(), search.outcome().cloned())
}

struct Narrator;

impl Observer for Narrator {
    fn event(&mut self, _: Event) {}

    fn narrates(&self) -> bool {
        true
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_ring_and_the_heap_expand_in_the_same_order(
        (grid, start, goal) in any_query(40),
        moves in any_moves(),
        heuristic in prop::sample::select(Heuristic::ALL),
        algorithm in prop::sample::select(vec![Algorithm::AStar, Algorithm::JumpPoint]),
    ) {
        let settings = Settings::default().with_moves(moves).with_heuristic(heuristic).with_algorithm(algorithm);
        prop_assert_eq!(
            expansions(Search::new(settings.clone()), &grid, start, goal),
            expansions(Search::on_the_heap(settings.clone()), &grid, start, goal)
        );
        // Without an observer, the ring runs in copies of the loop that are specialised further.
        let [mut ring, mut heap] = [Search::new(settings.clone()), Search::on_the_heap(settings)];
        prop_assert_eq!(ring.find(&grid, start, goal), heap.find(&grid, start, goal));
        prop_assert_eq!(state(&ring, &grid), state(&heap, &grid));
    }

    #[test]
    fn seeking_to_a_step_gives_the_state_of_stepping_there(
        (grid, start, goal) in any_query(10),
        moves in any_moves(),
        partial: bool,
        steps in 0u64..70,
    ) {
        for &algorithm in Algorithm::ALL {
            let settings = Settings::default().with_moves(moves).with_algorithm(algorithm).with_partial(partial);
            let (mut stepped, mut sought) = (Search::new(settings.clone()), Search::new(settings));
            if sought.find(&grid, start, goal).is_err() {
                continue;
            }
            sought.rewind(&grid);
            sought.advance(&grid, steps).unwrap();
            stepped.begin(&grid, start, goal).unwrap();
            stepped.advance(&grid, 0).unwrap();
            for _ in 0..steps {
                stepped.advance_observed(&grid, 1, &mut Narrator).unwrap();
            }
            prop_assert_eq!(state(&sought, &grid), state(&stepped, &grid), "{}", algorithm);
        }
    }

    #[test]
    fn the_head_of_the_open_list_is_expanded_next(
        (grid, start, goal) in any_query(8),
        moves in any_moves(),
        algorithm in prop::sample::select(Algorithm::ALL),
    ) {
        let mut search = Search::new(Settings::default().with_moves(moves).with_algorithm(algorithm));
        search.begin(&grid, start, goal).ok();
        while matches!(search.advance(&grid, 0), Ok(None)) {
            let head = search.upcoming(&grid, 1)[0].cell;
            let mut first = None;
            search.step(&grid, |event| first = first.or(Some(event))).unwrap();
            prop_assert_eq!(first, Some(Event::Expanded(head)));
        }
    }

    #[test]
    fn a_repair_rewinds_to_its_own_beginning(
        (mut grid, start, goal) in any_query(12),
        edits in prop::collection::vec((0..12, 0..12, any_terrain()), 1..6),
        steps in 0u64..12,
    ) {
        let mut search = Search::new(Settings::default().with_moves(Moves::Eight).with_algorithm(Algorithm::DStarLite));
        search.find(&grid, start, goal).unwrap();
        let edited = edits.into_iter().map(|(x, y, terrain)| (Cell::new(x, y), terrain));
        let changed: Vec<Cell> = edited.filter(|&(cell, terrain)| cell != start && grid.set(cell, terrain)).map(|(cell, _)| cell).collect();
        search.repair(&grid, start, &changed).unwrap();
        search.advance(&grid, steps).unwrap();
        let first_time = state(&search, &grid);
        search.advance(&grid, u64::MAX).unwrap();
        search.rewind(&grid);
        search.advance(&grid, steps).unwrap();
        prop_assert_eq!(state(&search, &grid), first_time);
    }
}

#[test]
fn a_query_left_from_before_the_generation_wrapped_is_forgotten() {
    let grid = drawn(&[".#..", ".##.", "...."]);
    let (start, goal) = (Cell::new(0, 0), Cell::new(3, 0));
    for between in 253..258 {
        // Jump point search has the fewest generations: 255.
        let mut search = Search::new(Settings::default().with_algorithm(Algorithm::JumpPoint));
        let first = search.find(&grid, start, goal).unwrap();
        for _ in 0..between {
            search.find(&grid, goal, goal).unwrap();
        }
        assert_eq!(search.find(&grid, start, goal).unwrap(), first);
    }
}

#[test]
fn bstar_walks_out_of_a_dead_end_without_help() {
    let grid = drawn(&[".......", "..###..", "....#..", "..###..", "......."]);
    let mut search = Search::new(Settings::default().with_algorithm(Algorithm::BStar));
    assert!(matches!(search.find(&grid, Cell::new(0, 2), Cell::new(6, 2)), Ok(Outcome::Found(_))));
    assert!(!search.fell_back());
}

#[test]
fn astar_finishes_when_every_explorer_dies() {
    let grid = drawn(&["..#.", "..#.", "##.."]);
    let settings =
        Settings::default().with_algorithm(Algorithm::BStar).with_moves(Moves::EightSqueeze);
    let mut search = Search::new(settings);
    assert!(matches!(search.find(&grid, Cell::new(0, 0), Cell::new(3, 0)), Ok(Outcome::Found(_))));
    assert!(search.fell_back());
}
