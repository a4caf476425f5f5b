//! Component types whose instances a script engine keeps.

use copra_abi::Interface;
use copra_abi::components::ComponentType;
use copra_abi::events::{Event as RawEvent, Flow};
use copra_reflect::records::ComponentInfo;
use copra_reflect::{Encoder, Field, Result, Wire};

use super::{Hook, Phase};
use crate::component::table_of;
use crate::draw::Canvas;
use crate::runtime::AnyPool;
use crate::{AnyComponent, Cx, Event, boundary};

/// All the instances of one component type, numbered with slots.
pub trait Instances: 'static {
    /// Makes an instance from a record of properties, and gives its slot.
    fn create(&self, component: AnyComponent, properties: Wire<'_>) -> Result<u32>;

    /// Writes one property, or with an empty key a record of all.
    fn get(&self, slot: u32, key: &str, out: &mut Encoder<'_>) -> Result;

    /// Changes one property. After a failure it must have its old value.
    fn set(&self, slot: u32, key: &str, value: Wire<'_>) -> Result;

    /// Tells an instance of a moment in its life. False says that no instance needs this hook,
    /// which is then left out until the type is defined again.
    fn hook(&self, slot: u32, hook: Hook) -> Result<bool>;

    /// Runs a phase for every instance between its `RESUME` and `SUSPEND` hooks. Report one that
    /// fails with [`AnyComponent::report_failure`].
    fn run(&self, phase: Phase);

    /// Has each of these instances [show](Canvas::show) what it looks like.
    fn draw(&self, slots: &[u32]);

    /// Delivers an event. False says that no instance needs any, until the type is defined again.
    fn event(&self, slot: u32, event: &Event<'_>) -> Result<bool>;
}

/// What the engine is told of a [`ScriptType`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TypeInfo {
    /// Its properties.
    pub fields: Vec<Field>,
    /// What it is for.
    pub doc: String,
    /// Whether the plugin adds it for its own use, so that saves and the catalog leave it out.
    pub internal: bool,
    /// As [`Component::RUNS_IN_EDIT_MODE`](crate::Component::RUNS_IN_EDIT_MODE).
    pub runs_in_edit_mode: bool,
}

/// A component type that can be defined many times, and keeps its instances.
#[derive(Clone, Copy)]
pub struct ScriptType(&'static Adapter);

struct Adapter(Box<dyn Instances>);

impl ScriptType {
    /// A type with these instances, which last until the process ends.
    pub fn new(instances: impl Instances) -> Self {
        Self(Box::leak(Box::new(Adapter(Box::new(instances)))))
    }

    /// Defines the type under a name, or defines it again with other properties. That counts from
    /// the next frame, or for the first scene if a plugin's `start` does it.
    #[track_caller]
    pub fn define(self, cx: &Cx, name: impl AsRef<str>, info: TypeInfo) -> Result {
        let TypeInfo { fields, doc, internal, runs_in_edit_mode } = info;
        let info =
            ComponentInfo { fields, doc, internal, runs_in_edit_mode, ..ComponentInfo::default() };
        let table = table_of(cx.runtime, self.0, &info);
        boundary::provide(&cx.runtime.core, ComponentType::ID, name.as_ref(), table)
    }
}

impl AnyPool for Adapter {
    fn create(&self, component: AnyComponent, properties: Wire<'_>) -> Result<u32> {
        self.0.create(component, properties)
    }

    fn get(&self, slot: u32, key: &str, out: &mut Encoder<'_>) -> Result {
        self.0.get(slot, key, out)
    }

    fn set(&self, slot: u32, key: &str, value: Wire<'_>) -> Result {
        self.0.set(slot, key, value)
    }

    fn hook(&self, slot: u32, hook: Hook) -> Result<bool> {
        self.0.hook(slot, hook)
    }

    fn run(&self, phase: Phase) {
        self.0.run(phase);
    }

    fn draw(&self, slots: &[u32]) {
        self.0.draw(slots);
    }

    fn event(&self, slot: u32, event: &RawEvent<'_>) -> Result<Flow> {
        let mut wants_more = true;
        let flow = Event::pass(event, |event| self.0.event(slot, event).map(|it| wants_more = it))?;
        Ok(if wants_more { flow } else { Flow::DEAF })
    }
}

impl Canvas {
    /// Makes what has been drawn the look of the [current component](Cx::acting_for), and starts afresh.
    #[track_caller]
    pub fn show(&mut self, cx: &Cx) -> Result {
        let shown = self.submit(cx);
        self.clear();
        shown
    }
}
