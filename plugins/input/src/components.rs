//! The components of an options screen. Components get no updates while the director is paused, so
//! the plugin sets their texts.

use copra::AnyComponent;
use copra::prelude::*;
use copra_input::{
    BindingTextDef, Device, InputActionsProvider, RebindDef, Rebinding, ResetBindingsDef,
};

use crate::input::Input;

/// Checks the names that a component has been given, and has its text set.
fn configure(cx: &Cx, action: &str, player: u32) -> Result {
    let mut input = cx.plugin::<Input>()?;
    input.map.action(action).map_err(|error| error.in_key("action"))?;
    input.map.player(player).map_err(|error| error.in_key("player"))?;
    input.are_texts_stale = true;
    Ok(())
}

fn is_own_click(cx: &Cx, event: &Event<'_>) -> bool {
    event.is_a::<Clicked>() && event.node() == cx.node()
}

fn need_button(cx: &Cx, node: Node, kind: &str) -> Result<Button> {
    node.try_component::<Button>(cx).context(format_args!("{kind} needs a button on its node"))
}

/// The node's button or label, either of which has a `text`.
fn text_holder(cx: &Cx, node: Node) -> Result<AnyComponent> {
    let button = node.try_component::<Button>(cx).map(|button| *button);
    let holder = button.or_else(|| node.try_component::<Label>(cx).map(|label| *label));
    holder.context("binding_text needs a label or a button on its node")
}

/// Makes its node's button show a binding of an action, and capture a new one when it is clicked.
#[derive(Default, Properties)]
pub struct Rebind {
    #[property(flatten)]
    def: RebindDef,
}

impl Component for Rebind {
    const TYPE: &'static str = "rebind";

    fn on_load(&mut self, cx: &Cx) -> Result {
        configure(cx, &self.def.action, self.def.player)
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.on_load(cx)
    }

    fn on_check(&mut self, cx: &Cx) -> Result {
        need_button(cx, cx.node(), Self::TYPE).map(drop)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if !is_own_click(cx, event) {
            return Ok(());
        }
        let (def, mut how) = (&self.def, Rebinding::new(&self.def.action, self.def.player));
        (how.device, how.index, how.conflict) = (def.device, def.index, def.conflict);
        how.cancel_keys.clone_from(&def.cancel_keys);
        cx.plugin::<Input>()?.begin_capture(cx, how, Some(cx.component()))
    }
}

fn is_capturing(input: &Input, component: AnyComponent) -> bool {
    input.capture.as_ref().is_some_and(|capture| capture.component == Some(component))
}

/// Makes its node's label or button show a binding of an action.
#[derive(Default, Properties)]
pub struct BindingText {
    #[property(flatten)]
    def: BindingTextDef,
}

impl Component for BindingText {
    const TYPE: &'static str = "binding_text";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        configure(cx, &self.def.action, self.def.player)
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.on_load(cx)
    }

    fn on_check(&mut self, cx: &Cx) -> Result {
        text_holder(cx, cx.node()).map(drop)
    }
}

/// Makes a click on its node's button restore the config's bindings.
#[derive(Default, Properties)]
pub struct ResetBindings {
    #[property(flatten)]
    def: ResetBindingsDef,
}

impl Component for ResetBindings {
    const TYPE: &'static str = "reset_bindings";

    fn on_load(&mut self, cx: &Cx) -> Result {
        let player = cx.plugin::<Input>()?.map.player(self.def.player.unwrap_or(1));
        player.map(drop).map_err(|error| error.in_key("player"))
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    fn on_check(&mut self, cx: &Cx) -> Result {
        need_button(cx, cx.node(), Self::TYPE).map(drop)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if is_own_click(cx, event) {
            cx.plugin::<Input>()?.reset(cx, None, self.def.player)
        } else {
            Ok(())
        }
    }
}

fn show_rebind(input: &mut Input, cx: &Cx, handle: Handle<Rebind>) -> Result {
    let def = handle.get(cx)?.def.clone();
    let owner = input.owner(cx, &def.action, def.player)?;
    let text = match is_capturing(input, *handle) {
        true if !def.prompt.is_empty() => def.prompt,
        true if def.device == Some(Device::Pad) => "Press a button".to_owned(),
        true => "Press a key".to_owned(),
        false => {
            input.shown_name(cx, owner, def.device, def.index as usize)?.unwrap_or(def.unbound)
        }
    };
    need_button(cx, handle.node(), Rebind::TYPE)?.set_text(cx, text)
}

fn show_text(input: &mut Input, cx: &Cx, handle: Handle<BindingText>) -> Result {
    let def = handle.get(cx)?.def.clone();
    let owner = input.owner(cx, &def.action, def.player)?;
    let text = input.shown_name(cx, owner, def.device, def.index as usize)?;
    text_holder(cx, handle.node())?.set_property(cx, "text", text.unwrap_or(def.unbound))
}

pub fn update_all(input: &mut Input, cx: &Cx) -> Result {
    // A button that has gone could not show that the game is waiting for a key.
    if let Some(capturing) = input.capture.as_ref().and_then(|capture| capture.component)
        && !cx.all::<Rebind>()?.any(|it| *it == capturing && it.node().is_shown(cx))
    {
        input.end_capture(cx, None)?;
    }
    if !std::mem::take(&mut input.are_texts_stale) {
        return Ok(());
    }
    for handle in cx.all::<Rebind>()? {
        show_rebind(input, cx, handle).unwrap_or_else(|error| handle.report_failure(cx, error));
    }
    for handle in cx.all::<BindingText>()? {
        show_text(input, cx, handle).unwrap_or_else(|error| handle.report_failure(cx, error));
    }
    Ok(())
}
