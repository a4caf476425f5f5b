//! A document's nodes, with each prefab in the place of its instances.

mod build;
mod find;
mod keys;
mod values;

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

pub use build::build;
pub use keys::{KeyMaker, NodeKey, carry_keys};
use rustc_hash::{FxHashMap, FxHashSet};
pub use values::{Address, Component, Property, Source, Values, component_path};

use crate::syntax::{Id, Syntax, TOP};

/// The keys under which a table has nodes.
pub const NODE_LISTS: [&str; 2] = ["children", "nodes"];

/// One version of a scene or a prefab.
pub struct File {
    pub path: Rc<str>,
    pub syntax: Rc<Syntax>,
    pub is_scene: bool,
}

impl File {
    /// The key under which a node's table has its children.
    pub fn children_key(&self, table: Id) -> &'static str {
        NODE_LISTS[usize::from(self.is_scene && table == TOP)]
    }

    /// The table with a node's own keys. A scene's root has its own apart, or has none.
    pub fn keys_table(&self, table: Id) -> Option<Id> {
        if self.is_scene && table == TOP { self.syntax.get(TOP, "root") } else { Some(table) }
    }
}

/// Something that a file says about a node.
#[derive(Clone)]
pub struct Layer {
    pub file: Rc<File>,
    /// A node's table, or an entry of `overrides`.
    pub item: Id,
    /// The key that the node has in that file. An override has none.
    pub key: Option<NodeKey>,
}

/// A node of a [`Tree`].
#[derive(Clone)]
pub struct Node {
    /// What it is known by in every version of the tree.
    pub key: NodeKey,
    /// Its place in [`Tree::nodes`].
    pub index: usize,
    /// How many nodes are above it.
    pub depth: usize,
    /// Empty if it has none.
    pub name: String,
    /// The prefab's file, if this is the root of an instance.
    pub prefab: Option<Rc<str>>,
    /// What is wrong with its prefab or its overrides.
    pub problem: Option<String>,
    parent: Option<usize>,
    /// The index after its last descendant's.
    pub(crate) end: usize,
    /// The index after the last node that it has from its prefab.
    pub(crate) prefab_end: usize,
    /// The name that its prefab gives its root, by which the prefab's own references find it.
    prefab_name: String,
    /// The nearest node that the document itself has: this one, or the instance that it is part of.
    pub(crate) owner: usize,
    /// Each later one takes precedence.
    pub(crate) layers: Vec<Layer>,
}

impl Node {
    /// Whether it comes from a prefab, and is not written in the document.
    pub fn is_inherited(&self) -> bool {
        self.owner != self.index
    }

    /// Whether any node is under it.
    pub fn has_children(&self) -> bool {
        self.end > self.index + 1
    }

    /// Its table in the outermost file that has one for it.
    pub(crate) fn written(&self) -> &Layer {
        self.layers.iter().rfind(|layer| layer.key.is_some()).unwrap_or(&self.layers[0])
    }

    pub(crate) fn contains(&self, other: &Self) -> bool {
        (self.index..self.end).contains(&other.index)
    }

    pub(crate) fn described(&self) -> String {
        if self.name.is_empty() {
            format!("node @{}", self.index)
        } else {
            format!("\"{}\"", self.name)
        }
    }
}

/// The nodes of one version of a scene or a prefab.
pub struct Tree {
    pub(crate) file: Rc<File>,
    folder: Rc<Path>,
    nodes: Vec<Node>,
    /// The prefabs that it has instances of, however deeply, or would have if they could be read.
    pub(crate) prefabs: FxHashSet<Rc<str>>,
    by_key: OnceCell<FxHashMap<NodeKey, usize>>,
    by_name: OnceCell<FxHashMap<String, Vec<usize>>>,
    child_lists: OnceCell<Vec<Vec<usize>>>,
}

fn children(nodes: &[Node], parent: usize, end: usize) -> impl Iterator<Item = &Node> {
    let at = move |index: usize| nodes[..end].get(index);
    std::iter::successors(at(parent + 1), move |child| at(child.end))
}

