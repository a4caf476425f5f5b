//! What shows while no project is open: recent projects, opening one and making one.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::JoinHandle;

use egui::{Align, Color32, Layout, Painter, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::docks::region;
use super::projects;
use crate::editor::Preferences;
use crate::icons::Icon;
use crate::{theme, widgets};

/// As `copra new --language` has them.
const LANGUAGES: [(&str, &str, &str); 3] = [
    ("ts", "TypeScript", "Typed scripts, with nothing to install or build."),
    ("js", "JavaScript", "Scripts, with nothing to install or build."),
    ("rust", "Rust", "A native library. It needs cargo, and the first build takes a few minutes."),
];

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Open,
    New,
}

pub struct StartScreen {
    /// Why the last attempt failed.
    pub problem: String,
    dialog: Option<Dialog>,
    /// Whether the dialog has just opened.
    wants_focus: bool,
    folder: String,
    name: String,
    language: usize,
    /// `copra new`, which gives the project's folder or what it printed.
    making: Option<JoinHandle<Result<PathBuf, String>>>,
}

/// Half a coconut, seen from above.
pub fn logo(painter: &Painter, rect: Rect) {
    let (centre, radius) = (rect.center(), rect.width() / 2.0);
    painter.circle_filled(centre, radius, Color32::from_rgb(166, 110, 66));
    painter.circle_filled(centre, radius * 0.78, Color32::from_rgb(250, 244, 232));
    painter.circle_filled(centre, radius * 0.48, theme::BACKGROUND);
    let corners =
        [vec2(0.0, 0.0), vec2(1.2, -0.8), vec2(1.2, 0.8)].map(|corner| centre + corner * radius);
    painter.add(egui::Shape::convex_polygon(corners.into(), theme::BACKGROUND, egui::Stroke::NONE));
}

fn make_project(folder: PathBuf, language: &str) -> Result<PathBuf, String> {
    let run = |copra| {
        Command::new(copra)
            .args(["new", "--language", language, "--"])
            .arg(&folder)
            .stdin(Stdio::null())
            .output()
    };
    let output = std::env::current_exe()
        .and_then(run)
        .map_err(|cause| format!("cannot run copra new: {cause}"))?;
    match String::from_utf8_lossy(&output.stderr).trim() {
        _ if output.status.success() => Ok(folder),
        "" => Err(format!("copra new failed: {}", output.status)),
        message => Err(message.trim_start_matches("error: ").to_owned()),
    }
}

