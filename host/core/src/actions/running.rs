//! The actions that are running, in the order in which they were started.

use std::cell::RefCell;

use copra::{Properties, Result, Value, Wire, bail};
use copra_abi::ActionId;
use copra_abi::actions::Control;
use rustc_hash::FxHashMap;

use super::World;
use super::fast_path::FastPath;
use super::step::{MOST_ROUNDS, Op, Step, Stepper, read_node};
use super::time::reached;
use crate::arena::{Arena, END, chain};
use crate::ids::{NodeSlot, PluginId};
use crate::processor::{prefetch, prefetch_ahead, with_wide_vectors};
use crate::scene::Scene;

/// How many actions have their progress worked out together, before their turn.
const BATCH: usize = 64;

/// The part of an action that others may look at and change while it is being stepped.
struct Record {
    node: NodeSlot,
    /// Its neighbours among the node's actions.
    next: u32,
    previous: u32,
    timer: bool,
    started_by: PluginId,
    /// The action as it was given, with its tag.
    written: Box<[u8]>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Going,
    Paused,
    Ended,
}

struct Running {
    id: ActionId,
    node: NodeSlot,
    /// Whether it has yet to take its first step, which lasts no time.
    fresh: bool,
    elapsed: f64,
    fast_path: Option<FastPath>,
    steps: Box<[Step]>,
}

#[derive(Default)]
pub struct Actions {
    records: Arena<ActionId, Record>,
    /// By the index of the record. An ended action's record stays until the next step drops it.
    states: Vec<State>,
    running: Vec<Running>,
    /// No action before this place in `running` is fresh.
    first_fresh: usize,
}

/// How far an action has come, as a saved scene has it under `resume`.
#[derive(Default, Properties)]
pub struct Resume {
    /// Its place among all the running actions.
    order: u32,
    elapsed: f64,
    paused: bool,
    timer: bool,
    /// One for each action inside it, parents first.
    steps: Vec<ResumeStep>,
}

#[derive(Default, Properties)]
struct ResumeStep {
    at: u32,
    read: [f32; 4],
    kept: Value,
}

impl Actions {
    pub fn start(
        &mut self,
        scene: &mut Scene,
        node: NodeSlot,
        steps: Box<[Step]>,
        written: Wire<'_>,
        timer: bool,
        started_by: PluginId,
    ) -> ActionId {
        let next = scene.heads[node.index()].action;
        let record = Record {
            node,
            next,
            previous: END,
            timer,
            started_by,
            written: written.as_bytes().into(),
        };
        let id = self.records.insert(record);
        scene.heads[node.index()].action = id.index;
        if next != END {
            self.records[next].previous = id.index;
        }
        self.states.resize(self.states.len().max(id.index as usize + 1), State::Ended);
        self.states[id.index as usize] = State::Going;
        self.running.push(Running { id, node, fresh: true, elapsed: 0.0, fast_path: None, steps });
        id
    }

    /// Puts the action that was started last where a saved one had come to.
    pub fn resume(&mut self, saved: &Value) -> Result {
        let (saved, Some(running)) = (saved.to::<Resume>()?, self.running.last_mut()) else {
            return Ok(());
        };
        let fits = |(step, saved): (&Step, &ResumeStep)| {
            !matches!(step.op, Op::Sequence) || saved.at <= step.span || saved.at == u32::MAX
        };
        if saved.steps.len() != running.steps.len()
            || !running.steps.iter().zip(&saved.steps).all(fits)
        {
            bail!("it does not fit the action, which has been edited since; remove \"resume\"");
        }
        for (step, saved) in running.steps.iter_mut().zip(saved.steps) {
            (step.cursor, step.memory) = (saved.at, saved.read);
            if let Op::Call(call) = &mut step.op {
                call.1 = copra::Property::to_buffer(&saved.kept);
            }
        }
        running.elapsed = saved.elapsed;
        self.records[running.id.index].timer = saved.timer;
        self.states[running.id.index as usize] =
            if saved.paused { State::Paused } else { State::Going };
        Ok(())
    }

    /// The `order` that [`Self::saved`] gives each action.
    pub fn orders(&self) -> FxHashMap<ActionId, u32> {
        self.running.iter().map(|it| it.id).filter(|&id| self.is_running(id)).zip(0..).collect()
    }

    /// Each node's actions as they were given, with how far they have come.
    pub fn saved(&self) -> Result<FxHashMap<NodeSlot, Vec<Value>>> {
        let mut saved: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (running, order) in
            self.running.iter().filter(|running| self.is_running(running.id)).zip(0..)
        {
            let record = &self.records[running.id.index];
            let step = |step: &Step| {
                let kept = if let Op::Call(call) = &step.op {
                    Wire::new(&call.1).decode()?
                } else {
                    Value::Nil
                };
                Ok(ResumeStep { at: step.cursor, read: step.memory, kept })
            };
            let mut resume = Resume {
                order,
                elapsed: running.elapsed,
                paused: self.states[running.id.index as usize] == State::Paused,
                timer: record.timer,
                steps: running.steps.iter().map(step).collect::<Result<_>>()?,
            };
            if let Some((place, memory)) = running.fast_path.as_ref().and_then(FastPath::memory) {
                resume.steps[place].read = memory;
            }
            let action = Wire::new(&record.written).decode::<Value>()?.with("resume", resume);
            saved.entry(running.node).or_default().push(action);
        }
        Ok(saved)
    }

