//! What a run leaves behind.

use tempfile::TempDir;

/// A run that has ended.
#[non_exhaustive]
pub struct Finished {
    /// The exit status; none if a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// Its scratch folder, which is removed when this is dropped.
    pub folder: TempDir,
}

impl Finished {
    /// Panics unless the status was 0.
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "standard error:\n{}", self.stderr);
        self
    }

    /// Panics unless the status was 1 and standard error holds each of these.
    #[track_caller]
    pub fn failed_with(&self, fragments: &[&str]) {
        assert_eq!(self.status, Some(1), "standard error:\n{}", self.stderr);
        for fragment in fragments {
            assert!(self.stderr.contains(fragment), "no {fragment:?} in:\n{}", self.stderr);
        }
    }

    /// Standard output, as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect("standard output is JSON")
    }
}
