//! Writing the zip file. Nothing goes into it but names and bytes, so it is the same every time.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::mem::ManuallyDrop;
use std::path::Path;

use copra::{Context, Result};
use copra_player::paths::shown;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use super::contents::{Content, Contents};

/// A larger asset is stored as it is, so that music can be played from the middle of the file.
const LARGEST_COMPRESSED: u64 = 1 << 20;

fn open(path: &Path) -> Result<(Box<dyn Read>, u64)> {
    let file = File::open(path).context(shown(path))?;
    let length = file.metadata()?.len();
    Ok((Box::new(file.take(length)), length))
}

pub fn write(contents: &Contents, file: &mut File) -> Result {
    // Dropped after a failure, it would try to finish the file, and print a complaint of its own.
    let mut zip = ManuallyDrop::new(ZipWriter::new(BufWriter::new(file)));
    for (name, content) in contents.all() {
        let (mut bytes, length) = match content {
            Content::Asset(path) => open(Path::new(&**path))?,
            Content::Code(bytes) => (Box::new(&bytes[..]) as Box<dyn Read>, 0),
            Content::Text(text) => (Box::new(text.as_bytes()) as Box<dyn Read>, 0),
        };
        let method = match content {
            Content::Asset(_) if length > LARGEST_COMPRESSED => CompressionMethod::Stored,
            _ => CompressionMethod::Deflated,
        };
        let options = SimpleFileOptions::DEFAULT.system(System::Unix).unix_permissions(0o644);
        let is_large = length >= zip::ZIP64_BYTES_THR;
        zip.start_file(name, options.compression_method(method).large_file(is_large))?;
        std::io::copy(&mut bytes, &mut *zip)?;
        copra_player::interrupt::check()?;
    }
    Ok(ManuallyDrop::into_inner(zip).finish()?.flush()?)
}
