//! Calling a plugin's interface. The host has no SDK, so it finds methods by name.

use copra::records::Method;
use copra::{Buffer, Context, Lift, Property, Result, Value, Wire};
use copra_abi::service::Service;
use copra_core::engine::Engine;
use copra_core::plugins::Table;

pub struct Call {
    service: Table<Service>,
    place: u32,
    pub method: Method,
}

impl Call {
    /// `provider` picks one of several, and is otherwise empty.
    pub fn find(engine: &Engine, interface: &str, provider: &str, name: &str) -> Result<Self> {
        let service = engine.plugins.providers.borrow_mut().service(interface, provider)?;
        let methods: Vec<Method> = Wire::from(service.signature).decode()?;
        let found = (0..).zip(methods).find(|(_, method)| method.name == name);
        let (place, method) =
            found.context(format!("the provider of {interface} has no `{name}`"))?;
        Ok(Self { service, place, method })
    }

    /// Gives the encoded result.
    pub fn make(&self, arguments: Vec<Value>) -> Result<Vec<u8>> {
        let (arguments, mut reply) = (Value::List(arguments).to_buffer(), Buffer::new());
        (self.service.call)(self.service.state, self.place, arguments.as_rslice(), &mut reply)
            .lift()?;
        Ok(Wire::new(&reply).list()?.next().unwrap_or_default().as_bytes().to_vec())
    }
}
