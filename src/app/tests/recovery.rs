use std::fs;

use super::*;
use crate::app::files::FoundDraft;
use crate::app::ui::title;

fn drafts(home: &Path) -> usize {
    let files = fs::read_dir(home.join("unsaved")).into_iter().flatten().flatten();
    files.filter(|file| file.path().extension().is_some_and(|end| end == "toml")).count()
}

fn offered(lab: &Lab) -> Vec<FoundDraft> {
    match lab.dialog() {
        Some(Dialog::Recover(drafts)) => drafts.clone(),
        _ => Vec::new(),
    }
}

/// Opens a file, draws a wall at 2,0, and waits for the draft.
pub fn window_with_draft(home: &Path, name: &str, text: &str) -> Lab {
    let before = drafts(home);
    fs::write(home.join(name), text).unwrap();
    let mut lab = Lab::with_storage("SG", Some(home));
    lab.choose(FileKind::Open, &home.join(name));
    lab.click((2, 0));
    lab.until(|_| drafts(home) > before);
    lab.finish_jobs();
    lab
}

#[test]
fn each_window_keeps_its_own_draft_and_only_a_dead_one_is_offered() {
    let home = tempfile::tempdir().unwrap();
    let mut alive = window_with_draft(home.path(), "room.txt", ROOM);
    let dead = window_with_draft(home.path(), "hall.txt", "S...G");
    assert!(Lab::with_storage("SG", Some(home.path())).dialog().is_none());
    drop(dead);

    let mut lab = Lab::with_storage("SG", Some(home.path()));
    let [FoundDraft { draft, .. }] = offered(&lab).try_into().unwrap();
    lab.send(FileRequest::RestoreDraft(draft.clone()));
    assert_eq!(lab.rows(), "..#..");
    assert_eq!(title(lab.get()), "hall.txt (unsaved) - astar-lab");
    lab.until(|_| !draft.path.exists());
    assert_eq!(drafts(home.path()), 2);
    alive.send(FileRequest::Quit);
    alive.send(FileRequest::DiscardChanges);
    alive.frames(200);
    assert_eq!(drafts(home.path()), 1);
}

#[test]
fn a_draft_keeps_the_scenes_comments() {
    let home = tempfile::tempdir().unwrap();
    let scene = "# Homework 3\nversion = 1\nstart = [0, 0]\ngoal = [4, 0]\nmap = '.....'\n";
    drop(window_with_draft(home.path(), "a.toml", scene));
    let mut lab = Lab::with_storage("SG", Some(home.path()));
    lab.send(FileRequest::RestoreDraft(offered(&lab)[0].draft.clone()));
    lab.choose(FileKind::Save, &home.path().join("b.toml"));
    assert!(fs::read_to_string(home.path().join("b.toml")).unwrap().starts_with("# Homework 3\n"));
}

#[test]
fn a_draft_of_the_first_format_has_no_name_and_still_opens() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("unsaved");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("1766790000000000000-4242.toml"), include_str!("draft-version-1.toml"))
        .unwrap();
    fs::write(folder.join("1766790000000000000-4242.lock"), "").unwrap();
    let mut lab = Lab::with_storage("SG", Some(home.path()));
    let [FoundDraft { draft, size }] = offered(&lab).try_into().unwrap();
    assert_eq!((&draft.name, size), (&None, Some((5, 2))));
    lab.send(FileRequest::RestoreDraft(draft));
    assert_eq!(lab.rows(), "..#.. .3...");
}
