//! The scene graph.

use abi_stable::StableAbi;

use crate::{
    Affine, Area, ByValue, Encoded, Host, Interface, NodeId, Outcome, RSlice, RSliceMut, RStr,
    RVec, open_set,
};

open_set! {
    /// A numeric property of every node. It is one float unless noted; a flag is 0 or 1.
    Field {
        /// Two floats: where the anchor lies, from the lower left corner of the parent's box.
        POSITION = 0,
        /// Degrees clockwise.
        ROTATION = 1,
        /// Two floats.
        SCALE = 2,
        /// Two floats, in degrees.
        SKEW = 3,
        /// Two floats: a fraction of the size.
        ANCHOR = 4,
        /// Two floats. Once set, it overrides the natural size.
        SIZE = 5,
        /// Order among siblings: a whole number within ±2^24.
        Z = 6,
        /// Order in the whole scene.
        GLOBAL_Z = 7,
        /// Three floats from 0 to 255.
        COLOR = 8,
        /// From 0 to 255.
        OPACITY = 9,
        /// A flag.
        VISIBLE = 10,
        /// A flag: children are multiplied by this node's colour.
        CASCADE_COLOR = 11,
        /// A flag: children are multiplied by this node's opacity.
        CASCADE_OPACITY = 12,
        /// A flag: updates, actions and timers stand still in this subtree.
        PAUSED = 13,
        /// A flag: pointer events in the node's box go to it.
        INTERACTIVE = 14,
        /// A flag: pointer events that reach this node go to nothing beneath it.
        SWALLOW = 15,
        /// Two floats: the size of what a component shows, which the node has unless given one.
        NATURAL_SIZE = 16,
        /// A flag, read-only: the node is in a scene on the screen, active and not paused.
        RUNNING = 17,
        /// A flag, read-only: the node and all its ancestors are visible and active, in a scene on
        /// the screen.
        SHOWN = 18,
        /// A flag: a component has made the node for itself, so saves and layouts leave it out.
        INTERNAL = 19,
        /// Two floats, write-only: the anchor that the node has unless it is given one.
        NATURAL_ANCHOR = 20,
        /// A flag: without it, the subtree takes no part in the game.
        ACTIVE = 21,
        /// A flag, read-only: the node and all its ancestors are active.
        ACTIVE_IN_HIERARCHY = 22,
    }
}

impl Field {
    /// How many floats the field has.
    #[inline]
    pub const fn width(self) -> usize {
        match self {
            Self::COLOR => 3,
            Self::POSITION | Self::SCALE | Self::SKEW | Self::ANCHOR => 2,
            Self::SIZE | Self::NATURAL_SIZE | Self::NATURAL_ANCHOR => 2,
            _ => 1,
        }
    }
}

/// `copra.scene/1`, from the host. Creating and writing take effect at once.
#[repr(C)]
#[derive(StableAbi)]
pub struct Scene {
    /// Makes a node, last among `parent`'s children. Without a parent it is outside every scene
    /// until it is given one or run as a scene, and the caller must see that it is destroyed.
    pub create: extern "C" fn(host: Host, parent: NodeId) -> Outcome<NodeId>,
    /// Takes a subtree out of the scene at once. Its handles can still be read until the frame's
    /// frees, when its components get their last hooks.
    pub destroy: extern "C" fn(host: Host, node: NodeId) -> Outcome,
    /// Whether the node is there and has not been destroyed.
    pub exists: extern "C" fn(host: Host, node: NodeId) -> bool,
    /// Moves a node to the end of `parent`'s children, or out of the scene with `NONE`.
    pub set_parent: extern "C" fn(host: Host, node: NodeId, parent: NodeId) -> Outcome,
    /// The parent, or `NONE` for a scene or a loose node.
    pub parent: extern "C" fn(host: Host, node: NodeId) -> Outcome<NodeId>,
    /// Lists the children in order of arrival.
    pub children: extern "C" fn(host: Host, node: NodeId, out: &mut RVec<NodeId>) -> Outcome,
    /// Follows a path of names and `..`, separated by `/`. The first name may be any descendant,
    /// the nearest winning; later ones are children. Fails if there is no such node.
    pub find: extern "C" fn(host: Host, from: NodeId, path: RStr<'_>) -> Outcome<NodeId>,
    /// Reads a field; floats that it lacks are 0.
    pub get: extern "C" fn(host: Host, node: NodeId, field: Field) -> Outcome<[f32; 3]>,
    /// Writes a field. A number that is not finite is refused.
    pub set:
        extern "C" fn(host: Host, node: NodeId, field: Field, value: ByValue<[f32; 3]>) -> Outcome,
    /// Reads one field of many nodes into `out`, which has `field.width()` floats for each.
    pub get_many: extern "C" fn(
        host: Host,
        nodes: RSlice<'_, NodeId>,
        field: Field,
        out: RSliceMut<'_, f32>,
    ) -> Outcome,
    /// Writes one field of many nodes. It stops at the first that fails.
    pub set_many: extern "C" fn(
        host: Host,
        nodes: RSlice<'_, NodeId>,
        field: Field,
        values: RSlice<'_, f32>,
    ) -> Outcome,
    /// The transform from the node's own space to the scene's, as of now.
    pub to_scene: extern "C" fn(host: Host, node: NodeId) -> Outcome<Affine>,
    /// Lists the shown nodes under `root` whose box touches `area` on the screen (in scene units,
    /// as the pointer is), topmost first. An area without size is a point, and respects clips.
    pub pick:
        extern "C" fn(host: Host, root: NodeId, area: Area, out: &mut RVec<NodeId>) -> Outcome,
    /// Reads a property by its path: `name`, `position.x`, `label.text`.
    pub get_property:
        extern "C" fn(host: Host, node: NodeId, path: RStr<'_>, out: &mut RVec<u8>) -> Outcome,
    /// Writes a property by its path.
    pub set_property:
        extern "C" fn(host: Host, node: NodeId, path: RStr<'_>, value: Encoded<'_>) -> Outcome,
    /// Starts or stops `PropertyChanged` events for a property, at most one a frame.
    pub watch: extern "C" fn(host: Host, node: NodeId, path: RStr<'_>, wanted: bool) -> Outcome,
    /// Builds a prefab under `parent`. `overrides` is a record of the keys that a node in a scene
    /// file may have beside `prefab`.
    pub instantiate: extern "C" fn(
        host: Host,
        parent: NodeId,
        prefab: RStr<'_>,
        overrides: Encoded<'_>,
    ) -> Outcome<NodeId>,
    /// Writes a scene as a scene file, or any other node as a prefab. `file` is a `user://`
    /// path or one of the operating system's; it is replaced whole or not at all.
    pub save: extern "C" fn(host: Host, node: NodeId, file: RStr<'_>) -> Outcome,
}

impl Interface for Scene {
    const ID: &'static str = "copra.scene/1";
}
