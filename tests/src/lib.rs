//! Has `cargo test` compile the examples in the manual.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident = $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $file))]
        mod $name {}
    )*};
}

pages! {
    actions = "docs/actions.md",
    assets = "docs/assets.md",
    audio = "docs/audio.md",
    behaviour = "docs/behaviour.md",
    director = "docs/director.md",
    edit_mode = "docs/edit-mode.md",
    editor_extensions = "docs/editor-extensions.md",
    effects = "docs/effects.md",
    first_game = "docs/first-game.md",
    formats = "docs/formats.md",
    gamepad = "docs/gamepad.md",
    input = "docs/input.md",
    layout = "docs/layout.md",
    lists = "docs/lists.md",
    materials = "docs/materials.md",
    page = "docs/page.md",
    particles = "docs/particles.md",
    physics_backends = "docs/physics-backends.md",
    physics = "docs/physics.md",
    plugins = "docs/plugins.md",
    prefabs = "docs/prefabs.md",
    reloading = "docs/reloading.md",
    replays = "docs/replays.md",
    scenes = "docs/scenes.md",
    shapes = "docs/shapes.md",
    storage = "docs/storage.md",
    testing = "docs/testing.md",
    text = "docs/text.md",
    tilemaps = "docs/tilemaps.md",
    timelines = "docs/timelines.md",
    transitions = "docs/transitions.md",
    translation = "docs/translation.md",
    ui = "docs/ui.md",
    web = "docs/web.md",
    window = "docs/window.md",
}
