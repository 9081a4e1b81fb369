use proptest::prelude::*;

use super::*;
use crate::app::options::{Shape, Tool};
use crate::generate::Style;
use crate::grid::testing::seeded;
use crate::grid::{Moves, Terrain};
use crate::plugin::NavGrid;

const FIELD: &str = "S.....\n......\n......\n.....G";

#[test]
fn a_fast_drag_leaves_no_gap_and_is_one_step_to_undo() {
    let mut lab = Lab::new(FIELD);
    lab.drag((0, 3), (5, 0));
    let regions = lab.grid().regions(Moves::EightSqueeze);
    assert!(!regions.connected(Cell::new(0, 0), Cell::new(5, 3)));
    lab.act(Action::Edit(Edit::Undo));
    assert_eq!(lab.rows(), "...... ...... ...... ......");
    assert!(!lab.get::<Document>().is_unsaved());
}

#[test]
fn a_released_stroke_draws_no_further() {
    let mut lab = Lab::new(FIELD);
    lab.click((2, 1));
    lab.act(Action::Pointer(Pointer::Drag(lab.position((4, 1)))));
    assert_eq!(lab.rows(), "...... ..#... ...... ......");
}

#[test]
fn shapes_paint_their_cells_but_build_no_wall_on_an_end() {
    let mut lab = Lab::new(FIELD);
    lab.set(|options| options.shape = Shape::Rectangle);
    lab.drag((1, 1), (0, 0));
    assert_eq!(lab.rows(), ".#.... ##.... ...... ......");
    lab.set(|options| (options.shape, options.brush) = (Shape::Line, 2));
    lab.drag((3, 0), (3, 3));
    assert_eq!(lab.rows(), ".#.##. ##.##. ...##. ...##.");
    lab.set(|options| (options.tool, options.shape) = (Tool::Terrain, Shape::Fill));
    lab.click((2, 0));
    assert_eq!(lab.rows(), ".#5##. ##5##. 555##. 555##.");
    lab.press((3, 0), true, false);
    assert_eq!(lab.rows(), ".#5... ##5... 555... 555...");
}

#[test]
fn a_fill_of_walls_goes_round_the_ends() {
    let mut lab = Lab::new(".....\n.S.G.\n.....");
    lab.set(|options| options.shape = Shape::Fill);
    lab.click((2, 1));
    assert_eq!(lab.rows(), "##### #.#.# #####");
}

#[test]
fn the_ends_are_dragged_and_the_start_stays_off_walls() {
    let mut lab = Lab::new(ROOM);
    lab.drag((0, 0), (5, 0));
    lab.drag((9, 4), (5, 1));
    lab.set(|options| options.tool = Tool::Start);
    lab.click((2, 2));
    let setup = lab.get::<Document>().setup();
    assert_eq!((setup.start, setup.goal), (Cell::new(2, 2), Cell::new(5, 1)));
    assert_eq!(
        lab.run().verdict(lab.grid()).unwrap().to_string(),
        "No path (the goal is on a wall)"
    );
}

#[test]
fn resizing_keeps_the_drawing_and_brings_the_ends_along() {
    let mut lab = Lab::new("S#3\n#.G");
    lab.set(|options| options.recipe.size = (4, 1));
    lab.act(Action::Edit(Edit::Resize));
    assert_eq!(
        (lab.rows().as_str(), lab.get::<Document>().setup().goal),
        (".#3.", Cell::new(2, 0))
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn undo_and_redo_pass_through_every_state(
        edits in prop::collection::vec((0..8_usize, (0..12, 0..9), (0..12, 0..9)), 1..14),
    ) {
        let mut lab = Lab::new(ROOM);
        let setup = |lab: &Lab| lab.get::<Document>().setup().clone();
        let mut states = vec![setup(&lab)];
        for (kind, from, to) in edits {
            lab.set(|options| {
                options.shape = [Shape::Brush, Shape::Line, Shape::Rectangle, Shape::Fill][kind % 4];
                options.tool = [Tool::Wall, Tool::Terrain, Tool::Erase, Tool::Goal][from.0 as usize % 4];
                options.recipe.size = (to.0 as u32 + 3, to.1 as u32 + 3);
            });
            match kind {
                4 => lab.act(Action::Edit(Edit::Resize)),
                5 => lab.act(Action::Edit(Edit::Generate(Style::Scatter))),
                6 => lab.act(Action::Edit(Edit::Clear)),
                _ => lab.drag(from, to),
            }
            states.push(setup(&lab));
        }
        states.dedup();
        for state in states.iter().rev().skip(1) {
            lab.act(Action::Edit(Edit::Undo));
            prop_assert_eq!(&setup(&lab), state);
            prop_assert_eq!(lab.get::<NavGrid>().grid(), &state.grid);
        }
        prop_assert!(!lab.get::<Document>().history().can_undo());
        for state in &states[1..] {
            lab.act(Action::Edit(Edit::Redo));
            prop_assert_eq!(&setup(&lab), state);
        }
    }
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let mut lab = Lab::new(ROOM);
    let at = lab.position((8, 1));
    lab.act(Action::Zoom(1.7, at - lab.get::<Lens>().panes[0].center()));
    assert!(lab.position((8, 1)).distance(at) < 0.01);
    assert!(lab.position((9, 1)).distance(at) > 130.0);
    lab.click((8, 1));
    assert_eq!(lab.grid().get(Cell::new(8, 1)), Terrain::WALL);
}
