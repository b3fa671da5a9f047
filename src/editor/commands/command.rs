use crate::curve::reshape::Easing;
use crate::curve::{Extrapolation, Interp, Tangent};
use crate::editor::document::edits::feel::Feel;
use crate::editor::document::edits::scene::Role;
use crate::editor::services::prefs::{Layout, ValueScale};
use crate::formats::export::Engine;
use crate::math::named_output::Effect;
use crate::timeline::TrackKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    New,
    NewFlat,
    NewGame,
    Open,
    OpenTyped,
    Save,
    SaveAs,
    Import,
    Export,
    ExportFor(Engine),
    ExportAgain,
    CloseDocument,
    /// To the next tab, or with -1 the one before.
    SwitchDocument(i8),
    Quit,
    Rename,
    /// Asks for a file.
    Choose(Role),
    ShakeFromSound,
    ShakeFromVideo,
    Fit,
    SaveToMine,
    ChooseMyFolder,
    Edit(EditCommand),
    Keys(KeyCommand),
    Playback(PlaybackCommand),
    Clip(ClipCommand),
    PlayMode,
    /// Turns the live link on or off.
    Link,
    /// Makes a scenario of what a linked game has recorded.
    KeepPlay,
    /// True is the Character workspace.
    Workspace(bool),
    ImportTurn,
    Show(Tab),
    Maximise(PanelId),
    MaximiseHovered,
    FullScreen,
    RestorePanels,
    Arrange(Layout),
    Scale(ValueScale),
    Toggle(Setting),
    FrameSelection,
    FrameAll,
    Palette,
    FindShake,
    Shortcuts,
}

/// On the selected item, and on the document's history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EditCommand {
    Undo,
    Redo,
    /// Keys, or else a shake or a layer.
    Cut,
    Copy,
    Paste,
    /// Rotation, location, FOV or a curve.
    CopyForUnreal(usize),
    Duplicate,
    /// True is a mirror image.
    MakeVariant(bool),
    Unlink,
    Delete,
    /// Up or down its list.
    Move(isize),
    Mute,
    Solo,
    Lock,
    AddShake,
    AddSource,
    AddInput,
    AddGroup,
    AddWeaponLayer,
    AddRumbleLayer,
    AddOutput(Effect),
    AddFeel(Feel),
    /// These three hold the word of the type.
    AddLayer(&'static str),
    AddModifier(&'static str),
    AddCue(&'static str),
    AddTrack(TrackKind),
    AddEventTrack,
    Bake,
    SwitchScope,
    /// Plays the scenario around the open shake.
    InScenario,
}

/// On the playhead, on what is played by hand, and on what is pinned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlaybackCommand {
    Play,
    Reverse,
    Step(i8),
    JumpToKey(i8),
    JumpToStart,
    JumpToEnd,
    Loop,
    /// The start or the end of the loop range.
    MarkRange(usize),
    ClearRange,
    Record,
    Fire(usize),
    /// Right and up.
    FireKick(i8, i8),
    KeepRecording,
    DiscardRecording,
    Pin,
    FlipPinned,
    Compare,
}

/// On the open clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClipCommand {
    Normalise,
    Reset,
    Fit,
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeyCommand {
    Set,
    SelectAll,
    Deselect,
    /// In frames and in steps of value.
    Nudge(i8, i8),
    Interp(Interp),
    Tangent(Tangent),
    Flatten,
    Ease(Easing),
    Before(Extrapolation),
    After(Extrapolation),
    FlipTime,
    FlipValues,
    Smooth,
    Simplify,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    LightTheme,
    Inset,
    ShowFrames,
    SnapFrames,
    SnapKeys,
    SnapPlayhead,
    SplitScreen,
    Library,
    SeedBand,
    SharedScale,
    Sound,
}

/// Of the bottom panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Timeline,
    Curves,
    Motion,
    Mixer,
    Analysis,
    Advice,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PanelId {
    Outline,
    Viewport,
    Timeline,
    Inspector,
}
