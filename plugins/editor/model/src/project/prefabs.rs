//! Making a prefab of a node, and moving an override into its prefab.

use std::rc::Rc;

use copra_reflect::{Error, Result, Value, bail};
use rustc_hash::FxHashMap;

use super::copying::rebase_nodes;
use super::files::inside;
use super::nodes::movable;
use super::relinking::Link;
use super::{Project, node_in};
use crate::command::Assignment;
use crate::document::DocumentId;
use crate::encoding::{line_ending, with_line_ending};
use crate::file_references::rebase;
use crate::history::Content;
use crate::patch::{Patch, as_prefab};
use crate::paths::{extension, name_of, relative_path};
use crate::splice::apply;
use crate::syntax::{Format, Shape, Syntax, TOP};
use crate::tree::{Node, NodeKey, Source, Tree};

impl Project {
    /// The text of a prefab that is a node without its position.
    fn prefab_text(&self, tree: &Tree, node: &Node, file: &str) -> Result<String> {
        let Some(format) =
            Format::of(file).filter(|_| matches!(&*extension(file), "toml" | "json"))
        else {
            bail!("a prefab is a .toml or a .json file, and {file} is not");
        };
        let mut text = as_prefab(&tree.file.syntax, node.written().item, format);
        for pass in ["paths", "keys"] {
            let syntax =
                Syntax::scan(&Rc::new(text), format).map_err(|it| Error::new(it.message))?;
            let mut patch = Patch::new(&syntax);
            if pass == "paths" {
                rebase_nodes(self, &mut patch, &syntax, TOP, [&tree.file.path, file]);
            } else {
                let position = syntax.get(TOP, "position");
                position.into_iter().for_each(|position| patch.remove(position));
                // A file with nothing but its `format` is a scene.
                if syntax.children(TOP).count() == 1 + position.iter().count() {
                    let stem = name_of(file).split('.').next().unwrap_or_default();
                    patch.insert(TOP, "name", &stem.into());
                }
            }
            text = apply(&syntax.text, &patch.finish()).unwrap_or_default();
        }
        Ok(with_line_ending(&text, line_ending(&tree.file.syntax.text)))
    }

    /// Writes the new file, in which the references between its nodes count from its own root.
    fn write_prefab(&mut self, tree: &Tree, node: &Node, file: &str) -> Result {
        if self.root.join(file).exists() || self.find_document(file).is_some() {
            bail!("{file} exists already");
        }
        let (text, prefab) = (self.prefab_text(tree, node, file)?, self.load(file)?);
        // These changes are no edits of their own: they only prepare the file's first text.
        let step = std::mem::take(&mut self.step);
        self.history.forget(prefab);
        self.documents[prefab.0].replace(Rc::new(text), Some(&mut self.keys));
        // With the node's own keys, its references need no translation.
        self.documents[prefab.0].keys = tree.own_keys(node.index..node.end).collect();
        let mut links = self.links_in(tree, tree.subtree(node));
        links.retain(|link| {
            link.target.and_then(|it| tree.get(it)).is_some_and(|it| node.contains(it))
        });
        let relinked = self.relink(prefab, &links, &[]);
        self.step = step;
        let document = &mut self.documents[prefab.0];
        document.keys.iter_mut().for_each(|key| *key = self.keys.make());
        self.invalidate(prefab);
        relinked?;
        self.step.documents.push(prefab);
        self.create(file, Content::File(self[prefab].text.as_bytes().to_owned()))
    }

    pub(super) fn make_prefab(&mut self, id: DocumentId, key: NodeKey, file: &str) -> Result {
        let (tree, file) = (self.tree(id)?, inside(file)?);
        let node = movable(&tree, &[key], "make a prefab of")?[0];
        let (syntax, table) = (&tree.file.syntax, node.written().item);
        let mut instance = Value::record().with("prefab", relative_path(&tree.file.path, &file));
        for key in ["name", "position"] {
            syntax
                .get(table, key)
                .into_iter()
                .for_each(|it| instance.insert(key, syntax.value(it)));
        }
        let mut patch = Patch::new(syntax);
        patch.update_table(table, &instance, &[]);
        if syntax.shape(table) == Shape::Section && Format::of(&file) == Some(Format::Toml) {
            // They are in the prefab now.
            patch.remove_comment_lines(table);
        }
        let keys =
            tree.own_keys(0..node.index + 1).chain(tree.own_keys(node.end..tree.nodes().len()));
        let keys = keys.collect();
        // The nodes stay where they are in every tree, but those inside the instance get other keys.
        let mut noted = vec![(id, Rc::clone(&tree))];
        if !tree.file.is_scene {
            noted.extend(self.users_of_prefab(id));
        }
        let links: Vec<_> =
            noted.iter().map(|(_, tree)| self.links_in(tree, tree.nodes())).collect();
        self.write_prefab(&tree, node, &file)?;
        self.apply(id, patch, Some(keys))?;
        for ((id, old), links) in noted.into_iter().zip(links) {
            let new = self.tree(id)?;
            let keys: FxHashMap<_, _> =
                old.nodes().iter().zip(new.nodes()).map(|(old, new)| (old.key, new.key)).collect();
            let carried = |link: Link| {
                Some(Link {
                    holder: *keys.get(&link.holder)?,
                    target: keys.get(&link.target?).copied(),
                    ..link
                })
            };
            self.relink(id, &links.into_iter().filter_map(carried).collect::<Vec<_>>(), &[])?;
        }
        Ok(())
    }

    pub(super) fn apply_override(
        &mut self,
        id: DocumentId,
        key: NodeKey,
        property: &str,
    ) -> Result {
        let tree = self.tree(id)?;
        let node = node_in(&tree, key)?;
        let (instance, values) = (&tree.nodes()[node.owner], tree.values(node));
        let address = values.address(property)?;
        let is_of_prefab = address.component.is_none_or(|it| values.components[it].is_inherited);
        let own =
            values.at(address).filter(|it| is_of_prefab && !matches!(it.source, Source::Prefab(_)));
        let (Some(file), Some(own)) = (instance.prefab.clone(), own) else {
            bail!("{property} of {} overrides no prefab", node.described());
        };
        let (path, mut value) =
            (values.path_of(address.component, address.name), own.value.clone());
        if let (Source::Own, Some(Value::List(first)), Value::List(added)) =
            (&own.source, &own.inherited, &value)
        {
            value = Value::List([&**first, added].concat());
        }
        rebase(&self.root, &mut value, address.name, &tree.file.path, &file);
        let prefab = self.load(&file)?;
        let Some(target) =
            self.tree(prefab)?.nodes().get(node.index - instance.index).map(|it| it.key)
        else {
            bail!("{file} has no such node");
        };
        // A reference to a node outside the prefab could mean nothing in its other instances.
        let is_outside = |link: &Link| {
            let is_inside = |it: &Node| (instance.index..instance.prefab_end).contains(&it.index);
            (link.component, &*link.property) == (address.component, address.name)
                && !link.target.and_then(|it| tree.get(it)).is_some_and(is_inside)
        };
        if let Some(link) =
            self.links_in(&tree, std::slice::from_ref(node)).into_iter().find(is_outside)
        {
            bail!("{path} refers to \"{}\", which is not part of {file}", link.text);
        }
        self.set(prefab, vec![Assignment { node: target, property: path.clone(), value }])?;
        self.reset(id, &[key], &path)
    }
}
