//! Having a newer library take over from a game or a plugin.

use copra::{Buffer, Context, Lift, Property, Result, Value, Wire, bail};
use copra_abi::components::Hook;
use copra_abi::{ComponentId, Phase};

use super::carry::{carry, losses};
use crate::arena::END;
use crate::engine::components::state;
use crate::engine::types::{ComponentKind, SystemEntry};
use crate::engine::{Engine, Types};
use crate::plugins::{Library, load_order};

/// What the old library held.
struct Estate {
    own: Value,
    components: Vec<(ComponentId, Value)>,
}

impl Engine {
    /// Swaps a plugin's library, which `load` must load. After an error the old one is still in
    /// place, and untouched.
    pub fn swap_library(
        &'static self,
        plugin: usize,
        library: Library,
        load: impl FnOnce() -> Result,
    ) -> Result {
        let (id, old) = (self.plugin_id(plugin), self.types()?);
        if library.id() != id || library.is_game() != self.plugins[plugin].is_game {
            bail!("it is no longer \"{id}\"; restart to use it");
        }
        let needs_restart = old.system(plugin).is_some_and(|system| system.info.needs_restart);
        if needs_restart || self.plugins[plugin].defines_types.get() {
            bail!("\"{id}\" cannot be swapped while it runs; restart to use the new one");
        }
        let mut all: Vec<_> = self.plugins.iter().map(|it| it.library.borrow().clone()).collect();
        all[plugin] = library.clone();
        load_order(all, &self.providers.borrow())?;
        self.free_destroyed();
        let estate = self.estate_of(plugin, old)?;

        let previous = self.plugins[plugin].library.replace(library);
        let withdrawn = self.providers.borrow_mut().withdraw(id);
        let new = match load().and_then(|()| self.collect_types()) {
            Ok(new) => new,
            Err(error) => {
                self.plugins[plugin].library.replace(previous);
                self.providers.borrow_mut().put_back(id, withdrawn);
                return Err(error);
            }
        };
        self.providers.borrow_mut().hand_over(withdrawn);
        self.take_over(plugin, old, Box::leak(Box::new(new)), estate);
        Ok(())
    }

    fn estate_of(&self, plugin: usize, types: &Types) -> Result<Estate> {
        let mut own = Buffer::new();
        types.system(plugin).map_or(Ok(()), |system| (system.table.state)(&mut own).lift())?;
        let is_its = |kind: u16| types.components[usize::from(kind)].plugin == plugin;
        let components = self.components.borrow();
        let mut its: Vec<_> = components.all.iter().filter(|(_, it)| is_its(it.kind)).collect();
        // They are made again in the order in which they are updated.
        its.sort_by_key(|(_, component)| (component.kind, component.slot));
        let its: Vec<_> = its.into_iter().map(|(id, _)| id).collect();
        drop(components);
        let read = |id| Ok((id, self.component_properties(id).context("cannot keep its state")?));
        let components = its.into_iter().map(read).collect::<Result<_>>()?;
        Ok(Estate { own: Wire::new(&own).decode()?, components })
    }

    /// The part that cannot be undone, in which a failure is that of the new code.
    fn take_over(
        &'static self,
        plugin: usize,
        old: &'static Types,
        new: &'static Types,
        mut estate: Estate,
    ) {
        self.tell_losses(plugin, old, new);
        estate.components.retain(|&(id, _)| {
            let stays = self.component(id).is_ok_and(|(_, kind)| new.component(kind.name).is_ok());
            if !stays {
                self.free_component(id);
            }
            stays
        });
        let (retiring, successor) = (old.system(plugin), new.system(plugin));
        let is_game = self.plugins[plugin].is_game;
        retiring.iter().filter(|_| !is_game).for_each(|it| self.run_system(it, Phase::STOP));

        self.use_types(new);
        self.disown_assets(plugin);
        if let Some((retiring, successor)) = retiring.zip(successor) {
            self.restore_own(retiring, successor, &estate.own);
        }
        for (id, properties) in &estate.components {
            let remade = self.component(*id).and_then(|(_, kind)| {
                self.remake(*id, properties, &old.components[old.component(kind.name)?], kind)
            });
            remade.unwrap_or_else(|error| self.report(plugin, error));
        }
        retiring.iter().for_each(|system| self.run_system(system, Phase::FORGET));

        // What follows is the new code's, and its failures are news.
        let was_halted = self.halted.replace(false);
        let failures = self.failures.borrow().0;
        successor.iter().filter(|_| !is_game).for_each(|it| self.run_system(it, Phase::START));
        if let Err(error) = self.reload_assets_of(plugin) {
            self.report(plugin, error);
        }
        for &(id, _) in &estate.components {
            if let Ok((component, _)) = self.component(id) {
                self.on_behalf_of(component.node, || self.call_hook(id, Hook::RELOAD));
            }
        }
        let started = |game: &&SystemEntry| game.failed.get() & 1 << Phase::START.0 == 0;
        let game = successor.filter(|_| is_game).filter(started);
        game.iter().for_each(|game| self.run_system(game, Phase::RELOAD));
        if self.failures.borrow().0 == failures {
            self.halted.set(was_halted);
        }
    }

    fn tell_losses(&self, plugin: usize, old: &Types, new: &Types) {
        let id = self.plugin_id(plugin);
        let both = old.system(plugin).zip(new.system(plugin));
        let mut lost = both.map_or(Vec::new(), |(a, b)| losses(id, &a.info.fields, &b.info.fields));
        for kind in old.components.iter().filter(|kind| kind.plugin == plugin) {
            match new.component(kind.name).map(|number| &new.components[number]) {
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
                log::warn!("{}.{key} starts from its default: {error}", self.plugin_id(new.plugin));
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
        let component = self.components.borrow().get(id)?;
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
        self.components.borrow_mut().all[id.index].slot = *made.as_ref().unwrap_or(&END);
        let forgotten = old.tell(component.slot, Hook::FORGET);
        if let Err(error) = forgotten {
            log::warn!("dropping an old {}: {error}", old.name);
        }
        made.inspect_err(|_| drop(self.remove_component(id)))?;
        for (had, hook) in [(state::ACTIVE, Hook::STILL_ENABLED), (state::RUNNING, Hook::RESUME)] {
            if component.is(had) {
                self.call_hook(id, hook);
            }
        }
        self.components.borrow_mut().redraw(id);
        self.set_pieces(id, &[])
    }
}
