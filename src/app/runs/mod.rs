//! The searches on screen: an entity for each pane, all on one timeline.

mod record;
mod run;
mod scout;
mod timeline;

use std::time::{Duration, Instant};

use bevy::prelude::*;
pub use run::Run;
pub use scout::Errand;
pub use timeline::{END, Quiz, Timeline, Transport};

use super::Frame;
use super::drive::{Drive, Knowledge};
use super::map::Document;
use super::options::Options;
use super::pace::Pace;
use crate::plugin::NavGrid;

/// What all searches together may take of a frame.
const BUDGET: Duration = Duration::from_millis(8);
/// What looking ahead may take of a frame while the search on screen moves.
const SPARE: Duration = Duration::from_millis(1);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Timeline>().init_resource::<Quiz>().add_systems(
        Update,
        (spawn_runs, pose_queries, advance_searches).chain().in_set(Frame::Search),
    );
}

fn spawn_runs(
    mut commands: Commands,
    document: Res<Document>,
    runs: Query<(Entity, &Run)>,
    mut spawned: Local<u64>,
) {
    let panes = document.setup().panes.len();
    for (entity, _) in runs.iter().filter(|(_, run)| run.pane >= panes) {
        commands.entity(entity).despawn();
    }
    for pane in runs.count()..panes {
        *spawned += 1;
        commands.spawn(Run::new(pane, *spawned));
    }
}

fn pose_queries(
    (document, options, drive): (Res<Document>, Res<Options>, Res<Drive>),
    (known, knowledge, timeline): (Res<NavGrid>, Res<Knowledge>, Res<Timeline>),
    mut runs: Query<&mut Run>,
) {
    for mut run in &mut runs {
        let mut settings = document.setup().panes[run.pane].clone();
        settings.partial |= options.drives;
        run.pose(known.grid(), settings, drive.ends, timeline.restarts, &knowledge.learnt);
    }
}

fn advance_searches(
    (time, options, known): (Res<Time>, Res<Options>, Res<NavGrid>),
    mut timeline: ResMut<Timeline>,
    mut pace: ResMut<Pace>,
    mut runs: Query<&mut Run>,
) {
    let (began, grid) = (Instant::now(), known.grid());
    let mut runs: Vec<Mut<Run>> = runs.iter_mut().collect();
    let events = runs.iter().map(|run| run.report.events.len()).max().unwrap_or(0);
    timeline.tick(time.delta_secs_f64(), options.speed, events);

    // The pane that runs to a cell leads, and the others keep to its step.
    let until = timeline.until.filter(|&(pane, _)| pane < runs.len());
    runs.sort_by_key(|run| (until.is_none_or(|(pane, _)| pane != run.pane), run.pane));
    let (count, mut target) = (runs.len() as u32, timeline.position);
    for (run, turn) in runs.iter_mut().zip(1..) {
        let cell = until.filter(|_| turn == 1).map(|(_, cell)| cell);
        run.seek(grid, target, cell, began + BUDGET * turn / count);
        if cell.is_some() && !run.search.is_finished() {
            target = run.steps();
            if run.report.cell == cell {
                (timeline.position, timeline.until) = (target, None);
            }
        }
    }
    timeline.follow(&runs, options.speed);

    let is_still = !timeline.playing && !timeline.is_behind();
    let deadline = if is_still { began + BUDGET } else { began + SPARE };
    for run in &mut runs {
        run.scout.work(grid, deadline);
    }
    let is_scouting = runs.iter().any(|run| run.scout.is_busy());
    pace.is_busy |= !is_still || is_scouting || timeline.revealed(events).is_some();
    pace.searching = began.elapsed();
}
