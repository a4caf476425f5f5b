//! Layers that scroll at their own rate.

use copra::prelude::*;
use copra::standard::effects::ParallaxDef;

use crate::{Tracking, check};

/// Makes its node seem nearer or farther as the view scrolls.
#[derive(Default, Properties)]
pub struct Layer {
    #[property(flatten)]
    def: ParallaxDef,
    /// Where the node lies when nothing has scrolled.
    #[property(hidden)]
    home: Vec2,
    /// The position last given to the node. What has changed it since is added to `home`.
    #[property(hidden)]
    written: Vec2,
}

impl Layer {
    fn shift(&mut self, cx: &Cx, node: Node, shift: Vec2) -> Result {
        let position = node.position(cx)?;
        self.home += position - self.written;
        self.written = self.home + shift;
        if position == self.written { Ok(()) } else { node.set_position(cx, self.written) }
    }
}

/// How far the middle of the screen has travelled through the space that `node` is placed in.
fn scroll(cx: &Cx, node: Node, parent: Node) -> Result<Vec2> {
    let mut scene = parent;
    while let above = scene.parent(cx)?
        && !above.is_none()
    {
        scene = above;
    }
    // The parent's own projection would leave out a camera on the parent.
    let cameras = node.projection(cx)?.to_pointer * node.scene_transform(cx)?.inverse();
    let to_screen = cameras * parent.scene_transform(cx)?;
    // Taken from the scene's root, so that a transition which slides the scene is no scroll.
    let middle = cx.screen().visible.center();
    let shown = scene.projection(cx)?.to_pointer.transform_point2(middle);
    Ok(to_screen.inverse().transform_point2(shown) - middle)
}

impl Tracking for Layer {
    fn track(&mut self, cx: &Cx, this: Handle<Self>, _: f32) -> Result {
        let parent = this.parent(cx)?;
        if parent.is_none() {
            bail!("a scene's root does not scroll; put the parallax on a child");
        }
        let scroll = scroll(cx, this.node(), parent)?;
        let ParallaxDef { ratio, repeat, .. } = self.def;
        let jumps = (scroll * ratio / repeat).floor() * repeat;
        let jumps = Vec2::select(repeat.cmpgt(Vec2::ZERO), jumps, Vec2::ZERO);
        let shift = scroll * (1.0 - ratio) + jumps;
        if shift.is_finite() { self.shift(cx, this.node(), shift) } else { Ok(()) }
    }
}

impl Component for Layer {
    const TYPE: &'static str = "parallax";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, _: &Cx) -> Result {
        check::point("ratio", self.def.ratio)?;
        check::size("repeat", self.def.repeat)
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        if cx.node().exists(cx) { self.shift(cx, cx.node(), Vec2::ZERO) } else { Ok(()) }
    }
}
