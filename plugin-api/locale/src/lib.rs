//! Translation with [Fluent](https://projectfluent.org): the handles and the interface of Copra's
//! `locale` plugin. A game keeps its messages in files such as `assets/locales/zh-CN.ftl`.

#![deny(missing_docs)]

mod args;

use copra::{Cx, Event, Properties, Result};

pub use args::{Args, Argument};

/// Shows a message in the current language as the text of its node's label or control. Each
/// attribute of the message, such as `.placeholder`, sets the text property of the same name.
#[copra::handle(Translate = "translate")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TranslateDef {
    /// The message's id, or `id.attribute`. While it is empty, nothing is set.
    pub id: String,
    /// The values of the message's variables: text, numbers, or true and false.
    pub args: Args,
    /// The most decimals that a number shows. With 0, a tweened number counts in whole steps.
    #[property(default = DECIMALS)]
    pub decimals: u8,
    /// The path of the property to set in place of `text`, such as `drop_down.options.0`.
    pub target: String,
}

/// The most decimals that a number shows by default.
pub const DECIMALS: u8 = 3;

impl TranslateDef {
    /// The same, with a value for one of the message's variables.
    #[must_use]
    pub fn arg(mut self, name: impl AsRef<str>, value: impl Argument) -> Self {
        self.args = self.args.with(name, value);
        self
    }
}

impl Translate {
    /// A component that shows the message with this id.
    pub fn from_id(id: impl Into<String>) -> TranslateDef {
        TranslateDef::default().id(id)
    }

    /// Changes the value of one of the message's variables.
    #[track_caller]
    pub fn set_arg(self, cx: &Cx, name: impl AsRef<str>, value: impl Argument) -> Result {
        self.set_args(cx, self.args(cx)?.with(name, value))
    }
}

/// The language changed, or under `--watch` its messages did. Every `translate` has its new text,
/// and text that was formatted in code should be formatted again.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct LanguageChanged {
    /// The tag of the current language.
    pub language: String,
}

/// The game's languages and their messages. An `id` is that of a message, or `id.attribute`. One
/// that the fallback language lacks too gives the id itself, with a warning.
#[copra::interface(Locale = "copra.locale/1")]
pub trait LocaleProvider {
    /// The tag of the current language, such as `zh-CN`.
    fn language(&mut self, cx: &Cx) -> Result<String>;

    /// Changes to the game's language that is nearest to a tag, or else to the fallback language.
    /// An empty tag stands for the system's language.
    fn set_language(&mut self, cx: &Cx, language: &str) -> Result;

    /// The tags of the languages that the game has files for, in alphabetical order.
    fn languages(&mut self, cx: &Cx) -> Result<Vec<String>>;

    /// Whether the current language or the fallback language has a message.
    fn has_message(&mut self, cx: &Cx, id: &str) -> Result<bool>;

    /// A message in the current language.
    fn format(&mut self, cx: &Cx, id: &str, args: &Args) -> Result<String>;

    /// A message for a label with markup. The arguments are escaped, so that they stay text.
    fn format_markup(&mut self, cx: &Cx, id: &str, args: &Args) -> Result<String>;

    /// A message in another language, as a menu of languages needs for their names.
    fn format_in(&mut self, cx: &Cx, language: &str, id: &str, args: &Args) -> Result<String>;
}

/// Short ways to [`Locale`].
pub trait LocaleExt {
    /// The game's languages and their messages.
    fn locale(&self) -> Result<Locale>;

    /// A message in the current language.
    fn translate(&self, id: impl AsRef<str>) -> Result<String>;

    /// A message in the current language, with values for its variables.
    fn translate_with(&self, id: impl AsRef<str>, args: &Args) -> Result<String>;
}

impl LocaleExt for Cx {
    #[track_caller]
    fn locale(&self) -> Result<Locale> {
        self.interface()
    }

    #[track_caller]
    fn translate(&self, id: impl AsRef<str>) -> Result<String> {
        self.translate_with(id, &Args::new())
    }

    #[track_caller]
    fn translate_with(&self, id: impl AsRef<str>, args: &Args) -> Result<String> {
        self.locale()?.format(self, id.as_ref(), args)
    }
}
