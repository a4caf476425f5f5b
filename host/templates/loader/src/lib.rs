//! A plugin that adds a file format: pixel art as text.
//!
//! A line such as `r = ff0000` gives a letter its colour, and every other line is a row of pixels,
//! in which `.` is clear. It loads as an `Image`, so sprites can show it. For a new kind of asset,
//! derive `Properties` and implement `copra::AssetKind` for a type of your own.

use std::collections::BTreeMap;

use copra::draw::{Filter, TextureOptions};
use copra::glam::UVec2;
use copra::prelude::*;
use copra::reflect::decode_text;
use copra::standard::image::Image;
use copra::{Loader, Parts, Source};

type Pixel = [u8; 4];

struct Bitmap {
    rows: Vec<Vec<Pixel>>,
    palette: BTreeMap<char, Pixel>,
    scale: f32,
}

impl Bitmap {
    fn read_line(&mut self, line: &str) -> Result {
        if let Some((letter, hex)) = line.split_once('=') {
            let letter = letter.trim().parse().context("expected one letter before =")?;
            let color = u32::from_str_radix(hex.trim(), 16).ok().filter(|_| hex.trim().len() == 6);
            let color = color.context("expected a colour such as ff8000 after =")?;
            self.palette.insert(letter, (color << 8 | 255).to_be_bytes());
        } else if !line.is_empty() {
            let pixel = |letter| {
                self.palette.get(&letter).copied().context(format!("'{letter}' has no colour"))
            };
            let row: Vec<_> = line.chars().map(pixel).collect::<Result<_>>()?;
            if self.rows.first().is_some_and(|first| first.len() != row.len()) {
                bail!("this row is not as long as the first");
            }
            self.rows.push(row);
        }
        Ok(())
    }
}

struct TextArt;

impl Loader for TextArt {
    type Asset = Image;
    type Decoded = Bitmap;
    const EXTENSIONS: &'static [&'static str] = &["{{name}}"];

    /// The slow part, which may run on another thread. The engine adds the file's name to an error.
    fn decode(source: &mut Source<'_>) -> Result<Bitmap> {
        let palette = BTreeMap::from([('.', [0; 4])]);
        let mut bitmap = Bitmap { rows: Vec::new(), palette, scale: source.scale };
        for (line, number) in decode_text(source.bytes)?.lines().zip(1..) {
            bitmap.read_line(line.trim()).context(format!("line {number}"))?;
        }
        Ok(bitmap)
    }

    fn finish(cx: &Cx, bitmap: Bitmap, _: &mut Parts) -> Result<Image> {
        let width = bitmap.rows.first().context("it has no rows of pixels")?.len();
        let size = UVec2::new(width as u32, bitmap.rows.len() as u32);
        let mut options = TextureOptions::default();
        options.filter = Filter::Nearest;
        let texture = Texture::new(cx, size, bitmap.rows.concat().as_flattened(), options)?;
        Ok(Image::new(texture, bitmap.scale))
    }

    /// What `copra inspect` prints.
    fn facts(image: &Image) -> Value {
        let size = image.texture.size();
        Value::record().with("width", size.x).with("height", size.y)
    }
}

#[derive(Default)]
struct Formats;

impl Plugin for Formats {
    fn register(registry: &mut Registry) {
        registry.loader::<TextArt>();
    }
}

copra::export_plugin!(Formats);
