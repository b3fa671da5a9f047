//! The views, the picture's shape, the frame rate, A/B and the preview's settings.

use egui::{Ui, vec2};
use lucide_icons::Icon;

use crate::editor::commands::{Command, PanelId, PlaybackCommand, Setting, table};
use crate::editor::services::prefs::{FRAME_RATES, Layout};
use crate::editor::ui::Context;
use crate::editor::ui::theme::ROW;
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::widgets::{self};
use crate::param::{Fields, Param, Unit};
use crate::render::{Framing, Quality};
use crate::shake::Action;

const FRAMING: Param =
    Param::new("framing", "Framing", "The kind of game to see the shake in, or the object that it plays on.");
const RATE: Param = Param::new(
    "rate",
    "Game frame rate",
    "Shows just the frames that a player would see, and checks for aliasing at that rate.",
);
const ASPECT: Param = Param::new(
    "aspect",
    "Picture shape",
    "A fixed shape keeps a shake looking the same, whatever the size of this panel.",
);
const FRAMINGS: [(Framing, &str); 6] = [
    (Framing::FirstPerson, "First person"),
    (Framing::ThirdPerson, "Third person"),
    (Framing::TopDown, "Top-down"),
    (Framing::Crate, "On a crate"),
    (Framing::Sprite, "On a sprite"),
    (Framing::HealthBar, "On a health bar"),
];
const ASPECTS: [(Option<[f64; 2]>, &str); 5] = [
    (None, "Any shape"),
    (Some([16.0, 9.0]), "16:9"),
    (Some([21.0, 9.0]), "21:9"),
    (Some([4.0, 3.0]), "4:3"),
    (Some([9.0, 16.0]), "Portrait"),
];
const FIRST_CUSTOM_ASPECT: [f64; 2] = [16.0, 10.0];

/// Shows a current value among options, and returns the one that is clicked.
type Chooser<'a, T> = &'a mut dyn FnMut(&Param, T, &[(T, &str)]) -> Option<T>;

fn choose_rate(cx: &mut Context<'_>, suffix: &str, choose: Chooser<'_, Option<u16>>) {
    let (labels, unlimited) = (FRAME_RATES.map(|fps| format!("{fps}{suffix}")), format!("Any{suffix}"));
    let rates = FRAME_RATES.into_iter().map(Some).zip(labels.iter().map(String::as_str));
    let options: Vec<(Option<u16>, &str)> = [(None, unlimited.as_str())].into_iter().chain(rates).collect();
    if let Some(rate) = choose(&RATE, cx.prefs.holds_frames.then_some(cx.prefs.fps), &options) {
        cx.change_prefs(move |prefs| {
            (prefs.holds_frames, prefs.fps) = (rate.is_some(), rate.unwrap_or(prefs.fps))
        });
    }
}

fn choose_framing(cx: &mut Context<'_>, choose: Chooser<'_, Framing>) {
    let flat = [(Framing::FirstPerson, "The camera"), FRAMINGS[3], FRAMINGS[4], FRAMINGS[5]];
    let (current, options): (_, &[_]) = match cx.prefs.framing {
        framing if cx.preset().flat().is_none() => (framing, &FRAMINGS),
        framing => (if framing.shows_figure() { Framing::FirstPerson } else { framing }, &flat),
    };
    if let Some(framing) = choose(&FRAMING, current, options) {
        cx.change_prefs(move |prefs| prefs.framing = framing);
    }
}

fn custom_aspect(cx: &Context<'_>) -> Option<[f64; 2]> {
    cx.prefs.aspect.filter(|_| ASPECTS.iter().all(|known| known.0 != cx.prefs.aspect))
}

fn choose_aspect(cx: &mut Context<'_>, choose: Chooser<'_, Option<[f64; 2]>>) {
    let custom = (Some(custom_aspect(cx).unwrap_or(FIRST_CUSTOM_ASPECT)), "Custom");
    if let Some(aspect) = choose(&ASPECT, cx.prefs.aspect, &[&ASPECTS[..], &[custom]].concat()) {
        cx.change_prefs(move |prefs| prefs.aspect = aspect);
    }
}

/// The width and the height of a custom shape.
fn aspect_fields(cx: &mut Context<'_>, ui: &mut Ui, rect: egui::Rect, mut aspect: [f64; 2]) {
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    let sides = ["Picture width", "Picture height"].into_iter().zip([left, right]).zip(&mut aspect);
    let mut has_changed = false;
    for ((label, rect), side) in sides {
        let param = Param::new("", label, "").unit(Unit::None).range(1.0, 10_000.0);
        has_changed |= widgets::number(ui, cx.units(), rect.shrink2(vec2(1.0, 0.0)), label, &param, side)
            .on_hover_text(label)
            .changed();
    }
    if has_changed {
        cx.change_prefs(move |prefs| prefs.aspect = Some(aspect));
    }
}

/// A drop-down list, if there is room for it. Returns the option that was clicked.
pub(super) fn list<T: PartialEq + Copy>(
    ui: &mut Ui,
    width: f32,
    label: &str,
    help: &str,
    value: T,
    options: &[(T, &str)],
) -> Option<T> {
    if ui.available_width() < width {
        return None;
    }
    let (rect, current) = (
        ui.allocate_space(vec2(width, ROW)).1,
        options.iter().find(|option| option.0 == value).map_or("", |option| option.1),
    );
    let (response, chosen) = widgets::drop_down(
        ui,
        rect,
        label,
        current,
        &options.iter().map(|option| option.1).collect::<Vec<&str>>(),
    );
    response.on_hover_text(help);
    chosen.map(|index| options[index].0)
}

