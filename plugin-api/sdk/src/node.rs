//! What can be done with a node: its properties and its place in the tree.

use std::path::Path;

use copra_abi::scene::Field;
use copra_abi::{ByValue, RVec};
use copra_reflect::{
    Color, Context, Encoder, Lift, Property, Rect, Result, Schema, Value, Wire, bail,
};
use glam::{Affine2, Vec2};

use crate::{Cx, Encode, Node, markers};

/// A node as a property that a scene file writes in place, such as a mask's stencil. It is built
/// as a child of the component's node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NodeTree(pub Node);

impl From<Node> for NodeTree {
    fn from(node: Node) -> Self {
        Self(node)
    }
}

impl Property for NodeTree {
    fn schema() -> Schema {
        Schema::NodeTree
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.0.encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        value.decode().map(Self)
    }
}

/// A value as the floats of a field.
trait Floats {
    fn pack(self) -> [f32; 3];
    fn unpack(floats: [f32; 3]) -> Self;
}

macro_rules! floats {
    ($($type:ty: |$value:ident| $pack:expr, |$floats:pat_param| $unpack:expr;)*) => {$(
        impl Floats for $type {
            #[inline]
            fn pack(self) -> [f32; 3] {
                let $value = self;
                $pack
            }

            #[inline]
            fn unpack($floats: [f32; 3]) -> Self {
                $unpack
            }
        }
    )*};
}

floats! {
    f32: |value| [value, 0.0, 0.0], |[value, ..]| value;
    i32: |value| [value as f32, 0.0, 0.0], |[value, ..]| value as i32;
    bool: |value| [value.into(), 0.0, 0.0], |[value, ..]| value != 0.0;
    Vec2: |value| [value.x, value.y, 0.0], |[x, y, _]| Vec2::new(x, y);
    Color: |value| [value.r, value.g, value.b].map(f32::from),
        |levels| levels.map(|level| level.round() as u8).into();
}

