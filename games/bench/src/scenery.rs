//! Workloads of a tree, labels, particles and a tile map.

use copra::prelude::*;

use crate::{Dice, SCREEN, Work};

/// Each node has ten children, and those that have any turn.
pub struct Tree {
    inner: Vec<Node>,
    angles: Vec<f32>,
    spins: Vec<f32>,
}

impl Tree {
    pub fn new(cx: &Cx, count: usize, dice: &mut Dice) -> Result<Self> {
        let mut inner = vec![cx.spawn().position(SCREEN / 2.0).done()?];
        let (mut spins, mut reaches) = (vec![0.5], vec![256.0]);
        for i in 1..count {
            let (parent, reach) = (inner[(i - 1) / 10], reaches[(i - 1) / 10] / 2.0);
            let node = parent.spawn(cx).at(dice.range(-reach, reach), dice.range(-reach, reach));
            let spin = dice.range(-1.0, 1.0);
            if i < count.div_ceil(10) {
                inner.push(node.done()?);
                spins.push(spin);
                reaches.push(reach);
            } else {
                node.add(Sprite::from_image("square0"))?;
            }
        }
        Ok(Self { angles: vec![0.0; inner.len()], inner, spins })
    }
}

impl Work for Tree {
    fn update(&mut self, cx: &Cx) -> Result {
        let turn = cx.dt().to_degrees();
        self.angles.iter_mut().zip(&self.spins).for_each(|(angle, spin)| *angle -= spin * turn);
        cx.set_rotations(&self.inner, &self.angles)
    }
}

pub struct Labels(Vec<Label>);

impl Labels {
    pub fn new(cx: &Cx, count: usize, dice: &mut Dice) -> Result<Self> {
        let label = |_| {
            let node = cx.spawn().at(dice.range(0.0, SCREEN.x), dice.range(0.0, SCREEN.y));
            node.add(Label::from_text("0").font_size(14.0))
        };
        (0..count).map(label).collect::<Result<_>>().map(Self)
    }
}

impl Work for Labels {
    fn update(&mut self, cx: &Cx) -> Result {
        let frame = cx.time().frame as usize;
        let mut labels = self.0.iter().enumerate();
        labels.try_for_each(|(i, label)| label.set_text(cx, (7919 * frame + 31 * i).to_string()))
    }
}

/// An emitter that is full from the first frame.
pub fn particles(cx: &Cx, count: usize) -> Result {
    let fountain = Particles::from_preset(ParticlePreset::Snow)
        .image("square0")
        .max_particles(count as u32)
        .rate(count as f32 / 2.0)
        .lifespan(2.0)
        .lifespan_variance(0.0)
        .warm_up(2.0)
        .position_variance(SCREEN / 2.0)
        .start_size(4.0)
        .start_size_variance(0.0)
        .end_size(4.0);
    cx.spawn().position(SCREEN / 2.0).add(fountain).map(drop)
}

/// Takes `map.tmx` round in a circle.
pub struct Scroller(Node);

impl Scroller {
    pub fn new(cx: &Cx) -> Result<Self> {
        cx.spawn().with(Tilemap::from_file("map.tmx")).done().map(Self)
    }
}

impl Work for Scroller {
    fn update(&mut self, cx: &Cx) -> Result {
        self.0.set_position(cx, 150.0 * (Vec2::from_angle(3.0 * cx.time().elapsed as f32) - 1.0))
    }
}
