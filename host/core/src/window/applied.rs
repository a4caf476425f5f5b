//! How a player notices that a request differs from what its window was last given.

use std::rc::Rc;

use super::images::Image;

/// Stores a value. True if it is another than before.
pub fn update<T: PartialEq + Copy>(stored: &mut T, new: T) -> bool {
    std::mem::replace(stored, new) != new
}

/// The same for an image, which never changes and so is compared by its address.
pub fn update_image(stored: &mut Option<Rc<Image>>, new: Option<Rc<Image>>) -> bool {
    let before = std::mem::replace(stored, new);
    before.as_ref().map(Rc::as_ptr) != stored.as_ref().map(Rc::as_ptr)
}
