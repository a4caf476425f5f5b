//! The host's parsers. No input may panic, hang or take much memory, and what a parser accepts
//! must come back the same when it is written and read again.

#![no_main]
#![allow(dead_code, unused_imports, reason = "only the parsers of the included modules are called")]

extern crate copra_reflect as copra;
// The shader's checker reaches naga through wgpu, of which it needs nothing else.
pub extern crate naga;
extern crate self as wgpu;

#[path = "../../../host/src/actions/mod.rs"]
mod actions;
#[path = "../../../host/src/arena.rs"]
mod arena;
#[path = "../../../host/src/bits.rs"]
mod bits;
#[path = "../../../host/src/config/mod.rs"]
mod config;
#[path = "../../../host/src/document/mod.rs"]
mod document;
#[path = "../../../host/src/file_system/mod.rs"]
mod file_system;
#[path = "../../../host/src/line_file.rs"]
mod line_file;
#[path = "../../../host/src/bundle/manifest.rs"]
mod manifest;
#[path = "../../../host/src/ship/mentions.rs"]
mod mentions;
#[path = "../../../host/src/plugins/object_file.rs"]
mod object_file;
#[path = "../../../host/src/paths.rs"]
mod paths;
#[path = "../../../host/src/prefetch.rs"]
mod prefetch;
#[path = "../../../host/src/replay/mod.rs"]
mod replay;
#[path = "../../../host/src/scene/mod.rs"]
mod scene;
#[path = "../../../host/src/draw/shader.rs"]
mod shader;
#[path = "../../../host/src/wire_checks.rs"]
mod wire_checks;

mod acting;
#[path = "../choice.rs"]
mod choice;
mod files;
mod values;

// What the included modules take from those that are left out.
use file_system as assets;
const MOST_TEXTURES: usize = 8;

const PARSERS: &[(&str, choice::Parser)] = &[
    ("wire", values::wire),
    ("toml", values::toml),
    ("json", values::json),
    ("settings", values::settings),
    ("action", acting::action),
    ("recording", files::recording),
    ("archive", files::archive),
    ("library", files::library),
    ("shader", files::shader),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| choice::chosen(PARSERS)(bytes));
