//! Component types and their properties.

use copra_testing::{Launch, json};

use super::{CONFIG, notes, probe, probe_script, project};

const MOVER: &str = r#"
import { Component, component, property } from "copra";

@component("mover")
export class Mover extends Component {
  /** Units a second. */
  @property({ range: [0, 500] }) maxSpeed = 60;
  update(dt: number) { this.node.x += this.maxSpeed * dt; }
}"#;

fn mover(keys: &str) -> Launch {
    project(MOVER, &format!("[[nodes]]\nname = 'a'\ncomponents = [{{ type = 'mover', {keys} }}]"))
}

#[test]
fn a_scene_file_sets_a_property_and_update_moves_the_node() {
    let mut game = mover("max_speed = 120").start();
    let before = game.step(1).position("a")[0];
    copra_testing::assert_near(game.step(30).position("a")[0] - before, 60.0, 0.01);
}

#[test]
fn a_file_is_checked_against_the_type_and_the_range() {
    mover("max_sped = 1").frames(1).failed_with(&["main.toml:5", "did you mean \"max_speed\""]);
    mover("max_speed = 'x'").frames(1).failed_with(&["main.toml:5", "expected a number"]);
    mover("max_speed = 501").frames(1).failed_with(&["main.toml:5", "a number from 0 to 500"]);
}

#[test]
fn a_tween_changes_a_property_within_its_range() {
    let mut game = mover("max_speed = 0").start();
    let tween = json!({"type": "tween", "duration": 1, "property": "mover.max_speed", "to": 600});
    game.step(1).run("a", tween).step(16);
    copra_testing::assert_near(game.number("a", "mover.max_speed"), 150.0, 11.0);
    assert_eq!(game.step(60).number("a", "mover.max_speed"), 500.0);
}

#[test]
fn every_kind_of_property_is_read_from_a_file_and_saved() {
    let script = r#"
import { AssetPath, Color, Component, Dictionary, Enum, Integer, Label, Node, Prefab, Vec2, component,
  director, instantiate, property } from "copra";
enum Mood { Calm, VeryAngry }
class Wave {
  @property(Integer) count = 1;
  @property(Prefab) enemy = "";
  get total() { return this.count * 10; }
}
@component("all")
class All extends Component {
  @property armed = false;
  @property title = "";
  @property aim = new Vec2(1, 2);
  @property tint = new Color(0, 0, 0);
  @property(Enum(Mood)) mood = Mood.Calm;
  @property(Enum("walk", "run")) gait = "walk";
  @property(Node) target!: Node;
  @property(Label) score!: Label;
  @property(() => Later) later!: Later;
  @property(AssetPath("text")) file = "";
  @property([Wave]) waves: Wave[] = [];
  @property(Dictionary(Number)) prices = {};
  @property limits = { topSpeed: 1, least: 2 };
  @property seen = "";
  onLoad() {
    const [wave] = this.waves;
    this.seen = [this.armed, this.title, this.aim.length, this.tint, this.mood, this.gait, this.target.name,
      this.score.text, this.later.answer(), wave.total, instantiate(wave.enemy).name, JSON.stringify(this.prices),
      this.limits.topSpeed + this.limits.least].join();
  }
  onEvent() { director.scene.save("user://s.toml"); this.seen = ""; director.loadScene("user://s.toml"); }
}
@component("later")
class Later extends Component { answer() { return 42; } }"#;
    let nodes = r##"
[[nodes]]
name = "a"
[[nodes.components]]
type = "all"
armed = true
title = "t"
aim = [3, 4]
tint = "#102030"
mood = "very_angry"
gait = "run"
target = "b"
score = "b"
later = "b"
waves = [{ count = 3, enemy = "bat.toml" }]
prices = { big_sword = 5 }
limits = { top_speed = 7 }
[[nodes]]
name = "b"
components = [{ type = "label", text = "hi" }, { type = "later" }]"##;
    let mut game =
        project(script, nodes).file("assets/bat.toml", "format = 1\nname = 'bat'").start();
    let seen = r#"true,t,5,#102030ff,1,run,b,hi,42,30,bat,{"big_sword":5},9"#;
    assert_eq!(game.step(1).get("a", "all.seen"), seen);
    assert_eq!(game.emit("a", "save", json!(null)).step(2).get("a", "all.seen"), seen);
    assert_eq!(game.get("a", "all.mood"), "very_angry");
}

#[test]
fn callbacks_come_in_order() {
    let all =
        "onLoad onEnter onEnable start fixedUpdate update lateUpdate onDisable onExit onDestroy";
    let members: String =
        all.split(' ').map(|it| format!("{it}() {{ console.log('{it}'); }}\n")).collect();
    let mut game = probe("", &members).start();
    game.step(2).destroy("probe").step(1);
    let log = game.finish().succeeded().stderr;
    let mut called: Vec<_> = log.lines().filter_map(|line| line.split("script: ").nth(1)).collect();
    called.retain({
        let mut seen = std::collections::HashSet::new();
        move |name| *name != "fixedUpdate" && seen.insert(*name)
    });
    assert_eq!(called.join(" "), all.replace("fixedUpdate ", ""));
    assert!(log.contains("script: fixedUpdate"));
}

#[test]
fn a_script_can_set_its_own_property_through_the_engine() {
    let members = "@property level = 1;
        start() { this.node.setProperty('probe.level', 2); this.note(this.node.getProperty('probe.level'));
          try { this.node.setProperty('probe.level', 13); } catch (error) { this.note(this.level); } }
        onChange(name: string) { if (this.level === 13) throw new Error('no'); this.note(name, this.level); }";
    assert_eq!(notes(probe("", members).start().step(1)), json!(["level 2", "2", "2"]));
}

