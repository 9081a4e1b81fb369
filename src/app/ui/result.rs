//! The top of the side panel: the verdict, or what the setting promises, and the live counts.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::{SideUi, style};
use crate::app::character::CharacterState;
use crate::app::document::Edit;
use crate::app::playback::{SearchRun, Searches};
use crate::app::settings::Preferences;
use crate::language::tr;
use crate::search::{Reuse, SearchError, Steps};
use crate::study::describe::{expansions_name, title};
use crate::study::step_report::fallback_notice;
use crate::study::verdict::Verdict;

pub fn show(
    mut side: ResMut<SideUi>,
    searches: Searches,
    character: Res<CharacterState>,
    preferences: Res<Preferences>,
    mut edits: MessageWriter<Edit>,
) {
    let Some(run) = searches.selected() else { return };
    let settings = run.search.settings();
    side.vertical(|ui| {
        ui.set_min_height(46.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let promise = || Verdict::promise(settings, searches.grid());
        let verdict = run.verdict(searches.grid()).unwrap_or_else(promise);
        style::verdict(ui, &preferences.palette(), &verdict);
        if matches!(run.search.error(), Some(SearchError::Refused(_) | SearchError::GaveUp(_)))
            && ui.button(tr!("Use plain A*")).clicked()
        {
            edits.write(Edit::SetSettings { pane: run.pane, settings: settings.plain() });
        }
        let fog =
            || character.has_fog().then(|| tr!("Judged by what the character has seen so far."));
        if let Some(remark) = remark(run).or_else(fog) {
            style::note(ui, remark);
        }
    });
    counts(&mut side, run);
    side.separator();
}

fn counts(ui: &mut Ui, run: &SearchRun) {
    let stats = run.search.stats();
    let algorithm = run.search.algorithm();
    let last = match algorithm.capabilities().steps {
        Steps::Jumps => (tr!("scanned"), stats.scanned),
        Steps::Single | Steps::AnyAngle => (tr!("seen"), stats.generated),
    };
    let counts = [(expansions_name(algorithm), stats.expanded), (tr!("open"), stats.open), last];
    ui.columns(counts.len(), |columns| {
        for (ui, (name, count)) in columns.iter_mut().zip(counts) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(style::count(count)).size(18.0));
            style::note(ui, name);
        }
    });
}

fn remark(run: &SearchRun) -> Option<String> {
    if let Some(reason) = run.search.fallback() {
        return Some(fallback_notice(reason));
    }
    if run.search.algorithm() != run.search.settings().algorithm {
        return Some(tr!("It chose {0}.", title(run.search.algorithm())));
    }
    match run.reused? {
        Reuse::Nothing => None,
        Reuse::AllRoutes => Some(tr!("Read from the finished tables, with no new search.")),
        Reuse::Repair => {
            let fresh = run.lookahead.plain_astar.finished()?.stats().expanded;
            Some(tr!(
                "This repair expanded {0} cells. A fresh A* would expand {1}.",
                run.steps(),
                fresh
            ))
        }
    }
}
