//! Watching properties for changes.

use copra::records::PropertyChanged;
use copra::{Buffer, Result, Wire};
use copra_abi::NodeId;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Engine;

/// The last value of each node's watched path, in the order in which they were first watched.
/// One that is no longer wanted has none, and is dropped at the next comparison.
pub type Watches = IndexMap<(NodeId, String), Option<Buffer>, FxBuildHasher>;

impl Engine {
    pub fn watch(&self, node: NodeId, path: &str, wanted: bool) -> Result {
        let mut now = Buffer::new();
        self.get_property(node, path, &mut now)?;
        let watches = &mut *self.watches.borrow_mut();
        let last = watches.entry((node, path.to_owned())).or_default();
        *last = wanted.then(|| last.take().unwrap_or(now));
        Ok(())
    }

    /// Has watchers told of a property that means something else now, though its value is the same.
    pub(super) fn count_as_changed(&self, node: NodeId, path: &str) {
        if let Some(Some(last)) = self.watches.borrow_mut().get_mut(&(node, path.to_owned())) {
            last.clear();
        }
    }

    /// Each watch's node and path, and whether it has a change to tell of.
    pub(super) fn watched(&self) -> Vec<(NodeId, String, bool)> {
        let state = |((node, path), last): (&(NodeId, String), &Option<Buffer>)| {
            let mut now = Buffer::new();
            self.get_property(*node, path, &mut now).ok()?;
            Some((*node, path.clone(), now != *last.as_ref()?))
        };
        self.watches.borrow().iter().filter_map(state).collect()
    }

    /// Compares each watched property with what it was. Setters do nothing for watchers, so they
    /// cost nothing, and a component's change to itself is seen too.
    pub(super) fn notice_changes(&self) {
        let mut watches = self.watches.take();
        watches.retain(|(node, path), last| {
            let Some(last) = last else { return false };
            self.with_buffer(|now| {
                let exists = self.get_property(*node, path, now).is_ok();
                if exists && now != last {
                    std::mem::swap(now, last);
                    let value = Wire::new(last).decode().unwrap_or_default();
                    self.announce(*node, &PropertyChanged { property: path.clone(), value });
                }
                exists
            })
        });
        watches.extend(self.watches.take());
        self.watches.replace(watches);
    }
}
