//! Running all that places nodes until nothing changes.

use copra::AnyComponent;
use copra::prelude::*;

use crate::controls::{List, PageView, Widget};
use crate::layout::{Menu, Pin};
use crate::{report_error, self_and_ancestors};

/// Most changes settle in so many passes, with no need to sort.
const UNSORTED_PASSES: usize = 3;
/// Only layouts that contradict each other take this many.
const MOST_PASSES: usize = 16;

#[derive(Clone, Copy)]
enum Layout {
    Pin(Handle<Pin>),
    Menu(Handle<Menu>),
    PageView(Handle<Widget<PageView>>),
    List(Handle<Widget<List>>),
}

impl Layout {
    fn all(cx: &Cx) -> Result<impl Iterator<Item = Self>> {
        let (menus, pins) = (cx.all()?.map(Self::Menu), cx.all()?.map(Self::Pin));
        Ok(menus.chain(pins).chain(cx.all()?.map(Self::PageView)).chain(cx.all()?.map(Self::List)))
    }

    fn component(self) -> AnyComponent {
        match self {
            Self::Pin(handle) => *handle,
            Self::Menu(handle) => *handle,
            Self::PageView(handle) => *handle,
            Self::List(handle) => *handle,
        }
    }

    /// True if it changed anything that another layout may follow.
    fn arrange(self, cx: &Cx) -> bool {
        let arrange = || match self {
            Self::Pin(pin) => pin.get(cx)?.arrange(cx, pin.node()),
            Self::Menu(menu) => menu.get(cx)?.arrange(cx, menu.node()),
            Self::PageView(view) => view.get(cx)?.with(|view, base| view.place_pages(cx, base)),
            Self::List(list) => list.get(cx)?.with(|list, base| list.finish_frame(cx, base)),
        };
        report_error(cx, self.component(), arrange())
    }
}

/// The layouts with their depths in the tree. It is kept for its memory.
#[derive(Default)]
pub struct Arranger(Vec<(usize, Layout)>);

impl Arranger {
    pub fn settle(&mut self, cx: &Cx) -> Result {
        for pass in 1..=MOST_PASSES {
            if !Layout::all(cx)?.fold(false, |changed, layout| layout.arrange(cx) | changed) {
                break;
            }
            if pass >= UNSORTED_PASSES {
                self.sweep(cx)?;
            }
        }
        Ok(())
    }

    /// Takes the sizes of menus up the tree, and then the sizes of parents down, however deep it is.
    fn sweep(&mut self, cx: &Cx) -> Result {
        let depth = |layout: Layout| self_and_ancestors(cx, layout.component().node()).count();
        self.0.clear();
        self.0.extend(Layout::all(cx)?.map(|layout| (depth(layout), layout)));
        // On one node, the pin gives the size that the others fill.
        self.0.sort_unstable_by_key(|&(depth, layout)| {
            (depth, !matches!(layout, Layout::Pin(_)), layout.component())
        });
        let menus = self.0.iter().rev().filter(|(_, layout)| matches!(layout, Layout::Menu(_)));
        for (_, layout) in menus.chain(&self.0) {
            let component = layout.component();
            if component.exists(cx) && component.is_enabled(cx)? {
                layout.arrange(cx);
            }
        }
        Ok(())
    }
}
