//! Making a map's collider a chunk at a time, and again only where tiles were set.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use copra::prelude::*;
use copra::standard::physics::TileColliderDef;
use copra::standard::physics::backend::Geometry;
use copra::standard::tilemap::{LayerInfo, LayerKind, MapInfo, Tilemap};
use rustc_hash::FxHashMap;

use super::layers::TileLayers;
use super::shapes::Shapes;
use super::sides::{self, Sides};
use crate::check;
use crate::geometry::outline::{self, Chunk, Chunks, Point, snap, unsnap};
use crate::geometry::{bounds, forms, polygon};
use crate::world::Sections;

const MOST_SHAPES: usize = 1_000_000;
/// Cells along a chunk's side, unless shapes are large.
const CHUNK_CELLS: f32 = 16.0;
/// How far beyond a chunk its outlines must be right, to know the neighbours of their sides.
const MARGIN: f32 = 1.0;

/// The kinds of section that a chunk has.
#[derive(Clone, Copy)]
enum Section {
    Polygons,
    Lines,
    /// What objects have that is merged with nothing. It belongs to the first chunk.
    Objects,
}

pub struct Builder {
    pub map: Tilemap,
    sensor: bool,
    one_way: bool,
    /// Each layer, and the revision of it that was read.
    revisions: Vec<(String, Option<i64>)>,
    pub tiles: TileLayers,
    /// The polygons of objects that are merged with the tiles, each with its box.
    objects: Vec<(Rect, Vec<Vec2>)>,
    chunks: Chunks,
    outlines: Sides,
    lines: Sides,
    shape_counts: FxHashMap<Chunk, usize>,
    shape_count: usize,
    pub sections: Rc<RefCell<Sections>>,
}

fn chosen_layers<'a>(info: &'a MapInfo, name: &str) -> Result<Vec<&'a LayerInfo>> {
    let is_usable =
        |layer: &&LayerInfo| matches!(layer.kind, LayerKind::Tiles | LayerKind::Objects);
    let usable = || info.layers.iter().filter(is_usable);
    let chosen = Vec::from_iter(usable().filter(|layer| match name {
        "" => layer.kind == LayerKind::Tiles,
        name => layer.name == name || layer.path == name,
    }));
    if !name.is_empty() && chosen.is_empty() {
        let known = usable().map(|layer| &layer.path);
        let error = copra::reflect::unknown("tile or object layer", name, known);
        return Err(error.in_key("from_layer"));
    }
    Ok(chosen)
}

/// A sensor must notice what is wholly inside it, and nothing catches on its seams.
fn convex_parts(polygons: &[Vec<Vec2>]) -> Result<Vec<Geometry>> {
    let mut forms = Vec::new();
    for points in polygons.iter().filter(|points| polygon::signed_area(points) != 0.0) {
        let parts = polygon::split(points).context(format_args!("the shape at {}", points[0]))?;
        forms.extend(parts.into_iter().map(|points| Geometry::Polygon { points }));
    }
    Ok(forms)
}

fn chains(mut lines: Vec<Vec<Vec2>>) -> Vec<Geometry> {
    lines.iter_mut().for_each(|line| line.dedup_by(|a, b| a.distance(*b) < check::SMALLEST_LENGTH));
    lines.iter().flat_map(|line| forms::chain(line, false)).collect()
}

impl Builder {
    pub fn new(cx: &Cx, map: Tilemap, def: &TileColliderDef) -> Result<Self> {
        let info = map.info(cx)?;
        let (mut tiles, mut objects) = (TileLayers::new(cx, map, &info, def)?, Shapes::default());
        let mut revisions = Vec::new();
        for layer in chosen_layers(&info, &def.from_layer)? {
            revisions.push((layer.path.clone(), None));
            if layer.kind == LayerKind::Tiles {
                tiles.add(cx, &layer.path)?;
                continue;
            }
            for object in map.objects(cx, &layer.path)? {
                let shapes = Shapes::of_object(object, def.one_way && !def.sensor)?;
                objects.add_shifted(&shapes, Vec2::ZERO);
            }
        }
        let everywhere = snap(Vec2::splat(2.0 * check::LARGEST_LENGTH));
        let mut builder = Self {
            map,
            sensor: def.sensor,
            one_way: def.one_way,
            revisions,
            tiles,
            objects: Vec::new(),
            chunks: Chunks { origin: -everywhere, size: 2 * everywhere },
            outlines: Sides::default(),
            lines: Sides::default(),
            shape_counts: FxHashMap::default(),
            shape_count: 0,
            sections: Rc::default(),
        };
        builder.add_objects(objects)?;
        let areas = builder.changed_areas(cx)?.unwrap_or_default();
        // Objects never change, so without tiles they are merged as a whole.
        if !builder.tiles.is_empty() {
            let largest =
                builder.objects.iter().map(|(hull, _)| hull.size).fold(Vec2::ZERO, Vec2::max);
            let size = (builder.tiles.cell_size * CHUNK_CELLS).max(2.0 * builder.tiles.reach);
            builder.chunks =
                Chunks { origin: Point::ZERO, size: snap(size.max(largest / 8.0).ceil()) };
        }
        let mut stale = builder.chunks_near(&areas);
        let hulls = builder.objects.iter().map(|(hull, _)| hull.grow(MARGIN));
        stale.extend(hulls.flat_map(|hull| builder.chunks.touching([hull.origin, hull.max()])));
        builder.sections.borrow_mut().chunks = Some(builder.chunks);
        builder.build(cx, stale)?;
        Ok(builder)
    }

