//! The stage: a process in edit mode, which shows the open scene with the game's own plugins.
//!
//! Nothing here waits for it. It holds no work, so one that crashes or hangs is simply replaced.
//! Nodes are named by their index in the order of the file.

mod news;
mod supervisor;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use copra::prelude::Vec2;
use copra::reflect::records::Catalog;
pub use news::{Cameras, Picture, Preview, Problem, Screen, StageNode, Status, View};
use news::{Changes, Difference, News, Order};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::process::{Fault, Launcher, Log};
pub use crate::process::{Reply, take_news};

/// What has arrived from the stage.
#[derive(Default)]
struct Known {
    process: Option<u32>,
    is_building: bool,
    catalog: Option<Catalog>,
    catalog_revision: u64,
    nodes: Vec<StageNode>,
    problems: Vec<Problem>,
    screen: Option<Screen>,
    picture: Option<Picture>,
    /// How many orders show in the nodes, and how many have been carried out in full.
    applied: u64,
    finished: u64,
}

/// What the stage has been given.
#[derive(Default)]
struct Given {
    /// Each file's revision and text.
    documents: BTreeMap<String, (u64, Arc<str>)>,
    shown: Option<String>,
    view: Option<View>,
    hidden: Vec<usize>,
    previews: Vec<Preview>,
    is_animating: bool,
    orders: u64,
    /// The number of the last order that may have changed which nodes there are.
    last_structural: u64,
}

pub struct Stage {
    pub log: Log,
    orders: Sender<Order>,
    news: Receiver<News>,
    picture: Arc<Mutex<Option<Picture>>>,
    is_cancelled: Arc<AtomicBool>,
    status: Status,
    given: Given,
    known: Known,
}

impl Stage {
    pub fn new(root: &Path, flags: &[String]) -> Self {
        let ((orders, taken), (told, news)) = (channel(), channel());
        let (launcher, picture, is_cancelled) =
            (Launcher::new(root, flags), Arc::default(), Arc::default());
        let log = launcher.log.clone();
        let ends = supervisor::Ends {
            launcher,
            orders: taken,
            news: told,
            picture: Arc::clone(&picture),
            is_cancelled: Arc::clone(&is_cancelled),
        };
        std::thread::spawn(move || supervisor::supervise(ends));
        let (status, given, known) = (Status::Starting, Given::default(), Known::default());
        Self { log, orders, news, picture, is_cancelled, status, given, known }
    }

    fn order(&mut self, order: Order) {
        let given = &mut self.given;
        given.orders += 1;
        if matches!(order, Order::Document(..) | Order::Show(_) | Order::Restart) {
            given.last_structural = given.orders;
            given.previews.clear();
        }
        // The thread lives as long as this does.
        let _ = self.orders.send(order);
    }

