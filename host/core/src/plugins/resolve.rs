//! Settling who provides what, and the order of loading.

use std::collections::BTreeMap;

use copra::{Result, bail};
use copra_abi::Interface;
use copra_abi::assets::Loader;
use copra_abi::plugin::Capability;

use super::{Library, Providers, clash, label};

fn serves(library: &Library, wanted: &Capability) -> bool {
    let matches = |provided: &Capability| {
        provided.id == wanted.id && (wanted.name.is_empty() || provided.name == wanted.name)
    };
    library.manifest.provides.iter().any(matches)
}

fn check_clashes(libraries: &[Library], choices: &BTreeMap<String, String>) -> Result {
    let mut rivals: BTreeMap<(String, &str), Vec<(&str, bool)>> = BTreeMap::new();
    let mut providers: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for library in libraries {
        for provided in &library.manifest.provides {
            let what = label(&provided.id, &provided.name);
            providers.entry(what.clone()).or_default().push(library.id());
            // Providers that took a name are there to be chosen by it, and loaders by content.
            let is_unnamed = what == *provided.id && provided.name == library.id();
            let name = if is_unnamed { "" } else { &provided.name };
            if provided.id != Loader::ID {
                let gives_way = library.gives_way(&provided.id, &provided.name);
                rivals.entry((what, name)).or_default().push((library.id(), gives_way));
            }
        }
    }
    for plugins in rivals.values_mut().filter(|all| all.iter().any(|(_, gives_way)| !gives_way)) {
        plugins.retain(|(_, gives_way)| !gives_way);
    }
    for (what, choice) in choices {
        let Some(plugins) = providers.get(what) else {
            return Err(
                copra::unknown("plugin provides", what, providers.keys()).context("plugins.choose")
            );
        };
        if !plugins.contains(&choice.as_str()) {
            let plugins = plugins.join(", ");
            bail!("plugins.choose: \"{choice}\" does not provide {what}; these do: {plugins}");
        }
    }
    match rivals
        .iter()
        .find(|((what, _), plugins)| plugins.len() > 1 && !choices.contains_key(what))
    {
        Some(((what, _), plugins)) => Err(clash(what, plugins.iter().map(|(id, _)| *id))),
        None => Ok(()),
    }
}

/// Takes out each standard plugin from after 1.0 whose id the game has, or that requires what is not
/// there, since a 1.0 game must run without it. It gives their ids.
pub fn leave_out_displaced(libraries: &mut Vec<Library>, providers: &Providers) -> Vec<String> {
    let mut left_out = Vec::new();
    loop {
        let why = |library: &Library| {
            if libraries.iter().any(|other| other.is_game() && other.id() == library.id()) {
                return Some("the game has its id".to_owned());
            }
            let is_missing = |wanted: &&Capability| {
                !providers.is_hosts(&wanted.id) && !libraries.iter().any(|it| serves(it, wanted))
            };
            let missing = library.manifest.requires.iter().find(is_missing)?;
            Some(format!("it requires {}", label(&missing.id, &missing.name)))
        };
        let mut newer = libraries.iter().enumerate().filter(|(_, library)| library.id_gives_way());
        let Some((place, why)) = newer.find_map(|(place, library)| Some((place, why(library)?)))
        else {
            return left_out;
        };
        let id = libraries.remove(place).id().to_owned();
        log::debug!("the standard plugin \"{id}\" is left out: {why}");
        left_out.push(id);
    }
}

/// For each library, the others that it needs first, and whether it can do without them.
fn dependencies(libraries: &[Library], providers: &Providers) -> Result<Vec<Vec<(usize, bool)>>> {
    let of_one = |library: &Library| {
        let (required, optional) = (&library.manifest.requires, &library.manifest.optional);
        let wants =
            required.iter().map(|it| (it, false)).chain(optional.iter().map(|it| (it, true)));
        let mut edges = Vec::new();
        for (wanted, optional) in wants.filter(|(wanted, _)| !providers.is_hosts(&wanted.id)) {
            let serving = (0..libraries.len()).filter(|&other| serves(&libraries[other], wanted));
            let serving: Vec<_> = serving.collect();
            if serving.is_empty() && !optional {
                bail!(
                    "\"{0}\" requires {1}, which no plugin provides; put one that does in a plugin \
                     folder, or turn \"{0}\" off with plugins.disable = [\"{0}\"]",
                    library.id(),
                    label(&wanted.id, &wanted.name)
                );
            }
            if !serves(library, wanted) {
                edges.extend(serving.into_iter().map(|other| (other, optional)));
            }
        }
        Ok(edges)
    };
    libraries.iter().map(of_one).collect()
}

/// In a project, the script engine follows its compiler. A shipped game has no compiler, and must
/// run its plugins in the same order.
fn place(library: &Library) -> (bool, &str, bool) {
    match library.id() {
        "script" if library.is_standard => (false, "typescript", true),
        id => (library.is_game(), id, false),
    }
}

/// Orders libraries so that each follows those that it needs, and otherwise by id.
pub fn load_order(mut libraries: Vec<Library>, providers: &Providers) -> Result<Vec<Library>> {
    libraries.sort_by(|a, b| place(a).cmp(&place(b)));
    if let [plugins @ .., game] = &libraries[..]
        && let Some(twin) = plugins.iter().find(|plugin| plugin.id() == game.id())
    {
        bail!(
            "the game and {} both have the id \"{}\"; rename one",
            twin.path.display(),
            game.id()
        );
    }
    check_clashes(&libraries, &providers.choices)?;
    let edges = dependencies(&libraries, providers)?;
    let mut order: Vec<usize> = Vec::new();
    while order.len() < libraries.len() {
        let waits_for = |library: usize, strictly: bool| {
            let needed = edges[library].iter().filter(|(_, optional)| !(strictly && *optional));
            needed.map(|&(other, _)| other).find(|other| !order.contains(other))
        };
        let mut left = (0..libraries.len()).filter(|library| !order.contains(library));
        let ready = |strictly| left.clone().find(|&library| waits_for(library, strictly).is_none());
        match ready(false).or_else(|| ready(true)) {
            Some(library) => order.push(library),
            None => {
                // Each of those left waits for another, so following them must lead round.
                let walk = std::iter::successors(left.next(), |&library| waits_for(library, true));
                let mut walk = walk.skip(libraries.len()).map(|library| libraries[library].id());
                let first = walk.next().unwrap_or_default();
                let rest: String =
                    walk.take_while(|&id| id != first).map(|id| format!("{id} -> ")).collect();
                bail!(
                    "plugins require each other in a cycle: {first} -> {rest}{first}; have one of \
                     them declare its need as optional, or turn them off with plugins.disable"
                );
            }
        }
    }
    let mut libraries: Vec<_> = libraries.into_iter().map(Some).collect();
    Ok(order.into_iter().filter_map(|library| libraries[library].take()).collect())
}
