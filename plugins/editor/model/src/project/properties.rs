//! Reading, setting and resetting properties.

use std::collections::BTreeMap;

use copra_reflect::records::Catalog;
use copra_reflect::{Error, Field, Result, Schema, Value, bail, unknown};

use super::tables::Tables;
use super::{Project, node_in, own_node};
use crate::command::Assignment;
use crate::document::DocumentId;
use crate::node_references::{Role, visit_references};
use crate::schema::{check_field, find_field, in_engine_form, keep_form, named, when_given};
use crate::tree::{Address, Node, NodeKey, Tree, Values};
use crate::value::{get_mut, part_of, same, take, text_of, with_part, writable};

/// What a property is when no file gives it, as a file would have it.
fn default_of(field: &Field) -> Value {
    let mut default = writable(&field.default).unwrap_or_default();
    if let Value::Record(entries) = &mut default {
        let fields = when_given(&field.schema).fields();
        entries.retain(|(key, value)| {
            named(fields, key).is_none_or(|it| {
                it.required || !same(value, &writable(&it.default).unwrap_or_default())
            })
        });
    }
    default
}

/// A record with the defaults of the keys that a path goes through.
fn with_defaults_on(mut value: Value, schema: &Schema, path: &str) -> Value {
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    if let Some(field) = named(when_given(schema).fields(), name).filter(|_| !rest.is_empty()) {
        let inner = value.get(name).cloned().unwrap_or_else(|| default_of(field));
        value.insert(name, with_defaults_on(inner, &field.schema, rest));
    }
    value
}

fn address_in<'a>(values: &Values, node: &Node, property: &'a str) -> Result<Address<'a>> {
    let address = values.address(property).map_err(|error| error.context(node.described()))?;
    if address.name.is_empty() {
        bail!("\"{property}\" is a component; name one of its properties after a dot");
    }
    Ok(address)
}

/// Checks that the nodes that a value names are there. Only the game knows what is around a prefab.
fn check_references(
    catalog: &Catalog,
    tree: &Tree,
    node: &Node,
    component: Option<&str>,
    name: &str,
    value: &Value,
) -> Result {
    let mut missing = None;
    visit_references(catalog, component, name, &mut value.clone(), &mut |text, role| {
        let is_exempt = text.is_empty() || text.starts_with("@persistent/") || role == Role::Track;
        match (tree.resolve(node, text), role) {
            (None, _) if !is_exempt && tree.file.is_scene => {
                let names = tree.nodes().iter().map(|it| &it.name).filter(|it| !it.is_empty());
                missing = Some(unknown("node named", text, names.take(400)));
            }
            (Some(target), Role::Component(of)) if !tree.component_types(target).contains(&of) => {
                missing = Some(Error::new(format!("node \"{text}\" has no {of}")));
            }
            _ => {}
        }
        true
    });
    missing.map_or(Ok(()), Err)
}

impl Project {
    /// A property's value: the document's, a prefab's or the default. It is nil where only the
    /// running components know it, as for a `size` that no file gives.
    pub fn get(&self, id: DocumentId, node: NodeKey, property: &str) -> Result<Value> {
        let Some(tree) = self[id].tree() else {
            self[id].editable()?;
            bail!("{} is not a scene or a prefab", self[id].file());
        };
        let node = node_in(tree, node)?;
        let values = tree.values(node);
        let address = address_in(&values, node, property)?;
        let field = find_field(&self.catalog, values.type_at(address), address.name)?;
        let mut whole = field.map_or(Value::Nil, |it| writable(&it.default).unwrap_or_default());
        if let Some(written) = values.at(address) {
            // The keys that a written record lacks have their own defaults.
            let fields = field.map_or(&[][..], |it| when_given(&it.schema).fields());
            whole = written.value.clone();
            for field in fields
                .iter()
                .filter(|it| !address.part.is_empty() && written.value.get(&it.name).is_none())
            {
                whole.insert(&field.name, writable(&field.default).unwrap_or_default());
            }
        }
        let whole = in_engine_form(whole, field.map_or(&Schema::Any, |field| &field.schema));
        let missing = || Error::new(format!("{} has no part \"{}\"", address.name, address.part));
        if whole == Value::Nil {
            Ok(whole)
        } else {
            part_of(&whole, address.part).ok_or_else(missing)
        }
    }

    pub(super) fn set(&mut self, id: DocumentId, assignments: Vec<Assignment>) -> Result {
        let changes = assignments
            .into_iter()
            .map(|it| Ok((it.node, it.property, Some(writable(&it.value)?))));
        self.change(id, changes.collect::<Result<_>>()?)
    }

    pub(super) fn reset(&mut self, id: DocumentId, nodes: &[NodeKey], property: &str) -> Result {
        self.change(id, nodes.iter().map(|&node| (node, property.to_owned(), None)).collect())
    }

