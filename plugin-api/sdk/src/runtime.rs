//! What one loaded library keeps: the host's tables, and its own pools and caches.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use copra_abi::components::Hook;
use copra_abi::events::{Event, Flow};
use copra_abi::plugin::{Capability, Core};
use copra_abi::service::Service;
use copra_abi::{AssetId, ComponentId, Host, Interface, NodeId, Outcome, Phase, RVec};
use copra_abi::{
    actions, app, assets, components, director, draw, events, input, node_arrays, scene,
    scene_extras,
};
use copra_reflect::{Buffer, Encoder, Error, Lift, Property, Result, Wire};
use rustc_hash::FxHashMap;

use crate::AnyComponent;
use crate::boundary::{Found, capability};
use crate::keepsakes::Keepsakes;
use crate::node_arrays::LentArrays;

macro_rules! host_interfaces {
    ($($field:ident: $table:ty,)*) => {
        pub struct Tables {
            $(pub $field: Found<$table>,)*
        }

        impl Tables {
            fn find(core: &Core) -> Result<Self> {
                Ok(Self { $($field: Found::find(core, <$table>::ID, "")?,)* })
            }

            pub fn capabilities() -> Vec<Capability> {
                vec![$(capability::<$table>(<$table>::ID, ""),)*]
            }
        }
    };
}

host_interfaces! {
    actions: actions::Actions,
    app: app::App,
    assets: assets::Assets,
    components: components::Components,
    director: director::Director,
    draw: draw::Draw,
    events: events::Events,
    input: input::Input,
    node_arrays: node_arrays::NodeArrays,
    scene: scene::Scene,
    scene_extras: scene_extras::SceneExtras,
}

/// The instances of one component type, whatever that is.
pub trait AnyPool {
    fn create(&self, component: AnyComponent, properties: Wire<'_>) -> Result<u32>;
    fn get(&self, slot: u32, key: &str, out: &mut Encoder<'_>) -> Result;
    fn set(&self, slot: u32, key: &str, value: Wire<'_>) -> Result;
    fn hook(&self, slot: u32, hook: Hook) -> Result<bool>;
    fn run(&self, phase: Phase);
    fn draw(&self, slots: &[u32]);
    fn event(&self, slot: u32, event: &Event<'_>) -> Result<Flow>;
}

pub struct Runtime {
    /// The plugin's or game's.
    pub id: String,
    pub core: Core,
    pub host: Host,
    pub api: Tables,
    pub nodes: LentArrays,
    /// Found when first used, since a 1.0 host lacks it.
    pub views: OnceCell<Found<copra_abi::views::Views>>,
    pub is_editing: OnceCell<bool>,
    /// The game or the plugin, in a `RefCell`.
    pub root: OnceCell<Box<dyn Any>>,
    pub states: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
    pub pools: RefCell<Vec<&'static dyn AnyPool>>,
    pub pools_by_type: RefCell<FxHashMap<TypeId, &'static dyn Any>>,
    pub connections: RefCell<FxHashMap<TypeId, Found<Service>>>,
    pub assets: RefCell<FxHashMap<AssetId, Weak<dyn Any>>>,
    pub keepsakes: Keepsakes,
    /// For each item type, a `Vec` of emptied lists, so that steady frames do not allocate.
    pub spare_lists: RefCell<FxHashMap<TypeId, Box<dyn Any>>>,
    pub node_ids: Cell<RVec<NodeId>>,
    pub component_ids: Cell<RVec<ComponentId>>,
    buffers: RefCell<Vec<Buffer>>,
}

thread_local! {
    static RUNTIME: Cell<Option<&'static Runtime>> = const { Cell::new(None) };
}

impl Runtime {
    pub fn install(core: Core, id: String) -> Result<&'static Self> {
        let api = Tables::find(&core)?;
        let runtime = Box::leak(Box::new(Self {
            id,
            core,
            host: core.host,
            nodes: LentArrays::new(&api.node_arrays, core.host),
            api,
            views: OnceCell::new(),
            is_editing: OnceCell::new(),
            root: OnceCell::new(),
            states: RefCell::default(),
            pools: RefCell::default(),
            pools_by_type: RefCell::default(),
            connections: RefCell::default(),
            assets: RefCell::default(),
            keepsakes: Keepsakes::default(),
            spare_lists: RefCell::default(),
            node_ids: Cell::default(),
            component_ids: Cell::default(),
            buffers: RefCell::default(),
        }));
        RUNTIME.set(Some(runtime));
        Ok(runtime)
    }

    #[inline]
    pub fn get() -> Result<&'static Self> {
        RUNTIME.get().ok_or_else(|| Error::new("the engine can be used only on its main thread"))
    }

    /// Lends an empty buffer.
    #[inline]
    pub fn with_buffer<R>(&self, body: impl FnOnce(&mut Buffer) -> R) -> R {
        let mut buffer = self.buffers.borrow_mut().pop().unwrap_or_default();
        let result = body(&mut buffer);
        buffer.clear();
        self.buffers.borrow_mut().push(buffer);
        result
    }

    /// Encodes a value and passes it to the host.
    #[track_caller]
    #[inline]
    pub fn send<R>(
        &self,
        encode: impl FnOnce(&mut Encoder<'_>),
        call: impl FnOnce(copra_abi::Encoded<'_>) -> Outcome<R>,
    ) -> Result<R> {
        let outcome = self.with_buffer(|buffer| {
            encode(&mut Encoder::new(buffer));
            call(buffer.as_rslice())
        });
        outcome.lift()
    }

    /// Decodes the value that a host function writes without fail.
    #[track_caller]
    pub fn receive_always<T: Property>(&self, call: impl FnOnce(&mut Buffer)) -> Result<T> {
        self.receive(|out| {
            call(out);
            copra_abi::ROk(())
        })
    }

    /// Decodes the value that the host writes.
    #[track_caller]
    pub fn receive<T: Property>(&self, call: impl FnOnce(&mut Buffer) -> Outcome) -> Result<T> {
        self.with_buffer(|buffer| call(buffer).map(|()| Wire::new(buffer).decode())).lift()?
    }
}

/// Encodes a value that a table points to for the rest of the process.
pub fn leak_encoded(value: &impl Property) -> copra_abi::Encoded<'static> {
    (&*value.to_buffer().into_vec().leak()).into()
}
