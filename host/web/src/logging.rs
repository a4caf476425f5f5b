//! The log, on the browser's console.

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::page::services;

struct Console;

impl Log for Console {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("copra")
    }

    fn log(&self, record: &Record<'_>) {
        let method = match record.level() {
            Level::Error => "error",
            Level::Warn => "warn",
            Level::Info => "info",
            Level::Debug | Level::Trace => "debug",
        };
        if self.enabled(record.metadata()) {
            services().log(method, &record.args().to_string());
        }
    }

    fn flush(&self) {}
}

pub fn install() {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
    std::panic::set_hook(Box::new(|panic| {
        services().fail(&format!("the host {panic}\nThis is a bug in Copra."));
    }));
}
