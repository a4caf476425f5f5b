//! The order in which the shown nodes are drawn. It is kept, and a subtree in which nothing has
//! changed place is copied from the last one.

use super::sort::Sorter;
use super::sparse::Sparse;
use super::{NodeFlags, STAGE, Scene};
use crate::arena::END;
use crate::ids::NodeSlot;

/// What a node is drawn inside of: the nearest ancestor that clips or views it, or a stencil.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u32);

impl Default for Scope {
    fn default() -> Self {
        Self::NONE
    }
}

impl Scope {
    pub const NONE: Self = Self(END);
    /// Beside a node: the scope is that node's stencil.
    const STENCIL: u32 = 1 << 31;

    /// That of the descendants of a node which clips or views them.
    pub fn inside(owner: NodeSlot) -> Self {
        Self(owner.0)
    }

    pub fn is_stencil(self) -> bool {
        self != Self::NONE && self.0 & Self::STENCIL != 0
    }

    /// The ancestor that makes the scope, or whose stencil it is.
    pub fn node(self) -> NodeSlot {
        NodeSlot(self.0 & !Self::STENCIL)
    }

    /// The ancestor that clips or views what is in the scope.
    pub fn owner(self) -> Option<NodeSlot> {
        (self.0 & Self::STENCIL == 0).then_some(NodeSlot(self.0))
    }
}

/// Where a subtree lies in the list, counted from the start of its parent's.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    length: u32,
}

/// On an entry of `sorted`: it is not listed as it stands, since it has a subtree or is a stencil.
const BRANCH: u32 = 1 << 31;

/// A node whose children are being listed.
struct Visit {
    slot: NodeSlot,
    /// Where its subtree started in the last list, if that can be reused.
    old_start: Option<usize>,
    start: usize,
    /// Its part of `sorted`, and how far that has been listed.
    first: usize,
    next: usize,
    branches_left: usize,
    inner: Scope,
}

#[derive(Default)]
pub struct Order {
    /// The shown nodes by the tree's rule, back to front; `global_z` is not applied.
    list: Vec<NodeSlot>,
    old: Vec<NodeSlot>,
    /// Kept only for branches.
    spans: Vec<Span>,
    pub scopes: Sparse<Scope>,
    /// Goes up whenever the order may have changed.
    pub revision: u64,
    visits: Vec<Visit>,
    /// For each visit, the node and its shown children, back to front.
    sorted: Vec<NodeSlot>,
    sorter: Sorter,
}

impl Scene {
    /// Notes that something in a subtree has changed place.
    #[inline]
    pub fn reorder(&mut self, mut slot: NodeSlot) {
        while slot != NodeSlot::NONE && !self.has(slot, NodeFlags::REORDERED) {
            self.set_flag(slot, NodeFlags::REORDERED, true);
            slot = self.parent[slot.index()];
        }
    }

    /// Notes that a whole subtree must be listed afresh.
    pub fn relist(&mut self, slot: NodeSlot) {
        self.set_flag(slot, NodeFlags::UNLISTED, true);
        self.reorder(if slot == STAGE { STAGE } else { self.parent[slot.index()] });
    }
}

/// Adds a node and its next siblings to `list` while their flags pass, and gives the one after.
#[inline(always)]
fn gather_while(
    list: &mut Vec<NodeSlot>,
    mut node: NodeSlot,
    (flags, next): (&[NodeFlags], &[NodeSlot]),
    passes: impl Fn(NodeFlags) -> bool,
) -> NodeSlot {
    const GROUP: u32 = 16;
    // Whether a group of neighbours in the arrays all pass, and each leads to the one `step` away.
    let is_chain = |lowest: u32, step: u32| {
        let group = lowest as usize..(lowest as usize).checked_add(GROUP as usize)?;
        let nodes = flags.get(group.clone())?.iter().zip(next.get(group)?).zip(0..GROUP);
        let holds = |((&flags, next), place): ((&NodeFlags, &NodeSlot), u32)| {
            passes(flags) & (next.0 == (lowest + place).wrapping_add(step))
        };
        nodes.fold(true, |all, node| all & holds(node)).then_some(())
    };
    while flags.get(node.index()).is_some_and(|&flags| passes(flags)) {
        // Siblings that were made together lie side by side, upwards or downwards. Those are checked
        // a group at a time, without waiting for each link.
        let (first, step) = (node.0, next[node.index()].0.wrapping_sub(node.0));
        let lowest = match step.cast_signed() {
            1 if first % GROUP == 0 => Some(first),
            -1 if first % GROUP == GROUP - 1 => Some(first - (GROUP - 1)),
            _ => None,
        };
        let nth = |count: u32| NodeSlot(first.wrapping_add(count.wrapping_mul(step)));
        if lowest.and_then(|lowest| is_chain(lowest, step)).is_some() {
            list.extend_from_slice(&std::array::from_fn::<_, { GROUP as usize }, _>(|place| {
                nth(place as u32)
            }));
            node = nth(GROUP);
        } else {
            list.push(node);
            node = nth(1);
        }
    }
    node
}

