//! A game for the tests. It shows what it is told about input, and makes the calls that events ask for.

use std::collections::BTreeMap;

use copra::prelude::*;
use copra_input::{Binding, InputActions, InputExt, Pads, Player, Rebinding};

#[derive(Default, Properties)]
struct Seen {
    down: bool,
    pressed: bool,
    released: bool,
    jump: f32,
    throttle: f32,
    #[property(rename = "move")]
    movement: Vec2,
}

#[derive(Default, Properties)]
struct SeenPad {
    south: [bool; 3],
    axes: [Vec2; 3],
}

/// The arguments of every call.
#[derive(Default, Properties)]
struct Call {
    #[property(flatten)]
    rebinding: Rebinding,
    bindings: Vec<Binding>,
    pad: u32,
    who: Option<u32>,
    numbers: [f32; 3],
}

#[derive(Default, Properties)]
struct Probe {
    anyone: Seen,
    players: [Seen; 2],
    pads: [SeenPad; 2],
    /// What the engine itself says of all pads together.
    merged: SeenPad,
    /// The fixed steps in which anyone had pressed `jump`, and the sum of its strength in all.
    fixed_presses: u32,
    fixed_strength: f32,
    answer: Value,
}

fn see(player: Player<'_>) -> Result<Seen> {
    Ok(Seen {
        down: player.down("jump")?,
        pressed: player.pressed("jump")?,
        released: player.released("jump")?,
        jump: player.strength("jump")?,
        throttle: player.axis("throttle")?,
        movement: player.vector("move")?,
    })
}

fn all_bindings(cx: &Cx, actions: InputActions) -> Result<Value> {
    let mut all = BTreeMap::new();
    for player in 1..=actions.player_count(cx)? {
        for action in actions.actions(cx)? {
            all.insert(format!("{player} {action}"), actions.bindings(cx, &action, player)?);
        }
    }
    Ok(all.to_value())
}

fn call(
    cx: &Cx,
    method: &str,
    Call { rebinding, bindings, pad, who, numbers }: Call,
) -> Result<Value> {
    let (actions, pads) = (cx.interface::<InputActions>()?, cx.interface::<Pads>()?);
    let (action, player, [a, b, c]) = (&rebinding.action, rebinding.player, numbers);
    Ok(match method {
        "down" => cx.player(player).down(action)?.to_value(),
        "axis" => cx.player(player).axis(action)?.to_value(),
        "describe" => cx.player(player).describe(action)?.to_value(),
        "pad_of" => cx.player(player).pad()?.to_value(),
        "hold" => actions.hold(cx, action, player, a)?.to_value(),
        "bindings" => all_bindings(cx, actions)?,
        "set_bindings" => actions.set_bindings(cx, action, player, &bindings)?.to_value(),
        "rebind" => actions.rebind(cx, &rebinding, bindings[0])?.to_value(),
        "capture" => actions.capture(cx, &rebinding)?.to_value(),
        "is_capturing" => actions.is_capturing(cx)?.to_value(),
        "reset" => {
            actions.reset(cx, Some(action.clone()).filter(|it| !it.is_empty()), who)?.to_value()
        }
        "connected" => pads.connected(cx)?.to_value(),
        "assign" => cx.pad(pad).assign(who)?.to_value(),
        "rumble" => cx.pad(pad).rumble(a, b, c)?.to_value(),
        "rumble_player" => who.map_or(cx.anyone(), |it| cx.player(it)).rumble(a, b, c)?.to_value(),
        "pause" => {
            cx.director().set_paused(a > 0.0);
            Value::Nil
        }
        _ => bail!("no method {method}"),
    })
}

impl Game for Probe {
    fn fixed_update(&mut self, cx: &Cx) -> Result {
        self.fixed_presses += u32::from(cx.anyone().pressed("jump")?);
        self.fixed_strength += cx.anyone().strength("jump")?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        self.anyone = see(cx.anyone())?;
        for (seen, number) in self.players.iter_mut().zip(1..) {
            *seen = see(cx.player(number))?;
        }
        let (input, key) = (cx.input(), Key::PAD_SOUTH);
        for (seen, pad) in self.pads.iter_mut().zip([cx.pad(1), cx.pad(2)]) {
            seen.south = [pad.down(key)?, pad.pressed(key)?, pad.released(key)?];
            seen.axes = [pad.left_stick()?, pad.right_stick()?, pad.triggers()?];
        }
        self.merged.south = [input.down(key), input.pressed(key), input.released(key)];
        self.merged.axes = [input.left_stick(), input.right_stick(), input.triggers()];
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(method) = event.name().strip_prefix("call ") {
            let answer = call(cx, method, event.data()?);
            self.answer =
                answer.unwrap_or_else(|error| Value::record().with("error", error.to_string()));
        }
        Ok(())
    }
}

copra::export_game!(Probe);
