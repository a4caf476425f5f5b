//! The stack of scenes, and transitions between them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use copra::records::SceneEntered;
use copra::{Property, Result, Value, Wire, bail};
use copra_abi::components::Hook;
use copra_abi::director::{Change, Stage};
use copra_abi::draw::Quad;
use copra_abi::scene::Field;
use copra_abi::{ComponentId, NodeId};
use rustc_hash::FxHashMap;

use crate::buffers::Buffers;
use crate::components::Components;
use crate::display::{Display, SceneSettings};
use crate::draw::{Drawing, Pieces};
use crate::events::Events;
use crate::failures::Failures;
use crate::ids::{HOST, NodeSlot, PluginId};
use crate::nodes::Nodes;
use crate::plugins::Plugins;
use crate::scene::{NodeFlags, STAGE, Scene};

#[derive(Default)]
pub struct SceneChange {
    pub change: Change,
    pub scene: NodeId,
    pub transition: Value,
    pub asked_by: Option<PluginId>,
}

/// A change of scene that is under way.
struct SceneSwitch {
    from: NodeId,
    to: NodeId,
    discarded: Vec<NodeId>,
}

struct Transition {
    scene_switch: SceneSwitch,
    root: NodeSlot,
    /// The nodes that draw each scene's background.
    backgrounds: [NodeSlot; 2],
    component: ComponentId,
    elapsed: f64,
    duration: f64,
}

pub struct DirectorState {
    stack: Vec<NodeId>,
    queue: VecDeque<SceneChange>,
    transition: Option<Transition>,
    persistent: NodeSlot,
    settings: FxHashMap<NodeId, SceneSettings>,
    pub paused: bool,
    pub time_scale: f32,
}

impl DirectorState {
    fn new(scene: &mut Scene) -> Self {
        Self {
            stack: Vec::new(),
            queue: VecDeque::new(),
            transition: None,
            persistent: scene.create_fixture(STAGE, "", 1),
            settings: FxHashMap::default(),
            paused: false,
            time_scale: 1.0,
        }
    }

    pub fn speed(&self) -> f64 {
        if self.paused { 0.0 } else { self.time_scale.into() }
    }

    pub fn in_transition(&self) -> bool {
        self.transition.is_some()
    }

    pub fn is_changing_scenes(&self) -> bool {
        self.in_transition() || !self.queue.is_empty()
    }
}

/// The stack of scenes, and the changes between them.
pub struct Director {
    pub nodes: &'static Nodes,
    pub display: &'static Display,
    pub scene: &'static RefCell<Scene>,
    pub drawing: &'static RefCell<Drawing>,
    pub components: &'static Components,
    pub events: &'static Events,
    pub plugins: &'static Plugins,
    pub failures: &'static Failures,
    pub state: RefCell<DirectorState>,
    /// Set when the run is to end after this frame.
    pub quitting: Cell<bool>,
    /// How many scenes have been made so far, from files or in code.
    pub scenes_made: Cell<u64>,
    buffers: Buffers,
}

impl Director {
    pub fn new(nodes: &'static Nodes, display: &'static Display) -> Self {
        Self {
            scene: nodes.scene,
            drawing: nodes.drawing,
            components: nodes.components,
            events: nodes.events,
            plugins: nodes.plugins,
            failures: nodes.failures,
            nodes,
            display,
            state: DirectorState::new(&mut nodes.scene.borrow_mut()).into(),
            quitting: Cell::default(),
            scenes_made: Cell::new(0),
            buffers: Buffers::default(),
        }
    }

    #[inline]
    pub fn stage(&self) -> Stage {
        let director = self.state.borrow();
        Stage {
            scene: director.stack.last().copied().unwrap_or_default(),
            persistent: self.scene.borrow().id(director.persistent),
            depth: director.stack.len() as u32,
            time_scale: director.time_scale,
            paused: director.paused,
            in_transition: director.in_transition(),
        }
    }

