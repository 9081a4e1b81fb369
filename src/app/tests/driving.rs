use proptest::prelude::*;

use super::*;
use crate::app::character::{CharacterOptions, CrowdMember, Trip};
use crate::grid::Moves;
use crate::grid::testing::seeded;
use crate::plugin::NavGrid;
use crate::search::Algorithm;

fn driving(map: &str) -> Lab {
    let mut lab = Lab::new(map);
    lab.send(CharacterRequest::SetDriving(true));
    lab
}

fn place(lab: &Lab) -> Vec2 {
    lab.all::<Transform, With<Character>>()[0].translation.truncate()
}

/// What the last trip cost, and the least that it could have.
fn trip_costs(lab: &mut Lab) -> (f64, f64) {
    lab.until(|lab| lab.get::<Trip>().costs().is_some());
    let (walked, best) = lab.get::<Trip>().costs().unwrap();
    ((walked * 1e3).round() / 1e3, (best.as_f64() * 1e3).round() / 1e3)
}

#[track_caller]
fn arrives(lab: &mut Lab, (x, y): (i32, i32)) {
    lab.until(|lab| place(lab) == lab.get::<NavGrid>().center_of(Cell::new(x, y)));
}

#[test]
fn a_click_sends_it_and_arrival_compares_the_walk_with_the_best() {
    let mut lab = driving(ROOM);
    lab.click((7, 0));
    arrives(&mut lab, (7, 0));
    assert_eq!(trip_costs(&mut lab), (13.0, 13.0));
}

#[test]
fn a_trip_costs_nothing_of_the_walk_before_the_user_took_over() {
    for by_key in [false, true] {
        let mut lab = Lab::new("S........G\n..........");
        lab.play(PlaybackRequest::Finish);
        lab.until(|lab| place(lab).x > 4.7);
        if by_key {
            lab.send(CharacterRequest::TapKey(IVec2::Y));
            arrives(&mut lab, (4, 1));
        } else {
            lab.send(CharacterRequest::SetDriving(true));
        }
        lab.click((7, 1));
        assert_eq!(trip_costs(&mut lab), (4.0, 4.0));
    }
}

#[test]
fn a_new_click_redirects_it_without_a_jump() {
    let mut lab = driving(ROOM);
    lab.click((9, 4));
    lab.until(|lab| place(lab).distance(Vec2::new(0.5, -0.5)) > 2.3);
    lab.press((0, 4), false, false);
    let mut last = place(&lab);
    lab.send(Pointer::Release);
    lab.until(|lab| {
        assert!(std::mem::replace(&mut last, place(lab)).distance(place(lab)) < 0.15);
        lab.walker().cell() == Cell::new(0, 4)
    });
}

#[test]
fn waypoints_are_visited_in_order() {
    let mut lab = driving(ROOM);
    for waypoint in [(4, 0), (0, 4), (9, 0)] {
        lab.press(waypoint, false, true);
        lab.send(Pointer::Release);
    }
    for waypoint in [(4, 0), (0, 4), (9, 0)] {
        arrives(&mut lab, waypoint);
    }
    assert!(lab.get::<CharacterState>().stops().eq([Cell::new(9, 0)]));
}

#[test]
fn walled_off_it_goes_as_near_as_it_can_says_why_and_goes_on_when_a_gap_opens() {
    let mut lab = driving("S..#...\n...#..G");
    lab.click((6, 1));
    arrives(&mut lab, (2, 1));
    let verdict = lab.run().verdict(lab.grid()).unwrap();
    assert_eq!(verdict.headline, "No path: the nearest reachable cell is 2,1");
    lab.drag((2, 1), (2, 0));
    assert_eq!(lab.rows(), "..##... ...#...");
    lab.press((3, 1), true, false);
    arrives(&mut lab, (6, 1));
}

#[test]
fn keys_steer_it_under_the_move_rule_and_the_path_keeps_up() {
    let mut lab = Lab::new("S#.\n...\n..G");
    lab.search_with(Settings::default().with_moves(Moves::Eight));
    for (dx, dy) in [(1, 0), (0, -1), (0, 1)] {
        lab.send(CharacterRequest::TapKey(IVec2::new(dx, dy)));
        lab.frames(20);
    }
    assert_eq!(lab.run().path().unwrap().cells()[0], Cell::new(0, 1));
    for _ in 0..40 {
        lab.send(CharacterRequest::HoldKeys(IVec2::ONE));
    }
    arrives(&mut lab, (2, 2));
    assert_eq!(trip_costs(&mut lab), (3.414, 3.414));
}

