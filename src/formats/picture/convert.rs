//! Only PNG is decoded a row at a time. In a browser, a worker turns other pictures into PNG first.

use image::{ColorType, ImageFormat};
use png::{Compression, Encoder};

use super::{decode, format_of, read};
use crate::formats::{Format, FormatError, Loaded, ReadOptions};

pub(crate) fn is_other_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some_and(|format| format != ImageFormat::Png)
}

/// The same pixels, upright and uncompressed. `None` if the picture cannot be read.
pub(crate) fn to_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let image = decode(bytes, format_of(bytes)?).ok()?;
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, image.width(), image.height());
    encoder.set_compression(Compression::NoCompression);
    encoder.set_color(match image.color() {
        ColorType::L8 => png::ColorType::Grayscale,
        ColorType::La8 => png::ColorType::GrayscaleAlpha,
        ColorType::Rgb8 => png::ColorType::Rgb,
        _ => png::ColorType::Rgba,
    });
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(image.as_bytes()).ok()?;
    writer.finish().ok()?;
    Some(png)
}

/// Reads the result of [`to_png`] as the picture that it came from.
pub(crate) async fn load(png: &[u8], options: &ReadOptions) -> Result<Loaded, FormatError> {
    Ok(Loaded { format: Format::Picture, ..read(png, options).await? })
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::{DynamicImage, Rgba, RgbaImage};

    use super::*;
    use crate::job::finish;

    #[test]
    fn a_picture_reads_the_same_after_it_is_converted() {
        let colours = [[0, 0, 0, 255], [255; 4], [0, 0, 0, 0], [0, 0, 200, 255], [255; 4]];
        let colour = |x: u32, y: u32| Rgba(colours[(x / 8 + 2 * (y / 8)) as usize % 5]);
        let drawing = DynamicImage::from(RgbaImage::from_fn(56, 40, colour));
        let grey = DynamicImage::from(drawing.to_luma8());
        let cases = [
            (&drawing, ImageFormat::Jpeg),
            (&grey, ImageFormat::Jpeg),
            (&drawing, ImageFormat::Gif),
            (&drawing, ImageFormat::Bmp),
            (&drawing, ImageFormat::WebP),
        ];
        let options = ReadOptions::default();
        for (image, format) in cases {
            let mut bytes = Vec::new();
            image.write_to(Cursor::new(&mut bytes), format).unwrap();
            let png = to_png(&bytes).unwrap();
            assert!(is_other_picture(&bytes) && !is_other_picture(&png), "{format:?}");

            let direct = finish(read(&bytes, &options)).unwrap();
            let converted = finish(load(&png, &options)).unwrap();
            assert_eq!(converted.scene.grid, direct.scene.grid, "{format:?}");
            assert_eq!(converted.format, direct.format, "{format:?}");
            assert_eq!(to_png(&bytes[..20]), None, "{format:?}");
        }
    }
}
