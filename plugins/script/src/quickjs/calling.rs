//! Calling one method of each component. As bytecode, the loop would be a tenth of a short `update`.

#![allow(unsafe_code)]

use std::ffi::c_int;

use rquickjs::qjs::{self, JSAtom, JSContext, JSValue};

use super::raw::Direct;

/// `callFrom` of `native.ts`.
pub const CALL_FROM: Direct = Direct::Plain(call_from, 5);

struct Calls {
    ctx: *mut JSContext,
    scope: JSValue,
    owner: JSAtom,
    method: JSAtom,
    argument: JSValue,
}

impl Calls {
    /// False if a script has thrown.
    ///
    /// # Safety
    /// `instance`, and the values and atoms of `self`, must be alive.
    #[inline(always)]
    unsafe fn call(&mut self, instance: JSValue) -> bool {
        let ctx = self.ctx;
        // SAFETY: the scope takes a new reference, and the method and its result are freed once.
        unsafe {
            if qjs::JS_SetProperty(ctx, self.scope, self.owner, qjs::JS_DupValue(ctx, instance)) < 0
            {
                return false;
            }
            let method = qjs::JS_GetProperty(ctx, instance, self.method);
            if qjs::JS_IsException(method) || qjs::JS_IsUndefined(method) || qjs::JS_IsNull(method)
            {
                return !qjs::JS_IsException(method);
            }
            let result = qjs::JS_Call(ctx, method, instance, 1, &mut self.argument);
            qjs::JS_FreeValue(ctx, method);
            qjs::JS_FreeValue(ctx, result);
            !qjs::JS_IsException(result)
        }
    }
}

unsafe extern "C" fn call_from(
    ctx: *mut JSContext,
    _: JSValue,
    _: c_int,
    arguments: *mut JSValue,
) -> JSValue {
    // SAFETY: QuickJS gives as many arguments as the function declares, and holds them for the call.
    // Each item and atom is a new reference, and is freed once. A number needs no freeing.
    unsafe {
        let [cursor, list, name, argument, scope] = *arguments.cast::<[JSValue; 5]>();
        let (mut slot, mut end) = (0, 0);
        let first = qjs::JS_GetPropertyStr(ctx, cursor, c"slot".as_ptr());
        if qjs::JS_ToInt64(ctx, &mut slot, first) < 0 || qjs::JS_GetLength(ctx, list, &mut end) < 0
        {
            return qjs::JS_EXCEPTION;
        }
        let (owner, method) =
            (qjs::JS_NewAtom(ctx, c"owner".as_ptr()), qjs::JS_ValueToAtom(ctx, name));
        let (mut calls, mut is_well) = (Calls { ctx, scope, owner, method, argument }, true);
        while is_well && slot < end {
            let instance = qjs::JS_GetPropertyUint32(ctx, list, slot as u32);
            is_well = !qjs::JS_IsObject(instance) || calls.call(instance);
            qjs::JS_FreeValue(ctx, instance);
            slot += 1;
        }
        qjs::JS_FreeAtom(ctx, owner);
        qjs::JS_FreeAtom(ctx, method);
        qjs::JS_SetPropertyStr(ctx, cursor, c"slot".as_ptr(), qjs::JS_NewFloat64(slot as f64));
        if is_well { qjs::JS_UNDEFINED } else { qjs::JS_EXCEPTION }
    }
}
