//! The scan of a material's shader for its textures and uniforms.

#![cfg_attr(feature = "libfuzzer", no_main)]

use copra_plugin_effects::{declared_uniforms, sampled_textures, words};

fn wgsl(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes);
    let words = words(&source);
    let _ = (sampled_textures(&words), declared_uniforms(&words));
}

copra_fuzz::main!("wgsl" => wgsl);
