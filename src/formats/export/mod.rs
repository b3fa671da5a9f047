//! A preset in other programs' formats. Files are made whole in memory, so a cancelled export leaves none.

mod chan;
mod gif;
mod gltf;
mod godot;
mod motion;
mod tables;
mod text;
mod unity;
mod unreal;
pub(crate) mod unreal_text;

use std::fmt;
use std::path::{Path, PathBuf};

use image::RgbaImage;

use self::motion::{Between, Motion};
use super::{FileError, atomic};
use crate::camera::{Action, Shake};
use crate::preset::Preset;
use crate::preset::export_target::{ExportTarget, Format};
use crate::preview::Scenario;

/// What an export needs from whoever runs it.
pub(crate) trait Host {
    /// Told how much is done, from 0 to 1. An error stops the export.
    fn progress(&mut self, share: f64) -> Result<(), String>;

    /// The viewport at a time.
    fn picture(&mut self, scenario: &mut Scenario, time: f64, size: [u32; 2]) -> Result<RgbaImage, String>;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub summary: String,
    /// The largest difference from the preview.
    pub error: String,
    pub left_out: Vec<String>,
    pub usage: &'static [&'static str],
}

#[derive(Debug, Default)]
pub(crate) struct Export {
    /// The file, and then its format's companions.
    pub files: Vec<Vec<u8>>,
    pub report: Report,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\nLargest error: {}", self.summary, self.error)?;
        self.left_out.iter().try_for_each(|line| write!(out, "\nLeft out: {line}"))?;
        write!(out, "\nTo use it:")?;
        self.usage.iter().try_for_each(|line| write!(out, "\n  {line}"))
    }
}

impl Export {
    pub fn write(&self, format: Format, path: &Path) -> Result<Vec<PathBuf>, FileError> {
        let files = paths(format, path).into_iter().zip(&self.files);
        files.map(|(path, bytes)| atomic::write(&path, |out| out.write_all(bytes)).map(|()| path)).collect()
    }
}

/// Every file that an export to `path` writes.
pub(crate) fn paths(format: Format, path: &Path) -> Vec<PathBuf> {
    [path.to_owned()]
        .into_iter()
        .chain(format.companions().iter().map(|extension| path.with_extension(extension)))
        .collect()
}

/// `title` names what has no name of its own.
pub(crate) fn export(
    preset: &Preset,
    target: &ExportTarget,
    title: &str,
    host: &mut dyn Host,
) -> Result<Export, String> {
    let subject = preset.subject(&target.shake)?;
    let name = if target.shake.is_empty() { title } else { &target.shake };
    let shakes: Vec<&Shake> =
        preset.shakes.iter().filter(|shake| target.shake.is_empty() || shake.name == target.shake).collect();
    let between = match target.format {
        Format::Unreal => return unreal::script(preset, &shakes, target, host),
        Format::UnrealText => return unreal_text::export(&shakes),
        Format::Turn => return tables::turn(preset.rig(), target),
        Format::Gif => return gif::export(&subject, target.fps, host),
        Format::Gltf | Format::Godot => Between::Slerp,
        Format::Unity => Between::Hermite,
        Format::Csv | Format::CurveCsv | Format::Chan => Between::Linear,
    };
    let motion = Motion::sample(&subject, target, between, host)?;
    let (files, usage): (Vec<Vec<u8>>, _) = match target.format {
        Format::Gltf => {
            (vec![gltf::write(&motion, name, !target.path.to_lowercase().ends_with(".gltf"))], gltf::USAGE)
        }
        Format::Unity => (vec![unity::write(&motion, name).into()], unity::USAGE),
        Format::Godot => (vec![godot::write(&motion, name).into()], godot::USAGE),
        Format::Chan => (vec![chan::write(&motion).into()], chan::USAGE),
        Format::CurveCsv => (tables::curves(&motion).map(Vec::from).into(), tables::CURVES_USAGE),
        _ => (vec![tables::motion(&motion).into()], tables::USAGE),
    };
    let fps = (motion.fps * 1000.0).round() / 1000.0;
    let mut left_out = not_motion(&subject, target, &motion);
    left_out.extend(
        (target.format == Format::Chan).then(|| format!("the frame rate; set {fps} fps where you import it")),
    );
    let summary = format!(
        "{} frames at {fps} fps, {:.2} s{}",
        motion.frames.len(),
        motion.seconds(),
        if motion.loops { ": one seamless lap, without the blend in" } else { "" }
    );
    Ok(Export {
        files,
        report: Report { summary, error: motion::describe_error(&motion.error), left_out, usage },
    })
}

/// What a preset has beyond the motion of one take.
fn not_motion(preset: &Preset, target: &ExportTarget, motion: &Motion) -> Vec<String> {
    let (staging, played) = (preset.staging(), preset.played_shakes());
    let mut cues = staging.cues.iter().chain(played.iter().flat_map(|shake| &shake.cues));
    let tracks = || staging.tracks.iter().filter(|track| !track.muted);
    let is_endless = played.iter().any(|shake| shake.is_endless() && !preset.is_trauma_shake(shake));
    let reasons = [
        (
            preset.has_tracks_for("camera.") && !target.include_camera,
            "the camera tracks; to include them, tick Camera tracks or pass --include-camera",
        ),
        (motion.has_blends, "the flash and the vignette"),
        (cues.any(|cue| matches!(cue.action, Action::Event(_))), "the event cues"),
        (tracks().any(|track| track.target.is_empty()), "the tracks that drive nothing"),
        (preset.has_tracks_for("character."), "the character; export its clips as turn tables"),
        (
            is_endless && staging.length.is_none() && !motion.loops,
            "the endlessness of a layer; to repeat without a seam, give all the layers one loop period",
        ),
        (
            played.iter().any(|shake| shake.is_random()),
            "the variety from play to play: this is the one take that the editor shows",
        ),
    ];
    reasons.into_iter().filter(|reason| reason.0).map(|reason| reason.1.to_owned()).collect()
}
