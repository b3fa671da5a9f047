//! The shakes, with a search, and with their groups as folders.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use egui::{DragAndDrop, Rect, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::rows::{rows, section};
use crate::editor::commands::{Command, EditCommand};
use crate::editor::document::{Item, Scope};
use crate::editor::ui::Context;
use crate::editor::ui::items::{DraggedShake, has_words};
use crate::editor::ui::theme::{self, PAD, RADIUS, ROW};
use crate::editor::ui::widgets::{self, cut_right};
use crate::preset::Preset;

const INDENT: f32 = 14.0;
/// With more shakes than this, the search is always there.
const FEW: usize = 8;
/// Of the outline's height. The rest is for the inputs and the stack.
const SHARE: f32 = 0.68;

#[derive(Debug, Default)]
pub(super) struct ShakeList {
    query: String,
    wants_focus: bool,
    is_searching: bool,
    /// By the group's name.
    folded: BTreeSet<String>,
    /// Each row, with the index of its group.
    rows: Vec<(Item, Option<usize>)>,
    rows_of: Weak<Preset>,
    /// The open shake and the number of shakes, when it was last scrolled into view.
    revealed: Option<(usize, usize)>,
}

impl ShakeList {
    pub fn start_searching(&mut self) {
        (self.wants_focus, self.is_searching) = (true, true);
    }

    fn gather(&mut self, preset: &Arc<Preset>) {
        let (query, mut members) =
            (self.query.to_lowercase(), vec![Vec::<Item>::new(); preset.groups.len() + 1]);
        for (index, shake) in preset.shakes.iter().enumerate() {
            if has_words(&query, &[&shake.name, &shake.gameplay.group, &shake.notes]) {
                let group = preset.groups.iter().position(|group| group.name == shake.gameplay.group);
                members[group.map_or(0, |group| group + 1)].push(Item::Shake(index));
            }
        }
        (self.rows, self.rows_of) =
            (members[0].iter().map(|item| (*item, None)).collect(), Arc::downgrade(preset));
        for ((index, group), members) in preset.groups.iter().enumerate().zip(&members[1..]) {
            let is_open = !query.is_empty() || !self.folded.contains(&group.name);
            let head = (query.is_empty() || !members.is_empty()).then_some(Item::Group(index));
            self.rows.extend(
                head.iter().chain(members.iter().filter(|_| is_open)).map(|item| (*item, Some(index))),
            );
        }
    }

