//! Expanding prefabs and placing overrides, by the engine's rules.

use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::find::find_in_instance;
use super::{File, Layer, Node, NodeKey, Tree};
use crate::paths::resolve_path;
use crate::syntax::{Id, TOP};

const MOST_NODES: usize = 2_000_000;

/// A file's name as the disk spells it, and its tree or why it has none.
type Prefab = (Rc<str>, Result<Rc<Tree>, String>);
type Prefabs<'a> = &'a mut dyn FnMut(&str) -> Prefab;

struct Builder<'a> {
    tree: Tree,
    keys: std::slice::Iter<'a, NodeKey>,
    load: Prefabs<'a>,
    /// By the text that names them.
    loaded: FxHashMap<String, Prefab>,
}

impl Builder<'_> {
    /// Makes the last node an instance.
    fn instantiate(&mut self, named: &str) {
        if !self.loaded.contains_key(named) {
            let (path, prefab) = (self.load)(&resolve_path(&self.tree.file.path, named));
            self.tree.prefabs.insert(Rc::clone(&path));
            self.tree.prefabs.extend(prefab.iter().flat_map(|it| it.prefabs.iter().cloned()));
            self.loaded.insert(named.to_owned(), (path, prefab));
        }
        let ((path, prefab), nodes) = (&self.loaded[named], &mut self.tree.nodes);
        let first = nodes.len() - 1;
        let root = &mut nodes[first];
        root.prefab = Some(Rc::clone(path));
        let prefab = match prefab {
            Ok(prefab) if first + prefab.nodes.len() <= MOST_NODES => prefab,
            Ok(_) => return root.problem = Some(format!("prefabs make over {MOST_NODES} nodes")),
            Err(problem) => return root.problem = Some(problem.clone()),
        };
        let (key, depth, top) = (root.key, root.depth, prefab.root());
        (root.name, root.prefab_name) = (top.name.clone(), top.name.clone());
        (root.layers, root.problem) = (top.layers.clone(), top.problem.clone());
        (root.prefab_end, root.end) = (first + top.end, first + top.end);
        nodes.extend(prefab.nodes[1..].iter().map(|node| Node {
            key: key.inside(node.key),
            index: first + node.index,
            depth: depth + node.depth,
            parent: node.parent.map(|parent| first + parent),
            end: first + node.end,
            prefab_end: first + node.prefab_end,
            owner: first,
            ..node.clone()
        }));
    }

    fn place_overrides(&mut self, instance: usize, overrides: Id) {
        let (file, nodes) = (&self.tree.file, &mut self.tree.nodes);
        for item in file.syntax.children(overrides) {
            let key = file.syntax.key(item);
            let (path, property) = key.rsplit_once('/').unwrap_or(("", &key));
            let Some(target) = find_in_instance(nodes, instance, path) else {
                let problem = || format!("the prefab has no node \"{path}\" to override");
                nodes[instance].problem.get_or_insert_with(problem);
                continue;
            };
            if let ("name", Some(name)) = (property, file.syntax.string(item)) {
                nodes[target].name = name.into();
            }
            nodes[target].layers.push(Layer { file: Rc::clone(file), item, key: None });
        }
    }

    fn add(&mut self, table: Id, parent: Option<usize>, depth: usize) {
        let (file, index) = (Rc::clone(&self.tree.file), self.tree.nodes.len());
        let syntax = &file.syntax;
        let key = *self.keys.next().expect("a document has a key for each of its nodes");
        self.tree.nodes.push(Node {
            key,
            index,
            depth,
            name: String::new(),
            prefab: None,
            problem: None,
            parent,
            end: index + 1,
            prefab_end: index + 1,
            prefab_name: String::new(),
            owner: index,
            layers: Vec::with_capacity(1),
        });
        if let Some(own) = file.keys_table(table) {
            if let Some(named) = syntax.string_at(own, "prefab") {
                self.instantiate(&named);
                let overrides = syntax.get(own, "overrides").filter(|&it| syntax.is_table(it));
                overrides.into_iter().for_each(|it| self.place_overrides(index, it));
            }
            if let Some(name) = syntax.string_at(own, "name") {
                self.tree.nodes[index].name = name.into();
            }
        }
        let layer = Layer { file: Rc::clone(&file), item: table, key: Some(key) };
        self.tree.nodes[index].layers.push(layer);
        for child in syntax.tables_at(table, file.children_key(table)) {
            self.add(child, Some(index), depth + 1);
        }
        self.tree.nodes[index].end = self.tree.nodes.len();
    }
}

/// `folder` is the project's.
pub fn build(folder: Rc<Path>, file: File, keys: &[NodeKey], load: Prefabs<'_>) -> Tree {
    let (file, nodes) = (Rc::new(file), Vec::with_capacity(keys.len()));
    let (prefabs, by_key, by_name, child_lists) = Default::default();
    let tree = Tree { file, folder, nodes, prefabs, by_key, by_name, child_lists };
    let mut builder = Builder { tree, keys: keys.iter(), load, loaded: FxHashMap::default() };
    builder.add(TOP, None, 0);
    builder.tree
}
