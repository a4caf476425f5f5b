//! Break the wall with a ball and a paddle. What is on the screen is in `assets/main.toml`.

mod paddle;

use copra::prelude::*;
use paddle::Paddle;

const BALL_SPEED: f32 = 380.0;
const BALL_RADIUS: f32 = 8.0;
const POINTS_PER_BRICK: u32 = 10;
const LIVES: u32 = 3;
const ROW_COLORS: [[u8; 3]; 5] =
    [[255, 95, 130], [255, 160, 85], [255, 222, 100], [105, 228, 165], [90, 185, 255]];

/// These fields keep their values when the game is reloaded.
#[derive(Default, Properties)]
struct Bricks {
    score: u32,
    lives: u32,
    /// Where the ball is going; zero while it waits on the paddle.
    heading: Vec2,
    ball: Node,
    paddle: Node,
    wall: Node,
    score_label: Label,
    lives_label: Label,
    message: Label,
}

impl Game for Bricks {
    fn register(registry: &mut Registry) {
        registry.component::<Paddle>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.ball = cx.find("ball")?;
        self.paddle = cx.find("paddle")?;
        self.wall = cx.find("wall")?;
        self.score_label = cx.find("score")?.component::<Label>(cx)?;
        self.lives_label = cx.find("lives")?.component::<Label>(cx)?;
        self.message = cx.find("message")?.component::<Label>(cx)?;
        self.lives = LIVES;
        self.build_wall(cx)?;
        self.wait(cx, "Move with the arrows or the mouse\nSpace or a click serves")
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if self.heading == Vec2::ZERO {
            let top = self.paddle.bounds(cx)?.max().y;
            self.ball.set_position(cx, (self.paddle.position(cx)?.x, top + BALL_RADIUS))?;
            let input = cx.input();
            if input.pressed(Key::SPACE) || input.pressed(Key::PAD_SOUTH) || input.clicked() {
                self.serve(cx)?;
            }
        } else {
            // In short hops, so that a slow frame does not carry the ball through a brick.
            let distance = BALL_SPEED * cx.dt();
            let hops = (distance / BALL_RADIUS).ceil();
            for _ in 0..hops as u32 {
                self.fly(cx, distance / hops)?;
            }
        }
        self.score_label.set_text(cx, format!("Score {}", self.score))?;
        self.lives_label.set_text(cx, format!("Lives {}", self.lives))
    }
}

impl Bricks {
    fn build_wall(&self, cx: &Cx) -> Result {
        for brick in self.wall.children(cx)? {
            brick.destroy(cx)?;
        }
        for (row, color) in ROW_COLORS.into_iter().enumerate() {
            for column in 0..10 {
                let (x, y) = (76.0 + 72.0 * column as f32, 380.0 - 28.0 * row as f32);
                self.wall.spawn_prefab(cx, "brick.toml").at(x, y).color(color).done()?;
            }
        }
        Ok(())
    }

    fn wait(&mut self, cx: &Cx, message: &str) -> Result {
        self.heading = Vec2::ZERO;
        self.message.set_text(cx, message)
    }

    fn serve(&mut self, cx: &Cx) -> Result {
        if self.lives == 0 {
            (self.score, self.lives) = (0, LIVES);
            self.build_wall(cx)?;
        }
        self.heading = vec2(cx.random(-0.5..0.5), 1.0).normalize();
        self.message.set_text(cx, "")
    }

    fn fly(&mut self, cx: &Cx, distance: f32) -> Result {
        if self.heading == Vec2::ZERO {
            return Ok(());
        }
        self.ball.translate(cx, self.heading * distance)?;
        let at = self.ball.position(cx)?;
        let court = Rect::from_size(cx.screen().design_size).grow(-BALL_RADIUS);
        if at.x < court.origin.x || at.x > court.max().x {
            self.heading.x = self.heading.x.copysign(court.center().x - at.x);
        }
        if at.y > court.max().y {
            self.heading.y = -self.heading.y.abs();
        }
        if at.y < -BALL_RADIUS {
            self.lives -= 1;
            return self.wait(cx, if self.lives == 0 { "Game over" } else { "Missed!" });
        }

        // The further from its middle the paddle is struck, the flatter the ball leaves.
        let paddle = self.paddle.bounds(cx)?.grow(BALL_RADIUS);
        if self.heading.y < 0.0 && paddle.contains(at) {
            self.heading = vec2(3.0 * (at.x - paddle.center().x) / paddle.size.x, 1.0).normalize();
            cx.audio().play(Sound::effect("blip.wav").pitch(0.6))?;
        }
        for brick in self.wall.children(cx)? {
            let reach = brick.bounds(cx)?.grow(BALL_RADIUS);
            if reach.contains(at) {
                let away = at - reach.center();
                let depth = reach.size / 2.0 - away.abs();
                let axis = if depth.x < depth.y { 0 } else { 1 };
                self.heading[axis] = self.heading[axis].copysign(away[axis]);
                return self.smash(cx, brick);
            }
        }
        Ok(())
    }

    fn smash(&mut self, cx: &Cx, brick: Node) -> Result {
        self.score += POINTS_PER_BRICK;
        cx.audio().play(Sound::effect("blip.wav").pitch(cx.random(1.0..1.3)))?;
        let place = brick.scene_position(cx)?;
        let sparks = cx.scene().spawn_prefab(cx, "sparks.toml");
        sparks.position(place).color(brick.color(cx)?).done()?;

        // Out of the wall at once, and off the screen when it has shrunk.
        brick.set_parent(cx, cx.scene())?;
        brick.set_position(cx, place)?;
        brick.run(cx, scale_to(0.2, 0.0).ease(Easing::BackIn).then(remove_self()))?;
        if self.wall.children(cx)?.is_empty() {
            self.build_wall(cx)?;
            self.wait(cx, "Cleared!")?;
        }
        Ok(())
    }
}

copra::export_game!(Bricks);
