//! Scroll views, lists and page views, as the focus works them.

use copra::AnyComponent;
use copra::prelude::*;

use crate::controls::{List, PageView, Widget};
use crate::scope::Scope;
use crate::scrolling::ScrollView;
use crate::{report_error, self_and_ancestors};

/// A component that shows only part of its node's descendants.
#[derive(Clone, Copy)]
pub enum AnyView {
    ScrollView(Handle<ScrollView>),
    List(Handle<Widget<List>>),
    PageView(Handle<Widget<PageView>>),
}

impl AnyView {
    /// The node's enabled view, if it has one.
    pub fn on(cx: &Cx, node: Node) -> Option<Self> {
        (node.try_component::<ScrollView>(cx).map(Self::ScrollView))
            .or_else(|| node.try_component::<Widget<List>>(cx).map(Self::List))
            .or_else(|| node.try_component::<Widget<PageView>>(cx).map(Self::PageView))
            .filter(|view| view.component().is_enabled(cx).unwrap_or(false))
    }

    pub fn component(self) -> AnyComponent {
        match self {
            Self::ScrollView(handle) => *handle,
            Self::List(handle) => *handle,
            Self::PageView(handle) => *handle,
        }
    }

    /// Whether moving the focus along `way` may bring its hidden controls into view.
    pub fn scrolls_along(self, cx: &Cx, way: Vec2) -> bool {
        let Self::PageView(view) = self else { return true };
        view.get(cx).is_ok_and(|mut view| view.with(|view, _| way[view.axis()] != 0.0))
    }

    /// Whether a node is on a page other than the current one, which a slide may still show.
    pub fn has_turned_from(self, cx: &Cx, node: Node) -> bool {
        let Self::PageView(view) = self else { return false };
        view.get(cx).is_ok_and(|mut view| view.with(|it, _| it.hidden_page_of(cx, node).is_some()))
    }

    fn reveal(self, cx: &Cx, node: Node) -> Result {
        match self {
            Self::ScrollView(view) => view.get(cx)?.reveal(cx, node),
            Self::List(list) => list.get(cx)?.with(|list, base| list.reveal(cx, base, node)),
            Self::PageView(view) => view.get(cx)?.with(|view, base| view.reveal(cx, base, node)),
        }
    }
}

/// The views on a node and around it, the innermost first.
pub fn at(cx: &Cx, node: Node) -> impl Iterator<Item = AnyView> {
    self_and_ancestors(cx, node).filter_map(|node| AnyView::on(cx, node))
}

/// The views around a node, the innermost first.
pub fn around(cx: &Cx, node: Node) -> impl Iterator<Item = AnyView> {
    at(cx, node).filter(move |view| view.component().node() != node)
}

/// Scrolls every view around a node until the node shows.
pub fn reveal(cx: &Cx, node: Node) {
    around(cx, node).for_each(|view| report_error(cx, view.component(), view.reveal(cx, node)));
}

/// Scrolls the view at `near`, or else the first in reach, given its size. False if there is none.
pub fn scroll_near(cx: &Cx, near: Node, scope: Scope, by: impl Fn(Vec2) -> Vec2) -> Result<bool> {
    let all = cx.all()?.map(AnyView::ScrollView).chain(cx.all()?.map(AnyView::List));
    for view in at(cx, near).chain(all).filter(|it| scope.reaches(cx, it.component().node())) {
        let by = by(view.component().size(cx)?);
        let is_taken = match view {
            AnyView::ScrollView(view) => view.get(cx)?.scroll_by(by),
            AnyView::List(list) => list.get(cx)?.with(|list, _| list.scroll_by(by)),
            AnyView::PageView(_) => false,
        };
        if is_taken {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Turns the page view at `near`, or else the first in reach. False if there is none.
pub fn turn_near(cx: &Cx, near: Node, scope: Scope, step: i64) -> Result<bool> {
    for view in at(cx, near).chain(cx.all()?.map(AnyView::PageView)) {
        if let AnyView::PageView(view) = view
            && scope.reaches(cx, view.node())
        {
            let turned = view.get(cx)?.with(|view, base| view.turn_by(cx, base, step));
            return Ok(report_error(cx, *view, turned));
        }
    }
    Ok(false)
}
