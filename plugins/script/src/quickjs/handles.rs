//! The objects that stand for nodes, components and the engine's other handles, and the fields of a
//! node that scripts use most.

#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::c_int;
use std::ptr::null_mut;

use copra::reflect::HandleKind;
use copra::{AnyComponent, Context, Cx, Node, Value as Encoded};
use rquickjs::qjs::{self, JSContext, JSValue};
use rquickjs::{Ctx, Exception, Function, Object, Result, Value};

use super::raw::{self, Direct};

/// What such an object holds, out of scripts' reach.
type Handle = (HandleKind, u64);
/// Objects with the bits of their handles, each at its handle's index.
type Known = RefCell<Vec<Option<(u64, Value<'static>)>>>;

pub struct Handles {
    pub ctx: Ctx<'static>,
    cx: &'static Cx,
    class: qjs::JSClassID,
    /// The runtime's function that gives the prototype for a kind of handle, or a component's type.
    prototype_of: OnceCell<Function<'static>>,
    /// The one object of each node and of each component.
    known: [Known; 2],
}

thread_local! {
    static HANDLES: Cell<Option<&'static Handles>> = const { Cell::new(None) };
}

impl Handles {
    pub fn new(ctx: &Ctx<'static>, cx: &'static Cx) -> &'static Self {
        let definition = qjs::JSClassDef {
            class_name: c"Handle".as_ptr(),
            finalizer: Some(finalize),
            gc_mark: None,
            call: None,
            exotic: null_mut(),
        };
        let mut class = 0;
        // SAFETY: the runtime is alive, and copies the definition.
        unsafe {
            qjs::JS_NewClassID(raw::runtime(ctx), &mut class);
            qjs::JS_NewClass(raw::runtime(ctx), class, &definition);
        }
        let (ctx, prototype_of, known) = (ctx.clone(), OnceCell::new(), Default::default());
        let handles = &*Box::leak(Box::new(Self { ctx, cx, class, prototype_of, known }));
        HANDLES.set(Some(handles));
        handles
    }

    /// Gives the runtime the functions that `native.ts` declares beside `host`.
    pub fn offer(&'static self, native: &Object<'static>) -> Result<()> {
        let fields = Object::new(self.ctx.clone())?;
        for (name, number) in FIELDS.iter().map(|field| field.0).zip(0..) {
            let accessors = Object::new(self.ctx.clone())?;
            accessors.set("get", Direct::Getter(get_field, number).into_value(&self.ctx)?)?;
            accessors.set("set", Direct::Setter(set_field, number).into_value(&self.ctx)?)?;
            fields.set(name, accessors)?;
        }
        native.set("fields", fields)?;
        let choose = |choose: Function<'static>| drop(self.prototype_of.set(choose));
        native.set("choosePrototypes", Function::new(self.ctx.clone(), choose)?)?;
        let forget =
            |object: Value<'static>| self.handle_of(&object).map_or((), |it| self.forget(it));
        native.set("forget", Function::new(self.ctx.clone(), forget)?)
    }

    fn known(&self, kind: HandleKind) -> Option<&Known> {
        self.known.get([HandleKind::NODE, HandleKind::COMPONENT].iter().position(|&it| it == kind)?)
    }

    fn forget(&self, (kind, bits): Handle) {
        let Some(mut known) = self.known(kind).map(RefCell::borrow_mut) else { return };
        if let Some(entry) = known.get_mut(bits as u32 as usize) {
            entry.take_if(|entry| entry.0 == bits);
        }
    }

    pub fn handle_of(&self, value: &Value<'_>) -> Option<Handle> {
        // SAFETY: the value is alive.
        unsafe { self.held_by(value.as_raw()) }
    }

    /// # Safety
    /// The value must be alive.
    #[inline]
    unsafe fn held_by(&self, value: JSValue) -> Option<Handle> {
        // SAFETY: this gives null, or what `create` put in an object of the class.
        unsafe { qjs::JS_GetOpaque(value, self.class).cast::<Handle>().as_ref().copied() }
    }

    pub fn object_of(&self, (kind, bits): Handle) -> Result<Value<'static>> {
        let Some(known) = self.known(kind) else { return self.create((kind, bits)) };
        let index = bits as u32 as usize;
        let last = known.borrow().get(index).cloned().flatten();
        match last {
            Some((same, object)) if same == bits => Ok(object),
            // A stale handle must not take the place of the one that is there now.
            Some(_) if !self.exists((kind, bits)) => self.create((kind, bits)),
            _ => {
                let (object, mut known) = (self.create((kind, bits))?, known.borrow_mut());
                let length = known.len().max(index + 1);
                known.resize(length, None);
                known[index] = Some((bits, object.clone()));
                Ok(object)
            }
        }
    }

    fn component(&self, bits: u64) -> AnyComponent {
        Encoded::Handle(HandleKind::COMPONENT, bits).to().unwrap_or_default()
    }

    /// Whether it can still be read, as a destroyed node can until the frame's frees.
    fn exists(&self, (kind, bits): Handle) -> bool {
        match kind {
            HandleKind::NODE => Node::from_bits(bits).parent(self.cx).is_ok(),
            _ => self.component(bits).type_name(self.cx).is_ok(),
        }
    }

    fn create(&self, (kind, bits): Handle) -> Result<Value<'static>> {
        let described = match kind {
            HandleKind::NODE => ("node", ""),
            HandleKind::COMPONENT => {
                ("component", self.component(bits).type_name(self.cx).unwrap_or(""))
            }
            HandleKind::ACTION => ("action", ""),
            _ => ("other", ""),
        };
        let prototype: Value<'_> =
            self.prototype_of.get().ok_or(rquickjs::Error::Unknown)?.call(described)?;
        // SAFETY: the object is new and of the class, whose finalizer frees the box.
        unsafe {
            let ctx = self.ctx.as_raw().as_ptr();
            let object = qjs::JS_NewObjectProtoClass(ctx, prototype.as_raw(), self.class);
            let object = raw::adopt(&self.ctx, object)?;
            qjs::JS_SetOpaque(
                object.as_raw(),
                Box::into_raw(Box::<Handle>::new((kind, bits))).cast(),
            );
            Ok(object)
        }
    }

    #[cold]
    fn throw(&self, error: &copra::Error) -> JSValue {
        let _ = Exception::throw_message(&self.ctx, error.message());
        qjs::JS_EXCEPTION
    }
}

