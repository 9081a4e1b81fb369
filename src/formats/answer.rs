//! A list of cells, as a student's program prints it or a student types it.
//!
//! Cells are pairs in brackets, names such as `C4`, or bare pairs. Only one of these kinds is read
//! from a text, so that the step numbers and costs around the cells are not taken for cells.

use super::lines::{lines, number, unfenced};
use super::{FormatError, excerpt};
use crate::grid::{Cell, CellNames, TypedCell};
use crate::language::tr;

const MAX_BYTES: usize = 16 << 20;
/// Brackets inside so many others are ignored.
const MAX_DEPTH: usize = 64;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!("an answer may have 16 MiB"))]
    TooLong,
    #[error("{}", tr!("there is no cell here: write them like (2, 1), (2, 2), or 2,1 on each line, or C2 C3"))]
    NoCells,
    #[error("{}", tr!("these numbers do not pair up: write each cell like (2, 1)"))]
    Unpaired,
    #[error("{}", tr!("a second list of cells begins here: keep only the one to check"))]
    SecondList,
    #[error("{}", tr!("cells follow both `{0}` and `{1}`: keep only those of the answer", excerpt(.0), excerpt(.1)))]
    MixedLabels(String, String),
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number(i32),
    /// A number that is not whole.
    Fraction,
    Word(&'a str),
    /// With the bracket.
    Open(&'a str),
    Close,
    Comma,
    /// Any other sign but white space.
    Sign,
}

pub(crate) fn parse(text: &str, names: CellNames) -> Result<Vec<Cell>, FormatError> {
    if text.len() > MAX_BYTES {
        return Err(FormatError::malformed(Fault::TooLong));
    }
    let body = unfenced(text.trim_start_matches('\u{feff}'));
    let locate = |(place, fault)| FormatError::at(text, place, fault);
    let mut cells = if names == CellNames::Lettered { lettered(body) } else { Vec::new() };
    if cells.is_empty() {
        cells = bracketed(body).map_err(locate)?;
    }
    if cells.is_empty() {
        cells = lettered(body);
    }
    if cells.is_empty() {
        cells = bare(body).map_err(|line| locate((line, Fault::Unpaired)))?;
    }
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
                None if first.is_ascii_digit() && word.parse::<f64>().is_ok() => Token::Fraction,
                None => Token::Word(word),
            },
            '(' | '[' | '{' | '<' | '（' | '【' => Token::Open(word),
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

/// A cell in brackets.
struct Item<'a> {
    cell: TypedCell,
    /// Its opening bracket.
    place: &'a str,
    /// The last word before it on its line.
    label: Option<&'a str>,
}

/// What an open bracket holds so far.
struct Group<'a> {
    place: &'a str,
    label: Option<&'a str>,
    /// The first two. `None` stands for a fraction.
    numbers: Vec<Option<i32>>,
    has_more_numbers: bool,
    /// Whether a word such as `x` or `row` names its first number.
    is_named: bool,
    items_before: usize,
}

/// Each pair of brackets that holds two numbers and no cell, as `(2, 1)` does, or names them first,
/// as `Node(x=2, y=1, g=0)` does. If some stand together in a list, the others are left out.
fn bracketed(text: &str) -> Result<Vec<TypedCell>, (&str, Fault)> {
    let mut items: Vec<Item> = Vec::new();
    let mut groups: Vec<Group> = Vec::new();
    let mut list = None;
    for line in lines(text) {
        let mut label = None;
        for token in tokens(line) {
            let mut number = None;
            match token {
                Token::Number(value) => number = Some(Some(value)),
                Token::Fraction => number = Some(None),
                Token::Word(word) => {
                    label = Some(word);
                    if let Some(group) = groups.last_mut().filter(|group| group.numbers.is_empty())
                    {
                        group.is_named |= is_first_label(word);
                    }
                }
                Token::Open(place) if groups.len() < MAX_DEPTH => {
                    let items_before = items.len();
                    groups.push(Group {
                        place,
                        label,
                        numbers: Vec::new(),
                        has_more_numbers: false,
                        is_named: false,
                        items_before,
                    });
                }
                Token::Close if let Some(group) = groups.pop() => {
                    let Group { place, items_before, .. } = group;
                    label = None;
                    match (items.len() - items_before, &group.numbers[..]) {
                        // NumPy prints a number as `np.int64(2)`.
                        (0, &[only]) => number = Some(only),
                        (0, &[Some(a), Some(b)]) if group.is_named || !group.has_more_numbers => {
                            items.push(Item {
                                cell: TypedCell::Pair(a, b),
                                place,
                                label: group.label,
                            });
                        }
                        (2.., _)
                            if groups.is_empty()
                                && list.replace(items_before..items.len()).is_some() =>
                        {
                            return Err((place, Fault::SecondList));
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
            match number.zip(groups.last_mut()) {
                Some((_, group)) if group.numbers.len() == 2 => group.has_more_numbers = true,
                Some((value, group)) => group.numbers.push(value),
                None => {}
            }
        }
    }
    if list.is_none() {
        check_labels(&items)?;
    }
    Ok(items[list.unwrap_or(0..items.len())].iter().map(|item| item.cell).collect())
}

/// Cells after different words, such as `Start` and `Expanding`, are not all steps.
fn check_labels<'a>(items: &[Item<'a>]) -> Result<(), (&'a str, Fault)> {
    let mut labelled = items.iter().filter_map(|item| Some((item.label?, item.place)));
    let Some((first, _)) = labelled.next() else { return Ok(()) };
    let other = labelled.find(|(label, _)| !label.eq_ignore_ascii_case(first));
    other.map_or(Ok(()), |(label, place)| {
        Err((place, Fault::MixedLabels(first.into(), label.into())))
    })
}

fn lettered(text: &str) -> Vec<TypedCell> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let names: Vec<&str> = words.filter(|word| TypedCell::lettered(word).is_some()).collect();
    // Beside `C3`, a `g10` is no cell. A title such as `Lab3` never is.
    let has_capitals = names.iter().any(|name| !name.contains(char::is_lowercase));
    let is_cell = |name: &&str| {
        !name.contains(if has_capitals { char::is_lowercase } else { char::is_uppercase })
    };
    let cells: Vec<TypedCell> =
        names.into_iter().filter(is_cell).filter_map(TypedCell::lettered).collect();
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
    tokens.iter().any(|token| matches!(token, Token::Word(word) if is_first_label(word)))
}

fn is_first_label(word: &str) -> bool {
    ["x", "row", "r", "i"].iter().any(|label| label.eq_ignore_ascii_case(word))
}
