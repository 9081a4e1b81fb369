//! Long commands: the memory that they take, and the progress that they show.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::Workspace;

/// Whether the command succeeds with at most this much memory for its data.
fn succeeds_within(megabytes: u32, workspace: &Workspace, words: &str) -> bool {
    let script = format!("ulimit -d {}; exec \"$0\" {words}", megabytes * 1024);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_astar-lab")]).current_dir(workspace.0.path());
    shell.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success()
}

#[test]
fn steps_in_json_are_not_held_in_memory() {
    let workspace = Workspace::with(&[]);
    workspace.run("generate maze --size 501x501 --out maze.txt").exits(0);
    assert!(succeeds_within(30, &workspace, "solve maze.txt --algorithm dijkstra --steps --json"));
    assert!(!succeeds_within(1, &workspace, "solve maze.txt --json"));
}

#[test]
fn depth_first_search_needs_little_memory_beside_its_path() {
    let workspace =
        Workspace::with(&[("open.txt", &format!("{}\n", ".".repeat(1000)).repeat(1000))]);
    for option in ["", "--keep-first"] {
        let words = format!(
            "solve open.txt --start 0,0 --goal 999,0 --moves 8 --algorithm dfs --json {option}"
        );
        assert!(succeeds_within(40, &workspace, &words), "{option}");
    }
}

#[test]
fn a_long_solve_shows_progress_on_a_terminal() {
    let workspace = Workspace::with(&[]);
    workspace.run("generate scatter --size 2000x2000 --density 0.1 --out field.txt").exits(0);
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut command = workspace.command("solve field.txt --heuristic landmarks --moves 8");
    let mut child = command.env("TERM", "xterm").stderr(terminal.slave).spawn().unwrap();
    drop(command);
    let mut screen = File::from(terminal.master);
    let mut shown = String::new();
    let mut bytes = [0; 256];
    // Reading fails once the command has ended.
    while !shown.contains("Building tables")
        && let Ok(count @ 1..) = screen.read(&mut bytes)
    {
        shown += &String::from_utf8_lossy(&bytes[..count]);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(shown.contains("Building tables"), "{shown:?}");
}
