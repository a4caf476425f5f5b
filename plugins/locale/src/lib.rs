//! Translation, from Fluent files.

mod arguments;
mod check;
mod language;
mod loader;
mod tags;
mod translate;
mod translations;
#[cfg(target_family = "wasm")]
mod web;

use std::rc::Rc;

use copra::prelude::*;
use copra::standard::label::Text;
use copra_locale::{Args, DECIMALS, LanguageChanged, Locale, LocaleProvider};

use arguments::Arguments;
pub use loader::MessagesLoader;
use translate::TranslateComponent;
use translations::Translations;

#[derive(Default, Properties)]
struct Config {
    /// The language to start in, as a tag such as `zh-CN`. Empty for the system's.
    language: String,
    /// The language that is used when the game lacks the player's, and for each message that a
    /// language lacks. Empty for English, or if the game has none, its first language.
    fallback: String,
}

#[derive(Default)]
struct Locales {
    translations: Rc<Translations>,
}

impl Plugin for Locales {
    fn register(registry: &mut Registry) {
        registry.runs_in_edit_mode();
        registry.needs_restart().optional::<Text>().config::<Config>().event::<LanguageChanged>();
        registry.loader::<MessagesLoader>().component::<TranslateComponent>();
        registry.interface::<Locale, Self>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let config: Config = cx.config()?;
        self.translations = cx.state();
        self.translations.find_files(cx)?;
        self.translations.set_fallback(&config.fallback).map_err(|it| it.in_key("fallback"))?;
        if self.translations.tags().is_empty() && config.language.is_empty() {
            return Ok(());
        }
        let wanted = tags::wanted(cx, &config.language).map_err(|it| it.in_key("language"))?;
        if !config.language.is_empty() {
            self.translations.warn_if_lacking(cx, &wanted);
        }
        self.translations.set_current(self.translations.negotiate(&wanted));
        self.tell_labels(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<FileChanged>().is_some_and(|changed| loader::is_fluent(&changed.path)) {
            self.translations.find_files(cx)?;
            self.update_screen(cx)?;
        }
        Ok(())
    }

    fn on_check(&mut self, cx: &Cx) -> Result {
        check::check(cx, &self.translations)
    }
}

impl Locales {
    fn tell_labels(&self, cx: &Cx) -> Result {
        // A game may do without labels.
        let Ok(text) = cx.interface::<Text>() else { return Ok(()) };
        text.set_language(cx, self.translations.current().to_string())
    }

    /// The components that are off the screen catch up when they are next enabled.
    fn update_screen(&self, cx: &Cx) -> Result {
        for component in cx.all::<TranslateComponent>()?.collect::<Vec<_>>() {
            let applied = component.get(cx).and_then(|mut it| it.apply(cx, component.node()));
            applied.unwrap_or_else(|error| component.report_failure(cx, error));
        }
        let mut changed = LanguageChanged::default();
        changed.language = self.translations.current().to_string();
        cx.emit(changed)
    }

    fn format_as(&self, cx: &Cx, id: &str, args: &Args, is_markup: bool) -> Result<String> {
        let arguments = Arguments::new(args, DECIMALS, is_markup)?;
        self.translations.text(cx, &self.translations.current(), id, &arguments)
    }
}

impl LocaleProvider for Locales {
    fn language(&mut self, _: &Cx) -> Result<String> {
        Ok(self.translations.current().to_string())
    }

    fn set_language(&mut self, cx: &Cx, language: &str) -> Result {
        let tag = self.translations.negotiate(&tags::wanted(cx, language)?);
        if tag == self.translations.current() {
            return Ok(());
        }
        // A faulty file must leave the language as it was.
        self.translations.load(cx, &tag)?;
        self.translations.set_current(tag);
        self.tell_labels(cx)?;
        self.update_screen(cx)
    }

    fn languages(&mut self, _: &Cx) -> Result<Vec<String>> {
        Ok(self.translations.tags().iter().map(ToString::to_string).collect())
    }

    fn has_message(&mut self, cx: &Cx, id: &str) -> Result<bool> {
        Ok(self.translations.holder(cx, &self.translations.current(), id)?.is_some())
    }

    fn format(&mut self, cx: &Cx, id: &str, args: &Args) -> Result<String> {
        self.format_as(cx, id, args, false)
    }

    fn format_markup(&mut self, cx: &Cx, id: &str, args: &Args) -> Result<String> {
        self.format_as(cx, id, args, true)
    }

    fn format_in(&mut self, cx: &Cx, language: &str, id: &str, args: &Args) -> Result<String> {
        let tag = self.translations.negotiate(&tags::wanted(cx, language)?);
        self.translations.text(cx, &tag, id, &Arguments::new(args, DECIMALS, false)?)
    }
}

copra::export_plugin!(Locales);
