//! What the plugins provide for the host to call.

use std::cell::Cell;
use std::ops::Index;

use copra::records::{ComponentInfo, SystemInfo};
use copra::{Buffer, Context, Lift, Property, Result, Schema, Wire, bail, unknown};
use copra_abi::actions::ActionType;
use copra_abi::assets::Loader;
use copra_abi::components::{ComponentType, Hook};
use copra_abi::system::{GAME, System};
use copra_abi::{Interface, Phase};
use rustc_hash::FxHashMap;

use super::roles::Roles;
use super::{DISPLACED_PREFIX, LoaderEntry, Loaders, Plugins, Providers, Table, chosen};
use crate::actions::builtin_types;
use crate::ids::{ActionTypeId, ComponentTypeId, InstanceSlot, PluginId};

/// A bit for each hook that a component gets in edit mode, though its type has not asked.
const EDIT_MODE_HOOKS: u32 = 1 << Hook::LOAD.0 | 1 << Hook::DESTROY.0;

pub struct ComponentKind {
    pub name: &'static str,
    /// The name that its plugin gave it, which differs if it has given way to another type.
    pub given_name: &'static str,
    pub plugin: PluginId,
    pub table: Table<ComponentType>,
    pub info: ComponentInfo,
    pub roles: Roles,
    /// How many of its instances time passes for.
    pub running: Cell<u32>,
    /// Whether it has said that it handles no events.
    pub ignores_events: Cell<bool>,
    /// A bit for each hook that it has said that it does not need.
    pub unwanted: Cell<u32>,
}

/// Whether a set with a bit for each hook has this one.
#[inline]
pub fn has_hook(hooks: u32, hook: Hook) -> bool {
    hooks & 1 << hook.0 != 0
}

impl ComponentKind {
    #[inline]
    pub fn call(&self, slot: InstanceSlot, hook: Hook) -> Result {
        if !has_hook(self.unwanted.get(), hook)
            && !(self.table.hook)(self.table.state, slot.0, hook).lift()?
        {
            self.unwanted.set(self.unwanted.get() | 1 << hook.0);
        }
        Ok(())
    }

    pub fn field(&self, key: &str) -> Option<&copra::Field> {
        self.info.fields.iter().find(|field| field.name == key)
    }
}

#[derive(Clone)]
pub struct ActionKind {
    pub name: &'static str,
    pub plugin: PluginId,
    pub table: Table<ActionType>,
    pub schema: Schema,
}

impl ActionKind {
    /// Its own, and `duration`.
    pub fn keys(&self) -> Vec<copra::Field> {
        let mut duration = copra::Field::of::<f64>("duration", "How many seconds it takes.");
        duration.required = true;
        [self.schema.fields(), &[duration]].concat()
    }
}

pub struct SystemEntry {
    pub plugin: PluginId,
    pub table: Table<System>,
    pub info: SystemInfo,
    /// Its table of the config, encoded.
    pub config: Buffer,
    /// A bit for each phase in which it has failed.
    pub failed: Cell<u32>,
    /// Whether it handles no events, or has failed in one.
    pub ignores_events: Cell<bool>,
    /// A bit for each phase that edit mode leaves out. If there are any, it gets no events either.
    pub left_out: u32,
}

impl SystemEntry {
    pub fn has_failed_in(&self, phase: Phase) -> bool {
        self.failed.get() & 1 << phase.0 != 0
    }

    /// Has it called for every phase and event again.
    pub fn forget_failures(&self) {
        self.failed.set(0);
        self.ignores_events.set(false);
    }
}

pub struct Types {
    /// By name, so that the order of updates does not depend on that of loading.
    pub components: Vec<ComponentKind>,
    components_by_name: FxHashMap<&'static str, ComponentTypeId>,
    /// What was last found for a name, by its address: code passes the same text each time.
    recent: [Cell<ComponentTypeId>; 32],
    /// The component types that have given way.
    displaced: Vec<ComponentTypeId>,
    pub actions: Vec<ActionKind>,
    pub loaders: Loaders,
    pub systems: Vec<SystemEntry>,
    pub game: Option<SystemEntry>,
}

