//! `tile_collider`.

mod builder;
mod layers;
mod shapes;
mod sides;

use std::rc::Rc;

use copra::prelude::*;
use copra::standard::physics::{ColliderDef, Feature, TileColliderDef};
use copra::standard::tilemap::{Tilemap, TilesChanged};

use super::{collider, follow_lifecycle, submit};
use crate::check;
use crate::simulation::Simulation;
use crate::world::{Part, Solid};
use builder::Builder;

const MAP_PROPERTY: &str = "tilemap.map";

/// Makes a layer of its node's tile map solid.
#[derive(Default, Properties)]
pub struct TileColliderComponent {
    #[property(flatten)]
    def: TileColliderDef,
    #[property(skip)]
    builder: Option<Builder>,
    #[property(skip)]
    is_watching: bool,
}

fn report_work(cx: &Cx, builder: &mut Builder) {
    let cells = std::mem::take(&mut builder.tiles.cells_read);
    cx.set_counter("tile_collider_cells", cells as f64);
}

impl TileColliderComponent {
    fn part(&mut self, cx: &Cx) -> Result<Part> {
        let TileColliderDef { friction, restitution, sensor, one_way, layers, mask, .. } = self.def;
        let like =
            ColliderDef::default().friction(friction).restitution(restitution).sensor(sensor);
        let material = collider::material(&like.one_way(one_way).layers(layers).mask(mask))?;
        let map = cx.node().try_component::<Tilemap>(cx);
        let map = map.context("a tile_collider needs a tilemap on its node")?;
        let builder = self.builder.insert(Builder::new(cx, map, &self.def)?);
        report_work(cx, builder);
        let sections = Some(builder.sections.clone());
        Ok(Part::Collider(Rc::new(Solid {
            material,
            from_corner: true,
            sections,
            ..Solid::default()
        })))
    }

    fn build(&mut self, cx: &Cx) -> Result {
        let part = self.part(cx);
        let submitted = submit(cx, part, &[(Feature::OneWay, self.def.one_way, "one_way")]);
        submitted.inspect_err(|_| self.builder = None)?;
        if !std::mem::replace(&mut self.is_watching, true) {
            cx.node().watch(cx, MAP_PROPERTY)?;
        }
        Ok(())
    }

    /// Brings it up to date with the map, if there is one: only where tiles were set, if it can.
    fn refresh(&mut self, cx: &Cx) -> Result {
        let Some(map) = cx.node().try_component::<Tilemap>(cx) else { return Ok(()) };
        // One that fails halfway is not kept.
        if let Some(mut builder) = self.builder.take().filter(|builder| builder.map == map)
            && check::naming(cx, cx.node(), builder.update(cx))?
        {
            report_work(cx, self.builder.insert(builder));
            Simulation::of(cx).borrow_mut().touch(cx.component());
            return Ok(());
        }
        self.build(cx)
    }
}

impl Component for TileColliderComponent {
    const TYPE: &'static str = "tile_collider";

    fn on_load(&mut self, cx: &Cx) -> Result {
        // The map may come later in the file.
        if cx.node().try_component::<Tilemap>(cx).is_some() { self.build(cx) } else { Ok(()) }
    }

    fn start(&mut self, cx: &Cx) -> Result {
        if self.builder.is_some() { Ok(()) } else { self.build(cx) }
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        self.start(cx)
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        Simulation::of(cx).borrow_mut().touch(cx.component());
        // It heard no event while it was disabled.
        if self.is_watching { self.refresh(cx) } else { Ok(()) }
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let changed = event.is(<TilesChanged as copra::EventData>::NAME)
            || event
                .get::<PropertyChanged>()
                .is_some_and(|changed| changed.property == MAP_PROPERTY);
        if changed && event.node() == cx.node() { self.refresh(cx) } else { Ok(()) }
    }

    follow_lifecycle!(on_enter, on_disable, on_destroy);
}
