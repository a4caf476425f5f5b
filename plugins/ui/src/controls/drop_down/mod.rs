//! The drop-down.

mod popup;

use copra::prelude::*;
use copra::standard::ui::{DropDownDef, SelectionChanged};

use super::caption::Caption;
use super::{AnyControl, Base, Common, Control, Kind, active};
use crate::look::{Skin, State};
use crate::{check_index, report_error, shape};
use popup::{Outcome, Popup};

/// Of more options than this, only those with the longest text are measured for the width.
const MOST_MEASURED: usize = 32;

/// A button that opens a list of options.
#[derive(Default, Properties)]
pub struct DropDown {
    #[property(flatten)]
    def: DropDownDef,
    #[property(skip)]
    skin: Skin,
    #[property(skip)]
    arrow: Skin,
    #[property(skip)]
    caption: Caption,
    /// The size of the largest text that it may show.
    #[property(skip)]
    largest: Vec2,
    #[property(skip)]
    popup: Option<Popup>,
}

impl DropDown {
    fn arrow_size(&self) -> Vec2 {
        self.arrow.size().unwrap_or(vec2(0.55, 0.3) * self.caption.em())
    }

    /// The room at each side of the text and of the arrow.
    fn padding(&self) -> f32 {
        self.caption.em() * 2.0 / 3.0
    }

    fn text_color(&self, base: &Base) -> Color {
        base.state.dim(self.def.look.text_color.unwrap_or(base.theme.text_color))
    }

    fn show_text(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let DropDownDef { options, selected, text, font, font_size, .. } = &self.def;
        let shown = selected.and_then(|index| options.get(index as usize)).unwrap_or(text);
        self.caption.configure(cx, base, key, (shown, font, *font_size))
    }

    /// So that it keeps one width whichever option is chosen.
    fn measure(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let DropDownDef { options, text, font, font_size, .. } = &self.def;
        let mut texts: Vec<_> = options.iter().chain([text]).collect();
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        self.largest = Vec2::ZERO;
        for text in texts.into_iter().take(MOST_MEASURED) {
            self.caption.configure(cx, base, Some("text"), (text, font, *font_size))?;
            self.largest = self.largest.max(self.caption.size(cx)?);
        }
        Ok(())
    }

    fn open(&mut self, cx: &Cx, base: &mut Base) -> Result {
        if !self.def.options.is_empty() {
            self.popup =
                Some(Popup::open(cx, base, &self.def, (self.largest.x, self.caption.em()))?);
        }
        base.invalidate();
        Ok(())
    }

    fn close(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let Some(popup) = self.popup.take() else { return Ok(()) };
        base.invalidate();
        popup.close(cx)
    }

    /// True if the event was for its open list.
    fn on_popup_event(&mut self, cx: &Cx, base: &mut Base, event: &Event<'_>) -> Result<bool> {
        let Some(popup) = &self.popup else { return Ok(false) };
        match popup.on_event(cx, event, &self.def.options)? {
            None => return Ok(false),
            Some(Outcome::Browsed) => {}
            Some(Outcome::Chose(index)) if self.def.selected != Some(index) => {
                self.def.selected = Some(index);
                self.show_text(cx, base, Some("text"))?;
                self.close(cx, base)?;
                let mut changed = SelectionChanged::default();
                changed.selected = Some(index);
                base.announce(cx, &self.def.event, &changed)?;
            }
            Some(_) => self.close(cx, base)?,
        }
        Ok(true)
    }
}

/// Gives an event to the drop-down that is open, whose list is not among its descendants. True if
/// it was used.
pub fn offer_to_popup(cx: &Cx, event: &Event<'_>) -> bool {
    popup::EVENTS.contains(&event.name())
        && active::all(cx).any(|control| {
            let AnyControl::DropDown(handle) = control else { return false };
            let offer = || handle.get(cx)?.with(|it, base| it.on_popup_event(cx, base, event));
            report_error(cx, *handle, offer())
        })
}

