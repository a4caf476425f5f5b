//! Recordings, archives, libraries and shaders.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use copra_core::draw::Shader;
use copra_core::replay::Player;
use copra_player::file_system::{Archive, is_entry_name};
use copra_player::plugins::check_library_file;

/// For a parser that opens its file itself.
fn as_file(bytes: &[u8]) -> &'static Path {
    static FILE: LazyLock<PathBuf> =
        LazyLock::new(|| std::env::temp_dir().join(format!("input-{}", std::process::id())));
    // Some file systems flush a file that is cut short and written again.
    let _ = std::fs::remove_file(&*FILE);
    std::fs::write(&*FILE, bytes).expect("a writable temporary folder");
    &FILE
}

pub fn recording(bytes: &[u8]) {
    let read = |bytes: &[u8]| Player::new("a.jsonl".to_owned(), bytes);
    let Ok(mut player) = read(bytes) else { return };
    player.prepare_frame(player.last_frame());
    let written = player.header.write() + &player.now.write();
    let again = read(written.as_bytes()).expect("it reads what it wrote");
    assert_eq!(again.header.write(), player.header.write());
}

pub fn archive(bytes: &[u8]) {
    let Ok(archive) = Archive::open(as_file(bytes)) else { return };
    let mut waiting = vec![String::new()];
    while let Some(name) = waiting.pop() {
        let mut inside: Vec<_> = archive.names_in(&name).collect();
        inside.dedup();
        let folder = if name.is_empty() { String::new() } else { format!("{name}/") };
        waiting.extend(inside.iter().map(|part| format!("{folder}{part}")));
        if let Ok(whole) = archive.read(&name) {
            assert!(is_entry_name(&name));
            let (mut stream, length) = archive.stream(&name).expect("it could be read whole");
            let mut half = Vec::new();
            stream.seek(SeekFrom::Start(length / 2)).expect("the middle is inside");
            stream.read_to_end(&mut half).expect("it could be read whole");
            assert_eq!(half, whole[whole.len() / 2..]);
        }
    }
}

pub fn library(bytes: &[u8]) {
    let _ = check_library_file(as_file(bytes), std::env::consts::ARCH);
}

pub fn shader(bytes: &[u8]) {
    let Ok(source) = str::from_utf8(bytes) else { return };
    if let Ok(shader) = Shader::compile("a.wgsl", source, vec!["noise".to_owned()]) {
        assert!(shader.uniforms.iter().all(|(_, floats)| floats.end <= shader.float_count));
    }
}
