//! A plugin as it was written for 1.0, with one of everything that a plugin can provide.

mod guide;

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::reflect::Field;
use copra::{ActionType, Loader, Parts, Source};
use guide::{Caption, Guide, GuideProvider, PlinthDef};

#[derive(Default, Properties)]
struct Settings {
    prefix: String,
}

#[derive(Default)]
struct Exhibit {
    prefix: String,
}

impl Plugin for Exhibit {
    fn register(registry: &mut Registry) {
        registry.config::<Settings>().interface::<Guide, Self>().require_asset::<Image>();
        registry.component::<Stand>().action::<Lift>().loader::<Captions>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.prefix = cx.config::<Settings>()?.prefix;
        cx.define_component::<Note>("note", vec![Field::of::<String>("words", "")])
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        cx.set_counter("stands", cx.all::<Stand>()?.count() as f64);
        Ok(())
    }
}

impl GuideProvider for Exhibit {
    fn explain(&mut self, _: &Cx, thing: &str, lengths: &mut Vec<u32>) -> Result<String> {
        lengths.extend(thing.split(' ').map(|word| word.len() as u32));
        Ok(format!("{}{thing}", self.prefix))
    }
}

struct Captions;

impl Loader for Captions {
    type Asset = Caption;
    type Decoded = f32;
    const EXTENSIONS: &'static [&'static str] = &["caption"];

    fn decode(source: &mut Source<'_>) -> Result<f32> {
        Ok(str::from_utf8(source.bytes)?.trim().parse()?)
    }

    fn finish(_: &Cx, side: f32, parts: &mut Parts) -> Result<Caption> {
        parts.add(&format!("half_of_{side}"), Caption { side: side / 2.0 });
        Ok(Caption { side })
    }
}

#[derive(Default, Properties)]
struct Stand {
    #[property(flatten)]
    def: PlinthDef,
}

impl Stand {
    fn note(&mut self, callback: &str) -> Result {
        if !self.def.callbacks.iter().any(|known| known == callback) {
            self.def.callbacks.push(callback.to_owned());
        }
        Ok(())
    }
}

macro_rules! noted {
    ($($callback:ident)*) => {$(
        fn $callback(&mut self, _: &Cx) -> Result {
            self.note(stringify!($callback))
        }
    )*};
}

impl Component for Stand {
    const TYPE: &'static str = "plinth";

    fn on_load(&mut self, cx: &Cx) -> Result {
        let side = cx.load::<Caption>(&self.def.caption).map_err(|it| it.at_key("caption"))?.side;
        cx.node().set_natural_size(cx, Vec2::splat(side))?;
        self.note("on_load")
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx).and_then(|()| self.note("on_change"))
    }

    fn on_event(&mut self, _: &Cx, event: &Event<'_>) -> Result {
        self.note(event.name())
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        canvas.quad(Quad::new(Rect::from_size(cx.node().size(cx)?)).color(Color::rgb(0, 200, 0)));
        self.note("draw")
    }

    noted!(on_enter on_enable on_enter_transition_finished start fixed_update update late_update);
    noted!(on_exit_transition_started on_disable on_exit);
}

#[derive(Default, Properties)]
struct Note {
    #[property(flatten)]
    keys: BTreeMap<String, Value>,
}

impl Component for Note {
    const TYPE: &'static str = "note";
}

#[derive(Default, Properties)]
struct Lift {
    height: f32,
    #[property(hidden)]
    floor: f32,
}

impl ActionType for Lift {
    const TYPE: &'static str = "lift";

    fn start(&mut self, cx: &Cx, node: Node) -> Result {
        node.position(cx).map(|at| self.floor = at.y)
    }

    fn apply(&mut self, cx: &Cx, node: Node, progress: f32) -> Result {
        node.set_property(cx, "position.y", self.floor + self.height * progress)
    }
}

copra::export_plugin!(Exhibit);
