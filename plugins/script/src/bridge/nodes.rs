//! Nodes, their components, their actions and their events.

use copra::actions::{Action, RunningAction};
use copra::glam::Affine2;
use copra::glam::Vec2;
use copra::{AnyComponent, AssetPath, Context, Cx, Node, Rect, Result, Value, bail};

use super::state::Encoded;

type Bytes = Box<[u8]>;

fn through(transform: Affine2, point: Vec2, is_inverse: bool) -> Result<Vec2> {
    let moved = if is_inverse { transform.inverse() } else { transform }.transform_point2(point);
    moved.is_finite().then_some(moved).context("the node is scaled to nothing")
}

fn unpack(nodes: &[u8]) -> Vec<Node> {
    nodes.as_chunks().0.iter().map(|&bits| Node::from_bits(u64::from_le_bytes(bits))).collect()
}

fn read_many(cx: &Cx, nodes: &[Node], field: &str) -> Result<Bytes> {
    let width = if matches!(field, "position" | "scale" | "size") { 2 } else { 1 };
    let mut floats = vec![0.0; nodes.len() * width];
    match field {
        "position" => cx.positions(nodes, pairs_mut(&mut floats)),
        "scale" => cx.scales(nodes, pairs_mut(&mut floats)),
        "size" => cx.sizes(nodes, pairs_mut(&mut floats)),
        "rotation" => cx.rotations(nodes, &mut floats),
        "opacity" => cx.opacities(nodes, &mut floats),
        "visible" => cx.visibilities(nodes, &mut floats),
        "active" => cx.active_flags(nodes, &mut floats),
        "z" => cx.z_orders(nodes, &mut floats),
        _ => bail!("a list of nodes has no field \"{field}\""),
    }?;
    Ok(bytemuck::cast_slice(&floats).into())
}

fn pairs_mut(floats: &mut [f32]) -> &mut [Vec2] {
    bytemuck::cast_slice_mut(floats)
}

fn write_many(cx: &Cx, nodes: &[Node], field: &str, bytes: &[u8]) -> Result {
    let floats: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    let pairs = || bytemuck::try_cast_slice(&floats).ok().context("give two numbers for each node");
    match field {
        "position" => cx.set_positions(nodes, pairs()?),
        "scale" => cx.set_scales(nodes, pairs()?),
        "size" => cx.set_sizes(nodes, pairs()?),
        "rotation" => cx.set_rotations(nodes, &floats),
        "opacity" => cx.set_opacities(nodes, &floats),
        "visible" => cx.set_visibilities(nodes, &floats),
        "active" => cx.set_active_flags(nodes, &floats),
        "z" => cx.set_z_orders(nodes, &floats),
        _ => bail!("a list of nodes has no field \"{field}\""),
    }
}

calls! {
    bridge, cx;
    createNode(parent: Node) => parent.spawn(cx).done()?;
    destroyNode(node: Node) => if node.exists(cx) { node.destroy(cx)? };
    nodeExists(node: Node) => node.exists(cx);
    isRunning(node: Node) => node.is_running(cx);
    isShown(node: Node) => node.is_shown(cx);
    isActiveInHierarchy(node: Node) => node.is_active_in_hierarchy(cx);
    parent(node: Node) => node.parent(cx)?;
    setParent(node: Node, parent: Node) => node.set_parent(cx, parent)?;
    children(node: Node) => node.children(cx)?;
    find(node: Node, path: String) => node.find(cx, &path)?;
    tryFind(node: Node, path: String) => node.parent(cx).map(|_| node.find(cx, &path).ok())?;
    getProperty(node: Node, path: String) => node.property::<Encoded>(cx, &path)?;
    setProperty(node: Node, path: String, value: Encoded) => node.set_property(cx, &path, value)?;
    watch(node: Node, path: String, wanted: bool) =>
        if wanted { node.watch(cx, &path)? } else { node.unwatch(cx, &path)? };
    toScene(node: Node, point: Vec2, back: bool) => through(node.scene_transform(cx)?, point, back)?;
    toScreen(node: Node, point: Vec2, back: bool) =>
        through(node.projection(cx)?.to_pointer, point, back)?;
    bounds(node: Node) => node.bounds(cx)?;
    overlaps(node: Node, area: Rect) => node.overlaps(cx, area)?;
    pick(node: Node, area: Rect) => node.pick_area(cx, area)?;
    instantiate(parent: Node, prefab: String, changes: Value) =>
        parent.instantiate_with(cx, &prefab, &changes)?;
    save(node: Node, path: String) => match path.starts_with(AssetPath::USER) {
        true => node.save(cx, &path)?,
        false => bail!("{path}: a script can save only to a path that begins with user://"),
    };

    pack(nodes: Vec<Node>) => nodes.iter().flat_map(|it| it.to_bits().to_le_bytes()).collect::<Bytes>();
    getMany(nodes: Bytes, field: String) => read_many(cx, &unpack(&nodes), &field)?;
    setMany(nodes: Bytes, field: String, values: Bytes) =>
        write_many(cx, &unpack(&nodes), &field, &values)?;

    addComponent(node: Node, name: String, properties: Value) => node.add_named(cx, &name, &properties)?;
    components(node: Node, name: String) => node.components_named(cx, &name)?;
    removeComponent(it: AnyComponent) => if it.exists(cx) { it.remove(cx)? };
    componentExists(it: AnyComponent) => it.exists(cx);
    nodeOf(it: AnyComponent) => it.type_name(cx).map(|_| it.node())?;
    typeName(it: AnyComponent) => it.type_name(cx)?.to_owned();
    isEnabled(it: AnyComponent) => it.is_enabled(cx)?;
    setEnabled(it: AnyComponent, enabled: bool) => it.set_enabled(cx, enabled)?;
    get(it: AnyComponent, key: String) => it.property::<Encoded>(cx, &key)?;
    set(it: AnyComponent, key: String, value: Encoded) => it.set_property(cx, &key, value)?;

    run(node: Node, action: Action) => node.run(cx, action)?;
    isActionRunning(action: RunningAction) => action.is_running(cx);
    controlAction(action: RunningAction, control: String) => match &*control {
        "pause" => action.pause(cx),
        "resume" => action.resume(cx),
        _ => action.stop(cx),
    };
    controlActions(node: Node, tag: String, control: String) => match &*control {
        "pause" => node.pause_tagged(cx, &tag)?,
        "resume" => node.resume_tagged(cx, &tag)?,
        _ => node.stop_tagged(cx, &tag)?,
    };
    countActions(node: Node, tag: String) => node.tagged_count(cx, &tag)?;

    emit(node: Node, name: String, data: Encoded) => node.emit_named(cx, &name, &data)?;
    hear(name: String, wanted: bool) => match wanted {
        true => bridge.heard.borrow_mut().insert(name),
        false => bridge.heard.borrow_mut().remove(&name),
    };
    hearInGame(wanted: bool) => bridge.game_hears_events.set(wanted);
}
