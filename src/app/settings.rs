//! The preferences, and the way in which any part's options are changed from outside it.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use bevy::ecs::component::Mutable;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::frame::{AddRequest, AppSystems, Requests};
use super::notices::Notice;
use super::platform::{self, Storage, page};
use crate::language::{Language, tr};
use crate::picture::Palette;

const FILE: &str = "preferences.toml";
const MAX_RECENT: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let text = app.world().resource::<Storage>().read(FILE);
    let preferences = Preferences::parse(&text.unwrap_or_default());
    app.insert_resource(StoredPreferences(preferences.clone()))
        .insert_resource(preferences)
        .add_options::<Preferences>()
        .add_systems(First, |preferences: Res<Preferences>| preferences.language().set())
        .add_systems(Last, Language::unset)
        .add_systems(
            Update,
            store_preferences.after(AppSystems::Options).before(AppSystems::Tools),
        );
}

/// A resource of plain values that the user sets.
pub trait Options: Resource<Mutability = Mutable> + Clone + Default + PartialEq {}

impl<T: Resource<Mutability = Mutable> + Clone + Default + PartialEq> Options for T {}

/// Asks the owner of the options `T` to take these values.
#[derive(Message)]
pub struct SetOptions<T: Options>(pub T);

pub trait AddOptions {
    /// Adds the resource `T`, and the handling of `SetOptions<T>`.
    fn add_options<T: Options>(&mut self) -> &mut Self;
}

impl AddOptions for App {
    fn add_options<T: Options>(&mut self) -> &mut Self {
        let store = |mut requests: Requests<SetOptions<T>>, mut options: ResMut<T>| {
            if let Some(SetOptions(new)) = requests.drain().last() {
                *options = new;
            }
        };
        self.init_resource::<T>()
            .add_request::<SetOptions<T>>()
            .add_systems(Update, store.in_set(AppSystems::Options))
    }
}

/// Reads another part's options, and asks for changes to them.
#[derive(SystemParam)]
pub struct Editable<'w, T: Options> {
    current: Res<'w, T>,
    requests: Requests<'w, SetOptions<T>>,
}

impl<T: Options> Editable<'_, T> {
    /// Lets `change` edit a copy, and sends that if it differs. The copy has any changes that
    /// were asked for earlier in this frame.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        let pending = self.requests.iter_current_update_messages().last();
        let before = pending.map_or(&*self.current, |SetOptions(pending)| pending);
        let mut after = before.clone();
        let result = change(&mut after);
        if after != *before {
            self.requests.write(SetOptions(after));
        }
        result
    }
}

impl<T: Options> Deref for Editable<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.current
    }
}

/// What is remembered from one run to the next.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Without one, the system's is used.
    pub language: Option<Language>,
    /// Without one, a browser's own theme is used, and on a desktop the dark one.
    pub dark: Option<bool>,
    pub colour_blind_safe: bool,
    /// Nothing eases in, draws itself or plays unasked.
    pub reduced_motion: bool,
    pub scale: f32,
    pub recent: Vec<PathBuf>,
    /// The address of the site for which a desktop makes links.
    pub site: Option<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            dark: None,
            colour_blind_safe: false,
            reduced_motion: page::prefers_reduced_motion(),
            scale: 1.0,
            recent: Vec::new(),
            site: None,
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
        self.language.unwrap_or_else(platform::system_language)
    }

    pub fn is_dark(&self) -> bool {
        self.dark.unwrap_or_else(page::prefers_dark)
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.is_dark(), self.colour_blind_safe)
    }

    pub fn add_recent(&mut self, path: &Path) {
        // A page cannot open a file again by its name.
        if platform::IS_BROWSER {
            return;
        }
        self.recent.retain(|known| known != path);
        // TOML cannot hold a path that is not Unicode.
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MAX_RECENT);
    }
}

/// As they were last read or written.
#[derive(Resource)]
struct StoredPreferences(Preferences);

fn store_preferences(
    preferences: Res<Preferences>,
    mut stored: ResMut<StoredPreferences>,
    storage: Res<Storage>,
    mut notices: MessageWriter<Notice>,
) {
    if *preferences != stored.0 {
        stored.0.clone_from(&preferences);
        let store = || storage.write(FILE, &toml::to_string(&*preferences)?);
        if let Err(error) = store() {
            notices.write(Notice::Info(tr!("The preferences cannot be kept: {0}", error)));
        }
    }
}
