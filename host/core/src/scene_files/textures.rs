//! The textures that a save holds whole, since no file has their pixels: those that are drawn into
//! or written.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use copra::{Context, Properties, Result, bail};
use copra_abi::TextureId;
use copra_abi::draw::TextureFlags;
use glam::uvec2;

use crate::draw::{Drawing, TextureReader};

#[derive(Default, Properties)]
pub struct SavedTexture {
    flags: u32,
    /// Base64 of a PNG of the premultiplied pixels.
    png: String,
}

/// None if the texture is of another kind, or there are no pixels to read.
pub fn save_texture(
    drawing: &mut Drawing,
    reader: &TextureReader,
    id: TextureId,
) -> Option<SavedTexture> {
    let texture = drawing.textures.get(id).ok()?;
    let (size, flags) = (texture.size, texture.flags);
    let pixels = if flags.contains(TextureFlags::TARGET) {
        reader.read(drawing, id).ok()?
    } else if flags.contains(TextureFlags::DYNAMIC) {
        let mut pixels = texture.pixels.clone();
        pixels.resize(4 * size.as_usizevec2().element_product(), 0);
        pixels
    } else {
        return None;
    };
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).ok()?;
    Some(SavedTexture { flags: flags.0, png: BASE64_STANDARD.encode(png) })
}

/// Makes a texture that lasts until the next picture, and beyond that for as long as it is used.
pub fn load_texture(drawing: &mut Drawing, saved: &SavedTexture) -> Result<TextureId> {
    const DAMAGED: &str = "the saved texture is damaged";
    let png = BASE64_STANDARD.decode(&saved.png).context(DAMAGED)?;
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().context(DAMAGED)?;
    let size = uvec2(reader.info().width, reader.info().height);
    let textures = &mut drawing.textures;
    let is_rgba = reader.output_color_type() == (png::ColorType::Rgba, png::BitDepth::Eight);
    if !is_rgba || size.max_element() > textures.largest_side {
        bail!("{DAMAGED}: it must be RGBA, and at most {} pixels a side", textures.largest_side);
    }
    let mut pixels = vec![0; 4 * size.as_usizevec2().element_product()];
    reader.next_frame(&mut pixels).context(DAMAGED)?;
    let id = textures.create(size, TextureFlags(saved.flags), &pixels)?;
    textures.unclaimed.push(id);
    Ok(id)
}
