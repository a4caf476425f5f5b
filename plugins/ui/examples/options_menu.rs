//! A pause dialog with options, built in code.

use copra::prelude::*;
use copra::standard::ui::{
    Button, Menu, Modal, Pin, Place, Slider, SliderMoved, TextField, TextSubmitted, Toggle, Toggled,
};

#[derive(Default, Properties)]
struct Options {
    dialog: Node,
    music: bool,
    volume: f32,
    player: String,
    paused: bool,
}

impl Options {
    fn set_paused(&mut self, cx: &Cx, paused: bool) -> Result {
        self.paused = paused;
        cx.director().set_paused(paused);
        self.dialog.set_visible(cx, paused)
    }
}

impl Game for Options {
    fn start(&mut self, cx: &Cx) -> Result {
        let pause = Button::from_text("Pause").event("pause").keys([Key::P]).focusable(false);
        let corner = Pin::at(Place::TopRight).margin(vec2(10.0, 10.0));
        cx.spawn().name("pause").with(pause).with(corner).done()?;

        let dialog = cx.spawn().visible(false).with(Menu::column()).with(Modal::dialog());
        self.dialog = dialog.with(Pin::at(Place::Center)).done()?;
        let item = |name| self.dialog.spawn(cx).name(name);
        item("music").add(Toggle::from_text("Music"))?;
        item("volume").add(Slider::between(0.0, 1.0).step(0.25))?;
        item("player").add(TextField::from_placeholder("Your name").max_length(12))?;
        item("resume").add(Button::from_text("Resume").event("resume").keys([Key::ESCAPE]))?;
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(toggled) = event.get::<Toggled>() {
            self.music = toggled.on;
        } else if let Some(moved) = event.get::<SliderMoved>() {
            self.volume = moved.value;
        } else if let Some(submitted) = event.get::<TextSubmitted>() {
            self.player = submitted.text;
        } else if event.is("pause") || event.is("resume") {
            self.set_paused(cx, event.is("pause"))?;
        } else if event.is("save") {
            cx.scene().save(cx, "saved.toml")?;
        }
        Ok(())
    }
}

copra::export_game!(Options);
