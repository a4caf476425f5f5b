//! The context that every callback is given.

use std::any::TypeId;
use std::cell::Cell;
use std::fmt::Display;
use std::ops::Range;

use copra_abi::Host;
use copra_abi::plugin::Level;
use copra_reflect::records::RunInfo;
use copra_reflect::{Lift, Properties, Random, Rect, Result};
use glam::{UVec2, Vec2};

use crate::AnyComponent;
use crate::Encode;
use crate::callback::Callbacks;
use crate::runtime::{Runtime, Tables};

/// The way to the engine, for the length of one callback.
pub struct Cx {
    pub(crate) runtime: &'static Runtime,
    pub(crate) this: AnyComponent,
    /// Whether it serves a call of an interface, which a component may have made.
    pub(crate) is_serving: bool,
    /// [`Self::dt`], where one `Cx` serves many components.
    pub(crate) known_dt: Option<f32>,
    /// The default callback that has run, and whose it is, so that its caller can stop calling it.
    pub(crate) default_of: Cell<Option<(Callbacks, TypeId)>>,
}

/// The clock, in seconds. It stands still within a frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Time {
    /// The frame's number. Frame 0 lasts no time.
    pub frame: u64,
    /// The sum of every `delta` so far.
    pub elapsed: f64,
    /// This frame's step: scaled, and 0 while the director is paused.
    pub delta: f32,
    /// This frame's step, whatever the time scale and pause.
    pub unscaled_delta: f64,
    /// The length of a fixed step.
    pub fixed_delta: f32,
    /// How far this frame lies between the last fixed step and the next, from 0 to 1.
    pub fixed_fraction: f32,
}

/// How the scene lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Screen {
    /// The size that the scene was made for.
    pub design_size: Vec2,
    /// The part of the scene that shows, under the resolution policy.
    pub visible: Rect,
    /// The framebuffer's size in pixels.
    pub pixels: UVec2,
    /// Pixels for each design unit, across and up.
    pub scale: Vec2,
}

impl Cx {
    #[inline]
    pub(crate) fn new(runtime: &'static Runtime) -> Self {
        Self {
            runtime,
            this: AnyComponent::default(),
            is_serving: false,
            known_dt: None,
            default_of: Cell::new(None),
        }
    }

    #[inline]
    pub(crate) fn of(runtime: &'static Runtime, this: AnyComponent) -> Self {
        Self { this, ..Self::new(runtime) }
    }

    /// The body of a callback that `T` has left out.
    pub(crate) fn note_default<T: 'static>(&self, callback: Callbacks) -> Result {
        self.default_of.set(Some((callback, TypeId::of::<T>())));
        Ok(())
    }

    /// Tells what a reload has cost a type that has no `on_reload`.
    pub(crate) fn note_lost_fields<T: Properties>(&self) {
        if !T::IS_WHOLE {
            self.info(format_args!(
                "the fields of {} that are not properties start from their defaults; fill them \
                 in with `on_reload`",
                std::any::type_name::<T>()
            ));
        }
    }

    #[inline]
    pub(crate) fn ran_default_of<T: 'static>(&self, callback: Callbacks) -> bool {
        self.default_of.get() == Some((callback, TypeId::of::<T>()))
    }

    #[inline]
    pub(crate) fn api(&self) -> &'static Tables {
        &self.runtime.api
    }

    #[inline]
    pub(crate) fn host(&self) -> Host {
        self.runtime.host
    }

    /// Inside a component, that component. Elsewhere, the handle of nothing.
    pub fn component(&self) -> AnyComponent {
        self.this
    }

    /// This frame's step in seconds: scaled, and 0 while the director is paused. In
    /// `fixed_update` it is the fixed step.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.known_dt.unwrap_or_else(|| self.time().delta)
    }

    /// The clock.
    #[inline]
    pub fn time(&self) -> Time {
        let time = (self.api().app.time)(self.host());
        Time {
            frame: time.frame,
            elapsed: time.elapsed,
            delta: time.delta as f32,
            unscaled_delta: time.unscaled_delta,
            fixed_delta: time.fixed_delta as f32,
            fixed_fraction: time.fixed_fraction as f32,
        }
    }

    /// Sets how many fixed steps make a second. The default is 60.
    #[track_caller]
    pub fn set_fixed_rate(&self, rate: f32) -> Result {
        (self.api().app.set_fixed_rate)(self.host(), rate.into()).lift()
    }

    /// 64 random bits. Each library has its own stream, which follows from the run's seed.
    pub fn random_bits(&self) -> u64 {
        (self.api().app.random)(self.host())
    }

    /// A random number in a range.
    pub fn random(&self, range: Range<f32>) -> f32 {
        Random::range_from(self.random_bits(), range)
    }

    /// A random whole number below `count`, or 0 if that is 0.
    pub fn random_index(&self, count: usize) -> usize {
        Random::index_from(self.random_bits(), count)
    }

    /// How the scene lies on the screen. [`ScreenChanged`](crate::events::ScreenChanged) tells
    /// of a change.
    pub fn screen(&self) -> Screen {
        let screen = (self.api().app.screen)(self.host());
        Screen {
            design_size: screen.design_size.into(),
            visible: screen.visible.into(),
            pixels: screen.pixels.into(),
            scale: screen.scale.into(),
        }
    }

    /// Changes a key of the config's `window` table, such as `fullscreen` or `title`.
    #[track_caller]
    pub fn set_window(&self, key: impl AsRef<str>, value: impl Encode) -> Result {
        let set = self.api().app.set_window;
        self.runtime.send(
            |out| value.encode_into(out),
            |value| set(self.host(), key.as_ref().into(), value),
        )
    }

    /// Facts about this run.
    pub fn run_info(&self) -> RunInfo {
        let read = self.api().app.run_info;
        self.runtime.receive_always(|out| read(self.host(), out)).unwrap_or_default()
    }

    /// [`RunInfo::editing`], which this reads only once, so that it can be asked in every frame.
    pub fn is_editing(&self) -> bool {
        *self.runtime.is_editing.get_or_init(|| self.run_info().editing)
    }

    /// This plugin's table of the config, as declared with [`Registry::config`](crate::Registry::config).
    #[track_caller]
    pub fn config<C: Properties>(&self) -> Result<C> {
        self.runtime.receive_always(|out| (self.api().app.config)(self.host(), out))
    }

    /// Reports a number under a name, for tests and tools.
    pub fn set_counter(&self, name: impl AsRef<str>, value: f64) {
        (self.api().app.set_counter)(self.host(), name.as_ref().into(), value);
    }

    /// Ends the run after this frame.
    pub fn quit(&self) {
        (self.api().app.quit)(self.host());
    }

    /// Logs a failure that the run goes on from. The exit status will be 1.
    pub fn error(&self, message: impl Display) {
        self.log(Level::ERROR, &message);
    }

    /// Logs something that is probably wrong.
    pub fn warn(&self, message: impl Display) {
        self.log(Level::WARN, &message);
    }

    /// Logs something worth knowing.
    pub fn info(&self, message: impl Display) {
        self.log(Level::INFO, &message);
    }

    /// Logs something that helps to find faults.
    pub fn debug(&self, message: impl Display) {
        self.log(Level::DEBUG, &message);
    }

    fn log(&self, level: Level, message: &dyn Display) {
        (self.runtime.core.log)(self.host(), level, message.to_string().as_str().into());
    }
}
