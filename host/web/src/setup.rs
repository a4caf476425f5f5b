//! From what the page has downloaded to an engine with its plugins loaded.

use std::path::Path;
use std::rc::Rc;

use copra::records::RunInfo;
use copra::{AssetPath, Properties, Result};
use copra_core::api;
use copra_core::config::{Config, file_layer};
use copra_core::document::{Doc, Origin, Plain, check_fields, parse_json};
use copra_core::engine::Engine;
use copra_core::files::{Files, UserFolder};
use copra_core::platform::FileSystem;
use copra_core::plugins::{Library, Providers, leave_out_displaced, load_order};
use copra_core::replay::Player;
use glam::UVec2;

use crate::browser::Browser;
use crate::files::{GAME, PageFiles, USER};
use crate::modules;

/// `Launch` in `page/host.ts` says what these are.
#[derive(Default, Properties)]
pub struct Launch {
    game: String,
    scripts: bool,
    folder: String,
    modules: Vec<Module>,
    /// A whole number, of up to 53 bits.
    seed: f64,
    pub shipped: bool,
    replay: Option<String>,
    pub record: bool,
    pub frames: Option<u32>,
    pub fps: Option<f64>,
    size: Option<UVec2>,
    pub watching: bool,
}

#[derive(Default, Properties)]
struct Module {
    name: String,
    header: u32,
    standard: bool,
}

impl Launch {
    pub fn read(json: &str) -> Result<Self> {
        let doc = parse_json(json, &Origin::labelled("the page".to_owned()))?;
        check_fields(&doc, "launch", &Self::fields(), &[], &mut Plain { bare_names: false })?.to()
    }
}

/// An engine that waits for a renderer and a size.
pub struct Loaded {
    pub engine: &'static Engine,
    pub files: &'static PageFiles,
    pub first_scene: Option<Rc<Doc>>,
    /// The framebuffer that the flags or the recording ask for.
    pub size: Option<UVec2>,
}

fn open_libraries(launch: &Launch, providers: &mut Providers) -> Result<Vec<Library>> {
    let open = |module: &Module| {
        let library = modules::open(&module.name, module.header as usize, &mut providers.layouts)?;
        Ok(Library { is_standard: module.standard, ..library })
    };
    let mut libraries = launch.modules.iter().map(open).collect::<Result<_>>()?;
    leave_out_displaced(&mut libraries, providers);
    load_order(libraries, providers)
}

pub fn load(launch: &Launch) -> Result<Loaded> {
    let disk: &'static PageFiles = Box::leak(Box::new(PageFiles::new()?));
    let config_file = AssetPath::from(format!("{GAME}{}/", launch.folder)).sibling("config.toml");
    let config = Config::from_layers([file_layer(disk, Path::new(&*config_file))?])?;
    log::set_max_level(config.settings.log.level.into());

    let mut providers = Providers::default();
    api::provide_all(&mut providers)?;
    providers.choices = config.settings.plugins.choose.clone();
    let libraries = open_libraries(launch, &mut providers)?;

    let open = |name: &String| Player::new(name.clone(), &disk.read(&format!("{GAME}{name}"))?);
    let player = launch.replay.as_ref().map(open).transpose()?;
    let mut info = RunInfo::default();
    (info.game, info.has_scripts) = (launch.game.clone(), launch.scripts);
    info.seed = launch.seed as u64;
    player.iter().for_each(|player| player.describe_run(&mut info));

    let folders = config.settings.assets.folders.iter().cloned();
    let files = Files::new(disk, folders.chain([config_file.sibling("assets")]).collect());
    let user = match info.replaying {
        true => UserFolder::in_memory(),
        false => UserFolder { disk, folder: USER.into() },
    };
    let files = files.within(vec![GAME.into()]).with_user_folder(Some(user));
    let platform = Box::leak(Box::new(Browser(disk)));
    let engine = Engine::new(platform, config, info, &libraries, providers, files);
    api::load_plugins(engine)?;

    if launch.shipped {
        engine.failures.tolerate_errors();
    }
    player.into_iter().try_for_each(|player| engine.replay(player))?;
    if launch.watching {
        engine.reloader.enable();
    }
    let first_scene = engine.read_first_scene()?;
    Ok(Loaded { engine, files: disk, first_scene, size: engine.recorded_size().or(launch.size) })
}
