//! A game as it was written for 1.0. It goes through the SDK, and panics at any answer that is not
//! the one that 1.0 gave.

#[path = "../guide.rs"]
mod guide;
mod host;
mod standard;

use copra::prelude::*;

#[derive(Default, Properties)]
struct Museum {
    /// What the sample save file had.
    saved: Value,
    clicks: u32,
    chimes: u32,
    loaded: f32,
    #[property(skip)]
    preload: Option<copra::Preload>,
}

#[derive(Default, Properties, Event)]
struct Chime {
    count: u32,
}

impl Game for Museum {
    fn register(registry: &mut Registry) {
        registry.require::<guide::Guide>().require_component::<guide::Plinth>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        for key in cx.storage().keys()? {
            self.saved.insert(&key, cx.storage().get_or(&key, Value::Nil)?);
        }
        self.preload = Some(cx.preload(&["large.caption"])?);
        cx.scene().every(cx, 0.25, Chime { count: 2 }).map(drop)
    }

    fn update(&mut self, cx: &Cx) -> Result {
        self.clicks += u32::from(cx.input().clicked());
        self.loaded = self.preload.as_ref().context("it is set in start")?.progress(cx)?;
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        self.chimes += event.get::<Chime>().map_or(0, |chime| chime.count);
        if !event.is("tour") {
            return Ok(());
        }
        let room = cx.spawn().name("room").visible(false).done()?;
        let stops = [host::nodes, host::actions, host::drawing, host::the_run, host::other_plugins];
        stops.iter().try_for_each(|stop| stop(cx, room))?;
        standard::handles(cx)?;
        standard::interfaces(cx)?;
        standard::uses(cx, room)?;
        room.set_name(cx, "toured")
    }
}

copra::export_game!(Museum);
