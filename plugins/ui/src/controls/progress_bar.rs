//! The progress bar.

use copra::prelude::*;
use copra::standard::ui::ProgressBarDef;

use super::caption::Caption;
use super::{Base, Common, Control, Kind};
use crate::check_finite;
use crate::look::Skin;

/// Shows how far a value is between two ends.
#[derive(Default, Properties)]
pub struct ProgressBar {
    #[property(flatten)]
    def: ProgressBarDef,
    #[property(skip)]
    track: Skin,
    #[property(skip)]
    fill: Skin,
    #[property(skip)]
    caption: Caption,
    /// The percentage that the caption shows.
    #[property(skip)]
    percentage: Option<u32>,
    /// It never has the focus.
    #[property(skip)]
    focused: bool,
}

impl ProgressBar {
    fn fraction(&self) -> f32 {
        let [value, min, max] = [self.def.value, self.def.min, self.def.max].map(f64::from);
        if value >= max { 1.0 } else { ((value - min) / (max - min)).clamp(0.0, 1.0) as f32 }
    }

    fn show_text(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let ProgressBarDef { ref text, ref font, font_size, show_percentage, .. } = self.def;
        // Only a bar that is full says 100.
        let rounded = ((self.fraction() * 100.0).round() as u32).min(99 + self.fraction() as u32);
        let percentage = (show_percentage && text.is_empty()).then_some(rounded);
        let is_new = std::mem::replace(&mut self.percentage, percentage) != percentage;
        let key = match key {
            None | Some("text" | "font" | "font_size") => key,
            Some(_) if is_new => Some("text"),
            Some(_) => return Ok(()),
        };
        let text = percentage.map_or_else(|| text.clone(), |number| format!("{number}%"));
        self.caption.configure(cx, base, key, (&text, font, font_size))
    }
}

impl Kind for ProgressBar {
    const TYPE: &'static str = "progress_bar";
    const TAKES_POINTER: bool = false;
}

impl Control for ProgressBar {
    fn common(&mut self) -> Common<'_> {
        Common { focused: &mut self.focused, focusable: false, disabled: self.def.disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let ProgressBarDef { value, min, max, .. } = self.def;
        for (name, number) in [("value", value), ("min", min), ("max", max)] {
            check_finite(name, &[number])?;
        }
        // Equal ends are a job with nothing to do, which is done.
        if min > max {
            let why = format!("\"min\" ({min}) must not be more than \"max\" ({max})");
            return Err(Error::new(why).at_key(key.unwrap_or("min")));
        }
        if key.is_none_or(|key| key.ends_with("look")) {
            self.track = Skin::load(cx, "track_look", &self.def.track_look)?;
            self.fill = Skin::load(cx, "fill_look", &self.def.fill_look)?;
        }
        self.show_text(cx, base, key)
    }

    fn natural_size(&self, cx: &Cx, _: &Base) -> Result<Vec2> {
        let (text, em) = (self.caption.size(cx)?, self.caption.em());
        let padded = if text == Vec2::ZERO { text } else { text + vec2(1.0, 0.125) * em };
        let picture = self.track.size().or(self.fill.size());
        Ok(picture.unwrap_or(padded.max(vec2(10.0, 2.0 / 3.0) * em)))
    }

    fn arrange(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let color = self.def.track_look.text_color.unwrap_or(base.theme.text_color);
        self.caption.place(cx, 0.5, base.size / 2.0, base.state.dim(color))
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let (whole, along) = (Rect::from_size(base.size), usize::from(base.size.y > base.size.x));
        let color = self.track.color(&self.def.track_look, base.theme.color);
        self.track.paint(canvas, base.rounded(whole, f32::INFINITY), color, base.state);
        let mut part = Rect::from_size(Vec2::ONE);
        part.size[along] = self.fraction();
        part.origin[along] = if self.def.reverse { 1.0 - self.fraction() } else { 0.0 };
        let mut filled = Rect { origin: part.origin * base.size, size: part.size * base.size };
        let color = self.fill.color(&self.def.fill_look, base.theme.accent_color);
        if !self.fill.stretches() {
            return self.fill.paint_part(canvas, part, filled, base.state.shade(color));
        }
        if self.fill.size().is_none() {
            // A short fill is a disc, which stays within the track's round end.
            let mut size = filled.size;
            size[1 - along] = size.min_element();
            filled = Rect::from_center(filled.center(), size);
        }
        self.fill.paint(canvas, base.rounded(filled, f32::INFINITY), color, base.state);
    }
}
