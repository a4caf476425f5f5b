//! Sprites that are alike share their properties until one is changed, since a crowd of them
//! would otherwise spend a third of its memory on copies.

use std::ptr;
use std::rc::{Rc, Weak};

use copra::prelude::*;
use copra::standard::image::Picture;

use crate::sprite::SpriteData;

const REMEMBERED: usize = 251;

/// The sprite that was last made of each picture. Pictures that hash alike evict each other.
pub struct RecentSprites([Weak<SpriteData>; REMEMBERED]);

impl Default for RecentSprites {
    fn default() -> Self {
        Self([const { Weak::new() }; REMEMBERED])
    }
}

/// What tells a loaded picture from every other.
fn address(data: &SpriteData) -> usize {
    match &data.picture {
        Some(Picture::Image(image)) => ptr::from_ref::<Image>(image).addr(),
        Some(Picture::Frame(frame)) => ptr::from_ref::<Frame>(frame).addr(),
        None => 0,
    }
}

impl RecentSprites {
    pub fn share(&mut self, new: &mut Rc<SpriteData>) {
        let known = &mut self.0[address(new) % REMEMBERED];
        match known.upgrade().filter(|old| address(old) == address(new) && old.def == new.def) {
            Some(old) => *new = old,
            None => *known = Rc::downgrade(new),
        }
    }
}