    /// Takes up the tiles that were set. False if it takes a new builder to do so.
    pub fn update(&mut self, cx: &Cx) -> Result<bool> {
        let areas = self.changed_areas(cx)?;
        let Some(areas) = areas.filter(|_| snap(self.tiles.reach).cmple(self.chunks.size).all())
        else {
            return Ok(false);
        };
        self.build(cx, self.chunks_near(&areas))?;
        Ok(true)
    }

    fn add_objects(&mut self, Shapes { polygons, lines }: Shapes) -> Result {
        let mut unmerged = Vec::new();
        if self.sensor {
            unmerged = convex_parts(&polygons)?;
        } else {
            let with_hull = |points: Vec<Vec2>| {
                let [min, max] = bounds(&points);
                (Rect::from_corners(min, max), points)
            };
            self.objects.extend(polygons.into_iter().map(with_hull));
        }
        unmerged.extend(chains(lines));
        self.sections.borrow_mut().set(([0, 0], Section::Objects as u8), unmerged);
        Ok(())
    }

    /// Boxes round the middles of the cells that are new to it; none if the whole map is.
    fn changed_areas(&mut self, cx: &Cx) -> Result<Option<Vec<[Vec2; 2]>>> {
        let mut areas = Vec::new();
        for (path, revision) in &mut self.revisions {
            // A map that was loaded again may have lost the layer.
            let changed = match self.map.changed_cells(cx, &*path, *revision) {
                Ok(changed) if revision.is_none() || !changed.everything => changed,
                Err(error) if revision.is_none() => return Err(error),
                _ => return Ok(None),
            };
            for &rect in &changed.rects {
                let (area, collides) = self.tiles.survey(cx, path, rect)?;
                areas.extend((collides || !changed.everything).then_some(area));
            }
            *revision = Some(changed.revision);
        }
        Ok(Some(areas))
    }

    /// How far beyond a chunk the middles of the cells lie that it is made from.
    fn reach(&self) -> Vec2 {
        self.tiles.reach + MARGIN
    }

    fn chunks_near(&self, areas: &[[Vec2; 2]]) -> BTreeSet<Chunk> {
        let reach = self.reach() + MARGIN;
        areas
            .iter()
            .flat_map(|&[min, max]| self.chunks.touching([min - reach, max + reach]))
            .collect()
    }

    fn shapes_of(&mut self, cx: &Cx, chunk: Chunk) -> Result<Shapes> {
        let [min, max] = self.chunks.bounds(chunk).map(unsnap);
        // A sensor's shapes are not cut, so each belongs to the chunk with the middle of its cell.
        let reach = if self.sensor { Vec2::ZERO } else { self.reach() };
        let mut shapes = self.tiles.shapes(cx, [min - reach, max + reach])?;
        let area = Rect::from_corners(min, max);
        let is_own = |points: &&Vec<Vec2>| self.chunks.at(points[0]) == chunk;
        let count = shapes.polygons.iter().chain(&shapes.lines).filter(is_own).count();
        self.shape_count += count;
        self.shape_count -= self.shape_counts.insert(chunk, count).unwrap_or(0);
        if self.shape_count > MOST_SHAPES {
            bail!("the map has over a million collision shapes; use `fill` or an object layer");
        }
        let near = self.objects.iter().filter(|(hull, _)| hull.overlaps(area.grow(MARGIN)));
        shapes.polygons.extend(near.map(|(_, points)| points.clone()));
        Ok(shapes)
    }

    fn build(&mut self, cx: &Cx, stale: BTreeSet<Chunk>) -> Result {
        // All are read first, so that too many shapes are refused before the slow part.
        let read = stale.into_iter().map(|chunk| Ok((chunk, self.shapes_of(cx, chunk)?)));
        let read = read.collect::<Result<Vec<_>>>()?;
        let sections = &mut *self.sections.borrow_mut();
        for (chunk, Shapes { polygons, lines }) in read {
            let bounds = self.chunks.bounds(chunk);
            if self.sensor {
                let mut forms = convex_parts(&polygons)?;
                forms.extend(chains(lines));
                sections.set((chunk, Section::Polygons as u8), forms);
                continue;
            }
            self.lines.replace(chunk, bounds, sides::of_lines(&lines));
            if self.one_way {
                self.outlines.replace(chunk, bounds, sides::of_ledges(&polygons));
            } else {
                let outlines = outline::merge(&polygons);
                self.outlines.replace(chunk, bounds, sides::of_outlines(&outlines));
                sections.set_outlines(chunk, outlines);
            }
        }
        for (kind, sides) in
            [(Section::Polygons, &mut self.outlines), (Section::Lines, &mut self.lines)]
        {
            for chunk in sides.take_changed() {
                sections.set((chunk, kind as u8), sides.segments(chunk));
            }
        }
        Ok(())
    }
}
