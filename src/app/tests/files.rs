use std::fs;

use super::*;
use crate::app::files::{Desk, Dialog, Purpose};
use crate::app::jobs::{Jobs, Study};
use crate::app::ui::title;

fn open(lab: &mut Lab, path: &Path) {
    lab.file(FileAction::Chosen(Purpose::Open, path.to_owned(), false));
}

fn dialog(lab: &Lab) -> Option<&Dialog> {
    lab.get::<Desk>().dialog.as_ref()
}

fn drafts(home: &Path) -> usize {
    let files = fs::read_dir(home.join("unsaved")).into_iter().flatten().flatten();
    files.filter(|file| file.path().extension().is_some_and(|end| end == "toml")).count()
}

#[test]
fn a_saved_race_reopens_whole_and_saves_again_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let mut lab = Lab::new(ROOM);
    lab.act(Action::Edit(Edit::Panes(vec![
        Settings::default(),
        Settings::default().with_keep_first(true),
    ])));
    assert_eq!(title(lab.get()), "Untitled (unsaved) - astar-lab");
    lab.file(FileAction::Chosen(Purpose::Save, folder.path().join("我的 race"), false));
    lab.click((2, 2));
    lab.file(FileAction::Save);
    assert_eq!(title(lab.get()), "我的 race.toml - astar-lab");
    let mut other = Lab::new("SG");
    open(&mut other, &folder.path().join("我的 race.toml"));
    assert_eq!(other.get::<Document>().setup(), lab.get::<Document>().setup());
    assert_eq!(other.get::<Preferences>().recent.len(), 1);
}

#[test]
fn saving_never_overwrites_an_import() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    fs::write(&path, ROOM).unwrap();
    let mut lab = Lab::new("SG");
    open(&mut lab, &path);
    lab.click((2, 2));
    lab.file(FileAction::Save);
    assert!(
        matches!(dialog(&lab), Some(Dialog::Path(Purpose::Save, name)) if name.ends_with("level.toml"))
    );
    lab.file(FileAction::Chosen(Purpose::Save, path.clone(), true));
    assert!(lab.get::<Desk>().error.as_ref().unwrap().contains(".toml"));
    lab.file(FileAction::Chosen(Purpose::Export("txt"), path.clone(), false));
    assert!(matches!(dialog(&lab), Some(Dialog::Overwrite(..))));
    assert_eq!(fs::read_to_string(path).unwrap(), ROOM);
}

#[test]
fn unsaved_work_holds_up_opening_and_quitting_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut lab = Lab::new(ROOM);
    lab.click((2, 2));
    let drawn = lab.rows();
    lab.file(FileAction::Open(Source::Blank));
    assert!(matches!(dialog(&lab), Some(Dialog::Unsaved)));
    lab.act(Action::Dialog(None));
    lab.file(FileAction::Quit);
    lab.file(FileAction::Save);
    lab.file(FileAction::Chosen(Purpose::Save, folder.path().join("missing/a.toml"), false));
    assert!(lab.get::<Desk>().error.is_some() && lab.0.should_exit().is_none());
    lab.file(FileAction::Chosen(Purpose::Save, folder.path().join("a.toml"), false));
    assert_eq!((lab.0.should_exit(), lab.rows()), (Some(AppExit::Success), drawn));
}

#[test]
fn a_bad_paste_leaves_the_map_and_an_ambiguous_one_asks() {
    let mut lab = Lab::new("S.G");
    let paste = |text: &str| FileAction::Open(Source::Text(text.into(), ReadOptions::default()));
    lab.file(paste("0 0 1\n0 1"));
    assert!(lab.get::<Desk>().error.as_ref().unwrap().contains("line 2"));
    lab.file(paste("0 7 2\n0 0 0"));
    assert_eq!(lab.rows(), "...");
    let Some(Dialog::Choose(_, answers)) = dialog(&lab) else { panic!("it did not ask") };
    let (_, source) = answers.iter().find(|(name, _)| name == "7").unwrap().clone();
    lab.file(FileAction::Open(source));
    assert_eq!(lab.rows(), ".#2 ...");
}

#[test]
fn each_window_keeps_its_own_draft_and_only_a_dead_one_is_offered() {
    let home = tempfile::tempdir().unwrap();
    let mut windows = [ROOM, "S...G"].map(|map| Lab::at_home(map, Some(home.path())));
    for (lab, count) in windows.iter_mut().zip(1..) {
        lab.click((2, 0));
        lab.until(|_| drafts(home.path()) == count);
    }
    assert!(dialog(&Lab::at_home("SG", Some(home.path()))).is_none());
    let [mut alive, dead] = windows;
    drop(dead);

    let mut lab = Lab::at_home("SG", Some(home.path()));
    let Some(Dialog::Recover(offered)) = dialog(&lab) else { panic!("nothing was offered") };
    let [draft] = offered.clone().try_into().unwrap();
    lab.file(FileAction::Restore(draft.clone()));
    assert_eq!((lab.rows().as_str(), lab.get::<Document>().is_unsaved()), ("..#..", true));
    lab.until(|_| !draft.path.exists());
    assert_eq!(drafts(home.path()), 2);
    alive.file(FileAction::Quit);
    alive.file(FileAction::Discard);
    alive.frames(200);
    assert_eq!(drafts(home.path()), 1);
}

