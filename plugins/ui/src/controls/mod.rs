//! The controls, and the one component that serves them all.

pub mod active;
mod base;
mod button;
mod caption;
mod editing;
mod slider;
mod text_field;
mod toggle;

use copra::events::TextInput;
use copra::prelude::*;
use copra::{AnyComponent, EventData};

pub use base::{Base, ControlMut};
pub use button::Button;
pub use slider::Slider;
pub use text_field::TextField;
pub use toggle::Toggle;

use crate::direction::Direction;

/// The properties that every control has.
pub struct Common<'a> {
    pub focused: &'a mut bool,
    pub focusable: bool,
    pub disabled: bool,
}

/// What sets one kind of control apart. The input methods are called only while it can be worked.
#[allow(unused_variables)]
pub trait Control {
    fn common(&mut self) -> Common<'_>;

    /// Checks and applies the property `key`, or with `None` all of them.
    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result;

    /// The size that it takes unless its node is given one.
    fn natural_size(&self, cx: &Cx, base: &Base) -> Result<Vec2>;

    /// Places and colours its internal nodes, after any change.
    fn arrange(&mut self, cx: &Cx, base: &mut Base) -> Result {
        Ok(())
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas);

    /// Each frame.
    fn animate(&mut self, cx: &Cx, base: &mut Base) -> Result {
        Ok(())
    }

    /// A press of the pointer or of a key ended on it.
    fn click(&mut self, cx: &Cx, base: &mut Base) -> Result {
        Ok(())
    }

    /// The pointer went down, or moved while down, at a point of its node.
    fn point(&mut self, cx: &Cx, base: &mut Base, point: Vec2, first: bool) -> Result {
        Ok(())
    }

    /// Whether a drag that starts on it is its own, even in a scroll view.
    fn keeps_drags(&self) -> bool {
        false
    }

    /// Whether this key clicks it without the focus.
    fn has_shortcut(&self, key: Key) -> bool {
        false
    }

    /// A key went down while it has the focus. True if it was used.
    fn key(&mut self, cx: &Cx, base: &mut Base, key: Key) -> Result<bool> {
        Ok(false)
    }

    /// A direction was given while it has the focus. True if it was used.
    fn nudge(&mut self, cx: &Cx, base: &mut Base, direction: Direction) -> Result<bool> {
        Ok(false)
    }

    /// Text was typed while it has the focus. True if it was used.
    fn insert(&mut self, cx: &Cx, base: &mut Base, text: &str) -> Result<bool> {
        Ok(false)
    }
}

/// A [`Control`] as a component type.
pub trait Kind: Control + Properties + 'static {
    const TYPE: &'static str;
    const TAKES_TEXT: bool = false;
}

#[derive(Default, Properties)]
pub struct Widget<K: Kind> {
    #[property(flatten)]
    kind: K,
    #[property(flatten)]
    base: Base,
}

impl<K: Kind> Widget<K> {
    fn control_mut(&mut self) -> ControlMut<'_> {
        ControlMut { kind: &mut self.kind, base: &mut self.base }
    }
}

impl<K: Kind> Component for Widget<K> {
    const TYPE: &'static str = K::TYPE;
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.base.attach(cx)?;
        self.control_mut().configure(cx, None)?;
        cx.node().set_interactive(cx, true)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        if key == "focused" && *self.kind.common().focused {
            self.control_mut().take_focus(cx, true)?;
        }
        self.control_mut().configure(cx, Some(key))
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.base.parts.set_enabled(cx, true)?;
        self.base.activate();
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.node() == cx.node() { self.control_mut().on_pointer(cx, event) } else { Ok(()) }
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        // This is how a control that is not active learns of a new size.
        if self.base.size != cx.node().size(cx)? {
            self.control_mut().arrange(cx)?;
        }
        if K::TAKES_TEXT {
            // The plugin hands it the text, but the window turns on its input method for a listener.
            cx.set_listening(TextInput::NAME, self.base.has_focus)?;
        }
        self.kind.draw(&self.base, canvas);
        Ok(())
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.base.forget_input();
        cx.state::<active::ActiveControls>().remove(cx.component());
        self.base.parts.set_enabled(cx, false)
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        if cx.node().exists(cx) {
            cx.node().set_interactive(cx, false)?;
        }
        self.base.parts.destroy(cx)
    }
}

/// A control of any kind.
#[derive(Clone, Copy, PartialEq)]
pub enum AnyControl {
    Button(Handle<Widget<Button>>),
    Toggle(Handle<Widget<Toggle>>),
    Slider(Handle<Widget<Slider>>),
    TextField(Handle<Widget<TextField>>),
}

impl AnyControl {
    fn of(cx: &Cx, component: AnyComponent) -> Option<Self> {
        (component.downcast::<Widget<Button>>(cx).map(Self::Button))
            .or_else(|| component.downcast::<Widget<Toggle>>(cx).map(Self::Toggle))
            .or_else(|| component.downcast::<Widget<Slider>>(cx).map(Self::Slider))
            .or_else(|| component.downcast::<Widget<TextField>>(cx).map(Self::TextField))
    }

    pub fn component(self) -> AnyComponent {
        match self {
            Self::Button(handle) => *handle,
            Self::Toggle(handle) => *handle,
            Self::Slider(handle) => *handle,
            Self::TextField(handle) => *handle,
        }
    }

    pub fn node(self) -> Node {
        self.component().node()
    }

    /// Lends it, unless it is in one of its own callbacks.
    pub fn with<R>(self, cx: &Cx, body: impl FnOnce(&mut ControlMut<'_>) -> R) -> Result<R> {
        Ok(match self {
            Self::Button(handle) => body(&mut handle.get(cx)?.control_mut()),
            Self::Toggle(handle) => body(&mut handle.get(cx)?.control_mut()),
            Self::Slider(handle) => body(&mut handle.get(cx)?.control_mut()),
            Self::TextField(handle) => body(&mut handle.get(cx)?.control_mut()),
        })
    }
}

/// Every enabled control on the screen.
pub fn all(cx: &Cx) -> Result<impl Iterator<Item = AnyControl>> {
    let buttons = cx.all()?.map(AnyControl::Button);
    let toggles = cx.all()?.map(AnyControl::Toggle);
    let sliders = cx.all()?.map(AnyControl::Slider);
    let fields = cx.all()?.map(AnyControl::TextField);
    let controls = buttons.chain(toggles).chain(sliders).chain(fields);
    Ok(controls.filter(|control| control.component().exists(cx)))
}
