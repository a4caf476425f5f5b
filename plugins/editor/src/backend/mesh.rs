//! Turns egui's meshes into the engine's, which have straight colours and no clip rectangle.

use copra::Color;
use copra::draw::Vertex;
use copra::glam::{Vec2, vec2};
use egui::Rect;

/// Triangles of one texture, in points from the top left.
#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

/// A bit for each side of `clip` that a point lies beyond.
fn sides(point: egui::Pos2, clip: &Rect) -> u8 {
    (point.x < clip.min.x) as u8
        | ((point.x > clip.max.x) as u8) << 1
        | ((point.y < clip.min.y) as u8) << 2
        | ((point.y > clip.max.y) as u8) << 3
}

/// The part of a convex polygon where `depth` is not negative.
fn cut(corners: &[Vertex], depth: impl Fn(Vec2) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (start, end) = (depth(from.position), depth(to.position));
        if start >= 0.0 {
            kept.push(*from);
        }
        if start * end < 0.0 {
            let t = start / (start - end);
            kept.push(Vertex {
                position: from.position.lerp(to.position, t),
                uv: from.uv.lerp(to.uv, t),
                color: from.color.lerp(to.color, t),
            });
        }
    }
    kept
}

impl Triangles {
    pub fn add(&mut self, mesh: &egui::Mesh, clip: Rect) {
        let base = self.vertices.len();
        let mut beyond = Vec::with_capacity(mesh.vertices.len());
        for vertex in &mesh.vertices {
            let [r, g, b, a] = vertex.color.to_srgba_unmultiplied();
            let (position, uv) = (vec2(vertex.pos.x, vertex.pos.y), vec2(vertex.uv.x, vertex.uv.y));
            self.vertices.push(Vertex { position, uv, color: Color { r, g, b, a } });
            beyond.push(sides(vertex.pos, &clip));
        }
        for &[a, b, c] in mesh.indices.as_chunks().0 {
            let (a, b, c) = (a as usize, b as usize, c as usize);
            if beyond[a] & beyond[b] & beyond[c] != 0 {
                continue;
            }
            let corners = [base + a, base + b, base + c];
            self.tint_clear_corners(corners);
            if beyond[a] | beyond[b] | beyond[c] == 0 {
                self.indices.extend_from_slice(&[
                    corners[0] as u32,
                    corners[1] as u32,
                    corners[2] as u32,
                ]);
            } else {
                self.add_clipped(corners.map(|corner| self.vertices[corner]), clip);
            }
        }
    }

    /// A premultiplied clear vertex has no colour, and an edge that fades to black looks dirty.
    fn tint_clear_corners(&mut self, [a, b, c]: [usize; 3]) {
        let vertices = &mut self.vertices[..];
        let solid = if vertices[a].color.a > 0 {
            a
        } else if vertices[b].color.a > 0 {
            b
        } else {
            c
        };
        let clear = Color { a: 0, ..vertices[solid].color };
        for corner in [a, b, c] {
            if vertices[corner].color.a == 0 {
                vertices[corner].color = clear;
            }
        }
    }

    fn add_clipped(&mut self, corners: [Vertex; 3], clip: Rect) {
        let corners = cut(&corners, |point| point.x - clip.min.x);
        let corners = cut(&corners, |point| clip.max.x - point.x);
        let corners = cut(&corners, |point| point.y - clip.min.y);
        let corners = cut(&corners, |point| clip.max.y - point.y);
        let first = self.vertices.len() as u32;
        self.indices.extend(
            (2..corners.len() as u32).flat_map(|next| [first, first + next - 1, first + next]),
        );
        self.vertices.extend(corners);
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, pos2};

    use super::*;

    #[test]
    fn a_mesh_is_cut_to_its_clip_rectangle() {
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(Rect::from_min_max(pos2(0.0, 0.0), pos2(10.0, 10.0)), Color32::RED);
        let mut kept = Triangles::default();
        kept.add(&mesh, Rect::from_min_max(pos2(2.0, 5.0), pos2(6.0, 20.0)));
        let area = kept.indices.as_chunks::<3>().0.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| kept.vertices[corner as usize].position);
            (b - a).perp_dot(c - a).abs() / 2.0
        });
        assert!((area.sum::<f32>() - 20.0).abs() < 1e-3);
    }

    #[test]
    fn a_fading_edge_keeps_its_colour() {
        let mut mesh = egui::Mesh::default();
        mesh.colored_vertex(pos2(0.0, 0.0), Color32::TRANSPARENT);
        mesh.colored_vertex(pos2(1.0, 0.0), Color32::from_rgba_premultiplied(128, 0, 0, 128));
        mesh.colored_vertex(pos2(0.0, 1.0), Color32::TRANSPARENT);
        mesh.add_triangle(0, 1, 2);
        let mut kept = Triangles::default();
        kept.add(&mesh, Rect::EVERYTHING);
        let colors: Vec<_> = kept.vertices.iter().map(|vertex| vertex.color.to_array()).collect();
        assert_eq!(colors, [[255, 0, 0, 0], [255, 0, 0, 128], [255, 0, 0, 0]]);
    }
}
