//! Every task can be done, and is not done by anything else.

use super::{Stage, pages};
use crate::formats::lesson::{Task, Trigger};
use crate::grid::{Cell, Terrain};
use crate::search::{Heuristic, Search};
use crate::study::lessons::LESSONS;
use crate::study::tasks::{Action, Searched};

fn outcome_of_edit(task: &Task, before: &Stage, now: &Stage) -> Option<String> {
    let [old, new] = [before, now].map(|stage| {
        stage.setup.panes.iter().map(|pane| stage.run(pane).search).collect::<Vec<Search>>()
    });
    let [old, new] = [&old, &new].map(|searches| searches.iter().collect::<Vec<_>>());
    let before = Searched { setup: &before.setup, searches: &old };
    task.outcome(Action::Edited { before, now: Searched { setup: &now.setup, searches: &new } })
}

/// A moved goal, another heuristic, and each column painted between any two of its cells.
fn edits(stage: &Stage) -> impl Iterator<Item = Stage> {
    let mut other = stage.clone();
    let octile = stage.settings().with_heuristic(Heuristic::Octile);
    other.setup.panes[0] = octile.switched_to(octile.algorithm);
    let ends = [stage.setup.start, stage.setup.goal];
    let height = stage.setup.grid.height() as i32;
    let lines = stage
        .setup
        .grid
        .cells()
        .flat_map(move |top| (top.y..height).map(move |bottom| (top, bottom)));
    let painted = lines.flat_map(move |(top, bottom)| {
        let cells = (top.y..=bottom).map(move |y| (top.x, y));
        let cells = cells.filter(move |&(x, y)| !ends.contains(&Cell::new(x, y)));
        [Terrain::WALL, Terrain::FLOOR, Terrain::with_cost(9)]
            .map(|it| stage.painted(cells.clone(), it))
    });
    let rows = (0..height).map(|y| stage.painted((0..99).map(|x| (x, y)), Terrain::FLOOR));
    stage.with_every_goal().take(1).chain([other]).chain(rows).chain(painted)
}

#[test]
fn every_task_of_ours_is_noticed_and_can_be_done() {
    for page in LESSONS.iter().flat_map(|lesson| &lesson.pages) {
        let stage = Stage { page, setup: page.setup() };
        assert!(!page.tasks.is_empty());
        for task in &page.tasks {
            assert_eq!(outcome_of_edit(task, &stage, &stage), None, "{}", task.text.en);
            let can_be_done = match task.when {
                Trigger::Never => false,
                Trigger::Stepped => stage.run(&stage.settings()).expanded() >= task.step,
                // The window's tests do these.
                Trigger::Finished
                | Trigger::SteppedBack
                | Trigger::Pointed
                | Trigger::Guessed
                | Trigger::Checked
                | Trigger::Arrived
                | Trigger::Tuned => true,
                _ => edits(&stage).any(|edited| outcome_of_edit(task, &stage, &edited).is_some()),
            };
            assert!(can_be_done, "{}", task.text.en);
        }
    }
}

#[test]
fn a_task_says_what_its_edit_changed() {
    let [_, _, gap] = pages("first-path");
    let shut = &gap.page.tasks[1];
    assert_eq!(outcome_of_edit(shut, &gap, &gap.painted([(4, 4)], Terrain::WALL)), None);
    let said = outcome_of_edit(shut, &gap, &gap.painted([(0, 2)], Terrain::WALL)).unwrap();
    assert!(said.starts_with("No path, with 14 expanded. A* tried every cell"), "{said}");

    let [swamp, ..] = pages::<3>("terrain");
    let ford = swamp.painted((5..12).map(|x| (x, 5)), Terrain::FLOOR);
    let said = outcome_of_edit(&swamp.page.tasks[1], &swamp, &ford).unwrap();
    assert_eq!(said, "Cost 22 → 14, expanded 55 → 15.");
}
