//! The host's parsers.

#![cfg_attr(feature = "libfuzzer", no_main)]

mod actions;
mod files;
mod values;

copra_fuzz::main! {
    "wire" => values::wire,
    "toml" => values::toml,
    "json" => values::json,
    "settings" => values::settings,
    "action" => actions::action,
    "recording" => files::recording,
    "archive" => files::archive,
    "library" => files::library,
    "shader" => files::shader,
}
