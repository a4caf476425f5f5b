//! What the host itself writes on the screen: the frame rate, failures and notices.

mod pixel_font;

use std::cell::RefCell;
use std::time::Duration;

use copra::{Property, Result, Value, Wire, bail};
use copra_abi::ComponentId;
use copra_abi::draw::Quad;
use copra_abi::scene::Field;
use glam::{Vec2, vec2};
use pixel_font::{CELL, dots};

use crate::components::Components;
use crate::display::Display;
use crate::draw::{Counts, Drawing, Fit, Pieces};
use crate::failures::Failures;
use crate::ids::{HOST, NodeSlot, PluginId};
use crate::plugins::Plugins;
use crate::profile::Profile;
use crate::scene::{STAGE, Scene};

/// How much of a message shows.
const MOST_LINES: usize = 100;
const LONGEST_LINE: usize = 2000;
const MOST_IN_A_LABEL: usize = 10_000;
/// From the panel's corner to the text's.
const PADDING: Vec2 = vec2(6.0, 6.0);
/// The em of text that a label shows.
const FONT_SIZE: f32 = 14.0;

#[derive(Default)]
struct Panel {
    /// The child that a label is put on, once one has been needed, and that label.
    label: Option<(NodeSlot, ComponentId)>,
    /// What it shows now, and on what screen.
    shown: (String, Option<Fit>),
    /// When the frames that are being counted began, and how many they are.
    counting: Option<(Duration, u32)>,
    /// The time that each phase and each plugin has taken in those frames.
    tally: Vec<(&'static str, PluginId, Duration)>,
    figures: String,
    /// Problems that the game outlives, by subject, the latest last.
    notices: Vec<(String, String)>,
}

fn block(origin: Vec2, size: Vec2, color: [u8; 4]) -> Quad {
    Quad { origin: origin.into(), across: [size.x, 0.0], down: [0.0, size.y], uv: [0.0; 4], color }
}

/// White text on a panel, from the top left, in pixels with y down.
fn typeset(text: &str, width: f32, panel: [u8; 4]) -> Vec<Quad> {
    let columns = ((width / CELL.x) as usize).saturating_sub(2).max(8);
    let letters: Vec<Vec<char>> = text
        .lines()
        .take(MOST_LINES)
        .map(|line| line.chars().take(LONGEST_LINE).collect())
        .collect();
    let lines = letters
        .iter()
        .flat_map(|line| line.chunks(columns).chain(line.is_empty().then_some(&[][..])));
    let lines: Vec<_> = lines.collect();
    let widest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let mut quads =
        vec![block(Vec2::ZERO, CELL * vec2(widest as f32 + 2.0, lines.len() as f32 + 1.0), panel)];
    for (row, line) in lines.iter().enumerate() {
        for (column, &letter) in line.iter().enumerate() {
            let corner = CELL * vec2(column as f32, row as f32) + PADDING;
            quads.extend(dots(letter).map(|dot| block(corner + dot, Vec2::ONE, [255; 4])));
        }
    }
    quads
}

pub struct Overlay {
    pub components: &'static Components,
    pub display: &'static Display,
    pub scene: &'static RefCell<Scene>,
    pub drawing: &'static RefCell<Drawing>,
    pub plugins: &'static Plugins,
    pub failures: &'static Failures,
    pub profile: &'static Profile,
    node: NodeSlot,
    panel: RefCell<Panel>,
}

impl Overlay {
    pub fn new(components: &'static Components, display: &'static Display) -> Self {
        Self {
            scene: components.scene,
            drawing: components.drawing,
            plugins: components.plugins,
            failures: components.failures,
            profile: components.profile,
            components,
            display,
            node: components.scene.borrow_mut().create_fixture(STAGE, "", 2),
            panel: RefCell::default(),
        }
    }

    /// Shows a problem until the same subject has none.
    pub fn set_notice(&self, subject: &str, problem: Option<String>) {
        let notices = &mut self.panel.borrow_mut().notices;
        notices.retain(|(known, _)| known != subject);
        notices.extend(problem.map(|problem| (subject.to_owned(), problem)));
    }

    /// Adds the last frame's spans to what the overlay will show next.
    pub fn tally_spans(&self) {
        let tally = &mut self.panel.borrow_mut().tally;
        for span in &*self.profile.spans.borrow() {
            let phase = if span.plugin == HOST { span.name } else { "" };
            match tally.iter_mut().find(|known| (known.0, known.1) == (phase, span.plugin)) {
                Some(known) => known.2 += span.took,
                None => tally.push((phase, span.plugin, span.took)),
            }
        }
    }

