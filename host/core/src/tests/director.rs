use copra::Result;
use copra_abi::NodeId;
use copra_abi::director::Change;

use super::Game;
use crate::director::SceneChange;

fn two_scenes() -> Game {
    let moving = "{ name = 'a', actions = [{ type = 'move_by', duration = 10, by = [100, 0] }] }";
    let files =
        [("a.toml", &*format!("nodes = [{moving}]")), ("b.toml", "nodes = [{ name = 'b' }]")];
    Game::with_files(&files).begin("a.toml").unwrap()
}

fn change(game: Game, change: Change, scene: NodeId) -> Result {
    game.0.director.change_scene(SceneChange { change, scene, ..SceneChange::default() })
}

#[test]
fn a_scene_beneath_another_waits_and_continues_after_a_pop() {
    let game = two_scenes();
    change(game, Change::PUSH, game.load_scene("b.toml")).unwrap();
    assert!(game.find("b").is_none(), "a change waits for its point of the frame");
    assert!(game.step(20).find("a").is_none() && game.find("b").is_some());
    change(game, Change::POP, NodeId::NONE).unwrap();
    assert_eq!(game.step(2).position("a").x, 2.0);
}

#[test]
fn a_replaced_scene_is_freed() {
    let game = two_scenes();
    let (old, count) = (game.find("a").unwrap(), game.0.scene.borrow().count());
    change(game, Change::REPLACE, game.load_scene("b.toml")).unwrap();
    let scene = game.step(1).0.scene.borrow();
    assert_eq!((scene.try_slot(old), scene.count()), (None, count));
}

#[test]
fn a_scene_cannot_be_on_the_stack_twice() {
    let game = two_scenes();
    let error = change(game, Change::PUSH, game.0.director.stage().scene).unwrap_err();
    assert!(error.message().contains("already has this scene"), "{error}");
}

#[test]
fn popping_the_last_scene_quits() {
    let game = two_scenes();
    change(game, Change::POP, NodeId::NONE).unwrap();
    assert!(game.step(1).0.director.quitting.get());
}
