//! The bindings that players have changed, in the game's saved data. Only the differences from the
//! config are kept, so that a later version of the game can change or add the other defaults.

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::standard::storage::StorageClient;
use copra_input::{Binding, Device};

use crate::config::{ActionMap, DEVICES, Lists, player_number};

const KEY: &str = "input.bindings";
/// Where a value that cannot be read is kept, once new bindings take its place.
const DAMAGED_KEY: &str = "input.bindings.damaged";
const FORMAT: u32 = 1;

/// Names, since a later release may know bindings that this one does not.
#[derive(Default, PartialEq, Properties)]
struct Changed {
    keyboard: Option<Vec<String>>,
    pad: Option<Vec<String>>,
}

impl Changed {
    fn of(&mut self, device: Device) -> &mut Option<Vec<String>> {
        if device == Device::Pad { &mut self.pad } else { &mut self.keyboard }
    }
}

#[derive(Default, Properties)]
struct Contents {
    format: u32,
    /// By player and action. Those that this version of the game lacks are kept as they are.
    players: BTreeMap<String, BTreeMap<String, Changed>>,
}

#[derive(Default)]
pub struct Saved {
    contents: Contents,
    /// False if there is no storage, or it holds what this release must not replace.
    is_writable: bool,
    damaged: Option<Value>,
}

fn read(value: &Value) -> Result<Contents> {
    let contents: Contents = value.to()?;
    if contents.format != FORMAT {
        bail!("expected format {FORMAT}");
    }
    Ok(contents)
}

impl Saved {
    /// Whatever is wrong with the saved data, the game goes on with its defaults.
    pub fn load(cx: &Cx) -> Self {
        let mut saved = Self::default();
        let Ok(storage) = cx.interface::<StorageClient>() else { return saved };
        let warn = |why: &dyn std::fmt::Display| {
            cx.warn(format_args!("saved key \"{KEY}\": {why}; using the default bindings"));
        };
        let Ok(value) = storage.get(cx, KEY).inspect_err(|error| warn(error)) else { return saved };
        let format = value.get("format").and_then(Value::as_number);
        if let Some(newer) = format.filter(|&format| format > FORMAT.into()) {
            warn(&format_args!(
                "format {newer} is from a newer Copra; this one reads format {FORMAT}"
            ));
            return saved;
        }
        saved.is_writable = true;
        match read(&value) {
            Ok(contents) => saved.contents = contents,
            Err(_) if value == Value::Nil => {}
            Err(error) => {
                warn(&error);
                saved.damaged = Some(value);
            }
        }
        saved
    }

    /// The config's bindings with the saved changes, by player and action.
    pub fn apply(&mut self, cx: &Cx, map: &ActionMap) -> Vec<Vec<Lists>> {
        let mut all = map.defaults.clone();
        for (player, actions) in all.iter_mut().enumerate() {
            let own = self.contents.players.get_mut(&player_number(player).to_string());
            for (name, changed) in own.into_iter().flatten() {
                let Some(action) = map.find_action(name) else { continue };
                for device in DEVICES {
                    let Some(names) = changed.of(device) else { continue };
                    let known =
                        Lists::new(names.iter().filter_map(|it| it.parse::<Binding>().ok()));
                    let known = known.of(device);
                    if known.len() < names.len() {
                        cx.warn(format_args!(
                            "saved key \"{KEY}\": some bindings of \"{name}\" cannot be used"
                        ));
                    }
                    if !known.is_empty() || names.is_empty() {
                        *actions[action].of_mut(device) = known.to_vec();
                    }
                }
            }
        }
        all
    }

    /// Notes a player's bindings for an action on one device. None stands for the defaults.
    pub fn note(&mut self, player: usize, action: &str, device: Device, list: Option<&[Binding]>) {
        let own = self.contents.players.entry(player_number(player).to_string()).or_default();
        *own.entry(action.to_owned()).or_default().of(device) =
            list.map(|list| list.iter().map(Binding::to_string).collect());
    }

    pub fn write(&mut self, cx: &Cx) {
        if self.is_writable
            && let Err(error) = self.try_write(cx)
        {
            cx.warn(format_args!("the bindings were not saved: {error}"));
        }
    }

    fn try_write(&mut self, cx: &Cx) -> Result {
        if let Some(damaged) = &self.damaged {
            cx.storage().set(DAMAGED_KEY, damaged)?;
        }
        self.damaged = None;
        let Contents { format, players } = &mut self.contents;
        *format = FORMAT;
        players
            .values_mut()
            .for_each(|own| own.retain(|_, changed| *changed != Changed::default()));
        players.retain(|_, own| !own.is_empty());
        if players.is_empty() {
            cx.storage().remove(KEY)
        } else {
            cx.storage().set(KEY, &self.contents)
        }
    }
}
