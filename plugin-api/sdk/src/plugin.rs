//! The two things that a library can be: a game or a plugin.

use std::any::Any;
use std::cell::{RefCell, RefMut};

use copra_abi::events::{Event as RawEvent, Flow};
use copra_abi::system::System;
use copra_abi::{Encoded, Interface, Outcome, Phase, RStr};
use copra_reflect::records::SystemInfo;
use copra_reflect::{Buffer, Encoder, Error, Properties, Result, Wire};

use crate::boundary::guard;
use crate::callback::Callbacks;
use crate::runtime::{Runtime, leak_encoded};
use crate::{Cx, Event, Registry};

/// A game. Export it with [`export_game!`](crate::export_game).
///
/// An error or a panic in any of these is reported with its place, and stops the game. A shipped
/// game in a window goes on after an error.
#[allow(unused_variables)]
pub trait Game: Properties + 'static {
    /// Declares the game's own components, loaders and actions, and what it needs.
    fn register(registry: &mut Registry) {}

    /// Once, with the first scene on the screen: the config's `game.scene`, or an empty one.
    fn start(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each fixed step, before the components'.
    fn fixed_update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each frame, before the components'. Also while the director is paused, with no time.
    fn update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each frame, after actions and events.
    fn late_update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each event that nothing has stopped.
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        cx.note_default::<Self>(Callbacks::EVENT)
    }

    /// Under `--watch`, this library has taken over from an older one, in place of `start`. The
    /// properties are as they were; any other field has its default, and can be filled in here.
    fn on_reload(&mut self, cx: &Cx) -> Result {
        cx.note_lost_fields::<Self>();
        Ok(())
    }

    /// Once, when the run ends, also after a failure.
    fn stop(&mut self, cx: &Cx) -> Result {
        Ok(())
    }
}

/// A plugin. Export it with [`export_plugin!`](crate::export_plugin).
///
/// Plugins run in an order that puts each after those that it requires, and otherwise by id. After
/// an error or a panic in a callback of the frame, that callback is not called again.
///
/// When a newer library takes over under `--watch`, the old plugin is stopped and dropped, and the
/// new one is started. One for which that will not do says [`Registry::needs_restart`].
#[allow(unused_variables)]
pub trait Plugin: Default + 'static {
    /// Declares what the plugin provides and needs. It must have no other effect.
    fn register(registry: &mut Registry);

    /// Once, before the first scene is built. An error ends the run.
    fn start(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// First in each frame: the time to [inject](crate::Input::inject) input from a device.
    fn poll_input(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each fixed step, after the game's and the components'.
    fn fixed_update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each frame, after the game's and the components'. Also while the director is paused.
    fn update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each frame, after the game's and the components'. Also while the director is paused.
    fn late_update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each event that no component has stopped, before the game gets it.
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        cx.note_default::<Self>(Callbacks::EVENT)
    }

    /// Once, when the run ends. The plugin is not dropped then, so finish any writing here.
    fn stop(&mut self, cx: &Cx) -> Result {
        Ok(())
    }
}

