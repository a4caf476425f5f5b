//! A script cannot hang the game, crash it, or reach outside it.

use copra_testing::json;

use super::{PROBE, notes, probe, probe_script, project};

#[test]
fn an_endless_loop_is_ended_with_its_line() {
    let loops = [
        "for (;;) { try { for (;;) {} } catch { } }",
        "if (this.node) outer: for (;;) { try { this.node.children; } catch { continue outer; } }",
        "(async () => { for (;;) await null; })();",
    ];
    std::thread::scope(|scope| {
        for endless in loops {
            scope.spawn(move || {
                let finished = probe("", &format!("update() {{\n{endless}\n}}")).frames(3);
                finished.failed_with(&["scripts/main.ts:3: the script ran for 5 seconds"]);
            });
        }
    });
}

#[test]
fn runaway_recursion_is_an_error() {
    let wanted = ["scripts/main.ts:2: RangeError: Maximum call stack size exceeded"];
    probe("", "update(): void { this.update(); }").frames(1).failed_with(&wanted);
    let through_engine = "@property n = 0; start() { this.onChange(); } \
        onChange() { this.node.setProperty('probe.n', 1); }";
    let finished = probe("", through_engine).frames(1);
    finished.failed_with(&["scripts/main.ts:2", "Maximum call stack size exceeded"]);
    assert!(finished.stderr.len() < 10_000, "{} bytes of log", finished.stderr.len());
}

#[test]
fn the_heap_is_limited() {
    let members =
        "hoard: unknown[] = [];\nupdate() { for (;;) this.hoard.push(new Uint8Array(1 << 26)); }";
    probe("", members).frames(1).failed_with(&["scripts/main.ts:3: ", "more than 1 GiB"]);
}

#[test]
fn cycles_are_collected() {
    let members = "update() { for (let i = 0; i < 20; i++) { const a: any = { big: new Uint8Array(1 << 20) }; a.self = a; } }";
    probe("", members).frames(100).succeeded();
}

#[test]
fn steady_frames_leave_nothing_behind() {
    let members = "never = new Promise(() => {});
        update() { const node = new Node('', this.node); node.addComponent(Spark).parent = this; }";
    let script = probe_script("Label, Node, events, moveBy, vec2, wait", members)
        + "@component('spark') class Spark extends Component { ballast = new Uint8Array(5000);
             hear() {} draw(canvas) { canvas.rect([0, 0, 1, 1]); }
             async start() { this.addComponent(Label); this.parent.node.on('a', this.hear, this);
               events.on(`e${Math.random()}`, () => this.hear()); this.node.emit('a', { at: vec2(), by: this });
               this.parent.never.then(() => this.hear()); this.schedule(this.hear, 9); setTimeout(() => this.hear(), 9000);
               await this.node.run(moveBy(0.02, [1, 0])); await wait(0); this.node.destroy(); await wait(9); } }";
    let log = project(&script, PROBE).set("log.level=debug").frames(1500).succeeded().stderr;
    // One comes each time that the heap has grown by a quarter, which the first sparks make it do.
    assert!((1..5).contains(&log.matches("collected in").count()), "{log}");
}

#[test]
fn nothing_leads_out_of_the_engine() {
    let members = "async start() {
        this.note(['std', 'os', 'process', 'require', 'fetch', 'native', 'WeakRef', 'Atomics'].filter((it) => it in globalThis));
        for (const name of ['os', 'qjs:std', 'runtime/native', '../config.toml', '/etc/passwd']) {
          await eval(`import('${name}')`).then(() => this.note('imported', name), () => {}); }
        for (const id of ['copra.scripts/1', 'copra.script-compiler/1', 'copra.testing/1']) {
          try { getInterface(id); this.note('found', id); } catch { } }
        this.note('done'); }";
    assert_eq!(notes(probe("getInterface", members).start().step(20)), json!(["", "done"]));
}
