//! What the text formats share: lines, titles and numbers.
//!
//! Readers pass slices of the whole text around, and a slice's address gives its line and column
//! once there is something to report.

/// How far down a header or a title is looked for, in lines that are not blank.
pub(super) const HEAD_LINES: usize = 32;
/// A longer line is no title or declaration.
pub(super) const MAX_TITLE_BYTES: usize = 1 << 16;

/// Every line that is not blank, trimmed. A line ends with LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        // Ctrl+Z ends a file that was typed at a DOS prompt.
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{1a}');
        let line;
        (line, rest) = split_line(rest);
        (!line.is_empty()).then(|| line.trim_end())
    })
}

/// The first line, and the rest from its line end on.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()))
}

/// As much of `line` as it takes to tell what kind of line it is.
pub(super) fn opening(line: &str) -> &str {
    &line[..line.floor_char_boundary(MAX_TITLE_BYTES)]
}

/// `text` without the Markdown fence that is often copied with it. Lines keep their numbers.
pub(super) fn unfenced(text: &str) -> &str {
    let inner = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inner.map_or(text, |inner| split_line(inner).1)
}

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// Whether `line` holds a word, which cells drawn with letters (`XXX`, `SG`) are not.
pub(super) fn has_word(line: &str) -> bool {
    // A title in a legacy encoding arrives as replacement characters.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    let is_marker = |c: char| "SsGg".contains(c);
    line.chars().zip(line.chars().skip(1)).any(|(a, b)| {
        is_letter(a) && is_letter(b) && (a != b || !a.is_ascii()) && !(is_marker(a) && is_marker(b))
    })
}

/// The sides in a line such as `20 10` or `20x10`, or `20` for a square.
pub(super) fn sides(line: &str) -> Option<[u32; 2]> {
    let words = line.split([' ', '\t', ',', 'x', '×']).filter(|word| !word.is_empty());
    // `01` and `1 1` are rows.
    let side = |word: &str| word.parse().ok().filter(|&side| side > 1 && !word.starts_with('0'));
    match words.take(3).map(side).collect::<Option<Vec<u32>>>()?[..] {
        [side] => Some([side, side]),
        [first, second] => Some([first, second]),
        _ => None,
    }
}

/// The whole number in `text`, be it written `1`, `1.0` or `1.000e+00`.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let value: f64 = text.parse().ok()?;
        (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
    })
}
