//! Calls that the tests ask for by event.

use copra::glam::IVec2;
use copra::prelude::*;
use copra::standard::physics::{Body, Collider, Feature, Hit, QueryFilter, Region};
use copra::standard::tilemap::{Tile, Tilemap};

#[derive(Property)]
pub enum Request {
    Supports { feature: Feature },
    Ray { from: Vec2, to: Vec2, filter: Option<QueryFilter> },
    Sweep { shape: Region, by: Vec2 },
    Overlap { shape: Region, filter: Option<QueryFilter> },
    AddAndFind { at: Vec2 },
    Impulse { impulse: Vec2, at: Option<Vec2> },
    Mass,
    Gravity { gravity: Vec2 },
    Reparent { under: String },
    Enable { component: String, enabled: bool },
    SlowMotion { scale: f32 },
    SetTile { layer: String, cell: IVec2, tile: u32 },
    NotANumber { property: String },
}

fn describe(cx: &Cx, hit: Hit) -> Result<Value> {
    let record = Value::record().with("node", hit.node.name(cx)?).with("point", hit.point);
    Ok(record.with("normal", hit.normal).with("fraction", hit.fraction))
}

pub fn answer(cx: &Cx, node: Node, request: Request) -> Result<Value> {
    let physics = cx.physics()?;
    let first = |hit: Option<Hit>| hit.map_or(Ok(Value::Nil), |hit| describe(cx, hit));
    match request {
        Request::Supports { feature } => return Ok(physics.supports(cx, feature)?.to_value()),
        Request::Mass => return Ok(node.component::<Body>(cx)?.total_mass(cx)?.to_value()),
        Request::Ray { from, to, filter } => {
            return first(physics.cast_ray(cx, from, to, filter.unwrap_or_default())?);
        }
        Request::Sweep { shape, by } => {
            return first(physics.cast_shape(cx, &shape, by, QueryFilter::default())?);
        }
        Request::AddAndFind { at } => {
            cx.spawn().name("new").position(at).add(Collider::circle(5.0))?;
            return first(physics.cast_ray(cx, at + 20.0, at, QueryFilter::default())?);
        }
        Request::Overlap { shape, filter } => {
            let mut found = Vec::new();
            physics.overlapping(cx, &shape, filter.unwrap_or_default(), &mut found)?;
            let mut names =
                found.iter().map(|hit| hit.node.name(cx)).collect::<Result<Vec<_>>>()?;
            names.sort();
            return Ok(names.to_value());
        }
        Request::Impulse { impulse, at } => {
            physics.apply_impulse(cx, node.component::<Body>(cx)?, impulse, at, 0.0)?;
        }
        Request::Gravity { gravity } => physics.set_gravity(cx, gravity)?,
        Request::Reparent { under } => node.set_parent(cx, cx.find(&under)?)?,
        Request::Enable { component, enabled } => {
            node.components_named(cx, &component)?[0].set_enabled(cx, enabled)?;
        }
        Request::SlowMotion { scale } => cx.director().set_time_scale(scale)?,
        Request::SetTile { layer, cell, tile } => {
            node.component::<Tilemap>(cx)?.set_tile(cx, &layer, cell, Tile(tile))?;
        }
        Request::NotANumber { property } => node.set_property(cx, &property, f32::NAN)?,
    }
    Ok(Value::Nil)
}
