//! What stands above the values of a matrix: comments, titles and a declaration.

use super::tokens::{Token, Tokens, classify, number};
use crate::formats::text::{HEAD_LINES, MAX_TITLE_BYTES, has_word, offset, opening, split_line};

pub(super) struct Preamble<'a> {
    /// The text from the first bracket or value on.
    pub body: &'a str,
    /// The first comment that would be a row if its `#` were a wall.
    pub doubtful_comment: Option<&'a str>,
    title: &'a str,
}

impl<'a> Preamble<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut preamble = Self { body: text, doubtful_comment: None, title: "" };
        let mut tokens = Tokens { rest: text };
        let mut titles = 0;
        while titles < HEAD_LINES
            && let Some((token, word)) = tokens.next()
        {
            match token {
                Token::LineEnd => preamble.body = tokens.rest,
                Token::Hash if failed_formula(word).is_some() => break,
                Token::Hash if is_wall_or_comment(word) => {
                    preamble.doubtful_comment.get_or_insert(word);
                }
                Token::Word | Token::Open(_) => {
                    let rest = &text[offset(text, word)..];
                    let line = split_line(rest).0;
                    if token != Token::Word && !line.starts_with(['[', '(']) {
                        break;
                    }
                    if let Some(value) = declared(line).or_else(|| initialised(line, rest)) {
                        preamble.body = &text[offset(text, value)..];
                        break;
                    }
                    let is_code = begins_values(line) && !is_label(opening(line));
                    if !awaits_value(line) && (is_code || !is_title(line)) {
                        break;
                    }
                    preamble.title = line;
                    titles += 1;
                    tokens.rest = &text[offset(text, line) + line.len()..];
                    preamble.body = tokens.rest;
                }
                _ => {}
            }
        }
        preamble
    }

    /// The first word of a title that could as well be a row of `width` cells with a mistake.
    pub fn doubtful_word(&self, width: usize) -> Option<&'a str> {
        let fields = words(self.title);
        let fits = fields.clone().count() == width && fields.clone().any(is_number);
        let is_punctuated = |line: &str| line.contains([',', ';', '\t', '[', '{']);
        let matches = is_punctuated(self.title) == is_punctuated(split_line(self.body).0);
        fields.into_iter().find(|word| fits && matches && !is_number(word))
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    Tokens { rest: line }.filter(|&(token, _)| token == Token::Word).map(|(_, word)| word)
}

fn is_number(word: &str) -> bool {
    number(word).is_some()
}

/// Whether a `#` comment holds values alone, as it would if the `#` were meant as a wall.
pub(super) fn is_wall_or_comment(comment: &str) -> bool {
    comment.contains(|c: char| c.is_ascii_digit())
        && comment.chars().all(|c| c.is_ascii_digit() || classify(c) != Token::Word)
}

/// What a spreadsheet writes for a failed formula, such as `#N/A`, if `comment` begins so.
pub(super) fn failed_formula(comment: &str) -> Option<&str> {
    let cell = comment.split([',', ';', '\t', '"']).next()?.trim_end();
    let is_shouted = !cell.contains(|c: char| c.is_lowercase() || c == ' ');
    (cell == "#N/A" || is_shouted && cell.len() > 2 && cell.ends_with(['!', '?'])).then_some(cell)
}

/// Whether `text` begins with a bracket, bare or after a constructor such as `np.array` or `new`.
pub(super) fn begins_values(text: &str) -> bool {
    let mut tokens = Tokens { rest: text };
    match tokens.next() {
        Some((Token::Open(_), _) | (Token::Word, "new")) => true,
        Some((Token::Word, word)) => {
            word.starts_with(char::is_alphabetic)
                && matches!(tokens.next(), Some((Token::Open(_), _)))
        }
        _ => false,
    }
}

/// A title in brackets, such as `[Level one]`.
fn is_label(line: &str) -> bool {
    line.starts_with(['[', '('])
        && line.trim_end().ends_with([']', ')'])
        && !words(line).any(is_number)
}

/// A declaration whose value begins on the next line.
fn awaits_value(line: &str) -> bool {
    line.len() <= MAX_TITLE_BYTES && words(line).last().is_some_and(|word| word.ends_with('='))
}

/// What follows `grid =` or `Grid:`, if the values begin there.
fn declared(line: &str) -> Option<&str> {
    let head = opening(line);
    let sign = head.find('=').or_else(|| head.find(':'))?;
    let name = &line[..sign];
    let value = line[sign + 1..].trim_start();
    // `array([[0, 1]], dtype=int)` declares nothing, and `int grid[2][2] =` closes its brackets.
    let count = |brackets: [char; 3]| name.matches(brackets).count();
    let is_name = !name.starts_with(|c: char| c.is_ascii_digit() || "[(".contains(c))
        && !name.contains(['#', '/'])
        && count(['(', '[', '{']) == count([')', ']', '}']);
    // `N = 10` and `WALL = -1` are constants, and `grid = 010` is a row.
    let is_packed = |word: &str| {
        let least = if word.starts_with('0') { 2 } else { 3 };
        word.len() >= least && word.chars().all(|c| "-01".contains(c))
    };
    let is_row =
        || words(value).all(is_number) && (words(value).count() > 1 || words(value).any(is_packed));
    (is_name && (begins_values(value) || is_row())).then_some(value)
}

/// The braces of C++'s `vector<vector<int>> grid{{0, 1}}`. `rest` begins with `line`.
fn initialised<'a>(line: &str, rest: &'a str) -> Option<&'a str> {
    let (name, value) = rest.split_at(opening(line).find('{')?);
    let is_name = name.starts_with(char::is_alphabetic) && !name.contains(['#', '/', '(', '=']);
    (is_name && value[1..].trim_start().starts_with('{')).then_some(value)
}

/// Whether `line` is prose, an underline or the names of columns, rather than a faulty row.
fn is_title(line: &str) -> bool {
    if line.len() > MAX_TITLE_BYTES {
        return false;
    }
    let fields: Vec<&str> = words(line).collect();
    let numbers = fields.iter().filter(|word| is_number(word)).count();
    let repeats = fields.len() > 1 && fields.windows(2).any(|pair| pair[0] == pair[1]);
    let is_prose = |word: &&str| {
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        has_word(word) && (2 * digits < word.len() || word.starts_with(char::is_alphabetic))
    };
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && !["S", "G"].contains(word);
    let is_underline = line.trim_end().chars().all(|c| "-=_*".contains(c));
    let is_sentence = if line.contains(" = ") {
        fields.iter().any(is_name)
    } else {
        // A row with a remark after it begins with a number.
        !repeats && fields.iter().any(is_prose) && !is_number(fields[0])
    };
    is_underline
        || (is_sentence && 2 * numbers <= fields.len())
        || (fields.len() > 1 && !repeats && fields.iter().all(is_name))
}
