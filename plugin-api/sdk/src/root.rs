//! The table through which the host drives a library's game or plugin.

use std::marker::PhantomData;

use copra_abi::events::{Event as RawEvent, Flow};
use copra_abi::system::System;
use copra_abi::{Encoded, Interface, Outcome, Phase, RStr};
use copra_reflect::records::SystemInfo;
use copra_reflect::{Buffer, Encoder, Result, Wire};

use crate::boundary::guard;
use crate::runtime::{Runtime, leak_encoded};
use crate::{Cx, Event, Game, Plugin, Registry};

/// A game or a plugin, as the host drives it.
pub trait Root: 'static {
    /// The user's type.
    type Value: Default + 'static;
    /// The id under which its table is provided.
    const ID: &'static str;

    /// Collects what it declares.
    fn register(registry: &mut Registry);
    /// Runs a phase.
    fn run(value: &mut Self::Value, cx: &Cx, phase: Phase) -> Result;
    /// Delivers an event.
    fn event(value: &mut Self::Value, cx: &Cx, event: &Event<'_>) -> Result;
    /// Writes its properties.
    fn state(cx: &Cx, out: &mut Encoder<'_>) -> Result;
    /// Changes one of its properties.
    fn restore(cx: &Cx, key: &str, value: Wire<'_>) -> Result;
}

/// Drives a [`Game`].
pub struct AsGame<G>(PhantomData<G>);

impl<G: Game> Root for AsGame<G> {
    type Value = G;
    const ID: &'static str = copra_abi::system::GAME;

    fn register(registry: &mut Registry) {
        G::register(registry);
        registry.info.fields = G::fields();
    }

    fn run(game: &mut G, cx: &Cx, phase: Phase) -> Result {
        match phase {
            Phase::START => game.start(cx),
            Phase::FIXED_UPDATE => game.fixed_update(cx),
            Phase::UPDATE => game.update(cx),
            Phase::LATE_UPDATE => game.late_update(cx),
            Phase::STOP => game.stop(cx),
            Phase::RELOAD => game.on_reload(cx),
            _ => Ok(()),
        }
    }

    fn event(game: &mut G, cx: &Cx, event: &Event<'_>) -> Result {
        game.on_event(cx, event)
    }

    fn state(cx: &Cx, out: &mut Encoder<'_>) -> Result {
        cx.game::<G>()?.encode(out);
        Ok(())
    }

    fn restore(cx: &Cx, key: &str, value: Wire<'_>) -> Result {
        cx.game::<G>()?.set(key, value).map(drop)
    }
}

/// Drives a [`Plugin`].
pub struct AsPlugin<P>(PhantomData<P>);

impl<P: Plugin> Root for AsPlugin<P> {
    type Value = P;
    const ID: &'static str = System::ID;

    fn register(registry: &mut Registry) {
        P::register(registry);
    }

    fn run(plugin: &mut P, cx: &Cx, phase: Phase) -> Result {
        match phase {
            Phase::START => plugin.start(cx),
            Phase::INPUT => plugin.poll_input(cx),
            Phase::FIXED_UPDATE => plugin.fixed_update(cx),
            Phase::UPDATE => plugin.update(cx),
            Phase::LATE_UPDATE => plugin.late_update(cx),
            Phase::STOP => plugin.stop(cx),
            Phase::CHECK => plugin.on_check(cx),
            _ => Ok(()),
        }
    }

    fn event(plugin: &mut P, cx: &Cx, event: &Event<'_>) -> Result {
        plugin.on_event(cx, event)
    }

    fn state(_: &Cx, out: &mut Encoder<'_>) -> Result {
        out.record(|_| {});
        Ok(())
    }

    fn restore(_: &Cx, _: &str, _: Wire<'_>) -> Result {
        Ok(())
    }
}

pub fn table<R: Root>(info: &SystemInfo) -> System {
    let info = leak_encoded(info);
    System { info, run: run::<R>, event: event::<R>, state: state::<R>, restore: restore::<R> }
}

fn with_cx<T>(body: impl FnOnce(&Cx) -> Result<T>) -> Outcome<T> {
    guard(|| body(&Cx::new(Runtime::get()?)))
}

extern "C" fn run<R: Root>(phase: Phase) -> Outcome {
    with_cx(|cx| {
        let mut value = cx.root::<R::Value>()?;
        if phase == Phase::FORGET {
            *value = R::Value::default();
            cx.runtime.states.take();
            return Ok(());
        }
        R::run(&mut value, cx, phase)
    })
}

extern "C" fn event<R: Root>(event: &RawEvent<'_>) -> Outcome<Flow> {
    with_cx(|cx| {
        Event::deliver::<R::Value>(cx, event, |event| R::event(&mut *cx.root()?, cx, event))
    })
}

extern "C" fn state<R: Root>(out: &mut Buffer) -> Outcome {
    with_cx(|cx| R::state(cx, &mut Encoder::new(out)))
}

extern "C" fn restore<R: Root>(key: RStr<'_>, value: Encoded<'_>) -> Outcome {
    with_cx(|cx| R::restore(cx, &key, value.into()))
}
