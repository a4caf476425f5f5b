//! The camera.

use copra::draw::{View, ViewOptions};
use copra::prelude::*;
use copra::standard::effects::CameraDef;

use crate::{Tracking, check, noise};

/// Scrolls, zooms and turns the view of its node's descendants.
#[derive(Properties)]
pub struct Lens {
    #[property(flatten)]
    def: CameraDef,
    /// From the world to where it shows, both in the node's space.
    #[property(hidden, default = Affine2::IDENTITY.to_cols_array())]
    shown: [f32; 6],
    /// How far the shake has come along its path.
    #[property(hidden)]
    shake_phase: f64,
    /// Whether it has been given a place, from which `smoothing` sets out.
    #[property(hidden)]
    placed: bool,
    #[property(skip)]
    view: Option<(View, Affine2)>,
}

impl Lens {
    fn check(&self) -> Result {
        let def = &self.def;
        check::point("center", def.center.unwrap_or_default())?;
        check::within("zoom", def.zoom, 1e-4..=1e4)?;
        check::number("rotation", def.rotation)?;
        check::point("offset", def.offset)?;
        check::size("dead_zone", def.dead_zone)?;
        check::length("smoothing", def.smoothing)?;
        check::area("bounds", def.bounds)?;
        check::area("viewport", def.viewport)?;
        check::number("shake_strength", def.shake_strength)?;
        check::length("shake_rate", def.shake_rate)
    }

    /// Where the centre is after following for `dt` seconds. None if there is nothing to follow.
    fn pursue(&self, cx: &Cx, node: Node, dt: f32) -> Result<Option<Vec2>> {
        if !self.def.follow.exists(cx) {
            return Ok(None);
        }
        let Ok(followed) = node.from_scene(cx, self.def.follow.scene_position(cx)?) else {
            return Ok(None);
        };
        let aim = followed + self.def.offset;
        let center = self.def.center.filter(|_| self.placed).unwrap_or(aim);
        let goal = center.clamp(aim - self.def.dead_zone / 2.0, aim + self.def.dead_zone / 2.0);
        let left = if self.def.smoothing > 0.0 { (-dt / self.def.smoothing).exp() } else { 0.0 };
        Ok(Some(goal + (center - goal) * left))
    }

    /// Holds the centre within the bounds, and hands the engine the view.
    fn aim(&mut self, cx: &Cx, node: Node) -> Result {
        let parent = node.parent(cx)?;
        let to_scene = node.scene_transform(cx)?;
        let to_parent = match parent.is_none() {
            true => to_scene,
            false => parent.scene_transform(cx)?.inverse() * to_scene,
        };
        let from_parent = to_parent.inverse();
        if !from_parent.is_finite() {
            return Ok(());
        }
        let viewport = self.def.viewport.unwrap_or_else(|| cx.screen().visible);
        let turn = Affine2::from_scale_angle_translation(
            Vec2::splat(self.def.zoom),
            self.def.rotation.to_radians(),
            Vec2::ZERO,
        ) * Affine2::from_mat2(to_parent.matrix2);

        let at_rest = from_parent.transform_point2(viewport.center());
        // In edit mode it shows where it would come to rest, and keeps the centre that it was given.
        let settled = if cx.is_editing() { self.pursue(cx, node, f32::INFINITY)? } else { None };
        let mut center = settled.or(self.def.center).unwrap_or(at_rest);
        if let Some(bounds) = self.def.bounds {
            let slack = (bounds.size - viewport.transformed(turn.inverse()).size).max(Vec2::ZERO);
            center = center.clamp(bounds.center() - slack / 2.0, bounds.center() + slack / 2.0);
        }
        let mut shake = Vec2::ZERO;
        if !cx.is_editing() {
            self.def.center = Some(center);
            shake = self.def.shake_strength * noise::wander(0, self.shake_phase);
        }
        let shown = from_parent
            * Affine2::from_translation(viewport.center() + shake)
            * turn
            * Affine2::from_translation(-center);
        self.shown = shown.to_cols_array();
        let transform = to_scene * shown * to_scene.inverse();
        let options = ViewOptions::camera(transform);
        match &mut self.view {
            Some((_, last)) if *last == transform => {}
            Some((view, last)) => *last = view.set(cx, &options).map(|()| transform)?,
            None => self.view = Some((View::new(cx, node, &options)?, transform)),
        }
        Ok(())
    }
}

impl Tracking for Lens {
    fn track(&mut self, cx: &Cx, this: Handle<Self>, dt: f32) -> Result {
        if self.def.shake_strength != 0.0 {
            self.shake_phase += f64::from(dt * self.def.shake_rate);
        }
        if let Some(center) = self.pursue(cx, this.node(), dt)?.filter(|_| !cx.is_editing()) {
            (self.def.center, self.placed) = (Some(center), true);
        }
        self.aim(cx, this.node())
    }
}

impl Component for Lens {
    const TYPE: &'static str = "camera";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, _: &Cx) -> Result {
        self.placed |= self.def.center.is_some();
        self.check()
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        self.check()?;
        if key == "center" {
            self.placed = self.def.center.is_some();
        }
        if self.view.is_some() { self.aim(cx, cx.node()) } else { Ok(()) }
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.aim(cx, cx.node())
    }

    fn on_disable(&mut self, _: &Cx) -> Result {
        (self.view, self.shown) = (None, Affine2::IDENTITY.to_cols_array());
        Ok(())
    }
}
