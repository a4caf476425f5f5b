//! State that a whole library shares, outside its game or plugin.

use std::any::TypeId;
use std::rc::Rc;

use crate::Cx;

impl Cx {
    /// This library's one `T`, which starts as its default. Unlike [`Self::plugin`] it never fails,
    /// even in a callback that the plugin itself has set off.
    ///
    /// It is shared, so keep what changes in a `Cell` or a `RefCell`, and end each borrow before a
    /// call that may come back to it. Under `--watch`, a newer library starts with a new one.
    pub fn state<T: Default + 'static>(&self) -> Rc<T> {
        let known = self.runtime.states.borrow().get(&TypeId::of::<T>()).cloned();
        known.and_then(|state| state.downcast().ok()).unwrap_or_else(|| {
            let state = Rc::<T>::default();
            self.runtime.states.borrow_mut().insert(TypeId::of::<T>(), state.clone());
            state
        })
    }
}
