//! The component.

use copra::prelude::*;
use copra::standard::label::{LabelDef, LinkClicked};

use crate::brush::Brush;
use crate::content::Content;
use crate::fitting::{Fitted, Typesetter};
use crate::fonts::{Font, Fonts};
use crate::links::Links;
use crate::markup::Markup;
use crate::placed::Placed;
use crate::shared::Shared;

const LONGEST_TEXT: usize = 100_000;
const LARGEST_LENGTH: f32 = 10_000.0;

/// Shows text. The node has the text's size, unless it is given one to align the text in.
#[derive(Default, Properties)]
pub struct LabelComponent {
    #[property(flatten)]
    def: LabelDef,
    /// Whether its markup went bad while the game ran, which must not keep a save from loading.
    #[property(hidden)]
    has_bad_markup: bool,
    /// What the text becomes if `markup` is switched. A translation with brackets in its arguments
    /// gives this, so that they never become tags.
    #[property(hidden)]
    text_if_switched: Option<String>,
    #[property(skip)]
    markup: Option<Box<Markup>>,
    #[property(skip)]
    font: Option<Font>,
    /// The [`Fonts::revision`] that `font` is of.
    #[property(skip)]
    revision: u32,
    #[property(skip)]
    fitted: Fitted,
    #[property(skip)]
    links: Links,
}

pub fn check_length(text: &str) -> Result {
    if text.len() > LONGEST_TEXT {
        bail!("it is over {LONGEST_TEXT} bytes long; share it among several labels");
    }
    Ok(())
}

fn check(def: &LabelDef) -> Result {
    let limits = [
        ("font_size", def.font_size, 0.0),
        ("bitmap_size", def.bitmap_size.unwrap_or_default(), 0.0),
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
    check_length(&def.text).map_err(|error| error.in_key("text"))
}

fn content<'a>(def: &'a LabelDef, markup: Option<&'a Markup>, font: Option<&Font>) -> Content<'a> {
    let em = match font {
        Some(Font::Bitmap(font)) => def.bitmap_size.unwrap_or(font.em()),
        _ => def.font_size,
    };
    let plain = Content::plain(def);
    Content { text: markup.map_or(plain.text, |markup| &markup.text), markup, em, ..plain }
}

impl LabelComponent {
    pub fn content(&self) -> Content<'_> {
        content(&self.def, self.markup.as_deref(), self.font.as_ref())
    }

    /// The text as it lies in its node.
    pub fn placed(&mut self, cx: &Cx, node: Node, fonts: &mut Fonts) -> Result<Placed<'_>> {
        let font = self.font.as_ref().context("the label has no font")?;
        let content = content(&self.def, self.markup.as_deref(), Some(font));
        let setter = Typesetter { cx, font, fallback: &mut fonts.fallback, content };
        Ok(self.fitted.place(setter, content, node.size(cx)?))
    }

    fn read_markup(&mut self, cx: &Cx) -> Result {
        if !self.def.markup {
            self.markup = None;
            return Ok(());
        }
        self.markup.get_or_insert_default().load(cx, &self.def.text)
    }

    /// Text that arrives while a game runs, as from a translator, must not stop it.
    fn read_markup_leniently(&mut self, cx: &Cx) {
        let (read, had_bad_markup) = (self.read_markup(cx), self.has_bad_markup);
        self.has_bad_markup = read.is_err();
        if let (Err(error), false) = (read, had_bad_markup) {
            cx.warn(format!("bad markup in {:?}: {error}", format!("{:.60}", self.def.text)));
        }
    }

    fn find_font(&mut self, cx: &Cx, fonts: &mut Fonts) -> Result {
        let font = fonts.find(cx, &self.def, self.markup.as_deref());
        self.font = Some(font.map_err(|error| error.at_key("font"))?);
        self.revision = fonts.revision;
        Ok(())
    }

    /// Lays the text out, and gives the node its size.
    fn measure(&mut self, cx: &Cx, node: Node, fonts: &mut Fonts) -> Result {
        let Some(font) = &self.font else { return Ok(()) };
        let content = content(&self.def, self.markup.as_deref(), Some(font));
        let mut setter = Typesetter { cx, font, fallback: &mut fonts.fallback, content };
        let size = self.fitted.measure(&mut setter);
        node.set_natural_size(cx, fonts.fallback.system.repeatable_size(cx, content.text, size)?)
    }

    /// Takes up the fonts and images anew, if the language or a file has changed.
    pub fn renew(&mut self, cx: &Cx, node: Node, fonts: &mut Fonts) -> Result {
        if self.revision == fonts.revision {
            return Ok(());
        }
        self.read_markup_leniently(cx);
        if let Err(error) = self.find_font(cx, fonts) {
            cx.warn(error.context("a label keeps its old font"));
        }
        self.measure(cx, node, fonts)
    }
}

