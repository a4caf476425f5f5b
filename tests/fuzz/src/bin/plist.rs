//! Property lists, as each of the things that they can hold.

#![cfg_attr(feature = "libfuzzer", no_main)]

use copra_fuzz::load;
use copra_plugin_plist::{AnimationsLoader, AtlasLoader, ParticlesLoader};

fn plist(bytes: &[u8]) {
    load::<AtlasLoader>(bytes);
    load::<AnimationsLoader>(bytes);
    load::<ParticlesLoader>(bytes);
}

copra_fuzz::main!("plist" => plist);
