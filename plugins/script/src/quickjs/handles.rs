//! The objects that stand for nodes, components and the engine's other handles, and the fields of a
//! node that scripts use most.

#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell, RefCell};
use std::ptr::{null_mut, without_provenance_mut};

use copra::glam::Vec2;
use copra::reflect::HandleKind;
use copra::{AnyComponent, Cx, Node, Value as Encoded};
use rquickjs::qjs::{self, JSContext, JSValue};
use rquickjs::{Ctx, Exception, Function, Object, Result, Value};

use super::raw::{self, Direct};

/// What such an object holds, out of scripts' reach.
type Handle = (HandleKind, u64);

/// Each has a class of its own, whose objects keep the handle's bits in place of a pointer.
const KINDS: [HandleKind; 5] = [
    HandleKind::NODE,
    HandleKind::COMPONENT,
    HandleKind::ACTION,
    HandleKind::ASSET,
    HandleKind::TEXTURE,
];
const _: () = assert!(usize::BITS >= u64::BITS, "scripts need a 64-bit system");
/// Objects with the bits of their handles, each at its handle's index.
type Known = RefCell<Vec<Option<(u64, Value<'static>)>>>;

pub struct Handles {
    pub ctx: Ctx<'static>,
    cx: &'static Cx,
    classes: [qjs::JSClassID; KINDS.len()],
    /// The runtime's function that gives the prototype for a kind of handle, or a component's type.
    prototype_of: OnceCell<Function<'static>>,
    /// The node whose position was last used, until the engine runs again.
    placed: Cell<Node>,
    /// Its `x` and `y`, and whether the engine has yet to be given them.
    position: [Cell<f32>; 2],
    has_moved: Cell<bool>,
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
            finalizer: None,
            gc_mark: None,
            call: None,
            exotic: null_mut(),
        };
        let classes = KINDS.map(|_| {
            let mut class = 0;
            // SAFETY: the runtime is alive, and copies the definition.
            unsafe {
                qjs::JS_NewClassID(raw::runtime(ctx), &mut class);
                qjs::JS_NewClass(raw::runtime(ctx), class, &definition);
            }
            class
        });
        let (ctx, prototype_of, known) = (ctx.clone(), OnceCell::new(), Default::default());
        let handles = &*Box::leak(Box::new(Self {
            ctx,
            cx,
            classes,
            placed: Cell::default(),
            position: Default::default(),
            has_moved: Cell::new(false),
            prototype_of,
            known,
        }));
        HANDLES.set(Some(handles));
        handles
    }

    /// Gives the runtime the functions that `native.ts` declares beside `host`.
    pub fn offer(&'static self, native: &Object<'static>) -> Result<()> {
        let fields = Object::new(self.ctx.clone())?;
        for (name, [get, set]) in NAMES.into_iter().zip(ACCESSORS) {
            let accessors = Object::new(self.ctx.clone())?;
            accessors.set("get", get.into_value(&self.ctx)?)?;
            accessors.set("set", set.into_value(&self.ctx)?)?;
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
        let mut class = 0;
        // SAFETY: the value is alive, and what it holds is not followed as a pointer.
        let bits = unsafe { qjs::JS_GetAnyOpaque(value.as_raw(), &mut class) }.addr() as u64;
        Some((KINDS[self.classes.iter().position(|&it| it == class)?], bits))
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
        let class = KINDS.iter().position(|&it| it == kind).map(|place| self.classes[place]);
        let class =
            class.ok_or_else(|| Exception::throw_type(&self.ctx, "scripts know no such handle"))?;
        // SAFETY: the object is new, and nothing follows what it holds as a pointer.
        unsafe {
            let ctx = self.ctx.as_raw().as_ptr();
            let object = qjs::JS_NewObjectProtoClass(ctx, prototype.as_raw(), class);
            let object = raw::adopt(&self.ctx, object)?;
            qjs::JS_SetOpaque(object.as_raw(), without_provenance_mut(bits as usize));
            Ok(object)
        }
    }

    /// Must come before the engine runs, which may read, move or free any node.
    #[inline(always)]
    pub fn hand_over_position(&self) {
        let node = self.placed.take();
        if self.has_moved.take() {
            // It cannot fail, since the node has been read and the numbers are finite.
            let _ = node
                .set_position(self.cx, Vec2::new(self.position[0].get(), self.position[1].get()));
        }
    }

    #[inline(always)]
    fn position(&self, node: Node) -> copra::Result<&[Cell<f32>; 2]> {
        if self.placed.get() != node {
            self.hand_over_position();
            let Vec2 { x, y } = node.position(self.cx)?;
            self.position[0].set(x);
            self.position[1].set(y);
            self.placed.set(node);
        }
        Ok(&self.position)
    }

    #[inline(always)]
    fn set_coordinate(&self, node: Node, axis: usize, value: f32) -> copra::Result {
        let position = self.position(node)?;
        if !value.is_finite() {
            // The engine explains why it refuses.
            let mut refused = position.each_ref().map(Cell::get);
            refused[axis] = value;
            return node.set_position(self.cx, refused);
        }
        position[axis].set(value);
        self.has_moved.set(true);
        Ok(())
    }

    #[inline(always)]
    fn read(&self, node: Node, field: Field) -> copra::Result<f32> {
        Ok(match field {
            Field::X => self.position(node)?[0].get(),
            Field::Y => self.position(node)?[1].get(),
            Field::ScaleX => node.scale_xy(self.cx)?.x,
            Field::ScaleY => node.scale_xy(self.cx)?.y,
            Field::Width => node.size(self.cx)?.x,
            Field::Height => node.size(self.cx)?.y,
            Field::Rotation => node.rotation(self.cx)?,
            Field::Opacity => node.opacity(self.cx)?,
        })
    }

    #[inline(always)]
    fn write(&self, node: Node, field: Field, value: f32) -> copra::Result {
        let cx = self.cx;
        match field {
            Field::X => self.set_coordinate(node, 0, value),
            Field::Y => self.set_coordinate(node, 1, value),
            Field::ScaleX => node.set_scale_xy(cx, node.scale_xy(cx)?.with_x(value)),
            Field::ScaleY => node.set_scale_xy(cx, node.scale_xy(cx)?.with_y(value)),
            Field::Width => node.set_size(cx, node.size(cx)?.with_x(value)),
            Field::Height => node.set_size(cx, node.size(cx)?.with_y(value)),
            Field::Rotation => node.set_rotation(cx, value),
            Field::Opacity => node.set_opacity(cx, value),
        }
    }

    #[cold]
    #[inline(never)]
    fn throw(&self, error: copra::Error) {
        let _ = Exception::throw_message(&self.ctx, error.message());
    }
}

