use std::fs;

use tempfile::TempDir;

use super::*;

fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(path, text)| write(&folder, path, text));
    folder
}

fn write(folder: &TempDir, path: &str, content: impl AsRef<[u8]>) {
    let file = folder.path().join("game").join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap();
}

fn compile_with(folder: &TempDir, cache: &mut Cache) -> Result<Program> {
    compile(&mut Project::open(&folder.path().join("game"))?, None, cache)
}

fn compiled(files: &[(&str, &str)]) -> Program {
    compile_with(&project(files), &mut Cache::default()).unwrap()
}

fn problems(folder: &TempDir) -> String {
    compile_with(folder, &mut Cache::default()).unwrap_err().to_string()
}

#[track_caller]
fn assert_lines(text: &str, wanted: &[(&str, &str)]) {
    let is_like = |(line, (start, part)): (&str, &(&str, &str))| {
        line.starts_with(start) && line.contains(part)
    };
    assert!(
        text.lines().count() == wanted.len() && text.lines().zip(wanted).all(is_like),
        "{text}"
    );
}

#[test]
fn every_script_is_an_entry_in_order_and_no_other_file_is() {
    let others = ["a.d.ts", ".#a.ts", "._a.ts", "notes.txt", "a.ts~", "node_modules/x/index.js"];
    let folder = project(&[("scripts/b.js", ""), ("scripts/a/z.ts", ""), ("scripts/a.ts", "")]);
    others.iter().for_each(|name| write(&folder, &format!("scripts/{name}"), "not ( code"));
    let program = compile_with(&folder, &mut Cache::default()).unwrap();
    assert_eq!(program.entries, ["scripts/a.ts", "scripts/a/z.ts", "scripts/b.js"]);
    assert_eq!(program.modules.len(), 3);
}

#[test]
fn what_the_runtime_must_control_is_lowered_and_lines_and_docs_are_kept() {
    let source = "import { type Node, Unused, component, property } from 'copra';
        /**
         * Moves
         * about.
         * @see nothing
         */
        @component('mover')
        export class Mover {
          /** Units a second. */
          @property speed: number = 2 ** 3;
          @property /** Its goal. */ goal?: Node;
          async *all() { for await (const it of this.all()) yield* await it; }
          async go() {
            throw new Error('here');
          }
        }";
    let in_js =
        source.replace("type Node, Unused,", "").replace(": number", "").replace("?: Node", "");
    for module in compiled(&[("scripts/a.ts", source), ("scripts/b.js", &in_js)]).modules {
        for gone in ["@", "async ", "await ", "**", "Unused", "Node"] {
            assert!(!module.code.contains(gone), "{gone} in {}", module.code);
        }
        let line = 1 + module.code.lines().position(|line| line.contains("here")).unwrap() as u32;
        assert_eq!(module.positions.iter().find(|it| it[0] == line).unwrap()[2], 14);
        let docs: Vec<_> = module.docs.iter().map(|(name, doc)| format!("{name}: {doc}")).collect();
        assert_eq!(
            docs,
            ["Mover: Moves about.", "Mover.goal: Its goal.", "Mover.speed: Units a second."]
        );
    }
}

