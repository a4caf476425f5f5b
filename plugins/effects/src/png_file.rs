//! Writing pixels to a PNG file.

use std::io::Write;

use copra::glam::UVec2;
use copra::prelude::*;

/// Writes premultiplied pixels. The file is replaced whole or not at all.
pub fn save(cx: &Cx, file: &str, size: UVec2, mut pixels: Vec<u8>) -> Result {
    cx.run_info().check_may_write(file)?;
    unpremultiply(&mut pixels);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;

    if file.starts_with("user://") {
        return cx.user_files().write(file, bytes);
    }
    let mut draft = copra::Draft::of(file.as_ref())?;
    draft.file.write_all(&bytes)?;
    draft.file.sync_all()?;
    Ok(draft.finish()?)
}

fn unpremultiply(pixels: &mut [u8]) {
    for [r, g, b, a] in pixels.as_chunks_mut().0 {
        let alpha = u16::from(*a);
        for level in [r, g, b] {
            let straight = (u16::from(*level) * 255 + alpha / 2).checked_div(alpha);
            *level = straight.map_or(0, |straight| straight.min(255) as u8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_survives_saving_and_loading() {
        let levels = |alpha| (0..=alpha).flat_map(move |level| [level, 0, alpha, alpha]);
        let original: Vec<u8> = (0..=255).flat_map(levels).collect();
        let mut pixels = original.clone();
        unpremultiply(&mut pixels);
        copra::draw::premultiply(&mut pixels);
        assert!(pixels == original);
    }
}
