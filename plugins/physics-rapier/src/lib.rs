//! The full physics backend, on rapier2d. Its tests are those of the physics plugin.

mod bullets;
mod hooks;
mod joints;
mod pieces;
mod queries;
mod recent;
mod seams;
mod sleep;
mod touches;
mod world;

use copra::prelude::*;
use copra::standard::physics::Feature;
use copra::standard::physics::backend::{
    Backend, BackendProvider, Change, Motion, PieceContact, PieceHit, Step,
};
use rapier2d::math::Vector;

use world::World;

// rapier has its own version of glam.
fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

fn from_rapier(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}

/// What is kept under each of the physics plugin's ids.
struct ById<T>(Vec<Option<T>>);

impl<T> Default for ById<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ById<T> {
    fn insert(&mut self, id: u32, value: T) {
        if self.0.len() <= id as usize {
            self.0.resize_with(id as usize + 1, || None);
        }
        self.0[id as usize] = Some(value);
    }

    fn get(&self, id: u32) -> Result<&T> {
        self.0.get(id as usize).and_then(Option::as_ref).context("no such id")
    }

    fn get_mut(&mut self, id: u32) -> Result<&mut T> {
        self.0.get_mut(id as usize).and_then(Option::as_mut).context("no such id")
    }

    fn remove(&mut self, id: u32) -> Result<T> {
        self.0.get_mut(id as usize).and_then(Option::take).context("no such id")
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        (0..).zip(&mut self.0).filter_map(|(id, value)| Some((id, value.as_mut()?)))
    }
}

#[derive(Default)]
struct Rapier {
    worlds: ById<World>,
}

impl Plugin for Rapier {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.interface_named::<Backend, Self>("rapier");
    }
}

impl BackendProvider for Rapier {
    fn lacks(&mut self, _: &Cx) -> Result<Vec<Feature>> {
        Ok(Vec::new())
    }

    fn create_world(&mut self, _: &Cx, world: u32, units_per_meter: f32) -> Result {
        self.worlds.insert(world, World::new(units_per_meter));
        Ok(())
    }

    fn destroy_world(&mut self, _: &Cx, world: u32) -> Result {
        self.worlds.remove(world).map(drop)
    }

    fn apply(&mut self, _: &Cx, world: u32, changes: &[Change]) -> Result {
        let world = self.worlds.get_mut(world)?;
        changes.iter().try_for_each(|change| world.apply(change))
    }

    fn step(
        &mut self,
        _: &Cx,
        step: Step,
        motions: &mut Vec<Motion>,
        touches: &mut Vec<PieceContact>,
        overloaded: &mut Vec<u32>,
    ) -> Result {
        self.worlds.get_mut(step.world)?.step(step, motions, touches, overloaded);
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
        self.worlds.get_mut(world)?.cast_ray(from, to, hits);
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
        self.worlds.get_mut(world)?.pieces_near(min, max, pieces);
        Ok(())
    }
}

copra::export_plugin!(Rapier);
