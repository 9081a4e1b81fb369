//! What an inspector or an editor sees.

use bevy::reflect::GetPath;

use crate::prelude::*;

#[test]
fn every_component_and_resource_can_be_read_by_its_name() {
    let mut game = Game::new(drawn("..#."));
    game.0.insert_resource(FlowGoal::new(CORNER, Moves::Four));
    let layer = NavLayer::new(game.level().clone());
    let layer = game.0.world_mut().spawn(layer).id();
    game.spawn(CORNER, (OnLayer(layer), to(3, 0), FlowWalker::default()));
    game.spawn(CORNER, (Walker::new(0.0), Avoidance::new(0.3), to(1, 0)));
    game.run(2, FRAME);
    let world = game.0.world();
    let registry = world.resource::<AppTypeRegistry>().read();
    let names = "NavGrid NavBudget FlowGoal NavLayer OnLayer PathRequest PathFailure NavPath \
                 Walker FlowWalker Avoidance";
    for name in names.split_whitespace() {
        let component = registry.get_with_short_type_path(name).unwrap().data::<ReflectComponent>();
        let is_found = world.iter_entities().any(|one| component.unwrap().reflect(one).is_some());
        assert!(is_found, "{name}");
    }
}

#[test]
fn a_speed_that_is_set_by_reflection_is_walked_at() {
    let mut game = Game::new(drawn("....."));
    let hero = game.spawn(CORNER, (Walker::new(0.0), to(4, 0)));
    *game.entity(hero).get_mut::<Walker>().unwrap().path_mut::<f32>("speed").unwrap() = 10.0;
    assert_eq!(game.run(5, 0.1), [hero]);
}
