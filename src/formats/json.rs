//! JSON, which is parsed in one step. So that this step is short, the long lists that make up most
//! of an editor's file are first set aside, a slice at a time.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::FormatError;
use super::error::excerpt;
use super::lines::{offset, pieces};
use crate::job::Pace;
use crate::language::tr;

/// A value of fewer bytes is not worth setting aside.
const LEAST_SET_ASIDE: usize = 1024;

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("the JSON cannot be read ({0}): save it again from its editor", .0))]
struct BadJson(String);

pub(super) fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, FormatError> {
    serde_json::from_str(text)
        .map_err(|error| FormatError::malformed(BadJson(excerpt(&error.to_string()))))
}

/// A JSON text in which some long values have been emptied.
pub(super) struct Outline<'a> {
    whole: &'a str,
    short: String,
    /// Those values, by where they begin in `short`.
    set_aside: BTreeMap<usize, &'a str>,
}

impl<'a> Outline<'a> {
    /// Sets aside the long values of `keys`, which must be ignored or read as a `RawValue`.
    pub async fn new(whole: &'a str, keys: &[&str]) -> Self {
        let mut scanner = Scanner { text: whole, keys, ..Scanner::default() };
        let mut pace = Pace::default();
        for piece in pieces(whole) {
            scanner.scan(piece);
            pace.add(piece.len()).await;
        }
        let mut outline = Self { whole, short: String::new(), set_aside: BTreeMap::new() };
        let mut copied = 0;
        for (first, last) in scanner.found {
            // The brackets or quotes round the value stay.
            outline.short += &whole[copied..=first];
            outline.set_aside.insert(outline.short.len() - 1, &whole[first..=last]);
            copied = last;
        }
        outline.short += &whole[copied..];
        outline
    }

    pub fn parse<'b, T: Deserialize<'b>>(&'b self) -> Result<T, FormatError> {
        // An error gives its line and column in the whole text.
        from_json(&self.short).or_else(|_| from_json(self.whole))
    }

    /// The whole text of a value that came from [`Self::parse`].
    pub fn text_of<'b>(&'b self, value: &'b RawValue) -> &'b str {
        let start = offset(&self.short, value.get());
        self.set_aside.get(&start).copied().unwrap_or(value.get())
    }
}

/// Finds the long values of `keys`.
#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    keys: &'a [&'a str],
    depth: usize,
    /// Where the content of the open string begins.
    string: Option<usize>,
    is_escaped: bool,
    last_string: &'a str,
    follows_key: bool,
    /// Where the open value of one of `keys` begins, and its depth.
    value: Option<(usize, usize)>,
    /// The first and the last byte of each.
    found: Vec<(usize, usize)>,
}

impl Scanner<'_> {
    /// Reads the next `piece` of the text.
    fn scan(&mut self, piece: &str) {
        for (byte, at) in piece.bytes().zip(offset(self.text, piece)..) {
            match (self.string, byte) {
                (Some(start), b'"') if !self.is_escaped => {
                    self.last_string = &self.text[start..at];
                    self.string = None;
                    self.end_value(at);
                }
                (Some(_), _) => self.is_escaped = !self.is_escaped && byte == b'\\',
                (None, b'"') => {
                    self.begin_value(at);
                    self.string = Some(at + 1);
                }
                (None, b'[' | b'{') => {
                    self.begin_value(at);
                    self.depth += 1;
                }
                (None, b']' | b'}') => {
                    self.depth = self.depth.saturating_sub(1);
                    self.end_value(at);
                }
                (None, b':') => {
                    self.follows_key =
                        self.value.is_none() && self.keys.contains(&self.last_string);
                }
                (None, b',') => self.follows_key = false,
                (None, _) => {}
            }
        }
    }

    fn begin_value(&mut self, at: usize) {
        if std::mem::take(&mut self.follows_key) {
            self.value = Some((at, self.depth));
        }
    }

    fn end_value(&mut self, at: usize) {
        if let Some((first, _)) = self.value.take_if(|(_, depth)| *depth == self.depth)
            && at - first >= LEAST_SET_ASIDE
        {
            self.found.push((first, at));
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::job::finish;

    type Members<'a> = BTreeMap<String, &'a RawValue>;

    #[test]
    fn only_the_long_values_of_the_keys_are_set_aside_and_all_come_back_whole() {
        let awkward = "墙 \\\"]}: \"a\":[\\".repeat(9000);
        let values = json!({
            "a": vec![json!({"a": [1, 2], "s": "]"}); 9000],
            "b": awkward,
            "c": null,
            "d": vec![0; 900],
            "e": [1, 2],
        });
        for text in [values.to_string(), format!("{values:#}")] {
            let outline = finish(Outline::new(&text, &["a", "b", "c", "e"]));
            let short: Members<'_> = outline.parse().unwrap();
            let mut emptied = Vec::new();
            for (key, value) in from_json::<Members<'_>>(&text).unwrap() {
                assert!(outline.text_of(short[&key]) == value.get(), "{key}");
                emptied.extend((short[&key].get() != value.get()).then_some(key));
            }
            assert_eq!(emptied, ["a", "b"]);
        }
    }

    #[test]
    fn an_error_after_a_long_value_has_its_line_in_the_whole_text() {
        let list = "1,\n".repeat(999);
        for end in ["1], oops}", "1", "1}}"] {
            let text = format!("{{\"a\": [{list}{end}");
            let error = finish(Outline::new(&text, &["a"])).parse::<Members<'_>>().unwrap_err();
            assert!(error.to_string().contains("line 1000 "), "{error}");
        }
    }
}
