//! Noticing that a node with labels beneath it has been scaled. One call reads all their scales.

use copra::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Scales {
    nodes: Vec<Node>,
    /// For each node, its scale when last read, and how many labels it is watched for.
    known: Vec<Vec2>,
    uses: Vec<u32>,
    places: FxHashMap<Node, usize>,
    now: Vec<Vec2>,
    /// The nodes whose scale the last [`Self::read`] found changed.
    pub changed: FxHashSet<Node>,
}

impl Scales {
    pub fn watch(&mut self, cx: &Cx, node: Node) -> Result {
        if let Some(&place) = self.places.get(&node) {
            self.uses[place] += 1;
            return Ok(());
        }
        self.known.push(node.scale_xy(cx)?);
        self.places.insert(node, self.nodes.len());
        self.nodes.push(node);
        self.uses.push(1);
        Ok(())
    }

    pub fn unwatch(&mut self, node: Node) {
        let Some(&place) = self.places.get(&node) else { return };
        self.uses[place] -= 1;
        if self.uses[place] == 0 {
            self.places.remove(&node);
            self.nodes.swap_remove(place);
            self.known.swap_remove(place);
            self.uses.swap_remove(place);
            self.places.extend(self.nodes.get(place).map(|&moved| (moved, place)));
        }
    }

    pub fn read(&mut self, cx: &Cx) {
        self.changed.clear();
        self.now.resize(self.nodes.len(), Vec2::ZERO);
        // A label stops watching as it leaves the screen, so no node here has been freed.
        if cx.scales(&self.nodes, &mut self.now).is_ok() && self.now != self.known {
            let pairs = self.now.iter().zip(&self.known).zip(&self.nodes);
            self.changed
                .extend(pairs.filter(|((now, known), _)| now != known).map(|(_, &node)| node));
            std::mem::swap(&mut self.now, &mut self.known);
        }
    }
}
