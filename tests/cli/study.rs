//! `tune` and `refute`.

use astar_lab::grid::Cell;
use serde_json::Value;

use crate::{Workspace, piped};

#[test]
fn every_setting_that_tune_lists_works_in_solve() {
    let workspace = Workspace::with(&[]);
    workspace.run("generate caves --size 32x24 --out cave.txt").exits(0);
    let report = workspace.run("tune cave.txt --moves 8 --queries 6 --max-excess 5% --json").json();
    let settings = report["settings"].as_array().unwrap();
    let best = &report["recommended"];
    let fits = |entry: &&Value| entry["worst_excess"].as_f64().unwrap() <= 0.05;
    let mut complete = settings.iter().filter(|entry| entry["cut_short"] == false);
    assert_eq!(complete.find(fits), Some(best));
    assert!(settings.len() > 15 && report["tied"].is_array());
    assert!(settings.iter().filter(|entry| entry["guaranteed"] == true).count() >= 8);
    for entry in settings {
        let flags: Vec<String> = serde_json::from_value(entry["flags"].clone()).unwrap();
        let solved =
            workspace.run(&format!("solve cave.txt --json {}", flags.join(" "))).exits(0).json();
        let [cost, least] = ["cost", "optimal_cost"].map(|key| solved[key].as_f64().unwrap());
        assert!(entry["guaranteed"] == false || cost <= least * 1.05, "{flags:?}");
        assert!(["microseconds", "expanded", "mean_excess"].iter().all(|key| entry[key].is_f64()));
    }
}

#[test]
fn tune_prints_flags_rust_and_godot() {
    let reply = piped("S...\n.##.\n...G\n", "tune -").exits(0).prints("Recommended: ");
    reply.prints("--moves 4").prints("Settings::default()").prints("DIAGONAL_MODE_NEVER");
}

/// Whether `solve` with `flags` returns a longer path than the tests' own Dijkstra.
fn fails_on(rows: &[Vec<char>], flags: &str) -> bool {
    let text: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    let find = |mark| {
        let mut places =
            rows.iter().zip(0..).map(|(row, y)| (row.iter().position(|&c| c == mark), y));
        places.find_map(|(x, y)| Some(Cell::new(x? as i32, y)))
    };
    let Some((start, goal)) = find('S').zip(find('G')) else { return false };
    let moves = if flags.contains("--moves 8") { "8" } else { "4" }.parse().unwrap();
    let grid = crate::common::drawn(&text.replace(['S', 'G'], "."));
    let cost = piped(&text, &format!("solve - --json {flags}")).json()["cost"].as_f64();
    let least = crate::common::distances(&grid, start, moves).get(&goal).copied();
    cost.zip(least).is_some_and(|(cost, least)| cost > least + 1e-6)
}

#[test]
fn refute_finds_a_small_map_from_which_nothing_can_go() {
    for flags in [
        "--f h",
        "--f h-g",
        "--f g+2*h",
        "--moves 8 --heuristic manhattan",
        "--keep-first",
        "--algorithm bstar",
        "--algorithm bfs --moves 8",
    ] {
        let workspace = Workspace::with(&[]);
        let reply = workspace.run(&format!("refute {flags} --out map.txt")).exits(0);
        assert!(
            reply.out == workspace.text("map.txt") && reply.err.starts_with("Refuted"),
            "{reply:?}"
        );
        let rows: Vec<Vec<char>> = reply.out.lines().map(|row| row.chars().collect()).collect();
        let width = rows[0].len();
        let height = rows.len();
        assert!(width * height <= 100 && fails_on(&rows, flags), "{flags}:\n{}", reply.out);
        let is_needed = |remove: &dyn Fn(&mut Vec<Vec<char>>)| {
            let mut smaller = rows.clone();
            remove(&mut smaller);
            assert!(!fails_on(&smaller, flags), "{flags} still fails on {smaller:?}");
        };
        for y in 0..height {
            is_needed(&|rows| drop(rows.remove(y)));
            for x in (0..width).filter(|&x| rows[y][x] == '#') {
                is_needed(&|rows| rows[y][x] = '.');
            }
        }
        for x in 0..width {
            is_needed(&|rows| rows.iter_mut().for_each(|row| _ = row.remove(x)));
        }
    }
}

#[test]
fn refute_writes_a_race_and_says_why_when_there_is_none() {
    let workspace = Workspace::with(&[]);
    workspace.run("refute --keep-first --out race.toml").exits(0);
    workspace
        .run("solve race.toml")
        .prints("longer (keep-first")
        .prints("Race:")
        .prints(": shortest");
    workspace.run("refute --out none.txt").exits(1).prints("There is no such map: h is consistent");
    assert!(!workspace.0.path().join("none.txt").exists());
}