#[test]
fn each_way_to_name_a_module_leads_to_it() {
    let ways = [
        ("./b", "scripts/b.ts"),
        ("./b.js", "scripts/b.ts"),
        ("./b.ts", "scripts/b.ts"),
        ("./enemies", "scripts/enemies/index.js"),
        ("./enemies/", "scripts/enemies/index.js"),
        ("../data/waves.json", "data/waves.json?exports"),
        ("new", "node_modules/new/esm/main.js"),
        ("@old/cjs", "node_modules/@old/cjs/lib/index.js?exports"),
        ("@old/cjs/extra", "node_modules/@old/cjs/extra.js?exports"),
    ];
    let imports = ways.map(|(specifier, _)| format!("import '{specifier}';")).concat();
    let program = compiled(&[
        ("scripts/a.ts", &imports),
        ("scripts/b.ts", ""),
        ("scripts/enemies/index.js", ""),
        ("data/waves.json", "[1]"),
        (
            "node_modules/new/package.json",
            r#"{ "main": "no.js", "exports": { "import": "./esm/main.js" } }"#,
        ),
        ("node_modules/new/esm/main.js", "export {};"),
        ("node_modules/@old/cjs/package.json", r#"{ "main": "lib" }"#),
        ("node_modules/@old/cjs/lib/index.js", "try { require('fs') } catch {}"),
        ("node_modules/@old/cjs/extra.js", ""),
    ]);
    let module = program.modules.iter().find(|module| module.path == "scripts/a.ts").unwrap();
    assert_eq!(module.imports, ways.map(|(from, to)| (from.to_owned(), to.to_owned())).into());
    assert!(ways.iter().all(|(_, path)| program.modules.iter().any(|it| it.path == *path)));
}

#[test]
fn each_faulty_import_is_told_with_its_line_and_what_to_do() {
    let faults = [
        ("import 'fs';", "part of Node.js"),
        ("import 'node:path';", "part of Node.js"),
        ("import './playr';", "did you mean \"player\""),
        ("import './Player';", "it is spelled scripts/player.ts"),
        ("import 'player';", "write \"./player\""),
        ("import 'left-pad';", "install it with npm"),
        ("import '../../outside.js';", "leads out of the project"),
        ("import '/outside.js';", "give a relative path"),
        ("import '../config.toml';", "load it as an asset"),
        ("import 'copra/testing';", "only for the files under tests"),
        ("import { Playr } from './player'; Playr;", "did you mean \"Player\""),
        ("export { Shape } from './player';", "write `type` before it"),
        ("import('./' + 'player');", "a name in quotes"),
    ];
    let source = faults.map(|(line, _)| line).join("\n");
    let player = "export class Player {} export type Shape = 1;";
    let folder = project(&[
        ("scripts/a.ts", &source),
        ("scripts/player.ts", player),
        ("config.toml", ""),
        ("../outside.js", ""),
    ]);
    let places: Vec<_> = (1..=faults.len()).map(|line| format!("scripts/a.ts:{line}: ")).collect();
    let wanted: Vec<_> = places.iter().zip(faults).map(|(at, (_, why))| (&**at, why)).collect();
    assert_lines(&problems(&folder), &wanted);
}

#[test]
#[cfg(unix)]
fn a_link_may_lead_round_in_the_project_but_not_out_of_it() {
    let folder = project(&[("scripts/a.ts", "import './loop/a';"), ("../secret.json", "1")]);
    let link = |to, at| std::os::unix::fs::symlink(to, folder.path().join(at)).unwrap();
    link(".", "game/scripts/loop");
    assert_eq!(compile_with(&folder, &mut Cache::default()).unwrap().modules.len(), 1);
    link("../../secret.json", "game/scripts/data.json");
    write(&folder, "scripts/a.ts", "import './data.json';");
    assert_lines(&problems(&folder), &[("scripts/a.ts:1: ", "leads out of the project")]);
}

#[test]
fn the_faults_of_every_file_are_told() {
    let folder = project(&[
        ("scripts/a.ts", "let a;\nlet a;\nbreak;"),
        ("scripts/b.ts", "function f() {\n  g(1 2);\n}"),
        ("scripts/c.js", "\nawait 1;\nfor await (const a of []);\nasync () => await 1;"),
        ("scripts/d.ts", "import './d.json';\nimport 'server';"),
        ("scripts/d.json", "{\n  \"a\": 1,\n}"),
        ("node_modules/server/index.js", "\nconst http = require('http');"),
    ]);
    let wanted = [
        ("node_modules/server/index.js:2: ", "part of Node.js"),
        ("scripts/a.ts:2: ", "already been declared"),
        ("scripts/a.ts:3: ", "break"),
        ("scripts/b.ts:2: ", "Expected"),
        ("scripts/c.js:2: ", "outside a function"),
        ("scripts/c.js:3: ", "outside a function"),
        ("scripts/d.json:3: ", "trailing comma"),
    ];
    assert_lines(&problems(&folder), &wanted);
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let text = "/** Caf\u{e9}. */\nexport class A {}\nconst b = `1\n2`;\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r")];
    let (folder, clean) = (project(&[]), compiled(&[("scripts/a.ts", text)]));
    for form in forms.map(String::into_bytes).into_iter().chain([text.trim().into(), utf16]) {
        write(&folder, "scripts/a.ts", form);
        assert_eq!(compile_with(&folder, &mut Cache::default()).unwrap(), clean);
    }
    write(&folder, "scripts/a.ts", b"\n// Caf\xe9");
    assert_lines(&problems(&folder), &[("scripts/a.ts: line 2", "save the file as UTF-8")]);
}

