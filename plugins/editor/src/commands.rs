//! What the menus, the palette and the shortcuts offer. The list is made anew in each frame:
//!
//! ```text
//! if commands.item(Menu::View, "Grid").key(Modifiers::NONE, Key::G).checked(grid).chosen() {
//!     grid = !grid;
//! }
//! ```

use egui::{Event, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Node,
    View,
    Play,
    Tools,
}

impl Menu {
    pub const ALL: [Self; 6] =
        [Self::File, Self::Edit, Self::Node, Self::View, Self::Play, Self::Tools];
}

pub struct Item {
    pub menu: Menu,
    pub submenu: Option<String>,
    /// Its identity, which no other item may have.
    pub title: String,
    /// What it would act on, which menus show after the title.
    pub detail: String,
    /// A menu has a line between items of different groups.
    pub group: &'static str,
    pub shortcuts: Vec<KeyboardShortcut>,
    pub is_enabled: bool,
    pub is_checked: Option<bool>,
}

pub struct Commands {
    pub items: Vec<Item>,
    ctx: egui::Context,
    picked: Vec<String>,
    is_typing: bool,
    is_in_dialog: bool,
}

#[must_use = "an item is listed by `chosen`"]
pub struct ItemBuilder<'a> {
    commands: &'a mut Commands,
    item: Item,
    hears_keys: bool,
}

/// Whether a text field has its own use for a shortcut.
fn edits_text(shortcut: &KeyboardShortcut) -> bool {
    use Key::*;
    match shortcut.logical_key {
        F1 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12 => false,
        A | C | V | X | Y | Z | Backspace | Delete | Home | End => true,
        ArrowLeft | ArrowRight | ArrowUp | ArrowDown => true,
        _ => !(shortcut.modifiers.command || shortcut.modifiers.ctrl),
    }
}

impl Commands {
    /// `picked` are the titles that have been chosen by other means than a shortcut.
    pub fn new(ctx: &egui::Context, picked: Vec<String>) -> Self {
        Self {
            items: Vec::new(),
            ctx: ctx.clone(),
            picked,
            is_typing: ctx.text_edit_focused() || egui::Popup::is_any_open(ctx),
            is_in_dialog: ctx.memory(|memory| memory.top_modal_layer().is_some()),
        }
    }

    pub fn item(&mut self, menu: Menu, title: impl Into<String>) -> ItemBuilder<'_> {
        let item = Item {
            menu,
            submenu: None,
            title: title.into(),
            detail: String::new(),
            group: "",
            shortcuts: Vec::new(),
            is_enabled: true,
            is_checked: None,
        };
        ItemBuilder { commands: self, item, hears_keys: true }
    }

    /// The title of the item listed so far that has a shortcut.
    pub fn owner_of(&self, modifiers: Modifiers, key: Key) -> Option<&str> {
        // Except on a Mac, Ctrl is the command key too.
        let held = |it: Modifiers| {
            let is_mac = cfg!(target_os = "macos");
            (it.alt, it.shift, it.command || it.ctrl && !is_mac, it.ctrl && is_mac)
        };
        let is_same =
            |it: &KeyboardShortcut| it.logical_key == key && held(it.modifiers) == held(modifiers);
        self.items.iter().find(|item| item.shortcuts.iter().any(is_same)).map(|item| &*item.title)
    }

    /// Takes a press of a shortcut out of the frame's input.
    fn take_press(&self, shortcut: &KeyboardShortcut) -> bool {
        if self.is_in_dialog || self.is_typing && edits_text(shortcut) {
            return false;
        }
        let is_press = |event: &Event| {
            matches!(event, Event::Key { key, modifiers, pressed: true, .. }
                if *key == shortcut.logical_key && modifiers.matches_exact(shortcut.modifiers))
        };
        self.ctx.input_mut(|input| {
            input.events.iter().position(is_press).map(|at| input.events.remove(at)).is_some()
        })
    }
}

impl ItemBuilder<'_> {
    /// Adds a shortcut. Menus show the first.
    pub fn key(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.item.shortcuts.push(KeyboardShortcut::new(modifiers, key));
        self
    }

    /// Leaves its shortcuts to others unless this holds, as when another panel is active.
    pub fn keys_when(mut self, hears_keys: bool) -> Self {
        self.hears_keys = hears_keys;
        self
    }

    pub fn enabled(mut self, is_enabled: bool) -> Self {
        self.item.is_enabled = is_enabled;
        self
    }

    pub fn checked(mut self, is_checked: bool) -> Self {
        self.item.is_checked = Some(is_checked);
        self
    }

    pub fn group(mut self, group: &'static str) -> Self {
        self.item.group = group;
        self
    }

    pub fn submenu(mut self, submenu: impl Into<String>) -> Self {
        self.item.submenu = Some(submenu.into());
        self
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.item.detail = detail.into();
        self
    }

    /// Lists the item, and tells whether it is to be carried out now.
    pub fn chosen(self) -> bool {
        let Self { commands, item, hears_keys } = self;
        let is_chosen = item.is_enabled
            && (commands.picked.contains(&item.title)
                || hears_keys
                    && item.shortcuts.iter().any(|shortcut| commands.take_press(shortcut)));
        if is_chosen {
            // The menus are then listed again, as the command has left things.
            commands.ctx.request_repaint();
        }
        commands.items.push(item);
        is_chosen
    }
}
