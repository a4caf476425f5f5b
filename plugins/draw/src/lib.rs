//! Vector shapes: the `draw` component.

mod adjacency;
mod drawing;
mod list;
mod mesh;
mod outline;
mod overlaps;
mod rim;
mod triangles;

use copra::prelude::*;

use drawing::Drawing;

#[derive(Default)]
struct Shapes;

impl Plugin for Shapes {
    fn register(registry: &mut Registry) {
        registry.runs_in_edit_mode();
        registry.component::<Drawing>();
    }

    // Here rather than in the component, since a paused node can still be zoomed in on.
    fn late_update(&mut self, cx: &Cx) -> Result {
        for drawing in cx.all::<Drawing>()?.filter(|drawing| drawing.exists(cx)) {
            if drawing.get(cx)?.is_out_of_date(cx, drawing.node())? {
                drawing.redraw(cx)?;
            }
        }
        Ok(())
    }
}

copra::export_plugin!(Shapes);
