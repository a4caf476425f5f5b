//! Component types that are made up while the game runs, as a scripting plugin's are.

use copra_abi::components::{ComponentType, Hook};
use copra_abi::events::{Event, Flow};
use copra_abi::{Interface, Phase};
use copra_reflect::records::Catalog;
use copra_reflect::{Encoder, Field, Property, Result, Value, Wire, unknown};

use super::Component;
use super::pool::Pool;
use super::table::{info, table_of};
use crate::runtime::AnyPool;
use crate::{AnyComponent, Cx, boundary};

/// Gives a pool of `C` another name, and the properties that go with that.
struct Defined<C: 'static> {
    pool: Pool<C>,
    name: String,
    fields: Vec<Field>,
}

impl<C> Defined<C> {
    fn check(&self, key: &str) -> Result {
        let names = self.fields.iter().map(|field| &field.name);
        match names.clone().any(|name| name == key) {
            true => Ok(()),
            false => Err(unknown(&format!("{} property", self.name), key, names)),
        }
    }
}

impl<C: Component> AnyPool for Defined<C> {
    fn create(&self, component: AnyComponent, given: Wire<'_>) -> Result<u32> {
        given.record()?.try_for_each(|(key, _)| self.check(key))?;
        let entry = |field: &Field| {
            let value = given.get(&field.name).map_or(Ok(field.default.clone()), Wire::decode)?;
            Ok((field.name.clone(), value))
        };
        let all = Value::Record(self.fields.iter().map(entry).collect::<Result<_>>()?);
        self.pool.create(component, Wire::new(&all.to_buffer()))
    }

    fn get(&self, slot: u32, key: &str, out: &mut Encoder<'_>) -> Result {
        if !key.is_empty() {
            self.check(key)?;
        }
        self.pool.get(slot, key, out)
    }

    fn set(&self, slot: u32, key: &str, value: Wire<'_>) -> Result {
        self.check(key).and_then(|()| self.pool.set(slot, key, value))
    }

    fn hook(&self, slot: u32, hook: Hook) -> Result<bool> {
        self.pool.hook(slot, hook)
    }

    fn run(&self, phase: Phase) {
        self.pool.run(phase);
    }

    fn draw(&self, slots: &[u32]) {
        self.pool.draw(slots);
    }

    fn event(&self, slot: u32, event: &Event<'_>) -> Result<Flow> {
        self.pool.event(slot, event)
    }
}

impl Cx {
    /// Adds a component type whose name and properties are known only now, such as a script's.
    /// It exists from the next frame, or for the first scene if a plugin's `start` defines it.
    ///
    /// Each instance is a `C`, which must take any key: a `BTreeMap<String, Value>` with
    /// `#[property(flatten)]` does. `cx.component().type_name(cx)` tells it which type it is.
    #[track_caller]
    pub fn define_component<C: Component>(
        &self,
        name: impl AsRef<str>,
        fields: Vec<Field>,
    ) -> Result {
        let name = name.as_ref();
        let info = info::<C>(fields.clone());
        let pool = Defined { pool: Pool::<C>::new(self.runtime), name: name.to_owned(), fields };
        let table = table_of(self.runtime, Box::leak(Box::new(pool)), &info);
        boundary::provide(&self.runtime.core, ComponentType::ID, name, table)
    }

    /// Every node property, component type, action type, event and interface that there is, with
    /// their schemas.
    #[track_caller]
    pub fn catalog(&self) -> Result<Catalog> {
        self.runtime.receive(|out| (self.api().components.catalog)(self.host(), out))
    }
}
