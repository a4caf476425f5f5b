//! The scenes of text.

use copra_testing::json;

use crate::*;

#[test]
fn fields() {
    let mut game = open("fields");
    game.step(1).type_text("key").step(1).tap("enter");
    assert_eq!(game.get("line", "text_field.text"), "Double-click a key");
    assert_eq!(game.get("header/hint", "label.text"), "Submitted, with a length of 18");
}

#[test]
fn languages() {
    let mut game = open("languages");
    let mut forms = Vec::new();
    for (tag, coins) in
        [("zh-CN", "你有 3 枚金币"), ("ja", "コインが 3 枚あります"), ("ru", "У вас 3 монеты")]
    {
        assert_eq!(click_on(game.step(1), tag).get("coins", "label.text"), coins);
        forms.push(panel(&after(&mut game, 1), 5));
    }
    assert!(forms[0].differences(&forms[1], 60) > 300);
}

#[test]
fn the_gallerys_own_fonts_have_all_of_its_text() {
    let mut game = launch("languages").set("label.system_fonts=false").start();
    for folder in ["locales", "scenes"] {
        let folder = format!("{}/assets/{folder}", env!("CARGO_MANIFEST_DIR"));
        for file in std::fs::read_dir(folder).unwrap() {
            let mut text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            text.retain(|character| !character.is_ascii());
            assert_eq!(game.set("forms", "label.text", json!(text)).step(1).log(), "");
        }
    }
    assert_eq!(Launch::command(["check", "gallery"]).finish().succeeded().stderr, "");
}

#[test]
fn overflow() {
    let mut game = open("overflow");
    let picture = after(&mut game, 1);
    let outside = |index| {
        let strips = [10, 139].map(|y| crop(&panel(&picture, index), [10, y, 276, 47]));
        strips.iter().map(ink).sum::<usize>()
    };
    assert!(outside(0) > 300);
    assert_eq!([1, 2, 3].map(outside), [0; 3]);
    assert_eq!(click_on(&mut game, "width").number("box_5", "size.x"), 225.0);
}

#[test]
fn markup() {
    let mut game = open("markup");
    let typed = |picture: Picture| ink(&crop(&picture, [200, 46, 730, 176]));
    let (early, late) = (typed(after(&mut game, 30)), typed(after(&mut game, 220)));
    assert!(early > 100 && late > 4 * early);
    let [x, y] = game.center("links");
    game.click([x + 10.0, y + 14.0]);
    assert_eq!(game.get("header/hint", "label.text"), "You clicked the link \"shop\"");
}

#[test]
fn bitmap() {
    let mut game = open("bitmap");
    after(&mut game, 1);
    assert_eq!(["size_12", "size_48"].map(|label| game.number(label, "size.y")), [12.0, 48.0]);
}
