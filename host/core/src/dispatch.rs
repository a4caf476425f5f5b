//! Calling the game and the plugins for phases of the frame, and taking events from node to game.

use std::cell::{Cell, RefCell};

use copra::records::{EventData, PointerCancel, PointerLeave};
use copra::{Encoder, Error, Lift, Result, Value, Wire, bail};
use copra_abi::events::{Event, Flow};
use copra_abi::{ComponentId, NodeId, Phase};

use crate::buffers::Buffers;
use crate::clock::Clock;
use crate::components::{ComponentFlags, Components};
use crate::events::{Delivery, Events, LONGEST_QUEUE};
use crate::failures::Failures;
use crate::ids::{NodeSlot, PluginId};
use crate::plugins::{Plugins, SystemEntry};
use crate::profile::Profile;
use crate::scene::{NodeFlags, Scene};

/// Events that handlers emit are delivered in further rounds, and after these in the next frame.
const MOST_ROUNDS: usize = 64;

/// Calls the handlers of queued events.
pub struct Dispatcher {
    pub components: &'static Components,
    pub events: &'static Events,
    pub clock: &'static RefCell<Clock>,
    pub scene: &'static RefCell<Scene>,
    pub plugins: &'static Plugins,
    pub failures: &'static Failures,
    pub profile: &'static Profile,
    /// Whether a plugin is running a phase of the frame, as physics does to find contacts.
    in_plugin_phase: Cell<bool>,
    /// What has been delivered, if a tool has asked to know.
    pub journal: RefCell<Option<Vec<Value>>>,
    buffers: Buffers,
}

impl Dispatcher {
    pub fn new(
        components: &'static Components,
        events: &'static Events,
        clock: &'static RefCell<Clock>,
    ) -> Self {
        Self {
            scene: components.scene,
            plugins: components.plugins,
            failures: components.failures,
            profile: components.profile,
            components,
            events,
            clock,
            in_plugin_phase: Cell::default(),
            journal: RefCell::default(),
            buffers: Buffers::default(),
        }
    }

    pub fn run_system(&self, system: &SystemEntry, phase: Phase) {
        if system.has_failed_in(phase) || system.left_out & 1 << phase.0 != 0 {
            return;
        }
        let is_plugin = !self.plugins[system.plugin].is_game;
        let outer = self.in_plugin_phase.replace(is_plugin);
        let ran =
            self.profile.timed_for(system.plugin, "main", || (system.table.run)(phase)).lift();
        self.in_plugin_phase.set(outer);
        if let Err(error) = ran {
            if !self.failures.tolerates(system.plugin, &error) {
                system.failed.set(system.failed.get() | 1 << phase.0);
            }
            self.failures.report(system.plugin, error);
        }
    }

    /// Gives an event at once to each library that filters input. True if one stopped it.
    pub fn send_to_input_filters<E: EventData>(&self, details: &E) -> bool {
        let Some(types) = self.plugins.types.get().filter(|_| !self.failures.halted.get()) else {
            return false;
        };
        let mut stopped = false;
        for system in types.systems.iter().chain(&types.game).filter(|it| it.info.filters_input) {
            stopped |= self.buffers.with(|data| {
                details.encode(&mut Encoder::new(data));
                let event =
                    Event { name: E::NAME.into(), node: NodeId::NONE, data: data.as_rslice() };
                self.send_to_system(system, &event) == Flow::STOP
            });
        }
        stopped
    }

    /// Queues an event for a plugin or the game.
    pub fn emit_for(&self, plugin: PluginId, node: NodeId, name: &str, data: Wire<'_>) -> Result {
        let is_report = self.in_plugin_phase.get() && !self.plugins.is_game(plugin);
        let delivery = if is_report { Delivery::WhileNodeLives } else { Delivery::Always };
        self.events.queue_event(node, name, data, delivery)
    }

    pub fn listen(&self, component: ComponentId, name: &str, wanted: bool) -> Result {
        if component.is_none() {
            bail!("only a component can listen; a game or a plugin gets every event already");
        }
        let table = self.components.table.borrow();
        table.get(component)?;
        self.events.set_listening(component, name, wanted, |id| table.all.get(id).is_some());
        Ok(())
    }

