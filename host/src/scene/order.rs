//! The order in which the shown nodes are drawn. It is kept, and a subtree in which nothing has
//! changed place is copied from the last one.

use super::{STAGE, Scene, flag};
use crate::arena::END;

/// What a node is drawn inside of: the nearest ancestor that clips or views it, or a stencil.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u32);

impl Scope {
    pub const NONE: Self = Self(END);
    const STENCIL: Self = Self(END - 1);

    pub fn is_stencil(self) -> bool {
        self == Self::STENCIL
    }

    /// The ancestor that makes the scope.
    pub fn owner(self) -> Option<u32> {
        (self.0 < Self::STENCIL.0).then_some(self.0)
    }
}

/// Where a subtree lies in the list, counted from the start of its parent's.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    length: u32,
}

/// A node whose children are being listed.
struct Visit {
    slot: u32,
    /// Where its subtree started in the last list, if that can be reused.
    old_start: Option<usize>,
    start: usize,
    /// Its part of `sorted`, and how far that has been listed.
    first: usize,
    next: usize,
    listed_itself: bool,
    inner: Scope,
}

#[derive(Default)]
pub struct Order {
    /// The shown nodes by the tree's rule, back to front; `global_z` is not applied.
    list: Vec<u32>,
    old: Vec<u32>,
    spans: Vec<Span>,
    pub scopes: Vec<Scope>,
    /// Goes up whenever the order may have changed.
    pub revision: u64,
    visits: Vec<Visit>,
    sorted: Vec<u32>,
    keys: Vec<u64>,
    spare_keys: Vec<u64>,
}

impl Scene {
    /// Notes that something in a subtree has changed place.
    #[inline]
    pub fn reorder(&mut self, mut slot: u32) {
        while slot != END && !self.has(slot, flag::REORDERED) {
            self.set_flag(slot, flag::REORDERED, true);
            slot = self.parent[slot as usize];
        }
    }

    /// Notes that a whole subtree must be listed afresh.
    pub fn relist(&mut self, slot: u32) {
        self.set_flag(slot, flag::UNLISTED, true);
        self.reorder(if slot == STAGE { STAGE } else { self.parent[slot as usize] });
    }
}

