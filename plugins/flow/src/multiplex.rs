//! The multiplex layer.

use copra::prelude::*;
use copra::standard::flow::MultiplexDef;

/// Shows one of its node's children. The others are hidden and paused.
#[derive(Default, Properties)]
pub struct Multiplex {
    #[property(flatten)]
    def: MultiplexDef,
    /// The children as they were last shown or hidden.
    #[property(skip)]
    known: Vec<Node>,
    #[property(skip)]
    children: Vec<Node>,
}

impl Multiplex {
    /// Hides children that have arrived. The one that shows goes on showing if others have left.
    pub fn follow_children(&mut self, cx: &Cx, node: Node) -> Result {
        node.children_into(cx, &mut self.children)?;
        if self.children == self.known {
            return Ok(());
        }
        if let Some(shown) = self.known.get(self.def.index as usize) {
            let last = self.children.len().saturating_sub(1);
            let place = self.children.iter().position(|child| child == shown);
            self.def.index = place.unwrap_or(last.min(self.def.index as usize)) as u32;
        }
        self.switch(cx)
    }

    fn switch(&mut self, cx: &Cx) -> Result {
        self.known.clone_from(&self.children);
        for (index, child) in (0..).zip(&self.known) {
            child.set_visible(cx, index == self.def.index)?;
            child.set_paused(cx, index != self.def.index)?;
        }
        Ok(())
    }

    fn show_index(&mut self, cx: &Cx) -> Result {
        cx.node().children_into(cx, &mut self.children)?;
        let (index, count) = (self.def.index, self.children.len());
        if count > 0 && index as usize >= count {
            let why = format!("there is no child {index}; the {count} here are counted from 0");
            return Err(Error::new(why).in_key("index"));
        }
        self.switch(cx)
    }
}

impl Component for Multiplex {
    const TYPE: &'static str = "multiplex";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.show_index(cx)
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.follow_children(cx, cx.node())
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.show_index(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let Some(name) = event.name().strip_prefix("show:") else { return Ok(()) };
        let named = |child: &Node| child.name(cx).is_ok_and(|found| found == name);
        // A name that is not here may be meant for a multiplex further out.
        let Some(index) = cx.node().children(cx)?.iter().position(named) else { return Ok(()) };
        self.def.index = index as u32;
        self.show_index(cx)
    }
}
