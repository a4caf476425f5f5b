//! `copra.director/1`.

use copra::{Wire, bail};
use copra_abi::director::{Change, Director, Stage};
use copra_abi::{Encoded, Host, NodeId, Outcome, RStr};

use super::{caller, guard, quiet};
use crate::director::SceneChange;

pub static DIRECTOR: Director =
    Director { stage, load_scene, configure, change, set_paused, set_time_scale };

extern "C" fn stage(host: Host) -> Stage {
    let none = NodeId::NONE;
    let empty = Stage {
        scene: none,
        persistent: none,
        depth: 0,
        time_scale: 1.0,
        paused: false,
        in_transition: false,
    };
    quiet(host, empty, |engine| engine.director.stage())
}

extern "C" fn load_scene(host: Host, path: RStr<'_>) -> Outcome<NodeId> {
    guard(host, |engine| {
        let doc = (!path.is_empty()).then(|| engine.documents.read_document(&path)).transpose()?;
        engine.scene_files.build_scene(doc.as_deref())
    })
}

extern "C" fn configure(host: Host, scene: NodeId, settings: Encoded<'_>) -> Outcome {
    guard(host, |engine| engine.director.configure_scene(scene, settings.into()))
}

extern "C" fn change(
    host: Host,
    change: Change,
    scene: NodeId,
    transition: Encoded<'_>,
) -> Outcome {
    guard(host, |engine| {
        let (transition, asked_by) = (Wire::from(transition).decode()?, Some(caller(host).plugin));
        engine.director.change_scene(SceneChange { change, scene, transition, asked_by })
    })
}

extern "C" fn set_paused(host: Host, paused: bool) {
    quiet(host, (), |engine| engine.director.state.borrow_mut().paused = paused);
}

extern "C" fn set_time_scale(host: Host, scale: f32) -> Outcome {
    guard(host, |engine| {
        if !(0.0..=1000.0).contains(&scale) {
            bail!("the time scale must be from 0 to 1000, not {scale}");
        }
        engine.director.state.borrow_mut().time_scale = scale;
        Ok(())
    })
}
