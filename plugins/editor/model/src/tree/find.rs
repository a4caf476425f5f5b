//! Following names and paths as the engine does, and finding the ones that lead to a node.

use copra_reflect::{Result, unknown};
use rustc_hash::FxHashMap;

use super::{Node, Tree, children};

fn number_in(text: &str) -> Option<usize> {
    text.strip_prefix('@')?.parse::<u32>().ok().map(|number| number as usize)
}

/// Follows the path in a key of an instance's `overrides`.
pub(super) fn find_in_instance(nodes: &[Node], instance: usize, path: &str) -> Option<usize> {
    let parts = path.split('/').enumerate().filter(|(_, name)| !matches!(*name, "" | "."));
    parts.into_iter().try_fold(instance, |from, (place, name)| {
        let end = nodes[from].end.min(nodes[instance].prefab_end);
        let named = nodes[from + 1..end].iter().filter(|node| node.name == name);
        let named = named.filter(|node| place == 0 || node.parent == Some(from));
        let numbered = || children(nodes, from, end).nth(number_in(name)?);
        named.min_by_key(|node| node.depth).or_else(numbered).map(|node| node.index)
    })
}

impl Tree {
    fn names(&self) -> &FxHashMap<String, Vec<usize>> {
        self.by_name.get_or_init(|| {
            let mut names = FxHashMap::<String, Vec<usize>>::default();
            names.reserve(self.nodes.len());
            for node in self.nodes.iter().filter(|node| !node.name.is_empty()) {
                names.entry(node.name.clone()).or_default().push(node.index);
            }
            names
        })
    }

    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.names().contains_key(name)
    }

    /// A quick test that every reference to a node passes.
    pub(crate) fn could_name_node(&self, from: &Node, text: &str) -> bool {
        let last = text.trim_end_matches('/').rsplit('/').next().unwrap_or(text);
        matches!(last, "." | "..")
            || text.starts_with('@')
            || self.has_name(last)
            || text.contains('/') && self.has_name(text)
            || self.ancestry(from).any(|above| above.prefab.is_some() && above.prefab_name == last)
    }

    fn descendant_named(&self, above: &Node, name: &str) -> Option<&Node> {
        let named = self.names().get(name)?;
        let first = named.partition_point(|&index| index <= above.index);
        let mut nearest: Option<&Node> = None;
        for node in
            named[first..].iter().map(|&it| &self.nodes[it]).take_while(|it| above.contains(it))
        {
            if node.depth == above.depth + 1 {
                return Some(node);
            }
            nearest = nearest.filter(|known| known.depth <= node.depth).or(Some(node));
        }
        nearest
    }

    /// Follows a path from a node, as code and timelines do: the first name may be any descendant's,
    /// and later ones are children's.
    pub fn follow(&self, from: &Node, path: &str) -> Option<&Node> {
        path.split('/').enumerate().try_fold(
            &self.nodes[from.index],
            |at, (place, name)| match name {
                "" | "." => Some(at),
                ".." => self.parent(at),
                _ => self
                    .descendant_named(at, name)
                    .filter(|it| place == 0 || it.depth == at.depth + 1),
            },
        )
    }

    /// The node that a request names: a path from the root, or `@N` for node number N.
    pub fn find(&self, path: &str) -> Result<&Node> {
        let root = self.root();
        let found = self.follow(root, path).or_else(|| self.resolve(root, path));
        found.ok_or_else(|| unknown("node named", path, self.names().keys().take(400)))
    }

    /// The node from which `@N` counts in the properties of `from`.
    fn first_of_file(&self, from: &Node) -> usize {
        self.ancestry(from).find(|above| above.prefab.is_some()).map_or(0, |it| it.index)
    }

    /// The node that a text means in a property of `from`.
    pub fn resolve(&self, from: &Node, text: &str) -> Option<&Node> {
        let numbered = number_in(text).and_then(|it| self.nodes.get(self.first_of_file(from) + it));
        if numbered.is_some() {
            return numbered;
        }
        let (first, rest) =
            text.split_once('/').filter(|_| !self.has_name(text)).unwrap_or((text, ""));
        let start = match first {
            "" => return None,
            "." | ".." => return self.follow(from, text),
            _ => self.ancestry(from).find(|above| above.prefab_name == first).or_else(|| {
                self.ancestry(from).find_map(|above| match above.name == first {
                    true => Some(above),
                    false => self.descendant_named(above, first),
                })
            }),
        };
        self.follow(start?, &format!("./{rest}"))
    }

    /// The paths that may lead from one node to another, the plainest first.
    fn paths(&self, from: &Node, to: &Node) -> Vec<String> {
        let mut paths = Vec::new();
        let mut tail = String::new();
        for above in self.ancestry(to) {
            if above.contains(from) {
                let up = vec![".."; from.depth - above.depth].join("/");
                let up = if up.is_empty() { "." } else { &up };
                paths.extend(
                    (above.index == to.index && !to.name.is_empty()).then(|| to.name.clone()),
                );
                paths.push(format!("{up}{tail}"));
                break;
            } else if above.name.is_empty() {
                break;
            }
            paths.push(format!("{}{tail}", above.name));
            tail = format!("/{}{tail}", above.name);
        }
        paths
    }

    /// The `@N` by which a property of `from` can refer to `to`.
    pub(crate) fn numbered_reference(&self, from: &Node, to: &Node) -> Option<String> {
        to.index.checked_sub(self.first_of_file(from)).map(|number| format!("@{number}"))
    }

    /// A text by which a property of `from` can refer to `to`.
    pub fn reference(&self, from: &Node, to: &Node) -> Option<String> {
        let leads_there =
            |path: &String| self.resolve(from, path).is_some_and(|it| it.key == to.key);
        let by_name = self.paths(from, to).into_iter().find(leads_there);
        by_name.or_else(|| self.numbered_reference(from, to))
    }

    /// A path that [`Self::follow`] takes from one node to another.
    pub fn path_between(&self, from: &Node, to: &Node) -> Option<String> {
        let leads_there =
            |path: &String| self.follow(from, path).is_some_and(|it| it.key == to.key);
        std::iter::once(String::new()).chain(self.paths(from, to)).find(leads_there)
    }

    pub(crate) fn override_target(&self, instance: &Node, path: &str) -> Option<&Node> {
        find_in_instance(&self.nodes, instance.index, path).map(|index| &self.nodes[index])
    }

    /// What stands before the property in the key of an override of a node.
    pub(crate) fn override_prefix(&self, node: &Node) -> String {
        let instance = &self.nodes[node.owner];
        let leads_to = |path: &str, to: &Node| {
            self.override_target(instance, path).is_some_and(|found| found.index == to.index)
        };
        if !node.is_inherited() {
            return String::new();
        } else if leads_to(&node.name, node) {
            return format!("{}/", node.name);
        }
        let above = self.parent(node).map_or(String::new(), |parent| self.override_prefix(parent));
        let (named, number) = (format!("{above}{}/", node.name), self.child_index(node));
        if leads_to(&named, node) { named } else { format!("{above}@{number}/") }
    }
}
