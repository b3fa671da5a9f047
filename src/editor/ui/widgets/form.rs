//! Inspector rows, made from the same declarations that read and write a preset.

use egui::{self, Rect, Sense, Stroke, Ui};
use lucide_icons::Icon;

use super::baseline::Baseline;
use super::{
    Units, allocate_row, color_picker, cut_left, cut_right, diamond, drop_down, fold, heading, number, pad,
    paint_channel, paint_text, sense, small_button, text_field,
};
use crate::editor::ui::theme::{self, GAP, ROW};
use crate::math::{Channel, random};
use crate::param::{Choice, Fields, NAME, Named, Param, Presence, Record, SEED, Unit};
use crate::preset::Preset;

const LABEL_WIDTH: f32 = 124.0;
pub(crate) const BUTTON_WIDTH: f32 = 20.0;

/// A parameter that can be keyed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyable {
    pub key: &'static str,
    pub is_animated: bool,
    pub is_on_key: bool,
    /// The curve's value at the playhead, where the curve is in charge. Editing that sets a key.
    pub value: Option<f64>,
}

/// What the designer did to the keyable parameter at an index.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KeyRequest {
    Toggle(usize),
    Set(usize, f64),
}

pub(crate) struct Form<'a> {
    pub ui: &'a mut Ui,
    pub units: Units,
    pub preset: &'a Preset,
    pub keyables: &'a [Keyable],
    /// Whether rare or common fields are being shown; none for both.
    rare: Option<bool>,
    has_rare: bool,
    /// Keys of rare fields to show unfolded, because they are in use.
    pub promoted: &'static [&'static str],
    /// Keys of fields that the caller shows in its own way.
    pub skip: &'static [&'static str],
    /// The label of a field that was changed.
    pub changed: Option<&'static str>,
    pub key_request: Option<KeyRequest>,
    pub baseline: Baseline,
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a mut Ui, units: Units, preset: &'a Preset, keyables: &'a [Keyable]) -> Self {
        Self {
            ui,
            units,
            preset,
            keyables,
            rare: Some(false),
            has_rare: false,
            promoted: &[],
            skip: &[],
            changed: None,
            key_request: None,
            baseline: Baseline::default(),
        }
    }

    /// Shows the rare ones among `fields`, under a fold.
    pub fn more(&mut self, fields: impl FnOnce(&mut Self)) {
        if self.has_rare && fold(self.ui, "More", false) {
            self.rare = Some(true);
            fields(self);
            self.rare = Some(false);
        }
    }

    /// Shows `fields`, rare or not.
    pub fn all(&mut self, fields: impl FnOnce(&mut Self)) {
        let rare = self.rare.take();
        fields(self);
        self.rare = rare;
    }

    pub fn record_with_more(&mut self, record: &mut impl Record) {
        record.visit(self);
        self.more(|form| record.visit(form));
    }

    fn shows(&mut self, param: &Param) -> bool {
        let is_rare = param.presence == Presence::Rare && !self.promoted.contains(&param.key);
        let is_ours = !param.label.is_empty() && param.label != NAME.label && !self.skip.contains(&param.key);
        self.has_rare |= is_ours && is_rare;
        is_ours && self.rare.is_none_or(|rare| rare == is_rare)
    }

    pub fn set<T: PartialEq>(&mut self, param: &Param, value: &mut T, new: T) {
        if *value != new {
            (*value, self.changed) = (new, Some(param.label));
        }
    }

    /// Draws a row's label. Returns the room for its value, and that for a button after it.
    pub fn row(&mut self, param: &Param) -> (Rect, Rect) {
        let (mut rect, colors) = (allocate_row(self.ui, ROW), theme::palette(self.ui));
        let label = cut_left(&mut rect, LABEL_WIDTH);
        // The camera's own FOV is not an offset, so in 2D it is no zoom.
        match Channel::from_key(param.key).filter(|_| param.default == 0.0 || param.unit == Unit::Times) {
            Some(channel) => {
                paint_channel(self.ui, self.units, label, channel, theme::body(), colors.channel(channel))
            }
            None => paint_text(self.ui, label, param.label, theme::body(), colors.text),
        }
        if !param.help.is_empty() {
            self.ui.interact(label, self.ui.auto_id_with("help"), Sense::hover()).on_hover_text(param.help);
        }
        let button = cut_right(&mut rect, BUTTON_WIDTH);
        cut_right(&mut rect, GAP / 2.0);
        (rect, button)
    }

    /// Likewise, for a label that the designer wrote.
    pub fn named_row(&mut self, label: &str, help: &'static str) -> (Rect, Rect) {
        let (rect, button) = self.row(&Param::new("", "", help));
        let place = Rect::from_x_y_ranges(rect.left() - LABEL_WIDTH..=rect.left(), rect.y_range());
        paint_text(self.ui, place, label, theme::body(), theme::palette(self.ui).text);
        (rect, button)
    }

    /// Shows while a value differs from the one that the document was opened with. Returns that one when clicked.
    fn reset_button(&mut self, rect: Rect, param: &Param, value: Option<f64>) -> Option<Option<f64>> {
        let opened = self.baseline.get(param).filter(|opened| *opened != value)?;
        self.back_button(rect, param.label).then_some(opened)
    }

    /// It is lit where it marks a variant's override.
    pub fn back_button(&self, rect: Rect, name: &str) -> bool {
        let label =
            if self.baseline.is_base { format!("Use the base's {name}") } else { format!("Reset {name}") };
        small_button(self.ui, rect, Icon::RotateCcw, &label, self.baseline.is_base)
    }

    /// For a flag or a choice, which is marked only in a variant.
    fn base_button(&mut self, rect: Rect, param: &Param, value: f64) -> Option<f64> {
        self.baseline.is_base.then(|| self.reset_button(rect, param, Some(value)))??
    }

    fn nested(&mut self, param: &Param, fields: impl FnOnce(&mut Self)) {
        let outer = self.baseline.enter(param);
        self.all(fields);
        self.baseline.leave(outer);
    }

    /// A number in a given place.
    pub fn number_at(&mut self, rect: Rect, label: &str, param: &Param, value: &mut f64) {
        let mut new = *value;
        number(self.ui, self.units, rect, label, param, &mut new).on_hover_text(param.help);
        self.set(param, value, new);
    }

    /// Draws the key button of a keyable parameter. If a curve is in charge, it also shows that curve's
    /// value, and returns true.
    fn keyed(&mut self, rect: &mut Rect, param: &Param) -> bool {
        let Some((index, keyable)) =
            self.keyables.iter().enumerate().find(|(_, keyable)| keyable.key == param.key)
        else {
            return false;
        };
        let (button, colors) =
            (cut_left(rect, BUTTON_WIDTH + GAP).with_max_x(rect.left() - GAP), theme::palette(self.ui));
        let response =
            sense(self.ui, button, ("key", param.key), &format!("Key {}", param.label), Sense::click());
        let ink = if keyable.is_animated {
            colors.accent
        } else if response.hovered() {
            colors.strong
        } else {
            colors.weak
        };
        let fill = if keyable.is_on_key {
            ink
        } else if keyable.is_animated {
            colors.selected
        } else {
            colors.ground
        };
        self.ui.painter().add(diamond(button.center(), 5.0, fill, Stroke::new(1.2, ink)));
        if response
            .on_hover_text(if keyable.is_on_key {
                "Remove the key at the playhead"
            } else {
                "Set a key at the playhead"
            })
            .clicked()
        {
            self.key_request = Some(KeyRequest::Toggle(index));
        }
        let Some(mut value) = keyable.value else { return false };
        if keyable.is_animated {
            self.ui.visuals_mut().widgets.inactive.weak_bg_fill = colors.selected;
        }
        let response = number(self.ui, self.units, *rect, param.label, param, &mut value);
        self.ui.visuals_mut().widgets.inactive.weak_bg_fill = colors.field;
        if response.on_hover_text("Changing this sets a key at the playhead.").changed() {
            self.key_request = Some(KeyRequest::Set(index, value));
        }
        true
    }

    /// A drop-down list. Returns the index of the option that was clicked.
    pub fn options(&mut self, param: &Param, current: &str, options: &[&str]) -> Option<usize> {
        let (rect, _) = self.row(param);
        drop_down(self.ui, rect, param.label, current, options).1
    }

    pub fn checkbox(&mut self, rect: Rect, text: &str, label: &str, mut is_on: bool) -> bool {
        let mut ui = self.ui.new_child(egui::UiBuilder::new().id_salt(label).max_rect(rect));
        super::checkbox(&mut ui, &mut is_on, text).accessible_name(label);
        is_on
    }
}

