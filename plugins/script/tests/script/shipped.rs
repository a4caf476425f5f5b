//! A shipped game goes on after its scripts fail.

use super::{probe_script, project};

/// Runs three frames as a game in a player's window is run, which the replay of such a run also is,
/// and gives the log. Two nodes, `a` and `b`, each have a probe with these members.
fn shipped(members: &str) -> String {
    let nodes = ["a", "b"]
        .map(|name| format!("[[nodes]]\nname = '{name}'\ncomponents = [{{ type = 'probe' }}]\n"));
    let say = "say(what: string) { console.log(`${this.node.name} ${what}`); }";
    let launch = project(&probe_script("wait", &format!("{members} {say}")), &nodes.concat());
    let launch = launch.file("a.jsonl", "{\"format\": 1, \"tolerant\": true}\n{\"frame\": 9}");
    launch.args(["--replay", "a.jsonl"]).frames(3).stderr
}

fn said<'a>(log: &'a str, node: &str) -> Vec<&'a str> {
    let start = format!("script: {node} ");
    log.lines().filter_map(|line| Some(line.split_once(&start)?.1)).collect()
}

#[test]
fn each_callback_is_called_as_if_none_had_failed() {
    let faulty = ["onLoad", "onEnable", "start", "update"]
        .map(|it| format!("{it}() {{ this.say('{it}'); throw new Error('in {it}'); }}"));
    let log = shipped(&faulty.join("\n"));
    assert_eq!(said(&log, "b")[..5], ["onLoad", "onEnable", "start", "update", "update"]);
    assert_eq!(log.matches("\"b\": scripts/main.ts:5: Error: in update").count(), 1, "{log}");
}

#[test]
fn only_the_caller_of_an_endless_loop_is_stopped() {
    let log = shipped(
        "spin() { const big = new Array(1e6).fill(0.5); for (;;) big.slice(); }
        async start() { await new Promise((resolve) => this.go = resolve); this.say('went on'); }
        update() { this.say('update'); const b = this.node.find('../b').getComponent(Probe);
          if (b !== this) { this.go(); b.go(); b.spin(); } }",
    );
    assert_eq!(said(&log, "a"), ["update"]);
    assert_eq!(said(&log, "b")[..3], ["went on", "update", "update"]);
    assert!(log.contains("scripts/main.ts:2: the script ran for 5 seconds"), "{log}");
}

#[test]
fn so_is_one_that_fills_the_heap() {
    let log = shipped(
        "update() { this.say('update'); const hoard = [new ArrayBuffer(1 << 20)];
          if (this.node.name === 'a') hoard.push(new ArrayBuffer(1 << 30)); }",
    );
    assert_eq!(said(&log, "a"), ["update"]);
    assert_eq!(said(&log, "b")[..2], ["update", "update"]);
    assert!(log.contains("scripts/main.ts:3: the scripts need more than 1 GiB"), "{log}");
}
