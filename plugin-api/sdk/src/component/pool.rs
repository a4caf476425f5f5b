//! The instances of one component type. The host may call for one while another, or the same, is
//! in a callback, so each has its own cell and never moves.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;

use copra_abi::components::Hook;
use copra_abi::events::Flow;
use copra_abi::{ComponentId, Phase};
use copra_reflect::{Buffer, Encoder, Error, Result, Wire, unknown};

use super::Component;
use crate::boundary::catch;
use crate::callback::Callbacks;
use crate::draw::Canvas;
use crate::runtime::{AnyPool, Runtime};
use crate::{AnyComponent, Cx, Event};

const CHUNK: usize = 256;

struct Entry<C> {
    value: RefCell<Option<C>>,
    component: Cell<AnyComponent>,
    enabled: Cell<bool>,
    running: Cell<bool>,
    /// Whether it has had `on_load`, which one that is carried over from an older library has not.
    loaded: Cell<bool>,
}

/// A call that came while its component was in use.
enum Waiting<C> {
    Hook(fn(&mut C, &Cx) -> Result),
    Set(String, Buffer),
}

pub struct Pool<C: 'static> {
    runtime: &'static Runtime,
    chunks: RefCell<Vec<&'static [Entry<C>]>>,
    free: RefCell<Vec<u32>>,
    /// The instance that this library is in the middle of adding.
    pub incoming: Cell<Option<C>>,
    waiting: RefCell<VecDeque<(u32, AnyComponent, Waiting<C>)>>,
    has_waiting: Cell<bool>,
    /// The callbacks that `C` turned out not to have.
    unused: Cell<Callbacks>,
    canvas: Cell<Canvas>,
}

impl<C: Component> Pool<C> {
    pub fn new(runtime: &'static Runtime) -> Self {
        Self {
            runtime,
            chunks: RefCell::default(),
            free: RefCell::default(),
            incoming: Cell::new(None),
            waiting: RefCell::default(),
            has_waiting: Cell::new(false),
            unused: Cell::default(),
            canvas: Cell::default(),
        }
    }

