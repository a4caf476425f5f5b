//! The icon and the cursor's image, which the plugin that loads images decodes.

use std::cell::RefCell;
use std::rc::Rc;

use copra::{AssetPath, Context, HandleKind, Result, Wire, bail};
use copra_abi::AssetId;
use glam::UVec2;

use crate::assets::Assets;
use crate::draw::Drawing;

pub struct Image {
    pub size: UVec2,
    /// 2 for an `@2x` file.
    pub scale: f32,
    /// RGBA, top row first, and not premultiplied.
    pub pixels: Vec<u8>,
}

struct Held {
    path: AssetPath,
    /// It is kept so that a change of its file is noticed.
    asset: AssetId,
    image: Rc<Image>,
}

/// The image that one key of the `window` table names.
pub struct ImageSlot {
    assets: &'static Assets,
    drawing: &'static RefCell<Drawing>,
    key: &'static str,
    largest_side: u32,
    held: RefCell<Option<Held>>,
}

fn unpremultiply(pixels: &mut [u8]) {
    for [r, g, b, a] in pixels.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] > 0) {
        let alpha = u16::from(*a);
        for level in [r, g, b] {
            *level = ((u16::from(*level) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
}

impl ImageSlot {
    pub fn new(
        assets: &'static Assets,
        drawing: &'static RefCell<Drawing>,
        key: &'static str,
        largest_side: u32,
    ) -> Self {
        Self { assets, drawing, key, largest_side, held: RefCell::default() }
    }

    /// It is the same `Rc` until the image changes.
    pub fn image(&self) -> Option<Rc<Image>> {
        self.held.borrow().as_ref().map(|held| Rc::clone(&held.image))
    }

    /// Holds another image, or with an empty path none. A failure keeps the old one.
    pub fn load(&self, path: &AssetPath) -> Result {
        if self.held.borrow().as_ref().map_or(path.is_empty(), |held| held.path == *path) {
            return Ok(());
        }
        let new = (!path.is_empty()).then(|| self.read(path)).transpose();
        self.release(self.held.replace(new.map_err(|error| error.in_key(self.key))?));
        Ok(())
    }

    /// Takes the new version of a file that has been reloaded.
    pub fn follow_reload(&self) -> Result {
        let is_stale = |held: &mut Held| {
            self.assets.cache.borrow_mut().get(held.asset).is_ok_and(|asset| asset.retired)
        };
        let Some(stale) = self.held.borrow_mut().take_if(is_stale) else { return Ok(()) };
        let loaded = self.load(&stale.path);
        self.release(Some(stale));
        loaded
    }

    fn release(&self, held: Option<Held>) {
        held.into_iter().for_each(|held| self.assets.cache.borrow_mut().release(held.asset));
    }

    fn read(&self, path: &AssetPath) -> Result<Held> {
        let asset = self.assets.load_asset("image", path, false)?;
        let image = self.pixels_of(asset).context(self.assets.platform.files().shown(path));
        let image = image.inspect_err(|_| self.assets.cache.borrow_mut().release(asset))?;
        Ok(Held { path: path.clone(), asset, image: Rc::new(image) })
    }

    fn pixels_of(&self, asset: AssetId) -> Result<Image> {
        let (cache, drawing) = (&mut *self.assets.cache.borrow_mut(), self.drawing.borrow());
        let value = Wire::new(&cache.get(asset)?.value);
        let id = value.get("texture").unwrap_or_default().handle(HandleKind::TEXTURE)?;
        let texture = drawing.textures.get(id.into())?;
        let (UVec2 { x: width, y: height }, most) = (texture.size, self.largest_side);
        if width.max(height) > most {
            bail!("it is {width} by {height} pixels; scale it down to at most {most} on a side");
        }
        let mut pixels = texture.pixels.clone();
        pixels.resize(4 * (width * height) as usize, 0);
        unpremultiply(&mut pixels);
        let scale = value.get("scale").map_or(Ok(1.0), Wire::decode)?;
        Ok(Image { size: texture.size, scale, pixels })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translucent_pixel_gets_its_full_colour_back() {
        let mut pixels = [128, 64, 0, 128, 0, 0, 0, 0, 9, 8, 7, 255];
        unpremultiply(&mut pixels);
        assert_eq!(pixels, [255, 128, 0, 128, 0, 0, 0, 0, 9, 8, 7, 255]);
    }
}
