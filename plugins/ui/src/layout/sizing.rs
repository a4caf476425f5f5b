//! Resizing a node without losing the size that it would have by itself.

use copra::prelude::*;

/// What a node's size was when a layout last resized it. A node that is given a size no longer
/// follows its natural one on either axis, so the layout follows it instead.
#[derive(Clone, Copy, Default, PartialEq, Properties)]
pub struct Sizing {
    /// The size that the node would have without the layout.
    pub own: Vec2,
    pub natural: Vec2,
    given: Vec2,
}

impl Sizing {
    /// A node's sizes now, given what they were.
    pub fn read(cx: &Cx, node: Node, last: Option<Self>) -> Result<Self> {
        Ok(Self::after(last, node.size(cx)?, node.natural_size(cx)?))
    }

    fn after(last: Option<Self>, size: Vec2, natural: Vec2) -> Self {
        let own = last.map_or(size, |last| {
            let kept = Vec2::select(last.own.cmpeq(last.natural), natural, last.own);
            Vec2::select(size.cmpeq(last.given), kept, size)
        });
        Self { own, natural, given: size }
    }

    pub fn resize(self, cx: &Cx, node: Node, size: Vec2) -> Result<Self> {
        if size != self.given {
            node.set_size(cx, size)?;
        }
        Ok(Self { given: size, ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_axis_follows_the_natural_size_until_someone_else_sets_it() {
        let first = Sizing::after(None, vec2(50.0, 20.0), vec2(10.0, 20.0));
        let stretched = Some(Sizing { given: vec2(300.0, 20.0), ..first });
        let own = |size| Sizing::after(stretched, size, vec2(15.0, 40.0)).own;
        assert_eq!(own(vec2(300.0, 20.0)), vec2(50.0, 40.0));
        assert_eq!(own(vec2(300.0, 25.0)), vec2(50.0, 25.0));
    }
}
