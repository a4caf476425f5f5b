//! The rows and their keys.

use copra::Value;
use egui::{
    Align2, Color32, Id, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::ruler::{RULER, Scale};
use super::{Shown, TimelinePanel};
use crate::editor::Editor;
use crate::editor::animation::target;
use crate::editor::clip::{Clip, Mark, put, seconds, text, time_of};
use crate::icons::Icon;
use crate::{theme, widgets};

#[derive(Default)]
pub struct Sheet {
    /// The time at the left edge, and the points in a second. Without them, all of the clip shows.
    pub view: Option<(f64, f64)>,
    /// Where a box of selection began.
    corner: Option<Pos2>,
}

fn diamond(centre: Pos2, size: f32, fill: Color32) -> Shape {
    let corners = [vec2(0.0, -size), vec2(size, 0.0), vec2(0.0, size), vec2(-size, 0.0)];
    Shape::convex_polygon(
        corners.map(|corner| centre + corner).into(),
        fill,
        Stroke::new(1.0, theme::BACKGROUND),
    )
}

impl TimelinePanel {
    /// A row's name and its button. It gives the name.
    fn heading(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        shown: &Shown,
        track: Option<usize>,
        rect: Rect,
        can_edit: bool,
    ) -> String {
        let written = track.and_then(|track| shown.clip.tracks().get(track));
        let node = editor.tree().zip(written).and_then(|(tree, it)| {
            target(&tree, shown.node, it).map(|it| (it.key, it.name.clone()))
        });
        let (owner, property) = match (written, &node) {
            (None, _) => ("", "Events"),
            (Some(track), Some((_, name))) => (name.as_str(), text(track, "property")),
            (Some(track), None) => (text(track, "node"), text(track, "property")),
        };
        let name = format!("{owner} {property}").trim().to_owned();
        let response = ui.interact(rect, Id::unique(("track", track)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, &name));
        let is_selected = node.as_ref().is_some_and(|(key, _)| editor.selection.contains(key));
        let color = match is_selected {
            _ if written.is_some() && node.is_none() => theme::ERROR,
            true => theme::ACCENT,
            false => theme::WEAK,
        };
        let mut place = rect.with_min_x(rect.left() + 4.0).with_max_x(rect.right() - 22.0);
        if !owner.is_empty() {
            place.min.x = widgets::paint_line(
                ui,
                place.with_max_x(place.center().x),
                owner,
                theme::body(),
                color,
            ) + 6.0;
        }
        widgets::paint_line(
            ui,
            place,
            property,
            theme::body(),
            if track.is_some() { theme::TEXT } else { theme::WEAK },
        );
        if let Some((key, _)) = node.filter(|_| response.clicked()) {
            editor.selection = vec![key];
        }
        if !can_edit {
            return name;
        }
        let (button, label) = (
            rect.with_min_x(rect.right() - 22.0),
            track.map_or("Add Event".to_owned(), |_| format!("Add Key to {name}")),
        );
        if widgets::unfocusable_icon_at(
            ui,
            button,
            response.id.with("add"),
            Icon::Plus,
            &label,
            theme::WEAK,
        )
        .on_hover_text("Add at the playhead")
        .clicked()
        {
            self.add_mark(editor, shown, track, self.time);
        }
        if track.is_some() {
            response.context_menu(|ui| {
                if ui.button("Delete Track").clicked() {
                    let marks: Vec<_> = (0..shown.clip.row(track).len())
                        .map(|index| Mark { track, index })
                        .collect();
                    self.remove(editor, shown, &marks, "Delete Track");
                }
            });
        }
        name
    }

    /// Takes the clicks and drags of a key or an event.
    fn handle(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        shown: &Shown,
        mark: Mark,
        response: &egui::Response,
        scale: Scale,
    ) {
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let is_selected = self.selected.contains(&mark);
        if response.clicked() && adds && is_selected {
            self.selected.retain(|it| *it != mark);
        } else if response.clicked()
            || !is_selected && (response.drag_started() || response.secondary_clicked())
        {
            self.selected.retain(|it| adds && *it != mark);
            self.selected.push(mark);
        }
        let time = |mark| shown.clip.get(mark).map_or(0.0, time_of);
        if response.double_clicked() {
            self.seek(time(mark));
        }
        if let Some(moved) = response.total_drag_delta().filter(|_| response.dragged()) {
            let earliest = self.selected.iter().map(|&it| time(it)).fold(f64::MAX, f64::min);
            let by = (scale.snap(ui, time(mark) + f64::from(moved.x) / scale.zoom) - time(mark))
                .max(-earliest);
            let mut clip = shown.clip.clone();
            let marks =
                clip.change(&self.selected, |item| put(item, "time", seconds(time_of(item) + by)));
            self.draft = Some((clip, marks));
        }
        if let Some((clip, marks)) = self.draft.take_if(|_| response.drag_stopped())
            && !ui.input(|input| input.key_pressed(egui::Key::Escape))
        {
            self.selected = marks;
            self.write(editor, shown.node, "Move Keys", clip);
        }
        response.context_menu(|ui| {
            if ui.button("Copy to Playhead").clicked() {
                self.copy(&shown.clip);
                self.paste(editor, shown);
            }
            if ui.button("Delete").clicked() {
                self.remove(editor, shown, &self.selected.clone(), "Delete Keys");
            }
        });
    }

    fn paint_row(&self, ui: &Ui, clip: &Clip, track: Option<usize>, lane: Rect, scale: Scale) {
        let (clip, selected) =
            self.draft.as_ref().map_or((clip, &self.selected), |(clip, marks)| (clip, marks));
        let (painter, items, y) =
            (ui.painter().with_clip_rect(lane), clip.row(track), lane.center().y);
        painter.hline(
            lane.x_range(),
            lane.bottom() - 0.5,
            (1.0, theme::BORDER.gamma_multiply(0.4)),
        );
        for pair in items.windows(2).filter(|_| track.is_some()) {
            let is_still = pair[0].get("value") == pair[1].get("value")
                || pair[1].get("jump") == Some(&Value::Bool(true));
            let color = if pair[1].get("easing").is_some() { theme::PREFAB } else { theme::ACCENT };
            let stroke =
                if is_still { (1.0, theme::HOVERED) } else { (3.0, color.gamma_multiply(0.5)) };
            painter.hline(scale.x(time_of(&pair[0]))..=scale.x(time_of(&pair[1])), y, stroke);
        }
        for (index, item) in items.iter().enumerate() {
            let centre = pos2(scale.x(time_of(item)), y);
            let plain = if track.is_some() { theme::TEXT } else { theme::SUCCESS };
            let color =
                if selected.contains(&Mark { track, index }) { theme::WARNING } else { plain };
            if track.is_some() {
                painter.add(diamond(centre, 6.0, color));
                continue;
            }
            painter.circle_filled(centre, 4.5, color);
            let end = items
                .get(index + 1)
                .map_or(lane.right(), |next| scale.x(time_of(next)) - 8.0)
                .min(lane.right());
            if centre.x >= lane.left() && end > centre.x + 28.0 {
                let place = Rect::from_x_y_ranges(centre.x + 8.0..=end, lane.y_range());
                widgets::paint_line(ui, place, text(item, "name"), theme::small(), color);
            }
        }
    }

    fn rows(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        shown: &Shown,
        area: Rect,
        scale: Scale,
        can_edit: bool,
    ) {
        let (clip, origin) = (&shown.clip, ui.cursor().min);
        let background = ui.interact(
            area.with_min_y(area.top() + RULER),
            Id::unique("lanes"),
            Sense::CLICK | Sense::DRAG,
        );
        background.widget_info(|| WidgetInfo::labeled(Role::Group, true, "Keys"));
        let pointer = background.interact_pointer_pos().filter(|_| can_edit);
        if background.drag_started() {
            self.sheet.corner = ui.input(|input| input.pointer.press_origin());
        }
        let frame = self
            .sheet
            .corner
            .zip(pointer)
            .filter(|_| background.dragged())
            .map(|(a, b)| Rect::from_two_pos(a, b));
        if background.clicked() || frame.is_some() {
            self.selected.clear();
        }
        for (number, track) in clip.rows().enumerate() {
            let rect = Rect::from_min_size(
                origin + vec2(0.0, number as f32 * theme::ROW),
                vec2(area.right() - origin.x, theme::ROW),
            );
            let (left, lane) = rect.split_left_right_at_x(area.left());
            let name = self.heading(ui, editor, shown, track, left, can_edit);
            if let Some(pointer) =
                pointer.filter(|it| background.double_clicked() && lane.contains(*it))
            {
                self.add_mark(editor, shown, track, scale.snap(ui, scale.time(pointer.x)));
            }
            for (index, item) in clip.row(track).iter().enumerate().filter(|_| can_edit) {
                let (mark, centre) =
                    (Mark { track, index }, pos2(scale.x(time_of(item)), lane.center().y));
                let place = Rect::from_center_size(centre, vec2(12.0, theme::ROW - 4.0));
                self.selected.extend(frame.filter(|frame| frame.intersects(place)).map(|_| mark));
                if lane.contains(centre) {
                    let response =
                        ui.interact(place, Id::unique(("key", mark)), Sense::CLICK | Sense::DRAG);
                    let label = || format!("{name} at {}", time_of(item) as f32);
                    response.widget_info(|| {
                        WidgetInfo::selected(
                            Role::Button,
                            true,
                            self.selected.contains(&mark),
                            label(),
                        )
                    });
                    self.handle(ui, editor, shown, mark, &response, scale);
                }
            }
            self.paint_row(ui, clip, track, lane, scale);
        }
        ui.allocate_space(vec2(
            ui.available_width(),
            (clip.tracks().len() + 1) as f32 * theme::ROW,
        ));
        if clip.tracks().is_empty() && can_edit {
            let hint = "Add a track, or record and then change a node.";
            ui.painter().text(
                area.center() + vec2(0.0, RULER),
                Align2::CENTER_CENTER,
                hint,
                theme::body(),
                theme::WEAK,
            );
        }
        if let Some(frame) = frame {
            ui.painter().rect(
                frame.intersect(area),
                0,
                theme::ACCENT.gamma_multiply(0.12),
                (1.0, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
        }
    }

    pub(super) fn dope_sheet(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        shown: &Shown,
        can_edit: bool,
    ) {
        let whole = ui.max_rect();
        let area = whole.with_min_x(whole.left() + (whole.width() * 0.3).min(170.0).round());
        let scale = self.scale(ui, &shown.clip, area);
        self.ruler(
            ui,
            area,
            scale,
            self.draft.as_ref().map_or(&shown.clip, |(clip, _)| clip).duration(),
        );
        ui.add_space(RULER);
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            self.rows(ui, editor, shown, area, scale, can_edit);
        });
        let color = match (self.is_recording, self.is_posing) {
            (true, _) => theme::ERROR,
            (_, true) => theme::ACCENT,
            _ => theme::WEAK,
        };
        let (painter, top) = (
            ui.painter().with_clip_rect(area),
            pos2(scale.x(self.time).round() + 0.5, area.top() + RULER),
        );
        painter.vline(top.x, top.y..=area.bottom(), (1.0, color));
        painter.add(Shape::convex_polygon(
            vec![top, top + vec2(-5.0, -8.0), top + vec2(5.0, -8.0)],
            color,
            Stroke::NONE,
        ));
    }
}
