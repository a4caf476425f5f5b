//! The controls, and the one component that serves them all.

pub mod active;
mod base;
mod button;
mod caption;
mod drop_down;
mod list;
mod page_dots;
mod page_view;
mod press_scale;
mod progress_bar;
mod properties;
mod radio;
mod slider;
mod text_field;
mod toggle;

use copra::AnyComponent;
use copra::prelude::*;

pub use base::{Base, ControlMut};
pub use button::Button;
pub use drop_down::{DropDown, offer_to_popup};
pub use list::List;
pub use page_view::PageView;
pub use progress_bar::ProgressBar;
pub use radio::{Radio, RadioGroup, settle_groups};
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

    /// `copra check` has built its whole file.
    fn check(&mut self, cx: &Cx, base: &mut Base) -> Result {
        Ok(())
    }

    /// It was enabled, or has come onto the screen.
    fn start(&mut self, cx: &Cx, base: &mut Base) -> Result {
        Ok(())
    }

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

    /// Whether it needs `animate` although the player has let go of it.
    fn is_moving(&self) -> bool {
        false
    }

    /// An event happened at its node or a descendant. It sees a pointer's before the other methods do.
    fn event(&mut self, cx: &Cx, base: &mut Base, event: &Event<'_>) -> Result {
        Ok(())
    }

    /// Its component was disabled.
    fn stop(&mut self, cx: &Cx, base: &mut Base) -> Result {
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

    /// Whether the pointer that pressed it is still over it.
    fn is_under(&self, cx: &Cx, base: &Base, pointer: &Pointer) -> Result<bool> {
        Ok(pointer.inside)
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
    const TAKES_POINTER: bool = true;
}

#[derive(Default)]
pub struct Widget<K: Kind> {
    kind: K,
    base: Base,
}

impl<K: Kind> Widget<K> {
    fn new(kind: K) -> Self {
        Self { kind, base: Base::default() }
    }

    /// Lends it as its own kind.
    pub fn with<R>(&mut self, body: impl FnOnce(&mut K, &mut Base) -> R) -> R {
        body(&mut self.kind, &mut self.base)
    }

    fn control_mut(&mut self) -> ControlMut<'_> {
        ControlMut { kind: &mut self.kind, base: &mut self.base }
    }
}

impl<K: Kind> Component for Widget<K> {
    const TYPE: &'static str = K::TYPE;
    const RUNS_IN_EDIT_MODE: bool = true;
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.base.attach(cx)?;
        self.control_mut().configure(cx, None)?;
        if K::TAKES_POINTER { cx.node().set_interactive(cx, true) } else { Ok(()) }
    }

    fn on_check(&mut self, cx: &Cx) -> Result {
        self.kind.check(cx, &mut self.base)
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
        self.kind.start(cx, &mut self.base)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        self.kind.event(cx, &mut self.base, event)?;
        let is_own = K::TAKES_POINTER && event.node() == cx.node();
        if is_own { self.control_mut().on_pointer(cx, event) } else { Ok(()) }
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        // This is how a control that is not active learns of a new size.
        if self.base.size != cx.node().size(cx)? {
            self.control_mut().arrange(cx)?;
        }
        self.kind.draw(&self.base, canvas);
        Ok(())
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.base.forget_input();
        self.kind.stop(cx, &mut self.base)?;
        cx.state::<active::ActiveControls>().remove(cx.component());
        self.base.parts.set_enabled(cx, false)
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        if K::TAKES_POINTER && cx.node().exists(cx) {
            cx.node().set_interactive(cx, false)?;
        }
        self.base.parts.destroy(cx)
    }
}

macro_rules! kinds {
    ($($kind:ident),*) => {
        /// A control of any kind.
        #[derive(Clone, Copy, PartialEq)]
        pub enum AnyControl {
            $($kind(Handle<Widget<$kind>>),)*
        }

        impl AnyControl {
            fn of(cx: &Cx, component: AnyComponent) -> Option<Self> {
                None$(.or_else(|| component.downcast::<Widget<$kind>>(cx).map(Self::$kind)))*
            }

            pub fn component(self) -> AnyComponent {
                match self {
                    $(Self::$kind(handle) => *handle,)*
                }
            }

            pub fn node(self) -> Node {
                self.component().node()
            }

            /// Lends it, unless it is in one of its own callbacks.
            pub fn with<R>(
                self,
                cx: &Cx,
                body: impl FnOnce(&mut ControlMut<'_>) -> R,
            ) -> Result<R> {
                Ok(match self {
                    $(Self::$kind(handle) => body(&mut handle.get(cx)?.control_mut()),)*
                })
            }
        }

        pub fn register(registry: &mut Registry) {
            $(registry.component::<Widget<$kind>>();)*
        }

        /// Every enabled control on the screen.
        pub fn all(cx: &Cx) -> Result<impl Iterator<Item = AnyControl>> {
            let controls = std::iter::empty()$(.chain(cx.all()?.map(AnyControl::$kind)))*;
            Ok(controls.filter(|control| control.component().exists(cx)))
        }
    };
}

kinds!(Button, Toggle, Slider, TextField, Radio, DropDown, List, PageView, ProgressBar);
