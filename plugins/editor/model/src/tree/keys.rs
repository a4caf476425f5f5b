//! What nodes are known by. Files hold no such thing, so a document keeps a key for each node that
//! it has, in order, and carries them over to each new version of its text.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};

use crate::pairing::pair;
use crate::syntax::{Id, Syntax, TOP};

/// Names a node for as long as its document is open, through edits, moves and undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeKey(pub(crate) u64);

/// Spreads a number over all 64 bits, without two giving the same.
fn scramble(number: u64) -> u64 {
    copra_reflect::Random::new(number).bits()
}

impl NodeKey {
    /// The key that a prefab's node has in this instance.
    pub(super) fn inside(self, inner: Self) -> Self {
        Self(scramble(self.0) ^ inner.0)
    }
}

/// It starts at random, so that keys on the clipboard from another run match no node of this one.
pub struct KeyMaker(u64);

impl KeyMaker {
    pub fn new() -> Self {
        Self(RandomState::new().hash_one(0))
    }

    pub fn make(&mut self) -> NodeKey {
        self.0 = self.0.wrapping_add(1);
        NodeKey(scramble(self.0))
    }
}

/// A node's children.
fn inner(syntax: &Syntax, is_scene: bool, table: Id) -> Vec<Id> {
    syntax.tables_at(table, super::NODE_LISTS[usize::from(is_scene && table == TOP)]).collect()
}

fn count(syntax: &Syntax, is_scene: bool, table: Id) -> usize {
    1 + inner(syntax, is_scene, table).iter().map(|&it| count(syntax, is_scene, it)).sum::<usize>()
}

fn traits(syntax: &Syntax, node: Id) -> [Option<u64>; 4] {
    let (mut kind, name) = (DefaultHasher::new(), syntax.get(node, "name"));
    syntax.string_at(node, "prefab").hash(&mut kind);
    syntax
        .tables_at(node, "components")
        .for_each(|it| syntax.string_at(it, "type").hash(&mut kind));
    [Some(syntax.digest(node)), name.map(|it| syntax.digest(it)), Some(kind.finish()), Some(0)]
}

/// The keys for a text that was changed in an unknown way. Each text comes with whether it is a scene.
pub fn carry_keys(
    old: Option<(&Syntax, bool, &[NodeKey])>,
    (new, is_scene): (&Syntax, bool),
    maker: &mut KeyMaker,
) -> Vec<NodeKey> {
    // Each node comes with the table that it had, and the place of that table's key.
    let (mut keys, mut waiting) = (Vec::new(), vec![(TOP, old.map(|_| (TOP, 0)))]);
    while let Some((table, before)) = waiting.pop() {
        let children = inner(new, is_scene, table);
        let mut origins = vec![None; children.len()];
        let known = old.zip(before).and_then(|((old, was_scene, keys), (table, first))| {
            let (earlier, mut next) = (inner(old, was_scene, table), first + 1);
            let places = earlier.iter().map(|&child| {
                let place = next;
                next += count(old, was_scene, child);
                (child, place)
            });
            let places: Vec<_> = places.collect();
            let all = |syntax, nodes: &[Id]| {
                nodes.iter().map(|&it| traits(syntax, it)).collect::<Vec<_>>()
            };
            let paired = pair(&all(old, &earlier), &all(new, &children));
            origins = paired.into_iter().map(|it| it.map(|it| places[it])).collect();
            keys.get(first).copied()
        });
        keys.push(known.unwrap_or_else(|| maker.make()));
        waiting.extend(children.into_iter().zip(origins).rev());
    }
    keys
}