    #[inline]
    fn entry(&self, slot: u32) -> &'static Entry<C> {
        &self.chunks.borrow()[slot as usize / CHUNK][slot as usize % CHUNK]
    }

    /// Every entry, including those of chunks that are added along the way.
    fn entries(&self) -> impl Iterator<Item = &'static Entry<C>> {
        (0..).map_while(|chunk| self.chunks.borrow().get(chunk).copied()).flatten()
    }

    /// The entries from a slot to the end of its chunk.
    fn rest_of_chunk(&self, slot: usize) -> Option<&'static [Entry<C>]> {
        self.chunks.borrow().get(slot / CHUNK).map(|&chunk| &chunk[slot % CHUNK..])
    }

    pub fn enabled(&'static self) -> impl Iterator<Item = AnyComponent> {
        self.entries().filter(|entry| entry.enabled.get()).map(|entry| entry.component.get())
    }

    fn vacant_slot(&self) -> u32 {
        let (mut free, mut chunks) = (self.free.borrow_mut(), self.chunks.borrow_mut());
        free.pop().unwrap_or_else(|| {
            let vacant = |_| Entry {
                value: RefCell::new(None),
                component: Cell::default(),
                enabled: Cell::new(false),
                running: Cell::new(false),
                loaded: Cell::new(false),
            };
            let first = (chunks.len() * CHUNK) as u32;
            chunks.push((0..CHUNK).map(vacant).collect::<Vec<_>>().leak());
            free.extend((first + 1..first + CHUNK as u32).rev());
            first
        })
    }

    #[track_caller]
    pub fn borrow(&self, slot: u32, id: ComponentId) -> Result<RefMut<'static, C>> {
        let known = (slot as usize) < self.chunks.borrow().len() * CHUNK;
        if !known || self.entry(slot).component.get().id != id {
            return Err(Error::new(format!("the component is not this library's {}", C::TYPE)));
        }
        match Self::lend(self.entry(slot)) {
            Some(value) => Ok(value),
            None => Err(Self::in_use()),
        }
    }

    #[inline]
    fn lend(entry: &'static Entry<C>) -> Option<RefMut<'static, C>> {
        RefMut::filter_map(entry.value.try_borrow_mut().ok()?, Option::as_mut).ok()
    }

    #[track_caller]
    fn in_use() -> Error {
        let advice = "use `self`, or send it an event";
        Error::new(format!("this {} is already in use further up this call; {advice}", C::TYPE))
    }

    /// Runs a callback, unless the component is in use, in turn with the calls that have waited.
    fn call<R>(&self, slot: u32, body: impl FnOnce(&mut C, &Cx) -> R) -> Option<R> {
        self.serve_waiting();
        let result = self.call_now(slot, body)?;
        self.serve_waiting();
        Some(result)
    }

    fn call_now<R>(&self, slot: u32, body: impl FnOnce(&mut C, &Cx) -> R) -> Option<R> {
        let entry = self.entry(slot);
        Some(body(&mut *Self::lend(entry)?, &Cx::of(self.runtime, entry.component.get())))
    }

    fn wait(&self, slot: u32, call: Waiting<C>) -> Result {
        self.waiting.borrow_mut().push_back((slot, self.entry(slot).component.get(), call));
        self.has_waiting.set(true);
        Ok(())
    }

    #[inline]
    fn serve_waiting(&self) {
        while self.has_waiting.get() && self.serve_next() {}
    }

    /// Makes the oldest call whose component is free. The rest keep their places meanwhile, since
    /// that call may lead to more of them being served.
    #[cold]
    fn serve_next(&self) -> bool {
        let is_free = |(slot, ..): &(u32, _, _)| self.entry(*slot).value.try_borrow_mut().is_ok();
        let place = self.waiting.borrow().iter().position(is_free);
        let next = place.and_then(|place| self.waiting.borrow_mut().remove(place));
        self.has_waiting.set(!self.waiting.borrow().is_empty());
        let Some((slot, component, call)) = next else { return false };
        if self.entry(slot).component.get() == component {
            let body = |value: &mut C, cx: &Cx| match call {
                Waiting::Hook(callback) => callback(value, cx),
                Waiting::Set(key, new) => self.change(value, cx, &key, Wire::new(&new)),
            };
            self.report(component, catch(|| self.call_now(slot, body).unwrap_or(Ok(()))));
        }
        true
    }

    #[inline]
    fn report(&self, component: AnyComponent, result: Result) {
        if let Err(error) = result {
            let report = self.runtime.api.components.report;
            report(self.runtime.host, component.id, error.into_failure());
        }
    }

    fn no_property(key: &str) -> Error {
        let listed = C::fields().into_iter().filter(|field| !field.hidden);
        unknown(&format!("{} property", C::TYPE), key, listed.map(|field| field.name))
    }

    fn change(&self, value: &mut C, cx: &Cx, key: &str, new: Wire<'_>) -> Result {
        self.runtime.with_buffer(|old| {
            if !value.get(key, &mut Encoder::new(old)) {
                return Err(Self::no_property(key));
            }
            value.set(key, new).map_err(|error| error.in_key(key))?;
            let changed = catch(|| value.on_change(cx, key));
            if changed.is_err() {
                value.set(key, Wire::new(old))?;
                value.on_change(cx, key)?;
            }
            changed
        })
    }

    fn destroy(&self, slot: u32) -> Result {
        let callback = Callbacks::of_hook(Hook::DESTROY);
        if !self.has(callback) {
            self.serve_waiting();
            return self.forget(slot);
        }
        let body = |it: &mut C, cx: &Cx| it.on_destroy(cx).map(|()| self.learn(cx, callback));
        let farewell = catch(|| self.call(slot, body).unwrap_or(Ok(())));
        self.forget(slot).and(farewell)
    }

    fn forget(&self, slot: u32) -> Result {
        let entry = self.entry(slot);
        entry.component.take();
        entry.enabled.set(false);
        entry.running.set(false);
        entry.loaded.set(false);
        let value = entry.value.try_borrow_mut().map_err(|_| Self::in_use())?.take();
        self.free.borrow_mut().push(slot);
        drop(value);
        Ok(())
    }

    #[inline]
    fn has(&self, callbacks: Callbacks) -> bool {
        !self.unused.get().has(callbacks)
    }

    /// Remembers it if the callback that was just made with `cx` was the default one.
    #[inline]
    fn learn(&self, cx: &Cx, callback: Callbacks) {
        if cx.ran_default_of::<C>(callback) {
            self.unused.set(self.unused.get().with(callback));
        }
    }

    /// False if `C` has left the hook's callback out.
    fn tell(&self, slot: u32, hook: Hook, body: fn(&mut C, &Cx) -> Result) -> Result<bool> {
        let callback = Callbacks::of_hook(hook);
        if self.has(callback) {
            let told = self.call(slot, |it, cx| body(it, cx).map(|()| self.learn(cx, callback)));
            told.unwrap_or_else(|| self.wait(slot, Waiting::Hook(body)))?;
        }
        Ok(self.has(callback))
    }

    fn run_each(&self, phase: Phase, body: impl Fn(&mut C, &Cx) -> Result) {
        let callback = Callbacks::of_phase(phase);
        self.serve_waiting();
        let mut cx = Cx::new(self.runtime);
        cx.known_dt = Some(cx.dt());
        let mut next = 0;
        // One guard serves the whole loop, which a failure leaves and then takes up again.
        while self.has(callback) {
            let result = catch(|| {
                while let Some(entries) = self.rest_of_chunk(next) {
                    for (entry, after) in entries.iter().zip(next + 1..) {
                        next = after;
                        if !entry.running.get() {
                            continue;
                        }
                        cx.this = entry.component.get();
                        Self::lend(entry).map_or(Ok(()), |mut value| body(&mut value, &cx))?;
                        if cx.ran_default_of::<C>(callback) {
                            return Ok(());
                        }
                        self.serve_waiting();
                    }
                }
                Ok(())
            });
            self.learn(&cx, callback);
            if result.is_ok() {
                break;
            }
            self.report(cx.this, result);
        }
    }
}

