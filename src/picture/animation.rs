//! The search and the walk, as a GIF.

use std::collections::HashMap;
use std::iter::repeat_n;

use super::canvas::Canvas;
use super::sheet::Sheet;
use super::{Palette, Rgb};
use crate::job::Progress;
use crate::study::SearchSetup;

const MOST_FRAMES: u64 = 70;
const CLEAR: u8 = 255;

pub async fn gif(
    setup: &SearchSetup,
    palette: &Palette,
    has_numbers: bool,
    progress: &Progress,
) -> anyhow::Result<Vec<u8>> {
    // The progress is counted in frames, so that of the searches is not shown.
    let hidden = &Progress::default();
    let mut sheet = Sheet::new(setup, palette, (1100.0, 620.0), has_numbers, hidden).await?;
    let steps = sheet.seek(u64::MAX, hidden).await?;
    let finished = sheet.draw(None).await?;
    let length = sheet.longest_walk();
    let searching = steps.min(MOST_FRAMES);
    let walking = ((length * 3.0) as u64).min(MOST_FRAMES);

    let (width, height) = finished.size();
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = None;
    for number in 0..=searching + walking {
        progress.report(number, searching + walking).await;
        // Delays are in hundredths of a second.
        let (canvas, delay) = if number < searching {
            sheet.seek(steps * number / searching, hidden).await?;
            (sheet.draw(Some(0.0)).await?, if number == 0 { 70 } else { (400 / searching).min(30) })
        } else {
            sheet.seek(u64::MAX, hidden).await?;
            let mut canvas = finished.clone();
            let share = (number - searching) as f64 / walking.max(1) as f64;
            sheet.characters(&mut canvas, length * share);
            (canvas, if number == searching + walking { 250 } else { 5 })
        };
        encoder
            .write_frame(&gif::Frame { delay: delay as u16, ..changes(&canvas, shown.as_ref()) })?;
        shown = Some(canvas);
    }
    Ok(encoder.into_inner()?)
}

/// The rows in which `canvas` differs from `shown`, clear wherever it does not. The palette is the
/// commonest colours as they are: a general quantiser would shift the flat ones, and they would
/// flicker.
fn changes(canvas: &Canvas, shown: Option<&Canvas>) -> gif::Frame<'static> {
    let (width, height) = canvas.size();
    let differs = |&y: &u32| shown.is_none_or(|shown| shown.row(y) != canvas.row(y));
    let top = (0..height).find(differs).unwrap_or(0);
    let bottom = (top..height).rfind(differs).unwrap_or(top);
    let mut pixels: Vec<Option<Rgb>> = Vec::new();
    for y in top..=bottom {
        let before = shown.map_or(&[][..], |shown| shown.row(y));
        let changed = |(x, now @ &[r, g, b, _]): (usize, &[u8; 4])| {
            (before.get(x) != Some(now)).then_some(Rgb([r, g, b]))
        };
        pixels.extend(canvas.row(y).iter().enumerate().map(changed));
    }
    let runs = || pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()));
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for (colour, length) in runs().filter_map(|(colour, length)| Some((colour?, length))) {
        *counts.entry(colour).or_default() += length;
    }
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let gap =
        |a: Rgb, b: Rgb| (0..3).map(|at| u32::from(a.0[at].abs_diff(b.0[at])).pow(2)).sum::<u32>();
    let nearest = |colour| colours.iter().zip(0..CLEAR).min_by_key(|&(&kept, _)| gap(kept, colour));
    let places: HashMap<Rgb, u8> =
        colours.iter().filter_map(|&colour| Some((colour, nearest(colour)?.1))).collect();
    let place = |colour: Option<Rgb>| colour.map_or(CLEAR, |colour| places[&colour]);
    colours.resize(256, Rgb([0; 3]));
    gif::Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom + 1 - top) as u16,
        palette: Some(colours.iter().flat_map(|colour| colour.0).collect()),
        transparent: Some(CLEAR),
        dispose: gif::DisposalMethod::Keep,
        buffer: runs().flat_map(|(colour, length)| repeat_n(place(colour), length)).collect(),
        ..gif::Frame::default()
    }
}
