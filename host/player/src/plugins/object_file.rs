//! Checks on a library file that must come before the system's loader sees it: a truncated one
//! kills the process that opens it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use copra::{Result, bail};
use copra_abi::abi_stable::library::ROOT_MODULE_LOADER_NAME;
use object::{Architecture, FileKind, Object, ObjectSegment, ReadCache};

fn architecture(name: &str) -> Option<Architecture> {
    match name {
        "x86_64" => Some(Architecture::X86_64),
        "x86" => Some(Architecture::I386),
        "aarch64" => Some(Architecture::Aarch64),
        "arm" => Some(Architecture::Arm),
        "riscv64" => Some(Architecture::Riscv64),
        _ => None,
    }
}

/// `ours` is the architecture that it must run on, as Rust names it.
pub fn check_library_file(path: &Path, ours: &str) -> Result {
    const TRUNCATED: &str = "it is truncated or damaged; copy or build it again";
    let mut file = File::open(path)?;
    let (length, mut magic) = (file.metadata()?.len(), [0; 4]);
    if length == 0 {
        bail!("the file is empty");
    }
    let known: [&[u8]; 3] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe"];
    let seen = file.read(&mut magic)?;
    let has_magic = known.iter().any(|known| known.iter().zip(&magic[..seen]).all(|(a, b)| a == b));
    let cache = ReadCache::new(file);
    let library = match object::File::parse(&cache) {
        Ok(library) => library,
        // A universal macOS library is left to the probe.
        Err(_)
            if matches!(
                FileKind::parse(&cache),
                Ok(FileKind::MachOFat32 | FileKind::MachOFat64)
            ) =>
        {
            return Ok(());
        }
        Err(_) if has_magic => bail!("{TRUNCATED}"),
        Err(_) => bail!("it is not a library, so not a Copra plugin"),
    };
    if architecture(ours).is_some_and(|ours| ours != library.architecture()) {
        let theirs = library.architecture();
        bail!("it was built for another architecture, {theirs:?}; this machine is {ours}");
    }
    let is_past_end = |(start, size): (u64, u64)| start.saturating_add(size) > length;
    if library.segments().any(|segment| is_past_end(segment.file_range())) {
        bail!("{TRUNCATED}");
    }
    let Ok(exports) = library.exports() else { bail!("{TRUNCATED}") };
    if !exports.iter().any(|export| export.name().ends_with(ROOT_MODULE_LOADER_NAME.as_bytes())) {
        bail!("it is not a Copra plugin: it uses neither `export_plugin!` nor `export_game!`");
    }
    Ok(())
}
