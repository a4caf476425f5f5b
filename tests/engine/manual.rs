//! The manual, held against the product.

use std::fs;

use copra_testing::Launch;

use crate::repository;

fn read(file: &str) -> String {
    fs::read_to_string(repository().join(file)).unwrap()
}

#[test]
fn the_tables_of_components_and_events_are_those_that_the_plugins_give() {
    for what in ["components", "events"] {
        let (generated, page) =
            (Launch::command([what]).finish().succeeded().stdout, format!("docs/{what}.md"));
        assert!(generated == read(&page), "run: copra {what} > {page}");
    }
}

#[test]
fn the_readme_shows_the_whole_of_hello_and_links_every_page() {
    let (readme, compiled) = (read("README.md"), read("tests/src/lib.rs"));
    assert!(readme.contains(&read("games/hello/src/lib.rs")));
    for page in repository()
        .join("docs")
        .read_dir()
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_file())
    {
        let name = format!("docs/{}", page.file_name().display());
        assert!(readme.contains(&format!("({name})")), "the README does not link {name}");
        assert!(
            !read(&name).contains("```rust") || compiled.contains(&name),
            "the examples of {name} are not compiled"
        );
    }
}

#[test]
fn the_readmes_script_is_a_whole_game_that_counts_clicks() {
    let readme = read("README.md");
    let script = readme.split("```").find_map(|block| block.strip_prefix("ts\n")).unwrap();
    let mut game = Launch::run("tag").file("tag/scripts/game.ts", script).start();
    game.step(1).click([400.0, 225.0]).step(30);
    assert_eq!(game.get("target", "label.text"), "Score 1");
    assert_ne!(game.position("target"), [400.0, 225.0]);
}

#[test]
fn hello_turns_its_logo_and_counts_clicks() {
    let mut game = Launch::run("hello").start();
    let label =
        |game: &mut copra_testing::Session| game.screenshot().bounds(|color| color == [255; 3]);
    let (before, first) = (label(&mut game), game.screenshot());
    assert!(game.step(15).screenshot().differences(&first, 20) > 2000);
    assert_eq!(game.click([9.0, 9.0]).click([9.0, 9.0]).game()["clicks"], 2);
    assert_ne!(label(&mut game), before);
}
