//! The engine and the standard plugins, as scripts reach them.

use copra_testing::{Picture, json};

use super::{PROBE, notes, probe, probe_script, project};

#[test]
fn nodes_have_their_fields_and_spaces() {
    let members = "start() { const { node } = this, child = node.addChild(new Node('child'));
        node.position = [10, 20]; node.scale = 2; node.rotation = 90; node.color = '#ff0000'; node.active = true;
        child.x = 5; child.size = vec2(4, 6); child.height += 2; child.z = -1;
        const { x, y } = child.scenePosition;
        this.note(Math.round(x), Math.round(y), child.size, node.color, child.z, child.parent === node, find('child') === child);
        this.note(node.tryFind('nothing'), node.getChildByName('child'), child.overlaps([12, 8]), director.scene.pick([12, 8])[0]); }";
    let wanted =
        json!(["10 10 (4, 8) #ff0000ff -1 true true", " Node(\"child\") true Node(\"child\")"]);
    assert_eq!(notes(probe("Node, director, find, vec2", members).start().step(1)), wanted);
}

#[test]
fn x_and_y_follow_whatever_else_moves_a_node() {
    let members = "start() { this.node.x = 1; this.node.position = [2, 3]; this.node.y += 1; this.note(this.node.x, this.node.y); }
        onEvent() { this.note(this.node.x); }";
    let mut game = probe("", members).start();
    for x in [7, 8] {
        game.step(1).set("probe", "position", json!([x, 0])).emit("probe", "look", json!(null));
    }
    assert_eq!(notes(game.step(1)), json!(["2 4", "7", "8"]));
}

#[test]
fn x_and_y_reach_the_engine_whatever_the_script_does_next() {
    let members = "async start() { await nextFrame(); const [a, b] = ['a', 'b'].map((name) => new Node(name, this.node));
        a.x = 1; b.x = 2; a.y = 3; this.note(a.position); b.y = 4;
        try { b.x = Infinity; } catch { throw new Error('the end'); } }";
    let mut game = probe("Node, nextFrame", members).start();
    game.try_request(&json!({ "type": "step", "frames": 2 })).unwrap_err();
    assert_eq!([game.position("a"), game.position("b")], [[1.0, 3.0], [2.0, 4.0]]);
    assert_eq!(notes(&mut game), json!(["(1, 3)"]));
}

#[test]
fn many_nodes_are_moved_in_one_call() {
    let members = "start() { const list = new NodeList([new Node('a', this.node), new Node('b', this.node)]);
        list.set('position', [1, 2, 3, 4]); const all = list.get('position'); all[3] += 10; list.set('position', all); }";
    assert_eq!(probe("Node, NodeList", members).start().step(1).position("b"), [3.0, 14.0]);
}

#[test]
fn physics_gives_contacts_and_answers_queries() {
    let members = "async start() { const body = this.addComponent(Body);
        this.addComponent(Collider, { shape: 'circle', radius: 5 }); this.node.position = [50, 40];
        body.applyImpulse([0, -1]);
        const { other, normal } = await this.node.next('contact_began');
        const hit = physics.castRay([10, 90], [10, -90]);
        this.note(other.name, Math.abs(normal.y), hit?.node.name, hit?.point.y.toFixed(2), physics.castRay([0, 90], [1, 90]));
        this.note(physics.overlapping({ type: 'point', at: [1, 1] }).length); }";
    let floor = "[[nodes]]\nname = 'floor'\ncomponents = [{ type = 'collider', size = [200, 20] }]";
    let script = probe_script("Body, Collider, physics", members);
    let mut game = project(&script, &format!("{PROBE}{floor}")).start();
    assert_eq!(notes(game.step(60)), json!(["floor 1 floor 10.00 ", "1"]));
}

#[test]
fn sound_storage_and_files_work() {
    let members = "start() { const voice = audio.play('beep.wav');
        storage.set('best', JSON.parse('{\"__proto__\": 1, \"big_number\": 2.5}'));
        userFiles.write('user://a/b.txt', 'text');
        this.note(audio.state(voice), JSON.stringify(storage.get('best')), storage.get('none') ?? 0);
        this.note(userFiles.list('user://a'), assets.readText('user://a/b.txt'), assets.load('beep.wav').data.channels); }";
    let launch = probe("assets, audio, storage, userFiles", members);
    let mut game = launch
        .file("assets/beep.wav", include_bytes!("../../../../host/src/tools/silence.wav"))
        .start();
    let wanted = json!([r#"playing {"__proto__":1,"big_number":2.5} 0"#, "user://a/b.txt text 1"]);
    assert_eq!(notes(game.step(1)), wanted);
}

#[test]
fn the_director_and_prefabs_work() {
    let members = "async start() { this.node.parent = director.persistent;
        const scene = director.pushScene('next.toml', { type: 'fade_transition', duration: 0.1, color: '#ffffff' });
        instantiate('bat.toml', scene, { position: vec2(7, 8) });
        await wait(0.3); this.note(director.depth, director.scene === scene, find('bat').position); }";
    let launch = probe("director, find, instantiate, vec2, wait", members)
        .file("assets/next.toml", "format = 1");
    let mut game = launch.file("assets/bat.toml", "format = 1\nname = 'bat'").start();
    assert_eq!(notes(game.step(30)), json!(["2 true (7, 8)"]));
}

#[test]
fn a_component_draws() {
    let members = "@property tint = new Color(255, 0, 0);
        start() { assets.createImage('made', 1, 1, new Uint8Array([0, 255, 255, 255])); }
        draw(canvas: Canvas) { canvas.rect([0, 0, 50, 50], this.tint); canvas.image('blue.png', new Rect(50, 0, 50, 50));
          canvas.image('made', [50, 50, 50, 50]);
          canvas.mesh({ points: [[0, 50], [50, 50], [0, 100]], indices: [0, 1, 2], colors: ['#00ff00'] }); }";
    let blue = Picture::from_fn(2, 2, |_, _| [0, 0, 255, 255]).to_png();
    let launch = probe("Color, Rect, assets, type Canvas", members).file("assets/blue.png", blue);
    let mut game = launch.set("window.size=[100, 100]").start();
    let picture = game.step(1).screenshot();
    for (x, y, color) in [
        (25, 25, [255, 0, 0]),
        (75, 25, [0, 0, 255]),
        (10, 60, [0, 255, 0]),
        (75, 75, [0, 255, 255]),
    ] {
        picture.assert_at(x, y, color);
    }
    game.set("probe", "probe.tint", json!("#ffff00")).step(1).screenshot().assert_at(
        25,
        25,
        [255, 255, 0],
    );
}
