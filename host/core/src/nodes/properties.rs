//! Properties by path, such as `position.x` and `label.text`.

use copra::{Buffer, Encoder, Error, Item, Result, Wire, unknown};
use copra_abi::scene::Field;
use copra_abi::{ComponentId, NodeId};

use super::Nodes;
use crate::ids::{NodeSlot, PluginId};
use crate::paths::split_number;
use crate::scene::{FIELD_NAMES, NodeFlags, decode_field, encode_field, is_reserved};

/// What the start of a path names.
enum Target<'a> {
    Name,
    Field(Field),
    Enabled(ComponentId),
    Property(ComponentId, &'a str),
}

/// The place in a list that a name such as `x` stands for.
fn place_in_list(name: &str) -> Option<usize> {
    let known = [["x", "r"], ["y", "g"], ["z", "b"], ["w", "a"]]
        .iter()
        .position(|names| names.contains(&name));
    known.or(["width", "height"].iter().position(|side| *side == name)).or(name.parse().ok())
}

fn no_part(name: &str) -> Error {
    Error::new(format!("the property has no part \"{name}\""))
}

fn part<'a>(whole: Wire<'a>, name: &str) -> Result<Wire<'a>> {
    let found = match whole.item()? {
        Item::List(mut items) => place_in_list(name).and_then(|place| items.nth(place)),
        _ => whole.get(name),
    };
    found.ok_or_else(|| no_part(name))
}

/// Writes `whole` with the part at a dotted path replaced. A record gains a key that it lacks.
fn replace_part(whole: Wire<'_>, path: &str, new: Wire<'_>, out: &mut Encoder<'_>) -> Result {
    if path.is_empty() {
        out.wire(new);
        return Ok(());
    }
    let ((name, rest), mut result) = (path.split_once('.').unwrap_or((path, "")), Ok(()));
    match whole.item()? {
        Item::List(items) => {
            let place = place_in_list(name)
                .filter(|&place| place < items.clone().count())
                .ok_or_else(|| no_part(name))?;
            out.list(|out| {
                for (at, item) in items.enumerate() {
                    if at == place {
                        result = replace_part(item, rest, new, out)
                    } else {
                        out.wire(item)
                    }
                }
            });
        }
        Item::Record(entries) => out.record(|out| {
            for (key, value) in entries.filter(|(key, _)| *key != name) {
                out.text(key);
                out.wire(value);
            }
            out.text(name);
            result = replace_part(whole.get(name).unwrap_or_default(), rest, new, out);
        }),
        _ => return Err(no_part(name)),
    }
    result
}

impl Nodes {
    /// Splits a path into what holds the property, and the dotted path to a part of that.
    fn target<'a>(&self, node: NodeId, path: &'a str) -> Result<(Target<'a>, &'a str)> {
        let slot = self.scene.borrow().slot(node)?;
        let split = |path: &'a str| path.split_once('.').unwrap_or((path, ""));
        let (first, rest) = split(path);
        let numbered = || {
            let (name, number) = split_number(first)?;
            self.components.components_of_type(slot, name).get(number).copied()
        };
        let component = || self.components.component_named(slot, first).or_else(numbered);
        if let Some(&(_, field)) = FIELD_NAMES.iter().find(|(name, _)| *name == first)
            && (is_reserved(first) || component().is_none())
        {
            return Ok((Target::Field(field), rest));
        }
        match component() {
            _ if path == "name" => Ok((Target::Name, "")),
            Some(component)
                if rest == "enabled"
                    && self.components.component(component)?.1.field(rest).is_none() =>
            {
                Ok((Target::Enabled(component), ""))
            }
            Some(component) => Ok((Target::Property(component, split(rest).0), split(rest).1)),
            None => {
                let scene = self.scene.borrow();
                let components: Vec<_> = self.components.table.borrow().of(&scene, slot).collect();
                let types = components
                    .iter()
                    .filter_map(|&id| Some(self.components.component(id).ok()?.1.name));
                let known = FIELD_NAMES.iter().map(|(name, _)| *name).chain(["name"]).chain(types);
                Err(unknown("property or component", first, known).context(scene.describe(slot)))
            }
        }
    }

    fn read(&self, node: NodeId, target: &Target<'_>, out: &mut Buffer) -> Result {
        match *target {
            Target::Name => Encoder::new(out).text(self.scene.borrow().name(NodeSlot::of(node))),
            Target::Field(field) => encode_field(
                field,
                self.scene.borrow().get(NodeSlot::of(node), field)?,
                &mut Encoder::new(out),
            ),
            Target::Enabled(component) => {
                Encoder::new(out).bool(self.components.placement(component)?.enabled)
            }
            Target::Property(component, key) => {
                self.components.get_component_property(component, key, out)?
            }
        }
        Ok(())
    }

    fn write(&self, node: NodeId, target: &Target<'_>, value: Wire<'_>) -> Result {
        match *target {
            Target::Name => self.scene.borrow_mut().set_name(NodeSlot::of(node), value.text()?),
            Target::Field(field) => self.set_field(node, field, decode_field(field, value)?)?,
            Target::Enabled(component) => {
                self.components.set_enabled(component, value.decode()?)?
            }
            Target::Property(component, key) => {
                self.components.set_component_property(component, key, value)?
            }
        }
        Ok(())
    }

    pub fn get_property(&self, node: NodeId, path: &str, out: &mut Buffer) -> Result {
        let (target, inner) = self.target(node, path)?;
        if inner.is_empty() {
            return self.read(node, &target, out);
        }
        self.buffers.with(|whole| {
            self.read(node, &target, whole)?;
            let found = inner
                .split('.')
                .try_fold(Wire::new(whole), part)
                .map_err(|error| error.context(path))?;
            Encoder::new(out).wire(found);
            Ok(())
        })
    }

    pub fn set_property(&self, node: NodeId, path: &str, value: Wire<'_>) -> Result {
        let (target, inner) = self.target(node, path)?;
        if inner.is_empty() {
            return self.write(node, &target, value);
        }
        self.buffers.with(|whole| {
            self.read(node, &target, whole)?;
            self.buffers.with(|changed| {
                replace_part(Wire::new(whole), inner, value, &mut Encoder::new(changed))
                    .map_err(|error| error.context(path))?;
                self.write(node, &target, Wire::new(changed))
            })
        })
    }

    /// What a file may give for the property at a path.
    pub fn property_schema(&self, node: NodeId, path: &str) -> Result<copra::Schema> {
        Ok(match self.target(node, path)? {
            (Target::Property(component, key), "") => {
                self.components.component(component)?.1.field(key).map(|field| field.schema.clone())
            }
            _ => None,
        }
        .unwrap_or_default())
    }

    /// Sets a property for a plugin or the game. A name such as `#caret` marks a node that a
    /// component has made for itself, while `#1`, or a name from a file or the `Game`, is plain.
    pub fn set_property_for(
        &self,
        plugin: PluginId,
        node: NodeId,
        path: &str,
        value: Wire<'_>,
    ) -> Result {
        self.set_property(node, path, value)?;
        let is_marked = |name: &str| {
            name.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        };
        if path == "name" && is_marked(value.text()?) {
            let has_owner = |above| {
                self.components.find_component(above, |kind| kind.plugin == plugin).is_some()
            };
            if !self.plugins[plugin].is_game
                || self.scene.borrow().self_and_ancestors(NodeSlot::of(node)).skip(1).any(has_owner)
            {
                self.scene.borrow_mut().set_flag(NodeSlot::of(node), NodeFlags::INTERNAL, true);
            }
        }
        Ok(())
    }
}
