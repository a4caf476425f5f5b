//! Fields that name a word, a file or a node. What they name can be chosen from a list.

use copra::Value;
use copra::reflect::Schema;
use copra_editor_model::relative_path;
use egui::{Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::edit::{Edit, Place};
use super::text::text;
use crate::editor::{DraggedAsset, DraggedNodes, FileKind, file_name};
use crate::icons::Icon;
use crate::theme;
use crate::widgets::{self, Choice};

/// A longer list of words can be searched.
const FEW_WORDS: usize = 12;

pub fn word(
    ui: &mut Ui,
    name: &str,
    value: &str,
    placeholder: Option<&str>,
    words: &[&str],
) -> Option<String> {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
    let button = ui.interact(rect, ui.scope_id().with(name), Sense::click());
    button.widget_info(|| WidgetInfo {
        current_text_value: placeholder.is_none().then(|| value.to_owned()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
    });
    let is_lit = button.hovered() || button.has_focus();
    ui.painter().rect_filled(
        rect,
        theme::RADIUS,
        if is_lit { theme::BUTTON } else { theme::RAISED },
    );
    let (shown, color) = placeholder.map_or((value, theme::TEXT), |text| (text, theme::WEAK));
    widgets::paint_line(
        ui,
        rect.with_min_x(rect.left() + 6.0).with_max_x(rect.right() - 20.0),
        shown,
        theme::body(),
        color,
    );
    Icon::Down.paint_at(ui.painter(), rect.right_center() - vec2(11.0, 0.0), theme::WEAK);
    if words.len() > FEW_WORDS {
        return widgets::chooser_popup(&button, "Search", || {
            words.iter().map(|word| Choice::new(*word, *word)).collect()
        });
    }
    let shown = egui::Popup::menu(&button).accessible_name("Choices").show(|ui| {
        ui.set_min_width(rect.width() - 12.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let clicked = words.iter().filter(|word| {
            ui.selectable_label(placeholder.is_none() && **word == value, **word).clicked()
        });
        clicked.last().map(|word| (*word).to_owned())
    });
    shown?.inner
}

/// A box of text, and the button that lists what it could be.
fn with_button(
    ui: &mut Ui,
    name: &str,
    value: &str,
    placeholder: Option<&str>,
    icon: Icon,
) -> (Response, Response, Option<String>) {
    let width = ui.available_width() - theme::ROW - ui.spacing().item_spacing.x;
    let (field, typed) = text(ui, name, value, placeholder.or(Some("none")), width);
    let (_, rect) = ui.allocate_space(vec2(theme::ROW, theme::ROW));
    ui.painter().rect_filled(rect, theme::RADIUS, theme::RAISED);
    let button = widgets::icon_at(
        ui,
        rect,
        field.id.with("choose"),
        icon,
        &format!("Choose {name}"),
        theme::TEXT,
    );
    let field =
        if value.is_empty() || field.has_focus() { field } else { field.on_hover_text(value) };
    (field, button, typed)
}

/// Outlines a field while what is dragged would suit it, and gives that once it is dropped there.
fn dropped<T: Send + Sync + 'static>(
    ui: &Ui,
    field: &Response,
    convert: impl Fn(&T) -> Option<String>,
) -> Option<String> {
    let value = convert(&*egui::DragAndDrop::payload::<T>(ui.ctx())?)?;
    let color = theme::ACCENT.gamma_multiply(if field.contains_pointer() { 1.0 } else { 0.4 });
    ui.painter().rect_stroke(field.rect, theme::RADIUS, (1.5, color), StrokeKind::Inside);
    field.dnd_release_payload::<T>().map(|_| value)
}

/// The files that have a kind of asset. Any file may have a kind that is not known here.
fn files_of(asset_kind: &str) -> Option<FileKind> {
    Some(match asset_kind {
        "image" => FileKind::Image,
        "audio" => FileKind::Sound,
        "font" => FileKind::Font,
        "tilemap" => FileKind::Map,
        "shader" => FileKind::Shader,
        "particles" | "atlas" | "frame" => FileKind::Plist,
        "scene" | "prefab" => FileKind::Document,
        _ => return None,
    })
}

/// An empty text asks for the default.
fn edit(text: String) -> Edit {
    Edit::done(if text.is_empty() { Value::Nil } else { Value::Text(text) })
}

fn with_none(choices: impl Iterator<Item = Choice>) -> Vec<Choice> {
    std::iter::once(Choice::new("None", "").icon(Icon::Close)).chain(choices).collect()
}

pub fn asset(
    ui: &mut Ui,
    place: Place<'_>,
    name: &str,
    value: &str,
    placeholder: Option<&str>,
    asset_kind: &str,
) -> Option<Edit> {
    let kind = files_of(asset_kind);
    let suits = |file: &str| {
        kind.map_or(FileKind::of(file) != FileKind::Script, |kind| FileKind::of(file) == kind)
    };
    let (field, button, typed) =
        with_button(ui, name, value, placeholder, kind.map_or(Icon::Folder, FileKind::icon));
    let chosen = widgets::chooser_popup(&button, "Search files", || {
        let is_twin = |file: &str| file_name(file).contains("@2x.");
        let files =
            place.editor.project.files().into_iter().filter(|file| suits(file) && !is_twin(file));
        with_none(files.map(|file| {
            Choice::new(file_name(&file), relative_path(place.file, &file))
                .icon(FileKind::of(&file).icon())
                .detail(&file)
        }))
    });
    let dropped = dropped(ui, &field, |asset: &DraggedAsset| {
        (asset.part.is_none() && suits(&asset.file)).then(|| relative_path(place.file, &asset.file))
    });
    typed.or(chosen).or(dropped).map(edit)
}

pub fn part(
    ui: &mut Ui,
    place: Place<'_>,
    name: &str,
    value: &str,
    placeholder: Option<&str>,
) -> Option<Edit> {
    let reference = |file: &str, part: &str| format!("{}#{part}", relative_path(place.file, file));
    let (field, button, typed) = with_button(ui, name, value, placeholder, Icon::Grid);
    // They are then listed before the click ends.
    if button.is_pointer_button_down_on() || button.gained_focus() {
        place.editor.frames.ask();
    }
    let chosen = widgets::chooser_popup(&button, "Search frames", || {
        let frames = place.editor.frames.all().iter();
        with_none(frames.map(|(file, part)| {
            Choice::new(part, reference(file, part)).icon(Icon::Image).detail(file_name(file))
        }))
    });
    let dropped = dropped(ui, &field, |asset: &DraggedAsset| {
        Some(reference(&asset.file, asset.part.as_ref()?))
    });
    typed.or(chosen).or(dropped).map(edit)
}

pub fn node(
    ui: &mut Ui,
    place: Place<'_>,
    name: &str,
    value: &str,
    placeholder: Option<&str>,
    schema: &Schema,
) -> Option<Edit> {
    let (field, button, typed) = with_button(ui, name, value, placeholder, Icon::Node);
    let Some(tree) = place.editor.tree() else { return typed.map(edit) };
    let from = place.node.and_then(|key| tree.get(key)).unwrap_or(tree.root());
    let suits = |node| !matches!(schema, Schema::Component { of } if !tree.component_types(node).contains(of));
    let chosen = widgets::chooser_popup(&button, "Search nodes", || {
        with_none(tree.nodes().iter().filter(|node| !node.name.is_empty() && suits(node)).map(
            |node| {
                let parent = tree.parent(node).map_or("", |parent| &parent.name);
                Choice::new(&node.name, node.index.to_string()).icon(Icon::Node).detail(parent)
            },
        ))
    });
    let chosen = chosen.and_then(|index| match index.parse::<usize>() {
        Ok(index) => tree.reference(from, tree.nodes().get(index)?),
        Err(_) => Some(String::new()),
    });
    let dropped = dropped(ui, &field, |nodes: &DraggedNodes| {
        tree.reference(from, tree.get(*nodes.0.first()?).filter(|node| suits(node))?)
    });
    if !value.is_empty() && placeholder.is_none() && tree.resolve(from, value).is_none() {
        ui.painter().rect_stroke(
            field.rect,
            theme::RADIUS,
            (1.0, theme::WARNING),
            StrokeKind::Inside,
        );
    }
    typed.or(chosen).or(dropped).map(edit)
}
