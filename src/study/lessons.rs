//! The lessons in `assets/lessons`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::SearchSetup;
use crate::formats::{self, FormatError, ReadOptions};
use crate::language::Language;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(skip)]
    pub name: &'static str,
    pub title: LocalizedText,
    pub pages: Vec<Page>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub text: LocalizedText,
    #[serde(rename = "try")]
    pub task: LocalizedText,
    #[serde(default)]
    pub show: Vec<LessonOption>,
    scene: String,
}

/// What a page turns on in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LessonOption {
    Explain,
    Slow,
    Quiz,
    Overestimates,
    Corridor,
    Fog,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LocalizedText {
    pub en: String,
    pub zh: String,
}

impl LocalizedText {
    pub fn get(&self) -> &str {
        match Language::current() {
            Language::English => &self.en,
            Language::Chinese => &self.zh,
        }
    }
}

impl Page {
    /// The text, a sentence at a time.
    pub fn sentences(&self) -> Vec<&str> {
        let text = self.text.get();
        let is_end =
            |&(at, mark): &(usize, &str)| !mark.is_ascii() || text[at + 1..].starts_with(' ');
        let ends = text
            .match_indices(['.', '?', '。', '？'])
            .filter(is_end)
            .map(|(at, mark)| at + mark.len());
        let bounds: Vec<usize> = [0].into_iter().chain(ends).chain([text.len()]).collect();
        bounds
            .windows(2)
            .map(|pair| text[pair[0]..pair[1]].trim())
            .filter(|it| !it.is_empty())
            .collect()
    }

    pub fn setup(&self) -> Result<SearchSetup, FormatError> {
        Ok(SearchSetup::of(formats::parse(&self.scene, &ReadOptions::default())?.0))
    }
}

macro_rules! sources {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../assets/lessons/", $name, ".toml")))),*]
    };
}

pub const SOURCES: [(&str, &str); 14] = sources!(
    "first-path" "open-closed" "greedy-to-astar" "sum-distance-difference" "distances" "how-good-is-h"
    "ties" "terrain" "corners" "keep-first" "jump-points" "bstar" "any-angle" "fog"
);

/// In teaching order. A test holds that every source parses.
pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let parse = |(name, text)| Some(Lesson { name, ..toml::from_str(text).ok()? });
    SOURCES.into_iter().filter_map(parse).collect()
});

/// The place in [`LESSONS`] of the lesson with this name, in any letter case.
pub fn number_of(name: &str) -> Option<usize> {
    SOURCES.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
}
