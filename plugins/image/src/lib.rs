//! Loads images: PNG, JPEG, WebP, BMP, TGA, TIFF and uncompressed PVR.

mod config;
mod format;
mod pixels;
mod pvr;
mod raster;
#[cfg(feature = "all-formats")]
mod tiff;

use std::sync::OnceLock;

use copra::prelude::*;
use copra::standard::image::PremultipliedImage;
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
        registry.loader::<ImageLoader>().loader::<PremultipliedLoader>().config::<Config>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        config(cx).map(drop)
    }
}

copra::export_plugin!(Images);

/// Decodes a file of any of the formats. It is public for the fuzzer.
pub fn decode(bytes: &[u8]) -> Result<Pixels> {
    match Format::of(bytes) {
        #[cfg(feature = "all-formats")]
        Some(Format::Raster(image::ImageFormat::Tiff)) => tiff::decode(bytes),
        Some(Format::Raster(format)) => raster::decode(bytes, format),
        Some(Format::Pvr) => pvr::decode(bytes),
        Some(Format::PvrCcz) => pvr::decode_ccz(bytes),
        Some(Format::PvrGzip) => pvr::decode_gzip(bytes),
        None => Err(format::refusal(bytes)),
    }
}

struct ImageLoader;

struct Decoded {
    path: AssetPath,
    scale: f32,
    pixels: Pixels,
    assume_premultiplied: bool,
}

impl Decoded {
    fn of(source: &Source<'_>, assume_premultiplied: bool) -> Result<Self> {
        let pixels = decode(source.bytes)?;
        let (path, scale) = (source.path.clone(), source.scale);
        let mut decoded = Self { path, scale, pixels, assume_premultiplied };
        // Before this plugin has started, it is left to `finish`.
        if let Some(config) = CONFIG.get() {
            decoded.premultiply(config);
        }
        Ok(decoded)
    }

    fn premultiply(&mut self, config: &Config) {
        let is_done = config.is_premultiplied(&self.path).unwrap_or(self.assume_premultiplied);
        if !self.pixels.premultiplied && !is_done {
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
        Decoded::of(source, false)
    }

    fn finish(cx: &Cx, mut decoded: Decoded, _: &mut Parts) -> Result<Image> {
        let config = config(cx)?;
        decoded.premultiply(config);
        let Decoded { path, scale, pixels, .. } = decoded;
        Ok(Image::new(Texture::new(cx, pixels.size, &pixels.rgba, config.options(&path))?, scale))
    }

    fn facts(image: &Image) -> Value {
        let size = image.texture.size();
        Value::record().with("width", size.x).with("height", size.y)
    }
}

/// For an atlas that says its image is premultiplied, which a PNG cannot say itself.
struct PremultipliedLoader;

impl Loader for PremultipliedLoader {
    type Asset = PremultipliedImage;
    type Decoded = Decoded;
    const EXTENSIONS: &'static [&'static str] = &[];

    fn recognises(bytes: &[u8]) -> bool {
        ImageLoader::recognises(bytes)
    }

    fn decode(source: &mut Source<'_>) -> Result<Decoded> {
        Decoded::of(source, true)
    }

    fn finish(cx: &Cx, decoded: Decoded, parts: &mut Parts) -> Result<PremultipliedImage> {
        let mut premultiplied = PremultipliedImage::default();
        premultiplied.image = ImageLoader::finish(cx, decoded, parts)?;
        Ok(premultiplied)
    }
}
