//! Sets of goals, blocked cells, movement ranges and connectivity, against Dijkstra's algorithm.

#![allow(clippy::unwrap_used, reason = "a panic is a failed test")]

mod common;

use astar_lab::grid::{Cell, Grid, Moves, Terrain};
use astar_lab::search::{
    Algorithm, Goal, Heuristic, MovementRange, NoPath, Outcome, Search, Settings,
};
use common::{Query, any_query, distances, drawn, seeded, walked};
use proptest::prelude::*;

fn any_cells(most: usize) -> impl Strategy<Value = Vec<Cell>> {
    prop::collection::vec((-1..13, -1..13).prop_map(|(x, y)| Cell::new(x, y)), 0..most)
}

fn with_walls(grid: &Grid, walls: &[Cell], but: Option<Cell>) -> Grid {
    let mut grid = grid.clone();
    for &wall in walls.iter().filter(|&&wall| Some(wall) != but) {
        grid.set(wall, Terrain::WALL);
    }
    grid
}

fn gap(a: Cell, b: Cell) -> i32 {
    (a.x - b.x).pow(2) + (a.y - b.y).pow(2)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_search_ends_at_the_cheapest_cell_of_its_goal_or_as_near_as_it_can(
        query in any_query(12, true),
        rounds in prop::collection::vec((any_cells(14), any_cells(8), 0..3, 0..3_u8), 4),
        partial: bool,
    ) {
        let settings = Settings::default().with_moves(query.moves).with_partial(partial);
        let algorithms = [Algorithm::AStar, Algorithm::Fastest, Algorithm::Bidirectional, Algorithm::DStarLite, Algorithm::Dijkstra];
        let all = algorithms.map(|algorithm| settings.clone().with_algorithm(algorithm));
        for settings in all.into_iter().chain([settings.with_heuristic(Heuristic::Landmarks)]) {
            let Query { mut grid, start, goal: target, moves } = query.clone();
            // One search serves every round, and the grid is edited between them.
            let mut search = Search::new(settings.clone());
            for (listed, blocked, kind, range) in &rounds {
                let in_range = |least, most| grid.cells().filter(|&cell| (least..=most).contains(&gap(cell, target))).collect();
                let (goal, cells, anchors): (Goal, Vec<Cell>, _) = match kind {
                    0 => (Goal::any_of(listed.clone()), listed.clone(), listed.clone()),
                    1 => (Goal::next_to(target), in_range(1, 2), vec![target]),
                    _ => (Goal::within(target, f32::from(*range)), in_range(0, i32::from(range * range)), vec![target]),
                };
                let outcome = search.find_goal(&grid, start, &goal.avoiding(blocked.clone())).unwrap();
                let walled = with_walls(&grid, blocked, Some(start));
                let costs = distances(&walled, start, moves);
                let least = |ends: &[Cell]| ends.iter().filter_map(|end| costs.get(end).copied()).reduce(f64::min);
                let away = |cell: Cell| anchors.iter().map(|&anchor| gap(cell, anchor)).min();
                let least_away = costs.keys().filter_map(|&cell| away(cell)).min();
                let nearest: Vec<Cell> = costs.keys().copied().filter(|&cell| partial && least_away.is_some() && away(cell) == least_away).collect();
                let ends = if least(&cells).is_some() { &cells } else { &nearest };
                prop_assert_eq!(matches!(outcome, Outcome::Found(_)), least(&cells).is_some());
                prop_assert_eq!(outcome.path().map(|path| path.cost().as_f64()), least(ends), "{:?}", settings);
                if let Some(path) = outcome.path() {
                    prop_assert!(ends.contains(path.cells().last().unwrap()));
                    prop_assert_eq!(walked(&walled, path.cells(), moves), least(ends));
                }
                grid = with_walls(&grid, &listed[..listed.len().min(2)], Some(start));
            }
        }
    }

    #[test]
    fn a_movement_range_holds_exactly_the_cells_within_its_cost(query in any_query(12, true), blocked in any_cells(8), most in 0.0..12.0) {
        let Query { grid, start, moves, .. } = query;
        let range = MovementRange::new(&grid, start, most, &Settings::default().with_moves(moves), &blocked);
        let walled = with_walls(&grid, &blocked, Some(start));
        let mut expected = distances(&walled, start, moves);
        expected.retain(|_, cost| *cost <= most);
        prop_assert_eq!(range.cells().count(), expected.len());
        for (cell, cost) in expected {
            prop_assert_eq!(range.cost(cell).map(astar_lab::grid::Cost::as_f64), Some(cost));
            prop_assert_eq!(walked(&walled, range.path_to(cell).unwrap().cells(), moves), Some(cost));
        }
    }

    #[test]
    fn connectivity_agrees_with_a_flood_before_and_after_more_walls(query in any_query(12, false), walls in any_cells(30)) {
        let Query { grid, start, goal, moves } = query;
        let reaches = |grid: &Grid| grid.is_free(start) && distances(grid, start, moves).contains_key(&goal);
        prop_assert_eq!(grid.is_connected(start, goal, moves), reaches(&grid));
        let is_cut = reaches(&grid) && !reaches(&with_walls(&grid, &walls, None));
        prop_assert_eq!(grid.would_cut_off(&walls, [start], goal, moves), is_cut);
    }
}

