//! Handles of components, and finding them on nodes.

use std::any::TypeId;
use std::cell::RefMut;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use copra_abi::RVec;
use copra_abi::components::Placement;
use copra_reflect::{
    Context, Encoder, Error, HandleKind, Lift, Property, Result, Schema, Value, Wire,
};

use super::Component;
use super::pool::Pool;
use crate::runtime::Runtime;
use crate::{AnyComponent, Cx, Encode, Node, markers};

/// A type that names a kind of component: a [`Component`] of this library, or a handle such as
/// [`Sprite`](crate::standard::sprite::Sprite).
pub trait ComponentKind {
    /// Its `type` in scene files.
    const TYPE: &'static str;
    /// What refers to one.
    type Handle;

    #[doc(hidden)]
    fn handle(component: AnyComponent) -> Self::Handle;
}

/// What can be added to a node: a [`Component`] of this library, or the properties of another's.
pub trait Definition {
    /// What refers to it once it is added.
    type Handle;

    #[doc(hidden)]
    #[track_caller]
    fn add_to(self, cx: &Cx, node: Node) -> Result<Self::Handle>;
}

impl AnyComponent {
    #[track_caller]
    fn placement(self, cx: &Cx) -> Result<Placement> {
        (cx.api().components.placement)(cx.host(), self.id).lift()
    }

    /// Whether the component is there, and neither it nor its node has been removed.
    pub fn exists(self, cx: &Cx) -> bool {
        !self.id.is_none() && self.placement(cx).is_ok_and(|placement| !placement.removed)
    }

    /// Its `type`.
    #[track_caller]
    pub fn type_name(self, cx: &Cx) -> Result<&'static str> {
        Ok(self.placement(cx)?.type_name.as_str())
    }

    /// Its typed handle, if it is a `K`.
    pub fn downcast<K: ComponentKind>(self, cx: &Cx) -> Option<K::Handle> {
        (self.type_name(cx).ok()? == K::TYPE).then(|| K::handle(self))
    }

    /// Whether it is enabled.
    #[track_caller]
    pub fn is_enabled(self, cx: &Cx) -> Result<bool> {
        Ok(self.placement(cx)?.enabled)
    }

    /// Enables or disables it. A disabled component gets no update or event, and draws nothing.
    #[track_caller]
    pub fn set_enabled(self, cx: &Cx, enabled: bool) -> Result {
        (cx.api().components.set_enabled)(cx.host(), self.id, enabled).lift()
    }

    /// Takes it off its node. Its last callbacks come later in the frame.
    #[track_caller]
    pub fn remove(self, cx: &Cx) -> Result {
        (cx.api().components.remove)(cx.host(), self.id).lift()
    }

    /// Reports a failure as the component's own, which disables it. It is for a plugin that works
    /// on its components in its own callback, which would be stopped by passing the error on.
    pub fn report_failure(self, cx: &Cx, error: Error) {
        (cx.api().components.report)(cx.host(), self.id, error.into_failure());
    }

    /// Has its `draw` called before the next picture.
    #[track_caller]
    pub fn redraw(self, cx: &Cx) -> Result {
        (cx.api().components.redraw)(cx.host(), self.id).lift()
    }

    /// Reads one of its properties.
    #[track_caller]
    pub fn property<T: Property>(self, cx: &Cx, key: impl AsRef<str>) -> Result<T> {
        cx.runtime
            .receive(|out| (cx.api().components.get)(cx.host(), self.id, key.as_ref().into(), out))
    }

    /// Writes one of its properties.
    #[track_caller]
    pub fn set_property(self, cx: &Cx, key: impl AsRef<str>, value: impl Encode) -> Result {
        let set = cx.api().components.set;
        cx.runtime.send(
            |out| value.encode_into(out),
            |value| set(cx.host(), self.id, key.as_ref().into(), value),
        )
    }
}

impl Property for AnyComponent {
    fn schema() -> Schema {
        Schema::Handle
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.handle(HandleKind::COMPONENT, self.id.into());
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        let mut component =
            Self { id: value.handle(HandleKind::COMPONENT)?.into(), node: Node::NONE };
        if !component.id.is_none() {
            // A stale handle stays a stale handle: the error comes when it is used.
            let placement = component.placement(&Cx::new(Runtime::get()?));
            component.node = placement.map_or(Node::NONE, |placement| Node(placement.node));
        }
        Ok(component)
    }
}

/// A component of this library on a node. It also serves as the handle of its node.
pub struct Handle<C>(AnyComponent, PhantomData<fn() -> C>);

impl<C: Component> Handle<C> {
    /// Lends the component itself. This fails inside its own callbacks, which have `self`.
    /// Changes made this way do not call `on_change`.
    #[track_caller]
    pub fn get(self, cx: &Cx) -> Result<RefMut<'_, C>> {
        cx.pool::<C>()?.borrow(self.0.placement(cx)?.slot, self.0.id)
    }
}

impl<C> Deref for Handle<C> {
    type Target = AnyComponent;

    fn deref(&self) -> &AnyComponent {
        &self.0
    }
}

// By hand, since derives would ask the same of `C`.
impl<C> Clone for Handle<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Handle<C> {}

impl<C> Default for Handle<C> {
    fn default() -> Self {
        Self(AnyComponent::default(), PhantomData)
    }
}

impl<C> PartialEq for Handle<C> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<C> Eq for Handle<C> {}

impl<C> Hash for Handle<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<C> fmt::Debug for Handle<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<C: Component> Property for Handle<C> {
    fn schema() -> Schema {
        Schema::Component { of: <C as Component>::TYPE.to_owned() }
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.0.encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        Ok(Self(value.decode()?, PhantomData))
    }
}

