//! The scope, the transport and the tabs.

use egui::{self, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::state::HEADER_WIDTH;
use crate::editor::commands::{Command, EditCommand, PanelId, PlaybackCommand, Setting, Tab, table};
use crate::editor::document::{Item, Scope};
use crate::editor::services::prefs::FRAME_RATES;
use crate::editor::ui::theme::{self, PAD, ROW};
use crate::editor::ui::{Context, widgets};
use crate::param::{Choice, MAX_SECONDS, Param};

const TABS: [Command; 7] = [
    Command::Show(Tab::Timeline),
    Command::Show(Tab::Curves),
    Command::Show(Tab::Motion),
    Command::Show(Tab::Mixer),
    Command::Show(Tab::Analysis),
    Command::Show(Tab::Link),
    Command::Show(Tab::Advice),
];
const SPEEDS: [f64; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

pub(super) fn show(cx: &mut Context<'_>, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let has_link = cx.workspace().link.is_some() || cx.session.tab == Tab::Link;
    // The rest gives way to the Link tab.
    let width = ui.available_width() - 80.0 * f32::from(has_link);
    let (is_roomy, is_cramped) = (width > 860.0, width < 540.0);
    let crumbs = vec2(
        if is_roomy {
            HEADER_WIDTH - 8.0
        } else if is_cramped {
            120.0
        } else {
            140.0
        },
        ROW,
    );
    let crumbs = ui.allocate_space(crumbs).1;
    breadcrumb(cx, &mut ui.new_child(egui::UiBuilder::new().max_rect(crumbs)));

    cx.command_button(ui, Icon::SkipBack, Command::Playback(PlaybackCommand::JumpToStart));
    let has_steps = width > 1020.0;
    if has_steps {
        cx.command_button(ui, Icon::StepBack, Command::Playback(PlaybackCommand::Step(-1)));
    }
    let is_full = has_link && width < 820.0;
    if !is_full {
        cx.command_button(ui, Icon::Rewind, Command::Playback(PlaybackCommand::Reverse));
    }
    play_button(cx, ui);
    if has_steps {
        cx.command_button(ui, Icon::StepForward, Command::Playback(PlaybackCommand::Step(1)));
    }
    if !is_cramped && !is_full {
        cx.command_button(ui, Icon::SkipForward, Command::Playback(PlaybackCommand::JumpToEnd));
    }
    cx.command_button(ui, Icon::Repeat, Command::Playback(PlaybackCommand::Loop));
    if !is_cramped {
        cx.command_button(ui, Icon::CircleDot, Command::Playback(PlaybackCommand::Record));
    }
    ui.add_space(PAD / 2.0);
    playhead_field(cx, ui);
    let list = egui::ComboBox::from_id_salt("speed")
        .width(52.0)
        .selected_text(format!("{}×", cx.transport().speed))
        .show_ui(ui, |ui| {
            SPEEDS.into_iter().for_each(|speed| {
                _ = ui.selectable_value(&mut cx.transport_mut().speed, speed, format!("{speed}×"))
            });
        });
    list.response.accessible_name("Playback speed").on_hover_text("Playback speed");

    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if is_roomy {
            cx.maximise_button(ui, PanelId::Timeline);
        }
        // One shake has nothing to be balanced against.
        let has_mixer = cx.preset().shakes.len() > 1 || cx.session.tab == Tab::Mixer;
        if ui.available_width() < 335.0 + 40.0 * f32::from(has_mixer) + 45.0 * f32::from(has_link) {
            let rect = ui.allocate_space(vec2(ui.available_width().min(96.0), ROW)).1;
            let (current, labels) = (Command::Show(cx.session.tab).label(), TABS.map(Command::label));
            let chosen = widgets::drop_down(ui, rect, "Panel", current, &labels).1;
            if let Some(index) = chosen {
                cx.send(TABS[index]);
            }
            return;
        }
        let count = cx.advice().0.iter().filter(|advice| advice.reason.is_none()).count();
        let (tab, ink) = (cx.session.tab, theme::palette(ui).accent);
        let text = if count > 0 {
            RichText::new(format!("Advice {count}")).color(ink)
        } else {
            RichText::new("Advice")
        };
        if ui.add(egui::Button::selectable(tab == Tab::Advice, text).min_size(vec2(70.0, ROW))).clicked() {
            cx.send(Command::Show(Tab::Advice));
        }
        TABS.iter()
            .rev()
            .skip(1)
            .filter(|tab| {
                (has_mixer || **tab != Command::Show(Tab::Mixer))
                    && (has_link || **tab != Command::Show(Tab::Link))
            })
            .for_each(|tab| cx.segments(ui, &[*tab]));
    });
}

