//! Comparing the layout of a table as two sides were compiled to see it.

use copra::{Result, bail};
use copra_abi::abi_stable::StableAbi;
use copra_abi::abi_stable::abi_stability::abi_checking::check_layout_compatibility;
use copra_abi::abi_stable::type_layout::TypeLayout;
use copra_abi::{
    Interface, actions, app, asset_folders, assets, components, director, draw, events, input,
    node_arrays, scene, scene_extras, service, system, user_files, views,
};

/// The layout that the host knows an interface by. Any other id is an interface between plugins.
pub fn expected(id: &str) -> &'static TypeLayout {
    fn of<T: Interface>() -> (&'static str, &'static TypeLayout) {
        (T::ID, T::LAYOUT)
    }
    let known = [
        of::<actions::Actions>(),
        of::<actions::ActionType>(),
        of::<app::App>(),
        of::<asset_folders::AssetFolders>(),
        of::<assets::Assets>(),
        of::<assets::Loader>(),
        of::<components::Components>(),
        of::<components::ComponentType>(),
        of::<director::Director>(),
        of::<draw::Draw>(),
        of::<events::Events>(),
        of::<input::Input>(),
        of::<node_arrays::NodeArrays>(),
        of::<scene::Scene>(),
        of::<system::System>(),
        of::<scene_extras::SceneExtras>(),
        of::<user_files::UserFiles>(),
        of::<views::Views>(),
        (system::GAME, system::System::LAYOUT),
    ];
    known.iter().find(|(known, _)| *known == id).map_or(service::Service::LAYOUT, |found| found.1)
}

/// Remembers the layouts that have passed, since a library shows the same one many times.
#[derive(Default)]
pub struct Checked(Vec<[*const TypeLayout; 2]>);

impl Checked {
    pub fn check(&mut self, id: &str, theirs: &'static TypeLayout) -> Result {
        let pair = [theirs, expected(id)];
        if self.0.contains(&pair.map(std::ptr::from_ref)) {
            return Ok(());
        }
        // The older side goes first, and a plugin may be older or newer than the host.
        let checked = check_layout_compatibility(pair[0], pair[1])
            .or_else(|_| check_layout_compatibility(pair[1], pair[0]));
        if let Err(differences) = checked {
            log::debug!("{id}: {differences}");
            bail!(
                "it was built against a different layout of {id}; rebuild it with this Copra's SDK, \
                 which `copra sdk` gives a project"
            );
        }
        self.0.push(pair.map(std::ptr::from_ref));
        Ok(())
    }
}
