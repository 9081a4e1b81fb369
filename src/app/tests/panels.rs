use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::app::jobs::Findings;
use crate::app::options::Tab;
use crate::app::ui;
use crate::search::Algorithm;
use crate::study::lessons::LESSONS;

type Window = Harness<'static, Lab>;

fn window(map: &str) -> Window {
    let frame = |root: &mut egui::Ui, lab: &mut Lab| {
        let actions = ui::draw(root, lab.0.world());
        lab.0.world_mut().resource_mut::<Actions>().0.extend(actions);
        lab.0.update();
    };
    let mut window = Harness::builder()
        .with_size([1280.0, 720.0])
        .with_max_steps(999)
        .build_ui_state(frame, Lab::new(map));
    window.run_steps(4);
    window
}

fn settle(window: &mut Window) {
    window.run_steps(2);
    window
        .state_mut()
        .until(|lab| !lab.get::<Timeline>().is_behind() && !lab.run().scout.is_busy());
    window.run_steps(3);
}

#[track_caller]
fn press(window: &mut Window, label: &str) {
    window.get_all_by_label(label).next().unwrap().click();
    settle(window);
}

fn click_at(window: &mut Window, pos: egui::Pos2) {
    window.hover_at(pos);
    for pressed in [true, false] {
        window.event(egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        });
    }
    settle(window);
}

#[test]
fn the_timeline_steps_both_ways_and_scrubs() {
    let mut window = window(ROOM);
    for button in ["Step", "Step", "Step", "Back"] {
        press(&mut window, button);
    }
    let length = window.state().run().length();
    window.get_by_label(&format!("2 / {length}"));
    let middle = window.get_by_label("Timeline").rect().center();
    click_at(&mut window, middle);
    assert!(window.state().run().steps().abs_diff(length / 2) <= 1);
    press(&mut window, "Finish");
    window.get_by_label("Cost 13: shortest");
    window.key_press(egui::Key::Comma);
    settle(&mut window);
    assert_eq!(window.state().run().steps(), length - 1);
}

#[test]
fn the_tables_list_cells_in_order_and_point_at_the_map() {
    let mut window = window("...\nS.G\n...");
    for button in ["Explain", "Step"] {
        press(&mut window, button);
    }
    window.get_by_label("Take 0,1 (g = 0, h = 2, f = 2): it is the only open cell.");
    window.get_by_label("1 | 1,1 | 1 | 1 | 2");
    window.get_by_label("3 | 0,2 | 1 | 3 | 4").hover();
    settle(&mut window);
    assert_eq!(window.state().get::<crate::app::files::Desk>().hovered, Some(Cell::new(0, 2)));
    press(&mut window, "Closed list");
    window.get_by_label("1 | 0,1 | 0 | 2 | 2");
    assert!(window.query_by_label_contains("| 1,1 |").is_none());
    press(&mut window, "All seen");
    assert_eq!(window.get_all_by_label_contains("open | ").count(), 3);
}

#[test]
fn the_quiz_explains_a_wrong_guess_and_takes_either_of_two_tied_cells() {
    for tied in [(1, 0), (0, 1)] {
        let mut window = window("S..\n...\n..G");
        for button in ["Explain", "Step", "Quiz: which cell is next?"] {
            press(&mut window, button);
        }
        let [wrong, right] = [(0, 0), tied].map(|cell| window.state().position(cell));
        click_at(&mut window, wrong);
        window.get_by_label("No: 0,0 is already closed.");
        click_at(&mut window, right);
        window.get_by_label("1 of 2 right");
        assert_eq!(window.state().run().steps(), 2);
    }
}

