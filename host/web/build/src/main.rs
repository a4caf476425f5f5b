//! Makes the files that a browser needs beside the plugins.
//!
//!     copra-web-build host BUILT.wasm NAME FOLDER    writes NAME.wasm and its glue, NAME.js
//!     copra-web-build page MAIN.ts OUT.js            joins the page's TypeScript into one module

use std::process::ExitCode;

use copra_web_build::{bind_host, join};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let done = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["host", built, name, folder] => bind_host(built, name, folder.as_ref()),
        ["page", main, out] => join(main.as_ref()).and_then(|js| Ok(std::fs::write(out, js)?)),
        _ => Err("expected `host BUILT.wasm NAME FOLDER` or `page MAIN.ts OUT.js`".into()),
    };
    done.map_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
