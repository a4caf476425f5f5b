//! A loading screen, transitions, a multiplex layer and a timeline, all from code.

use copra::prelude::*;
use copra::standard::flow::{
    LoadingFailed, LoadingScreen, Looping, Multiplex, Side, Timeline, TimelineClip,
    TimelineFinished, Track,
};

#[derive(Default, Properties)]
struct SceneFlow {
    timeline: Timeline,
    pages: Multiplex,
    /// What the game has been told, for the tests to read.
    news: Vec<String>,
}

fn transition(name: &str) -> Result<Transition> {
    Ok(match name {
        "fade" => Transition::fade(0.5, Color::WHITE),
        "cross_fade" => Transition::cross_fade(0.5),
        "slide" => Transition::slide(0.5, Side::Left),
        "move_in" => Transition::move_in(0.5, Side::Top).ease(Easing::Linear),
        "flip" => Transition::flip(0.5, Side::Right),
        "zoom" => Transition::zoom(0.5),
        "radial_wipe" => Transition::radial_wipe(0.5),
        _ => bail!("no transition \"{name}\""),
    })
}

impl Game for SceneFlow {
    fn start(&mut self, cx: &Cx) -> Result {
        self.pages = cx.spawn().add(Multiplex::showing(0))?;
        self.pages.spawn(cx).name("main").done()?;
        self.pages.spawn(cx).name("credits").done()?;

        let fall = Track::new("logo", "position.y").key(0.0, 400.0);
        let intro = TimelineClip::new([fall.eased_key(1.0, 200.0, Easing::QuadIn)]);
        let spin = Track::new("logo", "rotation").key(0.0, 0.0).key(2.0, 360.0);
        let idle = TimelineClip::new([spin]).looping(Looping::Loop);
        let clips =
            Timeline::from_clip("intro", intro.event(0.5, "whoosh")).with_clip("idle", idle);
        self.timeline = cx.spawn().add(clips)?;
        self.timeline.spawn(cx).name("logo").done()?;
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(finished) = event.get::<TimelineFinished>() {
            self.news.push(finished.clip);
            return self.timeline.play(cx, "idle");
        }
        if let Some(failed) = event.get::<LoadingFailed>() {
            self.news.push(failed.message);
        }
        match event.name() {
            "whoosh" => self.news.push(event.name().to_owned()),
            "credits" => self.pages.show(cx, "credits")?,
            "pause" => cx.director().set_paused(true),
            "save" => cx.scene().save(cx, "saved.toml")?,
            "load" => {
                let screen = LoadingScreen::from_files(["ship.png", "stars.png"])
                    .scene("next.toml")
                    .transition(Transition::fade(0.25, Color::BLACK));
                cx.director().replace(screen.into_scene(cx)?)?;
            }
            "next" => {
                let how = transition(&event.data::<String>()?)?;
                cx.director().with(how).replace(cx.load_scene("next.toml")?)?;
            }
            _ => {}
        }
        Ok(())
    }
}

copra::export_game!(SceneFlow);
