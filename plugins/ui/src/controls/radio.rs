//! Radio buttons and their groups.
//!
//! The buttons' `on` properties say which is chosen, and a group's `selected` follows them. So the
//! choice stays with its button when others are added or removed.

use std::cell::RefCell;
use std::collections::BTreeSet;

use copra::prelude::*;
use copra::standard::ui::{Look, RadioDef, RadioGroupDef, SelectionChanged, Toggled};

use super::caption::Caption;
use super::{Base, Common, Control, Kind, Widget};
use crate::look::Skin;
use crate::{check_index, self_and_ancestors};

type Member = Handle<Widget<Radio>>;

/// The nodes whose groups have gained or lost a button in this frame.
#[derive(Default)]
struct ChangedGroups(RefCell<BTreeSet<Node>>);

fn note_change(cx: &Cx, root: Node) {
    cx.state::<ChangedGroups>().0.borrow_mut().insert(root);
}

/// The nearest ancestor with a group, or else the parent.
fn root_of(cx: &Cx, radio: Node) -> Result<Node> {
    let has_group = |node: &Node| node.try_component::<RadioGroup>(cx).is_some();
    self_and_ancestors(cx, radio).skip(1).find(has_group).map_or_else(|| radio.parent(cx), Ok)
}

/// The buttons that have this root, in the order of the tree.
fn members(cx: &Cx, root: Node) -> Result<Vec<Member>> {
    let has_group = |node: Node| node.try_component::<RadioGroup>(cx).is_some();
    let (mut found, mut waiting) = (Vec::new(), Vec::new());
    if root.exists(cx) {
        waiting.extend(root.children(cx)?.into_iter().rev());
    }
    while let Some(node) = waiting.pop() {
        found.extend(node.try_component::<Widget<Radio>>(cx));
        if has_group(root) && !has_group(node) {
            waiting.extend(node.children(cx)?.into_iter().rev());
        }
    }
    Ok(found)
}

/// Turns on the button at `index` and no other. One that is in a callback sees to itself.
fn choose(cx: &Cx, members: &[Member], index: Option<u32>) {
    for (mut member, place) in
        members.iter().zip(0..).filter_map(|(it, at)| Some((it.get(cx).ok()?, at)))
    {
        member.with(|radio, base| {
            if std::mem::replace(&mut radio.def.on, Some(place) == index) != radio.def.on {
                base.invalidate();
            }
        });
    }
}

fn last_on(cx: &Cx, members: &[Member]) -> Option<u32> {
    let is_on = |member: &Member| member.get(cx).is_ok_and(|mut it| it.with(|it, _| it.def.on));
    members.iter().rposition(is_on).map(|place| place as u32)
}

/// Leaves at most one button on in each group that has changed.
pub fn settle_groups(cx: &Cx) -> Result {
    for root in cx.state::<ChangedGroups>().0.take() {
        let members = members(cx, root)?;
        let mut group = root.try_component::<RadioGroup>(cx).and_then(|it| it.get(cx).ok());
        let index = match group.as_ref().filter(|group| group.is_waiting) {
            Some(group) if group.def.selected >= Some(members.len() as u32) => continue,
            Some(group) => group.def.selected,
            None => last_on(cx, &members),
        };
        choose(cx, &members, index);
        if let Some(group) = &mut group {
            (group.def.selected, group.is_waiting) = (index, false);
        }
    }
    Ok(())
}

/// Makes one choice of the radio buttons under its node.
#[derive(Default, Properties)]
pub struct RadioGroup {
    #[property(flatten)]
    def: RadioGroupDef,
    /// Whether `selected` names a button that may be yet to come.
    #[property(skip)]
    is_waiting: bool,
}

impl Component for RadioGroup {
    const TYPE: &'static str = "radio_group";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.is_waiting = self.def.selected.is_some();
        note_change(cx, cx.node());
        Ok(())
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        if key != "selected" {
            return Ok(());
        }
        let members = members(cx, cx.node())?;
        if members.is_empty() {
            return self.on_load(cx);
        }
        check_index("selected", self.def.selected, members.len(), "radio buttons")?;
        self.is_waiting = false;
        choose(cx, &members, self.def.selected);
        Ok(())
    }

    fn on_check(&mut self, cx: &Cx) -> Result {
        // With none in the file, the game adds them.
        match members(cx, cx.node())?.len() {
            0 => Ok(()),
            count => check_index("selected", self.def.selected, count, "radio buttons"),
        }
    }
}

