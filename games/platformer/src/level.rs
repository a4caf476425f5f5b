//! Filling the map with things, and the rules.

use copra::prelude::*;

use crate::hud::Status;
use crate::player::Player;
use crate::trigger::{Touched, Trigger};

const RESPAWN_DELAY: f32 = 0.6;
const SHAKE: f32 = 3.0;

/// It is time for the player to come back.
#[derive(Default, Properties, Event)]
struct Respawn {}

/// Builds a prefab for each object of the map's layer `things`, and acts on their triggers. It
/// goes on the camera's node.
#[derive(Default, Properties)]
pub struct Level {
    map: Node,
    player: Node,
    hud: Node,
    /// Where the player comes back.
    #[property(hidden)]
    checkpoint: Vec2,
    #[property(hidden)]
    status: Status,
}

/// Plays a sound, and scatters sparks from a node.
fn burst(cx: &Cx, place: Node, sound: &str) -> Result {
    cx.audio().play(sound)?;
    let middle = Value::record().with("position", place.bounds(cx)?.center());
    cx.node().instantiate_with(cx, "prefabs/sparks.toml", &middle).map(drop)
}

impl Level {
    fn touch(&mut self, cx: &Cx, kind: Touched, thing: Node) -> Result {
        match kind {
            Touched::Hazard => return self.kill(cx),
            Touched::Coin => {
                self.status.coins += 1;
                burst(cx, thing, "sounds/coin.wav")?;
                thing.destroy(cx)?;
            }
            Touched::Checkpoint => {
                self.checkpoint = thing.position(cx)?;
                burst(cx, thing, "sounds/checkpoint.wav")?;
                thing.component::<Sprite>(cx)?.set_frame(cx, "lantern_lit")?;
                thing.component::<Trigger>(cx)?.remove(cx)?;
            }
            Touched::Goal => {
                self.status.finished = true;
                burst(cx, thing, "sounds/goal.wav")?;
                thing.component::<Trigger>(cx)?.remove(cx)?;
            }
        }
        self.hud.emit(cx, self.status)
    }

    fn kill(&self, cx: &Cx) -> Result {
        // Two spikes may be touched in one step.
        if self.player.paused(cx)? {
            return Ok(());
        }
        self.player.set_paused(cx, true)?;
        self.player.set_visible(cx, false)?;
        burst(cx, self.player, "sounds/hurt.wav")?;
        cx.node().component::<Camera>(cx)?.shake(cx, SHAKE, 0.3)?;
        cx.node().after(cx, RESPAWN_DELAY, Respawn {}).map(drop)
    }

    fn respawn(&self, cx: &Cx) -> Result {
        Player::place(cx, self.player, self.checkpoint)?;
        self.player.set_visible(cx, true)?;
        self.player.set_paused(cx, false)
    }
}

impl Component for Level {
    const TYPE: &'static str = "level";

    fn start(&mut self, cx: &Cx) -> Result {
        let map = self.map.component::<Tilemap>(cx)?;
        for thing in map.objects(cx, "things")? {
            self.status.all_coins += u32::from(thing.class == "coin");
            let place = Value::record().with("name", thing.name).with("position", thing.position);
            cx.node().instantiate_with(cx, format!("prefabs/{}.toml", thing.class), &place)?;
        }
        // The margin keeps a shake from showing what lies beyond the map.
        let bounds = self.map.bounds(cx)?.grow(-SHAKE);
        cx.node().component::<Camera>(cx)?.set_bounds(cx, Some(bounds))?;
        self.checkpoint = map.object(cx, "start")?.position;
        self.respawn(cx)?;
        self.hud.emit(cx, self.status)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(kind) = event.get() {
            self.touch(cx, kind, event.node())?;
        } else if let Some(Respawn {}) = event.get() {
            self.respawn(cx)?;
        }
        Ok(())
    }
}
