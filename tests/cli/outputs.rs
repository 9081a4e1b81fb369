//! No output loses a file, and one that cannot be written is found before any work is done.

use std::fs::{self, File};

use crate::{FIVE_BY_FIVE, Workspace};

const IS_INPUT: &str = "cannot be written: the map was read from this file";

#[test]
fn no_picture_or_trace_replaces_the_map_however_its_path_is_spelt() {
    let workspace = Workspace::with(&[("map.txt", "...\n"), ("folder/note", "")]);
    let path = |name: &str| workspace.0.path().join(name);
    workspace.run("convert map.txt m.png").exits(0);
    let before = workspace.read("m.png");
    fs::hard_link(path("m.png"), path("hard.png")).unwrap();
    let mut names = vec!["m.png", "./m.png", "folder/../m.png", "hard.png"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("m.png", path("soft.png")).unwrap();
        names.push("soft.png");
    }
    for name in names {
        for flag in ["--picture", "--trace"] {
            let words = format!("solve m.png --start 0,0 --goal 2,0 {flag} {name}");
            assert!(workspace.run(&words).exits(2).err.contains(IS_INPUT), "{words}");
        }
    }
    let mut redirected = workspace.command("solve - --start 0,0 --goal 2,0 --picture m.png");
    let output = redirected.stdin(File::open(path("m.png")).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(workspace.read("m.png"), before);
}

#[test]
fn a_trace_does_not_replace_a_tileset() {
    let tileset = include_str!("../fixtures/tiled/ground.tsx");
    let workspace = Workspace::with(&[
        ("a.tmx", include_str!("../fixtures/tiled/csv.tmx")),
        ("ground.tsx", tileset),
    ]);
    let reply = workspace.run("solve a.tmx --start 1,1 --goal 1,1 --trace ground.tsx").exits(2);
    assert!(reply.err.contains(IS_INPUT), "{reply:?}");
    assert_eq!(workspace.text("ground.tsx"), tileset);
}

#[test]
fn a_trace_does_not_replace_the_picture() {
    let workspace = Workspace::with(&[("map.txt", FIVE_BY_FIVE)]);
    let reply = workspace.run("solve map.txt --picture a.png --trace ./a.png").exits(2);
    assert!(reply.err.contains("the same file") && !workspace.0.path().join("a.png").exists());
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let workspace = Workspace::with(&[("map.txt", FIVE_BY_FIVE)]);
    // Had its work begun, each of these would have printed steps or ended in another way.
    for words in [
        "solve map.txt --steps --picture nodir/x.png",
        "solve map.txt --steps --picture x.png --trace nodir/x.json",
        "refute --out nodir/x.txt",
        "generate maze --size 5000x5 --out nodir/x.txt",
        "convert absent.txt nodir/x.txt",
    ] {
        let reply = workspace.run(words).exits(2);
        assert!(reply.out.is_empty() && reply.err.contains("cannot be written"), "{reply:?}");
    }
    assert_eq!(fs::read_dir(workspace.0.path()).unwrap().count(), 1);
}

#[test]
fn convert_keeps_a_scenes_comments_or_says_that_it_cannot() {
    let workspace = Workspace::with(&[("a.toml", "# Week 3\nversion = 1\nmap = '''\n.#\n'''\n")]);
    assert_eq!(workspace.run("convert a.toml b.toml").exits(0).err, "");
    assert!(workspace.text("b.toml").starts_with("# Week 3\n"));
    assert!(workspace.run("convert a.toml b.txt").exits(0).err.contains("the scene's comments"));
}