#[test]
fn a_race_shares_its_map_and_tabulates_the_excess() {
    let mut window = window("S......\n.####.#\n.#...#.\n.#.#.#.\n...#..G");
    for button in ["Race", "Add a rival", "Finish"] {
        press(&mut window, button);
    }
    assert_eq!(window.state().get::<Document>().setup().panes[1].algorithm, Algorithm::Greedy);
    assert_eq!(window.get_all_by_label("0%").count(), 2);
    let lens = window.state().get::<Lens>();
    let in_second = lens.to_screen(lens.panes[1], egui::vec2(0.5, 2.5));
    click_at(&mut window, in_second);
    assert_eq!(window.state().run().verdict(window.state().grid()).unwrap().headline, "No path");
    press(&mut window, "×");
    assert_eq!(window.state().get::<Lens>().panes.len(), 1);
}

#[test]
fn a_typo_is_explained_and_its_keys_never_reach_the_map() {
    let mut window = window(ROOM);
    let before = window.state().rows();
    press(&mut window, "Priority f");
    window.get_by_role(egui::accesskit::Role::TextInput).click();
    settle(&mut window);
    for (key, text) in [(egui::Key::Space, " "), (egui::Key::Period, "*1.5"), (egui::Key::W, "+w")]
    {
        window.key_press(key);
        window.event(egui::Event::Text(text.into()));
        settle(&mut window);
    }
    window.get_by_label_contains("Still in force: g+h *1.5");
    let lab = window.state();
    assert_eq!((lab.run().steps(), lab.get::<Options>().drives, lab.rows()), (0, false, before));
}

#[test]
fn the_click_that_closes_a_menu_draws_nothing() {
    let mut window = window(ROOM);
    press(&mut window, "File");
    let at = window.state().position((8, 2));
    click_at(&mut window, at);
    assert!(window.state().grid().is_free(Cell::new(8, 2)));
    click_at(&mut window, at);
    assert!(!window.state().grid().is_free(Cell::new(8, 2)));
}

#[test]
fn a_tuned_setting_is_applied_by_one_click_and_its_worst_query_by_the_next() {
    let mut window = window(ROOM);
    for button in ["Tune", "Tune to this map"] {
        press(&mut window, button);
    }
    window.state_mut().until(|lab| lab.get::<Findings>().tuning.is_some());
    settle(&mut window);
    press(&mut window, "All settings");
    let trials = &window.state().get::<Findings>().tuning.as_ref().unwrap().0.trials;
    let trial = trials.iter().find(|trial| trial.settings != Settings::default()).unwrap().clone();
    let name = crate::study::recipe::label(&trial.settings, &[]);
    press(&mut window, &name);
    press(&mut window, &name);
    let setup = window.state().get::<Document>().setup();
    assert_eq!((&setup.panes[0], (setup.start, setup.goal)), (&trial.settings, trial.worst_query));
}

#[test]
fn next_leads_through_every_page_of_every_lesson_whatever_settings_are_tried() {
    let mut window = window(ROOM);
    window.state_mut().file(FileAction::Open(Source::Lesson(0, 0)));
    settle(&mut window);
    assert_eq!(LESSONS.len(), 14);
    for page in LESSONS.iter().flat_map(|lesson| &lesson.pages) {
        window.get_by_label(&page.text.en);
        window.state_mut().search_with(Settings::default().with_keep_first(true));
        press(&mut window, "Next");
    }
}

#[test]
fn every_tab_fits_a_window_of_any_size() {
    let mut window = window(ROOM);
    for size in [[1280.0, 720.0], [640.0, 360.0], [60.0, 40.0], [1.0, 1.0]] {
        window.set_size(size.into());
        for tab in [Tab::Search, Tab::Map, Tab::Explain, Tab::Race, Tab::Drive, Tab::Tune] {
            window.state_mut().set(|options| options.tab = tab);
            settle(&mut window);
            let lens = window.state().get::<Lens>();
            assert!(lens.scale > 0.0 && lens.center.is_finite() && lens.panes[0].is_finite());
        }
    }
}

#[test]
fn a_menu_first_opened_in_a_tiny_window_is_readable_in_a_large_one() {
    let mut window = window(ROOM);
    window.set_size([120.0, 400.0].into());
    press(&mut window, "Edit");
    window.set_size([1280.0, 720.0].into());
    settle(&mut window);
    assert!(window.get_by_label_contains("as a text grid").rect().height() < 30.0);
}
