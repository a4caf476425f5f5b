//! Having a newer library take over from a game or a plugin.

use copra::{Buffer, Context, Lift, Property, Result, Value, Wire, bail};
use copra_abi::components::Hook;
use copra_abi::{ComponentId, Phase};

use super::Reloader;
use super::carry::{carry, losses};
use crate::components::ComponentFlags;
use crate::ids::{ComponentTypeId, InstanceSlot, PluginId};
use crate::plugins::{ComponentKind, Library, SystemEntry, Types, load_order};

/// What the old library held.
struct CarriedState {
    own: Value,
    components: Vec<(ComponentId, Value)>,
}

impl Reloader {
    /// Swaps a plugin's library, which `load` must load. After an error the old one is still in
    /// place, and untouched.
    pub fn swap_library(
        &'static self,
        plugin: PluginId,
        mut library: Library,
        load: impl FnOnce() -> Result,
    ) -> Result {
        let (id, old) = (self.plugins.plugin_id(plugin), self.plugins.types()?);
        if library.id() != id || library.is_game() != self.plugins[plugin].is_game {
            bail!("it is no longer \"{id}\"; restart to use it");
        }
        library.is_standard = self.plugins[plugin].library.borrow().is_standard;
        let needs_restart = old.system(plugin).is_some_and(|system| system.info.needs_restart);
        if needs_restart || self.plugins[plugin].defines_types.get() {
            bail!("\"{id}\" cannot be swapped while it runs; restart to use the new one");
        }
        let others =
            self.plugins.iter().filter(|it| it.0 != plugin).map(|it| it.1.library.borrow().clone());
        let all = others.chain([library.clone()]).collect();
        load_order(all, &self.plugins.providers.borrow())?;
        self.nodes.free_destroyed();
        let carried = self.state_of(plugin, old)?;

        let previous = self.plugins[plugin].library.replace(library);
        let withdrawn = self.plugins.providers.borrow_mut().withdraw(id);
        let new = match load().and_then(|()| self.plugins.collect_types()) {
            Ok(new) => new,
            Err(error) => {
                self.plugins[plugin].library.replace(previous);
                self.plugins.providers.borrow_mut().put_back(id, withdrawn);
                return Err(error);
            }
        };
        self.plugins.providers.borrow_mut().hand_over(withdrawn);
        self.commit_reload(plugin, old, Box::leak(Box::new(new)), carried);
        Ok(())
    }

    fn state_of(&self, plugin: PluginId, types: &Types) -> Result<CarriedState> {
        let mut own = Buffer::new();
        types.system(plugin).map_or(Ok(()), |system| (system.table.state)(&mut own).lift())?;
        let is_its = |kind: ComponentTypeId| types[kind].plugin == plugin;
        let components = self.components.table.borrow();
        let mut its: Vec<_> = components.all.iter().filter(|(_, it)| is_its(it.kind)).collect();
        // They are made again in the order in which they are updated.
        its.sort_by_key(|(_, component)| (component.kind, component.slot));
        let its: Vec<_> = its.into_iter().map(|(id, _)| id).collect();
        drop(components);
        let read = |id| {
            Ok((id, self.components.component_properties(id).context("cannot keep its state")?))
        };
        let components = its.into_iter().map(read).collect::<Result<_>>()?;
        Ok(CarriedState { own: Wire::new(&own).decode()?, components })
    }

