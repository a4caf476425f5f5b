//! Transitions, the loading screen, the multiplex layer and timelines.

mod loading;
mod multiplex;
mod scene_link;
mod timeline;
mod transitions;

use copra::prelude::*;
use copra::standard::flow::{LoadingFailed, LoadingFinished, TimelineFinished};

use loading::{Kept, LoadingScreen};
use multiplex::Multiplex;

#[derive(Default)]
struct Flow {
    kept: Kept,
}

impl Plugin for Flow {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        transitions::register(registry);
        registry.component::<LoadingScreen>().component::<Multiplex>();
        registry.component::<scene_link::SceneLink>().component::<timeline::Timeline>();
        registry.event::<LoadingFinished>().event::<LoadingFailed>().event::<TimelineFinished>();
    }

    // Components get no updates while the director is paused, and these two must go on.
    fn update(&mut self, cx: &Cx) -> Result {
        for screen in
            cx.all::<LoadingScreen>()?.filter(|screen| screen.exists(cx) && screen.is_running(cx))
        {
            let advanced = screen.get(cx)?.advance(cx, &mut self.kept);
            advanced.unwrap_or_else(|error| screen.report_failure(cx, error));
        }
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        for layer in cx.all::<Multiplex>()?.filter(|layer| layer.exists(cx)) {
            let followed = layer.get(cx)?.follow_children(cx, layer.node());
            followed.unwrap_or_else(|error| layer.report_failure(cx, error));
        }
        Ok(())
    }
}

copra::export_plugin!(Flow);