impl Order {
    pub fn update(&mut self, scene: &mut Scene) {
        if !scene.has(STAGE, NodeFlags::REORDERED | NodeFlags::UNLISTED) {
            return;
        }
        self.revision += 1;
        std::mem::swap(&mut self.list, &mut self.old);
        self.list.clear();
        self.open(scene, STAGE, Some(0), Scope::NONE);
        while let Some(mut visit) = self.visits.pop() {
            match self.list_children(scene, &mut visit) {
                Some((child, old_start)) => {
                    let scope = visit.inner;
                    self.visits.push(visit);
                    self.open(scene, child, old_start, scope);
                }
                None => {
                    self.sorted.truncate(visit.first);
                    self.span(visit.slot).length = (self.list.len() - visit.start) as u32;
                }
            }
        }
    }

    fn span(&mut self, slot: NodeSlot) -> &mut Span {
        if self.spans.len() <= slot.index() {
            self.spans.resize(slot.index() + 1, Span::default());
        }
        &mut self.spans[slot.index()]
    }

    fn open(&mut self, scene: &mut Scene, slot: NodeSlot, old_start: Option<usize>, outer: Scope) {
        let scope = match scene.has(slot, NodeFlags::STENCIL) {
            true => Scope(scene.parent[slot.index()].0 | Scope::STENCIL),
            false => outer,
        };
        self.scopes.set(slot.index(), scope);
        let makes_scope = scene.has(slot, NodeFlags::SCOPE);
        let (first, inner) =
            (self.sorted.len(), if makes_scope { Scope::inside(slot) } else { scope });
        // With a z of 0 and as the first to arrive, the node sorts into its place among its children.
        self.sorted.push(slot);
        let old_start = old_start.filter(|_| !scene.has(slot, NodeFlags::UNLISTED));
        let branches_left = self.gather_children(scene, slot, inner, old_start.is_none());
        if scene.has(slot, NodeFlags::SORTS) {
            let z = |entry: NodeSlot| {
                if entry == slot { 0 } else { scene.z[(entry.0 & !BRANCH) as usize] }
            };
            self.sorter.sort(&mut self.sorted[first..], z);
        }
        self.visits.push(Visit {
            slot,
            old_start,
            start: self.list.len(),
            first,
            next: first,
            branches_left,
            inner,
        });
        scene.set_flag(slot, NodeFlags::REORDERED | NodeFlags::UNLISTED, false);
    }

