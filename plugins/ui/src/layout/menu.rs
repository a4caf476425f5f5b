//! Menus: columns, rows, grids and rows that wrap.

use std::hash::{DefaultHasher, Hasher};

use copra::prelude::*;
use copra::reflect::{Buffer, Encoder};
use copra::standard::ui::{MenuDef, MenuLayout};

use super::cells::{Item, Table};
use super::children::Children;
use super::menu_item::MenuItem;
use super::sizing::Sizing;
use super::{extent, extent_through, fractions, position_in};
use crate::{check_finite, check_lengths};

/// Arranges its node's children in rows or columns.
#[derive(Default, Properties)]
pub struct Menu {
    #[property(flatten)]
    def: MenuDef,
    /// A hash of all that it was last arranged for. A save keeps this, so that loading does not
    /// undo what has moved the items since.
    #[property(hidden)]
    arranged_for: Option<u32>,
    /// The size that the items took then.
    #[property(hidden)]
    content_size: Vec2,
    /// What it was last arranged for. None once a property has changed, and after loading.
    #[property(skip)]
    arranged: Option<Snapshot>,
    #[property(skip)]
    now: Snapshot,
}

/// All that a menu follows.
#[derive(Default, PartialEq)]
struct Snapshot {
    size: Vec2,
    children: Children,
}

impl Snapshot {
    fn read(&mut self, cx: &Cx, node: Node) -> Result {
        self.size = node.size(cx)?;
        self.children.read(cx, node)
    }

    /// Saved scenes hold this, so a menu that uses only what 1.0 had must keep the hash that it had.
    fn hash_with(&self, cx: &Cx, def: &MenuDef) -> u32 {
        let (mut hasher, mut keys) = (DefaultHasher::new(), Buffer::new());
        Encoder::new(&mut keys).record(|out| {
            out.entry("layout", &def.layout);
            out.entry("columns", &def.columns);
            out.entry("spacing", &def.spacing);
            out.entry("padding", &def.padding);
            out.entry("align", &def.align);
            out.entry("item_size", &def.item_size);
            out.entry("wrap", &def.wrap);
            def.wrap_width.iter().for_each(|width| out.entry("wrap_width", width));
        });
        // Each length goes in as the 64 bits that 1.0 gave it, also where `usize` has 32.
        hasher.write_u64(keys.len() as u64);
        hasher.write(&keys);
        let resized = self.children.resized.iter();
        let wishes = resized.flat_map(|it| [it.natural, vec2(it.grow, it.stretch.into())]);
        for pair in self.children.placed(cx).map(|(_, size)| size).chain([self.size]).chain(wishes)
        {
            hasher.write_u64(2);
            pair.to_array().into_iter().for_each(|side| hasher.write_u32(side.to_bits()));
        }
        hasher.finish() as u32
    }
}

/// A child that gets a cell.
struct Entry {
    node: Node,
    /// Its extent before the menu resizes it.
    extent: Rect,
    resized: Option<(Handle<MenuItem>, Sizing)>,
}

impl Entry {
    /// Resizes it, if it allows that, so that its extent has `size`. It gives that extent.
    fn resize(&self, cx: &Cx, size: Vec2) -> Result<Rect> {
        let Some((item, sizing)) = self.resized else { return Ok(self.extent) };
        let wanted = sizing.own + (size - self.extent.size) / self.node.scale_xy(cx)?.abs();
        let size = Vec2::select(wanted.is_finite_mask(), wanted.max(Vec2::ZERO), sizing.own);
        item.get(cx)?.sizing = Some(sizing.resize(cx, self.node, size)?);
        extent(cx, self.node)
    }
}

impl Menu {
    pub fn wraps(&self) -> bool {
        self.def.wrap
    }

    /// Whether it has come from a save, and is yet to look at its items.
    fn is_restored(&self) -> bool {
        self.arranged.is_none() && self.arranged_for.is_some()
    }

    /// Places the items if anything has changed, and says whether it had.
    pub fn arrange(&mut self, cx: &Cx, node: Node) -> Result<bool> {
        self.now.read(cx, node)?;
        if self.arranged.as_ref() == Some(&self.now) {
            return Ok(false);
        }
        let is_as_saved =
            self.is_restored() && self.arranged_for == Some(self.now.hash_with(cx, &self.def));
        if !is_as_saved {
            self.place_items(cx, node)?;
        }
        let arranged = self.arranged.get_or_insert_default();
        arranged.read(cx, node)?;
        self.arranged_for = Some(arranged.hash_with(cx, &self.def));
        Ok(!is_as_saved)
    }

