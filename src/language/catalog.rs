//! The languages of the window, and their catalogs in `assets`.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

thread_local! {
    /// `None` outside the window.
    static CURRENT: Cell<Option<Language>> = const { Cell::new(None) };
}

/// The window's words for the messages that name a command-line flag.
pub(super) static ENGLISH: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("../../assets/en.toml")).unwrap_or_default());

pub(super) static CHINESE: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("../../assets/zh-CN.toml")).unwrap_or_default());

impl Language {
    pub fn current() -> Self {
        CURRENT.get().unwrap_or_default()
    }

    /// The language for a locale such as `zh-Hans-CN`.
    pub fn of_locale(locale: &str) -> Self {
        if locale.starts_with("zh") { Self::Chinese } else { Self::English }
    }

    /// Puts all text of this thread in this language.
    pub fn set(self) {
        CURRENT.set(Some(self));
    }

    /// Puts all text of this thread back in the words of the source.
    pub fn unset() {
        CURRENT.set(None);
    }

    /// Runs `work` with all text in this language.
    pub fn scope<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(Some(self));
        let result = work();
        CURRENT.set(before);
        result
    }
}

/// The template for `english` in the current language.
pub(super) fn template(english: &str) -> &str {
    let reworded = match CURRENT.get() {
        None => None,
        Some(Language::English) => ENGLISH.get(english),
        Some(Language::Chinese) => CHINESE.get(english),
    };
    reworded.map_or(english, String::as_str)
}
