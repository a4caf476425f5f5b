use copra_testing::Launch;

use crate::details;

/// The TOML block of the manual that holds `marker`.
fn block(marker: &str) -> &'static str {
    let blocks = include_str!("../../../../docs/ui.md").split("```");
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
}
