//! The queue of events, and who listens for which.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use copra::records::EventData;
use copra::{Buffer, Encoder, Result, Wire, bail};
use copra_abi::events::Event;
use copra_abi::{ComponentId, NodeId};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::buffers::Buffers;
use crate::scene::{NodeFlags, Scene};

pub const LONGEST_QUEUE: usize = 1 << 20;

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

/// In the order in which they began to listen, each with whether it still does.
type Listeners = IndexMap<ComponentId, bool, FxBuildHasher>;

/// The queue of events, and who listens for which.
pub struct Events {
    pub scene: &'static RefCell<Scene>,
    queue: RefCell<Queue>,
    /// An emptied queue, so that delivering does not allocate.
    spare: RefCell<Queue>,
    listeners: RefCell<FxHashMap<Box<str>, Listeners>>,
    delivering: Cell<bool>,
    buffers: Buffers,
}

impl Events {
    pub fn new(scene: &'static RefCell<Scene>) -> Self {
        Self {
            scene,
            queue: RefCell::default(),
            spare: RefCell::default(),
            listeners: RefCell::default(),
            delivering: Cell::default(),
            buffers: Buffers::default(),
        }
    }

    pub fn has_waiting(&self) -> bool {
        !self.queue.borrow().events.is_empty()
    }

    pub fn is_delivering(&self) -> bool {
        self.delivering.get()
    }

    /// Gives each waiting event to `deliver`, with its node's parent when it was emitted. Those that
    /// are emitted meanwhile go on waiting. False if there was none.
    pub fn deliver_waiting(&self, mut deliver: impl FnMut(&Event<'_>, NodeId, Delivery)) -> bool {
        if self.queue.borrow().events.is_empty() {
            return false;
        }
        let mut queue = self.queue.replace(self.spare.take());
        self.delivering.set(true);
        for Queued { node, parent, name, data, delivery } in queue.events.drain(..) {
            let event =
                Event { name: queue.names[name].into(), node, data: queue.data[data].into() };
            deliver(&event, parent, delivery);
        }
        self.delivering.set(false);
        queue.names.clear();
        queue.data.clear();
        self.spare.replace(queue);
        true
    }

    /// Starts or stops a component's listening. Those that no longer `exist` are swept out when the
    /// list would have to grow.
    pub fn set_listening(
        &self,
        component: ComponentId,
        name: &str,
        wanted: bool,
        exists: impl Fn(ComponentId) -> bool,
    ) {
        let mut all = self.listeners.borrow_mut();
        let listeners = all.entry(name.into()).or_default();
        if listeners.len() == listeners.capacity() {
            listeners.retain(|&id, listens| *listens && exists(id));
            listeners.reserve(listeners.len());
        }
        listeners.insert(component, wanted);
    }

    pub fn for_listeners(&self, name: &str, mut each: impl FnMut(ComponentId)) {
        let all = self.listeners.borrow();
        all.get(name).into_iter().flatten().filter(|it| *it.1).for_each(|(&id, _)| each(id));
    }

    pub fn forget_queued(&self) {
        self.queue.take();
    }

    /// The names that each component listens for, sorted.
    pub fn listened_for(&self) -> FxHashMap<ComponentId, Vec<String>> {
        let mut names: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (name, listeners) in &*self.listeners.borrow() {
            for (&id, _) in listeners.iter().filter(|(_, listens)| **listens) {
                names.entry(id).or_default().push(name.to_string());
            }
        }
        names.values_mut().for_each(|names| names.sort());
        names
    }

    pub fn stop_listening(&self, id: ComponentId) {
        self.listeners
            .borrow_mut()
            .values_mut()
            .filter_map(|all| all.get_mut(&id))
            .for_each(|it| *it = false);
    }

    /// The node, name and details of each waiting event that is sure to be delivered.
    pub fn waiting(&self) -> Vec<(NodeId, String, Buffer)> {
        let Queue { events, names, data } = &*self.queue.borrow();
        let sure = events.iter().filter(|it| it.delivery == Delivery::Always);
        sure.map(|it| (it.node, names[it.name.clone()].to_owned(), data[it.data.clone()].into()))
            .collect()
    }

    /// Queues an event of the host's own, or of an action's.
    pub fn emit(&self, node: NodeId, name: &str, data: Wire<'_>) -> Result {
        self.queue_event(node, name, data, Delivery::WhileNodeLives)
    }

    pub fn queue_event(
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
        let has_ended = slot.is_some_and(|slot| scene.has(slot, NodeFlags::SILENCED));
        let delivery = if has_ended { Delivery::Always } else { delivery };
        let queue = &mut *self.queue.borrow_mut();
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
    pub fn announce<E: EventData>(&self, node: NodeId, event: &E) {
        self.buffers.with(|data| {
            event.encode(&mut Encoder::new(data));
            if let Err(error) = self.emit(node, E::NAME, Wire::new(data)) {
                log::debug!("{}: {error}", E::NAME);
            }
        });
    }
}
