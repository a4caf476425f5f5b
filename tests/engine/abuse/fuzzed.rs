//! What `scripts/fuzz` has found.

use copra_testing::{Launch, example_library};

#[test]
fn a_library_whose_sections_claim_to_be_terabytes_apart_is_bundled() {
    let mut library = std::fs::read(example_library("script")).unwrap();
    let sections = u64::from_le_bytes(library[0x28..0x30].try_into().unwrap()) as usize;
    let second_address = sections + 64 + 16;
    library[second_address..][..8].copy_from_slice(&(1_u64 << 46).to_le_bytes());
    let bundling = Launch::command(["bundle", "libscript.so", "-o", "a.copra"]);
    let bundled = bundling.file("libscript.so", library).file("script/config.toml", "").finish();
    assert!(bundled.succeeded().folder.path().join("a.copra").is_file());
}
