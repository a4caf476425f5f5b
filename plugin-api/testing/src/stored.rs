//! Holding a picture against one that is kept with the tests.

use std::fs;
use std::path::Path;

use crate::Picture;
use crate::locate::package_folder;

const ACCEPT: &str = "COPRA_ACCEPT";

impl Picture {
    /// Panics unless it looks like a stored PNG, whose path starts from the package's folder.
    ///
    /// Since GPUs round differently, one pixel in 10,000 may differ by more than 8 levels. On a
    /// failure the picture is saved beside the stored one, as `NAME.actual.png`. With
    /// `COPRA_ACCEPT=1` in the environment, it is stored in its place instead.
    #[track_caller]
    pub fn assert_matches(&self, file: impl AsRef<Path>) {
        let [width, height] = self.size();
        self.assert_matches_within(file, 8, (width * height / 10_000) as usize);
    }

    /// As [`Self::assert_matches`], letting so many pixels differ by more than so many levels.
    #[track_caller]
    pub fn assert_matches_within(&self, file: impl AsRef<Path>, levels: u8, pixels: usize) {
        let accept = std::env::var_os(ACCEPT).is_some_and(|value| value == "1");
        if let Err(fault) = self.try_match(&package_folder().join(file), levels, pixels, accept) {
            panic!("{fault}\nIf it is right, run the test again with {ACCEPT}=1");
        }
    }

    /// As [`Self::assert_matches_within`], with an error in place of a panic. The path is taken as
    /// it is, and `accept` stands for the environment's `COPRA_ACCEPT`.
    pub fn try_match(
        &self,
        file: &Path,
        levels: u8,
        pixels: usize,
        accept: bool,
    ) -> Result<(), String> {
        let actual = file.with_extension("actual.png");
        // It is there only after a failure.
        let _ = fs::remove_file(&actual);
        let Some(fault) = self.mismatch(file, levels, pixels) else { return Ok(()) };
        let new = if accept { file } else { &actual };
        let written = fs::create_dir_all(file.parent().unwrap_or(file))
            .and_then(|()| fs::write(new, self.to_png()));
        written.map_err(|cause| format!("cannot write {}: {cause}", new.display()))?;
        match accept {
            true => Ok(()),
            false => {
                Err(format!("{}: {fault}\nThe new picture is {}", file.display(), new.display()))
            }
        }
    }

    fn mismatch(&self, file: &Path, levels: u8, pixels: usize) -> Option<String> {
        let stored = match Self::try_open(file) {
            Ok(stored) => stored,
            Err(cause) => return Some(format!("no stored picture can be read: {cause}")),
        };
        let ([width, height], [old_width, old_height]) = (self.size(), stored.size());
        if self.size() != stored.size() {
            return Some(format!(
                "it is {old_width}x{old_height}, but the new one is {width}x{height}"
            ));
        }
        let count = self.differences(&stored, levels);
        (count > pixels).then(|| {
            format!("{count} pixels differ by more than {levels} levels, and only {pixels} may")
        })
    }
}
