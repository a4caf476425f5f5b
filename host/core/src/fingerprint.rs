//! Hashing the state of a run, for a replay to be held against.
//!
//! Recordings keep these hashes, so what goes into them is part of that format. They leave out what
//! may change without the game changing: the bits of handles, natural sizes, the nodes that
//! components make for themselves, and the standard components' hidden and unset properties.

use copra::{Buffer, Lift, Value, Wire};
use copra_abi::scene::Field;

use crate::components::Components;
use crate::hash::Hash;
use crate::replay::Fingerprint;
use crate::scene::{NodeFlags, STAGE};

const FIELDS: [Field; 11] = [
    Field::POSITION,
    Field::ROTATION,
    Field::SCALE,
    Field::SKEW,
    Field::ANCHOR,
    Field::Z,
    Field::GLOBAL_Z,
    Field::COLOR,
    Field::OPACITY,
    Field::VISIBLE,
    Field::PAUSED,
];

impl Hash {
    fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes()).bytes(&[0xff])
    }

    fn number(&mut self, number: f64) -> &mut Self {
        let plain = if number.is_nan() { f64::NAN } else { number + 0.0 };
        self.bytes(&plain.to_le_bytes())
    }

    fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::Bool(flag) => self.bytes(&[1, (*flag).into()]),
            Value::Int(whole) => self.bytes(&[2]).bytes(&whole.to_le_bytes()),
            Value::Float(number) => self.bytes(&[3]).number(*number),
            // A path starts with wherever the game is installed.
            Value::Text(text) if is_whole_path(text) => {
                self.bytes(&[4]).text(text.rsplit('/').next().unwrap_or_default())
            }
            Value::Text(text) => self.bytes(&[4]).text(text),
            Value::Bytes(bytes) => self.bytes(&[5]).bytes(bytes),
            Value::List(items) => items.iter().fold(self.bytes(&[6]), Self::value).bytes(&[0xff]),
            Value::Record(entries) => self.bytes(&[7]).entries(entries.iter()),
            Value::Handle(..) => self.bytes(&[8]),
            _ => self.bytes(&[0]),
        }
    }

    /// In any order.
    fn entries<'a>(&mut self, entries: impl Iterator<Item = &'a (String, Value)>) -> &mut Self {
        let each = entries.map(|(key, value)| Self::default().text(key).value(value).0);
        self.bytes(&each.fold(0, u64::wrapping_add).to_le_bytes())
    }
}

fn is_whole_path(text: &str) -> bool {
    text.starts_with('/') || text.get(1..3) == Some(":/")
}

fn changed<'a>(
    record: &'a Value,
    fields: &'a [copra::Field],
    with_hidden: bool,
) -> impl Iterator<Item = &'a (String, Value)> {
    record.entries().iter().filter(move |(key, value)| {
        let field = fields.iter().find(|field| field.name == *key);
        field.is_none_or(|field| (with_hidden || !field.hidden) && field.default != *value)
    })
}

pub fn fingerprint(all: &Components) -> Fingerprint {
    let [mut nodes, mut components, mut game] = [(); 3].map(|()| Hash::default());
    let (scene, mut on_stage, mut waiting) = (all.scene.borrow(), Vec::new(), vec![STAGE]);
    while let Some(slot) = waiting.pop() {
        let before = waiting.len();
        waiting.extend(scene.children(slot).filter(|&it| !scene.has(it, NodeFlags::INTERNAL)));
        if scene.has(slot, NodeFlags::FIXTURE) {
            continue;
        }
        nodes.text(scene.name(slot)).number((waiting.len() - before) as f64);
        let size = scene.has(slot, NodeFlags::SIZE_GIVEN).then_some(Field::SIZE);
        for field in FIELDS.into_iter().chain(size) {
            for &float in &scene.get(slot, field).unwrap_or_default()[..field.width()] {
                nodes.number(float.into());
            }
        }
        // An active node adds nothing, so that it hashes as it did in 1.0.
        if scene.has(slot, NodeFlags::INACTIVE) {
            nodes.text("inactive");
        }
        on_stage.extend(all.table.borrow().of(&scene, slot));
    }
    drop(scene);
    for id in on_stage {
        if let (Ok((_, kind)), Ok(place)) = (all.component(id), all.placement(id)) {
            let properties = all.component_properties(id).unwrap_or_default();
            let set = changed(&properties, &kind.info.fields, all.plugins.is_game(kind.plugin));
            components.text(kind.name).bytes(&[place.enabled.into()]).entries(set);
        }
    }
    if let Some(system) = all.plugins.types.get().and_then(|types| types.game.as_ref()) {
        let mut state = Buffer::new();
        let state =
            (system.table.state)(&mut state).lift().and_then(|()| Wire::new(&state).decode());
        game.entries(changed(&state.unwrap_or_default(), &system.info.fields, true));
        game.bytes(&all.plugins[system.plugin].random.borrow().state().to_le_bytes());
    }
    Fingerprint([nodes, components, game].map(|hash| (hash.0 ^ hash.0 >> 32) as u32))
}
