//! What `copra check` looks for among the languages.

use std::collections::{BTreeMap, BTreeSet};

use copra::prelude::*;

use crate::language::{Language, describe, is_missing_argument};
use crate::translations::{FOLDER, Translations};

/// A file that cannot be loaded is returned. The rest does not keep a game from being played.
pub fn check(cx: &Cx, translations: &Translations) -> Result {
    for path in &*translations.strays.borrow() {
        cx.warn(format!("{path} is not used; name it after a language, as {FOLDER}/zh-CN.ftl"));
    }
    let loaded: Vec<_> = translations.tags().iter().map(|tag| translations.load(cx, tag)).collect();
    let mut languages: Vec<&Language> = loaded.iter().flatten().map(|it| &**it).collect();
    // A translator works from the fallback language, so its line is the one to name.
    languages.sort_by_key(|language| language.tag == translations.fallback());
    let all: BTreeMap<_, _> =
        languages.iter().flat_map(|&it| it.ids().map(move |id| (id, it))).collect();
    let mut problems = Vec::new();
    for language in &languages {
        let Some(file) = language.files.last().map(|file| &file.path) else { continue };
        for (id, other) in &all {
            let has_message = |id| language.place(id).is_some();
            if let Some(formatted) = language.format(id, None) {
                let faults = formatted.faults.iter().filter(|fault| !is_missing_argument(fault));
                let place = || language.place(id).unwrap_or_default();
                problems.extend(faults.map(|it| format!("{}: {id}: {}", place(), describe(it))));
            } else if match id.split_once('.') {
                Some((message, _)) => has_message(message),
                None => !has_message(id) || other.has_text(id),
            } {
                let place = other.place(id).unwrap_or_default();
                problems.push(format!("{file}: no message \"{id}\", which is at {place}"));
            }
        }
    }
    // A language shares the faults of those that it builds on.
    let mut told = BTreeSet::new();
    problems.iter().filter(|problem| told.insert(*problem)).for_each(|problem| cx.error(problem));
    loaded.into_iter().try_for_each(|language| language.map(drop))
}