    /// Gives the file, revision and text of every open scene and prefab. Any other is read from the disk.
    pub fn set_documents<'a>(&mut self, documents: impl Iterator<Item = (&'a str, u64, &'a str)>) {
        let mut open = Vec::new();
        for (file, revision, text) in documents {
            open.push(file);
            if self.given.documents.get(file).is_none_or(|known| known.0 != revision) {
                let text = Arc::from(text);
                self.given.documents.insert(file.to_owned(), (revision, Arc::clone(&text)));
                self.order(Order::Document(file.to_owned(), Some(text)));
            }
        }
        let closed = self.given.documents.extract_if(.., |file, _| !open.contains(&&**file));
        for (file, _) in closed.collect::<Vec<_>>() {
            self.order(Order::Document(file, None));
        }
    }

    /// The texts that it was last given.
    pub fn documents(&self) -> impl Iterator<Item = (&String, &Arc<str>)> {
        self.given.documents.iter().map(|(file, (_, text))| (file, text))
    }

    pub fn show(&mut self, file: Option<&str>) {
        if self.given.shown.as_deref() != file {
            self.given.shown = file.map(str::to_owned);
            self.reload();
        }
    }

    /// Builds the scene afresh.
    pub fn reload(&mut self) {
        self.order(Order::Show(self.given.shown.clone()));
    }

    /// Starts a new process, with the game's code.
    pub fn restart(&mut self) {
        self.order(Order::Restart);
    }

    pub fn set_view(&mut self, view: View) {
        if self.given.view.replace(view) != Some(view) {
            self.order(Order::View(view));
        }
    }

    /// These are not drawn or picked.
    pub fn set_hidden(&mut self, nodes: Vec<usize>) {
        if self.given.hidden != nodes {
            self.given.hidden.clone_from(&nodes);
            self.order(Order::Hide(nodes));
        }
    }

    /// Whether time passes, so that particles move.
    pub fn set_animating(&mut self, is_animating: bool) {
        if std::mem::replace(&mut self.given.is_animating, is_animating) != is_animating {
            self.order(Order::Animate(is_animating));
        }
    }

    /// Shows values, written as the file would have them, until the next text or [`Self::end_previews`].
    pub fn preview_all(&mut self, previews: Vec<Preview>) {
        Preview::add_all(previews.clone(), &mut self.given.previews);
        self.order(Order::Preview(previews));
    }

    pub fn previews(&self) -> &[Preview] {
        &self.given.previews
    }

    pub fn end_previews(&mut self) {
        if !std::mem::take(&mut self.given.previews).is_empty() {
            self.order(Order::EndPreviews);
        }
    }

    fn ask_for<T: DeserializeOwned + Send + 'static>(&mut self, request: Json) -> Reply<T> {
        let (reply, answer) = Reply::new();
        let read = |json| T::deserialize(json).map_err(|error| Fault::Refused(format!("{error}")));
        let answer = move |result: Result<Json, Fault>| answer(result.and_then(read));
        self.order(Order::Ask(request, Box::new(answer)));
        reply
    }

    /// Sends any request of the control protocol, after all that it has been given so far.
    pub fn ask(&mut self, request: Json) -> Reply<Json> {
        self.ask_for(request)
    }

    /// The nodes whose drawn pixels are at a point of the scene, topmost first.
    pub fn pick(&mut self, point: Vec2) -> Reply<Vec<usize>> {
        self.ask_for(json!({ "type": "pick", "point": point.to_array() }))
    }

    fn take_changes(&mut self, Changes { building, nodes, problems, screen, .. }: Changes) {
        let known = &mut self.known;
        known.is_building = building;
        if let Some(Difference { splice: [at, removed, added], changed }) = nodes {
            known.nodes.splice(at..at + removed, vec![StageNode::default(); added]);
            changed.into_iter().for_each(|(index, node)| known.nodes[index] = node);
        }
        problems.into_iter().for_each(|problems| known.problems = problems);
        known.screen = screen.or(known.screen);
    }

    /// Takes in what has arrived. True if anything has.
    pub fn poll(&mut self) -> bool {
        let all: Vec<_> = self.news.try_iter().collect();
        let picture = self.picture.lock().ok().and_then(|mut latest| latest.take());
        let has_news = picture.is_some() || !all.is_empty();
        self.known.picture = picture.or(self.known.picture.take());
        for news in all {
            let known = &mut self.known;
            match news {
                News::Status(status) => self.status = status,
                News::Started(id) => {
                    (known.process, known.nodes, known.problems) =
                        (Some(id), Vec::new(), Vec::new());
                }
                News::Catalog(catalog) => {
                    known.catalog = Some(*catalog);
                    known.catalog_revision += 1;
                }
                News::Changes(changes) => self.take_changes(changes),
                News::Applied(count) => known.applied = count,
                News::Finished(count) => (known.applied, known.finished) = (count, count),
            }
        }
        has_news
    }

    /// Whether anything that has been asked for is still to come.
    pub fn is_busy(&self) -> bool {
        self.status == Status::Starting || self.known.finished < self.given.orders
    }

    /// Whether it is worth looking again in a moment. A longer wait ends by [`take_news`].
    pub fn is_about_to_answer(&self) -> bool {
        self.is_busy() && self.status != Status::Starting
    }

    /// Whether [`Self::nodes`] are those of the latest texts.
    pub fn is_current(&self) -> bool {
        self.known.applied >= self.given.last_structural
            && !matches!(self.status, Status::Failed(_))
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Whether cargo is at work on the game's code.
    pub fn is_building(&self) -> bool {
        self.known.is_building && !matches!(self.status, Status::Failed(_))
    }

    /// The id of its latest process.
    pub fn process(&self) -> Option<u32> {
        self.known.process
    }

    pub fn catalog(&self) -> Option<&Catalog> {
        self.known.catalog.as_ref()
    }

    pub fn catalog_revision(&self) -> u64 {
        self.known.catalog_revision
    }

    pub fn nodes(&self) -> &[StageNode] {
        &self.known.nodes
    }

    pub fn problems(&self) -> &[Problem] {
        &self.known.problems
    }

    pub fn screen(&self) -> Option<&Screen> {
        self.known.screen.as_ref()
    }

    pub fn picture(&self) -> Option<&Picture> {
        self.known.picture.as_ref()
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
