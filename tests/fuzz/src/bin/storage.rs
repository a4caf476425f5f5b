//! The file of saved data.

#![cfg_attr(feature = "libfuzzer", no_main)]

use copra_plugin_storage::{read, write};

fn storage(bytes: &[u8]) {
    if let Ok(values) = read(bytes) {
        let text = write(&values);
        let again = read(text.as_bytes()).expect("it reads what it wrote");
        assert_eq!(write(&again), text);
    }
}

copra_fuzz::main!("storage" => storage);
