//! The workbench without a window: actions in, frames run, state read.

mod driving;
mod editing;
mod files;
mod panels;
mod timeline;

use std::path::Path;
use std::time::Duration;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::egui;

use super::action::{Action, Actions};
use super::drive::Character;
use super::files::{FileAction, Home, Preferences, Source};
use super::lens::{Lens, corner};
use super::map::{Document, Edit, Pointer};
use super::options::Options;
use super::runs::{Run, Timeline, Transport};
use crate::formats::ReadOptions;
use crate::grid::{Cell, Grid};
use crate::language::Language;
use crate::plugin::Walker;
use crate::search::Settings;

const ROOM: &str = "
S....#....
.....#....
.....#....
..........
.....#...G";

struct Lab(App);

impl Lab {
    fn new(map: &str) -> Self {
        Self::at_home(map, None)
    }

    fn at_home(map: &str, home: Option<&Path>) -> Self {
        let mut app = App::new();
        app.add_plugins(MinimalPlugins)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
            .insert_resource(Source::Text(map.into(), ReadOptions::default()).load().unwrap())
            .insert_resource(Home(home.map(Path::to_owned)))
            .add_plugins(super::workbench);
        app.edit_schedule(Update, |schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
        });
        app.world_mut().resource_mut::<Preferences>().language = Some(Language::English);
        let mut lab = Self(app);
        lab.act(Action::Layout(
            vec![egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(800.0, 600.0))],
            1.0,
        ));
        lab
    }

    fn act(&mut self, action: Action) {
        self.0.world_mut().resource_mut::<Actions>().0.push(action);
        self.0.update();
    }

    fn file(&mut self, action: FileAction) {
        self.act(Action::File(action));
    }

    fn get<T: Resource>(&self) -> &T {
        self.0.world().resource()
    }

    fn grid(&self) -> &Grid {
        self.get::<Document>().grid()
    }

    fn run(&self) -> &Run {
        let world = self.0.world();
        world.try_query::<&Run>().unwrap().iter(world).find(|run| run.pane == 0).unwrap()
    }

    fn walker(&self) -> &Walker {
        let world = self.0.world();
        world.try_query_filtered::<&Walker, With<Character>>().unwrap().single(world).unwrap()
    }

    fn set(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.get::<Options>().clone();
        change(&mut options);
        self.act(Action::Options(Box::new(options)));
    }

    fn search_with(&mut self, settings: Settings) {
        self.act(Action::Edit(Edit::Panes(vec![settings])));
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.0.update());
    }

    /// Searches and jobs go by the real clock, so a busy machine needs more frames.
    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        for frame in 0..30_000 {
            if is_done(self) {
                return;
            }
            self.0.update();
            if frame > 2000 {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        panic!("it never happened");
    }

    fn transport(&mut self, transport: Transport) {
        self.act(Action::Transport(transport));
        self.until(|lab| !lab.get::<Timeline>().is_behind());
    }

    fn position(&self, (x, y): (i32, i32)) -> egui::Pos2 {
        let lens = self.get::<Lens>();
        lens.to_screen(lens.panes[0], corner(Cell::new(x, y)) + egui::Vec2::splat(0.5))
    }

    fn press(&mut self, at: (i32, i32), is_secondary: bool, shift: bool) {
        self.act(Action::Pointer(Pointer::Press {
            pane: 0,
            at: self.position(at),
            is_secondary,
            shift,
        }));
    }

    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.press(from, false, false);
        self.act(Action::Pointer(Pointer::Drag(self.position(to))));
        self.act(Action::Pointer(Pointer::Release));
    }

    fn click(&mut self, at: (i32, i32)) {
        self.drag(at, at);
    }

    /// The rows of the map, with a space between them.
    fn rows(&self) -> String {
        format!("{:?}", self.grid()).lines().skip(1).collect::<Vec<_>>().join(" ")
    }
}
