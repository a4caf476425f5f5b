//! A camera, line of sight and fog of war. The arrows walk and a click jumps. Space shakes the
//! camera, M saves the map, and N puts a shader over the whole scene.

use copra::prelude::*;
use copra::standard::effects::{
    Camera, Mask, Material, MotionStreak, RenderTarget, Shader, TargetMode,
};
use copra::standard::shapes::{Draw, Shape};

const CAVE: Rect = Rect::new(0.0, 0.0, 600.0, 200.0);
const WALL: [Vec2; 2] = [vec2(130.0, 80.0), vec2(130.0, 120.0)];
const SIGHT: f32 = 70.0;
const SPEED: f32 = 120.0;
const NIGHT: &str = "
struct Uniforms { light: f32 }

fn fragment(in: Fragment) -> vec4f {
    let color = sample(in.uv) * in.color;
    return vec4f(color.rgb * uniforms.light, color.a);
}";

#[derive(Default, Properties)]
struct Cave {
    camera: Camera,
    player: Draw,
    trail: MotionStreak,
    shadows: Draw,
    explored: RenderTarget,
    brush: Draw,
}

impl Game for Cave {
    fn start(&mut self, cx: &Cx) -> Result {
        let world = cx.spawn().name("world").done()?;
        let floor = Shape::rectangle(CAVE).color([0, 0, 255]);
        world.spawn(cx).add(Draw::from_shapes([floor]))?;
        let dot = |radius, color| Draw::from_shapes([Shape::dot(Vec2::ZERO, radius).color(color)]);
        self.player = world.spawn(cx).name("player").at(100.0, 100.0).add(dot(5.0, [0, 255, 0]))?;
        self.trail = self.player.add(cx, MotionStreak::fading(0.5, 4.0))?;
        self.camera = world.add(cx, Camera::following(self.player.node()).bounds(CAVE))?;

        // Line of sight: monsters show only outside the walls' shadows.
        self.shadows = world.spawn(cx).add(Draw::empty())?;
        let seen = world.spawn(cx).add(Mask::from_stencil(self.shadows.node()).inverted(true))?;
        seen.spawn(cx).at(155.0, 100.0).add(dot(5.0, [255, 0, 0]))?;

        // Fog of war: a white brush paints on a black map, which multiplies the world.
        let map = RenderTarget::named("explored").area(CAVE).resolution(0.5);
        let map = map.mode(TargetMode::Accumulate).clear_color(Color::BLACK);
        self.explored = world.spawn(cx).name("map").add(map)?;
        // A smooth edge would grow whiter in each frame that paints it again.
        self.brush = self.explored.spawn(cx).add(dot(SIGHT, [255, 255, 255]).smooth(false))?;
        let fog = Sprite::from_image("explored").blend(Blend::Multiply);
        world.spawn(cx).anchor(0.0, 0.0).add(fog)?;

        // Outside the world, so the camera leaves it alone.
        cx.spawn().name("hud").size(40.0, 10.0).add(ColorLayer::filled())?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let input = cx.input();
        self.player.translate(cx, input.direction() * SPEED * cx.dt())?;
        if input.clicked() {
            self.trail.clear(cx)?;
            self.player.set_position(cx, self.camera.to_world(cx, input.pointer())?)?;
        }
        if input.pressed(Key::SPACE) {
            self.camera.shake(cx, 12.0, 0.5)?;
        }
        if input.pressed(Key::M) {
            self.explored.save_png(cx, "map.png")?;
        }
        if input.pressed(Key::N) {
            toggle_night(cx)?;
        }

        let eye = self.player.position(cx)?;
        self.brush.set_position(cx, eye)?;
        let beyond = |end: Vec2| end + (end - eye).normalize_or_zero() * 10_000.0;
        let [a, b] = WALL;
        self.shadows.replace(cx, &[Shape::polygon([a, b, beyond(b), beyond(a)]).into()])
    }
}

fn toggle_night(cx: &Cx) -> Result {
    if let Some(night) = cx.scene().try_component::<Material>(cx) {
        return night.remove(cx);
    }
    let _shader = cx.insert_asset("night", Shader::new("night.wgsl", NIGHT))?;
    let night = cx.scene().add(cx, Material::from_shader("night").subtree(true))?;
    night.set_uniform(cx, "light", 0.4)
}

copra::export_game!(Cave);
