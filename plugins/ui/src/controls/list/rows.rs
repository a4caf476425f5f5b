//! The nodes of a list's rows, which are reused as it scrolls.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;

use copra::prelude::*;
use copra::standard::label::{Overflow, VerticalAlign};

/// The size of a row without a prefab, in ems.
pub const TEXT_ROW: Vec2 = vec2(6.0, 1.75);

/// The prefabs whose rows are being built, outermost first.
#[derive(Default)]
struct Building(RefCell<Vec<AssetPath>>);

/// How to make a row.
#[derive(Default)]
pub struct Template {
    pub prefab: AssetPath,
    /// For a row without a prefab.
    pub font: AssetPath,
    pub em: f32,
    pub align: Align,
}

impl Template {
    fn make(&self, cx: &Cx, parent: Node) -> Result<Row> {
        if self.prefab.is_empty() {
            let node = parent.spawn(cx).size(TEXT_ROW.x * self.em, TEXT_ROW.y * self.em).done()?;
            node.set_cascade_color(cx, true)?;
            let label = Label::from_text("").font(self.font.clone()).font_size(self.em);
            let label = label.align(self.align).vertical_align(VerticalAlign::Center);
            let label = label.overflow(Overflow::Ellipsis);
            let label = Some(node.spawn(cx).name("text").add(label)?);
            return Ok(Row { node, label, is_active: true, ..Row::default() });
        }
        let building = cx.state::<Building>();
        if building.0.borrow().contains(&self.prefab) {
            bail!("{} contains a list of itself", self.prefab.file_name());
        }
        building.0.borrow_mut().push(self.prefab.clone());
        let node = parent.instantiate(cx, &self.prefab);
        building.0.borrow_mut().pop();
        Ok(Row { node: node?, ..Row::default() })
    }
}

/// How far a row is from showing its data.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Content {
    #[default]
    Stale,
    /// Its `row_shown` is waiting to be delivered.
    Requested,
    /// The frame was drawn before that, so the list has hidden it.
    Hidden,
    Filled,
}

#[derive(Default)]
pub struct Row {
    pub node: Node,
    /// The label of a row without a prefab.
    pub label: Option<Label>,
    pub content: Content,
    /// Whether it has just been given another index.
    pub is_reused: bool,
    /// The size that the list last gave it.
    pub size: Option<Vec2>,
    is_active: bool,
}

impl Row {
    pub fn set_content(&mut self, cx: &Cx, content: Content) -> Result {
        let was = std::mem::replace(&mut self.content, content);
        if (was == Content::Hidden) != (content == Content::Hidden) && self.node.exists(cx) {
            self.node.set_visible(cx, content != Content::Hidden)?;
        }
        Ok(())
    }

    fn set_active(&mut self, cx: &Cx, active: bool) -> Result {
        if std::mem::replace(&mut self.is_active, active) != active && self.node.exists(cx) {
            self.node.set_active(cx, active)?;
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Rows {
    template: Template,
    /// The rows from the index `first` on.
    shown: VecDeque<Row>,
    first: u32,
    spare: Vec<Row>,
}

impl Rows {
    /// Starts again with one spare row, so that a bad prefab is an error at once.
    pub fn set_template(&mut self, cx: &Cx, parent: Node, template: Template) -> Result {
        let mut row = template.make(cx, parent)?;
        row.is_active = true;
        row.set_active(cx, false)?;
        let old = std::mem::replace(self, Self { template, spare: vec![row], ..Self::default() });
        let mut nodes = old.shown.iter().chain(&old.spare).map(|row| row.node);
        nodes.try_for_each(|node| if node.exists(cx) { node.destroy(cx) } else { Ok(()) })
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut Row)> {
        let first = self.first;
        self.shown.iter_mut().zip(0..).map(move |(row, place)| (first + place, row))
    }

    pub fn get_mut(&mut self, index: u32) -> Option<&mut Row> {
        self.shown.get_mut(index.checked_sub(self.first)? as usize)
    }

    fn take(&mut self, cx: &Cx, parent: Node) -> Result<Row> {
        let mut spare = std::iter::from_fn(|| self.spare.pop());
        let found = spare.find(|row| row.node.exists(cx));
        let mut row = found.map_or_else(|| self.template.make(cx, parent), Ok)?;
        row.set_active(cx, true)?;
        row.set_content(cx, Content::Stale)?;
        row.is_reused = true;
        Ok(row)
    }

    /// Has nodes for these rows and no others. A row that stays keeps its node.
    pub fn show(&mut self, cx: &Cx, parent: Node, window: Range<u32>) -> Result {
        while self.first < window.start && !self.shown.is_empty() {
            self.spare.extend(self.shown.pop_front());
            self.first += 1;
        }
        while self.first + self.shown.len() as u32 > window.end && !self.shown.is_empty() {
            self.spare.extend(self.shown.pop_back());
        }
        if self.shown.is_empty() {
            self.first = window.start;
        }
        // The game may have destroyed one.
        for place in 0..self.shown.len() {
            if !self.shown[place].node.exists(cx) {
                self.shown[place] = self.take(cx, parent)?;
            }
        }
        while self.first > window.start {
            let row = self.take(cx, parent)?;
            self.shown.push_front(row);
            self.first -= 1;
        }
        while self.shown.len() < window.len() {
            let row = self.take(cx, parent)?;
            self.shown.push_back(row);
        }
        self.spare.iter_mut().try_for_each(|row| row.set_active(cx, false))
    }
}
