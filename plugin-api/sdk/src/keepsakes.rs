//! The assets that this library has made, which the host knows by their tokens.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use copra_reflect::Value;
use rustc_hash::FxHashMap;

/// Holding it holds the textures and assets that it refers to.
pub struct Kept {
    pub value: Rc<dyn Any>,
    pub facts: Box<dyn Fn() -> Value>,
    _parts: Vec<Box<dyn Any>>,
}

impl Kept {
    pub fn new<A: 'static>(value: Rc<A>, parts: Vec<Box<dyn Any>>, facts: fn(&A) -> Value) -> Self {
        Self { value: value.clone(), facts: Box::new(move || facts(&value)), _parts: parts }
    }
}

#[derive(Default)]
pub struct Keepsakes {
    kept: RefCell<FxHashMap<u64, Rc<Kept>>>,
    last_token: Cell<u64>,
}

impl Keepsakes {
    pub fn insert(&self, kept: Kept) -> u64 {
        let token = self.last_token.get() + 1;
        self.last_token.set(token);
        self.kept.borrow_mut().insert(token, Rc::new(kept));
        token
    }

    pub fn get(&self, token: u64) -> Option<Rc<Kept>> {
        self.kept.borrow().get(&token).cloned()
    }

    pub fn remove(&self, token: u64) -> Option<Rc<Kept>> {
        self.kept.borrow_mut().remove(&token)
    }
}
