//! Converting a font's pages that are not plain pictures of their glyphs.

use std::collections::BTreeMap;
use std::io::Cursor;

use copra::prelude::*;
use copra::standard::font::BitmapGlyph;
use copra::standard::image::Image;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
};

use super::channels::{Channels, Conversion, PageFacts};

/// A page as its file has it. The image plugin's texture will not do: it is premultiplied, which
/// loses whatever is packed beside alpha.
struct Pixels {
    image: image::RgbaImage,
    facts: PageFacts,
}

/// Replaces the pages that need it, and adds one for each further channel that glyphs are packed
/// in. Each glyph comes with its `chnl`.
pub fn convert(
    cx: &Cx,
    files: &[AssetPath],
    pages: &mut Vec<Asset<Image>>,
    channels: Channels,
    glyphs: &mut [(BitmapGlyph, u8)],
) -> Result {
    let mut groups = BTreeMap::<u32, BTreeMap<Option<usize>, Vec<&mut BitmapGlyph>>>::new();
    for (glyph, chnl) in glyphs.iter_mut().filter(|(glyph, _)| glyph.rect.size.min_element() > 0.0)
    {
        groups
            .entry(glyph.page)
            .or_default()
            .entry(channels.packed_in(*chnl))
            .or_default()
            .push(glyph);
    }
    for (page, groups) in groups {
        let file = &files[page as usize];
        let is_packed = groups.keys().any(Option::is_some);
        let Some(pixels) = decode(&cx.read_bytes(file)?, !is_packed && channels.trusts_alpha())
        else {
            if is_packed {
                bail!("{file}: glyphs that are packed in channels need a PNG, TGA or BMP page");
            }
            continue;
        };
        for (nth, (channel, glyphs)) in groups.into_iter().enumerate() {
            let packed = channel.map(|channel| channels.read(channel));
            let Some(conversion) = packed.or_else(|| channels.conversion(pixels.facts)) else {
                continue;
            };
            // Under the page's own name, so that the config's rules for that image apply.
            let converted = cx.decode_asset(file, &pixels.to_png(conversion)?)?;
            if nth == 0 {
                pages[page as usize] = converted;
            } else {
                glyphs.into_iter().for_each(|glyph| glyph.page = pages.len() as u32);
                pages.push(converted);
            }
        }
    }
    Ok(())
}

/// None for a format that font tools do not write, or if `skip_alpha` and the page has alpha.
fn decode(bytes: &[u8], skip_alpha: bool) -> Option<Pixels> {
    // TGA has no signature.
    let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().ok()?;
    let colours = decoder.color_type();
    if skip_alpha && colours.has_alpha() {
        return None;
    }
    let image = DynamicImage::from_decoder(decoder).ok()?.into_rgba8();
    let pixels = || image.as_raw().as_chunks::<4>().0.iter();
    let facts = PageFacts {
        stored_as_grey: !colours.has_color(),
        is_opaque: !colours.has_alpha() || pixels().all(|pixel| pixel[3] == 255),
        is_grey: !colours.has_color() || pixels().all(|&[r, g, b, _]| r == g && g == b),
    };
    Some(Pixels { image, facts })
}

impl Pixels {
    fn to_png(&self, conversion: Conversion) -> Result<Vec<u8>> {
        let pixels = self.image.as_raw().as_chunks().0.iter();
        let pixels: Vec<_> = pixels.map(|&pixel| conversion.apply(pixel)).collect();
        let (mut png, (width, height)) = (Vec::new(), self.image.dimensions());
        PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::NoFilter)
            .write_image(pixels.as_flattened(), width, height, ExtendedColorType::Rgba8)?;
        Ok(png)
    }
}
