//! The numbers by which the host knows plugins and their types.

/// A plugin's or the game's place in load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PluginId(pub u16);

/// The host itself, where a plugin is asked for.
pub const HOST: PluginId = PluginId(u16::MAX);

/// A component type's place among all, by name. It changes when a plugin defines or reloads types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ComponentTypeId(pub u16);

/// The place of an action type among those that plugins provide. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionTypeId(pub u16);

/// The number by which a plugin knows one of its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstanceSlot(pub u32);

impl InstanceSlot {
    /// That of a component which its plugin has not made.
    pub const NONE: Self = Self(u32::MAX);
}
