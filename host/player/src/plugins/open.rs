//! Opening libraries safely. Each is checked as a file, and tried in a child process. What is
//! opened is a private copy, since overwriting a loaded file is a segfault.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use copra::{Context, Error, Result};
use copra_core::plugins::{Checked, Library};

use super::private_folder::private_folder;
use super::{library, object_file, probe};
use crate::file_system;
use crate::paths::shown;

/// Opens each file, or says why it cannot be used.
pub fn open_libraries(paths: &[PathBuf], layouts: &mut Checked) -> Result<Vec<Result<Library>>> {
    let folder = private_folder()?;
    let copy = |(number, path): (usize, &PathBuf)| -> Result<PathBuf> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let copy = folder.path().join(format!("{number}-{name}"));
        file_system::copy(path, &copy).context(format_args!(
            "cannot make a private copy of it in {} (TMPDIR can name another folder)",
            shown(folder.path().parent().unwrap_or(folder.path()))
        ))?;
        object_file::check_library_file(&copy, ARCH).map(|()| copy)
    };
    let mut copies: Vec<_> = paths.iter().enumerate().map(copy).collect();
    let valid: Vec<_> = (0..paths.len()).filter(|&index| copies[index].is_ok()).collect();
    let files: Vec<_> = copies.iter().flatten().map(PathBuf::as_path).collect();
    for index in probe::crashing(&files) {
        copies[valid[index]] = Err(Error::new("it crashes or hangs as soon as it is opened"));
    }
    let library = |(copy, path): (Result<PathBuf>, &PathBuf)| library::open(&copy?, path, layouts);
    Ok(copies.into_iter().zip(paths).map(library).collect())
}

pub fn open_library(file: &Path, layouts: &mut Checked) -> Result<Library> {
    let opened = open_libraries(&[file.to_owned()], layouts)?.pop();
    opened.context("nothing was opened")?.context(shown(file))
}
