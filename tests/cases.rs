//! Textbook maps, and maps on which other pathfinders have been reported wrong.

#![allow(clippy::unwrap_used, reason = "a panic is a failed test")]

mod common;

use astar_lab::grid::Moves::{Eight, EightCut, Four};
use astar_lab::grid::{Cell, Moves};
use astar_lab::search::{Algorithm, Formula, Search, Settings};
use common::drawn;

/// Every algorithm that promises the shortest path gives `cost`, twice over on the same memory.
fn check(rows: &str, [sx, sy, gx, gy]: [i32; 4], moves: Moves, cost: Option<&str>) {
    use Algorithm::{AStar, Bidirectional, DStarLite, Dijkstra, Floyd, IdaStar, JumpPoint};
    let grid = drawn(rows);
    for algorithm in [AStar, Dijkstra, Bidirectional, JumpPoint, IdaStar, Floyd, DStarLite] {
        if algorithm == JumpPoint && rows.contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let mut search =
            Search::new(Settings::default().with_moves(moves).with_algorithm(algorithm));
        for _ in 0..2 {
            let outcome = search.find(&grid, Cell::new(sx, sy), Cell::new(gx, gy)).unwrap();
            assert_eq!(
                outcome.path().map(|path| path.cost().to_string()).as_deref(),
                cost,
                "{algorithm}"
            );
        }
    }
}

const FIVE_BY_FIVE: &str = "..... ..##. ..#.. ..#.. ..#..";

fn long_wall() -> String {
    ".................... ".repeat(2) + &"............#....... ".repeat(13)
}

#[test]
fn five_by_five() {
    check(FIVE_BY_FIVE, [2, 0, 1, 4], Four, Some("5"));
}

#[test]
fn eight_by_eight() {
    check(
        "........ ....#... ...#.... ...#.... ....#... ...#.... ....#... ........",
        [1, 3, 6, 3],
        Four,
        Some("11"),
    );
}

#[test]
fn round_a_long_wall() {
    check(&long_wall(), [2, 4, 17, 11], Four, Some("28"));
}

#[test]
fn dead_end_trap() {
    check("....... ..###.. ....#.. ..###.. .......", [0, 2, 6, 2], Four, Some("10"));
}

#[test]
fn manhattan_with_diagonals() {
    check("...... .###.. ......", [0, 0, 5, 2], EightCut, Some("5.83"));
}

#[test]
fn bidirectional_first_meeting() {
    check(".#.. .#.# ....", [0, 0, 3, 2], EightCut, Some("4.41"));
}

#[test]
fn diagonal_priced_as_straight() {
    check("..... .#... .....", [0, 1, 4, 0], Eight, Some("5"));
}

#[test]
fn cheaper_route_to_open_cell() {
    check("..5. ..3.", [0, 0, 3, 1], Eight, Some("5.41"));
}

#[test]
fn swamp_detour() {
    check(".777. .....", [0, 0, 4, 0], Four, Some("6"));
}

#[test]
fn corner_must_not_be_cut() {
    check(".#. ...", [0, 0, 2, 0], Eight, Some("4"));
}

#[test]
fn one_corner_may_be_cut() {
    check(".#. ...", [0, 0, 2, 0], EightCut, Some("2.83"));
}

#[test]
fn diagonal_wall_is_solid() {
    check("..# .#. #..", [0, 0, 2, 2], EightCut, None);
}

#[test]
fn goal_is_next_door() {
    check("..", [0, 0, 1, 0], Eight, Some("1"));
}

#[test]
fn start_is_goal() {
    check("... ...", [1, 0, 1, 0], Four, Some("0"));
}

#[test]
fn row_column_order() {
    check(".#... .#.#. ...#.", [0, 1, 2, 0], Four, Some("5"));
}

#[test]
fn jump_over_wall_in_corridor() {
    check("..#...", [0, 0, 5, 0], EightCut, None);
}

#[test]
fn goal_on_wall() {
    check("...#", [0, 0, 3, 0], Four, None);
}

#[test]
fn second_search_same_grid() {
    check(".... .##.", [0, 1, 3, 1], Four, Some("5"));
}

#[test]
fn five_by_five_has_the_textbook_path() {
    let outcome =
        Search::default().find(&drawn(FIVE_BY_FIVE), Cell::new(2, 0), Cell::new(1, 4)).unwrap();
    let expected = [(2, 0), (1, 0), (1, 1), (1, 2), (1, 3), (1, 4)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(outcome.path().unwrap().cells(), expected);
}

#[test]
fn on_a_long_wall_both_shortcuts_expand_fewer_cells_than_the_sum() {
    let [sum, distance, difference] =
        [Formula::SUM, Formula::DISTANCE, Formula::DIFFERENCE].map(|formula| {
            let mut search = Search::new(Settings::default().with_formula(formula));
            search.find(&drawn(&long_wall()), Cell::new(2, 4), Cell::new(17, 11)).unwrap();
            search.stats().expanded
        });
    assert!(distance < sum && difference < sum, "{sum} {distance} {difference}");
}
