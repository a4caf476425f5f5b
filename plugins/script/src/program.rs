//! Reads the compiled scripts of a bundle.

use copra::reflect::Wire;
use copra::{Context, Result, bail};
use copra_script::Program;

pub fn decode(bytes: &[u8]) -> Result<Program> {
    let damaged = "the file is damaged; make the bundle again";
    let format = Wire::new(bytes).get("format").and_then(|format| format.decode::<u32>().ok());
    let program: Program = match format.context(damaged)? {
        ..=Program::FORMAT => Wire::new(bytes).decode().context(damaged)?,
        newer => bail!(
            "it has format {newer}, and this Copra reads only up to {}; use a newer Copra",
            Program::FORMAT
        ),
    };
    if program.for_browser != cfg!(target_family = "wasm") {
        let target = if program.for_browser { "a browser" } else { "a desktop" };
        bail!("it was compiled for {target}; make the bundle again from the game's project");
    }
    Ok(program)
}

#[cfg(test)]
mod tests {
    use copra::{Property, Random};
    use copra_script::Module;

    use super::*;
    use crate::modules::Modules;

    fn sample() -> Program {
        let mut program = Program::default();
        for (path, other) in [("a.ts", "é.ts"), ("é.ts", "a.ts")] {
            let mut module = Module::default();
            (module.path, module.code) = (path.into(), "\nimport { x } from \"./x\";".into());
            module.imports.insert("./x".into(), other.into());
            module.docs.insert("A.b".into(), "A field.".into());
            module.positions = vec![[1, 1, 3], [2, 9, 7]];
            program.entries.push(path.into());
            program.modules.push(module);
        }
        program
    }

    fn damage(bytes: &mut Vec<u8>, random: &mut Random) {
        let mut below = |limit: usize| (random.bits() % limit as u64) as usize;
        let (start, other) = (below(bytes.len()), below(bytes.len()));
        let end = bytes.len().min(start + 1 + below(12));
        match below(5) {
            0 => bytes[start] = below(256) as u8,
            1 => bytes[start] ^= 1 << below(8),
            2 => bytes[start..end].fill(255),
            3 => drop(bytes.drain(start..end)),
            _ => drop(bytes.splice(other..other, bytes[start..end].to_vec())),
        }
    }

    /// Does all that is done with a program, short of running its code.
    fn load(program: Program) {
        let mut modules = Modules::default();
        let root = modules.take_in(program);
        for name in modules.in_use.names().iter().chain([&root]) {
            assert!(modules.es_module(name).is_some());
            let imported = modules.resolve(name, "./x").unwrap_or_default();
            modules.place_of_import("x", &imported);
            let error = modules.explain("Error: no", &format!("    at f ({name}:3:12)"));
            assert!(error.message().contains("Error: no"));
        }
    }

    #[test]
    fn a_program_that_is_cut_short_is_refused() {
        let bytes = sample().to_buffer();
        assert_eq!(decode(&bytes).unwrap(), sample());
        for length in 0..bytes.len() {
            assert!(decode(&bytes[..length]).is_err(), "{length} bytes were taken");
        }
    }

    #[test]
    fn a_program_for_a_browser_is_refused() {
        let mut program = sample();
        program.for_browser = true;
        assert!(decode(&program.to_buffer()).unwrap_err().message().contains("for a browser"));
    }

    #[test]
    fn a_damaged_program_is_refused_or_loads_without_a_panic() {
        let (whole, mut random, mut loaded) = (sample().to_buffer(), Random::new(1), 0);
        for round in 0..20_000 {
            let mut bytes = whole.to_vec();
            (0..=round % 3).for_each(|_| damage(&mut bytes, &mut random));
            match decode(&bytes).map(load) {
                Ok(()) => loaded += 1,
                Err(error) => {
                    let message = error.message();
                    let reasons = ["damaged", "newer", "for a browser"];
                    assert!(reasons.iter().any(|it| message.contains(it)), "{message}");
                }
            }
        }
        assert!((200..19_000).contains(&loaded), "{loaded} were loaded");
    }
}
