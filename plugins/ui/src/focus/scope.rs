//! Which controls the player can reach, and the dialogs that limit that.

use copra::prelude::*;
use copra::standard::ui::ModalDef;

use crate::{is_within, lineage};

#[derive(Default, Properties)]
pub struct Modal {
    #[property(flatten)]
    def: ModalDef,
    /// The frame in which it was first seen shown.
    #[property(skip)]
    since: Option<u64>,
}

impl Component for Modal {
    const TYPE: &'static str = "modal";

    fn on_disable(&mut self, _: &Cx) -> Result {
        self.since = None;
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Scope {
    /// The dialog that holds all that can be reached, if there is one.
    pub dialog: Option<Node>,
    /// Whether that dialog wants the focus when it appears.
    pub takes_focus: bool,
    /// During a transition, the scene coming in and the persistent node.
    roots: Option<[Node; 2]>,
}

impl Scope {
    pub fn current(cx: &Cx) -> Result<Self> {
        let director = cx.director();
        let roots = director.in_transition().then(|| [cx.scene(), director.persistent()]);
        let everything = Self { dialog: None, takes_focus: false, roots };
        let (mut scope, mut newest) = (everything, (0, 0));
        for handle in cx.all::<Modal>()?.filter(|modal| modal.exists(cx)) {
            let mut modal = handle.get(cx)?;
            let shown = everything.reaches(cx, handle.node());
            modal.since = shown.then(|| modal.since.unwrap_or(cx.time().frame));
            // Of two that appear together, one inside the other, the inner counts.
            let rank = modal.since.map(|since| (since, lineage(cx, handle.node()).count()));
            if let Some(rank) = rank.filter(|&rank| rank >= newest) {
                newest = rank;
                (scope.dialog, scope.takes_focus) = (Some(handle.node()), modal.def.take_focus);
            }
        }
        Ok(scope)
    }

    pub fn reaches(self, cx: &Cx, node: Node) -> bool {
        let within = |root| is_within(cx, node, root);
        node.is_shown(cx)
            && self.dialog.is_none_or(within)
            && self.roots.is_none_or(|roots| roots.into_iter().any(within))
    }
}
