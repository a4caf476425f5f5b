//! Font files, through `copra inspect` and as labels show them.

mod bitmap;
mod channels;
mod outline;

use copra_testing::Launch;

fn inspect(name: &str, content: impl AsRef<[u8]>) -> Launch {
    Launch::command(["inspect", name, "--json"]).file(name, content)
}

/// A scene whose node `label` shows a text in a font, from the lower left corner.
fn showing(text: &str, font: &str, preload: &[&str]) -> Launch {
    Launch::scene(&format!(
        r#"format = 1
        design_size = [160, 40]
        preload = {preload:?}
        [[nodes]]
        name = "label"
        anchor = [0, 0]
        components = [{{ type = "label", text = "{text}", font = "{font}" }}]"#
    ))
}
