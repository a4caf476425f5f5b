//! `copra.actions/1`.

use copra_abi::actions::{Actions, Control};
use copra_abi::{ActionId, Encoded, Host, NodeId, Outcome, RStr};

use super::{caller, guard, quiet};

pub static ACTIONS: Actions = Actions { run, control, control_all, is_running, count };

extern "C" fn run(host: Host, node: NodeId, action: Encoded<'_>, timer: bool) -> Outcome<ActionId> {
    guard(host, |engine| engine.nodes.run_action(node, action.into(), timer, caller(host).plugin))
}

extern "C" fn control(host: Host, action: ActionId, control: Control) {
    quiet(host, (), |engine| {
        engine.actions.borrow_mut().control(&mut engine.scene.borrow_mut(), action, control)
    });
}

extern "C" fn control_all(host: Host, node: NodeId, tag: RStr<'_>, control: Control) -> Outcome {
    guard(host, |engine| engine.nodes.control_actions(node, &tag, control))
}

extern "C" fn is_running(host: Host, action: ActionId) -> bool {
    quiet(host, false, |engine| engine.actions.borrow().is_running(action))
}

extern "C" fn count(host: Host, node: NodeId, tag: RStr<'_>) -> Outcome<u32> {
    guard(host, |engine| {
        let scene = engine.scene.borrow();
        Ok(engine.actions.borrow().tagged(&scene, scene.slot(node)?, &tag).count() as u32)
    })
}
