//! The host's own interfaces.

use copra::prelude::*;
use copra::window::{CursorShape, KeyboardKind};

pub fn nodes(cx: &Cx, room: Node) -> Result {
    let case = room.spawn(cx).name("case").done()?;
    // The arrays that the host lends move as they grow.
    let crowd = (0..3000).map(|_| case.spawn(cx).done()).collect::<Result<Vec<_>>>()?;
    let coin = crowd[2999];
    case.set_position(cx, [10.0, 20.0])?;
    case.set_scale(cx, 2.0)?;
    coin.translate(cx, [1.0, 3.0])?;
    coin.set_rotation(cx, 90.0)?;
    assert_eq!(coin.scene_position(cx)?, vec2(12.0, 26.0));
    assert_eq!((coin.property::<f32>(cx, "rotation")?, coin.rotation(cx)?), (90.0, 90.0));
    assert!(coin.set_position(cx, [f32::NAN, 0.0]).is_err());

    let mut projections = Vec::new();
    coin.projections(cx, &mut projections)?;
    assert_eq!(projections.len(), 1);
    case.set_active(cx, false)?;
    assert!(!coin.is_shown(cx) && !cx.is_editing());
    case.destroy(cx)?;
    assert!(!coin.exists(cx) && Node::NONE.position(cx).is_err());
    Ok(())
}

pub fn files(cx: &Cx, _: Node) -> Result {
    let files = cx.user_files();
    files.write("user://notes/a.txt", "kept")?;
    assert_eq!(files.list("user://notes")?, ["user://notes/a.txt"]);
    assert_eq!(cx.read_text("user://notes/a.txt")?, "kept");
    files.remove("user://notes/a.txt")?;
    assert!(!files.exists("user://notes/a.txt")?);
    assert_eq!(cx.list_assets("locales")?, ["locales/en.ftl", "locales/zh-CN.ftl"]);
    Ok(())
}

pub fn window(cx: &Cx, room: Node) -> Result {
    let window = cx.window()?;
    window.set_clipboard(cx, "猫")?;
    window.set_cursor(cx, CursorShape::Hand)?;
    window.enable_keyboard(cx, room, Rect::new(0.0, 0.0, 1.0, 9.0), KeyboardKind::Number)?;
    window.disable_input_method(cx, room)?;
    assert_eq!((&*window.clipboard(cx)?, window.get(cx, "cursor")?), ("猫", "hand".into()));
    assert_eq!((window.scale_factor(cx)?, window.is_recording(cx)?), (1.0, false));
    assert_eq!(cx.safe_area(), Rect::new(0.0, 0.0, 200.0, 90.0));
    Ok(())
}
