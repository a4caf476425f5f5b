//! Crates.

use copra::prelude::*;
use copra::standard::physics::{QueryFilter, Region};

use crate::rover;

/// The collision layer of crates.
const CRATES: u32 = 4;
/// How far through a pile a blow is felt.
const REACH: f32 = 150.0;
const SECONDS_TO_BURST: f32 = 1.0;

/// Is scattered by the rover, and bursts soon after, so that a heap never blocks the way.
#[derive(Default, Properties)]
pub struct Crate {
    #[property(hidden)]
    tossed: bool,
}

/// The rover ran into a crate's pile.
#[derive(Default, Properties, Event)]
struct Rammed {
    velocity: Vec2,
}

#[derive(Default, Properties, Event)]
struct Burst {}

fn ram_pile(cx: &Cx, point: Vec2, velocity: Vec2) -> Result {
    let (area, mut pile) = (Region::circle(point, REACH), Vec::new());
    cx.physics()?.overlapping(cx, &area, QueryFilter::default().mask(CRATES), &mut pile)?;
    pile.iter().try_for_each(|hit| hit.node.emit(cx, Rammed { velocity }))
}

fn toss(cx: &Cx, velocity: Vec2) -> Result {
    let body = cx.node().component::<Body>(cx)?;
    let share = vec2(cx.random(0.8..1.4), cx.random(0.5..1.1));
    body.set_velocity(cx, vec2(velocity.x, velocity.length()) * share)?;
    body.set_angular_velocity(cx, velocity.x * cx.random(-0.8..0.8))?;
    cx.node().after(cx, SECONDS_TO_BURST * cx.random(0.8..1.2), Burst {})?;
    Ok(())
}

fn burst(cx: &Cx) -> Result {
    let splinters = cx.node().parent(cx)?.instantiate(cx, "prefabs/splinters.toml")?;
    splinters.set_position(cx, cx.node().position(cx)?)?;
    cx.node().destroy(cx)
}

impl Component for Crate {
    const TYPE: &'static str = "crate";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<Burst>().is_some() {
            burst(cx)?;
        } else if self.tossed {
            return Ok(());
        } else if let Some(Rammed { velocity }) = event.get() {
            self.tossed = true;
            toss(cx, velocity)?;
        } else if let Some(contact) = event.get::<ContactBegan>()
            && rover::is_part(cx, contact.other)
        {
            ram_pile(cx, contact.point, contact.other.component::<Body>(cx)?.velocity(cx)?)?;
        }
        Ok(())
    }
}
