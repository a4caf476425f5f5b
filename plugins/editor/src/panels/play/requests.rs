//! The control requests that concern the running game.

use copra::prelude::Vec2;
use copra::{Context, Result};
use serde_json::{Value as Json, json};

use super::test_dialog::TestDialog;
use crate::editor::Editor;
use crate::play::Play;

fn status(play: &Play) -> Json {
    let points = |path: Option<&[Vec2]>| {
        path.map(|path| path.iter().map(Vec2::to_array).collect::<Vec<_>>())
    };
    json!({
        "state": format!("{:?}", play.state()).to_lowercase(),
        "address": play.browser.as_ref().and_then(|browser| browser.address.as_ref()),
        "frame": play.frame(),
        "length": play.length(),
        "edits": play.edited_frames().collect::<Vec<_>>(),
        "failure": play.failure().map(|it| json!({ "frame": it.frame, "message": it.message })),
        "recorded_path": points(play.recorded_path()),
        "predicted_path": points(play.predicted_path()),
    })
}

fn pass_on(play: &mut Play, request: &Json) -> Result<Json> {
    match request["type"].as_str().context("\"request\" must be a request for the game")? {
        "set" | "run" | "spawn" | "destroy" | "emit" | "scene" => {
            play.edit(request.clone()).map(|()| Json::Null)
        }
        name => play.ask(request.clone(), matches!(name, "step" | "input" | "resize"))?.wait(),
    }
}

fn rewind(play: &mut Play, request: &Json) -> Result<Json> {
    play.length().context("nothing has been played")?;
    play.rewind(request["frame"].as_u64().context("\"frame\" must be a whole number from 0")?);
    Ok(Json::Null)
}

pub fn answer(
    editor: &mut Editor,
    test: &mut TestDialog,
    name: &str,
    request: &Json,
) -> Option<Result<Json>> {
    Some(match name {
        "play_status" => Ok(status(&editor.play)),
        "game" => pass_on(&mut editor.play, &request["request"]),
        "rewind" => rewind(&mut editor.play, request),
        "open_recording" => request["file"]
            .as_str()
            .context("\"file\" must be a recording's path")
            .and_then(|file| editor.open_recording(file.as_ref()))
            .map(|()| Json::Null),
        "save_test" => {
            test.save(editor, request["name"].as_str().unwrap_or_default()).map(|()| Json::Null)
        }
        _ => return None,
    })
}
