//! Where documents come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::{Dialog, Draft, Next};
use crate::app::action::Workbench;
use crate::app::jobs::Task;
use crate::app::map::{Document, Origin};
use crate::app::options::{Options, Overlays, Tab, Tool};
use crate::app::runs::END;
use crate::cli::options::{about, is_scenario};
use crate::formats::{self, Format, FormatError, ReadOptions, Scenario, Scene};
use crate::grid::{Cell, Grid, Moves};
use crate::language::tr;
use crate::study::SearchSetup;
use crate::study::lessons::{LESSONS, LessonOption};

#[derive(Clone, Debug)]
pub enum Source {
    /// The map that the window opens on.
    First,
    Blank,
    File(PathBuf, ReadOptions),
    Text(Arc<str>, ReadOptions),
    Lesson(usize, usize),
    /// Another query of the open scenario.
    Query(usize),
}

impl Source {
    pub fn load(&self) -> anyhow::Result<Document> {
        let (scene, origin) = match self {
            Self::File(path, _) if is_scenario(path) => {
                return query(path, about(path, Scenario::read(path))?, 0);
            }
            Self::File(path, options) => {
                let (scene, format) = about(path, formats::read(path, options))?;
                let path = std::path::absolute(path)?;
                let is_own =
                    format == Format::Scene && Format::for_path(&path).ok() == Some(format);
                (scene, if is_own { Origin::Scene(path) } else { Origin::Import(path) })
            }
            Self::Text(text, options) => {
                (formats::parse(text, options).context(tr!("the pasted text"))?.0, Origin::Untitled)
            }
            &Self::Lesson(number, page) => {
                let setup = LESSONS[number].pages[page].setup()?;
                return Ok(Document::new(setup, Origin::Lesson(number, page)));
            }
            Self::First => {
                let text = include_str!("../../../assets/first-map.txt");
                let (mut scene, _) = formats::parse(text, &ReadOptions::default())?;
                scene.settings.moves = Moves::Eight;
                (scene, Origin::Untitled)
            }
            Self::Blank | Self::Query(_) => {
                let ends = (Some(Cell::new(8, 12)), Some(Cell::new(32, 12)));
                (
                    Scene { start: ends.0, goal: ends.1, ..Scene::new(Grid::new(41, 25)?) },
                    Origin::Untitled,
                )
            }
        };
        Ok(Document::new(SearchSetup::of(scene), origin))
    }
}

fn query(path: &Path, scenario: Scenario, number: usize) -> anyhow::Result<Document> {
    let query = scenario.queries().get(number).context(tr!("the scenario has no queries"))?;
    let (scene, _) = about(&query.map, formats::read(&query.map, &ReadOptions::default()))?;
    let setup =
        SearchSetup::of(Scene { start: Some(query.start), goal: Some(query.goal), ..scene });
    Ok(Document::new(setup, Origin::Scenario(std::path::absolute(path)?, scenario, number)))
}

/// The dialog that settles what `source` leaves open, if that is why it failed.
pub fn question(source: &Source, error: &anyhow::Error) -> Option<Dialog> {
    let answered = |answer: &dyn Fn(ReadOptions) -> ReadOptions| {
        let mut source = source.clone();
        if let Source::File(_, options) | Source::Text(_, options) = &mut source {
            *options = answer(options.clone());
        }
        source
    };
    let (question, answers) = match error.downcast_ref()? {
        FormatError::WhichWall { values } => (
            tr!("Which value is a wall? Then 0 is floor, and the others are terrain costs."),
            values
                .iter()
                .map(|&wall| (wall.to_string(), answered(&|given| given.with_wall(wall))))
                .collect(),
        ),
        FormatError::WhichLayer { layers } => (
            tr!("Which layer holds the walls?"),
            layers
                .iter()
                .map(|layer| (layer.clone(), answered(&|given| given.with_layer(layer))))
                .collect(),
        ),
        _ => return None,
    };
    Some(Dialog::Choose(question, answers))
}

