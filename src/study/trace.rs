//! A search as a trace for Posthoc, the Shortest Path Lab's viewer.

use anyhow::ensure;
use serde_json::{Value, json};

use super::step_report::{StepEvent, StepReport};
use super::{SearchSetup, sliced};
use crate::grid::{Cell, Cost, Grid};
use crate::job::{Progress, prepare_memory};
use crate::language::tr;
use crate::search::{Change, Event, Node, Outcome, Search, Side};

/// A browser cannot open much more.
const MAX_EVENTS: usize = 1_000_000;
const EVENTS_PER_SLICE: usize = 512;

/// Posthoc draws a path by following each id's last `pId`, and a later event cannot clear one. So
/// a search from the goal has ids of its own, or its parents would extend the final path.
fn id(cell: Cell, side: Side) -> String {
    match side {
        Side::Forward => cell.to_string(),
        Side::Backward => format!("{cell} from the goal"),
    }
}

fn event(kind: &str, cell: Cell, side: Side, node: Option<Node>) -> Value {
    let mut event = json!({"type": kind, "id": id(cell, side), "x": cell.x, "y": cell.y});
    if let Some(node) = node {
        event["pId"] = json!(node.parent.map(|parent| id(parent, side)));
        event["g"] = json!(node.g.as_f64());
        event["h"] = json!(node.h.map_or(0.0, Cost::as_f64));
        event["f"] = json!(node.f.unwrap_or(node.g.as_f64()));
    }
    event
}

/// The events so far, as JSON.
struct Events<'a> {
    lines: Vec<String>,
    progress: &'a Progress,
}

impl Events<'_> {
    async fn push(&mut self, event: Value) -> anyhow::Result<()> {
        ensure!(
            self.lines.len() < MAX_EVENTS,
            tr!("a trace may have a million events: choose a nearer goal, or jps")
        );
        self.lines.push(event.to_string());
        if self.lines.len().is_multiple_of(EVENTS_PER_SLICE) {
            self.progress.report(self.lines.len() as u64, MAX_EVENTS as u64).await;
        }
        Ok(())
    }
}

/// The trace of the setup's first setting.
pub async fn trace(setup: &SearchSetup, progress: &Progress) -> anyhow::Result<String> {
    let SearchSetup { grid, start, goal, panes, .. } = setup;
    prepare_memory(grid.area() * sliced::BYTES_PER_CELL).await;
    let mut search = Search::new(panes[0].clone());
    sliced::begin(&mut search, grid, *start, *goal).await?;
    let mut events = Events { lines: Vec::new(), progress };
    events.push(event("source", *start, Side::Forward, None)).await?;
    events.push(event("destination", *goal, Side::Forward, None)).await?;
    let mut report = StepReport::default();
    while !search.is_finished() {
        report.step(&mut search, grid, false)?;
        for event in step_events(&report, &search, grid) {
            events.push(event).await?;
        }
    }
    let cells = search.outcome().and_then(Outcome::path).map_or(&[][..], |path| path.cells());
    for (place, &cell) in cells.iter().enumerate() {
        let mut end = event("end", cell, Side::Forward, search.node(grid, cell));
        end["pId"] = json!(place.checked_sub(1).map(|before| id(cells[before], Side::Forward)));
        events.push(end).await?;
    }
    let views = json!({"main": [{
        "$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1,
        "fill": "${{ color[$.type] }}",
    }]});
    let pivot = json!({"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1});
    let events = events.lines.join(",\n");
    Ok(format!(
        "{{\"version\":\"1.4.0\",\"views\":{views},\"pivot\":{pivot},\"events\":[\n{events}\n]}}\n"
    ))
}

fn step_events(report: &StepReport, search: &Search, grid: &Grid) -> Vec<Value> {
    let changes = report.events.iter().filter_map(|event| match *event {
        StepEvent::Event(Event::Considered(cell, Change::Added)) => Some(("generating", cell)),
        StepEvent::Event(Event::Considered(cell, Change::Improved)) => Some(("updating", cell)),
        _ => None,
    });
    let around = |kind| report.cell.map(|cell| (kind, cell));
    let all = around("expanding").into_iter().chain(changes).chain(around("closing"));
    let side = report.side(search);
    all.map(|(kind, cell)| event(kind, cell, side, search.node_on(grid, cell, side))).collect()
}
