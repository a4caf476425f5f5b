//! The queue of events, and their way from node to game.

use std::ops::Range;

use copra::records::EventData;
use copra::{Buffer, Encoder, Error, Lift, Result, Value, Wire, bail};
use copra_abi::events::{Event, Flow};
use copra_abi::{ComponentId, NodeId};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Engine;
use super::components::state;
use super::types::SystemEntry;
use crate::arena::END;
use crate::scene::flag;

const LONGEST_QUEUE: usize = 1 << 20;
/// Events that handlers emit are delivered in further rounds, and after these in the next frame.
const MOST_ROUNDS: usize = 64;

/// What becomes of an event if a handler of an earlier one destroys its node.
#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    /// It is delivered all the same, as is all that a game or a component emits.
    Always,
    /// It is dropped, so that a bullet's first contact is its last, and so for input and timers.
    WhileNodeLives,
}

struct Queued {
    node: NodeId,
    /// The node's parent at the time, which still hears if the node has been taken off it since.
    parent: NodeId,
    name: Range<usize>,
    data: Range<usize>,
    delivery: Delivery,
}

#[derive(Default)]
struct Queue {
    events: Vec<Queued>,
    names: String,
    data: Vec<u8>,
}

#[derive(Default)]
pub struct Events {
    queue: Queue,
    spare: Queue,
    /// In the order in which they began to listen, each with whether it still does.
    listeners: FxHashMap<Box<str>, IndexMap<ComponentId, bool, FxBuildHasher>>,
    pub delivering: bool,
    /// Whether a plugin is running a phase of the frame, as physics does to find contacts.
    pub in_plugin_phase: bool,
    /// What has been delivered, if a tool has asked to know.
    pub journal: Option<Vec<Value>>,
    buffers: Vec<Buffer>,
}

impl Events {
    pub fn forget_queued(&mut self) {
        self.queue = Queue::default();
    }

    /// The names that each component listens for, sorted.
    pub fn listened_for(&self) -> FxHashMap<ComponentId, Vec<String>> {
        let mut names: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (name, listeners) in &self.listeners {
            for (&id, _) in listeners.iter().filter(|(_, listens)| **listens) {
                names.entry(id).or_default().push(name.to_string());
            }
        }
        names.values_mut().for_each(|names| names.sort());
        names
    }

    pub fn stop_listening(&mut self, id: ComponentId) {
        self.listeners.values_mut().filter_map(|all| all.get_mut(&id)).for_each(|it| *it = false);
    }

    /// The node, name and details of each waiting event that is sure to be delivered.
    pub fn waiting(&self) -> impl Iterator<Item = (NodeId, &str, Wire<'_>)> {
        let Queue { events, names, data } = &self.queue;
        let sure = events.iter().filter(|it| it.delivery == Delivery::Always);
        sure.map(|it| (it.node, &names[it.name.clone()], Wire::new(&data[it.data.clone()])))
    }
}

impl Engine {
    /// Lends an empty buffer.
    pub fn with_buffer<R>(&self, body: impl FnOnce(&mut Buffer) -> R) -> R {
        let mut buffer = self.events.borrow_mut().buffers.pop().unwrap_or_default();
        let result = body(&mut buffer);
        buffer.clear();
        self.events.borrow_mut().buffers.push(buffer);
        result
    }

    /// Queues an event of the host's own, or of an action's.
    pub fn emit(&self, node: NodeId, name: &str, data: Wire<'_>) -> Result {
        self.queue_event(node, name, data, Delivery::WhileNodeLives)
    }

    /// Queues an event for a plugin or the game.
    pub fn emit_for(&self, plugin: usize, node: NodeId, name: &str, data: Wire<'_>) -> Result {
        let is_report = self.events.borrow().in_plugin_phase && !self.plugins[plugin].is_game;
        let delivery = if is_report { Delivery::WhileNodeLives } else { Delivery::Always };
        self.queue_event(node, name, data, delivery)
    }

    pub(super) fn queue_event(
        &self,
        node: NodeId,
        name: &str,
        data: Wire<'_>,
        delivery: Delivery,
    ) -> Result {
        let scene = self.scene.borrow();
        let slot = (!node.is_none()).then(|| scene.slot(node)).transpose()?;
        let parent = slot.and_then(|slot| scene.shown_parent(slot));
        let parent = parent.map_or(NodeId::NONE, |parent| scene.id(parent));
        // What happens at a node that is already destroyed is news of its end.
        let has_ended = slot.is_some_and(|slot| scene.has(slot, flag::SILENCED));
        let delivery = if has_ended { Delivery::Always } else { delivery };
        let queue = &mut self.events.borrow_mut().queue;
        if queue.events.len() == LONGEST_QUEUE {
            bail!(
                "over {LONGEST_QUEUE} events are waiting; does a handler of \"{name}\" emit it again?"
            );
        }
        let starts = (queue.names.len(), queue.data.len());
        queue.names += name;
        queue.data.extend(data.as_bytes());
        let (name, data) = (starts.0..queue.names.len(), starts.1..queue.data.len());
        queue.events.push(Queued { node, parent, name, data, delivery });
        Ok(())
    }

    /// Emits one of the engine's own events.
    pub(super) fn announce<E: EventData>(&self, node: NodeId, event: &E) {
        self.with_buffer(|data| {
            event.encode(&mut Encoder::new(data));
            if let Err(error) = self.emit(node, E::NAME, Wire::new(data)) {
                log::debug!("{}: {error}", E::NAME);
            }
        });
    }

