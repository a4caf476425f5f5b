//! Vector shapes.

use glam::Vec2;

use crate::draw::Blend;
use crate::reflect::{Encoder, Schema, Wire};
use crate::{Color, Cx, Properties, Property, Rect, Result, bail};

/// Shapes in the node's own space. They add nothing to its size.
#[crate::handle(Draw = "draw")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct DrawDef {
    /// The shapes, back to front.
    pub shapes: Vec<Shape>,
    /// How they combine with what lies beneath.
    pub blend: Blend,
    /// Whether their edges are antialiased. Under `render.pixel_art` they never are.
    #[property(default = true)]
    pub smooth: bool,
}

impl Draw {
    /// A drawing with nothing in it yet.
    pub fn empty() -> DrawDef {
        DrawDef::default()
    }

    /// A drawing of these shapes.
    pub fn from_shapes(shapes: impl IntoIterator<Item = impl Into<Shape>>) -> DrawDef {
        DrawDef::default().shapes(shapes.into_iter().map(Into::into).collect::<Vec<_>>())
    }

    /// Removes every shape.
    #[track_caller]
    pub fn clear(self, cx: &Cx) -> Result {
        self.replace(cx, &[])
    }

    /// Replaces every shape, without allocating.
    #[track_caller]
    pub fn replace(self, cx: &Cx, shapes: &[Shape]) -> Result {
        self.set_property(cx, "shapes", Lent(shapes))
    }

    /// Adds a shape in front of the others.
    #[track_caller]
    pub fn push(self, cx: &Cx, shape: impl Into<Shape>) -> Result {
        self.set_property(cx, "more_shapes", Lent(&[shape.into()]))
    }
}

/// Lets a slice be sent where a `Vec<Shape>` is expected.
struct Lent<'a>(&'a [Shape]);

impl Property for Lent<'_> {
    fn schema() -> Schema {
        Vec::<Shape>::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.slice(self.0);
    }

    fn decode(_: Wire<'_>) -> Result<Self> {
        bail!("borrowed shapes can only be sent")
    }
}

