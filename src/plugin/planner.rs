//! Shares one budget, and a few search workspaces, among all requests.
//!
//! Every request gets a short first attempt in a workspace kept for that, so it never waits for a
//! long search. One that needs more queues for the other workspaces, which take equal turns.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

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
    /// The grid whose regions the first queued request waits for. Edits do not replace it, or one
    /// in every frame would keep that request waiting for ever.
    awaited: Option<Arc<Grid>>,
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
    fn begin(
        &mut self,
        ticket: Ticket,
        job: Job,
        grid: &Arc<Grid>,
        detour: Option<(Cell, NoPath)>,
    ) {
        // The regions have chosen the end of a partial path already.
        self.search.set_settings(job.settings.clone().with_partial(false));
        // An error is kept as the result.
        self.search.begin(grid, job.start, detour.map_or(job.goal, |(cell, _)| cell)).ok();
        let short_of_goal = detour.map(|(_, reason)| reason);
        self.task = Some(Task { ticket, job, grid: grid.clone(), short_of_goal });
    }

    /// Searches for about `share` expansions, and returns what was spent.
    fn advance(&mut self, share: u64) -> u64 {
        let Some(task) = &self.task else { return 0 };
        let mut left = share;
        self.search.work(&task.grid, &mut left);
        let path_length =
            self.search.outcome().and_then(Outcome::path).map_or(0, |path| path.cells().len());
        share - left + SETUP + path_length as u64 / 2
    }

    /// Hands in the answer, if there is one.
    fn deliver(&mut self, ledger: &mut Ledger) {
        let Some(task) = self.task.take_if(|_| self.search.is_finished()) else { return };
        let result = match self.search.advance(&task.grid, 0).map(Option::<&Outcome>::cloned) {
            Ok(Some(Outcome::Found(path))) => Ok(match task.short_of_goal {
                Some(reason) => Outcome::Partial(path, reason),
                None => Outcome::Found(path),
            }),
            Ok(_) => Ok(Outcome::NoPath(NoPath::diagnose(
                &task.grid,
                &task.job.settings,
                task.job.start,
                task.job.goal,
            ))),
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
        self.make_first_attempts(grid, &job);
        let queued_before = self.queued.len();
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
        let waits = self.budget == 0 && self.long.iter().any(|space| space.task.is_none());
        self.awaited.take_if(|_| !waits || self.queued.len() != queued_before);
        std::mem::take(&mut self.ledger.answers)
    }

    fn make_first_attempts(&mut self, grid: &Arc<Grid>, job: impl Fn(Entity) -> Option<Job>) {
        let reserve = self.budget / 2;
        let attempt = (self.budget / ATTEMPTS_A_BUDGET).max(SETUP);
        while self.budget > reserve {
            let Some(ticket) = self.fresh.pop_front() else { break };
            let Some(job) = job(ticket.entity) else { continue };
            if let Err(refusal) = job.settings.check(grid) {
                self.ledger.close(ticket, grid, Some((job.settings, Err(refusal.into()))));
                continue;
            }
            let (dx, dy) = job.start.gap(job.goal);
            if dx.max(dy) < attempt
                && !job.settings.heuristic.needs_tables()
                && grid.build_clearance(job.settings.agent_size, &mut self.budget).is_some()
            {
                let space = &mut self.first_attempts;
                let partial = job.settings.partial;
                space.begin(ticket, job, grid, None);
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
            let grid = &self.awaited.get_or_insert_with(|| grid.clone()).clone();
            let Some(clearance) = grid.build_clearance(job.settings.agent_size, &mut self.budget)
            else {
                return;
            };
            let Some(regions) = clearance.build_regions(job.settings.moves, &mut self.budget)
            else {
                return;
            };
            self.queued.pop_front();
            self.budget = self.budget.saturating_sub(1);
            let Job { start, goal, .. } = job;
            let is_valid = clearance.is_free(start) && clearance.contains(goal);
            if !is_valid || regions.connected(start, goal) {
                space.begin(ticket, job, grid, None);
                continue;
            }
            let reason = NoPath::diagnose(grid, &job.settings, start, goal);
            if !job.settings.partial {
                self.ledger.close(ticket, grid, Some((job.settings, Ok(Outcome::NoPath(reason)))));
                continue;
            }
            self.budget = self.budget.saturating_sub(regions.size() as u64 / 16);
            match regions
                .nearest(start, goal)
                .filter(|&nearest| !ticket.is_retry || Some(nearest) != job.settles_for)
            {
                Some(nearest) => space.begin(ticket, job, grid, Some((nearest, reason))),
                None => self.ledger.close(ticket, grid, None),
            }
        }
    }
}
