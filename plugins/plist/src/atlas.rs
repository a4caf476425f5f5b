//! Atlases in the formats 0 to 3 of Zwoptex and TexturePacker.

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::standard::image::{FramePolygon, PremultipliedImage};
use copra::{AssetKind, Loader, Parts, Source};

use crate::document::Subject;
use crate::fields::{Dict, Item};
use crate::reference::locate;

const MOST_FRAMES: usize = 100_000;
/// Each alias is a copy of its frame, so the file's length does not bound this.
const MOST_CORNERS: usize = 16_000_000;

/// An [`Atlas`] to every other library.
#[derive(Default, Properties)]
pub struct Sheet {
    #[property(flatten)]
    atlas: Atlas,
    #[property(skip)]
    frames: BTreeMap<String, Placement>,
    #[property(skip)]
    _premultiplied: Option<Asset<PremultipliedImage>>,
}

impl AssetKind for Sheet {
    const KIND: &'static str = Atlas::KIND;
}

impl Sheet {
    pub fn has(&self, frame: &str) -> bool {
        self.frames.contains_key(frame)
    }
}

/// A [`Frame`] before it has a texture.
#[derive(Clone, Default, Properties)]
struct Placement {
    rect: Rect,
    rotated: bool,
    offset: Vec2,
    source_size: Vec2,
    #[property(skip)]
    polygon: Option<FramePolygon>,
    #[property(skip)]
    anchor: Option<Vec2>,
}

impl Placement {
    fn read(frame: &Dict, format: Option<u8>) -> Result<Self> {
        let implied = if frame.has("textureRect") { 3 } else { 2 * u8::from(frame.has("frame")) };
        let point = |key| frame.get(key, Item::point).map(Option::unwrap_or_default);
        let (rect, rotated, offset, source_size) = match format.unwrap_or(implied) {
            0 => {
                let [x, y, width, height] =
                    ["x", "y", "width", "height"].map(|key| frame.require(key, Item::number));
                let pair = |x, y| Ok::<_, Error>(vec2(frame.float(x)?, frame.float(y)?));
                let rect = Rect::from([x?, y?, width?, height?].map(|number| number as f32));
                // Old versions of Zwoptex wrote the original size negative.
                let source_size = pair("originalWidth", "originalHeight")?.abs();
                (rect, false, pair("offsetX", "offsetY")?, source_size)
            }
            format @ (1 | 2) => {
                let rotated = format == 2 && frame.flag("rotated")?;
                (
                    frame.require("frame", Item::rect)?,
                    rotated,
                    point("offset")?,
                    point("sourceSize")?,
                )
            }
            _ => {
                let mut rect = frame.require("textureRect", Item::rect)?;
                rect.size = frame.get("spriteSize", Item::point)?.unwrap_or(rect.size);
                let rotated = frame.flag("textureRotated")?;
                (rect, rotated, point("spriteOffset")?, point("spriteSourceSize")?)
            }
        };
        if rect.size.min(source_size).min_element() < 0.0 {
            bail!("its width and height cannot be negative");
        }
        let source_size = if source_size == Vec2::ZERO { rect.size } else { source_size };
        let polygon =
            frame.has("vertices").then(|| read_polygon(frame, source_size)).transpose()?;
        // A rectangle is cheaper to draw, and is filtered with no seam at its edges.
        let polygon = polygon.filter(|polygon| !fills(polygon, rect));
        let anchor = frame.get("anchor", Item::point)?;
        Ok(Self { rect, rotated, offset, source_size, polygon, anchor })
    }

    fn lies_within(&self, image: Vec2) -> bool {
        let size = self.rect.size;
        let covered = if self.rotated { vec2(size.y, size.x) } else { size };
        self.rect.origin.min_element() >= 0.0 && (self.rect.origin + covered).cmple(image).all()
    }
}

