//! Bitmap and outline fonts.

#![cfg_attr(feature = "libfuzzer", no_main)]

use copra_fuzz::load;
use copra_plugin_font::{BitmapLoader, OutlineLoader};

copra_fuzz::main!("bmfont" => load::<BitmapLoader>, "font" => load::<OutlineLoader>);
