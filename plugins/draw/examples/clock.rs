//! A face that is drawn once, and a hand that is drawn again in every frame.

use copra::prelude::*;
use copra::standard::shapes::{Draw, Shape};

#[derive(Default, Properties)]
struct Clock {
    hand: Draw,
}

impl Game for Clock {
    fn start(&mut self, cx: &Cx) -> Result {
        let middle = cx.screen().visible.center();
        let face = Shape::circle(Vec2::ZERO, 80.0).color([0, 0, 255]).border(4.0, Color::WHITE);
        cx.spawn().position(middle).add(Draw::from_shapes([face]))?;
        self.hand = cx.spawn().position(middle).add(Draw::empty())?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let turns = cx.time().elapsed.fract() as f32;
        let tip = 70.0 * Vec2::from((turns * std::f32::consts::TAU).sin_cos());
        self.hand.clear(cx)?;
        self.hand.push(cx, Shape::segment(Vec2::ZERO, tip).width(6.0).color([255, 0, 0]))?;
        self.hand.push(cx, Shape::dot(Vec2::ZERO, 8.0))
    }
}

copra::export_game!(Clock);
