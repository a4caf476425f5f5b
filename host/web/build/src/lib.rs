//! Makes the JavaScript that goes with the browser's host.

mod join;

use std::error::Error;
use std::path::Path;

pub use join::join;
use wasm_bindgen_cli_support::Bindgen;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Writes `NAME.wasm` and its glue, `NAME.js`, from the host as cargo has built it.
pub fn bind_host(built: &str, name: &str, folder: &Path) -> Result {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(built).out_name(name).web(true)?.typescript(false);
    // The page's modules need the table of functions and the stack pointer.
    bindgen.keep_lld_exports(true).omit_default_module_path(true).remove_producers_section(true);
    bindgen.remove_name_section(true);
    let mut output = bindgen.generate_output()?;
    std::fs::create_dir_all(folder)?;
    std::fs::write(folder.join(format!("{name}.js")), join::compact(output.js())?)?;
    Ok(std::fs::write(folder.join(format!("{name}.wasm")), output.wasm_mut().emit_wasm())?)
}