/// Whether a polygon is all of its frame's rectangle, as that of an opaque picture is.
fn fills(polygon: &FramePolygon, rect: Rect) -> bool {
    let doubled_area = |corners: &[u32]| {
        let [a, b, c] = [0, 1, 2].map(|corner| polygon.texels[corners[corner] as usize]);
        (b - a).perp_dot(c - a).abs()
    };
    let area = polygon.indices.chunks(3).map(doubled_area).sum::<f32>() / 2.0;
    let min = polygon.texels.iter().copied().fold(Vec2::MAX, Vec2::min);
    let max = polygon.texels.iter().copied().fold(Vec2::MIN, Vec2::max);
    min == rect.origin && [(max - min).element_product(), area] == [rect.size.element_product(); 2]
}

fn read_polygon(frame: &Dict, source_size: Vec2) -> Result<FramePolygon> {
    let groups = |key, length: usize, wanted| {
        frame.require(key, |item| {
            let numbers = item.numbers().filter(|numbers| numbers.len() % length == 0);
            numbers.ok_or_else(|| item.mismatch(wanted))
        })
    };
    let points = |key| -> Result<Vec<Vec2>> {
        Ok(groups(key, 2, "pairs of numbers")?.chunks(2).map(Vec2::from_slice).collect())
    };
    let (mut positions, texels) = (points("vertices")?, points("verticesUV")?);
    let corners = positions.len();
    if texels.len() != corners {
        bail!("\"vertices\" has {corners} corners, but \"verticesUV\" has {}", texels.len());
    }
    positions.iter_mut().for_each(|position| position.y = source_size.y - position.y);
    let index = |number: f32| match number.fract() == 0.0 && (0.0..corners as f32).contains(&number)
    {
        true => Ok(number as u32),
        false => bail!("triangles: there is no corner {number} among {corners}"),
    };
    let indices = groups("triangles", 3, "three numbers for each triangle")?.into_iter().map(index);
    Ok(FramePolygon { positions, texels, indices: indices.collect::<Result<_>>()? })
}

fn read_frames(listed: &Dict, format: Option<u8>) -> Result<BTreeMap<String, Placement>> {
    let (mut frames, mut corners) = (BTreeMap::new(), 0);
    for (name, frame) in listed.entries() {
        let read = |frame| -> Result<_> {
            let frame = Item::dict(frame)?;
            Ok((Placement::read(frame, format)?, frame.get("aliases", Item::texts)?))
        };
        let (placement, aliases) = read(frame).context(format_args!("frame \"{name}\""))?;
        // A frame's own name comes before another's alias.
        let aliases = aliases.into_iter().flatten().filter(|alias| !listed.has(alias));
        for name in aliases.chain([name]) {
            let polygon = placement.polygon.as_ref();
            corners += polygon.map_or(0, |polygon| polygon.positions.len() + polygon.indices.len());
            if frames.len() == MOST_FRAMES || corners > MOST_CORNERS {
                bail!(
                    "the atlas has over {MOST_FRAMES} frames or {MOST_CORNERS} corners; split it"
                );
            }
            frames.insert(name.to_owned(), placement.clone());
        }
    }
    Ok(frames)
}

fn read_format(metadata: &Dict) -> Result<Option<u8>> {
    match metadata.get("format", Item::number)? {
        Some(format) if ![0.0, 1.0, 2.0, 3.0].contains(&format) => {
            bail!("atlas format {format} is not supported; export it in a format from 0 to 3")
        }
        format => Ok(format.map(|format| format as u8)),
    }
}