    pub fn listen(&self, component: ComponentId, name: &str, wanted: bool) -> Result {
        let components = self.components.borrow();
        if component.is_none() {
            bail!("only a component can listen; a game or a plugin gets every event already");
        }
        components.get(component)?;
        let mut events = self.events.borrow_mut();
        let listeners = events.listeners.entry(name.into()).or_default();
        // Those that are gone are swept out when the list would have to grow.
        if listeners.len() == listeners.capacity() {
            listeners.retain(|&id, listens| *listens && components.all.get(id).is_some());
            listeners.reserve(listeners.len());
        }
        listeners.insert(component, wanted);
        Ok(())
    }

    /// Whether an enabled component on the screen listens for an event.
    pub fn has_listener(&self, name: &str) -> bool {
        let (events, scene) = (self.events.borrow(), self.scene.borrow());
        let hears = |id| {
            self.component(id).is_ok_and(|(it, _)| {
                it.state & (state::ENABLED | state::REMOVED) == state::ENABLED
                    && scene.is_shown(it.node)
            })
        };
        events.listeners.get(name).into_iter().flatten().any(|(&id, &listens)| listens && hears(id))
    }

    pub(super) fn deliver_events(&self) {
        for _ in 0..MOST_ROUNDS {
            let mut queue = {
                let events = &mut *self.events.borrow_mut();
                if events.queue.events.is_empty() || self.halted.get() {
                    return;
                }
                events.delivering = true;
                std::mem::replace(&mut events.queue, std::mem::take(&mut events.spare))
            };
            for Queued { node, parent, name, data, delivery } in queue.events.drain(..) {
                let event =
                    Event { name: queue.names[name].into(), node, data: queue.data[data].into() };
                if self.halted.get() {
                    // It waits for a reload to mend the game, unless its node is gone by then.
                    let _ = self.queue_event(node, &event.name, event.data.into(), delivery);
                } else {
                    self.deliver(&event, parent, delivery);
                }
            }
            queue.names.clear();
            queue.data.clear();
            let events = &mut *self.events.borrow_mut();
            (events.spare, events.delivering) = (queue, false);
        }
    }

    fn deliver(&self, event: &Event<'_>, parent: NodeId, delivery: Delivery) {
        let Some(types) = self.types.get() else { return };
        let slot = self.scene.borrow().try_slot(event.node);
        let is_silenced = |slot| self.scene.borrow().has(slot, flag::SILENCED);
        if delivery == Delivery::WhileNodeLives
            && !event.node.is_none()
            && slot.is_none_or(is_silenced)
        {
            return;
        }
        self.write_in_journal(event, slot);
        let stopped = self.with_components(
            |components, list| {
                let scene = self.scene.borrow();
                let is_loose = slot.is_none_or(|slot| scene.parent[slot as usize] == END);
                let former_parent = scene.try_slot(parent).filter(|_| is_loose);
                slot.into_iter()
                    .chain(former_parent)
                    .flat_map(|slot| scene.lineage(slot))
                    .for_each(|node| list.extend(components.of(&scene, node)));
                let (on_the_way, events) = (list.len(), self.events.borrow());
                let listeners = events.listeners.get(event.name.as_str()).into_iter().flatten();
                for (&id, _) in listeners.filter(|(_, listens)| **listens) {
                    let hears = components
                        .all
                        .get(id)
                        .is_some_and(|it| it.is(state::ACTIVE) && !scene.is_dying(it.node));
                    if hears && !list[..on_the_way].contains(&id) {
                        list.push(id);
                    }
                }
            },
            |list| list.iter().any(|&id| self.tell_component(id, event) == Flow::STOP),
        );
        if !stopped {
            let _ = types
                .systems
                .iter()
                .chain(&types.game)
                .any(|system| self.tell_system(system, event) == Flow::STOP);
        }
    }

    fn tell_component(&self, id: ComponentId, event: &Event<'_>) -> Flow {
        const HEARING: u16 = state::ENABLED | state::LOADED;
        let Ok((component, kind)) = self.component(id) else { return Flow::CONTINUE };
        if kind.deaf.get()
            || component.state & (HEARING | state::REMOVED) != HEARING
            || self.scene.borrow().has(component.node, flag::SILENCED)
        {
            return Flow::CONTINUE;
        }
        let flow = (kind.table.event)(kind.table.state, component.slot, event).lift();
        kind.deaf.set(matches!(flow, Ok(Flow::DEAF)));
        flow.unwrap_or_else(|error| {
            self.component_failed(id, handling(error, event));
            Flow::CONTINUE
        })
    }

    fn tell_system(&self, system: &SystemEntry, event: &Event<'_>) -> Flow {
        if system.deaf.get() {
            return Flow::CONTINUE;
        }
        let flow = (system.table.event)(event).lift().unwrap_or_else(|error| {
            let is_tolerated = self.tolerates(system.plugin, &error);
            self.report(system.plugin, handling(error, event));
            if is_tolerated { Flow::CONTINUE } else { Flow::DEAF }
        });
        system.deaf.set(flow == Flow::DEAF);
        flow
    }

    fn write_in_journal(&self, event: &Event<'_>, slot: Option<u32>) {
        let mut events = self.events.borrow_mut();
        let Some(journal) = events.journal.as_mut().filter(|journal| journal.len() < LONGEST_QUEUE)
        else {
            return;
        };
        let node = slot.map(|slot| self.scene.borrow().name(slot).to_owned());
        let data = Wire::from(event.data).decode::<Value>().unwrap_or_default();
        let entry = Value::record()
            .with("frame", self.clock.borrow().time.frame)
            .with("name", event.name.to_string());
        journal.push(entry.with("node", node).with("data", data));
    }
}

fn handling(error: Error, event: &Event<'_>) -> Error {
    error.context(format!("handling \"{}\"", event.name))
}
