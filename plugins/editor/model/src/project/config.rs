//! The keys of the config, and those at the top of a scene.

use std::rc::Rc;

use copra_reflect::{Result, Schema, Value, bail};

use super::{CONFIG, Project};
use crate::document::{DocumentId, Kind};
use crate::history::Step;
use crate::patch::Patch;
use crate::schema::keep_form;
use crate::syntax::TOP;
use crate::tree::NODE_LISTS;
use crate::value::{color_levels, entry, get_mut, take, writable};

impl Project {
    /// Sets or removes keys of the project's config, each given by its path. Like an operation on
    /// files, it is saved at once and can be undone from any document. If the config is open with
    /// unsaved edits, it joins those.
    pub fn configure(&mut self, changes: Vec<(Vec<String>, Option<Value>)>) -> Result {
        self.poll();
        let id = self.load(CONFIG)?;
        let label =
            format!("Set {}", changes.first().map_or(String::new(), |(it, _)| it.join(".")));
        let saves = !self[id].is_modified();
        self.in_step(Step { label, saves: Some(id), ..Step::default() }, |project| {
            project.set_keys(id, changes)?;
            project.step.documents.clear();
            if saves { project.write(id) } else { Ok(()) }
        })
    }

    pub(super) fn set_keys(
        &mut self,
        id: DocumentId,
        changes: Vec<(Vec<String>, Option<Value>)>,
    ) -> Result {
        if self[id].revision() == 0 {
            // The file is not there yet.
            self.documents[id.0].replace(Rc::default(), Some(&mut self.keys));
        }
        let (syntax, kind) = (self[id].editable()?, self[id].kind());
        let mut top = syntax.value_without(TOP, &NODE_LISTS);
        for (path, value) in changes {
            let Some((last, tables)) = path.split_last() else { bail!("the key is missing") };
            let is_setting =
                matches!(&*path[0], "background" | "design_size" | "policy" | "preload");
            if kind == Kind::Prefab || kind == Kind::Scene && !is_setting {
                bail!("\"{}\" is not a setting of a scene", path[0]);
            }
            let Some(mut value) =
                value.as_ref().map(writable).transpose()?.filter(|it| *it != Value::Nil)
            else {
                remove_key(&mut top, &path);
                continue;
            };
            let table = tables.iter().fold(&mut top, |table, key| entry(table, key));
            if let Some(old) = table.get(last).filter(|old| color_levels(old).is_some()) {
                keep_form(&mut value, old, &Schema::Color);
            }
            table.insert(last, value);
        }
        let mut patch = Patch::new(&syntax);
        patch.update_table(TOP, &top, &NODE_LISTS);
        self.apply(id, patch, None)
    }
}

/// Removes a key, and the tables that this leaves empty.
fn remove_key(table: &mut Value, path: &[String]) {
    let Some((key, rest)) = path.split_first() else { return };
    if let Some(inner) =
        get_mut(table, key).filter(|it| rest.is_empty() || !it.entries().is_empty())
    {
        remove_key(inner, rest);
        if rest.is_empty() || inner.entries().is_empty() {
            take(table, key);
        }
    }
}
