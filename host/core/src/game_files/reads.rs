//! Which files have been read, and for which others. Only `--watch` and `copra check` want to know.

use std::cell::RefCell;

use copra::AssetPath;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::paths::is_user;

/// A file, and the scale at which it was loaded.
pub type FileKey = (AssetPath, u8);

#[derive(Default)]
pub struct Reads {
    /// The files whose loaders are finishing, outermost first.
    pub finishing: RefCell<Vec<FileKey>>,
    /// Every read in order, if that is wanted.
    pub log: RefCell<Option<Vec<AssetPath>>>,
    dependencies: RefCell<Option<Dependencies>>,
}

#[derive(Default)]
struct Dependencies {
    /// Every file that has been read, with those that were read to load it.
    needs: FxHashMap<AssetPath, Vec<AssetPath>>,
    /// Those of them that nobody has been told of.
    new: Vec<AssetPath>,
}

impl Reads {
    pub fn keep_dependencies(&self) {
        self.dependencies.borrow_mut().get_or_insert_default();
    }

    /// Whether a read now would be noted as one that another file depends on.
    pub fn has_dependent(&self) -> bool {
        self.dependencies.borrow().is_some() && !self.finishing.borrow().is_empty()
    }

    /// Notes a file, which the files that are being loaded now depend on.
    pub fn note(&self, path: &AssetPath) {
        self.log.borrow_mut().iter_mut().for_each(|log| log.push(path.clone()));
        let Some(Dependencies { needs, new }) = &mut *self.dependencies.borrow_mut() else {
            return;
        };
        if !needs.contains_key(path) && !is_user(path) {
            needs.insert(path.clone(), Vec::new());
            new.push(path.clone());
        }
        for (outer, _) in &*self.finishing.borrow() {
            let needs = needs.entry(outer.clone()).or_default();
            needs.extend((!needs.contains(path)).then(|| path.clone()));
        }
    }

    /// The files that have been read for the first time since this was last asked.
    pub fn take_new(&self) -> Vec<AssetPath> {
        self.dependencies.borrow_mut().as_mut().map_or(Vec::new(), |it| std::mem::take(&mut it.new))
    }

    /// These files, and all that need them.
    pub fn with_dependents(&self, mut files: FxHashSet<AssetPath>) -> FxHashSet<AssetPath> {
        let dependencies = self.dependencies.borrow();
        let all = || dependencies.iter().flat_map(|it| &it.needs);
        while let Some((file, _)) = all().find(|(file, needs)| {
            !files.contains(*file) && needs.iter().any(|it| files.contains(it))
        }) {
            files.insert(file.clone());
        }
        files
    }
}
