//! The few controls that need a look in each frame: those that have or want the focus, are under
//! the pointer, are held down, or have just changed. The others cost nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Bound;

use copra::AnyComponent;
use copra::prelude::*;

use super::AnyControl;

thread_local! {
    /// It is not in the plugin, which is in use whenever it works a control.
    static ACTIVE: RefCell<BTreeMap<AnyComponent, AnyControl>> = RefCell::default();
}

pub fn insert(control: AnyControl) {
    ACTIVE.with_borrow_mut(|active| active.insert(control.component(), control));
}

pub fn remove(control: AnyComponent) {
    ACTIVE.with_borrow_mut(|active| active.remove(&control));
}

/// They are all enabled and on the screen. The set may change along the way.
pub fn all(cx: &Cx) -> impl Iterator<Item = AnyControl> {
    let after = |start: Bound<AnyComponent>| {
        ACTIVE.with_borrow(|active| Some(*active.range((start, Bound::Unbounded)).next()?.1))
    };
    std::iter::successors(after(Bound::Unbounded), move |last| {
        after(Bound::Excluded(last.component()))
    })
    .filter(|control| control.component().exists(cx))
}