#[derive(Clone, Copy)]
enum Field {
    X,
    Y,
    ScaleX,
    ScaleY,
    Width,
    Height,
    Rotation,
    Opacity,
}

const FIELDS: [Field; 8] = [
    Field::X,
    Field::Y,
    Field::ScaleX,
    Field::ScaleY,
    Field::Width,
    Field::Height,
    Field::Rotation,
    Field::Opacity,
];
const NAMES: [&str; FIELDS.len()] =
    ["x", "y", "scaleX", "scaleY", "width", "height", "rotation", "opacity"];

/// Each field has functions of its own, since choosing among them would take as long as the work.
const ACCESSORS: [[Direct; 2]; FIELDS.len()] = {
    const fn of<const FIELD: usize>() -> [Direct; 2] {
        [Direct::Getter(get_field::<FIELD>), Direct::Setter(set_field::<FIELD>)]
    }
    [of::<0>(), of::<1>(), of::<2>(), of::<3>(), of::<4>(), of::<5>(), of::<6>(), of::<7>()]
};

/// Gives nothing if it has thrown. The result is no `JSValue`, which would be slower to pass back.
///
/// # Safety
/// `this` must be alive.
#[inline(always)]
unsafe fn with_node<R>(
    this: JSValue,
    body: impl FnOnce(&Handles, Node) -> copra::Result<R>,
) -> Option<R> {
    let handles = HANDLES.get()?;
    // SAFETY: the caller promises it.
    let result = match unsafe { qjs::JS_GetOpaque(this, handles.classes[0]) }.addr() {
        0 => Err(not_a_node()),
        bits => body(handles, Node::from_bits(bits as u64)),
    };
    result.map_err(|error| handles.throw(error)).ok()
}

unsafe extern "C" fn get_field<const FIELD: usize>(_: *mut JSContext, this: JSValue) -> JSValue {
    // SAFETY: QuickJS holds `this` for the call.
    let read = unsafe { with_node(this, |handles, node| handles.read(node, FIELDS[FIELD])) };
    read.map_or(qjs::JS_EXCEPTION, |it| qjs::__JS_NewFloat64(it.into()))
}

unsafe extern "C" fn set_field<const FIELD: usize>(
    _: *mut JSContext,
    this: JSValue,
    value: JSValue,
) -> JSValue {
    // SAFETY: each number is read only under its own tag. QuickJS holds `this` for the call.
    let written = unsafe {
        with_node(this, |handles, node| {
            let number = match qjs::JS_VALUE_GET_NORM_TAG(value) {
                qjs::JS_TAG_FLOAT64 => qjs::JS_VALUE_GET_FLOAT64(value) as f32,
                qjs::JS_TAG_INT => qjs::JS_VALUE_GET_INT(value) as f32,
                _ => return Err(not_a_number(NAMES[FIELD])),
            };
            handles.write(node, FIELDS[FIELD], number)
        })
    };
    written.map_or(qjs::JS_EXCEPTION, |()| qjs::JS_UNDEFINED)
}

#[cold]
fn not_a_node() -> copra::Error {
    copra::Error::new("this is not a node")
}

#[cold]
fn not_a_number(field: &str) -> copra::Error {
    copra::Error::new(format!("a node's {field} must be a number"))
}
