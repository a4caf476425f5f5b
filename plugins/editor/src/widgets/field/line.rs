//! The frame of one row: its label, the room for its value, and the button at its end.

use egui::{Align, Id, Layout, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use crate::icons::Icon;
use crate::{theme, widgets};

/// Where a value comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mark {
    /// The default, or the prefab.
    #[default]
    Unchanged,
    Changed,
    /// An instance of a prefab has its own value.
    Overridden,
}

pub struct Line<'a> {
    pub title: &'a str,
    /// The accessible name, which includes those of the rows around it.
    pub name: &'a str,
    pub doc: &'a str,
    pub depth: u8,
    pub mark: Mark,
    /// The button at its end, and the verb for it.
    pub button: Option<(Icon, &'a str)>,
    /// Whether it has rows inside, and if so whether they show at first.
    pub folds: Option<bool>,
}

pub struct LineResponse<R> {
    pub inner: R,
    pub label: Response,
    pub is_open: bool,
    pub is_button_clicked: bool,
}

const BUTTON: f32 = 20.0;

/// `font_size` is "Font Size".
pub fn title_of(key: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    key.split('_').map(capitalised).collect::<Vec<_>>().join(" ")
}

/// Opens or closes the rows inside the row of this name.
pub fn set_open(ui: &Ui, name: &str, is_open: bool) {
    ui.data_mut(|data| data.insert_temp(fold_id(name), is_open));
}

/// It is the same for each node, so that what is open stays so as the selection changes.
fn fold_id(name: &str) -> Id {
    Id::unique(("open", name))
}

impl Line<'_> {
    pub fn show<R>(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> LineResponse<R> {
        let (id, width) = (ui.scope_id().with((self.name, "row")), ui.available_width());
        let whole = Rect::from_min_size(ui.cursor().min, vec2(width, theme::ROW));
        let (label_rect, rest) =
            whole.split_left_right_at_x(whole.left() + (width * 0.37).clamp(70.0, 200.0).round());
        let (value_rect, button_rect) = rest.split_left_right_at_x(rest.right() - BUTTON);

        let label = ui.interact(
            label_rect,
            id,
            if self.folds.is_some() { Sense::click() } else { Sense::CLICK },
        );
        let mut is_open = self.folds.is_some_and(|at_first| {
            ui.data(|data| data.get_temp(fold_id(self.name))).unwrap_or(at_first)
        });
        if self.folds.is_some() && label.clicked() {
            is_open = !is_open;
            set_open(ui, self.name, is_open);
        }
        label.widget_info(|| match self.folds {
            Some(_) => WidgetInfo::selected(
                Role::DisclosureTriangle,
                true,
                is_open,
                format!("Expand {}", self.name),
            ),
            None => WidgetInfo::labeled(Role::Label, true, format!("{}:", self.name)),
        });
        let text_rect =
            label_rect.with_min_x(whole.left() + 14.0 + 10.0 * f32::from(self.depth.min(6)));
        if self.folds.is_some() {
            let arrow = if is_open { Icon::Down } else { Icon::Right };
            arrow.paint_at(ui.painter(), text_rect.left_center() - vec2(8.0, 0.0), theme::WEAK);
        }
        let color = match self.mark {
            Mark::Unchanged => theme::WEAK,
            Mark::Changed => theme::TEXT,
            Mark::Overridden => theme::PREFAB,
        };
        if self.mark == Mark::Overridden {
            ui.painter().rect_filled(
                whole.with_max_x(whole.left() + 2.0).shrink2(vec2(0.0, 2.0)),
                1,
                color,
            );
        }
        widgets::paint_line(
            ui,
            text_rect.with_max_x(text_rect.right() - 4.0),
            self.title,
            theme::body(),
            color,
        );
        let label = label.on_hover_ui(|ui| {
            widgets::heading(ui, self.title);
            widgets::doc_label(ui, self.doc);
        });

        let mut inside = ui.new_child(
            UiBuilder::new()
                .id_salt(self.name)
                .max_rect(value_rect)
                .layout(Layout::left_to_right(Align::Min)),
        );
        inside.spacing_mut().item_spacing.x = 3.0;
        let inner = contents(&mut inside);
        let height = inside.min_rect().height().max(theme::ROW);
        drop(inside);
        ui.allocate_space(vec2(width, height));

        let is_button_clicked = self.button.is_some_and(|(icon, verb)| {
            let color = if self.mark == Mark::Overridden { theme::PREFAB } else { theme::WEAK };
            let rect = button_rect.with_min_x(button_rect.left() + 2.0);
            let button = widgets::unfocusable_icon_at(
                ui,
                rect,
                id.with("button"),
                icon,
                &format!("{verb} {}", self.name),
                color,
            );
            button.on_hover_text(verb).clicked()
        });
        LineResponse { inner, label, is_open, is_button_clicked }
    }
}
