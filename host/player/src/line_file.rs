//! A file that grows a line at a time, and has only whole lines however the run ends.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use copra::{Context, Result};

use crate::paths::shown;

pub struct LineFile {
    file: File,
    length: u64,
    error_context: String,
}

impl LineFile {
    pub fn create(path: &Path) -> Result<Self> {
        let error_context = format!("cannot write {}", shown(path));
        Ok(Self { file: File::create(path).context(&error_context)?, length: 0, error_context })
    }

    /// `line` ends with its newline.
    pub fn write(&mut self, line: &str) -> Result {
        let written = self.file.write_all(line.as_bytes());
        match written {
            Ok(()) => self.length += line.len() as u64,
            // A full disk keeps part of the line, so truncate it. That fails harmlessly on a pipe.
            Err(_) => drop(self.file.set_len(self.length)),
        }
        written.context(&self.error_context)
    }
}
