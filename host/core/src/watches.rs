//! Watching properties for changes.

use std::cell::RefCell;

use copra::records::PropertyChanged;
use copra::{Buffer, Result, Wire};
use copra_abi::NodeId;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::buffers::Buffers;
use crate::events::Events;
use crate::nodes::Nodes;

/// The last value of each node's watched path, in the order in which they were first watched.
/// One that is no longer wanted has none, and is dropped at the next comparison.
type LastValues = IndexMap<(NodeId, String), Option<Buffer>, FxBuildHasher>;

pub struct Watches {
    pub nodes: &'static Nodes,
    pub events: &'static Events,
    last: RefCell<LastValues>,
    buffers: Buffers,
}

impl Watches {
    pub fn new(nodes: &'static Nodes) -> Self {
        Self { events: nodes.events, nodes, last: RefCell::default(), buffers: Buffers::default() }
    }

    pub fn watch(&self, node: NodeId, path: &str, wanted: bool) -> Result {
        let mut now = Buffer::new();
        self.nodes.get_property(node, path, &mut now)?;
        let watches = &mut *self.last.borrow_mut();
        let last = watches.entry((node, path.to_owned())).or_default();
        *last = wanted.then(|| last.take().unwrap_or(now));
        Ok(())
    }

    /// Has watchers told of a property that means something else now, though its value is the same.
    pub fn count_as_changed(&self, node: NodeId, path: &str) {
        if let Some(Some(last)) = self.last.borrow_mut().get_mut(&(node, path.to_owned())) {
            last.clear();
        }
    }

    /// Each watch's node and path, and whether it has a change to tell of.
    pub fn watched(&self) -> Vec<(NodeId, String, bool)> {
        let state = |((node, path), last): (&(NodeId, String), &Option<Buffer>)| {
            let mut now = Buffer::new();
            self.nodes.get_property(*node, path, &mut now).ok()?;
            Some((*node, path.clone(), now != *last.as_ref()?))
        };
        self.last.borrow().iter().filter_map(state).collect()
    }

    /// Compares each watched property with what it was. Setters do nothing for watchers, so they
    /// cost nothing, and a component's change to itself is seen too.
    pub fn notice_changes(&self) {
        let mut watches = self.last.take();
        watches.retain(|(node, path), last| {
            let Some(last) = last else { return false };
            self.buffers.with(|now| {
                let exists = self.nodes.get_property(*node, path, now).is_ok();
                if exists && now != last {
                    std::mem::swap(now, last);
                    let value = Wire::new(last).decode().unwrap_or_default();
                    self.events.announce(*node, &PropertyChanged { property: path.clone(), value });
                }
                exists
            })
        });
        watches.extend(self.last.take());
        self.last.replace(watches);
    }
}
