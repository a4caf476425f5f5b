//! Turning shapes into triangles.

use copra::draw::Vertex;
use copra::prelude::*;
use copra::standard::shapes::{Arc, Rectangle, Shape};
use lyon::math::Point;
use lyon::path::Polygon;
use lyon::tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder,
    GeometryBuilderError, LineCap, LineJoin, StrokeGeometryBuilder, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexId,
};

use crate::outline::{Outline, bezier_spans, spline_spans, to_lyon};

const MOST_VERTICES: usize = 4_000_000;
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
    curved: bool,
}

#[derive(Default)]
struct Triangles {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    color: Color,
    most_vertices: usize,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.triangles.vertices.clear();
        self.triangles.indices.clear();
        self.curved = false;
    }

    /// Whether it would differ with another tolerance.
    pub fn has_curves(&self) -> bool {
        self.curved
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Triangles { vertices, indices, .. } = &self.triangles;
        if !indices.is_empty() {
            canvas.mesh(vertices.iter().copied(), indices.iter().copied());
        }
    }

    /// Adds a shape whose curves stray by at most `tolerance`.
    pub fn add(&mut self, shape: &Shape, tolerance: f32) -> Result {
        self.outline.restart(tolerance);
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
        if arc.filled {
            self.outline.points.push(arc.center);
        } else if sweep.abs() == 360.0 {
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
        Ok(())
    }

    fn fill(&mut self, color: Color) -> Result {
        if color.a == 0 || is_convex(&self.outline.points) {
            return self.fan(color);
        }
        self.triangles.make_room(MOST_FILL_VERTICES)?;
        self.prepare(color, self.triangles.vertices.len() + MOST_FILL_VERTICES);
        let polygon = Polygon { points: &self.path, closed: true };
        let options = FillOptions::even_odd().with_tolerance(self.outline.tolerance(0.0));
        let filled = self.filler.tessellate_polygon(polygon, &options, &mut self.triangles);
        filled.context("the polygon cannot be filled; have it cross itself less often")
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
        let polygon = Polygon { points: &self.path, closed };
        let options = options.with_tolerance(self.outline.tolerance(options.line_width));
        let stroked = self.stroker.tessellate_polygon(polygon, &options, &mut self.triangles);
        self.triangles.make_room(1)?;
        stroked.context("the line cannot be drawn")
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

impl Triangles {
    fn make_room(&self, count: usize) -> Result {
        if self.vertices.len() + count > MOST_VERTICES {
            bail!("the drawing needs more than {MOST_VERTICES} vertices; split it among nodes");
        }
        Ok(())
    }

    /// Adds vertices, and gives the index of the first.
    fn extend(&mut self, points: impl ExactSizeIterator<Item = Vec2>, color: Color) -> Result<u32> {
        self.make_room(points.len())?;
        let first = self.vertices.len() as u32;
        self.vertices.extend(points.map(|position| Vertex { position, uv: Vec2::ZERO, color }));
        Ok(first)
    }

    fn push(&mut self, at: Point) -> Result<VertexId, GeometryBuilderError> {
        if self.vertices.len() >= self.most_vertices {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        let position = vec2(at.x, at.y);
        self.vertices.push(Vertex { position, uv: Vec2::ZERO, color: self.color });
        Ok(VertexId::from_usize(self.vertices.len() - 1))
    }
}

impl GeometryBuilder for Triangles {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.indices.extend([a.0, b.0, c.0]);
    }
}

impl FillGeometryBuilder for Triangles {
    fn add_fill_vertex(&mut self, at: FillVertex<'_>) -> Result<VertexId, GeometryBuilderError> {
        self.push(at.position())
    }
}

impl StrokeGeometryBuilder for Triangles {
    fn add_stroke_vertex(
        &mut self,
        at: StrokeVertex<'_, '_>,
    ) -> Result<VertexId, GeometryBuilderError> {
        self.push(at.position())
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    /// The triangles' total area, so that any overlap counts twice.
    fn area(shape: impl Into<Shape>) -> f32 {
        let mut mesh = Mesh::default();
        mesh.add(&shape.into(), 0.001).unwrap();
        let Triangles { vertices, indices, .. } = mesh.triangles;
        let triangles = indices.as_chunks::<3>().0.iter();
        let corners = triangles.map(|corners| corners.map(|i| vertices[i as usize].position));
        corners.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum()
    }

    #[track_caller]
    fn assert_area(shape: impl Into<Shape>, wanted: f32) {
        let got = area(shape);
        assert!((got - wanted).abs() <= wanted * 0.002, "got {got}, wanted {wanted}");
    }

    fn points<const N: usize>(points: [[i16; 2]; N]) -> [Vec2; N] {
        points.map(|[x, y]| vec2(x.into(), y.into()))
    }

    #[test]
    fn each_shape_covers_its_area_once() {
        let white = Color::WHITE;
        assert_area(Shape::dot(Vec2::ZERO, 10.0), PI * 100.0);
        assert_area(Shape::segment(Vec2::ZERO, [30.0, 40.0]).width(4.0), 200.0 + PI * 4.0);
        assert_area(Shape::segment(Vec2::ONE, Vec2::ONE).width(4.0), PI * 4.0);
        assert_area(Shape::circle(Vec2::ZERO, 10.0).outline(2.0, white), PI * 40.0);
        assert_area(Shape::circle(Vec2::ZERO, 1.0).outline(8.0, white), PI * 25.0);
        assert_area(Shape::arc(Vec2::ZERO, 10.0, 30.0, -270.0).filled(true), PI * 75.0);
        assert_area(Shape::arc(Vec2::ZERO, 10.0, 0.0, 180.0).width(2.0), PI * 21.0);
        let rectangle = Shape::rectangle([5.0, 5.0, 20.0, 10.0]);
        assert_area(rectangle.clone().corner_radius(99.0), 100.0 + PI * 25.0);
        let thick = rectangle.clone().corner_radius(1.0).outline(6.0, white);
        assert_area(thick, 26.0 * 16.0 - (4.0 - PI) * 16.0 - 14.0 * 4.0);
        assert_area(rectangle.clone().outline(30.0, white), 50.0 * 40.0);
        assert_area(rectangle.outline(2.0, white), 22.0 * 12.0 - 18.0 * 8.0);
        let corner = Shape::polyline(points([[0, 0], [20, 0], [20, 20]])).width(2.0);
        assert_area(corner, 79.0 + PI * 1.25);
    }

    #[test]
    fn concave_and_crossed_polygons_are_filled_even_odd() {
        let notched = points([[0, 0], [30, 0], [30, 30], [15, 10], [0, 30]]);
        assert_area(Shape::polygon(notched), 600.0);
        assert_area(Shape::polygon(points([[0, 0], [10, 10], [10, 0], [0, 10]])), 50.0);
        let star: Vec<_> = (0..5).map(|i| 100.0 * Vec2::from_angle(i as f32 * 0.8 * PI)).collect();
        assert_area(Shape::polygon(star), 7757.0);
    }

    #[test]
    fn a_sharp_corner_keeps_its_mitre() {
        // A mitred border adds as much outside as it takes inside: width × perimeter.
        let sliver = Shape::polygon(points([[0, 0], [200, 10], [0, 20]]));
        assert_area(sliver.outline(2.0, Color::WHITE), 2.0 * 420.5);
        let small = Shape::polygon(points([[0, 0], [0, 12], [16, 0], [0, 0]]));
        assert_area(small.outline(7.0, Color::WHITE), 7.0 * 48.0);
    }

    #[test]
    fn shapes_without_extent_draw_nothing() {
        for count in 0..4 {
            let same = vec![Vec2::ONE; count];
            assert_eq!(area(Shape::polygon(same.clone()).border(2.0, Color::WHITE)), 0.0);
            assert_eq!(area(Shape::spline(same).closed(true).width(0.0)), 0.0);
        }
        assert_eq!(area(Shape::dot(Vec2::ONE, 0.0)), 0.0);
        assert_eq!(area(Shape::arc(Vec2::ONE, 5.0, 0.0, 0.0)), 0.0);
    }

    #[test]
    fn a_hopeless_tangle_is_refused() {
        let tangle: Vec<_> = (0..801).map(|i| 500.0 * Vec2::from_angle(i as f32 * 2.4)).collect();
        let error = Mesh::default().add(&Shape::polygon(tangle).into(), 0.1).unwrap_err();
        assert!(error.message().contains("cross itself less often"), "{error}");
    }
}
