//! The tree of the active document's nodes.

mod commands;
mod dropping;
mod edits;
mod prefab_dialog;
mod row;
mod rows;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use commands::{Followup, Selected};
use copra::Cx;
use copra_editor_model::{Command, DocumentId, Kind, Node, NodeKey, Tree};
use edits::Slot;
use egui::{Button, Id, Key, Modifiers, Rect, Sense, Ui, vec2};
use prefab_dialog::PrefabDialog;
use row::Row;
use rows::Rows;

use crate::commands::Commands;
use crate::editor::{DraggedNodes, Editor, PanelId};
use crate::icons::Icon;
use crate::panel::Panel;
use crate::ready_nodes::{READY_NODES, icon_of};
use crate::{theme, widgets};

#[derive(Default)]
pub struct TreePanel {
    rows: HashMap<DocumentId, Rows>,
    search: String,
    wants_search: bool,
    /// The tree and the selection that `selected` and `selected_set` were made for.
    seen: (Option<Rc<Tree>>, Vec<NodeKey>),
    selected: Selected,
    selected_set: HashSet<NodeKey>,
    /// The node to scroll to.
    revealed: Option<NodeKey>,
    /// Where a selection with Shift starts.
    range_start: Option<NodeKey>,
    /// The node whose name is being typed, and the text once its box has opened.
    renaming: Option<(NodeKey, Option<String>)>,
    /// Something for the clipboard, which only `update` can reach.
    clipboard: Option<Followup>,
    prefab_dialog: Option<PrefabDialog>,
}

impl Panel for TreePanel {
    fn update(&mut self, cx: &Cx, ctx: &egui::Context, editor: &mut Editor) {
        match self.clipboard.take() {
            Some(Followup::Copy(text)) => ctx.copy_text(text),
            Some(Followup::Paste(Slot { parent, index })) => {
                let text = editor.report(cx.window().and_then(|window| window.clipboard(cx)));
                text.and_then(|text| editor.apply(Command::Paste { parent, index, text }));
            }
            _ => {}
        }
        self.prefab_dialog.take_if(|dialog| !dialog.show(ctx, editor));
        self.rows.retain(|id, _| editor.project.document(*id).is_some());
        self.follow_selection(editor);
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        match commands::list(commands, editor, &self.selected) {
            Some(Followup::Rename(node)) => {
                editor.show(PanelId::Tree);
                (self.renaming, self.revealed) = (Some((node, None)), Some(node));
            }
            Some(Followup::Search) => {
                editor.show(PanelId::Tree);
                self.wants_search = true;
            }
            Some(Followup::MakePrefab(nodes)) => {
                self.prefab_dialog = Some(PrefabDialog::new(editor, nodes))
            }
            other => self.clipboard = other,
        }
    }

    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some((id, tree)) = editor.document_id().zip(editor.tree()) else {
            let text = match editor.document() {
                Some(it) if it.kind() == Kind::Scene => {
                    "Correct the file's text\nto see its nodes."
                }
                _ => "Open a scene or a prefab\nto see its nodes.",
            };
            return widgets::empty_state(ui, Icon::Tree, text);
        };
        if !editor.can_edit_nodes() {
            ui.disable();
        }
        self.follow_selection(editor);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            egui::Popup::menu(&widgets::icon_button(ui, Icon::Plus, "Add Node"))
                .show(|ui| add_menu(ui, editor));
            let search = widgets::search_box(ui, "Search nodes", &mut self.search);
            if std::mem::take(&mut self.wants_search) {
                widgets::focus_text(ui.ctx(), search.id, &self.search);
            }
            if search.changed() {
                self.revealed = editor.selection.last().copied();
            }
        });
        let mut rows = self.rows.remove(&id).unwrap_or_default();
        rows.update(&tree, &self.search);
        if editor.active_panel == PanelId::Tree && ui.is_enabled() {
            self.keys(ui, editor, &tree, &mut rows);
        }
        let revealed = self.revealed.take().and_then(|key| tree.get(key));
        revealed.inspect(|node| rows.open_ancestors(&tree, node));
        rows.update(&tree, &self.search);

        self.renaming
            .take_if(|(key, _)| tree.get(*key).and_then(|node| rows.row_of(node)).is_none());

        ui.spacing_mut().item_spacing.y = 0.0;
        // Two spare rows leave room to drop on and to click in.
        let (count, area) =
            (rows.listed.len(), egui::ScrollArea::vertical().id_salt(id).auto_shrink(false));
        area.show_rows(ui, theme::ROW, count + 2, |ui, range| {
            if let Some(row) = revealed.and_then(|node| rows.row_of(node)) {
                let top = ui.cursor().top() + theme::ROW * (row as f32 - range.start as f32);
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + theme::ROW),
                    None,
                );
            }
            dropping::scroll_near_edges(ui);
            for row in range.start..range.end.min(count) {
                self.row(ui, editor, &tree, &mut rows, row);
            }
            let rest = ui.clip_rect().with_min_y(ui.cursor().top());
            if count == 0 {
                ui.weak("  No node has such a name or component.");
            }
            if range.end >= count && rest.is_positive() {
                let rest = ui.interact(rest, Id::unique("below the nodes"), Sense::CLICK);
                if rest.clicked() || rest.secondary_clicked() {
                    editor.selection.clear();
                }
                dropping::accept(ui, editor, &tree, &rest, None);
                rest.context_menu(|ui| context_menu(ui, editor, None));
            }
        });
        self.rows.insert(id, rows);
        if editor.selection != self.seen.1 || self.revealed.is_some() {
            ui.ctx().request_repaint();
        }
    }
}