impl Fields for Form<'_> {
    fn number(&mut self, param: &Param, value: &mut f64) {
        let is_spare = |channel: Channel| {
            *value == param.default && self.units.is_flat && !Channel::FLAT.contains(&channel)
        };
        if Channel::from_key(param.key).is_some_and(is_spare) || !self.shows(param) {
            return;
        }
        let (mut rect, button) = self.row(param);
        if !self.keyed(&mut rect, param) {
            self.number_at(rect, param.label, param, value);
            if let Some(Some(opened)) = self.reset_button(button, param, Some(*value)) {
                self.set(param, value, opened);
            }
        }
    }

    fn optional_number(&mut self, param: &Param, value: &mut Option<f64>) {
        if !self.shows(param) {
            return;
        }
        let (mut rect, button) = self.row(param);
        if self.keyed(&mut rect, param) {
            return;
        }
        let (word, switch) = (param.word.unwrap_or("off"), cut_right(&mut rect, 76.0));
        let is_word = self.checkbox(
            switch.with_min_x(switch.left() + 2.0 * GAP),
            word,
            &format!("{} {word}", param.label),
            value.is_none(),
        );
        self.set(param, value, (!is_word).then_some(value.unwrap_or(param.default)));
        match value {
            Some(number) => self.number_at(rect, param.label, param, number),
            None => {
                _ = self.ui.painter().rect_stroke(
                    rect,
                    theme::RADIUS,
                    (1.0, theme::palette(self.ui).field),
                    egui::StrokeKind::Inside,
                )
            }
        }
        if let Some(opened) = self.reset_button(button, param, *value) {
            self.set(param, value, opened);
        }
    }

    fn whole(&mut self, param: &Param, value: &mut u32) {
        if !self.shows(param) {
            return;
        }
        let ((mut rect, button), mut new) = (self.row(param), *value);
        if param.key == SEED.key
            && small_button(self.ui, cut_right(&mut rect, BUTTON_WIDTH), Icon::Dices, "Another seed", false)
        {
            new = (random::mix((*value).into(), self.ui.ctx().cumulative_frame_nr()) % 10_000) as u32;
        }
        number::whole(self.ui, self.units, rect, param, &mut new).on_hover_text(param.help);
        let opened = self.reset_button(button, param, Some(f64::from(*value))).flatten();
        self.set(param, value, opened.map_or(new, |opened| opened as u32));
    }

    fn numbers<const N: usize>(&mut self, param: &Param, values: &mut [f64; N]) {
        if !self.shows(param) {
            return;
        }
        let mut new = *values;
        match (param.unit, new.as_mut_slice()) {
            (Unit::Color, color) => {
                let (rect, _) = self.row(param);
                color
                    .try_into()
                    .into_iter()
                    .for_each(|color| _ = color_picker(self.ui, rect, param.label, color));
            }
            (Unit::ScreenDirection, [right, up]) => {
                let (rect, _) = self.row(param);
                let below = allocate_row(self.ui, 72.0);
                let (mut rect, mut direction) = (rect.with_max_y(below.bottom()), [*right, *up]);
                let side = rect.height();
                pad::direction_pad(self.ui, cut_left(&mut rect, side), &mut direction);
                for (index, (label, part)) in ["Right", "Up"].into_iter().zip(&mut direction).enumerate() {
                    let mut row = Rect::from_min_size(
                        rect.min + egui::vec2(2.0 * GAP, 24.0 + 28.0 * index as f32),
                        egui::vec2(rect.width() - 2.0 * GAP, ROW),
                    );
                    paint_text(
                        self.ui,
                        cut_left(&mut row, 34.0),
                        label,
                        theme::small(),
                        theme::palette(self.ui).weak,
                    );
                    number(self.ui, self.units, row, label, param, part);
                }
                if direction != [0.0; 2] {
                    [*right, *up] = direction;
                }
            }
            (_, location) => {
                heading(self.ui, param.label);
                self.nested(param, |form| {
                    Channel::ALL
                        .iter()
                        .zip(location)
                        .for_each(|(axis, value)| form.number(&axis.param(), value))
                });
                self.ui.add_space(GAP);
            }
        }
        self.set(param, values, new);
    }

    fn flag(&mut self, param: &Param, value: &mut bool) {
        if self.shows(param) {
            let (rect, button) = self.row(param);
            let is_on = self.checkbox(rect, "", param.label, *value);
            let is_on = self.base_button(button, param, f64::from(*value)).map_or(is_on, |base| base == 1.0);
            self.set(param, value, is_on);
        }
    }

    fn text(&mut self, param: &Param, value: &mut String) {
        if self.shows(param) {
            let (rect, _) = self.row(param);
            if let Some(text) = text_field(self.ui, rect, param.label, value, theme::body(), false) {
                self.set(param, value, text);
            }
        }
    }

    fn choice<C: Choice>(&mut self, param: &Param, value: &mut C) {
        if !self.shows(param) {
            return;
        }
        let labels: Vec<&str> = C::VARIANTS.iter().map(|variant| variant.1).collect();
        let (rect, button) = self.row(param);
        let chosen = drop_down(self.ui, rect, param.label, value.label(), &labels).1;
        let chosen =
            self.base_button(button, param, value.index() as f64).map(|base| base as usize).or(chosen);
        if let Some(index) = chosen.filter(|index| *index != value.index()) {
            (*value, self.changed) = (C::from_index(index), Some(param.label));
        }
    }

    fn tagged<T: Choice + Record>(&mut self, param: &Param, value: &mut T) {
        self.choice(param, value);
        value.visit(self);
    }

    fn record<R: Record>(&mut self, param: &Param, value: &mut R) {
        if self.shows(param) {
            heading(self.ui, param.label);
            self.nested(param, |form| value.visit(form));
            self.ui.add_space(GAP);
        }
    }

    fn optional_record<R: Record>(&mut self, param: &Param, value: &mut Option<R>) {
        if !self.shows(param) {
            return;
        }
        let mut is_on = value.is_some();
        self.flag(param, &mut is_on);
        *value = is_on.then(|| value.take().unwrap_or_else(|| R::blank(0)));
        self.nested(param, |form| value.iter_mut().for_each(|record| record.visit(form)));
    }

    fn list<R: Record>(&mut self, _: &Param, _: &mut Vec<R>) {}

    fn reference(&mut self, param: &Param, kind: Named, name: &mut String) {
        let mut names = self.preset.names(kind);
        if names.is_empty() || !self.shows(param) {
            return;
        }
        let is_optional = param.presence != Presence::Required;
        let none = param.word.unwrap_or("None");
        names.extend(is_optional.then_some(none));
        if let Some(index) = self.options(param, if name.is_empty() { none } else { name }, &names) {
            self.set(
                param,
                name,
                if is_optional && index + 1 == names.len() { "" } else { names[index] }.to_owned(),
            );
        }
    }

    fn named_numbers(&mut self, param: &Param, _: Named, values: &mut Vec<(String, f64)>) {
        if self.preset.inputs.is_empty() || !self.shows(param) {
            return;
        }
        heading(self.ui, param.label);
        for input in &self.preset.inputs {
            let (mut rect, _) = self.named_row(&input.name, param.help);
            let (place, switch) =
                (values.iter().position(|own| own.0 == input.name), cut_right(&mut rect, 76.0));
            let label = format!("{} shared", input.name);
            let is_shared = self.checkbox(
                switch.with_min_x(switch.left() + 2.0 * GAP),
                "shared",
                &label,
                place.is_none(),
            );
            match (place, is_shared) {
                (Some(place), false) => {
                    self.number_at(rect, &format!("Own {}", input.name), &input.param(), &mut values[place].1)
                }
                (Some(place), true) => (_, self.changed) = (values.remove(place), Some(param.label)),
                (None, false) => {
                    values.push((input.name.clone(), input.max));
                    self.changed = Some(param.label);
                }
                (None, true) => {}
            }
        }
        self.ui.add_space(GAP);
    }

    fn visits_keys(&self) -> bool {
        false
    }
}