    /// Adds a node's shown children to `sorted`, and gives the number of branches among them.
    /// Leaves are dealt with here, since the order of arrival mostly walks the arrays forwards.
    fn gather_children(
        &mut self,
        scene: &mut Scene,
        slot: NodeSlot,
        inner: Scope,
        is_relisted: bool,
    ) -> usize {
        let special = NodeFlags::STENCIL | NodeFlags::REORDERED | NodeFlags::UNLISTED;
        let showing = NodeFlags::VISIBLE | NodeFlags::INACTIVE;
        // A leaf is in the scope that it was in, unless it or an ancestor is to be listed afresh.
        let usual = if is_relisted { NodeFlags::all() } else { NodeFlags::VISIBLE };
        let flags = &mut scene.flags[..];
        let next = &scene.next_sibling[..flags.len()];
        let (mut child, mut branches) = (scene.links[slot.index()].first_child, 0);
        loop {
            let deciding = showing | special | NodeFlags::PARENT;
            child =
                gather_while(&mut self.sorted, child, (flags, next), |it| it & deciding == usual);
            let Some(flags) = flags.get_mut(child.index()) else { return branches };
            if *flags & showing != NodeFlags::VISIBLE {
            } else if flags.intersects(NodeFlags::PARENT | NodeFlags::STENCIL) {
                self.sorted.push(NodeSlot(child.0 | BRANCH));
                branches += 1;
            } else {
                self.sorted.push(child);
                self.scopes.set(child.index(), inner);
                flags.remove(special);
            }
            child = next[child.index()];
        }
    }

    /// Lists children up to the first that needs a visit of its own, and gives that one.
    fn list_children(
        &mut self,
        scene: &Scene,
        visit: &mut Visit,
    ) -> Option<(NodeSlot, Option<usize>)> {
        while visit.branches_left > 0 {
            let rest = &self.sorted[visit.next..];
            let leaves = rest.iter().take_while(|&&entry| entry.0 & BRANCH == 0).count();
            self.list.extend_from_slice(&rest[..leaves]);
            let (child, start) =
                (NodeSlot(rest[leaves].0 & !BRANCH), (self.list.len() - visit.start) as u32);
            visit.next += leaves + 1;
            visit.branches_left -= 1;
            let old = *self.span(child);
            self.span(child).start = start;
            match visit.old_start.map(|start| start + old.start as usize) {
                Some(start) if !scene.has(child, NodeFlags::REORDERED | NodeFlags::UNLISTED) => {
                    self.list.extend_from_slice(&self.old[start..start + old.length as usize]);
                }
                old_start => return Some((child, old_start)),
            }
        }
        self.list.extend_from_slice(&self.sorted[visit.next..]);
        None
    }

    /// The shown nodes of a subtree, back to front. `spare` holds them if `global_z` moves any.
    pub fn drawn<'a>(
        &'a self,
        scene: &Scene,
        root: NodeSlot,
        spare: &'a mut Vec<NodeSlot>,
    ) -> &'a [NodeSlot] {
        if !scene.is_shown(root) {
            return &[];
        }
        if !scene.has_children.has(root.index()) {
            spare.clear();
            spare.push(root);
            return spare;
        }
        let start: usize = scene
            .self_and_ancestors(root)
            .map(|node| self.spans[node.index()].start as usize)
            .sum();
        let nodes = &self.list[start..][..self.spans[root.index()].length as usize];
        if scene.with_global_z == 0 {
            return nodes;
        }
        // Only the few that have one are sorted. Meanwhile `spare` holds their places in the list,
        // so that ties keep their order.
        let global_z = |place: NodeSlot| scene.global_z[nodes[place.index()].index()];
        spare.clear();
        spare.extend((0..nodes.len()).map(NodeSlot::at).filter(|&place| global_z(place) != 0.0));
        spare.sort_unstable_by(|&a, &b| global_z(a).total_cmp(&global_z(b)).then(a.cmp(&b)));
        let (behind, moved) = (spare.partition_point(|&place| global_z(place) < 0.0), spare.len());
        spare.iter_mut().for_each(|place| *place = nodes[place.index()]);
        spare.extend(nodes.iter().filter(|&&node| scene.global_z[node.index()] == 0.0));
        spare[behind..].rotate_left(moved - behind);
        spare
    }

    /// A scope and those around it, nearest first.
    pub fn scopes_from(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        let some = |scope: Scope| (scope != Scope::NONE).then_some(scope);
        std::iter::successors(some(scope), move |scope| some(self.scopes[scope.node().index()]))
    }

    /// The ancestors that clip or view a node, nearest first.
    pub fn scope_owners(&self, scope: Scope) -> impl Iterator<Item = NodeSlot> {
        self.scopes_from(scope).filter_map(Scope::owner)
    }

    /// Whether a shown node is part of a stencil, and so is never seen.
    pub fn is_in_stencil(&self, slot: NodeSlot) -> bool {
        self.scopes_from(self.scopes[slot.index()]).any(Scope::is_stencil)
    }
}

