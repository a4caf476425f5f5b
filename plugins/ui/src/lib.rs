//! Buttons and other controls, menus, pinning and focus.
//!
//! Components get no updates while the director is paused, so the plugin drives them all.

mod controls;
mod direction;
mod focus;
mod internal_node;
mod layout;
mod look;
mod scope;
mod shape;

use copra::AnyComponent;
use copra::prelude::*;

use controls::{Button, Slider, TextField, Toggle, Widget};
use layout::{Menu, Pin, ScrollView};

#[derive(Default)]
struct Ui {
    focus: focus::Focus,
    /// The screen's scale when the controls last drew their smooth edges.
    scale: Vec2,
}

impl Plugin for Ui {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.config::<look::Theme>();
        registry.component::<Widget<Button>>().component::<Widget<Toggle>>();
        registry.component::<Widget<Slider>>().component::<Widget<TextField>>();
        registry.component::<Menu>().component::<Pin>().component::<ScrollView>();
        registry.component::<scope::Modal>();
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        self.focus.on_event(cx, event)
    }

    fn update(&mut self, cx: &Cx) -> Result {
        self.focus.poll_gamepad(cx)
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        layout::arrange_all(cx)?;
        self.focus.finish_frame(cx)?;
        if std::mem::replace(&mut self.scale, cx.screen().scale) != self.scale {
            let active = cx.state::<controls::active::ActiveControls>();
            controls::all(cx)?.for_each(|control| active.insert(control));
        }
        for control in controls::active::all(cx) {
            let refreshed = control.with(cx, |control| control.refresh(cx))?;
            report_error(cx, control.component(), refreshed);
        }
        Ok(())
    }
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
