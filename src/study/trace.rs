//! A search as a trace for Posthoc, the Shortest Path Lab's viewer.

use anyhow::ensure;
use serde_json::{Value, json};

use super::Subject;
use super::account::{Account, Deed};
use super::language::tr;
use crate::grid::{Cell, Grid};
use crate::search::{Change, Event, Node, Search};

/// A browser cannot open much more.
const MAX_EVENTS: usize = 1_000_000;

fn event(kind: &str, cell: Cell, node: Option<Node>) -> Value {
    let mut event = json!({"type": kind, "id": cell.to_string(), "x": cell.x, "y": cell.y});
    if let Some(node) = node {
        event["pId"] = json!(node.parent.map(|parent| parent.to_string()));
        event["g"] = json!(node.g.as_f64());
        event["h"] = json!(node.h.map_or(0.0, crate::grid::Cost::as_f64));
        event["f"] = json!(node.f.unwrap_or(node.g.as_f64()));
    }
    event
}

/// The trace of the subject's first setting.
pub fn trace(subject: &Subject) -> anyhow::Result<String> {
    let Subject { grid, start, goal, panes } = subject;
    let mut search = Search::new(panes[0].clone());
    search.begin(grid, *start, *goal)?;
    let mut events = vec![event("source", *start, None).to_string()];
    events.push(event("destination", *goal, None).to_string());
    let mut account = Account::default();
    while !search.is_finished() {
        account.step(&mut search, grid, false)?;
        events.extend(step_events(&account, &search, grid).map(|event| event.to_string()));
        ensure!(
            events.len() <= MAX_EVENTS,
            tr!("a trace may have a million events: choose a nearer goal, or jps")
        );
    }
    // Posthoc draws the path by each cell's last parent, which a search from the goal has reversed.
    let cells =
        search.outcome().and_then(|outcome| outcome.path()).map_or(&[][..], |path| &path.cells);
    for (place, &cell) in cells.iter().enumerate() {
        let mut end = event("end", cell, search.node(grid, cell));
        end["pId"] = json!(place.checked_sub(1).map(|before| cells[before].to_string()));
        events.push(end.to_string());
    }
    let views = json!({"main": [{
        "$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1,
        "fill": "${{ color[$.type] }}",
    }]});
    let pivot = json!({"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1});
    let events = events.join(",\n");
    Ok(format!(
        "{{\"version\":\"1.4.0\",\"views\":{views},\"pivot\":{pivot},\"events\":[\n{events}\n]}}\n"
    ))
}

fn step_events(account: &Account, search: &Search, grid: &Grid) -> impl Iterator<Item = Value> {
    let changes = account.deeds.iter().filter_map(|deed| match *deed {
        Deed::Event(Event::Considered(cell, Change::Added)) => Some(("generating", cell)),
        Deed::Event(Event::Considered(cell, Change::Improved)) => Some(("updating", cell)),
        _ => None,
    });
    let around = |kind| account.cell.map(|cell| (kind, cell));
    let all = around("expanding").into_iter().chain(changes).chain(around("closing"));
    all.map(|(kind, cell)| event(kind, cell, search.node(grid, cell)))
}
