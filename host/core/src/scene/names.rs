//! Nodes' names, and finding nodes by them without searching the whole tree each time.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::rc::Rc;

use copra::{Result, unknown};
use copra_abi::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{NodeFlags, Scene};
use crate::ids::NodeSlot;

/// So many nodes are looked at directly, with nothing remembered.
const FEW: usize = 32;
/// For one name.
const MOST_SEARCHES: usize = 1024;
/// How many nodes are looked at for a name to suggest. A game may ask for a missing one often.
const MOST_SUGGESTED: usize = 400;

#[derive(Default)]
pub struct Names {
    of_slot: FxHashMap<NodeSlot, Rc<str>>,
    holders: FxHashMap<Rc<str>, NamedNodes>,
    unsearched: RefCell<VecDeque<NodeSlot>>,
}

/// The nodes that have one name.
#[derive(Default)]
struct NamedNodes {
    slots: FxHashSet<NodeSlot>,
    /// For each node that was searched from, the nearest holders beneath it, the very nearest last.
    /// Some may have left since; one that arrives anywhere empties this.
    searches: RefCell<FxHashMap<NodeId, Vec<NodeSlot>>>,
}

impl Names {
    pub fn remove(&mut self, slot: NodeSlot) {
        let Some(name) = self.of_slot.remove(&slot) else { return };
        let Some(holders) = self.holders.get_mut(&name) else { return };
        holders.slots.remove(&slot);
        match holders.slots.len() {
            0 => drop(self.holders.remove(&name)),
            // Going through a set takes as long as its capacity.
            left if left * 8 < holders.slots.capacity() => holders.slots.shrink_to(left * 2),
            _ => {}
        }
    }

    fn insert(&mut self, slot: NodeSlot, name: &str) {
        let name = self.holders.get_key_value(name).map_or_else(|| name.into(), |it| it.0.clone());
        let holders = self.holders.entry(Rc::clone(&name)).or_default();
        holders.slots.insert(slot);
        holders.searches.get_mut().clear();
        self.of_slot.insert(slot, name);
    }
}

impl Scene {
    pub fn name(&self, slot: NodeSlot) -> &str {
        let name = self.has(slot, NodeFlags::EXTRAS).then(|| self.names.of_slot.get(&slot));
        name.flatten().map_or("", |name| name)
    }

    pub fn set_name(&mut self, slot: NodeSlot, name: &str) {
        if self.name(slot) != name {
            self.names.remove(slot);
            if !name.is_empty() {
                self.set_flag(slot, NodeFlags::EXTRAS, true);
                self.names.insert(slot, name);
            }
        }
    }

    /// A subtree that has a new parent may hold a nearer node of some name.
    pub(super) fn forget_searches_for(&self, root: NodeSlot) {
        let holders = self.subtree(root).filter_map(|slot| self.names.holders.get(self.name(slot)));
        holders.for_each(|holders| holders.searches.borrow_mut().clear());
    }

    /// How far a node is beneath `root`. A destroyed one still knows its parent, but has left it.
    fn depth_in(&self, root: NodeSlot, slot: NodeSlot) -> Option<usize> {
        let mut above = self.self_and_ancestors(slot).enumerate();
        let (depth, end) =
            above.find(|&(_, it)| it == root || self.has(it, NodeFlags::DESTROYED))?;
        (end == root && depth > 0).then_some(depth)
    }

    /// Which of two nodes comes first, level by level. Each is given with its depth.
    fn by_nearness(&self, a: (usize, NodeSlot), b: (usize, NodeSlot)) -> Ordering {
        a.0.cmp(&b.0).then_with(|| {
            let apart = self
                .self_and_ancestors(a.1)
                .zip(self.self_and_ancestors(b.1))
                .take_while(|(a, b)| a != b);
            let rank = |slot: NodeSlot| self.links[slot.index()].rank;
            apart.last().map_or(Ordering::Equal, |(a, b)| rank(a).cmp(&rank(b)))
        })
    }

    /// Searches level by level. It gives nothing if `limit` nodes do not settle it.
    fn search(
        &self,
        root: NodeSlot,
        holders: &NamedNodes,
        limit: usize,
    ) -> Option<Option<NodeSlot>> {
        let (mut parent, mut waiting, mut seen) = (root, self.names.unsearched.borrow_mut(), 0);
        waiting.clear();
        loop {
            for child in self.children(parent) {
                seen += 1;
                if self.has(child, NodeFlags::EXTRAS) && holders.slots.contains(&child) {
                    return Some(Some(child));
                } else if seen == limit {
                    return None;
                } else if self.has_children.has(child.index()) {
                    waiting.push_back(child);
                }
            }
            let Some(next) = waiting.pop_front() else { return Some(None) };
            parent = next;
        }
    }

