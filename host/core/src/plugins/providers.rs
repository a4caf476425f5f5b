//! Who provides which interface, and where its table lies.

#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicPtr, Ordering};

use copra::records::{InterfaceInfo, Method, WINDOW_INTERFACE};
use copra::{Error, Result, Wire, bail, lower};
use copra_abi::abi_stable::StableAbi;
use copra_abi::abi_stable::type_layout::TypeLayout;
use copra_abi::actions::ActionType;
use copra_abi::assets::Loader;
use copra_abi::components::ComponentType;
use copra_abi::plugin::Slot;
use copra_abi::service::Service;
use copra_abi::system::{GAME, System};
use copra_abi::{Encoded, Interface, Outcome, RSlice, RVec};

use super::layout::{Checked, expected};

/// How people name something that is provided: `component:sprite`, `copra.audio/1`.
pub fn label(id: &str, name: &str) -> String {
    match id {
        ComponentType::ID => format!("component:{name}"),
        ActionType::ID => format!("action:{name}"),
        Loader::ID => format!("loader:{name}"),
        GAME => "game".to_owned(),
        System::ID => format!("plugin:{name}"),
        _ => id.to_owned(),
    }
}

/// Whether the config leaves a plugin to provide a component or action type.
pub fn chosen(choices: &BTreeMap<String, String>, plugin: &str, id: &str, name: &str) -> bool {
    choices.get(&label(id, name)).is_none_or(|choice| choice == plugin)
}

pub fn clash<'a>(what: &str, plugins: impl Iterator<Item = &'a str>) -> Error {
    let mut plugins: Vec<_> = plugins.collect();
    plugins.sort_unstable();
    Error::new(format!(
        "{what} is provided by the plugins \"{}\"; choose one in the config, as in \
         plugins.choose.\"{what}\" = \"{}\", or turn one off with plugins.disable",
        plugins.join("\" and \""),
        plugins.first().unwrap_or(&"")
    ))
}

/// A plugin's table whose layout has been checked against `T`.
pub struct Table<T>(&'static Slot, PhantomData<&'static T>)
where
    T: 'static;

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Table<T> {}

impl<T> Deref for Table<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: these are made only from slots whose layout is `T`'s, and
        // `Providers::add` is given only tables that stay valid.
        unsafe { &*self.0.0.load(Ordering::Acquire).cast::<T>() }
    }
}

struct Provider {
    id: String,
    name: &'static str,
    /// The plugin's id; empty for the host.
    plugin: String,
    slot: &'static Slot,
    /// Whether any other provider of the same thing comes first.
    gives_way: bool,
}

impl Provider {
    fn is(&self, plugin: &str, id: &str, name: &str) -> bool {
        (&*self.plugin, &*self.id, self.name) == (plugin, id, name)
    }

    /// The signature of an interface between plugins; none for one that the host calls.
    fn methods(&self) -> Option<Vec<Method>> {
        let is_service = expected(&self.id).get_utypeid() == Service::LAYOUT.get_utypeid();
        let signature = || Table::<Service>(self.slot, PhantomData).signature;
        is_service.then(|| Wire::from(signature()).decode().unwrap_or_default())
    }
}

pub struct RemovedProviders(Vec<Provider>);

static GONE: Service = Service { state: 0, signature: RSlice::EMPTY, call: refuse };

extern "C" fn refuse(_: usize, _: u32, _: Encoded<'_>, _: &mut RVec<u8>) -> Outcome {
    let why = "the interface was changed or removed when its plugin was reloaded; build this \
               library against the new one";
    lower(Err(Error::new(why).with_place(String::new())))
}

#[derive(Default)]
pub struct Providers {
    all: Vec<Provider>,
    pub layouts: Checked,
    /// The config's `plugins.choose`.
    pub choices: BTreeMap<String, String>,
}

impl Providers {
    pub fn add_host<T: Interface>(&mut self, table: &'static T) -> Result {
        // SAFETY: the table is a `T` and is static.
        unsafe { self.add("", T::ID, "", T::LAYOUT, std::ptr::from_ref(table).cast(), false) }
    }

    /// Adds an interface that the host serves as a plugin would.
    pub fn add_host_service(&mut self, id: &str, table: &'static Service) -> Result {
        // SAFETY: the table is a `Service` and is static.
        unsafe { self.add("", id, "", Service::LAYOUT, std::ptr::from_ref(table).cast(), false) }
    }

    /// # Safety
    /// `table` must have this layout, and stay valid and unchanged until the process ends.
    pub unsafe fn add(
        &mut self,
        plugin: &str,
        id: &str,
        name: &str,
        layout: &'static TypeLayout,
        table: *const u8,
        gives_way: bool,
    ) -> Result {
        self.layouts.check(id, layout)?;
        let slot: &Slot = Box::leak(Box::new(Slot(AtomicPtr::new(table.cast_mut()))));
        if let Some(old) = self.all.iter().find(|old| old.is(plugin, id, name)) {
            // The instances that there are would be unknown to a table with another state.
            let state = |slot| Table::<ComponentType>(slot, PhantomData).state;
            if id == ComponentType::ID && state(old.slot) != state(slot) {
                bail!("there is a component type \"{name}\" already; give this one another name");
            }
            if [ComponentType::ID, GAME].contains(&id) {
                old.slot.0.store(table.cast_mut(), Ordering::Release);
                return Ok(());
            }
        }
        let (id, name, plugin) = (id.to_owned(), name.to_owned().leak(), plugin.to_owned());
        self.all.push(Provider { id, name, plugin, slot, gives_way });
        Ok(())
    }

