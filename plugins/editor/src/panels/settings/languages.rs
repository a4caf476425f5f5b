//! The game's translations, and which of them it starts in.

use std::collections::BTreeMap;

use copra::Value;
use egui::{Ui, vec2};

use super::{section, write, written};
use crate::editor::{Editor, PanelId};
use crate::widgets::field;
use crate::{theme, widgets};

/// The files of each language, by its tag.
fn languages(editor: &Editor) -> BTreeMap<String, Vec<String>> {
    let names = |folder: &str| {
        let entries = editor.project.root().join(folder).read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect::<Vec<_>>()
    };
    let mut found = BTreeMap::<String, Vec<String>>::new();
    for folder in editor.project.asset_folders().iter().map(|it| format!("{it}/locales")) {
        for name in names(&folder) {
            let path = format!("{folder}/{name}");
            let inner = names(&path).into_iter().map(|file| format!("{path}/{file}"));
            for file in inner.chain([path.clone()]).filter(|file| file.ends_with(".ftl")) {
                found.entry(name.trim_end_matches(".ftl").to_owned()).or_default().push(file);
            }
        }
    }
    found.values_mut().for_each(|files| files.sort());
    found
}

fn is_tag(tag: &str) -> bool {
    let mut parts = tag.split('-');
    parts.next().is_some_and(|it| {
        (2..=3).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_lowercase())
    }) && parts
        .all(|it| (2..=8).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric()))
}

/// A new language starts as a copy of the fallback, to be translated.
fn add(editor: &mut Editor, tag: &str, known: &BTreeMap<String, Vec<String>>, fallback: &str) {
    if !is_tag(tag) || known.contains_key(tag) {
        return editor.error(format_args!(
            "\"{tag}\" is not the tag of a new language, such as de or zh-CN."
        ));
    }
    let model =
        known.get(fallback).or(known.get("en")).or(known.values().next()).into_iter().flatten();
    let texts = model.filter_map(|file| std::fs::read(editor.project.root().join(file)).ok());
    let texts: Vec<_> = texts
        .filter_map(|bytes| Some(copra::reflect::decode_text(&bytes).ok()?.into_owned()))
        .collect();
    let text = if texts.is_empty() {
        "# One message a line.\nplay = Play\n".to_owned()
    } else {
        texts.join("\n")
    };
    let file = format!("{}/locales/{tag}.ftl", editor.project.asset_folders()[0]);
    let made = editor.project.create_file(&file, text.as_bytes());
    editor.report(made);
}

fn labelled<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(vec2(134.0, theme::ROW));
        widgets::paint_line(
            ui,
            rect.with_min_x(rect.left() + 14.0),
            label,
            theme::body(),
            theme::TEXT,
        );
        ui.allocate_ui(vec2(ui.available_width() - 20.0, theme::ROW), contents).inner
    });
    row.inner
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let known = languages(editor);
    let text = |editor: &Editor, key| {
        written(editor, &["locale", key]).and_then(|it| it.to::<String>().ok()).unwrap_or_default()
    };
    section(ui, "Translations", "Each is a Fluent file in the folder locales.");
    for (tag, files) in &known {
        for (place, file) in files.iter().enumerate() {
            if labelled(ui, if place == 0 { tag } else { "" }, |ui| ui.link(file).clicked())
                && editor.open(file).is_some()
            {
                editor.hide(PanelId::Settings);
            }
        }
    }
    let new = labelled(ui, "New", |ui| {
        field::text(
            ui,
            "New language",
            "",
            Some("A tag, such as de or zh-CN"),
            ui.available_width(),
        )
        .1
    });
    if let Some(tag) = new {
        add(editor, tag.trim(), &known, &text(editor, "fallback"));
    }
    section(ui, "Choice", "The fallback gives what a language lacks.");
    for (key, label, default) in [
        ("language", "Start In", "The system's language"),
        ("fallback", "Fallback", "English, or else the first"),
    ] {
        let (value, words) =
            (text(editor, key), [default].into_iter().chain(known.keys().map(String::as_str)));
        let chosen = labelled(ui, label, |ui| {
            field::word(
                ui,
                label,
                &value,
                value.is_empty().then_some(default),
                &words.collect::<Vec<_>>(),
            )
        });
        if let Some(tag) = chosen {
            write(
                editor,
                vec![(
                    vec!["locale", key],
                    if tag == default { Value::Nil } else { Value::Text(tag) },
                )],
            );
        }
    }
}
