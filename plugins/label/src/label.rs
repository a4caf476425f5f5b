//! The component.

use copra::prelude::*;
use copra::standard::label::LabelDef;

use crate::Labels;
use crate::fonts::Font;
use crate::layout::{Layout, Placed};

const LONGEST_TEXT: usize = 100_000;
const LARGEST_LENGTH: f32 = 10_000.0;

#[derive(Default, Properties)]
pub struct LabelComponent {
    #[property(flatten)]
    def: LabelDef,
    #[property(skip)]
    font: Option<Font>,
    #[property(skip)]
    layout: Layout,
}

fn check(def: &LabelDef) -> Result {
    let limits = [
        ("font_size", def.font_size, 0.0),
        ("line_spacing", def.line_spacing, 0.0),
        ("letter_spacing", def.letter_spacing, -LARGEST_LENGTH),
        ("outline_width", def.outline_width, 0.0),
        ("shadow_blur", def.shadow_blur, 0.0),
        ("shadow_offset", def.shadow_offset.x, -LARGEST_LENGTH),
        ("shadow_offset", def.shadow_offset.y, -LARGEST_LENGTH),
    ];
    for (key, value, least) in limits {
        if !(least..=LARGEST_LENGTH).contains(&value) {
            let why = format!("{value} is not from {least} to {LARGEST_LENGTH}");
            return Err(Error::new(why).in_key(key));
        }
    }
    if def.wrap_width.is_some_and(|width| width.is_nan() || width < 0.0) {
        let why = "it must be 0 or more; leave it out for lines that never wrap";
        return Err(Error::new(why).in_key("wrap_width"));
    }
    if def.text.len() > LONGEST_TEXT {
        let why = format!("it is over {LONGEST_TEXT} bytes long; share it among several labels");
        return Err(Error::new(why).in_key("text"));
    }
    Ok(())
}

impl LabelComponent {
    /// The text as it lies in a box of this size.
    pub fn placed(&self, size: Vec2) -> Placed<'_> {
        Placed { def: &self.def, layout: &self.layout, size }
    }

    /// Lays the text out, and gives the node its size.
    fn measure(&mut self, cx: &Cx) -> Result {
        self.layout.clear();
        match &self.font {
            Some(Font::Bitmap(font)) => font.lay_out(cx, &self.def, &mut self.layout),
            Some(Font::Outline(typeface)) => {
                let fallback = &mut cx.plugin::<Labels>()?.fonts.fallback;
                typeface.borrow_mut().lay_out(cx, fallback, &self.def, &mut self.layout);
            }
            None => {}
        }
        cx.node().set_natural_size(cx, self.layout.size(self.def.line_spacing))
    }
}

impl Component for LabelComponent {
    const TYPE: &'static str = "label";
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, cx: &Cx) -> Result {
        check(&self.def)?;
        let font = cx.plugin::<Labels>()?.fonts.find(cx, &self.def);
        self.font = Some(font.map_err(|error| error.at_key("font"))?);
        self.measure(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        check(&self.def)?;
        match key {
            "font" | "bold" | "italic" => self.on_load(cx),
            "text" | "font_size" | "wrap_width" | "line_spacing" | "letter_spacing" => {
                self.measure(cx)
            }
            _ => Ok(()),
        }
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let text = self.placed(cx.node().size(cx)?);
        let Labels { atlas, painter, sharpness, .. } = &mut *cx.plugin::<Labels>()?;
        canvas.blend(self.def.blend);
        match &self.font {
            Some(Font::Bitmap(font)) => {
                sharpness.forget(cx.component());
                font.draw(&text, canvas);
                Ok(())
            }
            Some(Font::Outline(typeface)) => {
                let level = sharpness.track(cx, self.def.font_size)?;
                typeface.borrow().draw(cx, &text, level, (atlas, painter), canvas)
            }
            None => Ok(()),
        }
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        cx.plugin::<Labels>()?.sharpness.leave(cx.component());
        Ok(())
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        cx.plugin::<Labels>()?.sharpness.forget(cx.component());
        Ok(())
    }
}
