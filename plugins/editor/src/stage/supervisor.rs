//! The thread that keeps a stage running, and in step with what the editor wants.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use copra::reflect::Wire;
use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};

use super::news::{Changes, News, Order, Picture, Preview, Status, View};
use crate::process::{Answered, Fault, Launcher, Level, Process, note_news};

/// How often an idle stage is asked whether files have changed.
const IDLE_STEP: Duration = Duration::from_millis(200);
const ANIMATION_STEP: Duration = Duration::from_millis(25);
const TIME_TO_START: Duration = Duration::from_secs(90);
/// A stage that takes longer than this over a request is taken to hang.
const TIME_TO_ANSWER: Duration = Duration::from_secs(15);
/// Once a stage has worked for this long, the crashes before it no longer count.
const TIME_TO_PROVE: Duration = Duration::from_secs(60);
/// After so many crashes in a row the game's code is left out, and after one more the stage is given up.
const CRASHES_WITH_CODE: u32 = 2;

type Answer = Box<dyn FnOnce(Answered<Json>) + Send>;

/// What a process has yet to be told.
#[derive(Default)]
struct Untold {
    documents: BTreeSet<String>,
    shown: bool,
    view: bool,
    hidden: bool,
    end_of_previews: bool,
    previews: Vec<Preview>,
}

/// All that a new process needs.
#[derive(Default)]
struct Wanted {
    documents: BTreeMap<String, Arc<str>>,
    shown: Option<String>,
    view: Option<View>,
    hidden: Vec<usize>,
    animated_until: Option<Instant>,
}

pub struct Ends {
    pub launcher: Launcher,
    pub orders: Receiver<Order>,
    pub news: Sender<News>,
    /// The latest, until the editor takes it.
    pub picture: Arc<Mutex<Option<Picture>>>,
    pub is_cancelled: Arc<AtomicBool>,
}

struct Supervisor {
    ends: Ends,
    wanted: Wanted,
    untold: Untold,
    asks: Vec<(Json, Answer)>,
    orders_taken: u64,
    pictures: u64,
    crashes: u32,
    last_crash: String,
    wants_restart: bool,
    is_building: bool,
    /// The [`Self::setup`] that the process started with.
    started_with: Vec<Option<SystemTime>>,
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

fn latest_change_in(folder: &Path) -> Option<SystemTime> {
    let entries = folder.read_dir().ok()?.flatten();
    let change = |entry: std::fs::DirEntry| match entry.file_type().ok()?.is_dir() {
        true => latest_change_in(&entry.path()),
        false => modified(&entry.path()),
    };
    entries.filter_map(change).max()
}

pub fn supervise(ends: Ends) {
    let mut supervisor = Supervisor {
        ends,
        wanted: Wanted::default(),
        untold: Untold::default(),
        asks: Vec::new(),
        orders_taken: 0,
        pictures: 0,
        crashes: 0,
        last_crash: String::new(),
        wants_restart: false,
        is_building: false,
        started_with: Vec::new(),
    };
    while !supervisor.ends.is_cancelled.load(Ordering::Relaxed) {
        supervisor.started_with = supervisor.setup();
        let ended = match supervisor.crashes > CRASHES_WITH_CODE {
            true => Ok(supervisor.wait_for_repair()),
            false => supervisor.run_process(),
        };
        match ended {
            Ok(Restart) => supervisor.crashes = 0,
            Err(fault) => supervisor.note_crash(&fault),
        }
    }
}

/// There is reason to start afresh, with the game's code.
struct Restart;

impl Supervisor {
    fn tell(&self, news: News) {
        // The editor may have closed the project.
        let _ = self.ends.news.send(news);
        note_news();
    }

    /// The versions of the files that a running stage cannot take in.
    fn setup(&self) -> Vec<Option<SystemTime>> {
        let (root, scripts) = (&self.ends.launcher.root, self.ends.launcher.root.join("scripts"));
        let scripts = match self.crashes < CRASHES_WITH_CODE {
            true => scripts
                .read_dir()
                .ok()
                .and_then(|mut all| all.next())
                .map(|_| SystemTime::UNIX_EPOCH),
            false => latest_change_in(&scripts),
        };
        vec![modified(&root.join("config.toml")), scripts]
    }

