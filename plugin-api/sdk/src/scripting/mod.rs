//! What a plugin needs to run a scripting language, whose types are known only while it runs.
//!
//! With [`Cx::catalog`], it can offer scripts all that the other plugins provide. A script may call
//! the engine, which may call the plugin back before it returns, so every callback here takes
//! `&self`.

mod game;
mod instances;

use copra_abi::components::Hook as RawHook;
use copra_abi::service::Service;
use copra_reflect::records::Method;
use copra_reflect::{Encoder, HandleKind, Items, Lift, Result, Value, Wire};
pub use game::ScriptGame;
pub use instances::{Instances, ScriptType, TypeInfo};

use crate::boundary::Found;
use crate::interface::Connection;
use crate::{AnyComponent, Cx, Node, Registry, markers};

/// A moment in a component's life.
pub type Hook = RawHook;
/// A point in the life of a run.
pub type Phase = copra_abi::Phase;

/// An interface that was found by its id, and whose values are given encoded.
#[derive(Clone, Copy)]
pub struct AnyInterface(Connection);

impl AnyInterface {
    /// Its methods, in order.
    pub fn methods(self) -> Result<Vec<Method>> {
        Wire::from(self.0.0.signature).decode()
    }

    /// Calls the method at that place in [`Self::methods`]. `reply` is given the result, and then
    /// the lists that the provider has filled.
    #[track_caller]
    pub fn call<R>(
        self,
        cx: &Cx,
        method: u32,
        arguments: impl FnOnce(&mut Encoder<'_>),
        reply: impl FnOnce(Items<'_>) -> Result<R>,
    ) -> Result<R> {
        self.0.call(cx, method, arguments, reply)
    }
}

impl Registry {
    /// Says that this plugin's callbacks run the game's scripts. A failure in one is then treated
    /// as the game's, and its message is shown without the plugin's name.
    pub fn runs_scripts(&mut self) -> &mut Self {
        self.info.runs_scripts = true;
        self
    }
}

impl Cx {
    /// A context that acts for a component, or with the default handle for none. It may be kept,
    /// and used in any later callback.
    #[inline]
    pub fn acting_for(&self, component: AnyComponent) -> Self {
        Self::of(self.runtime, component)
    }

    /// Finds an interface by its id. `provider` picks one of several, and is otherwise empty.
    #[track_caller]
    pub fn interface_by_id(
        &self,
        id: impl AsRef<str>,
        provider: impl AsRef<str>,
    ) -> Result<AnyInterface> {
        markers::types_by_name();
        Ok(AnyInterface(Connection(Found::<Service>::find(
            &self.runtime.core,
            id.as_ref(),
            provider.as_ref(),
        )?)))
    }

    /// Loads an asset of any kind for as long as `keeper` lives, and gives its handle and its
    /// properties. An empty `kind` takes whatever the file is.
    #[track_caller]
    pub fn load_any(
        &self,
        kind: impl AsRef<str>,
        path: impl AsRef<str>,
        keeper: Node,
    ) -> Result<(Value, Value)> {
        let (assets, host) = (&self.api().assets, self.host());
        let id = (assets.load)(host, kind.as_ref().into(), path.as_ref().into(), false).lift()?;
        let attached = (assets.attach)(host, id, keeper.0);
        let properties = self.runtime.receive(|out| (assets.read)(host, id, out).map(drop));
        (assets.release)(host, id);
        attached.lift()?;
        Ok((Value::Handle(HandleKind::ASSET, id.into()), properties?))
    }
}

impl Node {
    /// The handle as a number, as [`Encoder::handle`] takes it.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.into()
    }

    /// The opposite of [`Self::to_bits`]. Any other number gives a node that does not exist.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits.into())
    }
}
