//! The named actions of the input plugin, and the axes that are made of them.

use copra::Value;
use copra_input::Binding;
use egui::{Ui, vec2};

use super::{section, write, written};
use crate::editor::Editor;
use crate::icons::Icon;
use crate::theme;
use crate::widgets::field::{self, title_of};
use crate::widgets::{self, Choice};

const NAME_WIDTH: f32 = 120.0;

fn entries(editor: &Editor, path: &[&str]) -> Vec<(String, Value)> {
    written(editor, path).unwrap_or_default().entries().to_vec()
}

fn is_free(editor: &mut Editor, table: &str, name: &str) -> bool {
    let is_free = written(editor, &["input", table, name]).is_none();
    if !is_free {
        editor.error(format_args!("There is \"{name}\" already."));
    }
    is_free && !name.is_empty()
}

/// Renames or removes an action, also in the axes and the players' bindings that have it.
fn replace_action(editor: &mut Editor, old: &str, new: Option<&str>) {
    let (axes, players) =
        (entries(editor, &["input", "axes"]), entries(editor, &["input", "players"]));
    let mut changes = Vec::new();
    let tables = players.iter().map(|(player, _)| vec!["input", "players", player]);
    for table in [vec!["input", "actions"]].into_iter().chain(tables) {
        if let Some(bindings) = written(editor, &[&*table, &[old]].concat()) {
            changes.extend(new.map(|new| ([&*table, &[new]].concat(), bindings)));
            changes.push(([&*table, &[old]].concat(), Value::Nil));
        }
    }
    for (axis, ends) in &axes {
        for (end, _) in ends.entries().iter().filter(|(_, action)| *action == old.into()) {
            changes.push(match new {
                Some(new) => (vec!["input", "axes", axis, end], new.into()),
                // An axis needs all of its actions.
                None => (vec!["input", "axes", axis], Value::Nil),
            });
        }
    }
    write(editor, changes);
}

/// A row with a name that can be changed, what `contents` adds, and a button that removes it. It
/// gives the new name, which is none for a removal.
fn named_row(
    ui: &mut Ui,
    noun: &str,
    name: &str,
    contents: impl FnOnce(&mut Ui),
) -> Option<Option<String>> {
    let row = ui.push_id((noun, name), |ui| {
        ui.horizontal_top(|ui| {
            ui.add_space(14.0);
            let renamed =
                field::text(ui, &format!("Name of {noun} {name}"), name, None, NAME_WIDTH).1;
            let width = ui.available_width() - 32.0;
            ui.allocate_ui(vec2(width, theme::ROW), |ui| {
                ui.set_width(width);
                ui.horizontal_wrapped(contents)
            });
            let is_removed =
                widgets::icon_button(ui, Icon::Trash, &format!("Remove {noun} {name}")).clicked();
            renamed.map(|name| Some(name.trim().to_owned())).or(is_removed.then_some(None))
        })
    });
    row.inner.inner
}

fn new_name(ui: &mut Ui, label: &str) -> Option<String> {
    let row = ui.horizontal(|ui| {
        ui.add_space(14.0);
        field::text(ui, label, "", Some(label), NAME_WIDTH).1
    });
    row.inner.map(|name| name.trim().to_owned())
}

