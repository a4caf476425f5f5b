//! The open document's nodes, together with where the stage shows them.

use copra::Rect;
use copra::glam::{Affine2, Vec2};
use copra_editor_model::{Kind, Node, NodeKey, Tree};

use super::figures::Figures;
use super::geometry::{Camera, Frame, Placement, bounds_of, inverse, stretch, union};
use super::gizmos::{Figure, Setting};
use crate::editor::Editor;
use crate::stage::StageNode;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub editor: &'a Editor,
    pub tree: &'a Tree,
    pub figures: &'a Figures,
    pub camera: Camera,
    /// A scene's root is the scene itself, whereas a prefab's is a node like any other.
    pub is_prefab: bool,
    live: &'a [StageNode],
}

impl<'a> Scene<'a> {
    /// None until the stage has the document's nodes.
    pub fn new(editor: &'a Editor, figures: &'a Figures, camera: Camera) -> Option<Self> {
        let (document, live) = (editor.document()?, editor.stage.nodes());
        let tree = document.tree().filter(|tree| tree.nodes().len() == live.len())?;
        Some(Self {
            editor,
            tree,
            figures,
            camera,
            is_prefab: document.kind() == Kind::Prefab,
            live,
        })
    }

    pub fn live(&self, node: &Node) -> &'a StageNode {
        &self.live[node.index]
    }

    pub fn placement(&self, node: &Node) -> Placement {
        let &StageNode { parent, position, rotation, scale, skew, anchor, size, .. } =
            self.live(node);
        Placement { parent, position, rotation, scale, skew, anchor, size }
    }

    /// Where a node's anchor is in the scene.
    pub fn pivot(&self, node: &Node) -> Vec2 {
        let live = self.live(node);
        live.parent.transform_point2(live.position)
    }

    /// What the cameras above the main selected node do to it in the view. Grids and whole units are
    /// those of the space that this leads from.
    pub fn cameras(&self) -> Affine2 {
        let above =
            self.selected().next_back().into_iter().flat_map(|it| self.tree.ancestry(it).skip(1));
        let nearest = above.filter_map(|node| self.live(node).camera.as_ref()).next();
        nearest.map(|it| it.view).filter(|view| inverse(*view).is_some()).unwrap_or_default()
    }

    /// The corners of what the game's screen shows through a node's camera.
    pub fn camera_frame(&self, node: &Node) -> Option<[Vec2; 4]> {
        let (camera, screen) = (self.live(node).camera.as_ref()?, self.editor.stage.screen()?);
        Some(screen.visible.corners().map(|corner| camera.frame.transform_point2(corner)))
    }

    /// The nodes that can be placed, which a scene's root cannot.
    pub fn nodes(&self) -> &'a [Node] {
        &self.tree.nodes()[usize::from(!self.is_prefab)..]
    }

    pub fn selected(&self) -> impl DoubleEndedIterator<Item = &'a Node> + use<'a> {
        let (tree, is_prefab) = (self.tree, self.is_prefab);
        let nodes = self.editor.selection.iter().filter_map(move |key| tree.get(*key));
        nodes.filter(move |node| is_prefab || node.index > 0)
    }

    /// Whether it shows, and is not locked.
    pub fn is_pickable(&self, node: &Node) -> bool {
        let is_off_limits = || self.editor.is_locked(node.key) || self.editor.is_hidden(node.key);
        (self.is_prefab || node.index > 0) && self.live(node).shown && !is_off_limits()
    }

    pub fn has_box(&self, node: &Node) -> bool {
        self.live(node).size.min_element() > 0.0
    }

    pub fn corners(&self, node: &Node) -> [Vec2; 4] {
        let live = self.live(node);
        Rect::from_size(live.size).corners().map(|corner| live.world.transform_point2(corner))
    }

    /// From the space of one of a node's figures to the scene, and what else it depends on.
    pub fn space(&self, node: &Node, figure: &Figure) -> (Affine2, Setting) {
        let owner = match figure.gizmo.node.is_empty() {
            true => Some(node),
            false => self.other(node, figure),
        };
        let space = owner.map_or(Affine2::IDENTITY, |owner| {
            let live = self.live(owner);
            let world = if figure.is_of_camera { live.inside() } else { live.world };
            if figure.is_from_corner() {
                world
            } else {
                Affine2 { translation: self.pivot(owner), ..world }
            }
        });
        let screen = self.editor.stage.screen().map_or(Vec2::ZERO, |screen| screen.visible.size);
        (
            space,
            Setting {
                size: self.live(node).size,
                screen,
                point: (stretch(space) * self.camera.zoom).recip(),
            },
        )
    }

    /// The node that a figure names.
    pub fn other(&self, node: &Node, figure: &Figure) -> Option<&'a Node> {
        self.tree.resolve(node, Some(&figure.other).filter(|name| !name.is_empty())?)
    }

    /// A figure's lines in the scene.
    pub fn outline(&self, node: &Node, figure: &Figure) -> Vec<Vec<Vec2>> {
        let (space, setting) = self.space(node, figure);
        let mut lines = figure.outline(setting);
        lines.iter_mut().flatten().for_each(|point| *point = space.transform_point2(*point));
        lines
    }

    /// The upright box around a node's own box, or else around its shapes.
    pub fn own_bounds(&self, node: &Node) -> Option<Rect> {
        if self.has_box(node) {
            return bounds_of(self.corners(node));
        }
        let shapes = self.figures.of(node.key).iter().filter(|it| it.figure.is_shape());
        bounds_of(shapes.flat_map(|it| self.outline(node, &it.figure)).flatten())
    }

    /// A node without a box of its own is as large as what it holds.
    pub fn bounds(&self, node: &Node) -> Rect {
        let parts =
            if self.has_box(node) { std::slice::from_ref(node) } else { self.tree.subtree(node) };
        let shown = parts.iter().filter(|part| part.index == node.index || self.live(part).shown);
        union(shown.filter_map(|part| self.own_bounds(part)))
            .unwrap_or_else(|| Rect::from_center(self.pivot(node), Vec2::ZERO))
    }

    /// The selected nodes that a tool acts on: none that is locked, or inside another. The main one is last.
    pub fn movable(&self) -> Vec<&'a Node> {
        let keys: Vec<NodeKey> =
            self.selected().map(|it| it.key).filter(|key| !self.editor.is_locked(*key)).collect();
        let mut nodes = self.tree.outermost(&keys);
        if let Some(main) = nodes.iter().position(|node| Some(&node.key) == keys.last()) {
            nodes[main..].rotate_left(1);
        }
        nodes
    }

    pub fn frame(&self, nodes: &[&Node]) -> Option<Frame> {
        match nodes {
            [node] => Some(Frame::of_node(&self.placement(node), self.bounds(node))),
            _ => union(nodes.iter().map(|node| self.bounds(node))).map(Frame::around),
        }
    }

    /// The box that the scene was designed for. A prefab has none.
    pub fn design(&self) -> Option<Rect> {
        Some(Rect::from_size(self.editor.stage.screen().filter(|_| !self.is_prefab)?.design_size))
    }
}
