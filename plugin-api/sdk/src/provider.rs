//! Providing an interface, and answering its calls.

use copra_abi::service::Service;
use copra_abi::{Encoded, Outcome};
use copra_reflect::{Buffer, Context, Encoder, Wire};

use crate::boundary::{catch, guard};
use crate::runtime::{Runtime, leak_encoded};
use crate::{Cx, Plugin, ProvidedBy, Registry};

impl Registry {
    /// Provides the interface `I`, served by this library's plugin `P`, under the plugin's id.
    pub fn interface<I: ProvidedBy<P>, P: Plugin>(&mut self) -> &mut Self {
        self.interface_named::<I, P>(&self.id.clone())
    }

    /// Provides an interface under a name by which a config can choose it from several.
    pub fn interface_named<I: ProvidedBy<P>, P: Plugin>(&mut self, name: &str) -> &mut Self {
        self.add(I::ID, name, |_| table::<I, P>())
    }
}

fn table<I: ProvidedBy<P>, P: Plugin>() -> Service {
    Service { state: 0, signature: leak_encoded(&I::methods()), call: call::<I, P> }
}

extern "C" fn call<I: ProvidedBy<P>, P: Plugin>(
    _: usize,
    method: u32,
    arguments: Encoded<'_>,
    out: &mut Buffer,
) -> Outcome {
    guard(|| {
        let cx = Cx { is_serving: true, ..Cx::new(Runtime::get()?) };
        let (mut plugin, arguments) = (cx.plugin::<P>()?, Wire::from(arguments).list()?);
        // The caller gets a panic as an error, which must not look like the caller's own.
        let mut panicked = true;
        let answered = catch(|| {
            let answered = I::dispatch(&mut plugin, &cx, method, arguments, &mut Encoder::new(out));
            panicked = false;
            answered
        });
        if panicked { answered.context(format!("plugin \"{}\"", cx.runtime.id)) } else { answered }
    })
}
