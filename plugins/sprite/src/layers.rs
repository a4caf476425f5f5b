//! Components that fill the node's box with colour.

use copra::draw::Vertex;
use copra::prelude::*;
use copra::standard::sprite::{ColorLayerDef, GradientLayerDef};

/// Fills its node's box with the node's colour.
#[derive(Default, Properties)]
pub struct Fill {
    #[property(flatten)]
    def: ColorLayerDef,
}

impl Component for Fill {
    const TYPE: &'static str = "color_layer";

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        canvas.blend(self.def.blend).quad(Quad::new(Rect::from_size(cx.node().size(cx)?)));
        Ok(())
    }
}

/// Fills its node's box with a gradient.
#[derive(Default, Properties)]
pub struct Gradient {
    #[property(flatten)]
    def: GradientLayerDef,
}

impl Component for Gradient {
    const TYPE: &'static str = "gradient_layer";

    fn on_load(&mut self, _: &Cx) -> Result {
        if self.def.direction.try_normalize().is_none() {
            return Err(Error::new("it must point somewhere, as [0, -1] does").in_key("direction"));
        }
        Ok(())
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let GradientLayerDef { from, to, direction, blend, .. } = self.def;
        let size = cx.node().size(cx)?;
        let corners = Rect::from_size(Vec2::ONE).corners().map(|corner| {
            let along = 0.5 + (corner - 0.5).dot(direction) / direction.abs().element_sum();
            Vertex { position: corner * size, uv: corner, color: from.lerp(to, along) }
        });
        canvas.blend(blend).mesh(corners, [0, 1, 2, 0, 2, 3]);
        Ok(())
    }
}
