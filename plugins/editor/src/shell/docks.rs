//! The places of the panels, their tabs, and the bars between them.

use copra_editor_model::{Document, DocumentId, Kind};
use egui::{
    Align, CornerRadius, CursorIcon, Id, Layout, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::editor::{Editor, FileKind, PanelId, file_name};
use crate::icons::Icon;
use crate::panel::Panel;
use crate::theme;
use crate::widgets::{self, Tab};

const GAP: f32 = 5.0;
const LEAST: f32 = 110.0;

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Bottom,
}

/// Takes a part off one side of `rest`, with a bar beside it that changes `size`.
fn split(ui: &Ui, rest: &mut Rect, side: Side, size: &mut f32, label: &str) -> Rect {
    let (axis, cursor) = match side {
        Side::Bottom => (1, CursorIcon::ResizeVertical),
        _ => (0, CursorIcon::ResizeHorizontal),
    };
    // A window that is too small for the sizes does not change them.
    let room = rest.size()[axis];
    let fit = |size: f32| size.max(LEAST).min((room - 2.0 * LEAST).max(room / 2.0)).round();
    let (whole, mut part, mut bar) = (*rest, *rest, *rest);
    if let Side::Left = side {
        part.max.x = whole.min.x + fit(*size);
        rest.min.x = part.max.x + GAP;
        (bar.min.x, bar.max.x) = (part.max.x, rest.min.x);
    } else {
        part.min[axis] = whole.max[axis] - fit(*size);
        rest.max[axis] = part.min[axis] - GAP;
        (bar.min[axis], bar.max[axis]) = (rest.max[axis], part.min[axis]);
    }
    let response =
        ui.interact(bar, Id::unique(label), Sense::DRAG).on_hover_and_drag_cursor(cursor);
    response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, label));
    if response.hovered() || response.dragged() {
        ui.painter().rect_filled(bar.shrink(1.5), 1, theme::ACCENT);
    }
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        let from_edge = if let Side::Left = side {
            pointer.x - whole.min.x
        } else {
            whole.max[axis] - pointer[axis]
        };
        *size = fit(from_edge - GAP / 2.0);
    }
    part
}

/// A part of the window that nothing can spill out of.
pub fn region(ui: &mut Ui, rect: Rect, label: &str, layout: Layout) -> Ui {
    let builder =
        UiBuilder::new().scope_id(Id::unique(("region", label))).max_rect(rect).layout(layout);
    let mut inner = ui.new_child(builder.accessibility_label(label).accessibility_role(Role::Pane));
    inner.shrink_clip_rect(rect);
    ui.ctx().accesskit_node_builder(inner.unique_id(), |node| {
        let (min, max) = (rect.min, rect.max);
        node.set_bounds(egui::accesskit::Rect::new(
            min.x.into(),
            min.y.into(),
            max.x.into(),
            max.y.into(),
        ));
    });
    inner
}

fn tab_strip(ui: &mut Ui, rect: Rect, label: &str) -> Ui {
    let mut strip = region(
        ui,
        rect.with_max_y(rect.top() + Tab::HEIGHT),
        label,
        Layout::left_to_right(Align::Center),
    );
    strip.spacing_mut().item_spacing.x = 1.0;
    strip
}

pub struct Docks<'a> {
    pub editor: &'a mut Editor,
    pub panels: &'a mut [(PanelId, Box<dyn Panel>)],
    /// The tab that the user asks to close.
    pub closing: Option<DocumentId>,
}

