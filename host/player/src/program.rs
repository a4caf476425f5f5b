//! What every executable of Copra's does first and last.

use std::process::ExitCode;

use copra::Result;

use crate::{console, environment, logging};

/// The whole of a `main`. `body` gives false if it has failed and has said why.
pub fn main(body: impl FnOnce() -> Result<bool>) -> ExitCode {
    environment::prepare();
    console::attach();
    logging::install();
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
