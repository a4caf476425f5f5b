//! Transitions. Each scene is drawn into a texture, so an effect is only a way of drawing two
//! pictures, and nothing in either scene moves, or shows outside its own screen.

mod effects;

use copra::draw::{Filter, TextureOptions, View, ViewOptions};
use copra::glam::UVec2;
use copra::prelude::*;

pub fn register(registry: &mut Registry) {
    use effects::*;
    registry.component::<Changeover<Fade>>().component::<Changeover<CrossFade>>();
    registry.component::<Changeover<Slide>>().component::<Changeover<MoveIn>>();
    registry.component::<Changeover<Flip>>().component::<Changeover<Zoom>>();
    registry.component::<Changeover<RadialWipe>>();
}

/// The two scenes as pictures of the visible area.
pub struct Pictures {
    area: Rect,
    from: Texture,
    to: Texture,
}

trait Effect: Properties + 'static {
    const TYPE: &'static str;
    const EASING: Easing = Easing::Linear;

    /// Draws the moment `t`, which an easing may have taken outside 0 to 1.
    fn draw(&self, canvas: &mut Canvas, pictures: &Pictures, t: f32);
}

struct Capture {
    pictures: Pictures,
    _views: [View; 2],
}

#[derive(Properties)]
struct Changeover<E: Effect> {
    /// How far it has come, from 0 to 1. The director sets it.
    progress: f32,
    /// How the progress speeds up and slows down.
    #[property(default = E::EASING)]
    easing: Easing,
    #[property(flatten)]
    effect: E,
    #[property(skip)]
    capture: Option<Capture>,
}

impl<E: Effect> Changeover<E> {
    /// Starts capturing the scenes, and starts again if the window has changed.
    fn capture(&mut self, cx: &Cx) -> Result {
        let screen = cx.screen();
        let area = screen.visible;
        let size = (area.size * screen.scale).round().as_uvec2().max(UVec2::ONE);
        let pictures = self.capture.as_ref().map(|capture| &capture.pictures);
        if pictures.is_some_and(|now| now.area == area && now.from.size() == size) {
            return Ok(());
        }
        self.capture = None;
        let children = cx.node().children(cx)?;
        let capture = |name: &str| {
            let root = children.iter().find(|child| child.name(cx).is_ok_and(|it| it == name));
            let root = *root.context(format_args!(
                "a {} needs a child named \"{name}\"; hand it to the director, which makes one",
                E::TYPE
            ))?;
            let mut options = TextureOptions::target();
            options.filter = Filter::Linear;
            let texture = Texture::new(cx, size, &[], options)?;
            let view = View::new(cx, root, &ViewOptions::capture(&texture, area))?;
            Ok::<_, Error>((texture, view))
        };
        let ((from, from_view), (to, to_view)) = (capture("from")?, capture("to")?);
        let pictures = Pictures { area, from, to };
        self.capture = Some(Capture { pictures, _views: [from_view, to_view] });
        cx.redraw()
    }

    fn check(&self) -> Result {
        if !(0.0..=1.0).contains(&self.progress) {
            let why = format!("it must be from 0 to 1, not {}", self.progress);
            return Err(Error::new(why).in_key("progress"));
        }
        Ok(())
    }
}

impl<E: Effect> Component for Changeover<E> {
    const TYPE: &'static str = E::TYPE;

    fn on_load(&mut self, _: &Cx) -> Result {
        self.check()
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.check()?;
        if cx.component().is_enabled(cx)? { self.capture(cx) } else { Ok(()) }
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        // A node that is still being built has no children yet; `start` comes when it has.
        if cx.node().children(cx)?.len() < 2 { Ok(()) } else { self.capture(cx) }
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.capture(cx)
    }

    fn draw(&mut self, _: &Cx, canvas: &mut Canvas) -> Result {
        if let Some(capture) = &self.capture {
            self.effect.draw(canvas, &capture.pictures, self.easing.apply(self.progress));
        }
        Ok(())
    }

    fn on_disable(&mut self, _: &Cx) -> Result {
        self.capture = None;
        Ok(())
    }
}
