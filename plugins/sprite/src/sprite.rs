//! The sprite.

use std::borrow::Cow;

use copra::prelude::*;
use copra::standard::image::Picture;
use copra::standard::sprite::SpriteDef;

use crate::tiling::{self, Span};

const MOST_TILES: f32 = 1e6;
pub const MIDDLE: Vec2 = Vec2::splat(0.5);
const MOST_REMEMBERED: usize = 64;

/// All that there is to a sprite, which many may share.
#[derive(Clone, Default, Properties)]
pub struct SpriteData {
    #[property(flatten)]
    pub def: SpriteDef,
    #[property(skip)]
    pub picture: Option<Picture>,
    /// The frames of its present texture that it has been changed to. With them kept, an animation
    /// goes round without decoding or allocating.
    #[property(skip)]
    pub shown: Vec<(PartName, Asset<Frame>)>,
}

impl SpriteData {
    fn frame(&self) -> Option<Cow<'_, Frame>> {
        Some(match self.picture.as_ref()? {
            Picture::Image(image) => Cow::Owned(image.frame(self.def.rect)),
            Picture::Frame(frame) => Cow::Borrowed(frame),
        })
    }

    fn whole_image(&self) -> Option<&Image> {
        let Some(Picture::Image(image)) = &self.picture else { return None };
        self.def.rect.is_none().then_some(image)
    }

    /// Checks the properties against the picture, and gives the node its size.
    pub fn measure(&self, cx: &Cx) -> Result {
        if self.def.rect.is_some_and(|rect| rect.size.min_element() < 0.0) {
            return Err(Error::new("its width and height cannot be negative").in_key("rect"));
        }
        let of_frame = || self.frame().map_or(Vec2::ZERO, |frame| frame.size());
        let size = self.whole_image().map_or_else(of_frame, Image::size);
        if let Some(insets @ [left, top, right, bottom]) = self.def.insets {
            let too_wide =
                self.picture.is_some() && (left + right > size.x || top + bottom > size.y);
            if too_wide || insets.iter().any(|&inset| inset < 0.0) {
                let (width, height) = size.into();
                let why = format!("{insets:?} do not fit in a picture of {width} by {height}");
                return Err(Error::new(why).in_key("insets"));
            }
        }
        cx.node().set_natural_size(cx, size)
    }

    /// Where a point of the box ends up after the flips.
    fn mirror(&self, point: Vec2, size: Vec2) -> Vec2 {
        Vec2::select([self.def.flip_x, self.def.flip_y].into(), size - point, point)
    }

    fn draw_tiles(&self, canvas: &mut Canvas, frame: &Frame, size: Vec2) -> Result {
        let picture = frame.size();
        let pieces = frame.polygon.as_ref().map_or(1, |polygon| polygon.indices.len() / 3);
        if (size / picture).ceil().max(Vec2::ONE).element_product() * pieces as f32 > MOST_TILES {
            let what = if frame.polygon.is_some() { "triangles" } else { "tiles" };
            bail!("it would take over a million {what}; use a larger picture or a smaller size");
        }
        let spans = |axis| tiling::tiled(picture[axis], size[axis], self.def.tile_offset[axis]);
        let tile = |x: Span, y: Span| {
            let [from, to] = [0, 1].map(|end| self.mirror(vec2(x.shown[end], y.shown[end]), size));
            let [min, max] = [0, 1].map(|end| vec2(x.picture[end], y.picture[end]));
            (Rect { origin: min, size: max - min }, Rect { origin: from, size: to - from })
        };
        let tiles = spans(1).flat_map(|y| spans(0).map(move |x| tile(x, y)));
        frame.draw_parts(canvas.clamp(true), tiles, Color::WHITE);
        Ok(())
    }

    pub fn load_picture(&self, cx: &Cx) -> Result<Option<Picture>> {
        if !self.def.image.is_empty() && !self.def.frame.is_empty() {
            return Err(Error::new("give either \"image\" or \"frame\", not both").at_key("frame"));
        }
        Picture::load(cx, &self.def.image, &self.def.frame)
    }

    pub fn shows(&self, picture: &Option<Picture>) -> bool {
        match (&self.picture, picture) {
            (Some(Picture::Image(own)), Some(Picture::Image(other))) => own == other,
            (Some(Picture::Frame(own)), Some(Picture::Frame(other))) => own == other,
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    pub fn show(&mut self, cx: &Cx, picture: Option<Picture>) -> Result {
        let [old, new] = [&self.picture, &picture].map(|it| it.as_ref().and_then(Picture::anchor));
        self.picture = picture;
        if old.or(new).is_some() {
            cx.node().set_natural_anchor(cx, new.unwrap_or(MIDDLE))?;
        }
        Ok(())
    }

    fn remember_frame(&mut self) {
        let Some(Picture::Frame(new)) = &self.picture else { return self.shown.clear() };
        if self.shown.iter().any(|(_, frame)| frame == new) {
            return;
        }
        self.shown.retain(|(name, frame)| frame.texture == new.texture && *name != self.def.frame);
        if self.shown.len() < MOST_REMEMBERED {
            self.shown.push((self.def.frame.clone(), new.clone()));
        }
    }

    pub fn change(&mut self, cx: &Cx, key: &str) -> Result {
        let SpriteDef { image, frame, .. } = &self.def;
        let (to_image, to_frame) =
            (key == "image" && !image.is_empty(), key == "frame" && !frame.is_empty());
        if matches!(key, "image" | "frame") {
            self.show(cx, Picture::load(cx, image, if to_image { "" } else { frame })?)?;
            self.remember_frame();
        }
        self.measure(cx)?;
        // Only now, since a refused change puts back just the key that was set.
        if to_image {
            self.def.frame = PartName::default();
        } else if to_frame {
            self.def.image = AssetPath::default();
        }
        Ok(())
    }

    pub fn draw(&self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let size = cx.node().size(cx)?;
        let [from, to] = [Vec2::ZERO, size].map(|corner| self.mirror(corner, size));
        let area = Rect { origin: from, size: to - from };
        canvas.blend(self.def.blend).filter(self.def.filter);
        if let (Some(image), None, false) = (self.whole_image(), self.def.insets, self.def.tile) {
            canvas.texture(&image.texture).quad(Quad::new(area));
            return Ok(());
        }
        let Some(frame) = self.frame().filter(|frame| frame.size().min_element() > 0.0) else {
            return Ok(());
        };
        match self.def.insets {
            _ if self.def.tile => self.draw_tiles(canvas, &frame, size)?,
            Some(insets) => frame.draw_sliced(canvas, area, insets, Color::WHITE),
            None => frame.draw(canvas, area, Color::WHITE),
        }
        Ok(())
    }
}
