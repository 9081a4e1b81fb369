//! Where documents come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use bevy::prelude::*;

use super::{Dialog, FileRequest, Files, Pending};
use crate::app::document::{Document, DocumentRequest, Origin};
use crate::app::notices::Notice;
use crate::app::platform::disk::{self, FileHash};
use crate::app::playback::PlaybackRequest;
use crate::formats::{self, Format, FormatError, Inputs, ReadOptions, Scenario, Scene, about};
use crate::grid::{Cell, Grid, Moves};
use crate::language::tr;
use crate::search::{Refusal, Settings};
use crate::study::lessons::LESSONS;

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
    Lesson {
        lesson: usize,
        page: usize,
    },
    /// A scene in memory, and the files that it was read from.
    Scene(Box<Scene>, Inputs),
}

/// What the window opens with.
pub struct Launch<'a> {
    pub source: Source,
    /// Gives the settings to use in place of the document's own.
    pub settings: &'a dyn Fn(&Settings) -> Result<Settings, Refusal>,
}

impl Launch<'_> {
    /// The first document. If its file raises a question, that is asked over the sample map.
    pub(in crate::app) fn load(&self) -> anyhow::Result<(Document, Option<FileRequest>)> {
        let document = match self.source.load() {
            Ok(document) => document,
            Err(error) => {
                let dialog = self.source.question(error)?;
                return Ok((Source::Sample.load()?, Some(FileRequest::ShowDialog(dialog))));
            }
        };
        let own = &document.setup().panes[0];
        let settings = (self.settings)(own)?;
        if settings != *own {
            settings.check(document.grid()).context("the search options")?;
        }
        Ok((document.with_settings(settings), None))
    }
}

impl Source {
    pub(in crate::app) fn load(&self) -> anyhow::Result<Document> {
        let untitled = |scene| Document::new(scene, Origin::Untitled, Inputs::default());
        Ok(match self {
            Self::File(path, _) if formats::is_scenario(path) => {
                load_query(path, disk::read_scenario(path)?, 0)?
            }
            Self::File(path, options) => load_file(path, options)?,
            Self::Text(text, options) => pasted(text, options)?.0,
            &Self::Lesson { lesson, page } => {
                let scene = LESSONS[lesson].pages[page].setup()?.scene();
                Document::new(scene, Origin::Lesson { lesson, page }, Inputs::default())
            }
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
                untitled(scene)
            }
        })
    }

    /// The dialog that settles what this source leaves open, if that is the cause of `error`.
    fn question(&self, error: anyhow::Error) -> anyhow::Result<Dialog> {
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

fn pasted(text: &str, options: &ReadOptions) -> anyhow::Result<(Document, Format)> {
    let (scene, format) = formats::parse(text, options).context(tr!("the pasted text"))?;
    Ok((Document::new(scene, Origin::Pasted, Inputs::default()), format))
}

fn load_file(path: &Path, options: &ReadOptions) -> anyhow::Result<Document> {
    let is_scene = Format::for_path(path).ok() == Some(Format::Scene);
    // The hash is taken first, so that a change during the reading counts as a later change.
    let hash = is_scene.then(|| FileHash::of(path)).flatten();
    let loaded = disk::read_map(path, options)?;
    let path = disk::absolute(path);
    let origin = if is_scene && loaded.format == Format::Scene {
        Origin::Scene { path, hash }
    } else {
        Origin::Import(path)
    };
    Ok(Document::new(loaded.scene, origin, Inputs { paths: loaded.paths, has_stdin: false }))
}

fn load_query(path: &Path, scenario: Scenario, number: usize) -> anyhow::Result<Document> {
    let query = scenario.queries().get(number).context(tr!("the scenario has no queries"))?;
    let mut loaded = disk::read_map(&query.map, &ReadOptions::default())?;
    // This checks every query on the map, so that stepping through them need not.
    about(path, scenario.ends_on(&query.map, &loaded.scene.grid))?;
    loaded.scene.start = Some(query.start);
    loaded.scene.goal = Some(query.goal);
    loaded.paths.push(path.to_owned());
    let origin = Origin::Scenario { path: disk::absolute(path), scenario, query: number };
    Ok(Document::new(loaded.scene, origin, Inputs { paths: loaded.paths, has_stdin: false }))
}

impl Files<'_, '_> {
    pub(super) fn open(&mut self, source: &Source, shows_result: bool) -> anyhow::Result<()> {
        match self.load(source) {
            Ok(document) => {
                self.ask_if_unsaved(Pending::Open { document: Box::new(document), shows_result });
            }
            Err(error) => self.dialogs.show(source.question(error)?),
        }
        Ok(())
    }

    /// A pasted map is searched with the settings on screen. Only a scene has its own.
    fn load(&mut self, source: &Source) -> anyhow::Result<Document> {
        let Source::Text(text, options) = source else { return source.load() };
        let (document, format) = pasted(text, options)?;
        if format != Format::Scene {
            return Ok(document.with_panes_of(&self.document));
        }
        if document.setup().panes != self.document.setup().panes {
            self.notices.write(Notice::Info(tr!("The pasted scene has its own search settings.")));
        }
        Ok(document)
    }

    pub(super) fn reload(&mut self) -> anyhow::Result<()> {
        let Some(path) = self.document.path() else { return Ok(()) };
        let document = Box::new(load_file(path, &ReadOptions::default())?);
        self.dialogs.pending = Some(Pending::Open { document, shows_result: false });
        self.do_pending();
        Ok(())
    }

    pub(super) fn show_query(
        &mut self,
        number: usize,
        playback: &mut MessageWriter<PlaybackRequest>,
    ) -> anyhow::Result<()> {
        let Origin::Scenario { path, scenario, query } = self.document.origin() else {
            return Ok(());
        };
        let Some(next) = scenario.queries().get(number) else { return Ok(()) };
        if next.map == scenario.queries()[*query].map {
            self.document_requests.write(DocumentRequest::ShowQuery(number));
            playback.write(PlaybackRequest::Finish);
        } else {
            let document = Box::new(load_query(path, scenario.clone(), number)?);
            self.ask_if_unsaved(Pending::Open { document, shows_result: true });
        }
        Ok(())
    }
}
