//! A merge sort that makes the same comparisons as `runtime/browser/merge-sort.ts`. It calls QuickJS
//! directly, to be as fast as the `sort` that it replaces.

#![allow(unsafe_code)]

use std::ffi::c_int;

use rquickjs::qjs::{self, JSContext, JSValue};

use super::raw::Direct;

/// `mergeSort` of `native.ts`.
pub const MERGE_SORT: Direct = Direct::Plain(merge_sort, 2);

/// Each of its methods gives nothing if a script has thrown.
struct Sorter {
    ctx: *mut JSContext,
    compare: JSValue,
    /// It holds a reference to each.
    items: Vec<JSValue>,
}

impl Sorter {
    /// False if the list has a gap or `undefined`.
    fn read(&mut self, list: JSValue) -> Option<bool> {
        let mut length = 0;
        // SAFETY: the caller of `merge_sort` holds the list, and each item is a new reference.
        unsafe {
            (qjs::JS_GetLength(self.ctx, list, &mut length) == 0).then_some(())?;
            self.items.reserve(length.min(1 << 16) as usize);
            for place in 0..length {
                match qjs::JS_GetPropertyInt64(self.ctx, list, place) {
                    item if qjs::JS_IsException(item) => return None,
                    item if qjs::JS_IsUndefined(item) => return Some(false),
                    item => self.items.push(item),
                }
            }
        }
        Some(true)
    }

    #[inline]
    fn is_after(&self, a: u32, b: u32) -> Option<bool> {
        let (mut both, mut number) = ([self.items[a as usize], self.items[b as usize]], 0.0);
        // SAFETY: the values are alive. A number is read only under its own tag, and any other
        // result is freed once.
        unsafe {
            let result =
                qjs::JS_Call(self.ctx, self.compare, qjs::JS_UNDEFINED, 2, both.as_mut_ptr());
            match qjs::JS_VALUE_GET_NORM_TAG(result) {
                qjs::JS_TAG_INT => Some(qjs::JS_VALUE_GET_INT(result) > 0),
                qjs::JS_TAG_FLOAT64 => Some(qjs::JS_VALUE_GET_FLOAT64(result) > 0.0),
                _ => {
                    let status = qjs::JS_ToFloat64(self.ctx, &mut number, result);
                    qjs::JS_FreeValue(self.ctx, result);
                    (status == 0).then_some(number > 0.0)
                }
            }
        }
    }

    /// Sorts places in `items`.
    fn sort(&self, order: &mut [u32], spare: &mut [u32]) -> Option<()> {
        let middle = order.len() / 2;
        let (first, second) = order.split_at_mut(middle);
        for half in [first, second].into_iter().filter(|half| half.len() > 1) {
            self.sort(half, spare)?;
        }
        spare[..middle].copy_from_slice(&order[..middle]);
        let (mut left, mut right) = (0, middle);
        while left < middle {
            let to = left + right - middle;
            if right < order.len() && self.is_after(spare[left], order[right])? {
                order[to] = order[right];
                right += 1;
            } else {
                order[to] = spare[left];
                left += 1;
            }
        }
        Some(())
    }

    fn run(&mut self, list: JSValue) -> Option<bool> {
        if !self.read(list)? {
            return Some(false);
        }
        let count = self.items.len();
        let mut places: Vec<_> = (0..(count + count / 2) as u32).collect();
        let (order, spare) = places.split_at_mut(count);
        self.sort(order, spare)?;
        for (place, &from) in (0..).zip(&*order).filter(|&(place, &from)| place != from) {
            // SAFETY: the values are alive, and the list takes the new reference.
            let status = unsafe {
                let item = qjs::JS_DupValue(self.ctx, self.items[from as usize]);
                qjs::JS_SetPropertyUint32(self.ctx, list, place, item)
            };
            (status >= 0).then_some(())?;
        }
        Some(true)
    }
}

impl Drop for Sorter {
    fn drop(&mut self) {
        // SAFETY: each reference is this one's own.
        self.items.iter().for_each(|&item| unsafe { qjs::JS_FreeValue(self.ctx, item) });
    }
}

unsafe extern "C" fn merge_sort(
    ctx: *mut JSContext,
    _: JSValue,
    _: c_int,
    arguments: *mut JSValue,
) -> JSValue {
    // SAFETY: QuickJS gives as many arguments as the function declares, and holds them for the call.
    let [list, compare] = unsafe { *arguments.cast::<[JSValue; 2]>() };
    match (Sorter { ctx, compare, items: Vec::new() }).run(list) {
        Some(true) => qjs::JS_TRUE,
        Some(false) => qjs::JS_FALSE,
        None => qjs::JS_EXCEPTION,
    }
}