impl Tree {
    /// All of them, each before its children: the order in which the engine makes them.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The scene's own node, or the prefab's top one.
    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    /// The node with a key, if it is still there.
    pub fn get(&self, key: NodeKey) -> Option<&Node> {
        let all = || self.nodes.iter().map(|node| (node.key, node.index)).collect();
        self.by_key.get_or_init(all).get(&key).map(|&index| &self.nodes[index])
    }

    /// Only the root has none.
    pub fn parent(&self, node: &Node) -> Option<&Node> {
        node.parent.map(|parent| &self.nodes[parent])
    }

    /// A node's children: first those from its prefab, and then its own.
    pub fn children(&self, node: &Node) -> impl Iterator<Item = &Node> + use<'_> {
        children(&self.nodes, node.index, node.end)
    }

    /// A node and all that are under it.
    pub fn subtree(&self, node: &Node) -> &[Node] {
        &self.nodes[node.index..node.end]
    }

    /// A node, its parent, and so on up to the root.
    pub fn ancestry(&self, node: &Node) -> impl Iterator<Item = &Node> + use<'_> {
        std::iter::successors(self.nodes.get(node.index), |node| self.parent(node))
    }

    /// The indexes of a node's children.
    fn child_list(&self, parent: usize) -> &[usize] {
        let list = |node: &Node| self.children(node).map(|child| child.index).collect();
        &self.child_lists.get_or_init(|| self.nodes.iter().map(list).collect())[parent]
    }

    /// How many siblings come before a node.
    pub fn child_index(&self, node: &Node) -> usize {
        let siblings = node.parent.map_or(&[][..], |parent| self.child_list(parent));
        siblings.partition_point(|&sibling| sibling < node.index)
    }

    /// The indexes of the children that lead from the root to a node.
    pub fn place(&self, node: &Node) -> Vec<usize> {
        let below_root = self.ancestry(node).filter(|node| node.parent.is_some());
        let mut place: Vec<_> = below_root.map(|node| self.child_index(node)).collect();
        place.reverse();
        place
    }

    /// The reverse of [`Self::place`].
    pub fn at_place(&self, place: &[usize]) -> Option<&Node> {
        let child = |node: &Node, &index: &usize| {
            self.child_list(node.index).get(index).map(|&it| &self.nodes[it])
        };
        place.iter().try_fold(self.root(), child)
    }

    /// Those of some nodes that are not under another of them, in order.
    pub fn outermost(&self, keys: &[NodeKey]) -> Vec<&Node> {
        let mut nodes: Vec<_> = keys.iter().filter_map(|&key| self.get(key)).collect();
        nodes.sort_by_key(|node| node.index);
        nodes.dedup_by(|later, earlier| earlier.contains(later));
        nodes
    }

    /// The file that has a node, and its line there, from 1.
    pub fn location(&self, node: &Node) -> (&str, usize) {
        let Layer { file, item, .. } = self.nodes[node.index].written();
        let before = &file.syntax.text[..file.syntax.span(*item).start];
        (&file.path, 1 + before.matches('\n').count())
    }

    /// The node whose text is at a line of the document, counted from 1.
    pub fn node_at_line(&self, line: usize) -> Option<&Node> {
        let syntax = &self.file.syntax;
        let end = syntax.text.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
        let start = syntax.line_start(syntax.text.floor_char_boundary(end.saturating_sub(1)));
        let has_line = |node: &&Node| {
            let item = node.written().item;
            let parts = syntax.sections(item).into_iter().chain([item]);
            parts.map(|it| syntax.span(it)).any(|span| span.start < end && start < span.end)
        };
        self.nodes.iter().filter(|node| !node.is_inherited()).rfind(has_line)
    }

    /// The keys of the nodes that the document itself has, in a range of indexes.
    pub(crate) fn own_keys(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = NodeKey> {
        self.nodes[range].iter().filter(|node| !node.is_inherited()).map(|node| node.key)
    }
}
