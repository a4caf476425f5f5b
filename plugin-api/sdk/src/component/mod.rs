//! Components: writing one, and using anyone's.

mod defined;
mod handle;
mod pool;
mod roles;
mod table;

use copra_abi::Phase;
use copra_abi::components::Hook;
use copra_reflect::{Properties, Result};
use glam::Vec2;

pub use handle::{ComponentKind, Definition, Handle};
pub use roles::Roles;
pub(crate) use table::{table, table_of};

use crate::callback::Callbacks;
use crate::draw::Canvas;
use crate::{Cx, Event};

/// Looks or behaviour on a node. Register the type with [`Registry::component`]; in each callback,
/// [`Cx::node`] is its node.
///
/// The callbacks come in this order: `on_load`; when the node is on the screen, `on_enter`,
/// `on_enable` and `on_enter_transition_finished`; `start`; each frame, `fixed_update`, `update`,
/// `late_update` and if need be `draw`; on leaving, `on_exit_transition_started`, `on_disable` and
/// `on_exit`; `on_cleanup` if the scene is discarded; `on_destroy`.
///
/// An error from `on_load` or `on_change` goes to whoever added or changed the component. Any other
/// error or panic is reported, and disables the component. A callback that is left out costs
/// nothing, and one that falls due while another is running waits until that one returns.
///
/// [`Registry::component`]: crate::Registry::component
#[allow(unused_variables)]
pub trait Component: Properties + 'static {
    /// Its `type` in scene files.
    const TYPE: &'static str;

    /// The anchor that it gives a node which has not been given one.
    const ANCHOR: Option<Vec2> = None;

    /// Which of its properties transitions and `animate` set.
    const ROLES: Roles = Roles::DEFAULT;

    /// Whether it gets all of its callbacks while the editor shows its scene, as a layout must.
    /// Otherwise it gets only `on_load`, `on_change`, `draw` and `on_destroy` there.
    const RUNS_IN_EDIT_MODE: bool = false;

    /// Whether only its own library adds it, so that saves, schemas and the catalog leave it out.
    const IS_INTERNAL: bool = false;

    /// Whether [`Cx::all`] can list it. A type that is made in great numbers and never listed
    /// saves two calls for each by turning this off.
    const IS_LISTED: bool = true;

    /// It was added, with its properties set. Components later in the file are not there yet.
    fn on_load(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::LOAD))
    }

    /// The property `key` was set from outside. On an error it gets its old value back, and this
    /// is called again.
    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        Ok(())
    }

    /// It is going on from its properties alone, and any other field can be filled in here.
    /// Either this library has taken over from an older one under `--watch`, and no other callback
    /// is repeated; or it had started when its scene was saved, and this comes in place of `start`.
    fn on_reload(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::RELOAD))
    }

    /// `copra check` has built its whole file, and will throw that away. An error is a problem of
    /// the file's, so this is the place to try what would otherwise fail only later in a game.
    fn on_check(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::CHECK))
    }

    /// Its node came onto the screen: it was added to a running scene, or its scene was shown.
    fn on_enter(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::ENTER))
    }

    /// It is enabled and its node is on the screen.
    fn on_enable(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::ENABLE))
    }

    /// The transition that brought its scene has ended, or there was none.
    fn on_enter_transition_finished(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::ENTER_TRANSITION_FINISHED))
    }

    /// Once, before its first update, when all that was built with it is there. It is not
    /// repeated when a saved scene is loaded: see [`Self::on_reload`].
    fn start(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::START))
    }

    /// Each fixed step.
    fn fixed_update(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_phase(Phase::FIXED_UPDATE))
    }

    /// Each frame, before actions.
    fn update(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_phase(Phase::UPDATE))
    }

    /// Each frame, after actions and events.
    fn late_update(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_phase(Phase::LATE_UPDATE))
    }

    /// Says what it looks like, in its node's space. The engine keeps the result, and asks again
    /// only after a property or the node's size changes, or after [`Cx::redraw`].
    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        cx.note_default::<Self>(Callbacks::DRAW)
    }

    /// An event at its node or a descendant, or one that it [listens](Cx::listen) for.
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        cx.note_default::<Self>(Callbacks::EVENT)
    }

    /// Its node is about to leave the screen.
    fn on_exit_transition_started(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::EXIT_TRANSITION_STARTED))
    }

    /// It was disabled, or its node is leaving the screen.
    fn on_disable(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::DISABLE))
    }

    /// Its node has left the screen.
    fn on_exit(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::EXIT))
    }

    /// Its scene has been discarded for good.
    fn on_cleanup(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::CLEANUP))
    }

    /// It is about to be dropped. Its node can still be read.
    fn on_destroy(&mut self, cx: &Cx) -> Result {
        cx.note_default::<Self>(Callbacks::of_hook(Hook::DESTROY))
    }
}

impl Cx {
    /// Has the current component's `draw` called before the next picture.
    #[track_caller]
    pub fn redraw(&self) -> Result {
        self.this.redraw(self)
    }
}
