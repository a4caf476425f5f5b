//! Sending and receiving events.

use std::cell::Cell;

use copra_abi::events::Flow;
use copra_reflect::records::{EventData, Signal};
use copra_reflect::{Lift, Property, Result, Wire};

use crate::callback::Callbacks;
use crate::{Cx, Encode, Node};

/// Something that happened: input, a timer, an `emit` action, or a game's own news.
///
/// An event goes to the enabled components of its node, then of each ancestor, then to components
/// that [listen](Cx::listen) for it, then to the plugins and the game, until one stops it.
pub struct Event<'a> {
    raw: &'a copra_abi::events::Event<'a>,
    flow: Cell<Flow>,
}

impl<'a> Event<'a> {
    /// Gives an event to `T`'s handler.
    pub(crate) fn deliver<T: 'static>(
        cx: &Cx,
        raw: &'a copra_abi::events::Event<'a>,
        handler: impl FnOnce(&Self) -> Result,
    ) -> Result<Flow> {
        let flow = Self::pass(raw, handler)?;
        Ok(if cx.ran_default_of::<T>(Callbacks::EVENT) { Flow::DEAF } else { flow })
    }

    /// Gives an event to a handler, and says whether that stopped it.
    pub(crate) fn pass(
        raw: &'a copra_abi::events::Event<'a>,
        handler: impl FnOnce(&Self) -> Result,
    ) -> Result<Flow> {
        let event = Self { raw, flow: Cell::new(Flow::CONTINUE) };
        handler(&event).map(|()| event.flow.get())
    }

    /// Its details as they were sent.
    pub fn encoded_data(&self) -> Wire<'a> {
        self.raw.data.into()
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        self.raw.name.as_str()
    }

    /// Whether it has this name.
    pub fn is(&self, name: impl AsRef<str>) -> bool {
        let name = name.as_ref();
        self.name() == name
    }

    /// Whether it is an `E`.
    pub fn is_a<E: EventData>(&self) -> bool {
        self.is(E::NAME)
    }

    /// Its details, if it is an `E`.
    pub fn get<E: EventData>(&self) -> Option<E> {
        self.is(E::NAME).then(|| self.data().ok()).flatten()
    }

    /// Its details as `T`, whatever its name.
    pub fn data<T: Property>(&self) -> Result<T> {
        Wire::from(self.raw.data).decode()
    }

    /// The node that it happened to, or [`Node::NONE`].
    pub fn node(&self) -> Node {
        Node(self.raw.node)
    }

    /// Keeps it from going any further.
    pub fn stop(&self) {
        self.flow.set(Flow::STOP);
    }
}

impl Node {
    /// Queues an event at this node.
    #[track_caller]
    pub fn emit(self, cx: &Cx, event: impl Signal) -> Result {
        self.emit_encoded(cx, event.name(), |out| event.encode_data(out))
    }

    /// Queues an event whose name is known only at run time, with details.
    #[track_caller]
    pub fn emit_named(
        self,
        cx: &Cx,
        name: impl AsRef<str>,
        data: &(impl Encode + ?Sized),
    ) -> Result {
        self.emit_encoded(cx, name.as_ref(), |out| data.encode_into(out))
    }

    #[track_caller]
    fn emit_encoded(
        self,
        cx: &Cx,
        name: &str,
        data: impl FnOnce(&mut copra_reflect::Encoder<'_>),
    ) -> Result {
        cx.runtime.send(data, |data| {
            let event = copra_abi::events::Event { name: name.into(), node: self.0, data };
            (cx.api().events.emit)(cx.host(), &event)
        })
    }
}

impl Cx {
    /// Queues an event: at the component's node inside a component, and otherwise at none.
    #[track_caller]
    pub fn emit(&self, event: impl Signal) -> Result {
        self.this.node().emit(self, event)
    }

    /// Has the current component hear every `E`, wherever it happens, while it is enabled.
    #[track_caller]
    pub fn listen<E: EventData>(&self) -> Result {
        self.set_listening(E::NAME, true)
    }

    /// Starts or stops the current component hearing every event of this name.
    #[track_caller]
    pub fn set_listening(&self, name: impl AsRef<str>, wanted: bool) -> Result {
        (self.api().events.listen)(self.host(), self.this.id, name.as_ref().into(), wanted).lift()
    }
}
