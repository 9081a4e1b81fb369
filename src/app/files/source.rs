//! Where documents come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::Dialog;
use crate::app::document::{Document, Origin};
use crate::app::platform::disk::{self, FileHash};
use crate::app::platform::drafts::Draft;
use crate::formats::link::{self, Link, SceneAtStep};
use crate::formats::{
    self, Format, FormatError, Inputs, ReadOptions, Scenario, Scene, about, excerpt,
};
use crate::grid::{Cell, Grid, Moves};
use crate::job::{self, in_slices};
use crate::language::tr;
use crate::search::Settings;
use crate::study::lessons::{self, LESSONS};

#[derive(Clone, Debug)]
pub enum Source {
    /// The map that the window opens on when it is given none.
    Sample,
    /// The same with these settings, lying or upright to suit the window.
    TurnedSample {
        is_upright: bool,
        settings: Settings,
    },
    Blank,
    File(PathBuf, ReadOptions),
    Text(Arc<str>, ReadOptions),
    /// A link to a scene or a lesson.
    Link(Arc<str>),
    Lesson {
        lesson: usize,
        page: usize,
    },
    Draft(Draft),
    /// A scene in memory, and the files that it was read from.
    Scene(Box<Scene>, Inputs),
}

impl Source {
    /// `None` unless `text` is a link to a scene or a lesson.
    pub fn link(text: &str) -> Option<Self> {
        Link::parse(text).filter(Link::has_document).map(|_| Self::Link(text.into()))
    }

    pub(in crate::app) fn load(&self) -> anyhow::Result<Document> {
        job::finish(self.load_in_slices(&[Settings::default()]))
    }

    /// A pasted map is searched with the settings `on_screen`. Only a scene has its own.
    pub(super) async fn load_in_slices(&self, on_screen: &[Settings]) -> anyhow::Result<Document> {
        let without_files = |scene, origin| Document::new(scene, origin, Inputs::default());
        Ok(match self {
            Self::File(path, _) if formats::is_scenario(path) => {
                load_query(path, disk::read_scenario(path)?, 0).await?
            }
            Self::File(path, options) => load_file(path, options).await?,
            Self::Text(text, options) => {
                let read = formats::parse_in_slices(text, options).await;
                let (scene, format) = read.context(tr!("the pasted text"))?;
                prepare_ends(&scene).await;
                let document = without_files(scene, Origin::Pasted);
                if format == Format::Scene { document } else { document.with_panes(on_screen) }
            }
            Self::Link(text) => load_link(text).await?,
            &Self::Lesson { lesson, page } => load_page(lesson, page)?,
            Self::Draft(draft) => without_files(draft.read().await?, Origin::Draft(draft.clone())),

            Self::Scene(scene, inputs) => {
                Document::new(Scene::clone(scene), Origin::Untitled, inputs.clone())
            }
            Self::Sample => sample(false)?,
            Self::TurnedSample { is_upright, settings } => {
                sample(*is_upright)?.with_settings(settings.clone())
            }
            Self::Blank => {
                let mut scene = Scene::new(Grid::new(41, 25)?);
                scene.start = Some(Cell::new(8, 12));
                scene.goal = Some(Cell::new(32, 12));
                without_files(scene, Origin::Untitled)
            }
        })
    }

    /// The dialog that settles what this source leaves open, if that is the cause of `error`.
    pub(super) fn question(&self, error: anyhow::Error) -> anyhow::Result<Dialog> {
        let answered = |answer: &dyn Fn(ReadOptions) -> ReadOptions| {
            let mut source = self.clone();
            if let Self::File(_, options) | Self::Text(_, options) = &mut source {
                *options = answer(options.clone());
            }
            source
        };
        match error.downcast_ref() {
            Some(FormatError::WhichWall { values }) => {
                let answer = |&wall: &i64| (wall.to_string(), answered(&|old| old.with_wall(wall)));
                let question = tr!(
                    "Which value is a wall? Then 0 is floor, and the others are terrain costs."
                );
                Ok(Dialog::Choose { question, answers: values.iter().map(answer).collect() })
            }
            Some(FormatError::WhichLayer { layers }) => {
                let answer = |name: &String| (name.clone(), answered(&|old| old.with_layer(name)));
                let question = tr!("Which layer holds the walls?");
                Ok(Dialog::Choose { question, answers: layers.iter().map(answer).collect() })
            }
            _ => Err(error),
        }
    }
}

