//! How the editor shows a property in its scene view.

use copra_macros::{Properties, Property};

/// An outline with handles that shows a property in the editor's scene view, and changes it.
///
/// Its texts name other properties of the same record, and are empty where there is none. Lengths
/// are in the node's units, and points are measured from the node's position.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Gizmo {
    /// What the property means.
    pub kind: GizmoKind,
    /// A point from which the property is measured.
    pub center: String,
    /// A node in whose space the property is. While it names no node, that is the scene's.
    pub node: String,
    /// Whether points are measured from the lower left corner of the node's box, as in `draw`.
    pub from_corner: bool,
    /// A flag that joins the ends of a polyline.
    pub closed: String,
    /// How far from the centre an angle's handle lies.
    pub radius: String,
    /// The angle from which an angle is measured.
    pub start: String,
    /// How many times smaller than the screen a view is.
    pub zoom: String,
    /// A choice or a flag that must be `one_of` some words for the gizmo to show.
    pub when: String,
    /// The values of `when` for which it shows. Those of a flag are `true` and `false`.
    pub one_of: Vec<String>,
}

/// What a property means to a [`Gizmo`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum GizmoKind {
    /// A kind from a newer library, which is not shown.
    #[default]
    #[property(fallback)]
    Unknown,
    /// A point.
    Point,
    /// A vector, shown as an arrow.
    Arrow,
    /// The radius of a circle.
    Radius,
    /// The width and height of a box.
    Box,
    /// Half the width and height of a box.
    Extents,
    /// The width and height of a box whose shorter sides are half circles.
    Capsule,
    /// `[x, y, w, h]` from a lower left corner.
    Rect,
    /// The corners of a polygon.
    Polygon,
    /// Points with lines between them.
    Polyline,
    /// `[left, top, right, bottom]` from the edges of the node's box.
    Insets,
    /// Degrees clockwise from straight up.
    Angle,
    /// Degrees anticlockwise from the right.
    Direction,
    /// The point in the middle of a view that has the screen's shape.
    View,
    /// Another node, to which a line is drawn.
    Link,
}

impl Gizmo {
    /// Shows it only while another property has one of these values.
    pub fn show_when(&mut self, property: &str, one_of: &[&str]) {
        self.when = property.to_owned();
        self.one_of = one_of.iter().map(|&word| word.to_owned()).collect();
    }
}