impl StartScreen {
    pub fn new() -> Self {
        let folder = std::env::current_dir().unwrap_or_default().display().to_string();
        Self {
            problem: String::new(),
            dialog: None,
            wants_focus: false,
            folder,
            name: "my-game".into(),
            language: 0,
            making: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.making.is_some()
    }

    /// Gives what is to be opened.
    pub fn ui(&mut self, ui: &mut Ui, preferences: &Preferences) -> Option<PathBuf> {
        let window = ui.max_rect();
        let size = vec2(560.0, 560.0).min(window.size() - vec2(40.0, 40.0));
        let mut page = region(
            ui,
            Rect::from_center_size(window.center().round(), size),
            "Start",
            Layout::top_down(Align::Min),
        );
        page.horizontal(|ui| {
            let (_, rect) = ui.allocate_space(vec2(52.0, 52.0));
            logo(ui.painter(), rect);
            ui.add_space(8.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new("Copra").font(theme::bold(28.0)).color(theme::STRONG));
                ui.weak(concat!("Version ", env!("CARGO_PKG_VERSION")));
            });
        });
        page.add_space(22.0);
        page.horizontal(|ui| {
            ui.spacing_mut().button_padding = vec2(16.0, 8.0);
            let new = widgets::primary_button(ui, "New Project…").clicked().then_some(Dialog::New);
            if let Some(dialog) =
                ui.button("Open Project…").clicked().then_some(Dialog::Open).or(new)
            {
                (self.dialog, self.wants_focus) = (Some(dialog), true);
                self.problem.clear();
            }
        });
        if self.dialog.is_none() && !self.problem.is_empty() {
            page.add_space(8.0);
            page.colored_label(theme::ERROR, &self.problem);
        }
        page.add_space(22.0);
        widgets::heading(&mut page, "Recent projects");
        let chosen =
            egui::ScrollArea::vertical().show(&mut page, |ui| recent(ui, preferences)).inner;
        drop(page);
        let chosen = chosen.or_else(|| match self.dialog? {
            Dialog::Open => self.open_dialog(ui.ctx()),
            Dialog::New => self.new_dialog(ui.ctx()),
        });
        chosen.inspect(|_| self.dialog = None)
    }

    fn open_dialog(&mut self, ctx: &egui::Context) -> Option<PathBuf> {
        let mut answer = None;
        let is_dismissed = widgets::dialog(ctx, "Open a project", |ui| {
            widgets::folder_browser(ui, "Folder", &mut self.folder);
            ui.weak(match Path::new(&self.folder) {
                folder if projects::is_project(folder) => "This folder is a project.",
                path if path.is_file() => "This file opens with the project that it is in.",
                folder if folder.is_dir() => {
                    "This folder has no config.toml. Its scenes can still be edited."
                }
                _ => "There is no such folder.",
            });
            answer = widgets::buttons(ui, &["Open", "Cancel"]);
        });
        if is_dismissed || answer == Some(1) {
            self.dialog = None;
        }
        (answer == Some(0)).then(|| self.folder.clone().into())
    }

    fn new_dialog(&mut self, ctx: &egui::Context) -> Option<PathBuf> {
        let mut answer = None;
        let is_dismissed = widgets::dialog(ctx, "New project", |ui| {
            ui.weak("Name");
            let name = ui.add(widgets::text_box(&mut self.name)).accessible_name("Project name");
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                widgets::focus_text(ctx, name.id, &self.name);
            }
            ui.weak("Language");
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 18.0;
                for (index, (_, title, _)) in LANGUAGES.iter().enumerate() {
                    ui.radio_value(&mut self.language, index, *title);
                }
            });
            ui.label(RichText::new(LANGUAGES[self.language].2).small().color(theme::WEAK));
            ui.weak("Make its folder in");
            widgets::folder_browser(ui, "Folder", &mut self.folder);
            if !self.problem.is_empty() {
                ui.colored_label(theme::ERROR, &self.problem);
            }
            let buttons = ui.add_enabled_ui(self.making.is_none(), |ui| {
                widgets::buttons(ui, &["Create", "Cancel"])
            });
            answer = buttons.inner;
        });
        match answer {
            _ if self.making.is_some() => ctx.request_repaint_after_secs(0.05),
            Some(0) if self.name.trim().is_empty() => {
                self.problem = "Give the project a name.".into()
            }
            Some(0) => {
                let (folder, language) =
                    (Path::new(&self.folder).join(self.name.trim()), LANGUAGES[self.language].0);
                self.making = Some(std::thread::spawn(move || make_project(folder, language)));
            }
            _ if is_dismissed || answer.is_some() => {
                (self.dialog, self.problem) = (None, String::new())
            }
            _ => {}
        }
        let made = self.making.take_if(|making| making.is_finished())?.join().ok()?;
        made.map_err(|problem| self.problem = problem).ok()
    }
}

fn recent(ui: &mut Ui, preferences: &Preferences) -> Option<PathBuf> {
    let projects = projects::recent(preferences);
    if projects.is_empty() {
        ui.weak("None yet. You can also drop a project's folder on this window.");
    }
    let mut chosen = None;
    for root in projects {
        let (name, is_there) =
            (root.file_name().unwrap_or(root.as_os_str()).to_string_lossy(), root.is_dir());
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        let is_lit = response.contains_pointer() || response.has_focus();
        ui.painter().rect_filled(rect, 6, if is_lit { theme::RAISED } else { theme::PANEL });
        let (icon, color) =
            if is_there { (Icon::Scene, theme::ACCENT) } else { (Icon::Warning, theme::WARNING) };
        icon.paint(
            ui.painter(),
            Rect::from_center_size(rect.left_center() + vec2(24.0, 0.0), vec2(20.0, 20.0)),
            color,
        );
        let (upper, lower) = rect.shrink2(vec2(46.0, 6.0)).split_top_bottom_at_fraction(0.55);
        widgets::paint_line(ui, upper, &name, theme::bold(13.0), theme::STRONG);
        widgets::paint_line(ui, lower, &root.display().to_string(), theme::small(), theme::WEAK);
        let button =
            Rect::from_center_size(rect.right_center() - vec2(22.0, 0.0), vec2(22.0, 22.0));
        let color = if is_lit { theme::WEAK } else { Color32::TRANSPARENT };
        let forget = widgets::icon_at(
            ui,
            button,
            response.id.with("forget"),
            Icon::Close,
            &format!("Forget {name}"),
            color,
        );
        if forget.on_hover_text("Take it off this list").clicked() {
            projects::forget(preferences, &root);
        } else if response.clicked() {
            chosen = Some(root);
        }
    }
    chosen
}