#[test]
fn preferences_are_remembered_and_damaged_ones_count_as_none() {
    let home = tempfile::tempdir().unwrap();
    let chosen =
        Preferences { dark: true, scale: 1.5, language: Some(Language::English), ..default() };
    Lab::at_home("SG", Some(home.path())).act(Action::Preferences(chosen.clone()));
    assert_eq!(Lab::at_home("SG", Some(home.path())).get::<Preferences>(), &chosen);
    for damaged in ["dark = 3", "\0\u{1}[[", "scale = nan", "scale = 0.0"] {
        assert_eq!(Preferences::parse(damaged), Preferences::default());
    }
}

#[test]
fn the_first_format_of_preferences_still_opens() {
    let text = "language = 'zh-CN'\ndark = true\ncolour_blind_safe = true\nscale = 1.25\nrecent = ['a.toml']";
    let (language, recent) = (Some(Language::Chinese), vec!["a.toml".into()]);
    assert_eq!(
        Preferences::parse(text),
        Preferences { language, dark: true, colour_blind_safe: true, scale: 1.25, recent }
    );
}

#[test]
fn a_scenario_steps_through_its_queries() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.map"), "type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
        .unwrap();
    fs::write(
        folder.path().join("a.scen"),
        "version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t2\n0\ta.map\t3\t2\t0\t0\t1\t1\t1.41421356\n",
    )
    .unwrap();
    let mut lab = Lab::new("SG");
    open(&mut lab, &folder.path().join("a.scen"));
    lab.file(FileAction::Open(Source::Query(1)));
    lab.until(|lab| lab.run().path().is_some());
    assert_eq!(lab.run().path().unwrap().cost().to_string(), "1.41");
    assert!(!lab.get::<Document>().is_unsaved());
}

#[test]
fn pictures_and_traces_are_written_in_the_background() {
    let folder = tempfile::tempdir().unwrap();
    let mut lab = Lab::new(ROOM);
    let kinds = [
        (Purpose::Picture("png"), "a.png", "PNG"),
        (Purpose::Picture("gif"), "a.gif", "GIF89a"),
        (Purpose::Trace, "a.trace.json", "expanding"),
    ];
    for (purpose, name, mark) in kinds {
        lab.file(FileAction::Chosen(purpose, folder.path().join("a"), false));
        lab.until(|lab| lab.get::<Jobs>().0.is_empty());
        assert!(
            String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap()).contains(mark)
        );
    }
}

#[test]
fn refuting_opens_a_race_that_the_setting_loses() {
    let mut lab = Lab::new(ROOM);
    lab.search_with(Settings::default().with_formula("h".parse().unwrap()));
    lab.act(Action::Study(Study::Refute));
    lab.until(|lab| lab.get::<Document>().setup().panes.len() == 2 && lab.run().least().is_some());
    assert!(lab.run().path().unwrap().cost() > lab.run().least().unwrap());
}

#[test]
fn reopening_a_scene_and_saving_when_asked_keeps_the_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let (mut lab, path) = (Lab::new("S...G"), folder.path().join("a.toml"));
    lab.file(FileAction::Chosen(Purpose::Save, path.clone(), false));
    lab.click((2, 0));
    open(&mut lab, &path);
    lab.file(FileAction::Save);
    assert_eq!((lab.rows().as_str(), lab.get::<Document>().is_unsaved()), ("..#..", false));
}

#[test]
fn the_first_document_sets_the_size_to_resize_and_generate_with() {
    let mut lab = Lab::new(ROOM);
    let same = Source::Text(ROOM.into(), ReadOptions::default()).load().unwrap();
    lab.file(FileAction::Begin(Box::new(same)));
    assert_eq!(lab.get::<Options>().recipe.size, (10, 5));
}

#[test]
fn a_drawing_in_a_lesson_holds_up_the_next_page() {
    let mut lab = Lab::new(ROOM);
    lab.file(FileAction::Open(Source::Lesson(0, 0)));
    lab.click((0, 0));
    lab.file(FileAction::Open(Source::Lesson(0, 1)));
    assert!(matches!(dialog(&lab), Some(Dialog::Unsaved)));
}
