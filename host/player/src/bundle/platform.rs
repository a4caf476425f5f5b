//! What a library can be loaded on. It is coarser than cargo's target, since a library from one
//! linker loads in a host from another.

use std::env::consts::{ARCH, OS};
use std::fmt;

use copra::{Context, Result};

#[derive(Clone, PartialEq)]
pub struct Platform {
    pub architecture: String,
    system: &'static str,
    is_musl: bool,
}

impl Platform {
    pub fn ours() -> Self {
        Self { architecture: ARCH.to_owned(), system: OS, is_musl: cfg!(target_env = "musl") }
    }

    /// That of a target such as `x86_64-pc-windows-gnu`.
    pub fn of_target(target: &str) -> Result<Self> {
        let parts: Vec<_> = target.split('-').collect();
        let systems = [("windows", "windows"), ("darwin", "macos"), ("linux", "linux")];
        let system = systems.into_iter().find(|(word, _)| parts[1..].contains(word));
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        let (_, system) = system.filter(|_| target.chars().all(is_plain)).context(format!(
            "--target {target}: expected a target for Linux, Windows or macOS, such as \
             x86_64-pc-windows-gnu"
        ))?;
        let architecture = match parts[0] {
            "i586" | "i686" => "x86",
            arm if arm.starts_with("armv") => "arm",
            riscv if riscv.starts_with("riscv64") => "riscv64",
            other => other,
        };
        let is_musl = parts.iter().any(|part| part.starts_with("musl"));
        Ok(Self { architecture: architecture.to_owned(), system, is_musl })
    }

    /// The file that cargo makes of a library crate.
    pub fn library_file(&self, name: &str) -> String {
        match self.system {
            "windows" => format!("{name}.dll"),
            "macos" => format!("lib{name}.dylib"),
            _ => format!("lib{name}.so"),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let libc = if self.is_musl { "-musl" } else { "" };
        write!(f, "{}-{}{libc}", self.architecture, self.system)
    }
}
