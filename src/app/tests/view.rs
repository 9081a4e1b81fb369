use bevy::camera::visibility::RenderLayers;

use super::*;
use crate::app::character::CrowdMember;
use crate::app::view::{EndMarker, Overlay, Tile, ViewOptions};
use crate::grid::Moves;
use crate::picture::{Palette, Rgb};
use crate::search::Heuristic;

/// The colour of the first pane's tile sprite that lies on `cell`.
fn tile_colour(lab: &Lab, cell: Cell) -> Rgb {
    let world = lab.0.world();
    let mut tiles = world.try_query_filtered::<(&Sprite, &Transform), With<Tile>>().unwrap();
    let middle = Vec2::new(cell.x as f32 + 0.5, -cell.y as f32 - 0.5);
    let on_cell =
        tiles.iter(world).filter(|(_, at)| at.translation.truncate().distance(middle) < 0.1);
    let (sprite, _) =
        on_cell.max_by(|a, b| a.1.translation.z.total_cmp(&b.1.translation.z)).unwrap();
    Rgb(sprite.color.to_srgba().to_u8_array_no_alpha())
}

#[test]
fn a_click_colours_its_tile_in_the_same_frame() {
    let mut lab = Lab::new(ROOM);
    assert_eq!(tile_colour(&lab, Cell::new(2, 2)), Palette::LIGHT.floor);
    lab.press((2, 2), false, false);
    assert_eq!(tile_colour(&lab, Cell::new(2, 2)), Palette::LIGHT.wall);
}

#[test]
fn the_overlays_tint_exactly_the_cells_that_they_name() {
    let tinted = |map: &str, settings: Settings, overlay: Overlay| {
        let mut lab = Lab::new(map);
        lab.search_with(settings);
        lab.set::<ViewOptions>(|options| options.overlays = [overlay].into());
        lab.until(|lab| !lab.all::<crate::app::view::PaneStyle, ()>()[0].overlays.is_empty());
        let plain = [Palette::LIGHT.floor, Palette::LIGHT.wall, Palette::LIGHT.open[0]];
        let symbol = |cell| if plain.contains(&tile_colour(&lab, cell)) { '.' } else { 'x' };
        lab.grid().cells().map(symbol).collect::<String>()
    };
    assert_eq!(tinted("S..\n.G.", Settings::default(), Overlay::ShortestPaths), "xx.xx.");
    assert_eq!(tinted("S#.\n.#G", Settings::default(), Overlay::ShortestPaths), "......");
    let manhattan =
        Settings::default().with_moves(Moves::Eight).with_heuristic(Heuristic::Manhattan);
    assert_eq!(tinted("S..\n.G.", manhattan, Overlay::Overestimates), "x.x...");
}

#[test]
fn every_edit_in_fog_changes_its_tile_whether_the_cell_was_ever_seen_or_not() {
    let mut lab = Lab::new("S...................G\n.#..................#");
    lab.send(CharacterRequest::SetFog(true));
    lab.click((10, 0));
    lab.until(|lab| lab.walker().cell() == Cell::new(10, 0));
    let seen_earlier = [(2, 1), (3, 1), (1, 1)];
    let never_seen = [(18, 1), (19, 1), (20, 1)];
    for cells in [seen_earlier, never_seen] {
        for ((x, y), tool) in cells.into_iter().zip([Tool::Wall, Tool::Terrain, Tool::Erase]) {
            let Rgb(before) = tile_colour(&lab, Cell::new(x, y));
            lab.use_tool(tool, Shape::Brush);
            lab.click((x, y));
            let Rgb(after) = tile_colour(&lab, Cell::new(x, y));
            let change = before.into_iter().zip(after).map(|(old, new)| old.abs_diff(new)).max();
            assert!(change > Some(30), "{tool:?} at {x},{y}: {before:?} to {after:?}");
        }
    }
}

#[test]
fn the_ends_the_character_and_the_crowd_are_sprites_at_their_cells() {
    let mut lab = Lab::new(ROOM);
    lab.drag((9, 4), (7, 1));
    lab.send(CharacterRequest::ReleaseCrowd(1));
    let at_cell = |transform: &&Transform| {
        let rounded = (transform.translation * 100.0).round() / 100.0;
        (rounded.x, -rounded.y)
    };
    let ends: Vec<_> =
        lab.all::<Transform, (With<EndMarker>, With<Sprite>)>().iter().map(at_cell).collect();
    assert_eq!(ends, [(0.5, 0.5), (7.5, 1.5)]);
    assert_eq!(at_cell(&lab.all::<Transform, (With<Character>, With<Sprite>)>()[0]), (0.5, 0.5));
    assert_eq!(lab.all::<Sprite, With<CrowdMember>>().len(), 1);
}

#[test]
fn each_pane_has_a_camera_of_its_own_that_goes_with_it() {
    let mut lab = Lab::new(ROOM);
    lab.send(Edit::AddPane(Settings::default()));
    let pane = |left| egui::Rect::from_min_size(egui::pos2(left, 50.0), egui::vec2(400.0, 300.0));
    lab.send(CameraRequest::SetLayout {
        panes: vec![pane(0.0), pane(400.0)],
        pixels_per_point: 1.5,
    });
    let viewport = |camera: &&Camera| {
        camera.viewport.clone().map(|it| (it.physical_position, it.physical_size))
    };
    let viewports: Vec<_> = lab.all::<Camera, ()>().iter().filter_map(viewport).collect();
    assert_eq!(viewports, [0, 600].map(|left| (UVec2::new(left, 75), UVec2::new(600, 450))));
    let in_second = |lab: &Lab| {
        lab.all::<RenderLayers, ()>()
            .into_iter()
            .filter(|it| **it == RenderLayers::layer(1))
            .count()
    };
    assert!(in_second(&lab) > lab.grid().area());
    lab.send(Edit::RemovePane(0));
    assert_eq!(in_second(&lab), 0);
}
