//! `copra.physics/1`: what games ask for.

use copra::prelude::*;
use copra::standard::physics::{Body, Feature, Hit, PhysicsProvider, QueryFilter, Region};

use crate::simulation::Simulation;
use crate::world::World;
use crate::{PhysicsPlugin, check};

/// Asks the running scene's world. A scene without one holds nothing.
fn query<T: Default>(cx: &Cx, ask: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
    let simulation = Simulation::of(cx);
    let mut simulation = simulation.borrow_mut();
    simulation.prepare_query(cx, cx.scene())?;
    simulation.world_of(cx.scene()).map_or_else(|| Ok(T::default()), ask)
}

/// Checks a push or a blow, and hands it on as its linear and anticlockwise parts.
fn shove(
    cx: &Cx,
    body: Body,
    (linear, point, clockwise): (Vec2, Option<Vec2>, f32),
    apply: fn(&mut World, u32, Vec2, f32),
) -> Result {
    let simulation = Simulation::of(cx);
    let mut simulation = simulation.borrow_mut();
    let mut shove = || {
        check::vector("the force or impulse", linear)?;
        check::point("the point", point.unwrap_or_default())?;
        check::number("the torque", clockwise)?;
        if point.is_some() || clockwise != 0.0 {
            simulation.solver(cx)?.require(cx, Feature::Spin)?;
        }
        if point.is_some() {
            simulation.prepare_query(cx, cx.scene())?;
        }
        let (world, id) = simulation.placed_body(cx, body)?;
        let center = world.bodies[id].center_of_mass();
        let turning = point.map_or(0.0, |point| (point - center).perp_dot(linear));
        apply(world, id, linear, turning - clockwise);
        Ok(())
    };
    check::naming(cx, body.node(), shove())
}

impl PhysicsProvider for PhysicsPlugin {
    fn cast_ray(
        &mut self,
        cx: &Cx,
        from: Vec2,
        to: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<Hit>> {
        check::point("the ray's start", from)?;
        check::point("the ray's end", to)?;
        query(cx, |world| world.cast_ray(cx, from, to, filter))
    }

    fn cast_shape(
        &mut self,
        cx: &Cx,
        shape: &Region,
        by: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<Hit>> {
        check::point("the shape's move", by)?;
        self.probe.set(shape)?;
        query(cx, |world| world.cast_shape(cx, &self.probe, by, filter))
    }

    fn overlapping(
        &mut self,
        cx: &Cx,
        shape: &Region,
        filter: QueryFilter,
        found: &mut Vec<Hit>,
    ) -> Result {
        self.probe.set(shape)?;
        query(cx, |world| world.overlapping(cx, &self.probe, filter, found))
    }

    fn gravity(&mut self, cx: &Cx) -> Result<Vec2> {
        Ok(Simulation::of(cx).borrow().config.gravity)
    }

    fn set_gravity(&mut self, cx: &Cx, gravity: Vec2) -> Result {
        check::vector("gravity", gravity)?;
        Simulation::of(cx).borrow_mut().config.gravity = gravity;
        Ok(())
    }

    fn backend_name(&mut self, cx: &Cx) -> Result<String> {
        Ok(Simulation::of(cx).borrow().config.backend.clone())
    }

    fn supports(&mut self, cx: &Cx, feature: Feature) -> Result<bool> {
        Ok(Simulation::of(cx).borrow_mut().solver(cx)?.has(feature))
    }

    fn apply_impulse(
        &mut self,
        cx: &Cx,
        body: Body,
        impulse: Vec2,
        point: Option<Vec2>,
        angular_impulse: f32,
    ) -> Result {
        shove(cx, body, (impulse, point, angular_impulse), World::strike)
    }

    fn apply_force(
        &mut self,
        cx: &Cx,
        body: Body,
        force: Vec2,
        point: Option<Vec2>,
        torque: f32,
    ) -> Result {
        shove(cx, body, (force, point, torque), World::push)
    }

    fn mass(&mut self, cx: &Cx, body: Body) -> Result<f32> {
        let simulation = Simulation::of(cx);
        let mut simulation = simulation.borrow_mut();
        let (world, id) = check::naming(cx, body.node(), simulation.placed_body(cx, body))?;
        Ok(world.bodies[id].mass.mass)
    }
}