fn sample(is_upright: bool) -> anyhow::Result<Document> {
    let turn = |cell: Cell| if is_upright { Cell::new(cell.y, cell.x) } else { cell };
    let text = include_str!("../../../assets/first-map.txt");
    let (drawn, _) = formats::parse(text, &ReadOptions::default())?;
    let size = turn(Cell::new(drawn.grid.width() as i32, drawn.grid.height() as i32));
    let grid = Grid::from_fn(size.x as u32, size.y as u32, |cell| drawn.grid.get(turn(cell)))?;
    let mut scene = Scene::new(grid);
    scene.start = drawn.start.map(turn);
    scene.goal = drawn.goal.map(turn);
    scene.settings.moves = Moves::Eight;
    Ok(Document::new(scene, Origin::Sample, Inputs::default()))
}

/// Finds in slices the regions from which a scene's missing start or goal is chosen.
async fn prepare_ends(scene: &Scene) {
    if scene.start.is_none() || scene.goal.is_none() {
        in_slices(|budget| scene.grid.build_regions(scene.settings.moves, budget).map(drop)).await;
    }
}

fn load_page(lesson: usize, page: usize) -> anyhow::Result<Document> {
    let scene = LESSONS[lesson].pages[page].setup()?.scene();
    Ok(Document::new(scene, Origin::Lesson { lesson, page }, Inputs::default()))
}

async fn load_link(text: &str) -> anyhow::Result<Document> {
    let link = Link::parse(text);
    if let Some(packed) = link.and_then(|link| link.scene) {
        let SceneAtStep { scene, step } = link::open(packed).await?;
        prepare_ends(&scene).await;
        let origin = Origin::Link { packed: packed.split_whitespace().collect(), step };
        return Ok(Document::new(scene, origin, Inputs::default()));
    }
    let name = link.and_then(|link| link.lesson).unwrap_or_default();
    let lesson = lessons::number_of(name).with_context(|| {
        let names = lessons::SOURCES.map(|(name, _)| name).join(", ");
        tr!("there is no lesson `{0}`. The lessons are {1}", excerpt(name), names)
    })?;
    let page = link.and_then(|link| link.page?.parse().ok()).unwrap_or(1);
    load_page(lesson, page.clamp(1, LESSONS[lesson].pages.len()) - 1)
}

pub(super) async fn load_file(path: &Path, options: &ReadOptions) -> anyhow::Result<Document> {
    let is_scene = Format::for_path(path).ok() == Some(Format::Scene);
    // The hash is taken first, so that a change during the reading counts as a later change.
    let hash = is_scene.then(|| FileHash::of(path)).flatten();
    let loaded = disk::read_map(path, options).await?;
    prepare_ends(&loaded.scene).await;
    let path = disk::absolute(path);
    let origin = if is_scene && loaded.format == Format::Scene {
        Origin::Scene { path, hash }
    } else {
        Origin::Import(path)
    };
    Ok(Document::new(loaded.scene, origin, Inputs { paths: loaded.paths, has_stdin: false }))
}

pub(super) async fn load_query(
    path: &Path,
    scenario: Scenario,
    number: usize,
) -> anyhow::Result<Document> {
    let query = scenario.queries().get(number).context(tr!("the scenario has no queries"))?;
    let mut loaded = disk::read_map(&query.map, &ReadOptions::default()).await?;
    // This checks every query on the map, so that stepping through them need not.
    about(path, scenario.ends_on(&query.map, &loaded.scene.grid))?;
    loaded.scene.start = Some(query.start);
    loaded.scene.goal = Some(query.goal);
    loaded.paths.push(path.to_owned());
    let origin = Origin::Scenario { path: disk::absolute(path), scenario, query: number };
    Ok(Document::new(loaded.scene, origin, Inputs { paths: loaded.paths, has_stdin: false }))
}
