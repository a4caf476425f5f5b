//! New kinds of action.

use copra_abi::{Encoded, NodeId, Outcome};
use copra_reflect::{Buffer, Encoder, Properties, Result, Wire};

use crate::actions::Action;
use crate::boundary::guard;
use crate::runtime::{Runtime, leak_encoded};
use crate::{Cx, Node};

/// A timed action that a plugin or game adds. In a scene file it has its `type`, a `duration` and
/// its properties; it can be eased, repeated and put in sequences like any other.
///
/// Only properties last from one step to the next, so keep what `start` reads in a
/// `#[property(hidden)]` field.
pub trait ActionType: Properties + 'static {
    /// Its `type` in scene files.
    const TYPE: &'static str;

    /// When its turn starts, just before the first `apply`.
    fn start(&mut self, _cx: &Cx, _node: Node) -> Result {
        Ok(())
    }

    /// Applies `progress`, which runs from 0 and ends at exactly 1. An easing may take it outside.
    fn apply(&mut self, cx: &Cx, node: Node, progress: f32) -> Result;

    /// This as an action that lasts `duration` seconds.
    fn lasting(&self, duration: f32) -> Action {
        crate::mark!(actions::ActionType, Self::TYPE);
        Action::from_value(self.to_value()).named(Self::TYPE).with("duration", duration)
    }
}

pub fn table<A: ActionType>() -> copra_abi::actions::ActionType {
    copra_abi::actions::ActionType { state: 0, schema: leak_encoded(&A::schema()), step: step::<A> }
}

extern "C" fn step<A: ActionType>(
    _: usize,
    node: NodeId,
    properties: Encoded<'_>,
    progress: f32,
    first: bool,
    out: &mut Buffer,
) -> Outcome {
    guard(|| {
        let cx = Cx::new(Runtime::get()?);
        let mut action: A = Wire::from(properties).decode()?;
        if first {
            action.start(&cx, Node(node))?;
        }
        action.apply(&cx, Node(node), progress)?;
        action.encode(&mut Encoder::new(out));
        Ok(())
    })
}
