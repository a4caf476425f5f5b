//! Running actions in the nodes.

use std::cell::RefMut;

use copra::{Buffer, Context, Encoder, Error, Lift, Result, Wire};
use copra_abi::actions::Control;
use copra_abi::{ActionId, NodeId};

use super::Nodes;
use crate::actions::{Pace, World, advance_all, compile};
use crate::ids::{ActionTypeId, NodeSlot, PluginId};
use crate::plugins::name_if_panic;
use crate::scene::Scene;

/// Keeps the scene borrowed from one step to the next, and lets go of it to call a plugin.
struct ActionWorld {
    nodes: &'static Nodes,
    scene: Option<RefMut<'static, Scene>>,
}

impl ActionWorld {
    fn nodes(&mut self) -> &'static Nodes {
        self.scene = None;
        self.nodes
    }
}

impl World for ActionWorld {
    #[inline]
    fn scene(&mut self) -> &mut Scene {
        self.scene.get_or_insert_with(|| self.nodes.scene.borrow_mut())
    }

    fn destroy(&mut self, node: NodeId) -> Result {
        self.nodes().destroy_node(node)
    }

    fn emit(&mut self, node: NodeId, name: &str, data: Wire<'_>) -> Result {
        self.nodes().events.emit(node, name, data)
    }

    fn get_property(&mut self, node: NodeId, path: &str, out: &mut Buffer) -> Result {
        self.nodes().get_property(node, path, out)
    }

    fn set_property(
        &mut self,
        node: NodeId,
        path: &str,
        write: &dyn Fn(&mut Encoder<'_>) -> Result,
    ) -> Result {
        let nodes = self.nodes();
        nodes.buffers.with(|value| {
            write(&mut Encoder::new(value))
                .and_then(|()| nodes.set_property(node, path, Wire::new(value)))
        })
    }

    fn animated_paths(&mut self, node: NodeId) -> Result<[Option<String>; 2]> {
        let components = self.nodes().components;
        let found = components.find_component(NodeSlot::of(node), |kind| kind.roles.is_animated);
        let (_, kind) =
            components.component(found.context("animate needs a sprite on the node")?)?;
        let path = |key: &String| format!("{}.{key}", kind.name);
        Ok([&kind.roles.frame, &kind.roles.image].map(|key| key.as_ref().map(path)))
    }

    fn keep_asset(&mut self, node: NodeId, kind: &str, name: &str) -> Result<Buffer> {
        let nodes = self.nodes();
        let asset = nodes
            .assets
            .on_behalf_of(NodeSlot::of(node), || nodes.assets.load_asset(kind, name, false))?;
        nodes.assets.attach_asset(NodeSlot::of(node), asset);
        Ok(nodes.assets.cache.borrow_mut().get(asset)?.value[..].into())
    }

    fn keep_files(&mut self, node: NodeId, property: &str, value: Wire<'_>) -> Result {
        self.nodes().keep_files(node, property, value)
    }

    fn action_type(&mut self, name: &str) -> Result<ActionTypeId> {
        self.nodes.plugins.types()?.action(name)
    }

    fn step_action(
        &mut self,
        kind: ActionTypeId,
        node: NodeId,
        properties: &mut Buffer,
        progress: f32,
        first: bool,
    ) -> Result {
        let nodes = self.nodes();
        let kind = &nodes.plugins.types()?[kind];
        nodes.buffers.with(|next| {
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
                name_if_panic(error, nodes.plugins.plugin_id(kind.plugin)).context(kind.name)
            })?;
            std::mem::swap(properties, next);
            Ok(())
        })
    }

    fn report(&mut self, node: NodeId, started_by: PluginId, place: &str, error: Error) {
        let whose = self.scene().describe(NodeSlot::of(node));
        let error = error.context(format!("an action of {whose}")).with_place(String::new());
        self.nodes()
            .failures
            .report(started_by, if place.is_empty() { error } else { error.context(place) });
    }
}

impl Nodes {
    fn action_world(&'static self) -> ActionWorld {
        ActionWorld { nodes: self, scene: None }
    }

    /// Checks an action that a node is to run, without starting it.
    pub fn check_action(&'static self, node: NodeId, action: Wire<'_>) -> Result {
        compile(action, node, &mut self.action_world()).map(drop)
    }

    pub fn run_action(
        &'static self,
        node: NodeId,
        action: Wire<'_>,
        timer: bool,
        started_by: PluginId,
    ) -> Result<ActionId> {
        self.scene.borrow().living(node)?;
        let steps = compile(action, node, &mut self.action_world())?;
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

    pub fn advance_actions(&'static self, pace: Pace) {
        advance_all(self.actions, &mut self.action_world(), pace);
    }
}
