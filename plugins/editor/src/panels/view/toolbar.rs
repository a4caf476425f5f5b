//! The row of tools above the view, and the same things as commands.

use egui::{Key, Modifiers, Popup, PopupCloseBehavior, Ui};

use super::arranging::{ARRANGEMENTS, Arrangement};
use super::settings::{SCREENS, Settings, TOOLS};
use crate::commands::{Commands, Menu};
use crate::editor::{Editor, PanelId};
use crate::icons::Icon;
use crate::widgets::{self, icon_button, icon_toggle};

/// What is to be done besides changing the settings.
#[derive(Clone, Copy)]
pub enum Action {
    Arrange(Arrangement),
    FrameSelection,
    FrameScene,
    Zoom(f32),
}

type Switch = (&'static str, Icon, Option<Key>, fn(&mut Settings) -> &mut bool);

const SWITCHES: [Switch; 6] = [
    ("Show Grid", Icon::Grid, Some(Key::G), |it| &mut it.shows_grid),
    ("Snap to Grid", Icon::SnapGrid, Some(Key::S), |it| &mut it.snaps_to_grid),
    ("Snap to Nodes", Icon::Magnet, None, |it| &mut it.snaps_to_nodes),
    ("Show Outlines", Icon::Shape, None, |it| &mut it.shows_outlines),
    ("Animate Scene", Icon::Particles, None, |it| &mut it.animates),
    ("Look Through Cameras", Icon::Camera, Some(Key::C), |it| &mut it.looks_through_cameras),
];

const FRAMINGS: [(&str, Key, Action); 3] = [
    ("Frame Selection", Key::F, Action::FrameSelection),
    ("Frame Scene", Key::Home, Action::FrameScene),
    ("Actual Size", Key::Num1, Action::Zoom(1.0)),
];

pub fn commands(
    commands: &mut Commands,
    editor: &Editor,
    settings: &mut Settings,
    zoom: f32,
) -> Option<Action> {
    let (is_shown, mut action) = (editor.tree().is_some() && editor.is_shown(PanelId::View), None);
    for (tool, title, _, key) in TOOLS {
        let item = commands.item(Menu::View, title).submenu("Tool").key(Modifiers::NONE, key);
        if item.enabled(is_shown).checked(settings.tool == tool).chosen() {
            settings.tool = tool;
        }
    }
    for (place, (name, _)) in SCREENS.into_iter().enumerate() {
        let item = commands.item(Menu::View, format!("Screen: {name}")).submenu("Screen");
        if item.enabled(is_shown).checked(settings.screen == place).chosen() {
            settings.screen = place;
        }
    }
    let zooms = [
        ("Zoom In", Key::Equals, Action::Zoom(zoom * 1.5)),
        ("Zoom Out", Key::Minus, Action::Zoom(zoom / 1.5)),
    ];
    for (title, key, wanted) in FRAMINGS.into_iter().chain(zooms) {
        if commands
            .item(Menu::View, title)
            .group("zoom")
            .key(Modifiers::NONE, key)
            .enabled(is_shown)
            .chosen()
        {
            action = Some(wanted);
        }
    }
    for (title, _, key, flag) in SWITCHES {
        let item = commands
            .item(Menu::View, title)
            .group("switches")
            .enabled(is_shown)
            .checked(*flag(settings));
        *flag(settings) ^=
            key.into_iter().fold(item, |item, key| item.key(Modifiers::NONE, key)).chosen();
    }
    for (arrangement, title, _) in ARRANGEMENTS {
        let item = commands.item(Menu::Node, title).group("arrange").submenu("Arrange");
        if item.enabled(arrangement.is_possible(editor)).chosen() {
            action = Some(Action::Arrange(arrangement));
        }
    }
    action
}

fn gap(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(9.0).shrink(3.0));
}

fn arrangements(ui: &mut Ui, editor: &Editor) -> Option<Action> {
    let mut action = None;
    for (arrangement, title, icon) in ARRANGEMENTS {
        if ui
            .add_enabled_ui(arrangement.is_possible(editor), |ui| icon_button(ui, icon, title))
            .inner
            .clicked()
        {
            action = Some(Action::Arrange(arrangement));
        }
    }
    action
}

/// A button that shows a choice, and opens a menu.
fn menu(ui: &mut Ui, name: &str, text: String, contents: impl FnOnce(&mut Ui)) {
    let button = egui::Button::new((text, Icon::Down.atom())).frame_when_inactive(false).gap(1.0);
    Popup::menu(&ui.add(button).accessible_name(name).on_hover_text(name)).show(contents);
}

pub fn show(ui: &mut Ui, editor: &Editor, settings: &mut Settings, zoom: f32) -> Option<Action> {
    egui::Frame::NONE.inner_margin(5).show(ui, |ui| row(ui, editor, settings, zoom)).inner
}

fn row(ui: &mut Ui, editor: &Editor, settings: &mut Settings, zoom: f32) -> Option<Action> {
    let (is_wide, mut action) = (ui.available_width() >= 746.0, None);
    // A row that overflowed would widen the view beneath it too.
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        for (tool, title, icon, key) in TOOLS {
            let response = icon_toggle(ui, icon, title, settings.tool == tool);
            if response.on_hover_text(format!("Key: {}", key.name())).clicked() {
                settings.tool = tool;
            }
        }
        gap(ui);
        for (title, icon, _, flag) in SWITCHES {
            *flag(settings) ^= icon_toggle(ui, icon, title, *flag(settings)).clicked();
        }
        let options = Popup::menu(&icon_button(ui, Icon::More, "Grid Options"));
        options.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.horizontal(|ui| {
                let label = ui.label("Grid Size");
                let size = egui::DragValue::new(&mut settings.cell)
                    .range(Settings::LEAST_CELL..=1e5)
                    .speed(0.25);
                ui.add(size.max_decimals(2)).labelled_by(label.id);
            });
        });
        gap(ui);
        if is_wide {
            action = arrangements(ui, editor);
        } else {
            Popup::menu(&icon_button(ui, Icon::AlignLeft, "Arrange")).show(|ui| {
                action = widgets::toolbar(ui, |ui| arrangements(ui, editor));
            });
        }
        // With no room, these are still in the View menu.
        if ui.available_size_before_wrap().x < 200.0 {
            return;
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let digits = usize::from(zoom < 0.1);
            menu(ui, "Zoom", format!("{:.digits$}%", zoom * 100.0), |ui| {
                let steps = [25, 50, 200, 400, 800]
                    .map(|it| (format!("{it}%"), Action::Zoom(it as f32 / 100.0)));
                for (title, wanted) in
                    FRAMINGS.map(|it| (it.0.to_owned(), it.2)).into_iter().chain(steps)
                {
                    action = ui.button(title).clicked().then_some(wanted).or(action);
                }
            });
            menu(ui, "Screen", SCREENS[settings.screen].0.to_owned(), |ui| {
                for (place, (name, _)) in SCREENS.into_iter().enumerate() {
                    ui.selectable_value(&mut settings.screen, place, name);
                }
            });
        });
    });
    action
}
