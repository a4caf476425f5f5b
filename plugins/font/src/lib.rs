//! Loads bitmap fonts (BMFont) and outline fonts (TTF, OTF, TTC, WOFF).

mod bitmap;
mod outline;

use copra::prelude::*;
use copra::standard::font::{FontFace, LoadedFonts, LoadedFontsProvider};

// For the fuzzer.
pub use crate::bitmap::BitmapLoader;
pub use crate::outline::OutlineLoader;

#[derive(Default)]
struct Fonts;

impl Plugin for Fonts {
    fn register(registry: &mut Registry) {
        registry.runs_in_edit_mode();
        registry.loader::<BitmapLoader>().loader::<OutlineLoader>();
        registry.interface::<LoadedFonts, Self>();
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        outline::loaded::forget_freed(cx);
        Ok(())
    }
}

impl LoadedFontsProvider for Fonts {
    fn faces_with(&mut self, cx: &Cx, code_point: u32) -> Result<Vec<FontFace>> {
        let character = char::from_u32(code_point);
        Ok(character.map(|it| outline::loaded::faces_with(cx, it)).unwrap_or_default())
    }
}

copra::export_plugin!(Fonts);
