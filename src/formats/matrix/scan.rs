//! Finds the rows of a matrix among its brackets, separators and line ends.

use super::preamble::{Preamble, begins_values, failed_formula, is_wall_or_comment};
use super::tokens::{Bracket, Token, Tokens, number, packed};
use super::{Fault, Values};
use crate::formats::FormatError;
use crate::formats::text::{offset, opening, split_line};
use crate::job::Pace;

const MAX_DEPTH: usize = 16;
/// From this length on, a run such as 0, 1, 2, 3 is taken for a spreadsheet's numbering.
const MIN_NUMBERING: usize = 4;

/// The separators since the last value, or since the row began.
#[derive(Clone, Copy, Default)]
struct Gap {
    commas: usize,
    semicolons: usize,
    tabs: usize,
    in_quotes: bool,
}

impl Gap {
    /// How many cell borders a spreadsheet would see. Beside a comma, a tab is only spacing.
    fn borders(self) -> usize {
        if self.commas + self.semicolons > 0 { self.commas + self.semicolons } else { self.tabs }
    }

    fn kind(self) -> [bool; 3] {
        [self.commas > 0, self.semicolons > 0, self.in_quotes]
    }
}

struct Scanner<'a> {
    values: Values<'a>,
    tokens: Tokens<'a>,
    open: Vec<(Bracket, &'a str)>,
    gap: Gap,
    in_quotes: bool,
    /// The kind of the first gap in this row.
    separator: Option<[bool; 3]>,
    /// The first value, with the depth of its brackets and the empty cells before it.
    first: Option<(&'a str, usize, usize)>,
    /// Whether the bracket round all rows has closed.
    finished: bool,
    /// Whether each digit is a value. The first word settles it.
    packed: Option<bool>,
}

/// An `exported` matrix is known to have separators, and no numbering.
pub(super) async fn scan(text: &str, exported: bool) -> Result<Values<'_>, FormatError> {
    let preamble = Preamble::new(text);
    let mut scanner = Scanner {
        values: Values::new(text),
        tokens: Tokens { rest: preamble.body },
        open: Vec::new(),
        gap: Gap::default(),
        in_quotes: false,
        separator: None,
        first: None,
        finished: false,
        packed: exported.then_some(false),
    };
    let mut pace = Pace::default();
    while let Some((token, place)) = scanner.tokens.next() {
        scanner.take(token, place)?;
        pace.add(place.len()).await;
    }
    if let Some(comment) = preamble.doubtful_comment.filter(|_| !scanner.has_brackets()) {
        return Err(scanner.values.fault(comment, Fault::WallOrComment));
    }
    if let Some(&(_, bracket)) = scanner.open.last() {
        return Err(scanner.values.fault(bracket, Fault::Bracket));
    }
    scanner.end_row(&text[text.len()..])?;
    if let Some(word) = preamble.doubtful_word(scanner.values.rows.width()).filter(|_| !exported) {
        return Err(scanner.values.not_number(word));
    }
    if let Some((first, ..)) = scanner.first.filter(|_| scanner.is_flattened(&preamble)) {
        return Err(scanner.values.fault(first, Fault::Flat));
    }
    if !exported {
        scanner.check_numbering()?;
    }
    Ok(scanner.values)
}

impl<'a> Scanner<'a> {
    fn take(&mut self, token: Token, place: &'a str) -> Result<(), FormatError> {
        let bracketed = !self.open.is_empty();
        match token {
            Token::Word => self.word(place)?,
            Token::Open(_) if self.open.len() == MAX_DEPTH => {
                return Err(self.values.fault(place, Fault::Nesting));
            }
            Token::Open(bracket) => {
                self.end_row(place)?;
                self.open.push((bracket, place));
            }
            Token::Close(bracket) => {
                if self.open.pop().map(|(open, _)| open) != Some(bracket) {
                    return Err(self.values.fault(place, Fault::Bracket));
                }
                self.end_row(place)?;
                self.finished |=
                    self.first.is_some_and(|(_, depth, _)| self.open.len() + 1 < depth);
            }
            // MATLAB's `[0 1; 1 0]`.
            Token::Semicolon if bracketed && self.separator.is_some_and(|[_, semi, _]| !semi) => {
                self.end_row(place)?;
            }
            Token::Semicolon => self.gap.semicolons += 1,
            Token::Comma => {
                self.gap.commas += 1;
                self.gap.in_quotes |= self.in_quotes;
            }
            Token::Tab if !bracketed => self.gap.tabs += 1,
            Token::Quote => self.in_quotes = !self.in_quotes,
            Token::LineEnd if !self.rows_may_wrap() => self.end_row(place)?,
            Token::Hash if !bracketed && let Some(cell) = failed_formula(place) => {
                return Err(self.values.not_number(cell));
            }
            Token::Hash if !bracketed && !self.has_brackets() && self.may_be_wall(place) => {
                return Err(self.values.fault(place, Fault::WallOrComment));
            }
            Token::Tab | Token::Space | Token::LineEnd | Token::Hash => {}
        }
        Ok(())
    }

    /// Whether the values stand in brackets. Then a `#` outside them can only be a comment.
    fn has_brackets(&self) -> bool {
        self.first.is_some_and(|(_, depth, _)| depth > 0)
    }

    fn may_be_wall(&self, comment: &str) -> bool {
        let ends_row = self.values.rows.pending() > 0 && !comment.contains(char::is_alphanumeric);
        ends_row || is_wall_or_comment(comment)
    }

    /// A row in brackets of its own may run over several lines, as numpy prints a long one.
    fn rows_may_wrap(&self) -> bool {
        let round = self.open.iter().filter(|&&(bracket, _)| bracket == Bracket::Round).count();
        round >= 2 || self.open.len() - round >= 2
    }