fn breadcrumb(cx: &mut Context<'_>, ui: &mut Ui) {
    let (preset, colors, scope) = (cx.preset(), theme::palette(ui), cx.selection().scope);
    let crumb = |ui: &mut Ui, text: &str, is_current: bool| -> egui::Response {
        let text = if is_current {
            RichText::new(text).font(theme::bold(12.5)).color(colors.accent)
        } else {
            RichText::new(text).color(colors.weak)
        };
        ui.add(egui::Button::new(text).frame_when_inactive(false).truncate())
    };
    ui.spacing_mut().button_padding.x = 4.0;
    if crumb(ui, "Scenario", scope == Scope::Scenario)
        .on_hover_text("All the shakes together, on the project's timeline")
        .clicked()
    {
        cx.select(if cx.selection().in_character { Item::Character } else { Item::Scenario });
    }
    if cx.selection().in_character {
        if scope == Scope::Clip {
            ui.weak("›");
            crumb(ui, cx.selection().clip.label(), true).on_hover_text("This clip alone, in its own time");
        }
        return;
    }
    let index = cx.selection().shake;
    if let Some(shake) = preset.shakes.get(index) {
        ui.weak("›");
        if crumb(ui, &shake.name, scope == Scope::Shake)
            .on_hover_text("This shake alone, as a game plays it")
            .clicked()
        {
            cx.select(Item::Shake(index));
        }
    }
}

fn play_button(cx: &mut Context<'_>, ui: &mut Ui) {
    let (rect, colors) = (ui.allocate_space(vec2(34.0, ROW)).1, theme::palette(ui));
    let response = widgets::sense(
        ui,
        rect,
        "play",
        Command::Playback(PlaybackCommand::Play).label(),
        egui::Sense::click(),
    );
    ui.painter().rect_filled(
        rect,
        theme::RADIUS,
        if response.hovered() { colors.accent.lerp_to_gamma(colors.strong, 0.25) } else { colors.accent },
    );
    widgets::paint_icon(
        ui,
        rect.center(),
        if cx.transport().playing { Icon::Pause } else { Icon::Play },
        14.0,
        colors.on_accent,
    );
    if response
        .on_hover_text(format!(
            "{}   {}",
            Command::Playback(PlaybackCommand::Play).label(),
            Command::Playback(PlaybackCommand::Play).shortcut_text(ui.ctx())
        ))
        .clicked()
    {
        cx.send(Command::Playback(PlaybackCommand::Play));
    }
}

fn playhead_field(cx: &mut Context<'_>, ui: &mut Ui) {
    let (rect, fps) = (ui.allocate_space(vec2(66.0, ROW)).1, cx.prefs.fps());
    let param = Param::new("playhead", "Playhead", "");
    let (param, per_second) = if cx.prefs.show_frames {
        (param.range(0.0, MAX_SECONDS * fps), fps)
    } else {
        (param.seconds(), 1.0)
    };
    // While playing, the last digit would only flicker.
    let precision = if cx.prefs.show_frames { 1.0 } else { 100.0 };
    let exact = cx.transport().time * per_second;
    let mut value = if cx.transport().playing { (exact * precision).floor() / precision } else { exact };
    let response = widgets::number(ui, cx.units(), rect, param.label, &param, &mut value);
    if response.changed() {
        cx.scrub(value / per_second);
    } else if response.has_focus() {
        cx.transport_mut().playing = false;
    }
}

/// Above the row headers.
pub(super) fn corner(cx: &mut Context<'_>, ui: &mut Ui) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        widgets::menu(ui, "+ Add", |ui| cx.add_menu(ui)).accessible_name("Add to the timeline");
        if cx.can(Command::Edit(EditCommand::InScenario)) && cx.session.tab != Tab::Curves {
            let button = egui::Button::new(RichText::new("In scenario").font(theme::small()))
                .selected(cx.is_on(Command::Edit(EditCommand::InScenario)));
            if ui
                .add(button)
                .on_hover_text(
                    "Plays the scenario around this shake while you edit it, from the shake's first play.",
                )
                .clicked()
            {
                cx.send(Command::Edit(EditCommand::InScenario));
            }
        }
        if cx.session.tab == Tab::Curves {
            let scale = Command::Scale(cx.prefs.value_scale).label();
            widgets::menu(ui, scale, |ui| cx.menu_items(ui, &[table::SCALE])).accessible_name("Curve scale");
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            cx.command_button(ui, Icon::Scan, Command::FrameAll);
            let has_bars = cx.session.tab == Tab::Timeline && cx.selection().scope == Scope::Shake;
            if has_bars && (cx.preset().shakes.len() > 1 || cx.selection().layers(&cx.preset()).len() > 1) {
                cx.command_button(
                    ui,
                    Icon::ChartNoAxesColumnDecreasing,
                    Command::Toggle(Setting::SharedScale),
                );
            }
            widgets::icon_menu(ui, Icon::Magnet, table::SNAPPING.title, |ui| {
                cx.menu_items(ui, &[table::SNAPPING]);
                ui.separator();
                widgets::note(ui, "The game's frames a second");
                ui.horizontal(|ui| {
                    for fps in FRAME_RATES {
                        if ui.selectable_label(cx.prefs.fps == fps, fps.to_string()).clicked() {
                            cx.change_prefs(move |prefs| prefs.fps = fps);
                        }
                    }
                });
            });
        });
    });
}