impl Types {
    pub fn component(&self, name: &str) -> Result<ComponentTypeId> {
        let recent = &self.recent[name.as_ptr().addr() % self.recent.len()];
        if self.components.get(usize::from(recent.get().0)).is_some_and(|it| it.name == name) {
            return Ok(recent.get());
        }
        let found = self.components_by_name.get(name).copied().inspect(|&it| recent.set(it));
        found.ok_or_else(|| unknown("component type", name, self.components_by_name.keys()))
    }

    pub fn find_component(&self, name: &str) -> Option<&ComponentKind> {
        self.components_by_name.get(name).map(|&number| &self[number])
    }

    /// What a type of an earlier set has become, though it may since have given way or got its
    /// name back.
    pub fn successor(&self, old: &ComponentKind) -> Option<ComponentTypeId> {
        let same = |name: &str| {
            let found = self.components_by_name.get(name).copied();
            found.filter(|&it| {
                (self[it].plugin, self[it].given_name) == (old.plugin, old.given_name)
            })
        };
        let displaced = || self.displaced.iter().find_map(|&it| same(self[it].name));
        same(old.given_name).or_else(displaced).or(self.components_by_name.get(old.name).copied())
    }

    /// Translates a component type's name to or from what a plugin calls it. To one whose type has
    /// given way, that type still has its name, and the other has the prefixed one.
    #[inline]
    pub fn name_for<'a>(&self, plugin: PluginId, name: &'a str) -> &'a str {
        let own = self.displaced.iter().map(|&it| &self[it]).filter(|kind| kind.plugin == plugin);
        let mut swaps = own.flat_map(|it| [(it.name, it.given_name), (it.given_name, it.name)]);
        swaps.find(|(from, _)| *from == name).map_or(name, |(_, to)| to)
    }

    pub fn system(&self, plugin: PluginId) -> Option<&SystemEntry> {
        self.systems.iter().chain(&self.game).find(|system| system.plugin == plugin)
    }

    pub fn transition(&self, name: &str) -> Result<&ComponentKind> {
        let transitions = || self.components.iter().filter(|kind| kind.roles.progress.is_some());
        let found = transitions().find(|kind| kind.name == name);
        let named_so =
            transitions().map(|kind| kind.name).filter(|name| name.contains("transition"));
        found.ok_or_else(|| unknown("transition", name, named_so))
    }

    pub fn action(&self, name: &str) -> Result<ActionTypeId> {
        let found = self.actions.iter().position(|kind| kind.name == name && !name.is_empty());
        found.map(|place| ActionTypeId(place as u16)).ok_or_else(|| {
            let builtin = builtin_types().iter().map(|builtin| &*builtin.name);
            unknown("action type", name, builtin.chain(self.actions.iter().map(|kind| kind.name)))
        })
    }
}

impl Index<ComponentTypeId> for Types {
    type Output = ComponentKind;

    #[inline]
    fn index(&self, kind: ComponentTypeId) -> &ComponentKind {
        &self.components[usize::from(kind.0)]
    }
}

impl Index<ActionTypeId> for Types {
    type Output = ActionKind;

    fn index(&self, kind: ActionTypeId) -> &ActionKind {
        &self.actions[usize::from(kind.0)]
    }
}

