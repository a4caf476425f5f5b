//! Sprites that are alike share their properties until one is changed, since a crowd of them
//! would otherwise spend a third of its memory on copies.

use std::ptr;
use std::rc::{Rc, Weak};

use copra::prelude::*;
use copra::reflect::{Encoder, Field, Schema, Wire, decode_record};
use copra::standard::image::Picture;

use crate::sprite::Look;

const REMEMBERED: usize = 251;

#[derive(Default)]
pub struct SpriteComponent(Rc<Look>);

impl SpriteComponent {
    pub fn look(&self) -> &Look {
        &self.0
    }

    /// Its look to change, which no other then shares.
    pub fn own(&mut self) -> &mut Look {
        Rc::make_mut(&mut self.0)
    }
}

/// The look that was last made of each picture, give or take those that meet in one place.
pub struct Recent([Weak<Look>; REMEMBERED]);

impl Default for Recent {
    fn default() -> Self {
        Self([const { Weak::new() }; REMEMBERED])
    }
}

/// What tells a loaded picture from every other.
fn address(look: &Look) -> usize {
    match &look.picture {
        Some(Picture::Image(image)) => ptr::from_ref::<Image>(image).addr(),
        Some(Picture::Frame(frame)) => ptr::from_ref::<Frame>(frame).addr(),
        None => 0,
    }
}

impl Recent {
    pub fn share(&mut self, SpriteComponent(new): &mut SpriteComponent) {
        let known = &mut self.0[address(new) % REMEMBERED];
        match known.upgrade().filter(|old| address(old) == address(new) && old.def == new.def) {
            Some(old) => *new = old,
            None => *known = Rc::downgrade(new),
        }
    }
}

impl Property for SpriteComponent {
    fn schema() -> Schema {
        Look::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.0.encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        decode_record(value)
    }
}

impl Properties for SpriteComponent {
    fn fields() -> Vec<Field> {
        Look::fields()
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        self.0.encode_entries(out);
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        self.0.get(key, out)
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        let look = self.own();
        // A long name would be allocated afresh.
        if key == "frame"
            && let Ok(wanted) = value.text()
            && let Some((name, _)) = look.shown.iter().find(|(name, _)| **name == *wanted)
        {
            look.def.frame = name.clone();
            return Ok(true);
        }
        look.set(key, value)
    }
}
