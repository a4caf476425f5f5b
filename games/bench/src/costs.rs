//! Workloads that are measured in memory and instructions rather than in time.

use copra::prelude::*;

use crate::Work;

/// One of the sizes that Linux gives of this process, in bytes.
fn memory(key: &str) -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let size = status.lines().find_map(|line| line.strip_prefix(key)?.strip_suffix("kB"));
    Ok(1024 * size.context("the system does not tell its memory")?.trim().parse::<u64>()?)
}

/// Sprites, with nothing kept of them on the game's side.
pub struct Resident;

impl Resident {
    pub fn new(cx: &Cx, count: usize) -> Result<Self> {
        for i in 0..count {
            let node = cx.spawn().at((i % 1280) as f32, (i / 1280 % 720) as f32);
            node.add(Sprite::from_image("square0"))?;
        }
        Ok(Self)
    }
}

impl Work for Resident {
    fn figures(&self, _: &Cx) -> Result<String> {
        Ok(memory("VmRSS:")?.to_string())
    }
}

/// Loads `nodes.toml` in frame 1, moves all its nodes and reorders its top ones in each of the
/// next two, and destroys it in frame 4.
pub struct Life;

impl Work for Life {
    fn update(&mut self, cx: &Cx) -> Result {
        match cx.time().frame {
            1 => cx.director().replace(cx.load_scene("nodes.toml")?),
            frame @ 2..=3 => {
                cx.scene().set_rotation(cx, frame as f32)?;
                cx.scene().children(cx)?[0].set_z(cx, frame as i32)
            }
            4 => cx.director().replace(cx.new_scene()?),
            _ => Ok(()),
        }
    }

    fn figures(&self, _: &Cx) -> Result<String> {
        Ok(memory("VmHWM:")?.to_string())
    }
}