pub(super) fn show(cx: &mut Context<'_>, ui: &mut Ui) {
    let flat = cx.preset().flat();
    if let Some(flat) = flat {
        if ui
            .button(format!("2D, {}×{}", flat.width, flat.height))
            .on_hover_text("Change the picture's size.")
            .clicked()
        {
            cx.select(crate::editor::document::Item::Camera);
        }
    } else if ui.available_width() < 680.0 {
        widgets::icon_menu(ui, Icon::Video, "Views", |ui| cx.menu_items(ui, &[table::VIEWPORT]));
    } else {
        cx.segments(ui, &[Layout::Camera, Layout::Split, Layout::Outside].map(Command::Arrange));
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if cx.is_on(Command::Maximise(PanelId::Viewport)) {
            cx.command_button(ui, Icon::Fullscreen, Command::FullScreen);
        }
        cx.maximise_button(ui, PanelId::Viewport);
        let has_lists = ui.available_width() > if cx.workspace().pinned.is_some() { 320.0 } else { 270.0 };
        widgets::icon_menu(ui, Icon::SlidersHorizontal, "Preview settings", |ui| settings(cx, ui, has_lists));
        cx.command_button(ui, Icon::Pin, Command::Playback(PlaybackCommand::Pin));
        if cx.workspace().pinned.is_some() && ui.available_width() > 50.0 {
            widgets::menu(ui, "A/B", |ui| cx.menu_items(ui, &[table::COMPARE]));
        }
        if has_lists {
            choose_framing(cx, &mut |param, value, options| {
                list(ui, 112.0, param.label, param.help, value, options)
            });
            choose_rate(cx, " fps", &mut |param, value, options| {
                list(ui, 82.0, param.label, param.help, value, options)
            });
        }
        if let Some(aspect) = custom_aspect(cx).filter(|_| ui.available_width() > 190.0) {
            let rect = ui.allocate_space(vec2(84.0, ROW)).1;
            aspect_fields(cx, ui, rect, aspect);
        }
        // To keep the first screen quiet, the shape is first offered in the preview settings.
        if flat.is_none() && (cx.prefs.aspect.is_some() || cx.is_on(Command::Maximise(PanelId::Viewport))) {
            choose_aspect(cx, &mut |param, value, options| {
                list(ui, 96.0, param.label, param.help, value, options)
            });
        }
    });
}

/// `has_lists` says that the toolbar has room for the framing and the frame rate.
fn settings(cx: &mut Context<'_>, ui: &mut Ui, has_lists: bool) {
    ui.set_width(if has_lists { 460.0 } else { 640.0 });
    ui.style_mut().visuals = ui.ctx().global_style().visuals.clone();
    let preset = cx.preset();
    let mut form = Form::new(ui, cx.units(), &preset, &[]);
    if !has_lists {
        choose_framing(cx, &mut |param, value, options| pick(&mut form, param, value, options));
        choose_rate(cx, "", &mut |param, value, options| pick(&mut form, param, value, options));
    }
    choose_aspect(cx, &mut |param, value, options| pick(&mut form, param, value, options));
    if let Some(aspect) = custom_aspect(cx) {
        let (rect, _) = form.row(&Param::new("", "Width and height", "Only their ratio counts."));
        aspect_fields(cx, form.ui, rect, aspect);
    }
    let setting = Param {
        help: "What players see who turn the shake down. Always offer them Off.",
        ..Action::INTENSITY
    };
    let steps = [(1.0, "Full"), (0.5, "Half"), (0.25, "Quarter"), (0.0, "Off")];
    if let Some(intensity) = pick(&mut form, &setting, cx.workspace().settings.intensity, &steps) {
        cx.change_settings(|settings| settings.intensity = intensity);
    }
    let switches = [
        (
            Setting::SplitScreen,
            Command::Toggle(Setting::SplitScreen).label(),
            "In split screen, shakes start at half scale.",
        ),
        (Setting::Inset, "Inset", "Shows the other view in a corner."),
    ];
    for (setting, label, help) in switches {
        let mut is_on = cx.is_on(Command::Toggle(setting));
        form.flag(&Param::new("", label, help), &mut is_on);
        if is_on != cx.is_on(Command::Toggle(setting)) {
            cx.send(Command::Toggle(setting));
        }
    }
    let quality = Param::new(
        "quality",
        "Quality",
        "Auto is High with a graphics card. Without one it is Fast while playing, and Balanced while paused.",
    );
    let qualities = [
        (None, "Auto"),
        (Some(Quality::Fast), "Fast"),
        (Some(Quality::Balanced), "Balanced"),
        (Some(Quality::High), "High"),
    ];
    if let Some(quality) = pick(&mut form, &quality, cx.prefs.quality, &qualities) {
        cx.change_prefs(move |prefs| prefs.quality = quality);
    }
    let magnify = Param::new(
        "magnify",
        "Outside motion",
        "Exaggerates the shake in the outside view, where true size is hard to see.",
    );
    if let Some(magnify) =
        pick(&mut form, &magnify, cx.prefs.magnify, &[(1, "True size"), (5, "×5"), (20, "×20")])
    {
        cx.change_prefs(move |prefs| prefs.magnify = magnify);
    }
    widgets::note(ui, "These affect the preview only.");
}

/// A row of options. Returns the one that was clicked.
fn pick<T: PartialEq + Copy>(
    form: &mut Form<'_>,
    param: &Param,
    value: T,
    options: &[(T, &str)],
) -> Option<T> {
    let (rect, _) = form.row(param);
    let mut ui = form.ui.new_child(
        egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    options.iter().fold(None, |chosen, (option, label)| {
        ui.selectable_label(*option == value, *label).clicked().then_some(*option).or(chosen)
    })
}