    pub fn deliver_events(&self) {
        let deliver = |event: &Event<'_>, parent, delivery| match self.failures.halted.get() {
            // It waits for a reload to mend the game, unless its node is gone by then.
            true => {
                drop(self.events.queue_event(event.node, &event.name, event.data.into(), delivery))
            }
            false => self.deliver(event, parent, delivery),
        };
        for _ in 0..MOST_ROUNDS {
            if self.failures.halted.get() || !self.events.deliver_waiting(deliver) {
                return;
            }
        }
    }

    /// Whether an enabled component on the screen listens for an event.
    pub fn has_listener(&self, name: &str) -> bool {
        let (scene, mut is_heard) = (self.scene.borrow(), false);
        let hears = |id| {
            self.components.component(id).is_ok_and(|(it, _)| {
                it.state & (ComponentFlags::ENABLED | ComponentFlags::REMOVED)
                    == ComponentFlags::ENABLED
                    && scene.is_shown(it.node)
            })
        };
        self.events.for_listeners(name, |id| is_heard |= hears(id));
        is_heard
    }

    fn deliver(&self, event: &Event<'_>, parent: NodeId, delivery: Delivery) {
        let Some(types) = self.plugins.types.get() else { return };
        let slot = self.scene.borrow().try_slot(event.node);
        let is_silenced = |slot| self.scene.borrow().has(slot, NodeFlags::SILENCED);
        if delivery == Delivery::WhileNodeLives
            && !event.node.is_none()
            && slot.is_none_or(is_silenced)
        {
            return;
        }
        self.write_in_journal(event, slot);
        let stopped = self.components.with_components(
            |components, list| {
                let scene = self.scene.borrow();
                let is_loose = slot.is_none_or(|slot| scene.parent[slot.index()] == NodeSlot::NONE);
                let former_parent = scene.try_slot(parent).filter(|_| is_loose);
                slot.into_iter()
                    .chain(former_parent)
                    .flat_map(|slot| scene.self_and_ancestors(slot))
                    .for_each(|node| list.extend(components.of(&scene, node)));
                let on_the_way = list.len();
                self.events.for_listeners(&event.name, |id| {
                    let hears = components.all.get(id).is_some_and(|it| {
                        it.is(ComponentFlags::ACTIVE) && !scene.is_dying(it.node)
                    });
                    if hears && !list[..on_the_way].contains(&id) {
                        list.push(id);
                    }
                });
            },
            |list| list.iter().any(|&id| self.send_to_component(id, event) == Flow::STOP),
        );
        if !stopped {
            let _ = types
                .systems
                .iter()
                .chain(&types.game)
                .any(|system| self.send_to_system(system, event) == Flow::STOP);
        }
    }

    fn send_to_component(&self, id: ComponentId, event: &Event<'_>) -> Flow {
        let listening = ComponentFlags::ENABLED | ComponentFlags::LOADED;
        let Ok((component, kind)) = self.components.component(id) else { return Flow::CONTINUE };
        let is_out = |scene: &Scene| {
            scene.has(component.node, NodeFlags::SILENCED)
                || scene.is_inactive(component.node) && !lets_go_of_pointer(event)
        };
        if kind.ignores_events.get()
            || component.state & (listening | ComponentFlags::REMOVED) != listening
            // An internal one listens for others, such as the scripts that have a handler at the node.
            || is_out(&self.scene.borrow()) && !kind.info.internal
        {
            return Flow::CONTINUE;
        }
        let flow = (kind.table.event)(kind.table.state, component.slot.0, event).lift();
        kind.ignores_events.set(matches!(flow, Ok(Flow::DEAF)));
        flow.unwrap_or_else(|error| {
            self.components.component_failed(id, handling(error, event));
            Flow::CONTINUE
        })
    }

    fn send_to_system(&self, system: &SystemEntry, event: &Event<'_>) -> Flow {
        if system.ignores_events.get() || system.left_out != 0 {
            return Flow::CONTINUE;
        }
        let flow = (system.table.event)(event).lift().unwrap_or_else(|error| {
            let is_tolerated = self.failures.tolerates(system.plugin, &error);
            self.failures.report(system.plugin, handling(error, event));
            if is_tolerated { Flow::CONTINUE } else { Flow::DEAF }
        });
        system.ignores_events.set(flow == Flow::DEAF);
        flow
    }

    fn write_in_journal(&self, event: &Event<'_>, slot: Option<NodeSlot>) {
        let mut journal = self.journal.borrow_mut();
        let Some(journal) = journal.as_mut().filter(|it| it.len() < LONGEST_QUEUE) else { return };
        let node = slot.map(|slot| self.scene.borrow().name(slot).to_owned());
        let data = Wire::from(event.data).decode::<Value>().unwrap_or_default();
        let entry = Value::record()
            .with("frame", self.clock.borrow().time.frame)
            .with("name", event.name.to_string());
        journal.push(entry.with("node", node).with("data", data));
    }
}

/// These still reach a node that has become inactive, so that a drag or a hover there can end.
fn lets_go_of_pointer(event: &Event<'_>) -> bool {
    [PointerCancel::NAME, PointerLeave::NAME].contains(&&*event.name)
}

fn handling(error: Error, event: &Event<'_>) -> Error {
    error.context(format!("handling \"{}\"", event.name))
}
