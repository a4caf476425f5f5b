//! The script engine: QuickJS, with the runtime loaded and the bridge in its reach.

mod calling;
mod handles;
mod heap;
mod imports;
mod raw;
mod sorting;
mod values;

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Instant;

use copra::reflect::{Buffer, Encoder, Wire};
use copra::{Context as _, Error, Result};
use handles::Handles;
use heap::Heap;
use imports::Imports;
use raw::Direct;
use rquickjs::function::{Args, Rest};
use rquickjs::{Coerced, Context, Ctx, Exception, Function, Module, Object, Runtime, Value};
use values::Values;

use crate::bridge::{self, Bridge, Call};
use crate::maths;
use crate::modules::API;

/// The runtime's module that the engine calls.
const MAIN: &str = "runtime/main";

/// Windows gives the main thread 1 MiB, and the others 8.
const STACK: usize = if cfg!(windows) { 640 << 10 } else { 4 << 20 };

/// A larger buffer is not kept for the next call.
const LARGEST_SPARE: usize = 16 << 20;

/// Lives until the process ends, as the engine can call it until then.
pub struct Vm {
    pub bridge: &'static Bridge,
    ctx: Ctx<'static>,
    heap: &'static Heap,
    values: Values,
    /// The exports of the runtime's main module.
    main: OnceCell<Object<'static>>,
    /// How many calls into scripts are under way.
    depth: Cell<u32>,
    /// Whether one of them was ended by an error that scripts cannot catch, such as a full heap.
    was_ended: Cell<bool>,
    buffers: RefCell<Vec<Buffer>>,
}

