//! Changing scenes, and the pace of time.

use copra_abi::NodeId;
use copra_abi::director::{Change, Stage};
use copra_reflect::records::Policy;
use copra_reflect::{Color, Lift, Property, Result, Value};
use glam::Vec2;

use crate::{Cx, Encode, Node, markers};

/// Keeps the stack of scenes. A change is queued, and made at the end of the frame's events, so it
/// is safe in any callback; several are made in order.
#[derive(Clone)]
pub struct Director<'a> {
    cx: &'a Cx,
    transition: Value,
}

/// How one scene gives way to the next. It is a component with a property in the
/// [role](crate::Roles) of `progress`, which the director puts on a node whose children `from` and
/// `to` hold the two scenes. The default is no transition.
#[derive(Clone, Debug, Default, PartialEq, Property)]
pub struct Transition(Value);

impl Transition {
    /// The transition that the component type `name` makes, lasting `duration` seconds.
    pub fn new(name: impl AsRef<str>, duration: f32) -> Self {
        markers::types_by_name();
        Self::of_type(name.as_ref(), duration)
    }

    /// For a caller that leaves the type's own marker.
    pub(crate) fn of_type(name: &str, duration: f32) -> Self {
        Self(Value::record().with("type", Value::from(name)).with("duration", duration))
    }

    /// The same with one of the component's properties set.
    #[must_use]
    pub fn with(self, key: impl AsRef<str>, value: impl Encode) -> Self {
        Self(self.0.with(key.as_ref(), value))
    }
}

impl Cx {
    /// The director.
    pub fn director(&self) -> Director<'_> {
        Director { cx: self, transition: Value::Nil }
    }

    /// Inside a component, its node. Elsewhere, the running scene.
    #[inline]
    pub fn node(&self) -> Node {
        if self.this.id.is_none() { self.scene() } else { self.this.node() }
    }

    /// Inside a component, the scene that its node is in. For a persistent node, and anywhere
    /// else, it is the [running one](Director::scene). While a plugin answers a component's call
    /// of its interface, it is that component's.
    #[inline]
    pub fn scene(&self) -> Node {
        let asker = match self.is_serving {
            true => Node((self.api().scene_extras.caller)(self.host())),
            false => self.this.node(),
        };
        asker.scene_root(self).unwrap_or_else(|| self.director().scene())
    }

    /// Makes an empty scene, to fill and hand to the director.
    #[track_caller]
    pub fn new_scene(&self) -> Result<Node> {
        self.load_scene("")
    }

    /// Builds a scene from an asset or a `user://` file, to hand to the director.
    #[track_caller]
    pub fn load_scene(&self, path: impl AsRef<str>) -> Result<Node> {
        (self.api().director.load_scene)(self.host(), path.as_ref().into()).lift().map(Node)
    }
}

impl Director<'_> {
    #[inline]
    fn stage(&self) -> Stage {
        (self.cx.api().director.stage)(self.cx.host())
    }

    #[track_caller]
    fn change(&self, change: Change, scene: NodeId) -> Result {
        let (cx, call) = (self.cx, self.cx.api().director.change);
        cx.runtime
            .send(|out| self.transition.encode(out), |how| call(cx.host(), change, scene, how))
    }

    /// Has the change that follows use a transition: `cx.director().with(fade).replace(scene)`.
    #[must_use]
    pub fn with(self, transition: Transition) -> Self {
        Self { transition: transition.0, ..self }
    }

    /// Discards every scene and shows this one.
    #[track_caller]
    pub fn run(&self, scene: Node) -> Result {
        self.change(Change::RUN, scene.0)
    }

    /// Discards the running scene and shows this one.
    #[track_caller]
    pub fn replace(&self, scene: Node) -> Result {
        self.change(Change::REPLACE, scene.0)
    }

    /// Shows this scene, and keeps the running one, stopped, to come back to.
    #[track_caller]
    pub fn push(&self, scene: Node) -> Result {
        self.change(Change::PUSH, scene.0)
    }

    /// Discards the running scene and goes back to the one before. With none, the run ends.
    #[track_caller]
    pub fn pop(&self) -> Result {
        self.change(Change::POP, NodeId::NONE)
    }

    /// The running scene; during a transition, the one coming in.
    pub fn scene(&self) -> Node {
        Node(self.stage().scene)
    }

    /// How many scenes are on the stack.
    pub fn depth(&self) -> u32 {
        self.stage().depth
    }

    /// Whether a transition is running. Input is held back while one is.
    pub fn in_transition(&self) -> bool {
        self.stage().in_transition
    }

    /// A node above every scene. Its children stay through every change of scene.
    pub fn persistent(&self) -> Node {
        Node(self.stage().persistent)
    }

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.stage().paused
    }

    /// Stops or restarts time for components, actions, timers and fixed steps. Input, events and
    /// drawing go on. To stop only part of a scene, see [`Node::set_paused`].
    pub fn set_paused(&self, paused: bool) {
        (self.cx.api().director.set_paused)(self.cx.host(), paused);
    }

    /// How fast time runs.
    pub fn time_scale(&self) -> f32 {
        self.stage().time_scale
    }

    /// Sets how fast time runs: 0.5 is slow motion.
    #[track_caller]
    pub fn set_time_scale(&self, scale: f32) -> Result {
        (self.cx.api().director.set_time_scale)(self.cx.host(), scale).lift()
    }
}

impl Node {
    #[inline]
    pub(crate) fn scene_root(self, cx: &Cx) -> Option<Self> {
        let ask = || Self((cx.api().scene_extras.scene_of)(cx.host(), self.0));
        (!self.is_none()).then(ask).filter(|it| !it.is_none())
    }

    #[track_caller]
    fn configure(self, cx: &Cx, key: &str, value: &impl Property) -> Result {
        cx.runtime.send(
            |out| out.record(|out| out.entry(key, value)),
            |settings| (cx.api().director.configure)(cx.host(), self.0, settings),
        )
    }

    /// Sets a scene's clear colour.
    #[track_caller]
    pub fn set_background(self, cx: &Cx, color: impl Into<Color>) -> Result {
        self.configure(cx, "background", &color.into())
    }

    /// Sets the size that a scene is made for, and how it is fitted to the screen.
    #[track_caller]
    pub fn set_design(self, cx: &Cx, size: impl Into<Vec2>, policy: Policy) -> Result {
        self.configure(cx, "design_size", &size.into())?;
        self.configure(cx, "policy", &policy)
    }
}