#[test]
fn components_are_found_by_their_class_or_a_base_class() {
    let script = r#"
import { Component, Node, Sprite, component, findAll, property } from "copra";
abstract class Enemy extends Component { @property health = 1; }
@component("bat") class Bat extends Enemy {}
@component("big_bat") class BigBat extends Bat {}
@component("probe") class Probe extends Component {
  @property([String]) notes: string[] = [];
  start() {
    const node = new Node("cave", this.node);
    const big = node.addComponent(BigBat, { health: 9 });
    node.on("anything", () => {});
    this.notes = [node.getComponent(Enemy) === big, node.getComponent(Bat) === big, node.getComponent("bat"),
      node.getComponent(Sprite), big.health, node.getComponents().length, findAll(Enemy).length,
      big.node === this.node.find("cave"), this.node.getComponentInChildren(Bat)].map(String);
  }
}"#;
    let wanted =
        json!(["true", "true", "null", "null", "9", "1", "1", "true", "big_bat of Node(\"cave\")"]);
    assert_eq!(notes(project(script, super::PROBE).start().step(1)), wanted);
}

#[test]
fn the_game_outlives_scenes_and_comes_before_components() {
    let script = r#"
import { Component, Game, type GameEvent, component, director, game, getGame, property, wait } from "copra";
@game export class Quest extends Game {
  @property([String]) notes: string[] = [];
  start() { this.notes.push("start"); }
  update() { if (this.notes.length < 2) this.notes.push("game"); }
  onEvent(event: GameEvent) { if (event.name === "won") this.notes.push(`won ${event.data.prize}`); }
  async leave() { director.loadScene("empty.toml"); await wait(0.1); this.notes.push("left"); }
}
@component("probe") class Probe extends Component {
  update() { const quest = getGame(Quest); quest.notes.push("component"); this.node.emit("won", { prize: 3 }); quest.leave(); }
}"#;
    let mut game = project(script, super::PROBE).file("assets/empty.toml", "format = 1").start();
    assert_eq!(
        game.step(20).game()["notes"],
        json!(["start", "game", "component", "won 3", "left"])
    );
}

#[test]
fn the_schema_lists_a_type_with_its_docs_and_range() {
    let launch = Launch::command(["schema", "."]).file("config.toml", CONFIG);
    let launch = launch.file("assets/main.toml", "format = 1").file("scripts/main.ts", MOVER);
    let schema = launch.finish().succeeded().json().to_string();
    assert!(schema.contains("max_speed") && schema.contains("Units a second."), "{schema:.200}");
    assert!(!schema.contains("script_handlers"));
}

#[test]
fn a_property_of_a_base_class_takes_any_subclass() {
    let members = "@property(() => Enemy) target!: Enemy; @property([() => Bat]) flock: Bat[] = [];
        onLoad() { this.notes = [this.target.typeName, this.flock[0].typeName]; }
        onEvent() { this.notes = []; director.scene.save('user://s.toml'); director.loadScene('user://s.toml'); }";
    let script = probe_script("director", members)
        + "abstract class Enemy extends Component {}
           @component('bat') class Bat extends Enemy {} @component('big_bat') class BigBat extends Bat {}";
    let nodes = |target: &str| {
        format!(
            "nodes = [{{ name = 'probe', components = [{{ type = 'probe', target = '{target}', flock = ['b'] }}] }},
               {{ name = 'b', components = [{{ type = 'big_bat' }}] }}]"
        )
    };
    let mut game = project(&script, &nodes("b")).start();
    assert_eq!(notes(game.step(1)), json!(["big_bat", "big_bat"]));
    assert_eq!(
        notes(game.emit("probe", "save", json!(null)).step(2)),
        json!(["big_bat", "big_bat"])
    );
    project(&script, &nodes("probe"))
        .frames(1)
        .failed_with(&["target: node \"probe\" has no Enemy"]);
}

#[test]
fn a_property_with_no_initial_value_has_the_default_of_its_type() {
    let members = "@property(Number) a!: number; @property([Node]) b!: Node[]; @property(Vec2) c: Vec2 = null!;
        @property(Enum('x', 'y')) d!: string; @property(() => Wave) e!: Wave;
        start() { this.note(this.a, this.b.length, this.c, this.d, this.e.counts.length); }";
    let script = probe_script("Enum, Node, Vec2", members)
        + "class Wave { @property([Number]) counts!: number[]; }";
    assert_eq!(notes(project(&script, super::PROBE).start().step(1)), json!(["0 0 (0, 0) x 0"]));
}

#[test]
fn components_are_found_above_and_below() {
    let members = "start() { class Named extends Node { get title() { return this.name; } }
        const a = new Named('a', this.node), deep = new Node('deep', a), b = new Node('b', this.node);
        const [, inDeep] = [b, deep, a].map((node) => node.addComponent(Label));
        b.setPosition([1, 2]); b.setScale(3);
        this.note(this.getComponentsInChildren(Label).map((it) => it.node.name), this.getComponentInChildren(Label).node.title);
        this.note(inDeep.getComponentInParent(Probe) === this, this.getComponentInParent(Label), b.position, b.scale); }";
    let wanted = json!(["a,deep,b a", "true  (1, 2) (3, 3)"]);
    assert_eq!(notes(probe("Label, Node", members).start().step(1)), wanted);
}
