//! Notices when a learner has done what a page asks, and says what happened.

use super::SearchSetup;
use super::step_report::numbers;
use crate::formats::lesson::{Task, Trigger};
use crate::grid::{Cell, Grid, Terrain};
use crate::language::tr;
use crate::search::{Outcome, Search};

/// A setup, and the search of each of its panes.
#[derive(Clone, Copy)]
pub struct Searched<'a> {
    pub setup: &'a SearchSetup,
    pub searches: &'a [&'a Search],
}

/// Something that the learner did.
#[derive(Clone, Copy)]
pub enum Action<'a> {
    /// The searches on screen have reached their end.
    Finished(&'a [&'a Search]),
    /// They have made this step, in which the first pane took this cell.
    Stepped(u64, Cell),
    SteppedBack(u64),
    Pointed(Cell, &'a Grid, &'a [&'a Search]),
    /// The quiz's next cell was guessed rightly.
    Guessed(Cell),
    /// An answer was checked, and is valid.
    Checked,
    /// The character has arrived, after walking so far.
    Arrived(f64),
    Tuned,
    /// The page was edited. All of these searches are finished.
    Edited {
        before: Searched<'a>,
        now: Searched<'a>,
    },
}

impl Task {
    /// What happened, if `action` does this task.
    pub fn outcome(&self, action: Action) -> Option<String> {
        let happened = match (self.when, action) {
            (Trigger::Finished, Action::Finished(searches)) => {
                self.each_pane(searches, |_, search| result(search))?
            }
            (Trigger::Stepped, Action::Stepped(step, cell)) if step >= self.step => {
                tr!("Step {0} took {1}.", step, cell)
            }
            (Trigger::SteppedBack, Action::SteppedBack(step)) => tr!("Back at step {0}.", step),
            (Trigger::Pointed, Action::Pointed(cell, grid, searches)) => self
                .each_pane(searches, |_, search| {
                    Some(tr!("{0} has {1}.", cell, numbers(&search.node(grid, cell)?)))
                })?,
            (Trigger::Guessed, Action::Guessed(cell)) => tr!("Right: {0} came next.", cell),
            (Trigger::Checked, Action::Checked) => tr!("Your answer is valid."),
            (Trigger::Arrived, Action::Arrived(walked)) => {
                tr!("It arrived after walking {0}.", crate::grid::short_number(walked))
            }
            (Trigger::Tuned, Action::Tuned) => tr!("Tune has ranked the settings for this map."),
            (_, Action::Edited { before, now }) if self.is_done_by_edit(before, now) => self
                .each_pane(now.searches, |pane, search| match before.searches.get(pane) {
                    Some(earlier) => change(earlier, search),
                    None => result(search),
                })?,
            _ => return None,
        };
        Some(match &self.then {
            Some(then) => format!("{happened} {}", then.get()),
            None => happened,
        })
    }

    /// A sentence for each pane that this task is about. In a race, each follows its pane's letter.
    fn each_pane(
        &self,
        searches: &[&Search],
        sentence: impl Fn(usize, &Search) -> Option<String>,
    ) -> Option<String> {
        let panes = searches.iter().enumerate().filter(|&(pane, _)| self.is_about(pane));
        let lettered = panes.filter_map(|(pane, search)| {
            let letter = char::from(b'A' + pane as u8);
            let text = sentence(pane, search)?;
            Some(if searches.len() > 1 { tr!("{0}: {1}", letter, text) } else { text })
        });
        Some(lettered.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    }

    fn is_about(&self, pane: usize) -> bool {
        self.pane.is_none_or(|own| own == pane)
    }

    fn is_done_by_edit(&self, before: Searched, now: Searched) -> bool {
        let any_cell = |is_changed: fn(Terrain, Terrain) -> bool| {
            let grid = &now.setup.grid;
            grid.cells().any(|cell| is_changed(before.setup.grid.get(cell), grid.get(cell)))
        };
        let any_pane = |is_changed: fn(&Outcome, &Outcome) -> bool| {
            let mut panes = before.searches.iter().zip(now.searches).enumerate();
            panes.any(|(pane, (old, new))| {
                let outcomes = old.outcome().zip(new.outcome()).filter(|_| self.is_about(pane));
                outcomes.is_some_and(|(old, new)| is_changed(old, new))
            })
        };
        match self.when {
            Trigger::StartMoved => now.setup.start != before.setup.start,
            Trigger::GoalMoved => now.setup.goal != before.setup.goal,
            Trigger::SettingsChanged => now.setup.panes != before.setup.panes,
            Trigger::WallDrawn => any_cell(|old, new| new != old && new.is_wall()),
            Trigger::TerrainPainted => any_cell(|old, new| new != old && new.0 > 1),
            Trigger::Erased => any_cell(|old, new| new != old && new == Terrain::FLOOR),
            Trigger::CostRose => {
                any_pane(|old, new| old.cost().is_some() && new.cost() > old.cost())
            }
            Trigger::CostFell => {
                any_pane(|old, new| new.cost().is_some() && new.cost() < old.cost())
            }
            Trigger::NoPath => any_pane(|_, new| new.cost().is_none()),
            Trigger::PathChanged => any_pane(|old, new| {
                old.path().zip(new.path()).is_some_and(|(old, new)| old.cells != new.cells)
            }),
            _ => false,
        }
    }
}

fn result(search: &Search) -> Option<String> {
    let expanded = search.stats().expanded;
    Some(match search.outcome()?.cost() {
        Some(cost) => tr!("Cost {0}, with {1} expanded.", cost, expanded),
        None => tr!("No path, with {0} expanded.", expanded),
    })
}

fn change(before: &Search, now: &Search) -> Option<String> {
    let Some((old, new)) = before.outcome()?.cost().zip(now.outcome()?.cost()) else {
        return result(now);
    };
    let [old_work, new_work] = [before, now].map(|search| search.stats().expanded);
    Some(tr!("Cost {0} → {1}, expanded {2} → {3}.", old, new, old_work, new_work))
}
