//! English and Simplified Chinese.
//!
//! Text is written in English where it is used, inside [`tr!`], and the catalog maps it to
//! Chinese. Each variant of an error has its own `tr!`. Only the window sets a language, and only
//! for the length of a frame or a job, so the library and the command line use the source's words.
//! Where those name a flag, the window's English catalog has others.

#[cfg(feature = "cli")]
mod catalog;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;

use std::fmt::Display;

#[cfg(feature = "cli")]
pub use catalog::Language;

/// Text in the current language, with `{0}`, `{1}` and so on replaced by the arguments.
macro_rules! tr {
    ($text:literal $(, $argument:expr)* $(,)?) => {
        $crate::language::translate($text, &[$(&$argument),*])
    };
}
pub(crate) use tr;

pub fn translate(template: &str, arguments: &[&dyn Display]) -> String {
    #[cfg(feature = "cli")]
    let template = catalog::template(template);
    let argument = |number: &str| Some(arguments.get(number.parse::<usize>().ok()?)?.to_string());
    let piece = |(place, piece): (usize, &str)| {
        if place % 2 == 0 { piece.to_owned() } else { argument(piece).unwrap_or_default() }
    };
    pieces(template).enumerate().map(piece).collect()
}

/// A template's text and placeholders in turn, beginning and ending with text.
fn pieces(template: &str) -> impl Iterator<Item = &str> {
    template.split(['{', '}'])
}
