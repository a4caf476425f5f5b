//! Choosing a folder or a file of the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use egui::{Role, Sense, Ui, WidgetInfo, vec2};

use crate::editor::FileKind;
use crate::icons::Icon;
use crate::theme;

/// The folders in a folder, and then its files of one kind, each with its icon.
fn list(folder: &Path, kind: Option<FileKind>) -> Arc<[(String, Icon)]> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let describe = |path: PathBuf| {
        let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
        let icon = match path.is_dir() {
            true if path.join("config.toml").is_file() => Icon::Scene,
            true => Icon::Folder,
            false => kind.filter(|kind| *kind == FileKind::of(name))?.icon(),
        };
        Some((path.is_file(), name.to_owned(), icon))
    };
    let mut entries: Vec<_> = paths.filter_map(describe).collect();
    entries.sort_by_cached_key(|(is_file, name, _)| (*is_file, name.to_lowercase()));
    entries.into_iter().map(|(_, name, icon)| (name, icon)).collect()
}

/// A box with a folder's path, above the folders in it.
pub fn folder_browser(ui: &mut Ui, label: &str, path: &mut String) {
    browser(ui, label, path, None);
}

/// The same, with the files of one kind too.
pub fn file_browser(ui: &mut Ui, label: &str, path: &mut String, kind: FileKind) {
    browser(ui, label, path, Some(kind));
}

fn browser(ui: &mut Ui, label: &str, path: &mut String, kind: Option<FileKind>) {
    let chosen = PathBuf::from(&*path);
    let folder = chosen.parent().filter(|_| chosen.is_file()).unwrap_or(&chosen);
    ui.horizontal(|ui| {
        let parent = folder.parent().filter(|parent| parent.is_dir()).map(Path::to_owned);
        let up = ui.add_enabled_ui(parent.is_some(), |ui| {
            super::icon_button(ui, Icon::Up, "Parent folder")
        });
        if let Some(parent) = parent.filter(|_| up.inner.clicked()) {
            *path = parent.display().to_string();
        }
        ui.add(super::text_box(path)).accessible_name(label);
    });
    let id = ui.scope_id().with(label);
    let listed =
        ui.data(|data| data.get_temp::<(PathBuf, Option<SystemTime>, Arc<[(String, Icon)]>)>(id));
    let modified = folder.metadata().and_then(|it| it.modified()).ok();
    let (.., entries) =
        listed.filter(|it| it.0 == folder && it.1 == modified).unwrap_or_else(|| {
            let listed = (folder.to_owned(), modified, list(folder, kind));
            ui.data_mut(|data| data.insert_temp(id, listed.clone()));
            listed
        });
    egui::Frame::new().fill(theme::FIELD).corner_radius(theme::RADIUS).inner_margin(4).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = 8.0 * theme::ROW;
            let area = egui::ScrollArea::vertical()
                .id_salt(folder)
                .auto_shrink(false)
                .max_height(height)
                .min_scrolled_height(height);
            area.show_rows(ui, theme::ROW, entries.len(), |ui, rows| {
                for (name, icon) in &entries[rows] {
                    let (rect, response) = ui.allocate_exact_size(
                        vec2(ui.available_width(), theme::ROW),
                        Sense::click(),
                    );
                    response.widget_info(|| WidgetInfo::labeled(Role::ListBoxOption, true, name));
                    if folder.join(name) == chosen {
                        ui.painter().rect_filled(rect, theme::RADIUS, theme::SELECTED);
                    } else if response.hovered() || response.has_focus() {
                        ui.painter().rect_filled(rect, theme::RADIUS, theme::RAISED);
                    }
                    let color = if *icon == Icon::Folder { theme::WEAK } else { theme::ACCENT };
                    icon.paint_at(ui.painter(), rect.left_center() + vec2(12.0, 0.0), color);
                    super::paint_line(
                        ui,
                        rect.with_min_x(rect.left() + 26.0),
                        name,
                        theme::body(),
                        theme::TEXT,
                    );
                    if response.clicked() && !response.double_clicked() {
                        *path = folder.join(name).display().to_string();
                    }
                }
            });
        },
    );
}
