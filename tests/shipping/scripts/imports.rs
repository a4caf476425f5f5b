//! What the compiler makes of modules and packages, as it runs.

use super::{Game, probe};

fn note(game: &Game) -> String {
    game.run().start().step(3).get("probe", "probe.note").as_str().unwrap().to_owned()
}

#[test]
fn what_typescript_adds_to_javascript_runs() {
    let script = probe(
        "",
        "start() { this.note = [Mode[1], Way.Up, Deep.Down.two, new Pair(3).x].join(); }",
    ) + "import { type Shape, Pair } from './pair.js';
        import { Unused } from './not-there';
        enum Mode { Idle, Walk }
        const enum Way { Up = 'up' }
        namespace Deep.Down { export const two = 2 satisfies Shape; }";
    let game = Game::new(&script);
    let pair = "export type Shape = number; export class Pair { constructor(public x: Shape) {} }";
    assert_eq!(note(game.write("scripts/pair.ts", pair)), "Walk,up,2,3");
}

#[test]
fn json_and_a_dynamic_import_run() {
    let start = "async start() {
        const later = await import('../lib/later');
        this.note = [data.waves[1], name, data.default, later.word].join();
    }";
    let game = Game::new(
        &(probe("", start)
            + "import data, { name } from '../assets/data.json' with { type: 'json' };"),
    );
    game.write("assets/data.json", r#"{ "waves": [1, 2], "name": "a\"${b}", "default": 3 }"#);
    assert_eq!(note(game.write("lib/later.ts", "export const word = 'late';")), "2,a\"${b},3,late");
}

#[test]
fn packages_of_each_kind_run() {
    let start = "start() {
        this.note = [mode, twice(2), half(8), umd.name, ring.order, built, ring.node].join();
    }";
    let imports = "import { mode } from 'modern'; import twice, { half } from 'plain';
        import * as umd from 'umd'; import ring from 'ring'; import built from 'built';";
    let game = Game::new(&(probe("", start) + imports));
    let files = [
        ("modern/package.json", r##"{ "exports": "./m.js", "imports": { "#mode": "./mode.js" } }"##),
        ("modern/m.js", "export * from '#mode';"),
        ("modern/mode.js", "export const mode = process.env.NODE_ENV;"),
        ("plain/index.js", "#!/bin/node\nmodule.exports = x => x * require('./two');\nmodule.exports.half = x => x / 2; // end"),
        ("plain/two.json", "2"),
        ("umd/index.js", "(function (f) { typeof exports === 'object' ? f(exports) : f(global.umd = {}) })(e => { e.name = 'umd' })"),
        ("ring/index.js", "exports.order = 'a'; require('./b'); exports.order += 'c';
            try { require('fs') } catch (error) { exports.node = error.message.includes('Node.js') }"),
        ("ring/b.js", "require('.').order += 'b'; if (false) require('./never');"),
        ("ring/never.js", "throw new Error('never');"),
        ("built/index.js", "exports.__esModule = true; exports.default = require('inner');"),
        ("built/node_modules/inner/index.js", "module.exports = 'near';"),
        ("inner/index.js", "module.exports = 'far';"),
    ];
    files.iter().for_each(|(file, text)| _ = game.write(&format!("node_modules/{file}"), text));
    assert_eq!(note(&game), "production,4,4,umd,abc,near,true");

    game.write("node_modules/ring/b.js", "\n\nnull.x;");
    game.run()
        .frames(0)
        .failed_with(&["node_modules/ring/b.js:3: ", "node_modules/ring/index.js:1"]);
}