impl<C: Component> AnyPool for Pool<C> {
    fn create(&self, component: AnyComponent, properties: Wire<'_>) -> Result<u32> {
        let mut value = self.incoming.take().unwrap_or_default();
        for (key, given) in properties.record()? {
            if !value.set(key, given).map_err(|error| error.in_key(key))? {
                return Err(Self::no_property(key));
            }
        }
        let slot = self.vacant_slot();
        self.entry(slot).component.set(component);
        self.entry(slot).value.replace(Some(value));
        Ok(slot)
    }

    fn get(&self, slot: u32, key: &str, out: &mut Encoder<'_>) -> Result {
        let value = Self::lend(self.entry(slot)).ok_or_else(Self::in_use)?;
        if key.is_empty() {
            value.encode(out);
        } else if !value.get(key, out) {
            return Err(Self::no_property(key));
        }
        Ok(())
    }

    fn set(&self, slot: u32, key: &str, new: Wire<'_>) -> Result {
        self.call(slot, |value, cx| self.change(value, cx, key, new))
            .unwrap_or_else(|| self.wait(slot, Waiting::Set(key.into(), new.as_bytes().into())))
    }

    fn hook(&self, slot: u32, hook: Hook) -> Result<bool> {
        let entry = self.entry(slot);
        let callback = match hook {
            // The pool needs these for itself, whether or not `C` has their callbacks.
            Hook::LOAD => {
                entry.loaded.set(true);
                return self.tell(slot, hook, C::on_load).map(|_| true);
            }
            Hook::ENABLE | Hook::DISABLE => {
                entry.enabled.set(hook == Hook::ENABLE);
                let callback = if hook == Hook::ENABLE { C::on_enable } else { C::on_disable };
                return self.tell(slot, hook, callback).map(|has_own| has_own || C::IS_LISTED);
            }
            Hook::ENTER => C::on_enter,
            Hook::ENTER_TRANSITION_FINISHED => C::on_enter_transition_finished,
            Hook::START => C::start,
            Hook::EXIT_TRANSITION_STARTED => C::on_exit_transition_started,
            Hook::EXIT => C::on_exit,
            Hook::CLEANUP => C::on_cleanup,
            Hook::CHECK => C::on_check,
            Hook::RELOAD => {
                let has_own = self.tell(slot, hook, C::on_reload)?;
                if !has_own && !entry.loaded.get() {
                    Cx::new(self.runtime).note_lost_fields::<C>();
                }
                return Ok(has_own);
            }
            Hook::DESTROY => return self.destroy(slot).map(|()| true),
            Hook::FORGET => return self.forget(slot).map(|()| true),
            Hook::STILL_ENABLED => {
                entry.enabled.set(true);
                return Ok(true);
            }
            Hook::RESUME | Hook::SUSPEND => {
                entry.running.set(hook == Hook::RESUME);
                return Ok(self.has(Callbacks::UPDATES));
            }
            _ => return Ok(false),
        };
        self.tell(slot, hook, callback)
    }

    fn run(&self, phase: Phase) {
        match phase {
            Phase::FIXED_UPDATE => self.run_each(phase, C::fixed_update),
            Phase::UPDATE => self.run_each(phase, C::update),
            Phase::LATE_UPDATE => self.run_each(phase, C::late_update),
            _ => {}
        }
    }

    fn draw(&self, slots: &[u32]) {
        let mut canvas = self.canvas.take();
        for &slot in slots.iter().take_while(|_| self.has(Callbacks::DRAW)) {
            let drawn = catch(|| {
                let paint = |value: &mut C, cx: &Cx| {
                    value.draw(cx, &mut canvas)?;
                    self.learn(cx, Callbacks::DRAW);
                    canvas.submit(cx)
                };
                self.call(slot, paint).unwrap_or(Ok(()))
            });
            canvas.clear();
            self.report(self.entry(slot).component.get(), drawn);
        }
        self.canvas.set(canvas);
    }

    fn event(&self, slot: u32, event: &copra_abi::events::Event<'_>) -> Result<Flow> {
        self.call(slot, |value, cx| {
            Event::deliver::<C>(cx, event, |event| value.on_event(cx, event))
        })
        .unwrap_or_else(|| Err(Self::in_use()))
    }
}