    pub fn settings_of(&self, scene: NodeSlot) -> SceneSettings {
        self.state
            .borrow()
            .settings
            .get(&self.scene.borrow().id(scene))
            .copied()
            .unwrap_or_default()
    }

    /// Changes a scene's settings, and makes a loose node a scene.
    pub fn configure_scene(&self, node: NodeId, changes: Wire<'_>) -> Result {
        let slot = self.scene.borrow().living(node)?;
        if !self.scene.borrow().has(slot, NodeFlags::SCENE)
            && self.scene.borrow().parent[slot.index()] != NodeSlot::NONE
        {
            bail!("{} is no scene: it has a parent", self.scene.borrow().describe(slot));
        }
        let mut settings = self.settings_of(slot);
        settings.change(changes)?;
        let is_new = !self.scene.borrow().has(slot, NodeFlags::SCENE);
        self.scenes_made.update(|count| count + u64::from(is_new));
        self.scene.borrow_mut().set_flag(slot, NodeFlags::SCENE, true);
        self.state
            .borrow_mut()
            .settings
            .retain(|&it, _| self.scene.borrow().try_slot(it).is_some());
        self.state.borrow_mut().settings.insert(node, settings);
        let size = settings.design_size.unwrap_or(self.display.config.settings.display.design_size);
        self.nodes.set_field(node, Field::NATURAL_SIZE, size.extend(0.0).into())?;
        if self.stage().scene == node {
            self.nodes.assets.running_scene.set(node);
            self.display.show_with(settings);
            self.nodes.set_field(
                self.stage().persistent,
                Field::NATURAL_SIZE,
                size.extend(0.0).into(),
            )?;
        }
        Ok(())
    }

    pub fn build_empty_scene(&self) -> Result<NodeId> {
        let scene = self.nodes.create_node(NodeId::NONE)?;
        self.configure_scene(scene, Wire::default()).map(|()| scene)
    }

    pub fn change_scene(&self, request: SceneChange) -> Result {
        if request.transition != Value::Nil {
            let transition = request.transition.to_buffer();
            let (name, duration) = (
                Wire::new(&transition).variant()?,
                copra::required::<f64>(Wire::new(&transition), "duration")?,
            );
            self.plugins.types()?.transition(name)?;
            if !(0.0..f64::INFINITY).contains(&duration) {
                bail!("a transition cannot last {duration} seconds");
            }
        }
        if request.change != Change::POP {
            let director = self.state.borrow();
            let leaving = director.transition.iter().flat_map(|it| &it.scene_switch.discarded);
            let mut known = director
                .stack
                .iter()
                .chain(director.queue.iter().map(|it| &it.scene))
                .chain(leaving);
            if known.any(|&scene| scene == request.scene) {
                bail!("the director already has this scene; make or load a new one");
            }
            drop(director);
            self.configure_scene(request.scene, Wire::default())?;
        }
        self.state.borrow_mut().queue.push_back(request);
        Ok(())
    }

    /// Shows the first scene, ahead of any change that was asked for while it was being built.
    pub fn open_with(&'static self, scene: NodeId) {
        let first = SceneChange { change: Change::RUN, scene, ..SceneChange::default() };
        self.state.borrow_mut().queue.push_front(first);
        self.follow_scene_changes();
    }

    /// Discards every scene and whatever outlasts scenes, and has time run as it did at first.
    pub fn clear_stage(&'static self) {
        let transition = self.state.borrow_mut().transition.take();
        transition.into_iter().for_each(|transition| self.end_transition(transition));
        let mut director = self.state.borrow_mut();
        (director.paused, director.time_scale) = (false, 1.0);
        let mut to_free: Vec<_> = director.queue.drain(..).map(|change| change.scene).collect();
        to_free.extend(director.stack.drain(..).rev());
        let scene = self.scene.borrow();
        to_free.extend(scene.children(director.persistent).map(|slot| scene.id(slot)));
        drop((scene, director));
        self.discard(&to_free);
        self.nodes.free_destroyed();
        self.events.forget_queued();
    }

