//! What the user has switched on, apart from the scene.

use bevy::prelude::*;

use crate::generate::{Generator, Style};

/// What the left button does on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Wall,
    Terrain,
    Erase,
    Start,
    Goal,
    Inspect,
    Pan,
    /// A click sends the character, and a drag draws walls.
    Go,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Brush,
    Line,
    Rectangle,
    Fill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Search,
    Map,
    Explain,
    Race,
    Drive,
    Tune,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heat {
    G,
    H,
    F,
    Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    Open,
    Closed,
    Seen,
}

/// What is drawn over the search colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    pub heat: Option<Heat>,
    pub overestimates: bool,
    pub corridor: bool,
}

/// What the next map is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub size: (u32, u32),
    pub seed: u64,
    pub density: f64,
    pub terrain: bool,
}

impl Recipe {
    pub fn generator(&self, style: Style) -> Generator {
        Generator::new(style)
            .with_seed(self.seed)
            .with_density(self.density)
            .with_terrain(self.terrain)
    }
}

#[derive(Resource, Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a checkbox")]
pub struct Options {
    pub tool: Tool,
    pub shape: Shape,
    pub brush: i32,
    pub cost: u8,
    pub tab: Tab,
    pub shows_panel: bool,
    /// The pane that the side panel is about.
    pub pane: usize,
    /// Expansions a second. Infinity is as many as the frame allows.
    pub speed: f64,
    pub overlays: Overlays,
    pub numbers: bool,
    pub table: Table,
    pub quiz: bool,
    pub recipe: Recipe,
    pub drives: bool,
    pub fog: bool,
    pub follows: bool,
    pub arrows: bool,
    /// Cells a second.
    pub walking_speed: f32,
    pub crowd: usize,
    pub max_excess: f64,
    pub queries: usize,
    pub shows_frame_time: bool,
}

impl Options {
    pub const SLOWEST: f64 = 0.5;
    /// Up to this speed, an expansion's neighbours are visited one by one.
    pub const SLOW: f64 = 1.0;
    pub const USUAL_SPEED: f64 = 120.0;

    /// The speed at which a search of a map of `size` can be followed, and ends in good time.
    pub fn usual_speed((width, height): (u32, u32)) -> f64 {
        match width * height {
            ..10_000 => Self::USUAL_SPEED,
            10_000..100_000 => 2e3,
            _ => 1e4,
        }
    }

    pub fn set_driving(&mut self, drives: bool) {
        if drives != self.drives {
            (self.drives, self.fog) = (drives, self.fog && drives);
            self.tool = if drives { Tool::Go } else { Tool::Wall };
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tool: Tool::Wall,
            shape: Shape::Brush,
            brush: 1,
            cost: 5,
            tab: Tab::Search,
            shows_panel: true,
            pane: 0,
            speed: Self::USUAL_SPEED,
            overlays: Overlays::default(),
            numbers: true,
            table: Table::Open,
            quiz: false,
            recipe: Recipe { size: (41, 25), seed: 1, density: 0.3, terrain: false },
            drives: false,
            fog: false,
            follows: false,
            arrows: false,
            walking_speed: 7.0,
            crowd: 500,
            max_excess: 0.0,
            queries: crate::study::tune::DEFAULT_QUERIES,
            shows_frame_time: false,
        }
    }
}