impl TreePanel {
    fn follow_selection(&mut self, editor: &Editor) {
        let tree = editor.tree();
        let is_same_tree = tree.as_ref().map(Rc::as_ptr) == self.seen.0.as_ref().map(Rc::as_ptr);
        if is_same_tree && editor.selection == self.seen.1 {
            return;
        }
        if editor.selection.last() != self.seen.1.last() {
            self.revealed = editor.selection.last().copied();
        }
        self.selected =
            tree.as_ref().map(|tree| Selected::of(tree, &editor.selection)).unwrap_or_default();
        self.selected_set = editor.selection.iter().copied().collect();
        self.seen = (tree, editor.selection.clone());
    }

    fn select(
        &mut self,
        editor: &mut Editor,
        tree: &Tree,
        rows: &Rows,
        row: usize,
        modifiers: Modifiers,
    ) {
        let key = |row: usize| tree.nodes()[rows.listed[row].0].key;
        let start = self
            .range_start
            .filter(|start| self.selected_set.contains(start))
            .or(editor.selection.last().copied());
        match start.and_then(|start| rows.row_of(tree.get(start)?)) {
            Some(start) if modifiers.shift => {
                editor.selection = (start.min(row)..=start.max(row)).map(key).collect();
                if row < start {
                    editor.selection.reverse();
                }
                self.range_start = Some(key(start));
                return;
            }
            _ if !modifiers.command => editor.selection = vec![key(row)],
            _ if self.selected_set.contains(&key(row)) => {
                editor.selection.retain(|other| *other != key(row))
            }
            _ => editor.selection.push(key(row)),
        }
        self.range_start = Some(key(row));
    }

