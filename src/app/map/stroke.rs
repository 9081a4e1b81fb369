//! What a press, a drag and a release on the map do.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Rect, Vec2};

use crate::app::action::Workbench;
use crate::app::drive::Order;
use crate::app::lens::corner;
use crate::app::options::{Shape, Tool};
use crate::app::runs::Transport;
use crate::grid::{Cell, Terrain, connected_line};

/// In points: how near an end a press takes hold of it, and how far a click may slip.
const REACH: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Press { pane: usize, at: Pos2, is_secondary: bool, shift: bool },
    Drag(Pos2),
    Release,
}

/// What the pointer has hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Paint(Terrain, Shape),
    Start,
    Goal,
    /// A click for the character, unless it becomes a drag.
    Go {
        queues: bool,
    },
    Pan,
}

#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub grip: Grip,
    pub first: Cell,
    pub last: Cell,
    pane: Rect,
    at: Pos2,
}

/// The press that has not been released yet.
#[derive(Resource, Default)]
pub struct Stroke(pub Option<Hold>);

impl Workbench<'_, '_> {
    pub(in crate::app) fn point(&mut self, pointer: Pointer) {
        match pointer {
            Pointer::Press { pane, at, is_secondary, shift } => {
                self.press(pane, at, is_secondary, shift);
            }
            Pointer::Drag(to) => self.drag(to),
            Pointer::Release => self.release(),
        }
    }

    fn press(&mut self, number: usize, at: Pos2, is_secondary: bool, shift: bool) {
        self.end_stroke();
        let Some(&pane) = self.lens.panes.get(number) else { return };
        let (cell, setup, shape) =
            (self.lens.cell_at(pane, at), self.document.setup(), self.options.shape);
        let holds = |end: Cell| {
            let middle = self.lens.to_screen(pane, corner(end) + Vec2::splat(0.5));
            end == cell || middle.distance(at) < REACH
        };
        let grip = match self.options.tool {
            _ if is_secondary => Grip::Paint(Terrain::FLOOR, shape),
            Tool::Pan => Grip::Pan,
            Tool::Go => Grip::Go { queues: shift },
            Tool::Inspect if self.options.quiz => return self.guess(number, cell),
            Tool::Inspect => return self.transport(Transport::Until(number, cell)),
            Tool::Start => Grip::Start,
            Tool::Goal => Grip::Goal,
            _ if holds(setup.goal) => Grip::Goal,
            _ if holds(setup.start) => Grip::Start,
            Tool::Wall => Grip::Paint(Terrain::WALL, shape),
            Tool::Terrain => Grip::Paint(Terrain::with_cost(self.options.cost), shape),
            Tool::Erase => Grip::Paint(Terrain::FLOOR, shape),
        };
        self.stroke.0 = Some(Hold { grip, first: cell, last: cell, pane, at });
        match grip {
            Grip::Paint(terrain, Shape::Fill) => self.fill(cell, terrain),
            // Taking hold of an end on a map of tiny cells must not move it.
            Grip::Start | Grip::Goal if !matches!(self.options.tool, Tool::Start | Tool::Goal) => {}
            _ => self.drag(at),
        }
    }

    fn drag(&mut self, to: Pos2) {
        let Some(mut hold) = self.stroke.0 else { return };
        let cell = self.lens.cell_at(hold.pane, hold.pane.clamp(to));
        let (start, goal) = (self.document.setup().start, self.document.setup().goal);
        match hold.grip {
            Grip::Go { .. } if hold.at.distance(to) < REACH => return,
            Grip::Go { .. } => {
                hold.grip = Grip::Paint(Terrain::WALL, Shape::Brush);
                self.line(hold.first, cell, Terrain::WALL);
            }
            Grip::Paint(terrain, Shape::Brush) => self.line(hold.last, cell, terrain),
            Grip::Start if self.document.grid().is_free(cell) => {
                self.document.move_ends(cell, goal);
            }
            Grip::Goal if self.document.grid().contains(cell) => {
                self.document.move_ends(start, cell);
            }
            Grip::Pan => self.pan(to - hold.at),
            _ => {}
        }
        self.stroke.0 = Some(Hold { last: cell, at: to, ..hold });
    }

    fn release(&mut self) {
        match self.stroke.0 {
            Some(Hold { grip: Grip::Paint(terrain, Shape::Line), first, last, .. }) => {
                self.line(first, last, terrain);
            }
            Some(Hold { grip: Grip::Paint(terrain, Shape::Rectangle), first, last, .. }) => {
                self.rectangle(first, last, terrain);
            }
            Some(Hold { grip: Grip::Go { queues }, first, .. })
                if self.document.grid().contains(first) =>
            {
                self.order(if queues { Order::Queue(first) } else { Order::Go(first) });
            }
            _ => {}
        }
        self.end_stroke();
    }

    pub(in crate::app) fn end_stroke(&mut self) {
        self.stroke.0 = None;
        self.document.end_step();
    }

    /// Paints a cell, but builds no wall on the start, the goal or the character.
    fn paint(&mut self, cell: Cell, terrain: Terrain) -> bool {
        let setup = self.document.setup();
        let side = 0..i32::from(setup.panes[0].agent_size);
        let covers = |at: Cell| side.contains(&(cell.x - at.x)) && side.contains(&(cell.y - at.y));
        let is_taken = covers(setup.start)
            || cell == setup.goal
            || self.options.drives && covers(self.drive.standing);
        !(terrain.is_wall() && is_taken) && self.document.paint(cell, terrain)
    }

    fn line(&mut self, from: Cell, to: Cell, terrain: Terrain) {
        let (back, ahead) = ((self.options.brush - 1) / 2, self.options.brush / 2);
        for cell in connected_line(from, to) {
            self.rectangle(cell.offset(-back, -back), cell.offset(ahead, ahead), terrain);
        }
    }

    fn rectangle(&mut self, a: Cell, b: Cell, terrain: Terrain) {
        let (width, height) =
            (self.document.grid().width() as i32, self.document.grid().height() as i32);
        for y in a.y.min(b.y).max(0)..=a.y.max(b.y).min(height - 1) {
            for x in a.x.min(b.x).max(0)..=a.x.max(b.x).min(width - 1) {
                self.paint(Cell::new(x, y), terrain);
            }
        }
    }

    /// Paints the cells that are like `seed` and joined to it, a run of a row at a time.
    fn fill(&mut self, seed: Cell, terrain: Terrain) {
        let old = self.document.grid().get(seed);
        let is_old = |this: &Self, cell| {
            this.document.grid().contains(cell) && this.document.grid().get(cell) == old
        };
        let mut seeds = vec![seed];
        while let Some(mut cell) = seeds.pop() {
            while is_old(self, cell) && is_old(self, cell.offset(-1, 0)) {
                cell.x -= 1;
            }
            let mut was_old = [false; 2];
            while is_old(self, cell) && old != terrain {
                let is_painted = self.paint(cell, terrain);
                for (beside, was_old) in
                    [cell.offset(0, -1), cell.offset(0, 1)].into_iter().zip(&mut was_old)
                {
                    let spreads = is_painted && is_old(self, beside);
                    seeds.extend((spreads && !*was_old).then_some(beside));
                    *was_old = spreads;
                }
                cell.x += 1;
            }
        }
    }
}
