//! Runs repeat to the bit.

use copra_testing::json;

use super::{notes, probe};

const MEMBERS: &str = "async update() {
    const date = new Date();
    await wait(Math.random() / 20);
    this.note(Math.random(), date.getTime(), date.getHours(), String(date), performance.now(),
      new Date(2020, 1, 1).getTime(), Date.parse('2020-01-01T00:00'), new Date(NaN).getDay(), input.down('a')); }";

#[test]
fn a_replay_has_the_same_chance_clock_and_time_zone() {
    let launch = |zone| probe("input, wait", MEMBERS).env("TZ", zone);
    let mut game = launch("JST-9").args(["--record", "run.jsonl"]).start();
    let recorded = notes(game.step(5).key("a", true).step(10));
    let finished = game.finish().succeeded();
    let recording = std::fs::read(finished.folder.path().join("run.jsonl")).unwrap();
    assert!(recorded[0].as_str().unwrap().contains("GMT+0900"), "{recorded}");

    let mut replay =
        launch("EST5").file("run.jsonl", recording).args(["--replay", "run.jsonl"]).start();
    assert_eq!(notes(replay.step(15)), recorded);
}

#[test]
fn maths_gives_the_bits_of_libm() {
    let members = "start() { this.note(Math.sin(1e10), Math.pow(1.1, 7.3), 1.1 ** 7.3, Math.hypot(1, 2, 2), Math.pow(1, NaN)); }";
    let (sine, power) = (libm::sin(1e10), libm::pow(1.1, 7.3));
    assert_eq!(
        notes(probe("", members).start().step(1))[0],
        format!("{sine} {power} {power} 3 NaN")
    );
}

#[test]
fn sorting_keeps_equals_in_order_and_undefined_last() {
    let members = "start() { const asked: string[] = [];
        this.note([3, 1, 2].sort((a, b) => (asked.push(`${a}${b}`), a - b)), asked);
        this.note(['b2', undefined, 'a', , 'b1'].sort((a, b) => a![0].localeCompare(b![0])));
        this.note(new Int8Array([1, 3, 2]).toSorted((a, b) => b - a));
        try { [1, 2].sort(() => { throw 'stopped'; }); } catch (it) { this.note(it); } }";
    let wanted = json!(["1,2,3 12,31,32", "a,b2,b1,,", "3,2,1", "stopped"]);
    assert_eq!(notes(probe("", members).start().step(1)), wanted);
}
