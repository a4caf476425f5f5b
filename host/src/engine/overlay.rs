//! What the host itself writes on the screen: the frame rate, failures and notices.

use std::time::{Duration, Instant};

use copra::Result;
use copra_abi::draw::Quad;
use copra_abi::scene::Field;
use glam::{Vec2, vec2};

use super::pixel_font::{CELL, dots};
use super::{Engine, HOST};
use crate::draw::{Fit, Pieces};
use crate::scene::{STAGE, Scene};

pub struct Overlay {
    node: u32,
    /// What it shows now, and on what screen.
    shown: (String, Option<Fit>),
    /// When the frames that are being counted began, and how many they are.
    counting: Option<(Instant, u32)>,
    /// The time that each phase and each plugin has taken in those frames.
    tally: Vec<(&'static str, usize, Duration)>,
    figures: String,
    /// Problems that the game outlives, by subject, the latest last.
    notices: Vec<(String, String)>,
}

impl Overlay {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        let node = scene.create_fixture(STAGE, "", 2)?;
        Ok(Self {
            node,
            shown: Default::default(),
            counting: None,
            tally: Vec::new(),
            figures: String::new(),
            notices: Vec::new(),
        })
    }
}

/// White text on a panel, from the top left, in pixels with y down.
fn typeset(text: &str, width: f32, panel: [u8; 4]) -> Vec<Quad> {
    let columns = ((width / CELL.x) as usize).saturating_sub(2).max(8);
    let letters: Vec<Vec<char>> =
        text.lines().take(100).map(|line| line.chars().take(2000).collect()).collect();
    let lines = letters
        .iter()
        .flat_map(|line| line.chunks(columns).chain(line.is_empty().then_some(&[][..])));
    let lines: Vec<_> = lines.collect();
    let block = |origin: Vec2, size: Vec2, color| Quad {
        origin: origin.into(),
        across: [size.x, 0.0],
        down: [0.0, size.y],
        uv: [0.0; 4],
        color,
    };
    let widest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let mut quads =
        vec![block(Vec2::ZERO, CELL * vec2(widest as f32 + 2.0, lines.len() as f32 + 1.0), panel)];
    for (row, line) in lines.iter().enumerate() {
        for (column, &letter) in line.iter().enumerate() {
            let corner = CELL * vec2(column as f32 + 1.0, row as f32) + vec2(0.0, 6.0);
            quads.extend(dots(letter).map(|dot| block(corner + dot, Vec2::ONE, [255; 4])));
        }
    }
    quads
}

impl Engine {
    /// Shows a problem until the same subject has none.
    pub fn set_notice(&self, subject: &str, problem: Option<String>) {
        let notices = &mut self.overlay.borrow_mut().notices;
        notices.retain(|(known, _)| known != subject);
        notices.extend(problem.map(|problem| (subject.to_owned(), problem)));
    }

    /// Adds the last frame's spans to what the overlay will show next.
    pub(super) fn tally_spans(&self) {
        let tally = &mut self.overlay.borrow_mut().tally;
        for span in &*self.profile.spans.borrow() {
            let phase = if span.plugin == HOST { span.name } else { "" };
            match tally.iter_mut().find(|known| (known.0, known.1) == (phase, span.plugin)) {
                Some(known) => known.2 += span.took,
                None => tally.push((phase, span.plugin, span.took)),
            }
        }
    }

    fn count_frame(&self, overlay: &mut Overlay) {
        let (began, frames) = overlay.counting.get_or_insert_with(|| (Instant::now(), 0));
        let seconds = began.elapsed().as_secs_f64();
        if seconds >= 0.5 || overlay.figures.is_empty() && *frames > 0 {
            let rate = f64::from(*frames) / seconds;
            let counts =
                self.renderer.borrow().as_ref().map(|renderer| renderer.counts).unwrap_or_default();
            let nodes = self.scene.borrow().count();
            overlay.figures = format!(
                "{rate:.0} fps\n{} draw calls\n{} quads\n{nodes} nodes",
                counts.draw_calls, counts.quads
            );
            overlay.tally.sort_by_key(|&(_, plugin, _)| plugin != HOST);
            for (phase, plugin, took) in overlay.tally.drain(..) {
                let milliseconds = took.as_secs_f64() * 1e3 / f64::from(*frames);
                match plugin {
                    HOST => overlay.figures += &format!("\n{milliseconds:5.2} ms {phase}"),
                    _ if milliseconds < 0.005 => {}
                    _ => {
                        overlay.figures +=
                            &format!("\n{milliseconds:5.2} ms in {}", self.plugin_id(plugin))
                    }
                }
            }
            (*began, *frames) = (Instant::now(), 0);
        }
        *frames += 1;
    }

    pub(super) fn update_overlay(&self, is_new_frame: bool) -> Result {
        let (overlay, fit, failures) =
            (&mut *self.overlay.borrow_mut(), self.fit(), self.failures.borrow());
        let wants_figures = self.display.borrow().window.overlay;
        if wants_figures && is_new_frame {
            self.count_frame(overlay);
        }
        let (text, panel) = match () {
            () if let Some((_, notice)) = overlay.notices.last() => (&**notice, [120, 70, 0, 235]),
            () if self.halted.get() => (failures.1.as_str(), [110, 10, 20, 235]),
            () if wants_figures => (overlay.figures.as_str(), [0, 0, 0, 170]),
            () => ("", [0; 4]),
        };
        if overlay.shown.0 == text && (text.is_empty() || overlay.shown.1 == Some(fit)) {
            return Ok(());
        }
        let screen = fit.visible.size * fit.scale;
        let zoom = (screen.min_element() / 330.0).floor().clamp(1.0, 4.0);
        let quads =
            if text.is_empty() { Vec::new() } else { typeset(text, screen.x / zoom, panel) };
        self.drawing.borrow_mut().set_own(overlay.node, Pieces::plain(&quads));
        let scene = &mut *self.scene.borrow_mut();
        scene.set(
            overlay.node,
            Field::POSITION,
            [fit.visible.origin.x, fit.visible.max().y, 0.0],
        )?;
        scene.set(
            overlay.node,
            Field::SCALE,
            (vec2(zoom, -zoom) / fit.scale).extend(0.0).into(),
        )?;
        scene.set(
            overlay.node,
            Field::GLOBAL_Z,
            [if text.is_empty() { 0.0 } else { f32::MAX }, 0.0, 0.0],
        )?;
        overlay.shown = (text.to_owned(), Some(fit));
        Ok(())
    }
}
