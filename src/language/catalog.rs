//! The languages, and the Chinese text in `assets/zh-CN.toml`.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The font for both languages in pictures, and for what egui's own lacks in the window.
pub const FONT: &[u8] = include_bytes!("../../assets/fonts/NotoSansSC-subset.otf");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

thread_local!(static CURRENT: Cell<Language> = const { Cell::new(Language::English) });

pub(super) static CHINESE: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("../../assets/zh-CN.toml")).unwrap_or_default());

impl Language {
    pub fn current() -> Self {
        CURRENT.get()
    }

    /// The language for a locale such as `zh-Hans-CN`.
    pub fn of_locale(locale: &str) -> Self {
        if locale.starts_with("zh") { Self::Chinese } else { Self::English }
    }

    /// Puts all text of this thread in this language.
    pub fn set(self) {
        CURRENT.set(self);
    }

    /// Runs `work` with all text in this language.
    pub fn scope<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let result = work();
        CURRENT.set(before);
        result
    }
}

/// The template for `english` in the current language.
pub(super) fn template(english: &str) -> &str {
    let chinese = (Language::current() == Language::Chinese).then(|| CHINESE.get(english));
    chinese.flatten().map_or(english, String::as_str)
}