    fn keys(&mut self, ui: &Ui, editor: &mut Editor, tree: &Tree, rows: &mut Rows) {
        let is_elsewhere =
            ui.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
        if is_elsewhere || egui::Popup::is_any_open(ui.ctx()) || rows.listed.is_empty() {
            return;
        }
        let (modifiers, last) = (ui.input(|input| input.modifiers), rows.listed.len() - 1);
        let presses = |key| ui.input(|input| input.num_presses(key));
        let node = editor.selection.last().and_then(|key| tree.get(*key));
        let current = node.and_then(|node| rows.row_of(node));
        let (up, down) = (presses(Key::ArrowUp), presses(Key::ArrowDown));
        let target = match node {
            _ if modifiers.command => None,
            _ if up + down > 0 => {
                Some(current.map_or(0, |row| (row + down).saturating_sub(up).min(last)))
            }
            Some(node) if presses(Key::ArrowRight) > 0 => {
                rows.set_open(node, true);
                None
            }
            Some(node)
                if presses(Key::ArrowLeft) > 0 && node.has_children() && rows.is_open(node) =>
            {
                rows.set_open(node, false);
                None
            }
            Some(node) if presses(Key::ArrowLeft) > 0 => {
                tree.parent(node).and_then(|parent| rows.row_of(parent))
            }
            _ => None,
        };
        if let Some(row) = target {
            self.select(editor, tree, rows, row, modifiers);
            self.follow_selection(editor);
        }
    }

    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, tree: &Tree, rows: &mut Rows, row: usize) {
        let (node, is_dim) = (&tree.nodes()[rows.listed[row].0], rows.listed[row].1);
        let is_selected = self.selected_set.contains(&node.key);
        let is_open =
            (node.has_children() && self.search.trim().is_empty()).then(|| rows.is_open(node));
        let is_being_renamed = self.renaming.as_ref().is_some_and(|(key, _)| *key == node.key);
        let shown =
            Row { tree, node, is_selected, is_dim, is_open, is_being_renamed }.show(ui, editor);
        let (response, modifiers) = (shown.response, ui.input(|input| input.modifiers));
        if shown.is_arrow_clicked {
            let affected =
                if modifiers.alt { tree.subtree(node) } else { std::slice::from_ref(node) };
            affected.iter().for_each(|node| rows.set_open(node, is_open == Some(false)));
            ui.ctx().request_repaint();
        }
        if is_being_renamed {
            self.rename(ui, editor, node, shown.name_rect);
        } else if response.double_clicked()
            && modifiers.is_none()
            && is_selected
            && node.depth > 0
            && !node.is_inherited()
        {
            self.renaming = Some((node.key, None));
        } else if response.clicked() || response.secondary_clicked() && !is_selected {
            self.select(editor, tree, rows, row, modifiers);
        }
        // A drag leaves the selection alone, so that it can end on a field of the inspector.
        if response.drag_started_by(egui::PointerButton::Primary) {
            let nodes = if is_selected { editor.outermost_selection() } else { vec![node.key] };
            egui::DragAndDrop::set_payload(ui.ctx(), DraggedNodes(nodes));
        }
        dropping::accept(ui, editor, tree, &response, Some((node, is_open == Some(true))));
        response.context_menu(|ui| context_menu(ui, editor, Some(node)));
    }

    fn rename(&mut self, ui: &mut Ui, editor: &mut Editor, node: &Node, rect: Rect) {
        let Some((_, text)) = &mut self.renaming else { return };
        let id = Id::unique("new name");
        let text = text.get_or_insert_with(|| {
            widgets::focus_text(ui.ctx(), id, &node.name);
            node.name.clone()
        });
        ui.place(rect.with_min_x(rect.left() - 3.0), widgets::text_box(text).id(id))
            .accessible_name("New name");
        if !ui.memory(|memory| memory.has_focus(id)) {
            if *text != node.name && !ui.input(|input| input.key_pressed(Key::Escape)) {
                editor.apply(Command::Rename { node: node.key, name: text.trim().to_owned() });
            }
            self.renaming = None;
            ui.ctx().request_repaint();
        }
    }
}

fn add_menu(ui: &mut Ui, editor: &mut Editor) {
    let list = |ui: &mut Ui, editor: &mut Editor, submenu: &str| {
        widgets::style_menu(ui);
        for ready in READY_NODES.iter().filter(|ready| ready.submenu == submenu) {
            let icon = if ready.needs.is_empty() { Icon::Node } else { icon_of(ready.needs) };
            if commands::is_installed(editor, ready)
                && ui.button((icon.atom(), ready.title)).clicked()
            {
                editor.run(&format!("Add {}", ready.title));
            }
        }
    };
    list(ui, editor, "");
    for (icon, submenu) in [(Icon::Control, "Controls"), (Icon::Physics, "Physics")] {
        ui.menu_button((icon.atom(), submenu), |ui| list(ui, editor, submenu));
    }
}

fn context_menu(ui: &mut Ui, editor: &mut Editor, node: Option<&Node>) {
    widgets::style_menu(ui);
    ui.menu_button("Add", |ui| add_menu(ui, editor));
    let is_own = node.is_some_and(|node| node.depth > 0 && !node.is_inherited());
    let is_of_prefab = node.is_some_and(|node| node.prefab.is_some() || node.is_inherited());
    let groups: [&[(&str, bool)]; 3] = [
        &[("Cut", is_own), ("Copy", is_own), ("Paste", true), ("Paste as Child", node.is_some())],
        &[("Duplicate", is_own), ("Rename", is_own), ("Delete", is_own), ("Group", is_own)],
        &[("Make Prefab…", is_own), ("Open Prefab", is_of_prefab)],
    ];
    for group in groups {
        ui.separator();
        for (title, is_enabled) in group {
            if ui
                .add_enabled(*is_enabled, Button::new(*title).min_size(vec2(0.0, theme::ROW)))
                .clicked()
            {
                editor.run(title);
            }
        }
    }
}
