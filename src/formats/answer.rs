//! A list of cells, as a student's program prints it or a student types it.
//!
//! Cells are pairs in brackets, names such as `C4`, or bare pairs. Only one of these kinds is read
//! from a text, so that the step numbers and costs around the cells are not taken for cells.

use super::FormatError;
use super::lines::{lines, number, unfenced};
use crate::grid::{Cell, CellNames, TypedCell};
use crate::language::tr;

const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!("an answer may have 16 MiB"))]
    TooLong,
    #[error("{}", tr!("there is no cell here: write them like (2, 1), (2, 2), or 2,1 on each line, or C2 C3"))]
    NoCells,
    #[error("{}", tr!("these numbers do not pair up: write each cell like (2, 1)"))]
    Unpaired,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number(i32),
    Word(&'a str),
    Open,
    Close,
    Comma,
    /// Any other sign but white space.
    Sign,
}

pub(crate) fn read(text: &str, names: CellNames) -> Result<Vec<Cell>, FormatError> {
    if text.len() > MAX_BYTES {
        return Err(FormatError::malformed(Fault::TooLong));
    }
    let body = unfenced(text.trim_start_matches('\u{feff}'));
    let mut readers = [bracketed, lettered];
    if names == CellNames::Lettered {
        readers.reverse();
    }
    let cells = match readers.iter().map(|read| read(body)).find(|cells| !cells.is_empty()) {
        Some(cells) => cells,
        None => bare(body).map_err(|line| FormatError::at(text, line, Fault::Unpaired))?,
    };
    if cells.is_empty() {
        return Err(FormatError::malformed(Fault::NoCells));
    }
    Ok(cells.into_iter().map(|cell| names.cell(cell)).collect())
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    let mut follows_word = false;
    std::iter::from_fn(move || {
        // A dash is a minus only where it does not join two cells, as in `2,1-2,2`.
        let may_be_negative = !follows_word || rest.starts_with(char::is_whitespace);
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let is_negative = first == '-' && may_be_negative && starts_with_digit(&rest[1..]);
        follows_word = is_negative || first.is_alphanumeric();
        let is_end = |&(at, c): &(usize, char)| {
            let is_point = c == '.' && starts_with_digit(&rest[at + 1..]);
            !follows_word || !(c.is_alphanumeric() || is_point)
        };
        let end = rest.char_indices().skip(1).find(is_end).map_or(rest.len(), |(at, _)| at);
        let word;
        (word, rest) = rest.split_at(end);
        Some(match first {
            _ if follows_word => match number(word).and_then(|value| value.try_into().ok()) {
                Some(value) => Token::Number(value),
                None => Token::Word(word),
            },
            '(' | '[' | '{' | '<' | '（' | '【' => Token::Open,
            // This also ends an arrow, where it closes nothing that holds two numbers.
            ')' | ']' | '}' | '>' | '）' | '】' => Token::Close,
            ',' | '，' => Token::Comma,
            _ => Token::Sign,
        })
    })
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Each pair of brackets that holds two numbers and no cell, as `(2, 1)` and `Node(x=2, y=1)` do.
fn bracketed(text: &str) -> Vec<TypedCell> {
    /// What an open bracket holds so far.
    #[derive(Default)]
    struct Group {
        first_numbers: [i32; 2],
        numbers: usize,
        cells_before: usize,
    }

    let mut cells = Vec::new();
    let mut groups: Vec<Group> = Vec::new();
    for token in tokens(text) {
        let number = match token {
            Token::Number(value) => Some(value),
            Token::Open => {
                groups.push(Group { cells_before: cells.len(), ..Group::default() });
                None
            }
            Token::Close => match groups.pop().filter(|group| group.cells_before == cells.len()) {
                // NumPy prints a number as `np.int64(2)`.
                Some(Group { numbers: 1, first_numbers: [only, _], .. }) => Some(only),
                Some(Group { numbers: 2, first_numbers: [a, b], .. }) => {
                    cells.push(TypedCell::Pair(a, b));
                    None
                }
                _ => None,
            },
            _ => None,
        };
        if let Some((value, group)) = number.zip(groups.last_mut()) {
            group.first_numbers[group.numbers.min(1)] = value;
            group.numbers += 1;
        }
    }
    cells
}

fn lettered(text: &str) -> Vec<TypedCell> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    // A title such as `Lab3` is no cell.
    let has_one_case =
        |word: &&str| !word.contains(char::is_uppercase) || !word.contains(char::is_lowercase);
    let cells: Vec<TypedCell> =
        words.filter(has_one_case).filter_map(TypedCell::lettered).collect();
    // Nor is the one in `HW2`, above a list of pairs.
    let has_pairs = || bare(text).is_ok_and(|pairs| pairs.len() > cells.len());
    if cells.is_empty() || has_pairs() { Vec::new() } else { cells }
}

/// Pairs with a comma between them, or else lines of two numbers. It fails with a line of numbers
/// that holds no pair.
fn bare(text: &str) -> Result<Vec<TypedCell>, &str> {
    let mut joined = Vec::new();
    let mut alone = Vec::new();
    let mut unpaired = None;
    for line in lines(text) {
        let tokens: Vec<Token> = tokens(line).collect();
        let is_joined = |a: &Token, b: &Token| {
            matches!((a, b), (Token::Number(_), Token::Comma) | (Token::Comma, Token::Number(_)))
        };
        let before = joined.len();
        for chain in tokens.chunk_by(is_joined) {
            match numbers(chain)[..] {
                [a, b] => joined.push(TypedCell::Pair(a, b)),
                [_, _, _, ..] => return Err(line),
                _ => {}
            }
        }
        let has_words = tokens.iter().any(|token| matches!(token, Token::Word(_)));
        match numbers(&tokens)[..] {
            _ if joined.len() > before => {}
            [a, b] if !has_words || has_labels(&tokens) => {
                alone.push((line, TypedCell::Pair(a, b)));
            }
            [_, _, _, ..] if !has_words => unpaired = unpaired.or(Some(line)),
            _ => {}
        }
    }
    match (unpaired, alone.first()) {
        (Some(line), _) => Err(line),
        (None, Some(&(line, _))) if !joined.is_empty() => Err(line),
        _ => Ok(joined.into_iter().chain(alone.into_iter().map(|(_, cell)| cell)).collect()),
    }
}

fn numbers(tokens: &[Token]) -> Vec<i32> {
    let value = |token: &Token| if let Token::Number(value) = token { Some(*value) } else { None };
    tokens.iter().filter_map(value).collect()
}

/// Whether a line names its numbers as `x=2 y=1` does.
fn has_labels(tokens: &[Token]) -> bool {
    let is_first_label = |word: &str| ["x", "row"].iter().any(|it| it.eq_ignore_ascii_case(word));
    tokens.iter().any(|token| matches!(token, Token::Word(word) if is_first_label(word)))
}
