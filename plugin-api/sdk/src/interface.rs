//! Calls from one plugin to another.

use std::any::TypeId;
use std::ops::{Deref, DerefMut};

use copra_abi::service::Service;
use copra_reflect::records::Method;
use copra_reflect::{Encoder, Error, Items, Lift, Marker, Property, Result, Wire, bail};

use crate::boundary::Found;
use crate::runtime::Runtime;
use crate::{Cx, markers};

/// The client of an interface between plugins. [`interface`](macro@crate::interface) makes one.
pub trait Interface: Copy + 'static {
    /// A name and a version, such as `copra.audio/1`.
    const ID: &'static str;

    #[doc(hidden)]
    fn methods() -> Vec<Method>;

    #[doc(hidden)]
    fn connect(connection: Connection) -> Self;
}

/// An interface whose trait the plugin `P` implements.
pub trait ProvidedBy<P>: Interface {
    #[doc(hidden)]
    fn dispatch(
        provider: &mut P,
        cx: &Cx,
        method: u32,
        arguments: Items<'_>,
        out: &mut Encoder<'_>,
    ) -> Result;
}

/// A provider whose methods match the client's.
#[derive(Clone, Copy)]
pub struct Connection(pub(crate) Found<Service>);

impl Connection {
    /// Calls a method. An error has the place of the call, which is what its author can act on.
    #[track_caller]
    pub fn call<R>(
        self,
        cx: &Cx,
        method: u32,
        arguments: impl FnOnce(&mut Encoder<'_>),
        reply: impl FnOnce(Items<'_>) -> Result<R>,
    ) -> Result<R> {
        let set_caller = |node| (cx.api().scene_extras.set_caller)(cx.host(), node);
        let answered = cx.runtime.with_buffer(|sent| {
            Encoder::new(sent).list(arguments);
            cx.runtime.with_buffer(|out| {
                let outer = (!cx.is_serving).then(|| set_caller(cx.this.node().0));
                let outcome = (self.0.call)(self.0.state, method, sent.as_rslice(), out);
                outer.map(set_caller);
                outcome.lift()?;
                reply(Wire::new(out).list()?)
            })
        });
        match answered {
            Ok(answer) => Ok(answer),
            Err(error) => Err(Error::new(error.message()).at_key(error.key())),
        }
    }
}

/// Replaces a list's items with those that `value` encodes.
pub fn refill<T: Property>(list: &mut Vec<T>, value: Wire<'_>) -> Result {
    list.clear();
    for item in value.list()? {
        list.push(T::decode(item)?);
    }
    Ok(())
}

/// An empty list that keeps its memory for the next borrower.
pub struct Spare<T: 'static>(Vec<T>, &'static Runtime);

impl<T> Deref for Spare<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Spare<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> Drop for Spare<T> {
    fn drop(&mut self) {
        self.0.clear();
        let mut all = self.1.spare_lists.borrow_mut();
        let lists = all.entry(TypeId::of::<T>()).or_insert_with(|| Box::<Vec<Vec<T>>>::default());
        if let Some(lists) = lists.downcast_mut::<Vec<Vec<T>>>() {
            lists.push(std::mem::take(&mut self.0));
        }
    }
}

impl Cx {
    /// Finds the provider of an interface. Later calls cost one lookup.
    #[track_caller]
    pub fn interface<I: Interface>(&self) -> Result<I> {
        if let Some(&known) = self.runtime.connections.borrow().get(&TypeId::of::<I>()) {
            return Ok(I::connect(Connection(known)));
        }
        let connection = self.connect::<I>("")?;
        self.runtime.connections.borrow_mut().insert(TypeId::of::<I>(), connection.0);
        Ok(I::connect(connection))
    }

    /// Finds the provider with this name. The error lists the names that are installed.
    #[track_caller]
    pub fn interface_named<I: Interface>(&self, name: impl AsRef<str>) -> Result<I> {
        self.connect::<I>(name.as_ref()).map(I::connect)
    }

    /// The names of an interface's installed providers, in alphabetical order.
    pub fn providers<I: Interface>(&self) -> Vec<String> {
        markers::leave(const { &Marker::new(I::ID, "") });
        let list = self.api().app.providers;
        self.runtime.receive_always(|out| list(self.host(), I::ID.into(), out)).unwrap_or_default()
    }

    #[track_caller]
    fn connect<I: Interface>(&self, name: &str) -> Result<Connection> {
        markers::leave(const { &Marker::new(I::ID, "") });
        let service = Found::<Service>::find(&self.runtime.core, I::ID, name)?;
        let (ours, theirs) = (I::methods(), Wire::from(service.signature).decode::<Vec<Method>>()?);
        if let Some(method) = Method::first_unserved(&ours, &theirs) {
            bail!(
                "the provider of {} was built against a different layout: `{}` differs; \
                 build both against the same release of the interface",
                I::ID,
                method.name
            );
        }
        Ok(Connection(service))
    }

    #[doc(hidden)]
    pub fn spare<T: 'static>(&self) -> Spare<T> {
        let mut all = self.runtime.spare_lists.borrow_mut();
        let lists = all.get_mut(&TypeId::of::<T>()).and_then(|lists| lists.downcast_mut());
        Spare(lists.and_then(Vec::<Vec<T>>::pop).unwrap_or_default(), self.runtime)
    }
}