    fn change(&mut self, id: DocumentId, changes: Vec<(NodeKey, String, Option<Value>)>) -> Result {
        let tree = self.tree(id)?;
        let mut renames = false;
        for (node, _, name) in changes.iter().filter(|(_, property, _)| property == "name") {
            if name.is_some() {
                own_node(&tree, *node, "rename it")?;
            }
            renames = true;
        }
        match renames {
            true => self.keeping_references(id, &[], |project| project.assign(id, changes, true)),
            false => self.assign(id, changes, true),
        }
    }

    /// The whole value that a property gets when a part of it, or all, is set or reset.
    fn changed_whole(
        current: Option<&Value>,
        inherited: Option<&Value>,
        field: Option<&Field>,
        address: Address<'_>,
        new: Option<Value>,
    ) -> Result<Option<Value>> {
        if address.part.is_empty() {
            return Ok(new);
        }
        let default = field.map(default_of).unwrap_or_default();
        let schema = field.map_or(&Schema::Any, |field| &field.schema);
        let mut whole = current.unwrap_or(&default).clone();
        let Some(new) = new.or_else(|| part_of(inherited.unwrap_or(&default), address.part)) else {
            let (path, last) = address.part.rsplit_once('.').unwrap_or(("", address.part));
            let mut keys = path.split('.').filter(|key| !key.is_empty());
            keys.try_fold(&mut whole, get_mut).and_then(|record| take(record, last));
            return Ok(current.map(|_| whole));
        };
        if whole == Value::Nil && matches!(when_given(schema), Schema::Point | Schema::Pair) {
            bail!("no file gives \"{}\" here, so set all of it, as [x, y]", address.name);
        }
        with_part(&with_defaults_on(whole, schema, address.part), address.part, new).map(Some)
    }

    /// Sets properties, and resets those that have no value. `is_checked` is for a user's values.
    pub(super) fn assign(
        &mut self,
        id: DocumentId,
        changes: Vec<(NodeKey, String, Option<Value>)>,
        is_checked: bool,
    ) -> Result {
        let tree = self.tree(id)?;
        // Several changes may be to parts of one property.
        let mut wholes = BTreeMap::<usize, (Values, Vec<(Address<'_>, Option<Value>)>)>::new();
        for (node, property, new) in &changes {
            let node = node_in(&tree, *node)?;
            let (values, planned) =
                wholes.entry(node.index).or_insert_with(|| (tree.values(node), Vec::new()));
            let address = address_in(values, node, property)?;
            let (whole_address, written) = (Address { part: "", ..address }, values.at(address));
            let component = values.type_at(address);
            let field = match find_field(&self.catalog, component, address.name) {
                // A key that should not be there can still be removed.
                Err(_) if written.is_some() && (new.is_none() || !is_checked) => None,
                found => found?,
            };
            let earlier = planned
                .iter()
                .position(|(it, _)| *it == whole_address)
                .map(|it| planned.remove(it).1);
            let current = earlier.unwrap_or_else(|| written.map(|it| it.value.clone()));
            let inherited = written.and_then(|it| it.inherited.as_ref());
            let mut whole =
                Self::changed_whole(current.as_ref(), inherited, field, address, new.clone())?;
            if let (Some(whole), Some(field)) = (&mut whole, field.filter(|_| is_checked)) {
                check_field(whole, field)?;
                if *whole == Value::Nil
                    && matches!(field.schema, Schema::Node | Schema::Component { .. })
                {
                    *whole = "".into();
                }
                check_references(&self.catalog, &tree, node, component, address.name, whole)?;
                written.iter().for_each(|old| keep_form(whole, &old.value, &field.schema));
            }
            whole.take_if(|it| {
                address.component.is_none()
                    && address.name == "name"
                    && *it == "".into()
                    && node.prefab.is_none()
            });
            // A picture is an image or a frame.
            let other = match address.name {
                "image" => values.at(Address { name: "frame", ..address }).map(|it| ("frame", it)),
                "frame" => values.at(Address { name: "image", ..address }).map(|it| ("image", it)),
                _ => None,
            };
            if let Some((name, other)) = other
                && [whole.as_ref(), Some(&other.value)]
                    .iter()
                    .all(|it| it.and_then(text_of).is_some_and(|it| !it.is_empty()))
                && planned.iter().all(|(it, _)| *it != Address { name, ..whole_address })
            {
                planned.push((Address { name, ..whole_address }, None));
            }
            planned.push((whole_address, whole));
        }
        let mut tables = Tables::new(&tree);
        for (index, (values, planned)) in wholes {
            for (address, value) in planned {
                tables.write(&tree.nodes()[index], &values, address, value);
            }
        }
        self.apply(id, tables.into_patch(), None)
    }
}
