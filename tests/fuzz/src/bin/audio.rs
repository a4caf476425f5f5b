//! Sound files.

#![cfg_attr(feature = "libfuzzer", no_main)]

copra_fuzz::main!("audio" => copra_fuzz::load::<copra_plugin_audio::ClipLoader>);
