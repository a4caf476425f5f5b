//! The picture of a node's descendants, with as many pixels as they would have on the screen.

use copra::draw::{Filter, Projection, TextureOptions, View, ViewOptions};
use copra::glam::UVec2;
use copra::prelude::*;

const LONGEST_SIDE: f32 = 4096.0;
/// While the size wanted keeps changing, as in a zoom, a texture is kept until this far off.
const SLACK: f32 = 1.25;
/// Rounding errors smaller than this many pixels do not widen the picture.
const HAIR: f32 = 0.01;

/// Takes a node's descendants out of the scene and into a texture, for the node to draw.
pub struct Capture {
    view: View,
    pub texture: Texture,
    /// What is to be drawn, in the node's space.
    pub area: Rect,
    /// What the texture holds: `area`, widened to whole pixels of the screen.
    held: Rect,
    wanted: UVec2,
    changing: bool,
}

impl Capture {
    /// Brings a node's capture up to date. True if the node must then be drawn again.
    pub fn refresh(capture: &mut Option<Self>, cx: &Cx, node: Node) -> Result<bool> {
        let projection = node.projection(cx)?;
        let size = node.size(cx)?;
        let own = (size.min_element() > 0.0).then_some(Rect::from_size(size));
        let fitted = own.or(projection.visible()).and_then(|area| fit(area, &projection));
        // A node scaled to nothing shows nothing, whatever the texture holds.
        let Some(Fit { area, held, pixels }) = fitted else { return Ok(false) };
        let Some(this) = capture else {
            let texture = texture(cx, pixels)?;
            let view = View::new(cx, node, &ViewOptions::capture(&texture, held))?;
            *capture = Some(Self { view, texture, area, held, wanted: pixels, changing: false });
            return Ok(true);
        };

        let changed = std::mem::replace(&mut this.wanted, pixels) != pixels;
        let in_motion = std::mem::replace(&mut this.changing, changed) && changed;
        let ratio = pixels.as_vec2() / this.texture.size().as_vec2();
        let will_do = in_motion && ratio.max(ratio.recip()).max_element() <= SLACK;
        if pixels != this.texture.size() && !will_do {
            this.texture = texture(cx, pixels)?;
        } else if (area, held) == (this.area, this.held) {
            return Ok(false);
        }
        (this.area, this.held) = (area, held);
        this.view.set(cx, &ViewOptions::capture(&this.texture, held))?;
        Ok(true)
    }

    /// The texture coordinates of a point in the node's space.
    pub fn uv(&self, point: Vec2) -> Vec2 {
        let fraction = (point - self.held.origin) / self.held.size;
        vec2(fraction.x, 1.0 - fraction.y)
    }

    /// The quad that shows `part` of the picture over `place`.
    pub fn quad(&self, part: Rect, place: Rect) -> Quad {
        Quad::new(place).uv(Rect::from_corners(self.uv(part.origin), self.uv(part.max())))
    }
}

fn texture(cx: &Cx, pixels: UVec2) -> Result<Texture> {
    let mut options = TextureOptions::target();
    // It is already at the screen's scale, where nearest filtering would only add jags.
    options.filter = Filter::Linear;
    Texture::new(cx, pixels, &[], options)
}

struct Fit {
    area: Rect,
    held: Rect,
    pixels: UVec2,
}

fn fit(area: Rect, projection: &Projection) -> Option<Fit> {
    let to_pixels = projection.to_pixels;
    let (across, up) = (to_pixels.matrix2.x_axis, to_pixels.matrix2.y_axis);
    let mut held = area;
    if across.y == 0.0 && up.x == 0.0 {
        let shown = area.transformed(to_pixels);
        let whole = Rect::from_corners((shown.origin + HAIR).floor(), (shown.max() - HAIR).ceil());
        held = whole.transformed(to_pixels.inverse());
    }
    let pixels = (held.size * vec2(across.length(), up.length())).round();
    let longest = LONGEST_SIDE.max(projection.pixels.max_element());
    let usable = held.origin.is_finite() && pixels.is_finite() && held.size.min_element() > 0.0;
    let pixels = pixels.max(Vec2::ONE).min(Vec2::splat(longest)).as_uvec2();
    usable.then_some(Fit { area, held, pixels })
}
