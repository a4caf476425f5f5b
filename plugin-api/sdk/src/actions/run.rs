//! Running actions and timers on nodes.

use copra_abi::ActionId;
use copra_abi::actions::Control;
use copra_reflect::records::Signal;
use copra_reflect::{Encoder, HandleKind, Lift, Property, Result, Schema, Wire};

use super::{Action, delay, emit};
use crate::{Cx, Node};

/// An action or a timer that has been started. Once it has ended, controlling it does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RunningAction(ActionId);

impl RunningAction {
    /// Ends it where it stands.
    pub fn stop(self, cx: &Cx) {
        (cx.api().actions.control)(cx.host(), self.0, Control::STOP);
    }

    /// Holds it.
    pub fn pause(self, cx: &Cx) {
        (cx.api().actions.control)(cx.host(), self.0, Control::PAUSE);
    }

    /// Lets it go on.
    pub fn resume(self, cx: &Cx) {
        (cx.api().actions.control)(cx.host(), self.0, Control::RESUME);
    }

    /// Whether it has neither ended nor been stopped.
    pub fn is_running(self, cx: &Cx) -> bool {
        (cx.api().actions.is_running)(cx.host(), self.0)
    }
}

impl Property for RunningAction {
    fn schema() -> Schema {
        Schema::Handle
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.handle(HandleKind::ACTION, self.0.into());
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        Ok(Self(value.handle(HandleKind::ACTION)?.into()))
    }
}

macro_rules! controls {
    ($($control:ident, $verb:literal: $all:ident, $tagged:ident;)*) => {$(
        #[doc = concat!($verb, " all its actions, but not its timers.")]
        #[track_caller]
        pub fn $all(self, cx: &Cx) -> Result {
            self.$tagged(cx, "")
        }

        #[doc = concat!($verb, " its actions with this tag, and its timers for this event name.")]
        #[track_caller]
        pub fn $tagged(self, cx: &Cx, tag: impl AsRef<str>) -> Result {
            (cx.api().actions.control_all)(cx.host(), self.0, tag.as_ref().into(), Control::$control).lift()
        }
    )*};
}

impl Node {
    #[track_caller]
    fn start(self, cx: &Cx, action: &Action, timer: bool) -> Result<RunningAction> {
        let run = cx.api().actions.run;
        let call = |action: copra_abi::Encoded<'_>| run(cx.host(), self.0, action, timer);
        cx.runtime.send(|out| action.encode(out), call).map(RunningAction)
    }

    /// Starts an action. It runs while the node is on the screen and not paused, and ends with it.
    #[track_caller]
    pub fn run(self, cx: &Cx, action: Action) -> Result<RunningAction> {
        self.start(cx, &action, false)
    }

    /// Starts a timer that sends an event at this node once, after so many seconds.
    #[track_caller]
    pub fn after(self, cx: &Cx, seconds: f32, event: impl Signal) -> Result<RunningAction> {
        let name = event.name().to_owned();
        self.start(cx, &delay(seconds).then(emit(event)).tag(&name), true)
    }

    /// Starts a timer that sends an event at this node every so many seconds, without drift.
    #[track_caller]
    pub fn every(self, cx: &Cx, seconds: f32, event: impl Signal) -> Result<RunningAction> {
        let name = event.name().to_owned();
        self.start(cx, &delay(seconds).then(emit(event)).forever().tag(&name), true)
    }

    /// Starts a timer that sends an event at this node in every frame.
    #[track_caller]
    pub fn every_frame(self, cx: &Cx, event: impl Signal) -> Result<RunningAction> {
        self.every(cx, 0.0, event)
    }

    controls! {
        STOP, "Stops": stop_actions, stop_tagged;
        PAUSE, "Holds": pause_actions, pause_tagged;
        RESUME, "Resumes": resume_actions, resume_tagged;
    }

    /// How many actions it is running, timers aside.
    #[track_caller]
    pub fn action_count(self, cx: &Cx) -> Result<u32> {
        self.tagged_count(cx, "")
    }

    /// How many actions with this tag, and timers for this event name, it is running.
    #[track_caller]
    pub fn tagged_count(self, cx: &Cx, tag: impl AsRef<str>) -> Result<u32> {
        (cx.api().actions.count)(cx.host(), self.0, tag.as_ref().into()).lift()
    }
}
