//! The config's `input` table, checked and turned into the actions and axes of the game.

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::reflect::unknown;
use copra_input::{Binding, Device};

const MOST_PLAYERS: u32 = 16;
pub const DEVICES: [Device; 2] = [Device::Keyboard, Device::Pad];

#[derive(Properties)]
pub struct Config {
    /// The keys, buttons and stick directions of each action. The keyboard's are player 1's.
    actions: BTreeMap<String, Vec<String>>,
    /// The actions that make each axis: `negative` and `positive`, or `left`, `right`, `down` and `up`.
    axes: BTreeMap<String, AxisConfig>,
    /// By a player's number, the bindings that are different for that player.
    players: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    /// How many players there are, up to 16. The default is the highest number in `players`, or 1.
    player_count: Option<u32>,
    /// Whether a pad that is plugged in goes to a player who has none.
    #[property(default = true)]
    pub assign_pads: bool,
    /// The strength at which a stick or a trigger presses an action.
    #[property(default = 0.5)]
    threshold: f32,
}

#[derive(Default, Properties)]
struct AxisConfig {
    /// The action that gives -1.
    negative: Option<String>,
    /// The action that gives 1.
    positive: Option<String>,
    /// The action that gives an x of -1.
    left: Option<String>,
    /// The action that gives an x of 1.
    right: Option<String>,
    /// The action that gives a y of -1.
    down: Option<String>,
    /// The action that gives a y of 1.
    up: Option<String>,
}

/// The indices of an axis's actions, with each negative before its positive.
#[derive(Clone, Copy)]
pub enum Axis {
    Single([usize; 2]),
    Vector([usize; 4]),
}

/// One player's bindings for one action, for each of [`DEVICES`].
#[derive(Clone, Default, PartialEq)]
pub struct Lists([Vec<Binding>; 2]);

impl Lists {
    /// Sorts bindings by device, and drops repeats.
    pub fn new(bindings: impl IntoIterator<Item = Binding>) -> Self {
        let mut lists = Self::default();
        for binding in bindings {
            let list = lists.of_mut(binding.device());
            if !list.contains(&binding) {
                list.push(binding);
            }
        }
        lists
    }

    pub fn of(&self, device: Device) -> &[Binding] {
        &self.0[usize::from(device == Device::Pad)]
    }

    pub fn of_mut(&mut self, device: Device) -> &mut Vec<Binding> {
        &mut self.0[usize::from(device == Device::Pad)]
    }

    pub fn all(&self) -> impl Iterator<Item = Binding> {
        self.0.iter().flatten().copied()
    }
}

/// The actions and axes of the game. Players and actions are indices from 0 here.
#[derive(Default)]
pub struct ActionMap {
    /// Sorted.
    pub names: Vec<String>,
    axes: BTreeMap<String, Axis>,
    /// By player, and then by action.
    pub defaults: Vec<Vec<Lists>>,
    pub threshold: f32,
}

/// The number by which games know the player with this index.
pub fn player_number(player: usize) -> u32 {
    player as u32 + 1
}

fn parse(names: &[String], key: &str) -> Result<Lists> {
    let parse = |(index, name): (usize, &String)| {
        name.parse().map_err(|error: Error| error.context(key).at_key(format!("{key}.{index}")))
    };
    Ok(Lists::new(names.iter().enumerate().map(parse).collect::<Result<Vec<_>>>()?))
}

impl Config {
    fn player_count(&self) -> Result<u32> {
        let most = self.player_count.unwrap_or(MOST_PLAYERS);
        if !(1..=MOST_PLAYERS).contains(&most) {
            let why = format!("expected a number from 1 to {MOST_PLAYERS}, found {most}");
            return Err(Error::new(why).in_key("player_count"));
        }
        let mut highest = 1;
        for key in self.players.keys() {
            let Some(number) = (1..=most).find(|number| number.to_string() == *key) else {
                let why = format!("expected a player's number from 1 to {most}");
                return Err(Error::new(why).in_key(format!("players.{key}")));
            };
            highest = highest.max(number);
        }
        Ok(self.player_count.unwrap_or(highest))
    }
}

