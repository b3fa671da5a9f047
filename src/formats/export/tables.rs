//! Unreal's curve tables and data tables, as CSV. They hold no text of the user's.

use super::motion::Motion;
use super::text::{list, number};
use super::{Export, Report};
use crate::character::Rig;
use crate::character::clip::CLIP_FPS;
use crate::formats::unreal_words::TURN_ROWS;
use crate::math::{Channel, Offset};
use crate::param::Choice;
use crate::preset::export_target::ExportTarget;
use crate::preset::write;

pub(super) const USAGE: &[&str] = &[
    "Drag the file into the Content Browser, and import it as a CurveTable with linear interpolation.",
    "Each row is one channel of the offset, in centimetres and degrees: add them to the view in a camera modifier.",
];
pub(super) const CURVES_USAGE: &[&str] = &[
    "Import this file as a CurveVector: its X, Y and Z are pitch, yaw and roll, in degrees.",
    "Beside it, .location.csv is a CurveVector in centimetres, and .fov.csv a CurveFloat. Play them in a Timeline.",
];
const TURN_USAGE: &[&str] = &[
    "Import the curves as a CurveTable with linear interpolation, or copy its rows to the animation's curves of those names.",
    "Import the .settings.csv file beside it as a DataTable whose rows have one float, Value.",
];

fn row(name: &str, values: impl IntoIterator<Item = f64>) -> String {
    format!("{name},{}\n", list(values, ","))
}

pub(super) fn motion(motion: &Motion) -> String {
    let rows = Channel::ALL
        .map(|channel| row(channel.param().label, motion.frames.iter().map(|offset| offset[channel])));
    row("---", (0..motion.frames.len()).map(|frame| motion.time_of(frame))) + &rows.concat()
}

/// Rotation, location and FOV, each with a row for each frame and no header.
pub(super) fn curves(motion: &Motion) -> [String; 3] {
    [3..6, 0..3, 6..7].map(|channels| {
        let line = |(frame, offset): (usize, &Offset)| -> String {
            row(&number(motion.time_of(frame)), offset.0[channels.clone()].iter().copied())
        };
        motion.frames.iter().enumerate().map(line).collect()
    })
}

pub(super) fn turn(rig: &Rig, target: &ExportTarget) -> Result<Export, String> {
    let clip = rig.clip(target.clip);
    let count = (clip.length * target.fps - 1e-6).ceil() as usize;
    let times: Vec<f64> = (0..=count).map(|frame| (frame as f64 / target.fps).min(clip.length)).collect();
    let rows = TURN_ROWS
        .iter()
        .zip(&clip.curves)
        .map(|(name, curve)| row(name, times.iter().map(|time| curve.value_at(*time))));
    let curves = row("---", times.iter().copied()) + &rows.collect::<String>();

    let (mut turned, mut error) = (0.0, 0.0_f64);
    for pair in times.windows(2) {
        turned += (clip.rotation().value_at(pair[0]) + clip.rotation().value_at(pair[1])) / 2.0
            * CLIP_FPS
            * (pair[1] - pair[0])
            - clip.turned_between(pair[0], pair[1]);
        error = error.max(f64::abs(turned));
    }
    let mut settings = format!(
        "---,Value\nclip_angle,{}\nclip_length,{}\nturn_scale_to_angle,{}\n",
        number(clip.angle),
        number(clip.length),
        u8::from(rig.scale_to_angle)
    );
    for (group, values) in [
        ("turn", write::value(&mut { rig.turn })),
        ("rotate", write::value(&mut { rig.rotate })),
        ("step", write::value(&mut { rig.step })),
    ] {
        settings.extend(
            values
                .as_object()
                .into_iter()
                .flatten()
                .map(|(key, value)| row(&format!("{group}_{key}"), value.as_f64())),
        );
    }
    let report = Report {
        summary: format!("The curves of {} at {} fps, and the turn settings", target.clip.word(), target.fps),
        error: format!("{error:.3}° in the angle turned"),
        left_out: vec!["the tangents, and the mannequin's poses: the animation itself is yours".to_owned()],
        usage: TURN_USAGE,
    };
    Ok(Export { files: vec![curves.into(), settings.into()], report })
}
