//! Components: the host's side, and the table that a plugin provides for each type.

use abi_stable::StableAbi;

use crate::events::{Event, Flow};
use crate::{
    ComponentId, Encoded, Failure, Host, Interface, NodeId, Outcome, Phase, RSlice, RStr, RVec,
    open_set,
};

open_set! {
    /// A moment in a component's life. A plugin ignores those that it does not know.
    Hook {
        /// It was added, with its properties set. A failure refuses the component.
        LOAD = 0,
        /// Its node came onto the screen.
        ENTER = 1,
        /// It is enabled and its node is on the screen.
        ENABLE = 2,
        /// The transition that brought its scene has ended.
        ENTER_TRANSITION_FINISHED = 3,
        /// Once, before its first update.
        START = 4,
        /// Its scene is about to leave.
        EXIT_TRANSITION_STARTED = 5,
        /// The opposite of `ENABLE`.
        DISABLE = 6,
        /// The opposite of `ENTER`.
        EXIT = 7,
        /// Its scene has been discarded for good.
        CLEANUP = 8,
        /// The last call for this slot: drop the instance.
        DESTROY = 9,
        /// From now on, `run` includes it. Must not call the host.
        RESUME = 10,
        /// From now on, `run` leaves it out. Must not call the host.
        SUSPEND = 11,
        /// In place of `DESTROY`, when a newer library takes over: drop the instance unseen.
        FORGET = 12,
        /// The instance that it takes over from had had `ENABLE`. Must not call the host.
        STILL_ENABLED = 13,
        /// In place of `LOAD`, once every instance of the newer library has been made. Also in
        /// place of `START`, for an instance that had started when its scene was saved.
        RELOAD = 14,
        /// Its file has been built only to be checked, and will be thrown away. A failure is a
        /// problem of the file's.
        CHECK = 15,
    }
}

/// Provided under the type's name. The plugin owns the instances and numbers them with slots.
/// Any function may be called while another of this table is still running.
#[repr(C)]
#[derive(StableAbi)]
pub struct ComponentType {
    /// The provider's own, passed back to each function.
    pub state: usize,
    /// A `ComponentInfo` record.
    pub info: Encoded<'static>,
    /// Makes an instance from a record of properties, and gives its slot.
    pub create: extern "C" fn(
        state: usize,
        component: ComponentId,
        node: NodeId,
        properties: Encoded<'_>,
    ) -> Outcome<u32>,
    /// Writes one property, or with an empty key a record of all.
    pub get: extern "C" fn(state: usize, slot: u32, key: RStr<'_>, out: &mut RVec<u8>) -> Outcome,
    /// Changes one property. After a failure it has its old value.
    pub set: extern "C" fn(state: usize, slot: u32, key: RStr<'_>, value: Encoded<'_>) -> Outcome,
    /// Tells one instance of a moment in its life. False says that no instance needs to be told
    /// of this one, and the host may then leave it out.
    pub hook: extern "C" fn(state: usize, slot: u32, hook: Hook) -> Outcome<bool>,
    /// Runs a phase for every resumed instance. One that fails goes to `Components::report`.
    pub run: extern "C" fn(state: usize, phase: Phase),
    /// Has these instances hand over their pieces: they are new, resized, changed or asked for it.
    pub draw: extern "C" fn(state: usize, slots: RSlice<'_, u32>),
    /// Delivers an event to one instance.
    pub event: extern "C" fn(state: usize, slot: u32, event: &Event<'_>) -> Outcome<Flow>,
}

impl Interface for ComponentType {
    const ID: &'static str = "copra.component/1";
}

/// What the host knows of a component.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Placement {
    /// The name of its type.
    pub type_name: RStr<'static>,
    /// The node that it is on.
    pub node: NodeId,
    /// Its slot in the providing plugin.
    pub slot: u32,
    /// Whether it is enabled.
    pub enabled: bool,
    /// Whether it, or its node, has been removed and waits to be freed.
    pub removed: bool,
}

/// `copra.components/1`, from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct Components {
    /// Adds a component with a record of properties, and runs its first hooks.
    pub add: extern "C" fn(
        host: Host,
        node: NodeId,
        type_name: RStr<'_>,
        properties: Encoded<'_>,
    ) -> Outcome<ComponentId>,
    /// Takes a component off its node at once. Its last hooks come with the frame's frees.
    pub remove: extern "C" fn(host: Host, component: ComponentId) -> Outcome,
    /// Lists a node's components of one type, or with an empty name all, in the order added.
    pub list: extern "C" fn(
        host: Host,
        node: NodeId,
        type_name: RStr<'_>,
        out: &mut RVec<ComponentId>,
    ) -> Outcome,
    /// Says where a component is.
    pub placement: extern "C" fn(host: Host, component: ComponentId) -> Outcome<Placement>,
    /// Reads one property, or with an empty key a record of all.
    pub get: extern "C" fn(
        host: Host,
        component: ComponentId,
        key: RStr<'_>,
        out: &mut RVec<u8>,
    ) -> Outcome,
    /// Writes one property.
    pub set: extern "C" fn(
        host: Host,
        component: ComponentId,
        key: RStr<'_>,
        value: Encoded<'_>,
    ) -> Outcome,
    /// A disabled component gets no update or event, and draws nothing.
    pub set_enabled: extern "C" fn(host: Host, component: ComponentId, enabled: bool) -> Outcome,
    /// Asks for one call of the type's `draw` before the next picture.
    pub redraw: extern "C" fn(host: Host, component: ComponentId) -> Outcome,
    /// Writes a `Catalog` record of the types that there are.
    pub catalog: extern "C" fn(host: Host, out: &mut RVec<u8>) -> Outcome,
    /// Reports that a component failed in `run` or `draw`. The host disables it.
    pub report: extern "C" fn(host: Host, component: ComponentId, failure: Failure),
}

impl Interface for Components {
    const ID: &'static str = "copra.components/1";
}
