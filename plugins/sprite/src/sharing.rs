//! Sprites that are alike share their properties until one is changed, since a crowd of them
//! would otherwise spend a third of its memory on copies, and much of its making on filling those.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::rc::{Rc, Weak};

use copra::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::sprite::SpriteData;

const REMEMBERED: usize = 256;

#[derive(Default)]
struct Recent {
    data: Weak<SpriteData>,
    /// Whether `image` is all that it was given.
    is_plain: bool,
}

/// The sprite that was last made of each picture. Pictures whose names hash alike evict each other.
pub struct RecentSprites {
    /// What every new sprite starts as.
    pub blank: Rc<SpriteData>,
    by_name: [RefCell<Recent>; REMEMBERED],
}

thread_local! {
    // Properties are set without a `Cx`, so the plugin's state cannot hold it.
    static RECENT: Cell<Option<&'static RecentSprites>> = const { Cell::new(None) };
}

impl RecentSprites {
    #[inline]
    pub fn get() -> &'static Self {
        RECENT.get().unwrap_or_else(Self::install)
    }

    #[cold]
    fn install() -> &'static Self {
        let by_name = std::array::from_fn(|_| RefCell::default());
        let recent = Box::leak(Box::new(Self { blank: Rc::default(), by_name }));
        RECENT.set(Some(recent));
        recent
    }

    fn named(&self, name: &str) -> &RefCell<Recent> {
        &self.by_name[FxBuildHasher.hash_one(name.as_bytes()) as usize % REMEMBERED]
    }

    /// A sprite that was given this image and nothing else.
    pub fn plain(&self, image: &str) -> Option<Rc<SpriteData>> {
        let known = self.named(image).borrow();
        known.data.upgrade().filter(|data| known.is_plain && *data.def.image == *image)
    }

    /// Has a sprite that has just been loaded use the data of one like it.
    pub fn share(&self, new: &mut Rc<SpriteData>) {
        let def = &new.def;
        let known = self.named(if def.image.is_empty() { &def.frame } else { &def.image });
        let old = known.borrow().data.upgrade();
        match old.filter(|old| old.shows(&new.picture) && old.def == *def) {
            Some(old) => *new = old,
            None => {
                let is_plain = *def == Sprite::from_image(def.image.clone());
                known.replace(Recent { data: Rc::downgrade(new), is_plain });
            }
        }
    }
}
