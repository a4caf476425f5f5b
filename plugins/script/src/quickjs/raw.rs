//! The calls of QuickJS that rquickjs does not wrap.

#![allow(unsafe_code)]

use std::ffi::c_int;

use copra::reflect::Encoder;
use rquickjs::qjs::{self, JSCFunctionType, JSContext, JSValue};
use rquickjs::{Context, Ctx, Error, Object, Result, Value};

/// A script calls the engine, which calls a script, so the context cannot be locked for each use.
pub fn keep_forever(context: Context) -> Ctx<'static> {
    // SAFETY: the context and its runtime are never dropped, and a `Ctx` stays on its thread.
    unsafe { Ctx::from_raw(Box::leak(Box::new(context)).as_raw()) }
}

pub fn runtime(ctx: &Ctx<'_>) -> *mut qjs::JSRuntime {
    // SAFETY: the context is alive.
    unsafe { qjs::JS_GetRuntime(ctx.as_raw().as_ptr()) }
}

pub fn measure_stack_from_here(ctx: &Ctx<'_>) {
    // SAFETY: it only notes the stack pointer in a runtime that is alive.
    unsafe { qjs::JS_UpdateStackTop(runtime(ctx)) }
}

pub fn collect_by_itself_at(ctx: &Ctx<'_>, bytes: usize) {
    // SAFETY: it only sets a number in a runtime that is alive.
    unsafe { qjs::JS_SetGCThreshold(runtime(ctx), bytes as _) }
}

/// Whether its content is neither in its keys nor in a list.
pub fn is_opaque(value: &Value<'_>) -> bool {
    let value = value.as_raw();
    // SAFETY: they only read the class of a value that is alive.
    unsafe { qjs::JS_IsMap(value) || qjs::JS_IsSet(value) || qjs::JS_IsArrayBuffer(value) }
}

pub fn is_typed_array(value: &Value<'_>) -> bool {
    // SAFETY: it only reads the class of a value that is alive.
    unsafe { qjs::JS_GetTypedArrayType(value.as_raw()) >= 0 }
}

/// Writes the content of a `Uint8Array` unless it is longer than `most`, and gives its length.
/// It does nothing for any other object.
pub fn write_bytes(object: &Object<'_>, most: usize, out: &mut Encoder<'_>) -> Option<usize> {
    // SAFETY: no script, which could detach the buffer, runs while the bytes are in use.
    let bytes = unsafe { object.as_typed_array::<u8>()?.as_bytes() }.unwrap_or_default();
    if bytes.len() <= most {
        out.bytes(bytes);
    }
    Some(bytes.len())
}

/// A function that QuickJS calls with nothing in between, for what scripts use most.
#[derive(Clone, Copy)]
pub enum Direct {
    /// With the number of arguments that it is always given.
    Plain(unsafe extern "C" fn(*mut JSContext, JSValue, c_int, *mut JSValue) -> JSValue, c_int),
    Unary(extern "C" fn(f64) -> f64),
    Binary(extern "C" fn(f64, f64) -> f64),
    Getter(unsafe extern "C" fn(*mut JSContext, JSValue) -> JSValue),
    Setter(unsafe extern "C" fn(*mut JSContext, JSValue, JSValue) -> JSValue),
}

impl Direct {
    pub fn into_value<'js>(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        let (function, kind, length) = match self {
            Self::Plain(it, length) => (
                JSCFunctionType { generic: Some(it) },
                qjs::JSCFunctionEnum_JS_CFUNC_generic,
                length,
            ),
            Self::Unary(it) => {
                (JSCFunctionType { f_f: Some(it) }, qjs::JSCFunctionEnum_JS_CFUNC_f_f, 1)
            }
            Self::Binary(it) => {
                (JSCFunctionType { f_f_f: Some(it) }, qjs::JSCFunctionEnum_JS_CFUNC_f_f_f, 2)
            }
            Self::Getter(it) => {
                (JSCFunctionType { getter: Some(it) }, qjs::JSCFunctionEnum_JS_CFUNC_getter, 0)
            }
            Self::Setter(it) => {
                (JSCFunctionType { setter: Some(it) }, qjs::JSCFunctionEnum_JS_CFUNC_setter, 1)
            }
        };
        // SAFETY: QuickJS casts the pointer back to the type that `kind` names. The value is new.
        unsafe {
            let (raw, name) = (ctx.as_raw().as_ptr(), c"".as_ptr());
            adopt(ctx, qjs::JS_NewCFunction2(raw, function.generic, name, length, kind, 0))
        }
    }
}

/// # Safety
/// `value` must be of this context, and its reference must be the caller's to give away.
pub unsafe fn adopt<'js>(ctx: &Ctx<'js>, value: JSValue) -> Result<Value<'js>> {
    // SAFETY: the caller promises it.
    let value = unsafe { Value::from_raw(ctx.clone(), value) };
    if value.is_exception() { Err(Error::Exception) } else { Ok(value) }
}
