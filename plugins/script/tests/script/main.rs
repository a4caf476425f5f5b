//! Scripts, in a real engine.

mod catalog;
mod components;
mod engine;
mod errors;
mod limits;
mod repeating;
mod shipped;
mod values;
mod waiting;

use copra_testing::{Launch, Session, Value};

const CONFIG: &str = "[game]\nid = 'probe'\nscene = 'assets/main.toml'\n";

/// A project with one script, and a scene with these nodes.
fn project(script: &str, nodes: &str) -> Launch {
    Launch::run(".")
        .file("config.toml", CONFIG)
        .file("assets/main.toml", format!("format = 1\ndesign_size = [100, 100]\n{nodes}"))
        .file("scripts/main.ts", script)
}

/// A script whose component `probe` has these members, and a `note` that adds to its property `notes`.
/// The members begin on line 2.
fn probe_script(imports: &str, members: &str) -> String {
    format!(
        "import {{ Component, component, property, {imports} }} from 'copra'; \
         @component('probe') export class Probe extends Component {{ \
         @property([String]) notes: string[] = []; \
         note(...all: unknown[]) {{ this.notes.push(all.join(' ')); }}\n{members}\n}}"
    )
}

const PROBE: &str = "[[nodes]]\nname = 'probe'\ncomponents = [{ type = 'probe' }]\n";

fn probe(imports: &str, members: &str) -> Launch {
    project(&probe_script(imports, members), PROBE)
}

fn notes(game: &mut Session) -> Value {
    game.get("probe", "probe.notes")
}
