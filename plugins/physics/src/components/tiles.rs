//! `tile_collider`.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use copra::glam::IVec2;
use copra::prelude::*;
use copra::standard::physics::backend::Geometry;
use copra::standard::physics::{ColliderDef, Feature, TileColliderDef};
use copra::standard::tilemap::{
    LayerInfo, LayerKind, MapInfo, MapObject, ObjectShape, Orientation, Tilemap, TilesChanged,
};
use rustc_hash::FxHashMap;

use super::{collider, follow_lifecycle, submit};
use crate::check;
use crate::geometry::{forms, outline, polygon};
use crate::simulation::Part;
use crate::world::Solid;

const MAP_PROPERTY: &str = "tilemap.map";
const MOST_SHAPES: usize = 1_000_000;

#[derive(Default, Properties)]
pub struct TileColliderComponent {
    #[property(flatten)]
    def: TileColliderDef,
    #[property(skip)]
    built: bool,
}

/// Shapes in the map's space.
#[derive(Default)]
struct Shapes {
    polygons: Vec<Vec<Vec2>>,
    lines: Vec<Vec<Vec2>>,
}

impl Shapes {
    fn add_objects(&mut self, objects: Vec<MapObject>) {
        let placed = |center, size, rotation: f32, unit: &mut dyn Iterator<Item = Vec2>| {
            let place = Affine2::from_scale_angle_translation(size, -rotation.to_radians(), center);
            unit.map(|point| place.transform_point2(point)).collect()
        };
        for object in objects {
            match object.shape {
                ObjectShape::Rectangle { center, size, rotation } => {
                    let corners = Rect::from_center(Vec2::ZERO, Vec2::ONE).corners();
                    self.polygons.push(placed(center, size, rotation, &mut corners.into_iter()));
                }
                ObjectShape::Ellipse { center, size, rotation } => {
                    let mut circle = forms::circle_outline(Vec2::ZERO, 0.5);
                    self.polygons.push(placed(center, size, rotation, &mut circle));
                }
                ObjectShape::Polygon { points } => self.polygons.push(points),
                ObjectShape::Polyline { points } => self.lines.push(points),
                _ => {}
            }
        }
    }

    fn add_shifted(&mut self, other: &Self, by: Vec2) {
        let shifted = |points: &Vec<Vec2>| points.iter().map(|point| point + by).collect();
        self.polygons.extend(other.polygons.iter().map(shifted));
        self.lines.extend(other.lines.iter().map(shifted));
    }
}

