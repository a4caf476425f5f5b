//! Colour glyphs that a COLR table describes, in version 0 or 1: layers, gradients and blends.
//!
//! The table is first read into a list of steps, since only then is the picture's size known.

use copra::prelude::*;
use cosmic_text::skrifa::color::{
    self, Brush, ColorPainter, ColorStop, CompositeMode as Mode, Extend,
};
use cosmic_text::skrifa::instance::{LocationRef, NormalizedCoord, Size};
use cosmic_text::skrifa::outline::OutlinePen;
use cosmic_text::skrifa::raw::types::BoundingBox;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyphCollection};
use tiny_skia::{
    BlendMode, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, Point, RadialGradient, Shader, SpreadMode, SweepGradient, Transform,
};

use super::bitmap::Bitmap;
use super::face::Face;

/// The palette entry that stands for the colour of the text.
const FOREGROUND: u16 = 0xffff;
/// The most intricate emoji take a few thousand.
const MOST_STEPS: usize = 16_384;

/// Paths and shaders are in the font's units.
enum Step {
    /// None is a shape with no area.
    PushClip(Option<Path>),
    PopClip,
    /// Fills a path, or else all that the clips leave.
    Fill(Option<Path>, Shader<'static>),
    PushLayer,
    PopLayer(BlendMode),
}

struct Recorder<'a> {
    outlines: OutlineGlyphCollection<'a>,
    location: LocationRef<'a>,
    palette: &'a [color::Color],
    foreground: [u8; 3],
    uses_foreground: bool,
    transforms: Vec<Transform>,
    clips: usize,
    /// The hull of the outermost shapes.
    bounds: Option<Rect>,
    steps: Vec<Step>,
}

/// None if the glyph has no such picture, its table is damaged, or it is over `largest` texels.
pub fn paint(
    face: &Face,
    glyph: u16,
    em: f32,
    largest: f32,
    foreground: [u8; 3],
) -> Option<Bitmap> {
    let font = FontRef::from_index(face.font.data(), face.index).ok()?;
    let picture = font.color_glyphs().get(glyph.into())?;
    let coordinates: Vec<_> =
        face.coordinates.iter().copied().map(NormalizedCoord::from_bits).collect();
    let palettes = font.color_palettes();
    let palette = palettes.get(0);
    let mut recorder = Recorder {
        outlines: font.outline_glyphs(),
        location: LocationRef::new(&coordinates),
        palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
        foreground,
        uses_foreground: false,
        transforms: Vec::new(),
        clips: 0,
        bounds: None,
        steps: Vec::new(),
    };
    picture.paint(recorder.location, &mut recorder).ok()?;
    let bounds = recorder.bounds.filter(|_| recorder.steps.len() < MOST_STEPS)?;
    let scale = em / f32::from(face.font.metrics().units_per_em);
    let (corner, top_right) = ((bounds.origin * scale).floor(), (bounds.max() * scale).ceil());
    let size = Some(top_right - corner).filter(|size| size.max_element() <= largest)?.as_uvec2();
    let to_texels = Transform::from_row(scale, 0.0, 0.0, -scale, -corner.x, top_right.y);
    let pixels = play(recorder.steps, Pixmap::new(size.x, size.y)?, to_texels)?.take();
    Some(Bitmap { pixels, size, corner, em, uses_foreground: recorder.uses_foreground })
}

fn play(steps: Vec<Step>, clear: Pixmap, to_texels: Transform) -> Option<Pixmap> {
    let (width, height, rule) = (clear.width(), clear.height(), FillRule::Winding);
    let whole = tiny_skia::Rect::from_xywh(0.0, 0.0, width as f32, height as f32)?;
    let (mut layers, mut clips) = (vec![clear.clone()], Vec::<Mask>::new());
    for step in steps {
        match step {
            Step::PushClip(path) => {
                let mut clip = Mask::new(width, height)?;
                path.inspect(|path| clip.fill_path(path, rule, true, to_texels));
                let outer = clips.last().map_or(&[][..], Mask::data);
                for (level, &outer) in clip.data_mut().iter_mut().zip(outer) {
                    *level = outer.min(*level);
                }
                clips.push(clip);
            }
            Step::PopClip => drop(clips.pop()),
            Step::Fill(Some(path), shader) => {
                let paint = Paint { shader, ..Paint::default() };
                layers.last_mut()?.fill_path(&path, &paint, rule, to_texels, clips.last());
            }
            Step::Fill(None, mut shader) => {
                shader.transform(to_texels);
                let paint = Paint { shader, ..Paint::default() };
                layers.last_mut()?.fill_rect(whole, &paint, Transform::identity(), clips.last());
            }
            Step::PushLayer => layers.push(clear.clone()),
            Step::PopLayer(blend_mode) => {
                let (top, paint) =
                    (layers.pop()?, PixmapPaint { blend_mode, ..Default::default() });
                layers.last_mut()?.draw_pixmap(
                    0,
                    0,
                    top.as_ref(),
                    &paint,
                    Transform::identity(),
                    None,
                );
            }
        }
    }
    layers.pop()
}

