//! Shares one budget, and a few search workspaces, among all requests.
//!
//! Every request gets a short first attempt in a workspace kept for that, so it never waits for a
//! long search. One that needs more queues for the other workspaces, which take equal turns.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::survey::{RUNS_AN_EXPANSION, Survey, Surveys};
use crate::grid::{Cell, Grid};
use crate::search::{NoPath, Outcome, Search, SearchError, Settings};

const LONG_WORKSPACES: usize = 3;
/// First attempts may use half the budget, and each this fraction of it: 64 a frame.
const ATTEMPTS_A_BUDGET: u64 = 128;
/// Posing a query takes about as long as this many expansions.
const SETUP: u64 = 8;

pub(super) struct Job {
    pub start: Cell,
    pub goal: Cell,
    pub settings: Settings,
    /// The end of the partial path that the entity has.
    pub settles_for: Option<Cell>,
}

type Answer = (Entity, Settings, Result<Outcome, SearchError>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Ticket {
    entity: Entity,
    number: u64,
    /// The entity has an answer, which stands unless the edit makes a better one possible.
    is_retry: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Waiting(Ticket),
    /// On the grid with this fingerprint.
    Answered(u64),
}

struct Task {
    ticket: Ticket,
    job: Job,
    grid: Arc<Grid>,
    walkers: Arc<Grid>,
    /// Set when the search is for the reachable cell nearest the goal.
    short_of_goal: Option<NoPath>,
}

#[derive(Default)]
struct Workspace {
    search: Search,
    task: Option<Task>,
}

#[derive(Default)]
struct Ledger {
    statuses: EntityHashMap<Status>,
    answers: Vec<Answer>,
}

#[derive(Resource, Default)]
pub(super) struct Planner {
    /// What this frame may still spend.
    pub budget: u64,
    ledger: Ledger,
    issued: u64,
    fresh: VecDeque<Ticket>,
    queued: VecDeque<Ticket>,
    first_attempts: Workspace,
    long: [Workspace; LONG_WORKSPACES],
    surveys: Surveys,
}

impl Ledger {
    fn awaits(&self, ticket: Ticket) -> bool {
        self.statuses.get(&ticket.entity) == Some(&Status::Waiting(ticket))
    }

    fn close(
        &mut self,
        ticket: Ticket,
        grid: &Grid,
        answer: Option<(Settings, Result<Outcome, SearchError>)>,
    ) {
        self.statuses.insert(ticket.entity, Status::Answered(grid.fingerprint()));
        self.answers.extend(answer.map(|(settings, result)| (ticket.entity, settings, result)));
    }
}

impl Workspace {
    fn begin(&mut self, ticket: Ticket, job: Job, survey: &Survey, detour: Option<(Cell, NoPath)>) {
        // The survey's grid stands in for the walker's size, and its regions for `partial`.
        self.search.set_settings(job.settings.clone().with_agent_size(1).with_partial(false));
        // An error is kept as the result.
        self.search
            .begin(&survey.walkers, job.start, detour.map_or(job.goal, |(cell, _)| cell))
            .ok();
        let (grid, walkers) = (survey.grid.clone(), survey.walkers.clone());
        self.task = Some(Task {
            ticket,
            job,
            grid,
            walkers,
            short_of_goal: detour.map(|(_, reason)| reason),
        });
    }

    /// Searches for about `share` expansions, and returns what was spent.
    fn advance(&mut self, share: u64) -> u64 {
        let Some(task) = &self.task else { return 0 };
        let spent = self.search.work(&task.walkers, share);
        let path_length =
            self.search.outcome().and_then(Outcome::path).map_or(0, |path| path.cells().len());
        spent + SETUP + path_length as u64 / 2
    }

    /// Hands in the answer, if there is one.
    fn deliver(&mut self, ledger: &mut Ledger) {
        let Some(task) = self.task.take_if(|_| self.search.is_finished()) else { return };
        let result = match self.search.advance(&task.walkers, 0).map(Option::<&Outcome>::cloned) {
            Ok(Some(Outcome::Found(path))) => Ok(match task.short_of_goal {
                Some(reason) => Outcome::Partial(path, reason),
                None => Outcome::Found(path),
            }),
            Ok(_) => Ok(Outcome::NoPath(NoPath::diagnose(
                &task.grid,
                &task.walkers,
                &task.job.settings,
                task.job.start,
                task.job.goal,
            ))),
            Err(SearchError::StartOnWall(cell)) if task.grid.is_free(cell) => {
                Err(SearchError::StartTooTight(cell))
            }
            Err(error) => Err(error),
        };
        ledger.close(task.ticket, &task.grid, Some((task.job.settings, result)));
    }
}

impl Planner {
    /// Queues the entity's request, in place of any earlier one.
    pub fn submit(&mut self, entity: Entity, is_retry: bool) {
        self.issued += 1;
        let ticket = Ticket { entity, number: self.issued, is_retry };
        self.ledger.statuses.insert(entity, Status::Waiting(ticket));
        if is_retry { &mut self.queued } else { &mut self.fresh }.push_back(ticket);
    }

    pub fn forget(&mut self, entity: Entity) {
        self.ledger.statuses.remove(&entity);
    }

    pub fn is_planning(&self, entity: Entity) -> bool {
        matches!(self.ledger.statuses.get(&entity), Some(Status::Waiting(ticket)) if !ticket.is_retry)
    }

    pub fn was_answered_on_another(&self, entity: Entity, grid: &Grid) -> bool {
        matches!(self.ledger.statuses.get(&entity), Some(&Status::Answered(on)) if on != grid.fingerprint())
    }

    pub fn is_idle(&self) -> bool {
        self.fresh.is_empty()
            && self.queued.is_empty()
            && self.long.iter().all(|space| space.task.is_none())
    }

    /// Spends the frame's budget. `job` tells what an entity asks for now.
    pub fn work(&mut self, grid: &Arc<Grid>, job: impl Fn(Entity) -> Option<Job>) -> Vec<Answer> {
        let ledger = &self.ledger;
        for queue in [&mut self.fresh, &mut self.queued] {
            queue.retain(|&ticket| ledger.awaits(ticket));
        }
        for space in &mut self.long {
            space.task.take_if(|task| !ledger.awaits(task.ticket));
        }
        self.surveys.refresh(grid);
        self.make_first_attempts(grid, &job);
        while self.budget > 0 {
            self.fill_workspaces(grid, &job);
            let busy = self.long.iter().filter(|space| space.task.is_some()).count() as u64;
            if busy == 0 || self.budget == 0 {
                break;
            }
            let share = self.budget.div_ceil(busy);
            for space in &mut self.long {
                let was_finished = space.search.is_finished();
                self.budget = self.budget.saturating_sub(space.advance(share));
                // Handing over a long path is work too, so after a full frame it waits for the next.
                if was_finished || self.budget > 0 {
                    space.deliver(&mut self.ledger);
                }
            }
        }
        std::mem::take(&mut self.ledger.answers)
    }

    fn make_first_attempts(&mut self, grid: &Arc<Grid>, job: impl Fn(Entity) -> Option<Job>) {
        let (reserve, attempt) = (self.budget / 2, (self.budget / ATTEMPTS_A_BUDGET).max(SETUP));
        while self.budget > reserve {
            let Some(ticket) = self.fresh.pop_front() else { break };
            let Some(job) = job(ticket.entity) else { continue };
            if let Err(refusal) = job.settings.check(grid) {
                self.ledger.close(ticket, grid, Some((job.settings, Err(refusal.into()))));
                continue;
            }
            let (dx, dy) = job.start.gap(job.goal);
            if dx.max(dy) < attempt && !job.settings.heuristic.needs_tables() {
                let (space, partial) = (&mut self.first_attempts, job.settings.partial);
                let survey = self.surveys.current(grid, &job.settings);
                space.begin(ticket, job, survey, None);
                self.budget = self.budget.saturating_sub(space.advance(attempt));
                if !partial
                    || space.search.outcome().is_none_or(|outcome| outcome.reason().is_none())
                {
                    space.deliver(&mut self.ledger);
                }
                space.task = None;
            }
            if self.ledger.awaits(ticket) {
                self.queued.push_back(ticket);
            }
        }
    }

    fn fill_workspaces(&mut self, grid: &Arc<Grid>, job: impl Fn(Entity) -> Option<Job>) {
        while let Some(&ticket) = self.queued.front().filter(|_| self.budget > 0) {
            let Some(space) = self.long.iter_mut().find(|space| space.task.is_none()) else {
                return;
            };
            let Some(job) = job(ticket.entity) else {
                self.queued.pop_front();
                continue;
            };
            if let Err(refusal) = job.settings.check(grid) {
                self.ledger.close(ticket, grid, Some((job.settings, Err(refusal.into()))));
                self.queued.pop_front();
                continue;
            }
            let survey = self.surveys.oldest(grid, &job.settings);
            if !survey.finish(&mut self.budget) {
                return;
            }
            self.queued.pop_front();
            self.budget = self.budget.saturating_sub(1);
            let (start, goal, regions) = (job.start, job.goal, &survey.regions);
            let is_valid = survey.walkers.is_free(start) && survey.walkers.contains(goal);
            if !is_valid || regions.connected(start, goal) {
                space.begin(ticket, job, survey, None);
                continue;
            }
            let reason =
                NoPath::diagnose(&survey.grid, &survey.walkers, &job.settings, start, goal);
            if !job.settings.partial {
                self.ledger.close(
                    ticket,
                    &survey.grid,
                    Some((job.settings, Ok(Outcome::NoPath(reason)))),
                );
                continue;
            }
            self.budget =
                self.budget.saturating_sub(regions.size() as u64 / (8 * RUNS_AN_EXPANSION));
            match regions
                .nearest(start, goal)
                .filter(|&nearest| !ticket.is_retry || Some(nearest) != job.settles_for)
            {
                Some(nearest) => space.begin(ticket, job, survey, Some((nearest, reason))),
                None => self.ledger.close(ticket, &survey.grid, None),
            }
        }
    }
}
