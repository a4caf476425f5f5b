//! Drives `copra edit --headless --control`. Widgets are found by their AccessKit labels.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use copra_testing::{Launch, Picture, Session, Value, json};

pub const SIZE: [f64; 2] = [1440.0, 900.0];

pub fn sample_folder(game: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games").join(game)
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.file_name().to_str().unwrap() {
            "target" | "tests" | "node_modules" | ".copra" => {}
            name if entry.path().is_dir() => copy_files(&entry.path(), &to.join(name)),
            name => {
                fs::copy(entry.path(), to.join(name)).unwrap();
                // Code that is older than its library is not built again.
                let copy = fs::File::options().write(true).open(to.join(name));
                copy.unwrap().set_modified(UNIX_EPOCH).unwrap();
            }
        }
    }
}

/// Points are counted from the top left of the window.
pub struct Driver {
    pub session: Session,
    last_click: Option<[f64; 2]>,
}

impl Driver {
    /// The editor with these arguments, in a scratch folder.
    pub fn launch(arguments: &[&str]) -> Launch {
        Launch::command(["edit"]).args(arguments).arg("--headless")
    }

    pub fn attach(session: Session) -> Self {
        Self { session, last_click: None }
    }

    pub fn start(launch: Launch) -> Self {
        let mut driver = Self::attach(launch.start());
        driver.session.resize(SIZE[0] as u32, SIZE[1] as u32);
        driver.settle();
        driver
    }

    /// A project of these files, in the folder `project` of the scratch folder.
    pub fn project(files: &[(&str, &str)]) -> Self {
        let write = |launch: Launch, (file, text): &(&str, &str)| {
            launch.file(&format!("project/{file}"), text)
        };
        Self::start(files.iter().fold(Self::launch(&["project"]), write))
    }

    /// A project whose first scene, `scene.toml`, has this text and is open.
    pub fn scene(toml: &str) -> Self {
        Self::project(&[("config.toml", "[game]\nscene = \"scene.toml\"\n"), ("scene.toml", toml)])
    }

    /// A copy of a sample game, with the library that the workspace has built.
    pub fn sample(game: &str) -> Self {
        let launch = Self::launch(&["project"]);
        copy_files(&sample_folder(game), &launch.folder().join("project"));
        Self::start(launch)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.session.folder().join("project").join(file)
    }

    /// A file of the project, as it is on the disk.
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    #[track_caller]
    pub fn request(&mut self, request: Value) -> Value {
        self.session.request(&request)
    }