/// A round switch that turns off the others of its group.
#[derive(Default, Properties)]
pub struct Radio {
    #[property(flatten)]
    def: RadioDef,
    /// Off, then on.
    #[property(skip)]
    skins: [Skin; 2],
    #[property(skip)]
    caption: Caption,
    /// Its root when it was last enabled.
    #[property(skip)]
    root: Node,
}

impl Radio {
    fn look(&self) -> &Look {
        if self.def.on { &self.def.on_look } else { &self.def.off_look }
    }

    fn switch_size(&self) -> Vec2 {
        let pictures = self.skins.iter().filter_map(Skin::size).reduce(Vec2::max);
        pictures.unwrap_or(Vec2::splat(1.25 * self.caption.em()))
    }

    fn text_start(&self) -> f32 {
        self.switch_size().x + self.caption.em() / 2.0
    }

    /// Has the rest of its group follow its `on`, and gives the group if there is one.
    fn update_group(&self, cx: &Cx, node: Node) -> Result<Option<Handle<RadioGroup>>> {
        let root = root_of(cx, node)?;
        let members = members(cx, root)?;
        let own = members.iter().position(|member| member.node() == node).map(|at| at as u32);
        let index = if self.def.on { own } else { last_on(cx, &members) };
        choose(cx, &members, index);
        let group = root.try_component::<RadioGroup>(cx);
        if let Some(mut group) = group.map(|group| group.get(cx)).transpose()? {
            (group.def.selected, group.is_waiting) = (index, false);
        }
        Ok(group)
    }
}

impl Kind for Radio {
    const TYPE: &'static str = "radio";
}

impl Control for Radio {
    fn common(&mut self) -> Common<'_> {
        let RadioDef { ref mut focused, focusable, disabled, .. } = self.def;
        Common { focused, focusable, disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        if key.is_none_or(|key| key.ends_with("look")) {
            let off = Skin::load(cx, "off_look", &self.def.off_look)?;
            self.skins = [off, Skin::load(cx, "on_look", &self.def.on_look)?];
        }
        if key == Some("on") {
            self.update_group(cx, base.this.node())?;
        }
        self.caption.configure(cx, base, key, (&self.def.text, &self.def.font, self.def.font_size))
    }

    fn start(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.root = root_of(cx, base.this.node())?;
        note_change(cx, self.root);
        Ok(())
    }

    fn stop(&mut self, cx: &Cx, _: &mut Base) -> Result {
        note_change(cx, self.root);
        Ok(())
    }

    fn natural_size(&self, cx: &Cx, _: &Base) -> Result<Vec2> {
        let (text, switch) = (self.caption.size(cx)?, self.switch_size());
        Ok(if text == Vec2::ZERO { switch } else { switch.max(text + Vec2::X * self.text_start()) })
    }

    fn arrange(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let color = self.look().text_color.or(self.def.off_look.text_color);
        let color = base.state.dim(color.unwrap_or(base.theme.text_color));
        self.caption.place(cx, 0.0, vec2(self.text_start(), base.size.y / 2.0), color)
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let (skin, size) = (&self.skins[usize::from(self.def.on)], self.switch_size());
        let area = match self.def.text.is_empty() {
            true => Rect::from_size(base.size),
            false => Rect { origin: vec2(0.0, (base.size.y - size.y) / 2.0), size },
        };
        let plain = if self.def.on { base.theme.accent_color } else { base.theme.color };
        let disc = base.rounded(area, if skin.size().is_some() { 0.0 } else { f32::INFINITY });
        skin.paint(canvas, disc, skin.color(self.look(), plain), base.state);
        if self.def.on && skin.size().is_none() {
            let dot = Rect::from_center(area.center(), Vec2::splat(area.size.min_element() * 0.44));
            base.rounded(dot, f32::INFINITY).fill(canvas, base.state.dim(base.theme.text_color));
        }
        base.ring(canvas, disc);
    }

    fn click(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let node = base.this.node();
        let group = root_of(cx, node)?.try_component::<RadioGroup>(cx);
        if self.def.on && !group.is_some_and(|it| it.get(cx).is_ok_and(|it| it.def.allow_none)) {
            return Ok(());
        }
        self.def.on = !self.def.on;
        base.invalidate();
        let mut toggled = Toggled::default();
        toggled.on = self.def.on;
        base.announce(cx, &self.def.event, &toggled)?;
        let Some(handle) = self.update_group(cx, node)? else { return Ok(()) };
        let (group, mut changed) = (handle.get(cx)?, SelectionChanged::default());
        changed.selected = group.def.selected;
        super::base::announce(cx, handle.node(), &group.def.event, &changed)
    }
}