    fn entries(&self, cx: &Cx) -> Result<(Vec<Entry>, Vec<Item>)> {
        let (mut entries, mut items) = (Vec::new(), Vec::new());
        let mut wishes = self.now.children.resized.iter().peekable();
        for (node, size) in self.now.children.placed(cx) {
            let (mut size, mut item) = (self.def.item_size.unwrap_or(size), Item::default());
            let mut resized = None;
            if let Some(wish) = wishes.next_if(|wish| wish.item.node() == node)
                && let Some(handle) = wish.item.downcast::<MenuItem>(cx)
            {
                let mut sizing = Sizing::read(cx, node, handle.get(cx)?.sizing)?;
                sizing.own = self.def.item_size.unwrap_or(sizing.own);
                (size, item.grow, item.stretch) = (sizing.own, wish.grow, wish.stretch);
                resized = Some((handle, sizing));
            } else if self.def.item_size.is_some() {
                node.set_size(cx, size)?;
            }
            let extent = extent_through(cx, node, size, Affine2::IDENTITY)?;
            entries.push(Entry { node, extent, resized });
            items.push(Item { size: extent.size, ..item });
        }
        Ok((entries, items))
    }

    /// Gives the node the natural size of a table, and says what size it has then.
    fn fit(&mut self, cx: &Cx, node: Node, table: Vec2) -> Result<Vec2> {
        self.content_size = table + 2.0 * self.def.padding;
        node.set_natural_size(cx, self.content_size)?;
        node.size(cx)
    }

    fn place_items(&mut self, cx: &Cx, node: Node) -> Result {
        let MenuDef { layout, spacing, padding, align, wrap_width, .. } = self.def;
        let (entries, items) = self.entries(cx)?;
        let columns = match layout {
            MenuLayout::Row | MenuLayout::Flow => items.len().max(1),
            MenuLayout::Grid => self.def.columns as usize,
            _ => 1,
        };
        let table = Table::new(items, columns, spacing);
        let (table, top_left) = if layout == MenuLayout::Flow {
            // The natural width must not follow the node's, or it could never grow again.
            let natural = wrap_width.unwrap_or(table.size.x);
            let given = self.fit(cx, node, vec2(natural, table.size.y))?.x - 2.0 * padding.x;
            let width = wrap_width.unwrap_or(given.max(0.0));
            let table = Table::flow(&table.items, width, spacing, fractions(align).x);
            let room = self.fit(cx, node, vec2(natural, table.size.y))? - 2.0 * padding;
            let area = Rect { origin: padding, size: room };
            let corner = position_in(area, align, Rect::from_size(table.size));
            let top_left = corner + Vec2::Y * table.size.y;
            (table, top_left)
        } else {
            let size = self.fit(cx, node, table.size)?;
            let table = table.fill(size - 2.0 * padding, layout, columns, spacing);
            let top_left = (size + vec2(-table.size.x, table.size.y)) / 2.0;
            (table, top_left)
        };
        for (entry, (item, cell)) in entries.iter().zip(table.items.iter().zip(table.cells)) {
            let extent = entry.resize(cx, item.size)?;
            entry.node.set_position(cx, top_left + position_in(cell, align, extent))?;
        }
        Ok(())
    }
}

impl Component for Menu {
    const TYPE: &'static str = "menu";
    const RUNS_IN_EDIT_MODE: bool = true;
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, cx: &Cx) -> Result {
        if self.is_restored() {
            cx.node().set_natural_size(cx, self.content_size)?;
        }
        if self.def.columns == 0 {
            return Err(Error::new("a grid needs at least 1").in_key("columns"));
        }
        check_finite("spacing", &self.def.spacing.to_array())?;
        check_lengths("padding", &self.def.padding.to_array())?;
        check_lengths("wrap_width", self.def.wrap_width.as_slice())?;
        check_lengths("item_size", &self.def.item_size.unwrap_or_default().to_array())
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        (self.arranged, self.arranged_for) = (None, None);
        self.on_load(cx)
    }

    /// So that the game and the first actions find the items in their places. One from a save
    /// waits for the end of the frame, when the rest of its scene is as it was.
    fn on_enable(&mut self, cx: &Cx) -> Result {
        if self.is_restored() {
            return cx.node().set_natural_size(cx, self.content_size);
        }
        self.arrange(cx, cx.node()).map(drop)
    }
}
