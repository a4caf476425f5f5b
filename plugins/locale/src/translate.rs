//! The component.

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::label::Text;
use copra_locale::TranslateDef;

use crate::arguments::Arguments;
use crate::language::{describe, is_missing_argument};
use crate::tags::Tag;
use crate::translations::Translations;

const TEXT: &str = "text";

/// A property that takes a message.
#[derive(Clone)]
struct Target {
    component: AnyComponent,
    path: String,
    /// Whether its component has a `markup` property that applies to it.
    may_be_markup: bool,
}

impl Target {
    /// The property at a path, or else the first text property of a node that has this name.
    fn find(cx: &Cx, node: Node, key: &str) -> Result<Option<Self>> {
        let (type_name, key) = key.split_once('.').unwrap_or(("", key));
        let mut components = node.components_named(cx, "")?.into_iter();
        let component = components.find(|component| match component.type_name(cx) {
            Ok(name) if !type_name.is_empty() => name == type_name,
            Ok(TranslateComponent::TYPE) => false,
            _ => component.property::<String>(cx, key).is_ok(),
        });
        let Some(component) = component else { return Ok(None) };
        let may_be_markup = key == TEXT && component.property::<bool>(cx, "markup").is_ok();
        Ok(Some(Self {
            component,
            path: format!("{}.{key}", component.type_name(cx)?),
            may_be_markup,
        }))
    }

    fn is_markup(&self, cx: &Cx) -> bool {
        self.may_be_markup && self.component.property(cx, "markup").unwrap_or(true)
    }
}

/// Gives its node's text in the current language.
#[derive(Default, Properties)]
pub struct TranslateComponent {
    #[property(flatten)]
    def: TranslateDef,
    /// What each name or path has led to. Looking for a property that is not there is slow.
    #[property(skip)]
    targets: Vec<(String, Option<Target>)>,
    /// Until then, its label may be yet to come, and the game may be yet to give the arguments.
    #[property(skip)]
    has_started: bool,
}

impl TranslateComponent {
    fn target(&mut self, cx: &Cx, node: Node, key: &str) -> Result<Option<Target>> {
        self.targets.retain(|(_, target)| target.as_ref().is_none_or(|it| it.component.exists(cx)));
        if let Some((_, known)) = self.targets.iter().find(|(known, _)| known == key) {
            return Ok(known.clone());
        }
        let target = Target::find(cx, node, key)?;
        if target.is_some() || self.has_started {
            self.targets.push((key.to_owned(), target.clone()));
        }
        Ok(target)
    }

    /// The id of each text that it sets in a language, and where that goes.
    fn parts(&mut self, cx: &Cx, node: Node, tag: &Tag) -> Result<Vec<(String, Target)>> {
        let (chain, id) = (cx.state::<Translations>().chain(cx, tag)?, self.def.id.clone());
        let mut attributes = Vec::new();
        if self.def.target.is_empty() {
            attributes.extend(chain.iter().flat_map(|language| language.attributes(&id)));
            attributes.sort_unstable();
            attributes.dedup();
        }
        let mut parts = Vec::new();
        for name in &attributes {
            parts.extend(self.target(cx, node, name)?.map(|it| (format!("{id}.{name}"), it)));
        }
        if attributes.is_empty() || chain.iter().any(|language| language.has_text(&id)) {
            let key = if self.def.target.is_empty() { TEXT } else { &self.def.target }.to_owned();
            parts.extend(self.target(cx, node, &key)?.map(|target| (id, target)));
        }
        if parts.is_empty() && self.has_started {
            self.targets.clear();
            return Err(match self.def.target.is_empty() {
                true => Error::new(format!(
                    "its node has no label or control that takes \"{}\"; add one",
                    self.def.id
                )),
                false => {
                    Error::new(format!("its node has no {}", self.def.target)).in_key("target")
                }
            });
        }
        Ok(parts)
    }

    fn arguments(&self, is_markup: bool) -> Result<Arguments> {
        Arguments::new(&self.def.args, self.def.decimals, is_markup).map_err(|it| it.in_key("args"))
    }

    /// Whether the text depends on whether its label has markup.
    fn has_brackets(&self) -> bool {
        let mut values = self.def.args.0.values();
        values.any(|value| matches!(value, Value::Text(text) if text.contains(['[', ']'])))
    }

    pub fn apply(&mut self, cx: &Cx, node: Node) -> Result {
        if self.def.id.is_empty() {
            return Ok(());
        }
        let translations = cx.state::<Translations>();
        let tag = translations.current();
        for (id, target) in self.parts(cx, node, &tag)? {
            let arguments = self.arguments(target.is_markup(cx))?;
            let text = match self.has_started {
                true => translations.text(cx, &tag, &id, &arguments)?,
                false => translations.text_and_doubt(cx, &tag, &id, &arguments)?.0,
            };
            // Setting it would lay it out again.
            if node.property::<String>(cx, &target.path).ok().as_ref() != Some(&text) {
                node.set_property(cx, &target.path, text)?;
            }
            if target.may_be_markup && target.path == "label.text" && self.has_brackets() {
                let arguments = self.arguments(!target.is_markup(cx))?;
                let (switched, _) = translations.text_and_doubt(cx, &tag, &id, &arguments)?;
                node.set_property(cx, "label.text_if_switched", switched)?;
            }
        }
        Ok(())
    }

    /// Tries the texts of one language.
    fn check_in(&mut self, cx: &Cx, tag: &Tag) -> Result {
        for (id, target) in self.parts(cx, cx.node(), tag)? {
            let Some(holder) = cx.state::<Translations>().holder(cx, tag, &id)? else { continue };
            let arguments = self.arguments(target.is_markup(cx))?;
            let Some(formatted) = holder.format(&id, Some(&arguments)) else { continue };
            let place = format!("{}: {id}", holder.place(&id).unwrap_or_default());
            // With no arguments at all, they are probably left to the game's code.
            let missing = formatted.faults.iter().find(|fault| is_missing_argument(fault));
            if let Some(fault) = missing.filter(|_| !self.def.args.0.is_empty()) {
                cx.warn(format!("{place}: {}", describe(fault)));
            }
            if target.is_markup(cx) && formatted.faults.is_empty() {
                cx.interface::<Text>()?.strip_markup(cx, &formatted.text).context(place)?;
            }
        }
        Ok(())
    }
}

impl Component for TranslateComponent {
    const TYPE: &'static str = "translate";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.arguments(false)?;
        self.apply(cx, cx.node())
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.apply(cx, cx.node())
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.has_started = true;
        self.apply(cx, cx.node())
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        self.start(cx)
    }

    /// What only some languages lack is told once for each, by the plugin.
    fn on_check(&mut self, cx: &Cx) -> Result {
        let (translations, id) = (cx.state::<Translations>(), &self.def.id);
        if id.is_empty() {
            return Ok(());
        }
        let mut tags = translations.tags();
        tags.retain(|tag| translations.load(cx, tag).is_ok());
        let lacks = |tag: &Tag| translations.load(cx, tag).is_ok_and(|it| it.place(id).is_none());
        if lacks(&translations.fallback()) {
            tags.retain(lacks);
            return Err(Error::new(translations.lack(cx, id, &tags)).at_key("id"));
        }
        self.has_started = true;
        tags.iter().try_for_each(|tag| self.check_in(cx, tag))
    }
}