#[test]
fn in_fog_it_walks_into_a_dead_end_and_dstar_lite_repairs_its_search() {
    let mut lab =
        Lab::new("..............\n.###########..\nS..........#.G\n.###########..\n..............");
    lab.search_with(Settings::default().with_algorithm(Algorithm::DStarLite));
    lab.send(CharacterRequest::SetFog(true));
    assert!(lab.get::<NavGrid>().grid().is_free(Cell::new(11, 2)));
    lab.send(CharacterRequest::WalkOrPause);
    lab.until(|lab| lab.run().reused.is_some());
    arrives(&mut lab, (13, 2));
    let (walked, best) = trip_costs(&mut lab);
    assert!(walked > best + 10.0);
}

#[test]
fn a_crowd_drains_into_the_goal() {
    for (avoids, count) in [(false, 200), (true, 40)] {
        let mut lab = Lab::new(ROOM);
        lab.set::<CharacterOptions>(|options| options.crowd_avoids = avoids);
        lab.send(CharacterRequest::ReleaseCrowd(count));
        assert_eq!(lab.all::<CrowdMember, ()>().len(), count);
        assert_eq!(lab.all::<crate::plugin::Avoidance, ()>().len(), if avoids { count } else { 0 });
        lab.until(|lab| lab.all::<CrowdMember, ()>().is_empty());
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn it_is_never_in_a_wall_whatever_is_drawn_and_however_long_a_frame(
        (fog, smooth, size) in (any::<bool>(), any::<bool>(), 1..3_u8),
        events in prop::collection::vec((0..6, (0..10, 0..5), 1..1000_u64), 60),
    ) {
        let mut lab = driving(ROOM);
        lab.search_with(Settings::default().with_moves(Moves::Eight).with_smooth(smooth).with_agent_size(size));
        lab.set::<CharacterOptions>(|options| options.speed = 30.0);
        lab.send(CharacterRequest::SetFog(fog));
        for (kind, at, milliseconds) in events {
            lab.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(milliseconds)));
            lab.0.world_mut().resource_mut::<ToolOptions>().tool = if kind < 2 { Tool::Wall } else { Tool::Drive };
            match kind {
                2 => lab.press(at, true, false),
                3 => lab.send(CharacterRequest::TapKey(IVec2::new(at.0 % 3 - 1, at.1 % 3 - 1))),
                _ if at == (0, 0) => {}
                _ => lab.click(at),
            }
            for _ in 0..3 {
                prop_assert!(!lab.grid().under_walker(lab.walker().cell(), size).is_wall());
                lab.frames(1);
            }
        }
    }
}

#[test]
fn a_waypoint_after_a_click_on_a_wall_is_walked_to() {
    let mut lab = driving(ROOM);
    lab.click((5, 0));
    arrives(&mut lab, (4, 0));
    lab.frames(2);
    lab.press((0, 4), false, true);
    lab.send(Pointer::Release);
    arrives(&mut lab, (0, 4));
}

#[test]
fn a_key_takes_over_from_a_straight_any_angle_path_and_aims_at_the_goal_again() {
    let mut lab = driving("S...................\n...................G");
    lab.search_with(Settings::default().with_moves(Moves::Eight).with_algorithm(Algorithm::Theta));
    lab.click((18, 0));
    lab.until(|lab| lab.walker().cell().x == 2);
    lab.send(CharacterRequest::TapKey(IVec2::new(0, 1)));
    lab.frames(60);
    assert!(lab.walker().cell().x < 5 && lab.walker().cell().y == 1);
    assert_eq!(lab.run().path().unwrap().cells().last(), Some(&Cell::new(19, 1)));
}

#[test]
fn it_steps_aside_from_a_wall_that_undo_brings_back() {
    let mut lab = driving(ROOM);
    lab.press((5, 0), true, false);
    lab.click((5, 0));
    arrives(&mut lab, (5, 0));
    lab.send(Edit::Undo);
    assert_eq!(lab.walker().cell(), Cell::new(4, 0));
}

#[test]
fn the_tool_follows_driving_also_from_one_lesson_page_to_the_next() {
    let mut lab = Lab::new(ROOM);
    let fog_lesson = || FileRequest::Open(Source::lesson(15, 0));
    for (request, tool) in [
        (fog_lesson(), Tool::Drive),
        (fog_lesson(), Tool::Drive),
        (FileRequest::Open(Source::Blank), Tool::Wall),
    ] {
        lab.send(request);
        assert_eq!(lab.get::<ToolOptions>().tool, tool);
        assert_eq!(lab.get::<CharacterState>().has_fog(), tool == Tool::Drive);
    }
}

#[test]
fn it_walks_on_when_the_map_is_cleared() {
    let mut lab = driving(ROOM);
    lab.click((9, 0));
    lab.until(|lab| lab.walker().cell() != Cell::new(0, 0));
    lab.send(Edit::Clear);
    arrives(&mut lab, (9, 0));
}
