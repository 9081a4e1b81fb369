//! The top of the side panel: the verdict, or what the setting promises, and the live counts.

use bevy_egui::egui::{RichText, Ui};

use super::{View, Wishes, style};
use crate::app::runs::Run;
use crate::language::tr;
use crate::search::{Algorithm, SearchError};
use crate::study::step_report::fallback_notice;
use crate::study::verdict::Verdict;

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let (run, _) = view.chosen();
    ui.vertical(|ui| {
        ui.set_min_height(46.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let promise = || Verdict::promise(run.search.settings(), view.grid);
        style::verdict(ui, &view.palette, &run.verdict(view.grid).unwrap_or_else(promise));
        if matches!(run.search.error(), Some(SearchError::Refused(_) | SearchError::GaveUp(_)))
            && ui.button(tr!("Use plain A*")).clicked()
        {
            wishes.panes[run.pane] = run.search.settings().plain();
        }
        if let Some(remark) = remark(run).or_else(|| {
            wishes.options.fog.then(|| tr!("Judged by what the character has seen so far."))
        }) {
            style::note(ui, remark);
        }
    });
    let stats = run.search.stats();
    let (expanded, last) = match run.search.settings().algorithm {
        Algorithm::Floyd => (tr!("pivots"), (tr!("seen"), stats.generated)),
        Algorithm::JumpPoint => (tr!("expanded"), (tr!("scanned"), stats.scanned)),
        _ => (tr!("expanded"), (tr!("seen"), stats.generated)),
    };
    ui.columns(3, |columns| {
        for (ui, (name, count)) in
            columns.iter_mut().zip([(expanded, stats.expanded), (tr!("open"), stats.open), last])
        {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(style::count(count)).size(18.0));
            style::note(ui, name);
        }
    });
    ui.separator();
}

fn remark(run: &Run) -> Option<String> {
    match run.search.settings().algorithm {
        _ if run.search.fell_back() => run.search.fallback().map(fallback_notice),
        _ if !run.is_reusing => None,
        Algorithm::Floyd => Some(tr!("Read from the finished tables, with no new search.")),
        _ => {
            let fresh = run.scout.plain.finished()?.stats().expanded;
            Some(tr!(
                "This repair expanded {0} cells. A fresh A* would expand {1}.",
                run.steps(),
                fresh
            ))
        }
    }
}
