//! The two things that a library can be: a game or a plugin.

use std::cell::{RefCell, RefMut};

use copra_reflect::{Context, Properties, Result, bail};

use crate::callback::Callbacks;
use crate::{Cx, Event, Registry};

/// A game. Export it with [`export_game!`](crate::export_game).
///
/// An error or a panic in any of these is reported with its place, and stops the game. A shipped
/// game in a window goes on after an error.
#[allow(unused_variables)]
pub trait Game: Properties + 'static {
    /// Declares the game's own components, loaders and actions, and what it needs.
    fn register(registry: &mut Registry) {}

    /// Once, with the first scene on the screen: the config's `game.scene`, or an empty one.
    fn start(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each fixed step, before the components'.
    fn fixed_update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each frame, before the components'. Also while the director is paused, with no time.
    fn update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each frame, after actions and events.
    fn late_update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each event that nothing has stopped.
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        cx.note_default::<Self>(Callbacks::EVENT)
    }

    /// Under `--watch`, this library has taken over from an older one, in place of `start`. The
    /// properties are as they were; any other field has its default, and can be filled in here.
    fn on_reload(&mut self, cx: &Cx) -> Result {
        cx.note_lost_fields::<Self>();
        Ok(())
    }

    /// Once, when the run ends, also after a failure.
    fn stop(&mut self, cx: &Cx) -> Result {
        Ok(())
    }
}

/// A plugin. Export it with [`export_plugin!`](crate::export_plugin).
///
/// Plugins run in an order that puts each after those that it requires, and otherwise by id. After
/// an error or a panic in a callback of the frame, that callback is not called again.
///
/// When a newer library takes over under `--watch`, the old plugin is stopped and dropped, and the
/// new one is started. One for which that will not do says [`Registry::needs_restart`].
#[allow(unused_variables)]
pub trait Plugin: Default + 'static {
    /// Declares what the plugin provides and needs. It must have no other effect.
    fn register(registry: &mut Registry);

    /// Once, before the first scene is built. An error ends the run.
    fn start(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// First in each frame: the time to [inject](crate::Input::inject) input from a device.
    fn poll_input(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each fixed step, after the game's and the components'.
    fn fixed_update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each frame, after the game's and the components'. Also while the director is paused.
    fn update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each frame, after the game's and the components'. Also while the director is paused.
    fn late_update(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Each event that no component has stopped, before the game gets it.
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        cx.note_default::<Self>(Callbacks::EVENT)
    }

    /// `copra check` or `copra bundle` looks for problems, such as files that disagree. Each
    /// [`Cx::error`] is listed as one. An error that is returned also stops the game being bundled.
    fn on_check(&mut self, cx: &Cx) -> Result {
        Ok(())
    }

    /// Once, when the run ends. The plugin is not dropped then, so finish any writing here.
    fn stop(&mut self, cx: &Cx) -> Result {
        Ok(())
    }
}

impl Cx {
    /// This library's plugin, for its components to share. It fails inside the plugin's own
    /// callbacks and whatever they set off, where the plugin is already in use. Keep what is
    /// needed there in [`Self::state`].
    #[track_caller]
    pub fn plugin<P: Plugin>(&self) -> Result<RefMut<'_, P>> {
        self.root()
    }

    /// This library's game, for its components to share. It fails inside the game's own callbacks
    /// and whatever they set off, such as the `on_load` of a component that the game is adding.
    /// A component's `start`, updates and `on_event` can always use it.
    #[track_caller]
    pub fn game<G: Game>(&self) -> Result<RefMut<'_, G>> {
        self.root()
    }

    #[track_caller]
    pub(crate) fn root<T: 'static>(&self) -> Result<RefMut<'_, T>> {
        let cell = self.runtime.root.get().and_then(|root| root.downcast_ref::<RefCell<T>>());
        let name = std::any::type_name::<T>();
        match cell.context("this library exports another type")?.try_borrow_mut() {
            Ok(root) => Ok(root),
            Err(_) if self.this.id.is_none() => {
                bail!(
                    "{name} is already in use further up this call; use `self`, or send it an event"
                )
            }
            Err(_) => bail!(
                "{name} is already in use: it is adding, changing or moving this component. Ask for \
                 it in the component's `start` or `update`, or give the component what it needs as a field"
            ),
        }
    }
}
