//! `<object>`.

use copra::prelude::*;

use super::xml::{self, Element};
use super::{cells, properties};
use crate::objects::{Form, Object};

pub fn read(element: Element<'_>) -> Result<Object> {
    let mut form = None;
    for child in element.elements() {
        form = Some(match child.name() {
            "ellipse" => Form::Ellipse,
            "capsule" => Form::Capsule,
            "point" => Form::Point,
            "polygon" => Form::Polygon(points(child)?),
            "polyline" => Form::Polyline(points(child)?),
            "text" => Form::Text(child.content()),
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
        form,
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