impl Component for LabelComponent {
    const TYPE: &'static str = "label";
    const RUNS_IN_EDIT_MODE: bool = true;
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, cx: &Cx) -> Result {
        check(&self.def)?;
        match self.has_bad_markup {
            true => self.read_markup_leniently(cx),
            false => self.read_markup(cx).map_err(|error| error.in_key("text"))?,
        }
        let shared = cx.state::<Shared>();
        let fonts = &mut *shared.fonts.borrow_mut();
        self.find_font(cx, fonts)?;
        self.measure(cx, cx.node(), fonts)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        match (key, &mut self.text_if_switched) {
            ("text", _) => self.text_if_switched = None,
            ("markup", Some(other)) if self.def.markup != self.markup.is_some() => {
                std::mem::swap(other, &mut self.def.text);
            }
            _ => {}
        }
        check(&self.def)?;
        let shared = cx.state::<Shared>();
        let fonts = &mut *shared.fonts.borrow_mut();
        match key {
            "text" if !self.def.markup => {}
            "text" | "markup" => {
                self.read_markup_leniently(cx);
                self.find_font(cx, fonts)?;
            }
            "font" | "bold" | "italic" => self.find_font(cx, fonts)?,
            "font_size" | "bitmap_size" | "wrap_width" | "line_spacing" | "letter_spacing"
            | "autowrap" | "overflow" => {}
            _ => return Ok(()),
        }
        self.measure(cx, cx.node(), fonts)
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.renew(cx, cx.node(), &mut cx.state::<Shared>().fonts.borrow_mut())
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let shared = cx.state::<Shared>();
        let Some(font) = &self.font else { return Ok(()) };
        let content = content(&self.def, self.markup.as_deref(), Some(font));
        let fallback = &mut shared.fonts.borrow_mut().fallback;
        let setter = Typesetter { cx, font, fallback, content };
        let text = self.fitted.place(setter, content, cx.node().size(cx)?);
        let mut brush = Brush::new(canvas.blend(self.def.blend), &text);
        let sharpness = &mut *shared.sharpness.borrow_mut();
        match font {
            Font::Bitmap(font) => {
                sharpness.forget(cx.component());
                font.draw(&text, &mut brush);
            }
            Font::Outline(family) => {
                let pixels_per_unit = sharpness.track(cx, content.em * text.scale)?;
                shared.painter.borrow_mut().draw(cx, family, &text, pixels_per_unit, &mut brush)?;
            }
        }
        brush.images(&text);
        self.links.place(cx, &text)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let link = self.links.clicked(event).zip(self.markup.as_ref());
        let Some(url) = link.and_then(|(link, markup)| markup.links.get(usize::from(link))) else {
            return Ok(());
        };
        let mut clicked = LinkClicked::default();
        clicked.url.clone_from(url);
        cx.emit(clicked)
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.links.disable_from(cx, 0);
        cx.state::<Shared>().sharpness.borrow_mut().leave(cx.component());
        Ok(())
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        self.links.destroy(cx);
        cx.state::<Shared>().sharpness.borrow_mut().forget(cx.component());
        Ok(())
    }
}
