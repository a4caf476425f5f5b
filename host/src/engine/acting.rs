//! Running actions in the engine.

use std::cell::RefMut;

use copra::{Buffer, Context, Encoder, Error, Lift, Result, Wire};
use copra_abi::actions::Control;
use copra_abi::{ActionId, NodeId};

use super::Engine;
use crate::actions::{Pace, World, advance_all, compile};
use crate::plugins::name_if_panic;
use crate::scene::Scene;

/// Keeps the scene borrowed from one step to the next, and lets go of it to call a plugin.
struct Stage {
    engine: &'static Engine,
    scene: Option<RefMut<'static, Scene>>,
}

impl Stage {
    fn engine(&mut self) -> &'static Engine {
        self.scene = None;
        self.engine
    }
}

impl World for Stage {
    #[inline]
    fn scene(&mut self) -> &mut Scene {
        self.scene.get_or_insert_with(|| self.engine.scene.borrow_mut())
    }

    fn destroy(&mut self, node: NodeId) -> Result {
        self.engine().destroy_node(node)
    }

    fn emit(&mut self, node: NodeId, name: &str, data: Wire<'_>) -> Result {
        self.engine().emit(node, name, data)
    }

    fn get_property(&mut self, node: NodeId, path: &str, out: &mut Buffer) -> Result {
        self.engine().get_property(node, path, out)
    }

    fn set_property(
        &mut self,
        node: NodeId,
        path: &str,
        write: &dyn Fn(&mut Encoder<'_>) -> Result,
    ) -> Result {
        let engine = self.engine();
        engine.with_buffer(|value| {
            write(&mut Encoder::new(value))
                .and_then(|()| engine.set_property(node, path, Wire::new(value)))
        })
    }

    fn frame_shower(&mut self, node: NodeId) -> Result<&'static str> {
        let engine = self.engine();
        let found = engine.find_component(node.index, |kind| kind.field("frame").is_some());
        Ok(engine.component(found.context("animate needs a sprite on the node")?)?.1.name)
    }

    fn keep_asset(&mut self, node: NodeId, kind: &str, name: &str) -> Result<Buffer> {
        let engine = self.engine();
        let asset = engine.on_behalf_of(node.index, || engine.load_asset(kind, name, false))?;
        engine.attach_asset(node.index, asset);
        Ok(engine.assets.borrow_mut().cache.get(asset)?.value[..].into())
    }

    fn keep_files(&mut self, node: NodeId, property: &str, value: Wire<'_>) -> Result {
        self.engine().keep_files(node, property, value)
    }

    fn action_type(&mut self, name: &str) -> Result<usize> {
        self.engine.types()?.action(name)
    }

    fn step_action(
        &mut self,
        kind: usize,
        node: NodeId,
        properties: &mut Buffer,
        progress: f32,
        first: bool,
    ) -> Result {
        let engine = self.engine();
        let kind = &engine.types()?.actions[kind];
        engine.with_buffer(|next| {
            let stepped = (kind.table.step)(
                kind.table.state,
                node,
                properties.as_rslice(),
                progress,
                first,
                next,
            )
            .lift();
            stepped.map_err(|error| {
                name_if_panic(error, engine.plugin_id(kind.plugin)).context(kind.name)
            })?;
            std::mem::swap(properties, next);
            Ok(())
        })
    }

    fn report(&mut self, node: NodeId, started_by: usize, place: &str, error: Error) {
        let whose = self.scene().describe(node.index);
        let error = error.context(format!("an action of {whose}")).with_place(String::new());
        self.engine()
            .report(started_by, if place.is_empty() { error } else { error.context(place) });
    }
}

impl Engine {
    fn stage_for_actions(&'static self) -> Stage {
        Stage { engine: self, scene: None }
    }

    /// Checks an action that a node is to run, without starting it.
    pub(super) fn check_action(&'static self, node: NodeId, action: Wire<'_>) -> Result {
        compile(action, node, &mut self.stage_for_actions()).map(drop)
    }

    pub fn run_action(
        &'static self,
        node: NodeId,
        action: Wire<'_>,
        timer: bool,
        started_by: usize,
    ) -> Result<ActionId> {
        self.scene.borrow().living(node)?;
        let steps = compile(action, node, &mut self.stage_for_actions())?;
        let scene = &mut *self.scene.borrow_mut();
        let slot = scene.living(node)?;
        Ok(self.actions.borrow_mut().start(scene, slot, steps, action, timer, started_by))
    }

    pub fn control_actions(&self, node: NodeId, tag: &str, control: Control) -> Result {
        let (scene, actions) = (&mut *self.scene.borrow_mut(), &mut *self.actions.borrow_mut());
        for id in actions.tagged(scene, scene.slot(node)?, tag).collect::<Vec<_>>() {
            actions.control(scene, id, control);
        }
        Ok(())
    }

    pub(super) fn advance_actions(&'static self, pace: Pace) {
        advance_all(&self.actions, &mut self.stage_for_actions(), pace);
    }
}
