//! The game's cameras and parallax in the scene view, and maps.

use copra_testing::{Launch, Picture, json};

use crate::harness::Driver;
use crate::view::{assert_color, at, block, click, drag, look, open, pull};

const ORANGE: [u8; 3] = [0xe0, 0x80, 0x30];
const BACKGROUND: [u8; 3] = [0x18, 0x20, 0x30];

/// The camera shows `hero` in the middle at twice its size, and `hill` has scrolled by [340, 60].
fn world() -> Driver {
    let camera = "[[nodes]]\nname = 'world'\n\
        components = [{ type = 'camera', follow = 'hero', zoom = 2, smoothing = 0.5 }]\n";
    let hill = block("hill", [560, 180]).replace("[{", "[{ type = 'parallax' }, {");
    let children = [hill, block("hero", [1000, 300]), block("coin", [1100, 350])].concat();
    let children = children.replace("[[nodes]]", "[[nodes.children]]");
    let mut editor = open(&format!("{camera}{children}{}", block("hud", [40, 330])));
    editor.command("Snap to Nodes");
    editor
}

/// Whether the violet of a camera's frame is near a point of the scene.
fn has_frame_at(editor: &mut Driver, point: [i32; 2]) -> bool {
    let ([x, y], picture) = (at(editor, point), editor.picture());
    let is_violet = |[red, green, blue]: [u8; 3]| blue > 150 && red > green.saturating_add(15);
    (0..25).any(|it| is_violet(picture.pixel(x as u32 + it % 5 - 2, y as u32 + it / 5 - 2)))
}

#[test]
fn a_cameras_frame_is_around_what_it_follows_and_stays_in_its_bounds() {
    let mut editor = world();
    look(&mut editor, [850, 250], 1.0);
    assert_color(editor.shot("camera-frame"), [570, 185], ORANGE);
    assert!(has_frame_at(&mut editor, [840, 300]) && has_frame_at(&mut editor, [1000, 390]));
    drag(&mut editor, [1010, 303], [960, 303]);
    assert!(has_frame_at(&mut editor, [790, 300]) && !has_frame_at(&mut editor, [840, 300]));
    editor.set("world", "camera.bounds", json!([0, 0, 1000, 1000]));
    assert!(has_frame_at(&mut editor, [680, 300]));
    assert!(!has_frame_at(editor.command("Show Outlines"), [680, 300]));
}

#[test]
fn looking_through_the_cameras_gives_the_games_own_picture() {
    let mut editor = world();
    editor.command("Look Through Cameras").shot("camera-through");
    let game = Launch::run(editor.path("scene.toml")).start().step(1).screenshot();
    let places = [[320, 180], [355, 195], [520, 280], [120, 60], [40, 330]];
    for [x, y] in places {
        game.assert_at(x, y, ORANGE);
        assert_color(&mut editor, [x as i32, y as i32], ORANGE);
    }
    assert_color(&mut editor, [570, 185], BACKGROUND);
    assert_color(editor.command("Look Through Cameras"), [570, 185], ORANGE);
}

#[test]
fn through_the_cameras_clicks_and_drags_act_on_what_is_seen() {
    let mut editor = world();
    let before = editor.command("Look Through Cameras").text();
    assert_eq!(click(&mut editor, [550, 290]), json!(["coin"]));
    pull(&mut editor, "Move X", [-41, 0]);
    assert_eq!(editor.get("coin", "position").as_array().unwrap()[1], 350);
    assert!([1079, 1080].contains(&editor.get("coin", "position.x").as_i64().unwrap()));
    assert_eq!(editor.command("Undo").press("up").get("coin", "position"), json!([1100, 351]));
    editor.command("Undo").command("Snap to Grid").shot("camera-grid");
    drag(&mut editor, [500, 270], [480, 250]);
    assert_eq!(editor.get("coin", "position"), json!([1088, 336]));
    assert_eq!(editor.command("Snap to Grid").command("Undo").text(), before);

    // The camera waits until the node that it follows is let go.
    let (from, to) = (at(&mut editor, [300, 170]), at(&mut editor, [200, 170]));
    assert_color(editor.hold_between(from, to), [190, 165], ORANGE);
    assert_color(editor.let_go(), [190, 165], BACKGROUND);
    assert_eq!(editor.get("hero", "position"), json!([950, 300]));
}

#[test]
fn a_layer_that_has_scrolled_is_moved_from_where_its_file_puts_it() {
    let mut editor = world();
    editor.command("Look Through Cameras");
    drag(&mut editor, [100, 50], [140, 70]);
    assert_eq!(editor.get("hill", "position"), json!([580, 190]));
    assert_color(&mut editor, [190, 65], ORANGE);

    // That is the very position that it has scrolled to.
    look(editor.set("hill", "position", json!([920, 250])), [800, 180], 1.0);
    let shown = json!({ "type": "get", "node": "hill", "property": "position" });
    assert_eq!(
        editor.request(json!({ "type": "stage", "request": shown })),
        json!([1260.0, 310.0])
    );
}

#[test]
fn through_a_camera_its_own_handles_and_dropped_files_are_in_its_world() {
    let mut editor = world();
    editor.set("world", "camera.bounds", json!([900, 0, 900, 600])).command("Look Through Cameras");
    look(editor.select(&["world"]).press("q"), [320, 180], 1.0);
    pull(&mut editor, "camera.bounds Left", [-40, 0]);
    assert_eq!(editor.get("world", "camera.bounds"), json!([880, 0, 920, 600]));

    editor.command("Undo").command("New Prefab…").type_text("gem").press("enter");
    editor.open("scene.toml").select(&["coin"]);
    let (from, to) = (editor.centre("Assets/gem.toml"), at(&mut editor, [420, 80]));
    editor.drag_between(from, to);
    assert_eq!(editor.get("world/gem", "position"), json!([1110, 250]));
}

/// A map with one tile at its lower left, in a layer that has these attributes.
fn map(tile: u32, attributes: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='1' height='1' tilewidth='32' tileheight='32'>
        <tileset firstgid='1' tilewidth='32' tileheight='32' tilecount='2' columns='2'>
        <image source='tiles.png' width='64' height='32'/></tileset>
        <layer name='a' width='1' height='1' {attributes}><data encoding='csv'>{tile}</data></layer></map>"
    )
}

#[test]
fn a_map_shows_as_soon_as_it_is_saved_and_its_layers_follow_the_games_screen() {
    let tiles =
        Picture::from_fn(64, 32, |x, _| if x < 32 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let scene = "format = 1\ndesign_size = [640, 360]\n[[nodes]]\nposition = [100, 100]\n\
        anchor = [0, 0]\ncomponents = [{ type = 'tilemap', map = 'level.tmx' }]\n";
    let launch = Driver::launch(&["project"]).file("project/scene.toml", scene);
    let launch =
        launch.file("project/tiles.png", tiles.to_png()).file("project/level.tmx", map(1, ""));
    let mut editor = Driver::start(launch);
    look(&mut editor, [320, 180], 1.0);
    assert_color(&mut editor, [116, 116], [255, 0, 0]);

    // As Tiled saves: to another file, which then takes the map's place.
    std::fs::write(editor.path("level.tmp"), map(2, "parallaxx='0.5'")).unwrap();
    std::fs::rename(editor.path("level.tmp"), editor.path("level.tmx")).unwrap();
    let [x, y] = at(&mut editor, [226, 116]);
    editor.wait_until(|editor| editor.picture().pixel(x as u32, y as u32) == [0, 0, 255]);
    look(&mut editor, [420, 180], 1.0);
    assert_color(&mut editor, [226, 116], [0, 0, 255]);
}