    /// Ends a transition that is over, and makes the changes that wait.
    pub fn follow_scene_changes(&'static self) {
        // Scenes that replace themselves on entering are given a frame between their rounds.
        const MOST_IN_A_FRAME: usize = 64;
        let over =
            self.state.borrow_mut().transition.take_if(|it| it.elapsed + 1e-6 >= it.duration);
        if let Some(transition) = over {
            self.end_transition(transition);
        }
        for _ in 0..MOST_IN_A_FRAME {
            let Some(request) = self.next_change() else { break };
            let asked_by = request.asked_by.unwrap_or(HOST);
            if let Err(error) = self.make_change(request) {
                self.failures.report(asked_by, error.context("changing scene"));
            }
        }
        self.nodes.free_destroyed();
    }

    fn next_change(&self) -> Option<SceneChange> {
        let mut director = self.state.borrow_mut();
        if director.in_transition() {
            return None;
        }
        if let Some(request) = director.queue.pop_front() {
            return Some(request);
        }
        // A scene that has been destroyed gives way to the one beneath, or to an empty one.
        let (top, depth) = (*director.stack.last()?, director.stack.len());
        drop(director);
        self.scene.borrow().living(top).err()?;
        Some(match depth {
            1 => SceneChange {
                change: Change::RUN,
                scene: self.build_empty_scene().ok()?,
                ..SceneChange::default()
            },
            _ => SceneChange { change: Change::POP, ..SceneChange::default() },
        })
    }

    fn living(&self, scene: NodeId) -> Option<NodeSlot> {
        self.scene.borrow().living(scene).ok()
    }

    fn make_change(&self, request: SceneChange) -> Result {
        let mut director = self.state.borrow_mut();
        let (from, depth) =
            (director.stack.last().copied().unwrap_or_default(), director.stack.len());
        let discarded = match request.change {
            Change::POP if depth <= 1 => {
                self.quitting.set(true);
                return Ok(());
            }
            Change::PUSH => Vec::new(),
            Change::RUN => director.stack.drain(..).rev().collect(),
            _ => director.stack.pop().into_iter().collect(),
        };
        director.stack.extend((request.change != Change::POP).then_some(request.scene));
        let scene_switch =
            SceneSwitch { from, to: director.stack.last().copied().unwrap_or_default(), discarded };
        drop(director);

        if let Some(from) = self.living(from) {
            self.components.set_inherited(from, NodeFlags::DEPARTING, true);
        }
        if request.transition != Value::Nil {
            return self.begin_transition(scene_switch, &request.transition);
        }
        self.hide_scene(scene_switch.from)?;
        self.discard(&scene_switch.discarded);
        self.show_scene(scene_switch.to, STAGE)?;
        self.finish_arrival(scene_switch.to);
        Ok(())
    }

    fn show_scene(&self, scene: NodeId, parent: NodeSlot) -> Result {
        let Some(slot) = self.living(scene) else { return Ok(()) };
        self.configure_scene(scene, Wire::default())?;
        self.scene.borrow_mut().set_flag(slot, NodeFlags::ARRIVING, true);
        self.nodes.place_node(slot, parent)?;
        self.events.announce(scene, &SceneEntered {});
        Ok(())
    }

    fn finish_arrival(&self, scene: NodeId) {
        if let Some(slot) = self.living(scene) {
            self.components.set_inherited(slot, NodeFlags::ARRIVING, false);
        }
    }

    fn hide_scene(&self, scene: NodeId) -> Result {
        let Some(slot) = self.living(scene) else { return Ok(()) };
        self.scene.borrow_mut().set_flag(slot, NodeFlags::DEPARTING, false);
        self.nodes.place_node(slot, NodeSlot::NONE)
    }

