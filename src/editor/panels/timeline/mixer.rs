//! The Mixer tab: the table of the whole set, to balance and to sort.

use std::collections::HashMap;

use egui::{Sense, Ui};

use super::strip::{Columns, Strip, paint_cell};
use crate::analysis::screen::Screen;
use crate::analysis::survey::{Survey, Vitals};
use crate::editor::document::{Item, Scope};
use crate::editor::ui::theme::{self, ROW};
use crate::editor::ui::{Context, factors, widgets};
use crate::editor::workspace::Mix;
use crate::math::Offset;
use crate::preset::Preset;

/// While playing, a meter falls to half in this many seconds, so that it can be read.
const HALF_LIFE: f64 = 0.25;

type Order = (&'static str, fn(Vitals) -> f64);
const ORDERS: [Order; 3] = [
    ("Peak", |vitals| vitals.peak),
    ("Lasts", |vitals| vitals.seconds.unwrap_or(f64::MAX)),
    ("Frequency", |vitals| vitals.hertz),
];

#[derive(Debug, Default)]
pub(super) struct MixerView {
    /// What each meter showed last, in pixels.
    readings: HashMap<Item, f64>,
    /// A place in `ORDERS`, and whether the smallest comes first. With none, shakes are under their groups.
    order: Option<(usize, bool)>,
    rows: Vec<Item>,
}

impl MixerView {
    fn arrange(&mut self, preset: &Preset, survey: Option<&Survey>) {
        let group_of = |index: &usize| {
            preset.groups.iter().position(|group| group.name == preset.shakes[*index].gameplay.group)
        };
        let shakes = 0..preset.shakes.len();
        let mut rows: Vec<(f64, Item)> = match self.order {
            Some((order, rises)) => {
                let size = |index: usize| {
                    survey
                        .and_then(|survey| survey.vitals(&preset.shakes[index].name))
                        .map_or(0.0, ORDERS[order].1)
                };
                shakes
                    .map(|index| (if rises { size(index) } else { -size(index) }, Item::Shake(index)))
                    .collect()
            }
            None => {
                let groups = (0..preset.groups.len()).map(|index| (index as f64, Item::Group(index)));
                groups
                    .chain(shakes.map(|index| {
                        (group_of(&index).map_or(-1.0, |group| group as f64), Item::Shake(index))
                    }))
                    .collect()
            }
        };
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.rows = rows.into_iter().map(|row| row.1).collect();
    }

    fn heading(&mut self, cx: &mut Context<'_>, screen: Screen, ui: &mut Ui) {
        let (columns, colors) = (Columns::of(widgets::allocate_row(ui, 18.0)), theme::palette(ui));
        let caption = format!("On a screen of {}×{}", screen.size[0], screen.size[1]);
        let factors = columns.factors.into_iter().zip(factors::FACTORS.map(|param| param.label));
        for (rect, text) in factors.chain([(columns.meter, caption.as_str())]) {
            widgets::paint_text(ui, rect, text, theme::small(), colors.weak);
        }
        for (index, (rect, (title, _))) in columns.vitals.into_iter().zip(ORDERS).enumerate() {
            let (response, own) = (
                widgets::sense(ui, rect, title, &format!("Sort by {title}"), Sense::click()),
                self.order.filter(|order| order.0 == index).map(|order| order.1),
            );
            let text = format!("{title}{}", own.map_or("", |rises| if rises { " ↑" } else { " ↓" }));
            let ink = if own.is_some() || response.hovered() { colors.accent } else { colors.weak };
            paint_cell(ui, rect, text, ink);
            if response.on_hover_text("Click to sort by this.").clicked() {
                self.order = (own != Some(true)).then_some((index, own.is_some()));
            }
        }
        let is_alone = cx.selection().scope == Scope::Shake && !cx.workspace().settings.in_scenario;
        if cx.workspace().followed().is_some() {
            widgets::paint_text(ui, columns.name, "● Live, from the game", theme::small(), colors.accent);
        } else if is_alone && cx.preset().timeline.is_some() {
            let button =
                egui::Button::new(egui::RichText::new("Play the scenario").font(theme::small())).small();
            if ui.place(columns.name, button).on_hover_text("Only the open shake is playing now.").clicked() {
                cx.select(Item::Scenario);
            }
        }
    }

    /// `kept` is what remains of a meter's last reading.
    fn strip(&mut self, preset: &Preset, item: Item, mix: &Mix, screen: Screen, kept: f64) -> Option<Strip> {
        let index = item.place()?.0;
        let group =
            preset.groups.get(index).filter(|_| matches!(item, Item::Group(_))).map(|group| &group.name);
        let is_own = |name: &String| match group {
            Some(group) => {
                preset.shakes.iter().any(|shake| shake.name == *name && shake.gameplay.group == *group)
            }
            None => preset.shakes.get(index).is_some_and(|shake| shake.name == *name),
        };
        let offsets = mix.offsets.iter().filter(|(name, _)| is_own(name));
        let sum = offsets
            .fold(Offset::ZERO, |sum, (_, offset)| Offset::from_fn(|channel| sum[channel] + offset[channel]));
        let reading = self.readings.entry(item).or_default();
        *reading = screen.largest_movement(&sum).max(*reading * kept);
        Some(Strip {
            item,
            fader: factors::fader_of(preset, item)?,
            duck: mix.ducks.iter().find(|duck| Some(&duck.0) == group).map_or(1.0, |duck| duck.1),
            pixels: *reading,
            width: screen.size[0].into(),
            vitals: None,
            is_member: self.order.is_none()
                && group.is_none()
                && !preset.shakes[index].gameplay.group.is_empty(),
        })
    }
}

pub(super) fn show(cx: &mut Context<'_>, view: &mut MixerView, screen: Screen, ui: &mut Ui) {
    if ui.rect_contains_pointer(ui.max_rect()) {
        cx.hint("Drag a fader to balance the shakes · click a heading to sort · red stands out from its group · mute is saved, and solo is not");
    }
    view.heading(cx, screen, ui);
    let (preset, game) = (cx.preset(), cx.workspace().followed());
    let survey = cx.workspace().analysis.survey(cx.document(), screen);
    // A row must not leave the pointer while its number is dragged.
    if !ui.input(|input| input.pointer.any_down()) || view.order.is_none() {
        view.arrange(&preset, survey.as_deref());
    }
    let mix = game.map_or_else(|| cx.preview().mix(cx.shown_time()), Mix::of);
    let halvings = f64::from(ui.input(|input| input.stable_dt)) / HALF_LIFE;
    let kept = if cx.transport().playing || game.is_some() { 0.5_f64.powf(halvings) } else { 0.0 };
    ui.spacing_mut().item_spacing.y = 2.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, view.rows.len(), |ui, shown| {
        for place in shown {
            let (item, rect) = (view.rows[place], widgets::allocate_row(ui, ROW));
            let Some(mut strip) = view.strip(&preset, item, &mix, screen, kept) else { continue };
            if let (Item::Shake(index), Some(survey)) = (item, &survey) {
                strip.vitals = survey.vitals(&preset.shakes[index].name);
            }
            let Some(name) = strip.show(cx, ui, rect) else { continue };
            if name.clicked() || name.secondary_clicked() {
                // The scenario plays on while a shake's settings show.
                if cx.selection().scope == Scope::Scenario && matches!(item, Item::Shake(_)) {
                    cx.change_selection_within(true, |selection| selection.select(item));
                } else {
                    cx.pick(item, &name, &view.rows);
                }
            }
            widgets::context_menu(&name, |ui| cx.item_menu(ui));
        }
    });
}