unsafe extern "C" fn finalize(_: *mut qjs::JSRuntime, object: JSValue) {
    // SAFETY: QuickJS calls this once for each object of the class, which `create` has filled.
    unsafe {
        drop(Box::from_raw(qjs::JS_GetOpaque(object, qjs::JS_GetClassID(object)).cast::<Handle>()))
    }
}

type Field =
    (&'static str, fn(Node, &Cx) -> copra::Result<f32>, fn(Node, &Cx, f32) -> copra::Result);

macro_rules! part {
    ($name:literal, $get:ident, $set:ident, $part:ident, $with:ident) => {
        (
            $name,
            |node, cx| node.$get(cx).map(|both| both.$part),
            |node, cx, value| node.$set(cx, node.$get(cx)?.$with(value)),
        )
    };
}

const FIELDS: [Field; 8] = [
    part!("x", position, set_position, x, with_x),
    part!("y", position, set_position, y, with_y),
    part!("scaleX", scale_xy, set_scale_xy, x, with_x),
    part!("scaleY", scale_xy, set_scale_xy, y, with_y),
    part!("width", size, set_size, x, with_x),
    part!("height", size, set_size, y, with_y),
    ("rotation", Node::rotation, Node::set_rotation),
    ("opacity", Node::opacity, Node::set_opacity),
];

/// # Safety
/// `this` must be alive.
#[inline]
unsafe fn with_node(
    this: JSValue,
    body: impl FnOnce(Node, &Cx) -> copra::Result<JSValue>,
) -> JSValue {
    let Some(handles) = HANDLES.get() else { return qjs::JS_UNDEFINED };
    // SAFETY: the caller promises it.
    let result = match unsafe { handles.held_by(this) } {
        Some((HandleKind::NODE, bits)) => body(Node::from_bits(bits), handles.cx),
        _ => None.context("this is not a node"),
    };
    result.unwrap_or_else(|error| handles.throw(&error))
}

unsafe extern "C" fn get_field(_: *mut JSContext, this: JSValue, field: c_int) -> JSValue {
    let read = |node, cx: &Cx| {
        FIELDS[field as usize].1(node, cx).map(|it| qjs::__JS_NewFloat64(it.into()))
    };
    // SAFETY: QuickJS holds `this` for the call.
    unsafe { with_node(this, read) }
}

unsafe extern "C" fn set_field(
    _: *mut JSContext,
    this: JSValue,
    value: JSValue,
    field: c_int,
) -> JSValue {
    let (name, _, write) = FIELDS[field as usize];
    // SAFETY: each number is read only under its own tag. QuickJS holds `this` for the call.
    unsafe {
        with_node(this, |node, cx| {
            let number = match qjs::JS_VALUE_GET_NORM_TAG(value) {
                qjs::JS_TAG_FLOAT64 => qjs::JS_VALUE_GET_FLOAT64(value) as f32,
                qjs::JS_TAG_INT => qjs::JS_VALUE_GET_INT(value) as f32,
                _ => copra::bail!("a node's {name} must be a number"),
            };
            write(node, cx, number).map(|()| qjs::JS_UNDEFINED)
        })
    }
}