macro_rules! fields {
    ($($(#[$doc:meta])* $field:ident: $get:ident -> $type:ty, $set:ident($given:ty);)*) => {
        impl Node {$(
            $(#[$doc])*
            #[inline]
            #[track_caller]
            pub fn $get(self, cx: &Cx) -> Result<$type> {
                self.read(cx, Field::$field)
            }

            #[doc = concat!("Changes [`Self::", stringify!($get), "`].")]
            #[inline]
            #[track_caller]
            pub fn $set(self, cx: &Cx, value: $given) -> Result {
                self.write::<$type>(cx, Field::$field, value.into())
            }
        )*}
    };
}

fields! {
    /// Where the anchor lies, from the lower left corner of the parent's box.
    POSITION: position -> Vec2, set_position(impl Into<Vec2>);
    /// Degrees clockwise about the anchor.
    ROTATION: rotation -> f32, set_rotation(f32);
    /// The scale on each axis.
    SCALE: scale_xy -> Vec2, set_scale_xy(impl Into<Vec2>);
    /// The skew on each axis, in degrees.
    SKEW: skew -> Vec2, set_skew(impl Into<Vec2>);
    /// The point that `position` places, as a fraction of the size.
    ANCHOR: anchor -> Vec2, set_anchor(impl Into<Vec2>);
    /// The size of the box: the one given, or else that of what a component shows.
    SIZE: size -> Vec2, set_size(impl Into<Vec2>);
    /// The size of what a component shows, which the node has unless it is given one.
    NATURAL_SIZE: natural_size -> Vec2, set_natural_size(impl Into<Vec2>);
    /// Draw order among siblings. Children below 0 are drawn behind their parent.
    Z: z -> i32, set_z(i32);
    /// Draw order in the whole scene, which comes before the tree's. Not inherited.
    GLOBAL_Z: global_z -> f32, set_global_z(f32);
    /// The colour that multiplies what it draws. Alpha is ignored: see [`Self::opacity`].
    COLOR: color -> Color, set_color(impl Into<Color>);
    /// From 0 to 255.
    OPACITY: opacity -> f32, set_opacity(f32);
    /// Whether it and its descendants are drawn.
    VISIBLE: visible -> bool, set_visible(bool);
    /// Whether it and its descendants take part in the game. An inactive subtree is not drawn,
    /// updated, picked or collided with, makes no sound, and its actions and timers stand still.
    /// This is the node's own setting: see also [`Self::is_active_in_hierarchy`].
    ACTIVE: is_active -> bool, set_active(bool);
    /// Whether children are multiplied by its colour. Off at first.
    CASCADE_COLOR: cascade_color -> bool, set_cascade_color(bool);
    /// Whether children are multiplied by its opacity. On at first.
    CASCADE_OPACITY: cascade_opacity -> bool, set_cascade_opacity(bool);
    /// Whether updates, actions and timers stand still in its subtree.
    PAUSED: paused -> bool, set_paused(bool);
    /// Whether pointer events in its box go to it.
    INTERACTIVE: interactive -> bool, set_interactive(bool);
    /// Whether pointer events that reach it go to nothing beneath it. On at first.
    SWALLOW: swallow -> bool, set_swallow(bool);
    /// Whether a component has made it for itself, so that saves and layouts leave it out. That is
    /// also so if the component gives it a name that begins with `#` and a letter.
    INTERNAL: is_internal -> bool, set_internal(bool);
}

impl Node {
    /// Sets the anchor of what a component shows, which the node has unless it is given one.
    #[track_caller]
    pub fn set_natural_anchor(self, cx: &Cx, anchor: impl Into<Vec2>) -> Result {
        self.write::<Vec2>(cx, Field::NATURAL_ANCHOR, anchor.into())
    }

    #[inline(always)]
    #[track_caller]
    fn read<T: Floats>(self, cx: &Cx, field: Field) -> Result<T> {
        match cx.runtime.nodes.get(self.0, field) {
            Some(floats) => Ok(T::unpack(floats)),
            None => self.read_through_host(cx, field).map(T::unpack),
        }
    }

    #[inline(never)]
    #[track_caller]
    fn read_through_host(self, cx: &Cx, field: Field) -> Result<[f32; 3]> {
        (cx.api().scene.get)(cx.host(), self.0, field).lift()
    }

    #[inline(always)]
    #[track_caller]
    fn write<T: Floats>(self, cx: &Cx, field: Field, value: T) -> Result {
        let [x, y, z] = value.pack();
        match cx.runtime.nodes.set(self.0, field, [x, y, z]) {
            true => Ok(()),
            false => self.write_through_host(cx, field, x, y, z),
        }
    }

    /// The floats are apart so that they stay in registers where this is not called.
    #[inline(never)]
    #[track_caller]
    fn write_through_host(self, cx: &Cx, field: Field, x: f32, y: f32, z: f32) -> Result {
        (cx.api().scene.set)(cx.host(), self.0, field, ByValue([x, y, z])).lift()
    }

    /// Whether the node is there and has not been destroyed.
    pub fn exists(self, cx: &Cx) -> bool {
        (cx.api().scene.exists)(cx.host(), self.0)
    }

    /// Whether it is in a scene on the screen, and neither it nor an ancestor is paused or inactive.
    pub fn is_running(self, cx: &Cx) -> bool {
        self.read(cx, Field::RUNNING).unwrap_or(false)
    }

    /// Whether it is in a scene on the screen, and it and all its ancestors are visible and active.
    pub fn is_shown(self, cx: &Cx) -> bool {
        self.read(cx, Field::SHOWN).unwrap_or(false)
    }

    /// Whether it and all its ancestors are [active](Self::is_active).
    pub fn is_active_in_hierarchy(self, cx: &Cx) -> bool {
        self.read(cx, Field::ACTIVE_IN_HIERARCHY).unwrap_or(false)
    }

    /// Scales both axes alike.
    #[track_caller]
    pub fn set_scale(self, cx: &Cx, scale: f32) -> Result {
        self.set_scale_xy(cx, Vec2::splat(scale))
    }

    /// Adds to the position.
    #[inline]
    #[track_caller]
    pub fn translate(self, cx: &Cx, by: impl Into<Vec2>) -> Result {
        self.set_position(cx, self.position(cx)? + by.into())
    }

    /// Its name, or an empty string.
    #[track_caller]
    pub fn name(self, cx: &Cx) -> Result<String> {
        self.property(cx, "name")
    }

    /// Names it, for [`Self::find`].
    #[track_caller]
    pub fn set_name(self, cx: &Cx, name: impl AsRef<str>) -> Result {
        self.set_encoded(cx, "name", |out| out.text(name.as_ref()))
    }

    /// Reads a property by its path: `rotation`, `position.x`, `label.text`.
    #[track_caller]
    pub fn property<T: Property>(self, cx: &Cx, path: impl AsRef<str>) -> Result<T> {
        cx.runtime.receive(|out| {
            (cx.api().scene.get_property)(cx.host(), self.0, path.as_ref().into(), out)
        })
    }

    /// Writes a property by its path.
    #[track_caller]
    pub fn set_property(self, cx: &Cx, path: impl AsRef<str>, value: impl Encode) -> Result {
        self.set_encoded(cx, path.as_ref(), |out| value.encode_into(out))
    }

    #[track_caller]
    fn set_encoded(self, cx: &Cx, path: &str, value: impl FnOnce(&mut Encoder<'_>)) -> Result {
        let set = cx.api().scene.set_property;
        cx.runtime.send(value, |value| set(cx.host(), self.0, path.into(), value))
    }

    /// Loads the files that `value` would name as the property at `path`, and keeps them for as
    /// long as the node lives, so that setting it later reads nothing.
    #[track_caller]
    pub fn keep_files(
        self,
        cx: &Cx,
        path: impl AsRef<str>,
        value: &(impl Encode + ?Sized),
    ) -> Result {
        let keep = cx.api().scene_extras.keep_files;
        cx.runtime.send(
            |out| value.encode_into(out),
            |it| keep(cx.host(), self.0, path.as_ref().into(), it),
        )
    }

    /// Has [`PropertyChanged`](crate::events::PropertyChanged) sent at this node in each frame
    /// that changes the property at `path`. Properties that nobody watches cost nothing.
    #[track_caller]
    pub fn watch(self, cx: &Cx, path: impl AsRef<str>) -> Result {
        (cx.api().scene.watch)(cx.host(), self.0, path.as_ref().into(), true).lift()
    }

    /// Ends [`Self::watch`].
    #[track_caller]
    pub fn unwatch(self, cx: &Cx, path: impl AsRef<str>) -> Result {
        (cx.api().scene.watch)(cx.host(), self.0, path.as_ref().into(), false).lift()
    }

    /// Takes it and its subtree out of the scene at once. They are freed later in the frame, and
    /// can be read until then. Any callback may destroy any node, its own too.
    #[track_caller]
    pub fn destroy(self, cx: &Cx) -> Result {
        (cx.api().scene.destroy)(cx.host(), self.0).lift()
    }

    /// Its parent, or [`Self::NONE`] for a scene or a loose node.
    #[track_caller]
    pub fn parent(self, cx: &Cx) -> Result<Self> {
        (cx.api().scene.parent)(cx.host(), self.0).lift().map(Self)
    }

    /// Makes it the last child of `parent`, with the same local position. Its subtree's
    /// components exit and enter again; actions go on. With [`Self::NONE`] it leaves the scene but
    /// lives on, until it is given a parent or destroyed.
    #[track_caller]
    pub fn set_parent(self, cx: &Cx, parent: Self) -> Result {
        (cx.api().scene.set_parent)(cx.host(), self.0, parent.0).lift()
    }

    /// Its children, in order of arrival.
    #[track_caller]
    pub fn children(self, cx: &Cx) -> Result<Vec<Self>> {
        let mut children = Vec::new();
        self.children_into(cx, &mut children)?;
        Ok(children)
    }

    /// Replaces a list's items with its children, so that a list can serve every frame.
    #[track_caller]
    pub fn children_into(self, cx: &Cx, children: &mut Vec<Self>) -> Result {
        let mut ids = cx.runtime.node_ids.take();
        let listed = (cx.api().scene.children)(cx.host(), self.0, &mut ids).lift();
        children.clear();
        children.extend(ids.iter().copied().map(Self));
        ids.clear();
        cx.runtime.node_ids.set(ids);
        listed
    }

    /// Follows a path such as `score`, `hud/score` or `../gun`. The first name may be any
    /// descendant, the nearest winning; later ones are children.
    #[track_caller]
    pub fn find(self, cx: &Cx, path: impl AsRef<str>) -> Result<Self> {
        (cx.api().scene.find)(cx.host(), self.0, path.as_ref().into()).lift().map(Self)
    }

    /// The transform from its own space to the scene's.
    #[track_caller]
    pub fn scene_transform(self, cx: &Cx) -> Result<Affine2> {
        let transform = (cx.api().scene.to_scene)(cx.host(), self.0).lift()?;
        Ok(Affine2::from_cols_array(&transform.0))
    }

    /// Where a point of its own space lies in the scene.
    #[track_caller]
    pub fn to_scene(self, cx: &Cx, point: impl Into<Vec2>) -> Result<Vec2> {
        Ok(self.scene_transform(cx)?.transform_point2(point.into()))
    }

    /// Where a point of the scene lies in its own space. It fails if a scale is 0.
    #[track_caller]
    pub fn from_scene(self, cx: &Cx, point: impl Into<Vec2>) -> Result<Vec2> {
        let local = self.scene_transform(cx)?.inverse().transform_point2(point.into());
        local.is_finite().then_some(local).context("the node is scaled to nothing")
    }

    /// Where its anchor lies in the scene.
    #[track_caller]
    pub fn scene_position(self, cx: &Cx) -> Result<Vec2> {
        self.to_scene(cx, self.anchor(cx)? * self.size(cx)?)
    }

    /// The upright hull of its box in the scene, children not included.
    #[track_caller]
    pub fn bounds(self, cx: &Cx) -> Result<Rect> {
        Ok(Rect::from_size(self.size(cx)?).transformed(self.scene_transform(cx)?))
    }

    /// Whether its box, turned and scaled as it is, holds a point of the scene.
    #[track_caller]
    pub fn contains(self, cx: &Cx, point: impl Into<Vec2>) -> Result<bool> {
        self.overlaps(cx, Rect { origin: point.into(), size: Vec2::ZERO })
    }

    /// Whether its box, turned and scaled as it is, touches a rectangle of the scene.
    #[track_caller]
    pub fn overlaps(self, cx: &Cx, area: Rect) -> Result<bool> {
        Ok(Rect::from_size(self.size(cx)?).touches(self.scene_transform(cx)?, area))
    }

    /// The shown nodes of its subtree under a point of the screen, topmost first. Cameras and
    /// masks count, so this takes a pointer's position.
    #[track_caller]
    pub fn pick(self, cx: &Cx, point: impl Into<Vec2>) -> Result<Vec<Self>> {
        self.pick_area(cx, Rect { origin: point.into(), size: Vec2::ZERO })
    }

    /// The shown nodes of its subtree that touch a rectangle of the screen, topmost first.
    #[track_caller]
    pub fn pick_area(self, cx: &Cx, area: Rect) -> Result<Vec<Self>> {
        let mut found = RVec::new();
        (cx.api().scene.pick)(cx.host(), self.0, area.into(), &mut found).lift()?;
        Ok(found.into_iter().map(Self).collect())
    }

    /// Builds a prefab as its last child.
    #[track_caller]
    pub fn instantiate(self, cx: &Cx, prefab: impl AsRef<str>) -> Result<Self> {
        self.build_prefab(cx, prefab.as_ref(), &Value::Nil)
    }

    /// Builds a prefab with changes: a record of the keys that a node in a scene file may have
    /// beside `prefab`, such as `position` and `overrides`.
    #[track_caller]
    pub fn instantiate_with(
        self,
        cx: &Cx,
        prefab: impl AsRef<str>,
        changes: &Value,
    ) -> Result<Self> {
        markers::types_by_name();
        self.build_prefab(cx, prefab.as_ref(), changes)
    }

    #[track_caller]
    fn build_prefab(self, cx: &Cx, prefab: &str, changes: &Value) -> Result<Self> {
        let build = cx.api().scene.instantiate;
        let call =
            |changes: copra_abi::Encoded<'_>| build(cx.host(), self.0, prefab.into(), changes);
        cx.runtime.send(|out| changes.encode(out), call).map(Self)
    }

    /// Writes a scene as a scene file, or any other node as a prefab: TOML or JSON, by the
    /// extension. A player's save belongs at a path such as `user://slot.toml`; any other is the
    /// operating system's. The file is replaced whole or not at all.
    #[track_caller]
    pub fn save(self, cx: &Cx, file: impl AsRef<Path>) -> Result {
        let file = file.as_ref().to_str().context("the path is not Unicode")?;
        (cx.api().scene.save)(cx.host(), self.0, file.into()).lift()
    }
}

macro_rules! bulk_fields {
    ($($field:ident, $what:literal: $get:ident, $set:ident, $type:ty;)*) => {
        impl Cx {$(
            #[doc = concat!("Reads the ", $what, " of many nodes in one call.")]
            #[track_caller]
            pub fn $get(&self, nodes: &[Node], out: &mut [$type]) -> Result {
                same_length(nodes.len(), out.len())?;
                let (nodes, out) = (crate::boundary::ids(nodes), bytemuck::cast_slice_mut(out));
                (self.api().scene.get_many)(self.host(), nodes.into(), Field::$field, out.into())
                    .lift()
            }

            #[doc = concat!("Writes the ", $what, " of many nodes in one call.")]
            #[track_caller]
            pub fn $set(&self, nodes: &[Node], values: &[$type]) -> Result {
                same_length(nodes.len(), values.len())?;
                let (nodes, values) = (crate::boundary::ids(nodes), bytemuck::cast_slice(values));
                (self.api().scene.set_many)(self.host(), nodes.into(), Field::$field, values.into())
                    .lift()
            }
        )*}
    };
}

bulk_fields! {
    POSITION, "position": positions, set_positions, Vec2;
    ROTATION, "rotation": rotations, set_rotations, f32;
    SCALE, "scale": scales, set_scales, Vec2;
    SIZE, "size": sizes, set_sizes, Vec2;
    VISIBLE, "`visible`, as 1 or 0,": visibilities, set_visibilities, f32;
    ACTIVE, "`active`, as 1 or 0,": active_flags, set_active_flags, f32;
    OPACITY, "opacity": opacities, set_opacities, f32;
    Z, "`z`, as a whole number in a float,": z_orders, set_z_orders, f32;
}

impl Cx {
    /// Reads [`Node::is_running`] of many nodes in one call, as 1 or 0.
    #[track_caller]
    pub fn are_running(&self, nodes: &[Node], out: &mut [f32]) -> Result {
        same_length(nodes.len(), out.len())?;
        let nodes = crate::boundary::ids(nodes).into();
        (self.api().scene.get_many)(self.host(), nodes, Field::RUNNING, out.into()).lift()
    }
}

#[track_caller]
fn same_length(nodes: usize, values: usize) -> Result {
    if nodes != values {
        bail!("there are {nodes} nodes but {values} values; give one value for each node");
    }
    Ok(())
}