impl Recorder<'_> {
    fn record(&mut self, step: Step) {
        if self.steps.len() < MOST_STEPS {
            self.steps.push(step);
        }
    }

    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// Applies the transforms in force to a shape, and makes room for it.
    fn place(&mut self, path: Path) -> Option<Path> {
        let path = path.transform(self.transform())?;
        if self.clips == 0 {
            let new = path.bounds();
            let (min, max) = (vec2(new.left(), new.top()), vec2(new.right(), new.bottom()));
            let old = self.bounds.unwrap_or(Rect::from_corners(min, max));
            self.bounds = Some(Rect::from_corners(old.origin.min(min), old.max().max(max)));
        }
        Some(path)
    }

    fn outline(&mut self, glyph: GlyphId) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        self.outlines.get(glyph)?.draw((Size::unscaled(), self.location), &mut pen).ok()?;
        self.place(pen.0.finish()?)
    }

    fn clip(&mut self, path: Option<Path>) {
        self.clips += 1;
        self.record(Step::PushClip(path));
    }

    fn colour(&mut self, entry: u16, alpha: f32) -> tiny_skia::Color {
        let [red, green, blue] = self.foreground;
        let known = self.palette.get(usize::from(entry)).filter(|_| entry != FOREGROUND);
        self.uses_foreground |= known.is_none();
        let mut colour = known.map_or(tiny_skia::Color::from_rgba8(red, green, blue, 255), |it| {
            tiny_skia::Color::from_rgba8(it.red, it.green, it.blue, it.alpha)
        });
        colour.apply_opacity(alpha);
        colour
    }

    fn stops(&mut self, stops: &[ColorStop]) -> Vec<GradientStop> {
        let stop =
            |it: &ColorStop| GradientStop::new(it.offset, self.colour(it.palette_index, it.alpha));
        stops.iter().map(stop).collect()
    }

    fn shader(&mut self, brush: Brush<'_>, transform: Transform) -> Option<Shader<'static>> {
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.colour(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                let [from, to] = [p0, p1].map(|it| Point::from_xy(it.x, it.y));
                LinearGradient::new(from, to, self.stops(color_stops), spread(extend), transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let [from, to] = [c0, c1].map(|it| Point::from_xy(it.x, it.y));
                let (stops, spread) = (self.stops(color_stops), spread(extend));
                RadialGradient::new(from, r0.max(0.0), to, r1.max(0.0), stops, spread, transform)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // The angles are clockwise, as they are for the shader once y points down.
                let transform = transform.pre_translate(c0.x, c0.y).pre_scale(1.0, -1.0);
                let (stops, spread) = (self.stops(color_stops), spread(extend));
                SweepGradient::new(Point::zero(), start_angle, end_angle, stops, spread, transform)
            }
        }
    }
}

impl ColorPainter for Recorder<'_> {
    fn push_transform(&mut self, color::Transform { xx, yx, xy, yy, dx, dy }: color::Transform) {
        self.transforms
            .push(self.transform().pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let path = self.outline(glyph);
        self.clip(path);
    }

    fn push_clip_box(&mut self, area: BoundingBox<f32>) {
        let area = tiny_skia::Rect::from_ltrb(area.x_min, area.y_min, area.x_max, area.y_max);
        let path = area.and_then(|area| self.place(PathBuilder::from_rect(area)));
        self.clip(path);
    }

    fn pop_clip(&mut self) {
        self.clips = self.clips.saturating_sub(1);
        self.record(Step::PopClip);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        if let Some(shader) = self.shader(brush, self.transform()) {
            self.record(Step::Fill(None, shader));
        }
    }

    fn fill_glyph(&mut self, glyph: GlyphId, own: Option<color::Transform>, brush: Brush<'_>) {
        let path = self.outline(glyph);
        self.push_transform(own.unwrap_or_default());
        if let Some((path, shader)) = path.zip(self.shader(brush, self.transform())) {
            self.record(Step::Fill(Some(path), shader));
        }
        self.pop_transform();
    }

    fn push_layer(&mut self, _: Mode) {
        self.record(Step::PushLayer);
    }

    fn pop_layer_with_mode(&mut self, mode: Mode) {
        self.record(Step::PopLayer(blend(mode)));
    }
}

fn spread(extend: Extend) -> SpreadMode {
    match extend {
        Extend::Repeat => SpreadMode::Repeat,
        Extend::Reflect => SpreadMode::Reflect,
        _ => SpreadMode::Pad,
    }
}

fn blend(mode: Mode) -> BlendMode {
    match mode {
        Mode::Clear => BlendMode::Clear,
        Mode::Src => BlendMode::Source,
        Mode::Dest => BlendMode::Destination,
        Mode::DestOver => BlendMode::DestinationOver,
        Mode::SrcIn => BlendMode::SourceIn,
        Mode::DestIn => BlendMode::DestinationIn,
        Mode::SrcOut => BlendMode::SourceOut,
        Mode::DestOut => BlendMode::DestinationOut,
        Mode::SrcAtop => BlendMode::SourceAtop,
        Mode::DestAtop => BlendMode::DestinationAtop,
        Mode::Xor => BlendMode::Xor,
        Mode::Plus => BlendMode::Plus,
        Mode::Screen => BlendMode::Screen,
        Mode::Overlay => BlendMode::Overlay,
        Mode::Darken => BlendMode::Darken,
        Mode::Lighten => BlendMode::Lighten,
        Mode::ColorDodge => BlendMode::ColorDodge,
        Mode::ColorBurn => BlendMode::ColorBurn,
        Mode::HardLight => BlendMode::HardLight,
        Mode::SoftLight => BlendMode::SoftLight,
        Mode::Difference => BlendMode::Difference,
        Mode::Exclusion => BlendMode::Exclusion,
        Mode::Multiply => BlendMode::Multiply,
        Mode::HslHue => BlendMode::Hue,
        Mode::HslSaturation => BlendMode::Saturation,
        Mode::HslColor => BlendMode::Color,
        Mode::HslLuminosity => BlendMode::Luminosity,
        _ => BlendMode::SourceOver,
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
