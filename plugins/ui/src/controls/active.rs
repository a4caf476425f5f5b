//! The few controls that need a look in each frame: those that have or want the focus, are under
//! the pointer, are held down, or have just changed. The others cost nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Bound;

use copra::AnyComponent;
use copra::prelude::*;

use super::AnyControl;

/// It is not in the plugin, which is in use whenever it works a control.
#[derive(Default)]
pub struct ActiveControls(RefCell<BTreeMap<AnyComponent, AnyControl>>);

impl ActiveControls {
    pub fn insert(&self, control: AnyControl) {
        self.0.borrow_mut().insert(control.component(), control);
    }

    pub fn remove(&self, control: AnyComponent) {
        self.0.borrow_mut().remove(&control);
    }
}

/// They are all enabled and on the screen. The set may change along the way.
pub fn all(cx: &Cx) -> impl Iterator<Item = AnyControl> {
    let active = cx.state::<ActiveControls>();
    let after = move |start: Bound<AnyComponent>| {
        Some(*active.0.borrow().range((start, Bound::Unbounded)).next()?.1)
    };
    std::iter::successors(after(Bound::Unbounded), move |last| {
        after(Bound::Excluded(last.component()))
    })
    .filter(|control| control.component().exists(cx))
}
