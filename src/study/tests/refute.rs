use super::{by, eight, with_f};
use crate::job::{self, Progress};
use crate::search::{Algorithm, Settings};
use crate::study::refute::{Finding, refute};

fn finding(settings: &Settings) -> Finding {
    job::finish(refute(settings, 0, &Progress::default())).unwrap()
}

#[test]
fn a_fault_that_needs_terrain_is_found_and_raced_against_plain_astar() {
    let settings = by(Algorithm::BreadthFirst);
    let Finding::Refuted { race, cost, least } = finding(&settings) else { panic!("not refuted") };
    assert!(race.grid.has_costs() && cost > least);
    assert_eq!(race.panes, [settings, Settings::default()]);
}

#[test]
fn a_wide_walker_is_refuted_on_a_map_that_it_fits() {
    let found = finding(&with_f("h").with_agent_size(2));
    let Finding::Refuted { race, .. } = found else { panic!("not refuted") };
    assert!([race.start, race.goal].iter().all(|&end| !race.grid.under_walker(end, 2).is_wall()));
}

#[test]
fn only_a_proof_is_called_one() {
    assert!(matches!(finding(&eight().with_algorithm(Algorithm::JumpPoint)), Finding::Proven));
    // This orders cells as g + h does, which the program cannot tell.
    let disguised = with_f("max(g+h, 0)");
    let found = finding(&disguised);
    let Finding::Survived { maps } = found else { panic!("not a survivor") };
    assert!(found.summary(&disguised).ends_with(&format!("{maps} random maps. That is no proof.")));
}

#[test]
fn refuting_advances_in_slices() {
    let progress = Progress::default();
    let settings = with_f("max(g+h, 0)");
    let mut work = std::pin::pin!(refute(&settings, 0, &progress));
    assert!((0..500).all(|_| job::advance(work.as_mut()).is_none()));
    assert!(progress.share().is_some_and(|share| share > 0.0 && share < 0.02));
}
