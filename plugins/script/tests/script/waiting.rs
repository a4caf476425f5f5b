//! Events, timers and promises.

use copra_testing::json;

use super::{PROBE, notes, probe, probe_script, project};

#[test]
fn actions_timers_loads_and_events_can_be_awaited() {
    let members = "async start() {
        const from = time.frame, note = (what: unknown) => this.note(what, time.frame - from);
        await wait(0.5); note('waited');
        await this.node.run(moveBy(0.5, [10, 0])); note(this.node.x);
        await nextFrame(); note('frame');
        this.scheduleOnce(() => this.node.emit('ping', { at: vec2(3, 4) }));
        note((await this.node.next('ping')).at.length);
        await assets.preload('other.toml'); this.note('loaded');
        await until(() => input.down('space')); this.note('space'); }";
    let launch = probe("assets, input, moveBy, nextFrame, time, until, vec2, wait", members);
    let mut game = launch.file("assets/other.toml", "format = 1").start();
    let wanted = json!(["waited 30", "10 60", "frame 61", "5 62", "loaded", "space"]);
    assert_eq!(notes(game.step(80).key("space", true).step(2)), wanted);
}

#[test]
fn a_pending_wait_ends_with_its_component_and_not_with_its_caller() {
    let script = probe_script("Node, wait", "start() {
        const bullet = new Node('bullet', this.node).addComponent(Bullet); bullet.victim = this; }
        async die() { await wait(0.1); this.note('died'); }")
        + "@component('bullet') class Bullet extends Component { victim!: Probe;
             async start() { this.victim.die(); setTimeout(() => this.victim.note('timeout'), 50);
               this.node.destroy(); await Promise.resolve(); this.victim.note('bullet went on'); } }";
    let mut game = project(&script, PROBE).start();
    assert_eq!(notes(game.step(20)), json!(["died"]));
    game.finish().succeeded();
}

#[test]
fn timers_keep_time_and_stand_still_with_their_node() {
    let members = "@property ticks = 0; @property thrice = 0;
        start() { this.schedule(this.tick, 0.1); this.schedule(() => this.thrice++, 0.1, 2); }
        tick() { if (++this.ticks === 15) this.unschedule(this.tick); }";
    let mut game = probe("", members).start();
    assert_eq!(game.step(61).get("probe", "probe.ticks"), 10);
    assert_eq!(game.get("probe", "probe.thrice"), 3);
    assert_eq!(game.set("probe", "paused", json!(true)).step(60).get("probe", "probe.ticks"), 10);
    assert_eq!(game.set("probe", "paused", json!(false)).step(90).get("probe", "probe.ticks"), 15);
}

#[test]
fn an_event_bubbles_through_handlers_until_it_is_stopped() {
    let members = "start() { const child = new Node('child', this.node);
        this.node.on('hit', this.hit); this.node.on('hit', this.hit, this);
        child.on('hit', (details, event) => { this.note('child'); if (details.soft) event.stop(); });
        child.once('hit', () => this.note('once'));
        events.on('hit', () => this.note('everywhere'));
        events.on('key_down', ({ key }) => { this.note(key); this.node.off('hit', this.hit); }); }
        hit(_: unknown, event: GameEvent) { this.note('parent of', event.node?.name); }";
    let mut game = probe("Node, events, type GameEvent", members).start();
    game.step(1)
        .emit("child", "hit", json!({"soft": true}))
        .step(1)
        .emit("child", "hit", json!({}))
        .step(1);
    game.tap("a").step(1).emit("child", "hit", json!({})).step(1);
    let wanted =
        ["child", "once", "child", "parent of child", "everywhere", "a", "child", "everywhere"];
    assert_eq!(notes(&mut game), json!(wanted));
}

#[test]
fn methods_stay_attached_through_saving_and_loading() {
    let members = "onLoad() { this.node.on('load', this.hear); this.node.on('detached', this.hear); }
        start() { this.node.find('../bell').on('ring', this.hear, this); events.on('anywhere', this.hear);
          this.node.off('detached'); this.node.on('closure', () => this.note('closure'));
          this.scheduleOnce(this.alarm, 1); this.scheduleOnce(this.save, 0.5); }
        save() { director.scene.save('user://s.toml'); director.loadScene('user://s.toml'); }
        hear(_: unknown, event: GameEvent) { this.note(event.name); }
        alarm() { this.note('alarm', time.frame); }
        onReload() { this.note('loaded'); }";
    let script = probe_script("director, events, time, type GameEvent", members);
    let mut game = project(&script, &format!("{PROBE}[[nodes]]\nname = 'bell'")).start();
    game.step(70);
    for (node, event) in [
        ("bell", "ring"),
        ("", "anywhere"),
        ("probe", "load"),
        ("probe", "detached"),
        ("probe", "closure"),
    ] {
        game.emit(node, event, json!(null)).step(1);
    }
    assert_eq!(notes(&mut game), json!(["loaded", "alarm 60", "ring", "anywhere", "load"]));
}

