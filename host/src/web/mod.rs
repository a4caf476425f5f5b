//! Games in a browser: building their modules, exporting them, and serving them while they are made.

mod bundle;
mod commands;
mod compile;
mod describe;
mod description;
mod downloads;
mod engine_files;
mod export;
mod first_reads;
mod guard;
mod modules;
mod output;
mod page;
mod reports;
mod rerun;
mod routes;
mod run;
mod scene;
mod server;
mod session;
mod site;
mod stamp;
mod watch;

pub use bundle::bundle;
pub use commands::{BuildArguments, ModuleArguments, build, module};
pub use first_reads::list_reads;
pub use run::{WebArguments, run};
