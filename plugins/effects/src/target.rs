//! The render target.

use copra::draw::{TextureOptions, View, ViewOptions};
use copra::glam::UVec2;
use copra::prelude::*;
use copra::standard::effects::{RenderTargetDef, TargetDrawn, TargetMode};
use copra::standard::image::Image;

use crate::{Tracking, check, image_users, png_file};

const LONGEST_SIDE: f32 = 8192.0;

/// Draws its node's descendants into a texture. Sprites and materials use that as an image.
#[derive(Default, Properties)]
pub struct Target {
    #[property(flatten)]
    def: RenderTargetDef,
    /// The texture, while it holds a picture that could not be drawn again. A save keeps that.
    #[property(hidden)]
    picture: Texture,
    /// The size of the area that the texture was made for, which is the image's size in units.
    #[property(hidden)]
    units: Vec2,
    /// Whether `target_drawn` has been sent since it started.
    #[property(hidden)]
    announced: bool,
    #[property(skip)]
    texture: Texture,
    /// Keeps the name known.
    #[property(skip)]
    image: Option<Asset<Image>>,
    #[property(skip)]
    view: Option<(View, ViewOptions)>,
    /// The frame in which it was first drawn since it started.
    #[property(skip)]
    first_drawn: Option<u64>,
    /// Whether it has come from a file that was saved after it had been drawn.
    #[property(skip)]
    is_from_save: bool,
    /// The size in pixels that the screen called for in the last frame.
    #[property(skip)]
    wanted: UVec2,
    /// Whether the users of its image still show an older texture.
    #[property(skip)]
    is_new_to_users: bool,
}

impl Target {
    fn check(&self) -> Result {
        if self.def.image.contains(['.', '/', '\\', '#']) {
            let why = "it names an image in memory, so it cannot hold `.`, `/`, `\\` or `#`";
            return Err(Error::new(why).in_key("image"));
        }
        check::area("area", self.def.area)?;
        check::positive("resolution", self.def.resolution.unwrap_or(1.0))
    }

    fn area(&self, cx: &Cx, node: Node) -> Result<Rect> {
        let size = node.size(cx)?;
        let own = (size.min_element() > 0.0).then_some(Rect::from_size(size));
        Ok(self.def.area.or(own).unwrap_or_else(|| cx.screen().visible))
    }

    /// The size of a texture for an area of this size.
    fn pixels(&self, cx: &Cx, units: Vec2) -> Result<UVec2> {
        let screen = cx.screen().scale.max_element().min(LONGEST_SIDE / units.max_element());
        let pixels = (units * self.def.resolution.unwrap_or(screen)).round().max(Vec2::ONE);
        if !pixels.is_finite() || pixels.max_element() > LONGEST_SIDE {
            let (width, height) = pixels.into();
            let why =
                format!("it makes {width} by {height} pixels; a side has {LONGEST_SIDE} at most");
            return Err(Error::new(why).in_key("resolution"));
        }
        Ok(pixels.as_uvec2())
    }

    fn make_texture(&mut self, cx: &Cx, units: Vec2) -> Result {
        let mut options = TextureOptions::target();
        options.filter = self.def.filter;
        let texture = Texture::new(cx, self.pixels(cx, units)?, &[], options)?;
        self.is_new_to_users = self.view.is_some();
        self.use_texture(cx, texture, units)
    }

    fn use_texture(&mut self, cx: &Cx, texture: Texture, units: Vec2) -> Result {
        // The scale that rounding has left, so that a sprite is as wide as the area.
        let scale = texture.size().max_element() as f32 / units.max_element();
        let image = Image::new(texture.clone(), scale);
        (self.texture, self.units) = (texture, units);
        let named = !self.def.image.is_empty();
        self.image = named.then(|| cx.insert_asset(&self.def.image, image)).transpose()?;
        Ok(())
    }

