//! A game with a few components that use physics from code. The tests load scenes into it.

mod probe;

use copra::prelude::*;
use copra::standard::physics::{Body, Character, Collider, ContactBegan, QueryFilter, SensorBegan};

/// Walks and jumps with the arrow keys.
#[derive(Default, Properties)]
struct Player;

impl Component for Player {
    const TYPE: &'static str = "player";

    fn fixed_update(&mut self, cx: &Cx) -> Result {
        let character = cx.node().component::<Character>(cx)?;
        let held = |key| f32::from(cx.input().down(key));
        let mut velocity = character.velocity(cx)?;
        velocity.x = 200.0 * (held(Key::RIGHT) - held(Key::LEFT));
        if character.on_ground(cx)? && cx.input().down(Key::UP) {
            velocity.y = 490.0;
        }
        character.set_velocity(cx, velocity)
    }
}

/// Vanishes when its sensor is touched.
#[derive(Default, Properties)]
struct Coin;

impl Component for Coin {
    const TYPE: &'static str = "coin";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<SensorBegan>().is_some() { cx.node().destroy(cx) } else { Ok(()) }
    }
}

/// Sets off to the right whenever its node becomes active.
#[derive(Default, Properties)]
struct Launcher;

impl Component for Launcher {
    const TYPE: &'static str = "launcher";

    fn on_enable(&mut self, cx: &Cx) -> Result {
        cx.node().component::<Body>(cx)?.apply_impulse(cx, (100.0, 0.0))
    }
}

/// On contact it destroys itself and what it hit, and throws up a spark.
#[derive(Default, Properties)]
struct Bomb;

impl Component for Bomb {
    const TYPE: &'static str = "bomb";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let Some(contact) = event.get::<ContactBegan>() else { return Ok(()) };
        contact.other.destroy(cx)?;
        cx.node().destroy(cx)?;
        let spark = cx.spawn().name("spark").position(contact.point).with(Collider::circle(2.0));
        let spark = spark.add(Body::dynamic())?;
        spark.apply_impulse(cx, vec2(0.0, 300.0) * spark.total_mass(cx)?)
    }
}

/// Leads to another scene on contact.
#[derive(Default, Properties)]
struct Door {
    scene: AssetPath,
}

impl Component for Door {
    const TYPE: &'static str = "door";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        match event.get::<ContactBegan>() {
            Some(_) => cx.director().replace(cx.load_scene(&self.scene)?),
            None => Ok(()),
        }
    }
}

/// Bears its own weight while there is something within `range` beneath it.
#[derive(Default, Properties)]
struct Hover {
    range: f32,
}

impl Component for Hover {
    const TYPE: &'static str = "hover";

    fn fixed_update(&mut self, cx: &Cx) -> Result {
        let (physics, body) = (cx.physics()?, cx.node().component::<Body>(cx)?);
        let (from, others) = (body.scene_position(cx)?, QueryFilter::default().except(cx.node()));
        if physics.cast_ray(cx, from, from - Vec2::Y * self.range, others)?.is_some() {
            body.apply_force(cx, -physics.gravity(cx)? * body.total_mass(cx)?)?;
        }
        Ok(())
    }
}

#[derive(Default, Properties)]
struct Playground {
    /// The answer to the last request of a test.
    answer: Value,
}

impl Game for Playground {
    fn register(registry: &mut Registry) {
        registry
            .component::<Player>()
            .component::<Coin>()
            .component::<Bomb>()
            .component::<Launcher>();
        registry.component::<Door>().component::<Hover>();
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.is("request") {
            let answer = probe::answer(cx, event.node(), event.data()?);
            self.answer = answer.unwrap_or_else(|error| error.message().into());
        }
        Ok(())
    }
}

copra::export_game!(Playground);
