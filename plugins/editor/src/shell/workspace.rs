//! The editor with a project open.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use copra::Cx;
use copra_editor_model::{Document, DocumentId};
use egui::{Align, Id, Key, Layout, Modifiers, Rect, Ui, vec2};

use super::docks::{Docks, region};
use super::menus::{self, Palette};
use super::{overlays, start};
use crate::commands::{Commands, Item, Menu};
use crate::editor::{Editor, FileKind, PanelId};
use crate::icons::Icon;
use crate::panel::Panel;
use crate::{backend, panels, theme, widgets};

/// What the user has asked to close.
#[derive(Clone, Copy, PartialEq)]
pub enum Closing {
    Tab(DocumentId),
    Project,
    Editor,
}

pub struct Workspace {
    pub editor: Editor,
    pub panels: Vec<(PanelId, Box<dyn Panel>)>,
    /// The last frame's commands.
    pub items: Vec<Item>,
    pub closing: Option<Closing>,
    palette: Option<Palette>,
    /// When the files were last compared with the documents.
    polled: f64,
}

/// The sizes that the user can give the interface.
pub const ZOOMS: RangeInclusive<f32> = 0.5..=3.0;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

impl Workspace {
    pub fn new(ctx: &egui::Context, editor: Editor) -> Self {
        let fonts =
            editor.project.files().into_iter().filter(|file| FileKind::of(file) == FileKind::Font);
        backend::fonts::fall_back_on(
            ctx,
            fonts.map(|file| editor.project.root().join(file)).collect(),
        );
        Self {
            editor,
            panels: panels::all(),
            items: Vec::new(),
            closing: None,
            palette: None,
            polled: 0.0,
        }
    }

    /// Runs a frame. It gives what is to be closed, once nothing unsaved stands in the way.
    pub fn ui(&mut self, cx: &Cx, ui: &mut Ui, dropped: Vec<PathBuf>) -> Option<Closing> {
        let (ctx, editor) = (&ui.ctx().clone(), &mut self.editor);
        (editor.now, editor.busy, editor.dropped_files) = (cx.time().elapsed, false, dropped);
        let has_returned =
            ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if has_returned || editor.now >= self.polled + 0.5 {
            self.polled = editor.now;
            editor.project.poll();
            self.remember();
        }
        let editor = &mut self.editor;
        editor.synchronise();
        editor.frames.update(cx, &editor.project);
        self.panels.iter_mut().for_each(|(_, panel)| panel.update(cx, ctx, editor));

        let mut commands = Commands::new(ctx, std::mem::take(&mut editor.picked));
        self.file_commands(&mut commands);
        self.panel_commands(&mut commands, |id| id != PanelId::Extensions);
        self.view_commands(ctx, &mut commands);
        // Extensions come last, so that they see which titles and shortcuts are taken.
        self.panel_commands(&mut commands, |id| id == PanelId::Extensions);
        self.items = commands.items;

        let (top, rest) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + 36.0);
        let (rest, bottom) = rest.split_top_bottom_at_y(rest.bottom() - 24.0);
        self.top_bar(ui, top.shrink2(vec2(8.0, 0.0)));
        let mut docks = Docks { editor: &mut self.editor, panels: &mut self.panels, closing: None };
        docks.show(ui, rest.shrink2(vec2(5.0, 0.0)));
        self.closing = docks.closing.map(Closing::Tab).or(self.closing);
        self.status_bar(ui, bottom.shrink2(vec2(12.0, 0.0)));
        self.palette =
            self.palette.filter(|palette| palette.show(ctx, &self.items, &mut self.editor));
        let closed = self.ask_before_closing(ctx);

