//! Properties that a component and its world both hold.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use copra::prelude::*;
use copra::reflect::{Encoder, Field, Schema, Wire};

/// What a world writes, such as a velocity, is read from the component at once.
#[derive(Clone, Default)]
pub struct Shared<T>(Rc<RefCell<T>>);

impl<T> Deref for Shared<T> {
    type Target = RefCell<T>;

    fn deref(&self) -> &RefCell<T> {
        &self.0
    }
}

impl<T: Property> Property for Shared<T> {
    fn schema() -> Schema {
        T::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.borrow().encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        Ok(Self(Rc::new(RefCell::new(value.decode()?))))
    }
}

impl<T: Properties> Properties for Shared<T> {
    fn fields() -> Vec<Field> {
        T::fields()
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        self.borrow().encode_entries(out);
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        self.borrow().get(key, out)
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        self.borrow_mut().set(key, value)
    }
}
