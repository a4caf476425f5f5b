//! Whole frames, on a platform that lives in memory and with no plugins.

mod actions;
mod director;
mod input;
mod replay;
mod scene_files;

use std::path::Path;
use std::time::Duration;

use copra::Result;
use copra::records::RunInfo;
use copra_abi::NodeId;
use copra_abi::scene::Field;
use glam::{Vec2, vec2};

use crate::api;
use crate::config::Config;
use crate::engine::Engine;
use crate::files::Files;
use crate::ids::NodeSlot;
use crate::platform::{FileSystem, MemoryFiles, Platform};
use crate::plugins::Providers;
use crate::scene::STAGE;

#[derive(Default)]
struct InMemory(MemoryFiles);

impl Platform for InMemory {
    fn files(&self) -> &dyn FileSystem {
        &self.0
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

#[derive(Clone, Copy)]
struct Game(&'static Engine);

impl Game {
    /// An engine that has not begun, with these scenes and prefabs.
    fn with_files(files: &[(&str, &str)]) -> Self {
        let platform = Box::leak(Box::<InMemory>::default());
        for (name, text) in files {
            let text = format!("format = 1\n{text}");
            platform.0.write(&Path::new("/").join(name), text.as_bytes()).unwrap();
        }
        let (config, mut info) = (Config::from_layers([]).unwrap(), RunInfo::default());
        info.headless = true;
        let files = Files::new(&platform.0, vec!["/".into()]);
        let engine = Engine::new(platform, config, info, &[], Providers::default(), files);
        api::load_plugins(engine).unwrap();
        Self(engine)
    }

    fn begin(self, scene: &str) -> Result<Self> {
        self.0.begin(Some(&*self.0.documents.read_document(scene)?))?;
        self.0.step(0.0);
        Ok(self)
    }

    /// One that has run its first frame, which takes no time.
    fn with_nodes(nodes: &str) -> Self {
        Self::with_files(&[("a.toml", &format!("nodes = [{nodes}]"))]).begin("a.toml").unwrap()
    }

    /// Runs frames of a tenth of a second.
    fn step(self, frames: usize) -> Self {
        (0..frames).for_each(|_| self.0.step(0.1));
        self
    }

    fn find(self, name: &str) -> Option<NodeId> {
        let scene = self.0.scene.borrow();
        let found = scene.subtree(STAGE).find(|&slot| scene.name(slot) == name);
        found.map(|slot| scene.id(slot))
    }

    fn position(self, name: &str) -> Vec2 {
        let slot = NodeSlot::of(self.find(name).expect("it is on the stage"));
        let [x, y, _] = self.0.scene.borrow().get(slot, Field::POSITION).unwrap();
        (vec2(x, y) * 1000.0).round() / 1000.0
    }

    fn load_scene(self, file: &str) -> NodeId {
        let doc = self.0.documents.read_document(file).unwrap();
        self.0.scene_files.build_scene(Some(&doc)).unwrap()
    }
}
