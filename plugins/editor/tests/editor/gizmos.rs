//! The handles that the standard plugins declare for their components.

use copra_testing::json;

use crate::harness::{Driver, SIZE, sample_folder};
use crate::view::{at, look, open, pull};

fn node(keys: &str, components: &str) -> String {
    format!("[[nodes]]\nname = 'it'\nposition = [320, 180]\n{keys}\ncomponents = [{components}]\n")
}

#[test]
fn a_colliders_side_is_dragged_in_its_scaled_nodes_space() {
    let colliders = "{ type = 'collider', size = [40, 20] }, { type = 'collider', shape = 'circle', radius = 10, offset = [0, 50] }";
    let mut editor = open(&node("scale = 2\nsize = [300, 8]", colliders));
    editor.command("Snap to Nodes").select(&["it"]).press("q").shot("gizmo-colliders");
    pull(&mut editor, "collider.size Right", [20, 0]);
    pull(&mut editor, "collider@1.radius Top", [0, 10]);
    let text = editor.text();
    assert!(
        text.contains("size = [50, 20], offset = [5, 0] }") && text.contains("radius = 15,"),
        "{text}"
    );
}

#[test]
fn a_polygons_points_are_moved_added_and_removed() {
    let mut editor = open(&node(
        "",
        "{ type = 'collider', shape = 'polygon', points = [[-40, 30], [40, 30], [40, 90]] }",
    ));
    let before = editor.command("Snap to Nodes").select(&["it"]).press("q").text();
    pull(&mut editor, "collider.points New Point 3", [-30, 30]);
    pull(&mut editor, "collider.points Point 0", [-10, 0]);
    assert_eq!(
        editor.get("it", "collider.points"),
        json!([[-50, 30], [40, 30], [40, 90], [-30, 90]])
    );
    editor
        .shot("gizmo-polygon")
        .right_click("collider.points Point 1")
        .right_click("collider.points Point 1");
    assert_eq!(editor.get("it", "collider.points"), json!([[-50, 30], [40, 90], [-30, 90]]));
    assert_eq!(editor.command("Undo").command("Undo").command("Undo").text(), before);
}

#[test]
fn a_joints_far_anchor_is_in_the_other_nodes_space() {
    let joint = "{ type = 'body' }, { type = 'joint', kind = 'rope', other = 'hook', other_anchor = [10, 0], length = 90 }";
    let hook = "[[nodes]]\nname = 'hook'\nposition = [260, 240]\nrotation = 90\ncomponents = [{ type = 'body', kind = 'static' }]\n";
    let mut editor = open(&(node("", joint) + hook));
    editor.select(&["it"]).press("q").shot("gizmo-joint");
    assert_eq!(editor.centre("joint.other_anchor"), at(&mut editor, [260, 230]));
    pull(&mut editor, "joint.other_anchor", [20, 0]);
    assert_eq!(editor.get("it", "joint.other_anchor"), json!([10, 20]));
}

#[test]
fn a_shape_of_a_drawing_has_handles() {
    let shapes = "{ type = 'draw', shapes = [\n  { type = 'dot', center = [-90, 20], radius = 30, color = '#4070d0' }, # first\n  \
                  { type = 'arc', center = [60, 20], radius = 50, start = 0, sweep = 90, width = 6 },\n] }";
    let mut editor = open(&node("", shapes));
    let before = editor.select(&["it"]).press("q").shot("gizmo-shapes").text();
    pull(&mut editor, "draw.shapes.1.sweep", [-50, -50]);
    assert_eq!(editor.text(), before.replace("sweep = 90", "sweep = 180"));
}

#[test]
fn a_sprites_insets_are_dragged() {
    let picture = std::fs::read(sample_folder("../host/templates/game/assets/brick.png")).unwrap();
    let mut editor = open("");
    std::fs::write(editor.path("brick.png"), picture).unwrap();
    let sprite = json!({ "type": "sprite", "image": "brick.png", "insets": [4, 4, 4, 4] });
    let child =
        json!({ "name": "it", "position": [320, 180], "size": [120, 60], "components": [sprite] });
    editor.request(json!({ "type": "spawn", "node": "", "child": child }));
    look(&mut editor, [320, 180], 4.0);
    editor.select(&["it"]).press("q").shot("gizmo-insets");
    pull(&mut editor, "sprite.insets Right", [-20, 0]);
    assert_eq!(editor.get("it", "sprite.insets"), json!([4, 4, 9, 4]));
}

#[test]
fn particles_move_only_while_their_node_is_selected_and_never_reach_the_file() {
    let mut editor =
        open(&node("", "{ type = 'particles', preset = 'fire', position_variance = [30, 5] }"));
    let (before, [x, y]) = (editor.text(), at(&mut editor, [325, 190]));
    let flames = |editor: &mut Driver| {
        let picture = editor.picture();
        (0..60).map(|up| picture.at(x as u32, (SIZE[1] - y) as u32 + up)).collect::<Vec<_>>()
    };
    let still = flames(&mut editor);
    assert_eq!(flames(&mut editor), still);
    let first = flames(editor.select(&["it"]).press("q"));
    assert!((0..100).any(|_| flames(&mut editor) != first), "the fire stands still");
    assert_eq!(editor.shot("gizmo-particles").text(), before);
}
