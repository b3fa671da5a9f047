//! The one table behind menus, shortcuts, tooltips and the palette.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::{ClipCommand, Command, EditCommand, KeyCommand, PanelId, PlaybackCommand, Setting, Tab};
use crate::curve::reshape::Easing;
use crate::curve::{Extrapolation, Interp, Tangent};
use crate::editor::document::edits::feel::Feel;
use crate::editor::document::edits::scene::Role;
use crate::editor::services::prefs::{Layout, ValueScale};
use crate::formats::export::Engine;
use crate::math::named_output::Effect;
use crate::param::Choice;
use crate::shake::modifier::ModifierKind;
use crate::shake::{Action, Signal};
use crate::timeline::TrackKind;

#[derive(Debug)]
pub(crate) struct Entry {
    pub command: Command,
    pub label: &'static str,
    /// The first is the one that is shown.
    pub shortcuts: &'static [KeyboardShortcut],
}

/// Commands that are offered together, under a heading.
#[derive(Debug)]
pub(crate) struct Group {
    pub title: &'static str,
    pub entries: &'static [Entry],
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! groups {
    ($($name:ident $title:literal { $($command:expr, $label:literal $(, $modifiers:ident $key:ident)*;)+ })+) => {
        $(pub(crate) const $name: Group = Group {
            title: $title,
            entries: &[$(Entry { command: $command, label: $label, shortcuts: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),+],
        };)+
        pub(crate) const GROUPS: &[Group] = &[$($name),+];
    };
}

const fn ease(leave: [f64; 2], arrive: [f64; 2]) -> Command {
    Keys(K::Ease(Easing { leave, arrive }))
}

use Command::*;
use KeyCommand as K;

groups! {
    FILE "File" {
        New, "New", CTRL N;
        NewFlat, "New 2D project";
        NewGame, "New game project…";
        Open, "Open…", CTRL O;
        OpenTyped, "Open by path…", CTRL_SHIFT O;
        Save, "Save", CTRL S;
        SaveAs, "Save as…", CTRL_SHIFT S;
        Import, "Import…", CTRL I;
        Export, "Export…", CTRL_SHIFT E;
        ExportFor(Engine::Picture), "Export a video or a GIF…";
        ExportAgain, "Update the exported files";
        CloseDocument, "Close", CTRL W;
        Quit, "Quit", CTRL Q;
    }
    EXPORT "Export" {
        ExportFor(Engine::Unreal), "Export for Unreal…";
        ExportFor(Engine::Unity), "Export for Unity…";
        ExportFor(Engine::Godot), "Export for Godot…";
        ExportFor(Engine::Web), "Export for the web…";
        ExportFor(Engine::Cpp), "Export for C++…";
        ExportFor(Engine::Blender), "Export for Blender, as glTF or .chan…";
    }
    DOCUMENTS "Open projects" {
        SwitchDocument(1), "Next project", CTRL PageDown;
        SwitchDocument(-1), "Previous project", CTRL PageUp;
    }
    UNREAL "Copy for Unreal" {
        Edit(EditCommand::CopyForUnreal(0)), "Rotation oscillation";
        Edit(EditCommand::CopyForUnreal(1)), "Location oscillation";
        Edit(EditCommand::CopyForUnreal(2)), "FOV oscillation";
        Edit(EditCommand::CopyForUnreal(3)), "The chosen curve";
    }
    HISTORY "History" {
        Edit(EditCommand::Undo), "Undo", CTRL Z;
        Edit(EditCommand::Redo), "Redo", CTRL_SHIFT Z, CTRL Y;
    }
    CLIPBOARD "Clipboard" {
        Edit(EditCommand::Cut), "Cut", CTRL X;
        Edit(EditCommand::Copy), "Copy", CTRL C;
        Edit(EditCommand::Paste), "Paste", CTRL V;
    }
    ITEM "Edit" {
        Rename, "Rename", NONE F2;
        Edit(EditCommand::Duplicate), "Duplicate", CTRL D;
        Edit(EditCommand::MakeVariant(false)), "Make a variant", CTRL_SHIFT D;
        Edit(EditCommand::MakeVariant(true)), "Make a mirror image";
        Edit(EditCommand::Unlink), "Unlink from its base";
        Edit(EditCommand::Delete), "Delete", NONE Delete, NONE Backspace;
        Edit(EditCommand::Move(-1)), "Move up", CTRL ArrowUp;
        Edit(EditCommand::Move(1)), "Move down", CTRL ArrowDown;
        Edit(EditCommand::Mute), "Mute", NONE M;
        Edit(EditCommand::Solo), "Solo", NONE S;
        Edit(EditCommand::Lock), "Lock", NONE L;
        Edit(EditCommand::Bake), "Bake to keys", CTRL B;
        Fit, "Fit oscillators…";
    }
    ADD "Add" {
        Edit(EditCommand::AddShake), "Add shake";
        Edit(EditCommand::AddGroup), "Add group";
        Edit(EditCommand::AddInput), "Add input";
        Edit(EditCommand::AddSource), "Add source";
    }
    SCENE "Scene and sound" {
        Choose(Role::Level), "Level…";
        Choose(Role::Weapon), "Weapon model…";
        Choose(Role::Backdrop), "Backdrop…";
        Choose(Role::Sound), "Sound for this shake…";
        Choose(Role::Reference), "Reference clip…";
        ShakeFromSound, "Shake from sound…";
        ShakeFromVideo, "Shake from video…";
    }
    ADD_OUTPUT "Output" {
        Edit(EditCommand::AddOutput(Effect::Blur)), "Blur";
        Edit(EditCommand::AddOutput(Effect::Fringe)), "Colour fringe";
        Edit(EditCommand::AddOutput(Effect::Desaturate)), "Desaturation";
        Edit(EditCommand::AddOutput(Effect::Crosshair)), "Crosshair spread";
        Edit(EditCommand::AddOutput(Effect::None)), "A number for the game";
    }
    ADD_HANDLING "Weapon feel" {
        Edit(EditCommand::AddFeel(Feel::Spray)), "Spray pattern";
        Edit(EditCommand::AddFeel(Feel::Lag)), "Weapon lag";
        Edit(EditCommand::AddFeel(Feel::Lean)), "Lean";
        Edit(EditCommand::AddFeel(Feel::AimingPose)), "Aiming pose";
    }
    ADD_FEEL "Add weapon or rumble" {
        Edit(EditCommand::AddWeaponLayer), "Weapon layer";
        Edit(EditCommand::AddRumbleLayer), "Rumble layer";
    }
    ADD_LAYER "Add layer" {
        Edit(EditCommand::AddLayer("oscillator")), "Oscillator layer";
        Edit(EditCommand::AddLayer("curves")), "Curves layer";
        Edit(EditCommand::AddLayer("spring")), "Spring layer";
    }
    ADD_CUE "Add cue" {
        Edit(EditCommand::AddCue("play")), "Play cue";
        Edit(EditCommand::AddCue("stop")), "Stop cue";
        Edit(EditCommand::AddCue("kick")), "Kick cue";
        Edit(EditCommand::AddCue("vibrate")), "Random kicks cue";
        Edit(EditCommand::AddCue("hit_stop")), "Hit-stop cue";
        Edit(EditCommand::AddCue("set")), "Set input cue";
        Edit(EditCommand::AddCue("trauma")), "Trauma cue";
        Edit(EditCommand::AddCue("enable")), "Enable cue";
        Edit(EditCommand::AddCue("disable")), "Disable cue";
        Edit(EditCommand::AddCue("event")), "Event cue";
    }
    ADD_TRACK "Add track" {
        Edit(EditCommand::AddTrack(TrackKind::Float)), "Float track";
        Edit(EditCommand::AddTrack(TrackKind::Vector)), "Vector track";
        Edit(EditCommand::AddTrack(TrackKind::Color)), "Colour track";
        Edit(EditCommand::AddEventTrack), "Event track";
    }
    ADD_MODIFIER "Add modifier" {
        Edit(EditCommand::AddModifier("shakes")), "Shakes modifier";
        Edit(EditCommand::AddModifier("kick")), "Kick modifier";
        Edit(EditCommand::AddModifier("trauma")), "Trauma modifier";
        Edit(EditCommand::AddModifier("offset")), "Offset modifier";
        Edit(EditCommand::AddModifier("limit")), "Limit modifier";
    }
    KEYS "Keys" {
        Keys(K::Set), "Set key at playhead", NONE K;
        Keys(K::SelectAll), "Select all keys", CTRL A;
        Keys(K::Deselect), "Deselect keys", NONE Escape;
    }
    SHAPE "Shape" {
        Keys(K::Interp(Interp::Cubic)), "Cubic", ALT Num1;
        Keys(K::Interp(Interp::Linear)), "Linear", ALT Num2;
        Keys(K::Interp(Interp::Constant)), "Constant", ALT Num3;
    }
    TANGENTS "Tangents" {
        Keys(K::Tangent(Tangent::Auto)), "Auto tangents", ALT Num4;
        Keys(K::Tangent(Tangent::Clamped)), "Clamped tangents", ALT Num5;
        Keys(K::Tangent(Tangent::Smooth)), "Smooth tangents", ALT Num6;
        Keys(K::Tangent(Tangent::Broken)), "Broken tangents", ALT Num7;
        Keys(K::Flatten), "Flatten tangents", ALT Num0;
    }
    EASING "Easing" {
        ease([0.45, 0.0], [0.8, 0.55]), "Ease in", ALT I;
        ease([0.2, 0.45], [0.55, 1.0]), "Ease out", ALT O;
        ease([0.45, 0.0], [0.55, 1.0]), "Ease in and out", ALT E;
        ease([0.1, 0.9], [0.3, 1.0]), "Snap, then settle", ALT S;
        ease([0.3, 1.6], [0.6, 1.0]), "Overshoot", ALT V;
        ease([0.4, 0.0], [0.7, -0.6]), "Anticipate", ALT A;
    }
    BEFORE "Before first key" {
        Keys(K::Before(Extrapolation::Constant)), "Constant before";
        Keys(K::Before(Extrapolation::Linear)), "Linear before";
        Keys(K::Before(Extrapolation::Cycle)), "Cycle before";
        Keys(K::Before(Extrapolation::CycleOffset)), "Cycle with offset before";
        Keys(K::Before(Extrapolation::Oscillate)), "Oscillate before";
    }
    AFTER "After last key" {
        Keys(K::After(Extrapolation::Constant)), "Constant after";
        Keys(K::After(Extrapolation::Linear)), "Linear after";
        Keys(K::After(Extrapolation::Cycle)), "Cycle after";
        Keys(K::After(Extrapolation::CycleOffset)), "Cycle with offset after";
        Keys(K::After(Extrapolation::Oscillate)), "Oscillate after";
    }
    RESHAPE "Reshape" {
        Keys(K::FlipTime), "Flip in time", SHIFT H;
        Keys(K::FlipValues), "Flip values", SHIFT V;
        Keys(K::Smooth), "Smooth keys", SHIFT S;
        Keys(K::Simplify), "Simplify…", SHIFT R;
    }
    NUDGE "Nudge" {
        Keys(K::Nudge(-1, 0)), "Nudge earlier", NONE ArrowLeft;
        Keys(K::Nudge(1, 0)), "Nudge later", NONE ArrowRight;
        Keys(K::Nudge(0, 1)), "Nudge up", NONE ArrowUp;
        Keys(K::Nudge(0, -1)), "Nudge down", NONE ArrowDown;
    }
    PLAYBACK "Playback" {
        Playback(PlaybackCommand::Play), "Play or pause", NONE Space;
        Playback(PlaybackCommand::Reverse), "Play in reverse", SHIFT Space;
        Playback(PlaybackCommand::Step(-1)), "Previous frame", NONE ArrowLeft, NONE Comma;
        Playback(PlaybackCommand::Step(1)), "Next frame", NONE ArrowRight, NONE Period;
        Playback(PlaybackCommand::JumpToKey(-1)), "Previous key or cue", CTRL ArrowLeft;
        Playback(PlaybackCommand::JumpToKey(1)), "Next key or cue", CTRL ArrowRight;
        Playback(PlaybackCommand::JumpToStart), "Go to start", NONE Home;
        Playback(PlaybackCommand::JumpToEnd), "Go to end", NONE End;
        Toggle(Setting::Sound), "Sound", SHIFT M;
    }
    LINK "Game" {
        PlayMode, "Play mode", NONE F7;
        Link, "Live link", CTRL K;
        KeepPlay, "Keep as scenario…", CTRL_SHIFT K;
    }
    LOOPING "Loop" {
        Playback(PlaybackCommand::Loop), "Loop", CTRL L;
        Playback(PlaybackCommand::MarkRange(0)), "Loop from playhead", NONE I;
        Playback(PlaybackCommand::MarkRange(1)), "Loop until playhead", NONE O;
        Playback(PlaybackCommand::ClearRange), "Clear loop range", NONE X;
    }
    FIRE "Fire by hand" {
        Playback(PlaybackCommand::Record), "Record", NONE R;
        Playback(PlaybackCommand::Fire(0)), "Fire shake 1", NONE Num1;
        Playback(PlaybackCommand::Fire(1)), "Fire shake 2", NONE Num2;
        Playback(PlaybackCommand::Fire(2)), "Fire shake 3", NONE Num3;
        Playback(PlaybackCommand::Fire(3)), "Fire shake 4", NONE Num4;
        Playback(PlaybackCommand::Fire(4)), "Fire shake 5", NONE Num5;
        Playback(PlaybackCommand::Fire(5)), "Fire shake 6", NONE Num6;
        Playback(PlaybackCommand::Fire(6)), "Fire shake 7", NONE Num7;
        Playback(PlaybackCommand::Fire(7)), "Fire shake 8", NONE Num8;
        Playback(PlaybackCommand::Fire(8)), "Fire shake 9", NONE Num9;
        Playback(PlaybackCommand::FireKick(0, 1)), "Kick up", SHIFT ArrowUp;
        Playback(PlaybackCommand::FireKick(0, -1)), "Kick down", SHIFT ArrowDown;
        Playback(PlaybackCommand::FireKick(-1, 0)), "Kick left", SHIFT ArrowLeft;
        Playback(PlaybackCommand::FireKick(1, 0)), "Kick right", SHIFT ArrowRight;
    }
    CHARACTER "Character" {
        Playback(PlaybackCommand::KeepRecording), "Keep as keys", NONE Enter;
        Playback(PlaybackCommand::DiscardRecording), "Discard the recording";
        Clip(ClipCommand::Normalise), "Normalise the clip";
        Clip(ClipCommand::Reset), "Reset the clip";
        Clip(ClipCommand::Fit), "Fit the curve to the feet";
        Clip(ClipCommand::Mirror), "Mirror the clip";
        ImportTurn, "Import a turn…";
        Choose(Role::Character), "Character model…";
    }
    WORKSPACE "Workspace" {
        Workspace(false), "Camera", NONE F5;
        Workspace(true), "Character", NONE F6;
    }
    PANELS "Panels" {
        Edit(EditCommand::SwitchScope), "Switch between shake and scenario", CTRL E;
        Edit(EditCommand::InScenario), "Play this shake in the scenario", SHIFT E;
        Show(Tab::Timeline), "Timeline", CTRL Num1;
        Show(Tab::Curves), "Curves", CTRL Num2;
        Show(Tab::Motion), "Motion", CTRL Num3;
        Show(Tab::Mixer), "Mixer", CTRL Num9;
        Show(Tab::Analysis), "Analysis", CTRL Num7;
        Show(Tab::Advice), "Advice", CTRL Num8;
        Show(Tab::Link), "Link";
        Toggle(Setting::Library), "Presets", CTRL Num0;
    }
    WINDOW "Window" {
        MaximiseHovered, "Maximise the panel under the pointer", CTRL Space;
        Maximise(PanelId::Viewport), "Maximise the viewport";
        Maximise(PanelId::Timeline), "Maximise the timeline";
        Maximise(PanelId::Inspector), "Maximise the inspector";
        Maximise(PanelId::Outline), "Maximise the outline";
        FullScreen, "Full screen", NONE F11;
        RestorePanels, "Show all panels", NONE Escape;
    }
    VIEWPORT "Viewport" {
        Arrange(Layout::Camera), "Camera view", CTRL Num4;
        Arrange(Layout::Split), "Side by side", CTRL Num5;
        Arrange(Layout::Outside), "Outside view", CTRL Num6;
        Toggle(Setting::Inset), "Inset of the other view";
        Toggle(Setting::SplitScreen), "Split-screen scale";
    }
    COMPARE "Compare" {
        Playback(PlaybackCommand::Pin), "Pin to compare", NONE P;
        Playback(PlaybackCommand::FlipPinned), "Show the pinned state", NONE B;
        Playback(PlaybackCommand::Compare), "Pinned beside present", SHIFT B;
        Toggle(Setting::SeedBand), "Band across seeds";
    }
    MY_PRESETS "My presets" {
        SaveToMine, "Save to my presets…";
        ChooseMyFolder, "Choose my presets folder…";
    }
    FRAMING "Frame" {
        FrameSelection, "Frame selection", NONE F;
        FrameAll, "Frame all", NONE A;
        Toggle(Setting::SharedScale), "One scale for all bars";
    }
    SCALE "Curve scale" {
        Scale(ValueScale::Absolute), "Absolute";
        Scale(ValueScale::Normalised), "Normalised";
        Scale(ValueScale::Stacked), "Stacked";
    }
    SNAPPING "Ruler and snapping" {
        Toggle(Setting::ShowFrames), "Count in frames", CTRL T;
        Toggle(Setting::SnapFrames), "Snap to frames";
        Toggle(Setting::SnapKeys), "Snap to keys and cues";
        Toggle(Setting::SnapPlayhead), "Snap to playhead";
    }
    THEME "Theme" {
        Toggle(Setting::LightTheme), "Light theme";
    }
    HELP "Help" {
        Palette, "Find a command…", CTRL P;
        FindShake, "Find a shake", CTRL F;
        Shortcuts, "Shortcuts", NONE F1;
    }
}

// A new type of layer, cue or modifier, or a new engine, needs its line above. Only a recording adds game calls.
const _: () = assert!(
    ADD_LAYER.entries.len() == Signal::VARIANTS.len()
        && ADD_CUE.entries.len() == Action::AUTHORED
        && ADD_MODIFIER.entries.len() == ModifierKind::VARIANTS.len()
        // Pictures have their line in the File menu.
        && EXPORT.entries.len() + 1 == Engine::VARIANTS.len()
);

pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> {
    GROUPS.iter().flat_map(|group| group.entries)
}

impl Command {
    fn entry(self) -> Option<&'static Entry> {
        entries().find(|entry| entry.command == self)
    }

    pub fn label(self) -> &'static str {
        self.entry().map_or("", |entry| entry.label)
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.entry()
            .and_then(|entry| entry.shortcuts.first())
            .map(|shortcut| ctx.format_shortcut(shortcut))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_labels_and_shortcuts_do_not_clash() {
        let all: Vec<&Entry> = entries().collect();
        for (index, a) in all.iter().enumerate() {
            for b in &all[..index] {
                assert!(a.command != b.command && a.label != b.label, "{} is listed twice", a.label);
                // Arrows and Escape act on keys while any are selected.
                let take_turns = matches!(
                    (b.command, a.command),
                    (Keys(K::Nudge(..)), Playback(PlaybackCommand::Step(_)))
                        | (Keys(K::Deselect), RestorePanels)
                );
                let share = a.shortcuts.iter().any(|shortcut| b.shortcuts.contains(shortcut));
                assert!(take_turns || !share, "{} and {} share a shortcut", a.label, b.label);
            }
        }
    }
}