impl<C: Component> ComponentKind for C {
    const TYPE: &'static str = C::TYPE;
    type Handle = Handle<C>;

    fn handle(component: AnyComponent) -> Handle<C> {
        Handle(component, PhantomData)
    }
}

impl<C: Component> Definition for C {
    type Handle = Handle<C>;

    fn add_to(self, cx: &Cx, node: Node) -> Result<Handle<C>> {
        // The value goes straight to the pool, so fields that are not properties arrive too.
        let pool = cx.pool::<C>()?;
        pool.incoming.set(Some(self));
        let added = node.add_encoded(cx, <C as Component>::TYPE, |_| {});
        pool.incoming.take();
        added.map(C::handle)
    }
}

impl Cx {
    #[track_caller]
    fn pool<C: Component>(&self) -> Result<&'static Pool<C>> {
        let pool = self.runtime.pools_by_type.borrow().get(&TypeId::of::<C>()).copied();
        match pool.and_then(|pool| pool.downcast_ref()) {
            Some(pool) => Ok(pool),
            None => Err(Error::new(format!(
                "the component type \"{}\" is not registered; add `registry.component::<{}>()` \
                 to `register`",
                <C as Component>::TYPE,
                std::any::type_name::<C>().rsplit("::").next().unwrap_or_default()
            ))),
        }
    }

    /// Every enabled `C` of this library whose node is on the screen, in a repeatable order.
    /// Inside a component, they are those of its own [scene](Self::scene) and the persistent ones.
    #[track_caller]
    pub fn all<C: Component>(&self) -> Result<impl Iterator<Item = Handle<C>>> {
        const { assert!(C::IS_LISTED, "`Cx::all` cannot list a type whose `IS_LISTED` is false") };
        let own = (!self.this.id.is_none()).then(|| self.scene());
        // Outside a transition, all that is on the screen is the running scene's or persistent.
        let director = self.director();
        let own = own.filter(|&own| own != director.scene() || director.in_transition());
        let is_near = move |found: &AnyComponent| {
            own.is_none_or(|own| found.node.scene_root(self).is_none_or(|scene| scene == own))
        };
        Ok(self.pool::<C>()?.enabled().filter(|it| it.exists(self)).filter(is_near).map(C::handle))
    }
}

impl Node {
    /// Adds a component.
    #[track_caller]
    #[allow(clippy::should_implement_trait)] // It is not arithmetic, and takes a context.
    pub fn add<D: Definition>(self, cx: &Cx, component: D) -> Result<D::Handle> {
        component.add_to(cx, self)
    }

    /// Adds a component by the name of its type, with a record of properties.
    #[track_caller]
    pub fn add_named(
        self,
        cx: &Cx,
        type_name: impl AsRef<str>,
        properties: &Value,
    ) -> Result<AnyComponent> {
        markers::types_by_name();
        self.add_encoded(cx, type_name.as_ref(), |out| {
            properties.entries().iter().for_each(|(key, value)| out.entry(key, value));
        })
    }

    #[doc(hidden)]
    #[track_caller]
    #[inline]
    pub fn add_encoded(
        self,
        cx: &Cx,
        type_name: &str,
        entries: impl FnOnce(&mut Encoder<'_>),
    ) -> Result<AnyComponent> {
        let add = cx.api().components.add;
        let call =
            |record: copra_abi::Encoded<'_>| add(cx.host(), self.0, type_name.into(), record);
        Ok(AnyComponent { id: cx.runtime.send(|out| out.record(entries), call)?, node: self })
    }

    /// Its components of one type, or with an empty name all of them, in the order added.
    #[track_caller]
    pub fn components_named(
        self,
        cx: &Cx,
        type_name: impl AsRef<str>,
    ) -> Result<Vec<AnyComponent>> {
        let mut ids = RVec::new();
        (cx.api().components.list)(cx.host(), self.0, type_name.as_ref().into(), &mut ids)
            .lift()?;
        Ok(ids.into_iter().map(|id| AnyComponent { id, node: self }).collect())
    }

    /// Its components of one type, in the order added.
    #[track_caller]
    pub fn components<K: ComponentKind>(self, cx: &Cx) -> Result<Vec<K::Handle>> {
        Ok(self.components_named(cx, K::TYPE)?.into_iter().map(K::handle).collect())
    }

    /// Its first component of one type, if the node exists and has one.
    pub fn try_component<K: ComponentKind>(self, cx: &Cx) -> Option<K::Handle> {
        let mut ids = cx.runtime.component_ids.take();
        let listed = (cx.api().components.list)(cx.host(), self.0, K::TYPE.into(), &mut ids);
        let first = ids.first().filter(|_| listed.is_ok()).copied();
        ids.clear();
        cx.runtime.component_ids.set(ids);
        first.map(|id| K::handle(AnyComponent { id, node: self }))
    }

    /// The first component of one type on the node that [`Self::find`] gives.
    #[track_caller]
    pub fn find_component<K: ComponentKind>(
        self,
        cx: &Cx,
        path: impl AsRef<str>,
    ) -> Result<K::Handle> {
        self.find(cx, path.as_ref())?.component::<K>(cx)
    }

    /// Its first component of one type. It is an error if there is none.
    #[track_caller]
    pub fn component<K: ComponentKind>(self, cx: &Cx) -> Result<K::Handle> {
        match self.try_component::<K>(cx) {
            Some(handle) => Ok(handle),
            None => None.context(format!("node \"{}\" has no {}", self.name(cx)?, K::TYPE)),
        }
    }
}