    fn heading(&mut self, cx: &mut Context<'_>, ui: &mut Ui) {
        let (count, add) =
            (cx.preset().shakes.len(), section(ui, "Shakes", Command::Edit(EditCommand::AddShake).label()));
        if add.clicked() {
            cx.send(Command::Edit(EditCommand::AddShake));
        }
        let place = |step: f32| add.rect.translate(vec2(-step * add.rect.width(), 0.0));
        if count > 1
            && widgets::small_button(
                ui,
                place(1.0),
                Icon::FolderPlus,
                Command::Edit(EditCommand::AddGroup).label(),
                false,
            )
        {
            cx.send(Command::Edit(EditCommand::AddGroup));
        }
        let is_adjusted = cx.preset().adjust != crate::shake::adjust::Adjust::NONE;
        let is_lit = is_adjusted || cx.selection().item == Item::Set;
        if (count > 1 || is_lit)
            && widgets::small_button(ui, place(2.0), Icon::SlidersVertical, "Adjust all shakes", is_lit)
        {
            cx.select(Item::Set);
        }
        if count <= FEW && !self.is_searching {
            return;
        }
        let field = egui::TextEdit::singleline(&mut self.query)
            .hint_text("Search")
            .background_color(theme::palette(ui).field);
        let rect = widgets::allocate_row(ui, ROW + 2.0).shrink2(vec2(0.0, 2.0));
        let field = ui.place(rect, field).accessible_name("Search the shakes");
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
            widgets::select_all(ui, field.id, &self.query);
        }
        cx.interaction.is_searching |= field.has_focus();
        let [escapes, enters] = [egui::Key::Escape, egui::Key::Enter]
            .map(|key| field.lost_focus() && ui.input(|input| input.key_pressed(key)));
        if let Some((first, _)) = self.rows.iter().find(|row| enters && matches!(row.0, Item::Shake(_))) {
            cx.select(*first);
        }
        if escapes {
            (self.query, self.is_searching, self.revealed) = (String::new(), false, None);
        }
        if field.changed() || escapes {
            self.rows_of = Weak::new();
        }
    }

    pub fn show(&mut self, cx: &mut Context<'_>, ui: &mut Ui) {
        let (margin, room, top) = (
            egui::Frame::NONE.inner_margin(egui::Margin::symmetric(PAD as i8, 0)),
            ui.available_height(),
            ui.cursor().top(),
        );
        margin.show(ui, |ui| self.heading(cx, ui));
        let heading = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top());
        take_dropped(cx, ui, heading, "");
        let preset = cx.preset();
        let open =
            (cx.selection().scope == Scope::Shake).then_some((cx.selection().shake, preset.shakes.len()));
        let reveals = !ui.input(|input| input.pointer.any_down())
            && std::mem::replace(&mut self.revealed, open) != open;
        if let Some(shake) = cx.selection().shake(&preset).filter(|_| reveals) {
            // A new shake must not be hidden.
            if self.folded.remove(&shake.gameplay.group) {
                self.rows_of = Weak::new();
            }
            if !has_words(&self.query.to_lowercase(), &[&shake.name, &shake.gameplay.group, &shake.notes]) {
                (self.query, self.rows_of) = (String::new(), Weak::new());
            }
        }
        if !self.rows_of.ptr_eq(&Arc::downgrade(&preset)) {
            self.gather(&preset);
        }
        let area = egui::ScrollArea::vertical()
            .id_salt("shakes")
            .max_height(room * SHARE - heading.height())
            .min_scrolled_height(ROW);
        let list = area.auto_shrink([false, true]).animated(false).show_rows(
            ui,
            ROW,
            self.rows.len(),
            |ui, shown| {
                let opened = open
                    .filter(|_| reveals)
                    .and_then(|open| self.rows.iter().position(|row| row.0 == Item::Shake(open.0)));
                if let Some(place) = opened {
                    let top = ui.cursor().top() + ROW * (place as f32 - shown.start as f32);
                    ui.scroll_to_rect(
                        Rect::from_x_y_ranges(ui.max_rect().x_range(), top + 4.0..=top + ROW - 4.0),
                        None,
                    );
                }
                margin.show(ui, |ui| self.folders(cx, ui, shown));
            },
        );
        if list.content_size.y > list.inner_rect.height() {
            ui.painter().hline(
                list.inner_rect.x_range(),
                list.inner_rect.bottom(),
                (1.0, theme::palette(ui).line),
            );
        }
        if self.rows.is_empty() && !self.query.is_empty() {
            margin.show(ui, |ui| widgets::note(ui, "No shake has those words."));
        }
    }

    fn folders(&mut self, cx: &mut Context<'_>, ui: &mut Ui, shown: std::ops::Range<usize>) {
        let preset = cx.preset();
        let (keys, mut clicked) = (preset.fire_keys(), None);
        for folder in self.rows[shown].chunk_by(|a, b| a.1 == b.1) {
            let (top, name) = (ui.cursor().top(), folder[0].1.map_or("", |group| &preset.groups[group].name));
            let (heads, members): (Vec<Item>, Vec<Item>) =
                folder.iter().map(|row| row.0).partition(|item| matches!(item, Item::Group(_)));
            let head = rows(cx, ui, &heads, 0.0, |_, ui, _, rect| {
                let icon = if self.folded.contains(name) { Icon::ChevronRight } else { Icon::ChevronDown };
                if widgets::small_button(ui, cut_right(rect, 20.0), icon, &format!("Fold {name}"), false) {
                    self.rows_of = Weak::new();
                    _ = self.folded.remove(name) || self.folded.insert(name.to_owned());
                }
            });
            let member =
                rows(cx, ui, &members, if name.is_empty() { 0.0 } else { INDENT }, |_, ui, item, rect| {
                    if let Some(key) = keys
                        .iter()
                        .position(|held| held.map(Item::Shake) == Some(item))
                        .map(|place| place + 1)
                    {
                        let rect = cut_right(rect, 16.0);
                        widgets::paint_text(
                            ui,
                            rect,
                            &key.to_string(),
                            theme::small(),
                            theme::palette(ui).weak,
                        );
                        ui.interact(rect, ui.make_persistent_id(("key", key)), Sense::hover())
                            .on_hover_text(format!("Press {key} to fire it by hand"));
                    }
                });
            clicked = head.or(member).or(clicked);
            take_dropped(
                cx,
                ui,
                Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top()),
                name,
            );
        }
        if let Some((item, response)) = clicked {
            cx.pick(item, &response, &Vec::from_iter(self.rows.iter().map(|row| row.0)));
            self.revealed = Some((cx.selection().shake, preset.shakes.len()));
        }
    }
}

/// A shake that is dropped in `area` joins the group, with those that are selected with it.
fn take_dropped(cx: &mut Context<'_>, ui: &Ui, area: Rect, group: &str) -> Option<()> {
    let (preset, dragged) = (cx.preset(), DragAndDrop::payload::<DraggedShake>(ui.ctx())?);
    let DraggedShake::Own(name) = &*dragged else { return None };
    ui.ctx().pointer_latest_pos().filter(|pointer| area.intersect(ui.clip_rect()).contains(*pointer))?;
    let item = Item::Shake(
        preset.shakes.iter().position(|shake| shake.name == *name && shake.gameplay.group != group)?,
    );
    ui.painter().rect_stroke(area, RADIUS, (1.5, theme::palette(ui).accent), egui::StrokeKind::Outside);
    if ui.input(|input| input.pointer.primary_released()) {
        let items = if cx.selection().has(item) { cx.selection().items() } else { vec![item] };
        cx.edit("Change group", |draft| {
            items
                .iter()
                .filter_map(|item| item.place())
                .for_each(|(index, _)| draft.preset.shakes[index].gameplay.group = group.to_owned())
        });
    }
    Some(())
}
