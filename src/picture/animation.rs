//! The search and the walk, as a GIF.

use std::collections::HashMap;

use super::canvas::Canvas;
use super::sheet::Sheet;
use super::{Palette, Rgb};
use crate::study::{Progress, Subject};

const MOST_FRAMES: u64 = 70;
const CLEAR: u8 = 255;

pub fn gif(subject: &Subject, palette: &Palette, progress: &Progress) -> anyhow::Result<Vec<u8>> {
    let mut sheet = Sheet::new(subject, palette, (1100.0, 620.0))?;
    let steps = sheet.seek(u64::MAX)?;
    let (finished, length) = (sheet.draw(None)?, sheet.longest_walk());
    let (searching, walking) = (steps.min(MOST_FRAMES), ((length * 3.0) as u64).min(MOST_FRAMES));

    let (width, height) = finished.size();
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = None;
    for number in 0..=searching + walking {
        progress.report(number as usize, (searching + walking) as usize)?;
        // Delays are in hundredths of a second.
        let (canvas, delay) = if number < searching {
            sheet.seek(steps * number / searching)?;
            (sheet.draw(Some(0.0))?, if number == 0 { 70 } else { (400 / searching).min(30) })
        } else {
            sheet.seek(u64::MAX)?;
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

/// A frame that is clear wherever `canvas` equals `shown`. Its palette is the commonest colours as
/// they are: a general quantiser would shift the flat ones, and they would flicker.
fn changes(canvas: &Canvas, shown: Option<&Canvas>) -> gif::Frame<'static> {
    let (width, height) = canvas.size();
    let changed = |(x, y)| {
        Some(canvas.get(x, y)).filter(|&now| shown.is_none_or(|shown| shown.get(x, y) != now))
    };
    let pixels: Vec<Option<Rgb>> =
        (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(changed).collect();
    let mut counts: HashMap<Rgb, u32> = HashMap::new();
    for &colour in pixels.iter().flatten() {
        *counts.entry(colour).or_default() += 1;
    }
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let gap =
        |a: Rgb, b: Rgb| (0..3).map(|at| u32::from(a.0[at].abs_diff(b.0[at])).pow(2)).sum::<u32>();
    let nearest = |colour| colours.iter().zip(0..CLEAR).min_by_key(|&(&kept, _)| gap(kept, colour));
    let places: HashMap<Rgb, u8> =
        colours.iter().filter_map(|&colour| Some((colour, nearest(colour)?.1))).collect();
    colours.resize(256, Rgb([0; 3]));
    gif::Frame {
        width: width as u16,
        height: height as u16,
        palette: Some(colours.iter().flat_map(|colour| colour.0).collect()),
        transparent: Some(CLEAR),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.iter().map(|pixel| pixel.map_or(CLEAR, |colour| places[&colour])).collect(),
        ..gif::Frame::default()
    }
}
