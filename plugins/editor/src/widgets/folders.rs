//! Choosing a folder of the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Role, Sense, Ui, WidgetInfo, vec2};

use crate::icons::Icon;
use crate::theme;

/// The folders in a folder, and whether each is a project.
fn list(folder: &Path) -> Arc<[(String, bool)]> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let describe = |path: PathBuf| {
        let name =
            path.file_name()?.to_str().filter(|name| !name.starts_with('.') && path.is_dir())?;
        Some((name.to_owned(), path.join("config.toml").is_file()))
    };
    let mut folders: Vec<_> = paths.filter_map(describe).collect();
    folders.sort_by_cached_key(|(name, _)| name.to_lowercase());
    folders.into()
}

/// A box with a folder's path, above the folders in it.
pub fn folder_browser(ui: &mut Ui, label: &str, path: &mut String) {
    ui.horizontal(|ui| {
        let parent = Path::new(path).parent().filter(|parent| parent.is_dir()).map(Path::to_owned);
        let up = ui.add_enabled_ui(parent.is_some(), |ui| {
            super::icon_button(ui, Icon::Up, "Parent folder")
        });
        if let Some(parent) = parent.filter(|_| up.inner.clicked()) {
            *path = parent.display().to_string();
        }
        ui.add(super::text_box(path)).accessible_name(label);
    });
    let id = ui.scope_id().with(label);
    let listed = ui.data(|data| data.get_temp::<(String, Arc<[(String, bool)]>)>(id));
    let (_, folders) = listed.filter(|(listed, _)| listed == path).unwrap_or_else(|| {
        let listed = (path.clone(), list(Path::new(path)));
        ui.data_mut(|data| data.insert_temp(id, listed.clone()));
        listed
    });
    egui::Frame::new().fill(theme::FIELD).corner_radius(theme::RADIUS).inner_margin(4).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = 8.0 * theme::ROW;
            let area = egui::ScrollArea::vertical()
                .id_salt(&*path)
                .auto_shrink(false)
                .max_height(height)
                .min_scrolled_height(height);
            area.show_rows(ui, theme::ROW, folders.len(), |ui, rows| {
                for (name, is_project) in &folders[rows] {
                    let (rect, response) = ui.allocate_exact_size(
                        vec2(ui.available_width(), theme::ROW),
                        Sense::click(),
                    );
                    response.widget_info(|| WidgetInfo::labeled(Role::ListBoxOption, true, name));
                    if response.hovered() || response.has_focus() {
                        ui.painter().rect_filled(rect, theme::RADIUS, theme::RAISED);
                    }
                    let (icon, color) = if *is_project {
                        (Icon::Scene, theme::ACCENT)
                    } else {
                        (Icon::Folder, theme::WEAK)
                    };
                    icon.paint_at(ui.painter(), rect.left_center() + vec2(12.0, 0.0), color);
                    super::paint_line(
                        ui,
                        rect.with_min_x(rect.left() + 26.0),
                        name,
                        theme::body(),
                        theme::TEXT,
                    );
                    if response.clicked() && !response.double_clicked() {
                        *path = Path::new(path).join(name).display().to_string();
                    }
                }
            });
        },
    );
}