#[test]
fn promises_and_async_generators_behave_as_the_standard_says() {
    let members = "async start() {
        const order: unknown[] = [];
        Promise.resolve().then(() => order.push(1)).then(() => order.push(3));
        Promise.reject(0).catch(() => order.push(2)).finally(() => order.push(4));
        await wait(0); this.note(order);
        this.note(await Promise.all([wait(0.1).then(() => 'a'), 'b']), await Promise.race([wait(9), Promise.resolve('c')]));
        this.note((await Promise.allSettled([Promise.reject(1)]))[0].status, await Promise.any([Promise.reject(1), 2]));
        async function* inner() { try { yield 1; await wait(0); yield 2; yield 9; } finally { order.push('closed'); } }
        async function* outer() { yield 0; yield* inner(); }
        order.length = 0;
        for await (const it of outer()) { order.push(it); if (it === 2) break; }
        for await (const it of [Promise.resolve(7)]) order.push(it);
        try { await (async () => { throw new Error('caught'); })(); } catch (error) { order.push((error as Error).message); }
        this.note(order, (await import('./other')).default); }";
    let mut game =
        probe("wait", members).file("scripts/other.ts", "export default 2 ** 3;").start();
    assert_eq!(
        notes(game.step(20)),
        json!(["1,2,3,4", "a,b c", "rejected 2", "0,1,2,closed,7,caught 8"])
    );
    game.finish().succeeded();
}

#[test]
fn a_method_acts_for_its_own_component_whatever_it_calls() {
    let members = "start() { new Node('bullet', this.node).addComponent(Bullet).victim = this; events.on('a', this.hear); }
        arrow = async () => { await wait(0.05); this.note('arrow'); };
        flash() { void flash(this); }
        hear() { this.note('heard'); }
        ignore() { events.off('a', this.hear); }";
    let script = probe_script("Node, events, wait", members)
        + "async function flash(it: Probe) { await wait(0.1); it.note('function'); }
           @component('bullet') class Bullet extends Component {
             start() { this.victim.arrow(); this.victim.flash(); this.victim.ignore(); events.emit('a'); this.node.destroy(); } }";
    assert_eq!(notes(project(&script, PROBE).start().step(20)), json!(["arrow", "function"]));
}

#[test]
fn a_nodes_last_event_reaches_the_handlers_that_others_have_there() {
    let members = "start() { const [enemy, popup] = ['enemy', 'popup'].map((name) => new Node(name, this.node));
        enemy.on('hit', () => { enemy.emit('died'); enemy.destroy(); });
        enemy.on('died', () => this.note('died'));
        popup.on('closed', () => this.note('closed'));
        enemy.emit('hit'); popup.emit('closed'); popup.active = false; }";
    assert_eq!(notes(probe("Node", members).start().step(2)), json!(["closed", "died"]));
}

#[test]
fn waits_go_on_just_when_update_does() {
    let members = "async start() { director.timeScale = 0; await nextFrame(); director.timeScale = 1;
        this.note('frame'); this.node.paused = true; await until(() => true); this.note('until'); }";
    let mut game = probe("director, nextFrame, until", members).start();
    assert_eq!(notes(game.step(5)), json!(["frame"]));
    assert_eq!(notes(game.set("probe", "paused", json!(false)).step(1)), json!(["frame", "until"]));
}

#[test]
fn no_delay_means_one_interval_as_in_creator() {
    let mut game = probe("", "start() { this.schedule(() => this.note('a'), 0.5, 0, 0); }").start();
    assert_eq!(notes(game.step(25)), json!([]));
    assert_eq!(notes(game.step(10)), json!(["a"]));
}

/// A search for each would take far more than a script's five seconds.
#[test]
fn one_component_can_have_a_great_many_handlers_and_timers() {
    let members = "count = 0; hear() { this.count++; }
        async start() {
          const nodes = Array.from({ length: 10_000 }, () => new Node('', this.node));
          const closures = nodes.map(() => () => this.count++);
          await wait(0); for (const node of nodes) node.on('a', this.hear, this);
          await wait(0); for (const it of closures) events.on('a', it);
          await wait(0); for (const it of closures) events.off('a', it);
          await wait(0); for (const it of closures) this.node.on('b', it);
          await wait(0); for (const it of closures) this.scheduleOnce(it);
          for (const node of nodes) node.emit('a');
          await wait(0); this.note(this.count); }";
    assert_eq!(notes(probe("Node, events, wait", members).start().step(8)), json!(["20000"]));
}