impl Docks<'_> {
    fn panel(&self, id: PanelId) -> Option<&dyn Panel> {
        let panel = self.panels.iter().find(|panel| panel.0 == id).map(|panel| &*panel.1);
        panel.filter(|panel| panel.is_available(self.editor))
    }

    pub fn show(&mut self, ui: &mut Ui, mut rest: Rect) {
        for (panel, fallback) in
            [(PanelId::Extensions, PanelId::Inspector), (PanelId::Play, PanelId::View)]
        {
            if self.editor.is_shown(panel) && self.panel(panel).is_none() {
                self.editor.show(fallback);
            }
        }
        let layout = &mut self.editor.layout;
        let (has_tree, has_assets) =
            (layout.is_shown(PanelId::Tree), layout.is_shown(PanelId::Assets));
        let mut docks: Vec<(Rect, &[PanelId])> = Vec::new();
        if has_tree || has_assets {
            let mut left = split(ui, &mut rest, Side::Left, &mut layout.left, "Left panels' edge");
            if has_tree && has_assets {
                let lower = split(ui, &mut left, Side::Bottom, &mut layout.assets, "Assets' edge");
                docks.push((lower, &[PanelId::Assets]));
            }
            docks.insert(0, (left, if has_tree { &[PanelId::Tree] } else { &[PanelId::Assets] }));
        }
        if PanelId::RIGHT.iter().any(|panel| layout.is_shown(*panel)) {
            docks.push((
                split(ui, &mut rest, Side::Right, &mut layout.right, "Inspector's edge"),
                &PanelId::RIGHT,
            ));
        }
        let bottom = if PanelId::BOTTOM.iter().any(|panel| layout.is_shown(*panel)) {
            split(ui, &mut rest, Side::Bottom, &mut layout.bottom, "Bottom panel's edge")
        } else {
            let strip = rest.with_min_y(rest.bottom() - Tab::HEIGHT);
            rest.max.y = strip.top();
            strip
        };
        docks.push((bottom, &PanelId::BOTTOM));
        for (rect, tabs) in docks {
            self.dock(ui, rect, tabs);
        }
        self.centre(ui, rest);
        self.windows(ui.ctx());
    }

    fn dock(&mut self, ui: &mut Ui, rect: Rect, tabs: &[PanelId]) {
        let mut strip = tab_strip(ui, rect, &format!("Tabs of {}", tabs[0].title()));
        for &id in tabs {
            let Some(badge) = self.panel(id).map(|panel| panel.badge(self.editor)) else {
                continue;
            };
            let is_active = self.editor.is_shown(id);
            if (Tab { icon: id.icon(), title: id.title(), is_active, badge, spare: 0.0 })
                .show(&mut strip)
                .clicked()
            {
                // The bottom panel folds away when its own tab is clicked.
                if is_active && tabs == PanelId::BOTTOM {
                    self.editor.hide(id)
                } else {
                    self.editor.show(id)
                }
            }
        }
        drop(strip);
        let shown = tabs.iter().find(|id| self.editor.is_shown(**id));
        if let Some(&id) = shown.filter(|_| rect.height() > Tab::HEIGHT) {
            self.body(ui, rect.with_min_y(rect.top() + Tab::HEIGHT), id, 6.0);
        }
    }

    fn body(&mut self, ui: &mut Ui, rect: Rect, id: PanelId, margin: f32) {
        ui.painter().rect_filled(
            rect,
            CornerRadius { nw: 0, ..CornerRadius::same(6) },
            theme::PANEL,
        );
        let is_dragging = egui::DragAndDrop::has_any_payload(ui.ctx());
        let is_used = ui.input(|input| {
            input.pointer.any_pressed() || is_dragging && input.pointer.any_released()
        });
        if is_used && ui.rect_contains_pointer(rect) {
            self.editor.active_panel = id;
        }
        let mut inner = region(ui, rect.shrink(margin), id.title(), Layout::top_down(Align::Min));
        inner.set_clip_rect(rect.shrink(margin / 2.0));
        if let Some((_, panel)) = self.panels.iter_mut().find(|panel| panel.0 == id) {
            panel.ui(&mut inner, self.editor);
        }
    }

    fn centre(&mut self, ui: &mut Ui, rect: Rect) {
        let mut tabs = rect;
        if self.editor.can_edit_nodes() {
            tabs.max.x -= 28.0;
            let mut corner = tab_strip(ui, rect.with_min_x(tabs.right() + 3.0), "Views");
            let has_source = self.editor.is_shown(PanelId::Source);
            if widgets::icon_toggle(&mut corner, Icon::Code, "Show Source", has_source).clicked() {
                self.editor.run("Show Source");
            }
        }
        let mut strip = tab_strip(ui, tabs, "Documents");
        strip.style_mut().always_scroll_the_only_direction = true;
        let area = egui::ScrollArea::horizontal()
            .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
        area.show(&mut strip, |ui| self.document_tabs(ui));
        drop(strip);

        let mut rest = rect.with_min_y(rect.top() + Tab::HEIGHT);
        if self.editor.is_shown(PanelId::Play) {
            self.body(ui, rest, PanelId::Play, 0.0);
        } else if self.editor.document().is_none() {
            ui.painter().rect_filled(rest, 6, theme::PANEL);
            let text =
                "No document is open.\nDouble-click a scene in Assets, or choose File › Open File.";
            widgets::empty_state(
                &mut region(ui, rest, "No document", Layout::top_down(Align::Min)),
                Icon::Scene,
                text,
            );
        } else {
            // An error that is being typed does not take the scene away.
            let has_view = self.editor.can_edit_nodes()
                || self.editor.tree().is_some() && self.editor.is_shown(PanelId::Source);
            let source = match (has_view, self.editor.is_shown(PanelId::Source)) {
                (false, _) => Some(rest),
                (true, true) => Some(split(
                    ui,
                    &mut rest,
                    Side::Right,
                    &mut self.editor.layout.source,
                    "Source's edge",
                )),
                (true, false) => None,
            };
            if has_view {
                self.body(ui, rest, PanelId::View, 0.0);
            }
            if let Some(source) = source {
                self.body(ui, source, PanelId::Source, 0.0);
            }
        }
    }

    fn document_tabs(&mut self, ui: &mut Ui) {
        let is_playing = self.editor.is_shown(PanelId::Play);
        let active = self.editor.document_id();
        let was_active = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or(Id::unique("active tab"), None), active)
        });
        let documents: Vec<_> = self.editor.project.documents().collect();
        let mut chosen = None;
        for document in &documents {
            let (id, file) = (document.id(), document.file());
            let has_twin = documents
                .iter()
                .any(|other| other.id() != id && file_name(other.file()) == file_name(file));
            let title = if has_twin { file } else { file_name(file) };
            let is_active = active == Some(id) && !is_playing;
            let tab = Tab { icon: icon_of(document), title, is_active, badge: None, spare: 14.0 }
                .show(ui);
            if is_active && was_active != active {
                tab.scroll_to_me(None);
            }
            let button =
                Rect::from_center_size(tab.rect.right_center() - vec2(14.0, 0.0), vec2(18.0, 18.0));
            let is_hovered = tab.contains_pointer();
            let icon = if document.is_modified() && !is_hovered { Icon::Dot } else { Icon::Close };
            let color = if is_active || is_hovered || document.is_modified() {
                theme::WEAK
            } else {
                egui::Color32::TRANSPARENT
            };
            let close = widgets::icon_at(
                ui,
                button,
                tab.id.with("close"),
                icon,
                &format!("Close {title}"),
                color,
            );
            if close.clicked() || tab.middle_clicked() {
                self.closing = Some(id);
            } else if tab.on_hover_text(file).clicked() {
                chosen = Some(id);
            }
        }
        if let Some(id) = chosen {
            self.editor.activate(id);
            self.editor.show(PanelId::View);
        }
        if let Some(badge) = self.panel(PanelId::Play).map(|panel| panel.badge(self.editor)) {
            let tab = Tab {
                icon: Icon::Play,
                title: PanelId::Play.title(),
                is_active: is_playing,
                badge,
                spare: 0.0,
            };
            if tab.show(ui).clicked() {
                self.editor.show(PanelId::Play);
            }
        }
    }

    fn windows(&mut self, ctx: &egui::Context) {
        for (id, panel) in
            self.panels.iter_mut().filter(|panel| PanelId::WINDOWS.contains(&panel.0))
        {
            let mut is_open = self.editor.is_shown(*id);
            let size =
                if *id == PanelId::Settings { vec2(680.0, 480.0) } else { vec2(480.0, 200.0) };
            let window =
                egui::Window::new(id.title()).open(&mut is_open).collapsible(false).fade_in(false);
            let frame =
                egui::Frame::window(&ctx.global_style()).fill(theme::PANEL).inner_margin(10);
            let window = window
                .frame(frame)
                .default_size(size)
                .default_pos(ctx.content_rect().center() - size / 2.0);
            let shown = window.show(ctx, |ui| panel.ui(ui, self.editor));
            let is_pressed = ctx.input(|input| input.pointer.any_pressed());
            if shown.is_some_and(|shown| shown.response.contains_pointer()) && is_pressed {
                self.editor.active_panel = *id;
            }
            if !is_open {
                self.editor.hide(*id);
            }
        }
    }
}

fn icon_of(document: &Document) -> Icon {
    match document.kind() {
        _ if document.problem().is_some() || document.conflict().is_some() => Icon::Warning,
        Kind::Prefab => Icon::Prefab,
        Kind::Config => Icon::Sliders,
        _ => FileKind::of(document.file()).icon(),
    }
}
