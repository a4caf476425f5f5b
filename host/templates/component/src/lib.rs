//! A plugin that adds a component type.

use std::f32::consts::PI;

use copra::draw::Vertex;
use copra::prelude::*;

/// Each field is a key in scene files, and actions can tween it.
#[derive(Properties)]
struct Star {
    /// How many points it has, from 3 to 100.
    #[property(default = 5)]
    points: u32,
    /// From the middle to a point.
    #[property(default = 50.0)]
    radius: f32,
    /// Degrees clockwise a second.
    spin: f32,
}

impl Star {
    fn check(&self) -> Result {
        if !(3..=100).contains(&self.points) {
            // With the key, the message gets the line of the scene file.
            return Err(Error::new("a star has from 3 to 100").in_key("points"));
        }
        Ok(())
    }
}

impl Component for Star {
    const TYPE: &'static str = "{{name}}";

    fn on_load(&mut self, _: &Cx) -> Result {
        self.check()
    }

    fn on_change(&mut self, _: &Cx, _key: &str) -> Result {
        self.check()
    }

    fn update(&mut self, cx: &Cx) -> Result {
        cx.node().set_rotation(cx, (cx.node().rotation(cx)? + self.spin * cx.dt()) % 360.0)
    }

    /// Called only when a property has changed. The node's place and colour are applied for it.
    fn draw(&mut self, _: &Cx, canvas: &mut Canvas) -> Result {
        let corners = 2 * self.points;
        let outline = (0..corners).map(|corner| {
            let (reach, grey) = if corner % 2 == 0 { (1.0, 255) } else { (0.45, 170) };
            let direction = Vec2::from_angle(PI * corner as f32 / self.points as f32).perp();
            let color = Color::rgb(grey, grey, grey);
            Vertex { position: direction * self.radius * reach, color, ..Vertex::default() }
        });
        let triangles = (0..corners).flat_map(|corner| [corners, corner, (corner + 1) % corners]);
        canvas.mesh(outline.chain([Vertex::default()]), triangles);
        Ok(())
    }
}

#[derive(Default)]
struct Stars;

impl Plugin for Stars {
    fn register(registry: &mut Registry) {
        registry.component::<Star>();
    }
}

copra::export_plugin!(Stars);
