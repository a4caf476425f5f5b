//! Text in outline fonts. It is laid out once, in design units, and its glyphs are rasterised
//! into a shared atlas at whatever size it has on the screen.

mod atlas;
mod cells;
mod colr;
mod coverage;
mod fallback;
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
mod words;
mod wrapping;

pub use atlas::Atlas;
pub use fallback::FallbackFonts;
pub use paint::Painter;
pub use sharpness::Sharpness;
pub use system::SystemFonts;
pub use typeface::{Origin, Style, Typeface};
