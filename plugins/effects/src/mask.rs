//! The mask.

use copra::draw::Clip;
use copra::prelude::*;
use copra::standard::effects::MaskDef;

use crate::check;

/// Shows its node's descendants only where a stencil is.
#[derive(Default, Properties)]
pub struct Masking {
    #[property(flatten)]
    def: MaskDef,
    /// The stencil in use, which ends when another takes its place.
    #[property(skip)]
    stencil: Node,
    /// Whether the stencil was hidden because the mask is disabled.
    #[property(hidden)]
    hid_stencil: bool,
}

impl Masking {
    fn apply(&mut self, cx: &Cx) -> Result {
        check::within("alpha_threshold", self.def.alpha_threshold, 0.0..=1.0)?;
        let (node, stencil) = (cx.node(), self.def.stencil.0);
        if stencil != self.stencil {
            if !stencil.is_none() && stencil.parent(cx)? != node {
                stencil.set_parent(cx, node).map_err(|error| error.in_key("stencil"))?;
            }
            self.destroy_stencil(cx)?;
            self.stencil = stencil;
        }
        let enabled = cx.component().is_enabled(cx)?;
        // Without the clip, the stencil would be an ordinary child.
        if stencil.exists(cx) {
            let hide = !enabled && (self.hid_stencil || stencil.visible(cx)?);
            if hide || self.hid_stencil {
                stencil.set_visible(cx, !hide)?;
            }
            self.hid_stencil = hide;
        }
        let MaskDef { alpha_threshold, inverted, .. } = self.def;
        let stencil = if stencil.exists(cx) { stencil } else { Node::NONE };
        node.set_clip(cx, enabled.then_some(Clip { stencil, alpha_threshold, inverted }))
    }

    fn destroy_stencil(&mut self, cx: &Cx) -> Result {
        if self.stencil.exists(cx) && self.stencil.parent(cx)? == cx.node() {
            self.hid_stencil = false;
            self.stencil.destroy(cx)?;
        }
        Ok(())
    }
}

impl Component for Masking {
    const TYPE: &'static str = "mask";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.apply(cx)
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.apply(cx)
    }

    // It may have been disabled while off the screen, which has no callback.
    fn on_enter(&mut self, cx: &Cx) -> Result {
        self.apply(cx)
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.apply(cx)
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        if cx.component().exists(cx) { self.apply(cx) } else { Ok(()) }
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        // A mask that replaces this one has already set its own clip.
        if cx.node().try_component::<Self>(cx).is_none() {
            cx.node().set_clip(cx, None)?;
        }
        self.destroy_stencil(cx)
    }
}