impl TileColliderComponent {
    fn add_tiles(
        &self,
        cx: &Cx,
        (map, info): (Tilemap, &MapInfo),
        layer: &str,
        all: &mut Shapes,
    ) -> Result {
        let cell_outline = map.cell_outline(cx)?;
        let mut known = FxHashMap::default();
        // The cell after the last that was filled, which would only lengthen its rectangle.
        let mut run_goes_on_at = None;
        for (cell, tile) in map.cells(cx, layer)?.filled() {
            let own: &Shapes = match known.entry(tile) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let shapes = entry.insert(Shapes::default());
                    shapes.add_objects(map.tile_info(cx, tile)?.shapes);
                    shapes
                }
            };
            if !own.polygons.is_empty() || !own.lines.is_empty() {
                all.add_shifted(own, map.cell_center(cx, layer, cell)?);
            } else if self.def.fill {
                match all.polygons.last_mut().filter(|_| run_goes_on_at == Some(cell)) {
                    Some(run) => {
                        run[1..3].iter_mut().for_each(|corner| corner.x += info.tile_size.x)
                    }
                    None if info.orientation == Orientation::Orthogonal => {
                        let area =
                            Rect::from_center(map.cell_center(cx, layer, cell)?, info.tile_size);
                        all.polygons.push(area.corners().to_vec());
                    }
                    None => {
                        let center = map.cell_center(cx, layer, cell)?;
                        all.polygons
                            .push(cell_outline.iter().map(|corner| center + corner).collect());
                    }
                }
                run_goes_on_at =
                    (info.orientation == Orientation::Orthogonal).then_some(cell + IVec2::X);
            }
            if all.polygons.len() + all.lines.len() > MOST_SHAPES {
                bail!("the map has over a million collision shapes; use `fill` or an object layer");
            }
        }
        Ok(())
    }

    fn shapes(&self, cx: &Cx) -> Result<Shapes> {
        let map = cx.node().try_component::<Tilemap>(cx);
        let map = map.context("a tile_collider needs a tilemap on its node")?;
        let (info, name) = (map.info(cx)?, &self.def.from_layer);
        let usable = || {
            info.layers
                .iter()
                .filter(|layer| matches!(layer.kind, LayerKind::Tiles | LayerKind::Objects))
        };
        let chosen = |layer: &&LayerInfo| match name.as_str() {
            "" => layer.kind == LayerKind::Tiles,
            name => layer.name == name || layer.path == name,
        };
        if !name.is_empty() && !usable().any(|layer| chosen(&layer)) {
            let known = usable().map(|layer| &layer.path);
            return Err(
                copra::reflect::unknown("tile or object layer", name, known).in_key("from_layer")
            );
        }
        let mut shapes = Shapes::default();
        for layer in usable().filter(chosen) {
            match layer.kind {
                LayerKind::Tiles => self.add_tiles(cx, (map, &info), &layer.path, &mut shapes)?,
                _ => shapes.add_objects(map.objects(cx, &layer.path)?),
            }
        }
        let mut points = shapes.polygons.iter().chain(&shapes.lines).flatten();
        points.try_for_each(|&point| check::point("a corner of a shape in the map", point))?;
        Ok(shapes)
    }

    fn part(&self, cx: &Cx) -> Result<Part> {
        let TileColliderDef { friction, restitution, sensor, one_way, layers, mask, .. } = self.def;
        let like =
            ColliderDef::default().friction(friction).restitution(restitution).sensor(sensor);
        let material = collider::material(&like.one_way(one_way).layers(layers).mask(mask))?;
        let Shapes { polygons, mut lines } = self.shapes(cx)?;
        let mut solid = Solid { material, from_corner: true, ..Solid::default() };
        if sensor {
            // A sensor must notice what is wholly inside it, and nothing catches on its seams.
            let areas = polygons.iter().filter(|points| polygon::signed_area(points) != 0.0);
            for points in areas {
                let parts =
                    polygon::split(points).context(format!("the shape at {}", points[0]))?;
                solid.forms.extend(parts.into_iter().map(|points| Geometry::Polygon { points }));
            }
        } else {
            let outlines = outline::merge(&polygons);
            let sides = outlines.iter().flat_map(|outline| forms::chain(outline, true));
            solid
                .forms
                .extend(sides.filter_map(|side| if one_way { top(side) } else { Some(side) }));
            solid.enclosing = if one_way { 0 } else { solid.forms.len() };
        }
        for line in &mut lines {
            line.dedup_by(|a, b| a.distance(*b) < check::SMALLEST_LENGTH);
            solid.forms.extend(forms::chain(line, false));
        }
        Ok(Part::Collider(Rc::new(solid)))
    }

    fn build(&mut self, cx: &Cx) -> Result {
        submit(cx, self.part(cx), &[(Feature::OneWay, self.def.one_way, "one_way")])?;
        if !std::mem::replace(&mut self.built, true) {
            cx.node().watch(cx, MAP_PROPERTY)?;
        }
        Ok(())
    }
}

/// A side of an outline if it faces up, joined only to others that do.
fn top(side: Geometry) -> Option<Geometry> {
    let Geometry::Segment { from, to, before, after } = side else { return None };
    let faces_up = |from: Vec2, to: Vec2| (from - to).normalize_or_zero().x > 0.7;
    let before = before.filter(|&before| faces_up(before, from));
    let after = after.filter(|&after| faces_up(to, after));
    faces_up(from, to).then_some(Geometry::Segment { from, to, before, after })
}

impl Component for TileColliderComponent {
    const TYPE: &'static str = "tile_collider";

    fn on_load(&mut self, cx: &Cx) -> Result {
        // The map may come later in the file.
        if cx.node().try_component::<Tilemap>(cx).is_some() { self.build(cx) } else { Ok(()) }
    }

    fn start(&mut self, cx: &Cx) -> Result {
        if self.built { Ok(()) } else { self.build(cx) }
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let name = &self.def.from_layer;
        let ours = |path: &str| {
            let last = path.rsplit('/').next().unwrap_or_default();
            name.is_empty() || path == name || last.starts_with(name.as_str())
        };
        let changed = event.get::<TilesChanged>().is_some_and(|changed| ours(&changed.layer))
            || event
                .get::<PropertyChanged>()
                .is_some_and(|changed| changed.property == MAP_PROPERTY);
        if changed && event.node() == cx.node() { self.build(cx) } else { Ok(()) }
    }

    follow_lifecycle!();
}
