//! What each transition draws.

use std::f32::consts::{PI, TAU};

use copra::draw::Vertex;
use copra::prelude::*;
use copra::standard::flow::Side;

use super::{Effect, Pictures};

fn towards(side: Side) -> Vec2 {
    match side {
        Side::Left => Vec2::NEG_X,
        Side::Right => Vec2::X,
        Side::Top => Vec2::Y,
        Side::Bottom => Vec2::NEG_Y,
    }
}

/// The colour with its alpha multiplied by `fraction`, held from 0 to 1.
fn thinned(color: Color, fraction: f32) -> Color {
    color.with_alpha((f32::from(color.a) * fraction.clamp(0.0, 1.0)).round() as u8)
}

impl Pictures {
    /// The old scene in the first half, and the new one in the second.
    fn by_half(&self, t: f32) -> &Texture {
        if t < 0.5 { &self.from } else { &self.to }
    }

    fn fill(&self, canvas: &mut Canvas, color: Color) {
        canvas.texture(&Texture::default()).quad(Quad::new(self.area).color(color));
    }

    /// The whole area, moved by so many times its own size.
    fn shifted(&self, by: Vec2) -> Quad {
        Quad::new(Rect { origin: self.area.origin + by * self.area.size, ..self.area })
    }

    /// A corner at `position` that shows the point `source`, both measured from the middle.
    fn vertex(&self, position: Vec2, source: Vec2) -> Vertex {
        let uv = 0.5 + source / self.area.size * vec2(1.0, -1.0);
        Vertex { position: self.area.center() + position, uv, color: Color::WHITE }
    }
}

#[derive(Properties)]
pub struct Fade {
    /// The colour that it fades through.
    #[property(default = Color::BLACK)]
    color: Color,
}

impl Effect for Fade {
    const TYPE: &'static str = "fade_transition";

    fn draw(&self, canvas: &mut Canvas, pictures: &Pictures, t: f32) {
        canvas.texture(pictures.by_half(t)).quad(Quad::new(pictures.area));
        pictures.fill(canvas, thinned(self.color, 1.0 - (2.0 * t - 1.0).abs()));
    }
}

#[derive(Default, Properties)]
pub struct CrossFade {}

impl Effect for CrossFade {
    const TYPE: &'static str = "cross_fade_transition";

    fn draw(&self, canvas: &mut Canvas, pictures: &Pictures, t: f32) {
        let whole = Quad::new(pictures.area);
        canvas.texture(&pictures.from).quad(whole);
        canvas.texture(&pictures.to).quad(whole.color(thinned(Color::WHITE, t)));
    }
}

#[derive(Default, Properties)]
pub struct Slide {
    /// The side that the new scene comes from.
    from: Side,
}

impl Effect for Slide {
    const TYPE: &'static str = "slide_transition";
    const EASING: Easing = Easing::QuadInOut;

    fn draw(&self, canvas: &mut Canvas, pictures: &Pictures, t: f32) {
        canvas.texture(&pictures.from).quad(pictures.shifted(towards(self.from) * -t));
        canvas.texture(&pictures.to).quad(pictures.shifted(towards(self.from) * (1.0 - t)));
    }
}

#[derive(Default, Properties)]
pub struct MoveIn {
    /// The side that the new scene comes from.
    from: Side,
}

impl Effect for MoveIn {
    const TYPE: &'static str = "move_in_transition";
    const EASING: Easing = Easing::QuadOut;

    fn draw(&self, canvas: &mut Canvas, pictures: &Pictures, t: f32) {
        canvas.texture(&pictures.from).quad(Quad::new(pictures.area));
        canvas.texture(&pictures.to).quad(pictures.shifted(towards(self.from) * (1.0 - t)));
    }
}

#[derive(Properties)]
pub struct Flip {
    /// The edge that lifts towards the player.
    from: Side,
    /// The colour behind the card.
    #[property(default = Color::BLACK)]
    color: Color,
}

impl Effect for Flip {
    const TYPE: &'static str = "flip_transition";
    const EASING: Easing = Easing::SineInOut;

    fn draw(&self, canvas: &mut Canvas, pictures: &Pictures, t: f32) {
        // Textures are mapped without perspective, so the card is cut into small cells.
        const CELLS: u32 = 24;
        const POINTS: u32 = CELLS + 1;
        let (lifted, size) = (towards(self.from), pictures.area.size);
        let eye_distance = 2.0 * size.dot(lifted.abs());
        let (sin, cos) = (PI * if t < 0.5 { t } else { t - 1.0 }).sin_cos();
        let vertices = (0..POINTS * POINTS).map(|point| {
            let fraction = vec2((point % POINTS) as f32, (point / POINTS) as f32) / CELLS as f32;
            let source = (fraction - 0.5) * size;
            let along = source.dot(lifted);
            let turned = source + lifted * along * (cos - 1.0);
            pictures.vertex(turned * eye_distance / (eye_distance - along * sin), source)
        });
        let indices = (0..CELLS * CELLS).flat_map(|cell| {
            let first = cell / CELLS * POINTS + cell % CELLS;
            [0, 1, POINTS + 1, 0, POINTS + 1, POINTS].map(|step| first + step)
        });
        pictures.fill(canvas, self.color);
        canvas.texture(pictures.by_half(t)).mesh(vertices, indices);
    }
}

#[derive(Properties)]
pub struct Zoom {
    /// The colour behind the scenes.
    #[property(default = Color::BLACK)]
    color: Color,
}

impl Effect for Zoom {
    const TYPE: &'static str = "zoom_transition";
    const EASING: Easing = Easing::QuadInOut;

    fn draw(&self, canvas: &mut Canvas, pictures: &Pictures, t: f32) {
        let size = pictures.area.size * (2.0 * t - 1.0).abs();
        pictures.fill(canvas, self.color);
        let shrunk = Rect::from_center(pictures.area.center(), size);
        canvas.texture(pictures.by_half(t)).quad(Quad::new(shrunk));
    }
}

#[derive(Default, Properties)]
pub struct RadialWipe {
    /// Sweeps anticlockwise.
    reverse: bool,
}

impl Effect for RadialWipe {
    const TYPE: &'static str = "radial_wipe_transition";

    fn draw(&self, canvas: &mut Canvas, pictures: &Pictures, t: f32) {
        let (half, sweep) = (pictures.area.size / 2.0, TAU * t.clamp(0.0, 1.0));
        let corner = half.x.atan2(half.y);
        // The fan's rim: straight up, then each corner that the hand has passed, then the hand.
        let rim = [0.0, corner, PI - corner, PI + corner, TAU - corner, TAU].map(|angle| {
            let (sin, cos) = angle.min(sweep).sin_cos();
            let way = vec2(if self.reverse { -sin } else { sin }, cos);
            way / (way.abs() / half).max_element()
        });
        let fan = [Vec2::ZERO].into_iter().chain(rim).map(|point| pictures.vertex(point, point));
        canvas.texture(&pictures.from).quad(Quad::new(pictures.area));
        canvas.texture(&pictures.to).mesh(fan, (1..6).flat_map(|point| [0, point, point + 1]));
    }
}