    /// The part that cannot be undone, in which a failure is that of the new code.
    fn commit_reload(
        &'static self,
        plugin: PluginId,
        old: &'static Types,
        new: &'static Types,
        mut carried: CarriedState,
    ) {
        self.warn_of_lost_values(plugin, old, new);
        carried.components.retain(|&(id, _)| {
            let stays = self
                .components
                .component(id)
                .is_ok_and(|(_, kind)| new.component(kind.name).is_ok());
            if !stays {
                self.components.free_component(id);
            }
            stays
        });
        let (retiring, successor) = (old.system(plugin), new.system(plugin));
        let is_game = self.plugins[plugin].is_game;
        retiring
            .iter()
            .filter(|_| !is_game)
            .for_each(|it| self.dispatcher.run_system(it, Phase::STOP));

        self.components.use_types(new);
        self.detach_assets_from(plugin);
        if let Some((retiring, successor)) = retiring.zip(successor) {
            self.restore_own(retiring, successor, &carried.own);
        }
        for (id, properties) in &carried.components {
            let remade = self.components.component(*id).and_then(|(_, kind)| {
                self.remake(*id, properties, &old[old.component(kind.name)?], kind)
            });
            remade.unwrap_or_else(|error| self.failures.report(plugin, error));
        }
        retiring.iter().for_each(|system| self.dispatcher.run_system(system, Phase::FORGET));

        // What follows is the new code's, and its failures are news.
        let was_halted = self.failures.halted.replace(false);
        let failures = self.failures.count.get();
        successor
            .iter()
            .filter(|_| !is_game)
            .for_each(|it| self.dispatcher.run_system(it, Phase::START));
        if let Err(error) = self.reload_assets_of(plugin) {
            self.failures.report(plugin, error);
        }
        for &(id, _) in &carried.components {
            if let Ok((component, _)) = self.components.component(id) {
                self.assets
                    .on_behalf_of(component.node, || self.components.call_hook(id, Hook::RELOAD));
            }
        }
        let started = |game: &&SystemEntry| !game.has_failed_in(Phase::START);
        let game = successor.filter(|_| is_game).filter(started);
        game.iter().for_each(|game| self.dispatcher.run_system(game, Phase::RELOAD));
        if self.failures.count.get() == failures {
            self.failures.halted.set(was_halted);
        }
    }

    fn warn_of_lost_values(&self, plugin: PluginId, old: &Types, new: &Types) {
        let id = self.plugins.plugin_id(plugin);
        let both = old.system(plugin).zip(new.system(plugin));
        let mut lost = both.map_or(Vec::new(), |(a, b)| losses(id, &a.info.fields, &b.info.fields));
        for kind in old.components.iter().filter(|kind| kind.plugin == plugin) {
            match new.component(kind.name).map(|number| &new[number]) {
                Ok(next) => lost.extend(losses(kind.name, &kind.info.fields, &next.info.fields)),
                Err(_) => lost.push(format!("the component type \"{}\" was removed", kind.name)),
            }
        }
        lost.iter().for_each(|loss| log::warn!("{id}: {loss}"));
    }

    fn restore_own(&self, old: &SystemEntry, new: &SystemEntry, properties: &Value) {
        for (key, value) in carry(properties, &old.info.fields, &new.info.fields) {
            let value = value.to_buffer();
            if let Err(error) = (new.table.restore)(key.as_str().into(), value.as_rslice()).lift() {
                log::warn!(
                    "{}.{key} starts from its default: {error}",
                    self.plugins.plugin_id(new.plugin)
                );
            }
        }
    }

    /// Makes a component again in the new library, and only then drops the old one, so that what
    /// both hold stays loaded.
    fn remake(
        &self,
        id: ComponentId,
        properties: &Value,
        old: &ComponentKind,
        new: &ComponentKind,
    ) -> Result {
        let component = self.components.table.borrow().get(id)?;
        let node = self.scene.borrow().id(component.node);
        let mut entries = carry(properties, &old.info.fields, &new.info.fields);
        let made = loop {
            let record = Value::Record(entries.clone()).to_buffer();
            match (new.table.create)(new.table.state, id, node, record.as_rslice()).lift() {
                // Schemas do not tell one kind of handle from another.
                Err(error) if entries.iter().any(|(key, _)| key == error.key()) => {
                    log::warn!("{}.{} starts from its default: {error}", new.name, error.key());
                    entries.retain(|(key, _)| key != error.key());
                }
                made => break made.context(new.name),
            }
        };
        self.components.table.borrow_mut().all[id.index].slot =
            made.as_ref().map_or(InstanceSlot::NONE, |&slot| InstanceSlot(slot));
        let forgotten = old.call(component.slot, Hook::FORGET);
        if let Err(error) = forgotten {
            log::warn!("dropping an old {}: {error}", old.name);
        }
        made.inspect_err(|_| drop(self.components.remove_component(id)))?;
        for (had, hook) in
            [(ComponentFlags::ACTIVE, Hook::STILL_ENABLED), (ComponentFlags::RUNNING, Hook::RESUME)]
        {
            if component.is(had) {
                self.components.call_hook(id, hook);
            }
        }
        self.components.table.borrow_mut().redraw(id);
        self.components.set_pieces(id, &[])
    }
}
