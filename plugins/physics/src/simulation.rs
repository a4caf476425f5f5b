//! Every physics component, the worlds that they are in, and the phases of a frame.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::physics::Body;
use rustc_hash::FxHashMap;

use crate::config::Config;
use crate::slots::Slots;
use crate::solver::Solver;
use crate::world::{BodyState, Part, Reading, World};

/// How many nodes queries may read in a frame, to see which were moved by hand. The host keeps no
/// list of those, and reading every node for every query would cost their product.
const MOST_READS_FOR_QUERIES: usize = 20_000;

struct Member {
    part: Part,
    world: Option<u32>,
    /// Whether it is among those to look at again.
    touched: bool,
}

#[derive(Default)]
pub struct Simulation {
    pub config: Config,
    pub worlds: Slots<World>,
    solver: Option<Solver>,
    members: FxHashMap<AnyComponent, Member>,
    /// Components that were added, changed, moved or removed, to look at again by rank.
    touched: [Vec<AnyComponent>; 3],
    /// The states of loaded bodies, until their worlds next step.
    resuming: BTreeMap<AnyComponent, BodyState>,
    reads_for_queries: usize,
    steps_this_frame: u32,
    /// Whether the last frame ended just as a step did.
    on_the_beat: bool,
    /// Whether the last frame was exactly one step, and so needed nothing between steps.
    in_lockstep: bool,
}

impl Simulation {
    /// It is not in the plugin, since components' callbacks can come during the plugin's own.
    pub fn of(cx: &Cx) -> Rc<RefCell<Self>> {
        cx.state()
    }

    pub fn solver(&mut self, cx: &Cx) -> Result<&Solver> {
        match &mut self.solver {
            Some(solver) => Ok(solver),
            none => Ok(none.insert(Solver::find(cx, &self.config.backend)?)),
        }
    }

    /// Adds a component, or takes note that it has changed.
    pub fn set(&mut self, component: AnyComponent, part: Part) {
        match self.members.get_mut(&component) {
            Some(member) => member.part = part,
            None => {
                drop(self.members.insert(component, Member { part, world: None, touched: false }))
            }
        }
        self.touch(component);
    }

    /// Has a component's place looked at again before the next step or query.
    pub fn touch(&mut self, component: AnyComponent) {
        if let Some(member) = self.members.get_mut(&component)
            && !std::mem::replace(&mut member.touched, true)
        {
            self.touched[usize::from(member.part.rank())].push(component);
        }
    }

    fn touch_subtree(&mut self, cx: &Cx, root: Node) -> Result {
        let mut nodes = vec![root];
        while let Some(node) = nodes.pop() {
            node.components_named(cx, "")?.into_iter().for_each(|component| self.touch(component));
            nodes.extend(node.children(cx)?);
        }
        Ok(())
    }

    pub fn world_of(&mut self, scene: Node) -> Option<&mut World> {
        self.worlds.iter_mut().map(|(_, world)| world).find(|world| world.root == scene)
    }

    /// Brings a scene's world up to date with the nodes that were moved since the last step.
    pub fn prepare_query(&mut self, cx: &Cx, scene: Node) -> Result {
        self.settle(cx)?;
        let may_read = self.reads_for_queries < MOST_READS_FOR_QUERIES && scene.is_running(cx);
        let Some(world) = self.world_of(scene).filter(|_| may_read) else { return Ok(()) };
        world.read_nodes(cx, Reading::ForQuery)?;
        self.reads_for_queries += world.node_count();
        self.settle(cx)
    }

    pub fn placed_body(&mut self, cx: &Cx, body: Body) -> Result<(&mut World, u32)> {
        if self.members.get(&*body).is_some_and(|it| it.world.is_none() && !it.touched) {
            // Its node may be becoming active, and the caller's `on_enable` have come before its own.
            self.touch_subtree(cx, body.node())?;
        }
        self.settle(cx)?;
        let world = self.members.get(&*body).and_then(|member| self.worlds.get_mut(member.world?));
        let found = world.and_then(|world| world.body_on(body.node()).map(|id| (world, id)));
        found.context(
            "its body is gone, disabled, inactive or in no scene yet; to start it moving, set `velocity`",
        )
    }

    /// The world that a node is in, which is made if its scene is on the screen.
    fn world_for(&mut self, cx: &Cx, node: Node) -> Result<Option<u32>> {
        let (scene, persistent) = (cx.scene(), cx.director().persistent());
        let mut root = node;
        loop {
            if let Some((id, _)) = self.worlds.iter().find(|(_, world)| world.root == root) {
                return Ok(Some(id));
            }
            match root.parent(cx)? {
                _ if root == scene || root == persistent => break,
                parent if !parent.is_none() => root = parent,
                _ if root.is_running(cx) => break,
                _ => return Ok(None),
            }
        }
        let units_per_meter = self.config.units_per_meter;
        let world = World::new(root, self.solver(cx)?, units_per_meter);
        let id = self.worlds.insert(world);
        self.worlds[id].open(cx, id)?;
        Ok(Some(id))
    }

    /// Puts a component where it now belongs, which may be nowhere.
    fn place(&mut self, cx: &Cx, component: AnyComponent) -> Result {
        let exists = component.exists(cx);
        let is_enabled = exists && component.is_enabled(cx)?;
        let is_inactive = is_enabled && !component.node().is_active_in_hierarchy(cx);
        let wanted = is_enabled && !is_inactive;
        let world = if wanted { self.world_for(cx, component.node())? } else { None };
        let Some(member) = self.members.get_mut(&component) else { return Ok(()) };
        member.touched = false;
        let old = std::mem::replace(&mut member.world, world);
        if let Some(old) = old.filter(|_| old != world).and_then(|old| self.worlds.get_mut(old)) {
            old.remove(component, &member.part, is_inactive);
        }
        if let Some(world) = world {
            self.worlds[world].set(cx, component, &member.part)?;
        } else if !exists {
            self.members.remove(&component);
            self.resuming.remove(&component);
        }
        Ok(())
    }

