//! The calls into `web.js`. Both ways, values cross in the engine's own encoding.

#![allow(unsafe_code)]

use std::cell::RefCell;

use copra::prelude::*;
use copra::reflect::{Buffer, Encoder, Wire};

use crate::Question;

#[link(wasm_import_module = "web")]
unsafe extern "C" {
    /// Gives the length of the answer, which is 0 if there is none.
    fn ask_page(question: *const u8, length: usize) -> usize;
    fn take_answer(to: *mut u8);
}

#[derive(Default, Properties)]
struct Answer {
    value: Value,
    error: Option<String>,
}

thread_local! {
    /// Each frame asks for messages, and must not allocate for that.
    static QUESTION: RefCell<Buffer> = RefCell::default();
}

pub fn ask(question: &Question<'_>) -> Result<Value> {
    let length = QUESTION.with_borrow_mut(|buffer| {
        buffer.clear();
        Encoder::new(buffer).list(|out| {
            out.text(question.kind);
            out.text(question.name);
            out.list(|out| question.values.iter().for_each(|value| value.encode(out)));
            out.int(question.request.into());
        });
        // SAFETY: the page only reads these bytes, and only during the call.
        unsafe { ask_page(buffer.as_ptr(), buffer.len()) }
    });
    if length == 0 {
        return Ok(Value::Nil);
    }
    let mut bytes = vec![0; length];
    // SAFETY: it writes as many bytes as it has just said.
    unsafe { take_answer(bytes.as_mut_ptr()) };
    let Answer { value, error } = Wire::new(&bytes).decode()?;
    error.map_or(Ok(value), |error| Err(Error::new(error)))
}