pub fn actions(ui: &mut Ui, editor: &mut Editor) {
    section(ui, "Actions", "Code asks for these by name, and players can rebind them.");
    for (name, bindings) in entries(editor, &["input", "actions"]) {
        let old: Vec<String> = bindings.to().unwrap_or_default();
        let mut new = old.clone();
        let renamed = named_row(ui, "action", &name, |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            new.retain(|binding| {
                let chip = ui.button((binding.as_str(), Icon::Close.atom()));
                !chip
                    .accessible_name(format!("Unbind {binding} from {name}"))
                    .on_hover_text("Remove")
                    .clicked()
            });
            let button = widgets::icon_button(ui, Icon::Plus, &format!("Bind {name}"));
            new.extend(widgets::chooser_popup(&button, "Search keys and buttons", || {
                let all = Binding::all().map(|binding| binding.to_string());
                all.filter(|it| !old.contains(it)).map(|it| Choice::new(&it, &it)).collect()
            }));
        });
        match renamed {
            Some(Some(new)) if !is_free(editor, "actions", &new) => {}
            Some(new) => replace_action(editor, &name, new.as_deref()),
            None if new != old => {
                write(
                    editor,
                    vec![(
                        vec!["input", "actions", &name],
                        Value::List(new.into_iter().map(Value::Text).collect()),
                    )],
                );
            }
            None => {}
        }
    }
    if let Some(name) = new_name(ui, "New action").filter(|name| is_free(editor, "actions", name)) {
        write(editor, vec![(vec!["input", "actions", &name], Value::List(Vec::new()))]);
    }
}

/// An axis with these ends. Each gets the action of its own name, or else one in turn.
fn axis_of(ends: &[&str], actions: &[&str]) -> Value {
    let action = |(place, end): (usize, &&str)| {
        let like = match *end {
            "negative" => "left",
            "positive" => "right",
            end => end,
        };
        let action =
            actions.iter().find(|it| it.ends_with(like)).unwrap_or(&actions[place % actions.len()]);
        ((*end).to_owned(), Value::from(*action))
    };
    Value::Record(ends.iter().enumerate().map(action).collect())
}

pub fn axes(ui: &mut Ui, editor: &mut Editor) {
    const ENDS: [&[&str]; 2] = [&["negative", "positive"], &["left", "right", "down", "up"]];
    let actions = entries(editor, &["input", "actions"]);
    let actions: Vec<_> = actions.iter().map(|(name, _)| name.as_str()).collect();
    if actions.is_empty() {
        return;
    }
    section(ui, "Axes", "Each makes a number of two actions, or a direction of four.");
    for (name, axis) in entries(editor, &["input", "axes"]) {
        let (has_four, mut new) = (axis.get("negative").is_none(), axis.clone());
        let renamed = named_row(ui, "axis", &name, |ui| {
            ui.vertical(|ui| {
                for pair in ENDS[usize::from(has_four)].chunks(2) {
                    ui.horizontal(|ui| {
                        let width = (ui.available_width() / 2.0 - 72.0).max(40.0);
                        for end in pair {
                            let (_, rect) = ui.allocate_space(vec2(60.0, theme::ROW));
                            widgets::paint_line(
                                ui,
                                rect,
                                &title_of(end),
                                theme::body(),
                                theme::WEAK,
                            );
                            let action = axis
                                .get(end)
                                .and_then(|it| it.to::<String>().ok())
                                .unwrap_or_default();
                            let chosen = ui.allocate_ui(vec2(width, theme::ROW), |ui| {
                                field::word(ui, &format!("{name} {end}"), &action, None, &actions)
                            });
                            chosen
                                .inner
                                .into_iter()
                                .for_each(|action| new.insert(end, Value::Text(action)));
                        }
                    });
                }
                ui.horizontal(|ui| {
                    if let Some(has_four) =
                        field::checkbox(ui, &format!("{name} has four actions"), Some(has_four))
                    {
                        new = axis_of(ENDS[usize::from(has_four)], &actions);
                    }
                    ui.weak("Four actions");
                });
            });
        });
        match renamed {
            Some(Some(new)) if !is_free(editor, "axes", &new) => {}
            Some(other) => {
                let added = other.as_deref().map(|other| (vec!["input", "axes", other], axis));
                write(
                    editor,
                    added.into_iter().chain([(vec!["input", "axes", &name], Value::Nil)]).collect(),
                );
            }
            None if new != axis => write(editor, vec![(vec!["input", "axes", &name], new)]),
            None => {}
        }
    }
    if let Some(name) = new_name(ui, "New axis").filter(|name| is_free(editor, "axes", name)) {
        write(editor, vec![(vec!["input", "axes", &name], axis_of(ENDS[0], &actions))]);
    }
}
