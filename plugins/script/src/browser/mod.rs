//! The script engine in a browser: the browser's own, in the realm that `web.js` makes.
//!
//! The two sides take turns, and pass each message through the mailbox. `runtime/browser` is the other side.

mod fields;
mod mailbox;
mod page;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use copra::reflect::{Buffer, Encoder, Wire};
use copra::{Properties, Property, Result, bail};
use mailbox::Mailbox;

use crate::bridge::{self, Bridge, Call};
use crate::maths;

/// The whole runtime, as one expression.
const RUNTIME: &str = include_str!(concat!(env!("OUT_DIR"), "/runtime.js"));

/// What the runtime is told at its start. A function is given as its place in the table of functions.
#[derive(Default, Properties)]
struct Setup {
    /// The names of the bridge's calls, by their numbers.
    calls: Vec<String>,
    maths: BTreeMap<String, usize>,
}

pub struct Vm {
    pub bridge: &'static Bridge,
    calls: Vec<Call>,
    mailbox: Mailbox,
    batch: RefCell<fields::Batch>,
}

thread_local! {
    static VM: Cell<Option<&'static Vm>> = const { Cell::new(None) };
}

fn vm() -> &'static Vm {
    VM.get().expect("the runtime calls only once it has been started")
}

/// Makes room for a message in the mailbox, and gives its address.
extern "C" fn reserve(length: usize) -> *mut u8 {
    vm().mailbox.reserve(length)
}

/// Answers a call of the bridge. It gives the answer's length, or the complement of an error's.
extern "C" fn serve(call: usize, length: usize) -> isize {
    let Vm { bridge, calls, mailbox, .. } = vm();
    mailbox.with_buffer(|given| {
        mailbox.receive(length, given);
        mailbox.with_buffer(|answer| {
            let (arguments, out) = (Wire::new(given).list(), &mut Encoder::new(answer));
            let Err(error) = arguments.and_then(|mut it| calls[call](bridge, &mut it, out)) else {
                return mailbox.send(answer) as isize;
            };
            answer.clear();
            Encoder::new(answer).text(error.message());
            !(mailbox.send(answer) as isize)
        })
    })
}

extern "C" fn read_field(field: usize, count: usize) {
    let Vm { bridge, mailbox, batch, .. } = vm();
    batch.borrow_mut().read(&bridge.cx, field, count, &mut mailbox.words());
}

extern "C" fn write_field(field: usize, count: usize) {
    let Vm { bridge, mailbox, batch, .. } = vm();
    if let Err(error) = batch.borrow_mut().write(&bridge.cx, field, count, &mailbox.words()) {
        bridge.fail(Default::default(), error);
    }
}

impl Vm {
    pub fn new(bridge: Bridge) -> Result<&'static Self> {
        let (names, calls) = bridge::calls().map(|(name, call)| (name.to_owned(), call)).unzip();
        let (bridge, (mailbox, batch)) = (Box::leak(bridge.into()), Default::default());
        let vm: &Self = Box::leak(Box::new(Self { bridge, calls, mailbox, batch }));
        VM.set(Some(vm));
        let unary = maths::UNARY.map(|(name, it)| (name.to_owned(), it as usize));
        let binary = maths::BINARY.map(|(name, it)| (name.to_owned(), it as usize));
        let setup = Setup { calls: names, maths: unary.into_iter().chain(binary).collect() };
        let length = vm.mailbox.send(&setup.to_buffer());
        let (code, size) = (RUNTIME.as_ptr(), RUNTIME.len());
        if !page::start(code, size, length, reserve, serve, read_field, write_field) {
            bail!("this browser cannot run the game's scripts");
        }
        Ok(vm)
    }

    /// Runs a module, and first those that it imports.
    pub fn evaluate(&self, name: &str) -> Result {
        self.tell("evaluate", |out| out.text(name))
    }

    /// Calls a function that the runtime's main module exports.
    pub fn call<R>(
        &self,
        function: &str,
        arguments: impl FnOnce(&mut Encoder<'_>),
        reply: impl FnOnce(Wire<'_>) -> Result<R>,
    ) -> Result<R> {
        self.mailbox.with_buffer(|buffer| {
            let out = &mut Encoder::new(buffer);
            out.list(arguments);
            out.text(function);
            self.exchange(buffer)?;
            reply(Wire::new(buffer))
        })
    }

    /// Sends a call, and puts its result in its place.
    fn exchange(&self, buffer: &mut Buffer) -> Result {
        let answer = page::enter(self.mailbox.send(buffer));
        self.mailbox.receive(answer.max(!answer) as usize, buffer);
        if answer >= 0 {
            return Ok(());
        }
        let [text, stack]: [String; 2] = Wire::new(buffer).decode()?;
        Err(self.bridge.explain(&text, &stack))
    }

    /// The same for a function with no result.
    pub fn tell(&self, function: &str, arguments: impl FnOnce(&mut Encoder<'_>)) -> Result {
        self.call(function, arguments, |_| Ok(()))
    }
}
