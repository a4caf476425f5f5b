//! The render target.

use std::path::Path;

use copra::draw::{TextureOptions, View, ViewOptions};
use copra::prelude::*;
use copra::standard::effects::{RenderTargetDef, TargetDrawn, TargetMode};
use copra::standard::image::Image;

use crate::{Tracking, check, png_file};

const LONGEST_SIDE: f32 = 8192.0;

#[derive(Default, Properties)]
pub struct Target {
    #[property(flatten)]
    def: RenderTargetDef,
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
    #[property(skip)]
    announced: bool,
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

    fn make_texture(&mut self, cx: &Cx) -> Result {
        let size = self.area(cx, cx.node())?.size;
        let screen = cx.screen().scale.max_element().min(LONGEST_SIDE / size.max_element());
        let resolution = self.def.resolution.unwrap_or(screen);
        let pixels = (size * resolution).round().max(Vec2::ONE);
        if !pixels.is_finite() || pixels.max_element() > LONGEST_SIDE {
            let (width, height) = pixels.into();
            let why =
                format!("it makes {width} by {height} pixels; a side has {LONGEST_SIDE} at most");
            return Err(Error::new(why).in_key("resolution"));
        }
        let mut options = TextureOptions::target();
        options.filter = self.def.filter;
        self.texture = Texture::new(cx, pixels.as_uvec2(), &[], options)?;
        self.restart();
        // The scale that rounding has left, so that a sprite is as wide as the area.
        let image = Image::new(self.texture.clone(), pixels.max_element() / size.max_element());
        let named = !self.def.image.is_empty();
        self.image = named.then(|| cx.insert_asset(&self.def.image, image)).transpose()?;
        Ok(())
    }

    fn restart(&mut self) {
        (self.first_drawn, self.announced) = (None, false);
    }

    fn is_drawn(&self, cx: &Cx) -> bool {
        self.first_drawn.is_some_and(|frame| frame < cx.time().frame)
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

    pub fn save(&self, cx: &Cx, file: &Path) -> Result {
        if !self.is_drawn(cx) {
            bail!("the render target has not been drawn yet; wait for its `target_drawn` event");
        }
        png_file::save(file, self.texture.size(), self.texture.read(cx)?)
    }
}

impl Tracking for Target {
    fn track(&mut self, cx: &Cx, this: Handle<Self>, _: f32) -> Result {
        let drawn = self.is_drawn(cx);
        if drawn && !std::mem::replace(&mut self.announced, true) {
            this.emit(cx, TargetDrawn::default())?;
        }
        if !drawn && this.is_shown(cx) {
            self.first_drawn = Some(cx.time().frame);
        }
        self.look(cx, this.node(), drawn && self.def.mode == TargetMode::Once)
    }
}

impl Component for Target {
    const TYPE: &'static str = "render_target";

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.check()?;
        self.make_texture(cx)?;
        self.look(cx, cx.node(), true)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        self.check()?;
        match key {
            "image" | "resolution" | "filter" => self.make_texture(cx)?,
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
