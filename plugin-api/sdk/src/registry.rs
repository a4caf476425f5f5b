//! What a game or plugin declares before it is loaded.

use copra_abi::Interface as Table;
use copra_abi::abi_stable::StableAbi;
use copra_abi::abi_stable::std_types::RNone;
use copra_abi::plugin::{Capability, Manifest};
use copra_abi::service::Service;
use copra_reflect::records::{EventData, EventInfo, SystemInfo};
use copra_reflect::{Properties, Result};

use crate::boundary::capability;
use crate::runtime::{Runtime, Tables};
use crate::{
    ActionType, AssetKind, Component, ComponentKind, Interface, Loader, action_type, boundary,
    component, loader,
};

type Provision = Box<dyn FnOnce(&'static Runtime, &Capability) -> Result>;

/// Collects what a game or plugin provides and needs. It names interfaces, component types and
/// kinds of asset, never another plugin.
pub struct Registry {
    pub(crate) id: String,
    provides: Vec<(Capability, Provision)>,
    requires: Vec<Capability>,
    optional: Vec<Capability>,
    pub(crate) info: SystemInfo,
}

fn named(id: &str, name: &str) -> Capability {
    Capability { id: id.into(), name: name.into(), layout: RNone }
}

impl Registry {
    pub(crate) fn new(id: String) -> Self {
        Self {
            id,
            provides: Vec::new(),
            requires: Tables::capabilities(),
            optional: Vec::new(),
            info: SystemInfo::default(),
        }
    }

    pub(crate) fn manifest(self, version: &'static str, source_folder: &'static str) -> Manifest {
        Manifest {
            id: self.id.into(),
            version: version.into(),
            source_folder: source_folder.into(),
            provides: self.provides.into_iter().map(|(capability, _)| capability).collect(),
            requires: self.requires.into(),
            optional: self.optional.into(),
        }
    }

    pub(crate) fn provide_all(self, runtime: &'static Runtime) -> Result {
        self.provides
            .into_iter()
            .try_for_each(|(capability, provide)| provide(runtime, &capability))
    }

    pub(crate) fn add<T: StableAbi + 'static>(
        &mut self,
        id: &str,
        name: &str,
        make: impl FnOnce(&'static Runtime) -> T + 'static,
    ) -> &mut Self {
        let provide = |runtime: &'static Runtime, what: &Capability| {
            boundary::provide(&runtime.core, &what.id, &what.name, make(runtime))
        };
        self.provides.push((capability::<T>(id, name), Box::new(provide)));
        self
    }

    /// Provides a component type.
    pub fn component<C: Component>(&mut self) -> &mut Self {
        self.add(copra_abi::components::ComponentType::ID, C::TYPE, component::table::<C>)
    }

    /// Provides a loader.
    pub fn loader<L: Loader>(&mut self) -> &mut Self {
        self.add(copra_abi::assets::Loader::ID, L::Asset::KIND, |_| loader::table::<L>())
    }

    /// Provides an action type.
    pub fn action<A: ActionType>(&mut self) -> &mut Self {
        self.add(copra_abi::actions::ActionType::ID, A::TYPE, |_| action_type::table::<A>())
    }

    /// Declares the keys of this plugin's table in the config, for [`Cx::config`](crate::Cx::config).
    pub fn config<C: Properties>(&mut self) -> &mut Self {
        self.info.config = C::fields();
        self
    }

    /// Declares an event that this library sends, so that scripts and editors know its details.
    pub fn event<E: EventData>(&mut self) -> &mut Self {
        self.info.events.push(EventInfo::of::<E>());
        self
    }

    /// Has `--watch` ask for a restart rather than swap this library in, as suits one that owns a
    /// device or a world.
    pub fn needs_restart(&mut self) -> &mut Self {
        self.info.needs_restart = true;
        self
    }

    /// Has the plugin's own callbacks for frames and events run while the editor shows a scene.
    /// Otherwise only its `start` and `stop` do. Each component type
    /// [chooses for itself](Component::RUNS_IN_EDIT_MODE).
    pub fn runs_in_edit_mode(&mut self) -> &mut Self {
        self.info.runs_in_edit_mode = true;
        self
    }

    /// Has this library's `on_event` get each [`RawInput`](crate::events::RawInput), except moves of
    /// the mouse, before the engine acts on it. Stopping that event hides a press or text from the
    /// game, and makes sticks count as centred; a release always gets through. The library also gets
    /// [`FixedStep`](crate::FixedStep).
    pub fn filter_input(&mut self) -> &mut Self {
        crate::markers::gamepad();
        self.info.filters_input = true;
        self
    }

    /// Refuses to run without a provider of this interface, which is started first.
    pub fn require<I: Interface>(&mut self) -> &mut Self {
        self.requires.push(capability::<Service>(I::ID, ""));
        self
    }

    /// Has any providers of this interface started first, but runs without them.
    pub fn optional<I: Interface>(&mut self) -> &mut Self {
        self.optional.push(capability::<Service>(I::ID, ""));
        self
    }

    /// Refuses to run without a loader for this kind of asset.
    pub fn require_asset<A: AssetKind>(&mut self) -> &mut Self {
        self.requires.push(named(copra_abi::assets::Loader::ID, A::KIND));
        self
    }

    /// Refuses to run without this component type.
    pub fn require_component<C: ComponentKind>(&mut self) -> &mut Self {
        self.requires.push(named(copra_abi::components::ComponentType::ID, C::TYPE));
        self
    }
}