    /// Brings the worlds up to date with the components.
    pub fn settle(&mut self, cx: &Cx) -> Result {
        loop {
            let unsettled = |worlds: &mut Slots<World>| {
                worlds.iter_mut().find_map(|(_, world)| world.unsettled.pop())
            };
            while let Some(component) = unsettled(&mut self.worlds) {
                self.touch(component);
            }
            let Some(rank) = self.touched.iter().position(|list| !list.is_empty()) else { break };
            let mut next = 0;
            while let Some(&component) = self.touched[rank].get(next) {
                self.place(cx, component)?;
                next += 1;
            }
            self.touched[rank].clear();
        }
        self.worlds.iter_mut().try_for_each(|(_, world)| world.flush(cx))
    }

    fn each_running(&mut self, cx: &Cx, mut body: impl FnMut(&mut World) -> Result) -> Result {
        let worlds = self.worlds.iter_mut().map(|(_, world)| world);
        worlds.filter(|world| world.root.is_running(cx)).try_for_each(&mut body)
    }

    fn read_nodes(&mut self, cx: &Cx, reading: Reading) -> Result {
        self.settle(cx)?;
        self.each_running(cx, |world| world.read_nodes(cx, reading))?;
        self.settle(cx)
    }

    /// Takes up what was done to nodes since the last frame, and puts them back at their true poses.
    pub fn begin_frame(&mut self, cx: &Cx) -> Result {
        (self.steps_this_frame, self.reads_for_queries) = (0, 0);
        if self.in_lockstep && !self.worlds.iter().any(|(_, world)| world.is_interpolated()) {
            return Ok(());
        }
        self.read_nodes(cx, Reading::BetweenSteps)?;
        self.each_running(cx, |world| world.restore(cx))
    }

    /// Gives the joints that broke.
    pub fn step(&mut self, cx: &Cx) -> Result<Vec<AnyComponent>> {
        self.steps_this_frame += 1;
        self.read_nodes(cx, Reading::ForStep)?;
        self.resume_loaded_bodies(cx)?;
        let (dt, gravity) = (cx.time().fixed_delta, self.config.gravity);
        let mut broken = Vec::new();
        self.each_running(cx, |world| world.step(cx, (dt, gravity), &mut broken))?;
        Ok(broken)
    }

    /// Puts nodes between their last two poses, for actions, cameras and drawing.
    pub fn interpolate(&mut self, cx: &Cx) -> Result {
        self.settle(cx)?;
        let gone = |worlds: &Slots<World>| {
            worlds.iter().find(|(_, world)| !world.root.exists(cx)).map(|(id, _)| id)
        };
        while let Some(id) = gone(&self.worlds) {
            self.close(cx, id)?;
        }
        // While every frame ends with a step, the latest pose is the right one and needs no delay.
        let time = cx.time();
        let on_the_beat = time.fixed_fraction < 1e-4;
        let keeps_time = std::mem::replace(&mut self.on_the_beat, on_the_beat) && on_the_beat;
        self.in_lockstep = keeps_time && self.steps_this_frame == 1;
        if !keeps_time {
            self.read_nodes(cx, Reading::BetweenSteps)?;
        }
        self.each_running(cx, |world| {
            world.note_frame(time.delta, time.fixed_delta);
            world.interpolate(cx, (!keeps_time).then_some(time.fixed_fraction))
        })
    }

    /// Moves riders on with the kinematic nodes that have moved since the last step.
    pub fn show_riders(&mut self, cx: &Cx) -> Result {
        let mut any = false;
        self.each_running(cx, |world| world.has_moving_carrier(cx).map(|has| any |= has))?;
        if !any {
            return Ok(());
        }
        self.read_nodes(cx, Reading::BetweenSteps)?;
        let gravity = self.config.gravity;
        self.each_running(cx, |world| world.show_riders(cx, gravity))
    }

    /// What a save keeps of a body or a character beyond its properties, if anything.
    pub fn state_of(&mut self, component: AnyComponent) -> Option<BodyState> {
        if let Some(waiting) = self.resuming.get(&component) {
            return Some(waiting.clone());
        }
        let world = self.worlds.get_mut(self.members.get(&component)?.world?)?;
        world.state_of(component.node())
    }

    /// Has a loaded body go on from a state, when all that was loaded with it is in its world.
    pub fn resume(&mut self, component: AnyComponent, state: BodyState) {
        self.resuming.insert(component, state);
    }

    fn resume_loaded_bodies(&mut self, cx: &Cx) -> Result {
        if self.resuming.is_empty() {
            return Ok(());
        }
        for (id, world) in self.worlds.iter_mut().filter(|(_, world)| world.root.is_running(cx)) {
            let is_here = |component: &AnyComponent, _: &mut BodyState| {
                self.members.get(component).is_some_and(|member| member.world == Some(id))
            };
            let states: Vec<_> = self.resuming.extract_if(.., is_here).collect();
            if !states.is_empty() {
                world.resume(cx, &states)?;
            }
        }
        Ok(())
    }

    fn close(&mut self, cx: &Cx, id: u32) -> Result {
        for member in self.members.values_mut().filter(|member| member.world == Some(id)) {
            member.world = None;
        }
        let world = self.worlds.remove(id);
        self.worlds.recycle();
        world.map_or(Ok(()), |world| world.close(cx))
    }
}
