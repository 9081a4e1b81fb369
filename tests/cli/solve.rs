use serde_json::json;

use crate::{FIVE_BY_FIVE, RACE, Reply, Workspace, piped};

#[test]
fn the_map_is_printed_with_the_path_numbered_by_step() {
    let expected = " . 1 S . .\n . 2 # # .\n . 3 # . .\n . 4 # . .\n . G # . .\n\n\
        Cost:      5\nSteps:     5\nExpanded:  6\nGenerated: 11\nVerdict:   Cost 5: shortest\n";
    assert_eq!(piped(FIVE_BY_FIVE, "solve -").exits(0).out, expected);
}

#[test]
fn colour_can_be_forced_and_no_color_wins() {
    let workspace = Workspace::with(&[]);
    let mut command = workspace.command("solve -");
    Reply::of(command.env("CLICOLOR_FORCE", "1"), FIVE_BY_FIVE).prints("\x1b[1;32m S\x1b[0m");
    assert!(!Reply::of(command.env("NO_COLOR", "1"), FIVE_BY_FIVE).exits(0).out.contains('\x1b'));
}

#[test]
fn a_wide_map_is_squeezed_and_then_left_out() {
    let corridor = |floor| piped(&format!("S{}G\n", ".".repeat(floor)), "solve -").exits(0);
    corridor(20).prints("  S  1  2").prints(" 19 20  G\n");
    corridor(120).prints("S12345678901");
    assert!(corridor(300).prints("Cost:      301").out.starts_with("The map is 302×1, too wide"));
}

#[test]
fn json_is_one_object_with_the_path_and_the_least_cost() {
    let report = piped("S77G\n....\n", "solve - --json --algorithm bfs").exits(0).json();
    for (key, value) in [
        ("status", json!("found")),
        ("path", json!([[0, 0], [1, 0], [2, 0], [3, 0]])),
        ("cost", json!(15.0)),
        ("optimal_cost", json!(5.0)),
        ("reason", json!(null)),
        ("verdict", json!("15 against 5: 200% longer (breadth-first ignores cost)")),
    ] {
        assert_eq!(report[key], value);
    }
    assert!(report["expanded"].as_u64().unwrap() <= report["generated"].as_u64().unwrap());
}

#[test]
fn an_unreachable_goal_exits_with_1_and_gives_the_reason() {
    piped("S.#G\n", "solve -").exits(1).prints("No path (the goal is walled in)");
    let report = piped("S.#G\n", "solve - --json --goal 2,0").exits(1).json();
    assert_eq!((&report["status"], &report["path"]), (&json!("no-path"), &json!([])));
    assert_eq!(report["reason"], "the goal is on a wall");
    let report = piped("S.#G\n", "solve - --json --partial").exits(1).json();
    assert_eq!((&report["status"], &report["path"]), (&json!("partial"), &json!([[0, 0], [1, 0]])));
}

#[test]
fn steps_are_told_in_text_and_in_json() {
    let text = piped(FIVE_BY_FIVE, "solve - --steps").prints("  6. Take 1,4 (g = 5, h = 0, f = 5)");
    let report = piped(FIVE_BY_FIVE, "solve - --steps --json").json();
    let steps: Vec<Vec<String>> = serde_json::from_value(report["steps"].clone()).unwrap();
    assert_eq!(report["expanded"], steps.len());
    assert!(steps.concat().iter().all(|sentence| text.out.contains(sentence)));
}

#[test]
fn a_pasted_array_is_solved_between_the_given_ends() {
    let array = "grid = [\n    [0, 0, 0],   # top row\n    [0, 1, 0],\n]\n";
    piped(array, "solve - --start 0,1 --goal 2,1").exits(0).prints(" 1 2 3\n S # G\n");
    piped("0 7 0\n0 3 0\n", "solve - --wall 7 --start 0,0 --goal 2,0").prints("Cost:      6\n");
}

#[test]
fn flags_override_a_scenes_settings() {
    let scene = "version = 1\nstart = [0, 0]\ngoal = [1, 1]\nmap = '''\n..\n..\n'''\n\
        [search]\nmoves = '8'\nf = 'h'\n";
    piped(scene, "solve -").prints("Cost:      1.41\n");
    piped(scene, "solve - --moves 4").prints("Cost:      2\n");
    piped(scene, "solve - --algorithm dijkstra").exits(0).prints("Cost:      1.41\n");
}

#[test]
fn a_race_gets_a_line_for_each_setting() {
    let out = piped(RACE, "solve -").exits(0).out;
    let lines: Vec<&str> = out.split_once("Race:\n").unwrap().1.lines().map(str::trim).collect();
    assert!(lines[0].starts_with("A*") && lines[0].ends_with("Cost 6: shortest"), "{out}");
    assert!(lines[1].starts_with("Greedy") && lines[1].ends_with("33.3% longer"), "{out}");
}

#[test]
fn plain_astar_does_not_say_that_astar_took_over() {
    let reply = piped("S.#\n", "solve - --goal 2,0 --partial")
        .exits(1)
        .prints("nearest reachable cell is 1,0");
    assert!(!reply.out.contains("A*"), "{}", reply.out);
}

#[test]
fn a_link_stands_for_a_file() {
    let link = include_str!("../fixtures/link-version-1.txt").trim();
    let workspace = Workspace::with(&[]);
    assert_eq!(workspace.run(&format!("convert {link} scene.toml")).status, 0);
    assert!(workspace.text("scene.toml").contains("..#..39..."));
    let cut_off = workspace.run(&format!("solve {}", &link[..60]));
    assert!(cut_off.status == 2 && cut_off.err.contains("cut off"), "{cut_off:?}");
}
