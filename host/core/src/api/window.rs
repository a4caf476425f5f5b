//! `copra.window/1`. It is served as a plugin's interface is, so that scripts can call it by name.

use copra::records::{CursorShape, KeyboardKind, Method, Modifiers, WINDOW_INTERFACE};
use copra::{Buffer, Context, Encoder, Items, Property, Rect, Result, Schema, Value, Wire};
use copra_abi::service::Service;
use copra_abi::{Encoded, Host, Key, NodeId as Node, Outcome};
use glam::Vec2;

use super::{guard, host_of};
use crate::config;
use crate::engine::Engine;
use crate::ids::HOST;

pub fn provide(engine: &'static Engine) -> Result {
    let signature = Vec::from(methods().to_buffer()).leak();
    let state = host_of(engine, HOST).0.expose_provenance();
    let service = Box::leak(Box::new(Service { state, signature: (&*signature).into(), call }));
    engine.plugins.providers.borrow_mut().add_host_service(WINDOW_INTERFACE, service)
}

extern "C" fn call(state: usize, method: u32, arguments: Encoded<'_>, out: &mut Buffer) -> Outcome {
    guard(Host(std::ptr::with_exposed_provenance(state)), |engine| {
        let handler = HANDLERS.get(method as usize).context("the window has no such method")?;
        handler(Window(engine), Wire::from(arguments).list()?, &mut Encoder::new(out))
    })
}

/// A [`Property`], or text that is read in place.
trait Argument<'a>: Sized {
    fn describe() -> Schema;

    fn read(value: Wire<'a>) -> Result<Self>;
}

impl<'a> Argument<'a> for &'a str {
    fn describe() -> Schema {
        Schema::Text
    }

    fn read(value: Wire<'a>) -> Result<Self> {
        value.text()
    }
}

macro_rules! property_arguments {
    ($($type:ty),*) => {$(
        impl Argument<'_> for $type {
            fn describe() -> Schema {
                Self::schema()
            }

            fn read(value: Wire<'_>) -> Result<Self> {
                value.decode()
            }
        }
    )*};
}

property_arguments!(bool, f32, CursorShape, Option<CursorShape>, Key, KeyboardKind);
property_arguments!(Node, Rect, Value, Vec2);

type Handler = fn(Window, Items<'_>, &mut Encoder<'_>) -> Result;

macro_rules! serve {
    ($(
        $(#[doc = $doc:tt])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;
    )*) => {
        #[allow(unused_parens)]
        fn methods() -> Vec<Method> {
            vec![$(Method {
                name: stringify!($name).to_owned(),
                doc: concat!($($doc),*).trim().to_owned(),
                arguments: vec![$(<$type>::describe()),*],
                argument_names: vec![$(stringify!($argument).to_owned()),*],
                result: <($($result)?)>::schema(),
                gives_nothing: stringify!($($result)?).is_empty(),
                ..Method::default()
            }),*]
        }

        #[allow(unused_mut, unused_variables)]
        const HANDLERS: &[Handler] = &[$(|window, mut arguments, out| {
            $(let $argument = <$type>::read(arguments.next().unwrap_or_default())?;)*
            window.$name($($argument),*).map(|result| out.list(|out| result.encode(out)))
        }),*];
    };
}

copra::window_methods!(serve);

#[derive(Clone, Copy)]
struct Window(&'static Engine);

impl Window {
    fn change(self, change: impl FnOnce(&mut config::Window)) -> Result {
        self.0.window.change(|settings| {
            change(settings);
            Ok(())
        })
    }

    fn get(self, key: &str) -> Result<Value> {
        let mut value = Buffer::new();
        self.0.window.get(key, &mut Encoder::new(&mut value))?;
        Wire::new(&value).decode()
    }

    fn set(self, key: &str, value: Value) -> Result {
        self.0.window.set(key, Wire::new(&value.to_buffer()))
    }

    fn set_icon(self, image: &str) -> Result {
        self.change(|it| it.icon = image.into())
    }

    // A game may choose its cursor in every frame, so an unchanged one costs no copy of the settings.
    fn set_cursor(self, shape: CursorShape) -> Result {
        let settings = &self.0.display.window;
        if !settings.borrow().cursor_image.is_empty() {
            self.change(|it| it.cursor_image = "".into())?;
        }
        settings.borrow_mut().cursor = shape;
        Ok(())
    }

    fn set_cursor_image(self, image: &str, hotspot: Vec2) -> Result {
        let is_set =
            |it: &config::Window| (&*it.cursor_image, it.cursor_hotspot) == (image, hotspot);
        if is_set(&self.0.display.window.borrow()) {
            return Ok(());
        }
        self.change(|it| (it.cursor_image, it.cursor_hotspot) = (image.into(), hotspot))
    }

    fn set_hover_cursor(self, node: Node, shape: Option<CursorShape>) -> Result {
        self.0.window.set_hover_cursor(node, shape)
    }

    fn set_cursor_visible(self, visible: bool) -> Result {
        self.0.display.window.borrow_mut().cursor_visible = visible;
        Ok(())
    }

    fn set_cursor_confined(self, confined: bool) -> Result {
        self.0.display.window.borrow_mut().cursor_confined = confined;
        Ok(())
    }

    fn clipboard(self) -> Result<String> {
        self.0.window.clipboard.read()
    }

    fn set_clipboard(self, text: &str) -> Result {
        self.0.window.clipboard.write(text);
        Ok(())
    }

    fn enable_input_method(self, node: Node, caret: Rect) -> Result {
        self.enable_keyboard(node, caret, KeyboardKind::Text)
    }

    fn enable_keyboard(self, node: Node, caret: Rect, kind: KeyboardKind) -> Result {
        self.0.window.enable_input_method(node, caret, kind)
    }

    fn disable_input_method(self, node: Node) -> Result {
        self.0.window.disable_input_method(node);
        Ok(())
    }

    fn set_ask_before_closing(self, ask: bool) -> Result {
        self.0.display.window.borrow_mut().ask_before_closing = ask;
        Ok(())
    }

    fn read_dropped(self, path: &str) -> Result<Box<[u8]>> {
        self.0.window.dropped.read(path).map(Into::into)
    }

    fn read_dropped_text(self, path: &str) -> Result<String> {
        copra::decode_text(&self.read_dropped(path)?).map(Into::into).context(path)
    }

    fn scale_factor(self) -> Result<f32> {
        Ok(self.0.window.scale_factor())
    }

    fn safe_area(self) -> Result<Rect> {
        Ok(self.0.window.safe_area())
    }

    fn set_sleep_when_idle(self, sleep: bool) -> Result {
        self.0.display.window.borrow_mut().sleep_when_idle = sleep;
        Ok(())
    }

    fn request_frame(self, seconds: f32) -> Result {
        self.0.window.sleep.request_frame(seconds.into())
    }

    fn modifiers(self) -> Result<Modifiers> {
        Ok(self.0.input.borrow().modifiers())
    }

    fn logical_key(self, key: Key) -> Result<Key> {
        Ok(self.0.input.borrow().keyboard.logical(key))
    }

    fn key_name(self, key: Key) -> Result<String> {
        Ok(self.0.input.borrow().keyboard.name(key))
    }

    fn is_recording(self) -> Result<bool> {
        self.0.window.recording.is_on()
    }

    fn records_next_run(self) -> Result<bool> {
        self.0.window.recording.is_on_next_run()
    }

    fn set_records_next_run(self, record: bool) -> Result {
        self.0.window.recording.set_next_run(record)
    }

    fn save_recording(self) -> Result<String> {
        self.0.window.recording.save(&self.0.info.game)
    }
}
