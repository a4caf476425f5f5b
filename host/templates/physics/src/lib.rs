//! A plugin that provides a physics backend. The physics plugin looks after nodes, masses and
//! events, and checks every value; a backend sees only bodies, and the convex pieces on them.

mod world;

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::standard::physics::Feature;
use copra::standard::physics::backend::{
    Backend, BackendProvider, Change, Motion, PieceContact, PieceHit, Step,
};
use world::World;

#[derive(Default)]
struct Solver {
    worlds: BTreeMap<u32, World>,
}

impl Solver {
    fn world(&mut self, id: u32) -> Result<&mut World> {
        self.worlds.get_mut(&id).context("no such world")
    }
}

impl Plugin for Solver {
    fn register(registry: &mut Registry) {
        // A reload would lose its worlds.
        registry.needs_restart();
        registry.interface_named::<Backend, Self>("{{name}}");
    }
}

impl BackendProvider for Solver {
    /// A game that asks for one of these gets an error, and the backend never hears of it.
    fn lacks(&mut self, _: &Cx) -> Result<Vec<Feature>> {
        use Feature::*;
        Ok(vec![Spin, Joints, Capsules, OneWay, Bullets, Sleep])
    }

    fn create_world(&mut self, _: &Cx, world: u32, units_per_meter: f32) -> Result {
        self.worlds.insert(world, World::new(units_per_meter));
        Ok(())
    }

    fn destroy_world(&mut self, _: &Cx, world: u32) -> Result {
        self.worlds.remove(&world);
        Ok(())
    }

    fn apply(&mut self, _: &Cx, world: u32, changes: &[Change]) -> Result {
        let world = self.world(world)?;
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
        self.world(step.world)?.step(step, motions, touches)
    }

    fn cast_ray(
        &mut self,
        _: &Cx,
        world: u32,
        from: Vec2,
        to: Vec2,
        hits: &mut Vec<PieceHit>,
    ) -> Result {
        hits.extend(self.world(world)?.boxes().filter_map(|(piece, bounds)| {
            let hit = copra::standard::physics::Region::rect(bounds).cast_ray(from, to)?;
            Some(PieceHit { piece, fraction: hit.fraction, normal: hit.normal })
        }));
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
        let is_near =
            |bounds: Rect| bounds.origin.cmple(max).all() && bounds.max().cmpge(min).all();
        let near = self.world(world)?.boxes().filter(|&(_, bounds)| is_near(bounds));
        pieces.extend(near.map(|(piece, _)| piece));
        Ok(())
    }
}

copra::export_plugin!(Solver);
