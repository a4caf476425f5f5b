//! Passes the engine's calls for scripts' components and game on to the runtime.

use copra::reflect::{Encoder, Wire};
use copra::scripting::{Hook, Instances, Phase, ScriptGame};
use copra::{AnyComponent, Event, Property, Result};

use crate::vm::Vm;

const HOOKS: [(Hook, &str); 11] = [
    (Hook::ENTER, "enter"),
    (Hook::ENABLE, "enable"),
    (Hook::ENTER_TRANSITION_FINISHED, "onEnterTransitionFinished"),
    (Hook::START, "start"),
    (Hook::EXIT_TRANSITION_STARTED, "onExitTransitionStarted"),
    (Hook::DISABLE, "disable"),
    (Hook::EXIT, "onExit"),
    (Hook::DESTROY, "destroy"),
    (Hook::RESUME, "resume"),
    (Hook::SUSPEND, "suspend"),
    (Hook::RELOAD, "onReload"),
];

const PHASES: [(Phase, &str); 6] = [
    (Phase::START, "start"),
    (Phase::FIXED_UPDATE, "fixedUpdate"),
    (Phase::UPDATE, "update"),
    (Phase::LATE_UPDATE, "lateUpdate"),
    (Phase::STOP, "stop"),
    (Phase::FORGET, "forget"),
];

fn name_in<T: PartialEq>(names: &[(T, &'static str)], value: T) -> Option<&'static str> {
    names.iter().find(|it| it.0 == value).map(|it| it.1)
}

/// Gives an event to a function of the runtime, and says whether that wants any more.
pub fn deliver(vm: &Vm, function: &str, whom: &[u32], event: &Event<'_>) -> Result<bool> {
    let arguments = |out: &mut Encoder<'_>| {
        whom.iter().for_each(|number| number.encode(out));
        out.text(event.name());
        event.node().encode(out);
        out.wire(event.encoded_data());
    };
    let is_stopped: Option<bool> = vm.call(function, arguments, |answer| answer.decode())?;
    if is_stopped == Some(true) {
        event.stop();
    }
    Ok(is_stopped.is_some())
}

/// The instances of one type, which the runtime knows by its number.
pub struct Components {
    pub vm: &'static Vm,
    pub number: u32,
}

impl Components {
    fn call<R>(
        &self,
        function: &str,
        arguments: impl FnOnce(&mut Encoder<'_>),
        reply: impl FnOnce(Wire<'_>) -> Result<R>,
    ) -> Result<R> {
        let all = |out: &mut Encoder<'_>| {
            self.number.encode(out);
            arguments(out);
        };
        self.vm.call(function, all, reply)
    }

    /// For a call with no way to give an error back.
    fn tell(&self, function: &str, arguments: impl FnOnce(&mut Encoder<'_>)) {
        if let Err(error) = self.call(function, arguments, |_| Ok(())) {
            self.vm.bridge.fail(AnyComponent::default(), error);
        }
    }
}

impl Instances for Components {
    fn create(&self, component: AnyComponent, properties: Wire<'_>) -> Result<u32> {
        let arguments = |out: &mut Encoder<'_>| {
            component.encode(out);
            component.node().encode(out);
            out.wire(properties);
        };
        self.call("create", arguments, |slot| slot.decode())
    }

    fn get(&self, slot: u32, key: &str, out: &mut Encoder<'_>) -> Result {
        let arguments = |out: &mut Encoder<'_>| {
            slot.encode(out);
            out.text(key);
        };
        self.call("get", arguments, |value| {
            out.wire(value);
            Ok(())
        })
    }

    fn set(&self, slot: u32, key: &str, value: Wire<'_>) -> Result {
        let arguments = |out: &mut Encoder<'_>| {
            slot.encode(out);
            out.text(key);
            out.wire(value);
        };
        self.call("set", arguments, |_| Ok(())).map_err(|error| error.at_key(key))
    }

    fn hook(&self, slot: u32, hook: Hook) -> Result<bool> {
        let Some(name) = name_in(&HOOKS, hook) else { return Ok(false) };
        let arguments = |out: &mut Encoder<'_>| {
            slot.encode(out);
            out.text(name);
        };
        self.call("hook", arguments, |is_wanted| is_wanted.decode())
    }

    fn run(&self, phase: Phase) {
        let Some(name) = name_in(&PHASES, phase) else { return };
        self.tell("run", |out| {
            out.text(name);
            out.f32(self.vm.bridge.cx.dt());
        });
    }

    fn draw(&self, slots: &[u32]) {
        self.tell("draw", |out| out.slice(slots));
    }

    fn event(&self, slot: u32, event: &Event<'_>) -> Result<bool> {
        deliver(self.vm, "event", &[self.number, slot], event)
    }
}

pub struct Game(pub &'static Vm);

impl ScriptGame for Game {
    fn run(&self, phase: Phase) -> Result {
        let Some(name) = name_in(&PHASES, phase) else { return Ok(()) };
        self.0.tell("runGame", |out| {
            out.text(name);
            out.f32(self.0.bridge.cx.dt());
        })
    }

    fn event(&self, event: &Event<'_>) -> Result {
        match self.0.bridge.game_hears_events.get() {
            true => deliver(self.0, "gameEvent", &[], event).map(drop),
            false => Ok(()),
        }
    }

    fn state(&self, out: &mut Encoder<'_>) -> Result {
        self.0.call(
            "gameState",
            |_| {},
            |state| {
                out.wire(state);
                Ok(())
            },
        )
    }

    fn set(&self, key: &str, value: Wire<'_>) -> Result {
        self.0.tell("setGame", |out| {
            out.text(key);
            out.wire(value);
        })
    }
}