impl ActionMap {
    pub fn new(config: &Config) -> Result<Self> {
        let threshold = config.threshold;
        if !(0.05..=1.0).contains(&threshold) {
            let why = format!("expected a number from 0.05 to 1, found {threshold}");
            return Err(Error::new(why).in_key("threshold"));
        }
        let names = config.actions.keys().cloned().collect();
        let mut map = Self { names, threshold, ..Self::default() };
        let shared = config.actions.iter().map(|(name, it)| parse(it, &format!("actions.{name}")));
        let shared = shared.collect::<Result<Vec<_>>>()?;
        for number in 1..=config.player_count()? {
            map.defaults.push(map.defaults_of(number, shared.clone(), config)?);
        }
        for (name, axis) in &config.axes {
            map.axes.insert(name.clone(), map.read_axis(&format!("axes.{name}"), axis)?);
        }
        Ok(map)
    }

    fn defaults_of(&self, number: u32, mut all: Vec<Lists>, config: &Config) -> Result<Vec<Lists>> {
        if number > 1 {
            all.iter_mut().for_each(|lists| lists.of_mut(Device::Keyboard).clear());
        }
        for (name, own) in config.players.get(&number.to_string()).into_iter().flatten() {
            let key = format!("players.{number}.{name}");
            let lists = &mut all[self.action(name).map_err(|error| error.in_key(&key))?];
            let given = parse(own, &key)?;
            for device in
                DEVICES.into_iter().filter(|&it| own.is_empty() || !given.of(it).is_empty())
            {
                *lists.of_mut(device) = given.of(device).to_vec();
            }
        }
        Ok(all)
    }

    fn read_axis(&self, key: &str, axis: &AxisConfig) -> Result<Axis> {
        let find = |side: &str, name: &String| {
            self.action(name).map_err(|error| error.in_key(format!("{key}.{side}")))
        };
        match ([&axis.negative, &axis.positive], [&axis.left, &axis.right, &axis.down, &axis.up]) {
            ([Some(negative), Some(positive)], [None, None, None, None]) => {
                Ok(Axis::Single([find("negative", negative)?, find("positive", positive)?]))
            }
            ([None, None], [Some(left), Some(right), Some(down), Some(up)]) => {
                let [left, right] = [find("left", left)?, find("right", right)?];
                Ok(Axis::Vector([left, right, find("down", down)?, find("up", up)?]))
            }
            _ => {
                let why = "give it either negative and positive, or left, right, down and up";
                Err(Error::new(why).in_key(key))
            }
        }
    }

    pub fn find_action(&self, name: &str) -> Option<usize> {
        self.names.binary_search_by(|known| known.as_str().cmp(name)).ok()
    }

    pub fn action(&self, name: &str) -> Result<usize> {
        match self.find_action(name) {
            Some(action) => Ok(action),
            None if self.names.is_empty() => {
                bail!("no input action \"{name}\"; add it to [input.actions] in the config")
            }
            None => Err(unknown("input action", name, &self.names)),
        }
    }

    pub fn axis(&self, name: &str) -> Result<Axis> {
        match self.axes.get(name) {
            Some(&axis) => Ok(axis),
            None if self.axes.is_empty() => {
                bail!("no input axis \"{name}\"; add it to [input.axes] in the config")
            }
            None => Err(unknown("input axis", name, self.axes.keys())),
        }
    }

    pub fn player_count(&self) -> usize {
        self.defaults.len()
    }

    /// The index of the player with this number.
    pub fn player(&self, number: u32) -> Result<usize> {
        let count = self.player_count();
        match (number as usize).checked_sub(1) {
            Some(player) if player < count => Ok(player),
            Some(_) => {
                bail!("no player {number}, since input.player_count in the config is {count}")
            }
            None => bail!("no player 0; players are numbered from 1"),
        }
    }
}
