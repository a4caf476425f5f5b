//! `copra.components/1` and `copra.events/1`.

use copra::{Buffer, Encoder, Error, Property};
use copra_abi::components::{Components, Placement};
use copra_abi::events::{Event, Events};
use copra_abi::{ComponentId, Encoded, Failure, Host, NodeId, Outcome, RStr, RVec};

use super::{caller, guard, quiet};

pub static COMPONENTS: Components =
    Components { add, remove, list, placement, get, set, set_enabled, redraw, catalog, report };
pub static EVENTS: Events = Events { emit, listen };

extern "C" fn add(
    host: Host,
    node: NodeId,
    type_name: RStr<'_>,
    properties: Encoded<'_>,
) -> Outcome<ComponentId> {
    guard(host, |engine| {
        let type_name = engine.plugins.types()?.name_for(caller(host).plugin, &type_name);
        engine.components.add_component(node, type_name, properties.into(), true)
    })
}

extern "C" fn remove(host: Host, component: ComponentId) -> Outcome {
    guard(host, |engine| engine.components.remove_component(component))
}

extern "C" fn list(
    host: Host,
    node: NodeId,
    type_name: RStr<'_>,
    out: &mut RVec<ComponentId>,
) -> Outcome {
    guard(host, |engine| {
        let (scene, components) = (engine.scene.borrow(), engine.components.table.borrow());
        let type_name = engine.plugins.types()?.name_for(caller(host).plugin, &type_name);
        let wanted = |&id: &ComponentId| {
            type_name.is_empty()
                || engine.components.component(id).is_ok_and(|(_, kind)| kind.name == type_name)
        };
        out.extend(components.of(&scene, scene.slot(node)?).filter(wanted));
        Ok(())
    })
}

extern "C" fn placement(host: Host, component: ComponentId) -> Outcome<Placement> {
    guard(host, |engine| {
        let (types, placement) = (engine.plugins.types()?, engine.components.placement(component)?);
        let type_name = types.name_for(caller(host).plugin, placement.type_name.as_str()).into();
        Ok(Placement { type_name, ..placement })
    })
}

extern "C" fn get(host: Host, component: ComponentId, key: RStr<'_>, out: &mut Buffer) -> Outcome {
    guard(host, |engine| engine.components.get_component_property(component, &key, out))
}

extern "C" fn set(
    host: Host,
    component: ComponentId,
    key: RStr<'_>,
    value: Encoded<'_>,
) -> Outcome {
    guard(host, |engine| engine.components.set_component_property(component, &key, value.into()))
}

extern "C" fn set_enabled(host: Host, component: ComponentId, enabled: bool) -> Outcome {
    guard(host, |engine| engine.components.set_enabled(component, enabled))
}

extern "C" fn redraw(host: Host, component: ComponentId) -> Outcome {
    guard(host, |engine| {
        let mut components = engine.components.table.borrow_mut();
        components.get(component).map(|_| components.redraw(component))
    })
}

extern "C" fn catalog(host: Host, out: &mut Buffer) -> Outcome {
    guard(host, |engine| engine.plugins.catalog().map(|all| all.encode(&mut Encoder::new(out))))
}

extern "C" fn report(host: Host, component: ComponentId, failure: Failure) {
    quiet(host, (), |engine| {
        engine.components.component_failed(component, Error::from_failure(failure))
    });
}

extern "C" fn emit(host: Host, event: &Event<'_>) -> Outcome {
    guard(host, |engine| {
        engine.dispatcher.emit_for(caller(host).plugin, event.node, &event.name, event.data.into())
    })
}

extern "C" fn listen(host: Host, component: ComponentId, name: RStr<'_>, wanted: bool) -> Outcome {
    guard(host, |engine| engine.dispatcher.listen(component, &name, wanted))
}
