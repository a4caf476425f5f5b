//! Reading scenes and prefabs again. A game makes instances at any moment, so the last good version
//! of a faulty file stands in for it.

use std::path::Path;
use std::rc::Rc;

use copra::{AssetPath, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reloader;
use crate::document::Doc;

#[derive(Default)]
pub struct Versions {
    last_good: FxHashMap<AssetPath, Rc<Doc>>,
    faulty: FxHashSet<AssetPath>,
}

impl Reloader {
    pub fn reload_document(&'static self, path: &AssetPath) -> Result {
        self.versions.borrow_mut().last_good.extend(self.documents.kept.take().by_file);
        let was_kept = self.versions.borrow().last_good.contains_key(path);
        self.use_last_good_versions(path, false);
        if !was_kept {
            return self.patch_instances();
        }
        // A file that is gone is missed only by what still names it.
        let read = if self.files.raw.disk.exists(Path::new(&**path)) {
            self.documents.keep_document(path)
        } else {
            Ok(())
        };
        read.and_then(|()| self.patch_instances())
            .inspect_err(|_| self.use_last_good_versions(path, true))
    }

    /// Has every file read again but the faulty ones, after noting whether `path` is one.
    fn use_last_good_versions(&self, path: &AssetPath, is_faulty: bool) {
        let Versions { last_good, faulty } = &mut *self.versions.borrow_mut();
        faulty.remove(path);
        faulty.extend(is_faulty.then(|| path.clone()));
        let stand_ins = last_good.iter().filter(|(path, _)| faulty.contains(*path));
        self.documents.kept.borrow_mut().by_file =
            stand_ins.map(|(path, doc)| (path.clone(), Rc::clone(doc))).collect();
    }
}
