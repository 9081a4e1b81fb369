//! The fixtures were written by the Tiled editor.

use super::*;

fn level(name: &str, options: &ReadOptions) -> Result<Grid, FormatError> {
    read(fixture("tiled").join(name), options).map(|(scene, _)| scene.grid)
}

fn inline(attributes: &str, body: &str) -> Result<Grid, FormatError> {
    let text = format!("<map {attributes}>{body}</map>");
    load_stream(text.as_bytes(), &ReadOptions::default()).map(|loaded| loaded.scene.grid)
}

fn layer(name: &str, tiles: &str) -> String {
    format!(
        r#"<layer name="{name}" width="2" height="1"><data encoding="csv">{tiles}</data></layer>"#
    )
}

const SMALL: &str = r#"width="2" height="1""#;

#[test]
fn every_way_of_storing_a_level_gives_the_same_map() {
    for name in ["csv", "base64", "gzip", "zlib", "zstd", "xml", "embedded", "infinite"] {
        let grid = level(&format!("{name}.tmx"), &ReadOptions::default()).unwrap();
        assert_eq!(grid, drawn(&["#.55", "#..5", ".##."]), "{name}");
    }
}

#[test]
fn a_layer_is_chosen_by_its_name_or_its_path() {
    let with = |name| level("csv.tmx", &ReadOptions::default().with_layer(name));
    for name in ["bridge", "Over/Bridge"] {
        assert_eq!(with(name).unwrap(), drawn(&["..55", "..#5", ".5.."]));
    }
    assert_says(with("roof"), "give --layer one of Ground, Over/Bridge, Over/Walls");
}

#[test]
fn the_layers_are_listed_unless_exactly_one_is_named_for_walls() {
    for names in [["a", "b"], ["walls", "Collision"]] {
        let asked = inline(SMALL, &names.map(|name| layer(name, "0,1")).concat());
        assert!(matches!(asked, Err(FormatError::WhichLayer { layers }) if layers == names));
    }
}

#[test]
fn a_faulty_map_is_refused_with_the_cause() {
    let walls = layer("walls", "0,1");
    let costly = r#"<tileset firstgid="1"><tile id="0"><properties><property name="cost" value="2.5"/></properties></tile></tileset>"#;
    assert_says(inline(r#"orientation="isometric""#, ""), "isometric");
    assert_says(inline(SMALL, r#"<objectgroup name="walls"/>"#), "no tile layer");
    assert_says(inline(SMALL, &layer("walls", "1")), "layer `walls` are damaged");
    assert_says(inline(SMALL, &layer("walls", "1,1,1")), "layer `walls` are damaged");
    assert_says(inline(SMALL, "<group></layer>"), "not valid XML");
    assert_says(
        inline(SMALL, r#"<tileset firstgid="1" source="gone.tsx"/>"#),
        "gone.tsx: cannot be read",
    );
    assert_says(
        inline(SMALL, &format!("{costly}{walls}{}", layer("mud", "1,0"))),
        "`2.5` in layer `mud`",
    );
    assert_eq!(inline(SMALL, &format!("{costly}{walls}")).unwrap(), drawn(&[".#"]));
}

#[test]
fn claims_of_size_are_refused_before_decoding() {
    assert_says(inline(r#"width="100000" height="100000""#, ""), "100000×100000");
    assert_says(inline(SMALL, &"<group>".repeat(99)), "too many layers or groups");
    let largest = r#"width="4096" height="4096""#;
    let layers = format!(r#"<layer name="walls" {largest}><data/></layer>"#).repeat(17);
    assert_says(inline(largest, &layers), "too many layers");
    let chunks =
        [i32::MIN, i32::MAX].map(|x| format!(r#"<chunk x="{x}" y="0" {SMALL}>1,0</chunk>"#));
    let layer =
        format!(r#"<layer name="walls"><data encoding="csv">{}</data></layer>"#, chunks.concat());
    assert_says(inline(r#"infinite="1""#, &layer), "4294967296×1 cells is outside");
}
