//! Adding, removing and moving nodes.

use std::collections::BTreeMap;

use copra_reflect::{Result, Value, bail};
use rustc_hash::FxHashSet;

use super::{Project, own_node};
use crate::document::DocumentId;
use crate::patch::{Patch, Piece};
use crate::schema::check_node;
use crate::syntax::Id;
use crate::tree::{Node, NodeKey, Tree};
use crate::value::{is_record, items_of, writable};

/// Nodes to be put under a parent, before one of its children or after all of them.
pub(super) struct Insertion<'a> {
    pub parent: &'a Node,
    pub before: Option<&'a Node>,
    pub pieces: Vec<Piece<'a>>,
    /// Of each piece, and of each node that is written inside it.
    pub keys: Vec<NodeKey>,
}

impl<'a> Insertion<'a> {
    /// At an index among a node's children, apart from those that are leaving.
    pub fn at(
        tree: &'a Tree,
        parent: NodeKey,
        index: Option<usize>,
        leaving: &[&Node],
    ) -> Result<Self> {
        let parent = own_node(tree, parent, "give it children")?;
        let stays =
            |child: &&Node| leaving.binary_search_by_key(&child.index, |it| it.index).is_err();
        // An instance's own children come after its prefab's.
        let mut later = tree.children(parent).filter(stays).skip(index.unwrap_or(usize::MAX));
        let before = later.find(|child| !child.is_inherited());
        Ok(Self { parent, before, pieces: Vec::new(), keys: Vec::new() })
    }
}

/// How many nodes a node is, with those written inside it.
pub(super) fn count_nodes(node: &Value) -> usize {
    let children = node.get("children").map_or(&[][..], items_of).iter();
    1 + children.filter(|child| is_record(child)).map(count_nodes).sum::<usize>()
}

/// The outermost of some nodes, which the document must have and which must not be its root.
pub(super) fn movable<'a>(tree: &'a Tree, keys: &[NodeKey], wish: &str) -> Result<Vec<&'a Node>> {
    keys.iter().try_for_each(|&key| super::node_in(tree, key).map(drop))?;
    let nodes = tree.outermost(keys);
    for node in &nodes {
        if own_node(tree, node.key, &format!("{wish} it"))?.index == 0 {
            bail!("a file has one root, so you cannot {wish} it");
        }
    }
    Ok(nodes)
}

impl Project {
    /// Removes some nodes and inserts others, in one patch.
    pub(super) fn rearrange(
        &mut self,
        id: DocumentId,
        tree: &Tree,
        removed: &[&Node],
        insertions: Vec<Insertion<'_>>,
    ) -> Result {
        let (file, mut patch) = (&tree.file, Patch::new(&tree.file.syntax));
        let mut by_list = BTreeMap::<Id, Vec<Id>>::new();
        for item in removed.iter().map(|node| node.written().item) {
            by_list.entry(file.syntax.parent(item)).or_default().push(item);
        }
        for (list, items) in by_list {
            let table = file.syntax.parent(list);
            let gains = insertions.iter().any(|it| it.parent.written().item == table);
            let is_emptied = !gains && items.len() == file.syntax.children(list).count();
            if is_emptied && !patch.has_loose_comments(list) {
                patch.remove(list);
            } else {
                items.into_iter().for_each(|item| patch.remove(item));
            }
        }
        // Where an inner node's children end, those of the nodes around it may too.
        let mut added = Vec::new();
        for Insertion { parent, before, pieces, keys } in insertions {
            let table = parent.written().item;
            patch.add_nodes(
                table,
                file.children_key(table),
                before.map(|it| it.written().item),
                &pieces,
            );
            added.push((
                before.map_or(parent.end, |it| it.index),
                std::cmp::Reverse(parent.depth),
                keys,
            ));
        }
        added.sort_by_key(|(index, depth, _)| (*index, *depth));
        let gone: FxHashSet<_> =
            removed.iter().flat_map(|it| tree.own_keys(it.index..it.end)).collect();
        let (mut keys, mut done) = (Vec::new(), 0);
        for (index, _, new) in added {
            keys.extend(tree.own_keys(done..index).filter(|key| !gone.contains(key)));
            keys.extend(new);
            done = index;
        }
        keys.extend(tree.own_keys(done..tree.nodes().len()).filter(|key| !gone.contains(key)));
        self.apply(id, patch, Some(keys))
    }

    /// Fails if new nodes name a prefab that is missing, or that would contain itself.
    pub(super) fn check_instances(&mut self, id: DocumentId, added: &[NodeKey]) -> Result {
        let tree = self.tree(id)?;
        let nodes = added.iter().filter_map(|&key| tree.get(key)).flat_map(|it| tree.subtree(it));
        match nodes.into_iter().find_map(|node| node.problem.as_ref()) {
            Some(problem) => bail!("{problem}"),
            None => Ok(()),
        }
    }

    pub(super) fn spawn(
        &mut self,
        id: DocumentId,
        parent: NodeKey,
        index: Option<usize>,
        node: &Value,
    ) -> Result<Vec<NodeKey>> {
        let (tree, node) = (self.tree(id)?, writable(node)?);
        check_node(&self.catalog, &node)?;
        let mut insertion = Insertion::at(&tree, parent, index, &[])?;
        insertion.keys = (0..count_nodes(&node)).map(|_| self.keys.make()).collect();
        insertion.pieces.push(Piece::New(node));
        let added = vec![insertion.keys[0]];
        self.keeping_references(id, &[], |project| {
            project.rearrange(id, &tree, &[], vec![insertion])?;
            project.check_instances(id, &added)
        })?;
        Ok(added)
    }

    pub(super) fn destroy(&mut self, id: DocumentId, nodes: &[NodeKey]) -> Result {
        let tree = self.tree(id)?;
        let nodes = movable(&tree, nodes, "delete")?;
        self.keeping_references(id, &[], |project| project.rearrange(id, &tree, &nodes, Vec::new()))
    }

    pub(super) fn move_nodes(
        &mut self,
        id: DocumentId,
        nodes: &[NodeKey],
        parent: NodeKey,
        index: Option<usize>,
    ) -> Result {
        let tree = self.tree(id)?;
        let nodes = movable(&tree, nodes, "move")?;
        let mut insertion = Insertion::at(&tree, parent, index, &nodes)?;
        if let Some(node) = nodes.iter().find(|node| node.contains(insertion.parent)) {
            bail!("{} cannot be moved into itself", node.described());
        }
        let mut end = insertion.before.map_or(insertion.parent.end, |before| before.index);
        let is_in_place = nodes.iter().rev().all(|node| {
            let is_child = tree.parent(node).is_some_and(|it| it.key == parent);
            std::mem::replace(&mut end, node.index) == node.end && is_child
        });
        if is_in_place {
            return Ok(());
        }
        for node in &nodes {
            insertion.pieces.push(Piece::Written(&tree.file.syntax, node.written().item));
            insertion.keys.extend(tree.own_keys(node.index..node.end));
        }
        self.keeping_references(id, &[], |project| {
            project.rearrange(id, &tree, &nodes, vec![insertion])
        })
    }
}
