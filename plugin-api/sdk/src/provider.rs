//! Providing an interface, and answering its calls.

use std::cell::RefCell;

use copra_abi::service::Service;
use copra_abi::{Encoded, Outcome};
use copra_reflect::{Buffer, Context, Encoder, Result, Wire};

use crate::boundary::{catch, guard};
use crate::runtime::{Runtime, leak_encoded};
use crate::{Cx, Interface, Plugin, ProvidedBy, Registry};

impl Registry {
    /// Provides the interface `I`, served by this library's plugin `P`, under the plugin's id.
    pub fn interface<I: ProvidedBy<P>, P: Plugin>(&mut self) -> &mut Self {
        self.interface_named::<I, P>(&self.id.clone())
    }

    /// Provides an interface under a name by which a config can choose it from several.
    pub fn interface_named<I: ProvidedBy<P>, P: Plugin>(
        &mut self,
        name: impl AsRef<str>,
    ) -> &mut Self {
        self.add(I::ID, name.as_ref(), |_| table::<I>(call_plugin::<I, P>))
    }

    /// Provides an interface under a name, served by this library's [state](Cx::state) of the type
    /// `RefCell<S>`. A game can do this too.
    pub fn interface_from_state<I: ProvidedBy<S>, S: Default + 'static>(
        &mut self,
        name: impl AsRef<str>,
    ) -> &mut Self {
        self.add(I::ID, name.as_ref(), |_| table::<I>(call_state::<I, S>))
    }
}

type Call = extern "C" fn(usize, u32, Encoded<'_>, &mut Buffer) -> Outcome;

fn table<I: Interface>(call: Call) -> Service {
    Service { state: 0, signature: leak_encoded(&I::methods()), call }
}

extern "C" fn call_plugin<I: ProvidedBy<P>, P: Plugin>(
    _: usize,
    method: u32,
    arguments: Encoded<'_>,
    out: &mut Buffer,
) -> Outcome {
    guard(|| {
        let cx = Cx { is_serving: true, ..Cx::new(Runtime::get()?) };
        answer::<I, P>(&cx, &mut *cx.plugin()?, method, arguments, out)
    })
}

extern "C" fn call_state<I: ProvidedBy<S>, S: Default + 'static>(
    _: usize,
    method: u32,
    arguments: Encoded<'_>,
    out: &mut Buffer,
) -> Outcome {
    guard(|| {
        let cx = Cx { is_serving: true, ..Cx::new(Runtime::get()?) };
        let state = cx.state::<RefCell<S>>();
        let busy = "the provider is already in use further up this call";
        answer::<I, S>(
            &cx,
            &mut *state.try_borrow_mut().ok().context(busy)?,
            method,
            arguments,
            out,
        )
    })
}

fn answer<I: ProvidedBy<P>, P>(
    cx: &Cx,
    provider: &mut P,
    method: u32,
    arguments: Encoded<'_>,
    out: &mut Buffer,
) -> Result {
    let arguments = Wire::from(arguments).list()?;
    // The caller gets a panic as an error, which must not look like the caller's own.
    let mut panicked = true;
    let answered = catch(|| {
        let answered = I::dispatch(provider, cx, method, arguments, &mut Encoder::new(out));
        panicked = false;
        answered
    });
    if panicked { answered.context(format!("plugin \"{}\"", cx.runtime.id)) } else { answered }
}
