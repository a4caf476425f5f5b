//! Renewing the signature of a Mach-O file whose bytes have changed. Apple's linkers give each file
//! an ad hoc one, which is only a hash of each page, and macOS kills a process whose code differs.

use object::macho::LC_CODE_SIGNATURE;
use object::read::macho::{LoadCommandVariant, MachOFile64};
use object::{Endianness, FileKind};

const CODE_DIRECTORY: usize = 0xfade_0c02;
const AD_HOC: usize = 2;
const SHA_256: u8 = 2;

fn number_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn place_of_signature(bytes: &[u8]) -> Option<usize> {
    let file = MachOFile64::<Endianness>::parse(bytes).ok()?;
    let mut commands = file.macho_load_commands().ok()?;
    std::iter::from_fn(|| commands.next().ok()?).find_map(|command| match command.variant() {
        Ok(LoadCommandVariant::LinkeditData(data)) if command.cmd() == LC_CODE_SIGNATURE => {
            Some(data.dataoff.get(file.endian()) as usize)
        }
        _ => None,
    })
}

fn renew_hashes(code: &[u8], directory: &mut [u8]) -> Option<()> {
    let [flags, first_hash, signed_length] = [12, 16, 32].map(|at| number_at(directory, at));
    let &[_, SHA_256, _, page_bits @ 1..32] = directory.get(36..40)? else { return None };
    let pages = code.get(..signed_length?).filter(|_| flags.is_some_and(|it| it & AD_HOC != 0))?;
    let mut hashes = directory.get_mut(first_hash?..)?.as_chunks_mut().0.iter_mut();
    for page in pages.chunks(1 << page_bits) {
        *hashes.next()? = hmac_sha256::Hash::hash(page);
    }
    Some(())
}

/// None if the file has a signature that only its signer can renew.
pub fn sign_again(bytes: &mut [u8]) -> Option<()> {
    if let Ok(FileKind::MachOFat32 | FileKind::MachOFat64) = FileKind::parse(&*bytes) {
        return None;
    }
    let Some(place) = place_of_signature(bytes) else { return Some(()) };
    let (code, signature) = bytes.split_at_mut_checked(place)?;
    for entry in 0..number_at(signature, 8)? {
        let part = number_at(signature, 16 + 8 * entry)?;
        if number_at(signature, part)? == CODE_DIRECTORY {
            renew_hashes(code, &mut signature[part..])?;
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A library of a page and a half, with a signature whose hashes are all zeros.
    fn library(flags: u32) -> Vec<u8> {
        let header =
            [0xfeed_facf, 0x0100_000c, 0, 6, 2, 88, 0, 0, LC_CODE_SIGNATURE, 16, 6144, 124];
        let mut bytes = header.map(u32::to_le_bytes).concat();
        // A segment with no sections, like the linker's own.
        bytes.extend([object::macho::LC_SEGMENT_64, 72].map(u32::to_le_bytes).concat());
        bytes.extend([0; 64]);
        bytes.resize(6144, b'x');
        let directory = [0xfade_0c02, 104, 0x2_0001, flags, 40, 0, 0, 2, 6144, 0x2002_000c];
        bytes.extend([0xfade_0cc0, 124, 1, 0, 20].map(u32::to_be_bytes).concat());
        bytes.extend(directory.map(u32::to_be_bytes).concat());
        [bytes, vec![0; 64]].concat()
    }

    #[test]
    fn an_ad_hoc_signature_gets_the_hash_of_each_page_and_any_other_is_refused() {
        let mut bytes = library(0x2_0002);
        sign_again(&mut bytes).unwrap();
        let hashes = [&bytes[..4096], &bytes[4096..6144]].map(hmac_sha256::Hash::hash).concat();
        assert_eq!(bytes[6204..], hashes);
        assert!(sign_again(&mut library(0)).is_none());
    }
}