        let editor = &mut self.editor;
        editor.synchronise();
        overlays::notices(ctx, editor);
        overlays::dragged_tag(ctx, editor);
        editor.busy |= editor.stage.is_busy();
        if editor.stage.is_about_to_answer() {
            ctx.request_repaint_after_secs(0.004);
        }
        if !editor.picked.is_empty() {
            ctx.request_repaint();
        }
        closed
    }

    pub fn remember(&mut self) {
        let editor = &mut self.editor;
        editor.remember_tabs();
        editor.preferences.set("layout", &editor.layout);
        let saved = editor.preferences.save();
        editor.report(saved);
    }

    fn panel_commands(&mut self, commands: &mut Commands, is_wanted: impl Fn(PanelId) -> bool) {
        let wanted = self.panels.iter_mut().filter(|(id, _)| is_wanted(*id));
        wanted.for_each(|(_, panel)| panel.commands(commands, &mut self.editor));
    }

    fn file_commands(&mut self, commands: &mut Commands) {
        let editor = &mut self.editor;
        let (active, command) = (editor.document_id(), Modifiers::COMMAND);
        if commands
            .item(Menu::File, "Open File…")
            .key(command, Key::P)
            .key(command, Key::O)
            .chosen()
        {
            self.palette = Some(Palette::Files);
        }
        if commands
            .item(Menu::File, "Save")
            .key(command, Key::S)
            .group("save")
            .enabled(active.is_some())
            .chosen()
        {
            let saved = active.map_or(Ok(()), |id| editor.project.save(id));
            editor.report(saved);
        }
        if commands.item(Menu::File, "Save All").key(COMMAND_SHIFT, Key::S).group("save").chosen() {
            let saved = editor.project.save_all();
            editor.report(saved);
        }
        let steps = [
            ("Undo", editor.project.undo_label(active)),
            ("Redo", editor.project.redo_label(active)),
        ];
        for (title, step) in steps.map(|(title, step)| (title, step.map(str::to_owned))) {
            let item = commands.item(Menu::Edit, title).group("history").enabled(step.is_some());
            let item = match title {
                "Undo" => item.key(command, Key::Z),
                _ => item.key(COMMAND_SHIFT, Key::Z).key(command, Key::Y),
            };
            if item.detail(step.unwrap_or_default()).chosen() {
                let stepped = editor.step_history(title == "Redo");
                editor.report(stepped);
            }
        }
    }

    /// These come after the panels' own, at the ends of the menus.
    fn view_commands(&mut self, ctx: &egui::Context, commands: &mut Commands) {
        let editor = &mut self.editor;
        let (active, command) = (editor.document_id(), Modifiers::COMMAND);
        if commands
            .item(Menu::File, "Close Tab")
            .key(command, Key::W)
            .group("close")
            .enabled(active.is_some())
            .chosen()
        {
            self.closing = active.map(Closing::Tab);
        }
        if commands.item(Menu::File, "Close Project").group("close").chosen() {
            self.closing = Some(Closing::Project);
        }
        if commands.item(Menu::File, "Quit").key(command, Key::Q).group("close").chosen() {
            self.closing = Some(Closing::Editor);
        }

        use PanelId::*;
        let keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::U];
        for (panel, key) in
            [Tree, Assets, Inspector, Console, Timeline, Source].into_iter().zip(keys)
        {
            let item = commands
                .item(Menu::View, format!("Show {}", panel.title()))
                .submenu("Panels")
                .group("panels");
            if item.key(command, key).checked(editor.is_shown(panel)).chosen() {
                if editor.is_shown(panel) { editor.hide(panel) } else { editor.show(panel) }
            }
        }
        if commands.item(Menu::View, "Reset Layout").submenu("Panels").group("reset").chosen() {
            editor.layout = Default::default();
        }
        let tabs: Vec<_> = editor.project.documents().map(Document::id).collect();
        let steps = [
            ("Next Tab", Modifiers::CTRL, 1),
            ("Previous Tab", Modifiers::CTRL | Modifiers::SHIFT, tabs.len().max(1) - 1),
        ];
        for (title, modifiers, step) in steps {
            if commands
                .item(Menu::View, title)
                .key(modifiers, Key::Tab)
                .group("tabs")
                .enabled(tabs.len() > 1)
                .chosen()
            {
                let place = tabs.iter().position(|id| Some(*id) == active).unwrap_or(0);
                editor.activate(tabs[(place + step) % tabs.len()]);
                editor.show(View);
            }
        }
        let zoom = ctx.zoom_factor();
        let sizes = [
            ("Larger Interface", Key::Equals, zoom + 0.125),
            ("Smaller Interface", Key::Minus, zoom - 0.125),
            ("Normal Interface", Key::Num0, 1.0),
        ];
        for (title, key, zoom) in sizes {
            if commands
                .item(Menu::View, title)
                .key(command, key)
                .submenu("Interface Size")
                .group("panels")
                .chosen()
            {
                let zoom = zoom.clamp(*ZOOMS.start(), *ZOOMS.end());
                ctx.set_zoom_factor(zoom);
                editor.preferences.set("zoom", zoom);
            }
        }
        if commands
            .item(Menu::View, "Command Palette…")
            .key(COMMAND_SHIFT, Key::P)
            .key(Modifiers::NONE, Key::F1)
            .group("palette")
            .chosen()
        {
            self.palette = Some(Palette::Commands);
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, rect: Rect) {
        let across = Layout::left_to_right(Align::Center);
        start::logo(
            ui.painter(),
            Rect::from_center_size(rect.left_center() + vec2(12.0, 0.0), vec2(20.0, 20.0)),
        );
        let menu_rect = rect.with_min_x(rect.left() + 28.0).shrink2(vec2(0.0, 7.0));
        menus::menu_bar(
            &mut region(ui, menu_rect, "Menus", across),
            &self.items,
            &mut self.editor.picked,
        );

        // The tools are centred by the width that they had in the last frame.
        let id = Id::unique("width of the toolbar");
        let width = ui.data(|data| data.get_temp(id)).unwrap_or(0.0f32);
        let left = (rect.center().x - width / 2.0).max(rect.left() + 350.0).round();
        let mut tools = region(ui, rect.with_min_x(left), "Toolbar", across);
        tools.spacing_mut().item_spacing.x = 2.0;
        self.panels.iter_mut().for_each(|(_, panel)| panel.toolbar(&mut tools, &mut self.editor));
        let used = tools.min_rect().width();
        if used != width {
            ui.data_mut(|data| data.insert_temp(id, used));
            ui.ctx().request_repaint();
        }
        drop(tools);

        let mut corner = region(
            ui,
            rect.with_min_x(left + used),
            "Search",
            Layout::right_to_left(Align::Center),
        );
        let shortcut =
            corner.ctx().format_shortcut(&egui::KeyboardShortcut::new(COMMAND_SHIFT, Key::P));
        let button = egui::Button::new((Icon::Search.atom(), "Commands"))
            .shortcut_text(shortcut)
            .fill(theme::PANEL);
        if corner.available_width() > 220.0
            && corner.add(button).accessible_name("Commands").clicked()
        {
            self.palette = Some(Palette::Commands);
        }
    }

    fn status_bar(&mut self, ui: &mut Ui, rect: Rect) {
        let mut bar = region(ui, rect, "Status", Layout::left_to_right(Align::Center));
        bar.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
        bar.spacing_mut().item_spacing.x = 16.0;
        if let Some(document) = self.editor.document() {
            bar.weak(document.file());
        }
        if let Some(tree) = self.editor.tree() {
            let nodes = widgets::count(tree.nodes().len(), "node");
            bar.weak(match self.editor.selection.len() {
                0 => nodes,
                selected => format!("{selected} of {nodes} selected"),
            });
        }
        self.panels.iter_mut().for_each(|(_, panel)| panel.status(&mut bar, &mut self.editor));
    }

    fn ask_before_closing(&mut self, ctx: &egui::Context) -> Option<Closing> {
        let (closing, editor) = (self.closing?, &mut self.editor);
        let is_at_risk = |document: &&Document| {
            document.is_modified() && !matches!(closing, Closing::Tab(id) if id != document.id())
        };
        let unsaved = editor.project.documents().filter(is_at_risk);
        let unsaved: Vec<_> =
            unsaved.map(|document| (document.id(), document.file().to_owned())).collect();
        if !unsaved.is_empty() {
            let mut answer = None;
            let is_dismissed = widgets::dialog(ctx, "Save your changes?", |ui| {
                ui.label(if unsaved.len() == 1 {
                    "This file has unsaved changes:"
                } else {
                    "These files have unsaved changes:"
                });
                egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
                    unsaved.iter().for_each(|(_, file)| drop(widgets::heading(ui, file)));
                });
                answer = widgets::buttons(ui, &["Save", "Cancel", "Discard"]);
            });
            let may_close = match answer {
                Some(0) => {
                    let saved = unsaved.iter().try_for_each(|(id, _)| editor.project.save(*id));
                    editor.report(saved).is_some()
                }
                Some(answer) => answer == 2,
                None if is_dismissed => false,
                None => return None,
            };
            if !may_close {
                self.closing = None;
                return None;
            }
            if answer == Some(2) && !matches!(closing, Closing::Tab(_)) {
                for (id, _) in &unsaved {
                    // Reverting keeps the tab for next time. It fails if the file has gone.
                    editor.project.revert(*id).unwrap_or_else(|_| editor.close(*id));
                }
            }
        }
        ctx.request_repaint();
        if let Closing::Tab(id) = closing {
            editor.close(id);
        }
        self.closing.take()
    }
}