/// The names that the image may have, the likeliest first.
fn image_names(metadata: &Dict, path: &AssetPath) -> Result<Vec<String>> {
    let named = metadata.file_name("textureFileName")?;
    let real = metadata.file_name("realTextureFileName")?;
    // For `sheet-hd.png`, TexturePacker names `sheet.png` and leaves cocos to add the suffix.
    let has_suffix = |real: &str| {
        let parts = named.and_then(|named| named.split_once('.'));
        let added = parts.and_then(|(stem, end)| real.strip_prefix(stem)?.strip_suffix(end));
        added.is_some_and(|added| added.starts_with(['-', '@']))
    };
    let names = if real.is_some_and(has_suffix) { [real, named] } else { [named, real] };
    let mut names: Vec<String> = names.into_iter().flatten().map(Into::into).collect();
    if names.is_empty() {
        let own = path.file_name();
        names.push(format!("{}.png", own.rsplit_once('.').map_or(own, |(stem, _)| stem)));
    }
    Ok(names)
}

pub struct AtlasLoader;

pub struct Decoded {
    path: AssetPath,
    scale: f32,
    image_names: Vec<String>,
    is_premultiplied: bool,
    frames: BTreeMap<String, Placement>,
}

impl Loader for AtlasLoader {
    type Asset = Sheet;
    type Decoded = Decoded;
    const EXTENSIONS: &'static [&'static str] = &["plist"];

    fn recognises(bytes: &[u8]) -> bool {
        Subject::of(bytes) == Some(Subject::Atlas)
    }

    fn decode(source: &mut Source<'_>) -> Result<Decoded> {
        let (root, none) = (Subject::Atlas.read(source.bytes)?, Dict::default());
        let metadata = root.get("metadata", Item::dict)?.unwrap_or(&none);
        let frames = read_frames(root.require("frames", Item::dict)?, read_format(metadata)?)?;
        let image_names = image_names(metadata, &source.path)?;
        let is_premultiplied = metadata.flag("premultiplyAlpha")?;
        match is_premultiplied {
            true => source.need::<PremultipliedImage>(&image_names[0]),
            false => source.need::<Image>(&image_names[0]),
        };
        let (path, scale) = (source.path.clone(), source.scale);
        Ok(Decoded { path, scale, image_names, is_premultiplied, frames })
    }

    fn finish(cx: &Cx, decoded: Decoded, parts: &mut Parts) -> Result<Sheet> {
        let Decoded { path, scale, image_names, is_premultiplied, mut frames } = decoded;
        let files: Vec<_> = image_names.iter().map(|name| locate(cx, &path, name)).collect();
        let file = files.iter().find(|file| cx.open(file).is_ok()).unwrap_or(&files[0]);
        // If that fails, the file is broken or of another plugin's format, and loads as any image.
        let premultiplied: Option<Asset<PremultipliedImage>> =
            is_premultiplied.then(|| cx.load_exact(file).ok()).flatten();
        let image: Asset<Image> = match &premultiplied {
            Some(own) => cx.insert_asset(format!("{file}#premultiplied"), own.image.clone())?,
            None => cx.load_exact(file)?,
        };
        let size = image.texture.size();
        if let Some((name, _)) = frames.iter().find(|(_, at)| !at.lies_within(size.as_vec2())) {
            let (width, height) = size.into();
            cx.warn(format_args!(
                "{path}: frame \"{name}\" reaches outside {file}, which is {width} by {height}; \
                 export the two again together"
            ));
        }
        for (name, placement) in &mut frames {
            let mut frame = image.frame(None);
            Placement {
                rect: frame.rect,
                rotated: frame.rotated,
                offset: frame.offset,
                source_size: frame.source_size,
                anchor: frame.anchor,
                ..
            } = *placement;
            (frame.scale, frame.polygon) = (scale, placement.polygon.take());
            parts.add(name, frame);
        }
        let mut atlas = Atlas::default();
        (atlas.names, atlas.image) = (frames.keys().cloned().collect(), Some(image));
        Ok(Sheet { atlas, frames, _premultiplied: premultiplied })
    }

    fn facts(sheet: &Sheet) -> Value {
        let count = sheet.frames.len() as u32;
        Value::record().with("frame_count", count).with("frames", sheet.frames.to_value())
    }
}
