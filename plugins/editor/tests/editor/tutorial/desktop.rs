//! The editor in a real window. All input comes from xdotool, and requests only look.

use std::time::{Duration, Instant};

use copra_testing::{Launch, Value, Xvfb};

use crate::harness::Driver;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// With no window manager, each window opens at the screen's top left.
pub struct Desktop {
    pub editor: Driver,
    pub screen: Xvfb,
}

impl Desktop {
    pub fn start(launch: Launch) -> Self {
        let screen = Xvfb::with_size(1280, 800);
        let editor = Driver::attach(launch.args(["--size", "1280x800"]).screen(&screen).start());
        let mut desktop = Self { editor, screen };
        desktop.focus("Copra$").editor.settle();
        desktop
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            if Instant::now() > deadline {
                panic!("no sign of {what}:\n{}", self.editor.shot("failure").session.log());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        self
    }

    /// Gives the keys to the window whose title matches, once there is one.
    #[track_caller]
    pub fn focus(&mut self, title: &str) -> &mut Self {
        let command = ["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"];
        self.until(title, |desktop| desktop.screen.try_xdotool(&command).is_some())
    }

    /// Runs xdotool, and lets the editor act on that.
    fn input(&mut self, command: &str) -> &mut Self {
        self.screen.xdotool(&command.split(' ').collect::<Vec<_>>());
        self.editor.settle();
        self
    }

    /// Waits for a widget.
    #[track_caller]
    pub fn widget(&mut self, label: &str) -> Value {
        let mut found = None;
        self.until(label, |desktop| {
            found = desktop.editor.find(label).filter(|widget| widget["enabled"] == true);
            found.is_some()
        });
        found.unwrap()
    }

    #[track_caller]
    pub fn centre(&mut self, label: &str) -> [f64; 2] {
        let rect = self.widget(label)["rect"].take();
        let [x, y, width, height] = serde_json::from_value::<[f64; 4]>(rect).unwrap();
        [x + width / 2.0, y + height / 2.0]
    }

    /// Where a point of the scene is on the screen.
    pub fn in_scene(&mut self, point: [i32; 2]) -> [f64; 2] {
        crate::view::at(&mut self.editor, point)
    }

    pub fn move_to(&mut self, [x, y]: [f64; 2]) -> &mut Self {
        self.input(&format!("mousemove {x:.0} {y:.0}"))
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        let [x, y] = self.centre(label);
        self.input(&format!("mousemove {x:.0} {y:.0} click --delay 0 1"))
    }

    #[track_caller]
    pub fn drag(&mut self, label: &str, to: [f64; 2]) -> &mut Self {
        let [x, y] = self.centre(label);
        let [half_x, half_y] = [(x + to[0]) / 2.0, (y + to[1]) / 2.0];
        self.input(&format!(
            "mousemove {x:.0} {y:.0} mousedown 1 mousemove {half_x:.0} {half_y:.0}"
        ));
        self.move_to(to).input("mouseup 1")
    }

    /// Drags a widget by some pixels, with y up.
    #[track_caller]
    pub fn pull(&mut self, label: &str, [right, up]: [f64; 2]) -> &mut Self {
        let [x, y] = self.centre(label);
        self.drag(label, [x + right, y - up])
    }

    /// Saves a picture as [`Driver::shot`] does, with the pointer where it brings up no tooltip.
    pub fn shot(&mut self, name: &str) {
        self.move_to([1270.0, 790.0]).editor.shot(name);
    }

    /// Presses keys as xdotool names them, such as `ctrl+d` or `F2`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.input(&format!("key --delay 0 {keys}"))
    }

    /// Replaces the text of a field, once that has the focus.
    #[track_caller]
    pub fn type_in(&mut self, label: &str, text: &str) -> &mut Self {
        self.until(label, |desktop| desktop.widget(label)["focused"] == true);
        self.screen.xdotool(&["key", "--delay", "0", "ctrl+a", "type", "--delay", "0", text]);
        self.editor.settle();
        self
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).type_in(label, text).press("Return")
    }
}