    fn take(&mut self, order: Order) {
        let (wanted, untold) = (&mut self.wanted, &mut self.untold);
        self.orders_taken += 1;
        if matches!(order, Order::Document(..) | Order::Show(_) | Order::EndPreviews) {
            untold.previews.clear();
        }
        match order {
            Order::Document(file, text) => {
                match text {
                    Some(text) => wanted.documents.insert(file.clone(), text),
                    None => wanted.documents.remove(&file),
                };
                untold.documents.insert(file);
            }
            Order::Show(file) => (wanted.shown, untold.shown) = (file, true),
            Order::View(view) => (wanted.view, untold.view) = (Some(view), true),
            Order::Hide(nodes) => (wanted.hidden, untold.hidden) = (nodes, true),
            Order::Preview(new) => Preview::add_all(new, &mut untold.previews),
            Order::EndPreviews => untold.end_of_previews = true,
            Order::Animate(is_on) => wanted.animated_until = is_on.then(Instant::now),
            Order::Ask(request, answer) => self.asks.push((request, answer)),
            Order::Restart => self.wants_restart = true,
        }
    }

    /// Waits for orders, and takes all that there are.
    fn take_orders(&mut self, longest: Duration) -> Option<Restart> {
        let first = self.ends.orders.recv_timeout(longest);
        let is_closed = matches!(first, Err(RecvTimeoutError::Disconnected));
        let orders: Vec<_> = first.into_iter().chain(self.ends.orders.try_iter()).collect();
        let is_idle = orders.is_empty();
        orders.into_iter().for_each(|order| self.take(order));
        let is_outdated = is_idle && self.setup() != self.started_with;
        (std::mem::take(&mut self.wants_restart) || is_closed || is_outdated).then_some(Restart)
    }

    fn note_crash(&mut self, fault: &Fault) {
        let log = &self.ends.launcher.log;
        let has_refused = matches!(fault, Fault::Ended(Some(status)) if status.code() == Some(1));
        self.last_crash = log.take_error().filter(|_| has_refused).unwrap_or_else(|| {
            log.add(Level::Warning, format!("the scene view starts again, since {fault}"));
            fault.to_string()
        });
        // One that has ended with an error would only do so again.
        self.crashes = (self.crashes + 1).max(if has_refused { CRASHES_WITH_CODE } else { 0 });
    }

    fn wait_for_repair(&mut self) -> Restart {
        self.tell(News::Status(Status::Failed(self.last_crash.clone())));
        let mut told = None;
        self.untold = Untold::default();
        loop {
            for (_, answer) in self.asks.drain(..) {
                answer(Err(Fault::Refused(self.last_crash.clone())));
            }
            if told.replace(self.orders_taken) != Some(self.orders_taken) {
                self.tell(News::Finished(self.orders_taken));
            }
            let restart = self.take_orders(IDLE_STEP);
            if restart.is_some() || self.untold.shown || !self.untold.documents.is_empty() {
                return Restart;
            }
        }
    }

    fn run_process(&mut self) -> Answered<Restart> {
        self.tell(News::Status(Status::Starting));
        let without_code = self.crashes == CRASHES_WITH_CODE;
        let flags = [".", "--headless", "--control", "--watch", "--edit-mode", "--without-code"];
        let flags: Vec<_> =
            flags[..5 + usize::from(without_code)].iter().map(|&it| it.into()).collect();
        let mut process = self.ends.launcher.start("run", &flags, &self.ends.is_cancelled)?;
        process.patience = TIME_TO_START;
        process.ask::<IgnoredAny>(&json!({ "type": "status" }))?;
        process.patience = TIME_TO_ANSWER;
        let began = Instant::now();
        if let Some(restart) = self.take_orders(Duration::ZERO) {
            return Ok(restart);
        }
        let documents = self.wanted.documents.keys().cloned().collect();
        self.untold =
            Untold { documents, shown: true, view: true, hidden: true, ..Untold::default() };
        let (mut started, mut finished) = (Some(News::Started(process.id())), None);
        loop {
            if let Some(restart) = self.bring_up_to_date(&mut process, started.take())? {
                // The old process may take a while to end.
                self.tell(News::Status(Status::Starting));
                return Ok(restart);
            }
            if finished.is_none() {
                let reason = Some(self.last_crash.clone()).filter(|_| without_code);
                self.tell(News::Status(reason.map_or(Status::Ready, Status::WithoutCode)));
            }
            if finished.replace(self.orders_taken) != Some(self.orders_taken) {
                self.tell(News::Finished(self.orders_taken));
            }
            if !without_code && began.elapsed() > TIME_TO_PROVE {
                self.crashes = 0;
            }
            let step =
                if self.wanted.animated_until.is_some() { ANIMATION_STEP } else { IDLE_STEP };
            if let Some(restart) = self.take_orders(step) {
                return Ok(restart);
            }
        }
    }

