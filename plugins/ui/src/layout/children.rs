//! Which children of a node take a place in its layout.

use std::cell::RefCell;
use std::collections::BTreeMap;

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::ui::PinArea;

/// What a component of a child asks of the parent's layout.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It takes no place. Otherwise a menu would follow a child that follows the menu.
    Pinned(PinArea),
    Resized {
        grow: f32,
        stretch: bool,
    },
}

/// The components that have a role, so that a layout need not ask each child in each frame.
#[derive(Default)]
pub struct Roles(RefCell<BTreeMap<(Node, AnyComponent), Role>>);

impl Roles {
    /// Sets the role of the component whose callback this is.
    pub fn declare(cx: &Cx, role: Option<Role>) {
        let (roles, key) = (cx.state::<Self>(), (cx.node(), cx.component()));
        match role {
            Some(role) => roles.0.borrow_mut().insert(key, role),
            None => roles.0.borrow_mut().remove(&key),
        };
    }

    /// The role of a node's enabled components. A pin's comes first.
    fn of(&self, cx: &Cx, node: Node) -> Option<(AnyComponent, Role)> {
        let all = self.0.borrow();
        // The handle of no component does not sort first.
        let split = (node, AnyComponent::default());
        let is_own = |((owner, _), _): &(&(Node, _), _)| *owner == node;
        let own = (all.range(..split).rev().take_while(is_own))
            .chain(all.range(split..).take_while(is_own));
        own.map(|(&(_, component), &role)| (component, role))
            .filter(|(it, _)| it.exists(cx) && it.is_enabled(cx).unwrap_or(false))
            .max_by_key(|(_, role)| matches!(role, Role::Pinned(_)))
    }
}

/// The area that a node is pinned in, unless that is the screen.
pub fn pinned_area(cx: &Cx, node: Node) -> Option<PinArea> {
    match cx.state::<Roles>().of(cx, node)? {
        (_, Role::Pinned(area)) => Some(area),
        _ => None,
    }
}

/// A child that its menu resizes.
#[derive(Clone, Copy, PartialEq)]
pub struct Resized {
    pub item: AnyComponent,
    pub grow: f32,
    pub stretch: bool,
    pub natural: Vec2,
}

/// All of a node's children that its layout follows.
#[derive(Default, PartialEq)]
pub struct Children {
    nodes: Vec<Node>,
    sizes: Vec<Vec2>,
    /// Whether each is visible and is not pinned, as 1 or 0.
    shown: Vec<f32>,
    active: Vec<f32>,
    /// In the order of the children.
    pub resized: Vec<Resized>,
}

impl Children {
    /// It takes the same few calls for any number of children.
    pub fn read(&mut self, cx: &Cx, node: Node) -> Result {
        node.children_into(cx, &mut self.nodes)?;
        self.sizes.resize(self.nodes.len(), Vec2::ZERO);
        self.shown.resize(self.nodes.len(), 0.0);
        self.active.resize(self.nodes.len(), 0.0);
        cx.sizes(&self.nodes, &mut self.sizes)?;
        cx.visibilities(&self.nodes, &mut self.shown)?;
        cx.active_flags(&self.nodes, &mut self.active)?;
        self.resized.clear();
        let roles = cx.state::<Roles>();
        if roles.0.borrow().is_empty() {
            return Ok(());
        }
        for (index, &child) in self.nodes.iter().enumerate() {
            match roles.of(cx, child) {
                Some((_, Role::Pinned(_))) => {
                    (self.shown[index], self.sizes[index]) = (0.0, Vec2::ZERO);
                }
                Some((item, Role::Resized { grow, stretch })) if self.is_placed(cx, index) => {
                    let natural = child.natural_size(cx)?;
                    self.resized.push(Resized { item, grow, stretch, natural });
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn is_placed(&self, cx: &Cx, index: usize) -> bool {
        self.shown[index] * self.active[index] != 0.0
            && self.nodes[index].is_internal(cx).is_ok_and(|internal| !internal)
    }

    /// The children that get a place, with their sizes.
    pub fn placed(&self, cx: &Cx) -> impl Iterator<Item = (Node, Vec2)> {
        let placed = (0..self.nodes.len()).filter(|&index| self.is_placed(cx, index));
        placed.map(|index| (self.nodes[index], self.sizes[index]))
    }
}
