//! The sprite as a component, which copies its shared data before a change.

use std::rc::Rc;

use copra::prelude::*;
use copra::reflect::{Encoder, Field, Schema, Wire, decode_record};

use crate::sharing::RecentSprites;
use crate::sprite::{MIDDLE, SpriteData};

pub struct SpriteComponent(Rc<SpriteData>);

impl Default for SpriteComponent {
    fn default() -> Self {
        Self(Rc::clone(&RecentSprites::get().blank))
    }
}

impl SpriteComponent {
    /// Its data to change, which no other sprite then shares.
    fn make_mut(&mut self) -> &mut SpriteData {
        Rc::make_mut(&mut self.0)
    }
}

impl Component for SpriteComponent {
    const TYPE: &'static str = "sprite";
    const ANCHOR: Option<Vec2> = Some(MIDDLE);
    const IS_LISTED: bool = false;

    fn on_load(&mut self, cx: &Cx) -> Result {
        let picture = self.0.load_picture(cx)?;
        if !self.0.shows(&picture) {
            self.make_mut().show(cx, picture)?;
        }
        self.0.measure(cx)?;
        if Rc::strong_count(&self.0) == 1 {
            RecentSprites::get().share(&mut self.0);
        }
        Ok(())
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        // In a saved scene it has been loaded already.
        if self.0.picture.is_none() { self.on_load(cx) } else { Ok(()) }
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        self.make_mut().change(cx, key)
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        self.0.draw(cx, canvas)
    }
}

impl Property for SpriteComponent {
    const TYPE_DOC: &'static str = "Shows a picture, or a frame of an atlas.";

    fn schema() -> Schema {
        SpriteData::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.0.encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        decode_record(value)
    }
}

impl Properties for SpriteComponent {
    fn fields() -> Vec<Field> {
        SpriteData::fields()
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        self.0.encode_entries(out);
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        self.0.get(key, out)
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        let recent = RecentSprites::get();
        if Rc::ptr_eq(&self.0, &recent.blank)
            && key == "image"
            && let Some(alike) = value.text().ok().and_then(|image| recent.plain(image))
        {
            self.0 = alike;
            return Ok(true);
        }
        let data = self.make_mut();
        // A long name would be allocated afresh.
        if key == "frame"
            && let Ok(wanted) = value.text()
            && let Some((name, _)) = data.shown.iter().find(|(name, _)| **name == *wanted)
        {
            data.def.frame = name.clone();
            return Ok(true);
        }
        data.set(key, value)
    }
}
