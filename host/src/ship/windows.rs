//! What a program or a library for Windows needs before it is shipped.

use object::pe::{IMAGE_SUBSYSTEM_WINDOWS_GUI, ImageDosHeader};
use object::read::pe::optional_header_magic;
use object::{BinaryFormat, Object};

/// Has Windows open no console for a program. Any other kind of file is left as it is.
pub fn hide_console(program: &mut [u8]) {
    /// From the start of the NT headers, in 32-bit and 64-bit files alike.
    const SUBSYSTEM: usize = 92;
    let header = optional_header_magic(&*program).and(ImageDosHeader::parse(&*program));
    let Ok(place) = header.map(|it| it.nt_headers_offset() as usize + SUBSYSTEM) else { return };
    if let Some(field) = program.get_mut(place..place + 2) {
        field.copy_from_slice(&IMAGE_SUBSYSTEM_WINDOWS_GUI.to_le_bytes());
    }
}

pub fn needs_visual_cpp_runtime(bytes: &[u8]) -> bool {
    let file = object::File::parse(bytes).ok().filter(|file| file.format() == BinaryFormat::Pe);
    let imports = file.and_then(|file| file.imports().ok()).unwrap_or_default();
    imports.iter().any(|import| import.library().to_ascii_lowercase().starts_with(b"vcruntime"))
}

#[cfg(test)]
mod tests {
    use object::LittleEndian;
    use object::read::pe::PeFile64;

    use super::*;

    /// A 64-bit console program with one section, which imports a function from `library`.
    fn program(library: &str) -> Vec<u8> {
        let mut bytes = vec![0; 0x400];
        let mut put = |at: usize, value: &[u8]| bytes[at..][..value.len()].copy_from_slice(value);
        let numbers = |all: &[u32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
        put(0, b"MZ");
        put(0x3c, &[0x40]);
        put(0x40, b"PE\0\0\x64\x86\x01");
        // The optional header: its size and kind, the subsystem, and the place of the imports.
        put(0x54, &[240, 0, 0, 0, 0x0b, 0x02]);
        put(0x9c, &[3]);
        put(0xc4, &numbers(&[16, 0, 0, 0x1000, 40]));
        put(0x150, &numbers(&[0x200, 0x1000, 0x200, 0x200]));
        // The section: an import's descriptor, its list of functions, and the names.
        put(0x200, &numbers(&[0x1040, 0, 0, 0x1080, 0x1040]));
        put(0x240, &numbers(&[0x1060]));
        put(0x262, b"memcpy");
        put(0x280, library.as_bytes());
        bytes
    }

    #[test]
    fn only_the_subsystem_of_a_windows_program_is_changed() {
        let subsystem = |bytes: &[u8]| {
            PeFile64::parse(bytes).unwrap().nt_headers().optional_header.subsystem.get(LittleEndian)
        };
        let (before, mut after) = (program("a.dll"), program("a.dll"));
        hide_console(&mut after);
        assert_eq!([subsystem(&before), subsystem(&after)], [3, IMAGE_SUBSYSTEM_WINDOWS_GUI]);
        assert_eq!(before.iter().zip(&after).filter(|(a, b)| a != b).count(), 1);

        let mut other = [b"\x7fELF", &before[4..]].concat();
        hide_console(&mut other);
        assert_eq!(other[4..], before[4..]);
    }

    #[test]
    fn the_visual_cpp_runtime_is_told_from_windows_own_libraries() {
        assert!(needs_visual_cpp_runtime(&program("VCRUNTIME140.dll")));
        assert!(!needs_visual_cpp_runtime(&program("kernel32.dll")));
    }
}