    pub fn is_running(&self, id: ActionId) -> bool {
        self.records.get(id).is_some() && self.states[id.index as usize] != State::Ended
    }

    pub fn control(&mut self, scene: &mut Scene, id: ActionId, control: Control) {
        if !self.is_running(id) {
            return;
        }
        self.states[id.index as usize] = match control {
            Control::PAUSE => State::Paused,
            Control::RESUME => State::Going,
            Control::STOP => State::Ended,
            _ => return,
        };
        if control == Control::STOP {
            let Record { node, next, previous, .. } = self.records[id.index];
            match previous {
                END => scene.heads[node.index()].action = next,
                _ => self.records[previous].next = next,
            }
            if next != END {
                self.records[next].previous = previous;
            }
        }
    }

    fn of(&self, scene: &Scene, node: NodeSlot) -> impl Iterator<Item = u32> + use<'_> {
        chain(scene.heads[node.index()].action, |index| self.records[index].next)
    }

    /// A node's actions with a tag, or with an empty one all but its timers.
    pub fn tagged(
        &self,
        scene: &Scene,
        node: NodeSlot,
        tag: &str,
    ) -> impl Iterator<Item = ActionId> {
        let has_tag = move |record: &Record| match tag {
            "" => !record.timer,
            _ => Wire::new(&record.written)
                .get("tag")
                .is_some_and(|own| own.text().is_ok_and(|own| own == tag)),
        };
        self.of(scene, node)
            .filter(move |&index| has_tag(&self.records[index]))
            .map(|index| self.records.id_at(index))
    }

    /// Ends all of a node's actions and timers.
    #[inline]
    pub fn end_all(&mut self, scene: &mut Scene, node: NodeSlot) {
        let first = std::mem::replace(&mut scene.heads[node.index()].action, END);
        for index in chain(first, |index| self.records[index].next) {
            self.states[index as usize] = State::Ended;
        }
    }

    /// How long it will be until an action or a timer does anything but wait.
    pub fn time_at_rest(&self, scene: &Scene) -> f64 {
        let is_going = |it: &&Running| {
            self.states[it.id.index as usize] == State::Going && scene.is_running(it.node)
        };
        let soonest = |soonest: f64, it: &Running| {
            Some(soonest.min(it.fast_path.as_ref()?.wait_left(it.elapsed)?))
        };
        self.running.iter().filter(is_going).try_fold(f64::INFINITY, soonest).unwrap_or(0.0)
    }

    pub fn count(&self) -> usize {
        self.states.iter().filter(|&&state| state != State::Ended).count()
    }
}

#[derive(Clone, Copy)]
pub enum Pace {
    /// Every action moves on by so many seconds.
    Step(f64),
    /// Actions that were started since take their first step, so that the frame shows it.
    FreshOnly,
}

pub fn advance_all(actions: &RefCell<Actions>, world: &mut impl World, pace: Pace) {
    // The list is taken out, since a step may start or stop actions.
    let mut list = std::mem::take(&mut actions.borrow_mut().running);
    let (dt, first) = match pace {
        Pace::Step(dt) => (dt, 0),
        Pace::FreshOnly => (0.0, actions.borrow().first_fresh.min(list.len())),
    };
    let unread = actions.borrow().first_fresh;
    for running in list.iter_mut().skip(unread).filter(|running| running.fresh) {
        if actions.borrow().states[running.id.index as usize] == State::Going
            && world.scene().is_running(running.node)
        {
            read_node(world.scene(), &mut running.steps, running.node);
        }
    }
    let (mut kept, mut first_fresh) = (first, None);
    let (mut place, mut begin, mut end) = (first, first, first);
    // That of the present batch, and of the next, whose steps are on their way from memory meanwhile.
    let [mut progress, mut next_progress] = [[0.0; BATCH]; 2];
    let look_ahead = |rest: &[Running], progress: &mut [f32; BATCH]| {
        with_wide_vectors(
            #[inline(always)]
            || work_out_progress(&rest[..rest.len().min(BATCH)], dt, progress),
        );
    };
    if matches!(pace, Pace::Step(_)) {
        look_ahead(&list, &mut next_progress);
    }
    while place < list.len() {
        if matches!(pace, Pace::Step(_)) {
            if place == end {
                (begin, end) = (end, list.len().min(end + BATCH));
                progress = next_progress;
                look_ahead(&list[end..], &mut next_progress);
            }
            let (states, scene) = (&actions.borrow().states, world.scene());
            let advanced = with_wide_vectors(
                #[inline(always)]
                || {
                    advance_fast(
                        &mut list[place..end],
                        &progress[place - begin..],
                        states,
                        scene,
                        dt,
                    )
                },
            );
            if kept != place {
                (0..advanced).for_each(|step| list.swap(kept + step, place + step));
            }
            (kept, place) = (kept + advanced, place + advanced);
            if place == end {
                continue;
            }
        }
        let running = &mut list[place];
        place += 1;
        let mut state = actions.borrow().states[running.id.index as usize];
        let is_due = running.fresh || matches!(pace, Pace::Step(_));
        if state == State::Going && is_due && world.scene().is_running(running.node) {
            running.elapsed += if std::mem::take(&mut running.fresh) { 0.0 } else { dt };
            // A timer shows nothing, and one for every frame would go off twice before the next.
            let rests =
                matches!(pace, Pace::FreshOnly) && actions.borrow().records[running.id.index].timer;
            if !rests && !running.advance(actions, world) {
                actions.borrow_mut().control(world.scene(), running.id, Control::STOP);
                state = State::Ended;
            }
        }
        if state == State::Ended {
            actions.borrow_mut().records.remove(running.id);
            continue;
        }
        if running.fresh {
            first_fresh.get_or_insert(kept);
        }
        list.swap(kept, place - 1);
        kept += 1;
    }
    list.truncate(kept);
    let mut actions = actions.borrow_mut();
    actions.first_fresh = first_fresh.unwrap_or(kept);
    list.append(&mut actions.running);
    actions.running = list;
}

