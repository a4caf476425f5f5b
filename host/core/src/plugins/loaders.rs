//! Choosing a loader for a file, and its step that may run on any thread.

use std::collections::BTreeMap;

use copra::records::Need;
use copra::{Buffer, Context, Lift, Result, Wire, bail};
use copra_abi::assets::{Loader, Source};

use super::precedence::was_loaded_in_1_0;
use super::{Table, clash, name_if_panic};
use crate::files::Located;
use crate::ids::PluginId;
use crate::paths::extension;
use crate::platform::FileSystem;

pub struct LoaderEntry {
    pub kind: &'static str,
    pub plugin: PluginId,
    pub plugin_id: String,
    pub is_standard: bool,
    pub extensions: Vec<String>,
    pub table: Table<Loader>,
}

impl LoaderEntry {
    /// Whether it leaves the files with an extension to another loader.
    fn gives_way_to(&self, other: &Self, extension: &String) -> bool {
        self.is_standard
            && !other.is_standard
            && other.extensions.contains(extension)
            && self.extensions.contains(extension)
            && !was_loaded_in_1_0(self.kind, extension)
    }

    /// A panic is the plugin's fault rather than the file's, so it names the plugin.
    pub fn blame(&self, error: copra::Error) -> copra::Error {
        name_if_panic(error, &self.plugin_id).at_key("")
    }
}

/// In the order in which they are asked.
pub struct Loaders {
    all: Vec<LoaderEntry>,
    /// For the names of files in messages.
    disk: &'static dyn FileSystem,
}

/// A file that a loader has decoded and not yet finished.
pub struct Decoded {
    pub loader: &'static LoaderEntry,
    pub file: Located,
    pub needs: Vec<Need>,
    ticket: Option<u64>,
}

impl Decoded {
    /// Hands over the ticket, which the loader's `finish` then owns.
    pub fn take_ticket(&mut self) -> u64 {
        self.ticket.take().unwrap_or(u64::MAX)
    }
}

impl Drop for Decoded {
    fn drop(&mut self) {
        if let Some(ticket) = self.ticket {
            (self.loader.table.discard)(self.loader.table.state, ticket);
        }
    }
}

impl Loaders {
    pub fn new(
        disk: &'static dyn FileSystem,
        mut all: Vec<LoaderEntry>,
        choices: &BTreeMap<String, String>,
    ) -> Result<Self> {
        let choice = |loader: &LoaderEntry| choices.get(&format!("loader:{}", loader.kind));
        all.sort_by_cached_key(|loader| {
            (choice(loader) != Some(&loader.plugin_id), loader.plugin_id.clone())
        });
        for (place, a) in all.iter().enumerate().filter(|(_, loader)| choice(loader).is_none()) {
            for b in all[..place].iter().filter(|b| b.kind == a.kind && b.plugin != a.plugin) {
                let clashes = |it: &&String| {
                    b.extensions.contains(it) && !a.gives_way_to(b, it) && !b.gives_way_to(a, it)
                };
                if let Some(both) = a.extensions.iter().find(clashes) {
                    let rivals = [&*a.plugin_id, &*b.plugin_id].into_iter();
                    return Err(clash(&format!("loader:{}", a.kind), rivals)
                        .context(format!("for .{both} files")));
                }
            }
        }
        // One that the config has chosen gives way to none.
        for loader in &mut all {
            loader.is_standard &= choice(loader) != Some(&loader.plugin_id);
        }
        Ok(Self { all, disk })
    }

    pub fn make(&self, kind: &str) -> bool {
        self.all.iter().any(|loader| loader.kind == kind)
    }

    pub fn are_made_by(&self, kind: &str, plugin: PluginId) -> bool {
        self.all.iter().any(|loader| loader.kind == kind && loader.plugin == plugin)
    }

    /// The loader of `kind`, or with an empty one of any kind, that suits a file best.
    pub fn choose(&self, kind: &str, path: &str, bytes: &[u8]) -> Option<&LoaderEntry> {
        let extension = extension(path);
        let all = || self.all.iter().filter(|loader| kind.is_empty() || loader.kind == kind);
        let of_kind = || all().filter(|it| !all().any(|other| it.gives_way_to(other, &extension)));
        let named = |loader: &&LoaderEntry| loader.extensions.contains(&extension);
        let recognises =
            |loader: &&LoaderEntry| (loader.table.recognises)(loader.table.state, bytes.into());
        (of_kind().filter(named).find(recognises))
            .or_else(|| of_kind().filter(|loader| !named(loader)).find(recognises))
            .or_else(|| of_kind().find(named))
    }

    pub fn decode(&'static self, kind: &str, file: Located, bytes: &[u8]) -> Result<Decoded> {
        let name = self.disk.shown(&file.path);
        // The only loader of a kind can say best what is wrong with a file.
        let only =
            || match self.all.iter().filter(|loader| loader.kind == kind).collect::<Vec<_>>()[..] {
                [only] => Some(only),
                _ => None,
            };
        let Some(loader) = self.choose(kind, &file.path, bytes).or_else(only) else {
            let wanted = if kind.is_empty() { String::new() } else { format!(" as {kind}") };
            bail!(
                "{name}: no installed plugin loads this file{wanted}; `copra plugins` lists the loaders"
            );
        };
        let source =
            Source { path: (&*file.path).into(), bytes: bytes.into(), scale: file.scale.into() };
        let mut needs = Buffer::new();
        let ticket = (loader.table.decode)(loader.table.state, &source, &mut needs).lift();
        let ticket = Some(ticket.map_err(|error| loader.blame(error)).context(name)?);
        Ok(Decoded { loader, file, needs: Wire::new(&needs).decode().unwrap_or_default(), ticket })
    }
}