    /// Keeps a target that is drawn in every frame as sharp as the screen, once that has settled.
    fn follow_screen(&mut self, cx: &Cx, node: Node) -> Result {
        let is_whole_screen = self.def.area.is_none() && node.size(cx)?.min_element() <= 0.0;
        let units = if is_whole_screen { cx.screen().visible.size } else { self.units };
        let Ok(wanted) = self.pixels(cx, units) else { return Ok(()) };
        let has_settled = std::mem::replace(&mut self.wanted, wanted) == wanted;
        if has_settled && wanted != self.texture.size() {
            self.make_texture(cx, units)?;
        }
        Ok(())
    }

    fn restart(&mut self) {
        (self.first_drawn, self.announced) = (None, false);
        self.picture = Texture::default();
    }

    fn is_drawn(&self, cx: &Cx) -> bool {
        self.picture == self.texture
            || self.first_drawn.is_some_and(|frame| frame < cx.time().frame)
    }

    fn look(&mut self, cx: &Cx, node: Node, frozen: bool) -> Result {
        let mut options = ViewOptions::capture(&self.texture, self.area(cx, node)?);
        let keep = self.def.mode == TargetMode::Accumulate && self.is_drawn(cx);
        options.clear = (!keep).then_some(self.def.clear_color);
        options.exclusive = !self.def.show;
        options.frozen = frozen;
        match &mut self.view {
            Some((_, last)) if *last == options => {}
            Some((view, last)) => *last = view.set(cx, &options).map(|()| options)?,
            None => self.view = Some((View::new(cx, node, &options)?, options)),
        }
        Ok(())
    }

    pub fn save(&self, cx: &Cx, file: &str) -> Result {
        if !self.is_drawn(cx) {
            bail!("the render target has not been drawn yet; wait for its `target_drawn` event");
        }
        png_file::save(cx, file, self.texture.size(), self.texture.read(cx)?)
    }
}

impl Tracking for Target {
    fn track(&mut self, cx: &Cx, this: Handle<Self>, _: f32) -> Result {
        let drawn = self.is_drawn(cx);
        if self.def.mode == TargetMode::EveryFrame {
            self.follow_screen(cx, this.node())?;
        }
        if std::mem::take(&mut self.is_new_to_users) && !self.def.image.is_empty() {
            image_users::refresh(cx, this.node(), &self.def.image)?;
        }
        if drawn && !std::mem::replace(&mut self.announced, true) {
            this.emit(cx, TargetDrawn::default())?;
        }
        if !drawn && this.is_shown(cx) {
            self.first_drawn = Some(cx.time().frame);
        }
        self.look(cx, this.node(), drawn && self.def.mode == TargetMode::Once)?;
        // By the time that anything can save it, this frame has been drawn.
        if self.def.mode != TargetMode::EveryFrame && self.first_drawn.is_some() {
            self.picture = self.texture.clone();
        }
        Ok(())
    }
}

impl Component for Target {
    const TYPE: &'static str = "render_target";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.check()?;
        self.is_from_save = self.announced || self.picture != Texture::default();
        let is_saved = self.units.min_element() > 0.0 && self.units.is_finite();
        let units = if is_saved { self.units } else { self.area(cx, cx.node())?.size };
        if self.picture == Texture::default() {
            self.make_texture(cx, units)?;
        } else {
            self.use_texture(cx, self.picture.clone(), units)?;
        }
        // What comes before it in the file may have found the image of the scene that this replaces.
        self.is_new_to_users = self.is_from_save;
        self.look(cx, cx.node(), true)
    }

    // A prefab starts afresh, where a saved scene goes on.
    fn start(&mut self, _: &Cx) -> Result {
        if self.is_from_save {
            self.restart();
        }
        Ok(())
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        self.check()?;
        match key {
            "image" | "resolution" | "filter" => {
                self.make_texture(cx, self.area(cx, cx.node())?.size)?;
                self.restart();
            }
            "mode" => self.restart(),
            _ => {}
        }
        Ok(())
    }

    // The view stays, so that the descendants do not spill into the scene.
    fn on_disable(&mut self, cx: &Cx) -> Result {
        if cx.component().exists(cx) { self.look(cx, cx.node(), true) } else { Ok(()) }
    }
}
