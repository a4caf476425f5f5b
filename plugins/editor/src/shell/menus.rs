//! The menu bar and the palette, which both show the frame's commands.

use egui::{Align2, Atom, Button, Id, Ui, vec2};

use crate::commands::{Item, Menu};
use crate::editor::{Editor, FileKind, file_name};
use crate::icons::Icon;
use crate::widgets::{self, Choice};

fn shortcut(ctx: &egui::Context, item: &Item) -> String {
    let text = item.shortcuts.first().map(|shortcut| ctx.format_shortcut(shortcut));
    let signs = [("Comma", ","), ("Equals", "="), ("Minus", "-")];
    signs.iter().fold(text.unwrap_or_default(), |text, (name, sign)| text.replace(name, sign))
}

fn no_icon() -> Atom<'static> {
    Atom::paint(vec2(Icon::SIZE, Icon::SIZE), |_, _| {})
}

fn entry(ui: &mut Ui, item: &Item, picked: &mut Vec<String>) {
    let mark = if item.is_checked == Some(true) { Icon::Check.atom() } else { no_icon() };
    let text = format!("{} {}", item.title, item.detail);
    let button = Button::new((mark, text.trim_end()))
        .shortcut_text(format!("   {}", shortcut(ui.ctx(), item)));
    if ui.add_enabled(item.is_enabled, button).accessible_name(&item.title).clicked() {
        picked.push(item.title.clone());
    }
}

/// Lists items by group, with each group and submenu where its first item is.
fn entries(ui: &mut Ui, mut items: Vec<&Item>, is_top: bool, picked: &mut Vec<String>) {
    widgets::style_menu(ui);
    while let Some(group) = items.first().map(|item| item.group) {
        while let Some(at) = items.iter().position(|item| item.group == group) {
            match items[at].submenu.as_deref().filter(|_| is_top) {
                Some(name) => {
                    let inside = items
                        .extract_if(.., |item| item.submenu.as_deref() == Some(name))
                        .collect();
                    ui.menu_button((no_icon(), name), |ui| entries(ui, inside, false, picked));
                }
                None => entry(ui, items.remove(at), picked),
            }
        }
        if !items.is_empty() {
            ui.separator();
        }
    }
}

pub fn menu_bar(ui: &mut Ui, items: &[Item], picked: &mut Vec<String>) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        for menu in Menu::ALL {
            let items: Vec<_> = items.iter().filter(|item| item.menu == menu).collect();
            if !items.is_empty() {
                ui.menu_button(format!("{menu:?}"), |ui| entries(ui, items, true, picked));
            }
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
pub enum Palette {
    Commands,
    Files,
}

impl Palette {
    /// False once it is to close.
    pub fn show(self, ctx: &egui::Context, items: &[Item], editor: &mut Editor) -> bool {
        let id = Id::unique("palette");
        let area = egui::Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 60.0));
        let modal = egui::Modal::new(id).area(area.accessible_name("Palette").fade_in(false));
        let shown = modal.backdrop_color(egui::Color32::from_black_alpha(50)).show(ctx, |ui| {
            ui.set_width((ctx.content_rect().width() - 40.0).clamp(100.0, 520.0));
            match self {
                Self::Commands => widgets::chooser(ui, "Search commands", || commands(ctx, items)),
                Self::Files => widgets::chooser(ui, "Search files", || files(editor)),
            }
        });
        match (&shown.inner, self) {
            (Some(title), Self::Commands) => editor.run(title),
            (Some(file), Self::Files) => drop(editor.open(file)),
            (None, _) => return !shown.should_close(),
        }
        false
    }
}

fn commands(ctx: &egui::Context, items: &[Item]) -> Vec<Choice> {
    let choice = |item: &Item| {
        let place = item
            .submenu
            .iter()
            .fold(format!("{:?}", item.menu), |menu, inner| format!("{menu} › {inner}"));
        Choice {
            shortcut: shortcut(ctx, item),
            ..Choice::new(&item.title, &item.title).detail(place)
        }
    };
    let enabled = |menu| items.iter().filter(move |item| item.is_enabled && item.menu == menu);
    Menu::ALL.into_iter().flat_map(enabled).map(choice).collect()
}

fn files(editor: &Editor) -> Vec<Choice> {
    use FileKind::{Document, Script, Shader};
    let mut files = editor.project.files();
    files.retain(|file| {
        matches!(FileKind::of(file), Document | Script | Shader) || file.ends_with(".ftl")
    });
    files.sort_by_key(|file| FileKind::of(file) != Document);
    let choice = |file: &String| {
        Choice::new(file_name(file), file).icon(FileKind::of(file).icon()).detail(file)
    };
    files.iter().map(choice).collect()
}
