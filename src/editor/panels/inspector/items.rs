//! The settings of a shake, a cue, a modifier, a source, the camera, an export and the scenario.

use egui::Ui;

use super::editing::{as_opened, edit_copy};
use super::{adjust, file_row};
use crate::editor::commands::Request;
use crate::editor::document::edits::rearrange::running_order;
use crate::editor::document::edits::scene::Role;
use crate::editor::document::rows::cue_title;
use crate::editor::document::{Draft, Item};
use crate::editor::ui::Context;
use crate::editor::ui::theme::{self, GAP};
use crate::editor::ui::widgets::baseline::Baseline;
use crate::editor::ui::widgets::form::Form;
use crate::editor::ui::widgets::{self};
use crate::param::{Choice, Fields, Param, Record};
use crate::preset::Preset;
use crate::preset::export_target::ExportTarget;
use crate::preset::timeline_data::TimelineData;
use crate::shake::definition::Gameplay;
use crate::shake::group::Fader;
use crate::shake::in_game::InGame;
use crate::shake::input::STREAK;
use crate::shake::modifier::ModifierKind;
use crate::shake::sound::ShakeSound;
use crate::shake::{Action, Cue, Layer, Shake};

const FIRE_KEY: Param = Param::new("fire_key", "Fire key", "The number key that fires this shake by hand.")
    .steps(&["None", "1", "2", "3", "4", "5", "6", "7", "8", "9"]);

/// `opened` is the record as it was when the document was opened.
fn edit_record<R: Record + Clone>(
    cx: &mut Context<'_>,
    ui: &mut Ui,
    about: &str,
    (record, opened): (&R, Option<&R>),
    place: impl FnOnce(&mut Draft) -> Option<&mut R>,
) {
    widgets::note(ui, about);
    ui.add_space(GAP);
    let fields = |form: &mut Form<'_>, record: &mut R| {
        form.baseline = Baseline::of(opened);
        form.record_with_more(record);
    };
    edit_copy(cx, ui, record, fields, place);
}

pub(super) fn shake(cx: &mut Context<'_>, ui: &mut Ui, index: usize) -> Option<()> {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let (shake, about) = (
        preset.shakes.get(index)?,
        "The game plays this shake by its name. Its layers and cues are in the timeline below.",
    );
    let before = as_opened(&opened.shakes, &preset.shakes, index, |shake| &shake.name).map(AsRef::as_ref);
    let before = preset.base_of(shake).or(before);
    match preset.base_of(shake) {
        Some(base) => widgets::note(
            ui,
            &format!("A variant of {}. A value that you change here becomes its own.", base.name),
        ),
        None => widgets::note(ui, about),
    }
    ui.add_space(GAP);
    let fields = |form: &mut Form<'_>, shake: &mut Shake| {
        const ELSEWHERE: [&str; 6] = [
            Gameplay::KEEPS_SIZE.key,
            Fader::STRENGTH.key,
            Shake::NOTES.key,
            ShakeSound::PATH.key,
            ShakeSound::OFFSET.key,
            ShakeSound::VOLUME.key,
        ];
        // A 2D game's zoom is not in the view that the player gets.
        (form.baseline, form.skip) = (
            Baseline::of(before).of_a_base(shake.is_variant()),
            &ELSEWHERE[usize::from(!form.units.is_flat)..],
        );
        if shake.layers.iter().any(|layer| layer.follows(STREAK)) {
            form.promoted = &[Gameplay::STREAK_RESET.key];
        }
        form.record_with_more(shake);
    };
    edit_copy(cx, ui, &**shake, fields, Draft::shake_mut);
    let key = preset.fire_keys().iter().position(|held| *held == Some(index)).map_or(0, |place| place + 1);
    if let Some(key) =
        Form::new(ui, cx.units(), &preset, &[]).options(&FIRE_KEY, FIRE_KEY.steps[key], FIRE_KEY.steps)
    {
        cx.edit(FIRE_KEY.label, |draft| draft.preset.set_fire_key(index, key as u32));
    }
    adjust::sizes(cx, ui, Item::Shake(index));
    if file_row::show(cx, ui, Role::Sound, "It plays here whenever the shake does. Games ignore it.") {
        let fields = |form: &mut Form<'_>, sound: &mut ShakeSound| {
            form.number(&ShakeSound::OFFSET, &mut sound.offset);
            form.number(&ShakeSound::VOLUME, &mut sound.volume);
        };
        edit_copy(cx, ui, &shake.sound, fields, |draft| Some(&mut draft.preset.shakes.get_mut(index)?.sound));
    }
    widgets::heading(ui, "Notes");
    if let Some(notes) = widgets::notes_field(ui, "Shake notes", Shake::NOTES.help, &shake.notes) {
        cx.edit(Shake::NOTES.label, |draft| draft.preset.shakes[index].notes = notes);
    }
    if !preset.description.is_empty() {
        widgets::heading(ui, Preset::DESCRIPTION.label);
        ui.label(&preset.description);
    }
    Some(())
}

