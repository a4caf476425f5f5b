//! What a reload of scripts keeps.

use copra_testing::{Session, json};

use super::watching::await_reloads;
use super::{Game, probe};
use crate::assert_has;

/// Runs a project's first script, and then its second.
fn reloaded(game: &Game, file: &str, second: &str) -> Session {
    let mut run = game.run().arg("--watch").start();
    run.step(2);
    game.write(file, second);
    await_reloads(&mut run, "taken", 1);
    run
}

#[test]
fn fields_are_kept_and_properties_at_their_default_follow_the_new_one() {
    let first = "@property speed = 1; @property lives = 3; @property title = 5; bag = new Map();
        start() { this.lives = 2; this.title = 6; this.bag.set('gold', 7); }";
    let second = "@property speed = 9; @property lives = 5; @property title = 'text'; bag = new Map();
        @property added = 4; #own = 8;
        start() { this.note = 'started again'; }
        onReload() { this.note = [this.speed, this.lives, this.title, this.bag.get('gold'), this.#own].join(); }";
    let game = Game::new(&probe("", first));
    let mut run = reloaded(&game, "scripts/probe.ts", &probe("", second));
    assert_eq!(run.get("probe", "probe.note"), "9,2,text,7,8");
    assert_eq!(run.set("probe", "probe.added", json!(1)).get("probe", "probe.added"), 1);
    assert_has(&run.log(), &["Probe.title has another type"]);
}

#[test]
fn methods_take_the_new_code_and_closures_and_waits_keep_the_old() {
    let script = |word: &str| {
        let members = "arrow = () => { this.note += ' arrow WORD'; };
            async start() { this.node.on('a', this.method); this.node.on('a', this.arrow);
              this.node.on('a', () => { this.note += ' closure WORD'; });
              await this.node.next('a'); this.note += ' wait WORD'; }
            method() { this.note += 'method WORD'; }";
        probe("", &members.replace("WORD", word))
    };
    let game = Game::new(&script("old"));
    let mut run = reloaded(&game, "scripts/probe.ts", &script("new"));
    let note = run.emit("probe", "a", json!(null)).step(1).get("probe", "probe.note");
    assert_eq!(note, "method new arrow new closure old wait old");
}

#[test]
fn a_new_callback_is_called_and_other_modules_keep_their_state() {
    let imports = "import { count } from './state'; import { Gun } from './gun';";
    let members = "gun = new Gun(); start() { count.value = 5; this.gun.shots = 2; }
        update() { this.note = `${count.value} ${this.gun.fire()} ${this.gun instanceof Gun}`; }";
    let gun = |word: &str, more: &str| {
        format!(
            "import {{ Game, events, game, property }} from 'copra';
             export class Gun {{ shots = 0; fire() {{ return '{word}' + this.shots; }} }}
             events.on('a', () => console.log('heard by {word}'));
             @game class Main extends Game {{ @property late = 0; {more} }}"
        )
    };
    let game = Game::new(&(probe("", members) + imports));
    game.write("scripts/state.ts", "export const count = { value: 0 };");
    game.write("scripts/gun.ts", gun("old", "start() { this.late = 10; }"));
    let mut run = reloaded(&game, "scripts/gun.ts", &gun("new", "lateUpdate() { this.late++; }"));
    assert_eq!(run.get("probe", "probe.note"), "5 new2 true");
    assert_eq!(run.game()["late"], 11);
    let log = run.emit("", "a", json!(null)).step(1).log();
    assert!(log.contains("heard by new") && !log.contains("heard by old"), "{log}");
}

#[test]
fn a_script_that_fails_while_it_loads_changes_nothing() {
    let script = |word: &str| probe("events", &format!("update() {{ this.note = '{word}'; }}"));
    let game = Game::new(&script("old"));
    let mut run = game.run().arg("--watch").start();
    game.write(
        "scripts/probe.ts",
        script("new") + "events.on('a', () => console.log('heard')); missing();",
    );
    await_reloads(&mut run, "refused", 1);
    assert_eq!(run.emit("", "a", json!(null)).step(1).get("probe", "probe.note"), "old");
    assert!(!run.log().contains("heard"));
}

#[test]
fn components_that_refer_to_each_other_and_assigned_callbacks_are_kept() {
    let script = |word: &str| {
        let members = "@property(() => Probe) other!: Probe; done = () => 'default'; state = this.idle;
            constructor() { super(); this.bound = this.bound.bind(this); events.on('a', () => this.note += ' heard'); }
            idle() { return 'idle'; } chase() { return 'chase WORD'; } bound() { return 'bound WORD'; }
            start() { this.other = this; this.done = () => 'assigned'; this.state = this.chase; }
            onReload() { this.note = [this.other === this, this.done(), this.state(), this.bound()].join(); }";
        probe("events", &members.replace("WORD", word))
    };
    let game = Game::new(&script("old"));
    let mut run = reloaded(&game, "scripts/probe.ts", &script("new"));
    let note = run.emit("", "a", json!(null)).step(1).get("probe", "probe.note");
    assert_eq!(note, "true,assigned,chase new,bound new heard");
}

#[test]
fn a_base_class_that_has_not_changed_keeps_its_private_fields() {
    let script = |members: &str| {
        probe("", members).replace("extends Component", "extends Base")
            + "import { Base } from './base';"
    };
    let game = Game::new(&script("speed = 5; start() { this.hurt(); }"));
    game.write(
        "scripts/base.ts",
        "import { Component, property } from 'copra';
         export class Base extends Component { @property speed = 1; #health = 9; hurt() { return --this.#health; } }",
    );
    let second =
        "#own = 2; onReload() { this.note = [this.hurt(), this.speed, this.#own].join(); }";
    assert_eq!(
        reloaded(&game, "scripts/probe.ts", &script(second)).get("probe", "probe.note"),
        "7,1,2"
    );
}

#[test]
fn static_state_is_kept_and_old_code_finds_the_new_classes() {
    let script = |word: &str| {
        let members = "static instance: Probe; static all: Probe[] = []; static WORD_OF = 'WORD';
            onReload() { this.note = [Probe.instance === this, Probe.all.length, Probe.WORD_OF].join(); }
            async start() { Probe.instance = this; Probe.all.push(this); await this.node.next('a');
              this.note += ` ${getGame(Main).word()} ${findAll(Probe).length} ${this instanceof Probe}`; }";
        let main = "@game class Main extends Game { word() { return 'WORD'; } }";
        (probe("Game, findAll, game, getGame", members) + main)
            .replace("'WORD'", &format!("'{word}'"))
    };
    let game = Game::new(&script("old"));
    let mut run = reloaded(&game, "scripts/probe.ts", &script("new"));
    let note = run.emit("probe", "a", json!(null)).step(1).get("probe", "probe.note");
    assert_eq!(note, "true,1,new new 1 true");
}

#[test]
fn a_component_that_was_ended_or_failed_to_load_goes_on_once_it_is_mended() {
    let script = |members: &str| {
        let rest = "frames = 0; onEvent() { this.note += ' event'; }
            start() { this.scheduleOnce(() => this.note += ' timer', 0.1); }";
        probe("Node", &format!("{members} {rest}"))
    };
    let endless = "update() { if (this.frames++) for (;;); }";
    let adds_one = "onLoad() { if (this.node.name === 'late') missing(); }
        update() { if (this.frames++) new Node('late', this.node).addComponent(Probe); }";
    for (faulty, node, wanted) in
        [(endless, "probe", " event timer"), (adds_one, "late", "loaded event timer")]
    {
        let game = Game::new(&script(faulty));
        let mut run = game.run().arg("--watch").start();
        let failed = run.try_request(&json!({ "type": "step", "frames": 1 }));
        assert_has(&failed.unwrap_err(), &["scripts/probe.ts:2: "]);
        game.write("scripts/probe.ts", script("onLoad() { this.note = 'loaded'; }"));
        await_reloads(&mut run, "taken", 1);
        assert_eq!(run.emit(node, "a", json!(null)).step(10).get(node, "probe.note"), wanted);
    }
}

#[test]
fn a_module_that_has_failed_in_an_import_does_not_hinder_a_reload() {
    let game = Game::new(&probe("", "start() { import('../lazy').catch(() => {}); }"));
    game.write("lazy.ts", "missing(); export const late = 1;");
    let second = probe("", "onReload() { this.note = 'reloaded'; } a() { import('../lazy'); }");
    assert_eq!(reloaded(&game, "scripts/probe.ts", &second).get("probe", "probe.note"), "reloaded");
}
