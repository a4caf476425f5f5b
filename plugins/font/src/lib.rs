//! Loads bitmap fonts (BMFont) and outline fonts (TTF, OTF, TTC, WOFF).

mod bitmap;
mod outline;

use copra::prelude::*;

#[derive(Default)]
struct Fonts;

impl Plugin for Fonts {
    fn register(registry: &mut Registry) {
        registry.loader::<bitmap::BitmapLoader>().loader::<outline::OutlineLoader>();
    }
}

copra::export_plugin!(Fonts);
