//! The components of an options screen.

use copra::prelude::*;

use crate::actions::{Conflict, Rebinding};
use crate::binding::Device;

/// Makes its node's button show a binding of an action, and capture a new one when it is clicked.
#[copra::handle(Rebind = "rebind")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct RebindDef {
    /// The action's name.
    #[property(required)]
    pub action: String,
    /// Whose binding it is.
    #[property(default = 1)]
    pub player: u32,
    /// The only kind of device to show and accept. Without it, it shows the one last used.
    pub device: Option<Device>,
    /// Which of the action's bindings for that kind of device, from 0.
    pub index: u32,
    /// What happens if the new binding is in use.
    pub conflict: Conflict,
    /// The keys and buttons that cancel the capture.
    #[property(default = Rebinding::default().cancel_keys)]
    pub cancel_keys: Vec<Key>,
    /// The text while it waits. The default is "Press a key", or for a pad "Press a button".
    pub prompt: String,
    /// The text if there is no such binding.
    #[property(default = "None".to_owned())]
    pub unbound: String,
}

impl Rebind {
    /// For player 1's first binding of an action.
    pub fn from_action(action: impl Into<String>) -> RebindDef {
        RebindDef::default().action(action)
    }
}

/// Makes its node's label or button show a binding of an action.
#[copra::handle(BindingText = "binding_text")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct BindingTextDef {
    /// The action's name.
    #[property(required)]
    pub action: String,
    /// Whose binding it is.
    #[property(default = 1)]
    pub player: u32,
    /// The kind of device to show. Without it, it shows the one last used.
    pub device: Option<Device>,
    /// Which of the action's bindings for that kind of device, from 0.
    pub index: u32,
    /// The text if there is no such binding.
    #[property(default = "None".to_owned())]
    pub unbound: String,
}

impl BindingText {
    /// For player 1's first binding of an action.
    pub fn from_action(action: impl Into<String>) -> BindingTextDef {
        BindingTextDef::default().action(action)
    }
}

/// Makes a click on its node's button restore the config's bindings.
#[copra::handle(ResetBindings = "reset_bindings")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct ResetBindingsDef {
    /// Whose bindings. The default is every player's.
    pub player: Option<u32>,
}
