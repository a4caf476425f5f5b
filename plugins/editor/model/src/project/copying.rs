//! Copying nodes. The clipboard holds a scene, with a note of where its nodes came from.

use std::rc::Rc;

use copra_reflect::{Error, Result, Value, bail};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Project;
use super::nodes::{Insertion, count_nodes, movable};
use super::relinking::Link;
use super::tables::Tables;
use crate::document::DocumentId;
use crate::file_references::rebase;
use crate::patch::{Patch, Piece, Printer};
use crate::splice::apply;
use crate::syntax::{Format, Id, Syntax, TOP};
use crate::tree::{NODE_LISTS, Node, NodeKey, Tree};
use crate::value::{items_of, text_of};

/// A reference in a copy. Its nodes are counted through all that was copied, prefabs' nodes included.
struct CopiedLink {
    holder: usize,
    /// None if it is to a node that was not copied.
    target: Option<usize>,
    link: Link,
}

impl CopiedLink {
    fn to_value(&self) -> Value {
        let number = |it: Option<usize>| Value::Int(it.map_or(-1, |it| it as i64));
        let Link { component, property, text, target, .. } = &self.link;
        Value::List(vec![
            number(Some(self.holder)),
            number(self.target),
            number(*component),
            number(Some(self.link.number)),
            Value::Int(target.map_or(0, |it| it.0 as i64)),
            property.as_str().into(),
            text.as_str().into(),
        ])
    }

    fn from_value(value: &Value) -> Option<Self> {
        let number = |it: &Value| usize::try_from(it.as_number()? as i64).ok();
        let [holder, target, component, place, Value::Int(key), property, text] = items_of(value)
        else {
            return None;
        };
        let link = Link {
            holder: NodeKey(0),
            component: number(component),
            property: text_of(property)?.to_owned(),
            number: number(place)?,
            text: text_of(text)?.to_owned(),
            target: Some(NodeKey(*key as u64)),
        };
        Some(Self { holder: number(holder)?, target: number(target), link })
    }
}

/// A name like `coin_2` that no node has.
fn free_name(
    name: &str,
    is_taken: impl Fn(&str) -> bool,
    next: &mut FxHashMap<String, u32>,
) -> String {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let (stem, number) = match name[stem.len()..].parse::<u32>() {
        Ok(number) if number < u32::MAX / 2 => (stem.to_owned(), number),
        _ => (format!("{name}_"), 1),
    };
    let last = next.entry(stem.clone()).or_insert(number);
    loop {
        *last += 1;
        if !is_taken(&format!("{stem}{last}")) {
            return format!("{stem}{last}");
        }
    }
}

/// Makes the paths in a node's table and in those inside it right for another file.
pub(super) fn rebase_nodes(
    project: &Project,
    patch: &mut Patch<'_>,
    syntax: &Syntax,
    table: Id,
    files: [&str; 2],
) {
    let mut keys = syntax.value_without(table, &NODE_LISTS);
    rebase(&project.root, &mut keys, "", files[0], files[1]);
    patch.update_table(table, &keys, &NODE_LISTS);
    syntax
        .tables_at(table, "children")
        .for_each(|it| rebase_nodes(project, patch, syntax, it, files));
}

impl Project {
    fn copied_links(&self, tree: &Tree, nodes: &[&Node]) -> Vec<CopiedLink> {
        let all = nodes.iter().flat_map(|node| tree.subtree(node));
        let numbers: FxHashMap<_, _> =
            all.zip(0..).map(|(node, number)| (node.key, number)).collect();
        let links = nodes.iter().flat_map(|node| self.links_in(tree, tree.subtree(node)));
        let copied = |link: Link| CopiedLink {
            holder: numbers[&link.holder],
            target: link.target.and_then(|target| numbers.get(&target).copied()),
            link,
        };
        links.map(copied).collect()
    }

    /// Some nodes as text for the clipboard.
    pub fn copy(&self, id: DocumentId, nodes: &[NodeKey]) -> Result<String> {
        let tree = self[id].tree().ok_or_else(|| Error::new("there are no nodes to copy"))?;
        let (nodes, syntax) = (tree.outermost(nodes), &tree.file.syntax);
        let piece = |node: &&Node| match node.is_inherited() || node.index == 0 {
            true => Piece::New(tree.flatten(node)),
            false => Piece::Written(syntax, node.written().item),
        };
        let mut head = Value::record().with("copied_from", self[id].file().to_owned());
        let links: Vec<_> =
            self.copied_links(tree, &nodes).iter().map(CopiedLink::to_value).collect();
        if !links.is_empty() {
            head.insert("references", Value::List(links));
        }
        let text = Rc::new(Printer::plain(syntax.format).file(&head));
        let clipboard = Syntax::scan(&text, syntax.format).map_err(|it| Error::new(it.message))?;
        let mut patch = Patch::new(&clipboard);
        patch.add_nodes(TOP, "nodes", None, &nodes.iter().map(piece).collect::<Vec<_>>());
        Ok(apply(&text, &patch.finish()).unwrap_or_default())
    }

