use super::{begun, by, eight, setup};
use crate::grid::Cell;
use crate::search::{Algorithm, Settings};
use crate::study::quiz::judge;
use crate::study::step_report::StepReport;

fn answer(settings: Settings, steps: u64, (x, y): (i32, i32)) -> (bool, String) {
    let setup = setup("#... .S.. .... ...G", settings);
    let mut search = begun(&setup);
    search.advance(&setup.grid, steps).unwrap();
    judge(&search, &setup.grid, Cell::new(x, y))
}

#[test]
fn a_truly_tied_cell_is_right() {
    let right = |text: &str| (true, text.to_owned());
    let answer = |guess| answer(Settings::default(), 1, guess);
    assert_eq!(answer((2, 1)), right("Right: 2,1 is next, because it has the lowest f."));
    assert_eq!(answer((1, 2)), right("Right: 1,2 ties fully with 2,1, which is taken first."));
}

#[test]
fn each_kind_of_wrong_guess_gets_its_own_reason() {
    for (steps, guess, reason) in [
        (1, (0, 0), "No: 0,0 is a wall."),
        (1, (1, 1), "No: 1,1 is already closed."),
        (1, (3, 3), "No: the search has not seen 3,3 yet."),
        (
            1,
            (0, 1),
            "No: 0,1 has g = 1, h = 5, f = 6. Another cell is next, because it has the lowest f.",
        ),
        (
            2,
            (1, 2),
            "Close: 1,2 ties for first, but the other cell wins because it has the lower h.",
        ),
        (99, (3, 3), "The search is over."),
    ] {
        assert_eq!(answer(Settings::default(), steps, guess), (false, reason.to_owned()));
    }
}

#[test]
fn a_queue_has_no_ties() {
    assert!(answer(by(Algorithm::BreadthFirst), 1, (1, 0)).0);
    let (right, reason) = answer(by(Algorithm::BreadthFirst), 1, (2, 1));
    assert!(!right && reason.ends_with("because it has waited longest."), "{reason}");
}

#[test]
fn the_cell_that_does_come_next_is_right_for_every_algorithm() {
    for &algorithm in Algorithm::ALL {
        let setup = setup("S..#... .#.#.#. .#...#G ...#...", eight().with_algorithm(algorithm));
        let grid = &setup.grid;
        let mut search = begun(&setup);
        search.prepare(grid, u64::MAX);
        let mut report = StepReport::default();
        while !search.is_finished() {
            let right: Vec<Cell> = grid.cells().filter(|&at| judge(&search, grid, at).0).collect();
            report.step(&mut search, grid, false).unwrap();
            let next = report.cell.unwrap();
            assert!(right.contains(&next), "{algorithm}: {next} is not among {right:?}");
        }
    }
}
