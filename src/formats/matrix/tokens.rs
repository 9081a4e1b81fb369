//! The characters of a matrix, sorted into words and punctuation. Comments are dropped.

use crate::formats::text::{split_line, whole_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Word,
    Open(Bracket),
    Close(Bracket),
    Comma,
    Semicolon,
    Tab,
    Space,
    Quote,
    LineEnd,
    /// A `#` comment, to the end of its line.
    Hash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Round,
    Square,
    Curly,
}

/// Chinese keyboards type the full-width forms.
#[inline]
pub(super) fn classify(c: char) -> Token {
    match c {
        '0'..='9' => Token::Word,
        ',' | '，' | '、' => Token::Comma,
        ';' | '；' => Token::Semicolon,
        '(' | '（' => Token::Open(Bracket::Round),
        ')' | '）' => Token::Close(Bracket::Round),
        '[' | '【' | '［' => Token::Open(Bracket::Square),
        ']' | '】' | '］' => Token::Close(Bracket::Square),
        '{' | '｛' => Token::Open(Bracket::Curly),
        '}' | '｝' => Token::Close(Bracket::Curly),
        '"' | '\'' | '“' | '”' | '‘' | '’' => Token::Quote,
        '\t' => Token::Tab,
        '\n' | '\r' => Token::LineEnd,
        '#' => Token::Hash,
        '|' | '\u{1a}' | '\u{200b}' | '\u{feff}' => Token::Space,
        _ if c.is_whitespace() => Token::Space,
        _ => Token::Word,
    }
}

/// The comment that `text` begins with, unless that is a `#` comment, and its length.
fn comment(text: &str) -> Option<(Token, usize)> {
    match text.as_bytes() {
        [b'/', b'/', ..] | [b'%', b' ' | b'%', ..] | [b'-', b'-', b' ', ..] => {
            Some((Token::Space, split_line(text).0.len()))
        }
        // One that never ends is a faulty word, so that its end is looked for only once.
        [b'/', b'*', ..] => Some(
            text[2..].find("*/").map_or((Token::Word, text.len()), |end| (Token::Space, end + 4)),
        ),
        _ => None,
    }
}

/// Each token with its text.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub rest: &'a str,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest;
        let first = rest.chars().next()?;
        let (token, length) = match classify(first) {
            Token::Hash => (Token::Hash, split_line(rest).0.len()),
            Token::Word => comment(rest).unwrap_or_else(|| {
                let tail = &rest[first.len_utf8()..];
                let end = tail.char_indices().find(|&(at, c)| {
                    classify(c) != Token::Word || c == '/' && tail[at + 1..].starts_with(['/', '*'])
                });
                (Token::Word, first.len_utf8() + end.map_or(tail.len(), |(at, _)| at))
            }),
            token => (token, first.len_utf8()),
        };
        self.rest = &rest[length..];
        Some((token, &rest[..length]))
    }
}

/// The whole number that `word` is, with the suffix of a typed literal (`1f`, `1L`) or without.
#[inline]
pub(super) fn number(word: &str) -> Option<i64> {
    if let &[digit @ b'0'..=b'9'] = word.as_bytes() {
        return Some((digit - b'0').into());
    }
    let word = word.strip_suffix(['f', 'F', 'L']).unwrap_or(word);
    if word.is_ascii() {
        return whole_number(word);
    }
    let plain = |c: char| match c {
        '−' | '–' | '－' => '-',
        '０'..='９' => char::from(b'0' + (u32::from(c) - u32::from('０')) as u8),
        _ => c,
    };
    whole_number(&word.chars().map(plain).collect::<String>())
}

/// The values of a row with nothing between them, such as `0110` or `0-1-10`.
pub(super) fn packed(word: &str) -> impl Iterator<Item = (Option<i64>, &str)> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let length = if rest.starts_with("-1") { 2 } else { rest.chars().next()?.len_utf8() };
        let value;
        (value, rest) = rest.split_at(length);
        Some((number(value), value))
    })
}
