use copra_testing::{Launch, Session, Value, json};

use crate::{example, launch};

/// Pages `a`, `b` and `c`, each moving a unit a frame.
fn pages(index: u32) -> Launch {
    let drift = json!({ "type": "move_by", "duration": 10, "by": [640, 0] });
    let pages = ["a", "b", "c"].map(|name| json!({ "name": name, "actions": [drift] }));
    let layer = json!({ "type": "multiplex", "index": index });
    launch(json!([{ "name": "pages", "components": [layer], "children": pages }]))
}

fn shown(game: &mut Session) -> String {
    let names = ["a", "b", "c", "d"].into_iter();
    names.filter(|name| game.has(name) && game.get(name, "visible") == true).collect()
}

#[test]
fn one_child_shows_and_the_others_stand_still() {
    let mut game = pages(1).start();
    assert_eq!(shown(game.step(8)), "b");
    assert_eq!(shown(game.set("pages", "multiplex.index", json!(2)).step(4)), "c");
    assert_eq!(["a", "b", "c"].map(|name| game.position(name)[0].round()), [0.0, 8.0, 4.0]);
}

#[test]
fn an_event_from_a_page_switches_by_name() {
    let mut game = pages(0).start();
    assert_eq!(shown(game.emit("a", "show:c", Value::Null).step(1)), "c");
    assert_eq!(shown(game.emit("c", "show:other", Value::Null).step(1)), "c");
}

#[test]
fn children_may_come_and_go() {
    let mut game = pages(1).start();
    assert_eq!(shown(game.spawn("pages", json!({ "name": "d" })).step(1)), "b");
    assert_eq!(shown(game.destroy("a").step(1)), "b");
    assert_eq!(shown(game.destroy("b").step(1)), "c");
}

#[test]
fn an_index_past_the_children_is_refused() {
    pages(3).frames(1).failed_with(&["there is no child 3"]);
    let mut game = pages(1).start();
    let set = json!({ "type": "set", "node": "pages", "property": "multiplex.index", "value": 7 });
    assert!(game.try_request(&set).unwrap_err().contains("there is no child 7"));
    assert_eq!(shown(&mut game), "b");
}

#[test]
fn code_switches_by_name() {
    let mut game = example().start();
    assert_eq!(game.get("credits", "visible"), false);
    game.emit("", "credits", Value::Null).step(1);
    assert_eq!(["main", "credits"].map(|name| game.get(name, "visible")), [false, true]);
}
