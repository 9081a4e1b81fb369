//! The lessons on shortcuts and on A*'s relatives.

use super::{Run, pages};
use crate::grid::{Cell, Cost, Moves, Terrain};
use crate::search::{Algorithm, Refusal};
use crate::study::verdict::Verdict;

#[test]
fn keep_first() {
    let [works, fails] = pages("keep-first");
    let [shortcut, astar] = works.runs();
    assert!(works.settings().keep_first && shortcut.cost() == astar.cost());
    works.says(&[&astar.cost(), &shortcut.expanded(), &astar.expanded()]);

    let [shortcut, astar] = fails.runs();
    let cell = Cell::new(astar.grid.width() as i32 - 1, astar.grid.height() as i32 / 2);
    let first_sight = |run: &Run| {
        let mut moments = (1..).map(|steps| fails.after(run.search.settings(), steps));
        let early = moments.find(|early| early.open().contains(&cell)).unwrap();
        assert!(early.closed().iter().all(|closed| closed.x < cell.x));
        early.node(cell).g
    };
    assert_eq!([first_sight(&astar), first_sight(&shortcut)], [shortcut.node(cell).g; 2]);
    assert_eq!(astar.node(cell).parent, Some(cell.offset(0, -1)));
    fails.says(&[&first_sight(&astar), &astar.node(cell).g, &shortcut.cost(), &fails.least()]);
}

#[test]
fn jump_points() {
    let [rooms, clutter] = pages("jump-points");
    let [astar, jumps] = rooms.runs();
    assert_eq!(astar.cost(), jumps.cost());
    let is_by_a_wall = |cell: Cell| {
        let around = Moves::Eight.directions().map(|way| way.from(cell));
        around.filter(|&near| jumps.grid.contains(near)).any(|near| !jumps.grid.is_free(near))
    };
    let is_an_end = |cell| [rooms.setup.start, rooms.setup.goal].contains(&cell);
    assert!(jumps.closed().into_iter().all(|cell| is_an_end(cell) || is_by_a_wall(cell)));
    rooms.says(&[&astar.cost(), &astar.expanded(), &jumps.expanded()]);
    let gain = astar.expanded() / jumps.expanded();

    let [astar, jumps] = clutter.runs();
    assert!(astar.expanded() / jumps.expanded() < gain / 4 && jumps.search.stats().scanned > 0);
    clutter.says(&[&astar.expanded(), &jumps.expanded()]);
    let muddy = clutter.painted([(0, 0)], Terrain::with_cost(2)).setup.grid;
    let refusal = Refusal::TerrainCosts(Algorithm::JumpPoint);
    assert_eq!(jumps.search.settings().check(&muddy), Err(refusal));
}

#[test]
fn shortcuts() {
    let [alone, race] = pages("shortcuts");
    let [hierarchy] = alone.runs();
    assert_eq!(hierarchy.cost(), alone.least());
    let is_far = |cell: Cell, parent: Cell| (cell.x - parent.x).abs() > 1;
    let has_shortcut = |cell| hierarchy.node(cell).parent.is_some_and(|it| is_far(cell, it));
    assert!(hierarchy.closed().into_iter().any(has_shortcut));
    alone.says(&[]);

    let [astar, hierarchy] = race.runs();
    assert_eq!(astar.cost(), hierarchy.cost());
    assert!(hierarchy.expanded() * 10 < astar.expanded());
    race.says(&[&astar.cost(), &astar.expanded(), &hierarchy.expanded()]);
}

#[test]
fn bstar() {
    let [shines, wanders] = pages("bstar");
    let [bstar, astar] = shines.runs();
    assert_eq!((shines.settings().algorithm, bstar.cost()), (Algorithm::BStar, astar.cost()));
    let goes_both_ways = [2, 10].map(|y| bstar.node(Cell::new(11, y)).closed);
    assert!(!bstar.search.fell_back() && goes_both_ways == [true; 2]);
    shines.says(&[&bstar.expanded(), &astar.expanded(), &astar.cost()]);

    let [bstar, astar] = wanders.runs();
    // A path along either wall enters the three bays there.
    let enters = |x| bstar.path().iter().any(|cell| cell.x == x && [2, 10].contains(&cell.y));
    assert!(!bstar.search.fell_back() && [9, 13, 17].into_iter().all(enters));
    wanders.says(&[&bstar.cost(), &astar.cost()]);
    let [shut, _] = wanders.painted((1..12).map(|y| (4, y)), Terrain::WALL).runs();
    assert!(shut.cost() < bstar.cost());
}

#[test]
fn any_angle() {
    let [three, two] = pages("any-angle");
    let [grid, smooth, theta] = three.runs();
    assert!(grid.cost() == three.least() && smooth.search.settings().smooth);
    assert_eq!(theta.search.settings().algorithm, Algorithm::Theta);
    three.says(&[&three.directions(0), &grid.cost(), &smooth.cost(), &theta.cost()]);
    // Each is beaten once, so neither is sure of the shortest line.
    assert!(theta.cost() < smooth.cost());

    let [smooth, theta] = two.runs();
    assert!(smooth.cost() < theta.cost());
    two.says(&[&smooth.cost(), &theta.cost(), &two.least()]);
    for dragged in two.with_every_goal() {
        let least: Option<Cost> = Some(dragged.least());
        for run in dragged.runs::<2>() {
            let settings = run.search.settings();
            let outcome = run.search.outcome().unwrap();
            let verdict = Verdict::new(&run.grid, settings, outcome, least).headline;
            assert!(verdict.ends_with("the best grid path"), "{verdict}");
            let is_clear = |leg: &[Cell]| run.grid.line_of_sight(leg[0], leg[1], settings.moves);
            assert!(run.path().windows(2).all(is_clear));
        }
    }
}
