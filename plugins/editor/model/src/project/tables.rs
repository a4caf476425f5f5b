//! Writing a property where it belongs: in its node, in its component, or among the overrides.

use std::collections::BTreeMap;
use std::rc::Rc;

use copra_reflect::Value;

use crate::patch::Patch;
use crate::syntax::{Id, TOP};
use crate::tree::{Address, NODE_LISTS, Node, Source, Tree, Values};
use crate::value::{entry, get_mut, is_record, same, take};

/// The tables of some nodes as they are to become, without their children.
pub(super) struct Tables<'a> {
    tree: &'a Tree,
    changed: BTreeMap<Id, Value>,
}

impl<'a> Tables<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, changed: BTreeMap::new() }
    }

    /// The keys of a node, or of the instance that it is part of.
    pub fn of(&mut self, node: &Node) -> &mut Value {
        let (file, item) = (&self.tree.file, self.tree.nodes()[node.owner].written().item);
        let table = self
            .changed
            .entry(item)
            .or_insert_with(|| file.syntax.value_without(item, &NODE_LISTS));
        if file.is_scene && item == TOP { entry(table, "root") } else { table }
    }

    pub fn into_patch(self) -> Patch<'a> {
        let syntax = &self.tree.file.syntax;
        let mut patch = Patch::new(syntax);
        for (item, mut table) in self.changed {
            // A table that has lost its last key goes too.
            let tidy = |table: &mut Value, key, item: Option<Id>| {
                let was_empty = item
                    .and_then(|it| syntax.get(it, key))
                    .is_some_and(|it| syntax.children(it).next().is_none());
                if table.get(key) == Some(&Value::record()) && !was_empty {
                    take(table, key);
                }
            };
            if let Some(root) = get_mut(&mut table, "root") {
                tidy(root, "overrides", syntax.get(item, "root"));
            }
            ["overrides", "root"].into_iter().for_each(|key| tidy(&mut table, key, Some(item)));
            patch.update_table(item, &table, &NODE_LISTS);
        }
        patch
    }

    /// The keys of the document's overrides for a property. Each comes with whether it is a table
    /// for the whole component, and whether it is for the whole property.
    fn overrides(
        &self,
        node: &Node,
        values: &Values,
        address: Address<'_>,
    ) -> Vec<(String, bool, bool)> {
        let own = node
            .layers
            .iter()
            .filter(|it| it.key.is_none() && Rc::ptr_eq(&it.file, &self.tree.file));
        let mut found = Vec::new();
        for key in own.map(|layer| layer.file.syntax.key(layer.item)) {
            let other = values.address(key.rsplit('/').next().unwrap_or(&key));
            if let Ok(other) = other
                && other.component == address.component
                && (other.name == address.name || other.name.is_empty())
            {
                found.push((key.to_string(), other.name.is_empty(), other.part.is_empty()));
            }
        }
        found
    }

    /// Writes a whole property where it belongs, or with no value removes it.
    pub fn write(
        &mut self,
        node: &Node,
        values: &Values,
        address: Address<'_>,
        value: Option<Value>,
    ) {
        let (property, existing) = (values.at(address), self.overrides(node, values, address));
        let inherited = values.components.iter().filter(|it| it.is_inherited).count();
        let is_added_to = matches!(address.name, "actions" | "preload");
        let has_own_key = !node.is_inherited()
            && address.component.is_none()
            && self.of(node).get(address.name).is_some();
        let is_direct = match address.component {
            Some(index) => index >= inherited,
            None if node.is_inherited() => false,
            None => has_own_key || existing.is_empty() && !(is_added_to && property.is_some()),
        };
        let prefix = (!is_direct).then(|| self.tree.override_prefix(node));
        let table = self.of(node);
        let exact = existing.iter().rfind(|(_, is_record, is_whole)| !is_record && *is_whole);
        let exact = exact.map(|(key, ..)| key.clone());
        if !is_direct || value.is_none() {
            let overrides = entry(table, "overrides");
            for (key, is_record, _) in &existing {
                match get_mut(overrides, key) {
                    Some(component) if *is_record => drop(take(component, address.name)),
                    _ if value.is_some() && exact.as_ref() == Some(key) => {}
                    _ => drop(take(overrides, key)),
                }
            }
        }
        if let Some(prefix) = prefix {
            let from_prefab = property.and_then(|it| match it.source {
                Source::Prefab(_) => Some(&it.value),
                _ => it.inherited.as_ref(),
            });
            let is_needless = |value: &Value| {
                existing.is_empty() && from_prefab.is_some_and(|it| same(it, value))
            };
            if let Some(value) = value.filter(|value| !is_needless(value)) {
                let key = exact
                    .unwrap_or_else(|| prefix + &values.path_of(address.component, address.name));
                let overrides = entry(table, "overrides");
                let value = beyond(value, from_prefab, overrides.get(&key));
                overrides.insert(&key, value);
            }
            return;
        }
        let holder = match (address.component, get_mut(table, "components")) {
            (Some(index), Some(Value::List(all))) => {
                all.iter_mut().filter(|it| is_record(it)).nth(index - inherited)
            }
            (Some(_), _) => None,
            (None, _) => Some(table),
        };
        match (holder, value) {
            (Some(holder), Some(value)) => holder.insert(address.name, value),
            (Some(holder), None) => drop(take(holder, address.name)),
            (None, _) => {}
        }
    }
}

/// An override of a record needs only the keys that differ from the prefab's, and keeps those it has.
fn beyond(value: Value, inherited: Option<&Value>, written: Option<&Value>) -> Value {
    let (Value::Record(entries), Some(inherited)) = (&value, inherited) else { return value };
    let needed = entries.iter().filter_map(|(key, value)| {
        let (inherited, written) = (inherited.get(key), written.and_then(|it| it.get(key)));
        let is_needed = written.is_some() || !inherited.is_some_and(|it| same(it, value));
        is_needed.then(|| (key.clone(), beyond(value.clone(), inherited, written)))
    });
    Value::Record(needed.collect())
}
