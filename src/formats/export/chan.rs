use super::motion::Motion;
use super::text::list;
use crate::formats::axes::ASPECT;

pub(super) const USAGE: &[&str] = &[
    "Import it on a camera that rests at zero under your own. Lengths are in metres, and Y is up.",
    "Set the rotation order to ZXY, as Nuke has it. The last column is the vertical FOV.",
];

pub(super) fn write(motion: &Motion) -> String {
    let line = |(frame, offset): (usize, &crate::math::Offset)| -> String {
        let [x, y, z, pitch, yaw, roll, _] = offset.0;
        let values =
            [y / 100.0, z / 100.0, -x / 100.0, pitch, -yaw, -roll, motion.view(offset).vertical_fov(ASPECT)];
        format!("{}\t{}\n", frame + 1, list(values, "\t"))
    };
    motion.frames.iter().enumerate().map(line).collect()
}