pub(super) fn camera(cx: &mut Context<'_>, ui: &mut Ui) {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let flying = " To fly it, hold the right button in the viewport and press W, A, S and D.";
    let about = format!(
        "Where the camera rests while you test. It is not part of the shake.{}",
        if cx.units().is_flat { "" } else { flying }
    );
    edit_record(cx, ui, &about, (&preset.camera, Some(&opened.camera)), |draft| {
        Some(&mut draft.preset.camera)
    });
    let effects = preset.effects();
    if effects.contains(&true) {
        widgets::heading(ui, "On in the game");
        let fields = |form: &mut Form<'_>, in_game: &mut InGame| {
            let ticks = InGame::PARAMS.iter().zip(in_game.flags()).zip(effects);
            ticks.filter(|(_, is_used)| *is_used).for_each(|((param, is_on), _)| form.flag(param, is_on));
        };
        edit_copy(cx, ui, &preset.in_game, fields, |draft| Some(&mut draft.preset.in_game));
    }
    if preset.has_flashes() || !preset.limit_flashes {
        widgets::heading(ui, "Safety");
        let fields = |form: &mut Form<'_>, is_on: &mut bool| form.flag(&Preset::LIMIT_FLASHES, is_on);
        edit_copy(cx, ui, &preset.limit_flashes, fields, |draft| Some(&mut draft.preset.limit_flashes));
    }
}

pub(super) fn source(cx: &mut Context<'_>, ui: &mut Ui, index: usize) -> Option<()> {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let (source, before) = (
        preset.sources.get(index)?,
        as_opened(&opened.sources, &preset.sources, index, |source| &source.name),
    );
    let about = "A place that shakes come from. Choose it as the Source of a Play cue, and drag it in the outside view.";
    edit_record(cx, ui, about, (source, before), |draft| draft.preset.sources.get_mut(index));
    if !preset
        .timeline_data()
        .cues
        .iter()
        .any(|cue| matches!(&cue.action, Action::Play(play) if play.source == source.name))
    {
        ui.colored_label(theme::palette(ui).accent, "No Play cue comes from here yet.");
    }
    Some(())
}

pub(super) fn modifier(cx: &mut Context<'_>, ui: &mut Ui, index: usize) -> Option<()> {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let modifier = preset.stack.get(index)?;
    let is_first = running_order(&preset)
        .into_iter()
        .find(|other| preset.stack[*other].kind.index() == modifier.kind.index())
        == Some(index);
    let about = match modifier.kind {
        ModifierKind::Offset(_) => "Adds an offset to the view, such as a zoom for aiming or a lean.",
        ModifierKind::Limit(_) => "Softly limits the total motion of the modifiers above it.",
        _ if !is_first => "Not used: cues go to the first modifier of this type in the stack.",
        ModifierKind::Shakes => "Applies the shakes that are playing, in the order they started.",
        ModifierKind::Kick => "Applies kicks and vibration: a tilt that travels out and back.",
        ModifierKind::Trauma(_) => {
            "Each Trauma cue raises the trauma, which then falls again. It sets the strength of a shake."
        }
    };
    let before = as_opened(&opened.stack, &preset.stack, index, |modifier| &modifier.settings.name);
    edit_record(cx, ui, about, (modifier, before), |draft| draft.preset.stack.get_mut(index));
    Some(())
}

/// The cue at `index`, as it was when the document was opened.
fn cue_as_opened(cx: &Context<'_>, cues: &[Cue], index: usize) -> Option<Cue> {
    let (preset, opened, selection) = (cx.preset(), cx.document().as_opened(), cx.selection());
    let timeline = opened.timeline_data();
    let before: &[Cue] = match selection.shake(&preset) {
        Some(_) => &as_opened(&opened.shakes, &preset.shakes, selection.shake, |shake| &shake.name)?.cues,
        None => &timeline.cues,
    };
    let cue = cues.get(index)?;
    let is_alike = |old: &&Cue| -> bool { old.seed == cue.seed && cue_title(old) == cue_title(cue) };
    // Cues have no names, so after one was deleted its place is only a guess.
    let at_index = before.get(index).filter(|old| before.len() == cues.len() || is_alike(old));
    at_index.or_else(|| before.iter().find(is_alike).filter(|_| before.len() > cues.len())).cloned()
}

