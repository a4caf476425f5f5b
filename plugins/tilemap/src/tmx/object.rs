//! `<object>`.

use copra::prelude::*;

use super::xml::{self, Element};
use super::{cells, properties};
use crate::objects::{Geometry, Object};

pub fn read(element: Element<'_>) -> Result<Object> {
    let mut geometry = None;
    for child in element.elements() {
        geometry = Some(match child.name() {
            "ellipse" => Geometry::Ellipse,
            "capsule" => Geometry::Capsule,
            "point" => Geometry::Point,
            "polygon" => Geometry::Polygon(points(child)?),
            "polyline" => Geometry::Polyline(points(child)?),
            "text" => Geometry::Text(child.content()),
            _ => continue,
        });
    }
    let tile = element.attribute("gid").map(cells::tile).transpose();
    Ok(Object {
        id: element.whole("id")?.unwrap_or(0),
        position: element.pair(["x", "y"], 0.0)?,
        template: element.attribute("template").map(|file| element.resolve(file)),
        name: element.attribute("name").map(str::to_owned),
        class: element.class(),
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        tile: tile.map_err(|error| element.error(error))?.filter(|tile| !tile.is_empty()),
        visible: element.flag("visible")?,
        opacity: element.number("opacity")?,
        geometry,
        properties: properties::read(element),
    })
}

fn points(element: Element<'_>) -> Result<Vec<Vec2>> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(vec2(xml::number(x)?, xml::number(y)?))
    };
    let all = element.attribute("points").unwrap_or_default().split_whitespace();
    all.map(|text| {
        point(text).ok_or_else(|| element.error(format!("\"{text:.40}\" is not a point")))
    })
    .collect()
}
