//! The loading screen.

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::standard::flow::{Keep, LoadingFailed, LoadingFinished, LoadingScreenDef};
use copra::standard::label::Align;
use copra::{AnyComponent, Preload};

use crate::scene_link::discard_if_refused;

const BAR_SIZE: Vec2 = vec2(320.0, 10.0);
const TEXT_GAP: f32 = 12.0;
const FAILURE_COLOR: Color = Color::rgb(255, 96, 96);

/// What stays loaded until the run ends, by its files, so that loading them again adds nothing.
pub type Kept = BTreeMap<Vec<AssetPath>, Preload>;

#[derive(Default)]
enum Stage {
    #[default]
    Waiting,
    Loading(Preload),
    Finished,
    Failed(String),
}

/// Loads files with a progress bar, and goes on to a scene.
#[derive(Default, Properties)]
pub struct LoadingScreen {
    #[property(flatten)]
    def: LoadingScreenDef,
    /// Whether it has said so, which it does not again when a saved scene is loaded.
    #[property(hidden)]
    finished: bool,
    #[property(skip)]
    this: AnyComponent,
    #[property(skip)]
    stage: Stage,
    #[property(skip)]
    elapsed: f64,
    #[property(skip)]
    label: Label,
}

impl LoadingScreen {
    pub fn advance(&mut self, cx: &Cx, kept: &mut Kept) -> Result {
        if let Err(error) = self.load(cx, kept) {
            let mut failed = LoadingFailed::default();
            failed.message = format!("{} has stopped: {error}", self.title(cx)?);
            cx.error(&failed.message);
            self.stage = Stage::Failed(failed.message.clone());
            self.this.emit(cx, failed)?;
            self.this.redraw(cx)?;
            self.show_text(cx)?;
        }
        self.place_text(cx)
    }

    /// What a message calls it, so that it says who asked for a file.
    fn title(&self, cx: &Cx) -> Result<String> {
        Ok(match self.this.name(cx)?.as_str() {
            "" => "the loading screen".to_owned(),
            name => format!("the loading screen \"{name}\""),
        })
    }

    fn load(&mut self, cx: &Cx, kept: &mut Kept) -> Result {
        if matches!(self.stage, Stage::Waiting) {
            self.stage = Stage::Loading(cx.preload(&self.def.files)?);
        }
        let Stage::Loading(preload) = &self.stage else { return Ok(()) };
        self.elapsed += cx.time().unscaled_delta;
        let progress = preload.progress(cx)?;
        if std::mem::replace(&mut self.def.progress, progress) != progress {
            self.this.redraw(cx)?;
        }
        // During a transition, this may be in the scene that is leaving.
        let waits = self.elapsed < self.def.min_duration.into() || cx.director().in_transition();
        if progress < 1.0 || waits {
            return Ok(());
        }
        let mut keeper = self.this.node();
        if !self.def.scene.is_empty() && !self.finished {
            keeper = cx.load_scene(&self.def.scene)?;
            let changed = cx.director().with(self.def.transition.clone()).replace(keeper);
            discard_if_refused(cx, keeper, changed)?;
        }
        match self.def.keep {
            Keep::Scene => preload.keep_with(cx, keeper)?,
            _ => drop(kept.insert(self.def.files.clone(), preload.clone())),
        }
        self.stage = Stage::Finished;
        if std::mem::replace(&mut self.finished, true) {
            return Ok(());
        }
        self.this.emit(cx, LoadingFinished::default())?;
        if self.def.event.is_empty() { Ok(()) } else { self.this.emit(cx, &*self.def.event) }
    }

    fn show_text(&mut self, cx: &Cx) -> Result {
        self.remove_text(cx)?;
        let label = match &self.stage {
            Stage::Failed(message) => {
                let width = 0.9 * cx.screen().visible.size.x;
                Label::from_text(message).font_size(16.0).color(FAILURE_COLOR).wrap_width(width)
            }
            _ if self.def.text.is_empty() => return Ok(()),
            _ => Label::from_text(&self.def.text),
        };
        let node = self.this.spawn(cx).name("#text").anchor(0.5, 0.0);
        self.label = node.add(label.align(Align::Center))?;
        self.place_text(cx)
    }

    fn place_text(&self, cx: &Cx) -> Result {
        let place = self.this.size(cx)? * vec2(0.5, 1.0) + Vec2::Y * TEXT_GAP;
        if self.label.exists(cx) && self.label.position(cx)? != place {
            self.label.set_position(cx, place)?;
        }
        Ok(())
    }

    fn remove_text(&self, cx: &Cx) -> Result {
        if self.label.exists(cx) { self.label.destroy(cx) } else { Ok(()) }
    }

    fn check(&self) -> Result {
        let seconds = self.def.min_duration;
        if !(seconds >= 0.0 && seconds.is_finite()) {
            let why = format!("it must be 0 or more seconds, not {seconds}");
            return Err(Error::new(why).in_key("min_duration"));
        }
        Ok(())
    }
}

impl Component for LoadingScreen {
    const TYPE: &'static str = "loading_screen";
    const RUNS_IN_EDIT_MODE: bool = true;
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.this = cx.component();
        self.check()?;
        cx.node().set_natural_size(cx, BAR_SIZE)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        if key == "files" {
            (self.stage, self.elapsed, self.def.progress) = (Stage::Waiting, 0.0, 0.0);
            self.finished = false;
        }
        self.check()?;
        let shows = cx.node().is_shown(cx) || self.label.exists(cx);
        if shows && matches!(key, "files" | "text") { self.show_text(cx) } else { Ok(()) }
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.show_text(cx)
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let (size, failed) = (cx.node().size(cx)?, matches!(self.stage, Stage::Failed(_)));
        let color = if failed { FAILURE_COLOR } else { self.def.bar_color };
        let filled = size * vec2(self.def.progress.clamp(0.0, 1.0), 1.0);
        canvas.quad(Quad::new(Rect::from_size(size)).color(color.with_alpha(color.a / 4)));
        canvas.quad(Quad::new(Rect::from_size(filled)).color(color));
        Ok(())
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.remove_text(cx)
    }
}
