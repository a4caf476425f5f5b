use copra_testing::{Picture, Session, Value, json};

use crate::{button, heard, launch, node, start, with};

fn bar(size: [i32; 2], properties: Value) -> Value {
    with(node("bar", "progress_bar", properties), json!({ "position": [200, 150], "size": size }))
}

#[test]
fn the_fill_follows_the_value_from_either_end() {
    let properties =
        json!({ "min": 10, "max": 50, "value": 20, "fill_look": { "color": "#ff0000" } });
    let mut game = start(json!([bar([200, 20], properties)]));
    let fill = |game: &mut Session| game.step(1).screenshot().bounds(|color| color[0] > 140);
    assert_eq!(fill(&mut game), Some([100, 140, 50, 20]));
    assert_eq!(
        fill(game.set("bar", "progress_bar.reverse", json!(true))),
        Some([250, 140, 50, 20])
    );
    assert_eq!(fill(game.set("bar", "size", json!([20, 200]))), Some([190, 200, 20, 50]));
    assert_eq!(fill(game.set("bar", "progress_bar.value", json!(99))), Some([190, 50, 20, 200]));
    assert_eq!(fill(game.set("bar", "progress_bar.value", json!(-5))), None);
}

#[test]
fn a_picture_is_cut_off_and_not_squeezed() {
    let halves =
        Picture::from_fn(40, 4, |x, _| if x < 20 { [255, 0, 0, 255] } else { [0, 255, 0, 255] });
    let properties = json!({ "value": 0.4, "fill_look": { "image": "fill.png" } });
    let scene = launch(json!([bar([200, 20], properties)])).file("fill.png", halves.to_png());
    let picture = scene.start().screenshot();
    assert_eq!(picture.bounds(|color| color == [255, 0, 0]), Some([100, 140, 80, 20]));
}

#[test]
fn it_shows_a_percentage_or_its_text_and_lets_clicks_through() {
    let bar = bar([200, 30], json!({ "show_percentage": true, "value": 0.999 }));
    let mut game = start(json!([button("b", [200, 150], json!({})), bar]));
    let text = |game: &mut Session| game.get("#text", "label.text");
    assert_eq!(text(&mut game), "99%");
    assert_eq!(text(game.set("bar", "progress_bar.max", json!(0))), "100%");
    assert_eq!(text(game.set("bar", "progress_bar.text", json!("Done"))), "Done");
    assert_eq!(heard(game.click([200.0, 150.0]), "clicked"), ["b"]);
}