impl Vm {
    pub fn new(bridge: Bridge) -> Result<&'static Self> {
        let bridge: &Bridge = Box::leak(bridge.into());
        let heap: &Heap = Box::leak(Heap::new(&bridge.watchdog).into());
        let runtime = Runtime::new_with_alloc(heap)?;
        runtime.set_max_stack_size(STACK);
        runtime.set_loader(Imports(&bridge.modules), Imports(&bridge.modules));
        let ctx = raw::keep_forever(Context::full(&runtime)?);
        let vm: &Self = Box::leak(Box::new(Self {
            bridge,
            values: Values(Handles::new(&ctx, &bridge.cx)),
            ctx,
            heap,
            main: OnceCell::new(),
            depth: Cell::new(0),
            was_ended: Cell::new(false),
            buffers: RefCell::default(),
        }));
        runtime.set_interrupt_handler(Some(Box::new(|| vm.must_end())));
        vm.enter(|| vm.load_runtime())?;
        let api: String = vm.call("apiModule", |_| {}, |code| code.decode())?;
        vm.enter(|| Module::evaluate(vm.ctx.clone(), API, api)?.finish::<()>())?;
        vm.collect();
        Ok(vm)
    }

    fn load_runtime(&'static self) -> rquickjs::Result<()> {
        let (ctx, host) = (&self.ctx, Object::new(self.ctx.clone())?);
        for (name, call) in bridge::calls() {
            let serve = move |arguments: Rest<Value<'static>>| self.serve(call, &arguments);
            host.set(name, Function::new(ctx.clone(), serve)?)?;
        }
        let native = Object::new(ctx.clone())?;
        native.set("host", host)?;
        self.values.0.offer(&native)?;
        native.set("mergeSort", sorting::MERGE_SORT.into_value(ctx)?)?;
        native.set("callFrom", calling::CALL_FROM.into_value(ctx)?)?;
        let math: Object<'_> = ctx.globals().get("Math")?;
        let unary = maths::UNARY.map(|(name, it)| (name, Direct::Unary(it)));
        let binary = maths::BINARY.map(|(name, it)| (name, Direct::Binary(it)));
        for (name, function) in unary.into_iter().chain(binary) {
            math.set(name, function.into_value(ctx)?)?;
        }
        ctx.globals().set("native", native)?;
        let code = self.bridge.modules.borrow().es_module(MAIN).unwrap_or_default();
        let (main, loaded) = Module::declare(ctx.clone(), MAIN, code)?.eval()?;
        loaded.finish::<()>()?;
        self.main.set(main.namespace()?).ok();
        Ok(())
    }

    /// Whether the stack has a module of the game's, whose names have a version.
    fn is_in_script(&self) -> bool {
        let mut names = (0..32).filter_map(|level| self.ctx.script_or_module_name(level));
        names.any(|name| name.to_string().is_ok_and(|name| name.contains('?')))
    }

    fn must_end(&self) -> bool {
        self.bridge.watchdog.check(|| self.is_in_script())
    }

    fn with_buffer<R>(&self, body: impl FnOnce(&mut Buffer) -> R) -> R {
        let mut buffer = self.buffers.borrow_mut().pop().unwrap_or_default();
        let result = body(&mut buffer);
        buffer.clear();
        if buffer.capacity() <= LARGEST_SPARE {
            self.buffers.borrow_mut().push(buffer);
        }
        result
    }

    /// Answers a script's call of the bridge.
    fn serve(&self, call: Call, arguments: &[Value<'static>]) -> rquickjs::Result<Value<'static>> {
        self.with_buffer(|given| {
            self.values.encode_list(arguments, &mut Encoder::new(given))?;
            self.with_buffer(|result| {
                self.values.0.hand_over_position();
                let answer =
                    || call(self.bridge, &mut Wire::new(given).list()?, &mut Encoder::new(result));
                // An error that the script catches would let it go on, but only until it is interrupted.
                let answered = self
                    .bridge
                    .watchdog
                    .time(|| self.is_in_script(), answer)
                    .context("interrupted")
                    .flatten();
                answered.map_err(|error| Exception::throw_message(&self.ctx, error.message()))?;
                self.values.decode(Wire::new(result))
            })
        })
    }

    /// Runs script code within the limits, and turns what it throws into an error.
    fn enter<R>(&self, body: impl FnOnce() -> rquickjs::Result<R>) -> Result<R> {
        let is_outermost = self.depth.replace(self.depth.get() + 1) == 0;
        if is_outermost {
            self.bridge.watchdog.restart();
            raw::measure_stack_from_here(&self.ctx);
        }
        let result = body().map_err(|error| self.explain(error));
        // The runtime has promises of its own. Only `import()` and `eval` make jobs for this queue.
        while is_outermost && self.ctx.drain_jobs().is_err() && !self.must_end() {}
        self.values.0.hand_over_position();
        self.depth.update(|depth| depth - 1);
        if !is_outermost || self.main.get().is_none() {
            return result;
        }
        let has_expired = self.bridge.watchdog.has_expired();
        let result = match result {
            // The script has caught the error of a call that was refused, and returned.
            Ok(_) if has_expired => Err(self.bridge.explain("", "")),
            result => result,
        };
        if self.was_ended.take() || has_expired {
            self.abandon();
        }
        result
    }

    /// Tells the runtime that a script was ended, which it had no way to catch.
    fn abandon(&self) {
        self.bridge.watchdog.restart();
        let abandon = self.main.get().and_then(|main| main.get::<_, Function<'_>>("abandon").ok());
        // It fails only while the heap is full, and the first error has told of that.
        if abandon.is_none_or(|abandon| abandon.call::<_, ()>(()).is_err()) {
            self.ctx.catch();
        }
    }

    fn explain(&self, error: rquickjs::Error) -> Error {
        if !error.is_exception() {
            return error.into();
        }
        let thrown = self.ctx.catch();
        self.was_ended.update(|was| was || thrown.is_uncatchable_error());
        let [text, stack] = self.describe(thrown).unwrap_or_else(|| {
            self.ctx.catch();
            let text = match self.heap.is_full() {
                true => "InternalError: out of memory",
                false => "an error that cannot be shown",
            };
            [text.to_owned(), String::new()]
        });
        self.bridge.explain(&text, &stack)
    }

    /// The text and the stack of what was thrown.
    fn describe(&self, thrown: Value<'static>) -> Option<[String; 2]> {
        let text_at = |object: &Object<'static>, key: &str| {
            object.get::<_, Coerced<rquickjs::String<'_>>>(key).ok()?.0.to_string_lossy().ok()
        };
        // No script could be called with the stack full, so an error is read from here.
        if let Some(error) = thrown.as_exception() {
            let [name, message, stack] =
                ["name", "message", "stack"].map(|key| text_at(error, key).unwrap_or_default());
            // A getter may have failed.
            self.ctx.catch();
            return Some([format!("{name}: {message}"), stack]);
        }
        // With no room even for an error, QuickJS throws null.
        if thrown.is_null() && self.heap.is_full() {
            return None;
        }
        let describe: Function<'_> = self.main.get()?.get("describeThrown").ok()?;
        let both: Object<'_> = describe.call((thrown,)).ok()?;
        Some([text_at(&both, "0")?, text_at(&both, "1")?])
    }

    /// Runs a module, and first those that it imports.
    pub fn evaluate(&self, name: &str) -> Result {
        self.enter(|| imports::declare(&self.ctx, &self.bridge.modules, name)?.eval()?.1.finish())
    }

    /// Calls a function that the runtime's main module exports.
    pub fn call<R>(
        &self,
        function: &str,
        arguments: impl FnOnce(&mut Encoder<'_>),
        reply: impl FnOnce(Wire<'_>) -> Result<R>,
    ) -> Result<R> {
        let main = self.main.get().context("the script runtime has not loaded")?;
        self.with_buffer(|buffer| {
            Encoder::new(buffer).list(arguments);
            self.enter(|| {
                let mut given = Args::new(self.ctx.clone(), 0);
                for argument in Wire::new(buffer).list().into_iter().flatten() {
                    given.push_arg(self.values.decode(argument)?)?;
                }
                let result = given.apply(&main.get(function)?)?;
                buffer.clear();
                self.values.encode(&result, &mut Encoder::new(buffer))
            })?;
            reply(Wire::new(buffer))
        })
    }

    /// The same for a function with no result.
    pub fn tell(&self, function: &str, arguments: impl FnOnce(&mut Encoder<'_>)) -> Result {
        self.call(function, arguments, |_| Ok(()))
    }

    /// Counting references frees most garbage at once. This frees the rest, which is in cycles.
    pub fn collect_if_grown(&self) {
        if self.heap.has_grown() {
            let start = Instant::now();
            self.collect();
            let (cx, ms) = (&self.bridge.cx, start.elapsed().as_secs_f64() * 1e3);
            cx.debug(format_args!(
                "collected in {ms:.2} ms; {} bytes are in use",
                self.heap.size()
            ));
        }
        self.heap.renew_reserve();
    }

    fn collect(&self) {
        self.ctx.run_gc();
        raw::collect_by_itself_at(&self.ctx, self.heap.note_collection());
    }
}
