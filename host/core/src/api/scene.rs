//! `copra.scene/1`, `copra.scene-extras/1` and `copra.node-arrays/1`.

use copra::{Buffer, Wire};
use copra_abi::node_arrays::{Arrays, NodeArrays};
use copra_abi::scene::{Field, Scene};
use copra_abi::scene_extras::SceneExtras;
use copra_abi::{
    Affine, Area, ByValue, Encoded, Host, NodeId, Outcome, RSlice, RSliceMut, RStr, RVec,
};

use super::{caller, guard, quiet};
use crate::scene::NodeFlags;

pub static SCENE: Scene = Scene {
    create,
    destroy,
    exists,
    set_parent,
    parent,
    children,
    find,
    get,
    set,
    get_many,
    set_many,
    to_scene,
    pick,
    get_property,
    set_property,
    watch,
    instantiate,
    save,
};
pub static SCENE_EXTRAS: SceneExtras =
    SceneExtras { scene_of, set_caller, caller: calling_node, keep_files };
pub static NODE_ARRAYS: NodeArrays = NodeArrays { arrays };

extern "C" fn arrays(host: Host) -> *const Arrays {
    caller(host).engine.scene.borrow().lent_arrays()
}

extern "C" fn create(host: Host, parent: NodeId) -> Outcome<NodeId> {
    guard(host, |engine| engine.nodes.create_node(parent))
}

extern "C" fn destroy(host: Host, node: NodeId) -> Outcome {
    guard(host, |engine| engine.nodes.destroy_node(node))
}

extern "C" fn exists(host: Host, node: NodeId) -> bool {
    quiet(host, false, |engine| {
        let scene = engine.scene.borrow();
        scene.try_slot(node).is_some_and(|slot| !scene.is_dying(slot))
    })
}

extern "C" fn set_parent(host: Host, node: NodeId, parent: NodeId) -> Outcome {
    guard(host, |engine| engine.nodes.set_parent(node, parent))
}

extern "C" fn parent(host: Host, node: NodeId) -> Outcome<NodeId> {
    guard(host, |engine| {
        let scene = engine.scene.borrow();
        Ok(scene.shown_parent(scene.slot(node)?).map_or(NodeId::NONE, |parent| scene.id(parent)))
    })
}

extern "C" fn children(host: Host, node: NodeId, out: &mut RVec<NodeId>) -> Outcome {
    guard(host, |engine| {
        let scene = engine.scene.borrow();
        out.extend(scene.children(scene.slot(node)?).map(|child| scene.id(child)));
        Ok(())
    })
}

extern "C" fn find(host: Host, from: NodeId, path: RStr<'_>) -> Outcome<NodeId> {
    guard(host, |engine| {
        let scene = engine.scene.borrow();
        Ok(scene.id(scene.find(scene.slot(from)?, &path)?))
    })
}

extern "C" fn get(host: Host, node: NodeId, field: Field) -> Outcome<[f32; 3]> {
    guard(host, |engine| {
        let scene = engine.scene.borrow();
        scene.get(scene.slot(node)?, field)
    })
}

extern "C" fn set(host: Host, node: NodeId, field: Field, value: ByValue<[f32; 3]>) -> Outcome {
    guard(host, |engine| engine.nodes.set_field(node, field, value.0))
}

extern "C" fn get_many(
    host: Host,
    nodes: RSlice<'_, NodeId>,
    field: Field,
    mut out: RSliceMut<'_, f32>,
) -> Outcome {
    guard(host, |engine| engine.scene.borrow().get_many(&nodes, field, &mut out))
}

extern "C" fn set_many(
    host: Host,
    nodes: RSlice<'_, NodeId>,
    field: Field,
    values: RSlice<'_, f32>,
) -> Outcome {
    guard(host, |engine| engine.nodes.set_fields(&nodes, field, &values))
}

extern "C" fn to_scene(host: Host, node: NodeId) -> Outcome<Affine> {
    guard(host, |engine| {
        let scene = engine.scene.borrow();
        Ok(Affine(scene.to_scene(scene.slot(node)?).to_cols_array()))
    })
}

extern "C" fn pick(host: Host, root: NodeId, area: Area, out: &mut RVec<NodeId>) -> Outcome {
    guard(host, |engine| {
        let scene = &mut *engine.scene.borrow_mut();
        let root = scene.slot(root)?;
        engine
            .drawing
            .borrow_mut()
            .pick(scene, root, area.into(), NodeFlags::empty(), |node| out.push(node));
        Ok(())
    })
}

extern "C" fn get_property(host: Host, node: NodeId, path: RStr<'_>, out: &mut Buffer) -> Outcome {
    guard(host, |engine| engine.nodes.get_property(node, &path, out))
}

extern "C" fn set_property(
    host: Host,
    node: NodeId,
    path: RStr<'_>,
    value: Encoded<'_>,
) -> Outcome {
    guard(host, |engine| {
        engine.nodes.set_property_for(caller(host).plugin, node, &path, value.into())
    })
}

extern "C" fn watch(host: Host, node: NodeId, path: RStr<'_>, wanted: bool) -> Outcome {
    guard(host, |engine| engine.watches.watch(node, &path, wanted))
}

extern "C" fn instantiate(
    host: Host,
    parent: NodeId,
    prefab: RStr<'_>,
    changes: Encoded<'_>,
) -> Outcome<NodeId> {
    guard(host, |engine| {
        engine.scene_files.instantiate(parent, &prefab, Wire::from(changes).decode()?)
    })
}

extern "C" fn save(host: Host, node: NodeId, file: RStr<'_>) -> Outcome {
    guard(host, |engine| {
        engine.info.check_may_write(&file)?;
        engine.scene_files.save(node, &file)
    })
}

extern "C" fn scene_of(host: Host, node: NodeId) -> NodeId {
    quiet(host, None, |engine| engine.nodes.scene_of(node)).unwrap_or_default()
}

extern "C" fn set_caller(host: Host, node: NodeId) -> NodeId {
    caller(host).engine.caller.replace(node)
}

extern "C" fn calling_node(host: Host) -> NodeId {
    caller(host).engine.caller.get()
}

extern "C" fn keep_files(host: Host, node: NodeId, path: RStr<'_>, value: Encoded<'_>) -> Outcome {
    guard(host, |engine| engine.nodes.keep_files(node, &path, value.into()))
}