impl Kind for DropDown {
    const TYPE: &'static str = "drop_down";
}

impl Control for DropDown {
    fn common(&mut self) -> Common<'_> {
        let DropDownDef { ref mut focused, focusable, disabled, .. } = self.def;
        Common { focused, focusable, disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let count = self.def.options.len();
        if key == Some("options") {
            self.def.selected = self.def.selected.filter(|&index| (index as usize) < count);
        }
        check_index("selected", self.def.selected, count, "options")?;
        if self.def.max_rows == 0 {
            return Err(Error::new("it must be 1 or more, not 0").in_key("max_rows"));
        }
        if key.is_none_or(|key| key.ends_with("look")) {
            let def = &self.def;
            self.skin = Skin::load(cx, "look", &def.look)?;
            self.arrow = Skin::load(cx, "arrow_look", &def.arrow_look)?;
            // A fault in one of the list's must not wait until it opens.
            Skin::load(cx, "popup_look", &def.popup_look)?;
            Skin::load(cx, "selected_look", &def.selected_look)?;
            Skin::load(cx, "hover_look", &def.hover_look)?;
            Skin::load(cx, "bar_look", &def.bar_look)?;
        }
        self.show_text(cx, base, key)?;
        if matches!(key, None | Some("options" | "text" | "font" | "font_size")) {
            self.measure(cx, base)?;
        }
        // An open list that shows other options than there are would choose the wrong one.
        if key == Some("options") {
            self.close(cx, base)?;
        }
        self.show_text(cx, base, Some("text"))
    }

    fn stop(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.close(cx, base)
    }

    fn natural_size(&self, _: &Cx, _: &Base) -> Result<Vec2> {
        let em = self.caption.em();
        let padded = self.largest + vec2(3.0 * self.padding() + self.arrow_size().x, 0.75 * em);
        Ok(match self.skin.size() {
            Some(picture) if self.skin.stretches() => picture.max(padded),
            Some(picture) => picture,
            None => padded.max(vec2(8.0, 2.0) * em),
        })
    }

    fn arrange(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let room = (base.size.x - 2.5 * self.padding() - self.arrow_size().x).max(0.0);
        self.caption.limit_width(cx, room)?;
        let color = self.text_color(base);
        let faint = if self.def.selected.is_none() { color.with_alpha(color.a / 2) } else { color };
        self.caption.place(cx, 0.0, vec2(self.padding(), base.size.y / 2.0), faint)
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let (em, size) = (self.caption.em(), self.arrow_size());
        let outline = base.rounded(Rect::from_size(base.size), em / 3.0);
        let state = if self.popup.is_some() { State::Hover } else { base.state };
        self.skin.paint(canvas, outline, self.skin.color(&self.def.look, base.theme.color), state);
        let center = vec2(base.size.x - self.padding() - size.x / 2.0, base.size.y / 2.0);
        let arrow = base.rounded(Rect::from_center(center, size), 0.0);
        let plain = self.def.look.text_color.unwrap_or(base.theme.text_color);
        let color = base.state.dim(self.arrow.color(&self.def.arrow_look, plain));
        match self.arrow.size() {
            Some(_) => self.arrow.paint(canvas, arrow, color, State::Normal),
            None => shape::chevron(canvas, arrow, em / 9.0, self.popup.is_some(), color),
        }
        base.ring(canvas, outline);
    }

    fn is_moving(&self) -> bool {
        self.popup.is_some()
    }

    fn animate(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let Some(popup) = &mut self.popup else { return Ok(()) };
        if self.def.disabled || !base.this.is_shown(cx) || !popup.is_foremost(cx)? {
            return self.close(cx, base);
        }
        popup.follow(cx, base, self.caption.em())
    }

    fn click(&mut self, cx: &Cx, base: &mut Base) -> Result {
        if self.popup.is_some() { self.close(cx, base) } else { self.open(cx, base) }
    }
}
