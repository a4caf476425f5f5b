//! Which nodes the tree lists.

use std::collections::HashSet;
use std::rc::Rc;

use copra_editor_model::{Node, NodeKey, Tree};

/// They are worked out again only when the tree, the search or a fold changes.
#[derive(Default)]
pub struct Rows {
    /// The index of each row's node, and whether it is listed only as an ancestor of a match.
    pub listed: Vec<(usize, bool)>,
    /// The nodes that are not folded as they were at first.
    toggled: HashSet<NodeKey>,
    made_for: Option<(Rc<Tree>, String)>,
}

impl Rows {
    /// An instance of a prefab is closed at first.
    pub fn is_open(&self, node: &Node) -> bool {
        (node.prefab.is_none() || node.depth == 0) != self.toggled.contains(&node.key)
    }

    pub fn set_open(&mut self, node: &Node, is_open: bool) {
        if self.is_open(node) != is_open {
            if !self.toggled.remove(&node.key) {
                self.toggled.insert(node.key);
            }
            self.made_for = None;
        }
    }

    pub fn open_ancestors(&mut self, tree: &Tree, node: &Node) {
        for ancestor in std::iter::successors(tree.parent(node), |node| tree.parent(node)) {
            self.set_open(ancestor, true);
        }
    }

    pub fn row_of(&self, node: &Node) -> Option<usize> {
        self.listed.binary_search_by_key(&node.index, |row| row.0).ok()
    }

    pub fn update(&mut self, tree: &Rc<Tree>, search: &str) {
        if self
            .made_for
            .as_ref()
            .is_some_and(|(made, query)| Rc::ptr_eq(made, tree) && query == search)
        {
            return;
        }
        self.listed = match search.trim() {
            "" => self.unfolded(tree),
            query => matching(tree, &query.to_lowercase()),
        };
        self.made_for = Some((tree.clone(), search.to_owned()));
    }

    fn unfolded(&self, tree: &Tree) -> Vec<(usize, bool)> {
        let (mut listed, mut closed_at) = (Vec::new(), None);
        for node in tree.nodes() {
            if closed_at.is_none_or(|depth| node.depth <= depth) {
                listed.push((node.index, false));
                closed_at = (node.has_children() && !self.is_open(node)).then_some(node.depth);
            }
        }
        listed
    }
}

/// The nodes whose name or one of whose components' types has the query in it, and their ancestors.
fn matching(tree: &Tree, query: &str) -> Vec<(usize, bool)> {
    let mut rows = vec![None; tree.nodes().len()];
    for node in tree.nodes().iter().rev() {
        let has_query = |text: &String| text.to_lowercase().contains(query);
        if has_query(&node.name) || tree.component_types(node).iter().any(has_query) {
            rows[node.index] = Some((node.index, false));
        }
        if let Some(parent) = tree.parent(node).filter(|_| rows[node.index].is_some()) {
            rows[parent.index] = Some((parent.index, true));
        }
    }
    rows.into_iter().flatten().collect()
}