    /// Runs frames until the editor awaits nothing.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        self.request(json!({ "type": "settle" }));
        self
    }

    /// Waits for something that comes from outside, such as a change to a file.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_so(self.settle()) {
            assert!(
                began.elapsed() < Duration::from_secs(120),
                "{}",
                self.request(json!({ "type": "console" }))
            );
        }
        self
    }

    #[track_caller]
    pub fn open(&mut self, file: &str) -> &mut Self {
        self.request(json!({ "type": "open", "file": file }));
        self.settle()
    }

    #[track_caller]
    pub fn get(&mut self, node: &str, property: &str) -> Value {
        self.session.get(node, property)
    }

    #[track_caller]
    pub fn set(&mut self, node: &str, property: &str, value: Value) -> &mut Self {
        self.session.set(node, property, value);
        self.settle()
    }

    #[track_caller]
    pub fn select(&mut self, nodes: &[&str]) -> &mut Self {
        self.request(json!({ "type": "select", "nodes": nodes }));
        self.settle()
    }

    /// Carries out a command of the menus.
    #[track_caller]
    pub fn command(&mut self, title: &str) -> &mut Self {
        self.request(json!({ "type": "command", "title": title }));
        self.settle()
    }

    /// The active document's text, saved or not.
    #[track_caller]
    pub fn text(&mut self) -> String {
        self.request(json!({ "type": "text" })).as_str().unwrap().to_owned()
    }

    pub fn widgets(&mut self) -> Vec<Value> {
        serde_json::from_value(self.request(json!({ "type": "widgets" }))).unwrap()
    }

    /// The widget with a label. `Tree/hero` is `hero` inside `Tree`. Of several, one that takes input
    /// is preferred, and then the last, since popups come last.
    pub fn find(&mut self, label: &str) -> Option<Value> {
        let is_it = |widget: &Value| {
            let mut outer = widget["inside"].as_array().unwrap().iter();
            let rest = label.strip_suffix(widget["label"].as_str().unwrap());
            rest.is_some_and(|rest| {
                (rest.is_empty() || rest.ends_with('/'))
                    && rest.split_terminator('/').all(|name| outer.any(|it| it == name))
            })
        };
        let rank = |widget: &Value| !["label", "pane"].contains(&widget["role"].as_str().unwrap());
        self.widgets().into_iter().filter(is_it).max_by_key(rank)
    }

    pub fn has(&mut self, label: &str) -> bool {
        self.find(label).is_some()
    }

    #[track_caller]
    pub fn widget(&mut self, label: &str) -> Value {
        let Some(widget) = self.find(label) else {
            let labels: Vec<_> =
                self.widgets().iter().map(|widget| widget["label"].to_string()).collect();
            panic!("no widget {label:?} among {}", labels.join(", "));
        };
        widget
    }

    /// The text or the number that a widget holds.
    #[track_caller]
    pub fn value(&mut self, label: &str) -> Value {
        self.widget(label)["value"].take()
    }

    /// Its left, top, width and height.
    #[track_caller]
    pub fn rect(&mut self, label: &str) -> [f64; 4] {
        serde_json::from_value(self.widget(label)["rect"].take()).unwrap()
    }

    /// Its middle, once it has been scrolled into view.
    #[track_caller]
    pub fn centre(&mut self, label: &str) -> [f64; 2] {
        let id = self.widget(label)["id"].take();
        self.request(json!({ "type": "scroll_to", "id": id }));
        self.session.step(3);
        let [x, y, width, height] = self.rect(label);
        [x + width / 2.0, y + height / 2.0]
    }

    pub fn move_to(&mut self, [x, y]: [f64; 2]) -> &mut Self {
        self.session.mouse([x, SIZE[1] - y]).step(1);
        self
    }

    pub fn click_at(&mut self, point: [f64; 2]) -> &mut Self {
        if self.last_click.replace(point).is_some() {
            // Or it would count as a double click.
            self.session.step(36);
        }
        self.move_to(point).session.tap("mouse_left");
        self.settle()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        let point = self.centre(label);
        self.click_at(point)
    }

    /// Clicks with a key such as `left_shift` held.
    #[track_caller]
    pub fn click_with(&mut self, key: &str, label: &str) -> &mut Self {
        self.session.key(key, true);
        self.click(label).session.key(key, false);
        self.settle()
    }

    #[track_caller]
    pub fn double_click(&mut self, label: &str) -> &mut Self {
        let point = self.centre(label);
        self.last_click = Some(point);
        self.move_to(point).session.step(36).tap("mouse_left").tap("mouse_left");
        self.settle()
    }

    #[track_caller]
    pub fn right_click(&mut self, label: &str) -> &mut Self {
        let point = self.centre(label);
        self.move_to(point).session.tap("mouse_right");
        self.settle()
    }

    /// Presses at one point and moves to another, without letting go.
    pub fn hold_between(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        self.move_to(from).session.key("mouse_left", true).step(1);
        for share in [0.25, 0.5, 0.75, 1.0, 1.0] {
            self.move_to([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
        }
        self
    }

    pub fn let_go(&mut self) -> &mut Self {
        self.session.key("mouse_left", false);
        self.settle()
    }

    pub fn drag_between(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        self.hold_between(from, to).let_go()
    }

    #[track_caller]
    pub fn drag(&mut self, from: &str, to: &str) -> &mut Self {
        let (from, to) = (self.centre(from), self.centre(to));
        self.drag_between(from, to)
    }

    /// Presses keys such as `delete` or `ctrl+shift+z`. `ctrl` is the key of shortcuts.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        let key = |name| match name {
            "ctrl" if cfg!(target_os = "macos") => "left_super",
            "ctrl" => "left_control",
            "shift" => "left_shift",
            "alt" => "left_alt",
            name => name,
        };
        for name in keys.split('+') {
            self.session.key(key(name), true);
        }
        self.session.step(1);
        for name in keys.rsplit('+') {
            self.session.key(key(name), false);
        }
        self.settle()
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.session.input(json!({ "type": "text", "text": text }));
        self.settle()
    }

    /// Replaces the text of a field, and presses Enter.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).press("ctrl+a").press("backspace").type_text(text).press("enter")
    }

    pub fn picture(&mut self) -> Picture {
        self.settle().session.screenshot()
    }

    /// Saves a picture in the folder that `COPRA_SHOTS` names, if it names one.
    pub fn shot(&mut self, name: &str) -> &mut Self {
        if let Some(folder) = std::env::var_os("COPRA_SHOTS").map(PathBuf::from) {
            fs::create_dir_all(&folder).unwrap();
            let file = folder.join(name).with_extension("png");
            self.settle().request(json!({ "type": "screenshot", "file": file }));
        }
        self
    }
}