macro_rules! shapes {
    ($(
        $(#[$doc:meta])*
        $name:ident: $make:ident($($(#[$given_meta:meta])* $given:ident: $given_type:tt),* $(,)?) {
            $($(#[$meta:meta])* $field:ident: $type:ty,)*
        }
    )*) => {
        /// One thing that a [`Draw`] shows. Each constructor gives a builder that converts to this:
        /// `Shape::dot([0.0, 0.0], 8.0).color([255, 0, 0])`.
        #[derive(Clone, Debug, PartialEq, Property)]
        #[non_exhaustive]
        pub enum Shape {$($(#[$doc])* $name($name),)*}

        impl Shape {$(
            $(#[$doc])*
            pub fn $make($($given: shapes!(@parameter $given_type)),*) -> $name {
                $name { $($given: $given.into(),)* ..$name::default() }
            }
        )*}

        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq, Properties)]
            #[non_exhaustive]
            pub struct $name {
                $($(#[$given_meta])* #[property(required)] pub $given: $given_type,)*
                /// Its colour. With an alpha of 0, a shape that has a border is only an outline.
                #[property(default = Color::WHITE)]
                pub color: Color,
                $($(#[$meta])* pub $field: $type,)*
            }

            impl $name {
                /// The same in another colour.
                #[must_use]
                pub fn color(self, color: impl Into<Color>) -> Self {
                    Self { color: color.into(), ..self }
                }
            }

            impl From<$name> for Shape {
                fn from(shape: $name) -> Self {
                    Self::$name(shape)
                }
            }
        )*
    };
    (@parameter f32) => { f32 };
    (@parameter $type:ty) => { impl Into<$type> };
}

type Points = Vec<Vec2>;

shapes! {
    /// A polygon, convex or not. Where it crosses itself, what is enclosed an odd number of times
    /// is filled.
    Polygon: polygon(
        /// Its corners, in order.
        #[property(gizmo(polygon, from_corner))]
        points: Points,
    ) {
        /// The width of its border, which is centred on the outline and has mitred corners.
        border_width: f32,
        /// The colour of its border.
        border_color: Color,
    }

    /// A filled circle.
    Dot: dot(
        /// Its middle.
        #[property(gizmo(point, from_corner))]
        center: Vec2,
        /// Its radius.
        #[property(gizmo(radius, from_corner, center = "center"))]
        radius: f32,
    ) {}

    /// A straight line with round ends.
    Segment: segment(
        /// One end.
        #[property(gizmo(point, from_corner))]
        from: Vec2,
        /// The other.
        #[property(gizmo(point, from_corner))]
        to: Vec2,
    ) {
        /// How thick it is.
        #[property(default = 1.0)]
        width: f32,
    }

    /// An upright rectangle.
    Rectangle: rectangle(
        /// `[x, y, w, h]` from its lower left corner.
        #[property(gizmo(rect, from_corner))]
        rect: Rect,
    ) {
        /// The radius of its corners, which is held to half its shorter side.
        corner_radius: f32,
        /// The width of its border, which is centred on the outline.
        border_width: f32,
        /// The colour of its border.
        border_color: Color,
    }

    /// A circle that may have a border.
    Circle: circle(
        /// Its middle.
        #[property(gizmo(point, from_corner))]
        center: Vec2,
        /// Its radius.
        #[property(gizmo(radius, from_corner, center = "center"))]
        radius: f32,
    ) {
        /// The width of its border, which is centred on the outline.
        border_width: f32,
        /// The colour of its border.
        border_color: Color,
    }

    /// Part of a circle: a line with round ends, or a filled sector.
    Arc: arc(
        /// The circle's middle.
        #[property(gizmo(point, from_corner))]
        center: Vec2,
        /// The circle's radius.
        #[property(gizmo(radius, from_corner, center = "center"))]
        radius: f32,
        /// Where it starts, in degrees clockwise from straight up.
        #[property(gizmo(angle, from_corner, center = "center", radius = "radius"))]
        start: f32,
        /// How many degrees it covers, clockwise; anticlockwise if negative.
        #[property(gizmo(angle, from_corner, center = "center", radius = "radius", start = "start"))]
        sweep: f32,
    ) {
        /// How thick the line is.
        #[property(default = 1.0)]
        width: f32,
        /// Fills the sector instead of drawing the line.
        filled: bool,
    }

    /// Straight lines from point to point, with round ends and corners.
    Polyline: polyline(
        /// The points, in order.
        #[property(gizmo(polyline, from_corner, closed = "closed"))]
        points: Points,
    ) {
        /// How thick it is.
        #[property(default = 1.0)]
        width: f32,
        /// Joins the last point to the first.
        closed: bool,
    }

    /// A Bézier curve with round ends.
    Bezier: bezier(
        /// Start, control and end for a quadratic curve. For cubic ones, the start and then two
        /// controls and an end for each.
        #[property(gizmo(polyline, from_corner))]
        points: Points,
    ) {
        /// How thick it is.
        #[property(default = 1.0)]
        width: f32,
    }

    /// A smooth curve through points, which the cardinal spline actions follow too.
    Spline: spline(
        /// The points, in order.
        #[property(gizmo(polyline, from_corner, closed = "closed"))]
        points: Points,
    ) {
        /// How thick it is.
        #[property(default = 1.0)]
        width: f32,
        /// From 0 for a Catmull-Rom curve to 1 for straight lines.
        tension: f32,
        /// Goes on from the last point to the first.
        closed: bool,
    }
}

macro_rules! builders {
    ($($field:ident: $type:ty => $($shape:ident),*;)*) => {$($(
        impl $shape {
            #[doc = concat!("The same with another `", stringify!($field), "`.")]
            #[must_use]
            pub fn $field(self, $field: $type) -> Self {
                Self { $field, ..self }
            }
        }
    )*)*};
}

builders! {
    width: f32 => Segment, Arc, Polyline, Bezier, Spline;
    closed: bool => Polyline, Spline;
    filled: bool => Arc;
    corner_radius: f32 => Rectangle;
    tension: f32 => Spline;
}

macro_rules! bordered {
    ($($shape:ident),*) => {$(
        impl $shape {
            /// The same with a border.
            #[must_use]
            pub fn border(self, width: f32, color: impl Into<Color>) -> Self {
                Self { border_width: width, border_color: color.into(), ..self }
            }

            /// Only its outline.
            #[must_use]
            pub fn outline(self, width: f32, color: impl Into<Color>) -> Self {
                self.border(width, color).color(Color::CLEAR)
            }
        }
    )*};
}

bordered!(Polygon, Rectangle, Circle);
