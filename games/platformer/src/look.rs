//! The player's animations.

use copra::prelude::*;
use copra::standard::physics::Character;

const TAG: &str = "pose";

#[derive(Clone, Copy, PartialEq, Property)]
enum Pose {
    Idle,
    Run,
    Jump,
    Fall,
}

impl Pose {
    fn animation(self) -> Action {
        match self {
            Self::Idle => animate(["idle_0", "idle_1"], 0.45),
            Self::Run => animate(["run_0", "run_1", "run_2", "run_3"], 0.08),
            Self::Jump => animate(["jump_0"], 1.0),
            Self::Fall => animate(["fall_0"], 1.0),
        }
    }
}

/// Has the sprite on its node show what the `character` there is doing.
#[derive(Default, Properties)]
pub struct Look {
    #[property(hidden)]
    pose: Option<Pose>,
}

impl Component for Look {
    const TYPE: &'static str = "player_look";

    fn update(&mut self, cx: &Cx) -> Result {
        let (node, heading) = (cx.node(), cx.input().direction().x);
        if heading != 0.0 {
            node.component::<Sprite>(cx)?.set_flip_x(cx, heading < 0.0)?;
        }
        let character = node.component::<Character>(cx)?;
        let pose = match character.on_ground(cx)? {
            true if heading == 0.0 => Pose::Idle,
            true => Pose::Run,
            false if character.velocity(cx)?.y > 0.0 => Pose::Jump,
            false => Pose::Fall,
        };
        if self.pose.replace(pose) != Some(pose) {
            node.stop_tagged(cx, TAG)?;
            node.run(cx, pose.animation().forever().tag(TAG))?;
        }
        Ok(())
    }
}
