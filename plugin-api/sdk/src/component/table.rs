//! The table through which the host reaches a pool.

use std::any::TypeId;

use copra_abi::components::{ComponentType, Hook};
use copra_abi::events::{Event, Flow};
use copra_abi::{ComponentId, Encoded, NodeId, Outcome, Phase, RSlice, RStr};
use copra_reflect::records::ComponentInfo;
use copra_reflect::{Buffer, Encoder, Field, Result};

use super::Component;
use super::pool::Pool;
use crate::boundary::guard;
use crate::runtime::{AnyPool, Runtime, leak_encoded};
use crate::{AnyComponent, Node};

pub fn table<C: Component>(runtime: &'static Runtime) -> ComponentType {
    let pool: &'static Pool<C> = Box::leak(Box::new(Pool::new(runtime)));
    runtime.pools_by_type.borrow_mut().insert(TypeId::of::<C>(), pool);
    table_of(runtime, pool, &ComponentInfo { doc: C::TYPE_DOC.into(), ..info::<C>(C::fields()) })
}

pub fn info<C: Component>(fields: Vec<Field>) -> ComponentInfo {
    ComponentInfo {
        fields,
        anchor: C::ANCHOR,
        roles: C::ROLES.names(),
        runs_in_edit_mode: C::RUNS_IN_EDIT_MODE,
        internal: C::IS_INTERNAL,
        ..Default::default()
    }
}

pub fn table_of(
    runtime: &Runtime,
    pool: &'static dyn AnyPool,
    info: &ComponentInfo,
) -> ComponentType {
    let info = leak_encoded(info);
    let mut pools = runtime.pools.borrow_mut();
    // The host takes a table with a known `state` for a new version of the same type.
    let state =
        pools.iter().position(|&known| std::ptr::addr_eq(known, pool)).unwrap_or_else(|| {
            pools.push(pool);
            pools.len() - 1
        });
    ComponentType { state, info, create, get, set, hook, run, draw, event }
}

#[inline]
fn with_pool<T>(state: usize, body: impl FnOnce(&dyn AnyPool) -> Result<T>) -> Outcome<T> {
    guard(|| {
        let pool = Runtime::get()?.pools.borrow()[state];
        body(pool)
    })
}

extern "C" fn create(
    state: usize,
    id: ComponentId,
    node: NodeId,
    given: Encoded<'_>,
) -> Outcome<u32> {
    with_pool(state, |pool| pool.create(AnyComponent { id, node: Node(node) }, given.into()))
}

extern "C" fn get(state: usize, slot: u32, key: RStr<'_>, out: &mut Buffer) -> Outcome {
    with_pool(state, |pool| pool.get(slot, &key, &mut Encoder::new(out)))
}

extern "C" fn set(state: usize, slot: u32, key: RStr<'_>, value: Encoded<'_>) -> Outcome {
    with_pool(state, |pool| pool.set(slot, &key, value.into()))
}

extern "C" fn hook(state: usize, slot: u32, hook: Hook) -> Outcome<bool> {
    with_pool(state, |pool| pool.hook(slot, hook))
}

extern "C" fn event(state: usize, slot: u32, event: &Event<'_>) -> Outcome<Flow> {
    with_pool(state, |pool| pool.event(slot, event))
}

// The pool reports each failing instance itself, so these two have nothing to return.
extern "C" fn run(state: usize, phase: Phase) {
    let _ = with_pool(state, |pool| {
        pool.run(phase);
        Ok(())
    });
}

extern "C" fn draw(state: usize, slots: RSlice<'_, u32>) {
    let _ = with_pool(state, |pool| {
        pool.draw(&slots);
        Ok(())
    });
}
