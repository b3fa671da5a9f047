//! The Link tab: the games that are connected, what plays in the chosen one, and its recording.

use egui::{Rect, RichText, Sense, Ui, vec2};

use crate::editor::commands::{Command, Request};
use crate::editor::ui::theme::{self, GAP, PAD, ROW};
use crate::editor::ui::{Context, widgets};
use crate::editor::workspace::{KEPT_SECONDS, LiveLink, levels};
use crate::formats::export::Engine;
use crate::formats::install::Kit;
use crate::link::game::lock;
use crate::param::{Choice, Named, Param};

const SPANS: [(f64, &str); 4] = [
    (10.0, "The last 10 seconds"),
    (30.0, "The last 30 seconds"),
    (60.0, "The last minute"),
    (KEPT_SECONDS, "The last 5 minutes"),
];

type Column = fn(&mut Context<'_>, &mut Ui) -> Option<()>;

pub(super) fn show(cx: &mut Context<'_>, ui: &mut Ui) {
    let Some(link) = &cx.workspace().link else {
        ui.add_space(PAD);
        widgets::note(
            ui,
            "With the live link, each edit changes the shake in your running game. You can also replay what you just played.",
        );
        if ui.button("Turn on the live link").clicked() {
            cx.send(Command::Link);
        }
        return;
    };
    let columns: &[Column] =
        if link.game.is_some() { &[games, playing, recording] } else { &[games, how_to_connect] };
    ui.spacing_mut().item_spacing.x = 3.0 * PAD;
    ui.columns(columns.len(), |uis| {
        for (index, (ui, column)) in uis.iter_mut().zip(columns).enumerate() {
            ui.spacing_mut().item_spacing.x = GAP;
            egui::ScrollArea::vertical()
                .id_salt(index)
                .auto_shrink(false)
                .show(ui, |ui| ui.vertical(|ui| column(cx, ui)));
        }
    });
}

fn minutes(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

fn games(cx: &mut Context<'_>, ui: &mut Ui) -> Option<()> {
    let (link, colors) = (cx.workspace().link.as_ref()?, theme::palette(ui));
    let (games, chosen) = (link.games(), link.game.as_ref().map(|game| game.0.id));
    let (mut options, addresses) = (link.options, link.device_addresses.clone());
    let problem =
        link.server.as_ref().map_or_else(|problem| Some(problem.clone()), |server| server.problem());
    widgets::heading(ui, "Games");
    if games.is_empty() && link.server.is_ok() {
        ui.label("Waiting for a game…");
    }
    for game in games.into_iter().rev() {
        let (name, engine) = (&game.name, &game.engine);
        // The length tells one run of a game from another.
        let text = if game.has_left() {
            let recorded = minutes(lock(&game.recording).seconds());
            RichText::new(format!("○  {name} ({engine}, ended) {recorded}")).color(colors.weak)
        } else {
            RichText::new(format!("●  {name} ({engine})")).color(colors.text)
        };
        if ui.add(egui::Button::selectable(chosen == Some(game.id), text).truncate()).clicked() {
            cx.change_link(|link| link.choose(game));
        }
    }
    if let Some(problem) = problem {
        ui.colored_label(colors.danger, widgets::sentence(&problem));
    }
    ui.add_space(GAP);
    let (before, mut port) = (options, f64::from(options.port));
    let mut restarts = false;
    ui.horizontal_wrapped(|ui| {
        ui.weak("Port");
        let rect = ui.allocate_space(vec2(60.0, ROW)).1;
        // A drag would open one port after another.
        let param = Param::new("", "Port", "").range(0.0, u16::MAX.into());
        if !widgets::number(ui, cx.units(), rect, "Port", &param, &mut port).dragged() {
            options.port = port as u16;
        }
        widgets::checkbox(ui, &mut options.allows_devices, "Other devices")
            .on_hover_text("Lets a phone or a console on your network connect, if it has the address with the token. The link is not encrypted.");
        if cx.workspace().link.as_ref().is_some_and(|link| link.server.is_err()) {
            restarts = ui.button("Try again").clicked();
        }
        if ui.button("Turn off").on_hover_text("Games get their own shakes back. Recordings that you have not kept are lost.").clicked() {
            cx.send(Command::Link);
        }
    });
    if restarts || options != before {
        cx.send(Request::StartLink(options.port, options.allows_devices));
    }
    for address in addresses {
        if ui
            .add(egui::Button::new(RichText::new(&address).font(theme::small())).truncate())
            .on_hover_text("Click to copy this address.")
            .clicked()
        {
            ui.ctx().copy_text(address);
            cx.tell("Copied the address");
        }
    }
    Some(())
}

fn how_to_connect(cx: &mut Context<'_>, ui: &mut Ui) -> Option<()> {
    let address = cx.workspace().link.as_ref()?.server.as_ref().ok()?.address();
    widgets::heading(ui, "In your game, once");
    let known = cx.prefs.engine.and_then(Kit::of);
    egui::Grid::new("engines").spacing(vec2(2.0 * PAD, GAP)).min_row_height(16.0).show(ui, |ui| {
        for kit in Kit::all().iter().filter(|kit| known.is_none_or(|known| known.engine == kit.engine)) {
            ui.weak(kit.engine.label());
            let line = egui::Button::new(RichText::new(kit.link).color(theme::palette(ui).strong)).small();
            if ui.add(line).on_hover_text("Click to copy this line.").clicked() {
                ui.ctx().copy_text(kit.link.to_owned());
                cx.tell("Copied the line");
            }
            ui.end_row();
        }
    });
    widgets::note(ui, &format!("Then start the game. It connects to {address} by itself."));
    if ui.button("Install in a game…").clicked() {
        cx.send(Command::ExportFor(known.map_or(Engine::Godot, |kit| kit.engine)));
    }
    Some(())
}

fn missing(cx: &mut Context<'_>, ui: &mut Ui) -> Option<()> {
    let (preset, asked) = (cx.preset(), &cx.workspace().link.as_ref()?.game.as_ref()?.1.missing);
    let lacked = asked.iter().filter_map(|(noun, name)| {
        let kind = [Named::Shake, Named::Input, Named::Group].into_iter().find(|kind| kind.noun() == noun)?;
        (!preset.names(kind).contains(&name.as_str())).then(|| (kind, name.clone()))
    });
    for (index, (kind, name)) in lacked.collect::<Vec<(Named, String)>>().into_iter().enumerate() {
        if index == 0 {
            widgets::heading(ui, "The game asked for");
        }
        ui.horizontal(|ui| {
            if ui.small_button("Create").accessible_name(format!("Create {name}")).clicked() {
                cx.edit(&format!("Add {}", kind.noun()), |draft| draft.add_named(kind, &name));
            }
            ui.add(
                egui::Label::new(
                    RichText::new(format!("The {} “{name}”", kind.noun())).color(theme::palette(ui).accent),
                )
                .truncate(),
            );
        });
    }
    Some(())
}

fn playing(cx: &mut Context<'_>, ui: &mut Ui) -> Option<()> {
    let (preset, colors, link) = (cx.preset(), theme::palette(ui), cx.workspace().link.as_ref()?);
    let (mut follows, mut shows_camera) = (link.follows, link.shows_camera);
    let levels: Option<Vec<(String, f64)>> = link.camera().map(levels);
    widgets::heading(ui, "In the game");
    let Some(levels) = levels else {
        widgets::note(ui, "It is not running. Its recording can still be kept.");
        return missing(cx, ui);
    };
    ui.horizontal_wrapped(|ui| {
        if let Some(shake) = preset.shakes.get(cx.selection().shake)
            && ui
                .add(egui::Button::new(format!("Play {}", shake.name)).truncate())
                .on_hover_text("In the game. The keys 1 to 9 play there too.")
                .clicked()
        {
            cx.change_link(|link| _ = link.fire(shake));
        }
        if ui.button("Stop").on_hover_text("Stops what you played from here.").clicked() {
            cx.change_link(LiveLink::stop);
        }
    });
    let inputs = ui
        .checkbox(&mut follows, "Inputs and meters follow the game")
        .on_hover_text("Drag an input to hold it in the game.");
    if inputs.changed() | widgets::checkbox(ui, &mut shows_camera, "The viewport follows the game").changed()
    {
        cx.change_link(|link| (link.follows, link.shows_camera) = (follows, shows_camera));
    }
    missing(cx, ui);
    ui.add_space(GAP);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, (name, level)) in levels.iter().take(24).enumerate() {
        let mut row = widgets::allocate_row(ui, 18.0);
        let width = row.width();
        widgets::sense(ui, row, index, &format!("{name} is playing"), Sense::hover());
        widgets::paint_text(ui, widgets::cut_left(&mut row, width * 0.45), name, theme::small(), colors.text);
        widgets::meter(ui, row, level.abs().min(1.0));
    }
    Some(())
}

/// How much the picture moved in each second, with the part that would be kept in colour.
fn chart(ui: &mut Ui, peaks: &[(f64, f64)], kept: f64) -> Option<f64> {
    let (rect, colors) = (widgets::allocate_row(ui, 54.0), theme::palette(ui));
    let span = peaks.first().map_or(0.0, |oldest| oldest.0).max(kept.min(60.0));
    let (x, top) = (
        |age: f64| rect.right() - rect.width() * (age / span).min(1.0) as f32,
        peaks.iter().fold(1.0, |top: f64, peak| top.max(peak.1)),
    );
    ui.painter().rect_filled(rect, theme::RADIUS, colors.raised);
    for (index, &(age, peak)) in peaks.iter().enumerate() {
        let (right, height) = (
            x(peaks.get(index + 1).map_or(0.0, |next| next.0)),
            1.0 + (rect.height() - 6.0) * (peak / top).sqrt() as f32,
        );
        let gap = if right - x(age) > 3.0 { 1.0 } else { 0.0 };
        let bar = Rect::from_x_y_ranges(x(age)..=right - gap, rect.bottom() - height..=rect.bottom());
        ui.painter().rect_filled(bar, 0.0, if age <= kept + 1.0 { colors.accent } else { colors.weak });
    }
    let response = widgets::sense(ui, rect, "chart", "Recorded movement", Sense::click_and_drag())
        .on_hover_text("Click to keep from here on.");
    response.interact_pointer_pos().map(|pointer| {
        (f64::from((rect.right() - pointer.x) / rect.width()) * span).clamp(1.0, KEPT_SECONDS).round()
    })
}

fn recording(cx: &mut Context<'_>, ui: &mut Ui) -> Option<()> {
    let link = cx.workspace().link.as_ref()?;
    let recording = lock(&link.game.as_ref()?.0.recording);
    let (recorded, unchanged, peaks, seconds) =
        (recording.seconds(), recording.unchanged_seconds(), recording.peaks(), link.seconds);
    drop(recording);
    widgets::heading(ui, &format!("Recorded: {}", minutes(recorded)));
    let mut chosen = chart(ui, &peaks, seconds);
    ui.horizontal_wrapped(|ui| {
        let spans: Vec<(f64, &str)> = SPANS
            .into_iter()
            .chain((unchanged < recorded).then_some((unchanged, "Since your last edit")))
            .collect();
        let (labels, rect) =
            (Vec::from_iter(spans.iter().map(|span| span.1)), ui.allocate_space(vec2(156.0, ROW)).1);
        let current = SPANS
            .iter()
            .find(|span| span.0 == seconds)
            .map_or(format!("The last {seconds:.0} seconds"), |span| span.1.to_owned());
        chosen = widgets::drop_down(ui, rect, "How much to keep", &current, &labels)
            .1
            .map(|index| spans[index].0)
            .or(chosen);
        if ui.add_enabled(cx.can(Command::KeepPlay), egui::Button::new(Command::KeepPlay.label())).clicked() {
            cx.send(Command::KeepPlay);
        }
    });
    if let Some(seconds) = chosen {
        cx.change_link(|link| link.seconds = seconds);
    }
    Some(())
}