#[cfg(test)]
mod tests {
    use copra::Random;
    use copra_abi::scene::Field;

    use super::*;

    fn add(scene: &mut Scene, parent: NodeSlot, z: f32) -> NodeSlot {
        let slot = scene.create();
        scene.set_parent(slot, parent).unwrap();
        scene.set(slot, Field::Z, [z, 0.0, 0.0]).unwrap();
        slot
    }

    fn drawn(order: &mut Order, scene: &mut Scene) -> Vec<NodeSlot> {
        order.update(scene);
        order.drawn(scene, STAGE, &mut Vec::new()).to_vec()
    }

    /// The order as the manual states it.
    fn by_the_rule(scene: &Scene, slot: NodeSlot) -> Vec<NodeSlot> {
        let z = |child: &NodeSlot| scene.get(*child, Field::Z).unwrap()[0] as i32;
        let is_shown = |&it: &NodeSlot| {
            scene.has(it, NodeFlags::VISIBLE) && !scene.has(it, NodeFlags::INACTIVE)
        };
        let mut children: Vec<_> = scene.children(slot).filter(is_shown).collect();
        children.sort_by_key(z);
        let (before, after) = children.split_at(children.partition_point(|child| z(child) < 0));
        let subtrees =
            |all: &[NodeSlot]| all.iter().flat_map(|&it| by_the_rule(scene, it)).collect();
        [subtrees(before), vec![slot], subtrees(after)].concat()
    }

    #[test]
    fn a_negative_z_goes_before_the_parent_and_a_global_z_before_or_after_all() {
        let (mut scene, mut order) = (Scene::new(), Order::default());
        let [late, early] = [1.0, 0.0].map(|z| add(&mut scene, STAGE, z));
        let behind = add(&mut scene, late, -1.0);
        assert_eq!(drawn(&mut order, &mut scene), [STAGE, early, behind, late]);
        scene.set(early, Field::GLOBAL_Z, [0.5, 0.0, 0.0]).unwrap();
        assert_eq!(drawn(&mut order, &mut scene), [STAGE, behind, late, early]);
    }

    #[test]
    fn siblings_are_listed_in_order_whichever_way_their_slots_run() {
        let (mut scene, mut order) = (Scene::new(), Order::default());
        let mut nodes: Vec<_> = (0..200).map(|_| scene.create()).collect();
        nodes[90..].reverse();
        nodes.iter().for_each(|&node| scene.set_parent(node, STAGE).unwrap());
        for changed in [None, Some(40), Some(150)] {
            changed.inspect(|&at| scene.set(nodes[at], Field::VISIBLE, [0.0; 3]).unwrap());
            // New nodes are each looked at, and the others only once something else has changed.
            drawn(&mut order, &mut scene);
            add(&mut scene, STAGE, 0.0);
            assert_eq!(drawn(&mut order, &mut scene), by_the_rule(&scene, STAGE));
        }
    }

    #[test]
    fn the_kept_order_follows_the_rule_however_the_tree_changes() {
        let (mut scene, mut order, mut nodes) = (Scene::new(), Order::default(), vec![STAGE]);
        let mut random = Random::new(7);
        let mut below = |count: usize| random.index(count);
        for _ in 0..400 {
            let [node, other] = [(); 2].map(|()| nodes[below(nodes.len())]);
            let z = below(5) as f32 - 2.0;
            match below(5) {
                1 if node != STAGE => scene.set(node, Field::Z, [z, 0.0, 0.0]).unwrap(),
                2 if node != STAGE => {
                    let field = [Field::VISIBLE, Field::ACTIVE][below(2)];
                    scene.set(node, field, [f32::from(z > -2.0), 0.0, 0.0]).unwrap()
                }
                3 if scene.check_parent(node, other).is_ok() => {
                    scene.set_parent(node, other).unwrap()
                }
                _ => nodes.push(add(&mut scene, node, z)),
            }
            assert_eq!(drawn(&mut order, &mut scene), by_the_rule(&scene, STAGE));
        }
    }
}
