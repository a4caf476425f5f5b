//! Properties by path, such as `position.x` and `label.text`.

use copra::{Buffer, Color, Encoder, Error, Item, Result, Wire, unknown};
use copra_abi::scene::Field;
use copra_abi::{ComponentId, NodeId};

use super::Engine;
use crate::scene::{FIELD_NAMES, Scene, flag};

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

pub fn encode_field(field: Field, floats: [f32; 3], out: &mut Encoder<'_>) {
    match field.width() {
        _ if Scene::is_flag(field) => out.bool(floats[0] != 0.0),
        _ if field == Field::Z => out.int(floats[0] as i64),
        1 => out.f32(floats[0]),
        width => out.slice(&floats[..width]),
    }
}

pub fn decode_field(field: Field, value: Wire<'_>) -> Result<[f32; 3]> {
    Ok(match field.width() {
        _ if Scene::is_flag(field) => [value.decode::<bool>()?.into(), 0.0, 0.0],
        1 => [value.decode()?, 0.0, 0.0],
        2 => value.decode::<glam::Vec2>()?.extend(0.0).into(),
        _ => value
            .decode()
            .or_else(|_| value.decode().map(|Color { r, g, b, .. }| [r, g, b].map(f32::from)))?,
    })
}

impl Engine {
    /// Splits a path into what holds the property, and the dotted path to a part of that.
    fn target<'a>(&self, node: NodeId, path: &'a str) -> Result<(Target<'a>, &'a str)> {
        let slot = self.scene.borrow().slot(node)?;
        let split = |path: &'a str| path.split_once('.').unwrap_or((path, ""));
        let (first, rest) = split(path);
        if let Some(&(_, field)) = FIELD_NAMES.iter().find(|(name, _)| *name == first) {
            return Ok((Target::Field(field), rest));
        }
        match self.find_component(slot, |kind| kind.name == first) {
            _ if path == "name" => Ok((Target::Name, "")),
            Some(component)
                if rest == "enabled" && self.component(component)?.1.field(rest).is_none() =>
            {
                Ok((Target::Enabled(component), ""))
            }
            Some(component) => Ok((Target::Property(component, split(rest).0), split(rest).1)),
            None => {
                let scene = self.scene.borrow();
                let components: Vec<_> = self.components.borrow().of(&scene, slot).collect();
                let types =
                    components.iter().filter_map(|&id| Some(self.component(id).ok()?.1.name));
                let known = FIELD_NAMES.iter().map(|(name, _)| *name).chain(["name"]).chain(types);
                Err(unknown("property or component", first, known).context(scene.describe(slot)))
            }
        }
    }

    fn read(&self, node: NodeId, target: &Target<'_>, out: &mut Buffer) -> Result {
        match *target {
            Target::Name => Encoder::new(out).text(self.scene.borrow().name(node.index)),
            Target::Field(field) => encode_field(
                field,
                self.scene.borrow().get(node.index, field)?,
                &mut Encoder::new(out),
            ),
            Target::Enabled(component) => {
                Encoder::new(out).bool(self.placement(component)?.enabled)
            }
            Target::Property(component, key) => self.get_component_property(component, key, out)?,
        }
        Ok(())
    }

    fn write(&self, node: NodeId, target: &Target<'_>, value: Wire<'_>) -> Result {
        match *target {
            Target::Name => self.scene.borrow_mut().set_name(node.index, value.text()?),
            Target::Field(field) => self.set_field(node, field, decode_field(field, value)?)?,
            Target::Enabled(component) => self.set_enabled(component, value.decode()?)?,
            Target::Property(component, key) => {
                self.set_component_property(component, key, value)?
            }
        }
        Ok(())
    }

    pub fn get_property(&self, node: NodeId, path: &str, out: &mut Buffer) -> Result {
        let (target, inner) = self.target(node, path)?;
        if inner.is_empty() {
            return self.read(node, &target, out);
        }
        self.with_buffer(|whole| {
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
        self.with_buffer(|whole| {
            self.read(node, &target, whole)?;
            self.with_buffer(|changed| {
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
                self.component(component)?.1.field(key).map(|field| field.schema.clone())
            }
            _ => None,
        }
        .unwrap_or_default())
    }

    /// Sets a property for a plugin or the game. A name such as `#caret` marks a node that a
    /// component has made for itself, while `#1`, or a name from a file or the `Game`, is plain.
    pub fn set_property_for(
        &self,
        plugin: usize,
        node: NodeId,
        path: &str,
        value: Wire<'_>,
    ) -> Result {
        self.set_property(node, path, value)?;
        let is_marked = |name: &str| {
            name.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        };
        if path == "name" && is_marked(value.text()?) {
            let has_owner =
                |above| self.find_component(above, |kind| kind.plugin == plugin).is_some();
            if !self.plugins[plugin].is_game
                || self.scene.borrow().lineage(node.index).skip(1).any(has_owner)
            {
                self.scene.borrow_mut().set_flag(node.index, flag::INTERNAL, true);
            }
        }
        Ok(())
    }
}
