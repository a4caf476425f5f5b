//! Colliders that were added or moved since the last step. rapier's broad phase finds them only
//! after the next one.

use std::ops::Range;

use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::prelude::*;

/// Fewer entries than this are tried one by one.
const SMALLEST_TREE: usize = 16;

#[derive(Default)]
pub struct MovedColliders {
    /// A collider that moves again gets a new entry, and its old one is passed over.
    entries: Vec<(ColliderHandle, Aabb)>,
    /// Each collider's latest entry, by the index of its handle. It is never cleared.
    latest: Vec<usize>,
    /// Trees over runs of entries, each over twice the size of the next. So there are few, and an
    /// entry is built into few, even when moves and queries alternate as they do for characters.
    trees: Vec<(Range<usize>, Bvh)>,
}

fn index(handle: ColliderHandle) -> usize {
    handle.into_raw_parts().0 as usize
}

/// A collider's pose as of the last change. Its own is brought up to date only by a step.
pub fn pose_of(bodies: &RigidBodySet, collider: &Collider) -> Pose {
    let on_body = collider.parent().zip(collider.position_wrt_parent());
    on_body.map_or(*collider.position(), |(body, offset)| bodies[body].position() * offset)
}

impl MovedColliders {
    pub fn add(&mut self, world: &PhysicsWorld, handle: ColliderHandle) {
        let collider = &world.colliders[handle];
        self.latest.resize(self.latest.len().max(index(handle) + 1), 0);
        self.latest[index(handle)] = self.entries.len();
        let bounds = collider.shape().compute_aabb(&pose_of(&world.bodies, collider));
        self.entries.push((handle, bounds));
    }

    pub fn add_body(&mut self, world: &PhysicsWorld, body: RigidBodyHandle) {
        world.bodies[body].colliders().iter().for_each(|&collider| self.add(world, collider));
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.trees.clear();
    }

    pub fn contains(&self, handle: ColliderHandle) -> bool {
        let entry = self.latest.get(index(handle)).and_then(|&entry| self.entries.get(entry));
        entry.is_some_and(|entry| entry.0 == handle)
    }

    fn current(&self, entry: usize) -> Option<ColliderHandle> {
        let handle = self.entries[entry].0;
        (self.latest[index(handle)] == entry).then_some(handle)
    }

    /// Each of them once. Some may have been removed since.
    pub fn iter(&self) -> impl Iterator<Item = ColliderHandle> {
        (0..self.entries.len()).filter_map(|entry| self.current(entry))
    }

    fn first_outside_trees(&self) -> usize {
        self.trees.last().map_or(0, |(run, _)| run.end)
    }

    /// Puts the newest entries in a tree, if there are enough of them.
    pub fn build_trees(&mut self) {
        let mut run = self.first_outside_trees()..self.entries.len();
        if run.len() < SMALLEST_TREE {
            return;
        }
        while let Some((last, _)) = self.trees.pop_if(|(last, _)| last.len() <= 2 * run.len()) {
            run.start = last.start;
        }
        let leaves = self.entries[run.clone()].iter().map(|entry| entry.1).enumerate();
        self.trees.push((run, Bvh::from_iter(BvhBuildStrategy::Binned, leaves)));
    }

    /// Visits those whose bounds pass a test.
    pub fn visit(&self, test: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(ColliderHandle)) {
        for (run, tree) in &self.trees {
            let leaves = tree.leaves(|node| test(&node.aabb()));
            leaves.filter_map(|leaf| self.current(run.start + leaf as usize)).for_each(&mut visit);
        }
        let rest = self.first_outside_trees()..self.entries.len();
        let passed = rest.filter(|&entry| test(&self.entries[entry].1));
        passed.filter_map(|entry| self.current(entry)).for_each(visit);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use rapier2d::parry::bounding_volume::BoundingVolume;

    use super::*;

    /// How many bounds are tested when each of a row of colliders is moved twice and looked for.
    fn tests_for(count: u16) -> u32 {
        let (mut world, mut recent, tests) =
            (PhysicsWorld::default(), MovedColliders::default(), Cell::new(0));
        for i in 0..count {
            let at = Vector::new(f32::from(i) * 30.0, 0.0);
            let handle = world.insert_collider(ColliderBuilder::ball(5.0).translation(at), None);
            recent.add(&world, handle);
            recent.add(&world, handle);
            recent.build_trees();
            let (area, mut found) = (Aabb::from_half_extents(at, Vector::splat(30.0)), Vec::new());
            let test = |bounds: &Aabb| {
                tests.set(tests.get() + 1);
                bounds.intersects(&area)
            };
            recent.visit(test, |handle| found.push(handle));
            assert!(found.contains(&handle) && found.len() == usize::from(i.min(1)) + 1);
        }
        tests.get()
    }

    #[test]
    fn moves_and_queries_in_turn_cost_about_as_much_each_however_many_there_are() {
        assert!(tests_for(4000) < 16 * tests_for(400));
    }
}