/// Gives the eased progress that each action of a batch will have on its fast path, or NaN if it
/// will leave that. Each short loop lets the processor work on many actions at once.
#[inline(always)]
fn work_out_progress(batch: &[Running], dt: f64, progress: &mut [f32; BATCH]) {
    let (mut leaving, mut eased) = (Places::default(), Places::default());
    for (place, (running, t)) in batch.iter().zip(&mut *progress).enumerate() {
        let path = running.fast_path.as_ref();
        *t = path.map_or(f32::NAN, |path| path.progress(running.elapsed + dt));
        leaving.push_if(t.is_nan(), place);
        eased.push_if(!t.is_nan() & path.is_some_and(FastPath::is_eased), place);
    }
    // Their steps lie far apart, and the processor finds the pages side by side only if it is asked
    // for them in a row.
    let steps = || leaving.iter().map(|place| &batch[place].steps);
    steps().for_each(|steps| prefetch(std::slice::from_ref(&steps[steps.len().min(8) - 1].span)));
    steps().for_each(|steps| prefetch(&steps[..steps.len().min(8)]));
    for place in eased.iter() {
        if let Some(path) = &batch[place].fast_path {
            progress[place] = path.ease(progress[place]);
        }
    }
}

/// Some of the places in a batch, gathered without a branch.
struct Places([u8; BATCH], usize);

impl Default for Places {
    fn default() -> Self {
        Self([0; BATCH], 0)
    }
}

impl Places {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, place: usize) {
        self.0[self.1 % BATCH] = place as u8;
        self.1 += usize::from(is_wanted);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.0[..self.1].iter().map(|&place| usize::from(place) % BATCH)
    }
}

/// Steps actions for as long as they stay on a fast path, and returns how many did.
#[inline(always)]
fn advance_fast(
    list: &mut [Running],
    progress: &[f32],
    states: &[State],
    scene: &mut Scene,
    dt: f64,
) -> usize {
    for (place, (running, &t)) in list.iter_mut().zip(progress).enumerate() {
        prefetch_ahead(running, 2 * BATCH);
        let node = running.node;
        let is_going = states[running.id.index as usize] == State::Going && scene.is_running(node);
        if !(is_going && running.fast_path.as_mut().is_some_and(|it| it.advance(scene, node, t))) {
            return place;
        }
        running.elapsed += dt;
    }
    list.len()
}

impl Running {
    /// False once it has ended.
    #[inline]
    fn advance(&mut self, actions: &RefCell<Actions>, world: &mut impl World) -> bool {
        if let Some((place, memory)) =
            self.fast_path.take().and_then(|fast_path| fast_path.memory())
        {
            self.steps[place].memory = memory;
        }
        let done = reached(self.elapsed, self.steps[0].duration);
        let mut stepper =
            Stepper { world, owner: self.node, rounds_left: MOST_ROUNDS, halted: false };
        if let Err(error) = stepper.advance(&mut self.steps, self.node, self.elapsed, done) {
            let actions = actions.borrow();
            let Record { started_by, ref written, .. } = actions.records[self.id.index];
            let place = Wire::new(written).get(super::PLACE).and_then(|place| place.text().ok());
            let node = world.scene().id(self.node);
            world.report(node, started_by, place.unwrap_or_default(), error);
            return false;
        }
        self.fast_path = FastPath::of(&self.steps);
        !done
    }
}
