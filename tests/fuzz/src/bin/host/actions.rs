//! Actions as a scene file gives them: compiled, resumed, run, and saved on the way.

use std::cell::RefCell;

use copra_abi::NodeId;
use copra_core::actions::{Actions, Pace, World, advance_all, compile};
use copra_core::ids::{ActionTypeId, HOST, PluginId};
use copra_core::scene::{STAGE, Scene};
use copra_reflect::{Buffer, Encoder, Error, Property, Result, Value, Wire, bail};

use crate::values::parse;

/// A scene with no plugins, in which every property is the one value.
struct EmptyWorld {
    scene: Scene,
    property: Buffer,
}

impl World for EmptyWorld {
    fn scene(&mut self) -> &mut Scene {
        &mut self.scene
    }

    fn destroy(&mut self, _: NodeId) -> Result {
        Ok(())
    }

    fn emit(&mut self, _: NodeId, _: &str, _: Wire<'_>) -> Result {
        Ok(())
    }

    fn get_property(&mut self, _: NodeId, _: &str, out: &mut Buffer) -> Result {
        out.extend_from_copy_slice(&self.property);
        Ok(())
    }

    fn set_property(
        &mut self,
        _: NodeId,
        _: &str,
        write: &dyn Fn(&mut Encoder<'_>) -> Result,
    ) -> Result {
        self.property.clear();
        write(&mut Encoder::new(&mut self.property))
    }

    fn animated_paths(&mut self, _: NodeId) -> Result<[Option<String>; 2]> {
        Ok(["sprite.frame", "sprite.image"].map(|path| Some(path.to_owned())))
    }

    fn keep_asset(&mut self, _: NodeId, _: &str, _: &str) -> Result<Buffer> {
        Ok(Buffer::new())
    }

    fn keep_files(&mut self, _: NodeId, _: &str, _: Wire<'_>) -> Result {
        Ok(())
    }

    fn action_type(&mut self, name: &str) -> Result<ActionTypeId> {
        bail!("no action type {name}")
    }

    fn step_action(
        &mut self,
        _: ActionTypeId,
        _: NodeId,
        _: &mut Buffer,
        _: f32,
        _: bool,
    ) -> Result {
        unreachable!("no type is provided")
    }

    fn report(&mut self, _: NodeId, _: PluginId, _: &str, _: Error) {}
}

/// Gives the action as it would be saved after these frames, if it is still running.
fn play(action: &Value, frames: &[f64]) -> Result<Option<Value>> {
    let mut world = EmptyWorld { scene: Scene::new(), property: 1.0.to_buffer() };
    let node = world.scene.create_fixture(STAGE, "", 0);
    let (actions, written) = (RefCell::new(Actions::default()), action.to_buffer());
    let steps = compile(Wire::new(&written), world.scene.id(node), &mut world)?;
    actions.borrow_mut().start(&mut world.scene, node, steps, Wire::new(&written), false, HOST);
    if let Some(resume) = action.get("resume") {
        actions.borrow_mut().resume(resume)?;
    }
    for &seconds in frames {
        advance_all(&actions, &mut world, Pace::Step(seconds));
        world.scene.update_world();
        assert!(world.scene.position[node.index()].is_finite());
    }
    Ok(actions.borrow().saved()?.remove(&node).and_then(|mut saved| saved.pop()))
}

pub fn action(bytes: &[u8]) {
    let Some(doc) = parse("a.json", bytes) else { return };
    if let Ok(Some(saved)) = play(&doc.to_value(), &[0.0, 0.016, 0.3]) {
        play(&saved, &[0.0, 0.5, 1.0, 30.0]).expect("a saved action can be resumed");
    }
}
