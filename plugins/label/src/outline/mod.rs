//! Text in outline fonts. It is laid out once, in design units, and its glyphs are rasterised
//! into a shared atlas at whatever size it has on the screen.

mod atlas;
mod bitmap;
mod cells;
mod colr;
mod coverage;
mod face;
mod fallback;
mod family;
mod language;
mod layer_quads;
mod local_forms;
mod merging;
mod paint;
mod presentation;
mod raster;
mod scales;
mod shaping;
mod sharpness;
mod system;
mod typeface;
mod union;
mod word_cache;
mod words;
mod wrapping;

pub use face::Style;
pub use fallback::FallbackFonts;
pub use family::{Family, SharedTypeface};
pub use language::Language;
pub use paint::Painter;
pub use sharpness::Sharpness;
pub use system::SystemFonts;
pub use typeface::{Origin, Typeface};
