//! The batches that put clips in force. The stencil buffer counts the clips that a pixel is inside,
//! and when a clip is opened at some depth, no count is higher than that.

use super::{Builder, Projection, Stencil, owners_within};
use crate::draw::scopes::DEEPEST_IN_A_STENCIL;
use crate::ids::NodeSlot;
use crate::scene::{NodeFlags, Scope};

const DEEPEST_CLIP: usize = 254;
/// A clip inside a stencil counts three higher, and those counts must stay below the marked ones.
const DEEPEST_MARKABLE: u8 = 124;

/// How the nodes of a stencil are drawn.
#[derive(Clone, Copy)]
struct StencilFill {
    depth: u8,
    /// Whether the shape's pixels go down to `depth`, rather than up from it.
    inverted: bool,
    alpha_threshold: f32,
    /// How many clips and cameras inside stencils these nodes are below.
    nesting: u8,
}

impl Builder<'_> {
    /// Puts a scope's clips in force, and gives their number.
    pub(super) fn enter(&mut self, scope: Scope) -> u8 {
        let (drawing, mut wanted) = (self.drawing, std::mem::take(&mut self.list.scratch.wanted));
        wanted.clear();
        let owners = owners_within(drawing, scope, self.pass.root);
        wanted.extend(
            owners.filter(|owner| drawing.scopes.clips.contains_key(owner)).take(DEEPEST_CLIP),
        );
        wanted.reverse();
        let open = &mut self.list.scratch.open;
        let kept = open.iter().zip(&wanted).take_while(|(open, wanted)| open == wanted).count();
        if kept < open.len() {
            self.everywhere(Stencil::Reset, kept as u8);
        }
        for (depth, &owner) in wanted.iter().enumerate().skip(kept) {
            self.open_clip(owner, depth as u8, 0);
        }
        let scratch = &mut self.list.scratch;
        scratch.wanted = std::mem::replace(&mut scratch.open, wanted);
        scratch.open.len() as u8
    }

    fn everywhere(&mut self, stencil: Stencil, depth: u8) {
        self.square(Projection::Everything, stencil, depth);
    }

    /// Raises the pixels at `depth` that a node's clip lets through.
    fn open_clip(&mut self, owner: NodeSlot, depth: u8, nesting: u8) {
        self.pass.clips = true;
        let clip = self.drawing.scopes.clips[&owner];
        let (inverted, alpha_threshold) = (clip.inverted, clip.alpha_threshold);
        let filling = StencilFill { depth, inverted, alpha_threshold, nesting };
        if inverted {
            self.everywhere(Stencil::Raise, depth);
        }
        if clip.stencil.is_none() {
            let (stencil, depth) = filling.operation();
            self.square(Projection::Box { node: owner }, stencil, depth);
        } else if let Some(root) = self.scene.try_slot(clip.stencil) {
            self.fill(root, self.drawing.order.scopes[root.index()], filling);
        }
    }

    /// Adds to a shape those nodes of a subtree that are in `scope`, and what they let through.
    fn fill(&mut self, root: NodeSlot, scope: Scope, filling: StencilFill) {
        let (scene, drawing) = (self.scene, self.drawing);
        let mut sorted = self.list.scratch.sorted.pop().unwrap_or_default();
        let nodes = drawing.order.drawn(scene, root, &mut sorted);
        let (stencil, depth) = filling.operation();
        let inner = StencilFill { nesting: filling.nesting + 1, ..filling };
        for run in nodes.split(|&slot| drawing.order.scopes[slot.index()] != scope) {
            self.draw(run, scope, filling.alpha_threshold, stencil, depth);
            let shows_inside = |slot: &&NodeSlot| {
                scene.has(**slot, NodeFlags::SCOPE)
                    && !scene.has(**slot, NodeFlags::CAPTURES)
                    && filling.nesting < DEEPEST_IN_A_STENCIL
            };
            for &owner in run.iter().filter(shows_inside) {
                match drawing.scopes.clips.contains_key(&owner) {
                    true if filling.depth <= DEEPEST_MARKABLE => self.fill_clipped(owner, inner),
                    _ => self.fill(owner, Scope::inside(owner), inner),
                }
            }
        }
        self.list.scratch.sorted.push(sorted);
    }

    /// Adds to a shape what a node's descendants cover inside its clip. The clip is opened on the
    /// pixels that are not yet in the shape, so for that time they have the higher count.
    fn fill_clipped(&mut self, owner: NodeSlot, filling: StencilFill) {
        let depth = filling.depth;
        if !filling.inverted {
            self.swap_counts(depth);
        }
        self.open_clip(owner, depth + 1, filling.nesting);
        let inside = StencilFill { depth: depth + 2, inverted: false, ..filling };
        self.fill(owner, Scope::inside(owner), inside);
        self.everywhere(Stencil::Mark, depth + 3);
        self.everywhere(Stencil::Lower, depth + 2);
        self.swap_counts(depth);
        if filling.inverted {
            self.swap_counts(depth);
        }
    }

    /// Swaps the counts `depth` and `depth + 1`. Marked pixels also end at `depth + 1`.
    fn swap_counts(&mut self, depth: u8) {
        self.everywhere(Stencil::Mark, depth);
        self.everywhere(Stencil::Lower, depth + 1);
        self.everywhere(Stencil::Reset, depth + 1);
    }
}

impl StencilFill {
    fn operation(self) -> (Stencil, u8) {
        if self.inverted { (Stencil::Lower, self.depth + 1) } else { (Stencil::Raise, self.depth) }
    }
}
