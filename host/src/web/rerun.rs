//! Starting `copra run` again, for the same game and with the same config.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use copra::Result;
use copra_player::paths;
use copra_player::setup::Setup;

#[derive(Clone)]
pub struct Rerun(Vec<OsString>);

impl Rerun {
    pub fn new(target: Option<&Path>, setup: &Setup) -> Self {
        let target = target.map(|target| match target.to_string_lossy().starts_with('-') {
            true => Path::new(".").join(target).into_os_string(),
            false => target.into(),
        });
        let files = setup.config.iter().map(|file| ["--config=".as_ref(), file.as_os_str()]);
        let sets = setup.set.iter().map(|assignment| ["--set=".as_ref(), assignment.as_ref()]);
        let folders = setup.plugins.iter().map(|it| ["--plugins=".as_ref(), it.as_os_str()]);
        let flags = files.chain(sets).chain(folders).map(OsString::from_iter);
        Self(target.into_iter().chain(flags).collect())
    }

    pub fn command(&self) -> Result<Command> {
        let mut copra = Command::new(paths::executable()?);
        copra.arg("run").args(&self.0).stdin(Stdio::null()).stdout(Stdio::null());
        Ok(copra)
    }
}
