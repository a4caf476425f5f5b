//! The parts of controls that need a node of their own, to be clipped or to lie above other nodes.

use std::rc::Rc;

use copra::prelude::*;
use copra::standard::ui::Look;

use crate::look::{Skin, State};
use crate::shape::Rounded;

/// A look, loaded.
#[derive(Clone, Default)]
pub struct Paint {
    skin: Rc<Skin>,
    pub color: Color,
    radius: f32,
}

impl Paint {
    /// An error blames the property `key`. Without a picture it is a shape with corners of `radius`.
    pub fn load(cx: &Cx, key: &str, look: &Look, plain: Color, radius: f32) -> Result<Self> {
        let skin = Skin::load(cx, key, look)?;
        Ok(Self { color: skin.color(look, plain), skin: Rc::new(skin), radius })
    }

    /// The picture's size, if there is one.
    pub fn size(&self) -> Option<Vec2> {
        self.skin.size()
    }
}

/// Fills its node's box. Controls add it to their internal nodes.
#[derive(Default, Properties)]
pub struct ControlPart {
    #[property(skip)]
    paint: Paint,
    #[property(skip)]
    state: State,
}

impl Component for ControlPart {
    const TYPE: &'static str = "control_part";
    const RUNS_IN_EDIT_MODE: bool = true;
    const IS_INTERNAL: bool = true;

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let (area, Paint { skin, color, radius }) =
            (Rect::from_size(cx.node().size(cx)?), &self.paint);
        let pixel = cx.screen().scale.max_element().max(0.01).recip();
        skin.paint(canvas, Rounded { area, radius: *radius, pixel }, *color, self.state);
        Ok(())
    }
}

/// A node with a [`ControlPart`], made when first needed.
#[derive(Clone, Copy, Default)]
pub struct Part(Handle<ControlPart>);

impl Part {
    pub fn make(&mut self, cx: &Cx, parent: Node, name: &str, z: i32) -> Result<Self> {
        if !self.0.exists(cx) {
            self.0 = parent.spawn(cx).name(name).z(z).add(ControlPart::default())?;
        }
        Ok(*self)
    }

    pub fn show(self, cx: &Cx, area: Rect, paint: &Paint, state: State) -> Result {
        self.0.set_position(cx, area.origin)?;
        self.0.set_size(cx, area.size)?;
        self.0.set_visible(cx, true)?;
        let mut part = self.0.get(cx)?;
        if !Rc::ptr_eq(&part.paint.skin, &paint.skin)
            || (part.paint.color, part.state) != (paint.color, state)
        {
            (part.paint, part.state) = (paint.clone(), state);
            self.0.redraw(cx)?;
        }
        Ok(())
    }

    pub fn hide(self, cx: &Cx) -> Result {
        if self.0.exists(cx) { self.0.set_visible(cx, false) } else { Ok(()) }
    }
}
