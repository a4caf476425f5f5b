//! Text in outline fonts. It is laid out once, in design units, and its glyphs are rasterised
//! into a shared atlas at whatever size it has on the screen.

mod atlas;
mod coverage;
mod paint;
mod raster;
mod shaping;
mod sharpness;
mod system;
mod typeface;
mod words;

pub use atlas::Atlas;
pub use sharpness::Sharpness;
pub use system::SystemFonts;
pub use typeface::{Origin, Style, Typeface};
