//! What a map refers to: tilesets, templates and images.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use copra::prelude::*;
use copra::standard::image::Image;
use copra::standard::tilemap::Tile;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::objects::Object;
use crate::tileset::{Bitmap, Tileset};
use crate::tmx::{self, ImageSource, LayerContent, LayerSource, TilesetSource};

/// What Tiled tries after the name of an image that does not exist as it is written.
const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "webp", "tga", "tif", "tiff"];

/// Loads each file once.
pub struct References<'a> {
    cx: &'a Cx,
    tilesets: Vec<Tileset>,
    /// The first tile of each tileset that has its own file, by its path in lower case.
    firsts: HashMap<String, u32>,
    templates: HashMap<AssetPath, Object>,
    keyed: HashMap<(AssetPath, Color), Asset<Image>>,
}

impl<'a> References<'a> {
    pub fn new(cx: &'a Cx, tilesets: Vec<(u32, TilesetSource)>) -> Result<Self> {
        let (firsts, templates, keyed) = Default::default();
        let mut references = Self { cx, tilesets: Vec::new(), firsts, templates, keyed };
        for (first, source) in tilesets {
            references.add_tileset(first, source)?;
        }
        references.tilesets.sort_by_key(|tileset| tileset.first);
        Ok(references)
    }

    pub fn take_tilesets(&mut self) -> Vec<Tileset> {
        std::mem::take(&mut self.tilesets)
    }

    fn add_tileset(&mut self, first: u32, source: TilesetSource) -> Result {
        let draft = match source {
            TilesetSource::Inline(draft) => *draft,
            TilesetSource::File(path) => {
                self.firsts.insert(path.to_lowercase(), first);
                tmx::read_tileset(&path, &self.cx.read_bytes(&path)?).context(&path)?
            }
        };
        let images = draft.images.iter().map(|image| self.bitmap(image)).collect::<Result<_>>();
        let images = images.context(format_args!("tileset \"{}\"", draft.data.name))?;
        self.tilesets.push(Tileset { first, data: draft.data, images });
        Ok(())
    }

    pub fn apply_templates(&mut self, layers: &mut [LayerSource]) -> Result {
        for layer in layers {
            let LayerContent::Objects { objects, .. } = &mut layer.content else { continue };
            for object in objects {
                let Some(path) = object.template.take() else { continue };
                if !self.templates.contains_key(&path) {
                    let template = self.template(&path)?;
                    self.templates.insert(path.clone(), template);
                }
                object.inherit(self.templates[&path].clone());
            }
        }
        Ok(())
    }

    /// A template's object, with its tile numbered as the map numbers them.
    fn template(&mut self, path: &AssetPath) -> Result<Object> {
        let (mut object, tileset) =
            tmx::read_template(path, &self.cx.read_bytes(path)?).context(path)?;
        let Some(tile) = object.tile else { return Ok(object) };
        let Some((own_first, source)) = tileset.filter(|(first, _)| *first <= tile.id()) else {
            bail!("{path}: its tile {} is in no tileset", tile.id());
        };
        let known = match &source {
            TilesetSource::File(file) => self.firsts.get(&file.to_lowercase()).copied(),
            TilesetSource::Inline(_) => None,
        };
        let first = known.unwrap_or_else(|| self.tilesets.last().map_or(1, Tileset::end));
        let id = first.saturating_add(tile.id() - own_first);
        if Tile(id).id() != id {
            bail!("{path}: the tilesets have more tiles than TMX can number");
        }
        if known.is_none() {
            self.add_tileset(first, source).context(path)?;
        }
        object.tile = Some(Tile(id).with(tile.0 - tile.id()));
        Ok(object)
    }

    pub fn bitmap(&mut self, source: &ImageSource) -> Result<Bitmap> {
        let (cx, path) = (self.cx, &source.path);
        let image = match (&source.embedded, source.transparent) {
            (Some(bytes), None) => cx.decode_asset(path, bytes)?,
            (Some(bytes), Some(color)) => without_color(cx, path, bytes, color)?,
            (None, None) => cx.load_exact(image_file(cx, path))?,
            (None, Some(color)) => match self.keyed.entry((image_file(cx, path), color)) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => {
                    let path = &new.key().0;
                    let image = without_color(cx, path, &cx.read_bytes(path)?, color)?;
                    new.insert(image).clone()
                }
            },
        };
        Ok(Bitmap::new(image))
    }
}

/// The file that a map means by `path`, which may lack its extension.
fn image_file(cx: &Cx, path: &AssetPath) -> AssetPath {
    let exists = |path: &AssetPath| cx.open(path).is_ok();
    if image::ImageFormat::from_path(&**path).is_ok() || exists(path) {
        return path.clone();
    }
    let mut longer = EXTENSIONS.iter().map(|extension| format!("{path}.{extension}").into());
    longer.find(exists).unwrap_or_else(|| path.clone())
}

/// An image asset keeps no pixels from which to take a colour out, so they are decoded here. The
/// result goes through the image loader under the file's name, so that its config applies.
fn without_color(cx: &Cx, path: &str, bytes: &[u8], color: Color) -> Result<Asset<Image>> {
    // A TGA is the one format that its content does not give away.
    let format = image::guess_format(bytes).or_else(|_| image::ImageFormat::from_path(path));
    let decoded = format.and_then(|format| image::load_from_memory_with_format(bytes, format));
    let mut pixels = decoded.context(path)?.into_rgba8();
    for pixel in pixels.pixels_mut().filter(|pixel| pixel.0[..3] == color.to_array()[..3]) {
        pixel.0 = [0; 4];
    }
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Sub);
    pixels.write_with_encoder(encoder).context(path)?;
    cx.decode_asset(path, &png)
}
