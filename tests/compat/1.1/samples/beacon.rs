//! The source of `copra_plugin_beacon.wasm`, which `copra module` built with the SDK of 1.1. It uses
//! the host's allocator, its maths functions and its arrays of nodes.

use copra::prelude::*;

#[derive(Default, Properties)]
struct Beacon {
    words: String,
}

impl Component for Beacon {
    const TYPE: &'static str = "beacon";

    fn start(&mut self, cx: &Cx) -> Result {
        let side = 100.0 * cx.node().rotation(cx)?.to_radians().sin();
        cx.node().set_rotation(cx, 0.0)?;
        cx.node().set_size(cx, Vec2::splat(side))?;
        cx.info(format!("{} {side:.1}", self.words.to_uppercase()));
        Ok(())
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        canvas.quad(Quad::new(Rect::from_size(cx.node().size(cx)?)).color(Color::rgb(0, 255, 0)));
        Ok(())
    }
}

#[derive(Default)]
struct Beacons;

impl Plugin for Beacons {
    fn register(registry: &mut Registry) {
        registry.component::<Beacon>();
    }
}

copra::export_plugin!(Beacons);
