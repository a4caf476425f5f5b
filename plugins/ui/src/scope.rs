//! Which controls the player can reach, and the dialogs that limit that.

use copra::prelude::*;
use copra::standard::ui::ModalDef;

use crate::{is_within, self_and_ancestors};

/// Makes a dialog of its node. While that is shown, other controls take no input.
#[derive(Default, Properties)]
pub struct Modal {
    #[property(flatten)]
    def: ModalDef,
    /// While it is shown, a number above those of the dialogs that were shown before it.
    #[property(hidden)]
    order: Option<u32>,
    /// Whether it was the dialog that counts when the focus was last settled.
    #[property(hidden)]
    is_foremost: bool,
}

impl Component for Modal {
    const TYPE: &'static str = "modal";

    fn on_disable(&mut self, _: &Cx) -> Result {
        (self.order, self.is_foremost) = (None, false);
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
        let roots = director.in_transition().then(|| [director.scene(), director.persistent()]);
        let everything = Self { dialog: None, takes_focus: false, roots };
        let (mut scope, mut newest) = (everything, (0, 0));
        let orders = cx.all::<Modal>()?.filter_map(|modal| modal.get(cx).ok()?.order);
        let next = orders.max().map_or(0, |last| last.saturating_add(1));
        for handle in cx.all::<Modal>()?.filter(|modal| modal.exists(cx)) {
            let mut modal = handle.get(cx)?;
            let shown = everything.reaches(cx, handle.node());
            modal.order = shown.then(|| modal.order.unwrap_or(next));
            // Of two that appear together, one inside the other, the inner counts.
            let rank =
                modal.order.map(|order| (order, self_and_ancestors(cx, handle.node()).count()));
            if let Some(rank) = rank.filter(|&rank| rank >= newest) {
                newest = rank;
                (scope.dialog, scope.takes_focus) = (Some(handle.node()), modal.def.take_focus);
            }
        }
        Ok(scope)
    }

    /// Says whether the dialog has come to the fore since this was last called.
    pub fn note_dialog(self, cx: &Cx) -> Result<bool> {
        let mut is_new = false;
        for modal in cx.all::<Modal>()? {
            let is_foremost = Some(modal.node()) == self.dialog;
            let was = std::mem::replace(&mut modal.get(cx)?.is_foremost, is_foremost);
            is_new |= is_foremost && !was;
        }
        Ok(is_new)
    }

    pub fn reaches(self, cx: &Cx, node: Node) -> bool {
        let within = |root| is_within(cx, node, root);
        node.is_shown(cx)
            && self.dialog.is_none_or(within)
            && self.roots.is_none_or(|roots| roots.into_iter().any(within))
    }
}
