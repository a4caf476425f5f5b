//! Actions: checking them, compiling each to a flat array of steps, and stepping those.

mod compile;
mod curves;
mod effects;
mod fast_path;
mod running;
mod spec;
mod step;
mod time;

pub use compile::compile;
use copra::{Buffer, Encoder, Result, Wire};
use copra_abi::NodeId;
pub use running::{Actions, Pace, Resume, advance_all};
pub use spec::builtin_types;

use crate::ids::{ActionTypeId, PluginId};
use crate::scene::Scene;

/// The key under which an action from a file has its file and line.
pub const PLACE: &str = "#place";

/// What actions need of the engine. Each call but `scene` may run a plugin.
pub trait World {
    fn scene(&mut self) -> &mut Scene;
    fn destroy(&mut self, node: NodeId) -> Result;
    fn emit(&mut self, node: NodeId, name: &str, data: Wire<'_>) -> Result;
    fn get_property(&mut self, node: NodeId, path: &str, out: &mut Buffer) -> Result;
    fn set_property(
        &mut self,
        node: NodeId,
        path: &str,
        write: &dyn Fn(&mut Encoder<'_>) -> Result,
    ) -> Result;
    /// The paths of the properties that take frames and images, in the node's first component that
    /// can be animated.
    fn animated_paths(&mut self, node: NodeId) -> Result<[Option<String>; 2]>;
    /// Loads an asset for as long as the node lives, and gives its value.
    fn keep_asset(&mut self, node: NodeId, kind: &str, name: &str) -> Result<Buffer>;
    /// Keeps the files that a value of a property names loaded for as long as the node lives.
    fn keep_files(&mut self, node: NodeId, property: &str, value: Wire<'_>) -> Result;
    /// The number of an action type that a plugin provides.
    fn action_type(&mut self, name: &str) -> Result<ActionTypeId>;
    /// Steps an action of such a type, and replaces its properties with those for the next step.
    fn step_action(
        &mut self,
        kind: ActionTypeId,
        node: NodeId,
        properties: &mut Buffer,
        progress: f32,
        first: bool,
    ) -> Result;
    /// Tells of an action that failed and has been stopped. `place` is where it was written, if known.
    fn report(&mut self, node: NodeId, started_by: PluginId, place: &str, error: copra::Error);
}
