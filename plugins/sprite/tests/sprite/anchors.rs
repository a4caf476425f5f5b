use crate::*;

const PIVOTS: &str = "<plist><dict><key>frames</key><dict>
  <key>feet</key><dict>
    <key>frame</key><string>{{2,2},{16,8}}</string><key>anchor</key><string>{0.25,0}</string>
  </dict>
  <key>head</key><dict>
    <key>frame</key><string>{{2,2},{16,8}}</string><key>anchor</key><string>{0.5,1}</string>
  </dict>
  <key>plain</key><dict><key>frame</key><string>{{2,2},{16,8}}</string></dict>
</dict></dict></plist>";

fn showing(kind: &str, more: Value) -> copra_testing::Session {
    let component = json!({ "type": kind, "frame": "feet" });
    let node = json!({ "name": "it", "position": [50, 50], "components": [component] });
    scene(json!([with(node, more)])).file("sheet.plist", PIVOTS).start()
}

#[test]
fn the_anchor_follows_the_frame() {
    assert_card(&showing("sprite", json!({})).screenshot(), [46, 50], CARD);
    for kind in ["sprite", "progress"] {
        let mut game = showing(kind, json!({}));
        assert_eq!(game.get("it", "anchor"), json!([0.25, 0.0]));
        for (key, name, anchor) in [
            ("frame", "head", [0.5, 1.0]),
            ("frame", "plain", [0.5, 0.5]),
            ("frame", "feet", [0.25, 0.0]),
            ("image", "card.png", [0.5, 0.5]),
        ] {
            game.set("it", &format!("{kind}.{key}"), json!(name));
            assert_eq!(game.get("it", "anchor"), json!(anchor), "{kind}: {name}");
        }
    }
}

#[test]
fn a_nodes_own_anchor_comes_first() {
    let mut game = showing("sprite", json!({ "anchor": [1, 1] }));
    assert_eq!(
        game.set("it", "sprite.frame", json!("head")).get("it", "anchor"),
        json!([1.0, 1.0])
    );
}

#[test]
fn the_anchor_still_follows_the_frame_in_a_saved_scene() {
    let mut game = showing("sprite", json!({}));
    game.request(&json!({ "type": "save", "node": "", "file": "saved.toml" }));
    game.change_scene("replace", "saved.toml", json!(null)).step(1);
    assert_eq!(game.get("it", "anchor"), json!([0.25, 0.0]));
    assert_eq!(
        game.set("it", "sprite.frame", json!("head")).get("it", "anchor"),
        json!([0.5, 1.0])
    );
}
