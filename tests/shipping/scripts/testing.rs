//! `copra test`, and the module `copra/testing`.

use std::fs;

use super::{Game, png, probe};
use crate::assert_has;

const IMPORTS: &str =
    "import { assert, assertEqual, assertNear, assertThrows, launch, test } from 'copra/testing';";

fn game_with_tests(tests: &str) -> Game {
    let members = "update() { if (input.pressed('a')) this.node.x += 5; }
        onEvent(event) {
            if (event.name === 'fail') { console.log('last words'); throw new Error('as asked'); }
            if (event.name === 'keep') userFiles.write('user://kept', 'x');
        }
        start() { this.note = [userFiles.exists('user://kept'), Math.random()].join(); }";
    let game = Game::new(&(probe("input, userFiles", members) + "export const TWO = 2;"));
    game.write("assets/red.png", png()).write("tests/a.test.ts", format!("{IMPORTS}\n{tests}"));
    game
}

#[test]
fn a_test_names_files_by_their_asset_paths() {
    let game = game_with_tests(
        "test('a prefab and an image', () => {
            const game = launch().spawn('', { name: 'a', prefab: 'blank.toml' });
            assertEqual(game.set('a', 'sprite.image', 'red.png').step().node('a').size, [4, 4]);
        });",
    );
    game.write("assets/blank.toml", "format = 1\ncomponents = [{ type = 'sprite' }]");
    assert_has(&game.copra("test").finish().succeeded().stdout, &["1 passed, 0 failed"]);
}

#[test]
fn a_test_drives_the_game_and_leaves_the_players_data_alone() {
    let game = game_with_tests(
        "import { TWO } from '../scripts/probe';
        test('input, properties and events', () => {
            const game = launch();
            assertEqual(game.tap('a').position('probe'), [5, 0]);
            game.set('probe', 'position.y', TWO).run('probe', { type: 'move_by', duration: 1, by: [0, 60] });
            assertEqual(game.stepUntil(60, () => game.get('probe', 'position.y') > 11.5), 10);
            assertNear(game.position('probe'), [5, 12]);
            assert(game.events().some((it) => it.name === 'key_down'));
            assert(!game.destroy('probe').step().has('probe'));
            assertThrows(() => game.get('prob', 'x'), 'prob');
        });
        test('scenes, settings and pictures', () => {
            const red = { name: 'red', position: [4, 4], components: [{ type: 'sprite', image: 'red.png' }] };
            const game = launch({ scene: [red], settings: { 'display.design_size': [10, 10] } });
            const before = game.screenshot();
            before.assertAt(4, 4, [255, 0, 0]);
            assertEqual([before.size, before.bounds(([r]) => r > 9)], [[10, 10], [2, 2, 4, 4]]);
            assertEqual(game.set('red', 'visible', false).screenshot().differences(before), 16);
            assert(game.changeScene('replace', 'main.toml').step().has('probe'));
            assertEqual(launch({ scene: 'main.toml', size: [8, 4] }).screenshot().count(() => true), 32);
        });
        test('saved data and seeds', async () => {
            const note = (options) => launch(options).step().get('probe', 'probe.note');
            const first = launch().emit('probe', 'keep').step();
            await null;
            assert(note({ dataOf: first }).startsWith('true') && note({}).startsWith('false'));
            assert(note({ seed: 1 }) !== note({}));
            assertThrows(() => launch({ sead: 1 }), 'did you mean');
        });
        test('pads, the mouse and the window', () => {
            const game = launch().connectPad(1).step().tapPad(1, 'pad_south').padAxes(1, [1, 0]).disconnectPad(1);
            game.shortcut('left_shift', 'b').text('B').click('probe').drag([1, 1], [5, 5]).resize(80, 40).step();
            const names = game.events().map((it) => it.name);
            for (const name of ['pad_connected', 'pad_pressed', 'text_input', 'pointer_up', 'screen_changed']) {
                assert(names.includes(name), name);
            }
            assertEqual(game.setClipboard('copied').window().clipboard, 'copied');
            assertEqual(game.count('frame'), 11);
            assertThrows(() => game.closeWindow().step(2), 'quit');
            assertEqual(game.finish(), 0);
        });
        test('assertions fail', () => {
            const unlike = [[1, '1'], [[1], [1, 2]], [{ a: 1 }, { b: 1 }], [new Set([1]), new Set([2])], [null, {}]];
            for (const [a, b] of unlike) assertThrows(() => assertEqual(a, b), 'wanted');
            for (const far of [1.1, NaN, null]) assertThrows(() => assertNear(far, 1), 'within');
            assertThrows(() => assertThrows(() => {}), 'got none');
        });",
    );
    let tested = game.copra("test").set("storage.folder=players").finish();
    assert_has(&tested.stdout, &["tests/a.test.ts\n  ok      input, prop", "5 passed, 0 failed"]);
    assert_eq!(tested.succeeded().folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn each_failure_is_told_with_its_line_and_the_other_tests_still_run() {
    let game = game_with_tests(
        "test('wrong', () => {
            assertEqual([1], [2]);
        });
        test('game fails', () => launch().emit('probe', 'fail').step());
        test('no start', () => launch({ settings: { 'window.fulscreen': true } }));
        test('right', () => {});
        test('never ends', () => new Promise(() => {}));",
    );
    game.write("tests/b.test.js", "\nlet = = 1;").write("tests/helper.ts", "not ( a test");
    game.write("tests/deep/c.test.js", format!("{IMPORTS} test('also right', () => {{}});"));
    let tested = game.copra("test").finish();
    let told = [
        "FAILED  wrong\n          tests/a.test.ts:3: Error: got [1], wanted [2]",
        "FAILED  game fails",
        "scripts/probe.ts:4: Error: as asked",
        "last words",
        "did you mean \"fullscreen\"",
        "ok      right",
        "FAILED  never ends",
        "tests/b.test.js:2: ",
        "2 passed, 5 failed",
    ];
    assert_has(&tested.stdout, &told);
    assert_eq!(tested.status, Some(1));

    fs::remove_file(game.folder.join("tests/b.test.js")).unwrap();
    for (filter, summary) in [("right", "2 passed"), ("deep/", "1 passed")] {
        assert_has(&game.copra("test").arg(filter).finish().succeeded().stdout, &[summary]);
    }
    game.copra("test").arg("nothing").finish().failed_with(&["no test has \"nothing\""]);
}

#[test]
fn to_find_no_tests_is_a_failure() {
    let game = game_with_tests("");
    game.copra("test").finish().failed_with(&["declare no tests"]);
    fs::remove_dir_all(game.folder.join("tests")).unwrap();
    game.copra("test").finish().failed_with(&["has no tests", "tests/NAME.test.ts"]);
}

#[test]
fn a_picture_is_stored_only_when_it_is_accepted() {
    let game =
        game_with_tests("test('look', () => launch().screenshot().assertMatches('tests/a.png'));");
    let has = || ["tests/a.png", "tests/a.actual.png"].map(|it| game.folder.join(it).exists());
    let test = || game.copra("test").env("COPRA_ACCEPT", "");
    assert_has(&test().finish().stdout, &["no stored picture", "--accept", "1 failed"]);
    assert_eq!(has(), [false, true]);
    test().arg("--accept").finish().succeeded();
    test().finish().succeeded();
    assert_eq!(has(), [true, false]);
}

#[test]
fn a_game_cannot_reach_the_interface_of_tests() {
    let game = Game::new(&probe("getInterface", "start() { getInterface('copra.testing/1'); }"));
    game.run().frames(1).failed_with(&["no interface \"copra.testing/1\""]);
}