    /// Forgets all that a plugin has provided.
    pub fn withdraw(&mut self, plugin: &str) -> RemovedProviders {
        RemovedProviders(self.all.extract_if(.., |provider| provider.plugin == plugin).collect())
    }

    /// Undoes [`Self::withdraw`], and whatever the plugin has provided since.
    pub fn put_back(&mut self, plugin: &str, withdrawn: RemovedProviders) {
        self.withdraw(plugin);
        self.all.extend(withdrawn.0);
    }

    /// Leads those who have found a withdrawn interface to its new provider. They compared its
    /// methods only when they found it, so if those have changed they get an error instead.
    pub fn hand_over(&mut self, withdrawn: RemovedProviders) {
        for old in withdrawn.0 {
            let Some(methods) = old.methods() else { continue };
            let is_heir = |new: &&mut Provider| {
                (&new.id, new.name, &new.plugin) == (&old.id, old.name, &old.plugin)
                    && new
                        .methods()
                        .is_some_and(|new| Method::first_unserved(&methods, &new).is_none())
            };
            let table = match self.all.iter_mut().find(is_heir) {
                Some(new) => std::mem::replace(&mut new.slot, old.slot).0.load(Ordering::Acquire),
                None => std::ptr::from_ref(&GONE).cast_mut().cast(),
            };
            old.slot.0.store(table, Ordering::Release);
        }
    }

    /// Whether another plugin provides something under this name, and would not give way.
    pub fn is_taken(&self, plugin: &str, id: &str, name: &str) -> bool {
        self.rivals(plugin, id, name).next().is_some()
    }

    /// Whether a plugin's type has given way to another of the same name.
    pub fn is_displaced(&self, plugin: &str, id: &str, name: &str) -> bool {
        self.all.iter().any(|it| it.gives_way && it.is(plugin, id, name))
            && self.rivals(plugin, id, name).any(|it| chosen(&self.choices, &it.plugin, id, name))
    }

    fn rivals(&self, plugin: &str, id: &str, name: &str) -> impl Iterator<Item = &Provider> {
        let others = self.all.iter().filter(move |it| it.plugin != plugin && !it.gives_way);
        others.filter(move |it| it.id == id && it.name == name)
    }

    /// The interfaces between plugins, by id. Of several providers, the first describes it.
    pub fn interfaces(&self) -> Vec<InterfaceInfo> {
        let describe = |provider: &Provider| {
            let mut info = InterfaceInfo::default();
            (info.id, info.methods) = (provider.id.clone(), provider.methods()?);
            Some(info)
        };
        let mut providers: Vec<_> = self.all.iter().collect();
        providers.sort_by_key(|provider| provider.gives_way);
        let mut all: Vec<_> = providers.into_iter().filter_map(describe).collect();
        all.sort_by(|a, b| a.id.cmp(&b.id));
        all.dedup_by(|a, b| a.id == b.id);
        all
    }

    pub fn is_hosts(&self, id: &str) -> bool {
        // The window's table needs the engine, which is made after the plugins are put in order.
        id == WINDOW_INTERFACE
            || self.all.iter().any(|provider| provider.plugin.is_empty() && provider.id == id)
    }

    /// The plugin, name and table of each provider of an interface that the host itself calls.
    pub fn tables<T: Interface>(
        &self,
        id: &str,
    ) -> impl Iterator<Item = (&str, &'static str, Table<T>)> {
        assert!(
            expected(id).get_utypeid() == T::LAYOUT.get_utypeid(),
            "{id} has the layout of {}",
            T::ID
        );
        let found = self.all.iter().filter(move |provider| provider.id == id);
        found.map(|provider| (&*provider.plugin, provider.name, Table(provider.slot, PhantomData)))
    }

    /// An interface between plugins, for a tool that calls it.
    pub fn service(&mut self, id: &str, provider: &str) -> Result<Table<Service>> {
        self.find(id, provider, Service::LAYOUT).map(|slot| Table(slot, PhantomData))
    }

    pub fn names(&self, id: &str) -> Vec<&'static str> {
        let mut names: Vec<_> =
            self.all.iter().filter(|it| it.id == id).map(|it| it.name).collect();
        names.sort_unstable();
        names
    }

    pub fn find(
        &mut self,
        id: &str,
        name: &str,
        layout: &'static TypeLayout,
    ) -> Result<&'static Slot> {
        self.layouts.check(id, layout)?;
        let of_id = || self.all.iter().filter(|provider| provider.id == id);
        let mut found: Vec<_> =
            of_id().filter(|found| name.is_empty() || found.name == name).collect();
        if let Some(choice) = self.choices.get(id).filter(|_| found.len() > 1) {
            found.retain(|provider| provider.plugin == *choice);
        }
        if found.iter().any(|provider| !provider.gives_way) {
            found.retain(|provider| !provider.gives_way);
        }
        match found[..] {
            [only] => Ok(only.slot),
            [] if of_id().next().is_none() => {
                bail!(
                    "no plugin provides {id}; put one in a plugin folder, and see that it is not disabled"
                )
            }
            [] => bail!("\"{name}\" is not installed; found: {}", self.names(id).join(", ")),
            _ => Err(clash(id, found.iter().map(|provider| &*provider.plugin))),
        }
    }
}
