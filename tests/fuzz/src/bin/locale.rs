//! Fluent files.

#![cfg_attr(feature = "libfuzzer", no_main)]

use copra_fuzz::load;
use copra_plugin_locale::MessagesLoader;

copra_fuzz::main!("ftl" => load::<MessagesLoader>);
