//! Drawing a button larger or smaller while it is held down.

use copra::draw::{View, ViewOptions};
use copra::prelude::*;

use super::Base;

/// The types that a button's own node may get its picture from.
const PICTURES: [&str; 2] = ["sprite", "label"];

/// The button scales its own shape, and a camera scales its descendants, so the node keeps its
/// scale. A camera cannot reach a picture on the node itself, so such a node is scaled instead.
#[derive(Default, Properties)]
pub struct PressScale {
    /// The node's scale at rest, while it has another. A save must not keep it pressed.
    #[property(hidden)]
    scale_at_rest: Option<Vec2>,
    /// From 0 at rest to 1 when fully pressed.
    #[property(skip)]
    progress: f32,
    /// What is added to a scale of 1.
    #[property(skip)]
    growth: f32,
    #[property(skip)]
    camera: Option<View>,
}

fn has_own_picture(cx: &Cx, node: Node) -> Result<bool> {
    let components = node.components_named(cx, "")?;
    Ok(components.iter().any(|it| it.type_name(cx).is_ok_and(|name| PICTURES.contains(&name))))
}

impl PressScale {
    pub fn is_at_rest(&self) -> bool {
        self.camera.is_none() && self.scale_at_rest.is_none()
    }

    pub fn apply(&self, area: Rect) -> Rect {
        if self.camera.is_none() {
            return area;
        }
        Rect::from_center(area.center(), area.size * (1.0 + self.growth))
    }

    /// Whether a point of a scaled node lies in the box that the node has at rest.
    pub fn covers_at_rest(&self, cx: &Cx, base: &Base, point: Vec2) -> Result<bool> {
        let pivot = base.this.node().anchor(cx)? * base.size;
        let unscaled = pivot + (point - pivot) * (1.0 + self.growth);
        Ok(self.scale_at_rest.is_some() && Rect::from_size(base.size).contains(unscaled))
    }

    pub fn release(&mut self, cx: &Cx, node: Node) -> Result {
        match std::mem::take(self).scale_at_rest {
            Some(scale) if node.exists(cx) => node.set_scale_xy(cx, scale),
            _ => Ok(()),
        }
    }

    pub fn advance(&mut self, cx: &Cx, base: &Base, scale: f32, duration: f32) -> Result {
        let (node, is_held) = (base.this.node(), scale != 1.0 && base.is_held_down());
        if self.is_at_rest() {
            if !is_held {
                return Ok(());
            } else if has_own_picture(cx, node)? {
                self.scale_at_rest = Some(node.scale_xy(cx)?);
            }
        }
        let step = if duration > 0.0 { cx.time().unscaled_delta as f32 / duration } else { 1.0 };
        self.progress = (self.progress + if is_held { step } else { -step }).clamp(0.0, 1.0);
        let growth = (scale - 1.0) * self.progress * (2.0 - self.progress);
        let before = std::mem::replace(&mut self.growth, growth);
        if before != growth {
            base.this.redraw(cx)?;
        }
        if let Some(at_rest) = &mut self.scale_at_rest {
            // An action or the game may have scaled it meanwhile.
            let now = node.scale_xy(cx)?;
            if now != *at_rest * (1.0 + before) {
                *at_rest = now;
            }
            node.set_scale_xy(cx, *at_rest * (1.0 + growth))?;
        }
        if self.progress == 0.0 {
            return self.release(cx, node);
        } else if self.scale_at_rest.is_some() {
            return Ok(());
        }
        let (center, scale) = (node.to_scene(cx, base.size / 2.0)?, Vec2::splat(1.0 + growth));
        let transform = Affine2::from_scale_angle_translation(scale, 0.0, -growth * center);
        match &mut self.camera {
            Some(camera) => camera.set(cx, &ViewOptions::camera(transform))?,
            None => self.camera = Some(View::new(cx, node, &ViewOptions::camera(transform))?),
        }
        Ok(())
    }
}
