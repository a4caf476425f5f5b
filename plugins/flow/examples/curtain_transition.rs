//! A plugin with a transition of its own: a curtain comes down on one scene and rises on the next.

use copra::prelude::*;

#[derive(Default, Properties)]
struct Curtain {
    /// How far it has come, from 0 to 1. The director sets it.
    progress: f32,
    /// The curtain's colour.
    color: Color,
    #[property(skip)]
    cloth: ColorLayer,
}

impl Component for Curtain {
    const TYPE: &'static str = "curtain_transition";

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.cloth = cx.node().spawn(cx).z(1).color(self.color).add(ColorLayer::filled())?;
        self.on_change(cx, "progress")
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        let (screen, raised) = (cx.screen().visible, (2.0 * self.progress - 1.0).abs());
        self.cloth.set_size(cx, screen.size)?;
        self.cloth.set_position(cx, screen.origin + vec2(0.0, raised * screen.size.y))?;
        cx.node().find(cx, "to")?.set_visible(cx, self.progress >= 0.5)
    }
}

#[derive(Default)]
struct Curtains;

impl Plugin for Curtains {
    fn register(registry: &mut Registry) {
        registry.component::<Curtain>();
    }
}

copra::export_plugin!(Curtains);
