//! Keeping references and overrides pointed at the same nodes while a tree changes. They are noted
//! before the change, and each that leads elsewhere after it is written again.

use std::collections::BTreeMap;
use std::rc::Rc;

use copra_reflect::{Result, bail};

use super::Project;
use crate::document::{DocumentId, Kind};
use crate::node_references::{Role, visit_references};
use crate::patch::Patch;
use crate::paths::{extension, name_of};
use crate::tree::{Address, Layer, Node, NodeKey, Tree};

/// A component that has changed its index. It had none if it is new, and has none if it is gone.
pub(super) struct Reordering {
    pub node: NodeKey,
    pub from: Option<usize>,
    pub to: Option<usize>,
}

/// The index that a node's component has now. An instance's components begin with its prefab's.
fn reordered(reorderings: &[Reordering], node: &Node, index: usize) -> Option<usize> {
    let applies = |it: &&Reordering| node.layers.iter().any(|layer| layer.key == Some(it.node));
    reorderings.iter().filter(applies).try_fold(index, |index, &Reordering { from, to, .. }| {
        if from == Some(index) {
            return to;
        }
        let index = index - usize::from(from.is_some_and(|from| from < index));
        Some(index + usize::from(to.is_some_and(|to| to <= index)))
    })
}

/// A reference to a node.
#[derive(Clone)]
pub(super) struct Link {
    pub holder: NodeKey,
    pub component: Option<usize>,
    pub property: String,
    /// Which of that property's references it is.
    pub number: usize,
    pub text: String,
    /// None if it is known only that the node is not there.
    pub target: Option<NodeKey>,
}

/// An entry of an instance's `overrides`.
struct Override {
    instance: NodeKey,
    key: String,
    target: NodeKey,
    component: Option<usize>,
}

fn split_override(key: &str) -> (&str, &str) {
    key.rsplit_once('/').unwrap_or(("", key))
}

fn overrides_in(tree: &Tree) -> Vec<Override> {
    let mut found = Vec::new();
    for node in tree.nodes() {
        let is_own = |it: &&Layer| it.key.is_none() && Rc::ptr_eq(&it.file, &tree.file);
        let mut values = None;
        for layer in node.layers.iter().filter(is_own) {
            let key = layer.file.syntax.key(layer.item).into_owned();
            let values = values.get_or_insert_with(|| tree.values(node));
            let component = values.address(split_override(&key).1).ok().and_then(|it| it.component);
            found.push(Override {
                instance: tree.nodes()[node.owner].key,
                key,
                target: node.key,
                component,
            });
        }
    }
    found
}

fn leads_to<'a>(tree: &'a Tree, holder: &Node, text: &str, role: &Role) -> Option<&'a Node> {
    match role {
        Role::Track => tree.follow(holder, text),
        Role::Node => tree.resolve(holder, text),
        Role::Component(of) => {
            tree.resolve(holder, text).filter(|it| tree.component_types(it).contains(of))
        }
    }
}

impl Project {
    /// The references that some nodes have to nodes of their tree.
    pub(super) fn links_in(&self, tree: &Tree, nodes: &[Node]) -> Vec<Link> {
        let mut links = Vec::new();
        for node in nodes {
            // Most nodes have none, and reading all their values would take long.
            let may_refer = |Layer { file, item, key }: &Layer| {
                let has_name =
                    |id| file.syntax.any_string(id, &|it| tree.could_name_node(node, it));
                let holds_values =
                    |&id: &_| matches!(&*file.syntax.key(id), "components" | "actions" | "#resume");
                let keys =
                    file.keys_table(*item).into_iter().flat_map(|it| file.syntax.children(it));
                if key.is_some() {
                    keys.filter(holds_values).any(has_name)
                } else {
                    has_name(*item)
                }
            };
            if !node.layers.iter().any(may_refer) {
                continue;
            }
            let values = tree.values(node);
            for (component, property) in
                values.all().filter(|(it, key)| it.is_some() || key.name != "#resume")
            {
                let (type_name, mut number) =
                    (component.map(|it| &*values.components[it].type_name), 0);
                visit_references(
                    &self.catalog,
                    type_name,
                    &property.name,
                    &mut property.value.clone(),
                    &mut |text, role| {
                        if let Some(target) =
                            leads_to(tree, node, text, &role).filter(|_| !text.is_empty())
                        {
                            let (property, text, target) =
                                (property.name.clone(), text.clone(), Some(target.key));
                            links.push(Link {
                                holder: node.key,
                                component,
                                property,
                                number,
                                text,
                                target,
                            });
                        }
                        number += 1;
                        true
                    },
                );
            }
        }
        links
    }