impl Plugins {
    fn provided<T: Interface>(
        &self,
        providers: &Providers,
        id: &str,
    ) -> Vec<(PluginId, &'static str, Table<T>)> {
        let number = |id: &str| self.iter().find(|(_, plugin)| plugin.id == id).map(|it| it.0);
        let used_name = |plugin: &str, name: &'static str| match () {
            () if id == Loader::ID => Some(name),
            () if providers.is_displaced(plugin, id, name) => {
                Some(&*format!("{DISPLACED_PREFIX}{name}").leak())
            }
            () => chosen(&providers.choices, plugin, id, name).then_some(name),
        };
        let used = |(plugin, name, table)| Some((number(plugin)?, used_name(plugin, name)?, table));
        let mut all: Vec<_> = providers.tables(id).filter_map(used).collect();
        all.sort_by_key(|&(plugin, ..)| plugin);
        all
    }

    /// Reads what the plugins have provided, and checks their tables of the config.
    pub fn collect_types(&self) -> Result<Types> {
        let providers = &*self.providers.borrow();
        let of =
            |plugin: PluginId, name: &str| format!("plugin \"{}\": {name}", self.plugin_id(plugin));

        let mut components = Vec::new();
        for (plugin, name, table) in self.provided::<ComponentType>(providers, ComponentType::ID) {
            let info: ComponentInfo = Wire::from(table.info).decode().context(of(plugin, name))?;
            let is_still = self.editing && !info.runs_in_edit_mode;
            let is_displaced = |given: &&str| {
                providers.is_displaced(self.plugin_id(plugin), ComponentType::ID, given)
            };
            components.push(ComponentKind {
                name,
                given_name: name
                    .strip_prefix(DISPLACED_PREFIX)
                    .filter(is_displaced)
                    .unwrap_or(name),
                plugin,
                table,
                roles: Roles::of(&info).context(of(plugin, name))?,
                info,
                running: Cell::new(0),
                ignores_events: Cell::new(is_still),
                unwanted: Cell::new(if is_still { !EDIT_MODE_HOOKS } else { 0 }),
            });
        }
        components.sort_by_key(|kind| kind.name);

        // Running actions know their type by its place, and finish with old code if it has gone.
        let mut actions = self.types.get().map_or(Vec::new(), |old| old.actions.clone());
        let had: Vec<_> = actions.iter_mut().map(|kind| std::mem::take(&mut kind.name)).collect();
        for (plugin, name, table) in self.provided::<ActionType>(providers, ActionType::ID) {
            if builtin_types().iter().any(|builtin| builtin.name == name) {
                bail!("{} is a built-in action; give it another name", of(plugin, name));
            }
            let schema = Wire::from(table.schema).decode().context(of(plugin, name))?;
            let kind = ActionKind { name, plugin, table, schema };
            match had.iter().position(|known| *known == name) {
                Some(place) => actions[place] = kind,
                None => actions.push(kind),
            }
        }

        let mut loaders = Vec::new();
        for (plugin, kind, table) in self.provided::<Loader>(providers, Loader::ID) {
            let extensions = Wire::from(table.extensions).decode().context(of(plugin, kind))?;
            loaders.push(LoaderEntry {
                kind,
                plugin,
                plugin_id: self.plugin_id(plugin).to_owned(),
                is_standard: self[plugin].library.borrow().is_standard,
                extensions,
                table,
            });
        }

        let system = |id, (plugin, _, table): (PluginId, &str, Table<System>)| -> Result<_> {
            let info: SystemInfo = Wire::from(table.info).decode().context(of(plugin, "config"))?;
            self[plugin].runs_scripts.update(|runs| runs || info.runs_scripts);
            let keys = Schema::Record { fields: info.config.clone() };
            // A game that is a script has no table. That of its plugin is the plugin's own.
            let config = match id == GAME && !self[plugin].is_game {
                true => Buffer::new(),
                false => self.config.table(self.plugin_id(plugin), &keys)?.to_buffer(),
            };
            let is_still = self.editing && !info.runs_in_edit_mode;
            Ok(SystemEntry {
                plugin,
                table,
                left_out: if is_still { !(1 << Phase::STOP.0) } else { 0 },
                info,
                config,
                failed: Cell::new(0),
                ignores_events: Cell::new(false),
            })
        };
        let systems = |id| {
            self.provided(providers, id)
                .into_iter()
                .map(|it| system(id, it))
                .collect::<Result<Vec<_>>>()
        };
        let mut game = systems(GAME)?.pop();
        game.iter_mut().filter(|_| self.editing).for_each(|game| game.left_out = u32::MAX);
        Ok(Types {
            recent: Default::default(),
            components_by_name: components
                .iter()
                .map(|kind| kind.name)
                .zip((0..).map(ComponentTypeId))
                .collect(),
            displaced: (0..)
                .zip(&components)
                .filter(|(_, kind)| kind.name != kind.given_name)
                .map(|(number, _)| ComponentTypeId(number))
                .collect(),
            components,
            actions,
            systems: systems(System::ID)?,
            game,
            loaders: Loaders::new(self.disk, loaders, &providers.choices)?,
        })
    }
}
