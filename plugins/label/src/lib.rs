//! Text, in bitmap fonts and in outline fonts.

mod bitmap;
mod caret;
mod fonts;
mod label;
mod layout;
mod outline;

use std::cell::RefMut;
use std::collections::BTreeMap;

use copra::prelude::*;
use copra::standard::label::{Text, TextLine, TextProvider};

use fonts::Fonts;
use label::LabelComponent;
use outline::{Atlas, Painter, Sharpness};

#[derive(Properties)]
struct Config {
    /// Font files, by the names that a label's `font` may give in their place.
    fonts: BTreeMap<String, String>,
    /// Whether the fonts installed on the machine are used. Off, text looks the same everywhere.
    #[property(default = true)]
    system_fonts: bool,
}

/// What all labels share.
#[derive(Default)]
struct Labels {
    fonts: Fonts,
    atlas: Atlas,
    painter: Painter,
    sharpness: Sharpness,
}

impl Plugin for Labels {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.component::<LabelComponent>().interface::<Text, Self>().config::<Config>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let config: Config = cx.config()?;
        self.fonts = Fonts::new(config.fonts, config.system_fonts);
        self.atlas.report(cx);
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        if self.sharpness.is_empty() {
            self.atlas.release(cx);
        } else if self.atlas.empty_if_over_budget(cx) {
            self.sharpness.redraw_all(cx);
        } else {
            self.sharpness.redraw_rescaled(cx);
        }
        Ok(())
    }
}

fn component(cx: &Cx, label: Label) -> Result<RefMut<'_, LabelComponent>> {
    label.downcast::<LabelComponent>(cx).context("the label is gone")?.get(cx)
}

impl TextProvider for Labels {
    fn register_font(&mut self, cx: &Cx, name: &str, file: &str) -> Result {
        self.fonts.register(cx, name, file)
    }

    fn caret(&mut self, cx: &Cx, label: Label, index: usize) -> Result<Rect> {
        Ok(component(cx, label)?.placed(label.size(cx)?).caret(index))
    }

    fn index_at(&mut self, cx: &Cx, label: Label, point: Vec2) -> Result<usize> {
        Ok(component(cx, label)?.placed(label.size(cx)?).index_at(point))
    }

    fn selection(
        &mut self,
        cx: &Cx,
        label: Label,
        start: usize,
        end: usize,
        rects: &mut Vec<Rect>,
    ) -> Result {
        let bytes = start.min(end)..start.max(end);
        component(cx, label)?.placed(label.size(cx)?).selection(bytes, rects);
        Ok(())
    }

    fn lines(&mut self, cx: &Cx, label: Label, lines: &mut Vec<TextLine>) -> Result {
        lines.extend(component(cx, label)?.placed(label.size(cx)?).text_lines());
        Ok(())
    }
}

copra::export_plugin!(Labels);
