//! A plugin that extends the editor: a component with hints and gizmos, and a panel with commands.

use copra::prelude::*;
use copra_editor::{Command, Edit, Extension, RegisterExtension};

/// Walks its node along a route.
#[derive(Properties)]
struct Patrol {
    /// The steps of its walk, from where it starts.
    #[property(gizmo(polyline, closed = "returns"))]
    route: Vec<Vec2>,
    /// Whether it goes on from the last point to the first.
    returns: bool,
    /// Units a second.
    #[property(default = 80.0, min = 0, soft_max = 400, step = 5)]
    speed: f32,
    /// How far it sees.
    #[property(default = 60.0, min = 0, gizmo(radius))]
    sight: f32,
    /// The point of the route that it is walking to.
    #[property(hidden)]
    next: usize,
    /// How far it is from where it started.
    #[property(hidden)]
    walked: Vec2,
}

impl Component for Patrol {
    const TYPE: &'static str = "patrol";

    fn update(&mut self, cx: &Cx) -> Result {
        let Some(&goal) = self.route.get(self.next) else { return Ok(()) };
        let before = self.walked;
        self.walked = before.move_towards(goal, self.speed * cx.dt());
        if self.walked == goal {
            let is_last = self.next + 1 == self.route.len();
            self.next = if is_last && self.returns { 0 } else { self.next + 1 };
        }
        cx.node().set_position(cx, cx.node().position(cx)? + self.walked - before)
    }
}

/// Makes round routes and rings of posts.
#[derive(Properties)]
struct Circles {
    /// How many points or posts a circle has.
    #[property(default = 6, min = 3, max = 64)]
    count: u32,
    /// From the middle to each of them.
    #[property(default = 100.0, soft_min = 10, soft_max = 300)]
    radius: f32,
}

impl Circles {
    fn points(&self) -> Vec<Vec2> {
        let angle = |place: u32| std::f32::consts::TAU * place as f32 / self.count as f32;
        (0..self.count)
            .map(|place| (Vec2::from_angle(angle(place)) * self.radius).round())
            .collect()
    }

    /// A command reads the nodes through `cx`, and asks for changes through `edit`.
    fn make_routes(&self, cx: &Cx, edit: &mut Edit) -> Result {
        let mut patrols = edit.selection();
        patrols.retain(|node| node.try_component::<Patrol>(cx).is_some());
        if patrols.is_empty() {
            bail!("select a node that has a patrol");
        }
        for node in patrols {
            edit.set(node, "patrol.route", self.points());
            edit.set(node, "patrol.returns", true);
        }
        Ok(())
    }

    fn add_posts(&self, cx: &Cx, edit: &mut Edit) -> Result {
        let middle = match edit.selection().last() {
            Some(node) => node.scene_position(cx)?,
            None => cx.screen().visible.center(),
        };
        for point in self.points() {
            let post = Value::record()
                .with("name", "post")
                .with("position", middle + point)
                .with("anchor", [0.5, 0.5])
                .with("size", [12, 12])
                .with("components", [Value::record().with("type", "color_layer")]);
            edit.spawn(edit.root(), post);
        }
        edit.notify(format!("Added {} posts.", self.count));
        Ok(())
    }
}

impl Extension for Circles {
    const TITLE: &'static str = "Circles";
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("Make Round Route", Self::make_routes).shortcut("ctrl+shift+r"),
        Command::new("Add Ring of Posts", Self::add_posts),
    ];
}

#[derive(Default)]
struct Patrols;

impl Plugin for Patrols {
    fn register(registry: &mut Registry) {
        registry.component::<Patrol>().extension::<Circles>();
    }
}

copra::export_plugin!(Patrols);
