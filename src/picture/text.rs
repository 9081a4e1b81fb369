//! The fonts, and text on a canvas.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, PxScaleFont, ScaleFont};

use super::Rgb;
use super::canvas::{Canvas, Point};

/// For each weight, the Latin font and the Chinese one.
pub const REGULAR: [&[u8]; 2] = [
    include_bytes!("../../assets/fonts/Inter-Regular-subset.otf"),
    include_bytes!("../../assets/fonts/NotoSansSC-Regular-subset.otf"),
];
pub const SEMIBOLD: [&[u8]; 2] = [
    include_bytes!("../../assets/fonts/Inter-SemiBold-subset.otf"),
    include_bytes!("../../assets/fonts/NotoSansSC-Bold-subset.otf"),
];

/// The semibold fonts, and then the regular ones, which have more characters.
static FACES: LazyLock<Vec<FontRef<'static>>> = LazyLock::new(|| {
    SEMIBOLD
        .into_iter()
        .chain(REGULAR)
        .filter_map(|bytes| FontRef::try_from_slice(bytes).ok())
        .collect()
});

#[derive(Clone, Copy)]
pub struct Font {
    /// Pixels to the em.
    pub size: f32,
    is_semibold: bool,
}

impl Font {
    pub const fn regular(size: f32) -> Self {
        Self { size, is_semibold: false }
    }

    pub const fn semibold(size: f32) -> Self {
        Self { size, is_semibold: true }
    }

    /// The first face that has `character`.
    fn face_for(self, character: char) -> Option<PxScaleFont<&'static FontRef<'static>>> {
        let mut faces = FACES.iter().skip(if self.is_semibold { 0 } else { SEMIBOLD.len() });
        let face = faces.find(|face| face.glyph_id(character).0 != 0)?;
        Some(face.as_scaled(self.size * face.height_unscaled() / face.units_per_em()?))
    }
}

pub fn width(text: &str, font: Font) -> f32 {
    let advance = |c| font.face_for(c).map(|face| face.h_advance(face.glyph_id(c)));
    text.chars().filter_map(advance).sum()
}

/// Writes `text` rightwards from a point level with its middle.
pub fn write(canvas: &mut Canvas, text: &str, (mut x, y): Point, font: Font, colour: Rgb) {
    for character in text.chars() {
        let Some(face) = font.face_for(character) else { continue };
        let mut glyph = face.scaled_glyph(character);
        glyph.position = ab_glyph::point(x, (y + font.size * 0.36).round());
        x += face.h_advance(glyph.id);
        let Some(glyph) = face.outline_glyph(glyph) else { continue };
        let corner = glyph.px_bounds().min;
        glyph.draw(|dx, dy, cover| {
            canvas.tint((corner.x as u32 + dx, corner.y as u32 + dy), colour, cover);
        });
    }
}