/// A game or a plugin, as the host drives it.
pub trait Root: 'static {
    /// The id under which its table is provided, and what it declares.
    fn register(registry: &mut Registry) -> &'static str
    where
        Self: Sized;
    /// Runs a phase.
    fn run(&self, cx: &Cx, phase: Phase) -> Result;
    /// Delivers an event.
    fn event(&self, cx: &Cx, event: &RawEvent<'_>) -> Result<Flow>;
    /// Writes its properties.
    fn state(&self, out: &mut Encoder<'_>) -> Result;
    /// Changes one of its properties.
    fn restore(&self, key: &str, value: Wire<'_>) -> Result;
    /// The `RefCell` of the user's type.
    fn cell(&self) -> &dyn Any;
}

#[track_caller]
pub fn borrow<T>(cell: &RefCell<T>) -> Result<RefMut<'_, T>> {
    match cell.try_borrow_mut() {
        Ok(borrowed) => Ok(borrowed),
        Err(_) => Err(Error::new(format!(
            "{} is already in use further up this call; use `self`, or send it an event",
            std::any::type_name::<T>()
        ))),
    }
}

fn forget<T: Default>(state: &mut T) -> Result {
    *state = T::default();
    Ok(())
}

/// Drives a [`Game`].
#[derive(Default)]
pub struct AsGame<G>(RefCell<G>);

impl<G: Game> Root for AsGame<G> {
    fn register(registry: &mut Registry) -> &'static str {
        G::register(registry);
        registry.info.fields = G::fields();
        copra_abi::system::GAME
    }

    fn run(&self, cx: &Cx, phase: Phase) -> Result {
        let mut game = borrow(&self.0)?;
        match phase {
            Phase::START => game.start(cx),
            Phase::FIXED_UPDATE => game.fixed_update(cx),
            Phase::UPDATE => game.update(cx),
            Phase::LATE_UPDATE => game.late_update(cx),
            Phase::STOP => game.stop(cx),
            Phase::FORGET => forget(&mut *game),
            Phase::RELOAD => game.on_reload(cx),
            _ => Ok(()),
        }
    }

    fn event(&self, cx: &Cx, event: &RawEvent<'_>) -> Result<Flow> {
        Event::deliver::<G>(cx, event, |event| borrow(&self.0)?.on_event(cx, event))
    }

    fn state(&self, out: &mut Encoder<'_>) -> Result {
        borrow(&self.0)?.encode(out);
        Ok(())
    }

    fn restore(&self, key: &str, value: Wire<'_>) -> Result {
        borrow(&self.0)?.set(key, value).map(drop)
    }

    fn cell(&self) -> &dyn Any {
        &self.0
    }
}

/// Drives a [`Plugin`].
#[derive(Default)]
pub struct AsPlugin<P>(RefCell<P>);

impl<P: Plugin> Root for AsPlugin<P> {
    fn register(registry: &mut Registry) -> &'static str {
        P::register(registry);
        System::ID
    }

    fn run(&self, cx: &Cx, phase: Phase) -> Result {
        let mut plugin = borrow(&self.0)?;
        match phase {
            Phase::START => plugin.start(cx),
            Phase::INPUT => plugin.poll_input(cx),
            Phase::FIXED_UPDATE => plugin.fixed_update(cx),
            Phase::UPDATE => plugin.update(cx),
            Phase::LATE_UPDATE => plugin.late_update(cx),
            Phase::STOP => plugin.stop(cx),
            Phase::FORGET => forget(&mut *plugin),
            _ => Ok(()),
        }
    }

    fn event(&self, cx: &Cx, event: &RawEvent<'_>) -> Result<Flow> {
        Event::deliver::<P>(cx, event, |event| borrow(&self.0)?.on_event(cx, event))
    }

    fn state(&self, out: &mut Encoder<'_>) -> Result {
        out.record(|_| {});
        Ok(())
    }

    fn restore(&self, _: &str, _: Wire<'_>) -> Result {
        Ok(())
    }

    fn cell(&self) -> &dyn Any {
        &self.0
    }
}

pub fn table(info: &SystemInfo) -> System {
    System { info: leak_encoded(info), run, event, state, restore }
}

fn with_root<T>(body: impl FnOnce(&dyn Root, &Cx) -> Result<T>) -> Outcome<T> {
    guard(|| {
        let runtime = Runtime::get()?;
        let root = runtime.root.get().ok_or_else(|| Error::new("the plugin is not loaded"))?;
        body(&**root, &Cx::new(runtime))
    })
}

extern "C" fn run(phase: Phase) -> Outcome {
    with_root(|root, cx| root.run(cx, phase))
}

extern "C" fn event(event: &RawEvent<'_>) -> Outcome<Flow> {
    with_root(|root, cx| root.event(cx, event))
}

extern "C" fn state(out: &mut Buffer) -> Outcome {
    with_root(|root, _| root.state(&mut Encoder::new(out)))
}

extern "C" fn restore(key: RStr<'_>, value: Encoded<'_>) -> Outcome {
    with_root(|root, _| root.restore(&key, value.into()))
}
