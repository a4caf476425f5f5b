//! The messages of one language.

use std::sync::Arc;

use copra::prelude::*;
use fluent_bundle::resolver::errors::{ReferenceKind, ResolverError};
use fluent_bundle::{FluentBundle, FluentError, FluentResource};
use fluent_syntax::ast::Pattern;
use unicode_bidi::{BidiClass, bidi_class};

use crate::arguments::{Arguments, number};
use crate::loader::{Messages, rivals};
use crate::tags::Tag;

/// The marks that Fluent puts around an argument, so that its direction does not upset the rest.
const ISOLATES: [char; 2] = ['\u{2068}', '\u{2069}'];

pub struct File {
    pub path: String,
    pub messages: Asset<Messages>,
}

pub struct Language {
    pub tag: Tag,
    /// Its own, after those of the languages that it builds on.
    pub files: Vec<File>,
    bundle: FluentBundle<Arc<FluentResource>>,
}

pub struct Formatted {
    pub text: String,
    pub faults: Vec<FluentError>,
}

pub fn is_missing_argument(fault: &FluentError) -> bool {
    matches!(
        fault,
        FluentError::ResolverError(ResolverError::Reference(ReferenceKind::Variable { .. }))
    )
}

pub fn describe(fault: &FluentError) -> String {
    match fault {
        FluentError::ResolverError(ResolverError::Reference(ReferenceKind::Variable { id })) => {
            format!("it needs ${id}; give it in the arguments")
        }
        FluentError::ResolverError(fault) => fault.to_string(),
        fault => fault.to_string(),
    }
}

fn is_right_to_left(character: char) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    matches!(bidi_class(character), R | AL | AN | RLE | RLI | RLO)
}

fn check_for_duplicates(earlier: &[File], file: &File) -> Result {
    for (id, line) in file.messages.lines.iter().filter(|_| !earlier.is_empty()) {
        let rivals = rivals(id);
        let in_file =
            |other: &File| rivals.iter().find_map(|it| other.messages.lines.get(it)).copied();
        if let Some((other, first)) = earlier.iter().find_map(|it| Some((&it.path, in_file(it)?))) {
            bail!(
                "{}:{line}: \"{id}\" is already defined at {other}:{first}; remove one",
                file.path
            );
        }
    }
    Ok(())
}

impl Language {
    /// Each layer is the files of one language, and overrides those before it.
    pub fn load(cx: &Cx, tag: Tag, layers: &[&Vec<String>]) -> Result<Self> {
        let (mut bundle, mut files) = (FluentBundle::new(vec![tag.clone()]), Vec::new());
        bundle.add_function("NUMBER", number)?;
        for layer in layers {
            let first = files.len();
            for path in *layer {
                let file = File { path: path.clone(), messages: cx.load_exact(path)? };
                check_for_duplicates(&files[first..], &file)?;
                let resource = file.messages.resource.clone();
                bundle.add_resource_overriding(
                    resource.context("another plugin has loaded it").context(path)?,
                );
                files.push(file);
            }
        }
        Ok(Self { tag, files, bundle })
    }

    /// The ids of its messages, and of their attributes as `id.attribute`.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        let all = self.files.iter().flat_map(|file| file.messages.lines.keys());
        all.filter(|id| !id.starts_with('-'))
    }

    /// The file and line that define a message or an attribute.
    pub fn place(&self, id: &str) -> Option<String> {
        let place = |file: &File| Some(format!("{}:{}", file.path, file.messages.lines.get(id)?));
        self.files.iter().rev().find_map(place)
    }

    pub fn attributes(&self, id: &str) -> impl Iterator<Item = &str> {
        self.bundle.get_message(id).into_iter().flat_map(|it| it.attributes()).map(|it| it.id())
    }

    fn pattern(&self, id: &str) -> Option<&Pattern<&str>> {
        match id.split_once('.') {
            Some((id, name)) => Some(self.bundle.get_message(id)?.get_attribute(name)?.value()),
            None => self.bundle.get_message(id)?.value(),
        }
    }

    /// Whether it has text for the id, which a message of attributes alone does not.
    pub fn has_text(&self, id: &str) -> bool {
        self.pattern(id).is_some()
    }

    pub fn format(&self, id: &str, arguments: Option<&Arguments>) -> Option<Formatted> {
        let (mut faults, arguments) = (Vec::new(), arguments.map(|it| &it.0));
        let mut text =
            self.bundle.format_pattern(self.pattern(id)?, arguments, &mut faults).into_owned();
        // Elsewhere they do nothing, but would upset code that compares or counts the text.
        if !text.chars().any(is_right_to_left) {
            text.retain(|character| !ISOLATES.contains(&character));
        }
        Some(Formatted { text, faults })
    }
}