impl Workbench<'_, '_> {
    pub(super) fn open(&mut self, source: Source) -> anyhow::Result<()> {
        if let Source::Query(number) = source {
            return self.show_query(number);
        }
        match source.load() {
            Ok(document) => self.after_asking(Next::Open(Box::new(document), false)),
            Err(error) => {
                let dialog = question(&source, &error).ok_or(error)?;
                self.desk.show(Some(dialog));
            }
        }
        Ok(())
    }

    pub(in crate::app) fn open_finished(&mut self, document: Document) {
        self.after_asking(Next::Open(Box::new(document), true));
    }

    fn show_query(&mut self, number: usize) -> anyhow::Result<()> {
        let was_saved = !self.document.is_unsaved();
        let Origin::Scenario(path, scenario, shown) = &mut self.document.origin else {
            return Ok(());
        };
        let Some(next) = scenario.queries().get(number) else { return Ok(()) };
        if next.map == scenario.queries()[*shown].map {
            let (start, goal) = (next.start, next.goal);
            *shown = number;
            self.document.move_ends(start, goal);
            self.document.end_step();
            self.document.set_saved(was_saved);
            self.timeline.go_to(END);
        } else {
            let document = query(path, scenario.clone(), number)?;
            self.open_finished(document);
        }
        Ok(())
    }

    pub(super) fn restore(&mut self, draft: &Draft) -> anyhow::Result<()> {
        let mut document = Source::File(draft.path.clone(), ReadOptions::default()).load()?;
        document.origin = Origin::Untitled;
        document.set_saved(false);
        self.recovery.adopt(draft);
        self.after_asking(Next::Open(Box::new(document), false));
        Ok(())
    }

    pub(super) fn take_up(&mut self, document: Document, is_finished: bool) {
        let was_lesson = self.document.is_lesson();
        self.document.give_way_to(document);
        if let Some(path) = self.document.path() {
            self.preferences.note_recent(path);
        }
        for task in [Task::Generate, Task::Tune] {
            self.jobs.cancel(task);
        }
        self.options.recipe.size = (self.document.grid().width(), self.document.grid().height());
        self.timeline.restart();
        if is_finished {
            self.timeline.go_to(END);
        }
        self.drive.start_afresh();
        *self.quiz = crate::app::runs::Quiz::default();
        (self.lens.is_fitted, self.options.follows, self.options.pane) = (true, false, 0);
        self.options.set_driving(false);
        match self.document.origin {
            Origin::Lesson(number, page) => self.set_stage(&LESSONS[number].pages[page].show),
            _ if was_lesson && !is_finished => self.set_stage(&[]),
            _ => {}
        }
    }

    /// Turns on what a lesson's page shows, and off what the last one did.
    fn set_stage(&mut self, aids: &[LessonOption]) {
        let (options, setup) = (&mut *self.options, self.document.setup());
        let has = |aid| aids.contains(&aid);
        options.overlays = Overlays {
            heat: None,
            overestimates: has(LessonOption::Overestimates),
            corridor: has(LessonOption::Corridor),
        };
        options.speed = match setup.grid.area() {
            _ if has(LessonOption::Slow) => Options::SLOW,
            _ if !self.document.is_lesson() => Options::usual_speed(options.recipe.size),
            ..200 => 10.0,
            200..800 => 40.0,
            _ => Options::USUAL_SPEED,
        };
        (options.tool, options.quiz) = (Tool::Wall, false);
        options.tab = match setup.panes.len() {
            _ if has(LessonOption::Explain) => Tab::Explain,
            _ if has(LessonOption::Fog) => Tab::Drive,
            1 => Tab::Search,
            _ => Tab::Race,
        };
        if has(LessonOption::Fog) {
            options.set_driving(true);
            (options.fog, options.walking_speed) = (true, 4.0);
        }
    }
}