#[test]
fn deep_nesting_compiles_or_is_refused_and_never_overflows_the_stack() {
    let nests = [
        ("", "(", "1", ")"),
        ("", "[", "1", "]"),
        ("", "{", "", "}"),
        ("", "f(() => ", "1", ")"),
        ("", "`${", "1", "}`"),
        ("", "!", "1", ""),
        ("", "new ", "A", ""),
        ("", "a = ", "1", ""),
        ("", "a => ", "1", ""),
        ("", "a ? b : ", "1", ""),
        ("", "a ** ", "1", ""),
        ("", "if (a) b, c;\nelse ", "d", ""),
        ("", "if (a)\n", "b", ""),
        ("", "while (a) ", "b", ""),
        ("", "", "a", " + 1"),
        ("", "", "a", ".b()"),
        ("", "", "a", "?.b"),
        ("let a: ", "B<C, ", "D", ">"),
        ("let a: ", "keyof ", "B", ""),
        ("let a: ", "", "B", "[]"),
        ("let a: ", "", "B", ".C"),
        ("namespace ", "A.", "B { export const c = 1 }", ""),
    ];
    for (start, open, middle, close) in nests {
        let source = |depth| [start, &open.repeat(depth), middle, &close.repeat(depth)].concat();
        assert!(transform::compile("a.ts", &source(100)).is_ok(), "{}", source(2));
        for depth in [490, 2400, 4900] {
            let error = transform::compile("a.ts", &source(depth)).err();
            assert!(error.is_none_or(|it| it.message().contains("too deeply")), "{}", source(2));
        }
        let error = transform::compile("a.ts", &source(200_000)).err().map(|it| it.to_string());
        assert!(error.is_some_and(|it| it.contains("too deeply")), "{}", source(2));
    }
    let deep_json = transform::compile("a.json", &"[".repeat(200_000)).err().unwrap();
    assert!(deep_json.message().starts_with("a.json:1: "), "{deep_json}");
}

#[test]
fn a_huge_file_is_refused() {
    let folder = project(&[("scripts/a.ts", &" ".repeat((8 << 20) + 1))]);
    assert_lines(&problems(&folder), &[("scripts/a.ts: ", "at most 8 MiB")]);
}

#[test]
fn only_a_changed_file_is_compiled_again() {
    let folder = project(&[("scripts/a.ts", "let a = 1;"), ("scripts/b.ts", "let b = 1;")]);
    let mut cache = Cache::default();
    let mut units = || {
        compile_with(&folder, &mut cache).unwrap();
        ["scripts/a.ts", "scripts/b.ts"].map(|path| cache.0[path].1.clone().unwrap())
    };
    let before = units();
    write(&folder, "scripts/b.ts", "let b = 2;");
    let after = units();
    assert!(Rc::ptr_eq(&before[0], &after[0]));
    assert_eq!(after[1].code, "let b = 2;\n");
}
