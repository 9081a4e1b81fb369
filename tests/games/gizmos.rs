//! The lines that the gizmos draw.

use crate::prelude::*;

#[test]
fn the_grid_its_walls_and_the_path_ahead_are_drawn_where_they_lie() {
    let mut game = Game::new(drawn("... .#."));
    game.0.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()));
    game.0.add_plugins((bevy::gizmos::GizmoPlugin, NavGizmosPlugin));
    game.0
        .init_asset::<bevy::mesh::Mesh>()
        .init_asset::<bevy::mesh::skinning::SkinnedMeshInverseBindposes>();
    game.spawn(CORNER, to(2, 0));
    game.run(1, FRAME);
    let assets = game.0.world().resource::<Assets<GizmoAsset>>();
    let buffers = || assets.iter().map(|(_, asset)| asset.buffer());
    let lines: Vec<Vec3> = buffers().flat_map(|buffer| buffer.list_positions.clone()).collect();
    let strips: Vec<Vec3> = buffers().flat_map(|buffer| buffer.strip_positions.clone()).collect();
    // Four lines run down, three across, and two cross the wall out.
    assert_eq!(lines.len(), 2 * 9);
    assert!(lines.contains(&Vec3::new(8.0, 268.0, 0.0)));
    assert_eq!(strips[..3], [0, 1, 2].map(|x| game.level().position_of(Cell::new(x, 0))));
}
