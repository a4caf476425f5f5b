//! The manual, held against the product.

use std::fs;

use copra_testing::Launch;

use crate::repository;

fn read(file: &str) -> String {
    fs::read_to_string(repository().join(file)).unwrap()
}

#[test]
fn the_table_of_components_is_the_one_that_the_plugins_give() {
    let generated = Launch::command(["components"]).finish().succeeded().stdout;
    assert!(generated == read("docs/components.md"), "run: copra components > docs/components.md");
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
fn hello_turns_its_logo_and_counts_clicks() {
    let mut game = Launch::run("hello").start();
    let label =
        |game: &mut copra_testing::Session| game.screenshot().bounds(|color| color == [255; 3]);
    let (before, first) = (label(&mut game), game.screenshot());
    assert!(game.step(15).screenshot().differences(&first, 20) > 2000);
    assert_eq!(game.click([9.0, 9.0]).click([9.0, 9.0]).game()["clicks"], 2);
    assert_ne!(label(&mut game), before);
}
