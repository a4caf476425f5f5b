//! Turning shapes into triangles.

use copra::draw::Vertex;
use copra::prelude::*;
use copra::standard::shapes::{Arc, Rectangle, Shape};
use lyon::math::Point;
use lyon::path::Polygon;
use lyon::tessellation::{
    FillOptions, FillTessellator, LineCap, LineJoin, StrokeOptions, StrokeTessellator,
};

use crate::adjacency::Adjacency;
use crate::outline::{Outline, bezier_spans, spline_spans, to_lyon};
use crate::overlaps::Overlaps;
use crate::rim::{Rim, signed_area};
use crate::triangles::{MOST_VERTICES, Triangles};

/// How many pixels a curve may stray from its true course.
const TOLERANCE: f32 = 0.1;
/// As many as the engine takes at once.
const MOST_INDICES: usize = 1 << 24;
/// Each place where a polygon crosses itself is a vertex, and makes the rest slower to fill.
const MOST_FILL_VERTICES: usize = 50_000;
/// A mitre longer than this many widths, at a corner of about a tenth of a degree, is cut off.
const MITRE_LIMIT: f32 = 500.0;

/// Triangles, and the tools and memory for adding to them.
#[derive(Default)]
pub struct Mesh {
    triangles: Triangles,
    outline: Outline,
    path: Vec<Point>,
    filler: FillTessellator,
    stroker: StrokeTessellator,
    overlaps: Overlaps,
    adjacency: Adjacency,
    rim: Rim,
    curved: bool,
    /// Whether the shapes get a rim that fades out.
    pub smooth: bool,
    /// Whether what lies beneath shows through even opaque colours, so that no stroke may overlap.
    pub see_through: bool,
    has_opaque_strokes: bool,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.has_opaque_strokes = false;
        self.triangles.vertices.clear();
        self.triangles.indices.clear();
        self.rim.clear();
        self.curved = false;
    }

    pub fn depends_on_scale(&self) -> bool {
        self.curved || self.rim.depends_on_scale
    }

    /// Whether it looks right only while it is opaque.
    pub fn may_overlap(&self) -> bool {
        self.has_opaque_strokes
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Triangles { vertices, indices, .. } = &self.triangles;
        if indices.is_empty() {
        } else if self.smooth && indices.len() + 6 * self.rim.edges.len() <= MOST_INDICES {
            self.rim.draw(canvas, vertices, indices);
        } else {
            let plain = vertices.iter().map(|&vertex| Vertex { uv: Vec2::ZERO, ..vertex });
            canvas.mesh(plain, indices.iter().copied());
        }
    }

    /// Adds a shape, for a scale at which a pixel is at least `pixel` units.
    pub fn add(&mut self, shape: &Shape, pixel: f32) -> Result {
        self.outline.restart(TOLERANCE * pixel);
        self.rim.pixel = pixel;
        self.curved |= match shape {
            Shape::Polygon(_) => false,
            Shape::Rectangle(rectangle) => rectangle.corner_radius > 0.0,
            _ => true,
        };
        match shape {
            Shape::Polygon(polygon) => {
                self.outline.points.extend(&polygon.points);
                self.fill(polygon.color)?;
                self.border(polygon.border_width, polygon.border_color)
            }
            Shape::Dot(dot) => {
                self.outline.circle(dot.center, dot.radius);
                self.fan(dot.color)
            }
            Shape::Segment(segment) => {
                self.outline.capsule(segment.from, segment.to, segment.width);
                self.fan(segment.color)
            }
            Shape::Rectangle(rectangle) => {
                self.outline.rectangle(rectangle.rect, rectangle.corner_radius);
                self.fan(rectangle.color)?;
                let Rectangle { rect, corner_radius, border_width, border_color, .. } = *rectangle;
                self.frame(rect, corner_radius, border_width, border_color)
            }
            Shape::Circle(circle) => {
                self.outline.circle(circle.center, circle.radius);
                self.fan(circle.color)?;
                self.ring(circle.center, circle.radius, circle.border_width, circle.border_color)
            }
            Shape::Arc(arc) => self.arc(arc),
            Shape::Polyline(line) => {
                self.outline.points.extend(&line.points);
                self.line(line.width, line.color, line.closed)
            }
            Shape::Bezier(curve) => {
                self.cubics(bezier_spans(&curve.points))?;
                self.line(curve.width, curve.color, false)
            }
            Shape::Spline(curve) => {
                self.cubics(spline_spans(&curve.points, curve.tension, curve.closed))?;
                self.line(curve.width, curve.color, curve.closed)
            }
            _ => Ok(()),
        }
    }

    fn arc(&mut self, arc: &Arc) -> Result {
        let (start, sweep) = (arc.start % 360.0, arc.sweep.clamp(-360.0, 360.0));
        if sweep == 0.0 {
            return Ok(());
        }
        if sweep.abs() < 360.0 {
            self.outline.points.extend(arc.filled.then_some(arc.center));
        } else if !arc.filled {
            return self.ring(arc.center, arc.radius, arc.width, arc.color);
        }
        self.outline.arc(arc.center, arc.radius, start.to_radians(), sweep.to_radians());
        if arc.filled { self.fan(arc.color) } else { self.line(arc.width, arc.color, false) }
    }

    fn cubics(&mut self, spans: impl Iterator<Item = [Vec2; 4]>) -> Result {
        for span in spans {
            self.outline.cubic(span);
            self.triangles.make_room(self.outline.points.len())?;
        }
        Ok(())
    }

    /// Fills an outline of which the first point sees every other.
    fn fan(&mut self, color: Color) -> Result {
        if color.a > 0 {
            let first = self.triangles.extend(self.outline.points.iter().copied(), color)?;
            let seconds = first + 1..(first + self.outline.points.len() as u32).saturating_sub(1);
            self.triangles.indices.extend(seconds.flat_map(|next| [first, next, next + 1]));
            if self.smooth {
                let area = signed_area(self.outline.points.iter().copied());
                let vertices = &mut self.triangles.vertices;
                self.rim.add_loop(&mut vertices[first as usize..], first, area.signum());
                self.end_shape(self.rim.half_thickness(area.abs()));
            }
        }
        Ok(())
    }

    fn ring(&mut self, center: Vec2, radius: f32, width: f32, color: Color) -> Result {
        self.frame(Rect::from_center(center, Vec2::splat(2.0 * radius)), radius, width, color)
    }

    /// Draws a rounded rectangle's border. A stroke would overlap itself where it is wider than
    /// the corners are round, so this joins each point of the outer edge to the inner one.
    fn frame(&mut self, rect: Rect, radius: f32, width: f32, color: Color) -> Result {
        if width == 0.0 || color.a == 0 {
            return Ok(());
        }
        let (radius, half) = (radius.min(rect.size.min_element() / 2.0), width / 2.0);
        self.outline.points.clear();
        self.outline.rectangle(rect.grow(half), if radius > 0.0 { radius + half } else { 0.0 });
        let reach = (rect.size / 2.0 - radius.max(half)).max(Vec2::ZERO);
        let inward = |outer: Vec2| {
            let pivot = outer.clamp(rect.center() - reach, rect.center() + reach);
            pivot + (outer - pivot).normalize_or_zero() * (radius - half).max(0.0)
        };
        let rim = self.outline.points.iter().copied();
        let count = rim.len() as u32;
        let outside = self.triangles.extend(rim.clone(), color)?;
        let inside = self.triangles.extend(rim.map(inward), color)?;
        self.triangles.indices.extend((0..count).flat_map(|this| {
            let next = (this + 1) % count;
            let [a, b, c, d] = [outside + this, outside + next, inside + next, inside + this];
            [a, b, c, a, c, d]
        }));
        if self.smooth {
            let (vertices, thinnest) = (&mut self.triangles.vertices, rect.size.min_element());
            let (outer, inner) = vertices[outside as usize..].split_at_mut(count as usize);
            self.rim.add_loop(outer, outside, 1.0);
            if width < thinnest {
                self.rim.add_loop(inner, inside, -1.0);
            }
            self.end_shape(if width < thinnest { half } else { half + thinnest / 2.0 });
        }
        Ok(())
    }

    fn fill(&mut self, color: Color) -> Result {
        if color.a == 0 || is_convex(&self.outline.points) {
            return self.fan(color);
        }
        self.triangles.make_room(MOST_FILL_VERTICES)?;
        self.prepare(color, self.triangles.vertices.len() + MOST_FILL_VERTICES);
        let first = self.triangles.ends();
        let polygon = Polygon { points: &self.path, closed: true };
        let options = FillOptions::even_odd().with_tolerance(self.outline.tolerance(0.0));
        let filled = self.filler.tessellate_polygon(polygon, &options, &mut self.triangles);
        filled.context("the polygon cannot be filled; have it cross itself less often")?;
        if self.smooth {
            let area = self.trace(first);
            self.end_shape(self.rim.half_thickness(area));
        }
        Ok(())
    }

    fn end_shape(&mut self, half_thickness: f32) {
        self.rim.end_shape(&self.triangles.vertices, &self.triangles.indices, half_thickness);
    }

    /// Adds the rim of what the filler has made from this vertex and index on, and gives its area.
    fn trace(&mut self, [vertex, index]: [usize; 2]) -> f32 {
        let Triangles { vertices, indices, .. } = &self.triangles;
        self.adjacency.find(&indices[index..]);
        // The outline would move past a vertex just inside it. Filled again, it has only its own.
        if self.adjacency.has_inner_vertex(vertex..vertices.len(), &indices[index..])
            && self.remove_overlaps([vertex, index], self.outline.tolerance(0.0))
        {
            self.adjacency.find(&self.triangles.indices[index..]);
        }
        let Triangles { vertices, indices, .. } = &mut self.triangles;
        self.adjacency.trace((vertices, vertex), &mut indices[index..], &mut self.rim)
    }

    fn border(&mut self, width: f32, color: Color) -> Result {
        let mitred = StrokeOptions::DEFAULT.with_miter_limit(MITRE_LIMIT);
        self.stroke(mitred.with_line_width(width), color, true)
    }

    fn line(&mut self, width: f32, color: Color, closed: bool) -> Result {
        let round = StrokeOptions::DEFAULT.with_line_join(LineJoin::Round);
        self.stroke(round.with_line_cap(LineCap::Round).with_line_width(width), color, closed)
    }

    fn stroke(&mut self, options: StrokeOptions, color: Color, closed: bool) -> Result {
        if options.line_width == 0.0 || color.a == 0 || self.outline.points.len() < 2 {
            return Ok(());
        }
        self.prepare(color, MOST_VERTICES);
        let first = self.triangles.ends();
        let polygon = Polygon { points: &self.path, closed };
        let options = options.with_tolerance(self.outline.tolerance(options.line_width));
        let stroked = self.stroker.tessellate_polygon(polygon, &options, &mut self.triangles);
        self.triangles.make_room(1)?;
        stroked.context("the line cannot be drawn")?;
        let is_opaque = color.a == 255 && !self.see_through;
        self.has_opaque_strokes |= is_opaque;
        let is_refilled = !is_opaque && self.remove_overlaps(first, options.tolerance);
        if self.smooth {
            if is_refilled {
                self.trace(first);
            } else {
                // The stroker has given each vertex its way outwards.
                let indices = &self.triangles.indices[first[1]..];
                self.adjacency.find(indices);
                self.rim.edges.extend(self.adjacency.outer_edges(indices));
            }
            self.end_shape(options.line_width / 2.0);
        }
        Ok(())
    }

    /// Replaces the triangles from this vertex and index on. False if they are too tangled.
    fn remove_overlaps(&mut self, [vertex, index]: [usize; 2], tolerance: f32) -> bool {
        let triangles = &mut self.triangles;
        let [vertex_end, index_end] = triangles.ends();
        self.overlaps.trace(&triangles.vertices, &triangles.indices[index..]);
        triangles.most_vertices = MOST_VERTICES.min(2 * vertex_end - vertex + MOST_FILL_VERTICES);
        let is_filled = self.overlaps.fill(&mut self.filler, tolerance, triangles);
        if is_filled {
            triangles.vertices.drain(vertex..vertex_end);
            triangles.indices.drain(index..index_end);
            triangles.indices[index..]
                .iter_mut()
                .for_each(|it| *it -= (vertex_end - vertex) as u32);
        } else {
            triangles.vertices.truncate(vertex_end);
            triangles.indices.truncate(index_end);
        }
        is_filled
    }

    fn prepare(&mut self, color: Color, most_vertices: usize) {
        self.path.clear();
        self.path.extend(self.outline.points.iter().copied().map(to_lyon));
        (self.triangles.color, self.triangles.most_vertices) = (color, most_vertices);
    }
}

/// Whether a polygon turns one way only and goes round once, as a star does not.
fn is_convex(points: &[Vec2]) -> bool {
    let ends = points.iter().cycle().skip(1);
    let edges = points.iter().zip(ends).map(|(from, to)| to - from);
    let edges = edges.filter(|edge| *edge != Vec2::ZERO);
    let turns = edges.clone().zip(edges.cycle().skip(1));
    let turned: f32 =
        turns.map(|(edge, next)| edge.perp_dot(next).atan2(edge.dot(next)).abs()).sum();
    turned < std::f32::consts::TAU + 1e-4
}

#[cfg(test)]
mod tests;
