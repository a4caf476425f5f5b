//! The files of an export, in a temporary folder until they are all there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail};
use copra_player::paths::shown;
use copra_player::temp_folder::{DRAFTS, TempFolder};

pub const INDEX: &str = "index.html";
/// Lists the files that an export has put in a folder, so that the next replaces only those.
pub const RECORD: &str = ".copra-export";

/// Passes bytes on, and hashes them.
struct Hashing<W>(W, hmac_sha256::Hash);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&count| self.1.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The hash of what `fill` writes to `out`.
pub fn hash_of(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> Result) -> Result<String> {
    let mut hashing = Hashing(out, hmac_sha256::Hash::new());
    fill(&mut hashing)?;
    hashing.flush()?;
    Ok(hashing.1.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect())
}

pub struct Site {
    pub draft: TempFolder,
    /// The hash of each file, by its name.
    pub files: BTreeMap<String, String>,
}

impl Site {
    pub fn new(parent: &Path) -> Result<Self> {
        let doing = format!("cannot write in {}", shown(parent));
        Ok(Self { draft: DRAFTS.make_in(parent).context(doing)?, files: BTreeMap::new() })
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.draft.path().join("new").join(name)
    }

    fn write(
        &mut self,
        name: impl FnOnce(&str) -> String,
        fill: impl FnOnce(&mut dyn Write) -> Result,
    ) -> Result<String> {
        let unnamed = self.draft.path().join("unnamed");
        let hash = hash_of(BufWriter::new(File::create(&unnamed)?), fill)?;
        let name = name(&hash);
        if self.files.insert(name.clone(), hash.clone()).is_some_and(|earlier| earlier != hash) {
            bail!("{name}: an export has a file of its own by this name; rename yours");
        }
        let path = self.path_of(&name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::rename(unnamed, path)?;
        copra_player::interrupt::check().map(|()| name)
    }

    pub fn add(&mut self, name: &str, fill: impl FnOnce(&mut dyn Write) -> Result) -> Result {
        self.write(|_| name.to_owned(), fill).map(drop)
    }

    /// Adds a file whose name has its hash, and gives that name, which needs no escaping in a URL.
    pub fn add_hashed(
        &mut self,
        (stem, extension): (&str, &str),
        fill: impl FnOnce(&mut dyn Write) -> Result,
    ) -> Result<String> {
        let stem = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        self.write(|hash| format!("{}-{hash}.{extension}", stem.trim_start_matches('-')), fill)
    }

    pub fn add_bytes(&mut self, name: (&str, &str), bytes: &[u8]) -> Result<String> {
        self.add_hashed(name, |out| Ok(out.write_all(bytes)?))
    }
}
