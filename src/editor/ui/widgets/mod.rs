//! Pieces that several panels use.

pub(crate) mod baseline;
mod basic;
pub(crate) mod expression;
pub(crate) mod form;
mod menu;
pub(crate) mod number;
mod pad;
mod reorder;
pub(crate) mod signal;
mod text;
mod units;

pub(crate) use basic::{
    advice, allocate_row, checkbox, color_picker, cut_left, cut_right, diamond, drop_down, fold, heading,
    icon_button, meter, note, paint_channel, paint_icon, paint_text, sense, sentence, slider, small_button,
    target_menu,
};
pub(crate) use menu::{context_menu, icon_menu, menu};
pub(crate) use number::{format_number, number, round_step};
pub(crate) use reorder::{drag_to_reorder, paint_dragged};
pub(crate) use text::{notes_field, select_all, text_field};
pub(crate) use units::Units;