pub(super) fn cue(cx: &mut Context<'_>, ui: &mut Ui, index: usize) -> Option<()> {
    let preset = cx.preset();
    let cues = cx
        .selection()
        .shake(&preset)
        .map_or_else(|| cx.selection().cues(&preset), |shake| (&shake.cues).into());
    let cue = cues.get(index)?;
    let about = match cue.action {
        Action::Play(_) => "Plays a shake. Double-click it in the timeline to open that shake.",
        Action::Stop(_) => "Blends out every playing instance of a shake.",
        Action::Kick(_) => "Tilts the view toward a side of the screen, and brings it back.",
        Action::Vibrate(_) => {
            "Kicks the camera in random directions for a while. Other kicks are ignored meanwhile. For a gamepad, add a Rumble layer."
        }
        Action::Trauma(_) => "Adds trauma, which the stack's trauma modifier turns into shaking.",
        Action::Enable(_) => "Fades a modifier in.",
        Action::Disable(_) => "Fades a modifier out.",
        Action::Set(_) => "Sets an input, as the game would. It glides to the value.",
        Action::HitStop(_) => "Freezes or slows the game for a moment. The shake that fires it keeps moving.",
        Action::Event(_) => "Tells the game a name, for a sound or an effect.",
        _ => "A call that the game made while it was recorded.",
    };
    widgets::note(ui, about);
    ui.add_space(theme::GAP);
    let skip: &[&str] = if cx.selection().shake(&preset).is_some() { &["track"] } else { &[] };
    let before = cue_as_opened(cx, &cues, index);
    let fields = |form: &mut Form<'_>, cue: &mut Cue| {
        (form.skip, form.baseline) = (skip, Baseline::of(before.as_ref()));
        form.all(|form| cue.visit(form));
    };
    edit_copy(cx, ui, cue, fields, |draft| draft.cue_mut(index));
    let kind = cue.action.needs()?;
    let first = running_order(&preset)
        .into_iter()
        .map(|index| &preset.stack[index])
        .find(|modifier| modifier.kind.word() == kind)?;
    let name = &first.settings.name;
    if cx.preview().glance([cue.time + 0.01], |camera| camera.alpha(name)) == [Some(0.0)] {
        ui.colored_label(theme::palette(ui).accent, format!("The modifier “{name}” is off when this fires."));
    }
    Some(())
}

pub(super) fn export(cx: &mut Context<'_>, ui: &mut Ui, index: usize) -> Option<()> {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    let target = preset.exports.get(index)?;
    if let Some(problem) = target.unknown_format() {
        ui.label(widgets::sentence(&problem));
        return None;
    }
    let fields = |form: &mut Form<'_>, target: &mut ExportTarget| {
        form.skip = &["format"];
        form.baseline =
            Baseline::of(as_opened(&opened.exports, &preset.exports, index, ExportTarget::stated_path));
        target.visit(form);
    };
    widgets::note(ui, &format!("{}, remembered with the project.", target.format.label()));
    edit_copy(cx, ui, target, fields, |draft| draft.preset.exports.get_mut(index));
    if ui.button("Export now").clicked() {
        cx.send(Request::RunExports(vec![target.clone()]));
    }
    Some(())
}

pub(super) fn scenario(cx: &mut Context<'_>, ui: &mut Ui) {
    let (preset, opened) = (cx.preset(), cx.document().as_opened());
    widgets::note(ui, "Shakes, kicks and camera moves together, as they would come in a game.");
    ui.add_space(theme::GAP);
    let length = preset.timeline.as_ref().and_then(|timeline| timeline.length);
    let param = TimelineData::LENGTH.default((cx.preview().length() * 100.0).ceil() / 100.0);
    edit_copy(
        cx,
        ui,
        &length,
        |form, length| {
            form.baseline
                .optional_number(&param, &mut opened.timeline.as_ref().and_then(|timeline| timeline.length));
            form.optional_number(&param, length)
        },
        |draft| Some(&mut draft.timeline_mut().length),
    );
    let effects = |form: &mut Form<'_>, (): &mut ()| {
        widgets::heading(form.ui, "Keyed effects");
        form.all(|form| {
            [Action::DILATION, Layer::FLASH, Layer::VIGNETTE]
                .iter()
                .for_each(|param| form.number(param, &mut { param.default }))
        });
    };
    edit_copy(cx, ui, &(), effects, |_| None);
    let label = Preset::DESCRIPTION.label;
    widgets::heading(ui, label);
    if let Some(notes) = widgets::notes_field(ui, label, Preset::DESCRIPTION.help, &preset.description) {
        cx.edit(label, |draft| draft.preset.description = notes);
    }
}
