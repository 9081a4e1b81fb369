//! English and Simplified Chinese.
//!
//! Text is written in English where it is used, inside [`tr!`], and `assets/zh-CN.toml` maps it to
//! Chinese. The language is set for the length of one call, so the command line stays English.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Display;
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

    /// Runs `work` with all text in this language.
    pub fn speak<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let result = work();
        CURRENT.set(before);
        result
    }
}

/// Text in the current language, with `{0}`, `{1}` and so on replaced by the arguments.
macro_rules! tr {
    ($text:literal $(, $argument:expr)* $(,)?) => {
        $crate::study::language::worded($text, &[$(&$argument),*])
    };
}
pub(crate) use tr;

pub fn worded(english: &str, arguments: &[&dyn Display]) -> String {
    let chinese = (Language::current() == Language::Chinese).then(|| CHINESE.get(english));
    let template = chinese.flatten().map_or(english, String::as_str);
    filled(template, |name| Some(arguments.get(name.parse::<usize>().ok()?)?.to_string()))
}

/// A template's text and placeholder names in turn, beginning and ending with text.
pub(super) fn pieces(template: &str) -> impl Iterator<Item = &str> + Clone {
    template.split(['{', '}'])
}

fn filled(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let piece = |(place, piece): (usize, &str)| {
        if place % 2 == 0 { piece.to_owned() } else { value(piece).unwrap_or_default() }
    };
    pieces(template).enumerate().map(piece).collect()
}

/// What stands in `message` for each placeholder of `template`, if it was made from that.
fn captures<'a>(template: &'a str, message: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let mut pieces = pieces(template).peekable();
    let mut rest = message.strip_prefix(pieces.next()?)?;
    let mut found = Vec::new();
    while let (Some(name), Some(text)) = (pieces.next(), pieces.next()) {
        let value;
        (value, rest) = match pieces.peek() {
            Some(_) => rest.split_once(text)?,
            None => (rest.strip_suffix(text)?, ""),
        };
        found.push((name, value));
    }
    rest.is_empty().then_some(found)
}

/// A finished English message, such as an error of the library, in the current language.
pub fn translated(message: impl Display) -> String {
    let message = message.to_string();
    if Language::current() == Language::English {
        return message;
    }
    let fits = CHINESE.iter().filter_map(|entry| Some((entry, captures(entry.0, &message)?)));
    // Of nested messages the outer one begins first, and of two that begin alike the longer fits.
    let closeness = |english: &str| (english.find('{').unwrap_or(usize::MAX), english.len());
    let Some(((_, chinese), values)) = fits.max_by_key(|((english, _), _)| closeness(english))
    else {
        return message;
    };
    filled(chinese, |name| {
        let (_, value) = values.iter().find(|(found, _)| *found == name)?;
        // One word is a name or a number, and stays as it is.
        Some(if value.contains(' ') { translated(value) } else { (*value).to_owned() })
    })
}
