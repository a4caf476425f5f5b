use copra_testing::Launch;

use crate::{bounds, details};

/// The TOML block of the manual that holds `marker`.
fn block(marker: &str) -> &'static str {
    let pages = [
        include_str!("../../../../docs/ui.md"),
        include_str!("../../../../docs/layout.md"),
        include_str!("../../../../docs/lists.md"),
    ];
    let blocks = pages.into_iter().flat_map(|page| page.split("```"));
    blocks.filter_map(|block| block.strip_prefix("toml")).find(|it| it.contains(marker)).unwrap()
}

#[test]
fn the_manuals_scenes_work() {
    let mut game = Launch::scene(block("format = 1")).start();
    game.tap("down").tap("down").tap("right");
    let volume = details(&mut game, "volume")[0]["value"].as_f64().unwrap();
    copra_testing::assert_near(volume, 0.9, 1e-6);

    let mut game = Launch::scene(&format!("format = 1{}", block("scroll_view"))).start();
    assert_eq!(game.center("levels"), [400.0, 392.0]);

    let mut game = Launch::scene(block("password = true")).start();
    assert_eq!(details(game.tap("tab").type_text("pw").tap("enter"), "log_in")[0]["text"], "pw");

    let scene = |marker| Launch::scene(&format!("format = 1{}", block(marker)));
    assert_eq!(bounds(&mut scene("width_fraction").start(), "close"), [740.0, 390.0, 40.0, 40.0]);
    assert_eq!(bounds(&mut scene("menu_item").start(), "search")[2], 556.0);
    assert_eq!(scene("radio_group").start().get("normal", "radio.on"), true);
    assert_eq!(scene("page_view").start().center("second"), [1200.0, 225.0]);
    let mut game = scene("count = 100000").file("row.toml", block("name = \"title\"")).start();
    assert_eq!(bounds(&mut game, "row")[3], 48.0);
}
