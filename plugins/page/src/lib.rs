//! Calls the JavaScript of the page that the game runs in. A desktop has none, but replays the
//! recorded answers of one.

#[cfg(target_family = "wasm")]
mod web;

use std::borrow::Cow;

use copra::prelude::*;
use copra_page::{Page, PageAnswer, PageMessage, PageProvider};
#[cfg(target_family = "wasm")]
use web::ask;

/// The only key of a record that `web.js` makes a function of.
const CALLBACK: &str = "$callback";
/// `web.js` has the same limit on what comes back.
const DEEPEST: u32 = 32;

/// What is asked of `web.js`.
#[derive(Default)]
#[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
struct Question<'a> {
    /// `has`, `get`, `call` or `request`; or `message` or `answer`, for the next that is waiting.
    kind: &'a str,
    name: &'a str,
    values: &'a [Value],
    request: u32,
}

#[cfg(not(target_family = "wasm"))]
fn ask(_: &Question<'_>) -> Result<Value> {
    Ok(Value::Nil)
}

#[derive(Default)]
struct PagePlugin {
    /// Whether there is a page, or there was one when the recording was made.
    exists: bool,
    is_replaying: bool,
    last_request: u32,
    /// The answers to requests that had no page to go to.
    refused: Vec<PageAnswer>,
}

fn check(value: &Value, depth: u32) -> Result {
    match value {
        _ if depth > DEEPEST => bail!("its values nest more than {DEEPEST} deep"),
        Value::Handle(..) => bail!("a node or another handle cannot be given to the page"),
        Value::List(items) => items.iter().try_for_each(|item| check(item, depth + 1)),
        _ => value.entries().iter().try_for_each(|(_, item)| check(item, depth + 1)),
    }
}

fn check_all(name: &str, values: &[Value]) -> Result {
    values.iter().try_for_each(|value| check(value, 1)).context(name)
}

fn no_page(name: &str) -> Error {
    Error::new(format!("{name}: the game is not running in a web page; ask `has` first"))
}

impl PagePlugin {
    /// The page's answer, or the recording's.
    fn ask(&self, cx: &Cx, question: Question<'_>) -> Result<Value> {
        let key = match question.name {
            "" => Cow::from(question.kind),
            name => format!("{}.{name}", question.kind).into(),
        };
        let live = || match self.exists && !self.is_replaying {
            true => Ok(Some(ask(&question)?).filter(|answer| *answer != Value::Nil)),
            false => Ok(None),
        };
        cx.from_outside(key, live).map(Option::unwrap_or_default)
    }

    fn next<T: Property>(&self, cx: &Cx, kind: &str) -> Result<Option<T>> {
        match self.ask(cx, Question { kind, ..Question::default() })? {
            Value::Nil => Ok(None),
            found => found.to().map(Some).context(format_args!("the page's {kind}")),
        }
    }
}

impl Plugin for PagePlugin {
    fn register(registry: &mut Registry) {
        registry.needs_restart().interface::<Page, Self>();
        registry.event::<PageMessage>().event::<PageAnswer>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.is_replaying = cx.run_info().replaying;
        let is_live = cfg!(target_family = "wasm") && !self.is_replaying;
        self.exists = cx.from_outside("exists", || Ok(is_live.then_some(true)))? == Some(true);
        Ok(())
    }

    fn poll_input(&mut self, cx: &Cx) -> Result {
        self.refused.drain(..).try_for_each(|answer| cx.emit(answer))?;
        if !self.exists {
            return Ok(());
        }
        // An SDK calls its callbacks before it settles its promise.
        while let Some(message) = self.next::<PageMessage>(cx, "message")? {
            cx.emit(message)?;
        }
        while let Some(answer) = self.next::<PageAnswer>(cx, "answer")? {
            cx.emit(answer)?;
        }
        Ok(())
    }
}

impl PageProvider for PagePlugin {
    fn exists(&mut self, _: &Cx) -> Result<bool> {
        Ok(self.exists)
    }

    fn has(&mut self, cx: &Cx, name: &str) -> Result<bool> {
        let answer = self.ask(cx, Question { kind: "has", name, ..Question::default() })?;
        Ok(answer == Value::Bool(true))
    }

    fn get(&mut self, cx: &Cx, name: &str) -> Result<Value> {
        self.ask(cx, Question { kind: "get", name, ..Question::default() }).context(name)
    }

    fn call(&mut self, cx: &Cx, name: &str, values: &[Value]) -> Result<Value> {
        check_all(name, values)?;
        if !self.exists {
            return Err(no_page(name));
        }
        self.ask(cx, Question { kind: "call", name, values, request: 0 }).context(name)
    }

    fn request(&mut self, cx: &Cx, name: &str, values: &[Value]) -> Result<u32> {
        check_all(name, values)?;
        let request = self.last_request.wrapping_add(1);
        self.last_request = request;
        if !self.exists {
            let mut answer = PageAnswer::default();
            (answer.request, answer.name) = (request, name.into());
            answer.error = Some(no_page(name).to_string());
            self.refused.push(answer);
            return Ok(request);
        }
        self.ask(cx, Question { kind: "request", name, values, request })?;
        Ok(request)
    }

    fn callback(&mut self, _: &Cx, name: &str) -> Result<Value> {
        Ok(Value::record().with(CALLBACK, name))
    }
}

copra::export_plugin!(PagePlugin);
