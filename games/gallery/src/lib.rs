//! A menu of demo scenes. The scenes are files in `assets/scenes`; the code here moves between
//! them and adds the few behaviours that they need.

mod controls;
mod language;
mod players;
mod rows;
mod sight;
mod tile_cursor;
mod walker;
mod window;

use copra::prelude::*;
use copra::standard::effects::{Camera, RenderTarget};
use copra::standard::label::{Label, LinkClicked};
use copra::standard::ui::TextSubmitted;

const PICTURE_FILE: &str = "gallery-painting.png";

#[derive(Default, Properties)]
struct Config {
    /// The scene to start on, such as `fog`. Empty for the menu.
    scene: String,
}

#[derive(Default, Properties)]
struct Gallery {}

/// Shows a scene over the menu, which keeps its focus for the way back.
fn open(cx: &Cx, name: &str, transition: Transition) -> Result {
    cx.director().with(transition).push(cx.load_scene(format!("scenes/{name}.toml"))?)
}

fn dissolve() -> Transition {
    Transition::cross_fade(0.2)
}

fn tell(cx: &Cx, news: String) -> Result {
    cx.find("header/hint")?.component::<Label>(cx)?.set_text(cx, news)
}

impl Game for Gallery {
    fn register(registry: &mut Registry) {
        registry.config::<Config>();
        registry.component::<controls::Drives>().component::<controls::FollowsPointer>();
        registry.component::<controls::FollowsNode>().component::<sight::Sight>();
        registry.component::<tile_cursor::TileCursor>().component::<walker::Walker>();
        registry.component::<language::Language>().component::<rows::NumberedRow>();
        registry.component::<players::PlayerSprite>().component::<players::PadView>();
        registry.component::<window::WindowSetting>().component::<window::HoverCursor>();
        registry.component::<window::WindowEvents>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let Config { scene } = cx.config()?;
        if scene.is_empty() {
            return Ok(());
        }
        let cards =
            [cx.find("drawing")?.children(cx)?, cx.find("interface")?.children(cx)?].concat();
        let names = cards.iter().map(|card| card.name(cx)).collect::<Result<Vec<_>>>()?;
        if !names.contains(&scene) {
            return Err(copra::reflect::unknown("gallery scene", &scene, names).at_key("scene"));
        }
        open(cx, &scene, Transition::default())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(LinkClicked { url, .. }) = event.get() {
            return tell(cx, format!("You clicked the link \"{url}\""));
        } else if let Some(TextSubmitted { text, .. }) = event.get() {
            return tell(cx, format!("Submitted, with a length of {}", text.chars().count()));
        }
        match event.name() {
            "open" => open(cx, &event.node().name(cx)?, dissolve()),
            "back" if cx.director().depth() > 1 => cx.director().with(dissolve()).pop(),
            "shake" => cx.find("world")?.component::<Camera>(cx)?.shake(cx, 14.0, 0.6),
            "wipe" => cx.find("canvas")?.component::<RenderTarget>(cx)?.restart(cx),
            "save" => {
                let canvas = cx.find("canvas")?.component::<RenderTarget>(cx)?;
                let news = match canvas.save_png(cx, PICTURE_FILE) {
                    Ok(()) => format!("Saved as {PICTURE_FILE}"),
                    Err(error) => error.to_string(),
                };
                tell(cx, news)
            }
            _ => Ok(()),
        }
    }
}

copra::export_game!(Gallery);
