//! Changing the scene from a scene file.

use copra::prelude::*;
use copra::standard::flow::{SceneChange, SceneLinkDef};

/// Changes the scene on an event, such as a click.
#[derive(Default, Properties)]
pub struct SceneLink {
    #[property(flatten)]
    def: SceneLinkDef,
    /// The frame in which it was last followed, so that two events at once make one change.
    #[property(skip)]
    followed: Option<u64>,
}

impl SceneLink {
    fn check(&self) -> Result {
        if self.def.scene.is_empty() && self.def.change != SceneChange::Pop {
            return Err(
                Error::new("give the \"scene\" to show, or change = \"pop\"").at_key("scene")
            );
        }
        Ok(())
    }
}

impl Component for SceneLink {
    const TYPE: &'static str = "scene_link";

    fn on_load(&mut self, _: &Cx) -> Result {
        self.check()
    }

    fn on_change(&mut self, _: &Cx, _: &str) -> Result {
        self.check()
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let frame = cx.time().frame;
        if !event.is(&self.def.on) || self.followed.replace(frame) == Some(frame) {
            return Ok(());
        }
        let director = cx.director().with(self.def.transition.clone());
        if self.def.change == SceneChange::Pop {
            return director.pop();
        }
        let scene = cx.load_scene(&self.def.scene).map_err(|error| error.at_key("scene"))?;
        let changed = match self.def.change {
            SceneChange::Push => director.push(scene),
            SceneChange::Run => director.run(scene),
            _ => director.replace(scene),
        };
        discard_if_refused(cx, scene, changed)
    }
}

/// A scene that the director did not take has no owner.
pub fn discard_if_refused(cx: &Cx, scene: Node, changed: Result) -> Result {
    if changed.is_err() && scene.exists(cx) {
        scene.destroy(cx)?;
    }
    changed.map_err(|error| error.at_key("transition"))
}
