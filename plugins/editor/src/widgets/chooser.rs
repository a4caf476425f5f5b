//! A list that is narrowed by typing, as the palette and the pickers are.

use std::sync::Arc;

use egui::{Align2, Id, Key, Modifiers, Role, Sense, Ui, WidgetInfo, vec2};

use crate::icons::Icon;
use crate::theme;

#[derive(Clone, Default)]
pub struct Choice {
    pub icon: Option<Icon>,
    pub title: String,
    /// Shown faintly after the title, and searched too.
    pub detail: String,
    /// Shown at the right end.
    pub shortcut: String,
    /// What choosing it gives.
    pub value: String,
}

impl Choice {
    pub fn new(title: impl Into<String>, value: impl Into<String>) -> Self {
        Self { title: title.into(), value: value.into(), ..Self::default() }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// How badly it matches a query in lower case.
    fn distance(&self, query: &str) -> Option<(u8, usize)> {
        let title = self.title.to_lowercase();
        let has_words = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        let mut letters = title.chars();
        let rank = if title.starts_with(query) {
            0
        } else if has_words(&title) {
            1
        } else if has_words(&format!("{} {title}", self.detail.to_lowercase())) {
            2
        } else if query.chars().all(|wanted| letters.any(|letter| letter == wanted)) {
            3
        } else {
            return None;
        };
        Some((rank, if query.is_empty() { 0 } else { title.len() }))
    }
}

fn matches(choices: &[Choice], query: &str) -> Vec<usize> {
    let query = query.trim().to_lowercase();
    let ranked = choices
        .iter()
        .zip(0..)
        .filter_map(|(choice, index)| Some((choice.distance(&query)?, index)));
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| index).collect()
}

#[derive(Clone)]
struct State {
    choices: Arc<[Choice]>,
    matches: Arc<[usize]>,
    query: String,
    current: usize,
    /// The frame in which it last showed.
    frame: u64,
}

const ROW: f32 = 24.0;

/// Gives the value of what is chosen. `list` is called when it first shows.
pub fn chooser(ui: &mut Ui, label: &str, list: impl FnOnce() -> Vec<Choice>) -> Option<String> {
    let (id, frame) = (ui.scope_id().with(label), ui.ctx().cumulative_frame_nr());
    let state = ui.data(|data| data.get_temp::<State>(id)).filter(|state| state.frame + 1 >= frame);
    let mut must_scroll = state.is_none();
    let mut state = state.unwrap_or_else(|| {
        let choices: Arc<[_]> = list().into();
        State {
            matches: (0..choices.len()).collect(),
            choices,
            query: String::new(),
            current: 0,
            frame,
        }
    });
    let pressed =
        |ui: &Ui, key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
    let (up, down, enter) =
        (pressed(ui, Key::ArrowUp), pressed(ui, Key::ArrowDown), pressed(ui, Key::Enter));
    let search = super::search_box(ui, label, &mut state.query);
    if !search.has_focus() {
        search.request_focus();
    }
    if search.changed() {
        (state.matches, state.current) = (matches(&state.choices, &state.query).into(), 0);
    }
    must_scroll |= search.changed() || up + down > 0;
    let count = state.matches.len();
    state.current = (state.current + down).saturating_sub(up).min(count.saturating_sub(1));
    let mut chosen = (enter > 0).then_some(state.current);

    ui.add_space(2.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    // It keeps its height while typing, so that a popup does not jump about.
    let height = ROW * state.choices.len().clamp(1, 12) as f32;
    let area = egui::ScrollArea::vertical()
        .auto_shrink(false)
        .max_height(height)
        .min_scrolled_height(height);
    area.show_rows(ui, ROW, count, |ui, rows| {
        if must_scroll {
            let top = ui.cursor().top() + ROW * (state.current as f32 - rows.start as f32);
            ui.scroll_to_rect(
                egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW),
                None,
            );
        }
        for place in rows {
            let choice = &state.choices[state.matches[place]];
            chosen =
                chosen.or(row(ui, id.with(place), choice, place == state.current).then_some(place));
        }
        if count == 0 {
            ui.weak(if state.choices.is_empty() {
                "  There is nothing to choose."
            } else {
                "  Nothing matches."
            });
        }
    });
    let chosen = chosen
        .and_then(|place| state.matches.get(place))
        .map(|index| state.choices[*index].value.clone());
    ui.data_mut(|data| data.insert_temp(id, State { frame, ..state }));
    chosen
}

fn row(ui: &mut Ui, id: Id, choice: &Choice, is_current: bool) -> bool {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let response = ui.interact(rect, id, Sense::CLICK);
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(choice.detail.clone()),
        ..WidgetInfo::selected(Role::ListBoxOption, true, is_current, &choice.title)
    });
    if is_current || response.hovered() {
        ui.painter().rect_filled(
            rect,
            theme::RADIUS,
            if is_current { theme::SELECTED } else { theme::BUTTON },
        );
    }
    let mut rest = rect.shrink2(vec2(8.0, 0.0));
    if let Some(icon) = choice.icon {
        icon.paint_at(ui.painter(), rest.left_center() + vec2(7.0, 0.0), theme::WEAK);
        rest.min.x += 22.0;
    }
    let shortcut = &choice.shortcut;
    rest.max.x = ui
        .painter()
        .text(rest.right_center(), Align2::RIGHT_CENTER, shortcut, theme::body(), theme::WEAK)
        .left();
    rest.min.x = super::paint_line(ui, rest, &choice.title, theme::body(), theme::TEXT) + 10.0;
    if rest.width() > 24.0 {
        super::paint_line(ui, rest, &choice.detail, theme::small(), theme::WEAK);
    }
    response.clicked()
}

/// A chooser that opens under a button when that is clicked.
pub fn chooser_popup(
    button: &egui::Response,
    label: &str,
    list: impl FnOnce() -> Vec<Choice>,
) -> Option<String> {
    let popup = egui::Popup::from_toggle_button_response(button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .accessible_name("Choices");
    let shown = popup.show(|ui| {
        ui.set_width(button.rect.width().max(440.0));
        chooser(ui, label, list).inspect(|_| ui.close())
    });
    shown?.inner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_match_comes_first() {
        let titles = ["Reset Layout", "Save All", "Show Assets", "Save", "Undo"];
        let choices = titles.map(|title| Choice::new(title, "").detail("File"));
        let found = |query| {
            matches(&choices, query).into_iter().map(|index| titles[index]).collect::<Vec<_>>()
        };
        assert_eq!(found(""), titles);
        assert_eq!(found("SAVE"), ["Save", "Save All"]);
        assert_eq!(found("all sa"), ["Save All"]);
        assert_eq!(found("file und"), ["Undo"]);
        assert_eq!(found("rstl"), ["Reset Layout"]);
    }
}