    /// The nearest descendant with a name.
    pub fn descendant_named(&self, root: NodeSlot, name: &str) -> Option<NodeSlot> {
        let holders = self.names.holders.get(name)?;
        if let Some(settled) = self.search(root, holders, FEW) {
            return settled;
        }
        let beneath =
            || holders.slots.iter().filter_map(|&slot| Some((self.depth_in(root, slot)?, slot)));
        if holders.slots.len() <= FEW {
            return beneath().min_by(|&a, &b| self.by_nearness(a, b)).map(|(_, slot)| slot);
        }
        let mut searches = holders.searches.borrow_mut();
        if searches.len() > MOST_SEARCHES {
            searches.clear();
        }
        let all_in_order = || {
            let mut all: Vec<_> = beneath().collect();
            all.sort_by(|&a, &b| self.by_nearness(b, a));
            all.into_iter().map(|(_, slot)| slot).collect::<Vec<_>>()
        };
        let nearest = searches.entry(self.id(root)).or_insert_with(|| {
            let settled = self.search(root, holders, holders.slots.len());
            settled.map_or_else(all_in_order, Vec::from_iter)
        });
        let has_left = |slot: &mut NodeSlot| {
            !holders.slots.contains(slot) || self.depth_in(root, *slot).is_none()
        };
        while nearest.pop_if(has_left).is_some() {
            if nearest.is_empty() {
                *nearest = all_in_order();
            }
        }
        nearest.last().copied()
    }

    /// Follows a path: the first name may be any descendant, and later ones are children.
    pub fn find(&self, from: NodeSlot, path: &str) -> Result<NodeSlot> {
        let mut slot = from;
        for (place, name) in path.split('/').enumerate() {
            let may_match = |node: &NodeSlot| place == 0 || self.parent[node.index()] == slot;
            let found = match name {
                "" | "." => Some(slot),
                ".." => self.shown_parent(slot),
                _ => self.descendant_named(slot, name).filter(may_match),
            };
            slot = found.ok_or_else(|| {
                let near = self.subtree(slot).skip(1).take(MOST_SUGGESTED).filter(may_match);
                let names = near.map(|node| self.name(node)).filter(|name| !name.is_empty());
                let error = unknown("node named", name, names);
                if name == path { error } else { error.context(path) }
            })?;
        }
        Ok(slot)
    }
}

#[cfg(test)]
mod tests {
    use copra::Random;

    use super::*;
    use crate::scene::STAGE;

    fn by_plain_search(scene: &Scene, root: NodeSlot, name: &str) -> Option<NodeSlot> {
        let mut waiting: VecDeque<_> = scene.children(root).collect();
        while let Some(slot) = waiting.pop_front() {
            if scene.name(slot) == name {
                return Some(slot);
            }
            waiting.extend(scene.children(slot));
        }
        None
    }

    #[test]
    fn the_nearest_node_is_found_however_the_tree_changes() {
        for seed in 0..4 {
            let (mut scene, mut nodes, mut random) = (Scene::new(), vec![STAGE], Random::new(seed));
            let mut below = |count: usize| Random::index_from(random.bits(), count);
            for round in 0..3000 {
                let (node, other) = (nodes[below(nodes.len())], nodes[below(nodes.len())]);
                let name = ["common", "common", "rare", ""][below(4)];
                match below(12) {
                    0 if node != STAGE => drop(scene.set_parent(node, other)),
                    1 if name != "rare" || below(9) == 0 => scene.set_name(node, name),
                    2 => {
                        let Some(found) = scene.descendant_named(STAGE, "common") else { continue };
                        let gone: Vec<_> = scene.subtree(found).collect();
                        scene.unlink(found);
                        scene.set_flag(found, NodeFlags::DESTROYED, true);
                        assert_ne!(scene.descendant_named(STAGE, "common"), Some(found));
                        nodes.retain(|node| !gone.contains(node));
                        gone.into_iter().for_each(|slot| scene.release(slot));
                    }
                    _ => {
                        let new = scene.create();
                        // The first are unnamed, so that a search has far to go.
                        scene.set_parent(new, if round < 200 { STAGE } else { node }).unwrap();
                        scene.set_name(
                            new,
                            if round > 200 && below(2) == 0 { "common" } else { "" },
                        );
                        nodes.push(new);
                    }
                }
                for (root, name) in
                    [(STAGE, "common"), (STAGE, "rare"), (nodes[below(nodes.len())], "common")]
                {
                    let wanted = by_plain_search(&scene, root, name);
                    assert_eq!(scene.descendant_named(root, name), wanted, "{seed} {round}");
                }
            }
        }
    }

    #[test]
    fn siblings_keep_their_order_when_their_ranks_run_out() {
        let mut scene = Scene::new();
        let nodes = [(); 2 * FEW].map(|()| scene.create());
        nodes[..FEW + 2].iter().for_each(|&node| scene.set_parent(node, STAGE).unwrap());
        scene.links[nodes[FEW + 1].index()].rank = u32::MAX - 2;
        nodes[FEW + 2..].iter().for_each(|&node| scene.set_parent(node, STAGE).unwrap());
        nodes[FEW + 1..].iter().for_each(|&node| scene.set_name(node, "late"));
        assert_eq!(scene.descendant_named(STAGE, "late"), Some(nodes[FEW + 1]));
    }
}
