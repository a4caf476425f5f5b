//! A list of triangles, which the tessellators add to.

use copra::draw::Vertex;
use copra::prelude::*;
use lyon::math::Point;
use lyon::tessellation::{
    FillGeometryBuilder, FillVertex, GeometryBuilder, GeometryBuilderError, StrokeGeometryBuilder,
    StrokeVertex, VertexId,
};

use crate::rim::LONGEST_MITRE;

pub const MOST_VERTICES: usize = 4_000_000;

#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// For the tessellator's vertices.
    pub color: Color,
    pub most_vertices: usize,
}

impl Triangles {
    pub fn ends(&self) -> [usize; 2] {
        [self.vertices.len(), self.indices.len()]
    }

    pub fn make_room(&self, count: usize) -> Result {
        if self.vertices.len() + count > MOST_VERTICES {
            bail!("the drawing needs more than {MOST_VERTICES} vertices; split it among nodes");
        }
        Ok(())
    }

    /// Adds vertices, and gives the index of the first.
    pub fn extend(
        &mut self,
        points: impl ExactSizeIterator<Item = Vec2>,
        color: Color,
    ) -> Result<u32> {
        self.make_room(points.len())?;
        let first = self.vertices.len() as u32;
        self.vertices.extend(points.map(|position| Vertex { position, uv: Vec2::ZERO, color }));
        Ok(first)
    }

    fn push(&mut self, at: Point, outward: Vec2) -> Result<VertexId, GeometryBuilderError> {
        if self.vertices.len() >= self.most_vertices {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        let position = vec2(at.x, at.y);
        self.vertices.push(Vertex { position, uv: outward, color: self.color });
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
        self.push(at.position(), Vec2::ZERO)
    }
}

impl StrokeGeometryBuilder for Triangles {
    fn add_stroke_vertex(
        &mut self,
        at: StrokeVertex<'_, '_>,
    ) -> Result<VertexId, GeometryBuilderError> {
        let outward = Vec2::from(at.normal().to_array()).clamp_length_max(LONGEST_MITRE);
        self.push(at.position(), outward)
    }
}
