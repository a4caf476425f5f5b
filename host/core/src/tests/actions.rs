use copra_abi::scene::Field;
use glam::vec2;

use super::Game;

const RIGHT: &str = "{ type = 'move_by', duration = 0.25, by = [25, 0] }";
const UP: &str = "{ type = 'move_by', duration = 1, by = [0, 100] }";

fn running(actions: &str) -> Game {
    Game::with_nodes(&format!("{{ name = 'it', actions = [{actions}] }}"))
}

#[test]
fn a_sequence_gives_the_rest_of_a_frame_to_its_next_step() {
    let game = running(&format!("{{ type = 'sequence', actions = [{RIGHT}, {UP}] }}"));
    assert_eq!(game.step(3).position("it"), vec2(25.0, 5.0));
    assert_eq!(game.step(30).position("it"), vec2(25.0, 100.0));
}

#[test]
fn moves_add_to_each_other_and_to_what_the_game_does_meanwhile() {
    let game = running(&format!("{RIGHT}, {UP}")).step(1);
    assert_eq!(game.position("it"), vec2(10.0, 10.0));
    game.0.nodes.set_field(game.find("it").unwrap(), Field::POSITION, [510.0, 10.0, 0.0]).unwrap();
    assert_eq!(game.step(9).position("it"), vec2(525.0, 100.0));
}

#[test]
fn one_long_frame_ends_where_many_short_ones_do() {
    let repeated = format!("{{ type = 'repeat', times = 7, action = {RIGHT} }}");
    let (short, long) = (running(&repeated).step(13), running(&repeated));
    long.0.step(1.3);
    assert_eq!([short, long].map(|game| game.position("it")), [vec2(130.0, 0.0); 2]);
}

#[test]
fn a_paused_ancestor_holds_an_action_where_it_is() {
    let child = format!("{{ name = 'it', actions = [{UP}] }}");
    let game = Game::with_nodes(&format!("{{ name = 'top', children = [{child}] }}")).step(2);
    let pause =
        |on| game.0.nodes.set_field(game.find("top").unwrap(), Field::PAUSED, [on, 0.0, 0.0]);
    pause(1.0).unwrap();
    assert_eq!(game.step(5).position("it").y, 20.0);
    pause(0.0).unwrap();
    assert_eq!(game.step(1).position("it").y, 30.0);
}
