use copra_testing::{Launch, Picture, Session};

use crate::NEXT;

/// Runs the TOML block of the manuals that holds `marker`.
fn run(marker: &str) -> Session {
    let pages = [
        include_str!("../../../../docs/transitions.md"),
        include_str!("../../../../docs/timelines.md"),
    ];
    let mut blocks = pages.iter().flat_map(|page| page.split("```"));
    let block =
        blocks.find_map(|block| block.strip_prefix("toml").filter(|it| it.contains(marker)));
    let png = Picture::from_fn(1, 1, |_, _| [255; 4]).to_png();
    Launch::scene(&format!("format = 1{}", block.unwrap().replace("format = 1", "")))
        .file("next.toml", NEXT)
        .file("options.toml", NEXT)
        .file("ship.png", &png)
        .file("stars.png", &png)
        .start()
}

#[test]
fn the_manuals_scenes_work() {
    assert!(run("scene_link").click([400.0, 200.0]).step(30).has("next"));
    assert!(run("loading_screen").step(5).has("next"));
    assert_eq!(run("multiplex").click([400.0, 225.0]).get("credits", "visible"), true);
    assert_eq!(run("timeline").step(61).position("logo"), [0.0, 200.0]);
}
