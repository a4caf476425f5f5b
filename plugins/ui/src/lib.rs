//! Buttons and other controls, menus, pinning and focus.
//!
//! Components get no updates while the director is paused, so the plugin drives them all.

mod arranging;
mod controls;
mod direction;
mod focus;
mod internal_node;
mod layout;
mod look;
mod part;
mod scope;
mod scrolling;
mod shape;
mod views;

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::ui::{self, Lists, ListsProvider, RowPlace};

use controls::{Base, List, RadioGroup, Widget};
use layout::{Menu, MenuItem, Pin};
use part::ControlPart;
use scrolling::ScrollView;

#[derive(Default)]
struct Ui {
    focus: focus::Focus,
    arranger: arranging::Arranger,
    /// The screen's scale when the controls last drew their smooth edges.
    scale: Vec2,
}

impl Plugin for Ui {
    fn register(registry: &mut Registry) {
        registry.runs_in_edit_mode();
        registry.needs_restart();
        registry.config::<look::Theme>();
        controls::register(registry);
        registry.component::<Menu>().component::<Pin>().component::<ScrollView>();
        registry.component::<scope::Modal>().component::<MenuItem>();
        registry.component::<RadioGroup>().component::<ControlPart>();
        registry.interface::<Lists, Self>();
        registry.event::<ui::Clicked>().event::<ui::Toggled>().event::<ui::SliderMoved>();
        registry.event::<ui::TextEdited>().event::<ui::TextSubmitted>();
        registry.event::<ui::ControlFocused>().event::<ui::SelectionChanged>();
        registry.event::<ui::RowShown>().event::<ui::RowActivated>().event::<ui::PageChanged>();
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if controls::offer_to_popup(cx, event) {
            event.stop();
            return Ok(());
        }
        let is_document = |path: &str| path.ends_with(".toml") || path.ends_with(".json");
        if event.get::<FileChanged>().is_some_and(|file| is_document(&file.path)) {
            for_each_list(cx, |list, base| list.reload_prefab(cx, base).map(|()| false))?;
        }
        self.focus.on_event(cx, event)
    }

    fn update(&mut self, cx: &Cx) -> Result {
        self.focus.poll_gamepad(cx)?;
        if for_each_list(cx, |list, base| list.advance(cx, base))? {
            self.arranger.settle(cx)?;
            for_each_list(cx, |list, base| list.measure(cx, base).map(|()| false))?;
        }
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        self.arranger.settle(cx)?;
        for view in cx.all::<ScrollView>()? {
            let advanced = view.get(cx)?.advance(cx);
            report_error(cx, *view, advanced);
        }
        controls::settle_groups(cx)?;
        self.focus.finish_frame(cx)?;
        if std::mem::replace(&mut self.scale, cx.screen().scale) != self.scale {
            let active = cx.state::<controls::active::ActiveControls>();
            controls::all(cx)?.for_each(|control| active.insert(control));
            cx.all::<ControlPart>()?.try_for_each(|part| part.redraw(cx))?;
        }
        for control in controls::active::all(cx) {
            let refreshed = control.with(cx, |control| control.refresh(cx))?;
            report_error(cx, control.component(), refreshed);
        }
        Ok(())
    }
}

impl ListsProvider for Ui {
    fn scroll_to_row(&mut self, cx: &Cx, list: ui::List, index: u32, place: RowPlace) -> Result {
        with_list(cx, list, |list, base| list.scroll_to_row(cx, base, index, place))
    }

    fn refresh(&mut self, cx: &Cx, list: ui::List) -> Result {
        with_list(cx, list, |list, base| list.refresh(cx, base))
    }

    fn row(&mut self, cx: &Cx, list: ui::List, index: u32) -> Result<Option<Node>> {
        with_list(cx, list, |list, _| Ok(list.row(index)))
    }

    fn row_index(&mut self, cx: &Cx, list: ui::List, node: Node) -> Result<Option<u32>> {
        with_list(cx, list, |list, _| Ok(list.row_index(cx, node)))
    }
}

fn with_list<R>(
    cx: &Cx,
    list: ui::List,
    body: impl FnOnce(&mut List, &mut Base) -> Result<R>,
) -> Result<R> {
    let handle = list.downcast::<Widget<List>>(cx).context("there is no such list")?;
    handle.get(cx)?.with(body)
}

/// Calls `body` for each enabled list, and says whether it gave true for any.
fn for_each_list(cx: &Cx, body: impl Fn(&mut List, &mut Base) -> Result<bool>) -> Result<bool> {
    let call = |list: Handle<Widget<List>>| list.get(cx)?.with(&body);
    Ok(cx.all()?.fold(false, |any, list| report_error(cx, *list, call(list)) | any))
}

/// Reports a component's failure and disables it. Passing the error on would stop the plugin's
/// callback for good, and with it every other control.
fn report_error<T: Default>(cx: &Cx, component: AnyComponent, result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        component.report_failure(cx, error);
        T::default()
    })
}

/// Fails, blaming `key`, unless every number is finite and not negative.
fn check_lengths(key: &str, numbers: &[f32]) -> Result {
    match numbers.iter().find(|number| !number.is_finite() || **number < 0.0) {
        Some(bad) => Err(Error::new(format!("it must be 0 or more, not {bad}")).in_key(key)),
        None => Ok(()),
    }
}

/// Fails, blaming `key`, unless every number is finite.
fn check_finite(key: &str, numbers: &[f32]) -> Result {
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(bad) => Err(Error::new(format!("it must be a finite number, not {bad}")).in_key(key)),
        None => Ok(()),
    }
}

/// Fails, blaming `key`, if there is an index and it is not below `count`.
fn check_index(key: &str, index: Option<u32>, count: usize, things: &str) -> Result {
    match index.filter(|&index| index as usize >= count) {
        Some(bad) => {
            let why = format!("it must be less than the number of {things} ({count}), not {bad}");
            Err(Error::new(why).in_key(key))
        }
        None => Ok(()),
    }
}

/// A node and then each of its ancestors.
fn self_and_ancestors(cx: &Cx, node: Node) -> impl Iterator<Item = Node> {
    let parent = |node: &Node| node.parent(cx).ok().filter(|parent| !parent.is_none());
    std::iter::successors(Some(node), parent)
}

/// Whether a node is `root` or lies beneath it.
fn is_within(cx: &Cx, node: Node, root: Node) -> bool {
    self_and_ancestors(cx, node).any(|found| found == root)
}

copra::export_plugin!(Ui);
