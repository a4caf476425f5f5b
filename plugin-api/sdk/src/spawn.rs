//! Making nodes.

use copra_reflect::{Color, Lift, Result};
use glam::Vec2;

use crate::actions::Action;
use crate::{Cx, Definition, Node};

/// A node being set up. End with [`Self::add`] or [`Self::done`]; if any step failed, that gives
/// its error and the node is destroyed.
#[must_use = "end with `.add(..)` or `.done()`"]
pub struct Spawn<'a> {
    cx: &'a Cx,
    node: Result<Node>,
}

impl Cx {
    /// Makes a node in [`Self::scene`].
    #[track_caller]
    #[inline]
    pub fn spawn(&self) -> Spawn<'_> {
        self.scene().spawn(self)
    }

    /// Follows a path from [`Self::scene`]: see [`Node::find`].
    #[track_caller]
    pub fn find(&self, path: impl AsRef<str>) -> Result<Node> {
        self.scene().find(self, path.as_ref())
    }
}

impl Node {
    /// Makes a node as its last child. Under [`Node::NONE`] the new node is in no scene.
    #[track_caller]
    #[inline]
    pub fn spawn(self, cx: &Cx) -> Spawn<'_> {
        Spawn { cx, node: (cx.api().scene.create)(cx.host(), self.0).lift().map(Self) }
    }

    /// [Instantiates](Self::instantiate) a prefab, to go on setting up its root.
    #[track_caller]
    pub fn spawn_prefab<'a>(self, cx: &'a Cx, prefab: impl AsRef<str>) -> Spawn<'a> {
        Spawn { cx, node: self.instantiate(cx, prefab.as_ref()) }
    }
}

macro_rules! steps {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) => $set:ident($value:expr);)*) => {$(
        $(#[$doc])*
        #[inline]
        #[track_caller]
        pub fn $name(self, $($argument: $type),*) -> Self {
            let Ok(node) = self.node else { return self };
            let result = node.$set(self.cx, $value);
            Self { cx: self.cx, node: self.settle(node, result).map(|_| node) }
        }
    )*};
}

impl Spawn<'_> {
    #[inline]
    fn settle<T>(&self, node: Node, result: Result<T>) -> Result<T> {
        if result.is_err() && node.exists(self.cx) {
            node.destroy(self.cx)?;
        }
        result
    }

    steps! {
        /// Sets the position.
        at(x: f32, y: f32) => set_position(Vec2::new(x, y));
        /// Sets the position from a point.
        position(position: impl Into<Vec2>) => set_position(position);
        /// Names it.
        name(name: impl AsRef<str>) => set_name(name);
        /// Sets the rotation, in degrees clockwise.
        rotation(degrees: f32) => set_rotation(degrees);
        /// Scales both axes.
        scale(scale: f32) => set_scale(scale);
        /// Sets the anchor, as a fraction of the size.
        anchor(x: f32, y: f32) => set_anchor(Vec2::new(x, y));
        /// Gives it a size.
        size(width: f32, height: f32) => set_size(Vec2::new(width, height));
        /// Sets its order among its siblings.
        z(z: i32) => set_z(z);
        /// Sets the colour.
        color(color: impl Into<Color>) => set_color(color);
        /// Sets the opacity, from 0 to 255.
        opacity(opacity: f32) => set_opacity(opacity);
        /// Shows or hides it.
        visible(visible: bool) => set_visible(visible);
        /// Makes it active or inactive. Components that are added while it is inactive wait.
        active(active: bool) => set_active(active);
        /// Has pointer events in its box go to it.
        interactive() => set_interactive(true);
        /// Starts an action.
        run(action: Action) => run(action);
        /// Adds a component whose handle is not needed.
        with(component: impl Definition) => add(component);
    }

    /// Adds a component and gives its handle, which also serves as the node's.
    #[track_caller]
    #[allow(clippy::should_implement_trait)] // It is the word that `Node::add` uses.
    pub fn add<D: Definition>(self, component: D) -> Result<D::Handle> {
        let node = self.node.clone()?;
        self.settle(node, node.add(self.cx, component))
    }

    /// Gives the node.
    #[inline]
    pub fn done(self) -> Result<Node> {
        self.node
    }
}