impl Order {
    pub fn update(&mut self, scene: &mut Scene) {
        if !scene.has(STAGE, flag::REORDERED | flag::UNLISTED) {
            return;
        }
        self.revision += 1;
        self.spans.resize(scene.flags.len(), Span::default());
        self.scopes.resize(scene.flags.len(), Scope::NONE);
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
                    self.spans[visit.slot as usize].length = (self.list.len() - visit.start) as u32;
                }
            }
        }
    }

    fn open(&mut self, scene: &mut Scene, slot: u32, old_start: Option<usize>, outer: Scope) {
        let scope = if scene.has(slot, flag::STENCIL) { Scope::STENCIL } else { outer };
        self.scopes[slot as usize] = scope;
        let makes_scope = scene.has(slot, flag::SCOPE) && !scope.is_stencil();
        let first = self.sorted.len();
        self.sorted.extend(scene.children(slot));
        if scene.has(slot, flag::SORTS) {
            self.sort_by_z(scene, first);
        }
        self.visits.push(Visit {
            slot,
            old_start: old_start.filter(|_| !scene.has(slot, flag::UNLISTED)),
            start: self.list.len(),
            first,
            next: first,
            listed_itself: false,
            inner: if makes_scope { Scope(slot) } else { scope },
        });
        scene.set_flag(slot, flag::REORDERED | flag::UNLISTED, false);
    }

    /// Lists children up to the first that needs a visit of its own, and gives that one.
    fn list_children(
        &mut self,
        scene: &mut Scene,
        visit: &mut Visit,
    ) -> Option<(u32, Option<usize>)> {
        while let Some(&child) = self.sorted.get(visit.next) {
            let (index, flags) = (child as usize, scene.flags[child as usize]);
            visit.next += 1;
            if !visit.listed_itself && scene.z[index] >= 0 {
                visit.listed_itself = true;
                self.list.push(visit.slot);
            }
            if flags & flag::VISIBLE == 0 {
                continue;
            }
            let old = self.spans[index];
            let old_start = visit.old_start.map(|start| start + old.start as usize);
            self.spans[index].start = (self.list.len() - visit.start) as u32;
            if !scene.has_children.has(index) && flags & flag::STENCIL == 0 {
                self.list.push(child);
                self.spans[index].length = 1;
                self.scopes[index] = visit.inner;
                scene.flags[index] = flags & !(flag::REORDERED | flag::UNLISTED);
            } else if let Some(start) = old_start
                && flags & (flag::REORDERED | flag::UNLISTED) == 0
            {
                self.list.extend_from_slice(&self.old[start..start + old.length as usize]);
            } else {
                return Some((child, old_start));
            }
        }
        if !visit.listed_itself {
            self.list.push(visit.slot);
        }
        None
    }

    /// A stable sort of `sorted[first..]`; by radix where that is quicker, as for sorting by y.
    fn sort_by_z(&mut self, scene: &Scene, first: usize) {
        const FEW: usize = 24;
        let children = &mut self.sorted[first..];
        let z = |child: &u32| scene.z[*child as usize];
        if children.len() <= FEW {
            return children.sort_by_key(z);
        }
        if children.is_sorted_by_key(z) {
            return;
        }
        let (least, most) =
            children.iter().map(z).fold((i32::MAX, i32::MIN), |(a, b), z| (a.min(z), b.max(z)));
        self.keys.clear();
        self.keys
            .extend(children.iter().map(|c| u64::from(z(c).abs_diff(least)) << 32 | u64::from(*c)));
        self.spare_keys.resize(self.keys.len(), 0);
        const BITS: u32 = 11;
        for shift in (32..64 - most.abs_diff(least).leading_zeros()).step_by(BITS as usize) {
            let digit = |key: u64| (key >> shift) as usize % (1 << BITS);
            let mut places = [0u32; 1 << BITS];
            self.keys.iter().for_each(|&key| places[digit(key)] += 1);
            places.iter_mut().fold(0, |before, place| before + std::mem::replace(place, before));
            for &key in &self.keys {
                self.spare_keys[places[digit(key)] as usize] = key;
                places[digit(key)] += 1;
            }
            std::mem::swap(&mut self.keys, &mut self.spare_keys);
        }
        children.iter_mut().zip(&self.keys).for_each(|(child, &key)| *child = key as u32);
    }

    /// The shown nodes of a subtree, back to front. `spare` holds them if `global_z` moves any.
    pub fn drawn<'a>(&'a self, scene: &Scene, root: u32, spare: &'a mut Vec<u32>) -> &'a [u32] {
        if !scene.is_shown(root) {
            return &[];
        }
        let start: usize =
            scene.lineage(root).map(|node| self.spans[node as usize].start as usize).sum();
        let nodes = &self.list[start..][..self.spans[root as usize].length as usize];
        if scene.with_global_z == 0 {
            return nodes;
        }
        // Only the few that have one are sorted: by place in the list, so that ties keep their order.
        let global_z = |place: u32| scene.global_z[nodes[place as usize] as usize];
        spare.clear();
        spare.extend((0..nodes.len() as u32).filter(|&place| global_z(place) != 0.0));
        spare.sort_unstable_by(|&a, &b| global_z(a).total_cmp(&global_z(b)).then(a.cmp(&b)));
        let (behind, moved) = (spare.partition_point(|&place| global_z(place) < 0.0), spare.len());
        spare.iter_mut().for_each(|place| *place = nodes[*place as usize]);
        spare.extend(nodes.iter().filter(|&&node| scene.global_z[node as usize] == 0.0));
        spare[behind..].rotate_left(moved - behind);
        spare
    }

    /// The ancestors that clip or view a node, nearest first.
    pub fn scope_owners(&self, scope: Scope) -> impl Iterator<Item = u32> {
        std::iter::successors(scope.owner(), |&owner| self.scopes[owner as usize].owner())
    }
}
