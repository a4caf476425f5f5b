//! `<layer>`, `<objectgroup>`, `<imagelayer>` and `<group>`.

use std::collections::{HashMap, HashSet};

use copra::glam::{BVec2, UVec2, ivec2, uvec2};
use copra::prelude::*;
use copra::standard::tilemap::{LayerInfo, LayerKind};

use super::cells::CellReader;
use super::tileset::{self, ImageSource};
use super::xml::Element;
use super::{blend, object, properties};
use crate::grid::{Grid, Span};
use crate::objects::Object;
use crate::properties::record;
use crate::style::LayerStyle;

const MOST_LAYERS: usize = 4096;
/// What Tiled draws objects in, unless their layer has a colour.
const GREY: Color = Color::rgb(160, 160, 164);

pub enum LayerContent {
    Tiles(Grid),
    Objects { objects: Vec<Object>, top_down: bool, color: Color },
    Image { image: Option<ImageSource>, repeat: BVec2 },
    Group,
}

/// A layer whose references are not followed yet.
pub struct LayerSource {
    pub info: LayerInfo,
    pub style: LayerStyle,
    /// Its blend mode, or else its group's.
    pub mode: String,
    pub span: Span,
    pub content: LayerContent,
}

/// Reads every layer, back to front, with each group before its members.
pub fn read(map: Element<'_>, size: UVec2, infinite: bool) -> Result<Vec<LayerSource>> {
    let mut reader = Reader { size, infinite, ..Reader::default() };
    reader.members(map, None)?;
    Ok(reader.layers)
}

#[derive(Default)]
struct Reader {
    size: UVec2,
    infinite: bool,
    cells: CellReader,
    layers: Vec<LayerSource>,
    paths: HashSet<String>,
    name_counts: HashMap<String, u32>,
}

impl Reader {
    fn members(&mut self, parent: Element<'_>, group: Option<usize>) -> Result {
        for element in parent.elements() {
            let kind = match element.name() {
                "layer" => LayerKind::Tiles,
                "objectgroup" => LayerKind::Objects,
                "imagelayer" => LayerKind::Image,
                "group" => LayerKind::Group,
                _ => continue,
            };
            if self.layers.len() == MOST_LAYERS {
                return Err(element.error(format!("the map has more than {MOST_LAYERS} layers")));
            }
            let layer = self.layer(element, kind, group);
            self.layers.push(layer.context(format_args!("layer \"{}\"", element.string("name")))?);
            if kind == LayerKind::Group {
                self.members(element, Some(self.layers.len() - 1))?;
            }
        }
        Ok(())
    }

    fn layer(
        &mut self,
        element: Element<'_>,
        kind: LayerKind,
        group: Option<usize>,
    ) -> Result<LayerSource> {
        let mut info = LayerInfo::default();
        info.name = element.string("name");
        info.path.clone_from(&info.name);
        info.kind = kind;
        info.class = element.class().unwrap_or_default();
        info.visible = element.flag("visible")?.unwrap_or(true);
        info.parallax = element.pair(["parallaxx", "parallaxy"], 1.0)?;
        info.properties = record(properties::read(element));
        let mut style = style(element, group)?;
        let mut mode = element.string("mode");
        if let Some(group) = group.map(|group| &self.layers[group]) {
            info.path = format!("{}/{}", group.info.path, info.name);
            info.parallax *= group.info.parallax;
            style.offset += group.style.offset;
            style.tint = std::array::from_fn(|i| style.tint[i] * group.style.tint[i]);
            if mode.is_empty() {
                mode.clone_from(&group.mode);
            }
        }
        style.blend = blend::factors(&mode).unwrap_or(style.blend);
        info.path = self.unique(&info.path);
        let span = if kind == LayerKind::Tiles { self.span(element)? } else { Span::default() };
        Ok(LayerSource { info, style, mode, span, content: self.content(element, kind, span)? })
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut path = wanted.to_owned();
        // The empty name is taken: it stands for the whole map.
        while path.is_empty() || !self.paths.insert(path.clone()) {
            let count = self.name_counts.entry(wanted.to_owned()).or_insert(1);
            *count += 1;
            path = format!("{wanted}#{count}");
        }
        path
    }

    fn span(&self, layer: Element<'_>) -> Result<Span> {
        let is_chunked = layer.child("data").is_none_or(|data| data.child("chunk").is_some());
        if self.infinite && is_chunked {
            return Ok(Span::default());
        }
        let corner = ivec2(layer.whole("x")?.unwrap_or(0), layer.whole("y")?.unwrap_or(0));
        let size = uvec2(
            layer.whole("width")?.unwrap_or(self.size.x),
            layer.whole("height")?.unwrap_or(self.size.y),
        );
        Span::checked(corner, size).map_err(|error| layer.error(error))
    }

    fn content(
        &mut self,
        element: Element<'_>,
        kind: LayerKind,
        span: Span,
    ) -> Result<LayerContent> {
        Ok(match kind {
            LayerKind::Tiles => {
                let grid = element.child("data").map(|data| self.cells.read(data, span));
                LayerContent::Tiles(grid.transpose()?.unwrap_or_default())
            }
            LayerKind::Objects => LayerContent::Objects {
                objects: element.children("object").map(object::read).collect::<Result<_>>()?,
                top_down: element.attribute("draworder") != Some("index"),
                color: element.color("color")?.unwrap_or(GREY),
            },
            LayerKind::Image => {
                let [x, y] = [element.flag("repeatx")?, element.flag("repeaty")?];
                let repeat = BVec2::new(x.unwrap_or(false), y.unwrap_or(false));
                LayerContent::Image { image: tileset::image(element)?, repeat }
            }
            _ => LayerContent::Group,
        })
    }
}

fn style(element: Element<'_>, group: Option<usize>) -> Result<LayerStyle> {
    // Old files give an image layer's offset as its position.
    let is_old = element.name() == "imagelayer" && element.attribute("offsetx").is_none();
    let mut offset = element.pair(["offsetx", "offsety"], 0.0)?;
    if is_old {
        offset += element.pair(["x", "y"], 0.0)?;
    }
    let tint = element.color("tintcolor")?.unwrap_or_default();
    let mut tint = tint.to_array().map(|level| f32::from(level) / 255.0);
    tint[3] *= element.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
    Ok(LayerStyle { group, offset, tint, blend: Blend::Normal.factors() })
}