#[test]
fn a_partial_path_is_found_without_a_flood() {
    let mut grid = Grid::new(300, 300).unwrap();
    grid.set(Cell::new(20, 20), Terrain::WALL);
    for algorithm in [Algorithm::AStar, Algorithm::Fastest, Algorithm::Greedy] {
        let settings = Settings::default().with_moves(Moves::Eight).with_partial(true);
        let mut search = Search::new(settings.with_algorithm(algorithm));
        let outcome = search.find(&grid, Cell::new(0, 20), Cell::new(20, 20)).unwrap();
        assert_eq!(outcome.path().unwrap().cost().to_string(), "19");
        assert!(search.stats().expanded < 40);
    }
}

#[test]
fn a_large_walker_is_next_to_a_cell_when_any_of_its_own_is_and_keeps_clear_of_blocked_ones() {
    let grid = drawn("....... ....... .......");
    let mut search = Search::new(Settings::default().with_agent_size(2));
    let mut end = |goal: Goal| {
        let outcome = search.find_goal(&grid, Cell::new(0, 0), &goal).unwrap();
        outcome.path().map(|path| path.cells()[path.cells().len() - 1]).ok_or(outcome.reason())
    };
    assert_eq!(end(Goal::next_to(Cell::new(5, 0))), Ok(Cell::new(3, 0)));
    let across = || Goal::from(Cell::new(5, 0));
    assert_eq!(end(across().avoiding([Cell::new(1, 1)])), Ok(Cell::new(5, 0)));
    assert_eq!(end(across().avoiding([Cell::new(3, 1)])), Err(Some(NoPath::Separated)));
    assert_eq!(end(across().avoiding([Cell::new(6, 1)])), Err(Some(NoPath::GoalBlocked)));
}

#[test]
fn goals_far_off_the_grid_and_huge_ranges_are_answered() {
    let grid = drawn("....");
    let mut search = Search::new(Settings::default().with_partial(true));
    let far = Cell::new(i32::MAX, i32::MIN);
    let goals = [
        (Goal::next_to(far), 4),
        (Goal::any_of([far]), 4),
        (Goal::within(far, f32::NAN), 4),
        (Goal::within(Cell::new(3, 0), f32::INFINITY), 1),
    ];
    for (goal, cells) in goals {
        let outcome = search.find_goal(&grid, Cell::new(0, 0), &goal).unwrap();
        assert_eq!(outcome.path().unwrap().cells().len(), cells, "{goal:?}");
    }
}

#[test]
fn fastest_jumps_on_floor_and_says_what_it_chose() {
    let mut search = Search::new(Settings::default().with_algorithm(Algorithm::Fastest));
    for (rows, chosen, cost) in
        [(".... ....", Algorithm::JumpPoint, "3"), (".9.. ....", Algorithm::AStar, "5")]
    {
        let outcome = search.find(&drawn(rows), Cell::new(0, 0), Cell::new(3, 0)).unwrap();
        assert_eq!(
            (search.algorithm(), outcome.path().unwrap().cost().to_string().as_str()),
            (chosen, cost)
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_first_serde_format_is_read_and_only_gains_keys() {
    let text = r#"[{"width":3,"height":1,"cells":[1,0,7]},{"algorithm":"fastest","moves":"8-cut","heuristic":"auto","f":"g+1.5*h","ties":"low-h","keep-first":false,"partial":true,"smooth":false,"agent-size":1},{"cells":{"around":{"center":{"x":2,"y":0},"least":1,"most":2}},"blocked":[{"x":1,"y":0}]}]"#;
    let settings =
        Settings::default().with_algorithm(Algorithm::Fastest).with_moves(Moves::EightCut);
    let settings = settings.with_formula("g+1.5*h".parse().unwrap()).with_partial(true);
    let stored =
        (drawn(".#7"), settings, Goal::next_to(Cell::new(2, 0)).avoiding([Cell::new(1, 0)]));
    assert_eq!(serde_json::from_str::<(Grid, Settings, Goal)>(text).unwrap(), stored);
    let added = r#""agent-size":1,"costs":"exact","neighbours":"N,E,S,W""#;
    assert_eq!(serde_json::to_string(&stored).unwrap(), text.replace(r#""agent-size":1"#, added));
    for damaged in [r#"{"width":2,"height":1,"cells":[1]}"#, r#"{"width":0,"height":0,"cells":[]}"#]
    {
        assert!(serde_json::from_str::<Grid>(damaged).is_err());
    }
}
