//! Text, in bitmap fonts and in outline fonts.

mod bitmap;
mod brush;
mod caret;
mod characters;
mod content;
mod ellipsis;
mod fitting;
mod fonts;
mod label;
mod layout;
mod links;
mod markup;
mod outline;
mod placed;
mod shared;

use std::cell::RefMut;
use std::rc::Rc;

use copra::prelude::*;
use copra::standard::label::{LinkClicked, Text, TextLine, TextProvider, escape_markup};

use fonts::{Config, Fonts};
use label::{LabelComponent, check_length};
pub use markup::Markup;
use outline::Language;
use placed::Placed;
use shared::Shared;

#[derive(Default)]
struct Labels {
    shared: Rc<Shared>,
}

impl Plugin for Labels {
    fn register(registry: &mut Registry) {
        registry.runs_in_edit_mode();
        registry.needs_restart().event::<LinkClicked>();
        registry.component::<LabelComponent>().interface::<Text, Self>().config::<Config>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.shared = cx.state();
        *self.shared.fonts.borrow_mut() = Fonts::new(cx, cx.config()?)?;
        self.shared.painter.borrow().atlas.report(cx);
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        let atlas = &mut self.shared.painter.borrow_mut().atlas;
        let sharpness = &mut *self.shared.sharpness.borrow_mut();
        if sharpness.is_empty() {
            atlas.release(cx);
        } else if atlas.empty_if_over_budget(cx) {
            sharpness.redraw_all(cx);
        } else {
            sharpness.redraw_rescaled(cx);
        }
        Ok(())
    }

    /// The engine does not know which labels use the config's fonts or the images of markup.
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.is_a::<FileChanged>() { self.renew(cx) } else { Ok(()) }
    }
}

fn component(cx: &Cx, label: Label) -> Result<RefMut<'_, LabelComponent>> {
    label.downcast::<LabelComponent>(cx).context("the label is gone")?.get(cx)
}

impl Labels {
    /// Has every label take up its fonts and images anew: now, or when it is next enabled.
    fn renew(&self, cx: &Cx) -> Result {
        let fonts = &mut *self.shared.fonts.borrow_mut();
        if let Err(error) = fonts.renew(cx) {
            cx.warn(error);
        }
        for label in cx.all::<LabelComponent>()? {
            label.get(cx)?.renew(cx, label.node(), fonts)?;
            label.redraw(cx)?;
        }
        Ok(())
    }

    fn placed<T>(&self, cx: &Cx, label: Label, read: impl FnOnce(Placed<'_>) -> T) -> Result<T> {
        component(cx, label)?
            .placed(cx, label.node(), &mut self.shared.fonts.borrow_mut())
            .map(read)
    }
}

impl TextProvider for Labels {
    fn register_font(&mut self, cx: &Cx, name: &str, file: &str) -> Result {
        self.shared.fonts.borrow_mut().register(cx, name, file)?;
        let is_in_config = self.shared.fonts.borrow().is_default_or_fallback(name);
        if is_in_config { self.renew(cx) } else { Ok(()) }
    }

    fn caret(&mut self, cx: &Cx, label: Label, index: usize) -> Result<Rect> {
        self.placed(cx, label, |text| text.caret(index))
    }

    fn index_at(&mut self, cx: &Cx, label: Label, point: Vec2) -> Result<usize> {
        self.placed(cx, label, |text| text.index_at(point))
    }

    fn selection(
        &mut self,
        cx: &Cx,
        label: Label,
        start: usize,
        end: usize,
        rects: &mut Vec<Rect>,
    ) -> Result {
        self.placed(cx, label, |text| text.selection(start.min(end)..start.max(end), rects))
    }

    fn lines(&mut self, cx: &Cx, label: Label, lines: &mut Vec<TextLine>) -> Result {
        self.placed(cx, label, |text| lines.extend(text.text_lines()))
    }

    fn character_count(&mut self, cx: &Cx, label: Label) -> Result<u32> {
        Ok(component(cx, label)?.content().characters().count() as u32)
    }

    fn escape_markup(&mut self, _: &Cx, text: &str) -> Result<String> {
        Ok(escape_markup(text))
    }

    fn strip_markup(&mut self, cx: &Cx, source: &str) -> Result<String> {
        check_length(source)?;
        let mut markup = Markup::default();
        markup.load(cx, source)?;
        Ok(markup.text.replace(markup::OBJECT, ""))
    }

    fn set_language(&mut self, cx: &Cx, language: &str) -> Result {
        let has_changed =
            self.shared.fonts.borrow_mut().fallback.set_language(Language::new(language));
        if has_changed { self.renew(cx) } else { Ok(()) }
    }
}

copra::export_plugin!(Labels);