    fn tell_untold(&mut self, process: &mut Process) -> Answered<()> {
        let (untold, wanted) = (std::mem::take(&mut self.untold), &self.wanted);
        // What the stage refuses is among its problems, or is a value that the document would refuse too.
        let mut send = |request: Json| process.ask_or_none::<IgnoredAny>(&request).map(drop);
        for file in untold.documents {
            let text = wanted.documents.get(&file).map(|text| &**text);
            send(json!({ "type": "document", "file": file, "text": text }))?;
        }
        if let Some(View { center, zoom, pixels, screen, cameras }) =
            wanted.view.filter(|_| untold.view)
        {
            let (center, size, screen) =
                (center.to_array(), pixels.to_array(), screen.map(|it| it.to_array()));
            send(json!({
                "type": "view", "center": center, "zoom": zoom, "size": size, "screen": screen,
                "cameras": cameras,
            }))?;
        }
        let rest = [
            untold.shown.then(|| json!({ "type": "show", "file": wanted.shown })),
            untold.hidden.then(|| json!({ "type": "hide", "nodes": wanted.hidden })),
            untold.end_of_previews.then(|| json!({ "type": "end_previews" })),
        ];
        let preview = |Preview { node, property, value }| json!({ "node": node, "property": property, "value": value });
        let all: Vec<_> = untold.previews.into_iter().map(preview).collect();
        let previews = (!all.is_empty()).then(|| json!({ "type": "preview", "all": all }));
        rest.into_iter().flatten().chain(previews).try_for_each(send)
    }

    fn bring_up_to_date(
        &mut self,
        process: &mut Process,
        started: Option<News>,
    ) -> Answered<Option<Restart>> {
        self.tell_untold(process)?;
        // Time stands still while nobody looks at the pictures.
        let is_watched = self.ends.picture.lock().is_ok_and(|picture| picture.is_none());
        let animated = self.wanted.animated_until.as_mut().filter(|_| is_watched);
        let seconds = animated.map(|until| std::mem::replace(until, Instant::now()).elapsed());
        let seconds = seconds.map(|passed| passed.as_secs_f64().min(0.1));
        let changes: Changes = process.ask(&json!({ "type": "changes", "seconds": seconds }))?;
        if changes.restart {
            return Ok(Some(Restart));
        }
        if changes.catalog {
            let ((), bytes) =
                process.ask_for_bytes(&json!({ "type": "catalog", "encoded": true }))?;
            let catalog =
                Wire::new(&bytes).decode().map_err(|error| Fault::Refused(error.to_string()))?;
            self.tell(News::Catalog(Box::new(catalog)));
        }
        started.into_iter().for_each(|started| self.tell(started));
        let is_new = changes.screen.is_some();
        let was_building = std::mem::replace(&mut self.is_building, changes.building);
        if is_new || changes.problems.is_some() || was_building != changes.building {
            self.tell(News::Changes(changes));
            self.tell(News::Applied(self.orders_taken));
        }
        for (request, answer) in std::mem::take(&mut self.asks) {
            match process.ask(&request) {
                Err(fault @ (Fault::Ended(_) | Fault::Silent)) => return Err(fault),
                result => answer(result),
            }
        }
        self.wanted
            .view
            .filter(|_| is_new)
            .map_or(Ok(()), |view| self.fetch_picture(process, view))?;
        Ok(None)
    }

    fn fetch_picture(&mut self, process: &mut Process, view: View) -> Answered<()> {
        let mut rgba = match process.ask_for_bytes::<IgnoredAny>(&json!({ "type": "frame" })) {
            Err(Fault::Refused(why)) => {
                self.ends.launcher.log.add(Level::Error, why);
                return Ok(());
            }
            answer => answer?.1,
        };
        if rgba.len() as u64 == 4 * view.pixels.as_u64vec2().element_product() {
            rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = 255);
            self.pictures += 1;
            let picture = Picture { rgba, view, number: self.pictures };
            *self.ends.picture.lock().unwrap_or_else(PoisonError::into_inner) = Some(picture);
            note_news();
        }
        Ok(())
    }
}
