//! Dialogs and the focus.

use crate::{Event, Properties};

/// Makes a dialog of its node: while that is shown, controls outside its subtree take neither the
/// focus nor the pointer. Of several, the one shown last counts.
#[crate::handle(Modal = "modal")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ModalDef {
    /// Whether its first control gets the focus when it appears, unless another in it has it.
    #[property(default = true)]
    pub take_focus: bool,
}

impl Modal {
    /// A dialog that takes the focus when it appears.
    pub fn dialog() -> ModalDef {
        ModalDef::default()
    }
}

/// The focus came to the control at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct ControlFocused {}
