//! The window's features.

use copra::prelude::*;
use copra::standard::ui::Toggled;
use copra::window::{CloseRequested, CursorShape, FileDropped};
use copra_input::Binding;

/// More than a label of a few lines can show.
const LONGEST_PASTE: usize = 500;

/// Has the toggle on its node switch a key of the config's `window` table, while its scene runs.
#[derive(Properties)]
pub struct WindowSetting {
    #[property(required)]
    key: String,
    /// The value while the toggle is on.
    #[property(default = true.to_value())]
    on: Value,
    /// The value otherwise.
    #[property(default = false.to_value())]
    off: Value,
}

impl WindowSetting {
    fn apply(&self, cx: &Cx, is_on: bool) -> Result {
        cx.window()?.set(cx, &self.key, if is_on { &self.on } else { &self.off }.clone())
    }
}

impl Component for WindowSetting {
    const TYPE: &'static str = "window_setting";

    fn start(&mut self, cx: &Cx) -> Result {
        self.apply(cx, cx.node().component::<Toggle>(cx)?.on(cx)?)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        event.get::<Toggled>().map_or(Ok(()), |toggled| self.apply(cx, toggled.on))
    }

    fn on_exit(&mut self, cx: &Cx) -> Result {
        self.apply(cx, false)
    }
}

/// Gives the cursor a shape over its node.
#[derive(Default, Properties)]
pub struct HoverCursor {
    #[property(required)]
    shape: CursorShape,
}

impl Component for HoverCursor {
    const TYPE: &'static str = "hover_cursor";

    fn on_load(&mut self, cx: &Cx) -> Result {
        cx.window()?.set_hover_cursor(cx, cx.node(), Some(self.shape))
    }
}

/// Shows what the window reports on the labels of `scenes/window.toml`, and works its buttons.
#[derive(Default, Properties)]
pub struct WindowEvents {}

fn label(cx: &Cx, name: &str) -> Result<Label> {
    cx.find(name)?.component::<Label>(cx)
}

fn show_scale_factor(cx: &Cx) -> Result {
    let factor = cx.window()?.scale_factor(cx)?;
    label(cx, "scale_factor")?.set_text(cx, format!("Scale factor {factor}"))
}

fn describe_key(cx: &Cx, down: &KeyDown) -> Result<String> {
    let held = down.modifiers;
    let held = [
        (held.control, "Ctrl+"),
        (held.alt, "Alt+"),
        (held.shift, "Shift+"),
        (held.super_key, "Super+"),
    ];
    let held: String = held.iter().filter(|(is_held, _)| *is_held).map(|(_, name)| *name).collect();
    let name = cx.window()?.key_name(cx, down.key)?;
    let [position, logical] = [down.key, down.logical].map(Binding::Key);
    Ok(format!("{held}{name}\nposition: {position}\nlogical: {logical}"))
}

impl Component for WindowEvents {
    const TYPE: &'static str = "window_events";

    fn start(&mut self, cx: &Cx) -> Result {
        cx.listen::<KeyDown>()?;
        cx.listen::<Clicked>()?;
        cx.listen::<FileDropped>()?;
        cx.listen::<CloseRequested>()?;
        cx.listen::<ScreenChanged>()?;
        show_scale_factor(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let window = cx.window()?;
        if let Some(down) = event.get::<KeyDown>() {
            label(cx, "key")?.set_text(cx, describe_key(cx, &down)?)?;
        } else if let Some(FileDropped { path, name, .. }) = event.get() {
            let read = window.read_dropped(cx, &path);
            let news = read.map_or_else(|it| it.to_string(), |it| format!("{} bytes", it.len()));
            label(cx, "file")?.set_text(cx, format!("{name}\n{news}"))?;
        } else if event.is_a::<ScreenChanged>() {
            show_scale_factor(cx)?;
        } else if event.is_a::<CloseRequested>() {
            cx.find("really_close")?.set_active(cx, true)?;
        } else if event.is_a::<Clicked>() && event.node().exists(cx) {
            match event.node().name(cx)?.as_str() {
                "copy" => window.set_clipboard(cx, &label(cx, "clip")?.text(cx)?)?,
                "paste" => {
                    let text: String = window.clipboard(cx)?.chars().take(LONGEST_PASTE).collect();
                    label(cx, "clip")?.set_text(cx, text)?;
                }
                "stay" => cx.find("really_close")?.set_active(cx, false)?,
                "close" => cx.quit(),
                _ => {}
            }
        }
        Ok(())
    }
}
