//! What every executable of Copra's does first and last.

use std::process::ExitCode;

use copra::Result;

use crate::{console, environment, logging, plugins};

/// Wraps the body of a `main`. `body` returns false for a failure that it has already reported.
pub fn main(body: impl FnOnce() -> Result<bool>) -> ExitCode {
    environment::prepare();
    console::attach();
    logging::install();
    if plugins::answer_probe_if_asked() {
        return ExitCode::SUCCESS;
    }
    match body() {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error) => {
            log::error!("{error}");
            console::show_if_unseen(error.message());
        }
    }
    ExitCode::FAILURE
}
