//! Finds the runs of lines that could be a map's rows, between titles, prose and code.

use super::candidates::{Candidate, Candidates, Shape};
use super::edges::{self, Trimmed};
use super::line_kinds::{
    LINE_COST, is_blank, is_comma, is_comment, is_drawn_like, is_listed, is_numeric, is_packed,
    is_prose, is_rule, is_space, length, sample, words,
};
use crate::formats::lines::{lines, offset, raw_lines};
use crate::formats::rows::MAX_SIDE;
use crate::job::Pace;

/// Past this many rows a block is too tall, whatever stands at its edges.
const MAX_ROWS: usize = MAX_SIDE + 16;

#[derive(Default)]
struct Block<'a> {
    /// The prose above it.
    title: &'a str,
    /// Its rows, with the blank lines between them.
    lines: Vec<&'a str>,
    rows: usize,
}

struct Finder<'a, 'b> {
    text: &'a str,
    has_rows_above: bool,
    found: &'b mut Candidates<'a>,
}

pub(super) async fn find<'a>(text: &'a str, found: &mut Candidates<'a>) {
    let mut finder = Finder { text, has_rows_above: false, found };
    let mut block = Block::default();
    let mut previous = "";
    let mut pace = Pace::default();
    for line in raw_lines(text) {
        pace.add(line.len() + LINE_COST).await;
        if is_blank(line) && !line.contains("\"\"\"") {
            if block.rows > 0 && block.lines.len() < 3 * MAX_ROWS {
                block.lines.push(line);
            }
            continue;
        }
        let next = || lines(&text[offset(text, line) + line.len()..]).next().unwrap_or_default();
        let line = without_remark(line);
        let is_drawn = || is_drawn_like(line, previous) || is_drawn_like(line, next());
        let row = if !is_prose(line) || is_drawn() {
            Some(line)
        } else {
            labelled_row(line, next).filter(|_| block.rows == 0)
        };
        if let Some(row) = row {
            block.lines.push(row);
            block.rows += 1;
        } else if block.rows > 0 && is_comment(line) && is_numeric(previous) {
            continue;
        } else {
            let next = Block { title: line, ..Block::default() };
            finder.add(std::mem::replace(&mut block, next), false).await;
        }
        previous = row.unwrap_or(line);
        if block.rows > MAX_ROWS {
            break;
        }
    }
    finder.add(block, true).await;
}

/// A row of numbers without the comment that follows it.
fn without_remark(line: &str) -> &str {
    let starts = memchr::memchr3_iter(b'#', b'/', b'%', line.as_bytes()).next();
    let Some(at) = starts.or_else(|| memchr::memmem::find(line.as_bytes(), b" -- ")) else {
        return line;
    };
    let (row, remark) = line.split_at(at);
    let has_words = || remark.starts_with(['/', ' ']) || is_prose(remark);
    let is_remark = !is_blank(row) && is_numeric(row) && is_comment(remark) && has_words();
    if is_remark { row } else { line }
}

/// What follows `Grid:` or `grid =`, if that is a row of numbers like the `next`.
fn labelled_row<'a>(line: &'a str, next: impl Fn() -> &'a str) -> Option<&'a str> {
    let (_, row) = line.split_once(['=', ':']).filter(|_| !is_comment(line))?;
    let is_row = is_numeric(row) && length(row) > 1 && (is_listed(row) || is_packed(row.trim()));
    (is_row
        && is_numeric(next())
        && words(row).count() == words(next()).count()
        && length(row) == length(next()))
    .then_some(row)
}

impl<'a> Finder<'a, '_> {
    async fn add(&mut self, block: Block<'a>, is_last: bool) {
        if block.rows == 0 {
            return;
        }
        let parts = split_into_maps(&block.lines).await;
        let count = parts.len();
        for (number, lines) in parts.into_iter().enumerate() {
            let has_rows = !lines.iter().all(|line| is_rule(line) || is_blank(line));
            if self.found.wants(self.span(lines)) {
                let title = if number == 0 { block.title } else { "" };
                let Trimmed { rows, has_lost_rows, fault } = edges::trim(title, lines).await;
                let is_alone = is_last && number + 1 == count;
                self.found.add(Candidate {
                    span: self.span(&rows),
                    shape: Shape::Lines(rows),
                    is_alone,
                    is_partial: has_lost_rows || self.has_rows_above || !is_alone,
                    fault,
                });
            }
            self.has_rows_above |= has_rows;
        }
    }

    fn span(&self, lines: &[&'a str]) -> &'a str {
        let Some((first, last)) = lines.first().zip(lines.last()) else { return &self.text[..0] };
        let span = &self.text[offset(self.text, first)..offset(self.text, last) + last.len()];
        // So the lines inside a list of strings are no longer than the list.
        span.trim_matches(|c| is_space(c) || is_comma(c))
    }
}

/// A blank line is ignored, unless the rows above and below it are two maps: of different widths,
/// or each with a wall along it.
async fn split_into_maps<'a, 'b>(lines: &'b [&'a str]) -> Vec<&'b [&'a str]> {
    let is_wall = |line: &str| !sample(line).starts_with('.') && is_rule(line);
    let mut maps: Vec<std::ops::Range<usize>> = Vec::new();
    let mut above: (&[&str], usize) = (&[], 0);
    let mut start = 0;
    let mut pace = Pace::default();
    for paragraph in lines.split(|line| is_blank(line)) {
        let range = start..start + paragraph.len();
        start = range.end + 1;
        let Some(first) = paragraph.first() else { continue };
        let mut width = 0;
        for line in paragraph {
            width = width.max(length(line));
            pace.add(line.len() + LINE_COST).await;
        }
        let rows = above.0.len().min(paragraph.len());
        let are_walled =
            rows > 2 && above.0.last().is_some_and(|last| is_wall(last) && is_wall(first));
        match maps.last_mut() {
            Some(map) if !(are_walled || (rows > 1 && width != above.1)) => map.end = range.end,
            _ => maps.push(range),
        }
        above = (paragraph, width);
    }
    maps.into_iter().map(|range| &lines[range]).collect()
}