    fn count_frame(&self, overlay: &mut Panel, counts: Counts) {
        let now = self.profile.platform.now();
        let (began, frames) = overlay.counting.get_or_insert((now, 0));
        let seconds = (now - *began).as_secs_f64();
        if seconds >= 0.5 || overlay.figures.is_empty() && *frames > 0 {
            let rate = f64::from(*frames) / seconds;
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
                        overlay.figures += &format!(
                            "\n{milliseconds:5.2} ms in {}",
                            self.plugins.plugin_id(plugin)
                        )
                    }
                }
            }
            (*began, *frames) = (now, 0);
        }
        *frames += 1;
    }

    /// The text to show now and the colour of its panel, unless that is what shows already.
    fn changed_overlay(&self, is_new_frame: bool, counts: Counts) -> Option<(String, [u8; 4])> {
        let (overlay, fit, failures) =
            (&mut *self.panel.borrow_mut(), self.display.fit(), self.failures.last.borrow());
        let wants_figures = self.display.window.borrow().overlay;
        if wants_figures && is_new_frame {
            self.count_frame(overlay, counts);
        }
        let (text, panel) = match () {
            () if let Some((_, notice)) = overlay.notices.last() => (&**notice, [120, 70, 0, 235]),
            () if self.failures.halted.get() => (failures.as_str(), [110, 10, 20, 235]),
            () if wants_figures => (overlay.figures.as_str(), [0, 0, 0, 170]),
            () => ("", [0; 4]),
        };
        if overlay.shown.0 == text && (text.is_empty() || overlay.shown.1 == Some(fit)) {
            return None;
        }
        let text = text.to_owned();
        overlay.shown = (text.clone(), Some(fit));
        Some((text, panel))
    }

    pub fn update_overlay(&self, is_new_frame: bool, counts: Counts) -> Result {
        let Some((text, panel)) = self.changed_overlay(is_new_frame, counts) else { return Ok(()) };
        let (node, fit) = (self.node, self.display.fit());
        let screen = fit.visible.size * fit.scale;
        let zoom = (screen.min_element() / 330.0).floor().clamp(1.0, 4.0);
        let global_z = if text.is_empty() { 0.0 } else { f32::MAX };
        for (field, value) in [
            (Field::POSITION, vec2(fit.visible.origin.x, fit.visible.max().y)),
            (Field::SCALE, vec2(zoom, -zoom) / fit.scale),
            (Field::GLOBAL_Z, vec2(global_z, 0.0)),
        ] {
            self.scene.borrow_mut().set(node, field, value.extend(0.0).into())?;
        }
        self.remove_overlay_label();
        // The pixel font keeps a compiler's columns in line, so it serves wherever it can.
        let needs_font = text.chars().any(|it| !pixel_font::has(it) && !it.is_control());
        let quads = match needs_font.then(|| self.show_in_label(&text, screen.x / zoom)) {
            _ if text.is_empty() => Vec::new(),
            Some(Ok(size)) => vec![block(Vec2::ZERO, size + 2.0 * PADDING, panel)],
            failed => {
                if let Some(Err(error)) = failed {
                    log::debug!("the message is shown in the pixel font: {error}");
                    self.remove_overlay_label();
                }
                typeset(&text, screen.x / zoom, panel)
            }
        };
        self.drawing.borrow_mut().set_own(node, Pieces::plain(&quads));
        Ok(())
    }

    fn remove_overlay_label(&self) {
        let Some((node, label)) = self.panel.borrow().label else { return };
        self.panel.borrow_mut().label = Some((node, ComponentId::NONE));
        // The first fails only if there is no label, and the second never.
        let _ = self.components.remove_component(label);
        let _ = self.scene.borrow_mut().set(node, Field::GLOBAL_Z, [0.0; 3]);
    }

    /// Has the `label` component type show the text, and gives the size that this takes.
    fn show_in_label(&self, text: &str, width: f32) -> Result<Vec2> {
        let types = self.plugins.types()?;
        let kind = &types[types.component("label")?];
        if self.plugins[kind.plugin].is_game {
            bail!("the label type is the game's own, and the game may be what has failed");
        }
        let node = {
            let (overlay, scene) = (&mut *self.panel.borrow_mut(), &mut *self.scene.borrow_mut());
            let node = match overlay.label {
                Some((node, _)) => node,
                None => scene.create_fixture(self.node, "", 0),
            };
            overlay.label = Some((node, ComponentId::NONE));
            // The overlay has y down, and a label has it up.
            for (field, value) in [
                (Field::POSITION, PADDING),
                (Field::SCALE, vec2(1.0, -1.0)),
                (Field::ANCHOR, Vec2::Y),
                (Field::GLOBAL_Z, vec2(f32::MAX, 0.0)),
            ] {
                scene.set(node, field, value.extend(0.0).into())?;
            }
            scene.id(node)
        };
        let shown: String = text.chars().take(MOST_IN_A_LABEL).collect();
        let properties = Value::record()
            .with("text", shown)
            .with("font", Value::from("embedded"))
            .with("font_size", FONT_SIZE)
            .with("wrap_width", (width - 2.0 * PADDING.x).max(FONT_SIZE));
        let label = self.components.add_component(
            node,
            "label",
            Wire::new(&properties.to_buffer()),
            true,
        )?;
        self.panel.borrow_mut().label = Some((NodeSlot::of(node), label));
        // No frame runs once the game has failed, so this one component is asked to draw here.
        let slots = [self.components.placement(label)?.slot];
        (kind.table.draw)(kind.table.state, slots[..].into());
        if !self.components.placement(label)?.enabled {
            bail!("the label failed to draw");
        }
        Ok(self.scene.borrow().shape[node.index as usize].size)
    }
}