    /// Inserts copies. `roots` are the keys of the outermost, in the order in which they were copied.
    fn insert_copies(
        &mut self,
        id: DocumentId,
        tree: &Tree,
        insertions: Vec<Insertion<'_>>,
        roots: &[NodeKey],
        links: Vec<CopiedLink>,
    ) -> Result {
        self.keeping_references(id, &[], |project| {
            project.rearrange(id, tree, &[], insertions)?;
            project.check_instances(id, roots)?;
            let with_copies = project.tree(id)?;
            let copies: Vec<_> = roots.iter().filter_map(|&key| with_copies.get(key)).collect();
            let (mut tables, mut numbers) = (Tables::new(&with_copies), FxHashMap::default());
            let own_names: FxHashSet<_> = copies.iter().map(|copy| &*copy.name).collect();
            for copy in copies.iter().filter(|copy| tree.has_name(&copy.name)) {
                let name = free_name(
                    &copy.name,
                    |it| tree.has_name(it) || own_names.contains(it),
                    &mut numbers,
                );
                tables.of(copy).insert("name", Value::Text(name));
            }
            project.apply(id, tables.into_patch(), None)?;
            let keys: Vec<_> =
                copies.iter().flat_map(|it| with_copies.subtree(it)).map(|it| it.key).collect();
            let placed = links.into_iter().filter_map(|CopiedLink { holder, target, link }| {
                let outside = || link.target.filter(|&key| tree.get(key).is_some());
                let target = target.map_or_else(outside, |number| keys.get(number).copied());
                // A name may be of a node around the prefab, but a number is of another file's node.
                let is_lost = target.is_none() && link.text.starts_with('@');
                let target = if is_lost { link.target } else { target };
                let is_checked = target.is_some() || tree.file.is_scene;
                Some(Link { holder: *keys.get(holder)?, target, ..link }).filter(|_| is_checked)
            });
            project.relink(id, &placed.collect::<Vec<_>>(), &[])
        })
    }

    pub(super) fn duplicate(&mut self, id: DocumentId, nodes: &[NodeKey]) -> Result<Vec<NodeKey>> {
        let tree = self.tree(id)?;
        let nodes = movable(&tree, nodes, "duplicate")?;
        let mut insertions = Vec::new();
        for (node, parent) in nodes.iter().filter_map(|node| Some((node, tree.parent(node)?))) {
            insertions.push(Insertion {
                parent,
                before: tree.nodes().get(node.end).filter(|next| parent.contains(next)),
                pieces: vec![Piece::Written(&tree.file.syntax, node.written().item)],
                keys: tree.own_keys(node.index..node.end).map(|_| self.keys.make()).collect(),
            });
        }
        let roots: Vec<_> = insertions.iter().map(|insertion| insertion.keys[0]).collect();
        self.insert_copies(id, &tree, insertions, &roots, self.copied_links(&tree, &nodes))?;
        Ok(roots)
    }

    pub(super) fn paste(
        &mut self,
        id: DocumentId,
        parent: NodeKey,
        index: Option<usize>,
        text: String,
    ) -> Result<Vec<NodeKey>> {
        let (tree, text) = (self.tree(id)?, Rc::new(text));
        let format = if text.trim_start().starts_with('{') { Format::Json } else { Format::Toml };
        let nothing = || Error::new("the clipboard has no nodes");
        let mut source = Syntax::parse(&text, format).map_err(|_| nothing())?;
        if let Some(origin) = source.string_at(TOP, "copied_from") {
            let (mut patch, files) = (Patch::new(&source), [&*origin, self[id].file()]);
            source
                .tables_at(TOP, "nodes")
                .for_each(|it| rebase_nodes(self, &mut patch, &source, it, files));
            let text = Rc::new(apply(&text, &patch.finish()).ok_or_else(nothing)?);
            source = Syntax::scan(&text, format).map_err(|_| nothing())?;
        }
        let (mut insertion, mut roots) = (Insertion::at(&tree, parent, index, &[])?, Vec::new());
        for table in NODE_LISTS.iter().flat_map(|key| source.tables_at(TOP, key)) {
            let first = insertion.keys.len();
            insertion.keys.extend((0..count_nodes(&source.value(table))).map(|_| self.keys.make()));
            insertion.pieces.push(Piece::Written(&source, table));
            roots.push(insertion.keys[first]);
        }
        if roots.is_empty() {
            bail!("{}", nothing());
        }
        let links = source.get(TOP, "references").map(|it| source.value(it)).unwrap_or_default();
        let links = items_of(&links).iter().filter_map(CopiedLink::from_value).collect();
        self.insert_copies(id, &tree, vec![insertion], &roots, links)?;
        Ok(roots)
    }
}
