use super::{begun, by, eight, setup};
use crate::search::{Algorithm, Fallback, Settings, Ties};
use crate::study::pseudocode::{Role, pseudocode};
use crate::study::step_report::{Sentence, StepReport, fallback_notice};

/// The lines of each step, with the algorithm that was at work before it.
fn steps(rows: &str, settings: Settings) -> Vec<(Algorithm, Vec<Sentence>)> {
    let setup = setup(rows, settings);
    let mut search = begun(&setup);
    let mut report = StepReport::default();
    let mut steps = Vec::new();
    while !search.is_finished() {
        let algorithm = search.algorithm();
        report.step(&mut search, &setup.grid, true).unwrap();
        steps.push((algorithm, report.sentences(&search, &setup.grid).collect()));
    }
    steps
}

fn told(rows: &str, settings: Settings) -> Vec<Vec<String>> {
    let texts = |lines: Vec<Sentence>| lines.into_iter().map(|line| line.text).collect();
    steps(rows, settings).into_iter().map(|(_, lines)| texts(lines)).collect()
}

#[test]
fn a_step_names_its_cell_and_then_each_neighbour_clockwise() {
    let steps = told("..S.. ..##. ..#.. ..#.. .G#..", Settings::default());
    let first = [
        "Take 2,0 (g = 0, h = 5, f = 5): it is the only open cell.",
        "3,0 is added: g = 1, h = 6, f = 7.",
        "2,1 is a wall.",
        "1,0 is added: g = 1, h = 4, f = 5.",
    ];
    assert_eq!(steps[0], first);
    assert_eq!(steps[1][1], "2,0 is already closed.");
    assert_eq!(steps[5], ["Take 1,4 (g = 5, h = 0, f = 5): it has the lowest f. It is the goal."]);
}

#[test]
fn a_tie_is_told_with_the_rule_that_broke_it() {
    let reason = |ties, step: usize| {
        let first = told("S.. ... ..G", Settings::default().with_ties(ties)).remove(step).remove(0);
        first.split_once("): ").unwrap().1.to_owned()
    };
    assert_eq!(reason(Ties::LowH, 1), "it ties fully with 0,1, and comes first in reading order.");
    assert_eq!(reason(Ties::LowH, 2), "it ties fully with 1,1, and comes first in reading order.");
    assert_eq!(reason(Ties::LowH, 3), "it ties with 1,1, and it has the lower h.");
    assert_eq!(reason(Ties::Oldest, 1), "it ties with 0,1, and it has waited longer.");
    assert_eq!(reason(Ties::Newest, 1), "it ties with 1,0, and it was added later.");
}

#[test]
fn better_routes_kept_routes_and_corners_are_told_apart() {
    let rows = ".S. .#. ... ##. .G.";
    let says = |settings, text: &str| told(rows, settings).concat().iter().any(|line| line == text);
    assert!(says(Settings::default(), "2,2 is improved: g = 3, h = 3, f = 6."));
    assert!(says(Settings::default().with_keep_first(true), "2,2 is open, and keeps its route."));
    assert!(says(eight(), "0,1 lies past a wall's corner."));
}

#[test]
fn every_algorithm_ends_on_one_closing_line_and_lights_only_its_own_pseudocode() {
    let all = Algorithm::ALL.iter().map(|&algorithm| eight().with_algorithm(algorithm));
    for settings in all.chain([eight().with_keep_first(true)]) {
        for rows in ["S.#.. ..#.G ..#.. .....", "S.#.. ..#.G ..#.."] {
            let steps = steps(rows, settings.clone());
            for (algorithm, lines) in &steps {
                let code = pseudocode(*algorithm, &settings);
                for line in lines {
                    assert!(
                        code.iter().any(|(role, ..)| *role == line.role),
                        "{algorithm}: {line:?}"
                    );
                    assert!(line.text.ends_with('.') && !line.text.contains(" ."), "{line:?}");
                }
            }
            let lines: Vec<Sentence> = steps.into_iter().flat_map(|(_, lines)| lines).collect();
            let closes = |line: &Sentence| {
                line.role == Role::Finish && line.text != fallback_notice(Fallback::Stuck)
            };
            assert_eq!(lines.iter().position(closes), Some(lines.len() - 1), "{lines:#?}");
        }
    }
}

#[test]
fn the_step_that_hands_over_to_astar_is_told_in_the_first_algorithms_terms() {
    let steps = told("S#. ##G", by(Algorithm::BStar));
    assert_eq!(steps[0][0], "The explorer at 0,0 moves.");
    assert_eq!(steps[0].last(), Some(&fallback_notice(Fallback::Stuck)));
    assert!(steps[1][0].starts_with("Take 0,0 (g = 0, h = 3, f = 3)"));
}
