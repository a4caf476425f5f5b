//! Drawing a button larger or smaller while it is held down.

use copra::draw::{View, ViewOptions};
use copra::prelude::*;

use super::Base;

/// The button scales its own shape, and a camera scales its descendants. So the node keeps its
/// scale, its box for the pointer and its place in a layout, and nothing shows in a save.
#[derive(Default)]
pub struct PressScale {
    /// From 0 at rest to 1 when fully pressed.
    progress: f32,
    /// What is added to a scale of 1.
    growth: f32,
    camera: Option<View>,
}

impl PressScale {
    pub fn is_at_rest(&self) -> bool {
        self.camera.is_none()
    }

    pub fn apply(&self, area: Rect) -> Rect {
        if self.is_at_rest() {
            return area;
        }
        Rect::from_center(area.center(), area.size * (1.0 + self.growth))
    }

    pub fn advance(&mut self, cx: &Cx, base: &Base, scale: f32, duration: f32) -> Result {
        let is_held = scale != 1.0 && base.is_held_down();
        if !is_held && self.is_at_rest() {
            return Ok(());
        }
        let step = if duration > 0.0 { cx.time().unscaled_delta as f32 / duration } else { 1.0 };
        self.progress = (self.progress + if is_held { step } else { -step }).clamp(0.0, 1.0);
        let growth = (scale - 1.0) * self.progress * (2.0 - self.progress);
        if std::mem::replace(&mut self.growth, growth) != growth {
            base.this.redraw(cx)?;
        }
        if self.progress == 0.0 {
            self.camera = None;
            return Ok(());
        }
        let (node, scale) = (base.this.node(), Vec2::splat(1.0 + growth));
        let center = node.to_scene(cx, base.size / 2.0)?;
        let transform = Affine2::from_scale_angle_translation(scale, 0.0, -growth * center);
        match &mut self.camera {
            Some(camera) => camera.set(cx, &ViewOptions::camera(transform))?,
            None => self.camera = Some(View::new(cx, node, &ViewOptions::camera(transform))?),
        }
        Ok(())
    }
}
