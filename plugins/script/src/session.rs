//! A running script engine: loading a program into it, and its part in each frame.

use std::collections::BTreeMap;

use copra::reflect::{Field, Wire, did_you_mean};
use copra::scripting::{Phase, ScriptType, TypeInfo};
use copra::{Cx, Event, Properties, Property, Result, bail};
use copra_editor::{ExtensionInfo, Request, Response};
use copra_script::Program;

use crate::bridge::Bridge;
use crate::modules::API;
use crate::types::{Components, Game, deliver};
use crate::vm::Vm;

/// A class of a script's, as the runtime describes it.
#[derive(Default, Properties)]
struct Class {
    /// Empty for the game.
    name: String,
    /// The runtime's number for a component type.
    number: u32,
    doc: String,
    fields: Vec<Field>,
    internal: bool,
    runs_in_edit_mode: bool,
    /// The stack at its decorator.
    stack: String,
}

pub struct Session {
    vm: &'static Vm,
    game: &'static Game,
    types: BTreeMap<String, ScriptType>,
    pub has_removed_classes: bool,
}

impl Session {
    pub fn new(cx: &Cx) -> Result<Self> {
        let vm = Vm::new(Bridge::new(cx)?)?;
        Ok(Self {
            vm,
            game: Box::leak(Box::new(Game(vm))),
            types: BTreeMap::new(),
            has_removed_classes: false,
        })
    }

    /// Runs the modules that are new, and has their classes take over. After an error the old ones stay.
    pub fn load(&mut self, program: Program) -> Result {
        let (vm, modules) = (self.vm, &self.vm.bridge.modules);
        let old = modules.borrow().in_use.clone();
        let root = modules.borrow_mut().take_in(program);
        vm.tell("beginLoad", |_| {})?;
        if let Err(error) = self.evaluate(&root).and_then(|()| self.define_classes()) {
            modules.borrow_mut().in_use = old;
            vm.tell("rollBack", |_| {})?;
            return Err(error);
        }
        let removed: Vec<String> = vm.call("commit", |_| {}, |names| names.decode())?;
        self.has_removed_classes |= !removed.is_empty();
        // In edit mode, that restart follows at once.
        for name in removed.iter().filter(|_| !vm.bridge.cx.is_editing()) {
            let why = "is gone from the scripts, and keeps its old code until a restart";
            vm.bridge.cx.warn(format_args!("{name} {why}"));
        }
        vm.bridge.take_failure()
    }

    fn evaluate(&self, module: &str) -> Result {
        let Err(error) = self.vm.evaluate(module) else { return Ok(()) };
        // The script engine does not say who asked.
        let missing = error.message().strip_prefix("SyntaxError: Could not find export '");
        let Some((name, rest)) = missing.and_then(|it| it.split_once("' in module '")) else {
            return Err(error);
        };
        let exporter = rest.trim_end_matches('\'');
        let known: Vec<String> = match exporter {
            API => self.vm.call("apiNames", |_| {}, |names| names.decode())?,
            _ => Vec::new(),
        };
        let place = self.vm.bridge.modules.borrow().place_of_import(name, exporter);
        let path = exporter.rsplit_once('?').map_or(exporter, |it| it.0);
        bail!("{place}\"{path}\" exports no \"{name}\"{}", did_you_mean(name, known))
    }

    fn define_classes(&mut self) -> Result {
        let (vm, bridge) = (self.vm, &self.vm.bridge);
        let in_use = bridge.modules.borrow().in_use.names();
        let mut classes: Vec<Class> =
            vm.call("prepare", |out| out.slice(&in_use), |it| it.decode())?;
        // Only a new name can be refused, so those go first.
        classes.sort_by_key(|class| self.types.contains_key(&class.name));
        for Class { name, number, doc, fields, internal, runs_in_edit_mode, stack } in classes {
            let defined = if name.is_empty() {
                bridge.cx.define_game(self.game, fields)
            } else {
                let known = self.types.get(&name).copied();
                let kind = known.unwrap_or_else(|| ScriptType::new(Components { vm, number }));
                let mut info = TypeInfo::default();
                (info.doc, info.fields, info.internal) = (doc, fields, internal);
                info.runs_in_edit_mode = runs_in_edit_mode;
                kind.define(&bridge.cx, &name, info).map(|()| self.types.extend([(name, kind)]))
            };
            defined.map_err(|error| bridge.explain(error.message(), &stack))?;
        }
        Ok(())
    }

    pub fn declarations(&self) -> Result<String> {
        self.vm.call("declarations", |_| {}, |text: Wire<'_>| text.decode())
    }

    pub fn extensions(&self) -> Result<Vec<ExtensionInfo>> {
        self.vm.call("describeExtensions", |_| {}, |all| all.decode())
    }

    pub fn run_extension(&self, request: &Request) -> Result<Response> {
        self.vm.call("runExtension", |out| request.encode(out), |response| response.decode())
    }

    pub fn run(&self, phase: Phase) -> Result {
        let dt = self.vm.bridge.cx.dt();
        match phase {
            Phase::INPUT => self.vm.tell("beginFrame", |_| {})?,
            Phase::UPDATE => self.vm.tell("advanceTimers", |out| out.f32(dt))?,
            Phase::LATE_UPDATE => {
                self.vm.tell("endFrame", |_| {})?;
                #[cfg(not(target_family = "wasm"))]
                self.vm.collect_if_grown();
            }
            _ => {}
        }
        self.vm.bridge.take_failure()
    }

    /// Gives an event to the handlers that hear it wherever it happens.
    pub fn broadcast(&self, event: &Event<'_>) -> Result {
        if self.vm.bridge.is_heard(event.name()) {
            deliver(self.vm, "broadcast", &[], event)?;
        }
        Ok(())
    }
}
