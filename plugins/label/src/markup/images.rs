//! The pictures of `[img]`.

use copra::prelude::*;
use copra::standard::image::Picture;

pub struct InlineImage {
    path: String,
    /// The width and height that the tag gives.
    wanted: [Option<f32>; 2],
    /// None if it could not be loaded.
    picture: Option<(Picture, Frame)>,
}

impl InlineImage {
    pub fn new(path: String, wanted: [Option<f32>; 2]) -> Self {
        Self { path, wanted, picture: None }
    }

    pub fn load(&mut self, cx: &Cx) -> Result {
        // No bundle would have such a file, and text must not be able to show just any.
        let path = AssetPath::default().sibling(&self.path);
        if path.starts_with("../") || path.starts_with('/') || path.get(1..3) == Some(":/") {
            bail!("[img]: {path} is outside the game's assets; give a path within them");
        }
        let image = || cx.load(&self.path).map(Picture::Image);
        let frame = || cx.load(&self.path).map(Picture::Frame);
        let picture = match self.path.contains('#') {
            true => frame().or_else(|error| image().map_err(|_| error)),
            false => image().or_else(|error| frame().map_err(|_| error)),
        };
        self.picture = Some(picture.context("[img]").map(|it| (it.clone(), it.frame()))?);
        Ok(())
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.picture.as_ref().map(|(_, frame)| frame)
    }

    pub fn size(&self) -> Vec2 {
        let own = self.frame().map(Frame::size).filter(|size| size.min_element() > 0.0);
        match (self.wanted, own) {
            ([Some(width), Some(height)], _) => vec2(width, height),
            (_, None) => Vec2::ZERO,
            ([Some(width), None], Some(own)) => own * (width / own.x),
            ([None, Some(height)], Some(own)) => own * (height / own.y),
            ([None, None], Some(own)) => own,
        }
    }
}
