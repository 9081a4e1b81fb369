//! Sharing and opening links, and the map in a frame.

use egui_kittest::kittest::Queryable;

use super::harness::*;
use super::*;
use crate::app::files::CopyText;
use crate::app::ui::{Mode, PanelOptions};
use crate::generate::{Generator, Style};
use crate::search::Algorithm;

const SITE: &str = "https://example.org/lab/";
const SAMPLE: &str = include_str!("../../../tests/fixtures/link-version-1.txt");

impl Lab {
    pub(super) fn copied(&mut self) -> Option<String> {
        let mut copies = self.0.world_mut().resource_mut::<Messages<CopyText>>();
        copies.drain().last().map(|CopyText(text)| text)
    }

    pub(super) fn follow(&mut self, link: &str) {
        self.send(FileRequest::Open(Source::link(link).unwrap()));
    }
}

#[test]
fn a_shared_link_opens_the_same_race_at_the_same_step() {
    let mut teacher = Lab::new(ROOM);
    teacher.click((2, 2));
    teacher.send(Edit::AddPane(Settings::default().with_algorithm(Algorithm::Dijkstra)));
    teacher.play(PlaybackRequest::Seek(9));
    teacher.send(FileRequest::ShareOn(format!(" {SITE}?lesson=fog")));
    let link = teacher.copied().unwrap();
    assert!(link.starts_with(&format!("{SITE}#scene=1.")), "{link}");

    let mut student = Lab::new("SG");
    student.follow(&link);
    student.until(|lab| !lab.get::<Timeline>().is_behind());
    assert_eq!(student.document().scene(), teacher.document().scene());
    assert_eq!(student.get::<Timeline>().shown, 9);
    assert_eq!(student.get::<PanelOptions>().mode, Mode::Compare);
    assert!(!student.document().is_unsaved());
}

#[test]
fn a_desktop_asks_for_the_site_until_it_has_opened_a_link() {
    let mut lab = Lab::new(ROOM);
    lab.send(FileRequest::Share);
    assert!(matches!(lab.dialog(), Some(Dialog::Site)) && lab.copied().is_none());
    lab.send(FileRequest::ShareOn("javascript:alert(1)".into()));
    assert!(lab.error().contains("https://") && lab.copied().is_none());

    lab.follow(SAMPLE);
    lab.follow(&SAMPLE.replace("example.org", "example.net"));
    lab.send(FileRequest::Share);
    assert!(lab.copied().unwrap().starts_with(SITE));
}

#[test]
fn a_link_asks_before_it_replaces_unsaved_work() {
    let mut lab = Lab::new("S...G");
    lab.click((2, 0));
    lab.follow(SAMPLE);
    assert!(matches!(lab.dialog(), Some(Dialog::Unsaved)));
    assert_eq!(lab.rows(), "..#..");
    lab.send(FileRequest::DiscardChanges);
    assert_eq!(lab.document().size(), (10, 4));
}

#[test]
fn a_bad_link_says_why_and_leaves_the_map() {
    let mut lab = Lab::new("S...G");
    lab.follow(&SAMPLE[..80]);
    assert!(lab.error().contains("cut off"));
    lab.follow(&format!("{SITE}?lesson=nonsense"));
    assert!(lab.error().contains("`nonsense`") && lab.error().contains("first-path"));
    assert_eq!(lab.rows(), ".....");
    lab.follow(&format!("{SITE}?lesson=First-Path&page=2"));
    assert!(
        matches!(lab.document().origin(), Origin::Lesson { lesson, page: 1 } if lesson.number() == Some(0))
    );
}

#[test]
fn a_scene_too_large_for_a_link_offers_a_file() {
    let map = Generator::new(Style::Scatter).generate(400, 400).unwrap();
    let mut window = window("SG");
    let lab = window.state_mut();
    lab.send(Edit::Replace { grid: Box::new(map.grid), start: map.start, goal: map.goal });
    lab.send(FileRequest::ShareOn(SITE.into()));
    lab.finish_jobs();
    window.run_steps(3);
    press(&mut window, "Export a file…");
    assert!(matches!(
        window.state().dialog(),
        Some(Dialog::Path { kind: FileKind::Map("toml"), .. })
    ));
}

#[test]
fn a_frame_shows_only_the_map_and_the_playback() {
    let mut window = window(ROOM);
    assert!(window.query_by_label("Share").is_some());
    window.state_mut().set::<PanelOptions>(|options| options.is_embedded = true);
    for key in [egui::Key::M, egui::Key::P, egui::Key::F1, egui::Key::F10] {
        type_key(&mut window, key);
    }
    for gone in ["Menu", "Share", "Keys", "Algorithm"] {
        assert!(window.query_all_by_label(gone).next().is_none(), "{gone}");
    }
    assert!(window.get_by_label("Map").rect().width() > 1200.0);
    press(&mut window, "Finish");
    assert!(window.state().get::<Timeline>().is_finished);
}
