//! The components. Each checks its properties, and hands them to the simulation.

mod body;
mod collider;
mod joint;
mod state;
mod tiles;

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use copra::prelude::*;
use copra::reflect::{Encoder, Field, Schema, Wire};
use copra::standard::physics::Feature;

use crate::simulation;
use crate::simulation::Part;

pub fn register(registry: &mut Registry) {
    registry.component::<body::BodyComponent>().component::<body::CharacterComponent>();
    registry.component::<collider::ColliderComponent>().component::<tiles::TileColliderComponent>();
    registry.component::<joint::JointComponent>();
}

/// Properties that a world holds too, so that what it writes, such as a velocity, is read at once.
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

/// Hands over what the current component brings, if it is valid and the backend has what it uses:
/// each feature comes with whether it is used, and the key to blame.
fn submit(cx: &Cx, part: Result<Part>, uses: &[(Feature, bool, &str)]) -> Result {
    let submitted = part.and_then(|part| {
        let mut simulation = simulation();
        let solver = simulation.solver(cx)?;
        for &(feature, _, key) in uses.iter().filter(|(_, used, _)| *used) {
            solver.require(cx, feature).map_err(|error| error.at_key(key))?;
        }
        simulation.set(cx.component(), part);
        Ok(())
    });
    crate::check::naming(cx, cx.node(), submitted)
}

/// The callbacks after which a component may belong somewhere else.
macro_rules! follow_lifecycle {
    () => {
        $crate::components::follow_lifecycle!(on_enter, on_enable, on_disable, on_destroy);
    };
    ($($callback:ident),*) => {$(
        fn $callback(&mut self, cx: &Cx) -> Result {
            $crate::simulation().touch(cx.component());
            Ok(())
        }
    )*};
}
use follow_lifecycle;
