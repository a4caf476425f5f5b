//! The slider.

use copra::prelude::*;
use copra::standard::ui::{SliderDef, SliderMoved};

use super::{Base, Common, Control, Kind};
use crate::direction::Direction;
use crate::look::{Skin, State};
use crate::{check_finite, check_lengths};

/// A thumb that is dragged along a track.
#[derive(Default, Properties)]
pub struct Slider {
    #[property(flatten)]
    def: SliderDef,
    #[property(skip)]
    track: Skin,
    #[property(skip)]
    fill: Skin,
    #[property(skip)]
    thumb: Skin,
    /// How far from its middle the thumb was taken hold of.
    #[property(skip)]
    grip: f32,
}

/// The nearest value that a slider takes. It can always reach both ends.
fn snap(def: &SliderDef, value: f64) -> f32 {
    let [min, max, step] = [def.min, def.max, def.step].map(f64::from);
    let value = value.clamp(min, max);
    if step == 0.0 {
        return value as f32;
    }
    let stepped = (min + ((value - min) / step).round() * step).min(max);
    (if max - value <= (stepped - value).abs() { max } else { stepped }) as f32
}

/// 0 for a slider that runs across, 1 for one that runs up.
fn axis(size: Vec2) -> usize {
    usize::from(size.y > size.x)
}

impl Slider {
    fn range(&self) -> f64 {
        f64::from(self.def.max) - f64::from(self.def.min)
    }

    fn thumb_size(&self, size: Vec2) -> Vec2 {
        self.thumb.size().unwrap_or(Vec2::splat(size.min_element()))
    }

    fn thumb_area(&self, size: Vec2) -> Rect {
        let (along, thumb) = (axis(size), self.thumb_size(size));
        let fraction = (f64::from(self.def.value) - f64::from(self.def.min)) / self.range();
        let mut center = size / 2.0;
        center[along] += (fraction as f32 - 0.5) * (size - thumb)[along].max(0.0);
        Rect::from_center(center, thumb)
    }

    fn move_to(&mut self, cx: &Cx, base: &mut Base, value: f64) -> Result {
        let value = snap(&self.def, value);
        if value == self.def.value || value.is_nan() {
            return Ok(());
        }
        self.def.value = value;
        base.invalidate();
        let mut moved = SliderMoved::default();
        moved.value = value;
        base.announce(cx, &self.def.event, &moved)
    }
}

impl Kind for Slider {
    const TYPE: &'static str = "slider";
}

impl Control for Slider {
    fn common(&mut self) -> Common<'_> {
        let SliderDef { ref mut focused, focusable, disabled, .. } = self.def;
        Common { focused, focusable, disabled }
    }

    fn configure(&mut self, cx: &Cx, _: &mut Base, key: Option<&str>) -> Result {
        let SliderDef { value, min, max, step, .. } = self.def;
        for (name, number) in [("value", value), ("min", min), ("max", max)] {
            check_finite(name, &[number])?;
        }
        check_lengths("step", &[step])?;
        if min >= max {
            let why = format!("\"min\" ({min}) must be less than \"max\" ({max})");
            return Err(Error::new(why).at_key(key.unwrap_or("min")));
        }
        self.def.value = snap(&self.def, value.into());
        if key.is_none_or(|key| key.ends_with("look")) {
            self.track = Skin::load(cx, "track_look", &self.def.track_look)?;
            self.fill = Skin::load(cx, "fill_look", &self.def.fill_look)?;
            self.thumb = Skin::load(cx, "thumb_look", &self.def.thumb_look)?;
        }
        Ok(())
    }

    fn natural_size(&self, _: &Cx, base: &Base) -> Result<Vec2> {
        let track = self.track.size().unwrap_or(vec2(10.0, 1.0) * base.theme.font_size);
        Ok(track.max(self.thumb.size().unwrap_or_default()))
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let (along, thumb) = (axis(base.size), self.thumb_area(base.size));
        let mut size = base.size;
        size[1 - along] = self.track.size().unwrap_or(size / 3.0)[1 - along];
        let track = Rect::from_center(base.size / 2.0, size);
        let mut filled = track;
        filled.size[along] = thumb.center()[along];
        let still = if base.state == State::Disabled { base.state } else { State::Normal };
        let parts = [
            (&self.track, &self.def.track_look, track, base.theme.color, still),
            (&self.fill, &self.def.fill_look, filled, base.theme.accent_color, still),
            (&self.thumb, &self.def.thumb_look, thumb, base.theme.text_color, base.state),
        ];
        for (skin, look, area, plain, state) in parts {
            skin.paint(canvas, base.rounded(area, f32::INFINITY), skin.color(look, plain), state);
        }
        let radius = if self.thumb.size().is_some() { 0.0 } else { f32::INFINITY };
        base.ring(canvas, base.rounded(thumb, radius));
    }

    fn point(&mut self, cx: &Cx, base: &mut Base, point: Vec2, first: bool) -> Result {
        let (along, thumb) = (axis(base.size), self.thumb_area(base.size));
        if first {
            self.grip = if thumb.contains(point) { (point - thumb.center())[along] } else { 0.0 };
            if thumb.contains(point) {
                return Ok(());
            }
        }
        let travel = (base.size - thumb.size)[along].max(f32::EPSILON);
        let fraction = (point[along] - self.grip - thumb.size[along] / 2.0) / travel;
        self.move_to(cx, base, f64::from(self.def.min) + f64::from(fraction) * self.range())
    }

    fn keeps_drags(&self) -> bool {
        true
    }

    fn key(&mut self, cx: &Cx, base: &mut Base, key: Key) -> Result<bool> {
        let end = match key {
            Key::HOME => self.def.min,
            Key::END => self.def.max,
            _ => return Ok(false),
        };
        self.move_to(cx, base, end.into()).map(|()| true)
    }

    fn nudge(&mut self, cx: &Cx, base: &mut Base, direction: Direction) -> Result<bool> {
        let sign = f64::from(direction.vector()[axis(base.size)]);
        if sign == 0.0 {
            return Ok(false);
        }
        let step = if self.def.step > 0.0 { self.def.step.into() } else { self.range() / 10.0 };
        let wanted = f64::from(self.def.value) + sign * step;
        // Rounding errors must not leave it a hair short of an end.
        let ends = [self.def.min, self.def.max].map(f64::from);
        let end = ends.into_iter().find(|end| (end - wanted).abs() < step / 1000.0);
        self.move_to(cx, base, end.unwrap_or(wanted)).map(|()| true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_count_from_the_minimum_and_the_maximum_is_reached_between_them() {
        let def = SliderDef::default().min(1.0).max(11.0).step(3.0);
        let snapped = [-5.0, 2.4, 2.6, 10.4, 10.6, 99.0].map(|value| snap(&def, value));
        assert_eq!(snapped, [1.0, 1.0, 4.0, 10.0, 11.0, 11.0]);
    }
}
