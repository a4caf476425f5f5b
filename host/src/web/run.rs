//! `copra run --web`.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;
use copra::{Result, bail};
use copra_core::replay::Player;
use copra_player::file_system::read_file;
use copra_player::paths::{self, shown};
use copra_player::run::RunArguments;
use copra_player::setup::Plan;
use copra_player::{interrupt, logging};
use serde_json::{Value, json};

use super::describe::{describe, describe_to_file};
use super::description::GameFile;
use super::engine_files::EngineFiles;
use super::export::Export;
use super::modules::{self, Inputs, Runtime, announce};
use super::page::OwnPage;
use super::reports::Reports;
use super::rerun::Rerun;
use super::routes::Routes;
use super::server::Server;
use super::session::{PREFIX, Session};
use super::watch::{Refresher, Watch};

/// The largest whole number that a page keeps exactly.
const LARGEST_SEED: u64 = (1 << 53) - 1;
const POLL_TIME: Duration = Duration::from_millis(10);

static IS_SERVING: AtomicBool = AtomicBool::new(false);
static HAS_INPUT_ENDED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
#[command(next_help_heading = "In a browser")]
pub struct WebArguments {
    /// Serve the game, and open it in a browser
    #[arg(long, conflicts_with_all = ["headless", "control", "dump", "screenshot", "stats", "trace", "audio_out"])]
    pub web: bool,
    /// Let other devices connect: listen on this address, or on every network [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS", requires = "web", num_args = 0..=1, default_missing_value = "0.0.0.0", value_parser = address)]
    host: Option<IpAddr>,
    /// The port to listen on, or 0 for any [default: the first free one from 4780]
    #[arg(long, requires = "web")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long, requires = "web")]
    no_open: bool,
    /// End when standard input does, as it does when the program that started this one ends
    #[arg(long, requires = "web")]
    until_input_ends: bool,
    /// Write what the game consists of, and end
    #[arg(long, requires = "web", hide = true)]
    describe: Option<PathBuf>,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    let parsed = if text == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { text.parse() };
    parsed.map_err(|_| "expected an address of this machine, such as 192.168.1.20; name the game before --host")
}

impl WebArguments {
    /// To be called before anything is built.
    pub fn follow_input(&self) {
        if self.until_input_ends {
            std::thread::spawn(|| {
                let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
                HAS_INPUT_ENDED.store(true, Ordering::SeqCst);
                if !IS_SERVING.load(Ordering::SeqCst) {
                    std::process::exit(0);
                }
            });
        }
    }
}

/// The recording of `--replay`, with a name for it among the game's files.
fn recording(flags: &RunArguments) -> Result<Option<(String, GameFile)>> {
    let Some(file) = &flags.replay else { return Ok(None) };
    flags.check_replay_is_not_written()?;
    let path = paths::absolute(file)?;
    let bytes = read_file(&path)?;
    Player::new(shown(file), &bytes)?;
    Ok(Some((format!("{PREFIX}{}", path.file_name()), GameFile::Made(bytes))))
}

fn flags_for_page(flags: &RunArguments, replay: Option<&str>) -> Result<Value> {
    if flags.seed.is_some_and(|seed| seed > LARGEST_SEED) {
        bail!("--seed: in a browser it can be at most {LARGEST_SEED}");
    }
    if flags.frames.is_some_and(|frames| frames > u32::MAX.into()) {
        bail!("--frames: in a browser it can be at most {}", u32::MAX);
    }
    let mut run = json!({
        "replay": replay,
        "frames": flags.frames,
        "fps": flags.fps,
        "seed": flags.seed,
        "size": flags.size.map(|size| size.to_array()),
        "record": flags.record.is_some(),
        "watch": flags.watch,
    });
    run.as_object_mut().into_iter().for_each(|run| run.retain(|_, value| !value.is_null()));
    Ok(run)
}

fn tell_address(server: &Server, web: &WebArguments) -> Result {
    logging::print(&server.url())?;
    for url in server.other_urls() {
        log::info!("on another device, open {url}");
    }
    if web.host.is_some_and(|host| !host.is_loopback()) {
        log::info!("anybody on the network can play the game and read its files");
    }
    if !web.no_open {
        let url = server.url();
        // The program that opens it may be the browser itself, and last as long.
        std::thread::spawn(move || {
            if let Err(error) = open::that(&url) {
                log::debug!("{error}");
                log::info!("no browser could be started; open {url} in one");
            }
        });
    }
    Ok(())
}

/// False if the page's run ended with a failure that has been reported.
pub fn run(plan: Plan, flags: &RunArguments, web: &WebArguments) -> Result<bool> {
    if plan.is_bundle() {
        bail!("a bundle has no code for a browser; run the game's folder instead");
    }
    if let Some(file) = &web.describe {
        return describe_to_file(plan, flags, file).map(|()| true);
    }
    let server = Server::listen(web.host.unwrap_or(Ipv4Addr::LOCALHOST.into()), web.port)?;
    let replay = recording(flags)?;
    let run = flags_for_page(flags, replay.as_ref().map(|(name, _)| &**name))?;
    let (described, watched) = describe(plan, flags)?;
    let (game, loading) = described?;
    let own_page = game.folder.as_ref().map_or(Ok(None), |it| OwnPage::of(it, "".as_ref()))?;
    let (engine, mut inputs) = (EngineFiles::find(!flags.release)?, Inputs::default());
    let modules = modules::gather(&game, &engine, &mut inputs, &mut announce)?;
    let runtime = Runtime::read(&engine, game.only_webgl, &mut announce)?;

    IS_SERVING.store(true, Ordering::SeqCst);
    interrupt::listen();
    let export = Export { game, loading, runtime, modules, own_page, replay };
    let session = Arc::new(Session::new(export, run));
    let serve = || {
        session.site()?;
        let rerun = Rerun::new(flags.target.as_deref(), &flags.setup);
        let refresher = Refresher { session: Arc::clone(&session), engine, rerun };
        let mut watch =
            flags.watch.then(|| Watch::start(refresher, inputs, watched)).transpose()?;
        let (reports, (ends, ended)) = (Mutex::new(Reports::new(flags.record.clone())?), channel());
        let routes = Routes { session: Arc::clone(&session), reports, ends };
        tell_address(&server, web)?;
        server.start(move |request| routes.answer(request))?;
        let has_an_end = !flags.watch && (flags.frames.is_some() || flags.replay.is_some());
        while !interrupt::is_requested() && !HAS_INPUT_ENDED.load(Ordering::SeqCst) {
            match ended.recv_timeout(POLL_TIME) {
                Ok(went_well) if has_an_end => return Ok(went_well),
                _ => watch.iter_mut().for_each(Watch::poll),
            }
        }
        Ok(true)
    };
    let outcome = serve();
    session.close();
    outcome
}
