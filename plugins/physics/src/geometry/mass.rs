//! Mass, its centre and its moment.

use std::f64::consts::PI;

use copra::glam::{DVec2, Vec2};
use copra::standard::physics::backend::Geometry;

use super::edges;

/// Sums over a body's pieces, about its origin.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    mass: f64,
    first: DVec2,
    second: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mass {
    pub mass: f32,
    pub center: Vec2,
    /// About the centre.
    pub inertia: f32,
}

impl Moments {
    /// Adds a part whose points lie, in the mean, `spread` squared from its centre.
    fn add_part(&mut self, mass: f64, center: DVec2, spread: f64) {
        self.mass += mass;
        self.first += center * mass;
        self.second += mass * (spread + center.length_squared());
    }

    pub fn add(&mut self, geometry: &Geometry, density: f32) {
        let density = f64::from(density);
        match *geometry {
            Geometry::Box { center, half_size } => {
                let half = half_size.as_dvec2();
                let mass = density * 4.0 * half.element_product();
                self.add_part(mass, center.into(), half.length_squared() / 3.0);
            }
            Geometry::Circle { center, radius } => {
                let squared = f64::from(radius).powi(2);
                self.add_part(density * PI * squared, center.into(), squared / 2.0);
            }
            Geometry::Capsule { from, to, radius } => {
                let (r, half) = (f64::from(radius), f64::from(from.distance(to)) / 2.0);
                let center = from.midpoint(to).into();
                self.add_part(density * 4.0 * r * half, center, (r * r + half * half) / 3.0);
                let caps = r * r / 2.0 + half * half + half * 8.0 * r / (3.0 * PI);
                self.add_part(density * PI * r * r, center, caps);
            }
            Geometry::Polygon { ref points } => {
                for edge in edges(points) {
                    let apex = points[0].as_dvec2();
                    let [a, b] = edge.map(|corner| corner.as_dvec2() - apex);
                    let sides = a.length_squared() + b.length_squared() + a.distance_squared(b);
                    self.add_part(
                        density * a.perp_dot(b) / 2.0,
                        apex + (a + b) / 3.0,
                        sides / 36.0,
                    );
                }
            }
            Geometry::Segment { .. } => {}
        }
    }

    /// The body's mass. One with nothing in it has a mass of 1, spread as far as `radius`.
    pub fn finish(self, given: Option<f32>, radius: f32) -> Mass {
        if self.mass <= 0.0 {
            let mass = given.unwrap_or(1.0);
            return Mass { mass, center: Vec2::ZERO, inertia: mass * radius * radius };
        }
        let (mass, center) = (given.map_or(self.mass, f64::from), self.first / self.mass);
        let spread = self.second / self.mass - center.length_squared();
        let usable = |value: f64| value.clamp(1e-18, 1e30) as f32;
        Mass { mass: usable(mass), center: center.as_vec2(), inertia: usable(mass * spread) }
    }
}

#[cfg(test)]
mod tests {
    use copra::glam::vec2;

    use super::*;
    use crate::geometry::forms::capsule_outline;

    #[test]
    fn each_form_weighs_what_its_outline_does() {
        let (from, to) = (vec2(10.0, 5.0), vec2(40.0, 5.0));
        let corners = [[7.0, 1.0], [13.0, 1.0], [13.0, 9.0], [7.0, 9.0]].map(Vec2::from);
        let cases = [
            (Geometry::Box { center: from, half_size: vec2(3.0, 4.0) }, corners.to_vec()),
            (Geometry::Circle { center: to, radius: 8.0 }, capsule_outline(to, to, 8.0).collect()),
            (Geometry::Capsule { from, to, radius: 8.0 }, capsule_outline(from, to, 8.0).collect()),
        ];
        for (form, points) in cases {
            let [exact, outline] = [form, Geometry::Polygon { points }].map(|geometry| {
                let mut moments = Moments::default();
                moments.add(&geometry, 2.0);
                moments.finish(None, 1.0)
            });
            assert!(exact.center.distance(outline.center) < 1e-3);
            assert!((exact.mass / outline.mass - 1.0).abs() < 0.015, "{exact:?} {outline:?}");
            assert!((exact.inertia / outline.inertia - 1.0).abs() < 0.03, "{exact:?} {outline:?}");
        }
    }
}