    /// Writes again the references that no longer lead where they did.
    pub(super) fn relink(
        &mut self,
        id: DocumentId,
        links: &[Link],
        reorderings: &[Reordering],
    ) -> Result {
        let tree = self.tree(id)?;
        let mut by_property = BTreeMap::<_, BTreeMap<usize, &Link>>::new();
        for (link, holder) in links.iter().filter_map(|link| Some((link, tree.get(link.holder)?))) {
            let component = link.component.map(|index| reordered(reorderings, holder, index));
            if component != Some(None) {
                let property = (holder.index, component.flatten(), &*link.property);
                by_property.entry(property).or_default().insert(link.number, link);
            }
        }
        let (mut changes, mut emptied, mut unnamed) = (Vec::new(), Vec::new(), None);
        for ((holder, component, name), links) in by_property {
            let (holder, address) = (&tree.nodes()[holder], Address { component, name, part: "" });
            let values = tree.values(holder);
            let is_there = component.is_none_or(|index| index < values.components.len());
            let Some(property) = is_there.then(|| values.at(address)).flatten() else { continue };
            let (mut value, mut number) = (property.value.clone(), 0);
            let path = values.path_of(component, name);
            visit_references(
                &self.catalog,
                values.type_at(address),
                name,
                &mut value,
                &mut |text, role| {
                    number += 1;
                    // Its prefab may have been put right already, and may have lost a track by that.
                    let is_it = |link: &&&Link| {
                        !text.is_empty() && (role != Role::Track || link.text == *text)
                    };
                    let Some(link) = links.get(&(number - 1)).filter(is_it) else {
                        return true;
                    };
                    let (found, target) = (
                        leads_to(&tree, holder, text, &role),
                        link.target.and_then(|it| tree.get(it)),
                    );
                    if found.is_some_and(|found| link.target.is_none_or(|it| it == found.key)) {
                        return true;
                    }
                    let has_it = |node: &&Node| !matches!(&role, Role::Component(of) if !tree.component_types(node).contains(of));
                    let Some(target) = target.filter(has_it) else {
                        emptied.push(format!(
                            "{path} of {} no longer refers to \"{text}\"",
                            holder.described()
                        ));
                        return false;
                    };
                    let numbered = || {
                        tree.numbered_reference(holder, target).filter(|_| text.starts_with('@'))
                    };
                    match role {
                        Role::Track => tree.path_between(holder, target),
                        _ => numbered().or_else(|| tree.reference(holder, target)),
                    }
                    .map_or_else(
                        || unnamed = Some((path.clone(), holder, target)),
                        |new| *text = new,
                    );
                    true
                },
            );
            if value != property.value {
                changes.push((holder.key, path, Some(value)));
            }
        }
        if let Some((path, holder, target)) = unnamed {
            let (holder, target) = (holder.described(), target.described());
            bail!(
                "{path} of {holder} could no longer find {target}; give that node and those above it names of their own first"
            );
        }
        if let Some(first) = emptied.first() {
            let more = if emptied.len() > 1 {
                format!(", and {} more like it", emptied.len() - 1)
            } else {
                String::new()
            };
            self.notes.push(format!("In {}, {first}{more}.", name_of(self[id].file())));
        }
        self.assign(id, changes, false)
    }

