//! A file that grows a line at a time, and has only whole lines however the run ends.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use copra::{Context, Result};

use crate::paths::shown;

pub struct LineFile {
    file: File,
    length: u64,
    doing: String,
}

impl LineFile {
    pub fn create(path: &Path) -> Result<Self> {
        let doing = format!("cannot write {}", shown(path));
        Ok(Self { file: File::create(path).context(&doing)?, length: 0, doing })
    }

    /// `line` ends with its newline.
    pub fn write(&mut self, line: &str) -> Result {
        let written = self.file.write_all(line.as_bytes());
        match written {
            Ok(()) => self.length += line.len() as u64,
            // A disk that has filled up keeps what fitted. A pipe or a device has nothing to cut.
            Err(_) => drop(self.file.set_len(self.length)),
        }
        written.context(&self.doing)
    }
}