    fn discard(&self, scenes: &[NodeId]) {
        for slot in scenes.iter().filter_map(|&scene| self.living(scene)) {
            self.components
                .for_components_in(slot, |id| self.components.call_hook(id, Hook::CLEANUP));
            self.nodes.destroy_slot(slot);
        }
    }

    fn begin_transition(&self, scene_switch: SceneSwitch, transition: &Value) -> Result {
        let (from, to) = (scene_switch.from, scene_switch.to);
        let mut scene = self.scene.borrow_mut();
        let root = scene.create_fixture(STAGE, "", 0);
        let holders = [scene.create_fixture(root, "from", 0), scene.create_fixture(root, "to", 0)];
        let backgrounds =
            [scene.create_fixture(holders[0], "", 0), scene.create_fixture(holders[1], "", 0)];
        let node = scene.id(root);
        drop(scene);
        let duration = transition.get("duration").and_then(Value::as_number).unwrap_or(0.0);
        let running = Transition {
            scene_switch,
            root,
            backgrounds,
            component: ComponentId::NONE,
            elapsed: 0.0,
            duration,
        };
        self.state.borrow_mut().transition = Some(running);

        if let Some(from) = self.living(from) {
            self.nodes.place_node(from, holders[0])?;
        }
        self.show_scene(to, holders[1])?;
        let size = self.display.fit().design_size.extend(0.0).into();
        [root, holders[0], holders[1]]
            .iter()
            .try_for_each(|&slot| self.scene.borrow_mut().set(slot, Field::SIZE, size))?;
        let own = transition.entries().iter().filter(|(key, _)| key != "type" && key != "duration");
        let (written, properties) =
            (transition.to_buffer(), Value::Record(own.cloned().collect()).to_buffer());
        let component = self.components.add_component(
            node,
            Wire::new(&written).variant()?,
            Wire::new(&properties),
            true,
        )?;
        if let Some(running) = &mut self.state.borrow_mut().transition {
            running.component = component;
        }
        self.advance_transition(0.0);
        Ok(())
    }

    pub fn advance_transition(&self, seconds: f64) {
        let mut director = self.state.borrow_mut();
        let Some(transition) = &mut director.transition else { return };
        transition.elapsed += seconds;
        let progress = if transition.duration > 0.0 {
            (transition.elapsed / transition.duration).min(1.0)
        } else {
            1.0
        };
        let Transition {
            component, backgrounds, scene_switch: SceneSwitch { from, to, .. }, ..
        } = *transition;
        drop(director);
        for (slot, scene) in backgrounds.into_iter().zip([from, to]) {
            let color = self
                .living(scene)
                .map(|scene| self.settings_of(scene))
                .unwrap_or_default()
                .background();
            let visible = self.display.fit().visible;
            let (across, down) = ([visible.size.x, 0.0], [0.0, visible.size.y]);
            let quad = Quad {
                origin: visible.origin.into(),
                across,
                down,
                uv: [0.0; 4],
                color: color.to_array(),
            };
            self.drawing.borrow_mut().set_own(slot, Pieces::plain(&[quad]));
        }
        if self.components.placement(component).is_ok_and(|placement| placement.enabled)
            && let Ok((_, kind)) = self.components.component(component)
            && let Some(key) = &kind.roles.progress
            && let Err(error) = self.buffers.with(|value| {
                progress.encode(&mut copra::Encoder::new(value));
                self.components.set_component_property(component, key, Wire::new(value))
            })
        {
            self.components.component_failed(component, error);
        }
    }

    fn end_transition(&self, Transition { scene_switch, root, .. }: Transition) {
        let moved = self.hide_scene(scene_switch.from).and_then(|()| {
            self.living(scene_switch.to).map_or(Ok(()), |to| self.nodes.place_node(to, STAGE))
        });
        if let Err(error) = moved {
            self.failures.report(HOST, error);
        }
        self.nodes.destroy_slot(root);
        self.finish_arrival(scene_switch.to);
        self.discard(&scene_switch.discarded);
    }
}
