//! Loads images: PNG, JPEG, WebP, BMP, TGA, TIFF and uncompressed PVR.

mod config;
mod format;
mod pixels;
mod pvr;
mod raster;

use std::sync::OnceLock;

use copra::prelude::*;
use copra::{Loader, Parts, Source};

use crate::config::Config;
use crate::format::Format;
use crate::pixels::Pixels;

/// Here rather than in the plugin, since workers read it.
static CONFIG: OnceLock<Config> = OnceLock::new();

fn config(cx: &Cx) -> Result<&'static Config> {
    if let Some(config) = CONFIG.get() {
        return Ok(config);
    }
    let config = cx.config()?;
    Ok(CONFIG.get_or_init(|| config))
}

#[derive(Default)]
struct Images;

impl Plugin for Images {
    fn register(registry: &mut Registry) {
        registry.loader::<ImageLoader>().config::<Config>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        config(cx).map(drop)
    }
}

copra::export_plugin!(Images);

struct ImageLoader;

struct Decoded {
    path: AssetPath,
    scale: f32,
    pixels: Pixels,
}

impl Decoded {
    fn premultiply(&mut self, config: &Config) {
        if !self.pixels.premultiplied && !config.is_premultiplied(&self.path) {
            copra::draw::premultiply(&mut self.pixels.rgba);
        }
        self.pixels.premultiplied = true;
    }
}

impl Loader for ImageLoader {
    type Asset = Image;
    type Decoded = Decoded;
    const EXTENSIONS: &'static [&'static str] = &[
        "png", "jpg", "jpeg", "webp", "bmp", "tga", "tif", "tiff", "pvr", "ccz",
        // These are refused by name, which says more than that nothing loads them.
        "gif", "ktx", "ktx2", "pkm", "dds", "astc", "psd",
    ];

    fn recognises(bytes: &[u8]) -> bool {
        Format::of(bytes).is_some()
    }

    fn decode(source: &mut Source<'_>) -> Result<Decoded> {
        let pixels = match Format::of(source.bytes) {
            Some(Format::Raster(format)) => raster::decode(source.bytes, format)?,
            Some(Format::Pvr) => pvr::decode(source.bytes)?,
            Some(Format::PvrCcz) => pvr::decode_ccz(source.bytes)?,
            Some(Format::PvrGzip) => pvr::decode_gzip(source.bytes)?,
            None => return Err(format::refusal(source.bytes)),
        };
        let mut decoded = Decoded { path: source.path.clone(), scale: source.scale, pixels };
        // Before this plugin has started, it is left to `finish`.
        if let Some(config) = CONFIG.get() {
            decoded.premultiply(config);
        }
        Ok(decoded)
    }

    fn finish(cx: &Cx, mut decoded: Decoded, _: &mut Parts) -> Result<Image> {
        let config = config(cx)?;
        decoded.premultiply(config);
        let Decoded { path, scale, pixels } = decoded;
        Ok(Image::new(Texture::new(cx, pixels.size, &pixels.rgba, config.options(&path))?, scale))
    }

    fn facts(image: &Image) -> Value {
        let size = image.texture.size();
        Value::record().with("width", size.x).with("height", size.y)
    }
}
