//! Calling the JavaScript of the web page that a game runs in, as a portal's SDK needs: the
//! interface of Copra's `page` plugin.
//!
//! A name is a path from the page's `window`, such as `PokiSDK.gameplayStart`. It is looked up, and
//! never run as code.

#![deny(missing_docs)]

use copra::{Cx, Event, Properties, Result, Value};

/// The page called `copra.send(name, ...)`, or a function that `callback` made.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct PageMessage {
    /// The name that the page sent, or that of the callback.
    pub name: String,
    /// The values that came with it.
    pub arguments: Vec<Value>,
}

/// A `request` to the page has ended.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct PageAnswer {
    /// The number that `request` gave.
    pub request: u32,
    /// The name of the function that was called.
    pub name: String,
    /// What its promise was resolved with.
    pub value: Value,
    /// What it threw or its promise was rejected with, or why it could not be called.
    pub error: Option<String>,
}

/// The web page that the game runs in. Its answers are recorded, and a replay never calls it.
#[copra::interface(Page = "copra.page/1")]
pub trait PageProvider {
    /// Whether the game runs in a page. On a desktop it does not.
    fn exists(&mut self, cx: &Cx) -> Result<bool>;

    /// Whether there is a page, and it has something by this name. An advert blocker may have
    /// removed a portal's SDK.
    fn has(&mut self, cx: &Cx, name: &str) -> Result<bool>;

    /// The value by a name, such as `navigator.language`, or nothing if there is none.
    fn get(&mut self, cx: &Cx, name: &str) -> Result<Value>;

    /// Calls a function, and gives its result. It fails if the function throws or is not there.
    fn call(&mut self, cx: &Cx, name: &str, values: &[Value]) -> Result<Value>;

    /// Calls a function that gives a promise. A `page_answer` event with the number that this gives
    /// follows, with the result or the error.
    fn request(&mut self, cx: &Cx, name: &str, values: &[Value]) -> Result<u32>;

    /// A value that reaches the page as a function, for use anywhere among a call's values. Each
    /// time that the page calls it, a `page_message` event with this name follows.
    fn callback(&mut self, cx: &Cx, name: &str) -> Result<Value>;
}
