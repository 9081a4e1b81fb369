use serde_json::{Value, json};

use super::*;

fn layer(name: &str, values: [u32; 3]) -> Value {
    json!({"__identifier": name, "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "intGridCsv": values})
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "layerInstances": layers})
}

fn project(layers: &[Value]) -> String {
    json!({"levels": [level("Hall", layers)]}).to_string()
}

#[test]
fn the_walls_are_in_the_only_layer_or_the_one_named_for_them() {
    let options = ReadOptions::default;
    assert_eq!(sketch(&project(&[layer("Rock", [0, 1, 2])]), &options()), ".##");
    let named = project(&[layer("Grass", [1, 1, 0]), layer("Collisions", [0, 0, 1])]);
    assert_eq!(sketch(&named, &options()), "..#");
    assert_eq!(sketch(&named, &options().with_layer("grass")), "##.");
    let unnamed = project(&[layer("Grass", [1, 0, 0]), layer("Rock", [0, 0, 1])]);
    assert_says(parse(&unnamed, &options()), "the layers are Rock, Grass");
    assert_eq!(sketch(&unnamed, &options().with_layers(["Grass", "Rock"])), "#.#");
}

#[test]
fn one_of_several_values_can_be_the_wall() {
    let text = project(&[layer("Collisions", [0, 1, 2])]);
    assert!(notes(&text, &ReadOptions::default()).contains("wall: `1`, `2`"));
    assert_eq!(sketch(&text, &ReadOptions::default().with_wall(2)), "..#");
}

#[test]
fn a_level_is_chosen_by_name_also_from_a_file_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let outside =
        json!({"identifier": "Cave", "layerInstances": null, "externalRelPath": "c.ldtkl"});
    let levels = [level("Hall", &[layer("Walls", [1, 0, 0])]), outside];
    let path = folder.path().join("game.ldtk");
    fs::write(&path, json!({"worlds": [{"levels": levels}]}).to_string()).unwrap();
    let with = |options| read(&path, &options).map(|(scene, _)| scene.grid);
    let named = |name| with(ReadOptions::default().with_level(name));
    assert_eq!(with(ReadOptions::default()).unwrap(), drawn(&["#.."]));
    assert_says(named("Cave"), "the level c.ldtkl: cannot be read");
    let cave = level("Cave", &[layer("Walls", [0, 1, 0])]);
    fs::write(folder.path().join("c.ldtkl"), cave.to_string()).unwrap();
    assert_eq!(named("cave").unwrap(), drawn(&[".#."]));
    assert_says(named("Roof"), "give --level one of Hall, Cave");
}

#[test]
fn a_faulty_level_is_refused_with_the_cause() {
    let whole = project(&[layer("Walls", [0, 1, 0])]);
    assert_refused(&[
        (&project(&[]), "`Hall` has no IntGrid layer"),
        (&whole.replace("[0,1,0]", "[0,1]"), "do not fit its size"),
        (&whole.replace("[0,1,0]", "[0,1,0,1]"), "do not fit its size"),
        (&whole.replace(":3", ":100000"), "100000×1"),
        (&whole[..whole.len() - 2], "the JSON cannot be read"),
    ]);
}
