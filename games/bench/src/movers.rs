//! Workloads of sprites that bounce round the screen.

use copra::prelude::*;

use crate::{Dice, SCREEN, Work, Workload, image_name};

const CHURNED: usize = 1000;

/// A position and a velocity.
fn mover(dice: &mut Dice) -> (Vec2, Vec2) {
    let position = vec2(dice.range(0.0, SCREEN.x), dice.range(0.0, SCREEN.y));
    (position, vec2(dice.range(-100.0, 100.0), dice.range(-100.0, 100.0)))
}

fn sprite(cx: &Cx, image: &str, position: Vec2) -> Result<Node> {
    cx.spawn().position(position).with(Sprite::from_image(image)).done()
}

fn bounce(position: &mut Vec2, velocity: &mut Vec2, dt: f32) {
    let moved = *position + *velocity * dt;
    let outside = moved.cmplt(Vec2::ZERO) | moved.cmpgt(SCREEN);
    (*position, *velocity) = (moved, Vec2::select(outside, -*velocity, *velocity));
}

/// Many sprites, moved together through the calls that take slices.
pub struct Swarm {
    workload: Workload,
    nodes: Vec<Node>,
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    orders: Vec<f32>,
    dice: Dice,
    oldest: usize,
}

impl Swarm {
    pub fn new(cx: &Cx, workload: Workload, count: usize) -> Result<Self> {
        let (mut nodes, mut positions, mut velocities) = (Vec::new(), Vec::new(), Vec::new());
        let (mut dice, images) = (Dice(1), if workload == Workload::Mixed { 8 } else { 1 });
        for i in 0..count {
            let (position, velocity) = mover(&mut dice);
            let node = sprite(cx, &image_name(i % images), position)?;
            if workload != Workload::Still || i % 100 == 0 {
                nodes.push(node);
                positions.push(position);
                velocities.push(velocity);
            }
        }
        Ok(Self { workload, nodes, positions, velocities, orders: Vec::new(), dice, oldest: 0 })
    }

    fn replace_oldest(&mut self, cx: &Cx) -> Result {
        let place = self.oldest;
        self.nodes[place].destroy(cx)?;
        (self.positions[place], self.velocities[place]) = mover(&mut self.dice);
        self.nodes[place] = sprite(cx, "square0", self.positions[place])?;
        self.oldest = (place + 1) % self.nodes.len();
        Ok(())
    }
}

impl Work for Swarm {
    fn update(&mut self, cx: &Cx) -> Result {
        if self.workload == Workload::Churn {
            (0..CHURNED.min(self.nodes.len())).try_for_each(|_| self.replace_oldest(cx))?;
        }
        let dt = cx.dt();
        for (position, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            bounce(position, velocity, dt);
        }
        if self.workload == Workload::Reorder {
            self.orders.clear();
            self.orders.extend(self.positions.iter().map(|position| -position.y));
            cx.set_z_orders(&self.nodes, &self.orders)?;
        }
        cx.set_positions(&self.nodes, &self.positions)
    }
}

/// The plain way: a component on each node.
#[derive(Default, Properties)]
pub struct Bouncer {
    velocity: Vec2,
}

impl Component for Bouncer {
    const TYPE: &'static str = "bouncer";

    fn update(&mut self, cx: &Cx) -> Result {
        let mut position = cx.node().position(cx)?;
        bounce(&mut position, &mut self.velocity, cx.dt());
        cx.node().set_position(cx, position)
    }
}

pub fn each(cx: &Cx, count: usize, dice: &mut Dice) -> Result {
    for (position, velocity) in (0..count).map(|_| mover(dice)) {
        sprite(cx, "square0", position)?.add(cx, Bouncer { velocity })?;
    }
    Ok(())
}

pub fn acting(cx: &Cx, count: usize, dice: &mut Dice) -> Result {
    for i in 0..count {
        let ((position, velocity), seconds) = (mover(dice), 0.25 + (i % 64) as f32 / 128.0);
        let glide = move_by(seconds, velocity / 10.0).ease(Easing::SineInOut);
        sprite(cx, "square0", position)?.run(cx, glide.then(rotate_by(seconds, 90.0)).forever())?;
    }
    Ok(())
}
