//! The buttons that play, pause, step and stop, and the bar that rewinds.

use egui::{Color32, Key, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::editor::{Editor, PanelId};
use crate::icons::Icon;
use crate::play::{Play, State, is_game};
use crate::{theme, widgets};

const WIDTH: f32 = 220.0;
const HELP: &str = "Drag back to any frame, and play on from there.\n\
    Yellow marks are edits, and a red one is a failure.";

/// Gives the frame that it has been moved to.
fn rewind_bar(ui: &mut Ui, play: &Play, length: Option<u64>) -> Option<u64> {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, theme::ROW), Sense::click_and_drag());
    let frame = play.frame();
    response.widget_info(|| WidgetInfo {
        value: Some(frame as f64),
        ..WidgetInfo::labeled(Role::Slider, length.is_some(), "Rewind")
    });
    let (track, painter) = (rect.shrink2(vec2(8.0, theme::ROW / 2.0 - 2.0)), ui.painter());
    painter.rect_filled(track, 2, theme::BUTTON);
    let length = length?;
    let x_of =
        |frame: u64| track.left() + track.width() * (frame as f32 / length.max(1) as f32).min(1.0);
    painter.rect_filled(track.with_max_x(x_of(frame)), 2, theme::ACCENT);
    let mark = |frame: u64, color: Color32| {
        painter.rect_filled(
            Rect::from_center_size(pos2(x_of(frame), rect.center().y), vec2(2.0, 16.0)),
            1,
            color,
        );
    };
    play.edited_frames().for_each(|frame| mark(frame, theme::WARNING));
    play.failure().into_iter().for_each(|failure| mark(failure.frame, theme::ERROR));
    let is_lit = response.hovered() || response.dragged() || response.has_focus();
    painter.circle_filled(
        pos2(x_of(frame), rect.center().y),
        if is_lit { 6.5 } else { 5.5 },
        theme::STRONG,
    );

    let share = |x: f32| ((x - track.left()) / track.width()).clamp(0.0, 1.0);
    let pointed = response
        .interact_pointer_pos()
        .map(|at| (f64::from(share(at.x)) * length as f64).round() as u64);
    let presses =
        |key| ui.input(|input| input.num_presses(key)) as u64 * u64::from(response.has_focus());
    let moved = pointed
        .unwrap_or((frame + presses(Key::ArrowRight)).saturating_sub(presses(Key::ArrowLeft)));
    response.on_hover_text(HELP);
    Some(moved.min(length)).filter(|&moved| moved != frame)
}

pub fn show(ui: &mut Ui, editor: &mut Editor, has_scene: bool) {
    let state = editor.play.state();
    let can_play = has_scene || is_game(editor.project.root());
    let buttons = [
        match state {
            State::Playing => (Icon::Pause, "Pause", true),
            _ => (Icon::Play, "Play", can_play && state != State::Starting),
        },
        (Icon::Scene, "Play This Scene", has_scene),
        (Icon::Globe, "Play in Browser", is_game(editor.project.root())),
        (Icon::Step, "Step", !matches!(state, State::Stopped | State::Starting)),
        (Icon::Stop, "Stop", state != State::Stopped || editor.play.browser.is_some()),
    ];
    for (icon, command, is_enabled) in buttons {
        if ui
            .add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, command))
            .inner
            .clicked()
        {
            editor.run(command);
        }
    }
    // The bar and the text always take their room, or the buttons would move under the pointer.
    let length = editor.play.length().filter(|_| state != State::Starting);
    let bar = ui.add_enabled_ui(length.is_some(), |ui| rewind_bar(ui, &editor.play, length));
    if let Some(frame) = bar.inner {
        editor.play.rewind(frame);
        // With paths in the scene view, that is what the user is looking at.
        if editor.play.predicted_path().is_none() {
            editor.show(PanelId::Play);
        }
    }
    let text = match length {
        _ if state == State::Starting => "Starting…".to_owned(),
        length => {
            length.map(|length| format!("{} / {length}", editor.play.frame())).unwrap_or_default()
        }
    };
    let (_, rect) = ui.allocate_space(vec2(100.0, theme::ROW));
    widgets::paint_line(ui, rect, &text, theme::body(), theme::WEAK);
}
