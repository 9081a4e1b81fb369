//! What is remembered from one run to the next.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Home;
use crate::formats::write_atomically;
use crate::language::Language;
use crate::picture::Palette;

const FILE: &str = "preferences.toml";
const RECENT: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let home = app.world().resource::<Home>().0.as_ref();
    let text = home.and_then(|home| std::fs::read_to_string(home.join(FILE)).ok());
    let preferences = Preferences::parse(&text.unwrap_or_default());
    app.insert_resource(Stored(preferences.clone()))
        .insert_resource(preferences)
        .add_systems(Last, store);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Without one, the system's is used.
    pub language: Option<Language>,
    pub dark: bool,
    pub colour_blind_safe: bool,
    pub scale: f32,
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            dark: false,
            colour_blind_safe: false,
            scale: 1.0,
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    pub const SCALES: [f32; 6] = [0.8, 1.0, 1.25, 1.5, 1.75, 2.0];

    /// A damaged file counts as none.
    pub fn parse(text: &str) -> Self {
        let read = toml::from_str::<Self>(text).ok();
        read.filter(|read| (0.5..=3.0).contains(&read.scale)).unwrap_or_default()
    }

    pub fn language(&self) -> Language {
        static SYSTEM: std::sync::LazyLock<Language> = std::sync::LazyLock::new(|| {
            Language::of_locale(&sys_locale::get_locale().unwrap_or_default())
        });
        self.language.unwrap_or_else(|| *SYSTEM)
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.dark, self.colour_blind_safe)
    }

    pub fn note_recent(&mut self, path: &Path) {
        // TOML cannot hold a path that is not Unicode.
        self.recent.retain(|known| known != path);
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(RECENT);
    }
}

#[derive(Resource)]
struct Stored(Preferences);

fn store(preferences: Res<Preferences>, home: Res<Home>, mut stored: ResMut<Stored>) {
    let Some(home) = home.0.as_ref().filter(|_| stored.0 != *preferences) else { return };
    stored.0.clone_from(&preferences);
    let write = || -> anyhow::Result<()> {
        std::fs::create_dir_all(home)?;
        Ok(write_atomically(&home.join(FILE), toml::to_string(&*preferences)?.as_bytes())?)
    };
    if let Err(error) = write() {
        crate::cli::warn(format_args!("note: the preferences {error}"));
    }
}
