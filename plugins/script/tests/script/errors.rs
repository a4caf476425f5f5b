//! What a script's author is told.

use copra_testing::json;

use super::{PROBE, notes, probe, probe_script, project};

#[test]
fn an_exception_names_the_line_with_a_stack() {
    let members =
        "update() {\n  this.deeper();\n}\n\ndeeper(thing?: { a: number }) {\n  return thing!.a;\n}";
    let wanted = [
        "probe of node \"probe\"",
        "scripts/main.ts:7: TypeError",
        "at update (scripts/main.ts:3)",
    ];
    probe("", members).frames(2).failed_with(&wanted);
}

#[test]
fn so_does_a_rejection_that_nothing_handles() {
    let members = "async start() {\n  await wait(0);\n  throw new Error('late');\n}";
    probe("wait", members).frames(3).failed_with(&["scripts/main.ts:4: Error: late"]);
    let members = "start() {\n  Promise.reject('plain').then(() => {});\n}";
    probe("", members).frames(3).failed_with(&["scripts/main.ts:3: plain"]);
    let script = "\nPromise.reject(new Error('at the top'));";
    project(script, "").frames(1).failed_with(&["scripts/main.ts:2: Error: at the top"]);
}

#[test]
fn whatever_is_thrown_has_its_line() {
    for (members, wanted) in [
        ("update() {\n throw 'plain'; }", "plain"),
        ("start() {\n throw { code: 5 }; }", "{ code: 5 }"),
        ("onLoad() {\n throw Object.create(null); }", "{}"),
        ("update() {\n throw { toString() { throw new Error(); } }; }", "an object that cannot"),
        ("async fail() {\n throw null; }\n async start() { await this.fail(); }", "null"),
        ("start() {\n throw new Error('half of ' + '😀'[0]); }", "Error: half of"),
        ("start() { import('./main').then(() => {\n throw new Error('lost'); }); }", "Error: lost"),
        ("start() { Error.prepareStackTrace = () => '';\n missing(); }", "ReferenceError"),
    ] {
        probe("", members).frames(3).failed_with(&[&format!("scripts/main.ts:3: {wanted}")]);
    }
    project("\nthrow 'at the top';", "").frames(1).failed_with(&["scripts/main.ts:2: at the top"]);
}

#[test]
fn a_rejection_is_reported_when_all_that_awaited_it_have_gone() {
    let members = "async fail() { await wait(0.05);\n throw new Error('late'); }
        start() { new Node('a', this.node).addComponent(Caller).callee = this; }";
    let script = probe_script("Node, wait", members)
        + "@component('caller') class Caller extends Component {
             async start() { this.node.destroy(); await this.callee.fail(); } }";
    project(&script, PROBE).frames(9).failed_with(&["scripts/main.ts:3: Error: late"]);
}

#[test]
fn a_destroyed_node_is_an_exception() {
    let members = "async start() { const node = new Node('a', this.node), label = node.addComponent(Label);
        node.destroy(); await nextFrame(); new Node('in its place', this.node).addComponent(Label);
        const uses = [() => node.x, () => node.x = 1, () => node.name, () => node.run(show()), () => node.children,
          () => node.on('a', () => {}), () => label.text, () => label.node, () => this.node.parent = node];
        for (const use of uses) { try { use(); this.note('no error from', use); } catch { } }
        this.note(node.isValid, label.isValid, node); node.destroy();
        node.y += 1; }";
    let mut game = probe("Label, Node, nextFrame, show", members).start();
    let _ = game.try_request(&json!({"type": "step", "frames": 3}));
    assert_eq!(notes(&mut game), json!(["false false Node(destroyed)"]));
    game.finish().failed_with(&["scripts/main.ts:8", "destroyed"]);
}

#[test]
fn a_mistake_in_a_call_says_what_is_wrong() {
    for (call, wanted) in [
        ("this.node.x = NaN", "finite"),
        ("this.node.x = '1'", "x must be a number"),
        ("this.node.position.x = 1", "read-only"),
        ("this.addComponent(Label, { fontSise: 1 })", "did you mean \"fontSize\""),
        ("this.addComponent('lable')", "did you mean \"label\""),
        ("input.down('spcae')", "did you mean \"space\""),
        ("this.requireComponent(Label)", "node \"probe\" has no label"),
        ("storage.set('a', new Map())", "no function, Map or Set"),
        ("const a: unknown[] = []; a.push(a); storage.set('a', a)", "holds itself"),
        ("storage.set('a', new Array(2 ** 32 - 1))", "larger than 256 MiB"),
        ("storage.set('a', 2n ** 64n + 5n)", "over 64 bits"),
        ("this.node.on(undefined, () => {})", "expected an event's name"),
        ("new Probe()", "use `node.addComponent`"),
        ("this.node.save('/tmp/a.toml')", "begins with user://"),
    ] {
        let finished = probe("Label, input, storage", &format!("start() {{ {call}; }}")).frames(1);
        finished.failed_with(&["at start (scripts/main.ts:2)", wanted]);
    }
}

#[test]
fn a_mistake_in_a_class_names_its_line() {
    let head = "import { Component, Game, component, game, property } from 'copra';\n";
    for (class, wanted) in [
        (
            "@component('a') class A extends Component { @property target?: Node; }",
            "A.target: its default does not show",
        ),
        ("@component('a') class A {}", "A must extend Component"),
        ("@component('sprite') class A extends Component {}", "\"sprite\" already"),
        ("@component('a') class A extends Component { x = this.node.x; }", "from `onLoad` on"),
        (
            "@component('a') class A extends Component {} @component('a') class B extends Component {}",
            "A in scripts/main.ts",
        ),
        ("@game class A extends Game {} @game class B extends Game {}", "is the game already"),
        ("@component class A extends Component {}", "give the type a name"),
    ] {
        project(&format!("{head}{class}"), "")
            .frames(1)
            .failed_with(&["scripts/main.ts:2: ", wanted]);
    }
}

#[test]
fn a_name_that_copra_does_not_export_is_told_with_its_line() {
    let script = "\nimport { Sprit } from 'copra';\nconsole.log(Sprit);";
    project(script, PROBE).frames(1).failed_with(&["scripts/main.ts:2", "did you mean \"Sprite\""]);
}

#[test]
fn the_console_goes_to_the_log() {
    let members = "start() { const loop: any = { list: [1, 'a'] }; loop.self = loop;
        console.log('at', this.node.position, this.node, new Map([[1, 2]])); console.warn(loop);
        console.log('%s has %d%%', 'it', 2.5, new Array(2 ** 31)); console.time(); console.timeEnd(); }";
    let log = probe("", members).frames(1).succeeded().stderr;
    assert!(log.contains("script: at (0, 0) Node(\"probe\") [[1, 2]]"), "{log}");
    assert!(log.contains("warning: script: { list: [1, \"a\"], self: {"), "{log}");
    for wanted in ["it has 2% [undefined, ", "and 2147483548 more]", "default: "] {
        assert!(log.contains(wanted), "{log}");
    }
}
