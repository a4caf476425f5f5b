//! A browser, as the core's platform.

use std::time::Duration;

use copra_core::platform::{FileSystem, Platform};

use crate::files::PageFiles;
use crate::page;

pub struct Browser(pub &'static PageFiles);

impl Platform for Browser {
    fn files(&self) -> &dyn FileSystem {
        self.0
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(page::now() / 1e3)
    }
}
