//! The host's own keys in the config.

use std::collections::BTreeMap;

use copra::records::{CursorShape, Policy};
use copra::{AssetPath, Error, Properties, Property, Result};
use glam::{UVec2, Vec2, vec2};

#[derive(Clone, Default, Properties)]
pub struct Settings {
    /// The config's format: 1.
    pub format: Option<u32>,
    pub game: Game,
    pub window: Window,
    pub display: Display,
    pub render: Render,
    pub assets: Assets,
    pub plugins: Plugins,
    pub log: Log,
}

#[derive(Clone, Properties)]
pub struct Game {
    /// The game that a bare `copra run` starts.
    pub name: String,
    /// The scene file to start on.
    pub scene: AssetPath,
    /// The id of a game that has no library; its folder's name if empty.
    pub id: String,
    /// What the folder of its saved data is named after; the game's id if empty.
    pub storage_id: String,
    /// Whether each run is recorded for the player, unless they have chosen otherwise.
    pub record: bool,
    /// The megabytes at which such a recording ends.
    #[property(default = 64)]
    pub record_limit: u16,
}

#[derive(Clone, PartialEq, Properties)]
pub struct Window {
    /// The title; the game's id if empty.
    pub title: String,
    /// The size in logical pixels; the design size if left out.
    pub size: Option<UVec2>,
    pub fullscreen: bool,
    #[property(default = true)]
    pub resizable: bool,
    #[property(default = true)]
    pub vsync: bool,
    /// The most frames in a second, or 0 for no limit but vsync.
    pub frame_rate: u16,
    /// Whether to show frames a second and draw calls.
    pub overlay: bool,
    /// The image that is its icon.
    pub icon: AssetPath,
    pub cursor: CursorShape,
    /// An image to show as the cursor, in place of the shape.
    pub cursor_image: AssetPath,
    /// The point of that image that clicks, from its top left.
    pub cursor_hotspot: Vec2,
    #[property(default = true)]
    pub cursor_visible: bool,
    /// Whether the cursor is kept inside the window while that has the focus.
    pub cursor_confined: bool,
    /// Whether the close button sends `close_requested` rather than ending the run.
    pub ask_before_closing: bool,
    /// Whether to run only one frame a second while nothing changes.
    pub sleep_when_idle: bool,
    /// The logical pixels outside the safe area: left, top, right and bottom.
    pub safe_insets: [f32; 4],
}

impl Window {
    pub fn check(&self) -> Result {
        let lengths = [
            ("safe_insets", &self.safe_insets[..]),
            ("cursor_hotspot", self.cursor_hotspot.as_ref()),
        ];
        for (key, numbers) in lengths {
            if !numbers.iter().all(|number| (0.0..=LARGEST_SIDE as f32).contains(number)) {
                let why = format!("each number must be from 0 to {LARGEST_SIDE}");
                return Err(Error::new(why).in_key(key));
            }
        }
        self.size.map_or(Ok(()), check_pixels)
    }
}

#[derive(Clone, Properties)]
pub struct Display {
    #[property(default = vec2(800.0, 450.0))]
    pub design_size: Vec2,
    pub policy: Policy,
}

#[derive(Clone, Copy, Default, PartialEq, Property)]
pub enum Backend {
    #[default]
    Auto,
    Vulkan,
    Metal,
    Dx12,
    /// OpenGL, or in a browser WebGL2.
    Gl,
    /// Runs the whole renderer, and draws nothing.
    Noop,
}

#[derive(Clone, Default, Properties)]
pub struct Render {
    pub backend: Backend,
    /// The GPU to try first: `discrete`, `integrated`, `software`, or part of its name.
    pub adapter: String,
    /// Nearest filtering unless a texture asks otherwise, scrolling by whole pixels, and
    /// whole-number scales for `show_all`.
    pub pixel_art: bool,
    /// Samples for each pixel, such as 4, which smooth the edges of masks and turned sprites. 0 and 1
    /// turn it off.
    pub msaa: u8,
}

#[derive(Clone, Default, Properties)]
pub struct Assets {
    /// Where relative paths from code are looked for, in order, before the game's `assets`.
    pub folders: Vec<AssetPath>,
    /// Which art to prefer: 1, or 2 for `@2x` and `-hd` files. By default the screen decides.
    pub scale: Option<u8>,
}

#[derive(Clone, Default, Properties)]
pub struct Plugins {
    pub folders: Vec<AssetPath>,
    /// The ids of plugins to leave out.
    pub disable: Vec<String>,
    /// The ids of plugins that must be there, and that are shipped though nothing names them.
    pub require: Vec<String>,
    /// For something that several plugins provide, the id of the one to use.
    pub choose: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Default, Property)]
pub enum Level {
    Error,
    Warn,
    #[default]
    Info,
    Debug,
}

#[derive(Clone, Default, Properties)]
pub struct Log {
    pub level: Level,
}

impl From<Level> for log::LevelFilter {
    fn from(level: Level) -> Self {
        match level {
            Level::Error => Self::Error,
            Level::Warn => Self::Warn,
            Level::Info => Self::Info,
            Level::Debug => Self::Debug,
        }
    }
}

pub const LARGEST_SIDE: u32 = 16_384;

pub fn check_pixels(size: UVec2) -> Result {
    if size.min_element() == 0 || size.max_element() > LARGEST_SIDE {
        return Err(
            Error::new(format!("each side must be from 1 to {LARGEST_SIDE}")).in_key("size")
        );
    }
    Ok(())
}

pub fn check_design_size(size: Vec2) -> Result {
    if !(size.is_finite() && size.min_element() > 0.0) {
        return Err(Error::new("width and height must be above 0").in_key("design_size"));
    }
    Ok(())
}
