//! The settings that are timed.

use crate::grid::{Grid, Moves};
use crate::search::{Algorithm, Formula, Heuristic, Settings, Ties, Tuned};

/// Plain A* first, then every other setting that is worth trying for the user's walker.
pub(super) fn candidates(user: &Settings, grid: &Grid) -> Vec<Settings> {
    let plain = || user.plain();
    let mut heuristics = vec![Heuristic::Euclidean, Heuristic::Landmarks];
    heuristics.extend(match user.moves {
        Moves::Four => [Heuristic::Octile].as_slice(),
        _ => [Heuristic::Chebyshev, Heuristic::Manhattan].as_slice(),
    });
    let formulas = [1.1, 1.25, 1.5, 2.0, 3.0, 5.0].map(Formula::weighted).into_iter();
    let formulas = formulas.chain([Formula::DISTANCE, Formula::DIFFERENCE, user.formula.clone()]);
    let algorithms = Algorithm::ALL
        .iter()
        .copied()
        .filter(|algorithm| algorithm.capabilities().tuned == Tuned::Always);
    let all = (Ties::ALL.iter().map(|&ties| plain().with_ties(ties)))
        .chain(heuristics.into_iter().map(|heuristic| plain().with_heuristic(heuristic)))
        .chain(formulas.map(|formula| plain().with_formula(formula)))
        .chain(algorithms.map(|algorithm| plain().with_algorithm(algorithm)))
        .chain([Settings { partial: false, smooth: false, ..user.clone() }]);
    // The exact heuristic floods the map for each query.
    let applies = |settings: &Settings| {
        settings.check(grid).is_ok()
            && settings.heuristic != Heuristic::Exact
            && settings.algorithm.capabilities().tuned != Tuned::Never
    };
    all.filter(applies).fold(Vec::new(), |mut kept, settings| {
        kept.extend((!kept.contains(&settings)).then_some(settings));
        kept
    })
}