    fn end_row(&mut self, place: &str) -> Result<(), FormatError> {
        self.gap = Gap::default();
        self.separator = None;
        self.in_quotes = false;
        self.values.rows.end_row(place)
    }

    fn word(&mut self, word: &'a str) -> Result<(), FormatError> {
        let value = number(word);
        if value.is_none() && self.values.rows.pending() == 0 && self.skip_code(word) {
            return Ok(());
        }
        let is_packed = self.packed.unwrap_or_else(|| self.is_whole_row(word));
        self.packed = Some(is_packed);
        // Under a first row of one digit, `000` is a longer row rather than a number.
        let is_padded = || self.values.rows.width() == 1 && word.starts_with("00");
        if is_packed || is_padded() {
            if self.open.len() == 1 {
                // A list of strings has a row in each.
                self.end_row(word)?;
            }
            self.check_place(word)?;
            for (value, digit) in packed(word) {
                self.values.push(value.ok_or_else(|| self.values.not_number(digit))?, digit)?;
            }
            return Ok(());
        }
        let value = value.ok_or_else(|| self.values.not_number(word))?;
        self.check_place(word)?;
        self.values.push(value, word)
    }

    /// Whether the first word is a row of digits: alone on its line, or a string in a list.
    fn is_whole_row(&self, word: &str) -> bool {
        let word = opening(word);
        let digits = packed(word).take_while(|(value, _)| value.is_some()).count();
        let is_one_number = packed(word).count() > digits && number(word).is_some();
        let mut line = self.tokens.clone().take_while(|&(token, _)| token != Token::LineEnd);
        let is_alone = !self.rows_may_wrap() && line.all(|(token, _)| token != Token::Word);
        let is_listed = self.in_quotes && self.open.len() == 1 && digits > 2;
        digits > 1 && !is_one_number && (is_alone || is_listed)
    }

    /// Passes over `np.array`, `new int[3,4]`, `dtype=int8` and their like.
    fn skip_code(&mut self, word: &'a str) -> bool {
        let text = self.values.text;
        let rest = self.tokens.rest;
        let in_call = matches!(self.open.last(), Some((Bracket::Round, _)));
        if word == "new" {
            self.tokens.rest = &rest[rest.find(['{', '\n', '\r']).unwrap_or(rest.len())..];
            // A constructor with no brace of its own must not swallow a row.
            let skipped = &rest[..rest.len() - self.tokens.rest.len()];
            return self.tokens.rest.starts_with('{')
                || self.first.is_none() && !skipped.contains("((");
        }
        // The key in JSON's `{"grid": [[0, 1]]}`.
        if let Some(value) = rest.strip_prefix("\":").filter(|_| self.first.is_none()) {
            self.tokens.rest = value;
            return true;
        }
        if self.finished && in_call {
            let arguments = split_line(rest).0;
            self.tokens.rest = &rest[arguments.rfind(')').unwrap_or(arguments.len())..];
            return true;
        }
        (self.first.is_none() || !self.open.is_empty())
            && begins_values(&text[offset(text, word)..])
    }

    /// Checks that a value stands where the values before it lead one to expect it.
    fn check_place(&mut self, word: &'a str) -> Result<(), FormatError> {
        let gap = std::mem::take(&mut self.gap);
        let (first, depth, margin) =
            *self.first.get_or_insert((word, self.open.len(), gap.borders()));
        let begins_row = self.values.rows.pending() == 0;
        let (place, fault) = if self.finished || depth != self.open.len() {
            (word, Fault::Nesting)
        } else if begins_row && depth == 0 && gap.borders() < margin {
            let numbered =
                self.values.rows.height() == 1 && counts_up(self.values.rows.cells().iter(), 2);
            (first, if numbered { Fault::HeaderRow } else { Fault::EmptyCell })
        } else if gap.borders() > if begins_row { margin.max(depth.min(1)) } else { 1 } {
            (word, Fault::EmptyCell)
        } else if !begins_row && *self.separator.get_or_insert(gap.kind()) != gap.kind() {
            (word, Fault::Separators)
        } else {
            return Ok(());
        };
        Err(self.values.fault(place, fault))
    }

    /// C allows `int grid[2][2] = {0, 1, 0, 0}`, which would be read as one long row.
    fn is_flattened(&self, preamble: &Preamble<'_>) -> bool {
        let declaration = &self.values.text[..offset(self.values.text, preamble.body)];
        self.values.rows.height() == 1
            && matches!(self.first, Some((_, 1, _)))
            && declaration.rsplit(['\n', '\r']).next().is_some_and(|line| line.contains("]["))
    }

    /// Refuses a spreadsheet's header row or index column, which would be read as costs.
    fn check_numbering(&self) -> Result<(), FormatError> {
        let rows = &self.values.rows;
        let Some((first, 0, _)) = self.first.filter(|_| rows.width().min(rows.height()) > 1) else {
            return Ok(());
        };
        if counts_up(rows.cells()[..rows.width()].iter(), MIN_NUMBERING) {
            Err(self.values.fault(first, Fault::HeaderRow))
        } else if counts_up(rows.cells().iter().step_by(rows.width()), MIN_NUMBERING) {
            Err(self.values.fault(first, Fault::IndexColumn))
        } else {
            Ok(())
        }
    }
}

/// Whether `values` count up from 0 or 1, and are at least `least` many.
fn counts_up<'a>(values: impl ExactSizeIterator<Item = &'a u16> + Clone, least: usize) -> bool {
    let from = |first: u16| values.clone().zip(first..).all(|(&value, count)| value == count);
    values.len() >= least && (from(0) || from(1))
}
