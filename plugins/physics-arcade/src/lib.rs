//! The light physics backend: bodies slide and bounce, but do not spin, and there are no joints.

mod bounds;
mod hierarchy;
mod hull;
mod quadtree;
mod separation;
mod slots;
mod world;

use copra::prelude::*;
use copra::standard::physics::Feature;
use copra::standard::physics::backend::{
    Backend, BackendProvider, Change, Motion, PieceContact, PieceHit, Step,
};

use bounds::Bounds;
use slots::Slots;
use world::World;

#[derive(Default)]
struct Arcade {
    worlds: Slots<World>,
}

impl Plugin for Arcade {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.interface_named::<Backend, Self>("arcade");
    }
}

impl BackendProvider for Arcade {
    fn lacks(&mut self, _: &Cx) -> Result<Vec<Feature>> {
        Ok(vec![Feature::Spin, Feature::Joints])
    }

    fn create_world(&mut self, _: &Cx, world: u32, units_per_meter: f32) -> Result {
        self.worlds.insert(world, World::new(units_per_meter));
        Ok(())
    }

    fn destroy_world(&mut self, _: &Cx, world: u32) -> Result {
        self.worlds.remove(world).map(drop)
    }

    fn apply(&mut self, _: &Cx, world: u32, changes: &[Change]) -> Result {
        let world = self.worlds.find(world)?;
        changes.iter().try_for_each(|change| world.apply(change))
    }

    fn step(
        &mut self,
        _: &Cx,
        step: Step,
        motions: &mut Vec<Motion>,
        touches: &mut Vec<PieceContact>,
        _overloaded: &mut Vec<u32>,
    ) -> Result {
        self.worlds.find(step.world)?.step(step.dt, step.gravity, motions, touches);
        Ok(())
    }

    fn cast_ray(
        &mut self,
        _: &Cx,
        world: u32,
        from: Vec2,
        to: Vec2,
        hits: &mut Vec<PieceHit>,
    ) -> Result {
        self.worlds.find(world)?.cast_ray(from, to, hits);
        Ok(())
    }

    fn pieces_near(
        &mut self,
        _: &Cx,
        world: u32,
        min: Vec2,
        max: Vec2,
        pieces: &mut Vec<u32>,
    ) -> Result {
        self.worlds.find(world)?.pieces_near(Bounds { min, max }, pieces);
        Ok(())
    }
}

copra::export_plugin!(Arcade);

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
