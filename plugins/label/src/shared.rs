//! What all labels share.

use std::cell::RefCell;

use crate::fonts::Fonts;
use crate::outline::{Painter, Sharpness};

#[derive(Default)]
pub struct Shared {
    pub fonts: RefCell<Fonts>,
    pub painter: RefCell<Painter>,
    pub sharpness: RefCell<Sharpness>,
}
