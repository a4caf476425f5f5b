//! The progress timer.

use std::f32::consts::FRAC_PI_2;

use copra::draw::{Convex, Vertex};
use copra::prelude::*;
use copra::standard::effects::{ProgressDef, ProgressMode};
use copra::standard::image::{Frame, Image, Picture};

use crate::check;

/// Shows part of a picture, as a dial or a bar.
#[derive(Default, Properties)]
pub struct Gauge {
    #[property(flatten)]
    def: ProgressDef,
    #[property(skip)]
    picture: Option<Picture>,
}

impl Gauge {
    fn load(&mut self, cx: &Cx) -> Result {
        self.picture = Picture::load(cx, &self.def.image, &self.def.frame)?;
        let size = self.picture.as_ref().map_or(Vec2::ZERO, |picture| picture.frame().size());
        let anchor = self.picture.as_ref().and_then(Picture::anchor);
        cx.node().set_natural_anchor(cx, anchor.unwrap_or(Vec2::splat(0.5)))?;
        cx.node().set_natural_size(cx, size)
    }

    fn check(&self) -> Result {
        check::number("percent", self.def.percent)?;
        check::point("midpoint", self.def.midpoint)?;
        let rates = self.def.bar_rate.to_array();
        rates.into_iter().try_for_each(|rate| check::within("bar_rate", rate, 0.0..=1.0))
    }

    /// Draws what shows of `piece`, which lies in the unit square.
    fn uncover(&self, canvas: &mut Canvas, piece: &Convex, size: Vec2) {
        let stretch = |corner: Vertex| Vertex { position: corner.position * size, ..corner };
        let fraction = (self.def.percent / 100.0).clamp(0.0, 1.0);
        let midpoint = self.def.midpoint.clamp(Vec2::ZERO, Vec2::ONE);
        if fraction == 1.0 {
            return piece.draw(canvas, stretch);
        }
        if self.def.mode == ProgressMode::Bar {
            let side = 1.0 - self.def.bar_rate * (1.0 - fraction);
            let min = (midpoint - side / 2.0).clamp(Vec2::ZERO, 1.0 - side);
            return piece.within(min, min + side).draw(canvas, stretch);
        }
        // A quarter at a time, since a wider sector is not convex.
        let mirror = vec2(if self.def.reverse { -1.0 } else { 1.0 }, 1.0);
        let quarters = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]].map(Vec2::from);
        let (sin, cos) = (fraction * 4.0 * FRAC_PI_2).sin_cos();
        for (index, signs) in quarters.into_iter().enumerate() {
            let shown = fraction * 4.0 - index as f32;
            let signs = signs * mirror;
            let quarter = piece.cut(midpoint, signs * Vec2::X).cut(midpoint, signs * Vec2::Y);
            if shown >= 1.0 {
                quarter.draw(canvas, stretch);
            } else if shown > 0.0 {
                quarter.cut(midpoint, vec2(-cos, sin) * mirror).draw(canvas, stretch);
            }
        }
    }

    fn draw_frame(&self, canvas: &mut Canvas, frame: &Frame, size: Vec2) {
        canvas.texture(&frame.texture).blend(self.def.blend);
        let corners = frame.trimmed().corners().map(|corner| (corner, frame.uv(corner)));
        // Filtering stops at the hull of the vertices, which is to be the frame and not what shows.
        let hull = corners.map(|(position, uv)| Vertex { position, uv, color: Color::WHITE });
        canvas.mesh(hull, []);
        if frame.polygon.is_none() {
            return self.uncover(canvas, &Convex::new(corners), size);
        }
        // Other frames may be packed within this one's rectangle, so only its triangles will do.
        frame.triangles().for_each(|triangle| self.uncover(canvas, &triangle, size));
    }
}

impl Component for Gauge {
    const TYPE: &'static str = "progress";
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, cx: &Cx) -> Result {
        if !self.def.image.is_empty() && !self.def.frame.is_empty() {
            return Err(Error::new("give either \"image\" or \"frame\", not both").at_key("frame"));
        }
        self.check()?;
        self.load(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        let ProgressDef { image, frame, .. } = &mut self.def;
        // The other key is cleared only once the new picture has loaded.
        match key {
            "image" if !image.is_empty() => {
                self.picture = Picture::load(cx, image, "")?;
                *frame = PartName::default();
            }
            "frame" if !frame.is_empty() => {
                self.picture = Picture::load(cx, "", frame)?;
                *image = AssetPath::default();
            }
            "image" | "frame" => {}
            _ => return self.check(),
        }
        self.load(cx)
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let size = cx.node().size(cx)?;
        match &self.picture {
            Some(Picture::Frame(frame)) => self.draw_frame(canvas, frame, size),
            Some(image) => self.draw_frame(canvas, &image.frame(), size),
            None => self.draw_frame(canvas, &Image::default().frame(None), size),
        }
        Ok(())
    }
}