    /// Gives overrides the keys that lead to their nodes now, and removes those whose nodes are gone.
    fn rekey(
        &mut self,
        id: DocumentId,
        overrides: &[Override],
        reorderings: &[Reordering],
    ) -> Result {
        let tree = self.tree(id)?;
        let (syntax, mut patch) = (&tree.file.syntax, Patch::new(&tree.file.syntax));
        let mut dropped = BTreeMap::<_, Vec<_>>::new();
        for Override { instance, key, target, component } in overrides {
            let Some(instance) = tree.get(*instance) else { continue };
            let table = tree
                .file
                .keys_table(instance.written().item)
                .and_then(|it| syntax.get(it, "overrides"));
            let Some(item) = table.and_then(|table| syntax.get(table, key)) else { continue };
            let (path, property) = split_override(key);
            let new_key = tree.get(*target).and_then(|target| {
                let is_right =
                    tree.override_target(instance, path).is_some_and(|it| it.key == target.key);
                let prefix = if is_right {
                    key[..key.len() - property.len()].to_owned()
                } else {
                    tree.override_prefix(target)
                };
                let Some(index) = *component else { return Some(prefix + property) };
                let (index, types) =
                    (reordered(reorderings, target, index)?, tree.component_types(target));
                let component = crate::tree::component_path(
                    types.get(..index)?.iter().map(|it| &**it),
                    types.get(index)?,
                );
                Some(prefix + &component + property.find('.').map_or("", |dot| &property[dot..]))
            });
            match new_key {
                Some(new_key) if new_key == *key => {}
                Some(new_key) => patch.rename_key(item, &new_key),
                None => dropped.entry(syntax.parent(item)).or_default().push(item),
            }
        }
        let count: usize = dropped.values().map(Vec::len).sum();
        for (table, items) in dropped {
            let is_all = items.len() == syntax.children(table).count();
            if is_all { vec![table] } else { items }.into_iter().for_each(|it| patch.remove(it));
        }
        if count > 0 {
            let file = name_of(self[id].file());
            self.notes.push(format!(
                "In {file}, the overrides of what was deleted are gone too ({count})."
            ));
        }
        self.apply(id, patch, None)
    }

    /// The documents that have instances of a prefab, each after the prefabs that it uses.
    pub(super) fn users_of_prefab(&mut self, id: DocumentId) -> Vec<(DocumentId, Rc<Tree>)> {
        let prefab = Rc::clone(&self[id].file);
        let is_document = |file: &String| matches!(&*extension(file), "toml" | "json");
        let files = self.files().into_iter().filter(is_document);
        let texts = files.filter_map(|file| Some((self.text_of(&file)?.to_lowercase(), file)));
        let mut unseen: Vec<_> = texts.filter(|(text, _)| text.contains("prefab")).collect();
        let (mut names, mut users) = (vec![name_of(&prefab).to_lowercase()], Vec::new());
        while let Some(name) = names.pop() {
            for (_, file) in
                unseen.extract_if(.., |(text, _)| text.contains(&name)).collect::<Vec<_>>()
            {
                let user = self.load(&file).and_then(|user| Ok((user, self.tree(user)?)));
                users.extend(
                    user.ok().filter(|(user, tree)| *user != id && tree.prefabs.contains(&prefab)),
                );
                names.push(name_of(&file).to_lowercase());
            }
        }
        users.sort_by_key(|(_, tree)| tree.prefabs.len());
        users
    }

    /// Changes a document's nodes, and then puts right what refers to them: in that document, and in
    /// those that have it as a prefab.
    pub(super) fn keeping_references(
        &mut self,
        id: DocumentId,
        reorderings: &[Reordering],
        change: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let tree = self.tree(id)?;
        let links = self.links_in(&tree, tree.nodes());
        let users =
            if self[id].kind() == Kind::Prefab { self.users_of_prefab(id) } else { Vec::new() };
        let noted = |(user, tree): (_, Rc<Tree>)| {
            (user, overrides_in(&tree), self.links_in(&tree, tree.nodes()))
        };
        let users: Vec<_> = users.into_iter().map(noted).collect();
        change(self)?;
        self.relink(id, &links, reorderings)?;
        for (user, overrides, links) in users {
            self.rekey(user, &overrides, reorderings)?;
            self.relink(user, &links, reorderings)?;
        }
        Ok(())
    }
}
